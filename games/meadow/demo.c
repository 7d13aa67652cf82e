/* The archer of --demo. It has a player's controls, and takes each dummy in turn: knee, then head.
 */
#include "rules.h"

#define EAGERNESS 7.0f      /* how hard the stick is pushed for each radian that the aim is out */
#define WITHIN_REACH 0.016f /* radians, which one tick can turn */

enum {
    FORECAST_STEPS = 4
};

static lt_vec3 place_of(const meadow_dummy *dummy, int tag)
{
    lt_part3 parts[DUMMY_PARTS];
    lt_body3 body = dummy_body(dummy, parts);
    const lt_part3 *part = body.parts;
    while (part->tag != tag)
        part++;
    return lt_shape3_place(part->shape, body.pose).pose.at;
}

/* The rules are plain functions of plain values, so a copy of the dummy can show its future. */
lt_vec2 demo_aim(const meadow_state *meadow, const meadow_level *level, int dummy, int tag)
{
    meadow_dummy later = meadow->dummies[dummy];
    lt_vec3 eye = archer_eye(&meadow->archer);
    float seconds = lt_length3(lt_sub3(place_of(&later, tag), eye)) / FULL_ARROW_SPEED;
    for (int i = 0; i < FORECAST_STEPS; i++)
        dummy_update(&later, dummy, level, seconds / FORECAST_STEPS);
    lt_vec3 way = lt_sub3(place_of(&later, tag), eye);
    way.y += GRAVITY * seconds * seconds / 2;
    return (lt_vec2){ lt_atan2(way.x, -way.z),
                      lt_atan2(way.y, lt_length2((lt_vec2){ way.x, way.z })) };
}

/* Two arrows for each. Those that are down are passed over. */
static int choose_dummy(const meadow_state *meadow)
{
    int index = (meadow->shots / 2 + DUMMIES - 1) % DUMMIES;
    for (int tries = 0; tries < DUMMIES && meadow->dummies[index].felled; tries++)
        index = (index + 1) % DUMMIES;
    return index;
}

static float push_toward(float error, float seconds)
{
    bool nearly_there = fabsf(error) < WITHIN_REACH;
    return lt_clamp(nearly_there ? error / (TURN_SPEED * seconds) : error * EAGERNESS, -1, 1);
}

meadow_controls demo_controls(const meadow_state *meadow, const lt_tick *tick)
{
    const meadow_archer *archer = &meadow->archer;
    float seconds = lt_dt(tick);
    if (archer->reload_seconds > 0) /* watches the arrow go */
        return (meadow_controls){ .draws = false };
    int tag = meadow->shots % 2 == 0 ? PART_KNEE : PART_HEAD;
    lt_vec2 aim = demo_aim(meadow, lt_tick_level(tick), choose_dummy(meadow), tag);
    lt_vec2 error = lt_sub2(aim, archer->look);
    return (meadow_controls){
        .turn = { push_toward(error.x, seconds), push_toward(error.y, seconds) },
        .draws = archer->pull < 1 || lt_length2(error) > WITHIN_REACH,
    };
}
