/* Runs a small game through lt_run, on SDL's dummy drivers, with a script called every frame. */
#ifndef LATIDO_TESTS_APP_STAGE_H
#define LATIDO_TESTS_APP_STAGE_H

#include "base/probes.h"

#include <latido/latido.h>

#include <SDL3/SDL.h>

/* What the rules have seen. */
typedef struct seen {
    int32_t presses[LT_MAX_PLAYERS], releases[LT_MAX_PLAYERS]; /* of LT_CONFIRM */
    int32_t messages[5];                                       /* by minus their id */
    int32_t pad_players;                                       /* a bit for each with a pad */
    int32_t ticks;
    float seconds;
    lt_vec2 mouse, motion, wheel, stick;
    char text[64];
} seen;

typedef struct stage {
    /* Called with 0, 1, 2... once a tick has run since the last call, or the loop is paused. */
    void (*script)(lt_app *app, int step);
    int step, draws, cues, replayed_cues, cleanups;
    int64_t ticks_at_last_step, frames_since_step;
    float last_alpha;
    seen last;
    uint64_t hash;
} stage;

static inline void watch(void *state, lt_tick *tick)
{
    seen *s = state;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        s->presses[player] += lt_pressed(tick, player, LT_CONFIRM);
        s->releases[player] += lt_released(tick, player, LT_CONFIRM);
    }
    for (int id = 1; id < 5; id++) /* only a run with a window gains the focus */
        s->messages[id] += -id != LT_MESSAGE_FOCUS_GAINED && lt_tick_message(tick, -id);
    size_t count = 0;
    const lt_message *messages = lt_tick_messages(tick, &count);
    for (size_t i = 0; i < count; i++) {
        if (messages[i].id == LT_MESSAGE_PAD_ADDED || messages[i].id == LT_MESSAGE_PAD_LOST)
            s->pad_players ^= messages[i].player == messages[i].value ? 1 << messages[i].value : 0;
    }
    s->ticks++;
    s->seconds += lt_dt(tick);
    s->mouse = lt_mouse(tick);
    s->motion = lt_add2(s->motion, lt_mouse_motion(tick));
    s->wheel = lt_add2(s->wheel, lt_wheel(tick));
    s->stick = lt_stick(tick, 0);
    SDL_strlcat(s->text, lt_typed(tick), sizeof s->text);
    lt_emit(tick, (lt_cue){ .id = 1 });
    if (lt_pressed(tick, 0, LT_CONFIRM))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_RUMBLE, .strength = 0.5f, .seconds = 10 });
}

static inline void draw_square(const void *before, const void *now, lt_frame *frame)
{
    stage *on = lt_frame_user(frame);
    on->draws++;
    on->last_alpha = lt_alpha(frame);
    assert_in_range(((const seen *)now)->ticks - ((const seen *)before)->ticks, 0, 1);
    lt_draw_rect(frame, (lt_rect){ (float)((const seen *)now)->ticks, 20, 10, 10 }, LT_WHITE);
}

static inline void run_script(lt_app *app, void *user)
{
    stage *on = user;
    int64_t ticks = lt_sim_ticks(lt_app_sim(app));
    bool paused = lt_loop_paused(lt_app_loop(app));
    /* Two frames on, so that the last step's events have been through a tick. */
    if (++on->frames_since_step <= 1)
        on->ticks_at_last_step = ticks;
    else if (on->script && (paused || ticks != on->ticks_at_last_step)) {
        on->frames_since_step = 0;
        on->script(app, on->step++);
    }
}

static inline void count_cue(lt_app *app, void *user, const lt_cue *cue)
{
    (void)app;
    ((stage *)user)->cues++;
    ((stage *)user)->replayed_cues += cue->replayed;
}

static inline void keep_last(lt_app *app, void *user)
{
    stage *on = user;
    on->cleanups++;
    if (lt_app_sim(app)) {
        on->last = *(const seen *)lt_sim_state(lt_app_sim(app));
        on->hash = lt_sim_hash(lt_app_sim(app));
    }
}

static inline lt_game staged_game(stage *on)
{
    return (lt_game){ .title = "Stage",
                      .state_size = sizeof(seen),
                      .update = watch,
                      .draw = draw_square,
                      .user = on,
                      .cue = count_cue,
                      .frame = run_script,
                      .cleanup = keep_last,
                      .size = { 700, 100 },
                      .background = LT_BLUE,
                      .ups = 500,
                      .fps = 500 };
}

/* The arguments are split at spaces. */
static inline int run(lt_game game, const char *arguments)
{
    char line[256], *argv[32] = { "stage" }, *rest = NULL;
    int argc = 1;
    SDL_strlcpy(line, arguments, sizeof line);
    for (char *word = SDL_strtok_r(line, " ", &rest); word; word = SDL_strtok_r(NULL, " ", &rest))
        argv[argc++] = word;
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy");
    SDL_SetHint(SDL_HINT_AUDIO_DRIVER, "dummy");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1234/0x5678");
    return lt_run(&game, argc, argv);
}

static inline void send(lt_app *app, SDL_Event event)
{
    event.window.windowID = SDL_GetWindowID(lt_app_window(app));
    assert_true(SDL_PushEvent(&event));
}

static inline void set_key(lt_app *app, SDL_Scancode key, bool down)
{
    send(app, (SDL_Event){ .key = { .type = down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP,
                                    .scancode = key,
                                    .down = down } });
}

static inline void tap(lt_app *app, SDL_Scancode key)
{
    set_key(app, key, true);
    set_key(app, key, false);
}

#endif
