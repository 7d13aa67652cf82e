/* Sprites, tiles and backdrops. */
#include "gfx/state.h"

#include <string.h>

/* A picture is made in the place where the batch will most likely want it, and whatever is rare is
 * left to a last call. So little stays in registers, which halves the cost of a sprite. */

/* Whether both are 0, in one test. */
static inline bool is_none(float x, float y)
{
    uint32_t bits[2];
    memcpy(&bits[0], &x, sizeof x);
    memcpy(&bits[1], &y, sizeof y);
    return (uint32_t)((bits[0] | bits[1]) << 1) == 0;
}

/* For numbers from 0 to the size of a page. */
static inline int16_t round_up(float value)
{
    int whole = (int)value;
    return (int16_t)(whole + ((float)whole < value));
}

/* Gives a quad its source, bounds and flags. False if there is nothing to show. `size` gets that of
 * the source as asked for, which a stand-in covers whole. */
static inline bool set_source(lti_quad *quad, const lti_image *image, lt_image handle,
                              const lt_rect *source, lt_vec2 *size)
{
    lti_edges all = image->texels;
    quad->picture.source = all;
    quad->bounds = image->bounds;
    quad->flags = 0;
    if (is_none(source->width, source->height)) {
        *size = (lt_vec2){ all.right - all.left, all.bottom - all.top };
        return true;
    }
    *size = (lt_vec2){ source->width, source->height };
    if (!(size->x > 0 && size->y > 0) || image->slot.id != handle.id)
        return size->x > 0 && size->y > 0;
    float left = all.left + source->x, top = all.top + source->y;
    float right = left + size->x, bottom = top + size->y;
    if (!(right > all.left && left < all.right && bottom > all.top && top < all.bottom))
        return false;
    lti_edges part = { SDL_max(left, all.left), SDL_max(top, all.top), SDL_min(right, all.right),
                       SDL_min(bottom, all.bottom) };
    quad->picture.source = part;
    quad->bounds = (lti_bounds){ (int16_t)part.left, (int16_t)part.top, round_up(part.right),
                                 round_up(part.bottom) };
    quad->flags = LTI_QUAD_PART;
    return part.right > part.left && part.bottom > part.top;
}

/* At a scale such as 1.5, pixels' centres fall right between two texels, and rounding would pick
 * one or the other as the picture moves. This settles it, unless so much would cross a pixel. */
static inline lti_edges break_ties(lti_edges t, lt_vec2 pixels)
{
    const float nudge = 1.0f / 512, largest_scale = 128;
    float x = pixels.x < (t.right - t.left) * largest_scale ? nudge : 0;
    float y = pixels.y < (t.bottom - t.top) * largest_scale ? nudge : 0;
    return (lti_edges){ t.left + x, t.top + y, t.right + x, t.bottom + y };
}

static void add_to_new_run(lt_frame *frame, lti_page *page, const lti_quad *made, bool smooth)
{
    lti_quad copy = *made, *quad = lti_frame_add_quad(frame, page, smooth);
    if (quad)
        *quad = copy;
}

/* Adds the quad from lti_batch_peek(), which shows `texels` in `pixels` before any flip. */
SDL_FORCE_INLINE void add_picture(lt_frame *frame, lti_image *image, lti_quad *quad, lt_vec2 texels,
                                  lt_vec2 pixels, bool smooth)
{
    if (quad->flags & LT_FLIP_DIAGONAL)
        pixels = (lt_vec2){ pixels.y, pixels.x };
    if (!smooth && quad->picture.angle == 0)
        quad->picture.source = break_ties(quad->picture.source, pixels);
    lti_batch *batch = &frame->batch;
    if (quad->flash || (smooth && (pixels.x < texels.x * LTI_LEAST_DENSITY ||
                                   pixels.y < texels.y * LTI_LEAST_DENSITY)))
        lti_frame_add_from_copies(frame, image, quad, pixels, smooth);
    else if (quad != &batch->spare && batch->open->page == image->place.page &&
             batch->open->smooth == smooth)
        lti_batch_add(batch);
    else
        add_to_new_run(frame, image->place.page, quad, smooth);
}

static void add_sprite(lt_frame *frame, const lt_sprite *sprite, lti_image *image)
{
    lti_quad *quad = lti_batch_peek(&frame->batch);
    lt_vec2 texels, size = sprite->size;
    if (!set_source(quad, image, sprite->image, &sprite->source, &texels))
        return;
    quad->flags |= frame->pen.flags | (sprite->flip & LTI_QUAD_FLIPS);
    quad->picture.tint = sprite->tint ? sprite->tint : LT_WHITE;
    quad->flash = sprite->flash;
    if (is_none(size.x, size.y))
        size = sprite->flip & LT_FLIP_DIAGONAL ? (lt_vec2){ texels.y, texels.x } : texels;
    if (!is_none(sprite->scale, 0))
        size = lt_scale2(size, sprite->scale);
    if (!(size.x > 0 && size.y > 0))
        return;
    bool smooth = lti_is_smooth(frame, sprite->filter);
    quad->picture.angle = sprite->angle;
    if (is_none(sprite->angle, 0)) {
        lti_edges box = lti_rect_to_pixels(
            frame, (lt_rect){ sprite->at.x - sprite->origin.x * size.x,
                              sprite->at.y - sprite->origin.y * size.y, size.x, size.y });
        if (!lti_is_visible(frame, box))
            return;
        quad->picture.box = box = smooth ? box : lti_snap_edges(box);
        quad->picture.at = (lt_vec2){ 0, 0 };
        size = (lt_vec2){ box.right - box.left, box.bottom - box.top };
    } else {
        size = lt_scale2(size, lti_pixel_scale(frame));
        lt_vec2 back = { sprite->origin.x * size.x, sprite->origin.y * size.y };
        lt_vec2 at = quad->picture.at = lti_to_pixels(frame, sprite->at);
        quad->picture.box = (lti_edges){ -back.x, -back.y, size.x - back.x, size.y - back.y };
        float reach = fabsf(back.x) + fabsf(back.y) + (size.x + size.y);
        if (!lti_is_visible_around(frame, at, reach) || !(fabsf(sprite->angle) < INFINITY))
            return;
    }
    add_picture(frame, image, quad, texels, size, smooth);
}

