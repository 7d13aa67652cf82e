// Linked into every web build of a game: keeps the folder of saves in the browser's IndexedDB.
Module['preRun'] = [].concat(Module['preRun'] || [], () => {
    const folder = '/libsdl'; // where SDL_GetPrefPath and lt_saves_folder point
    FS.mkdir(folder);
    FS.mount(IDBFS, {}, folder);

    let busy = false, again = false;
    function store() {
        again = busy;
        if (busy) return;
        busy = true;
        // Not at once: the call that changed a file may be about to change another.
        Promise.resolve().then(() => FS.syncfs(false, error => {
            if (error) err('warning: the browser did not store the saves: ' + error);
            busy = false;
            if (again) store();
        }));
    }

    // A save is written under another name and then renamed, so these two end every change.
    function storeAfter(name) {
        const change = FS[name];
        FS[name] = (...paths) => {
            change(...paths);
            if (paths.some(path => PATH_FS.resolve(path).startsWith(folder + '/'))) store();
        };
    }

    // main starts only when the saves are in. If they cannot be read, nothing is stored over them.
    addRunDependency('saves');
    FS.syncfs(true, error => {
        if (error) err('warning: saves will not outlast this page: ' + error);
        else ['rename', 'unlink'].forEach(storeAfter);
        removeRunDependency('saves');
    });
});
