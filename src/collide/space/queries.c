/* Overlap, distance and sweeps, from the gap between two cores.
 *
 * Touching is told from overlapping by asking again with both shapes a rounding error smaller. */
#include "collide/space/convex.h"

#include <float.h>

#define HULL_SHRINK 8.0 /* a hull shrinks towards its middle, which moves its nearer faces less */

/* A move at a smaller sine than this to a surface is along it: a tangent worked out in floats is
 * no better. */
#define ALONG_SURFACE 1e-6

/* A move is forgiven more than a start is. So whatever does not start inside has room to slide. */
#define GRAZE_IN_ROUNDINGS 2

enum {
    MAX_ADVANCES = 64,  /* a graze, the slowest case, gains a bit in each */
    MOST_STEPS_BACK = 4 /* rounding the time and move * time each cost at most a step of a float */
};

static double magnitude_of(const lti_convex *convex)
{
    return fmax(v3_largest(lti_middle_of(convex)), v3_largest(convex->basis.origin)) +
           convex->reach + convex->radius;
}

static double magnitude_of_both(const lti_convex *a, const lti_convex *b)
{
    return fmax(magnitude_of(a), magnitude_of(b));
}

/* A triangle's size is left out where it can be, so that all of a mesh forgives alike. */
static double rounding_of(const lti_convex *a, const lti_convex *b)
{
    double least = 8 * LTI_ARRIVED * magnitude_of(b);
    return b->in_mesh ? fmax(LTI_ROUNDING * magnitude_of(a), least)
                      : LTI_ROUNDING * magnitude_of_both(a, b);
}

/* Nothing loses more than half its size, or a small thing far away would be lost. */
static double less(double size, double by)
{
    return fmax(size - by, size / 2);
}

static lti_convex shrunk(lti_convex convex, double by)
{
    double radius = less(convex.radius, by);
    by -= convex.radius - radius;
    convex.radius = radius;
    if (convex.kind == LT_SHAPE3_BOX)
        convex.half =
            (lti_v3){ less(convex.half.x, by), less(convex.half.y, by), less(convex.half.z, by) };
    else if (convex.kind == LT_SHAPE3_HULL && !convex.in_mesh && convex.reach > 0)
        convex.shrinkage = 1 - less(convex.reach, HULL_SHRINK * fmax(by, 0)) / convex.reach;
    return convex;
}

typedef struct approach {
    double time;
    lti_v3 normal, point;
    double sunk; /* of the radii */
    bool met, has_normal;
} approach;

/* The gap is a convex function of time, so Newton's method closes it from below and never steps
 * past the first contact. */
static approach advance(lti_convex a, lti_v3 move, const lti_convex *b, double until)
{
    const lti_v3 start = a.basis.origin;
    const double magnitude = magnitude_of_both(&a, b), arrived = LTI_ARRIVED * magnitude;
    approach result = { 0 };
    for (int step = 0; step < MAX_ADVANCES; step++) {
        lti_gap gap = lti_gap_between(&a, b, magnitude);
        double distance = v3_length(gap.apart), left = distance - a.radius - b->radius;
        if (distance > arrived) {
            result.normal = v3_scale(gap.apart, 1 / distance);
            result.has_normal = true;
        }
        result.point = gap.on_b;
        if (left <= arrived) {
            result.sunk = step == 0 ? -left : 0;
            result.met = true;
            break;
        }
        double closing = -v3_dot(result.normal, move);
        if (closing <= 0 || left + arrived >= (until - result.time) * closing)
            break;
        result.time += left / closing;
        a.basis.origin = v3_add_scaled(start, move, result.time);
    }
    return result;
}

/* Two things with no thickness, such as a point on a triangle, only ever touch. */
static bool overlap(const lti_convex *a, const lti_convex *b)
{
    double rounding = rounding_of(a, b), magnitude = magnitude_of_both(a, b);
    lti_convex small_b = shrunk(*b, rounding);
    return advance(shrunk(*a, rounding), (lti_v3){ 0, 0, 0 }, &small_b, 1).met &&
           (a->radius + b->radius > 0 ||
            lti_find_parting(a, b, magnitude, false).depth > LTI_ARRIVED * magnitude);
}

