/* The insides of lt_gfx and lt_frame, and the steps that every drawing call shares. */
#ifndef LATIDO_GFX_STATE_H
#define LATIDO_GFX_STATE_H

#include "gfx/batch.h"
#include "gfx/glyphs.h"
#include "gfx/slots.h"

/* Takes a point to pixels: point * scale + offset. */
typedef struct lti_mapping {
    lt_vec2 scale, offset;
} lti_mapping;

/* Where drawing goes, and the settings in use there. */
typedef struct lti_pen {
    lti_page *canvas; /* NULL for the screen */
    lt_vec2 size;
    SDL_Rect viewport, clip;
    lti_edges visible; /* the clip; inside out when nothing can be seen */
    lti_mapping screen, mapping;
    lt_vec2 camera_at; /* (0, 0) with no camera */
    int layer;
    lt_blend blend;
} lti_pen;

struct lt_frame {
    lt_gfx *gfx;
    lti_frame_desc desc;
    SDL_Rect output;
    lti_pen pen;
    lti_batch batch;
    bool open, failed;
    lt_image canvas;         /* the open one, or zero */
    lti_pen screen_pen;      /* put aside while a canvas is open */
    size_t first_canvas_run; /* runs before this one are the screen's */
};

typedef enum lti_image_state {
    LTI_IMAGE_LOADING,
    LTI_IMAGE_READY,
    LTI_IMAGE_BROKEN
} lti_image_state;

typedef struct lti_image {
    lti_slot slot;
    lti_place place;    /* has a page once it can be drawn */
    lti_place incoming; /* of the upload under way */
    int rows_in;
    lti_image_state state;
    bool is_canvas;
    uint8_t *pixels; /* lt_image_create()'s copy, for a device reset */
} lti_image;

struct lt_gfx {
    lt_frame frame;
    lti_atlas atlas;
    lti_slots images, fonts;
    lt_image stand_in, dot; /* made on first use */
    lti_place *retired;     /* released in mid-frame, while quads may still point at them */
    size_t retired_count, retired_capacity;
    struct lti_face *default_face;
    lt_font default_fallback;
    uint32_t faces_made;
    lti_glyphs glyphs;
    struct lti_particle *particles;
    size_t particle_count, particle_capacity;
    lt_random particle_random;
    void *scratch; /* for one drawing call */
    size_t scratch_capacity;
    uint64_t complaints[8]; /* hashes of the last messages logged */
    size_t complaint_count;
};

/* Logs lt_error(), unless it did so lately, and marks the frame as failed. */
void lti_frame_complain(lt_frame *frame);

/* Sends all that is waiting, for the screen and for an open canvas. */
void lti_frame_flush(lt_frame *frame);

/* Memory that lasts until the next call of this; NULL, with a complaint, on failure. */
void *lti_frame_scratch(lt_frame *frame, size_t size);

/* Points the pen at a viewport that shows `size` units, with default settings. */
void lti_frame_aim(lt_frame *frame, lti_page *canvas, SDL_Rect viewport, lt_vec2 size);

/* Fills a canvas, and leaves the renderer's target as it was. */
bool lti_canvas_clear(lt_gfx *gfx, const lti_page *canvas, lt_color color);

/* NULL, with a complaint, on failure. */
lti_run *lti_frame_open_run(lt_frame *frame, lti_page *page, bool smooth);

/* An untextured quad in pixels, with a colour from lti_paint() for each corner. */
void lti_frame_add_plain(lt_frame *frame, const lt_vec2 corners[4], const lt_color colors[4]);

/* A whole place over a box in pixels. The tint is as a game gives it, not from lti_paint(). */
void lti_frame_add_place(lt_frame *frame, lti_place place, lti_edges box, lt_color tint,
                         bool smooth);

/* Comes before a shape's quads, with its box in pixels, across which a shader's uv runs. False if
 * none of it shows. */
bool lti_frame_begin_shape(lt_frame *frame, lti_edges box);

