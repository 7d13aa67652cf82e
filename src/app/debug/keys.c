/* The keys that every game has: fullscreen and, until it ships, statistics and time travel. */
#include "app/debug/debug.h"

#include <latido/particles.h>

#define REWIND_SPEED 3.0         /* a minute of history in twenty seconds */
#define LONGEST_REWIND_FRAME 0.1 /* so that slow seeking cannot feed on itself */

enum {
    SLOW_STEPS = 4
}; /* full speed, a half, a quarter, an eighth */

bool lti_debug_paused(const lti_debug *debug)
{
    return lt_timeline_describe(debug->timeline).pauses & LT_PAUSE_DEBUG;
}

static void set_paused(lti_debug *debug, bool paused)
{
    debug->on_a_tick &= paused;
    lt_timeline_pause(debug->timeline, LT_PAUSE_DEBUG, paused);
}

/* Of what has not happened yet. */
static void clear_effects(const lti_debug *debug)
{
    lt_particles_clear(debug->gfx);
    lt_audio_stop_effects(debug->audio);
}

static void move_by(lti_debug *debug, int64_t ticks)
{
    lt_timeline_status now = lt_timeline_describe(debug->timeline);
    int64_t target = now.ticks + ticks > now.earliest ? now.ticks + ticks : now.earliest;
    if (target < now.ticks)
        clear_effects(debug);
    if (!lt_timeline_seek(debug->timeline, target))
        debug->abandon(debug->owner);
}

static void step(lti_debug *debug, int direction)
{
    set_paused(debug, true);
    debug->on_a_tick = true;
    lt_timeline_status now = lt_timeline_describe(debug->timeline);
    int64_t target = now.ticks + direction;
    bool out_of_reach = target >= 0 && target < now.earliest && now.loop_end < 0;
    if (out_of_reach && !debug->warned_of_history && !lt_timeline_seek(debug->timeline, target)) {
        lt_log(LT_LOG_WARNING, "cannot go back: %s", lt_error());
        debug->warned_of_history = true;
    }
    if (direction < 0 || (!now.plays_back && target <= now.latest)) {
        move_by(debug, direction);
    } else if (!now.over) {
        lt_loop_set_held(debug->loop, true); /* so that the step sets no pause of the game's */
        lt_loop_step(debug->loop);
    }
}

static void mark(lti_debug *debug, bool (*call)(lt_timeline *timeline))
{
    if (!call(debug->timeline))
        lt_log(LT_LOG_WARNING, "%s", lt_error());
    else if (call == lt_timeline_mark_end)
        clear_effects(debug);
}

static void slow_down(lti_debug *debug)
{
    debug->slowed = (debug->slowed + 1) % SLOW_STEPS;
    lt_loop_set_speed(debug->loop, fmax(ldexp(debug->full_speed, -debug->slowed), LT_MIN_SPEED));
}

static bool handle_debug_key(lti_debug *debug, const SDL_KeyboardEvent *key)
{
    bool pressed = key->down && !key->repeat;
    if (debug->online->match && key->scancode != SDL_SCANCODE_F3 &&
        key->scancode != SDL_SCANCODE_F2)
        return false;
    switch (key->scancode) {
    case SDL_SCANCODE_F2:
        debug->tree.shown ^= pressed;
        return true;
    case SDL_SCANCODE_F3:
        debug->shows_statistics ^= pressed;
        return true;
    case SDL_SCANCODE_F4:
        if (key->down && (key->mod & SDL_KMOD_ALT)) /* that closes the window */
            return false;
        debug->rewinding = key->down;
        if (pressed)
            step(debug, -1);
        return true;
    case SDL_SCANCODE_F5:
        if (pressed)
            set_paused(debug, !lti_debug_paused(debug));
        return true;
    case SDL_SCANCODE_F6:
    case SDL_SCANCODE_F7:
        if (key->down)
            step(debug, key->scancode == SDL_SCANCODE_F6 ? -1 : 1);
        return true;
    case SDL_SCANCODE_F8:
        if (pressed)
            slow_down(debug);
        return true;
    case SDL_SCANCODE_F9:
    case SDL_SCANCODE_F10:
        if (pressed)
            mark(debug,
                 key->scancode == SDL_SCANCODE_F9 ? lt_timeline_mark_start : lt_timeline_mark_end);
        return true;
    case SDL_SCANCODE_F1:
        if (pressed)
            mark(debug, lt_timeline_take_over);
        return true;
    default:
        return false;
    }
}

bool lti_key_is_bound(const lt_input *input, lt_control key)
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
static bool is_the_games(const lti_debug *debug, const SDL_KeyboardEvent *key)
{
    return key->down && key->scancode >= SDL_SCANCODE_F1 && key->scancode <= SDL_SCANCODE_F12 &&
           !(key->mod & SDL_KMOD_SHIFT) &&
           lti_key_is_bound(debug->input, (lt_control)key->scancode);
}

/* These reach the input as well, so that a rebinding menu can capture them. */
static bool is_shared(const SDL_KeyboardEvent *key)
{
    SDL_Scancode code = key->scancode;
    return !(key->mod & SDL_KMOD_SHIFT) && (code == SDL_SCANCODE_F1 || code == SDL_SCANCODE_F2 ||
                                            code == SDL_SCANCODE_F9 || code == SDL_SCANCODE_F10);
}

bool lti_debug_handle_key(lti_debug *debug, const SDL_KeyboardEvent *key)
{
    if (is_the_games(debug, key))
        return false;
    if (key->scancode == SDL_SCANCODE_F11 ||
        (key->scancode == SDL_SCANCODE_RETURN && (key->mod & SDL_KMOD_ALT))) {
        if (key->down && !key->repeat)
            lti_display_set_fullscreen(debug->display, !debug->display->fullscreen);
        return true;
    }
    return !debug->shipping && handle_debug_key(debug, key) && !is_shared(key);
}

void lti_debug_update(lti_debug *debug)
{
    const lt_loop_frame *last = debug->rewinding ? lt_loop_history(debug->loop, 1) : NULL;
    if (!last)
        return;
    double seconds = fmin((double)last->interval_ns / 1e9, LONGEST_REWIND_FRAME);
    debug->ticks_to_rewind += seconds * debug->ups * ldexp(REWIND_SPEED, -debug->slowed);
    double whole = floor(debug->ticks_to_rewind);
    debug->ticks_to_rewind -= whole;
    move_by(debug, -(int64_t)whole);
}
