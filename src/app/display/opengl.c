/* An OpenGL 3.3 or WebGL 2 context, for the device and for the game's own drawing: on the window,
 * or off screen for a headless screenshot. */
#include "app/display/display.h"
#include "gfx/device/device.h"

enum {
    DEPTH_BITS = 24,
    STENCIL_BITS = 8
};

static bool in_a_browser(void)
{
    return SDL_strcmp(SDL_GetPlatform(), "Emscripten") == 0;
}

static bool start_offscreen_video(void)
{
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    return started || lt_fail("%s", SDL_GetError());
}

static bool create_context(lti_display *display)
{
    bool web = in_a_browser(); /* where WebGL 2 goes by the name of OpenGL ES 3.0 */
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, web ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        web ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, DEPTH_BITS);
    SDL_GL_SetAttribute(SDL_GL_STENCIL_SIZE, STENCIL_BITS);
    if (lti_display_create_window(display, SDL_WINDOW_OPENGL))
        display->context = SDL_GL_CreateContext(display->window);
    if (!display->context)
        return lt_fail("%s", SDL_GetError());
    display->device = lti_gl_device_create(display->window, !display->game->opengl_optional);
    display->gfx = display->device ? lti_gfx_create_on(display->device) : NULL;
    return display->gfx != NULL;
}

static void close_display(lti_display *display)
{
    if (display->context)
        SDL_GL_DestroyContext(display->context);
    display->context = NULL;
}

static bool fall_back(lti_display *display)
{
    lt_log(LT_LOG_WARNING, "drawing without shaders: %s", lt_error());
    close_display(display);
    if (display->window)
        SDL_DestroyWindow(display->window);
    display->window = NULL;
    SDL_GL_ResetAttributes();
    display->backend = &lti_backend_2d;
    return display->backend->open(display);
}

static bool open_display(lti_display *display)
{
    display->can_draw = !display->headless || display->wants_picture;
    if (!display->can_draw)
        return true;
    if (!display->headless && !lti_display_start_video())
        return false;
    if ((!display->headless || start_offscreen_video()) && create_context(display))
        return true;
    const char *needed = in_a_browser() ? "WebGL 2" : "OpenGL 3.3";
    if (display->game->opengl_optional) {
        lt_fail("there is no %s (%s)", needed, lt_error());
        return fall_back(display);
    }
    return display->headless
               ? lt_fail("a headless screenshot of this game needs OpenGL 3.3 through EGL (%s); "
                         "take it without --headless",
                         lt_error())
               : lt_fail("this game needs %s (%s); --headless runs without it", needed, lt_error());
}

static bool set_vsync(lti_display *display, bool on)
{
    (void)display;
    return SDL_GL_SetSwapInterval(on);
}

static void present(lti_display *display)
{
    lti_gl_device_swap(display->device);
}

const lti_backend lti_backend_opengl = {
    .open = open_display, .close = close_display, .set_vsync = set_vsync, .present = present
};
