/* The insides of lt_gfx and lt_frame, and the steps that every drawing call shares. */
#ifndef LATIDO_GFX_STATE_H
#define LATIDO_GFX_STATE_H

#include "gfx/batch.h"
#include "gfx/glyphs.h"
#include "gfx/loan.h"
#include "gfx/shader.h"

/* Takes a point to pixels: point * scale + offset. */
typedef struct lti_mapping {
    lt_vec2 scale, offset;
} lti_mapping;

/* Where drawing goes, and the settings in use there. */
typedef struct lti_pen {
    lt_image canvas;      /* zero for the screen */
    lti_page *target;     /* the canvas's page */
    size_t first_waiting; /* of the batch's runs that are this pen's */
    lt_vec2 size;
    SDL_Rect viewport, clip;
    lti_edges visible;    /* the clip; inside out when nothing can be seen */
    lt_vec2 middle, half; /* the same, as a centre and a reach */
    lti_mapping screen, mapping;
    lt_vec2 camera_at; /* (0, 0) with no camera */
    int layer;
    lt_blend blend;
    uint32_t flags; /* that the blend gives each quad */
    lt_shader shader;
} lti_pen;

struct lt_frame {
    lt_gfx *gfx;
    lti_frame_desc desc;
    SDL_Rect output;
    lti_pen pen;
    lti_batch batch;
    bool open, failed;
    uint32_t serial;
    lti_bounds shape;                   /* the box of the one being drawn */
    lti_pen outer[LT_MAX_CANVAS_DEPTH]; /* put aside while canvases are open */
    int depth;
};

struct lt_gfx {
    lt_frame frame;
    lti_device *device; /* NULL if there is nothing to draw on */
    lti_atlas atlas;
    lti_slots images, fonts;
    lti_shaders shaders;
    lti_loan loan;
    lt_image stand_in, dots[2]; /* made on first use */
    lti_place workbench;        /* likewise: see copies.c */
    lti_place *retired;         /* released in mid-frame, while quads may still point at them */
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

/* Memory that lasts until the next call of this; NULL, with a complaint, on failure. */
void *lti_frame_scratch(lt_frame *frame, size_t size);

/* Points the pen at a viewport that shows `size` units, with default settings and a new pass. */
void lti_frame_aim(lt_frame *frame, lti_page *target, SDL_Rect viewport, lt_vec2 size);

/* Each is false, with a complaint, if not: a frame is open until it ends, and a page can be shown
 * unless it is a canvas that is open. */
bool lti_frame_is_open(lt_frame *frame);
bool lti_frame_can_show(lt_frame *frame, const lti_page *page);

/* Ends canvases until this one is not open. */
void lti_frame_leave_canvas(lt_frame *frame, lt_image canvas);

/* With the pen's settings. False, with a complaint, on failure. */
bool lti_frame_open_run(lt_frame *frame, lti_page *page, bool smooth);

/* Each queues a pass of one quad, ahead of the runs that are still waiting. */
bool lti_frame_add_pass(lt_frame *frame, const lti_run *settings, const lti_quad *quad);
bool lti_frame_fill_page(lt_frame *frame, lti_place place, lt_color color);

/* Puts all that follows after all that came before, whatever its layer. */
void lti_frame_close_passes(lt_frame *frame);

/* The same, and the device draws it all. */
void lti_frame_send(lt_frame *frame);

/* An untextured quad in pixels, with a premultiplied colour for each corner. */
void lti_frame_add_plain(lt_frame *frame, const lt_vec2 corners[4], const lt_color colors[4]);

/* A whole place over a box in pixels. The tint is not premultiplied. */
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
    return frame->gfx->device != NULL;
}

/* The image of a handle, if it can be drawn; the frame is about to. */
static inline lti_image *lti_image_if_ready(lt_frame *frame, lt_image handle)
{
    lti_image *image = lti_slots_find(&frame->gfx->images, handle.id);
    if (!image || !image->place.page)
        return NULL;
    image->drawn_in = frame->serial;
    return image;
}

/* The same, or else the stand-in. NULL if it shows nothing. */
lti_image *lti_image_to_show(lt_frame *frame, lt_image handle);

static inline bool lti_is_smooth(const lt_frame *frame, lt_filter filter)
{
    return filter == LT_FILTER_DEFAULT ? !frame->desc.pixel_art : filter == LT_FILTER_SMOOTH;
}

/* Room for one more quad, or NULL. */
static inline lti_quad *lti_frame_add_quad(lt_frame *frame, lti_page *page, bool smooth)
{
    lti_batch *batch = &frame->batch;
    const lti_run *run = batch->open;
    bool fits = run && run->page == page && run->smooth == smooth &&
                batch->quad_count < batch->quad_capacity;
    return fits || lti_frame_open_run(frame, page, smooth) ? lti_batch_add(batch) : NULL;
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
    const lti_pen *pen = &frame->pen;
    return fabsf(center.x - pen->middle.x) < pen->half.x + reach &&
           fabsf(center.y - pen->middle.y) < pen->half.y + reach && reach < 1e29f;
}

static inline lti_edges lti_snap_edges(lti_edges box)
{
    return (lti_edges){ lti_snap(box.left), lti_snap(box.top), lti_snap(box.right),
                        lti_snap(box.bottom) };
}

#endif
