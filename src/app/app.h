/* A running game, as the files at the top of the runtime share it. The folders below them each own
 * one part, are handed what they need, and never see this. */
#ifndef LATIDO_APP_APP_H
#define LATIDO_APP_APP_H

#include "app/debug/debug.h"
#include "app/devices/devices.h"
#include "app/display/display.h"
#include "app/flags.h"
#include "app/online/online.h"
#include "app/online/save_guard.h"

typedef enum lti_exit_status {
    LTI_SUCCESS,
    LTI_FAILURE,
    LTI_WRONG_USAGE
} lti_exit_status;

/* Under `latido dev`, what the game's code is called through, so that a crash can be outlived. */
typedef enum lti_app_phase {
    LTI_IN_FRAME,
    LTI_IN_EVENT, /* `user` is the SDL_Event */
    LTI_IN_PREVIEW,
    LTI_IN_DRAW
} lti_app_phase;

typedef struct lti_app_guard {
    void (*call)(lt_app *app, lti_app_phase phase, void (*work)(void *user), void *user);
    const lti_layout *first_layout;
} lti_app_guard;

/* How the game stands with the match that is open. */
typedef struct lti_stay {
    bool is_whole_run; /* the game ends with it */
    bool is_shared;    /* the app's timeline is the match's */
    bool has_played;
    bool is_dismissed; /* the player need not be shown why it ends */
    int64_t ended_ns;
    unsigned seats; /* as last logged */
    int watchers;
} lti_stay;

struct lt_app {
    lt_game game; /* with the defaults filled in */
    lti_flags flags;
    lti_options options;
    uint64_t set_options; /* a bit for each of those that setup has set, perhaps from a save */
    lt_replay *recording; /* of --replay or --replay-input */
    const lt_replay_info *origin; /* the seed and options, if they are not this machine's own */
    const void *level;
    uint64_t level_hash, seed;
    double ups, fps;
    const char *program;  /* its file's name */
    lti_app_guard *guard; /* NULL unless under `latido dev` */
    lti_fields fields;
    lti_layout *own_layout;

    lti_display display;
    lti_devices devices;
    lti_debug debug;
    lti_online online;
    lti_stay stay;
    lti_save_guard save_guard;
    lt_loop *loop;
    lt_input *input;
    lt_saves *saves;
    lt_gfx *gfx;
    lt_audio *audio;
    lt_assets *assets;
    lt_timeline *timeline; /* NULL during setup, and while a guest connects */
    int runs;              /* that have begun */
    char *record_path;     /* of a run after the first */
    FILE *frame_log;

    bool runs_free; /* headless with no --fps: a tick a frame, with no waiting and no drawing */
    bool was_set_up, running, quitting;
    lti_exit_status status;
    bool frame_has_run; /* the one that the loop began last */
    bool hidden;
    int64_t frames;
    int64_t budget_ns;
    double drawn_seconds;
};

static inline void lti_app_call(lt_app *app, lti_app_phase phase, void (*work)(void *user),
                                void *user)
{
    if (app->guard)
        app->guard->call(app, phase, work, user);
    else
        work(user);
}

/* run.c: lt_run with a guard, and the check of a description that fills in its defaults. */
int lti_run(const lt_game *game, int argc, char **argv, lti_app_guard *guard);
bool lti_game_adopt(lt_game *game);

/* fields.c. The first follows setup; the second takes a layout if it fits the state. */
void lti_fields_start(lt_app *app);
void lti_fields_take(lt_app *app, const lti_layout *layout, bool warn);
bool lti_fields_explain(const void *fields, const void *a, const void *b, char *text, size_t size);

/* lifetime.c. Stop also follows a failed start. */
bool lti_app_start(lt_app *app);
void lti_app_stop(lt_app *app);

/* The game's setup and cleanup hooks; the second only if the first has run. */
bool lti_app_set_up(lt_app *app);
void lti_app_clean_up(lt_app *app);

/* Tells the parts of a new timeline. */
void lti_app_follow_timeline(lt_app *app);

/* Logs lt_error(), and ends the game as a failure. */
void lti_app_abandon(lt_app *app);

/* options.c: gives each of the game's flags its value, or its preset. */
bool lti_options_from_flags(lt_app *app);

/* Fails if a host's value is not one that the game's flag would take. */
bool lti_options_check(const lt_app *app, const lt_replay_info *start);
bool lti_options_equal(const lti_options *options, const lt_replay_info *start);

/* Whether a host's options take the place of this player's own values, or make the run a demo. A
 * flag that was left out here is only the host's choice for the match. */
bool lti_options_are_foreign(const lt_app *app, const lt_replay_info *start);

/* settings.c: tells the display and the loop of the frame limit and the screen. */
void lti_apply_frame_limit(lt_app *app);
void lti_load_bindings(lt_app *app);

/* frame.c. Drivers compile their shaders for the first picture, so it comes before time starts. */
void lti_frame_warm_up(lt_app *app);
void lti_frame_begin(lt_app *app, bool wait);
void lti_frame_run(lt_app *app);
void lti_lag(double ms);

/* play.c, in the order of their use: before setup, after it, once the window shows, each frame. */
bool lti_play_prepare(lt_app *app);
bool lti_play_start(lt_app *app);
bool lti_play_begin(lt_app *app);
bool lti_play_hold_loop(lt_app *app); /* true if the timeline is paused */
void lti_play_run_ticks(lt_app *app);
lt_timeline_desc lti_play_describe(lt_app *app);
lt_timeline_desc lti_play_next_run(lt_app *app); /* the same, with a recording of its own */
uint64_t lti_play_choose_seed(const lt_app *app);
lt_tick_input lti_play_take_input(lt_app *app);

/* match.c. The last two are for a frame while a match is open, around the game's hook. */
bool lti_match_from_flags(lt_app *app);
bool lti_match_enter(lt_app *app);
void lti_match_before_frame(lt_app *app);
void lti_match_run_ticks(lt_app *app);

/* picture.c */
void lti_picture_draw(lt_app *app);
bool lti_picture_save(lt_app *app, const char *path);

/* events.c */
void lti_handle_event(lt_app *app, const SDL_Event *event);

/* reports.c */
bool lti_frame_log_open(lt_app *app);
void lti_frame_log_add(lt_app *app);
void lti_frame_log_close(lt_app *app);
bool lti_print_stats(lt_app *app);

#endif
