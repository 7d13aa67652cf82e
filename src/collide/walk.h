/* Visits the cells of a grid that a ray passes through, in order. Masks and tiles share it. */
#ifndef LATIDO_COLLIDE_WALK_H
#define LATIDO_COLLIDE_WALK_H

#include "collide/wide.h"

typedef struct lti_walk_axis {
    double from, move, cell_size; /* from is measured from the grid's corner */
    int32_t count, cell;
} lti_walk_axis;

typedef struct lti_walk {
    lti_walk_axis x, y;
    double time; /* when the ray entered the cell */
    wide normal; /* of the edge by which it did; zero if it began inside */
} lti_walk;

/* Given both axes but for their cells, goes to the first cell. False if the ray meets none. A ray
 * along a line of the grid is in the cells after that line. */
bool lti_walk_start(lti_walk *walk);

/* Goes to a cell that shares an edge with this one, so no ray slips between two corners. False
 * when the ray ends or leaves the grid. */
bool lti_walk_next(lti_walk *walk);

#endif
