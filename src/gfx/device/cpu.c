/* The device on the processor. SDL's software renderer rounds every vertex to a whole pixel and
 * does not filter triangles, which would make curves lumpy and tiles uneven. So quads are turned
 * into pixels by raster.c, a band at a time, and SDL only blends the bands. */
#include "gfx/device/raster.h"
#include "gfx/device/sdl.h"

#include <string.h>

enum {
    BAND_WIDTH = 1024
};

typedef struct cpu_device {
    lti_sdl_device sdl;
    SDL_Texture *band;
    lti_page *canvas; /* whose texture is being drawn on */
} cpu_device;

/* Every page has pixels to be drawn from. A canvas also has a texture to be drawn on. */
static bool make_page(lti_device *device, lti_page *page)
{
    /* Only what has been written is drawn, so the memory is first touched a slice at a time. */
    bool canvas = page->kind == LTI_PAGE_CANVAS;
    size_t count = (size_t)page->width * (size_t)page->height;
    page->pixels = canvas ? lt_alloc(count, 4) : lt_realloc(NULL, count, 4);
    return page->pixels && (!canvas || lti_sdl_make_page(device, page));
}

static uint8_t *pixel_of(const lti_page *page, int x, int y)
{
    return page->pixels + ((size_t)y * (size_t)page->width + (size_t)x) * 4;
}

static bool write_page(lti_device *device, lti_page *page, SDL_Rect rect, const uint8_t *pixels)
{
    (void)device;
    size_t row_size = (size_t)rect.w * 4;
    for (int y = 0; y < rect.h; y++)
        memcpy(pixel_of(page, rect.x, rect.y + y), pixels + (size_t)y * row_size, row_size);
    return true;
}

/* The canvas that is left gets the pixels of its texture. */
static bool aim(cpu_device *d, lti_page *target)
{
    SDL_Renderer *renderer = d->sdl.renderer;
    const lti_page *left = d->canvas;
    bool ok = true;
    if (left && left != target) {
        lti_sdl_aim(renderer, left->texture);
        SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
        ok = read && SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch,
                                       SDL_PIXELFORMAT_RGBA32, left->pixels, left->width * 4);
        SDL_DestroySurface(read);
    }
    d->canvas = target && target->texture ? target : NULL;
    return lti_sdl_aim(renderer, d->canvas ? target->texture : NULL) && ok;
}

static SDL_Renderer *lend(lti_device *device, lti_page *target)
{
    aim((cpu_device *)device, target);
    return lti_sdl_renderer(device);
}

static void swap_red_and_blue(uint8_t *pixel, int count)
{
    for (; count > 0; count--, pixel += 4) {
        uint8_t red = pixel[0];
        pixel[0] = pixel[2];
        pixel[2] = red;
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
                             SDL_TEXTUREACCESS_STREAMING, BAND_WIDTH, LTI_RASTER_ROWS);
}

static bool blend_band(cpu_device *d, const lti_run *run, const lti_raster *raster, SDL_Rect area)
{
    const lti_page *target = run->target;
    if (target && !target->texture) {
        lti_raster_shade(raster, area, pixel_of(target, area.x, area.y), target->width * 4);
        return true;
    }
    void *pixels;
    int pitch;
    if (!SDL_LockTexture(d->band, &(SDL_Rect){ 0, 0, area.w, area.h }, &pixels, &pitch))
        return false;
    lti_raster_shade(raster, area, pixels, pitch);
    for (int y = 0; d->band->format == SDL_PIXELFORMAT_BGRA32 && y < area.h; y++)
        swap_red_and_blue((uint8_t *)pixels + (ptrdiff_t)y * pitch, area.w);
    SDL_UnlockTexture(d->band);
    SDL_FRect to, from = { 0, 0, (float)area.w, (float)area.h };
    SDL_RectToFRect(&area, &to);
    return SDL_RenderTexture(d->sdl.renderer, d->band, &from, &to);
}

/* Whether it is a plain rectangle whose top is level and whose colour does not vary. */
static bool is_block(const lti_quad *quad)
{
    const lt_vec2 *at = quad->plain.corner;
    const lt_color *color = quad->plain.color;
    return quad->flags & LTI_QUAD_PLAIN && color[0] == color[1] && color[0] == color[2] &&
           color[0] == color[3] && at[0].y == at[1].y && at[1].x == at[2].x && at[2].y == at[3].y &&
           at[3].x == at[0].x;
}

static bool draw_quad(cpu_device *d, const lti_run *run, const lti_quad *quad)
{
    lti_raster raster;
    if (!lti_raster_start(&raster, run, quad))
        return true;
    SDL_Rect bounds = raster.bounds;
    if (is_block(quad)) {
        SDL_FRect rect;
        SDL_RectToFRect(&bounds, &rect);
        lti_sdl_set_color(d->sdl.renderer, lti_quad_color(quad, quad->plain.color[0]));
        return SDL_RenderFillRect(d->sdl.renderer, &rect);
    }
    bool ok = true;
    for (int top = bounds.y; ok && top < bounds.y + bounds.h; top += LTI_RASTER_ROWS) {
        int height = SDL_min(bounds.y + bounds.h - top, LTI_RASTER_ROWS);
        lti_span all = lti_raster_band(&raster, top, height);
        for (int x = all.first; ok && x < all.end; x += BAND_WIDTH)
            ok = blend_band(d, run, &raster,
                            (SDL_Rect){ x, top, SDL_min(all.end - x, BAND_WIDTH), height });
    }
    return ok;
}

static bool draw(lti_device *device, const lti_queue *queue)
{
    cpu_device *d = (cpu_device *)device;
    if (!d->band)
        d->band = make_band(d->sdl.renderer);
    bool ok = d->band != NULL;
    const lti_run *last = NULL;
    for (size_t i = 0; d->band && i < queue->run_count; i++) {
        const lti_run *run = lti_queue_run(queue, i);
        if (!last || last->target != run->target)
            ok &= aim(d, run->target);
        last = run;
        SDL_SetRenderDrawBlendMode(d->sdl.renderer, lti_sdl_blend_mode(run->mix));
        SDL_SetTextureBlendMode(d->band, lti_sdl_blend_mode(run->mix));
        for (uint32_t quad = run->first; quad < run->first + run->count; quad++)
            ok &= draw_quad(d, run, &queue->quads[quad]);
    }
    return (aim(d, NULL) && ok) || lt_fail("cannot draw: %s", SDL_GetError());
}

static void destroy(lti_device *device)
{
    cpu_device *d = (cpu_device *)device;
    if (d->band)
        SDL_DestroyTexture(d->band);
    lt_free(d);
}

lti_device *lti_cpu_device_create(SDL_Renderer *renderer)
{
    static const lti_device_calls calls = { .destroy = destroy,
                                            .make_page = make_page,
                                            .free_page = lti_sdl_free_page,
                                            .write = write_page,
                                            .output_size = lti_sdl_output_size,
                                            .clear = lti_sdl_clear,
                                            .draw = draw,
                                            .read = lti_sdl_read,
                                            .lend = lend };
    cpu_device *d = lt_alloc(1, sizeof *d);
    if (!d)
        return NULL;
    lti_sdl_init(&d->sdl, &calls, renderer);
    d->sdl.device.flashes = true;
    return &d->sdl.device;
}
