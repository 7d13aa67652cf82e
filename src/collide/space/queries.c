/* Overlap, distance and sweeps, from the gap between two cores.
 *
 * Touching is told from overlapping by asking again with both shapes a rounding error smaller. */
#include "collide/space/convex.h"

#include <float.h>

#define ARRIVED 1e-9    /* of the largest coordinate */
#define HULL_SHRINK 8.0 /* a hull shrinks towards its middle, which moves its nearer faces less */

enum {
    MAX_ADVANCES = 64
}; /* a graze, the slowest case, gains a bit in each */

static const lti_v3 up = { 0, 1, 0 };

static lti_v3 middle_of(const lti_convex *convex)
{
    return lti_to_world(&convex->basis, convex->middle);
}

static double magnitude_of(const lti_convex *a, const lti_convex *b)
{
    return fmax(v3_largest(middle_of(a)) + a->reach + a->radius,
                v3_largest(middle_of(b)) + b->reach + b->radius);
}

static lti_convex shrunk(lti_convex convex, double by)
{
    if (convex.radius > 0)
        convex.radius = fmax(convex.radius - by, 0);
    else if (convex.kind == LT_SHAPE3_BOX)
        convex.half = (lti_v3){ fmax(convex.half.x - by, 0), fmax(convex.half.y - by, 0),
                                fmax(convex.half.z - by, 0) };
    else if (convex.kind == LT_SHAPE3_HULL &&
             convex.count > 3) /* a mesh's triangles must still meet */
        convex.shrinkage = HULL_SHRINK * by < convex.reach ? HULL_SHRINK * by / convex.reach : 1;
    return convex;
}

typedef struct approach {
    double time;
    lti_v3 normal, point;
    double depth; /* of the radii, at the start */
    bool met, at_start;
} approach;

/* The gap is a convex function of time, so Newton's method closes it from below and never steps
 * past the first contact. */
static approach advance(lti_convex a, lti_v3 move, const lti_convex *b, double magnitude,
                        double until)
{
    const lti_v3 start = a.basis.origin;
    approach result = { .normal = v3_unit_or(v3_sub(middle_of(&a), middle_of(b)), up) };
    for (int step = 0; step < MAX_ADVANCES; step++) {
        lti_gap gap = lti_gap_between(&a, b, magnitude);
        double distance = v3_length(gap.apart), left = distance - a.radius - b->radius;
        if (distance > ARRIVED * magnitude)
            result.normal = v3_scale(gap.apart, 1 / distance);
        result.point = v3_add_scaled(gap.on_b, result.normal, b->radius);
        if (left <= ARRIVED * magnitude) {
            result.at_start = step == 0;
            result.depth = -left;
            result.met = true;
            break;
        }
        double closing = -v3_dot(result.normal, move);
        if (closing <= 0 || left >= (until - result.time) * closing)
            break;
        result.time += left / closing;
        a.basis.origin = v3_add_scaled(start, move, result.time);
    }
    return result;
}

bool lti_convex_sweep(const lti_convex *a, lti_v3 move, const lti_convex *b, lt_hit3 *hit)
{
    double magnitude = magnitude_of(a, b), rounding = LTI_ROUNDING * magnitude;
    approach first = advance(*a, move, b, magnitude, 1);
    if (!first.met)
        return false;
    lti_convex small_b = shrunk(*b, rounding);
    approach deeper = advance(shrunk(*a, rounding), move, &small_b, magnitude, DBL_MAX);
    if (!deeper.met)
        return false;
    bool cores_met = first.at_start && first.depth >= a->radius + b->radius - ARRIVED * magnitude;
    *hit = (lt_hit3){ .time = (float)first.time,
                      .normal = v3_narrow(cores_met ? deeper.normal : first.normal),
                      .point = v3_narrow(first.point),
                      .depth =
                          deeper.at_start ? (float)fmax(fmax(first.depth, rounding), FLT_MIN) : 0 };
    return true;
}

bool lt_sweep3(lt_shape3 a, lt_vec3 move, lt_shape3 b, lt_hit3 *hit)
{
    lti_convex mover, target;
    lt_hit3 result = { 0 };
    bool found = lti_in_limits(move) && lti_convex_of(&a, &mover) && lti_convex_of(&b, &target) &&
                 lti_convex_sweep(&mover, v3_wide(move), &target, &result);
    return lti_give_hit(found, result, hit);
}

bool lt_raycast3(lt_vec3 from, lt_vec3 move, lt_shape3 shape, lt_hit3 *hit)
{
    return lt_sweep3(lt_shape3_sphere(from, 0), move, shape, hit);
}

bool lt_overlap3(lt_shape3 a, lt_shape3 b)
{
    return lt_sweep3(a, (lt_vec3){ 0, 0, 0 }, b, NULL);
}

float lt_distance3(lt_shape3 a, lt_shape3 b, lt_vec3 *on_a, lt_vec3 *on_b)
{
    lti_convex first, second;
    lti_gap gap = { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } };
    double distance = INFINITY;
    if (lti_convex_of(&a, &first) && lti_convex_of(&b, &second)) {
        gap = lti_gap_between(&first, &second, magnitude_of(&first, &second));
        double cores = v3_length(gap.apart), radii = first.radius + second.radius;
        double span = fmax(cores, radii); /* where they overlap, both points move to one between */
        distance = span - radii;
        if (span > 0) {
            gap.on_a = v3_add_scaled(gap.on_a, gap.apart, -first.radius / span);
            gap.on_b = v3_add_scaled(gap.on_b, gap.apart, second.radius / span);
        }
    }
    if (on_a)
        *on_a = v3_narrow(gap.on_a);
    if (on_b)
        *on_b = v3_narrow(gap.on_b);
    return (float)distance;
}
