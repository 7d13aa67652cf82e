/* Terrain as a box sees it. Each tile and solid is grown by the box's size into an obstacle: the
 * places where the box's top left corner may not be. The box is then a point among half-planes. */
#ifndef LATIDO_COLLIDE_OBSTACLE_H
#define LATIDO_COLLIDE_OBSTACLE_H

#include <latido/mover.h>

#include "collide/wide.h"

typedef struct lti_face {
    wide normal;
    double offset;
} lti_face;

/* In the order in which they win ties. */
typedef enum lti_face_index {
    LTI_TOP,
    LTI_BOTTOM,
    LTI_SLOPE,
    LTI_LEFT,
    LTI_RIGHT,
    LTI_FACES
} lti_face_index;

typedef struct lti_obstacle {
    lti_face faces[LTI_FACES];   /* without a slope, that face repeats the top */
    double slope_from, slope_to; /* the span of x over which the slope is the outline */
    bool sloped, one_way;
    int32_t column, row, solid;
} lti_obstacle;

typedef enum lti_moment {
    LTI_NOW,
    LTI_BEFORE,    /* solids are where they began the tick */
    LTI_STILL_ONLY /* solids that moved are left out */
} lti_moment;

typedef struct lti_view {
    const lt_terrain *terrain;
    wide size;
    double skin; /* an obstacle grazed by no more than this is not hit */
    lti_moment moment;
    bool drop_through;
    bool is_v1; /* without the corrections that lt_mover_move_v1 leaves out */
} lti_view;

/* Goes through the obstacles near a region: tiles in reading order, then solids. */
typedef struct lti_search {
    const lti_view *view;
    wide low, high;
    int32_t first_column, last_column, last_row, column, row;
    size_t solid;
} lti_search;

/* The skin of a box at a place: enough to cover the rounding of its coordinates. */
double lti_skin(wide at, wide size);

/* Fails if the terrain is malformed; all else here takes it as checked. */
bool lti_terrain_check(const lt_terrain *terrain);

/* These are false where the view sees nothing. */
bool lti_tile_obstacle(const lti_view *view, int32_t column, int32_t row, lti_obstacle *obstacle);
bool lti_solid_obstacle(const lti_view *view, size_t index, lti_obstacle *obstacle);

/* The region is the box around two places of the corner, and a few skins more. */
lti_search lti_search_start(const lti_view *view, wide from, wide to);
bool lti_search_next(lti_search *search, lti_obstacle *obstacle);

/* The face that a place is farthest outside of, or least far inside. */
lti_face_index lti_nearest_face(const lti_obstacle *obstacle, wide at);

/* Negative outside. */
double lti_depth_in(const lti_obstacle *obstacle, wide at);

/* How far along a direction the obstacle is left behind. */
double lti_way_out(const lti_obstacle *obstacle, wide at, wide direction);

/* How deep a place is in anything but one-way blocks; 0 if it is free. */
double lti_deepest(const lti_view *view, wide at);

static inline double face_distance(const lti_face *face, wide at)
{
    return wide_dot(face->normal, at) - face->offset;
}

static inline lt_touch touch_of(const lti_obstacle *obstacle, wide normal)
{
    return (lt_touch){ narrow(normal), obstacle->column, obstacle->row, obstacle->solid };
}

#define LTI_NO_TOUCH ((lt_touch){ { 0, 0 }, -1, -1, -1 })

#endif
