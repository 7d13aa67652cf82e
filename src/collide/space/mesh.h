/* A mesh is a tree of boxes with four children to a node. That halves the levels of a binary tree,
 * and so the cache misses, which are what a ray through a large mesh waits for. */
#ifndef LATIDO_COLLIDE_SPACE_MESH_H
#define LATIDO_COLLIDE_SPACE_MESH_H

#include "collide/space/vector.h"

enum {
    LTI_MESH_WIDTH = 4,
    LTI_MESH_BALANCED_DEPTH = 24, /* from here down, nodes split in the middle */
    LTI_MESH_MAX_DEPTH = LTI_MESH_BALANCED_DEPTH + 13 /* which ends LT_MAX_MESH_TRIANGLES in 12 */
};

typedef struct lti_triangle {
    lt_vec3 corners[3];
    uint32_t index;
} lti_triangle;

/* A child is `count` triangles from `first` on or, with a count of 0, the node `first`. An unused
 * one has a box that is inside out. */
typedef struct lti_mesh_child {
    uint32_t first, count;
} lti_mesh_child;

typedef struct lti_mesh_node {
    float bounds[3][2][LTI_MESH_WIDTH]; /* by axis, then low and high, then child */
    lti_mesh_child children[LTI_MESH_WIDTH];
} lti_mesh_node;

struct lt_mesh {
    lti_triangle *triangles;
    lti_mesh_node *nodes; /* the root is first */
    uint32_t node_count;
};

/* A ray, with the space sheared so that it runs along the third axis. */
typedef struct lti_ray {
    int axes[3];
    double from[3], shear[3];
} lti_ray;

/* The move to where rounding puts the next ray's start, so that a chain of rays has no gaps. */
static inline lti_v3 lti_ray_path(lt_vec3 from, lt_vec3 move)
{
    return v3_sub(v3_wide(lt_add3(from, move)), v3_wide(from));
}

/* move must not be zero. */
lti_ray lti_ray_of(lti_v3 from, lti_v3 move);

/* When the ray's line crosses the triangle, edges included; INFINITY if it does not. */
double lti_ray_time(const lti_ray *ray, const lti_triangle *triangle);

#endif
