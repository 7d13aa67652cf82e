/* Loads a build of the game, and learns its lt_game by running its main as far as lt_run. */
#include "app/live/module.h"

#include <string.h>

enum {
    PATH_SIZE = 4200,
    PATIENCE_MS = 20000
};

static bool read_beside(lti_module *module, const char *path)
{
    char beside[PATH_SIZE];
    snprintf(beside, sizeof beside, "%s.layout", path);
    if (SDL_GetPathInfo(beside, NULL) && !(module->layout = lti_layout_read(beside)))
        return false;
    snprintf(beside, sizeof beside, "%s.symbols", path);
    return !SDL_GetPathInfo(beside, NULL) || lti_symbols_read(module, beside);
}

lti_module *lti_module_load(const char *path, lti_module *older)
{
    SDL_SharedObject *object = SDL_LoadObject(path);
    SDL_FunctionPointer entry = object ? SDL_LoadFunction(object, "main") : NULL;
    if (!entry) {
        const char *cause = strstr(SDL_GetError(), "undefined symbol");
        lt_fail("%s%s", cause ? cause : SDL_GetError(),
                cause ? " (if that is a library's, restart)" : "");
        return NULL;
    }
    lti_module *module = lt_alloc(1, sizeof *module);
    if (!module)
        return NULL;
    module->older = older;
    module->main = (int (*)(int, char **))entry;
    if (read_beside(module, path) && lti_statics_note(module, true))
        return module;
    lti_layout_destroy(module->layout);
    lt_free(module->symbols);
    lt_free(module->text);
    lt_free(module);
    return NULL;
}

int lti_module_main(lti_module *module, int argc, char **argv)
{
    module->stack_high = (uintptr_t)__builtin_frame_address(0);
    volatile int status =
        module->main(argc, argv); /* not a tail call, which would move the frame */
    return status;
}

static void call_main(void *user)
{
    lti_module *module = user;
    lti_module_main(module, module->argc, module->argv);
}

static int SDLCALL run_thread(void *user)
{
    lti_module *module = user;
    module->crashed = lti_guard_prepare() && !lti_guard(call_main, module, &module->crash);
    SDL_SignalSemaphore(module->answered);
    return 0;
}

bool lti_module_describe(lti_module *module, int argc, char **argv)
{
    module->argc = argc;
    module->argv = argv;
    module->answered = SDL_CreateSemaphore(0);
    module->never = SDL_CreateSemaphore(0);
    SDL_Thread *thread =
        module->answered && module->never ? SDL_CreateThread(run_thread, "main", module) : NULL;
    if (!thread)
        return lt_fail("cannot start a thread: %s", SDL_GetError());
    SDL_DetachThread(thread);
    return (SDL_WaitSemaphoreTimeout(module->answered, PATIENCE_MS) && module->described) ||
           lt_fail("its main did not call lt_run with a game");
}

void lti_module_answer(lti_module *module, const lt_game *game)
{
    module->stack_low = (uintptr_t)__builtin_frame_address(0);
    module->described = game && lti_statics_note(module, false);
    if (game)
        module->game = *game;
    if (!module->answered)
        return;
    SDL_SignalSemaphore(module->answered);
    for (;;)
        SDL_WaitSemaphore(module->never);
}
