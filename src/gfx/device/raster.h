/* Turns a quad into pixels by a graphics card's rules, a few rows at a time. */
#ifndef LATIDO_GFX_DEVICE_RASTER_H
#define LATIDO_GFX_DEVICE_RASTER_H

#include "gfx/device/device.h"

enum {
    LTI_RASTER_ROWS = 16, /* a slanted sliver wastes little of a band this low */
    LTI_RASTER_VALUES = 6
};

typedef struct lti_span {
    int first, end;
} lti_span;

typedef struct lti_triangle {
    lt_vec2 corner[3];
    float value[LTI_RASTER_VALUES]; /* at corner 0 */
    float per_x[LTI_RASTER_VALUES], per_y[LTI_RASTER_VALUES];
    lti_span spans[LTI_RASTER_ROWS];
} lti_triangle;

typedef struct lti_raster {
    const lti_quad *quad;
    const lti_page *page; /* NULL for a plain quad */
    bool smooth;
    bool copies;     /* each pixel is a texel as it stands, as in most tiles */
    SDL_Point shift; /* then, from a pixel to its texel */
    float flash[3], flash_share;
    SDL_Rect bounds; /* of the pixels that it may touch */
    lti_triangle triangles[2];
    int count;
} lti_raster;

/* False if it touches no pixel. */
bool lti_raster_start(lti_raster *raster, const lti_run *run, const lti_quad *quad);

/* Moves to a band of rows, and returns the columns that the quad touches there. */
lti_span lti_raster_band(lti_raster *raster, int top, int height);

/* Writes an area of that band, transparent where the quad is not. */
void lti_raster_shade(const lti_raster *raster, SDL_Rect area, uint8_t *pixels, int pitch);

#endif
