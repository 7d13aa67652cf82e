/* Sweeps and rays: a ray from the origin against the difference of the two shapes. */
#include "collide/hull.h"

/* A move at a smaller sine than this to a surface is along it: a tangent worked out in floats is
 * no better. */
#define ALONG_SURFACE 1e-6

/* Rounding the time and the product move * time each cost at most a step of a float. */
#define MOST_STEPS_BACK 4

typedef struct entry {
    double time;
    wide normal;
} entry;

static double rounding_at(const lti_extent *extent, wide offset)
{
    double low = wide_magnitude(wide_add(extent->low, offset));
    double high = wide_magnitude(wide_add(extent->high, offset));
    return (greater(low, high) + extent->radius) * LTI_ROUNDING;
}

static bool passes_clear(const lti_extent *a, wide move, const lti_extent *b)
{
    double reach = a->radius + b->radius + rounding_at(a, move);
    return a->high.x + greater(move.x, 0) + reach < b->low.x ||
           a->low.x + lesser(move.x, 0) - reach > b->high.x ||
           a->high.y + greater(move.y, 0) + reach < b->low.y ||
           a->low.y + lesser(move.y, 0) - reach > b->high.y;
}

/* A point against a segment, or two parallel segments: there is no inside, only a line to cross. */
static bool is_flat(const lti_difference *difference)
{
    return difference->count == 2 && difference->radius == 0;
}

/* The span of some points across the line of a move, in lengths of the move. */
static void span_across(const wide *points, int count, wide move, double *low, double *high)
{
    *low = INFINITY;
    *high = -INFINITY;
    for (int i = 0; i < count; i++) {
        *low = lesser(*low, wide_cross(move, points[i]));
        *high = greater(*high, wide_cross(move, points[i]));
    }
}

/* Whether the line of the move cuts the difference, and does not just graze it. Forgiving the
 * rounding here is what carries a box over the seams of a floor. A thin shape is forgiven less, or
 * it would fall into them; and a segment's ends count, or rays would leak through joints. */
static bool line_cuts(const lti_difference *difference, const lti_hull *a, wide move,
                      double rounding)
{
    double low, high, a_low, a_high, length = wide_length(move);
    span_across(difference->points, difference->count, move, &low, &high);
    if (is_flat(difference))
        return low <= 0 && high >= 0 && low < high;
    span_across(a->points, a->count, move, &a_low, &a_high);
    double a_width = (a_high - a_low) / length + 2 * a->radius;
    double margin = (difference->radius - lesser(rounding, a_width / 4)) * length;
    return low - margin < 0 && high + margin > 0;
}

/* With sharp corners, a line that cuts the outline enters it at the last edge that faces it. */
static entry enter_sharp(const lti_difference *difference, wide move)
{
    entry last = { -INFINITY, { 0, 0 } };
    for (int i = 0; i < difference->count; i++) {
        wide edge = difference->edges[i];
        double closing = wide_cross(edge, move);
        if (closing <= 0)
            continue;
        double time = wide_cross(edge, difference->points[i]) / closing;
        if (time > last.time || (time == last.time && is_preferred(edge_normal(edge), last.normal)))
            last = (entry){ time, edge_normal(edge) };
    }
    return last;
}

static entry enter_corner(wide center, double radius, wide move)
{
    double length = wide_length(move);
    wide forward = wide_divide(move, length), sideways = { -forward.y, forward.x };
    double aside = wide_cross(move, center) / length;
    if (fabs(aside) >= radius)
        return (entry){ INFINITY, { 0, 0 } };
    double half_chord = sqrt((radius - aside) * (radius + aside));
    wide inward = wide_add(wide_scale(forward, half_chord), wide_scale(sideways, aside));
    return (entry){ (wide_dot(forward, center) - half_chord) / length,
                    wide_divide(inward, -radius) };
}

static entry enter_side(wide corner, wide edge, double radius, wide move)
{
    entry missed = { INFINITY, { 0, 0 } };
    double closing = wide_cross(edge, move);
    if (closing <= 0)
        return missed;
    double time = (wide_cross(edge, corner) - radius * wide_length(edge)) / closing;
    double along = wide_dot(wide_sub(wide_scale(move, time), corner), edge);
    return along >= 0 && along <= wide_dot(edge, edge) ? (entry){ time, edge_normal(edge) }
                                                       : missed;
}

