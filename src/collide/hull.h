/* The one method behind every pair of shapes.
 *
 * Each shape is a convex outline grown by a radius. So is the set of all moves that would bring one
 * shape into another, their Minkowski difference. A question about two shapes is then a question
 * about the origin and that one outline, and has an answer in closed form: nothing iterates. */
#ifndef LATIDO_COLLIDE_HULL_H
#define LATIDO_COLLIDE_HULL_H

#include "collide/wide.h"

/* A convex outline, clockwise on the screen from its leftmost corner, with no repeated point. */
typedef struct lti_hull {
    int count;
    double radius;
    wide points[2 * LT_MAX_SHAPE_POINTS];
} lti_hull;

typedef struct lti_difference {
    int count; /* of corners; with only one there is no edge */
    double radius;
    wide points[2 * LT_MAX_SHAPE_POINTS];
    wide edges[2 * LT_MAX_SHAPE_POINTS]; /* taken from the shapes, so never rounded to nothing */
} lti_difference;

/* The box around a shape's points, without its radius. */
typedef struct lti_extent {
    wide low, high;
    double radius;
} lti_extent;

/* How far apart two shapes are, negative if they overlap, and the way from the second to the first.
 */
typedef struct lti_gap {
    double distance;
    wide normal;
} lti_gap;

/* False if the shape is empty or holds a bad number. */
bool lti_shape_extent(const lt_shape *shape, lti_extent *extent);

/* With the radius, and rounded outwards. */
lt_rect lti_extent_bounds(const lti_extent *extent);

/* The hulls of two shapes that lti_shape_extent accepts, and their difference. */
void lti_shapes_difference(const lt_shape *a, const lt_shape *b, lti_hull *hull_a, lti_hull *hull_b,
                           lti_difference *difference);
lti_gap lti_difference_gap(const lti_difference *difference);

/* The point on b's outline that faces a along the normal, once a is moved by offset; the middle,
 * where two edges face each other. */
wide lti_hull_facing_point(const lti_hull *a, wide offset, const lti_hull *b, wide normal);

/* The outward normal of an edge, of length 1. */
static inline wide edge_normal(wide edge)
{
    return wide_divide((wide){ edge.y, -edge.x }, wide_length(edge));
}

/* Settles ties between normals: up, else down, else left. Floors thereby win over walls. */
static inline bool is_preferred(wide normal, wide other)
{
    if (fabs(normal.y) != fabs(other.y))
        return fabs(normal.y) > fabs(other.y);
    return normal.y != other.y ? normal.y < other.y : normal.x < other.x;
}

#endif
