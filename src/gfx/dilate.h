/* Grows a glyph into its outline. */
#ifndef LATIDO_GFX_DILATE_H
#define LATIDO_GFX_DILATE_H

#include <latido/base.h>

/* Working memory: one of these for each pixel. */
typedef struct lti_nearest_ink {
    int16_t x, y;
    float gap;
} lti_nearest_ink;

/* Leaves in each `gap` how far that pixel is from being wholly in the ink, measured round corners
 * or, if `square`, along the axes. `coverage` has a byte for each pixel. */
void lti_measure_gaps(const uint8_t *coverage, int width, int height, bool square,
                      lti_nearest_ink *nearest);

#endif
