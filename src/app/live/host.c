/* Runs the first build, guards the game's code, and carries out the orders of `latido dev`. */
#include "app/live/host.h"

#include <latido/live.h>

#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_CALLS = 6,
    IDLE_MS = 5
};

/* A module's call of lt_run carries no pointer of ours. */
static lti_host the_host;

const char *lti_host_tell_crash(const lti_host *host, const lti_crash *crash)
{
    static char text[LTI_ORDER_SIZE];
    snprintf(text, sizeof text, "The game crashed: %s", crash->cause);
    for (int i = 0, shown = 0; i < crash->count && shown < SHOWN_CALLS; i++) {
        for (const lti_module *module = host->newest; module; module = module->older) {
            const lti_symbol *caller = lti_symbol_at(module, crash->places[i]);
            if (caller && (shown == 0 || caller->address != (uintptr_t)module->main))
                shown += lti_symbols_locate(module, crash->places[i], text, sizeof text);
        }
    }
    return text;
}

void lti_host_log_error(const char *text)
{
    while (*text) {
        int length = (int)strcspn(text, "\n");
        lt_log(*text == ' ' ? LT_LOG_INFO : LT_LOG_ERROR, "%.*s", length, text);
        text += length + (text[length] == '\n');
    }
}

static void present_nothing(lt_app *app, void *user)
{
    (void)app;
    (void)user;
}

void lti_host_halt(lti_host *host, lt_app *app, bool blank, const char *why)
{
    lt_timeline_pause(app->timeline, LT_PAUSE_CRASHED, true);
    char text[sizeof app->debug.notice.text];
    snprintf(text, sizeof text, "%.3900s\n  Waiting at tick %lld for the next save.", why,
             (long long)lt_sim_ticks(lt_app_sim(app)));
    lti_host_log_error(text);
    if (!host->halted) /* the first is the cause of any other */
        lti_notice_set(&app->debug.notice, true, text);
    host->halted = true;
    host->blank |= blank;
    /* These would crash again every frame. */
    app->game.frame = NULL;
    app->game.event = NULL;
    if (host->blank) {
        app->game.present = present_nothing;
        app->game.cleanup = NULL;
    }
}

static void obey(lti_host *host, lt_app *app)
{
    lti_order order;
    bool in_a_match = app->online.match || !app->timeline;
    if (!in_a_match && host->held.kind == LTI_ORDER_LOAD) {
        lti_reload(host, app, host->held.text);
        host->held.kind = LTI_ORDER_NONE;
    }
    if (!lti_orders_take(&host->orders, &order))
        return;
    if (order.kind == LTI_ORDER_QUIT) {
        lt_app_quit(app);
    } else if (app->game.shipping) {
        lt_log(LT_LOG_WARNING, "the game sets `shipping`, so nothing is reloaded");
    } else if (order.kind == LTI_ORDER_LOAD && in_a_match) {
        static const char text[] = "The new build waits until the match is over.";
        lt_log(LT_LOG_INFO, "%s", text);
        lti_notice_set(&app->debug.notice, false, text);
        host->held = order;
    } else if (order.kind == LTI_ORDER_LOAD) {
        lti_reload(host, app, order.text);
    } else {
        char text[sizeof order.text + 32];
        snprintf(text, sizeof text, "The build failed.\n%s", order.text);
        lti_notice_set(&app->debug.notice, true, text);
    }
}

/* False if the frame must not go on, since the ticks that it has due may no longer run. */
static bool begin_frame(lti_host *host, lt_app *app)
{
    bool was_halted = host->halted;
    host->frames_since_crash++;
    obey(host, app);
    if (host->halted && app->runs_free)
        SDL_Delay(IDLE_MS);
    return was_halted || !host->halted;
}

static bool may_call(lti_host *host, lt_app *app, lti_app_phase phase, const void *user)
{
    if (phase == LTI_IN_FRAME)
        return begin_frame(host, app);
    if (phase != LTI_IN_EVENT)
        return !host->blank;
    /* A debug key could run rules whose data has gone. */
    return host->of_state == host->running || ((const SDL_Event *)user)->type != SDL_EVENT_KEY_DOWN;
}

static void guard(lt_app *app, lti_app_phase phase, void (*call)(void *user), void *user)
{
    lti_host *host = (lti_host *)app->guard;
    if (!host->game.title) /* the first call, by when setup has had its say */
        host->game = app->game;
    lti_crash crash;
    if (!may_call(host, app, phase, user) || lti_guard(call, user, &crash))
        return;
    if (app->online.match || !app->timeline) { /* the others cannot wait */
        lti_host_log_error(lti_host_tell_crash(host, &crash));
        _Exit(LTI_FAILURE);
    }
    if (phase != LTI_IN_DRAW) /* a draw may be part of a preview, which must go on to its end */
        lt_timeline_recover(app->timeline);
    bool repeats = host->halted && host->frames_since_crash <= 1;
    host->frames_since_crash = 0;
    if (!host->blank)
        lti_host_halt(host, app, phase == LTI_IN_DRAW || repeats,
                      lti_host_tell_crash(host, &crash));
}

static void unstick(void *owner)
{
    lti_host *host = owner;
    const lti_module *module = SDL_GetAtomicPointer(&host->stuck_in);
    lti_guard_interrupt(module->low, module->high);
}

int lt_live_run(const lt_game *game, int argc, char **argv)
{
    lti_host *host = &the_host;
    if (!host->newest || (host->newest == host->running && host->guard.call)) {
        lt_log(LT_LOG_ERROR, "%s",
               host->newest ? "lt_run is already running"
                            : "lt_live_run is for `latido dev`; call lt_run");
        return LTI_FAILURE;
    }
    lti_module_answer(host->newest, game);
    host->guard = (lti_app_guard){ guard, host->newest->layout };
    int status = lti_run(game, argc, argv, &host->guard);
    host->guard.call = NULL;
    return status;
}

static void run_main(void *user)
{
    lti_host *host = user;
    host->status = lti_module_main(host->newest, host->argc, host->argv);
}

/* A link error shows only now, and like a compile error it waits for its cure. */
static lti_module *load_first(lti_orders *orders)
{
    lt_fail("`latido dev` is what runs this program");
    for (char path[LTI_ORDER_SIZE]; lti_orders_await(orders, path);) {
        lti_module *module = lti_module_load(path, NULL);
        if (module)
            return module;
        lt_log(LT_LOG_ERROR, "%s; waiting for the next save", lt_error());
    }
    return NULL;
}

int lt_live_main(int argc, char **argv)
{
    lti_host *host = &the_host;
    host->argc = argc;
    host->argv = argv;
    host->orders = (lti_orders){ .unstick = unstick, .owner = host, .stream = lti_orders_open() };
    setvbuf(stdout, NULL, _IONBF, 0); /* what the game prints is being watched */

    if (lti_guard_prepare())
        host->newest = load_first(&host->orders);
    host->stuck_in = host->running = host->set_up = host->of_state = host->newest;
    if (!host->newest || !lti_orders_follow(&host->orders)) {
        lt_log(LT_LOG_ERROR, "cannot start the game: %s", lt_error());
        return LTI_FAILURE;
    }
    lti_crash crash;
    if (!lti_guard(run_main, host, &crash)) {
        lti_host_log_error(lti_host_tell_crash(host, &crash));
        _Exit(LTI_FAILURE);
    }
    if (host->moved_statics) { /* C++ would destroy each in every module that has a copy */
        fflush(NULL);
        _Exit(host->status);
    }
    return host->status;
}
