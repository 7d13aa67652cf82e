#include "app/platform.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define SDL_MAIN_HANDLED
#include <SDL3/SDL_main.h>

/* By their text, because MinGW hands main a copy. */
static bool are_from_main(int argc, char **argv)
{
    bool same = argv && __argv && argc == __argc;
    for (int i = 0; same && i < argc; i++)
        same = argv[i] && strcmp(argv[i], __argv[i]) == 0;
    return same;
}

static bool leads_nowhere(DWORD stream)
{
    return GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN;
}

/* A program that opens no console prints to the one that it was started from, if any. What has
 * been redirected stays so. */
static void join_console(void)
{
    bool out = leads_nowhere(STD_OUTPUT_HANDLE), error = leads_nowhere(STD_ERROR_HANDLE);
    if (!AttachConsole(ATTACH_PARENT_PROCESS))
        return;
    if (out)
        (void)freopen("CONOUT$", "w", stdout);
    if (error && freopen("CONOUT$", "w", stderr))
        setvbuf(stderr, NULL, _IONBF, 0);
}

int lti_platform_run(int (*run)(int argc, char **argv), const lt_game *game, int argc, char **argv)
{
    (void)game;
    join_console();
    /* main's own arguments are in the system's code page, and SDL reads them again as UTF-8. Any
     * others are the game's own work, and so are UTF-8 already. */
    return are_from_main(argc, argv) ? SDL_RunApp(0, NULL, run, NULL) : run(argc, argv);
}

/* A console that the game has to itself closes with it, before anyone can read it. */
bool lti_platform_shows_log(void)
{
    DWORD sharers[2];
    return GetConsoleProcessList(sharers, 2) > 1;
}

bool lti_platform_paces_frames(void)
{
    return false;
}

void lti_platform_started(lt_input *input, bool has_debug_keys, bool (*run_hidden)(void))
{
    (void)input;
    (void)has_debug_keys;
    (void)run_hidden;
}

void lti_platform_stay(void)
{
}

void lti_platform_ended(int status)
{
    (void)status;
}
