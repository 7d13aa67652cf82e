/* How to part two cores that overlap, where GJK has no gap to measure. */
#include "collide/space/convex.h"

#define STAND_OFF 1e-7 /* of the largest coordinate: a gap that GJK measures well */

/* An axis this many times deeper than the best is not worth a search. */
#define PROMISING 8

enum {
    MAX_AXES = 9,
    MAX_DESCENTS = 32
};

static double depth_along(const lti_convex *a, const lti_convex *b, lti_v3 normal)
{
    return v3_dot(
        normal, v3_sub(lti_convex_support(b, normal), lti_convex_support(a, v3_scale(normal, -1))));
}

/* Adds the directions in which a core is likely to be thin. */
static int add_axes(const lti_convex *convex, lti_v3 *axes, int count)
{
    if (convex->kind == LT_SHAPE3_HULL && convex->count >= 3) {
        lti_v3 corner = v3_wide(convex->points[0]);
        lti_v3 normal = v3_cross(v3_sub(v3_wide(convex->points[1]), corner),
                                 v3_sub(v3_wide(convex->points[2]), corner));
        axes[count++] = v3_unit_or(lti_turn(&convex->basis, normal), convex->basis.y);
    }
    axes[count++] = convex->basis.y;
    axes[count++] = convex->basis.x;
    axes[count++] = convex->basis.z;
    return count;
}

static lti_parting shorter(lti_parting a, lti_parting b, double magnitude)
{
    return b.depth < a.depth - LTI_ARRIVED * magnitude ? b : a;
}

/* Moved just clear, a has a gap to b, and the gap's direction is a way out that is no longer. */
static lti_parting descend(lti_convex a, const lti_convex *b, lti_parting way, double magnitude)
{
    const lti_v3 start = a.basis.origin;
    for (int step = 0; step < MAX_DESCENTS; step++) {
        a.basis.origin = v3_add_scaled(start, way.normal, way.depth + STAND_OFF * magnitude);
        lti_v3 normal = v3_unit_or(lti_gap_between(&a, b, magnitude).apart, way.normal);
        a.basis.origin = start;
        double depth = depth_along(&a, b, normal);
        if (!(depth < way.depth - LTI_ARRIVED * magnitude))
            break;
        way = (lti_parting){ normal, depth };
    }
    return way;
}

lti_parting lti_find_parting(const lti_convex *a, const lti_convex *b, double magnitude,
                             bool thorough)
{
    lti_v3 axes[MAX_AXES];
    int count = add_axes(a, axes, add_axes(b, axes, 0));
    axes[count++] = v3_unit_or(v3_sub(lti_middle_of(a), lti_middle_of(b)), axes[0]);
    lti_parting ways[2 * MAX_AXES], best = { axes[0], INFINITY };
    for (int i = 0; i < 2 * count; i++) {
        lti_v3 normal = v3_scale(axes[i / 2], i % 2 ? -1 : 1);
        ways[i] = (lti_parting){ normal, depth_along(a, b, normal) };
        best = shorter(best, ways[i], magnitude);
    }
    for (int i = 0; thorough && i < 2 * count; i++) {
        if (ways[i].depth < PROMISING * best.depth)
            best = shorter(best, descend(*a, b, ways[i], magnitude), magnitude);
    }
    return best;
}
