#include "live.h"

#include "shared/tool.h"

#include <latido/app.h>

/* The keys double and halve the cost of drawing within this range. */
#define LEAST_DRAW_MS 0.1
#define MOST_DRAW_MS 640.0

#define BACKGROUND LT_RGB(18, 21, 28)

enum {
    READING_NS = 500000000
};

enum {
    HITCH = LT_FIRST_ACTION,
    RESTART
};

static const lt_action actions[] = {
    { HITCH, "Hitch", { LT_KEY_H }, 0 },
    { RESTART, "Restart", { LT_KEY_R, LT_PAD_NORTH }, 0 },
};

static void stop(live *show)
{
    for (int i = 0; i < LANE_KIND_COUNT; i++)
        lane_stop(&show->lanes[i].runner);
}

static bool start(live *show, machine_kind host)
{
    stop(show);
    *show = (live){ .host = host, .slowdown = 1 };
    for (int i = 0; i < LANE_KIND_COUNT && !show->failed; i++)
        show->failed = !lane_start(&show->lanes[i].runner, (lane_kind)i, host);
    return !show->failed;
}

static void advance_lane(live_lane *view, int64_t now_ns)
{
    lane *runner = &view->runner;
    if (runner->host.shown_ns > now_ns)
        return;
    while (runner->host.shown_ns <= now_ns) {
        view->game = runner->game;
        view->game.pose = runner->drawn;
        view->totals = runner->totals;
        lane_run_frame(runner);
    }
    view->trail[view->trail_count++ % LIVE_TRAIL] = view->game.pose;
}

static void take_reading(live_lane *view, int64_t number)
{
    lane_totals *oldest = &view->readings[number % LIVE_READINGS];
    /* The first reading stands in for those not yet taken, to keep start-up out of the figures. */
    for (int i = 0; i < LIVE_READINGS && number == 0; i++)
        view->readings[i] = view->totals;
    if (view->totals.real_ns > oldest->real_ns)
        view->figures = lane_figures_between(*oldest, view->totals);
    *oldest = view->totals;
}

static void change_machine(live *show, const lt_tick *tick)
{
    int turn = lt_pressed(tick, 0, LT_RIGHT) - lt_pressed(tick, 0, LT_LEFT);
    if (turn || lt_pressed(tick, 0, RESTART)) {
        int next = (int)show->host + turn % MACHINE_KIND_COUNT + MACHINE_KIND_COUNT;
        start(show, (machine_kind)(next % MACHINE_KIND_COUNT));
    }
    double slowdown =
        ldexp(show->slowdown, lt_pressed(tick, 0, LT_DOWN) - lt_pressed(tick, 0, LT_UP));
    double draw_ms = machine_model_of(show->host)->draw_ms * slowdown;
    if (draw_ms >= LEAST_DRAW_MS && draw_ms <= MOST_DRAW_MS)
        show->slowdown = slowdown;

    bool hitch = lt_pressed(tick, 0, HITCH) || lt_pressed(tick, 0, LT_CONFIRM);
    for (int i = 0; i < LANE_KIND_COUNT; i++) {
        machine *host = &show->lanes[i].runner.host;
        host->slowdown = show->slowdown;
        if (hitch)
            machine_hitch(host);
    }
}

/* The lanes own loops, which a game's state cannot hold, so they live behind the user pointer. */
static void update(void *state, lt_tick *tick)
{
    (void)state;
    live *show = lt_tick_user(tick);
    change_machine(show, tick);
    if (show->failed || lt_pressed(tick, 0, LT_BACK)) {
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
        return;
    }
    show->now_ns += llround(lt_dt(tick) * 1e9);
    bool reading_due = show->now_ns / READING_NS > show->reading_count;
    for (int i = 0; i < LANE_KIND_COUNT; i++) {
        advance_lane(&show->lanes[i], show->now_ns);
        if (reading_due)
            take_reading(&show->lanes[i], show->reading_count);
    }
    show->reading_count += reading_due;
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    live_draw(lt_frame_user(frame), frame);
}

int compare_live(int argc, char **argv)
{
    live *show = lt_alloc(1, sizeof *show);
    if (!show)
        return tool_failure();
    lt_game game = { .title = "Latido: loops compared",
                     .update = update,
                     .draw = draw,
                     .actions = actions,
                     .action_count = sizeof actions / sizeof actions[0],
                     .user = show,
                     .name = "latido-compare",
                     .size = { LIVE_WIDTH, LIVE_HEIGHT },
                     .background = BACKGROUND,
                     /* So that each real frame shows the lanes as they are at that moment. */
                     .mode = LT_LOOP_VARIABLE };
    int status = start(show, MACHINE_VSYNC) ? lt_run(&game, argc, argv) : TOOL_FAILURE;
    if (show->failed)
        status = tool_failure();
    stop(show);
    lt_free(show);
    return status;
}