/* False, with a complaint that `call` needs `what`, if the argument is NULL. */
bool lti_frame_has(lt_frame *frame, const void *argument, const char *call, const char *what);

/* False where there is nothing to draw on. */
static inline bool lti_frame_draws(const lt_frame *frame)
{
    return frame->batch.renderer != NULL;
}

/* The magenta chequerboard; NULL on failure. */
const lti_image *lti_image_stand_in(lt_gfx *gfx);
void lti_images_release_retired(lt_gfx *gfx);
void lti_images_restore(lt_gfx *gfx);
void lti_images_free(lt_gfx *gfx);

/* Room for one more quad, or NULL. */
static inline lti_quad *lti_frame_add_quad(lt_frame *frame, lti_page *page, bool smooth)
{
    lti_batch *batch = &frame->batch;
    lti_run *run = batch->open;
    if (!run || run->page != page || run->smooth != smooth ||
        batch->quad_count == batch->quad_capacity)
        run = lti_frame_open_run(frame, page, smooth);
    if (!run)
        return NULL;
    run->count++;
    lti_quad_fetch_ahead(batch->quads + batch->quad_count, batch->quads + batch->quad_capacity);
    return &batch->quads[batch->quad_count++];
}

static inline lt_vec2 lti_to_pixels(const lt_frame *frame, lt_vec2 point)
{
    const lti_mapping *mapping = &frame->pen.mapping;
    return (lt_vec2){ point.x * mapping->scale.x + mapping->offset.x,
                      point.y * mapping->scale.y + mapping->offset.y };
}

static inline lti_edges lti_rect_to_pixels(const lt_frame *frame, lt_rect rect)
{
    lt_vec2 low = lti_to_pixels(frame, (lt_vec2){ rect.x, rect.y });
    lt_vec2 high = lti_to_pixels(frame, (lt_vec2){ rect.x + rect.width, rect.y + rect.height });
    return (lti_edges){ low.x, low.y, high.x, high.y };
}

/* Pixels for each unit. The two axes differ only by the rounding of the viewport. */
static inline float lti_pixel_scale(const lt_frame *frame)
{
    return frame->pen.mapping.scale.y;
}

/* Whether any of a box in pixels shows. False too for NaN and for one without bounds. */
static inline bool lti_is_visible(const lt_frame *frame, lti_edges box)
{
    const lti_edges *visible = &frame->pen.visible;
    return box.right > visible->left && box.left < visible->right && box.bottom > visible->top &&
           box.top < visible->bottom && (box.right - box.left) + (box.bottom - box.top) < 1e30f;
}

static inline bool lti_is_visible_around(const lt_frame *frame, lt_vec2 center, float reach)
{
    return lti_is_visible(frame, (lti_edges){ center.x - reach, center.y - reach, center.x + reach,
                                              center.y + reach });
}

static inline lti_edges lti_snap_edges(lti_edges box)
{
    return (lti_edges){ lti_snap(box.left), lti_snap(box.top), lti_snap(box.right),
                        lti_snap(box.bottom) };
}

static inline void lti_set_corners(lt_vec2 corners[4], lti_edges box)
{
    corners[0] = (lt_vec2){ box.left, box.top };
    corners[1] = (lt_vec2){ box.right, box.top };
    corners[2] = (lt_vec2){ box.right, box.bottom };
    corners[3] = (lt_vec2){ box.left, box.bottom };
}

static inline lt_color lti_premultiply(lt_color color)
{
    uint32_t alpha = color & 255;
    if (alpha == 255)
        return color;
    return LT_RGBA(((color >> 24) * alpha + 127) / 255, ((color >> 16 & 255) * alpha + 127) / 255,
                   ((color >> 8 & 255) * alpha + 127) / 255, alpha);
}

/* A colour as a quad holds it, under the frame's blending. */
static inline lt_color lti_paint(const lt_frame *frame, lt_color color)
{
    color = lti_premultiply(color);
    return frame->pen.blend == LT_BLEND_ADD ? color & ~(lt_color)255 : color;
}

#endif
