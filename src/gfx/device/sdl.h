/* What the two devices that stand on an SDL_Renderer share. */
#ifndef LATIDO_GFX_DEVICE_SDL_H
#define LATIDO_GFX_DEVICE_SDL_H

#include "gfx/device/device.h"

/* Each of the two starts with this. */
typedef struct lti_sdl_device {
    lti_device device;
    SDL_Renderer *renderer;
} lti_sdl_device;

static inline SDL_Renderer *lti_sdl_renderer(lti_device *device)
{
    return ((lti_sdl_device *)device)->renderer;
}

void lti_sdl_init(lti_sdl_device *sdl, const lti_device_calls *calls, SDL_Renderer *renderer);

/* Aims at the whole of a texture, or of the screen, whatever a game has set. */
bool lti_sdl_aim(SDL_Renderer *renderer, SDL_Texture *target);
void lti_sdl_set_color(SDL_Renderer *renderer, lt_color color);
SDL_BlendMode lti_sdl_blend_mode(lti_mix mix);

/* These are a device's calls. */
bool lti_sdl_make_page(lti_device *device, lti_page *page);
void lti_sdl_free_page(lti_device *device, lti_page *page);
SDL_Point lti_sdl_output_size(lti_device *device);
void lti_sdl_clear(lti_device *device, SDL_Rect viewport, lt_color background);
SDL_Surface *lti_sdl_read(lti_device *device, SDL_Rect rect);
SDL_Renderer *lti_sdl_lend(lti_device *device, lti_page *target);

#endif
