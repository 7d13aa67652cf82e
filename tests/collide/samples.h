/* Mirror images and random shapes, for the collision tests. */
#ifndef LATIDO_TESTS_COLLIDE_SAMPLES_H
#define LATIDO_TESTS_COLLIDE_SAMPLES_H

#include <latido/collide.h>

#include "support/test.h"

#define VEC(x, y) ((lt_vec2){ (float)(x), (float)(y) })
#define RECT(x, y, w, h) ((lt_rect){ (float)(x), (float)(y), (float)(w), (float)(h) })
#define BOX(x, y, w, h) lt_shape_box(RECT(x, y, w, h))

#define assert_vec(v, expected, tolerance) check_vec(v, expected, tolerance, __FILE__, __LINE__)
#define assert_place(box, expected, tolerance) \
    assert_vec(corner_of(box), corner_of(expected), tolerance)

static inline void check_vec(lt_vec2 v, lt_vec2 expected, double tolerance, const char *file,
                             int line)
{
    check_near(v.x, expected.x, tolerance, file, line);
    check_near(v.y, expected.y, tolerance, file, line);
}

static inline lt_vec2 corner_of(lt_rect box)
{
    return VEC(box.x, box.y);
}

/* Bit 0 flips x, bit 1 flips y, and bit 2 swaps them. */
#define MIRRORS 8

static inline lt_vec2 mirror(int image, lt_vec2 v)
{
    lt_vec2 flipped = { image & 1 ? -v.x : v.x, image & 2 ? -v.y : v.y };
    return image & 4 ? VEC(flipped.y, flipped.x) : flipped;
}

static inline lt_rect mirror_rect(int image, lt_rect box)
{
    lt_vec2 corner = mirror(image, VEC(box.x, box.y));
    lt_vec2 size = mirror(image, VEC(box.width, box.height));
    return RECT(corner.x + fminf(size.x, 0), corner.y + fminf(size.y, 0), fabsf(size.x),
                fabsf(size.y));
}

static inline lt_shape mirror_shape(int image, lt_shape shape)
{
    for (int i = 0; i < shape.count; i++)
        shape.points[i] = mirror(image, shape.points[i]);
    if (shape.kind == LT_SHAPE_BOX) {
        lt_vec2 a = shape.points[0], b = shape.points[1];
        shape.points[0] = VEC(fminf(a.x, b.x), fminf(a.y, b.y));
        shape.points[1] = VEC(fmaxf(a.x, b.x), fmaxf(a.y, b.y));
    }
    return shape;
}

/* Whole numbers make shapes touch, line up and coincide all the time. */
static inline float random_number(lt_random *random, float low, float high, bool whole)
{
    return whole ? (float)lt_random_int(random, (int32_t)low, (int32_t)high)
                 : lt_random_float(random, low, high);
}

static inline lt_vec2 random_vec(lt_random *random, float reach, bool whole)
{
    float x = random_number(random, -reach, reach, whole);
    return VEC(x, random_number(random, -reach, reach, whole));
}

#define SHAPE_KINDS 6

/* Kinds run from 0, a point, to 5, a polygon, whose points are in no order. */
static inline lt_shape random_shape(lt_random *random, int kind, bool whole)
{
    lt_vec2 at = random_vec(random, 5, whole);
    lt_vec2 size = random_vec(random, 6, whole);
    float radius = random_number(random, 0, 4, whole);
    lt_shape polygon = { .kind = LT_SHAPE_POLYGON };
    switch (kind + LT_SHAPE_POINT) {
    case LT_SHAPE_POINT:
        return lt_shape_point(at);
    case LT_SHAPE_SEGMENT:
        return lt_shape_segment(at, lt_add2(at, size));
    case LT_SHAPE_BOX:
        return BOX(at.x, at.y, fabsf(size.x), fabsf(size.y));
    case LT_SHAPE_CIRCLE:
        return lt_shape_circle(at, radius);
    case LT_SHAPE_CAPSULE:
        return lt_shape_capsule(at, lt_add2(at, size), radius);
    default:
        polygon.count = lt_random_int(random, 3, LT_MAX_SHAPE_POINTS);
        for (int i = 0; i < polygon.count; i++)
            polygon.points[i] = lt_add2(at, random_vec(random, 4, whole));
        polygon.radius = radius < 1.5f ? radius : 0;
        return polygon;
    }
}

/* The same shape in a form that takes no fast path. */
static inline lt_shape as_polygon(lt_shape shape)
{
    lt_vec2 a = shape.points[0], b = shape.points[1];
    if (shape.kind == LT_SHAPE_BOX)
        return (
            lt_shape){ LT_SHAPE_POLYGON, 4, shape.radius, { a, { a.x, b.y }, b, { b.x, a.y } } };
    if (shape.count == 1)
        return (lt_shape){ LT_SHAPE_POLYGON, 2, shape.radius, { a, a } };
    shape.kind = LT_SHAPE_POLYGON;
    return shape;
}

#endif
