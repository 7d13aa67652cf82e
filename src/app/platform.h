/* What differs between systems in getting from a plain main to SDL's main callbacks. */
#ifndef LATIDO_APP_PLATFORM_H
#define LATIDO_APP_PLATFORM_H

#include <stdbool.h>

/* Calls `run` with the arguments as UTF-8. */
int lti_platform_run(int (*run)(int argc, char **argv), int argc, char **argv);

/* Whether the host calls for each frame and must never be kept waiting, as a browser does. */
bool lti_platform_paces_frames(void);

/* Follows SDL_EnterAppMainCallbacks. Where that returns before the game has run, this does not. */
void lti_platform_stay(void);

/* Tells a host that outlives the game, as a page does, of its exit status. */
void lti_platform_ended(int status);

#endif
