/* Move-and-slide through terrain that holds still. */
#ifndef LATIDO_COLLIDE_SLIDE_H
#define LATIDO_COLLIDE_SLIDE_H

#include "collide/cast.h"

/* A box that is more than this many skins in an obstacle is inside it, not resting on it. Squeezing
 * through a gap can use a skin on each side. */
#define LTI_BURIED_SKINS 3

/* A box on its way through one tick. */
typedef struct lti_slider {
    lti_view view;
    wide at;
    double floor_cosine; /* of the steepest floor */
    double step_height;
    bool top_down;
    bool grounded; /* it stands on `floor`, and keeps to the ground as it walks */
    bool on_one_way;
    bool dropping; /* through a one-way top that could fall away faster than the box falls */
    lt_touch floor, wall, ceiling;
} lti_slider;

/* Sets grounded: if there is a floor within a skin or two, the box is put exactly on it. */
void lti_find_floor(lti_slider *slider);

void lti_slide(lti_slider *slider, wide move);

static inline bool is_level_enough(const lti_slider *slider, wide normal)
{
    return fabs(normal.y) >= slider->floor_cosine;
}

#endif
