/* Chooses the copies that a quad shows in place of its image. */
#include "gfx/state.h"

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
    for (float texels = s.to - s.from; pixels < texels * LTI_LEAST_DENSITY && 1 << times < length;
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

void lti_frame_add_from_copies(lt_frame *frame, lti_image *image, const lti_quad *made,
                               lt_vec2 pixels, bool smooth)
{
    lti_quad quad = *made;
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
