/* The game's run on its timeline: what it starts from, its ticks, its cues and its pauses. */
#include "app/app.h"
#include "gfx/gfx.h"

#define DEFAULT_UPS 60.0
#define DEFAULT_REWIND_BYTES ((size_t)64 << 20)

/* A run that a script can end is one that it will want to repeat. */
uint64_t lti_play_choose_seed(const lt_app *app)
{
    const lti_flags *flags = &app->flags;
    if (flags->has_seed || flags->headless || flags->ticks >= 0)
        return flags->seed;
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    return (uint32_t)lt_hash(0, &now, sizeof now);
}

static bool open_recording(lt_app *app, const char *path)
{
    app->recording = lt_replay_open(path);
    if (!app->recording)
        return false;
    const lt_replay_info *info = lt_replay_describe(app->recording);
    if (SDL_strcmp(info->name, app->game.name) != 0) /* before setup reads its options */
        return lt_fail("%s: a replay of another game: \"%s\", not \"%s\"", path, info->name,
                       app->game.name);
    if (app->flags.take_over > info->ticks)
        return lt_fail("%s has %lld ticks, so --take-over cannot reach %lld", path,
                       (long long)info->ticks, (long long)app->flags.take_over);
    if (app->flags.has_seed && app->seed != info->seed)
        lt_log(LT_LOG_WARNING, "--seed is ignored: the replay has its own");
    app->origin = info;
    app->ups = info->ups;
    app->seed = info->seed;
    return true;
}

bool lti_play_prepare(lt_app *app)
{
    app->ups = app->game.ups == 0 ? DEFAULT_UPS : app->game.ups;
    app->seed = lti_play_choose_seed(app);
    const char *path = app->flags.replay ? app->flags.replay : app->flags.replay_input;
    return (!path || open_recording(app, path)) && lti_options_from_flags(app);
}

/* A cue names a seat, and this machine's pads belong to its own players 0 and up. */
static void rumble(const lt_app *app, lt_cue cue)
{
    unsigned seats = lt_app_local_seats(app);
    int seat = cue.value, player = 0;
    if (seat != LT_ANY_PLAYER) {
        if (seat < 0 || seat >= LT_MAX_PLAYERS || !(seats >> seat & 1))
            return;
        for (int lower = 0; lower < seat; lower++)
            player += (int)(seats >> lower & 1);
        cue.value = player;
    }
    lti_devices_rumble(&app->devices, &cue);
}

static void carry_out(lt_app *app, const lt_cue *cue)
{
    if (cue->id == LT_CUE_QUIT)
        lt_app_quit(app);
    else if (cue->id == LT_CUE_RUMBLE)
        rumble(app, *cue);
    else if (app->game.cue)
        app->game.cue(app, app->game.user, cue);
}

static void hear(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    lt_app *app = user;
    lti_save_guard_enter(&app->save_guard, fate, cue, number);
    if (fate == LT_CUE_HEARD)
        carry_out(app, cue);
    else if (fate == LT_CUE_FALSE && cue->id >= 0 && app->game.false_cue)
        app->game.false_cue(app, app->game.user, cue);
    lti_save_guard_leave(&app->save_guard);
}

lt_timeline_desc lti_play_describe(lt_app *app)
{
    const lt_game *game = &app->game;
    size_t rewind_bytes = game->rewind_bytes ? game->rewind_bytes : DEFAULT_REWIND_BYTES;
    return (lt_timeline_desc){
        .sim = { .name = game->name,
                 .version = game->version,
                 .state_size = game->state_size,
                 .start = game->start,
                 .update = game->update,
                 .scenes = game->scenes,
                 .scene_count = game->scene_count,
                 .ups = app->ups,
                 .seed = app->seed,
                 .options = app->options.items,
                 .option_count = app->options.count,
                 .level = app->level,
                 .level_hash = app->level_hash,
                 .user = game->user,
                 .record_path = app->flags.record,
                 .replay = app->flags.replay ? app->recording : NULL,
                 .rewind_bytes = game->shipping || !app->display.on_screen ? 0 : rewind_bytes,
                 .check_sync = app->flags.check_sync,
                 .max_cues = game->max_cues,
                 .state_hooks = game->state_hooks,
                 .explain = lti_fields_explain,
                 .explain_context = &app->fields },
        .cue = hear,
        .user = app,
        .editable = app->guard != NULL,
        .input_from = app->flags.replay ? NULL : app->recording,
    };
}

