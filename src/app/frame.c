/* One frame: the game's hook, the ticks that are due with their cues, the picture, the present. */
#include "app/app.h"
#include "assets/assets.h"
#include "audio/audio.h"

void lti_lag(double ms)
{
    if (ms > 0)
        SDL_DelayPrecise((Uint64)(ms * 1e6));
}

static void follow_visibility(lt_app *app)
{
    bool hidden = lti_display_hidden(&app->display);
    if (hidden != app->hidden)
        lt_loop_set_hidden(app->loop, hidden);
    app->hidden = hidden;
}

static void present(lt_app *app)
{
    lt_loop_mark(app->loop, LT_PHASE_PRESENT);
    if (!lti_display_present(&app->display))
        app->game.present(app, app->game.user);
}

void lti_frame_warm_up(lt_app *app)
{
    if (app->game.frame && app->timeline)
        app->game.frame(app, app->game.user);
    lti_picture_draw(app);
    present(app);
}

/* A single step is no standstill, so it keeps the input that asked for it. */
static bool stands_still(const lt_app *app)
{
    return lt_loop_paused(app->loop) && lt_loop_ticks_left(app->loop) == 0;
}

static void call_frame_hook(lt_app *app)
{
    bool stood_still = stands_still(app);
    app->game.frame(app, app->game.user);
    if (stood_still && !lti_play_hold_loop(app) && !lt_loop_paused(app->loop))
        lt_input_skip(app->input); /* of the pause's last frame */
}

void lti_frame_begin(lt_app *app, bool wait)
{
    if (!lti_play_hold_loop(app) && app->runs_free)
        lt_loop_step(app->loop);
    if (wait && !app->runs_free)
        lt_loop_begin_frame(app->loop);
    else
        lt_loop_begin_frame_now(app->loop);
    if (stands_still(app))
        lt_input_skip(app->input);
    app->frame_has_run = false;
    lti_frame_log_add(app);
}

void lti_frame_run(lt_app *app)
{
    app->frame_has_run = true;
    if (app->online.match)
        lti_match_before_frame(app);
    follow_visibility(app);
    lti_devices_update(&app->devices);
    bool paused = lti_play_hold_loop(app);
    lti_debug_update(&app->debug);
    if (app->game.frame && app->timeline)
        call_frame_hook(app);
    if (app->online.match)
        lti_match_run_ticks(app);
    else
        lti_play_run_ticks(app);

    lti_assets_update(app->assets, app->budget_ns);
    lti_audio_pause_effects(app->audio, paused);
    lti_audio_update(app->audio);
    if (app->hidden || !lt_loop_should_draw(app->loop))
        return;
    app->frames++;
    lti_lag(app->flags.lag_draw_ms);
    if (app->display.can_draw && !app->runs_free) {
        lti_picture_draw(app);
        present(app);
    }
}
