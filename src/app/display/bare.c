/* A window with nothing on it, for a game that brings SDL_GPU, Vulkan or the like. */
#include "app/display/display.h"

static bool open_display(lti_display *display)
{
    if (!display->game->present)
        return lt_fail("a game with LT_RENDERER_NONE needs a present function");
    if (display->wants_picture)
        return lt_fail(
            "--screenshot cannot read the picture of a game with its own present function");
    display->can_draw = !display->headless;
    return display->headless ||
           (lti_display_start_video() && lti_display_create_window(display, 0));
}

const lti_backend lti_backend_bare = { .open = open_display };
