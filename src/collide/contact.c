/* Overlap, contact and distance between shapes at rest. */
#include "collide/hull.h"

/* Points, boxes and circles are all boxes with rounded corners, and so is their difference. They
 * need no hull. */
static bool is_rounded_box(const lt_shape *shape)
{
    return shape->count == 1 || shape->kind == LT_SHAPE_BOX;
}

/* lti_shape_extent, with no call or loop for the shapes that games test most. */
static inline bool find_extent(const lt_shape *shape, lti_extent *extent)
{
    bool box = shape->kind == LT_SHAPE_BOX && shape->count == 2;
    if (!box && !(shape->kind == LT_SHAPE_CIRCLE && shape->count == 1))
        return lti_shape_extent(shape, extent);
    lt_vec2 low = shape->points[0], high = shape->points[box];
    *extent = (lti_extent){ widen(low), widen(high), shape->radius };
    return -LT_MAX_COORDINATE <= low.x && low.x <= high.x && high.x <= LT_MAX_COORDINATE &&
           -LT_MAX_COORDINATE <= low.y && low.y <= high.y && high.y <= LT_MAX_COORDINATE &&
           shape->radius >= 0 && shape->radius <= LT_MAX_COORDINATE;
}

/* The gap between two spans, negative if they overlap, and on which side of b it is. */
static double span_gap(double a_low, double a_high, double b_low, double b_high, double *side)
{
    double before = b_low - a_high, after = a_low - b_high;
    *side = before >= after ? -1 : 1;
    return greater(before, after);
}

/* Exact for rounded boxes. Other shapes are at least this far apart. */
static inline lti_gap extent_gap(const lti_extent *a, const lti_extent *b)
{
    wide side;
    double x = span_gap(a->low.x, a->high.x, b->low.x, b->high.x, &side.x);
    double y = span_gap(a->low.y, a->high.y, b->low.y, b->high.y, &side.y);
    double radius = a->radius + b->radius;
    if (x > 0 && y > 0) {
        wide apart = { x * side.x, y * side.y };
        double distance = wide_length(apart);
        return (lti_gap){ distance - radius, wide_divide(apart, distance) };
    }
    return x > y ? (lti_gap){ x - radius, { side.x, 0 } } : (lti_gap){ y - radius, { 0, side.y } };
}

/* One coordinate of the point on b that faces a. */
static double span_facing(double a_low, double a_high, double b_low, double b_high, double normal)
{
    if (normal != 0)
        return normal < 0 ? b_low : b_high;
    return (clamped(a_low, b_low, b_high) + clamped(a_high, b_low, b_high)) / 2;
}

static wide extent_facing_point(const lti_extent *a, const lti_extent *b, wide normal)
{
    wide core = { span_facing(a->low.x, a->high.x, b->low.x, b->high.x, normal.x),
                  span_facing(a->low.y, a->high.y, b->low.y, b->high.y, normal.y) };
    return wide_add(core, wide_scale(normal, b->radius));
}

static lti_gap hull_gap(const lt_shape *a, const lt_shape *b, double limit, wide *point)
{
    lti_hull hull_a, hull_b;
    lti_difference difference;
    lti_shapes_difference(a, b, &hull_a, &hull_b, &difference);
    lti_gap gap = lti_difference_gap(&difference);
    if (point && gap.distance < limit)
        *point = lti_hull_facing_point(&hull_a, (wide){ 0, 0 }, &hull_b, gap.normal);
    return gap;
}

/* Whether the gap is under the limit. If so, it is given, and so is the point on b if wanted. */
static inline bool find_gap(const lt_shape *a, const lt_shape *b, double limit, lti_gap *gap,
                            wide *point)
{
    lti_extent extent_a, extent_b;
    if (!find_extent(a, &extent_a) || !find_extent(b, &extent_b))
        return false;
    *gap = extent_gap(&extent_a, &extent_b);
    if (gap->distance >= limit)
        return false;
    if (!is_rounded_box(a) || !is_rounded_box(b))
        *gap = hull_gap(a, b, limit, point);
    else if (point)
        *point = extent_facing_point(&extent_a, &extent_b, gap->normal);
    return gap->distance < limit;
}

bool lt_overlap(lt_shape a, lt_shape b)
{
    lti_extent extent_a, extent_b;
    lti_gap gap;
    if (!is_rounded_box(&a) || !is_rounded_box(&b))
        return find_gap(&a, &b, 0, &gap, NULL);
    if (!find_extent(&a, &extent_a) || !find_extent(&b, &extent_b))
        return false;
    /* extent_gap, without the work for its normal. */
    double x = greater(extent_b.low.x - extent_a.high.x, extent_a.low.x - extent_b.high.x);
    double y = greater(extent_b.low.y - extent_a.high.y, extent_a.low.y - extent_b.high.y);
    double radius = extent_a.radius + extent_b.radius;
    if (radius > 0 && x > 0 && y > 0)
        return wide_length((wide){ x, y }) < radius;
    return greater(x, y) < radius;
}

bool lt_collide(lt_shape a, lt_shape b, lt_contact *contact)
{
    lti_gap gap;
    wide point = { 0, 0 };
    bool found = find_gap(&a, &b, 0, &gap, contact ? &point : NULL);
    if (contact && found)
        *contact = (lt_contact){ narrow(gap.normal), narrow_depth(-gap.distance), narrow(point) };
    else if (contact)
        *contact = (lt_contact){ 0 };
    return found;
}

float lt_distance(lt_shape a, lt_shape b, lt_vec2 *on_a, lt_vec2 *on_b)
{
    lti_gap gap = { 0, { 0, 0 } };
    wide point = { 0, 0 };
    bool found = find_gap(&a, &b, INFINITY, &gap, on_a || on_b ? &point : NULL);
    double distance = greater(gap.distance, 0);
    if (on_a)
        *on_a = narrow(wide_add(point, wide_scale(gap.normal, distance)));
    if (on_b)
        *on_b = narrow(point);
    return found ? (float)distance : INFINITY;
}
