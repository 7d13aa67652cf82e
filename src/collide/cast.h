/* Where a box that moves in a straight line first meets the terrain. */
#ifndef LATIDO_COLLIDE_CAST_H
#define LATIDO_COLLIDE_CAST_H

#include "collide/obstacle.h"

/* Lengths under this many skins are the rounding of doubles. */
#define LTI_NOISE_SKINS 1e-3

typedef struct lti_stop {
    double distance; /* in lengths of the direction; negative if the face is passed already */
    lti_face_index index;
    lti_face face;
    lti_obstacle obstacle;
} lti_stop;

/* Against stop->obstacle, at any distance. Deep inside it, only going deeper is stopped. */
bool lti_cast_one(double skin, wide from, wide direction, lti_stop *stop);

/* Against all that the view sees, up to a distance. */
bool lti_cast(const lti_view *view, wide from, wide direction, double distance, lti_stop *stop);

#endif
