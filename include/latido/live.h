/* The two ends of `latido dev`. latido_live() in CMake arranges both calls, and a game makes
 * neither: see docs/editing.md. They exist on Linux and under MinGW. */
#ifndef LATIDO_LIVE_H
#define LATIDO_LIVE_H

#include <latido/app.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The host's main. It loads each build of the game as a module, and calls that one's main. */
LT_API int lt_live_main(int argc, char **argv);

/* What lt_run is in a module. The first runs the game; each later one hands over its description,
 * and never returns. */
LT_API int lt_live_run(const lt_game *game, int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
