/* The command line: the runtime's flags, and the game's, which become options. */
#ifndef LATIDO_APP_FLAGS_H
#define LATIDO_APP_FLAGS_H

#include "app/online/online.h"

#include <latido/app.h>

/* It owns its strings. */
typedef struct lti_options {
    lt_start_option items[LT_MAX_OPTIONS];
    size_t count;
} lti_options;

/* The option of that name among some, or NULL. */
const lt_start_option *lti_option_find(const lt_start_option *items, size_t count,
                                       const char *name);
bool lti_options_set(lti_options *options, lt_start_option option);
void lti_options_clear(lti_options *options);

/* Each of the runtime's flags is a field here and a row in flags.c. Left out, it is zero. */
typedef struct lti_flags {
    bool help, headless, check_sync, stats;
    bool has_fps, has_seed;
    double fps, speed;
    uint64_t seed;
    int64_t ticks, take_over; /* -1 if not given */
    double lag_draw_ms, lag_update_ms;
    const char *record, *replay, *replay_input, *frame_log, *screenshot;
    const char *host, *join, *watch, *relay, *page;
    int64_t peers, local_players;
    lti_link_settings link;
    lti_options given; /* the game's flags that the command line has */
} lti_flags;

/* Fails on a table of flags that the game got wrong. */
bool lti_flags_check_table(const lt_game *game);

/* Whether one of the game's flags could have this value. */
bool lti_flag_allows(const lt_flag *flag, double number);

typedef enum lti_flag_shape {
    LTI_FLAG_UNKNOWN,
    LTI_FLAG_ALONE,
    LTI_FLAG_WITH_VALUE
} lti_flag_shape;

/* How the flag in "name" or "name=value" is written. */
lti_flag_shape lti_flags_shape(const lt_game *game, const char *name);

/* Fails on wrong usage. */
bool lti_flags_parse(lti_flags *flags, const lt_game *game, int argc, char **argv);
void lti_flags_print_help(const lt_game *game, const char *program);

#endif
