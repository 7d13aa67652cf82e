/* Sprites, tiles and backdrops. */
#include "gfx/state.h"

/* A part of an image that is ready to draw. */
typedef struct picture {
    lti_page *page;
    lti_edges texels;
    lt_vec2 size; /* of the source as asked for, which a stand-in covers whole */
    bool is_part; /* so other pictures may lie right beside it */
} picture;

static inline bool find_picture(lt_frame *frame, lt_image handle, lt_rect source, picture *found)
{
    const lti_image *image = lti_slots_find(&frame->gfx->images, handle.id);
    bool has_source = source.width > 0 && source.height > 0;
    found->is_part = has_source;
    if (!image || !image->place.page) {
        if (!frame->batch.renderer || (image && image->state == LTI_IMAGE_LOADING))
            return false;
        image = lti_image_stand_in(frame->gfx);
        if (!image || !image->place.page)
            return false;
        found->is_part = false;
    }
    SDL_Rect rect = image->place.rect;
    lti_edges all = { (float)rect.x, (float)rect.y, (float)(rect.x + rect.w),
                      (float)(rect.y + rect.h) };
    found->page = image->place.page;
    found->texels = all;
    found->size = has_source ? (lt_vec2){ source.width, source.height }
                             : (lt_vec2){ (float)rect.w, (float)rect.h };
    if (!found->is_part)
        return true;
    float left = all.left + source.x, top = all.top + source.y;
    float right = left + source.width, bottom = top + source.height;
    found->texels = (lti_edges){ SDL_max(left, all.left), SDL_max(top, all.top),
                                 SDL_min(right, all.right), SDL_min(bottom, all.bottom) };
    return right > all.left && left < all.right && bottom > all.top && top < all.bottom;
}

static inline void shrink(picture *p, lt_vec2 by)
{
    p->texels = (lti_edges){ p->texels.left + by.x, p->texels.top + by.y, p->texels.right - by.x,
                             p->texels.bottom - by.y };
}

/* How far to draw in a source's edges so that filtering stays inside it, when it fills a whole
 * number of pixels: the outermost pixels' centres must land on the outermost texels' centres. */
static float filter_margin(float texels, float pixels)
{
    return pixels > texels && texels >= 1 ? (pixels - texels) / (2 * (pixels - 1)) : 0;
}

/* At a scale such as 1.5, pixels' centres fall right between two texels, and rounding would pick
 * one or the other as the picture moves. This settles it, unless so much would cross a pixel. */
static inline void break_ties(picture *p, lti_edges box, unsigned flip)
{
    const float nudge = 1.0f / 512, largest_scale = 128;
    lt_vec2 pixels = { box.right - box.left, box.bottom - box.top };
    if (flip & LT_FLIP_DIAGONAL)
        pixels = (lt_vec2){ pixels.y, pixels.x };
    lti_edges t = p->texels;
    float x = pixels.x < (t.right - t.left) * largest_scale ? nudge : 0;
    float y = pixels.y < (t.bottom - t.top) * largest_scale ? nudge : 0;
    p->texels = (lti_edges){ t.left + x, t.top + y, t.right + x, t.bottom + y };
}

static void flip_corners(lti_quad *quad, unsigned flip)
{
    /* For each flip, the corner on the screen that each corner of the source goes to. */
    static const uint8_t goes_to[8][4] = { { 0, 1, 2, 3 }, { 1, 0, 3, 2 }, { 3, 2, 1, 0 },
                                           { 2, 3, 0, 1 }, { 0, 3, 2, 1 }, { 1, 2, 3, 0 },
                                           { 3, 0, 1, 2 }, { 2, 1, 0, 3 } };
    lti_quad upright = *quad;
    for (int i = 0; i < 4; i++)
        quad->corner[i] = upright.corner[goes_to[flip & 7][i]];
}

static inline void add_picture(lt_frame *frame, const picture *p, const lt_vec2 corners[4],
                               unsigned flip, lt_color tint, bool smooth)
{
    lti_quad *quad = lti_frame_add_quad(frame, p->page, smooth);
    if (!quad)
        return;
    lt_vec2 texel = p->page->texel;
    lt_color color = lti_paint(frame, tint ? tint : LT_WHITE);
    *quad = (lti_quad){ { corners[0], corners[1], corners[2], corners[3] },
                        { p->texels.left * texel.x, p->texels.top * texel.y,
                          p->texels.right * texel.x, p->texels.bottom * texel.y },
                        { color, color, color, color } };
    if (flip)
        flip_corners(quad, flip);
}