/* With round corners, it enters through one of the sides that face it, or else the first corner. */
static entry enter_rounded(const lti_difference *difference, wide move)
{
    entry first = { INFINITY, { 0, 0 } };
    for (int i = 0; i < difference->count; i++) {
        wide corner = difference->points[i];
        entry side = enter_side(corner, difference->edges[i], difference->radius, move);
        if (side.time < INFINITY)
            return side;
        entry round = enter_corner(corner, difference->radius, move);
        if (round.time < first.time)
            first = round;
    }
    return first;
}

/* Whether a game's own move * time would go in by more than the next sweep forgives. */
static bool overshoots(entry found, lt_vec2 move, float time, double rounding)
{
    double exact = wide_dot(widen(move), found.normal) * found.time;
    return wide_dot(widen(lt_scale2(move, time)), found.normal) < exact - rounding / 2;
}

static float narrow_time(entry found, lt_vec2 move, double rounding)
{
    float time = (float)found.time;
    for (int i = 0; i < MOST_STEPS_BACK && overshoots(found, move, time, rounding); i++)
        time = nextafterf(time, 0);
    return time;
}

/* Whether two sharp corners meet head on. Either of two normals is then right for the pair, but if
 * b is one tile of many, only that of the face which its neighbour shows. */
static bool corners_meet(const lti_difference *difference, wide move, wide offset, double rounding)
{
    int faces = 0;
    for (int i = 0; i < difference->count && difference->radius == 0; i++) {
        wide edge = difference->edges[i];
        double aside = wide_cross(edge, wide_sub(difference->points[i], offset));
        faces += wide_cross(edge, move) > 0 && fabs(aside) <= rounding * wide_length(edge);
    }
    return faces > 1;
}

/* For shapes that start apart or touching. */
static bool find_entry(const lti_difference *difference, lti_gap gap, wide move, entry *found)
{
    if (gap.distance > 0)
        *found = difference->radius > 0 ? enter_rounded(difference, move)
                                        : enter_sharp(difference, move);
    else
        *found = (entry){ 0, gap.normal };
    found->time = greater(found->time, 0);
    double closing = -wide_dot(move, found->normal);
    if (is_flat(difference))
        return gap.distance > 0 && closing > 0;
    return closing > ALONG_SURFACE * wide_length(move) && found->time < 1;
}

static bool sweep(const lt_shape *a, lt_vec2 float_move, const lt_shape *b, lt_hit *hit)
{
    lti_extent extent_a, extent_b;
    wide move = widen(float_move), still = { 0, 0 };
    if (!lti_shape_extent(a, &extent_a) || !lti_shape_extent(b, &extent_b) ||
        !within_limit(float_move) || passes_clear(&extent_a, move, &extent_b))
        return false;

    lti_hull hull_a, hull_b;
    lti_difference difference;
    lti_shapes_difference(a, b, &hull_a, &hull_b, &difference);
    lti_gap gap = lti_difference_gap(&difference);
    double rounding = rounding_at(&extent_a, still);
    if (gap.distance < -rounding) {
        wide point = lti_hull_facing_point(&hull_a, still, &hull_b, gap.normal);
        *hit = (lt_hit){ 0, narrow(gap.normal), narrow(point), narrow_depth(-gap.distance) };
        return true;
    }

    entry found;
    if (wide_dot(move, gap.normal) >= 0 || !line_cuts(&difference, &hull_a, move, rounding) ||
        !find_entry(&difference, gap, move, &found))
        return false;
    wide offset = wide_scale(move, lesser(found.time, 1));
    rounding = rounding_at(&extent_a, offset);
    /* What stopped exactly on a line would be on neither side of it, and free to pass. */
    if (is_flat(&difference))
        found.time = greater(found.time + rounding / wide_dot(move, found.normal), 0);
    if (found.time > 1)
        return false;
    float time = narrow_time(found, float_move, rounding);
    /* The least delay there is, so that the neighbour's hit comes first. */
    if (corners_meet(&difference, move, offset, rounding)) {
        float later = (float)greater(nextafterf(time, 1), FLT_MIN);
        time = overshoots(found, float_move, later, rounding) ? time : later;
    }
    wide point = lti_hull_facing_point(&hull_a, offset, &hull_b, found.normal);
    *hit = (lt_hit){ time, narrow(found.normal), narrow(point), 0 };
    return true;
}

bool lt_sweep(lt_shape a, lt_vec2 move, lt_shape b, lt_hit *hit)
{
    lt_hit found = { 0 };
    bool any = sweep(&a, move, &b, &found);
    if (hit)
        *hit = found;
    return any;
}

bool lt_raycast(lt_vec2 from, lt_vec2 move, lt_shape shape, lt_hit *hit)
{
    return lt_sweep((lt_shape){ LT_SHAPE_POINT, 1, 0, { from } }, move, shape, hit);
}