static lt_hit3 hit_at(float time, lti_v3 normal, lti_v3 on_core, const lti_convex *b)
{
    return (lt_hit3){ .time = time,
                      .normal = v3_narrow(normal),
                      .point = v3_narrow(v3_add_scaled(on_core, normal, b->radius)) };
}

static lt_hit3 hit_from_inside(lti_convex a, const lti_convex *b, approach first)
{
    lti_parting way = { first.normal, first.sunk };
    if (!first.has_normal) {
        double magnitude = magnitude_of_both(&a, b);
        way = lti_find_parting(&a, b, magnitude, true);
        a.basis.origin = v3_add_scaled(a.basis.origin, way.normal, way.depth);
        first.point = lti_gap_between(&a, b, magnitude).on_b;
        way.depth += a.radius + b->radius;
    }
    lt_hit3 hit = hit_at(0, way.normal, first.point, b);
    hit.depth = (float)fmax(way.depth, FLT_MIN);
    return hit;
}

/* A time at which a game's own move * time goes in no further than the next sweep forgives. */
static float narrow_time(double exact, lt_vec3 move, lti_v3 normal, double rounding)
{
    float time = (float)exact;
    double deepest = v3_dot(v3_wide(move), normal) * exact - rounding / 2;
    for (int i = 0; i < MOST_STEPS_BACK; i++) {
        if (v3_dot(v3_wide(lt_scale3(move, time)), normal) < deepest)
            time = nextafterf(time, 0);
    }
    return time;
}

bool lti_convex_sweep(const lti_convex *a, lt_vec3 float_move, const lti_convex *b,
                      lti_impact *impact)
{
    const lti_v3 move = v3_wide(float_move);
    approach first = advance(*a, move, b, 1);
    if (!first.met)
        return false;
    if (first.time == 0 && overlap(a, b)) {
        *impact = (lti_impact){ .hit = hit_from_inside(*a, b, first) };
        return true;
    }

    /* It touches. That is a hit if going on would take it in. */
    lti_convex stopped = *a;
    stopped.basis.origin = v3_add_scaled(a->basis.origin, move, first.time);
    double rounding = rounding_of(&stopped, b);
    lti_convex small_b = shrunk(*b, GRAZE_IN_ROUNDINGS * rounding);
    approach firm = advance(shrunk(*a, GRAZE_IN_ROUNDINGS * fmax(rounding, rounding_of(a, b))),
                            move, &small_b, DBL_MAX);
    if (!firm.met)
        return false;
    lti_v3 normal = first.has_normal ? first.normal : firm.normal;
    if (!first.has_normal && !firm.has_normal) { /* it lies in a sheet, so on both sides of it */
        normal = lti_find_parting(a, b, magnitude_of_both(a, b), false).normal;
        normal = v3_scale(normal, v3_dot(normal, move) > 0 ? -1 : 1);
    }
    if (-v3_dot(normal, move) <= ALONG_SURFACE * v3_length(move))
        return false;
    float time = narrow_time(first.time, float_move, normal, rounding);
    *impact = (lti_impact){ hit_at(time, normal, first.point, b), first.has_normal ? first.sunk : 0,
                            firm.time };
    return true;
}

bool lt_sweep3(lt_shape3 a, lt_vec3 move, lt_shape3 b, lt_hit3 *hit)
{
    lti_convex mover, target;
    lti_impact impact = { 0 };
    bool found = lti_in_limits(move) && lti_convex_of(&a, &mover) && lti_convex_of(&b, &target) &&
                 lti_convex_sweep(&mover, move, &target, &impact);
    return lti_give_hit(found, impact.hit, hit);
}

bool lt_raycast3(lt_vec3 from, lt_vec3 move, lt_shape3 shape, lt_hit3 *hit)
{
    return lt_sweep3(lt_shape3_sphere(from, 0), move, shape, hit);
}

bool lt_overlap3(lt_shape3 a, lt_shape3 b)
{
    lti_convex first, second;
    return lti_convex_of(&a, &first) && lti_convex_of(&b, &second) && overlap(&first, &second);
}

float lt_distance3(lt_shape3 a, lt_shape3 b, lt_vec3 *on_a, lt_vec3 *on_b)
{
    lti_convex first, second;
    lti_gap gap = { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } };
    double distance = INFINITY;
    if (lti_convex_of(&a, &first) && lti_convex_of(&b, &second)) {
        gap = lti_gap_between(&first, &second, magnitude_of_both(&first, &second));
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
