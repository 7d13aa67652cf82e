/* While a loop is paused, shows whatever moves at the loop's later ticks, faintly.
 *
 * The game draws each of those ticks as usual, but through the present's cameras. A pixel that most
 * of the pictures agree on is the background, and the rest are the ghosts. */
#ifndef LATIDO_APP_DEBUG_GHOSTS_H
#define LATIDO_APP_DEBUG_GHOSTS_H

#include "gfx/gfx.h"

#include <latido/timeline.h>

enum {
    LTI_GHOST_COUNT = 12
};

/* Draws the sim as it stands, without presenting, and reads the picture back. NULL on failure. */
typedef SDL_Surface *(*lti_paint_fn)(void *owner, lti_camera_log *cameras);

typedef struct lti_ghosts {
    uint64_t of; /* tells what the image was made of; 0 if there is none */
    lt_image image;

    /* While it is being made. The present is first. */
    SDL_Surface *pictures[LTI_GHOST_COUNT + 1];
    int count;
    lti_camera_log cameras;
    lti_paint_fn paint;
    void *owner;
} lti_ghosts;

/* Makes the image anew, unless it is already `of` that. Not while a frame is open. */
void lti_ghosts_update(lti_ghosts *ghosts, lt_gfx *gfx, lt_timeline *timeline, uint64_t of);
void lti_ghosts_clear(lti_ghosts *ghosts, lt_gfx *gfx);
void lti_ghosts_draw(const lti_ghosts *ghosts, lt_frame *frame, SDL_Rect viewport);

#endif
