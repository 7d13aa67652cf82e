/* The archer looks, walks, draws and looses. */
#include "rules.h"

#define RADIANS_PER_COUNT 0.0022f
#define STEEPEST_LOOK 1.45f /* short of straight up, where a view has no left and right */
#define WALK_SPEED 4.0f
#define ARCHER_RADIUS 0.35f
#define DEEPEST_WADE 0.35f
#define DRAW_SECONDS 0.7f
#define RELOAD_SECONDS 0.45f
#define LEAST_PULL 0.2f /* with less, the string is only let down */

static lt_vec2 turned(lt_vec2 look, lt_vec2 by)
{
    return (lt_vec2){ fmodf(look.x + by.x, 2 * LT_PI),
                      lt_clamp(look.y + by.y, -STEEPEST_LOOK, STEEPEST_LOOK) };
}

/* The view calls this too, with the motion that the rules have not seen yet. */
lt_vec2 look_with_mouse(lt_vec2 look, lt_vec2 counts)
{
    return turned(look, (lt_vec2){ counts.x * RADIANS_PER_COUNT, -counts.y * RADIANS_PER_COUNT });
}

lt_vec3 look_direction(lt_vec2 look)
{
    float level = lt_cos(look.y);
    return (lt_vec3){ lt_sin(look.x) * level, lt_sin(look.y), -lt_cos(look.x) * level };
}

static void turn(meadow_archer *archer, meadow_controls controls, float seconds)
{
    lt_vec2 by = lt_scale2(controls.turn, TURN_SPEED * seconds);
    lt_vec2 look = turned(archer->look, by);
    archer->stick_turn = (lt_vec2){ by.x, look.y - archer->look.y };
    archer->look = look_with_mouse(look, controls.mouse);
}

static void try_step(meadow_archer *archer, const meadow_level *level, lt_vec3 step)
{
    lt_vec3 to = level_ground(level, lt_add3(archer->feet, step));
    lt_shape3 figure = lt_shape3_capsule(to, lt_add3(to, UP), ARCHER_RADIUS);
    lt_body3 trunks = level_trunks(level);
    if (to.y > -DEEPEST_WADE && lt_length3(to) < ROAMING_REACH &&
        !lt_body3_sweep(figure, (lt_vec3){ 0, 0, 0 }, &trunks, NULL))
        archer->feet = to;
}

/* One axis at a time, so that the archer slides along what is in the way. */
static void walk(meadow_archer *archer, const meadow_level *level, lt_vec2 wanted, float seconds)
{
    if (wanted.x == 0 && wanted.y == 0)
        return;
    float speed = WALK_SPEED * (1 - archer->pull / 2);
    lt_vec2 step = lt_scale2(lt_rotate2(wanted, archer->look.x), speed * seconds);
    try_step(archer, level, (lt_vec3){ step.x, 0, 0 });
    try_step(archer, level, (lt_vec3){ 0, 0, step.y });
}

static void loose(meadow_state *meadow, lt_tick *tick)
{
    meadow_archer *archer = &meadow->archer;
    meadow->arrows[meadow->shots++ % ARROWS] = (meadow_arrow){
        .tip = archer_eye(archer),
        .velocity = lt_scale3(look_direction(archer->look), FULL_ARROW_SPEED * archer->pull),
        .phase = ARROW_FLYING,
    };
    archer->reload_seconds = RELOAD_SECONDS;
    lt_emit(tick, (lt_cue){ .id = CUE_LOOSE, .at = { archer->feet.x, archer->feet.z } });
    lt_emit(tick, (lt_cue){ .id = LT_CUE_RUMBLE, .strength = archer->pull / 2, .seconds = 0.1f });
}

void archer_update(meadow_state *meadow, meadow_controls controls, lt_tick *tick)
{
    meadow_archer *archer = &meadow->archer;
    float seconds = lt_dt(tick);
    turn(archer, controls, seconds);
    walk(archer, lt_tick_level(tick), controls.walk, seconds);

    archer->reload_seconds = fmaxf(archer->reload_seconds - seconds, 0);
    if (controls.draws && archer->reload_seconds == 0) {
        if (archer->pull == 0)
            lt_emit(tick, (lt_cue){ .id = CUE_DRAW, .at = { archer->feet.x, archer->feet.z } });
        archer->pull = fminf(archer->pull + seconds / DRAW_SECONDS, 1);
    } else {
        if (archer->pull >= LEAST_PULL)
            loose(meadow, tick);
        archer->pull = 0;
    }
}
