/* Making a loop, changing it while it runs, and reading its figures. */
#include "loop/state.h"

#include <limits.h>
#include <string.h>

#define DEFAULT_UPS 60.0

static bool check_rate(const char *name, double rate, const char *zero_means)
{
    if (rate == 0 || (rate >= LT_MIN_RATE && rate <= LT_MAX_RATE))
        return true;
    return lt_fail("%s must be from %g to %g, or 0 for %s, not %g", name, LT_MIN_RATE, LT_MAX_RATE,
                   zero_means, rate);
}

static bool check_ups(double ups)
{
    return check_rate("ups", ups, "60");
}

static bool check_fps(double fps)
{
    return check_rate("fps", fps, "no limit");
}

static bool check_refresh(double hz)
{
    return check_rate("the refresh rate", hz, "unknown");
}

static bool check_speed(double speed)
{
    return (speed >= LT_MIN_SPEED && speed <= LT_MAX_SPEED) ||
           lt_fail("speed must be from %g to %g, not %g", LT_MIN_SPEED, LT_MAX_SPEED, speed);
}

static bool check_desc(const lt_loop_desc *desc)
{
    const lt_clock *clock = &desc->clock;
    if ((unsigned)desc->mode > LT_LOOP_VARIABLE)
        return lt_fail("%d is not a loop mode", (int)desc->mode);
    if (!clock->now_ns && (clock->sleep_until || clock->spin_until))
        return lt_fail("a clock with its own sleep or spin needs now_ns too");
    if (clock->spin_until && !clock->sleep_until)
        return lt_fail("a clock with spin_until needs sleep_until too");
    return check_ups(desc->ups) && check_fps(desc->fps) && check_speed(desc->speed) &&
           check_refresh(desc->refresh_hz);
}

lt_loop *lt_loop_create(const lt_loop_desc *desc)
{
    lt_loop_desc filled = desc ? *desc : (lt_loop_desc){ 0 };
    filled.ups = filled.ups == 0 ? DEFAULT_UPS : filled.ups;
    filled.speed = filled.speed == 0 ? 1 : filled.speed;
    lt_loop *loop = check_desc(&filled) ? lt_alloc(1, sizeof *loop) : NULL;
    if (!loop)
        return NULL;
    loop->desc = filled;
    loop->batch = (lti_batch){ .mode = filled.mode, .never_drop = filled.never_drop, .size = 1 };
    loop->batch.step.even_gaps = filled.mode == LT_LOOP_LOCKED;
    lti_batch_set_rate(&loop->batch, filled.ups, filled.speed);
    lti_timer_open(&loop->timer, &filled.clock);
    lti_loop_update_limit(loop);
    return loop;
}

void lt_loop_destroy(lt_loop *loop)
{
    if (!loop)
        return;
    lti_priority_restore(&loop->priority);
    lti_timer_close(&loop->timer);
    lt_free(loop);
}

bool lt_loop_set_ups(lt_loop *loop, double ups)
{
    if (!check_ups(ups))
        return false;
    loop->desc.ups = ups == 0 ? DEFAULT_UPS : ups;
    return true;
}

bool lt_loop_set_fps(lt_loop *loop, double fps)
{
    if (!check_fps(fps))
        return false;
    loop->desc.fps = fps;
    lti_loop_update_limit(loop);
    return true;
}

bool lt_loop_set_speed(lt_loop *loop, double speed)
{
    if (!check_speed(speed))
        return false;
    loop->desc.speed = speed;
    return true;
}

bool lt_loop_set_vsync(lt_loop *loop, bool vsync, double refresh_hz)
{
    if (!check_refresh(refresh_hz))
        return false;
    if (vsync == loop->desc.vsync && refresh_hz == loop->desc.refresh_hz)
        return true;
    loop->desc.vsync = vsync;
    loop->desc.refresh_hz = refresh_hz;
    loop->measured_hz = 0;
    loop->watchdog = (lti_watchdog){ 0 };
    lti_loop_update_limit(loop);
    return true;
}

void lt_loop_set_low_latency(lt_loop *loop, bool low_latency)
{
    loop->desc.low_latency = low_latency;
}

void lt_loop_set_hidden(lt_loop *loop, bool hidden)
{
    if (hidden == loop->hidden)
        return;
    loop->hidden = hidden;
    /* Many systems stop blocking for a covered window, often before they say that it is. */
    loop->watchdog = (lti_watchdog){ 0 };
    lti_loop_update_limit(loop);
}

void lt_loop_set_paused(lt_loop *loop, bool paused)
{
    loop->paused = paused;
}

void lt_loop_set_held(lt_loop *loop, bool held)
{
    loop->held = held;
}

bool lt_loop_paused(const lt_loop *loop)
{
    return loop->paused || loop->held;
}

void lt_loop_step(lt_loop *loop)
{
    loop->paused = loop->paused || !loop->held;
    loop->steps += loop->steps < INT_MAX;
}

const lt_loop_frame *lt_loop_history(const lt_loop *loop, int age)
{
    return lti_stats_frame(&loop->stats, age);
}

const lt_stats *lt_loop_stats(lt_loop *loop)
{
    lti_stats_summarise(&loop->stats, &loop->summary);
    loop->summary.budget_ms = (double)lti_loop_budget_ns(loop) / (double)LTI_MILLISECOND;
    loop->summary.refresh_hz = lti_loop_refresh_hz(loop);
    loop->summary.vsync_broken = loop->watchdog.broken;
    return &loop->summary;
}

void lt_loop_reset_stats(lt_loop *loop)
{
    memset(&loop->stats.totals, 0, sizeof loop->stats.totals);
}
