/* Hands out rectangles of a square, and takes them back. */
#ifndef LATIDO_GFX_PACKER_H
#define LATIDO_GFX_PACKER_H

#include <SDL3/SDL_rect.h>

typedef struct lti_packer lti_packer;

/* The top left corner, 2 by 2, is never handed out. NULL on failure. */
lti_packer *lti_packer_create(int side);
void lti_packer_destroy(lti_packer *packer);

/* Finds room->x and room->y for its size. False if it does not fit. */
bool lti_packer_take(lti_packer *packer, SDL_Rect *room);

/* Returns whether the square is now empty. */
bool lti_packer_release(lti_packer *packer, SDL_Rect room);

#endif
