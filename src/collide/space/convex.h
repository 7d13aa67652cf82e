/* Every shape is a convex core grown by a radius, and is known only by its furthest point in a
 * direction. So one method, GJK, gives the distance for every pair, and all else follows from it.
 */
#ifndef LATIDO_COLLIDE_SPACE_CONVEX_H
#define LATIDO_COLLIDE_SPACE_CONVEX_H

#include "collide/space/vector.h"

/* Of the largest coordinate in play: a gap this small is none. */
#define LTI_ARRIVED 1e-9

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
    bool in_mesh;     /* a triangle, which must stay joined to its neighbours */
} lti_convex;

/* False for an empty shape. */
bool lti_convex_of(const lt_shape3 *shape, lti_convex *convex);
lti_v3 lti_convex_support(const lti_convex *convex, lti_v3 direction);

static inline lti_v3 lti_middle_of(const lti_convex *convex)
{
    return lti_to_world(&convex->basis, convex->middle);
}

/* The nearest points of two cores. */
typedef struct lti_gap {
    lti_v3 on_a, on_b;
    lti_v3 apart; /* on_a - on_b, with less rounding; zero if the cores meet */
} lti_gap;

/* magnitude is the largest coordinate in play. */
lti_gap lti_gap_between(const lti_convex *a, const lti_convex *b, double magnitude);

/* Moving the first core by normal * depth parts it from the second. */
typedef struct lti_parting {
    lti_v3 normal;
    double depth;
} lti_parting;

/* The best along a few axes or, if thorough, the best that a search from each of them finds. */
lti_parting lti_find_parting(const lti_convex *a, const lti_convex *b, double magnitude,
                             bool thorough);

/* A hit, and what settles a tie with another. On a floor of many pieces, the piece that the shape
 * stands on must win over the edge of the next. */
typedef struct lti_impact {
    lt_hit3 hit;
    double sunk;      /* how far the radii overlap, though it counts as touching */
    double firm_time; /* when it would be in by more than rounding */
} lti_impact;

/* Leaves the impact alone on a miss. */
bool lti_convex_sweep(const lti_convex *a, lt_vec3 move, const lti_convex *b, lti_impact *impact);

static inline bool lti_comes_first(const lti_impact *a, const lti_impact *b)
{
    if (a->hit.time != b->hit.time)
        return a->hit.time < b->hit.time;
    if (a->hit.depth != b->hit.depth)
        return a->hit.depth > b->hit.depth;
    return a->sunk != b->sunk ? a->sunk > b->sunk : a->firm_time < b->firm_time;
}

/* Hands a result to the caller, who may not want it. */
static inline bool lti_give_hit(bool found, lt_hit3 result, lt_hit3 *hit)
{
    if (hit)
        *hit = found ? result : (lt_hit3){ 0 };
    return found;
}

#endif
