#include "dev/dev.h"

#include <string.h>

enum {
    PATIENCE_MS = 5000,
    KILLED_BY_SIGNAL = 128 /* and its number, as a shell says it */
};

static SDL_EnumerationResult SDLCALL remove_file(void *user, const char *folder, const char *name)
{
    (void)user;
    char path[2 * DEV_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", folder, name);
    SDL_RemovePath(path);
    return SDL_ENUM_CONTINUE;
}

bool dev_game_start(dev_game *game, const dev_plan *plan, int argc, char **argv)
{
    snprintf(game->copies, sizeof game->copies, "%s.loaded", plan->module);
    SDL_CreateDirectory(game->copies);
    SDL_EnumerateDirectory(game->copies, remove_file, NULL); /* left by a run that was killed */

    const char **words = lt_alloc((size_t)plan->run_count + (size_t)argc + 1, sizeof *words);
    if (!words)
        return false;
    for (int i = 0; i < plan->run_count + argc; i++)
        words[i] = i < plan->run_count ? plan->run[i] : argv[i - plan->run_count];
    SDL_PropertiesID how = SDL_CreateProperties();
    SDL_SetPointerProperty(how, SDL_PROP_PROCESS_CREATE_ARGS_POINTER, (void *)words);
    SDL_SetNumberProperty(how, SDL_PROP_PROCESS_CREATE_STDIN_NUMBER, SDL_PROCESS_STDIO_APP);
    game->process = SDL_CreateProcessWithProperties(how);
    bool ok = game->process || lt_fail("cannot run %s: %s", words[0], SDL_GetError());
    SDL_DestroyProperties(how);
    lt_free((void *)words);
    return ok;
}

/* A system loads a path only once, and the next build overwrites the module: so each gets a copy.
 */
bool dev_game_load(dev_game *game, const dev_plan *plan)
{
    static const char *const endings[] = { ".layout", ".symbols", "" };
    char from[2 * DEV_PATH_SIZE], to[2 * DEV_PATH_SIZE];
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    for (size_t i = 0; i < SDL_arraysize(endings); i++) {
        snprintf(from, sizeof from, "%s%s", plan->module, endings[i]);
        snprintf(to, sizeof to, "%s/%lld.module%s", game->copies, (long long)now, endings[i]);
        if (*endings[i] && !SDL_GetPathInfo(from, NULL))
            continue;
        size_t size = 0;
        void *bytes = SDL_LoadFile(from, &size);
        bool copied = bytes && SDL_SaveFile(to, bytes, size);
        SDL_free(bytes);
        if (!copied)
            return lt_fail("cannot copy %s: %s", from, SDL_GetError());
    }
    SDL_IOprintf(SDL_GetProcessInput(game->process), "load %s\n", to);
    return true;
}

void dev_game_show_error(dev_game *game, const char *text)
{
    SDL_IOStream *orders = SDL_GetProcessInput(game->process);
    while (*text) {
        size_t length = strcspn(text, "\n");
        SDL_IOprintf(orders, "say %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
    SDL_IOprintf(orders, "failed\n");
}

bool dev_game_has_ended(dev_game *game, int *status)
{
    return game->process && SDL_WaitProcess(game->process, false, status);
}

int dev_game_stop(dev_game *game, bool has_ended, int status)
{
    if (!game->process)
        return TOOL_SUCCESS;
    SDL_CloseIO(SDL_GetProcessInput(game->process));
    for (Uint64 start = SDL_GetTicks(); !has_ended; SDL_Delay(DEV_POLL_MS)) {
        if (SDL_GetTicks() - start > PATIENCE_MS)
            SDL_KillProcess(game->process, true);
        has_ended = dev_game_has_ended(game, &status);
    }
    SDL_DestroyProcess(game->process);
    SDL_EnumerateDirectory(game->copies, remove_file, NULL);
    return status < 0 ? KILLED_BY_SIGNAL - status : status;
}
