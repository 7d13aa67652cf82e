/* What lies behind an image's handle. */
#ifndef LATIDO_GFX_IMAGE_H
#define LATIDO_GFX_IMAGE_H

#include "gfx/atlas.h"
#include "gfx/slots.h"

typedef enum lti_image_state {
    LTI_IMAGE_LOADING,
    LTI_IMAGE_READY,
    LTI_IMAGE_BROKEN
} lti_image_state;

typedef enum lti_copy_kind {
    LTI_COPY_SHRUNK,     /* SDL's renderer has no mipmaps, nor could an atlas use them */
    LTI_COPY_SILHOUETTE, /* all white, for a flash on a device that has none */
    LTI_COPY_STRAIGHT    /* on a page of its own and not premultiplied, for a shader's uniform */
} lti_copy_kind;

typedef struct lti_copy_key {
    lti_copy_kind kind;
    int halved_x, halved_y; /* how often; an odd side rounds up */
} lti_copy_key;

/* The image in another form, which the device draws from it when that is first needed. */
typedef struct lti_copy {
    lti_copy_key key;
    lti_place place;
    bool fresh;
} lti_copy;

typedef struct lti_image {
    lti_slot slot;
    lti_place place;  /* has a page once it can be drawn */
    lti_edges texels; /* its rectangle, in the two forms that a quad takes */
    lti_bounds bounds;
    uint32_t drawn_in; /* the serial of the last frame that showed it */
    lti_image_state state;
    bool is_canvas;
    lti_place incoming; /* of the upload under way */
    int rows_in;
    uint8_t *pixels; /* those that a game gave, for a device reset */
    lti_copy *copies;
    size_t copy_count, copy_capacity;
} lti_image;

/* image.c */

/* Gives up a place, but not before the quads that may show it have been drawn. */
void lti_place_retire(lt_gfx *gfx, lti_place *place);

void lti_images_release_retired(lt_gfx *gfx);
void lti_images_restore(lt_gfx *gfx);
void lti_images_free(lt_gfx *gfx);

/* copies.c */

/* Where the copy is, for quads that follow. It has no page, after a complaint, on failure. */
lti_place lti_image_copy(lt_frame *frame, lti_image *image, lti_copy_key key);

/* Its pixels are about to change. */
void lti_image_outdate_copies(lt_gfx *gfx, lti_image *image);
void lti_image_drop_copies(lt_gfx *gfx, lti_image *image);

/* Whether the page holds the image or a copy of it. */
bool lti_image_is_on(const lti_image *image, const lti_page *page);

/* copy_quads.c */

/* Below this many pixels to a texel, filtering passes over too much and a half-size copy is used.
 */
#define LTI_LEAST_DENSITY (2.0f / 3)

/* Adds a quad of the image that flashes, or that shows its source in few pixels. */
void lti_frame_add_from_copies(lt_frame *frame, lti_image *image, const lti_quad *made,
                               lt_vec2 pixels, bool smooth);

#endif
