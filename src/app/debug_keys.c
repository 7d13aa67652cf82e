/* The keys that every game has: fullscreen and, until it ships, statistics and time travel. */
#include "app/app.h"

#include <latido/particles.h>

#define REWIND_SPEED 3.0         /* a minute of history in twenty seconds */
#define LONGEST_REWIND_FRAME 0.1 /* so that slow seeking cannot feed on itself */

enum {
    SLOW_STEPS = 4
}; /* full speed, a half, a quarter, an eighth */

static void set_paused(lt_app *app, bool paused)
{
    app->debug.paused = paused;
    app->debug.on_a_tick &= paused;
    lt_loop_set_paused(app->loop, paused);
}

static void seek(lt_app *app, int64_t ticks)
{
    int64_t earliest = lt_sim_earliest(app->sim);
    ticks = ticks > earliest ? ticks : earliest;
    if (ticks < lt_sim_ticks(app->sim)) { /* effects of what has not happened yet */
        lt_particles_clear(app->gfx);
        lt_audio_stop_effects(app->audio);
    }
    if (!lt_sim_seek(app->sim, ticks))
        lti_app_abandon(app);
}

static void step(lt_app *app, int direction)
{
    set_paused(app, true);
    app->debug.on_a_tick = true;
    int64_t target = lt_sim_ticks(app->sim) + direction;
    bool out_of_reach = target >= 0 && target < lt_sim_earliest(app->sim);
    if (out_of_reach && !app->debug.warned_of_history && !lt_sim_seek(app->sim, target)) {
        lt_log(LT_LOG_WARNING, "cannot go back: %s", lt_error());
        app->debug.warned_of_history = true;
    }
    if (direction < 0 || (!app->replay && target <= lt_sim_latest(app->sim)))
        seek(app, target);
    else if (!app->replay || target <= lt_sim_latest(app->sim))
        lt_loop_step(app->loop);
}

static void slow_down(lt_app *app)
{
    double full_speed = app->flags.speed > 0 ? app->flags.speed : 1;
    app->debug.slowed = (app->debug.slowed + 1) % SLOW_STEPS;
    lt_loop_set_speed(app->loop, fmax(ldexp(full_speed, -app->debug.slowed), LT_MIN_SPEED));
}

static bool handle_debug_key(lt_app *app, const SDL_KeyboardEvent *key)
{
    bool pressed = key->down && !key->repeat;
    switch (key->scancode) {
    case SDL_SCANCODE_F3:
        app->debug.shows_statistics ^= pressed;
        return true;
    case SDL_SCANCODE_F4:
        if (key->down && (key->mod & SDL_KMOD_ALT)) /* that closes the window */
            return false;
        app->debug.rewinding = key->down;
        if (pressed)
            step(app, -1);
        return true;
    case SDL_SCANCODE_F5:
        if (pressed)
            set_paused(app, !app->debug.paused);
        return true;
    case SDL_SCANCODE_F6:
    case SDL_SCANCODE_F7:
        if (key->down)
            step(app, key->scancode == SDL_SCANCODE_F6 ? -1 : 1);
        return true;
    case SDL_SCANCODE_F8:
        if (pressed)
            slow_down(app);
        return true;
    default:
        return false;
    }
}

static bool is_bound(const lt_input *input, lt_control key)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            for (int i = 0; i < LT_MAX_CONTROLS; i++) {
                if (lt_input_binding(input, player, action, LT_DEVICE_KEYBOARD, i) == key)
                    return true;
            }
        }
    }
    return false;
}

/* A function key that drives an action is the game's, unless Shift is held. */
static bool is_the_games(const lt_app *app, const SDL_KeyboardEvent *key)
{
    return key->down && key->scancode >= SDL_SCANCODE_F1 && key->scancode <= SDL_SCANCODE_F12 &&
           !(key->mod & SDL_KMOD_SHIFT) && is_bound(app->input, (lt_control)key->scancode);
}

bool lti_debug_handle_key(lt_app *app, const SDL_KeyboardEvent *key)
{
    if (is_the_games(app, key))
        return false;
    if (key->scancode == SDL_SCANCODE_F11 ||
        (key->scancode == SDL_SCANCODE_RETURN && (key->mod & SDL_KMOD_ALT))) {
        if (key->down && !key->repeat)
            lt_app_set_fullscreen(app, !app->fullscreen);
        return true;
    }
    return !app->game.shipping && handle_debug_key(app, key);
}

void lti_debug_update(lt_app *app)
{
    const lt_loop_frame *last = app->debug.rewinding ? lt_loop_history(app->loop, 1) : NULL;
    if (!last)
        return;
    double seconds = fmin((double)last->interval_ns / 1e9, LONGEST_REWIND_FRAME);
    app->debug.ticks_to_rewind += seconds * app->ups * ldexp(REWIND_SPEED, -app->debug.slowed);
    double whole = floor(app->debug.ticks_to_rewind);
    app->debug.ticks_to_rewind -= whole;
    seek(app, lt_sim_ticks(app->sim) - (int64_t)whole);
}
