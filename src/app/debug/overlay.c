/* What the runtime draws over a game: F3's statistics, and where the debug keys have left time. */
#include "app/debug/debug.h"
#include "gfx/gfx.h"

#define MARGIN 10.0f
#define TEXT_SIZE 12.0f
#define LINE_HEIGHT 16.0f
#define GRAPH_HEIGHT 72.0f
#define BAR_WIDTH 2.0f
#define GRAPH_WIDTH (BAR_WIDTH * BARS)
#define GRAPH_BUDGETS 2.0 /* the graph's height, so the budget is half way up */
#define BUDGET_LABEL_WIDTH 116.0f
#define PANEL_COLOR LT_RGBA(10, 12, 18, 220)
#define TITLE_PERIOD_NS 500000000

enum {
    BARS = 180,
    AVERAGED_FRAMES = 60
};

static const struct {
    const char *name;
    lt_color color;
} phases[LT_PHASE_COUNT] = {
    [LT_PHASE_INPUT] = { "input", LT_YELLOW },
    [LT_PHASE_UPDATE] = { "update", LT_GREEN },
    [LT_PHASE_DRAW] = { "draw", LT_BLUE },
    [LT_PHASE_PRESENT] = { "present", LT_PURPLE },
    [LT_PHASE_WAIT] = { "wait", LT_RGB(96, 102, 114) },
};

static lt_text_style style(lt_color color)
{
    return (lt_text_style){ .size = TEXT_SIZE, .color = color };
}

static void draw_bar(lt_frame *frame, const lt_loop_frame *past, lt_vec2 foot, double units_per_ns)
{
    float used = 0;
    for (int phase = 0; phase < LT_PHASE_COUNT; phase++) {
        float height =
            fminf((float)((double)past->phase_ns[phase] * units_per_ns), GRAPH_HEIGHT - used);
        used += height;
        lt_draw_rect(frame, (lt_rect){ foot.x, foot.y - used, BAR_WIDTH, height },
                     phases[phase].color);
    }
    if (past->hitch || past->dropped_ns > 0)
        lt_draw_rect(frame, (lt_rect){ foot.x, foot.y - GRAPH_HEIGHT, BAR_WIDTH, 5 }, LT_RED);
}

static void draw_graph(lt_frame *frame, const lt_loop *loop, lt_vec2 at, double budget_ms)
{
    double units_per_ns = GRAPH_HEIGHT / (GRAPH_BUDGETS * budget_ms * 1e6);
    const lt_loop_frame *past = NULL;
    for (int age = 1; age <= BARS && (past = lt_loop_history(loop, age)); age++)
        draw_bar(frame, past,
                 (lt_vec2){ at.x + GRAPH_WIDTH - BAR_WIDTH * (float)age, at.y + GRAPH_HEIGHT },
                 units_per_ns);
    float budget_y = at.y + GRAPH_HEIGHT * (float)(1 - 1 / GRAPH_BUDGETS);
    lt_draw_rect(frame, (lt_rect){ at.x, budget_y, GRAPH_WIDTH, 1 }, LT_WHITE);
    lt_draw_rect(frame, (lt_rect){ at.x, budget_y - LINE_HEIGHT, BUDGET_LABEL_WIDTH, LINE_HEIGHT },
                 PANEL_COLOR);
    lt_text_style label = style(LT_WHITE);
    lt_draw_textf(frame, &label, (lt_vec2){ at.x, budget_y - LINE_HEIGHT }, "budget %.2f ms",
                  budget_ms);
}

static void draw_legend(lt_frame *frame, const lt_loop *loop, lt_vec2 at)
{
    for (int phase = 0; phase < LT_PHASE_COUNT; phase++) {
        double total_ms = 0;
        int count = 0;
        for (const lt_loop_frame *past;
             count < AVERAGED_FRAMES && (past = lt_loop_history(loop, count + 1)); count++)
            total_ms += (double)past->phase_ns[phase] / 1e6;
        lt_text_style label = style(phase == LT_PHASE_WAIT ? LT_GRAY : phases[phase].color);
        lt_draw_textf(frame, &label, at, "%s\n%.2f ms", phases[phase].name,
                      count ? total_ms / count : 0);
        at.x += GRAPH_WIDTH / LT_PHASE_COUNT;
    }
}

static void describe_pacing(double fps, const lt_stats *stats, char *text, size_t size)
{
    if (fps == LT_FPS_UNLIMITED)
        snprintf(text, size, "no limit");
    else if (fps != LT_FPS_VSYNC)
        snprintf(text, size, "limit %g", fps);
    else if (stats->vsync_broken)
        snprintf(text, size, "timer (no vsync)");
    else if (stats->refresh_hz > 0)
        snprintf(text, size, "vsync %.3f Hz", stats->refresh_hz);
    else
        snprintf(text, size, "vsync, rate unknown");
}

