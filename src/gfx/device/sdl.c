#include "gfx/device/sdl.h"

void lti_sdl_init(lti_sdl_device *sdl, const lti_device_calls *calls, SDL_Renderer *renderer)
{
    Sint64 largest = SDL_GetNumberProperty(SDL_GetRendererProperties(renderer),
                                           SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
    sdl->device.calls = calls;
    sdl->device.largest_side =
        largest > 0 && largest < LT_MAX_IMAGE_SIDE ? (int)largest : LT_MAX_IMAGE_SIDE;
    sdl->renderer = renderer;
}

bool lti_sdl_aim(SDL_Renderer *renderer, SDL_Texture *target)
{
    bool ok = SDL_SetRenderTarget(renderer, target);
    SDL_SetRenderViewport(renderer, NULL);
    SDL_SetRenderScale(renderer, 1, 1);
    SDL_SetRenderClipRect(renderer, NULL);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    return ok;
}

void lti_sdl_set_color(SDL_Renderer *renderer, lt_color color)
{
    SDL_SetRenderDrawColor(renderer, (Uint8)(color >> 24), (Uint8)(color >> 16),
                           (Uint8)(color >> 8), (Uint8)color);
}

SDL_BlendMode lti_sdl_blend_mode(lti_mix mix)
{
    switch (mix) {
    case LTI_MIX_OVER:
        return SDL_BLENDMODE_BLEND_PREMULTIPLIED;
    case LTI_MIX_MULTIPLY:
        return SDL_BLENDMODE_MUL;
    case LTI_MIX_MASK:
        return SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_SRC_ALPHA,
                                          SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ZERO,
                                          SDL_BLENDFACTOR_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    default:
        return SDL_BLENDMODE_NONE;
    }
}

bool lti_sdl_make_page(lti_device *device, lti_page *page)
{
    SDL_Renderer *renderer = lti_sdl_renderer(device);
    bool drawn_on = page->kind == LTI_PAGE_CANVAS || page->kind == LTI_PAGE_IMAGES;
    page->texture = SDL_CreateTexture(
        renderer, SDL_PIXELFORMAT_RGBA32,
        drawn_on ? SDL_TEXTUREACCESS_TARGET : SDL_TEXTUREACCESS_STATIC, page->width, page->height);
    bool ok = page->texture != NULL;
    if (ok && page->kind == LTI_PAGE_CANVAS) {
        SDL_Texture *before = SDL_GetRenderTarget(renderer);
        lti_sdl_set_color(renderer, 0);
        ok = SDL_SetRenderTarget(renderer, page->texture) && SDL_RenderClear(renderer);
        SDL_SetRenderTarget(renderer, before);
    }
    return ok ||
           lt_fail("cannot make a %d x %d texture: %s", page->width, page->height, SDL_GetError());
}

void lti_sdl_free_page(lti_device *device, lti_page *page)
{
    (void)device;
    if (page->texture)
        SDL_DestroyTexture(page->texture);
    lt_free(page->pixels);
}

SDL_Point lti_sdl_output_size(lti_device *device)
{
    SDL_Point size = { 0, 0 };
    lti_sdl_aim(lti_sdl_renderer(device), NULL);
    SDL_GetCurrentRenderOutputSize(lti_sdl_renderer(device), &size.x, &size.y);
    return size;
}

void lti_sdl_clear(lti_device *device, SDL_Rect viewport, lt_color background)
{
    SDL_Renderer *renderer = lti_sdl_renderer(device);
    SDL_Point size = lti_sdl_output_size(device);
    background = lti_premultiply(background);
    bool has_bars =
        (background & 255) && !SDL_RectsEqual(&viewport, &(SDL_Rect){ 0, 0, size.x, size.y });
    lti_sdl_set_color(renderer, has_bars ? LT_BLACK : background);
    SDL_RenderClear(renderer);
    if (has_bars) {
        SDL_FRect inside;
        SDL_RectToFRect(&viewport, &inside);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
        lti_sdl_set_color(renderer, background);
        SDL_RenderFillRect(renderer, &inside);
    }
    SDL_FlushRenderer(renderer); /* Metal waits for its drawable here */
}

SDL_Surface *lti_sdl_read(lti_device *device, SDL_Rect rect)
{
    SDL_Surface *picture = SDL_RenderReadPixels(lti_sdl_renderer(device), &rect);
    if (!picture)
        lt_fail("%s", SDL_GetError());
    return picture;
}

SDL_Renderer *lti_sdl_lend(lti_device *device, lti_page *target)
{
    lti_sdl_aim(lti_sdl_renderer(device), target ? target->texture : NULL);
    return lti_sdl_renderer(device);
}
