/* One frame: the game's hook, the ticks that are due with their cues, the picture, the present. */
#include "app/app.h"
#include "assets/assets.h"
#include "audio/audio.h"
#include "gfx/gfx.h"

static void lag(double ms)
{
    if (ms > 0)
        SDL_DelayPrecise((Uint64)(ms * 1e6));
}

void lti_handle_cues(lt_app *app)
{
    size_t count = 0;
    const lt_cue *cues = lt_sim_cues(app->sim, &count);
    for (size_t i = 0; i < count; i++) {
        if (cues[i].id == LT_CUE_QUIT)
            lt_app_quit(app);
        else if (cues[i].id == LT_CUE_RUMBLE)
            lti_devices_rumble(&app->devices, &cues[i]);
        else if (app->game.cue)
            app->game.cue(app, app->game.user, &cues[i]);
    }
}

/* Quits at --ticks and at a replay's end, though not under someone who is stepping through it. */
static bool is_at_end(lt_app *app)
{
    int64_t ticks = lt_sim_ticks(app->sim);
    bool replay_over = app->replay && ticks >= lt_sim_latest(app->sim);
    if ((replay_over && !app->debug.paused) || (app->flags.ticks >= 0 && ticks >= app->flags.ticks))
        lt_app_quit(app);
    return replay_over || app->quitting;
}

static lt_tick_input take_input(lt_app *app)
{
    /* The frame's last tick takes all that was polled: nothing waits that could run now. */
    bool last = lt_loop_ticks_left(app->loop) == 0;
    lt_tick_input input =
        lt_input_take(app->input, last ? INT64_MAX : lt_loop_tick_end_ns(app->loop));
    if (app->game.mode == LT_LOOP_VARIABLE)
        input.seconds = (float)lt_loop_dt(app->loop);
    return input;
}

static bool step(lt_app *app)
{
    if (app->replay && !app->display.on_screen) /* no device has anything to say */
        return lt_sim_step(app->sim, NULL);
    lt_tick_input input = take_input(app);
    return lt_sim_step(app->sim, &input);
}

static void run_tick(lt_app *app)
{
    lag(app->flags.lag_update_ms);
    if (!step(app)) {
        lti_app_abandon(app);
        return;
    }
    lti_handle_cues(app);
    if (app->runs_free)
        lti_particles_advance(app->gfx, (float)lt_loop_dt(app->loop));
}

static void follow_visibility(lt_app *app)
{
    bool hidden = lti_display_hidden(&app->display);
    if (hidden == app->hidden)
        return;
    app->hidden = hidden;
    lt_loop_set_hidden(app->loop, hidden);
    bool pauses = hidden && app->game.pause_when_hidden && !lt_loop_paused(app->loop);
    if (pauses || app->paused_by_hiding)
        lt_loop_set_paused(app->loop, pauses);
    app->paused_by_hiding = pauses;
}

static void present(lt_app *app)
{
    lt_loop_mark(app->loop, LT_PHASE_PRESENT);
    if (!lti_display_present(&app->display))
        app->game.present(app, app->game.user);
}

void lti_frame_warm_up(lt_app *app)
{
    if (app->game.frame)
        app->game.frame(app, app->game.user);
    lti_picture_draw(app);
    present(app);
}

void lti_frame_begin(lt_app *app, bool wait)
{
    if (app->runs_free)
        lt_loop_step(app->loop);
    if (wait && !app->runs_free)
        lt_loop_begin_frame(app->loop);
    else
        lt_loop_begin_frame_now(app->loop);
    app->frame_has_run = false;
    lti_frame_log_add(app);
}

void lti_frame_run(lt_app *app)
{
    app->frame_has_run = true;
    follow_visibility(app);
    lti_devices_update(&app->devices);
    if (lt_loop_paused(app->loop))
        lt_input_skip(app->input);
    lti_debug_update(&app->debug);
    if (app->game.frame)
        app->game.frame(app, app->game.user);
    while (!is_at_end(app) && lt_loop_tick(app->loop))
        run_tick(app);

    lti_assets_update(app->assets, app->budget_ns);
    lti_audio_pause_effects(app->audio, app->debug.paused || app->paused_by_hiding);
    lti_audio_update(app->audio);
    if (app->hidden || !lt_loop_should_draw(app->loop))
        return;
    app->frames++;
    lag(app->flags.lag_draw_ms);
    if (app->display.can_draw && !app->runs_free) {
        lti_picture_draw(app);
        present(app);
    }
}
