/* The order of a tick, and the pause. */
#include "rules.h"

static const lt_vec3 starting_place = { 1.5f, 0, 13 };

void meadow_start(void *state, lt_tick *tick)
{
    meadow_state *meadow = state;
    const meadow_level *level = lt_tick_level(tick);
    meadow->demo = lt_option(tick, "demo") != 0;
    meadow->archer.feet = level_ground(level, starting_place);
    for (int i = 0; i < DUMMIES; i++) {
        meadow->dummies[i].lap = lt_random_float(lt_tick_random(tick), 0, 2 * LT_PI);
        meadow->dummies[i].stride = lt_random_float(lt_tick_random(tick), 0, 2 * LT_PI);
        dummy_update(&meadow->dummies[i], i, level, 0);
    }
}

static meadow_controls player_controls(const lt_tick *tick)
{
    return (meadow_controls){ .walk = lt_stick(tick, 0),
                              .turn = { lt_axis(tick, 0, ACTION_LOOK_LEFT, ACTION_LOOK_RIGHT),
                                        lt_axis(tick, 0, ACTION_LOOK_DOWN, ACTION_LOOK_UP) },
                              .mouse = lt_mouse_motion(tick),
                              .draws = lt_held(tick, 0, ACTION_DRAW) };
}

static bool toggles_pause(const lt_tick *tick)
{
    return lt_pressed(tick, 0, LT_PAUSE) || lt_pressed(tick, 0, LT_BACK);
}

void play_update(void *state, lt_tick *tick)
{
    meadow_state *meadow = state;
    for (int i = 0; i < DUMMIES; i++)
        dummy_update(&meadow->dummies[i], i, lt_tick_level(tick), lt_dt(tick));
    archer_update(meadow, meadow->demo ? demo_controls(meadow, tick) : player_controls(tick), tick);
    for (int i = 0; i < ARROWS; i++)
        arrow_update(meadow, &meadow->arrows[i], tick);
    meadow->last_hit.seconds_ago += lt_dt(tick);

    bool called_away = !meadow->demo && (lt_tick_message(tick, LT_MESSAGE_FOCUS_LOST) ||
                                         lt_tick_message(tick, LT_MESSAGE_PAD_LOST));
    if (called_away || toggles_pause(tick)) {
        meadow->archer.pull = 0; /* or coming back would loose the arrow */
        meadow->archer.stick_turn = (lt_vec2){ 0, 0 };
        lt_scene_push(tick, SCENE_PAUSE);
    }
}

void pause_update(void *state, lt_tick *tick)
{
    (void)state;
    lt_set_view_speed(tick, 0); /* the wind waits too */
    if (lt_pressed(tick, 0, ACTION_QUIT))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
    else if (toggles_pause(tick) || lt_pressed(tick, 0, ACTION_DRAW))
        lt_scene_pop(tick);
}