static void add_missing_sprite(lt_frame *frame, const lt_sprite *sprite)
{
    lti_image *image = lti_frame_has(frame, sprite, "lt_draw_sprite", "a sprite")
                           ? lti_image_to_show(frame, sprite->image)
                           : NULL;
    if (image)
        add_sprite(frame, sprite, image);
}

void lt_draw_sprite(lt_frame *frame, const lt_sprite *sprite)
{
    lti_image *image = sprite ? lti_image_if_ready(frame, sprite->image) : NULL;
    if (image)
        add_sprite(frame, sprite, image);
    else
        add_missing_sprite(frame, sprite);
}

void lt_draw_image(lt_frame *frame, lt_image image, lt_vec2 at)
{
    lt_draw_sprite(frame, &(lt_sprite){ .image = image, .at = at });
}

/* Where tiles start at fractions, one's start plus its length can fall a rounding error short of
 * the next one's start. This reaches over that error. */
static float far_edge(float start, float length)
{
    const float rounding_error = 2.4e-7f;
    float edge = start + length;
    return lti_is_whole(start) && lti_is_whole(length)
               ? edge
               : edge + (fabsf(start) + length) * rounding_error;
}

void lt_draw_tile(lt_frame *frame, lt_image image, lt_rect source, lt_rect rect, unsigned flip,
                  lt_color tint)
{
    lt_vec2 low = lti_to_pixels(frame, (lt_vec2){ rect.x, rect.y });
    lt_vec2 high = lti_to_pixels(
        frame, (lt_vec2){ far_edge(rect.x, rect.width), far_edge(rect.y, rect.height) });
    lti_edges box = lti_snap_edges((lti_edges){ low.x, low.y, high.x, high.y });
    lt_vec2 texels, pixels = { box.right - box.left, box.bottom - box.top };
    lti_image *shown = pixels.x > 0 && pixels.y > 0 && lti_is_visible(frame, box)
                           ? lti_image_to_show(frame, image)
                           : NULL;
    if (!shown)
        return;
    lti_quad *quad = lti_batch_peek(&frame->batch);
    *quad = (lti_quad){ .picture = { .box = box, .tint = tint ? tint : LT_WHITE } };
    if (!set_source(quad, shown, image, &source, &texels))
        return;
    quad->flags |= frame->pen.flags | (flip & LTI_QUAD_FLIPS);
    add_picture(frame, shown, quad, texels, pixels, lti_is_smooth(frame, LT_FILTER_DEFAULT));
}

/* Moves `start` to the first copy in view, and returns how many copies there are. */
static float repeat_across(float *start, float length, float view_start, float view_length)
{
    *start += floorf((view_start - *start) / length) * length;
    return ceilf((view_start + view_length - *start) / length);
}

void lt_draw_backdrop(lt_frame *frame, const lt_backdrop *backdrop)
{
    const float most_copies = 262144; /* an 8 x 8 pattern on a 4K screen needs half of this */
    const lt_rect whole = { 0, 0, 0, 0 };
    const lti_image *image = lti_frame_has(frame, backdrop, "lt_draw_backdrop", "a backdrop")
                                 ? lti_image_to_show(frame, backdrop->image)
                                 : NULL;
    if (!image || !(backdrop->scale >= 0))
        return;
    lt_vec2 size = lt_scale2((lt_vec2){ (float)image->place.rect.w, (float)image->place.rect.h },
                             backdrop->scale > 0 ? backdrop->scale : 1);
    lt_vec2 camera = frame->pen.camera_at;
    lt_vec2 at = { backdrop->at.x + camera.x * (1 - backdrop->parallax.x),
                   backdrop->at.y + camera.y * (1 - backdrop->parallax.y) };
    lt_rect view = lt_frame_view(frame);
    float columns = backdrop->repeat_x ? repeat_across(&at.x, size.x, view.x, view.width) : 1;
    float rows = backdrop->repeat_y ? repeat_across(&at.y, size.y, view.y, view.height) : 1;
    if (!(columns >= 1 && rows >= 1))
        return;
    if (columns * rows > most_copies) {
        lt_fail("a backdrop would repeat more than %.0f times", (double)most_copies);
        lti_frame_complain(frame);
        return;
    }
    for (int row = 0; row < (int)rows; row++) {
        for (int column = 0; column < (int)columns; column++) {
            lt_rect rect = { at.x + (float)column * size.x, at.y + (float)row * size.y, size.x,
                             size.y };
            lt_draw_tile(frame, backdrop->image, whole, rect, 0, backdrop->tint);
        }
    }
}
