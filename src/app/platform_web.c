#include "app/platform.h"

#include <emscripten.h>

int lti_platform_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    return run(argc, argv);
}

bool lti_platform_paces_frames(void)
{
    return true;
}

/* Leaves for the browser without unwinding the C stack, so whatever the game keeps in main's locals
 * (its tables, its user data) stays valid, as it does elsewhere. */
void lti_platform_stay(void)
{
    emscripten_exit_with_live_runtime();
}
