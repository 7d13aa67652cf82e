#include "app/display/display.h"

/* A small logical size is multiplied by the whole number that brings it nearest to this. */
#define ROOMY_WIDTH 1280.0f
#define ROOMY_HEIGHT 800.0f
#define MOST_OF_THE_SCREEN 0.9f /* leaves room for the window's frame */
#define LARGEST_SIDE 4096.0f

static float fit(lt_vec2 size, float width, float height)
{
    return fminf(width / size.x, height / size.y);
}

static SDL_Point scaled(lt_vec2 size, float scale)
{
    return (SDL_Point){ (int)fmaxf(roundf(size.x * scale), 1),
                        (int)fmaxf(roundf(size.y * scale), 1) };
}

SDL_Point lti_display_natural_size(const lt_game *game)
{
    float scale = fmaxf(floorf(fit(game->size, ROOMY_WIDTH, ROOMY_HEIGHT)), 1);
    return scaled(game->size, fminf(scale, fit(game->size, LARGEST_SIDE, LARGEST_SIDE)));
}

static SDL_Point window_size(const lt_game *game)
{
    SDL_Point natural = lti_display_natural_size(game);
    lt_vec2 size = { (float)natural.x, (float)natural.y };
    SDL_DisplayID screen = SDL_GetPrimaryDisplay();
    float scale = fmaxf(SDL_GetDisplayContentScale(screen), 1);
    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(screen, &room) &&
        scale > fit(size, (float)room.w, (float)room.h))
        scale = MOST_OF_THE_SCREEN * fit(size, (float)room.w, (float)room.h);
    return scaled(size, scale);
}

/* Some builds of SDL fall back on these, where a game would seem to hang. */
static bool shows_nothing(const char *driver)
{
    return SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0 ||
           SDL_strcmp(driver, "evdev") == 0;
}

/* Where there can be no Wayland server, its library would print an error of its own. */
static bool start_video_without_wayland(void)
{
    char drivers[256] = "";
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++) {
        if (SDL_strcmp(SDL_GetVideoDriver(i), "wayland") != 0) {
            SDL_strlcat(drivers, *drivers ? "," : "", sizeof drivers);
            SDL_strlcat(drivers, SDL_GetVideoDriver(i), sizeof drivers);
        }
    }
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, drivers);
    bool started = SDL_InitSubSystem(SDL_INIT_VIDEO);
    SDL_ResetHint(SDL_HINT_VIDEO_DRIVER);
    return started;
}

bool lti_display_start_video(void)
{
    const char *asked = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    bool chosen = asked && *asked;
    bool wayland = SDL_getenv("XDG_RUNTIME_DIR") || SDL_getenv("WAYLAND_DISPLAY") ||
                   SDL_getenv("WAYLAND_SOCKET");
    if (!(chosen || wayland ? SDL_InitSubSystem(SDL_INIT_VIDEO) : start_video_without_wayland()))
        return lt_fail("there is no display to open a window on (%s); --headless runs without one",
                       SDL_GetError());
    if (!chosen && shows_nothing(SDL_GetCurrentVideoDriver()))
        return lt_fail("there is no display to open a window on; --headless runs without one");
    return true;
}

bool lti_display_create_window(lti_display *display, SDL_WindowFlags flags)
{
    SDL_Point size =
        display->headless ? lti_display_natural_size(display->game) : window_size(display->game);
    flags |= display->game->window_flags;
    flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    display->window = SDL_CreateWindow(display->game->title, size.x, size.y, flags);
    return display->window ||
           lt_fail("cannot open a window (%s); --headless runs without one", SDL_GetError());
}

bool lti_display_open(lti_display *display)
{
    switch (display->game->renderer) {
    case LT_RENDERER_2D:
        display->backend = &lti_backend_2d;
        break;
    case LT_RENDERER_OPENGL:
        display->backend = &lti_backend_opengl;
        break;
    case LT_RENDERER_NONE:
        display->backend = &lti_backend_bare;
        break;
    default:
        return lt_fail("there is no renderer %d", (int)display->game->renderer);
    }
    display->fullscreen = display->game->fullscreen;
    bool opened = display->backend->open(display);
    display->on_screen = display->headless ? NULL : display->window;
    display->draws_2d = display->gfx != NULL;
    if (opened && !display->gfx)
        display->gfx = lti_gfx_create(NULL);
    if (display->gfx && display->game->renderer == LT_RENDERER_OPENGL)
        lti_gfx_excuse_shaders(display->gfx);
    return opened && display->gfx;
}

