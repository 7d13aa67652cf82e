/* Every shape is a convex core grown by a radius, and is known only by its furthest point in a
 * direction. So one method, GJK, gives the distance for every pair, and all else follows from it.
 */
#ifndef LATIDO_COLLIDE_SPACE_CONVEX_H
#define LATIDO_COLLIDE_SPACE_CONVEX_H

#include "collide/space/vector.h"

typedef struct lti_convex {
    lt_shape3_kind kind;
    lti_basis basis;
    lti_v3 half;
    const lt_vec3 *points;
    size_t count;
    double radius;
    lti_v3 middle;    /* of the core, within the basis */
    double reach;     /* from the middle to the core's furthest point */
    double shrinkage; /* the part of the way to the middle that a hull's points are moved */
} lti_convex;

/* False for an empty shape. */
bool lti_convex_of(const lt_shape3 *shape, lti_convex *convex);
lti_v3 lti_convex_support(const lti_convex *convex, lti_v3 direction);

/* The nearest points of two cores. */
typedef struct lti_gap {
    lti_v3 on_a, on_b;
    lti_v3 apart; /* on_a - on_b, with less rounding; zero if the cores meet */
} lti_gap;

/* magnitude is the largest coordinate in play. */
lti_gap lti_gap_between(const lti_convex *a, const lti_convex *b, double magnitude);

/* Leaves the hit alone on a miss. */
bool lti_convex_sweep(const lti_convex *a, lti_v3 move, const lti_convex *b, lt_hit3 *hit);

static inline bool lti_hits_sooner(const lt_hit3 *a, const lt_hit3 *b)
{
    return a->time < b->time || (a->time == b->time && a->depth > b->depth);
}

/* Hands a result to the caller, who may not want it. */
static inline bool lti_give_hit(bool found, lt_hit3 result, lt_hit3 *hit)
{
    if (hit)
        *hit = found ? result : (lt_hit3){ 0 };
    return found;
}

#endif
