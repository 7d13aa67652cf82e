#include "app/platform.h"

#include <stdlib.h>

#define SDL_MAIN_HANDLED
#include <SDL3/SDL_main.h>

int lti_platform_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    /* main's own arguments are in the system's code page, and SDL reads them again as UTF-8. Any
     * others are the game's own work, and so are UTF-8 already. */
    bool from_main = argv && argc == __argc && argv == __argv;
    return from_main ? SDL_RunApp(0, NULL, run, NULL) : run(argc, argv);
}

bool lti_platform_paces_frames(void)
{
    return false;
}

void lti_platform_stay(void)
{
}
