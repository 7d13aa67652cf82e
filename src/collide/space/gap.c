/* GJK. The differences of two cores' points form a convex set, whose distance from the origin is
 * the gap. A simplex of its corners walks towards the origin until it can get no nearer. */
#include "collide/space/convex.h"

/* Both are parts of the largest coordinate: well above a double's rounding, and below a float's. */
#define NO_PROGRESS 1e-13
#define NO_GAP 1e-11

enum {
    MAX_STEPS = 128
}; /* hulls of thousands of points take under 30 */

typedef struct corner {
    lti_v3 on_a, difference;
} corner;

/* The point of a simplex nearest the origin, and how much of each corner is in it. */
typedef struct nearest {
    lti_v3 point;
    double weights[4];
} nearest;

static nearest nearer(nearest a, nearest b)
{
    return v3_dot(b.point, b.point) < v3_dot(a.point, a.point) ? b : a;
}

static nearest on_edge(const corner *corners, int i, int j)
{
    lti_v3 from = corners[i].difference, along = v3_sub(corners[j].difference, from);
    double ahead = -v3_dot(from, along), length_squared = v3_dot(along, along);
    double t = ahead <= 0 ? 0 : ahead >= length_squared ? 1 : ahead / length_squared;
    nearest result = { v3_add_scaled(from, along, t), { 0 } };
    if (t > 0 && t < 1) /* rounding along the edge would tilt a short vector a long way */
        result.point =
            v3_add_scaled(result.point, along, -v3_dot(result.point, along) / length_squared);
    result.weights[i] = 1 - t;
    result.weights[j] = t;
    return result;
}

static nearest on_face(const corner *corners, int i, int j, int k)
{
    lti_v3 a = corners[i].difference;
    lti_v3 ab = v3_sub(corners[j].difference, a), ac = v3_sub(corners[k].difference, a);
    lti_v3 normal = v3_cross(ab, ac);
    double area = v3_dot(normal, normal);
    double of_b = v3_dot(normal, v3_cross(ac, a)), of_c = v3_dot(normal, v3_cross(a, ab));
    if (!(of_b > 0 && of_c > 0 && of_b + of_c < area))
        return nearer(nearer(on_edge(corners, i, j), on_edge(corners, j, k)),
                      on_edge(corners, k, i));
    nearest result = { v3_scale(normal, v3_dot(normal, a) / area), { 0 } };
    result.weights[i] = 1 - (of_b + of_c) / area;
    result.weights[j] = of_b / area;
    result.weights[k] = of_c / area;
    return result;
}

static bool holds_origin(const corner *corners, nearest *result)
{
    double volumes[4], total = 0;
    for (int i = 0; i < 4; i++) {
        lti_v3 a = corners[(i + 1) % 4].difference;
        lti_v3 ab = v3_sub(corners[(i + 2) % 4].difference, a),
               ac = v3_sub(corners[(i + 3) % 4].difference, a);
        volumes[i] = v3_dot(a, v3_cross(ab, ac)) * (i % 2 ? -1 : 1);
        total += volumes[i];
    }
    *result = (nearest){ { 0, 0, 0 }, { 0 } };
    for (int i = 0; i < 4; i++) {
        if (!(volumes[i] * total > 0))
            return false;
        result->weights[i] = volumes[i] / total;
    }
    return true;
}

/* The last corner is new, so the answer lies on a side that has it. */
static nearest on_simplex(const corner *corners, int count, bool may_hold_origin)
{
    nearest inside;
    if (count == 2)
        return on_edge(corners, 0, 1);
    if (count == 3)
        return on_face(corners, 0, 1, 2);
    if (may_hold_origin && holds_origin(corners, &inside))
        return inside;
    return nearer(nearer(on_face(corners, 0, 1, 3), on_face(corners, 1, 2, 3)),
                  on_face(corners, 2, 0, 3));
}

static int keep_weighted(corner *corners, int count, nearest *best)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (best->weights[i] > 0) {
            corners[kept] = corners[i];
            best->weights[kept++] = best->weights[i];
        }
    }
    return kept;
}

static corner corner_against(const lti_convex *a, const lti_convex *b, lti_v3 direction)
{
    lti_v3 on_a = lti_convex_support(a, v3_scale(direction, -1));
    return (corner){ on_a, v3_sub(on_a, lti_convex_support(b, direction)) };
}

lti_gap lti_gap_between(const lti_convex *a, const lti_convex *b, double magnitude)
{
    corner corners[4] = { corner_against(a, b, v3_sub(a->basis.origin, b->basis.origin)) };
    nearest best = { corners[0].difference, { 1 } };
    int count = 1;
    double distance = v3_length(best.point);
    for (int step = 0; step < MAX_STEPS && count < 4 && distance > NO_GAP * magnitude; step++) {
        corners[count] = corner_against(a, b, best.point);
        double at_least = v3_dot(best.point, corners[count].difference) / distance;
        if (distance - at_least <= NO_PROGRESS * magnitude)
            break;
        nearest next = on_simplex(corners, count + 1, at_least <= 0);
        if (!(v3_length(next.point) < distance))
            break;
        best = next;
        count = keep_weighted(corners, count + 1, &best);
        distance = v3_length(best.point);
    }
    lti_gap gap = { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } };
    for (int i = 0; i < count; i++)
        gap.on_a = v3_add_scaled(gap.on_a, corners[i].on_a, best.weights[i]);
    if (distance > NO_GAP * magnitude)
        gap.apart = best.point;
    gap.on_b = v3_sub(gap.on_a, gap.apart);
    return gap;
}
