/* Sprites, tiles and backdrops. */
#include "gfx/state.h"

/* Below this many pixels to a texel, filtering passes over too much and a half-size copy is used.
 */
#define LEAST_DENSITY (2.0f / 3)

/* A part of an image that is ready to draw. */
typedef struct picture {
    lti_image *image;
    lti_edges texels;
    lti_bounds bounds;
    lt_vec2 size;   /* of the source as asked for, which a stand-in covers whole */
    uint32_t flags; /* LTI_QUAD_PART, or none */
} picture;

/* For numbers from 0 to the size of a page. */
static inline int16_t round_up(float value)
{
    int whole = (int)value;
    return (int16_t)(whole + ((float)whole < value));
}

static inline bool find_picture(lt_frame *frame, lt_image handle, lt_rect source, picture *found)
{
    lti_image *image = lti_image_to_show(frame, handle);
    if (!image)
        return false;
    lti_edges all = image->texels;
    *found =
        (picture){ image, all, image->bounds, { all.right - all.left, all.bottom - all.top }, 0 };
    if (source.width == 0 && source.height == 0)
        return true;
    if (!(source.width > 0 && source.height > 0))
        return false;
    found->size = (lt_vec2){ source.width, source.height };
    if (image->slot.id != handle.id)
        return true;
    float left = all.left + source.x, top = all.top + source.y;
    float right = left + source.width, bottom = top + source.height;
    lti_edges part = { SDL_max(left, all.left), SDL_max(top, all.top), SDL_min(right, all.right),
                       SDL_min(bottom, all.bottom) };
    if (!(right > part.left && left < part.right && bottom > part.top && top < part.bottom))
        return false;
    found->texels = part;
    found->bounds = (lti_bounds){ (int16_t)part.left, (int16_t)part.top, round_up(part.right),
                                  round_up(part.bottom) };
    found->flags = LTI_QUAD_PART;
    return true;
}

/* One side of a source, in a page's pixels. */
typedef struct side {
    float from, to;
    int first, end;
} side;

/* The same side in a copy, where the image starts at `copy_start`. Its bounds leave out the texels
 * that have some of a neighbouring cell in them. */
static side halve_side(side s, int start, int length, int times, int copy_start)
{
    int step = 1 << times, end = s.end - start;
    return (side){ (float)copy_start + (s.from - (float)start) / (float)step,
                   (float)copy_start + (s.to - (float)start) / (float)step,
                   copy_start + ((s.first - start + step - 1) >> times),
                   copy_start + ((end == length ? end + step - 1 : end) >> times) };
}

static int count_halvings(side s, int start, int length, float pixels)
{
    int times = 0;
    for (float texels = s.to - s.from; pixels < texels * LEAST_DENSITY && 1 << times < length;
         texels /= 2) {
        side smaller = halve_side(s, start, length, times + 1, 0);
        if (smaller.end <= smaller.first)
            break;
        times++;
    }
    return times;
}

/* Adds a quad that was made for the image itself, but shows this copy. */
static void add_from_copy(lt_frame *frame, lti_image *image, lti_quad quad, lti_copy_key key,
                          bool smooth)
{
    lti_place copy = lti_image_copy(frame, image, key);
    lti_quad *added = copy.page ? lti_frame_add_quad(frame, copy.page, smooth) : NULL;
    if (!added)
        return;
    SDL_Rect rect = image->place.rect;
    lti_edges s = quad.picture.source;
    lti_bounds b = quad.bounds;
    side x = halve_side((side){ s.left, s.right, b.left, b.right }, rect.x, rect.w, key.halved_x,
                        copy.rect.x);
    side y = halve_side((side){ s.top, s.bottom, b.top, b.bottom }, rect.y, rect.h, key.halved_y,
                        copy.rect.y);
    quad.picture.source = (lti_edges){ x.from, y.from, x.to, y.to };
    quad.bounds =
        (lti_bounds){ (int16_t)x.first, (int16_t)y.first, (int16_t)x.end, (int16_t)y.end };
    quad.flags |= (uint32_t)(key.halved_x | key.halved_y << 4) << LTI_QUAD_HALVED_X;
    *added = quad;
}

