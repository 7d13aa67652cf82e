/* Where the processor does the rasterising, each triangle has a high price, whatever its size. So
 * a crowd of small, upright, unfiltered quads is copied into one picture here, and SDL draws that.
 * Blending premultiplied colours is associative, so only the rounding can differ. */
#ifndef LATIDO_GFX_CROWD_H
#define LATIDO_GFX_CROWD_H

#include "gfx/quad.h"

/* Quads that follow one another with the same settings. */
typedef struct lti_crowd {
    const lti_quad **quads;
    size_t count, capacity;
    lti_edges bounds;
    SDL_Texture *texture;
} lti_crowd;

/* Whether quads with these settings can join a crowd. */
static inline bool lti_crowd_takes(const lti_run *run)
{
    return run->page && run->page->packer && run->page->pixels && !run->smooth && !run->multiply;
}

/* Makes room for this many more. */
bool lti_crowd_reserve(lti_crowd *crowd, size_t count);

/* False if the quad is of the wrong kind. */
bool lti_crowd_add(lti_crowd *crowd, const lti_quad *quad);

/* Whether one picture would cost less than its quads. */
bool lti_crowd_is_dense(const lti_crowd *crowd, const lti_run *run);

/* Draws a dense crowd, and adds its pixels to `drawn`. On failure nothing is drawn. */
bool lti_crowd_draw(lti_crowd *crowd, SDL_Renderer *renderer, const lti_run *run, SDL_Rect *drawn);

void lti_crowd_free(lti_crowd *crowd);

#endif
