/* Runs a small game through lt_run. A script waits for each thing to happen, however long a busy
 * machine takes over it. */
#ifndef LATIDO_TESTS_RENDERERS_STAGE_H
#define LATIDO_TESTS_RENDERERS_STAGE_H

#include "base/probes.h"

#include <latido/latido.h>

#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

#define PATIENCE_SECONDS 60

/* An OpenGL function that returns nothing: GL(Enable, GLenum)(GL_BLEND). */
#define GL(name, ...) ((void(APIENTRY *)(__VA_ARGS__))SDL_GL_GetProcAddress("gl" #name))

typedef struct seen {
    int32_t ticks, presses;
    lt_vec2 motion;
} seen;

typedef struct stage {
    /* Called every frame; true moves on to the next step. */
    bool (*script)(lt_app *app, struct stage *on);
    int step, draws, presents;
    seen drawn;
    lt_vec2 unread;
    int64_t marks[2]; /* for the script */
    uint64_t hash;
    lt_stats stats;
} stage;

static inline void watch(void *state, lt_tick *tick)
{
    seen *s = state;
    s->ticks++;
    s->presses += lt_pressed(tick, 0, LT_CONFIRM);
    s->motion = lt_add2(s->motion, lt_mouse_motion(tick));
}

static inline void note_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    stage *on = lt_frame_user(frame);
    on->draws++;
    on->drawn = *(const seen *)now;
    on->unread = lt_frame_mouse_motion(frame);
}

static inline void run_script(lt_app *app, void *user)
{
    stage *on = user;
    if (lt_loop_stats(lt_app_loop(app))->seconds > PATIENCE_SECONDS) {
        print_error("gave up waiting in step %d, at tick %d, with %d presses and motion %g\n",
                    on->step, on->drawn.ticks, on->drawn.presses, on->drawn.motion.x);
        exit(1);
    }
    if (on->script && on->draws > 0)
        on->step += on->script(app, on);
}

static inline void keep_results(lt_app *app, void *user)
{
    stage *on = user;
    on->hash = lt_app_sim(app) ? lt_sim_hash(lt_app_sim(app)) : 0;
    on->stats = *lt_loop_stats(lt_app_loop(app));
}

/* The window is 700 by 100 pixels. */
static inline lt_game staged_game(stage *on, lt_renderer renderer)
{
    return (lt_game){ .title = "Stage",
                      .state_size = sizeof(seen),
                      .update = watch,
                      .draw = note_draw,
                      .user = on,
                      .frame = run_script,
                      .cleanup = keep_results,
                      .size = { 700, 100 },
                      .background = LT_RGB(0, 0, 255),
                      .renderer = renderer };
}

/* The arguments are split at spaces. */
static inline int run(lt_game game, const char *arguments)
{
    char line[256], *argv[32] = { "stage" }, *rest = NULL;
    int argc = 1;
    SDL_strlcpy(line, arguments, sizeof line);
    for (char *word = SDL_strtok_r(line, " ", &rest); word; word = SDL_strtok_r(NULL, " ", &rest))
        argv[argc++] = word;
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return lt_run(&game, argc, argv);
}

static inline bool xdotool(lt_app *app, const char *commands)
{
    char line[256];
    long long window = SDL_GetNumberProperty(SDL_GetWindowProperties(lt_app_window(app)),
                                             SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    snprintf(line, sizeof line, "window=%lld; xdotool %s", window, commands);
    assert_int_equal(system(line), 0);
    return true;
}

/* A step for a script. There is no window manager to give the focus. */
static inline bool take_focus(lt_app *app)
{
    if (SDL_GetKeyboardFocus() && SDL_GetMouseFocus())
        return true;
    xdotool(app, "windowfocus $window mousemove --window $window 350 50");
    return false;
}

static inline bool finish(lt_app *app)
{
    lt_app_quit(app);
    return false;
}

#endif
