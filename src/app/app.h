/* A running game, as the files of the runtime share it. */
#ifndef LATIDO_APP_APP_H
#define LATIDO_APP_APP_H

#include "app/display.h"
#include "app/flags.h"

typedef enum lti_exit_status {
    LTI_SUCCESS,
    LTI_FAILURE,
    LTI_WRONG_USAGE
} lti_exit_status;

/* What the debug keys have asked for. */
typedef struct lti_debug {
    bool shows_statistics;
    bool paused;
    bool rewinding;
    double ticks_to_rewind; /* the fraction that a frame left over */
    bool on_a_tick;         /* after a step: draw the state itself, with no interpolation */
    int slowed;             /* how many times the speed was halved */
    bool warned_of_history;
    int64_t title_due_ns;
} lti_debug;

typedef struct lti_mouse_lock {
    bool wanted, locked;
    bool by_warping, warp_pending, had_cursor;
    lt_vec2 last; /* where the pointer was, in the window */
} lti_mouse_lock;

struct lt_app {
    lt_game game; /* with the defaults filled in */
    lti_flags flags;
    lti_options options;
    const void *level;
    uint64_t level_hash, seed;
    double ups, fps;

    lti_display display;
    lt_replay *replay;
    lt_loop *loop;
    lt_input *input;
    lt_saves *saves;
    lt_gfx *gfx;
    lt_audio *audio;
    lt_assets *assets;
    lt_sim *sim;
    SDL_Gamepad *pads[LT_MAX_PLAYERS];
    FILE *frame_log;

    bool was_set_up, running, quitting;
    lti_exit_status status;
    bool frame_has_run; /* the one that the loop began last */
    bool hidden, paused_by_hiding;
    bool fullscreen;
    int64_t frames;
    int64_t budget_ns;
    double drawn_seconds;
    lti_debug debug;
    lti_mouse_lock mouse;
    char control_name[64];
};

/* lifetime.c. Stop also follows a failed start. */
bool lti_app_start(lt_app *app);
void lti_app_stop(lt_app *app);

/* Logs lt_error(), and ends the game as a failure. */
void lti_app_abandon(lt_app *app);

/* options.c: gives each of the game's flags its value, or its preset. */
bool lti_options_from_flags(lt_app *app);

/* settings.c: tells the display and the loop of the frame limit and the screen. */
void lti_apply_frame_limit(lt_app *app);
void lti_load_bindings(lt_app *app);

/* Headless with no --fps: a tick a frame, with no waiting and no drawing. */
static inline bool lti_runs_free(const lt_app *app)
{
    return app->flags.headless && !app->flags.has_fps;
}

/* frame.c. Drivers compile their shaders for the first picture, so it comes before time starts. */
void lti_frame_warm_up(lt_app *app);
void lti_frame_begin(lt_app *app, bool wait);
void lti_frame_run(lt_app *app);
void lti_handle_cues(lt_app *app);

/* picture.c */
void lti_picture_draw(lt_app *app);
bool lti_picture_save(lt_app *app, const char *path);

/* events.c */
void lti_handle_event(lt_app *app, const SDL_Event *event);
void lti_push_input(lt_app *app, const SDL_Event *source, lt_event event);
void lti_send_message(lt_app *app, int32_t id, int32_t value);

/* mouse_lock.c. The second gives an event's motion, less any jump that the lock made. */
void lti_mouse_lock_update(lt_app *app);
lt_vec2 lti_mouse_lock_motion(lt_app *app, const SDL_MouseMotionEvent *event);

/* pads.c */
void lti_pads_start(void);
void lti_pads_handle_event(lt_app *app, const SDL_Event *event, bool consumed);
void lti_pads_rumble(const lt_app *app, const lt_cue *cue);
void lti_pads_close(lt_app *app);

/* debug_keys.c. True if the key was one of the runtime's. */
bool lti_debug_handle_key(lt_app *app, const SDL_KeyboardEvent *key);
void lti_debug_update(lt_app *app);

/* overlay.c */
void lti_overlay_draw(lt_app *app, lt_frame *frame);

/* reports.c */
bool lti_frame_log_open(lt_app *app);
void lti_frame_log_add(lt_app *app);
void lti_frame_log_close(lt_app *app);
bool lti_print_stats(lt_app *app);

#endif