static bool is_smooth(const lt_frame *frame, lt_filter filter)
{
    return filter == LT_FILTER_DEFAULT ? !frame->desc.pixel_art : filter == LT_FILTER_SMOOTH;
}

/* `local` is the sprite's box about its origin. False if it is out of view. */
static bool turn_corners(const lt_frame *frame, const lt_sprite *sprite, lt_rect local,
                         lt_vec2 corners[4])
{
    float reach = fabsf(local.x) + local.width + fabsf(local.y) + local.height;
    lt_vec2 at = lti_to_pixels(frame, sprite->at), scale = frame->pen.mapping.scale;
    if (!lti_is_visible_around(frame, at, reach * scale.y) || !isfinite(sprite->angle))
        return false;
    float cosine = cosf(sprite->angle), sine = sinf(sprite->angle);
    lti_set_corners(corners,
                    (lti_edges){ local.x, local.y, local.x + local.width, local.y + local.height });
    for (int i = 0; i < 4; i++) {
        lt_vec2 c = corners[i];
        corners[i] = (lt_vec2){ at.x + (c.x * cosine - c.y * sine) * scale.x,
                                at.y + (c.x * sine + c.y * cosine) * scale.y };
    }
    return true;
}

/* Whether a box in pixels shows a picture of this size texel for pixel. */
static bool is_exact(lti_edges box, lt_vec2 size)
{
    return box.right - box.left == size.x && box.bottom - box.top == size.y &&
           lti_is_whole(box.left) && lti_is_whole(box.top);
}

void lt_draw_sprite(lt_frame *frame, const lt_sprite *sprite)
{
    picture p;
    if (!find_picture(frame, sprite->image, sprite->source, &p))
        return;
    lt_vec2 natural = sprite->flip & LT_FLIP_DIAGONAL ? (lt_vec2){ p.size.y, p.size.x } : p.size;
    lt_vec2 size = sprite->size.x == 0 && sprite->size.y == 0 ? natural : sprite->size;
    if (sprite->scale != 0)
        size = lt_scale2(size, sprite->scale);
    if (!(size.x > 0 && size.y > 0))
        return;
    lt_rect rect = { -sprite->origin.x * size.x, -sprite->origin.y * size.y, size.x, size.y };
    bool smooth = is_smooth(frame, sprite->filter);

    /* A part is drawn a little inside its edges wherever sampling could stray past them. */
    const float sharp_margin = 1.0f / 64;
    float margin = smooth ? 0.5f : sharp_margin;
    lt_vec2 corners[4];
    if (sprite->angle == 0) {
        rect.x += sprite->at.x;
        rect.y += sprite->at.y;
        lti_edges box = lti_rect_to_pixels(frame, rect);
        if (!lti_is_visible(frame, box))
            return;
        if (!smooth || (p.is_part && is_exact(box, natural))) {
            box = lti_snap_edges(box);
            margin = 0;
        }
        if (!smooth)
            break_ties(&p, box, sprite->flip);
        lti_set_corners(corners, box);
    } else if (!turn_corners(frame, sprite, rect, corners)) {
        return;
    }
    if (p.is_part)
        shrink(&p, (lt_vec2){ margin, margin });
    add_picture(frame, &p, corners, sprite->flip, sprite->tint, smooth);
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
    lt_vec2 pixels = { box.right - box.left, box.bottom - box.top };
    picture p;
    if (!(pixels.x > 0 && pixels.y > 0) || !lti_is_visible(frame, box) ||
        !find_picture(frame, image, source, &p))
        return;
    bool smooth = is_smooth(frame, LT_FILTER_DEFAULT);
    if (!smooth) {
        break_ties(&p, box, flip);
    } else if (p.is_part) {
        if (flip & LT_FLIP_DIAGONAL)
            pixels = (lt_vec2){ pixels.y, pixels.x };
        shrink(&p,
               (lt_vec2){ filter_margin(p.size.x, pixels.x), filter_margin(p.size.y, pixels.y) });
    }
    lt_vec2 corners[4];
    lti_set_corners(corners, box);
    add_picture(frame, &p, corners, flip, tint, smooth);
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
    picture p;
    if (!find_picture(frame, backdrop->image, whole, &p) || !(backdrop->scale >= 0))
        return;
    lt_vec2 size = lt_scale2(p.size, backdrop->scale > 0 ? backdrop->scale : 1);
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
