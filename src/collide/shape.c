/* Making shapes, checking them and placing them. */
#include "collide/hull.h"

/* A corner may lie this far inside the outline, as a part of the coordinates, and still count as
 * on it: a few roundings of a float. */
#define DENT_ALLOWED 0x1p-21

static bool count_fits_kind(const lt_shape *shape)
{
    switch (shape->kind) {
    case LT_SHAPE_POINT:
    case LT_SHAPE_CIRCLE:
        return shape->count == 1;
    case LT_SHAPE_SEGMENT:
    case LT_SHAPE_CAPSULE:
        return shape->count == 2;
    case LT_SHAPE_BOX:
        return shape->count == 2 && shape->points[0].x <= shape->points[1].x &&
               shape->points[0].y <= shape->points[1].y;
    case LT_SHAPE_POLYGON:
        return shape->count >= 1 && shape->count <= LT_MAX_SHAPE_POINTS;
    default:
        return false;
    }
}

bool lti_shape_extent(const lt_shape *shape, lti_extent *extent)
{
    if (!count_fits_kind(shape) || !(shape->radius >= 0 && shape->radius <= LT_MAX_COORDINATE))
        return false;
    wide low = widen(shape->points[0]), high = low;
    for (int i = 0; i < shape->count; i++) {
        lt_vec2 point = shape->points[i];
        if (!within_limit(point))
            return false;
        low = (wide){ lesser(low.x, point.x), lesser(low.y, point.y) };
        high = (wide){ greater(high.x, point.x), greater(high.y, point.y) };
    }
    *extent = (lti_extent){ low, high, shape->radius };
    return true;
}

static lt_shape bad_numbers(const char *name)
{
    lt_fail("%s: a number is NaN, infinite or past %g, or a size is negative", name,
            (double)LT_MAX_COORDINATE);
    return (lt_shape){ 0 };
}

static lt_shape make(lt_shape_kind kind, int32_t count, lt_vec2 first, lt_vec2 second, float radius)
{
    static const char *const names[] = { "", "point", "segment", "box", "circle", "capsule" };
    if (!within_limit(first) || !within_limit(second) ||
        !(radius >= 0 && radius <= LT_MAX_COORDINATE))
        return bad_numbers(names[kind]);
    return (lt_shape){ kind, count, radius, { first, second } };
}

lt_shape lt_shape_point(lt_vec2 at)
{
    return make(LT_SHAPE_POINT, 1, at, (lt_vec2){ 0, 0 }, 0);
}

lt_shape lt_shape_segment(lt_vec2 from, lt_vec2 to)
{
    return make(LT_SHAPE_SEGMENT, 2, from, to, 0);
}

lt_shape lt_shape_box(lt_rect box)
{
    if (box.width < 0 || box.height < 0)
        return bad_numbers("box");
    return make(LT_SHAPE_BOX, 2, (lt_vec2){ box.x, box.y },
                (lt_vec2){ box.x + box.width, box.y + box.height }, 0);
}

lt_shape lt_shape_circle(lt_vec2 center, float radius)
{
    return make(LT_SHAPE_CIRCLE, 1, center, (lt_vec2){ 0, 0 }, radius);
}

lt_shape lt_shape_capsule(lt_vec2 from, lt_vec2 to, float radius)
{
    return make(LT_SHAPE_CAPSULE, 2, from, to, radius);
}

/* An outline is convex if all of it lies on one side of each of its edges, always the same side. */
static bool is_convex(const lt_shape *shape, const lti_extent *extent)
{
    double dent = greater(wide_magnitude(extent->low), wide_magnitude(extent->high)) * DENT_ALLOWED;
    bool left = false, right = false;
    for (int i = 0; i < shape->count; i++) {
        wide from = widen(shape->points[i]);
        wide edge = wide_sub(widen(shape->points[(i + 1) % shape->count]), from);
        for (int j = 0; j < shape->count; j++) {
            wide offset = wide_sub(widen(shape->points[j]), from);
            double side = wide_cross(edge, offset);
            double allowed = dent * (wide_length(edge) + wide_length(offset));
            left = left || side < -allowed;
            right = right || side > allowed;
        }
    }
    return !(left && right);
}

lt_shape lt_shape_polygon(const lt_vec2 *points, size_t count)
{
    if (!points || count < 1 || count > LT_MAX_SHAPE_POINTS) {
        lt_fail("polygon: it has %zu points, and must have from 1 to %d", points ? count : 0,
                LT_MAX_SHAPE_POINTS);
        return (lt_shape){ 0 };
    }
    lt_shape shape = { .kind = LT_SHAPE_POLYGON, .count = (int32_t)count };
    for (size_t i = 0; i < count; i++)
        shape.points[i] = points[i];
    lti_extent extent;
    if (!lti_shape_extent(&shape, &extent))
        return bad_numbers("polygon");
    if (!is_convex(&shape, &extent)) {
        lt_fail("polygon: it is concave or crosses itself; make it a body of convex parts");
        return (lt_shape){ 0 };
    }
    return shape;
}

lt_shape lt_shape_place(lt_shape shape, lt_vec2 at, float angle)
{
    lti_extent extent;
    if (!lti_shape_extent(&shape, &extent))
        return (lt_shape){ 0 };
    if (!isfinite(angle))
        return bad_numbers("placed shape");
    if (shape.kind == LT_SHAPE_BOX && angle != 0) {
        lt_vec2 low = shape.points[0], high = shape.points[1];
        shape = (lt_shape){
            LT_SHAPE_POLYGON, 4, shape.radius, { low, { high.x, low.y }, high, { low.x, high.y } }
        };
    }
    lt_vec2 turn = angle != 0 ? lt_direction2(angle) : (lt_vec2){ 1, 0 };
    for (int i = 0; i < shape.count; i++) {
        lt_vec2 point = shape.points[i];
        shape.points[i].x = point.x * turn.x - point.y * turn.y + at.x;
        shape.points[i].y = point.x * turn.y + point.y * turn.x + at.y;
        if (!within_limit(shape.points[i]))
            return bad_numbers("placed shape");
    }
    return shape;
}

/* A start and a size whose sum, in floats, leaves out none of the span. */
static void cover_span(double low, double high, float *start, float *size)
{
    float end = (float)high;
    if (end < high)
        end = nextafterf(end, INFINITY);
    *start = (float)low;
    if (*start > low)
        *start = nextafterf(*start, -INFINITY);
    *size = end - *start;
    if (*start + *size < end)
        *size = nextafterf(*size, INFINITY);
}

lt_rect lti_extent_bounds(const lti_extent *extent)
{
    lt_rect box;
    cover_span(extent->low.x - extent->radius, extent->high.x + extent->radius, &box.x, &box.width);
    cover_span(extent->low.y - extent->radius, extent->high.y + extent->radius, &box.y,
               &box.height);
    return box;
}

lt_rect lt_shape_bounds(lt_shape shape)
{
    lti_extent extent;
    return lti_shape_extent(&shape, &extent) ? lti_extent_bounds(&extent) : (lt_rect){ 0 };
}
