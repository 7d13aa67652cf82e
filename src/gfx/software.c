/* SDL's software renderer rounds every vertex to a whole pixel and does not filter triangles, which
 * would make curves lumpy and tiles uneven. So quads are turned into pixels here, by a graphics
 * card's rules, a band at a time, and SDL only blends the bands. */
#include "gfx/batch.h"

#include <string.h>

enum {
    BAND_WIDTH = 1024,
    BAND_HEIGHT = 16 /* a slanted sliver wastes little of a band this low */
};

/* What varies across a triangle: colour from 0 to 255, and the place on the page in pixels. */
enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    U,
    V,
    VALUE_COUNT
};

typedef struct span {
    int first, end;
} span;

typedef struct triangle {
    lt_vec2 corner[3];
    float value[VALUE_COUNT], per_x[VALUE_COUNT], per_y[VALUE_COUNT]; /* from corner 0 */
    span spans[BAND_HEIGHT];
} triangle;

/* The first pixel whose centre is at or past an edge, kept within low and high. */
static int pixel_at(double edge, int low, int high)
{
    edge -= 0.5;
    return !(edge > low) ? low : edge >= high ? high : (int)ceil(edge);
}

static void corner_values(const lti_run *run, const lti_quad *quad, int corner, double *values)
{
    for (int i = RED; i <= ALPHA; i++)
        values[i] = quad->color[corner] >> (24 - 8 * i) & 255;
    values[U] = corner == 0 || corner == 3 ? quad->uv.left : quad->uv.right;
    values[V] = corner < 2 ? quad->uv.top : quad->uv.bottom;
    values[U] *= run->page ? run->page->width : 0;
    values[V] *= run->page ? run->page->height : 0;
}

/* Sets up corners 0, second and second + 1 of the quad. False if they enclose nothing. */
static bool set_up(triangle *t, const lti_run *run, const lti_quad *quad, int second)
{
    double values[3][VALUE_COUNT];
    for (int i = 0; i < 3; i++) {
        int corner = i ? second + i - 1 : 0;
        t->corner[i] = quad->corner[corner];
        corner_values(run, quad, corner, values[i]);
    }
    double x1 = (double)t->corner[1].x - t->corner[0].x,
           y1 = (double)t->corner[1].y - t->corner[0].y;
    double x2 = (double)t->corner[2].x - t->corner[0].x,
           y2 = (double)t->corner[2].y - t->corner[0].y;
    double area = x1 * y2 - x2 * y1;
    if (!(fabs(area) > 1e-9))
        return false;
    for (int i = 0; i < VALUE_COUNT; i++) {
        double to_1 = values[1][i] - values[0][i], to_2 = values[2][i] - values[0][i];
        t->value[i] = (float)values[0][i];
        t->per_x[i] = (float)((to_1 * y2 - to_2 * y1) / area);
        t->per_y[i] = (float)((to_2 * x1 - to_1 * x2) / area);
    }
    return true;
}

/* An edge is always followed downwards, so triangles that share it agree on every pixel. */
static span find_span(const triangle *t, int row, SDL_Rect clip)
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
    return (span){ pixel_at(left, clip.x, clip.x + clip.w),
                   pixel_at(right, clip.x, clip.x + clip.w) };
}

static const uint8_t *texel(const lti_page *page, int x, int y)
{
    x = SDL_clamp(x, 0, page->width - 1);
    y = SDL_clamp(y, 0, page->height - 1);
    return page->pixels + ((size_t)y * (size_t)page->width + (size_t)x) * 4;
}

/* Multiplies a colour by the page's at (u, v). */
static void apply_texture(const lti_run *run, float u, float v, float *color)
{
    const lti_page *page = run->page;
    u = u > 0 ? SDL_min(u, (float)page->width) : 0;
    v = v > 0 ? SDL_min(v, (float)page->height) : 0;
    if (!run->smooth) {
        const uint8_t *nearest = texel(page, (int)u, (int)v);
        for (int i = 0; i < 4; i++)
            color[i] *= (float)nearest[i] * (1.0f / 255);
        return;
    }
    int x = (int)(u + 0.5f), y = (int)(v + 0.5f);
    float across = u + 0.5f - (float)x, down = v + 0.5f - (float)y;
    const uint8_t *a = texel(page, x - 1, y - 1), *b = texel(page, x, y - 1);
    const uint8_t *c = texel(page, x - 1, y), *d = texel(page, x, y);
    for (int i = 0; i < 4; i++)
        color[i] *=
            lt_lerp(lt_lerp(a[i], b[i], across), lt_lerp(c[i], d[i], across), down) * (1.0f / 255);
}

static void shade_span(const lti_run *run, const triangle *t, span pixels, int row, uint8_t *to)
{
    float start[VALUE_COUNT];
    for (int i = 0; i < VALUE_COUNT; i++)
        start[i] = t->value[i] + t->per_x[i] * ((float)pixels.first + 0.5f - t->corner[0].x) +
                   t->per_y[i] * ((float)row + 0.5f - t->corner[0].y);
    for (int x = 0; x < pixels.end - pixels.first; x++, to += 4) {
        float color[4], step = (float)x;
        for (int i = RED; i <= ALPHA; i++)
            color[i] = start[i] + t->per_x[i] * step;
        if (run->page)
            apply_texture(run, start[U] + t->per_x[U] * step, start[V] + t->per_x[V] * step, color);
        for (int i = RED; i <= ALPHA; i++)
            to[i] = (uint8_t)(color[i] > 0 ? SDL_min(color[i], 255) + 0.5f : 0);
    }
}

