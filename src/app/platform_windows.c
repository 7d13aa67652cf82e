#include "app/platform.h"

#include <stdlib.h>
#include <string.h>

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

int lti_platform_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    /* main's own arguments are in the system's code page, and SDL reads them again as UTF-8. Any
     * others are the game's own work, and so are UTF-8 already. */
    return are_from_main(argc, argv) ? SDL_RunApp(0, NULL, run, NULL) : run(argc, argv);
}

bool lti_platform_paces_frames(void)
{
    return false;
}

void lti_platform_stay(void)
{
}

void lti_platform_ended(int status)
{
    (void)status;
}
