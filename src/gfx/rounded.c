/* Rectangles, and the shapes that are rectangles with round corners: circles, rings, lines and
 * glows. An edge is smoothed by a band, one pixel wide, across which the colour fades. */
#include "gfx/state.h"

enum {
    MOST_CORNER_STEPS = 96,
    MOST_POINTS = 4 * (MOST_CORNER_STEPS + 1),
    GLOW_BANDS = 6
};

/* In pixels. */
typedef struct rounded {
    lt_vec2 center, half;
    float radius;
    lt_vec2 axis; /* its own x axis */
} rounded;

/* The colour at a distance outside the edge. */
typedef struct stop {
    float distance;
    lt_color color;
} stop;

void lt_draw_gradient(lt_frame *frame, lt_rect rect, lt_color top, lt_color bottom)
{
    lti_edges box = lti_rect_to_pixels(frame, rect);
    if (!(rect.width > 0 && rect.height > 0) || !lti_is_visible(frame, box))
        return;
    box = lti_snap_edges(box);
    box.right = SDL_max(box.right, box.left + 1);
    box.bottom = SDL_max(box.bottom, box.top + 1);
    if (!lti_frame_begin_shape(frame, box))
        return;

    /* Cut to the clip, since a graphics card loses precision on corners that are far away. */
    lti_edges clip = frame->pen.visible;
    lti_edges cut = { SDL_max(box.left, clip.left), SDL_max(box.top, clip.top),
                      SDL_min(box.right, clip.right), SDL_min(box.bottom, clip.bottom) };
    lt_color first = lti_premultiply(top), last = lti_premultiply(bottom);
    lt_color colors[4] = { first, first, last, last };
    float height = box.bottom - box.top;
    if (first != last && cut.top != box.top)
        colors[0] = colors[1] = lt_color_lerp(first, last, (cut.top - box.top) / height);
    if (first != last && cut.bottom != box.bottom)
        colors[2] = colors[3] = lt_color_lerp(first, last, (cut.bottom - box.top) / height);
    lt_vec2 corners[4];
    lti_set_corners(corners, cut);
    lti_frame_add_plain(frame, corners, colors);
}

void lt_draw_rect(lt_frame *frame, lt_rect rect, lt_color color)
{
    lt_draw_gradient(frame, rect, color, color);
}

/* The outline at a distance outside the edge, clockwise, with steps + 1 points to a corner. */
static void trace(const rounded *shape, float distance, const lt_vec2 *quarter, int steps,
                  lt_vec2 *points)
{
    lt_vec2 half = { fmaxf(shape->half.x + distance, 0), fmaxf(shape->half.y + distance, 0) };
    float radius = fmaxf(shape->radius + distance, 0);
    lt_vec2 axis = shape->axis;
    for (int corner = 0; corner < 4; corner++) {
        lt_vec2 sign = { corner == 0 || corner == 3 ? 1.0f : -1.0f, corner < 2 ? 1.0f : -1.0f };
        for (int i = 0; i <= steps; i++) {
            lt_vec2 normal = quarter[corner % 2 ? steps - i : i];
            float x = sign.x * (half.x - radius + normal.x * radius);
            float y = sign.y * (half.y - radius + normal.y * radius);
            *points++ = (lt_vec2){ shape->center.x + x * axis.x - y * axis.y,
                                   shape->center.y + x * axis.y + y * axis.x };
        }
    }
}

static void fill_inside(lt_frame *frame, const lt_vec2 *points, int count, lt_color color)
{
    lt_color colors[4] = { color, color, color, color };
    for (int i = 0; i < count / 2 - 1; i++) {
        lt_vec2 corners[4] = { points[i], points[i + 1], points[count - 2 - i],
                               points[count - 1 - i] };
        lti_frame_add_plain(frame, corners, colors);
    }
}

/* The stops run outwards. The first one's colour also fills all that is inside it. */
static void draw_bands(lt_frame *frame, const rounded *shape, const stop *stops, int stop_count)
{
    float outermost = stops[stop_count - 1].distance;
    lt_vec2 axis = { fabsf(shape->axis.x), fabsf(shape->axis.y) }, at = shape->center;
    lt_vec2 reach = { shape->half.x * axis.x + shape->half.y * axis.y + outermost,
                      shape->half.x * axis.y + shape->half.y * axis.x + outermost };
    if (!lti_frame_begin_shape(
            frame, (lti_edges){ at.x - reach.x, at.y - reach.y, at.x + reach.x, at.y + reach.y }))
        return;

    /* This many steps keep a chord within a tenth of a pixel of its arc. */
    int steps = (int)fminf(ceilf(1.8f * sqrtf(shape->radius + outermost)), MOST_CORNER_STEPS);
    lt_vec2 quarter[MOST_CORNER_STEPS + 1] = { { 1, 0 } };
    lt_vec2 turn = lt_direction2(LT_PI / 2 / (float)steps);
    for (int i = 1; i < steps; i++)
        quarter[i] = (lt_vec2){ quarter[i - 1].x * turn.x - quarter[i - 1].y * turn.y,
                                quarter[i - 1].x * turn.y + quarter[i - 1].y * turn.x };
    quarter[steps] = (lt_vec2){ 0, 1 };

    int count = 4 * (steps + 1);
    lt_vec2 *outlines = lti_frame_scratch(frame, sizeof(lt_vec2) * 2 * MOST_POINTS);
    if (!outlines)
        return;
    lt_vec2 *inner = outlines, *outer = outlines + MOST_POINTS;
    trace(shape, stops[0].distance, quarter, steps, inner);
    lt_color inside = lti_premultiply(stops[0].color);
    if (inside)
        fill_inside(frame, inner, count, inside);
    for (int band = 1; band < stop_count; band++) {
        trace(shape, stops[band].distance, quarter, steps, outer);
        lt_color outside = lti_premultiply(stops[band].color);
        lt_color colors[4] = { inside, inside, outside, outside };
        for (int i = count - 1, next = 0; next < count; i = next++) {
            lt_vec2 corners[4] = { inner[i], inner[next], outer[next], outer[i] };
            lti_frame_add_plain(frame, corners, colors);
        }
        lt_vec2 *spare = inner;
        inner = outer;
        outer = spare;
        inside = outside;
    }
}

