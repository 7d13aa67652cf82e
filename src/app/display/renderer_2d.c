/* SDL's renderer: on the window, or in memory for a headless screenshot. */
#include "app/display/display.h"

static bool open_display(lti_display *display)
{
    display->can_draw = true;
    if (!display->headless) {
        if (!lti_display_start_video() || !lti_display_create_window(display, 0))
            return false;
        display->renderer = SDL_CreateRenderer(display->window, NULL);
    } else if (display->wants_picture) {
        SDL_Point size = lti_display_natural_size(display->game);
        display->surface = SDL_CreateSurface(size.x, size.y, SDL_PIXELFORMAT_ARGB8888);
        display->renderer = display->surface ? SDL_CreateSoftwareRenderer(display->surface) : NULL;
    } else {
        return true;
    }
    if (!display->renderer)
        return lt_fail("cannot make a renderer: %s", SDL_GetError());
    display->gfx = lti_gfx_create(display->renderer);
    return display->gfx != NULL;
}

static bool set_vsync(lti_display *display, bool on)
{
    return SDL_SetRenderVSync(display->renderer, on);
}

static void present(lti_display *display)
{
    SDL_RenderPresent(display->renderer);
}

const lti_backend lti_backend_2d = { .open = open_display,
                                     .set_vsync = set_vsync,
                                     .present = present };
