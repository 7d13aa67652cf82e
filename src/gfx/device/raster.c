#include "gfx/device/raster.h"

#include <string.h>

/* What varies across a triangle: colour from 0 to 255, and the place on the page in pixels. */
enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    U,
    V
};

/* The first pixel whose centre is at or past an edge, kept within low and high. */
static int pixel_at(double edge, int low, int high)
{
    edge -= 0.5;
    return !(edge > low) ? low : edge >= high ? high : (int)ceil(edge);
}

typedef struct vertex {
    lt_vec2 at;
    double values[LTI_RASTER_VALUES];
} vertex;

static void find_vertices(const lti_quad *quad, vertex vertices[4])
{
    bool plain = quad->flags & LTI_QUAD_PLAIN;
    lt_vec2 corners[4], texels[4] = { { 0, 0 } };
    if (plain) {
        memcpy(corners, quad->plain.corner, sizeof corners);
    } else {
        lti_quad_corners(quad, corners);
        lti_set_corners(texels, quad->picture.source);
    }
    for (int i = 0; i < 4; i++) {
        lt_color color = plain ? quad->plain.color[i] : lti_premultiply(quad->picture.tint);
        vertices[i] = (vertex){ corners[i], { [U] = texels[i].x, [V] = texels[i].y } };
        for (int channel = RED; channel <= ALPHA; channel++)
            vertices[i].values[channel] = color >> (24 - 8 * channel) & 255;
    }
}

/* Sets up vertices 0, second and second + 1. False if they enclose nothing. */
static bool set_up(lti_triangle *t, const vertex vertices[4], int second)
{
    const double *values[3];
    for (int i = 0; i < 3; i++) {
        const vertex *v = &vertices[i ? second + i - 1 : 0];
        t->corner[i] = v->at;
        values[i] = v->values;
    }
    double x1 = (double)t->corner[1].x - t->corner[0].x,
           y1 = (double)t->corner[1].y - t->corner[0].y;
    double x2 = (double)t->corner[2].x - t->corner[0].x,
           y2 = (double)t->corner[2].y - t->corner[0].y;
    double area = x1 * y2 - x2 * y1;
    if (!(fabs(area) > 1e-9))
        return false;
    for (int i = 0; i < LTI_RASTER_VALUES; i++) {
        double to_1 = values[1][i] - values[0][i], to_2 = values[2][i] - values[0][i];
        t->value[i] = (float)values[0][i];
        t->per_x[i] = (float)((to_1 * y2 - to_2 * y1) / area);
        t->per_y[i] = (float)((to_2 * x1 - to_1 * x2) / area);
    }
    return true;
}

/* An edge is always followed downwards, so triangles that share it agree on every pixel. */
static lti_span find_span(const lti_triangle *t, int row, SDL_Rect clip)
{
    double y = row + 0.5, left = HUGE_VAL, right = -HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        lt_vec2 a = t->corner[i], b = t->corner[(i + 1) % 3];
        lt_vec2 top = a.y < b.y ? a : b, bottom = a.y < b.y ? b : a;
        if (y >= top.y && y < bottom.y) {
            double x =
                top.x + ((double)bottom.x - top.x) * (y - top.y) / ((double)bottom.y - top.y);
            left = SDL_min(left, x);
            right = SDL_max(right, x);
        }
    }
    return (lti_span){ pixel_at(left, clip.x, clip.x + clip.w),
                       pixel_at(right, clip.x, clip.x + clip.w) };
}

static const uint8_t *texel(const lti_raster *raster, int x, int y)
{
    lti_bounds bounds = raster->quad->bounds;
    x = SDL_clamp(x, bounds.left, bounds.right - 1);
    y = SDL_clamp(y, bounds.top, bounds.bottom - 1);
    return raster->page->pixels + ((size_t)y * (size_t)raster->page->width + (size_t)x) * 4;
}

/* Multiplies a colour by the page's at (u, v). */
static void apply_texture(const lti_raster *raster, float u, float v, float *color)
{
    u = u > 0 ? SDL_min(u, (float)raster->page->width) : 0;
    v = v > 0 ? SDL_min(v, (float)raster->page->height) : 0;
    if (!raster->smooth) {
        const uint8_t *nearest = texel(raster, (int)u, (int)v);
        for (int i = 0; i < 4; i++)
            color[i] *= (float)nearest[i] * (1.0f / 255);
        return;
    }
    int x = (int)(u + 0.5f), y = (int)(v + 0.5f);
    float across = u + 0.5f - (float)x, down = v + 0.5f - (float)y;
    const uint8_t *a = texel(raster, x - 1, y - 1), *b = texel(raster, x, y - 1);
    const uint8_t *c = texel(raster, x - 1, y), *d = texel(raster, x, y);
    for (int i = 0; i < 4; i++)
        color[i] *=
            lt_lerp(lt_lerp(a[i], b[i], across), lt_lerp(c[i], d[i], across), down) * (1.0f / 255);
}

static void shade_span(const lti_raster *raster, const lti_triangle *t, lti_span pixels, int row,
                       uint8_t *to)
{
    float start[LTI_RASTER_VALUES];
    for (int i = 0; i < LTI_RASTER_VALUES; i++)
        start[i] = t->value[i] + t->per_x[i] * ((float)pixels.first + 0.5f - t->corner[0].x) +
                   t->per_y[i] * ((float)row + 0.5f - t->corner[0].y);
    for (int x = 0; x < pixels.end - pixels.first; x++, to += 4) {
        float color[4], step = (float)x;
        for (int i = RED; i <= ALPHA; i++)
            color[i] = start[i] + t->per_x[i] * step;
        if (raster->page)
            apply_texture(raster, start[U] + t->per_x[U] * step, start[V] + t->per_x[V] * step,
                          color);
        for (int i = RED; raster->flash_share > 0 && i < ALPHA; i++)
            color[i] = lt_lerp(color[i], raster->flash[i] * color[ALPHA], raster->flash_share);
        if (raster->quad->flags & LTI_QUAD_ADDS)
            color[ALPHA] = 0;
        for (int i = RED; i <= ALPHA; i++)
            to[i] = (uint8_t)(color[i] > 0 ? SDL_min(color[i], 255) + 0.5f : 0);
    }
}