/* A quad that flashes, or that shows many texels in few pixels. */
static void add_unusual(lt_frame *frame, lti_image *image, lti_quad quad, lt_vec2 pixels,
                        bool smooth)
{
    SDL_Rect rect = image->place.rect;
    lti_edges s = quad.picture.source;
    lti_bounds b = quad.bounds;
    lti_copy_key key = { .kind = LTI_COPY_SHRUNK };
    if (smooth) {
        key.halved_x =
            count_halvings((side){ s.left, s.right, b.left, b.right }, rect.x, rect.w, pixels.x);
        key.halved_y =
            count_halvings((side){ s.top, s.bottom, b.top, b.bottom }, rect.y, rect.h, pixels.y);
    }
    if (frame->pen.blend == LT_BLEND_MULTIPLY)
        quad.flash = 0;
    uint32_t share = quad.flash & 255, alpha = quad.picture.tint & 255;
    if (!share || frame->gfx->device->flashes) {
        add_from_copy(frame, image, quad, key, smooth);
        return;
    }
    /* The picture is dimmed by as much as its silhouette then adds. */
    quad.picture.tint = (lti_pixel_times(quad.picture.tint, 255 - share) & ~(lt_color)255) | alpha;
    add_from_copy(frame, image, quad, key, smooth);
    quad.picture.tint = (quad.flash & ~(lt_color)255) | lti_pixel_times(share, alpha);
    quad.flags |= LTI_QUAD_ADDS;
    key.kind = LTI_COPY_SILHOUETTE;
    add_from_copy(frame, image, quad, key, smooth);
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

/* How a picture is drawn. */
typedef struct look {
    lti_edges box; /* in pixels, from `at` */
    lt_vec2 at;
    float angle;
    unsigned flip;
    lt_color tint, flash;
    bool smooth;
} look;

static inline void fill_quad(lti_quad *quad, const picture *p, const look *l, uint32_t flags)
{
    quad->picture.box = l->box;
    quad->picture.source = p->texels;
    quad->picture.at = l->at;
    quad->picture.angle = l->angle;
    quad->picture.tint = l->tint ? l->tint : LT_WHITE;
    quad->bounds = p->bounds;
    quad->flash = l->flash;
    quad->flags = flags | p->flags | (l->flip & LTI_QUAD_FLIPS);
}

SDL_FORCE_INLINE void add_picture(lt_frame *frame, picture *p, const look *l)
{
    lt_vec2 pixels = { l->box.right - l->box.left, l->box.bottom - l->box.top };
    if (l->flip & LT_FLIP_DIAGONAL)
        pixels = (lt_vec2){ pixels.y, pixels.x };
    if (!l->smooth && l->angle == 0)
        p->texels = break_ties(p->texels, pixels);
    if (l->flash || (l->smooth && (pixels.x < p->size.x * LEAST_DENSITY ||
                                   pixels.y < p->size.y * LEAST_DENSITY))) {
        lti_quad quad;
        fill_quad(&quad, p, l, frame->pen.flags);
        add_unusual(frame, p->image, quad, pixels, l->smooth);
        return;
    }
    lti_quad *quad = lti_frame_add_quad(frame, p->image->place.page, l->smooth);
    if (quad)
        fill_quad(quad, p, l, frame->pen.flags);
}

void lt_draw_sprite(lt_frame *frame, const lt_sprite *sprite)
{
    picture p;
    if (!sprite)
        lti_frame_has(frame, sprite, "lt_draw_sprite", "a sprite");
    if (!sprite || !find_picture(frame, sprite->image, sprite->source, &p))
        return;
    lt_vec2 natural = sprite->flip & LT_FLIP_DIAGONAL ? (lt_vec2){ p.size.y, p.size.x } : p.size;
    lt_vec2 size = sprite->size.x == 0 && sprite->size.y == 0 ? natural : sprite->size;
    if (sprite->scale != 0)
        size = lt_scale2(size, sprite->scale);
    if (!(size.x > 0 && size.y > 0))
        return;
    lt_vec2 corner = { -sprite->origin.x * size.x, -sprite->origin.y * size.y };
    look l = { .angle = sprite->angle,
               .flip = sprite->flip,
               .tint = sprite->tint,
               .flash = sprite->flash,
               .smooth = lti_is_smooth(frame, sprite->filter) };
    if (l.angle == 0) {
        corner = lt_add2(corner, sprite->at);
        l.box = lti_rect_to_pixels(frame, (lt_rect){ corner.x, corner.y, size.x, size.y });
        if (!lti_is_visible(frame, l.box))
            return;
        if (!l.smooth)
            l.box = lti_snap_edges(l.box);
    } else {
        float scale = lti_pixel_scale(frame);
        float reach = (fabsf(corner.x) + size.x + fabsf(corner.y) + size.y) * scale;
        l.at = lti_to_pixels(frame, sprite->at);
        if (!lti_is_visible_around(frame, l.at, reach) || !isfinite(l.angle))
            return;
        l.box = (lti_edges){ corner.x * scale, corner.y * scale, (corner.x + size.x) * scale,
                             (corner.y + size.y) * scale };
    }
    add_picture(frame, &p, &l);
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
    look l = { .box = lti_snap_edges((lti_edges){ low.x, low.y, high.x, high.y }),
               .flip = flip,
               .tint = tint,
               .smooth = lti_is_smooth(frame, LT_FILTER_DEFAULT) };
    picture p;
    if (l.box.right > l.box.left && l.box.bottom > l.box.top && lti_is_visible(frame, l.box) &&
        find_picture(frame, image, source, &p))
        add_picture(frame, &p, &l);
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
    if (!lti_frame_has(frame, backdrop, "lt_draw_backdrop", "a backdrop") ||
        !find_picture(frame, backdrop->image, whole, &p) || !(backdrop->scale >= 0))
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
