/* The window, and the back end that draws on it: one for each lt_renderer. */
#ifndef LATIDO_APP_DISPLAY_DISPLAY_H
#define LATIDO_APP_DISPLAY_DISPLAY_H

#include "gfx/gfx.h"

#include <latido/app.h>

#include <SDL3/SDL.h>

typedef struct lti_display lti_display;

/* Each function but open may be NULL. Those after close are called only if can_draw is set. */
typedef struct lti_backend {
    /* Makes the window, unless headless, and whatever draws, with its gfx. Sets can_draw. */
    bool (*open)(lti_display *display);
    /* Once the renderer has gone, and before the window goes; also after a failed open. */
    void (*close)(lti_display *display);
    /* False if vsync cannot be had. */
    bool (*set_vsync)(lti_display *display, bool on);
    void (*present)(lti_display *display);
} lti_backend;

struct lti_display {
    const lt_game *game;
    bool headless;      /* read only while opening; afterwards, see on_screen */
    bool wants_picture; /* a screenshot will be asked for */

    const lti_backend *backend;
    bool can_draw;
    SDL_Window *window;
    SDL_Window *on_screen; /* the same window, unless headless: then no call below needs one */
    bool shown, fullscreen;
    lt_gfx *gfx;   /* never NULL once it is open */
    bool draws_2d; /* whether the lt_draw_ calls on it show */
    SDL_Renderer *renderer;
    SDL_Surface *surface; /* what a software renderer draws on */
    SDL_GLContext context;
    struct lti_device *device; /* on that context; the gfx owns it */
};

extern const lti_backend lti_backend_2d, lti_backend_opengl, lti_backend_bare;

/* The first three fields must be set. After a failure it still needs closing. */
bool lti_display_open(lti_display *display);
void lti_display_close(lti_display *display);

/* The window starts hidden, and goes fullscreen no sooner than this. */
void lti_display_show(lti_display *display);
void lti_display_set_fullscreen(lti_display *display, bool on);
void lti_display_handle_event(lti_display *display, const SDL_Event *event);

/* Whether the event is about this display's window. */
bool lti_display_owns(const lti_display *display, const SDL_Event *event);

/* False if the timer has to stand in for it. A game with its own present sets vsync by itself. */
bool lti_display_set_vsync(lti_display *display, bool on);

/* False if that is left to the game. */
bool lti_display_present(lti_display *display);

/* Whether a browser has taken the WebGL context away, of which SDL sends no event. */
bool lti_context_is_lost(void);

/* For back ends: starts SDL's video, and makes the window, still hidden. */
bool lti_display_start_video(void);
bool lti_display_create_window(lti_display *display, SDL_WindowFlags flags);

/* The size that a window starts with, and that of a headless screenshot. */
SDL_Point lti_display_natural_size(const lt_game *game);

/* The largest part of the output, in pixels, that has the game's shape and scale. */
SDL_Rect lti_display_viewport(const lti_display *display);

/* A point, and a distance, from the window's coordinates to the game's. */
lt_vec2 lti_display_point(const lti_display *display, lt_vec2 point);
lt_vec2 lti_display_distance(const lti_display *display, lt_vec2 distance);

/* What the system reports for the window's screen, or 0. */
double lti_display_refresh_hz(const lti_display *display);
bool lti_display_hidden(const lti_display *display);

#endif