void lti_raster_shade(const lti_raster *raster, SDL_Rect area, uint8_t *pixels, int pitch)
{
    for (int y = 0; y < area.h; y++) {
        uint8_t *row = pixels + (ptrdiff_t)y * pitch;
        if (raster->copies) {
            memcpy(row, texel(raster, area.x + raster->shift.x, area.y + y + raster->shift.y),
                   (size_t)area.w * 4);
            continue;
        }
        memset(row, 0, (size_t)area.w * 4);
        for (int i = 0; i < raster->count; i++) {
            lti_span part = raster->triangles[i].spans[y];
            part = (lti_span){ SDL_max(part.first, area.x), SDL_min(part.end, area.x + area.w) };
            if (part.first < part.end)
                shade_span(raster, &raster->triangles[i], part, area.y + y,
                           row + (ptrdiff_t)(part.first - area.x) * 4);
        }
    }
}

lti_span lti_raster_band(lti_raster *raster, int top, int height)
{
    SDL_Rect clip = raster->bounds;
    lti_span all = { clip.x + clip.w, clip.x };
    for (int i = 0; i < raster->count; i++) {
        lti_triangle *t = &raster->triangles[i];
        for (int y = 0; y < height; y++) {
            lti_span part = t->spans[y] = find_span(t, top + y, clip);
            if (part.first < part.end)
                all = (lti_span){ SDL_min(all.first, part.first), SDL_max(all.end, part.end) };
        }
    }
    return all;
}

static SDL_Rect find_bounds(const vertex vertices[4], SDL_Rect clip)
{
    lt_vec2 low = vertices[0].at, high = low;
    for (int i = 1; i < 4; i++) {
        lt_vec2 at = vertices[i].at;
        low = (lt_vec2){ SDL_min(low.x, at.x), SDL_min(low.y, at.y) };
        high = (lt_vec2){ SDL_max(high.x, at.x), SDL_max(high.y, at.y) };
    }
    int left = pixel_at(low.x, clip.x, clip.x + clip.w),
        top = pixel_at(low.y, clip.y, clip.y + clip.h);
    return (SDL_Rect){ left, top, pixel_at(high.x, clip.x, clip.x + clip.w) - left,
                       pixel_at(high.y, clip.y, clip.y + clip.h) - top };
}

/* Whether each pixel shows exactly one texel, as with most text, so that no filter is needed. */
static bool is_exact(const lti_quad *quad)
{
    lti_edges box = quad->picture.box, source = quad->picture.source;
    return quad->picture.angle == 0 && !(quad->flags & LT_FLIP_DIAGONAL) &&
           box.right - box.left == source.right - source.left &&
           box.bottom - box.top == source.bottom - source.top && lti_is_whole(box.left) &&
           lti_is_whole(box.top) && lti_is_whole(source.left) && lti_is_whole(source.top);
}

/* A source may have been nudged to break ties, by far less than decides which texel is nearest. */
static bool is_shifted_by(int shift, float source_low, float source_high, float low, float high)
{
    return fabsf(source_low - low - (float)shift) < 0.25f &&
           fabsf(source_high - high - (float)shift) < 0.25f;
}

static bool find_shift(lti_raster *raster, const vertex vertices[4])
{
    const lti_quad *quad = raster->quad;
    if (!raster->page || raster->smooth || quad->picture.angle != 0 ||
        quad->picture.tint != LT_WHITE || (quad->flags & (LTI_QUAD_FLIPS | LTI_QUAD_ADDS)) ||
        (quad->flash & 255) != 0)
        return false;
    lti_edges source = quad->picture.source;
    lt_vec2 low = vertices[0].at, high = vertices[2].at;
    if (!(fabsf(low.x) < INT16_MAX && fabsf(low.y) < INT16_MAX))
        return false;
    SDL_Point shift = raster->shift =
        (SDL_Point){ (int)lti_snap(source.left - low.x), (int)lti_snap(source.top - low.y) };
    SDL_Rect area = raster->bounds;
    return is_shifted_by(shift.x, source.left, source.right, low.x, high.x) &&
           is_shifted_by(shift.y, source.top, source.bottom, low.y, high.y) &&
           area.x + shift.x >= quad->bounds.left && area.x + area.w + shift.x <= quad->bounds.right;
}

bool lti_raster_start(lti_raster *raster, const lti_run *run, const lti_quad *quad)
{
    vertex vertices[4];
    find_vertices(quad, vertices);
    raster->bounds = find_bounds(vertices, run->clip);
    if (SDL_RectEmpty(&raster->bounds))
        return false;
    raster->quad = quad;
    raster->page = quad->flags & LTI_QUAD_PLAIN ? NULL : run->page;
    raster->smooth = raster->page && run->smooth && !is_exact(quad);
    raster->copies = find_shift(raster, vertices);
    for (int i = RED; i < ALPHA; i++)
        raster->flash[i] = (float)(quad->flash >> (24 - 8 * i) & 255) / 255;
    raster->flash_share = (float)(quad->flash & 255) / 255;
    raster->count = set_up(&raster->triangles[0], vertices, 1);
    raster->count += set_up(&raster->triangles[raster->count], vertices, 2);
    return raster->count > 0;
}
