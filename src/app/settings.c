/* What a player or a game changes while it runs: the frame limit, the window and the bindings. */
#include "app/app.h"
#include "app/platform.h"

#define BINDINGS_SAVE "bindings"
#define FALLBACK_FPS 60.0

enum {
    BINDINGS_VERSION = 1
};

/* False if the timer has to stand in for it. A game with its own present sets vsync by itself. */
static bool set_vsync(lti_display *display, bool on)
{
    return !display->headless &&
           (!display->backend->set_vsync || display->backend->set_vsync(display, on));
}

void lti_apply_frame_limit(lt_app *app)
{
    double refresh_hz = lti_display_refresh_hz(&app->display);
    double screen_fps = refresh_hz > 0 ? refresh_hz : FALLBACK_FPS;
    bool wanted = app->fps == LT_FPS_VSYNC;
    /* With vsync off, SDL would leave a browser's animation frames for a timer. */
    bool vsync = set_vsync(&app->display, wanted || lti_platform_paces_frames()) && wanted;
    double limit = wanted ? screen_fps : app->fps;
    bool unlimited = vsync || lti_runs_free(app) || app->fps == LT_FPS_UNLIMITED;
    lt_loop_set_vsync(app->loop, vsync, refresh_hz);
    lt_loop_set_fps(app->loop, unlimited ? 0 : limit);
    app->budget_ns = (int64_t)(1e9 / (limit > 0 ? limit : screen_fps));
}

bool lt_app_set_fps(lt_app *app, double fps)
{
    if (fps != LT_FPS_VSYNC && fps != LT_FPS_UNLIMITED &&
        !(fps >= LT_MIN_RATE && fps <= LT_MAX_RATE))
        return lt_fail("fps must be LT_FPS_VSYNC, LT_FPS_UNLIMITED or from %g to %g, not %g",
                       LT_MIN_RATE, LT_MAX_RATE, fps);
    if (fps == app->fps || (!app->running && app->flags.has_fps))
        return true;
    app->fps = fps;
    if (app->running)
        lti_apply_frame_limit(app);
    return true;
}

double lt_app_fps(const lt_app *app)
{
    return app->fps;
}

void lt_app_set_fullscreen(lt_app *app, bool on)
{
    if (on != app->fullscreen && app->running && !app->flags.headless)
        SDL_SetWindowFullscreen(app->display.window, on);
    app->fullscreen = on;
}

bool lt_app_fullscreen(const lt_app *app)
{
    return app->fullscreen;
}

void lt_app_set_typing(lt_app *app, bool on)
{
    if (app->flags.headless || on == SDL_TextInputActive(app->display.window))
        return;
    if (on)
        SDL_StartTextInput(app->display.window);
    else
        SDL_StopTextInput(app->display.window);
}

void lti_load_bindings(lt_app *app)
{
    lt_save save = lt_saves_read(app->saves, BINDINGS_SAVE);
    if (save.status == LT_SAVE_FOUND && !lt_input_import_bindings(app->input, save.bytes))
        lt_log(LT_LOG_WARNING, "the saved bindings are not used: %s", lt_error());
    lt_free(save.bytes);
}

bool lt_app_save_bindings(lt_app *app)
{
    char *text = lt_input_export_bindings(app->input);
    bool ok =
        text && lt_saves_write(app->saves, BINDINGS_SAVE, BINDINGS_VERSION, text, SDL_strlen(text));
    lt_free(text);
    return ok;
}
