#include "lane.h"

/* Every game here was made for 60 updates a second. */
#define STEP_SECONDS (1.0 / 60)

enum {
    MILLISECOND_NS = 1000000,
    STEP_NS = 16666667,
    FIXED_SLEEP_NS = 16 * MILLISECOND_NS,
    LONGEST_CATCH_UP_NS = 250 * MILLISECOND_NS, /* the usual guard against a spiral of death */
    LIMITED_FPS = 120
};

const char *lane_name(lane_kind kind)
{
    static const char *const names[LANE_KIND_COUNT] = {
        "flat out",
        "fixed sleep",
        "sleep the remainder",
        "raw delta, whole ms",
        "raw delta, ms clock",
        "plain accumulator",
        "Latido fixed",
        "Latido fixed, 120 fps",
        "Latido locked",
        "Latido variable",
    };
    return names[kind];
}

bool lane_start(lane *runner, lane_kind kind, machine_kind host)
{
    *runner = (lane){ .kind = kind, .host = machine_start(host) };
    if (kind < LANE_FIXED)
        return true;
    double refresh_hz = runner->host.model->refresh_hz;
    lt_loop_desc desc = { .fps = kind == LANE_FIXED_LIMITED ? LIMITED_FPS : 0,
                          .mode = kind == LANE_LOCKED     ? LT_LOOP_LOCKED
                                  : kind == LANE_VARIABLE ? LT_LOOP_VARIABLE
                                                          : LT_LOOP_FIXED,
                          .vsync = refresh_hz > 0,
                          .refresh_hz = round(refresh_hz),
                          .clock = machine_clock(&runner->host) };
    runner->loop = lt_loop_create(&desc);
    return runner->loop != NULL;
}

void lane_stop(lane *runner)
{
    lt_loop_destroy(runner->loop);
    runner->loop = NULL;
}

static void update(lane *runner, double dt)
{
    runner->before = runner->game.pose;
    toy_step(&runner->game, dt);
    machine_update(&runner->host);
}

/* began is the machine as this frame began. With vsync, the interval just ended lies between two
 * refreshes; without, between the starts of two frames. */
static void count_frame(lane *runner, const machine *began)
{
    lane_totals *totals = &runner->totals;
    int64_t screen_ns = began->model->refresh_hz > 0 ? began->shown_ns : began->now_ns;
    double error_ms = (runner->drawn.seconds - totals->game_seconds) * 1e3 -
                      (double)(screen_ns - totals->screen_ns) / 1e6;
    *totals = (lane_totals){ .frames = totals->frames + 1,
                             .real_ns = began->now_ns,
                             .idle_ns = began->idle_ns,
                             .screen_ns = screen_ns,
                             .game_seconds = runner->drawn.seconds,
                             .squared_errors = totals->squared_errors + error_ms * error_ms };
}

static void show(lane *runner, const machine *began, double alpha)
{
    runner->drawn = toy_between(runner->before, runner->game.pose, alpha);
    count_frame(runner, began);
    machine_draw(&runner->host);
    if (runner->loop)
        lt_loop_mark(runner->loop, LT_PHASE_PRESENT);
    machine_present(&runner->host);
}

static void run_latido_frame(lane *runner)
{
    lt_loop *loop = runner->loop;
    lt_loop_begin_frame(loop);
    machine began = runner->host;
    while (lt_loop_tick(loop))
        update(runner, lt_loop_dt(loop));
    if (lt_loop_should_draw(loop))
        show(runner, &began, lt_loop_alpha(loop));
}

/* Runs the updates that a classic loop would, and returns where it draws between the last two. */
static double update_classic(lane *runner, int64_t now_ns)
{
    int64_t elapsed_ns = now_ns - runner->last_ns;
    int64_t whole_ms = elapsed_ns / MILLISECOND_NS;
    int64_t clock_ms = now_ns / MILLISECOND_NS - runner->last_ns / MILLISECOND_NS;
    runner->last_ns = now_ns;
    switch (runner->kind) {
    case LANE_DELTA_WHOLE_MS:
        update(runner, (double)whole_ms / 1e3);
        return 1;
    case LANE_DELTA_MS_CLOCK:
        update(runner, (double)clock_ms / 1e3);
        return 1;
    case LANE_ACCUMULATOR:
        runner->owed_ns += elapsed_ns < LONGEST_CATCH_UP_NS ? elapsed_ns : LONGEST_CATCH_UP_NS;
        for (; runner->owed_ns >= STEP_NS; runner->owed_ns -= STEP_NS)
            update(runner, STEP_SECONDS);
        return (double)runner->owed_ns / STEP_NS;
    default:
        update(runner, STEP_SECONDS);
        return 1;
    }
}

static void run_classic_frame(lane *runner)
{
    machine *host = &runner->host, began = *host;
    show(runner, &began, update_classic(runner, began.now_ns));
    if (runner->kind == LANE_FIXED_SLEEP)
        machine_sleep(host, FIXED_SLEEP_NS);
    else if (runner->kind == LANE_SLEEP_REMAINDER)
        machine_sleep(host, began.now_ns + STEP_NS - host->now_ns);
}

void lane_run_frame(lane *runner)
{
    if (runner->loop)
        run_latido_frame(runner);
    else
        run_classic_frame(runner);
}

lane_figures lane_figures_between(lane_totals from, lane_totals to)
{
    double seconds = (double)(to.real_ns - from.real_ns) / 1e9;
    double frames = (double)(to.frames - from.frames);
    return (lane_figures){ .speed = (to.game_seconds - from.game_seconds) / seconds,
                           .idle = (double)(to.idle_ns - from.idle_ns) / 1e9 / seconds,
                           .fps = frames / seconds,
                           .judder_ms = sqrt((to.squared_errors - from.squared_errors) / frames) };
}

static lane_totals run_until(lane *runner, int seconds)
{
    while (runner->totals.real_ns < seconds * INT64_C(1000000000))
        lane_run_frame(runner);
    return runner->totals;
}

bool lane_measure(lane_kind kind, machine_kind host, lane_figures *figures, toy *game)
{
    lane runner;
    if (!lane_start(&runner, kind, host))
        return false;
    lane_totals settled = run_until(&runner, LANE_SETTLE_SECONDS);
    lane_totals ended = run_until(&runner, LANE_SETTLE_SECONDS + LANE_MEASURE_SECONDS);
    *figures = lane_figures_between(settled, ended);
    *game = runner.game;
    lane_stop(&runner);
    return true;
}
