/* Builds the runtime's parts in the order that they need each other, and takes them down again. */
#include "app/app.h"
#include "app/platform.h"
#include "assets/assets.h"
#include "audio/audio.h"
#include "gfx/gfx.h"
#include "io/save.h"

void lti_app_abandon(lt_app *app)
{
    lt_log(LT_LOG_ERROR, "%s", lt_error());
    app->status = LTI_FAILURE;
    app->quitting = true;
}

static bool start_windowless_parts(lt_app *app)
{
    const lt_game *game = &app->game;
    app->loop = lt_loop_create(&(lt_loop_desc){ .ups = app->ups,
                                                .mode = game->mode,
                                                .speed = app->flags.speed,
                                                .low_latency = game->low_latency,
                                                .hard_limit = game->hard_limit,
                                                .normal_priority = game->normal_priority });
    if (!app->loop)
        return false;
    app->input =
        lt_input_create(&(lt_input_desc){ game->actions, game->action_count, game->dead_zone });
    if (!app->input)
        return false;
    bool read_only = app->origin || lt_app_option(app, "demo") != 0;
    app->saves = lti_saves_create(game->organisation, game->name, read_only);
    if (!app->saves)
        return false;
    lti_load_bindings(app);
    return lti_frame_log_open(app);
}

static void send_message(void *owner, const lt_message *message)
{
    const lt_app *app = owner;
    if (app->timeline && !lt_sim_send(lt_app_sim(app), message))
        lt_log(LT_LOG_WARNING, "a message was dropped: %s", lt_error());
}

static bool start_devices(lt_app *app)
{
    const lt_game *game = &app->game;
    bool headless = app->flags.headless;
    SDL_SetAppMetadata(game->title, game->version, NULL);
    if (!SDL_InitSubSystem(SDL_INIT_EVENTS))
        return lt_fail("cannot start SDL: %s", SDL_GetError());
    app->display =
        (lti_display){ .game = game, .headless = headless, .wants_picture = app->flags.screenshot };
    if (!lti_display_open(&app->display))
        return false;
    app->devices = (lti_devices){ .display = &app->display,
                                  .loop = app->loop,
                                  .input = app->input,
                                  .send = send_message,
                                  .owner = app };
    lti_devices_open(&app->devices);
    app->gfx = app->display.gfx;
    app->audio = lti_audio_create(headless);
    if (!app->audio)
        return false;
    app->assets = lti_assets_create(
        &(lti_assets_desc){ .gfx = app->gfx,
                            .audio = app->audio,
                            .reload = !game->shipping && (!headless || app->guard),
                            .no_renderer = !app->display.draws_2d });
    app->fps = app->flags.fps;
    app->runs_free = headless && !app->flags.has_fps && !app->online.match;
    return app->assets && lt_app_set_fps(app, game->fps);
}

bool lti_app_set_up(lt_app *app)
{
    app->was_set_up = true;
    lt_fail("%s", ""); /* whatever failed so far was no concern of the game's */
    if (!app->game.setup || app->game.setup(app, app->game.user))
        return true;
    return *lt_error() ? false : lt_fail("the game's setup failed");
}

void lti_app_clean_up(lt_app *app)
{
    lti_save_guard_update(&app->save_guard);
    if (app->was_set_up && app->game.cleanup)
        app->game.cleanup(app, app->game.user);
    app->was_set_up = false;
}

void lti_app_follow_timeline(lt_app *app)
{
    app->debug.timeline = app->timeline;
    app->debug.on_a_tick = app->debug.rewinding = false;
    app->debug.slowed = 0;
    app->drawn_seconds = 0;
    SDL_zeroa(app->devices.announced); /* the new run has heard of no pad */
}

/* A guest's setup waits for the host's options. */
static bool start_run(lt_app *app)
{
    if (!app->online.match)
        return lti_app_set_up(app) && lti_play_start(app);
    lti_online_offer_invite(&app->online, &app->display);
    if (app->online.role != LT_MATCH_HOST)
        return true;
    return lti_match_enter(app);
}

static void abandon(void *owner)
{
    lti_app_abandon(owner);
}

static void start_debug(lt_app *app)
{
    app->debug = (lti_debug){ .display = &app->display,
                              .input = app->input,
                              .loop = app->loop,
                              .timeline = app->timeline,
                              .online = &app->online,
                              .fields = &app->fields,
                              .gfx = app->gfx,
                              .audio = app->audio,
                              .ups = app->ups,
                              .full_speed = app->flags.speed > 0 ? app->flags.speed : 1,
                              .shipping = app->game.shipping,
                              .abandon = abandon,
                              .owner = app };
}

bool lti_app_start(lt_app *app)
{
    if (!lti_play_prepare(app) || !lti_match_from_flags(app) || !start_windowless_parts(app) ||
        !start_devices(app) || !start_run(app))
        return false;
    start_debug(app);
    lti_display_show(&app->display);
    lti_apply_frame_limit(app);
    app->running = true;
    if (!lti_play_begin(app))
        return false;
    if (app->display.on_screen)
        lti_frame_warm_up(app);
    return true;
}

void lti_app_stop(lt_app *app)
{
    if (app->running) {
        app->running = false;
        lti_online_finish(&app->online);
        lt_timeline_end(app->timeline);
        if (app->flags.stats && !lti_print_stats(app))
            lti_app_abandon(app);
        if (app->frame_log &&
            app->frame_has_run) /* the last frame gets its row when it has ended */
            lti_frame_begin(app, !lti_platform_paces_frames());
        if (app->flags.screenshot && !lti_picture_save(app, app->flags.screenshot))
            lti_app_abandon(app);
    }
    lti_frame_log_close(app);
    lt_timeline_end(app->timeline); /* closes the recording while the hash hook has its state */
    lti_app_clean_up(app);
    lti_save_guard_stop(&app->save_guard);
    if (!app->stay.is_shared)
        lt_timeline_destroy(app->timeline);
    lti_online_close(&app->online);
    SDL_free(app->record_path);
    lti_ghosts_clear(&app->debug.ghosts, app->gfx);
    if (app->assets)
        lti_assets_destroy(app->assets);
    if (app->audio)
        lti_audio_destroy(app->audio);
    lti_devices_close(&app->devices);
    lti_display_close(&app->display);
    if (app->saves)
        lti_saves_destroy(app->saves);
    lt_input_destroy(app->input);
    lt_loop_destroy(app->loop);
    lt_replay_close(app->recording);
}

static void quit(void *owner)
{
    lt_app *app = owner;
    app->quitting = true;
    if (app->online.match)
        lt_match_leave(app->online.match);
}

void lt_app_quit(lt_app *app)
{
    if (!lti_save_guard_defers(&app->save_guard, quit))
        quit(app);
}

lt_loop *lt_app_loop(const lt_app *app)
{
    return app->loop;
}

lt_input *lt_app_input(const lt_app *app)
{
    return app->input;
}

lt_gfx *lt_app_gfx(const lt_app *app)
{
    return app->gfx;
}

lt_audio *lt_app_audio(const lt_app *app)
{
    return app->audio;
}

lt_assets *lt_app_assets(const lt_app *app)
{
    return app->assets;
}

lt_saves *lt_app_saves(const lt_app *app)
{
    return app->saves;
}

SDL_Window *lt_app_window(const lt_app *app)
{
    return app->display.window;
}
