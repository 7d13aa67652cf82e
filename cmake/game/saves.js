// Linked into every web build of a game: keeps the folder of saves in the browser's IndexedDB.
// Emscripten's IDBFS reads it. Its way of writing copies a whole folder, stale files and all, over
// what other tabs have stored, so here only the files that changed are written.
Module['preRun'] = [].concat(Module['preRun'] || [], () => {
    const folder = '/libsdl'; // where SDL_GetPrefPath and lt_saves_folder point
    FS.mkdir(folder);
    FS.mount(IDBFS, {}, folder);

    const changed = new Set();
    let database, otherTabs, receiving = false;

    function refused(error) {
        err('warning: the browser does not store the saves: ' + error);
        if (Module['onStorageRefused']) Module['onStorageRefused']();
    }

    function entryAt(path) {
        let found = null;
        IDBFS.loadLocalEntry(path, (error, entry) => found = entry);
        return found;
    }

    // One transaction, sent off at once, which the browser finishes even if the page is closing.
    function store() {
        const entries = [...changed].sort().map(path => [path, entryAt(path)]);
        changed.clear();
        try {
            const transaction = database.transaction(IDBFS.DB_STORE_NAME, 'readwrite');
            const files = transaction.objectStore(IDBFS.DB_STORE_NAME);
            for (const [path, entry] of entries) entry ? files.put(entry, path) : files.delete(path);
            transaction.onabort = () => refused(transaction.error);
            if (transaction.commit) transaction.commit();
        } catch (error) {
            refused(error);
        }
        otherTabs.postMessage(entries);
    }

    function receive({ data: entries }) {
        receiving = true;
        for (const [path, entry] of entries) {
            if (entry) IDBFS.storeLocalEntry(path, entry, () => {});
            else IDBFS.removeLocalEntry(path, () => {});
        }
        receiving = false;
    }

    function note(path) {
        path = PATH_FS.resolve(path);
        if (receiving || !path.startsWith(folder + '/')) return;
        // After the game's call returns, by when a save has been written and renamed.
        if (!changed.size) Promise.resolve().then(store);
        for (; path !== folder; path = PATH.dirname(path)) changed.add(path);
    }

    function after(name, action) {
        const call = FS[name];
        FS[name] = (...values) => {
            call(...values);
            action(...values);
        };
    }

    function moved(from, to) {
        note(from);
        note(to);
        if (!FS.isDir(FS.lstat(to).mode)) return;
        for (const name of FS.readdir(to))
            if (name !== '.' && name !== '..') moved(from + '/' + name, to + '/' + name);
    }

    function watch() {
        database = IDBFS.dbs[folder];
        otherTabs = new BroadcastChannel('latido saves');
        otherTabs.onmessage = receive;
        after('rename', moved);
        after('unlink', note);
        after('rmdir', note);
        after('close', stream => stream.isWrite && stream.path && note(stream.path));
    }

    // main starts only when the saves are in. If they cannot be read, nothing is stored over them.
    addRunDependency('saves');
    FS.syncfs(true, error => {
        if (error) refused(error);
        else watch();
        removeRunDependency('saves');
    });
});
