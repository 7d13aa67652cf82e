/* An arrow's flight, and what it does to what it hits. A tick's flight is tested as one stretch, so
 * a fast arrow cannot skip a thin shin. */
#include "rules.h"

#define SHAFT_RADIUS 0.04f /* fatter than it looks, to be kind */
#define SINKS_IN 0.12f

static const int32_t points[] = { [PART_BODY] = 10, [PART_KNEE] = 50, [PART_HEAD] = 100 };

typedef struct target {
    int dummy; /* -1 for none */
    int32_t tag;
    float time;
} target;

/* The first dummy that the arrow meets before `time`. One sphere rules most of them out. */
static target find_target(const meadow_state *meadow, const meadow_level *level, lt_vec3 from,
                          lt_vec3 move, float time)
{
    target first = { .dummy = -1, .time = time };
    lt_shape3 tip = lt_shape3_sphere(from, SHAFT_RADIUS);
    for (int i = 0; i < DUMMIES; i++) {
        const meadow_dummy *dummy = &meadow->dummies[i];
        if (!lt_sweep3(tip, move, lt_shape3_place(level->dummy_envelope, dummy->pose), NULL))
            continue;
        lt_part3 parts[DUMMY_PARTS];
        lt_body3 body = dummy_body(dummy, parts);
        lt_hit3 hit;
        const lt_part3 *part = lt_body3_sweep(tip, move, &body, &hit);
        if (part && hit.time <= first.time)
            first = (target){ i, part->tag, hit.time };
    }
    return first;
}

/* The part of the move before the arrow meets the ground or a tree; INFINITY if it does not. */
static float time_to_land(const meadow_level *level, lt_vec3 from, lt_vec3 move)
{
    lt_body3 trunks = level_trunks(level);
    lt_hit3 hit;
    float time = lt_mesh_raycast(from, move, level->ground, NULL, &hit) ? hit.time : INFINITY;
    return lt_body3_raycast(from, move, &trunks, &hit) ? fminf(time, hit.time) : time;
}

static void strike(meadow_state *meadow, meadow_dummy *dummy, int32_t tag, lt_vec3 at)
{
    dummy->wounds += tag == PART_KNEE;
    dummy->felled = tag == PART_HEAD;
    meadow->score += points[tag];
    meadow->hits++;
    meadow->last_hit = (meadow_hit){ .at = at, .tag = tag, .points = points[tag] };
}

static void stick_in(meadow_arrow *arrow, int index, lt_pose pose)
{
    lt_quat undo = lt_quat_inverse(pose.rotation);
    *arrow = (meadow_arrow){ .tip = lt_rotate3(lt_sub3(arrow->tip, pose.at), undo),
                             .velocity = lt_rotate3(arrow->velocity, undo),
                             .phase = ARROW_IN_DUMMY,
                             .dummy = index };
}

static void fly(meadow_state *meadow, meadow_arrow *arrow, lt_tick *tick)
{
    const meadow_level *level = lt_tick_level(tick);
    float seconds = lt_dt(tick);
    lt_vec3 launched = arrow->velocity;
    arrow->velocity.y -= GRAVITY * seconds;
    lt_vec3 move = lt_scale3(lt_lerp3(launched, arrow->velocity, 0.5f), seconds);

    target met =
        find_target(meadow, level, arrow->tip, move, time_to_land(level, arrow->tip, move));
    arrow->tip = lt_add3(arrow->tip, lt_scale3(move, fminf(met.time, 1)));
    lt_cue cue = { .id = CUE_THUD, .at = { arrow->tip.x, arrow->tip.z } };
    if (arrow->tip.y < 0) { /* in the pond, or off the edge of the world */
        arrow->phase = ARROW_UNUSED;
        cue.id = CUE_SPLASH;
    } else if (met.time <= 1) {
        arrow->phase = ARROW_LANDED;
        arrow->tip = lt_add3(arrow->tip, lt_scale3(lt_normalize3(move), SINKS_IN));
    } else {
        return;
    }
    if (met.dummy >= 0) {
        meadow_dummy *dummy = &meadow->dummies[met.dummy];
        if (!dummy->felled) {
            strike(meadow, dummy, met.tag, arrow->tip);
            cue.id = CUE_BODY + met.tag;
        }
        stick_in(arrow, met.dummy, dummy->pose);
    }
    lt_emit(tick, cue);
}

void arrow_update(meadow_state *meadow, meadow_arrow *arrow, lt_tick *tick)
{
    if (arrow->phase == ARROW_FLYING)
        fly(meadow, arrow, tick);
    else if (arrow->phase == ARROW_IN_DUMMY && dummy_is_rising(&meadow->dummies[arrow->dummy]))
        arrow->phase = ARROW_UNUSED;
}