/* The second run of "bug.ltr" goes to "bug-2.ltr". */
static char *numbered(const char *path, int number)
{
    const char *dot = SDL_strrchr(path, '.');
    int stem = (int)(dot && !SDL_strpbrk(dot, "/\\") ? (size_t)(dot - path) : SDL_strlen(path));
    char *name = NULL;
    return SDL_asprintf(&name, "%.*s-%d%s", stem, path, number, path + stem) < 0 ? NULL : name;
}

lt_timeline_desc lti_play_next_run(lt_app *app)
{
    if (++app->runs == 1)
        lti_fields_start(app);
    else
        lti_fields_take(app, app->fields.layout, false);
    lt_timeline_desc desc = lti_play_describe(app);
    if (app->runs > 1 && app->flags.record) {
        SDL_free(app->record_path);
        desc.sim.record_path = app->record_path = numbered(app->flags.record, app->runs);
        if (app->record_path)
            lt_log(LT_LOG_INFO, "this run is recorded to %s", app->record_path);
    }
    return desc;
}

bool lti_play_start(lt_app *app)
{
    lt_timeline_desc desc = lti_play_next_run(app);
    app->timeline = lt_timeline_create(&desc);
    lti_app_follow_timeline(app);
    return app->timeline != NULL;
}

bool lti_play_begin(lt_app *app)
{
    if (app->online.match)
        return true;
    return lt_timeline_settle(app->timeline) &&
           (app->flags.take_over < 0 || (lt_timeline_seek(app->timeline, app->flags.take_over) &&
                                         lt_timeline_take_over(app->timeline)));
}

/* Quits at --ticks and at a recording's end, though not under someone who is stepping through it.
 */
static bool is_at_end(lt_app *app, const lt_timeline_status *status)
{
    if ((status->over && !(status->pauses & LT_PAUSE_DEBUG)) ||
        (app->flags.ticks >= 0 && status->ticks >= app->flags.ticks))
        lt_app_quit(app);
    return status->over || app->quitting;
}

lt_tick_input lti_play_take_input(lt_app *app)
{
    /* The frame's last tick takes all that was polled: nothing waits that could run now. */
    bool last = lt_loop_ticks_left(app->loop) == 0;
    lt_tick_input input =
        lt_input_take(app->input, last ? INT64_MAX : lt_loop_tick_end_ns(app->loop));
    if (app->game.mode == LT_LOOP_VARIABLE)
        input.seconds = (float)lt_loop_dt(app->loop);
    return input;
}

static bool step(lt_app *app, bool plays_back)
{
    if (plays_back && !app->display.on_screen) /* no device has anything to say */
        return lt_timeline_step(app->timeline, NULL);
    lt_tick_input input = lti_play_take_input(app);
    return lt_timeline_step(app->timeline, &input);
}

/* With no frames to draw, particles move with the ticks. */
static void advance_unseen(lt_app *app)
{
    double seconds = lt_sim_view_seconds(lt_app_sim(app), 1);
    lti_particles_advance(app->gfx, (float)fmax(seconds - app->drawn_seconds, 0));
    app->drawn_seconds = seconds;
}

void lti_play_run_ticks(lt_app *app)
{
    for (;;) {
        lt_timeline_status status = lt_timeline_describe(app->timeline);
        if (is_at_end(app, &status) || !lt_loop_tick(app->loop))
            return;
        lti_lag(app->flags.lag_update_ms);
        if (!step(app, status.plays_back))
            lti_app_abandon(app);
        else if (app->runs_free)
            advance_unseen(app);
    }
}

bool lti_play_hold_loop(lt_app *app)
{
    bool hides = app->hidden && app->game.pause_when_hidden && !app->online.match;
    bool paused = lt_timeline_pause(app->timeline, LT_PAUSE_HIDDEN, hides) != 0;
    if (app->online.match && lt_match_describe(app->online.match).phase > LT_MATCH_LOADING)
        paused = false; /* the others would have to wait */
    lt_loop_set_held(app->loop, paused || app->runs_free);
    return paused;
}

lt_timeline *lt_app_timeline(const lt_app *app)
{
    return app->timeline;
}

lt_sim *lt_app_sim(const lt_app *app)
{
    return lt_timeline_sim(app->timeline);
}