static void swap_red_and_blue(uint8_t *pixel, int count)
{
    for (; count > 0; count--, pixel += 4) {
        uint8_t red = pixel[RED];
        pixel[RED] = pixel[BLUE];
        pixel[BLUE] = red;
    }
}

/* In the renderer's own order of channels, or SDL would convert each band on the way. */
static SDL_Texture *make_band(SDL_Renderer *renderer)
{
    const SDL_PixelFormat *format = SDL_GetPointerProperty(
        SDL_GetRendererProperties(renderer), SDL_PROP_RENDERER_TEXTURE_FORMATS_POINTER, NULL);
    while (format && *format != SDL_PIXELFORMAT_UNKNOWN && *format != SDL_PIXELFORMAT_RGBA32)
        format++;
    return SDL_CreateTexture(renderer, format && *format ? *format : SDL_PIXELFORMAT_BGRA32,
                             SDL_TEXTUREACCESS_STREAMING, BAND_WIDTH, BAND_HEIGHT);
}

static bool blend_band(lti_batch *batch, const lti_run *run, const triangle *triangles, int count,
                       SDL_Rect area)
{
    void *pixels;
    int pitch;
    if (!SDL_LockTexture(batch->band, &(SDL_Rect){ 0, 0, area.w, area.h }, &pixels, &pitch))
        return false;
    for (int y = 0; y < area.h; y++) {
        uint8_t *row = (uint8_t *)pixels + (ptrdiff_t)y * pitch;
        memset(row, 0, (size_t)area.w * 4);
        for (int i = 0; i < count; i++) {
            span part = triangles[i].spans[y];
            part = (span){ SDL_max(part.first, area.x), SDL_min(part.end, area.x + area.w) };
            if (part.first < part.end)
                shade_span(run, &triangles[i], part, area.y + y,
                           row + (ptrdiff_t)(part.first - area.x) * 4);
        }
        if (batch->band->format == SDL_PIXELFORMAT_BGRA32)
            swap_red_and_blue(row, area.w);
    }
    SDL_UnlockTexture(batch->band);
    SDL_FRect to, from = { 0, 0, (float)area.w, (float)area.h };
    SDL_RectToFRect(&area, &to);
    return SDL_RenderTexture(batch->renderer, batch->band, &from, &to);
}

/* Finds the triangles' spans in these rows, and returns the span that holds them all. */
static span find_spans(triangle *triangles, int count, int top, int height, SDL_Rect clip)
{
    span all = { clip.x + clip.w, clip.x };
    for (int i = 0; i < count; i++) {
        for (int y = 0; y < height; y++) {
            span part = triangles[i].spans[y] = find_span(&triangles[i], top + y, clip);
            if (part.first < part.end)
                all = (span){ SDL_min(all.first, part.first), SDL_max(all.end, part.end) };
        }
    }
    return all;
}

static SDL_Rect find_bounds(const lti_quad *quad, SDL_Rect clip)
{
    lt_vec2 low = quad->corner[0], high = low;
    for (int i = 1; i < 4; i++) {
        lt_vec2 at = quad->corner[i];
        low = (lt_vec2){ SDL_min(low.x, at.x), SDL_min(low.y, at.y) };
        high = (lt_vec2){ SDL_max(high.x, at.x), SDL_max(high.y, at.y) };
    }
    int left = pixel_at(low.x, clip.x, clip.x + clip.w),
        top = pixel_at(low.y, clip.y, clip.y + clip.h);
    return (SDL_Rect){ left, top, pixel_at(high.x, clip.x, clip.x + clip.w) - left,
                       pixel_at(high.y, clip.y, clip.y + clip.h) - top };
}

bool lti_software_draw(lti_batch *batch, const lti_run *run, const lti_quad *quad, SDL_Rect *drawn)
{
    SDL_Rect bounds = find_bounds(quad, run->clip);
    if (SDL_RectEmpty(&bounds))
        return true;
    lti_rect_include(drawn, bounds);
    if (!run->page && lti_quad_is_upright_and_even(quad)) {
        SDL_FRect rect;
        SDL_RectToFRect(&bounds, &rect);
        lti_set_draw_color(batch->renderer, quad->color[0]);
        return SDL_RenderFillRect(batch->renderer, &rect);
    }

    if (!batch->band)
        batch->band = make_band(batch->renderer);
    bool ok = batch->band && SDL_SetTextureBlendMode(batch->band, lti_run_blend(run));
    triangle triangles[2];
    int count = set_up(&triangles[0], run, quad, 1);
    count += set_up(&triangles[count], run, quad, 2);
    for (int top = bounds.y; ok && top < bounds.y + bounds.h; top += BAND_HEIGHT) {
        int height = SDL_min(bounds.y + bounds.h - top, BAND_HEIGHT);
        span all = find_spans(triangles, count, top, height, bounds);
        for (int x = all.first; ok && x < all.end; x += BAND_WIDTH)
            ok = blend_band(batch, run, triangles, count,
                            (SDL_Rect){ x, top, SDL_min(all.end - x, BAND_WIDTH), height });
    }
    return ok;
}
