/* Pages of pixels, and room on them. Small pictures share a page; large ones and canvases get one
 * each. Pixels are RGBA bytes with premultiplied alpha. */
#ifndef LATIDO_GFX_ATLAS_H
#define LATIDO_GFX_ATLAS_H

#include "gfx/emulated.h"
#include "gfx/gfx.h"

typedef enum lti_page_kind {
    LTI_PAGE_IMAGES,
    LTI_PAGE_GLYPHS,
    LTI_PAGE_SINGLE,
    LTI_PAGE_CANVAS
} lti_page_kind;

typedef struct lti_page {
    struct lti_page *next;
    lti_page_kind kind;
    SDL_Texture *texture; /* on the software renderer, only a canvas has one */
    uint8_t *pixels;      /* what software.c and crowd.c draw from; otherwise NULL */
    int width, height;
    lt_vec2 texel;             /* the size of a pixel in texture coordinates */
    bool smooth;               /* how the texture is set to filter */
    struct lti_packer *packer; /* NULL unless it is shared */
} lti_page;

/* Where a picture lies. On a shared page it has a one-pixel border around this rectangle. */
typedef struct lti_place {
    lti_page *page;
    SDL_Rect rect;
} lti_place;

typedef struct lti_atlas {
    SDL_Renderer *renderer;
    bool software, emulated;
    lti_warm_block warm;
    int largest_side;
    lti_page *pages;
    uint8_t *rows; /* for pixels on their way to a texture */
    size_t rows_capacity;
} lti_atlas;

#define LTI_GLYPH_PAGE_SIDE 1024

/* A shared page is white around (1, 1), so that plain shapes can join its sprites' batch. */
#define LTI_WHITE_AT 1.0f

void lti_atlas_init(lti_atlas *atlas, SDL_Renderer *renderer);

/* Destroys every page. The atlas can be used again. */
void lti_atlas_clear(lti_atlas *atlas);

/* Destroys the pages of one kind, and with them every place on them. */
void lti_atlas_drop(lti_atlas *atlas, lti_page_kind kind);

/* The bytes of the texture that lti_atlas_take() would make; 0 if it would make none. */
size_t lti_atlas_texture_size(lti_atlas *atlas, lti_page_kind kind, int width, int height);

/* As lti_gfx_prepare_texture(). */
bool lti_atlas_prepare(lti_atlas *atlas, size_t texture_size);

/* An image too large to share a page gets its own. */
bool lti_atlas_take(lti_atlas *atlas, lti_page_kind kind, int width, int height, lti_place *place);

/* A place with no page is ignored. */
void lti_atlas_release(lti_atlas *atlas, lti_place place);

/* Copies rows of a whole picture with straight alpha to its place. */
bool lti_atlas_write(lti_atlas *atlas, lti_place place, const uint8_t *pixels, int first_row,
                     int row_count);

int lti_atlas_count(const lti_atlas *atlas, lti_page_kind kind);

/* Each of a pixel's four bytes times factor / 255, rounded. It multiplies two at a time. */
static inline uint32_t lti_pixel_times(uint32_t pixel, uint32_t factor)
{
    uint32_t even = (pixel & 0xff00ff) * factor + 0x800080;
    uint32_t odd = (pixel >> 8 & 0xff00ff) * factor + 0x800080;
    return ((even + (even >> 8 & 0xff00ff)) >> 8 & 0xff00ff) |
           ((odd + (odd >> 8 & 0xff00ff)) & 0xff00ff00);
}

#endif