static rounded from_edges(lti_edges box, float radius)
{
    lt_vec2 half = { (box.right - box.left) / 2, (box.bottom - box.top) / 2 };
    return (rounded){ { box.left + half.x, box.top + half.y },
                      half,
                      fmaxf(fminf(radius, fminf(half.x, half.y)), 0),
                      { 1, 0 } };
}

static rounded from_rect(const lt_frame *frame, lt_rect rect, float radius)
{
    return from_edges(lti_rect_to_pixels(frame, rect), radius * lti_pixel_scale(frame));
}

static rounded from_circle(const lt_frame *frame, lt_vec2 center, float radius)
{
    radius *= lti_pixel_scale(frame);
    return (rounded){ lti_to_pixels(frame, center), { radius, radius }, radius, { 1, 0 } };
}

/* What is thinner than a pixel is drawn a pixel thick, and fainter. */
static void fill(lt_frame *frame, rounded shape, lt_color color)
{
    if (!(shape.half.x > 0 && shape.half.y > 0))
        return;
    color = lt_color_fade(color, fminf(2 * shape.half.x, 1) * fminf(2 * shape.half.y, 1));
    shape.half = (lt_vec2){ fmaxf(shape.half.x, 0.5f), fmaxf(shape.half.y, 0.5f) };
    stop stops[] = { { -0.5f, color }, { 0.5f, 0 } };
    draw_bands(frame, &shape, stops, 2);
}

/* The width is in pixels. */
static void stroke(lt_frame *frame, rounded shape, float width, lt_color color)
{
    if (!(width >= 0 && shape.half.x > 0 && shape.half.y > 0))
        return;
    if (width > 0 && width < 1)
        color = lt_color_fade(color, width);
    width = fmaxf(width, 1);
    stop stops[] = {
        { -width - 0.5f, 0 }, { -width + 0.5f, color }, { -0.5f, color }, { 0.5f, 0 }
    };
    if (width >= fminf(shape.half.x, shape.half.y))
        fill(frame, shape, color);
    else
        draw_bands(frame, &shape, stops, 4);
}

void lt_draw_rounded(lt_frame *frame, lt_rect rect, float radius, lt_color color)
{
    fill(frame, from_rect(frame, rect, radius), color);
}

void lt_draw_border(lt_frame *frame, lt_rect rect, float radius, float width, lt_color color)
{
    width *= lti_pixel_scale(frame);
    if (radius > 0) {
        stroke(frame, from_rect(frame, rect, radius), width, color);
        return;
    }
    /* A square border lines up with lt_draw_rect(). */
    lti_edges box = lti_snap_edges(lti_rect_to_pixels(frame, rect));
    stroke(frame, from_edges(box, 0), width > 1 ? lti_snap(width) : width, color);
}

void lt_draw_glow(lt_frame *frame, lt_rect rect, float radius, float spread, lt_color color)
{
    if (!(rect.width >= 0 && rect.height >= 0 && spread >= 0))
        return;
    rounded shape = from_rect(frame, rect, radius);
    spread = fmaxf(spread * lti_pixel_scale(frame), 1);
    stop stops[GLOW_BANDS + 1];
    for (int i = 0; i <= GLOW_BANDS; i++) {
        float left = 1 - (float)i / GLOW_BANDS;
        stops[i] =
            (stop){ spread * (1 - left), lt_color_fade(color, left * left * (0.5f + left / 2)) };
    }
    draw_bands(frame, &shape, stops, GLOW_BANDS + 1);
}

void lt_draw_circle(lt_frame *frame, lt_vec2 center, float radius, lt_color color)
{
    fill(frame, from_circle(frame, center, radius), color);
}

void lt_draw_ring(lt_frame *frame, lt_vec2 center, float radius, float width, lt_color color)
{
    stroke(frame, from_circle(frame, center, radius), width * lti_pixel_scale(frame), color);
}

void lt_draw_line(lt_frame *frame, lt_vec2 from, lt_vec2 to, float width, lt_color color)
{
    from = lti_to_pixels(frame, from);
    to = lti_to_pixels(frame, to);
    float radius = width == 0 ? 0.5f : width * lti_pixel_scale(frame) / 2;
    lt_vec2 along = lt_sub2(to, from);
    float length = lt_length2(along);
    lt_vec2 axis = length > 0 ? lt_scale2(along, 1 / length) : (lt_vec2){ 1, 0 };
    fill(frame,
         (rounded){ lt_lerp2(from, to, 0.5f), { length / 2 + radius, radius }, radius, axis },
         color);
}