static void draw_statistics(const lti_debug *debug, lt_frame *frame, double fps)
{
    const lt_stats *stats = lt_loop_stats(debug->loop);
    char pacing[32];
    describe_pacing(fps, stats, pacing, sizeof pacing);
    char net[128];
    lti_online_summarise(debug->online, net, sizeof net);
    float net_height = *net ? 2 * LINE_HEIGHT : 0;
    lt_rect panel = { MARGIN, MARGIN, GRAPH_WIDTH + 2 * MARGIN,
                      net_height + GRAPH_HEIGHT + 5 * LINE_HEIGHT + 3 * MARGIN };
    lt_draw_rounded(frame, panel, 6, PANEL_COLOR);

    lt_vec2 at = { 2 * MARGIN, 2 * MARGIN };
    lt_text_style text = style(lt_loop_running_slowly(debug->loop) ? LT_ORANGE : LT_WHITE);
    lt_draw_textf(frame, &text, at,
                  "%.1f fps  %.1f ups  %s\np50 %.2f  p95 %.2f  p99 %.2f  max %.1f ms\n"
                  "%lld hitches  %.0f ms dropped  tick %lld\n%s",
                  stats->recent_fps, stats->recent_ups, pacing, stats->p50_ms, stats->p95_ms,
                  stats->p99_ms, stats->max_ms, (long long)stats->hitches, stats->dropped_ms,
                  (long long)lt_timeline_describe(debug->timeline).ticks, net);
    at.y += net_height + 3 * LINE_HEIGHT + MARGIN / 2;
    draw_graph(frame, debug->loop, at, stats->budget_ms);
    at.y += GRAPH_HEIGHT + MARGIN / 2;
    draw_legend(frame, debug->loop, at);
}

static void draw_timeline(const lti_debug *debug, lt_frame *frame)
{
    lt_vec2 size = lt_frame_size(frame);
    lt_rect panel = { MARGIN, size.y - 2 * LINE_HEIGHT - 2 * MARGIN, size.x - 2 * MARGIN,
                      2 * LINE_HEIGHT + MARGIN };
    lt_draw_rounded(frame, panel, 6, PANEL_COLOR);

    lt_timeline_status time = lt_timeline_describe(debug->timeline);
    int64_t now = time.ticks, earliest = time.earliest, latest = time.latest;
    lt_rect track = { panel.x + MARGIN, panel.y + MARGIN, panel.width - 2 * MARGIN, 3 };
    lt_draw_rect(frame, track, phases[LT_PHASE_WAIT].color);
    track.width *= latest > earliest ? (float)(now - earliest) / (float)(latest - earliest) : 1;
    lt_draw_rect(frame, track, LT_BLUE);

    lt_text_style text = style(LT_WHITE);
    bool paused = lti_debug_paused(debug), marked = time.loop_start >= 0 && time.loop_end < 0;
    const char *state = paused               ? "PAUSED"
                        : time.loop_end >= 0 ? "LOOP"
                        : marked             ? "MARKED"
                                             : "SLOW";
    lt_draw_textf(
        frame, &text, (lt_vec2){ track.x, track.y + MARGIN },
        "%s  tick %lld of %lld..%lld  speed 1/%d    F4 rewind  F5 %s  F6 F7 step  F8 speed  %s",
        state, (long long)now, (long long)earliest, (long long)latest, 1 << debug->slowed,
        paused ? "play" : "pause",
        marked            ? "F10 loop to here"
        : time.plays_back ? "F1 take over"
                          : "F9 loop from here");
}

/* With no 2D renderer, the window's title is the only place to say anything. */
static void update_title(lti_debug *debug)
{
    bool wanted = debug->shows_statistics || lti_debug_paused(debug);
    int64_t now_ns = lt_now_ns();
    if (!wanted && debug->title_due_ns != 0) {
        SDL_SetWindowTitle(debug->display->on_screen, debug->display->game->title);
        debug->title_due_ns = 0;
    }
    if (!wanted || now_ns < debug->title_due_ns)
        return;
    debug->title_due_ns = now_ns + TITLE_PERIOD_NS;
    const lt_stats *stats = lt_loop_stats(debug->loop);
    char title[512];
    snprintf(title, sizeof title,
             "%s | %.1f fps, %.1f ups, p99 %.2f ms, %lld hitches | tick %lld%s",
             debug->display->game->title, stats->recent_fps, stats->recent_ups, stats->p99_ms,
             (long long)stats->hitches, (long long)lt_timeline_describe(debug->timeline).ticks,
             lti_debug_paused(debug) ? ", paused" : "");
    SDL_SetWindowTitle(debug->display->on_screen, title);
}

void lti_debug_draw(lti_debug *debug, lt_frame *frame, double fps)
{
    if (!debug->display->on_screen)
        return;
    if (!debug->display->draws_2d) {
        update_title(debug);
        return;
    }
    bool shows_time = lti_debug_paused(debug) || debug->slowed > 0 ||
                      lt_timeline_describe(debug->timeline).loop_start >= 0;
    bool shows_notice = lti_notice_shows(&debug->notice);
    if (!debug->shows_statistics && !shows_time && !debug->tree.shown && !shows_notice)
        return;
    float scale = fmaxf(SDL_GetWindowDisplayScale(debug->display->on_screen), 1);
    lti_frame_overlay(frame, scale);
    if (debug->tree.shown && debug->timeline)
        lti_tree_draw(&debug->tree, frame,
                      scale / SDL_GetWindowPixelDensity(debug->display->on_screen), debug->fields,
                      lt_timeline_sim(debug->timeline));
    if (debug->shows_statistics)
        draw_statistics(debug, frame, fps);
    if (shows_time)
        draw_timeline(debug, frame);
    if (shows_notice)
        lti_notice_draw(&debug->notice, debug->gfx, frame);
}
