/* `latido dev`: builds a game as a module, runs it in its host, and builds again on every save. */
#ifndef LATIDO_TOOL_DEV_H
#define LATIDO_TOOL_DEV_H

#include "shared/tool.h"

#include <SDL3/SDL.h>

enum {
    DEV_PATH_SIZE = 4096,
    DEV_MAX_WORDS = 16,
    DEV_MAX_FOLDERS = 256,
    DEV_ERROR_SIZE = 2048, /* well within what a pipe holds */
    DEV_POLL_MS = 5
};

/* What latido_live() wrote in latido-live/GAME.plan: lines of a key, a space and a value. */
typedef struct dev_plan {
    const char *build_folder;
    char game[256];
    const char *cmake, *config, *module;
    const char *objects;            /* the folder that has one for each target's object files */
    const char *run[DEV_MAX_WORDS]; /* the host, after any emulator */
    const char *watched[DEV_MAX_FOLDERS];
    int run_count, watched_count;
    char *text;
} dev_plan;

/* plan.c. `game` may be NULL if the folder has only one. Free the text with lt_free. */
bool dev_plan_read(dev_plan *plan, const char *build_folder, const char *game);

/* sources.c */
typedef struct dev_stamp {
    uint64_t hash; /* changes when any source file does */
    SDL_Time newest;
} dev_stamp;

dev_stamp dev_sources_stamp(const dev_plan *plan);

/* build.c */
typedef struct dev_build {
    SDL_Process *process;
    char line[1024];
    size_t line_length;
    char error[DEV_ERROR_SIZE]; /* the first lines about it */
    bool error_ended, command_follows;
} dev_build;

bool dev_build_start(dev_build *build, const dev_plan *plan, bool with_host);

/* Passes on the compiler's messages. True once the build has ended. */
bool dev_build_poll(dev_build *build, bool *succeeded);
void dev_build_stop(dev_build *build);

/* Removes the module's object files that are no older than this, so that they are compiled again.
 */
void dev_build_forget(const dev_plan *plan, SDL_Time since);

/* game.c: the host's process. It takes orders on its standard input: see src/app/live/orders.h. */
typedef struct dev_game {
    SDL_Process *process;
    char copies[DEV_PATH_SIZE]; /* the folder of the modules that it has been given */
} dev_game;

bool dev_game_start(dev_game *game, const dev_plan *plan, int argc, char **argv);
bool dev_game_load(dev_game *game, const dev_plan *plan);
void dev_game_show_error(dev_game *game, const char *text);
bool dev_game_has_ended(dev_game *game, int *status);

/* Asks it to end, and soon insists. Gives its exit status. */
int dev_game_stop(dev_game *game, bool has_ended, int status);

#endif
