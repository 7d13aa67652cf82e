/* Pages of pixels, and room on them. Small pictures share a page; large ones and canvases get one
 * each. Pixels are RGBA bytes with premultiplied alpha. */
#ifndef LATIDO_GFX_ATLAS_H
#define LATIDO_GFX_ATLAS_H

#include "gfx/device/device.h"
#include "gfx/gfx.h"

/* Where a picture lies. On a shared page it has a one-pixel border around this rectangle. */
typedef struct lti_place {
    lti_page *page;
    SDL_Rect rect;
} lti_place;

typedef struct lti_atlas {
    lti_device *device;
    lti_page *pages;
    uint8_t *rows; /* for pixels on their way to a texture */
    size_t rows_capacity;
} lti_atlas;

#define LTI_GLYPH_PAGE_SIDE 1024

#define LTI_LARGEST_SHARED 512 /* larger images would leave too much of a page unused */

/* Destroys every page. The atlas can be used again. */
void lti_atlas_clear(lti_atlas *atlas);

/* Destroys the pages of one kind, and with them every place on them. */
void lti_atlas_drop(lti_atlas *atlas, lti_page_kind kind);

/* The bytes of the texture that lti_atlas_take() would make; 0 if it would make none. */
size_t lti_atlas_texture_size(lti_atlas *atlas, lti_page_kind kind, int width, int height);

/* An image too large to share a page gets its own. */
bool lti_atlas_take(lti_atlas *atlas, lti_page_kind kind, int width, int height, lti_place *place);

/* A place with no page is ignored. */
void lti_atlas_release(lti_atlas *atlas, lti_place place);

/* Copies rows of a whole picture with straight alpha to its place. */
bool lti_atlas_write(lti_atlas *atlas, lti_place place, const uint8_t *pixels, int first_row,
                     int row_count);

/* Copies a whole picture that is premultiplied already, and leaves the border as it is. */
bool lti_atlas_write_premultiplied(lti_atlas *atlas, lti_place place, const uint8_t *pixels,
                                   size_t pitch);

int lti_atlas_count(const lti_atlas *atlas, lti_page_kind kind);

static inline lti_edges lti_edges_of(SDL_Rect rect)
{
    return (lti_edges){ (float)rect.x, (float)rect.y, (float)(rect.x + rect.w),
                        (float)(rect.y + rect.h) };
}

static inline lti_bounds lti_bounds_of(SDL_Rect rect)
{
    return (lti_bounds){ (int16_t)rect.x, (int16_t)rect.y, (int16_t)(rect.x + rect.w),
                         (int16_t)(rect.y + rect.h) };
}

/* A whole place over a box in pixels. */
static inline lti_quad lti_quad_of(lti_place place, lti_edges box, lt_color tint)
{
    return (lti_quad){ .picture = { .box = box, .source = lti_edges_of(place.rect), .tint = tint },
                       .bounds = lti_bounds_of(place.rect) };
}

#endif
