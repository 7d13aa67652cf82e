/* The dummies: each walks round an oval, limps when wounded, and gets up a while after a fall. */
#include "rules.h"

#define WALK_SPEED 1.3f
#define STEP_LENGTH 0.62f
#define WIDEST_SWING 0.42f /* radians, of a thigh */
#define LIMP_TILT 0.11f
#define FALL_SECONDS 0.6f
#define LYING_SECONDS 6.0f
#define RISE_SECONDS 1.0f
#define LYING_TILT 1.42f
#define SWING_ROOM 0.15f /* what a stride adds to a standing dummy's envelope */

static const struct {
    lt_vec2 middle, reach; /* x and z */
} paths[DUMMIES] = {
    { { 2.4f, 7.5f }, { 1.8f, 0.8f } }, { { 6.5f, 2 }, { -3.0f, 1.4f } },
    { { 5.5f, -4 }, { 2.8f, 1.6f } },   { { 14, -3 }, { -3.0f, 2.5f } },
    { { 5, -13 }, { 4.5f, 1.5f } },     { { -9, -15 }, { -5.0f, 1.5f } },
};

bool dummy_is_rising(const meadow_dummy *dummy)
{
    return dummy->seconds_felled > LYING_SECONDS;
}

static float backward_tilt(const meadow_dummy *dummy)
{
    float down = dummy_is_rising(dummy) ? 1 - (dummy->seconds_felled - LYING_SECONDS) / RISE_SECONDS
                                        : fminf(dummy->seconds_felled / FALL_SECONDS, 1);
    return LYING_TILT * down * down;
}

void dummy_update(meadow_dummy *dummy, int index, const meadow_level *level, float seconds)
{
    lt_vec2 middle = paths[index].middle, reach = paths[index].reach;
    lt_vec2 heading = { -reach.x * lt_sin(dummy->lap), reach.y * lt_cos(dummy->lap) };
    if (dummy->felled) {
        dummy->seconds_felled += seconds;
        if (dummy->seconds_felled >= LYING_SECONDS + RISE_SECONDS)
            *dummy = (meadow_dummy){ .lap = dummy->lap, .stride = dummy->stride };
    } else {
        float distance = WALK_SPEED * seconds / (float)(1 + 2 * dummy->wounds);
        dummy->lap = fmodf(dummy->lap + distance / lt_length2(heading), 2 * LT_PI);
        dummy->stride = fmodf(dummy->stride + LT_PI * distance / STEP_LENGTH, 2 * LT_PI);
    }

    float limp = dummy->wounds ? LIMP_TILT * (1 + lt_sin(dummy->stride)) : 0;
    lt_quat lean = lt_quat_multiply(lt_quat_around((lt_vec3){ 1, 0, 0 }, -backward_tilt(dummy)),
                                    lt_quat_around((lt_vec3){ 0, 0, 1 }, limp));
    lt_vec3 place = { middle.x + reach.x * lt_cos(dummy->lap), 0,
                      middle.y + reach.y * lt_sin(dummy->lap) };
    dummy->pose.at = level_ground(level, place);
    dummy->pose.rotation =
        lt_quat_multiply(lt_quat_around(UP, lt_atan2(heading.x, heading.y)), lean);
}

/* The far end of a limb that hangs from a joint and is swung forward, which is +z. */
static lt_vec3 limb_end(lt_vec3 joint, float length, float swing)
{
    return lt_add3(joint, (lt_vec3){ 0, -length * lt_cos(swing), length * lt_sin(swing) });
}

/* An arm and a leg. `side` is 1 or -1. */
static lt_part3 *add_limbs(lt_part3 *part, float side, float stride)
{
    float swing = WIDEST_SWING * side * lt_sin(stride);
    float bend = WIDEST_SWING * (0.8f + 0.8f * side * lt_cos(stride));
    lt_vec3 hip = { 0.12f * side, 1.04f, 0 }, shoulder = { 0.28f * side, 1.5f, 0 };
    lt_vec3 knee = limb_end(hip, 0.48f, swing), elbow = limb_end(shoulder, 0.3f, -swing);
    elbow.x += 0.05f * side;
    *part++ = (lt_part3){ lt_shape3_sphere(knee, 0.125f), PART_KNEE };
    *part++ = (lt_part3){ lt_shape3_capsule(hip, knee, 0.085f), PART_BODY };
    *part++ =
        (lt_part3){ lt_shape3_capsule(knee, limb_end(knee, 0.5f, swing - bend), 0.07f), PART_BODY };
    *part++ = (lt_part3){ lt_shape3_capsule(shoulder, elbow, 0.07f), PART_BODY };
    *part++ = (lt_part3){ lt_shape3_capsule(elbow, limb_end(elbow, 0.28f, 0.6f - swing), 0.06f),
                          PART_BODY };
    return part;
}

lt_body3 dummy_body(const meadow_dummy *dummy, lt_part3 parts[DUMMY_PARTS])
{
    parts[DUMMY_HEAD] = (lt_part3){ lt_shape3_sphere((lt_vec3){ 0, 1.8f, 0 }, 0.18f), PART_HEAD };
    parts[DUMMY_TORSO] =
        (lt_part3){ lt_shape3_capsule((lt_vec3){ 0, 1.13f, 0 }, (lt_vec3){ 0, 1.41f, 0 }, 0.22f),
                    PART_BODY };
    add_limbs(add_limbs(parts + 2, 1, dummy->stride), -1, dummy->stride);
    return (lt_body3){ parts, DUMMY_PARTS, dummy->pose };
}

lt_shape3 dummy_envelope(void)
{
    lt_part3 parts[DUMMY_PARTS];
    lt_body3 standing = dummy_body(&(meadow_dummy){ 0 }, parts);
    lt_shape3 envelope = lt_body3_envelope(&standing);
    envelope.radius += SWING_ROOM;
    return envelope;
}
