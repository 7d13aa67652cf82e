/* lt_frame_renderer() on a device that has no SDL_Renderer. A game that asks gets a software one,
 * and what it draws there becomes a picture in the queue. Other games pay nothing. */
#ifndef LATIDO_GFX_LOAN_H
#define LATIDO_GFX_LOAN_H

#include "gfx/device/device.h"

typedef struct lti_loan {
    uint32_t *pixels;
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    SDL_Point size; /* of the part in use, which is transparent while it is not out */
    bool out;
    lti_page *target;
} lti_loan;

/* NULL, with a complaint, on failure. */
SDL_Renderer *lti_loan_lend(lt_frame *frame);

/* If it is out: before the runs that wait for its target are closed, since they cover it. */
void lti_loan_collect(lt_frame *frame);
void lti_loan_free(lti_loan *loan);

#endif
