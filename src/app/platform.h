/* What differs between systems in getting from a plain main to SDL's main callbacks. */
#ifndef LATIDO_APP_PLATFORM_H
#define LATIDO_APP_PLATFORM_H

#include <latido/app.h>

/* Calls `run` with the arguments that are meant for the game, as UTF-8. */
int lti_platform_run(int (*run)(int argc, char **argv), const lt_game *game, int argc, char **argv);

/* Whether what the log prints reaches the player: a terminal or a page shows it. */
bool lti_platform_shows_log(void);

/* Whether the host calls for each frame and must never be kept waiting, as a browser does. */
bool lti_platform_paces_frames(void);

/* Tells a host that has keys of its own, as a browser does, where to see which are the game's. One
 * that gives a hidden game no frames calls `run_hidden` in their place, until that is false. */
void lti_platform_started(lt_input *input, bool has_debug_keys, bool (*run_hidden)(void));

/* Follows SDL_EnterAppMainCallbacks. Where that returns before the game has run, this does not. */
void lti_platform_stay(void);

/* Tells a host that outlives the game, as a page does, of its exit status. */
void lti_platform_ended(int status);

#endif