void lti_display_show(lti_display *display)
{
    display->shown = display->on_screen != NULL;
    if (display->shown) {
        SDL_SetWindowFullscreen(display->on_screen, display->fullscreen);
        SDL_ShowWindow(display->on_screen);
    }
}

void lti_display_set_fullscreen(lti_display *display, bool on)
{
    if (on != display->fullscreen && display->shown)
        SDL_SetWindowFullscreen(display->on_screen, on);
    display->fullscreen = on;
}

bool lti_display_owns(const lti_display *display, const SDL_Event *event)
{
    return display->window && SDL_GetWindowFromEvent(event) == display->window;
}

void lti_display_handle_event(lti_display *display, const SDL_Event *event)
{
    bool entered = event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN;
    if ((entered || event->type == SDL_EVENT_WINDOW_LEAVE_FULLSCREEN) &&
        lti_display_owns(display, event))
        display->fullscreen = entered;
}

bool lti_display_set_vsync(lti_display *display, bool on)
{
    return display->on_screen &&
           (!display->backend->set_vsync || display->backend->set_vsync(display, on));
}

bool lti_display_present(lti_display *display)
{
    if (display->on_screen && display->backend->present) {
        display->backend->present(display);
        if (lti_context_is_lost())
            SDL_PushEvent(&(SDL_Event){ .type = SDL_EVENT_RENDER_DEVICE_LOST });
    }
    return !display->on_screen || display->backend->present;
}

void lti_display_close(lti_display *display)
{
    lti_gfx_destroy(display->gfx);
    if (display->renderer)
        SDL_DestroyRenderer(display->renderer);
    SDL_DestroySurface(display->surface);
    if (display->backend && display->backend->close)
        display->backend->close(display);
    if (display->window)
        SDL_DestroyWindow(display->window);
}

SDL_Rect lti_display_viewport(const lti_display *display)
{
    SDL_Point output = lti_display_natural_size(display->game);
    if (display->window)
        SDL_GetWindowSizeInPixels(display->window, &output.x, &output.y);
    lt_vec2 size = display->game->size;
    float scale = fit(size, (float)output.x, (float)output.y);
    SDL_Point used = scaled(size, display->game->whole_scale && scale > 1 ? floorf(scale) : scale);
    return (SDL_Rect){ (output.x - used.x) / 2, (output.y - used.y) / 2, used.x, used.y };
}

static float pixel_density(const lti_display *display)
{
    float density = display->window ? SDL_GetWindowPixelDensity(display->window) : 0;
    return density > 0 ? density : 1;
}

lt_vec2 lti_display_distance(const lti_display *display, lt_vec2 distance)
{
    SDL_Rect viewport = lti_display_viewport(display);
    lt_vec2 pixels = lt_scale2(distance, pixel_density(display));
    return (lt_vec2){ pixels.x * display->game->size.x / (float)viewport.w,
                      pixels.y * display->game->size.y / (float)viewport.h };
}

lt_vec2 lti_display_point(const lti_display *display, lt_vec2 point)
{
    SDL_Rect viewport = lti_display_viewport(display);
    lt_vec2 corner =
        lt_scale2((lt_vec2){ (float)viewport.x, (float)viewport.y }, 1 / pixel_density(display));
    return lti_display_distance(display, lt_sub2(point, corner));
}

double lti_display_refresh_hz(const lti_display *display)
{
    const SDL_DisplayMode *mode =
        display->window ? SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(display->window))
                        : NULL;
    if (!mode)
        return 0;
    double hz = mode->refresh_rate_denominator > 0
                    ? (double)mode->refresh_rate_numerator / mode->refresh_rate_denominator
                    : mode->refresh_rate;
    return hz >= LT_MIN_RATE && hz <= LT_MAX_RATE ? hz : 0;
}

bool lti_display_hidden(const lti_display *display)
{
    const SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
    return display->on_screen && (SDL_GetWindowFlags(display->on_screen) & unseen);
}
