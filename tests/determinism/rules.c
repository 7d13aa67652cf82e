/* The input queue, and a small game under the sim, with a rewind. */
#include "script.h"

#include <latido/sim.h>

enum {
    TICK_NS = 16666667
};

static bool push_events(script *run, lt_input *input, int64_t begin_ns)
{
    static const lt_control keys[] = { LT_KEY_LEFT, LT_KEY_D, LT_KEY_SPACE, LT_PAD_SOUTH };
    static const lt_control axes[] = { LT_PAD_LEFT_STICK_RIGHT, LT_PAD_LEFT_STICK_DOWN };
    for (int64_t i = any_int(run, 0, 4); i < 4; i++) {
        lt_event event = { .time_ns = begin_ns + (i + 1) * (TICK_NS / 4) };
        event.player = any_int(run, 0, 1);
        int32_t choice = any_int(run, 0, 7);
        if (choice < 4) {
            event.control = keys[choice];
            event.value = (float)any_int(run, 0, 1);
        } else if (choice < 6) {
            event.control = axes[choice - 4];
            event.value = any_float(run, -1, 1);
        } else if (choice == 6) {
            event.type = LT_EVENT_MOUSE;
            event.position = any_vec2(run, 0, 600);
            event.motion = any_vec2(run, -9, 9);
        } else {
            event.type = LT_EVENT_TEXT;
            event.text = "\xC3\xB1"; /* bytes over 127, since char is unsigned on ARM */
        }
        if (!lt_input_push(input, &event))
            return false;
    }
    return true;
}

bool run_input(script *run)
{
    lt_input *input = lt_input_create(NULL);
    bool ok = input != NULL;
    for (int64_t tick = 0; ok && tick < 2000; tick++) {
        ok = push_events(run, input, tick * TICK_NS);
        lt_tick_input taken = lt_input_take(input, tick * TICK_NS + TICK_NS / 2);
        run->hash = lt_hash(run->hash, &taken, offsetof(lt_tick_input, others)); /* one mouse */
    }
    lt_input_destroy(input);
    return ok;
}

typedef struct world {
    lt_vec2 at;
    int32_t jumps;
} world;

enum {
    PLAYING,
    PAUSED
};

static void play(void *state, lt_tick *tick)
{
    world *w = state;
    float turn = lt_random_float(lt_tick_random(tick), -1, 1);
    lt_vec2 move = lt_rotate2(lt_add2(lt_stick(tick, 0), lt_mouse_motion(tick)), turn);
    w->at = lt_add2(w->at, lt_scale2(move, 100 * lt_dt(tick)));
    if (lt_pressed_within(tick, 1, LT_CONFIRM, 5) && ++w->jumps % 7 == 0)
        lt_scene_push(tick, PAUSED);
}

static void wait_for_a_key(void *state, lt_tick *tick)
{
    (void)state;
    if (lt_pressed(tick, 0, LT_CONFIRM))
        lt_scene_pop(tick);
}

bool run_sim(script *run)
{
    static const lt_scene scenes[] = { { .update = play }, { .update = wait_for_a_key } };
    lt_sim *sim = lt_sim_create(&(lt_sim_desc){ .name = "determinism",
                                                .state_size = sizeof(world),
                                                .scenes = scenes,
                                                .scene_count = 2,
                                                .seed = 7,
                                                .rewind_bytes = 1 << 20,
                                                .check_sync = true });
    lt_input *input = lt_input_create(NULL);
    bool ok = sim && input;
    for (int64_t tick = 0; ok && tick < 2000; tick++) {
        ok = push_events(run, input, tick * TICK_NS);
        lt_tick_input taken = lt_input_take(input, (tick + 1) * TICK_NS);
        ok = ok && lt_sim_step(sim, &taken);
        if (ok && tick % 500 == 499)
            ok = lt_sim_seek(sim, lt_sim_ticks(sim) - 70);
        note_int(run, (int64_t)lt_sim_hash(sim));
    }
    lt_input_destroy(input);
    lt_sim_destroy(sim);
    return ok;
}
