#include "app/platform.h"

#include <emscripten.h>

/* clang-format off */
EM_JS(void, lti_tell_page, (int status), { Module['onGameEnd']?.(status); })
/* clang-format on */

int lti_platform_run(int (*run)(int argc, char **argv), int argc, char **argv)
{
    int status = run(argc, argv); /* returns only if the game never started */
    lti_platform_ended(status);
    return status;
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

void lti_platform_ended(int status)
{
    lti_tell_page(status);
}
