/* What a player or a game changes while it runs: the frame limit, the window, the devices and
 * the bindings. */
#include "app/app.h"
#include "app/platform.h"
#include "io/save.h"

#define FALLBACK_FPS 60.0

enum {
    BINDINGS_VERSION = 1
};

void lti_apply_frame_limit(lt_app *app)
{
    double refresh_hz = lti_display_refresh_hz(&app->display);
    double screen_fps = refresh_hz > 0 ? refresh_hz : FALLBACK_FPS;
    bool wanted = app->fps == LT_FPS_VSYNC;
    /* With vsync off, SDL would leave a browser's animation frames for a timer. */
    bool vsync =
        lti_display_set_vsync(&app->display, wanted || lti_platform_paces_frames()) && wanted;
    double limit = wanted ? screen_fps : app->fps;
    bool unlimited = vsync || app->runs_free || app->fps == LT_FPS_UNLIMITED;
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
    if (fps == app->fps || (!app->timeline && app->flags.has_fps))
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
    lti_display_set_fullscreen(&app->display, on);
}

bool lt_app_fullscreen(const lt_app *app)
{
    return app->display.fullscreen;
}

void lt_app_set_typing(lt_app *app, bool on)
{
    lti_devices_set_typing(&app->devices, on);
}

void lt_app_set_typing_area(lt_app *app, lt_rect field, float caret_x)
{
    lti_devices_set_field(&app->devices, field, caret_x);
}

const char *lt_app_clipboard(lt_app *app)
{
    return lti_devices_clipboard(&app->devices);
}

void lt_app_set_mouse_locked(lt_app *app, bool on)
{
    lti_devices_set_mouse_locked(&app->devices,
                                 on && !lt_timeline_describe(app->timeline).plays_back);
}

const char *lt_app_control_name(lt_app *app, int player, lt_control control)
{
    return lti_devices_control_name(&app->devices, player, control);
}

void lti_load_bindings(lt_app *app)
{
    lt_save save = lt_saves_read(app->saves, LTI_BINDINGS_SAVE);
    if (save.status == LT_SAVE_FOUND && !lt_input_import_bindings(app->input, save.bytes))
        lt_log(LT_LOG_WARNING, "the saved bindings are not used: %s", lt_error());
    lt_free(save.bytes);
}

bool lt_app_save_bindings(lt_app *app)
{
    char *text = lt_input_export_bindings(app->input);
    bool ok = text && lt_saves_write(app->saves, LTI_BINDINGS_SAVE, BINDINGS_VERSION, text,
                                     SDL_strlen(text));
    lt_free(text);
    return ok;
}
