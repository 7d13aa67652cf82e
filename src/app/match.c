/* Takes a running game into an online match and out again. Each begins a new run at tick 0. */
#include "app/app.h"

#define NOTICE_NS (5 * SDL_NS_PER_SECOND) /* how long a match from flags shows why it has ended */

static bool open_match(lt_app *app, lt_match_role role, const char *where,
                       const lt_online_desc *desc)
{
    lt_online_desc own = desc ? *desc : (lt_online_desc){ 0 };
    own.relay = own.relay ? own.relay : app->flags.relay;
    own.page = own.page ? own.page : app->flags.page;
    if (!lti_online_open(&app->online, role, where, &own))
        return false;
    app->stay = (lti_stay){ .is_whole_run = app->flags.ticks >= 0 };
    app->runs_free = false;
    return true;
}

bool lti_match_from_flags(lt_app *app)
{
    const lti_flags *flags = &app->flags;
    app->online = (lti_online){ .game = &app->game, .settings = flags->link };
    app->online.settings.ticks = flags->ticks > 0 ? flags->ticks : 0;
    if (!flags->host && !flags->join && !flags->watch)
        return true;
    lt_match_role role = flags->host ? LT_MATCH_HOST : flags->join ? LT_MATCH_JOIN : LT_MATCH_WATCH;
    const lt_online_desc desc = { .players = (int)flags->local_players,
                                  .machines = (int)flags->peers };
    if (!open_match(app, role,
                    flags->host   ? flags->host
                    : flags->join ? flags->join
                                  : flags->watch,
                    &desc))
        return false;
    app->stay.is_whole_run = true;
    if (flags->host) {
        printf("invite: %s\n", app->online.invite);
        fflush(stdout);
    }
    return true;
}

static bool can_begin(const lt_app *app)
{
    if (!app->timeline || !app->running)
        return lt_fail("a match cannot begin during setup; call this from the frame or cue hook");
    if (app->online.match)
        return lt_fail("there is a match already; lt_app_leave ends it");
    return !app->recording || lt_fail("a match cannot begin during a replay");
}

static bool open_from_menu(lt_app *app, lt_match_role role, const char *where,
                           const lt_online_desc *desc)
{
    if (!can_begin(app)) {
        if (desc)
            lti_online_discard(&desc->transport);
        return false;
    }
    if (!open_match(app, role, where, desc))
        return false;
    lti_apply_frame_limit(app);
    lti_online_offer_invite(&app->online, &app->display);
    return true;
}

bool lt_app_host(lt_app *app, const char *address, const lt_online_desc *desc)
{
    return open_from_menu(app, LT_MATCH_HOST, address, desc);
}

bool lt_app_join(lt_app *app, const char *invite, const lt_online_desc *desc)
{
    return open_from_menu(app, desc && desc->watch ? LT_MATCH_WATCH : LT_MATCH_JOIN, invite, desc);
}

static void leave(void *owner)
{
    lt_app *app = owner;
    app->stay.is_dismissed = true;
    app->stay.is_whole_run = false;
    lt_match_leave(app->online.match);
}

void lt_app_leave(lt_app *app)
{
    if (app->online.match && !lti_save_guard_defers(&app->save_guard, leave))
        leave(app);
}

const lt_match *lt_app_match(const lt_app *app)
{
    return app->online.match;
}

const char *lt_app_invite(const lt_app *app)
{
    return app->online.invite;
}

unsigned lt_app_local_seats(const lt_app *app)
{
    return app->stay.is_shared ? lt_match_describe(app->online.match).local_seats
                               : (1U << LT_MAX_PLAYERS) - 1;
}

static bool has_other_options(const lt_app *app, const lt_replay_info *origin)
{
    return origin && !lti_options_equal(&app->options, origin);
}

/* Ends the run, for one from another origin. Setup loads what the options name, and may set them
 * from saves, so it must run again if they may have changed. */
static void change_origin(lt_app *app, const lt_replay_info *origin)
{
    lt_timeline_end(app->timeline);
    if (app->set_options || has_other_options(app, app->origin) || has_other_options(app, origin))
        lti_app_clean_up(app);
    lti_save_guard_stop(&app->save_guard);
    if (app->stay.is_shared)
        lti_online_close(&app->online);
    else
        lt_timeline_destroy(app->timeline);
    app->timeline = NULL;
    lti_app_follow_timeline(app);
    app->origin = origin;
    app->stay.is_shared = false;
}

/* Until setup is over, it is not known which options the player has a value of their own for. */
static bool is_foreign(void *owner)
{
    const lt_app *app = owner;
    if (!app->timeline)
        return has_other_options(app, app->origin);
    return app->origin && lti_options_are_foreign(app, app->origin);
}

static bool take_hosts_start(lt_app *app, const lt_replay_info *start)
{
    if (start->ups != app->ups)
        return lt_fail("the host's game runs at %g ticks a second, and this one at %g", start->ups,
                       app->ups);
    if (!lti_options_check(app, start))
        return false;
    app->seed = start->seed;
    return true;
}

bool lti_match_enter(lt_app *app)
{
    lt_match *match = app->online.match;
    const lt_replay_info *origin =
        app->online.role == LT_MATCH_HOST ? NULL : lt_match_describe(match).start;
    if (origin && !take_hosts_start(app, origin))
        return false;
    if (!origin && app->timeline)
        app->seed = lti_play_choose_seed(app);
    change_origin(app, origin);
    app->save_guard =
        (lti_save_guard){ .owner = app, .saves = app->saves, .is_foreign = is_foreign };
    lti_save_guard_start(&app->save_guard);
    if (!app->was_set_up && !lti_app_set_up(app))
        return false;
    app->save_guard.state_size = app->game.state_size;
    lt_timeline_desc desc = lti_play_next_run(app);
    app->save_guard.timeline = app->timeline = lt_match_make_timeline(match, &desc);
    app->stay.is_shared = app->timeline != NULL;
    lti_app_follow_timeline(app);
    return app->stay.is_shared;
}

