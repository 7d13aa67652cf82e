#include "collide/hull.h"

/* Corners this close to the farthest, as a part of their coordinates, lie on one edge with it:
 * well above a double's rounding and well below a float's. */
#define SAME_EDGE 1e-12

static bool is_before(wide a, wide b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

static bool turns_clockwise(wide a, wide b, wide c)
{
    return wide_cross(wide_sub(b, a), wide_sub(c, b)) > 0;
}

/* Sorts the points from left to right and drops repeats. Returns how many are left. */
static int sort_points(const lt_shape *shape, wide *sorted)
{
    int count = 0;
    for (int i = 0; i < shape->count; i++) {
        wide point = widen(shape->points[i]);
        int place = count;
        while (place > 0 && is_before(point, sorted[place - 1]))
            place--;
        if (place > 0 && !is_before(sorted[place - 1], point))
            continue;
        for (int j = count++; j > place; j--)
            sorted[j] = sorted[j - 1];
        sorted[place] = point;
    }
    return count;
}

/* Andrew's monotone chain. Wrapping on every query is what lets a shape be a plain value: rounding
 * in a move, or a game writing the points itself, can leave it any way round or slightly dented. */
static void wrap_points(const lt_shape *shape, lti_hull *hull)
{
    wide sorted[LT_MAX_SHAPE_POINTS] = { { 0, 0 } };
    int count = sort_points(shape, sorted);
    wide *out = hull->points;
    int used = 1;
    out[0] = sorted[0];
    for (int i = 1; i < count; i++) {
        while (used > 1 && !turns_clockwise(out[used - 2], out[used - 1], sorted[i]))
            used--;
        out[used++] = sorted[i];
    }
    int upper = used;
    for (int i = count - 2; i >= 0; i--) {
        while (used > upper && !turns_clockwise(out[used - 2], out[used - 1], sorted[i]))
            used--;
        out[used++] = sorted[i];
    }
    /* The chain ends where it began. Rounding could put a point on both halves of it. */
    hull->count = used == 1 ? 1 : used - 1 > count ? count : used - 1;
}

static void find_hull(const lt_shape *shape, lti_hull *hull)
{
    wide first = widen(shape->points[0]), second = widen(shape->points[1]);
    hull->radius = shape->radius;
    if (shape->count == 1) {
        hull->count = 1;
        hull->points[0] = first;
    } else if (shape->kind == LT_SHAPE_BOX && first.x < second.x && first.y < second.y) {
        hull->count = 4;
        hull->points[0] = first;
        hull->points[1] = (wide){ second.x, first.y };
        hull->points[2] = second;
        hull->points[3] = (wide){ first.x, second.y };
    } else {
        wrap_points(shape, hull);
    }
}

static wide edge_from(const lti_hull *hull, int corner)
{
    return wide_sub(hull->points[corner + 1 < hull->count ? corner + 1 : 0], hull->points[corner]);
}

/* Positive if a comes before b on the way round from the leftmost corner; 0 if they are parallel.
 */
static double edge_order(wide a, wide b)
{
    wide zero = { 0, 0 };
    bool a_forward = is_before(zero, a), b_forward = is_before(zero, b);
    if (a_forward != b_forward)
        return a_forward ? 1 : -1;
    return wide_cross(a, b);
}

/* Merges the edges of b and of a turned half round, in order of direction. */
static void merge_edges(const lti_hull *a, const lti_hull *b, lti_difference *difference)
{
    int at_a = 0, at_b = 0;
    for (int i = 1; i < a->count; i++)
        if (is_before(a->points[at_a], a->points[i]))
            at_a = i;
    int left_a = a->count > 1 ? a->count : 0, left_b = b->count > 1 ? b->count : 0;
    difference->radius = a->radius + b->radius;
    difference->count = 0;
    do {
        wide edge_a = wide_scale(edge_from(a, at_a), -1), edge_b = edge_from(b, at_b);
        double order = !left_b ? 1 : !left_a ? -1 : edge_order(edge_a, edge_b);
        wide edge = order > 0 ? edge_a : order < 0 ? edge_b : wide_add(edge_a, edge_b);
        difference->points[difference->count] = wide_sub(b->points[at_b], a->points[at_a]);
        difference->edges[difference->count++] = edge;
        if (order >= 0) {
            at_a = at_a + 1 < a->count ? at_a + 1 : 0;
            left_a--;
        }
        if (order <= 0) {
            at_b = at_b + 1 < b->count ? at_b + 1 : 0;
            left_b--;
        }
    } while (left_a > 0 || left_b > 0);
}

void lti_shapes_difference(const lt_shape *a, const lt_shape *b, lti_hull *hull_a, lti_hull *hull_b,
                           lti_difference *difference)
{
    find_hull(a, hull_a);
    find_hull(b, hull_b);
    merge_edges(hull_a, hull_b, difference);
}

/* Keeps the gap to a corner, if that is nearer than what is known. */
static void consider_corners(const lti_difference *difference, lti_gap *gap)
{
    wide nearest = difference->points[0];
    for (int i = 1; i < difference->count; i++)
        if (wide_dot(difference->points[i], difference->points[i]) < wide_dot(nearest, nearest))
            nearest = difference->points[i];
    double distance = wide_length(nearest);
    if (distance < gap->distance) {
        gap->distance = distance;
        if (distance > 0)
            gap->normal = wide_divide(nearest, -distance);
    }
}

lti_gap lti_difference_gap(const lti_difference *difference)
{
    lti_gap gap = { -INFINITY, { 0, -1 } };
    bool beside_edge = false;
    for (int i = 0; i < difference->count && difference->count > 1; i++) {
        wide corner = difference->points[i], edge = difference->edges[i];
        double distance = wide_cross(edge, corner) / wide_length(edge);
        if (distance > gap.distance ||
            (distance == gap.distance && is_preferred(edge_normal(edge), gap.normal))) {
            double along = -wide_dot(corner, edge);
            gap = (lti_gap){ distance, edge_normal(edge) };
            beside_edge = along >= 0 && along <= wide_dot(edge, edge);
        }
    }
    /* The line that the origin is farthest outside of holds the nearest point, or a corner does. */
    bool inside = difference->count > 2 && gap.distance <= 0;
    if (!inside && !beside_edge) {
        gap.distance = INFINITY;
        consider_corners(difference, &gap);
    }
    gap.distance -= difference->radius;
    return gap;
}

/* The corner or edge that lies farthest along a direction, and the span that it covers along the
 * tangent. */
typedef struct front {
    double reach, from, to;
} front;

static front find_front(const lti_hull *hull, wide direction, wide tangent)
{
    front found = { -INFINITY, INFINITY, -INFINITY };
    double magnitude = 0;
    for (int i = 0; i < hull->count; i++) {
        found.reach = greater(found.reach, wide_dot(hull->points[i], direction));
        magnitude = greater(magnitude, wide_magnitude(hull->points[i]));
    }
    for (int i = 0; i < hull->count; i++) {
        if (wide_dot(hull->points[i], direction) >= found.reach - magnitude * SAME_EDGE) {
            found.from = lesser(found.from, wide_dot(hull->points[i], tangent));
            found.to = greater(found.to, wide_dot(hull->points[i], tangent));
        }
    }
    return found;
}

wide lti_hull_facing_point(const lti_hull *a, wide offset, const lti_hull *b, wide normal)
{
    wide tangent = { -normal.y, normal.x };
    front of_a = find_front(a, wide_scale(normal, -1), tangent);
    front of_b = find_front(b, normal, tangent);
    double shift = wide_dot(offset, tangent);
    double from = clamped(of_a.from + shift, of_b.from, of_b.to);
    double to = clamped(of_a.to + shift, of_b.from, of_b.to);
    return wide_add(wide_scale(tangent, (from + to) / 2),
                    wide_scale(normal, of_b.reach + b->radius));
}