static bool go_offline(lt_app *app)
{
    lt_loop_set_speed(app->loop, app->flags.speed > 0 ? app->flags.speed : 1);
    if (app->timeline && !app->stay.is_shared) { /* it never got in, so the old run goes on */
        lti_online_close(&app->online);
        return true;
    }
    if (!app->timeline) /* setup may have failed */
        lti_app_clean_up(app);
    change_origin(app, NULL);
    if (!app->was_set_up && !lti_app_set_up(app))
        return false;
    lti_online_close(&app->online);
    app->seed = lti_play_choose_seed(app);
    return lti_play_start(app) && lt_timeline_settle(app->timeline);
}

static void note_end(lt_app *app, const lt_match_status *status)
{
    bool is_fault = status->end == LT_MATCH_DESYNC || status->end == LT_MATCH_FAILED ||
                    status->end == LT_MATCH_REFUSED ||
                    (status->end == LT_MATCH_LOST && !app->stay.has_played);
    app->stay.ended_ns = lt_now_ns();
    if (status->end != LT_MATCH_FINISHED && status->desync_tick < 0) /* the match logs a desync */
        lt_log(is_fault ? LT_LOG_ERROR : LT_LOG_INFO, "%s", status->reason);
    if (is_fault && app->stay.is_whole_run)
        app->status = LTI_FAILURE;
}

static void follow_end(lt_app *app, const lt_match_status *status)
{
    const lti_stay *stay = &app->stay;
    if (stay->ended_ns == 0)
        note_end(app, status);
    bool is_read = stay->is_dismissed || status->end == LT_MATCH_FINISHED ||
                   !app->display.on_screen ||
                   (stay->is_whole_run &&
                    (app->flags.ticks >= 0 || lt_now_ns() - stay->ended_ns > (int64_t)NOTICE_NS));
    if (!is_read || app->quitting)
        return;
    if (stay->is_whole_run)
        lt_app_quit(app);
    else if (!go_offline(app))
        lti_app_abandon(app);
}

/* A game that holds the loop while it loads, as Swarm does, has loaded when it lets go. */
static bool has_loaded(const lt_app *app)
{
    lt_progress progress = lt_assets_progress(app->assets);
    return progress.done == progress.total && !lt_loop_paused(app->loop);
}

/* A host with no window has nothing else to tell who is there. */
static void log_company(lti_stay *stay, const lt_match_status *status)
{
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++)
        if (((stay->seats ^ status->seats) & ~status->local_seats) >> seat & 1)
            lt_log(LT_LOG_INFO, "player %d is %s", seat, status->seats >> seat & 1 ? "in" : "out");
    if (stay->watchers != status->watchers)
        lt_log(LT_LOG_INFO, "%d watching", status->watchers);
    stay->seats = status->seats;
    stay->watchers = status->watchers;
}

void lti_match_before_frame(lt_app *app)
{
    lt_match *match = app->online.match;
    lt_match_receive(match);
    lti_save_guard_update(&app->save_guard);
    lt_match_status status = lti_online_describe(&app->online);
    if (app->online.role == LT_MATCH_HOST && status.phase == LT_MATCH_PLAYING)
        log_company(&app->stay, &status);
    if (status.phase == LT_MATCH_LOADING && !app->stay.is_shared) {
        if (!lti_match_enter(app))
            lti_online_refuse(&app->online);
        lt_loop_forget(app->loop);
    } else if (status.phase == LT_MATCH_LOADING && has_loaded(app)) {
        lt_match_set_loaded(match);
    } else if (status.phase == LT_MATCH_ENDED) {
        follow_end(app, &status);
    }
}

static bool is_pressed(const lt_tick_input *input, int action)
{
    int presses = 0;
    for (int player = 0; player < LT_MAX_PLAYERS; player++)
        presses += input->actions[player][action].presses;
    return presses > 0;
}

/* What is pressed on the waiting screen is not for the rules. */
static void read_waiting_keys(lt_app *app, lt_match_phase phase)
{
    lt_tick_input input = lt_input_take(app->input, INT64_MAX);
    if (is_pressed(&input, LT_BACK) ||
        (phase == LT_MATCH_ENDED && is_pressed(&input, LT_CONFIRM))) {
        app->stay.is_dismissed = true;
        lt_match_leave(app->online.match);
    }
}

void lti_match_run_ticks(lt_app *app)
{
    lt_match *match = app->online.match;
    lt_match_phase phase = lt_match_describe(match).phase;
    app->stay.has_played |= phase == LT_MATCH_PLAYING;
    if (phase != LT_MATCH_PLAYING)
        read_waiting_keys(app, phase);
    while (!app->quitting && lt_loop_tick(app->loop)) {
        lt_tick_input input =
            phase == LT_MATCH_PLAYING ? lti_play_take_input(app) : (lt_tick_input){ 0 };
        lti_lag(app->flags.lag_update_ms);
        lt_match_tick(match, &input);
    }
    lt_match_send(match);
    lt_match_status status = lt_match_describe(match);
    lt_loop_set_speed(app->loop, status.speed);
    if (status.phase > LT_MATCH_LOADING) /* nobody can pause the others */
        lt_loop_set_paused(app->loop, false);
}
