/* When the next frame is due, given the limit, the screen, the mode and the window. */
#include "loop/state.h"

#include <math.h>

/* A limit this near to the screen's rate (60 on 59.94 Hz, or the reverse) is left to vsync: two
 * pacers at nearly one rate would drift through each other and stutter. */
#define SAME_RATE 0.998

/* A loop that waits for ticks still reads its events this often... */
#define LONGEST_IDLE_NS (100 * LTI_MILLISECOND)
/* ...and, while hidden, runs fast ticks in batches no closer than this. */
#define SHORTEST_HIDDEN_NS (10 * LTI_MILLISECOND)

/* A reported rate within this part of a multiple of the measured one is that multiple. */
#define MULTIPLE_TOLERANCE 0.01

static double limit_fps(const lt_loop *loop)
{
    const lt_loop_desc *desc = &loop->desc;
    if (!desc->vsync || loop->hidden)
        return desc->fps;
    if (loop->watchdog.broken) {
        double hz = desc->refresh_hz > 0 ? desc->refresh_hz : LTI_USUAL_HZ;
        return desc->fps > 0 ? fmin(desc->fps, hz) : hz;
    }
    double screen_hz = fmax(desc->refresh_hz, loop->measured_hz);
    return screen_hz > 0 && desc->fps >= SAME_RATE * screen_hz ? 0 : desc->fps;
}

void lti_loop_update_limit(lt_loop *loop)
{
    double fps = limit_fps(loop);
    loop->pacer.exact = !loop->desc.sleep_only && !loop->hidden;
    if (fps != loop->pacer.fps)
        lti_pacer_start(&loop->pacer, fps, loop->begin_ns);
}

static bool waits_for_ticks(const lt_loop *loop)
{
    return loop->hidden || loop->desc.mode == LT_LOOP_LOCKED;
}

static int64_t next_tick_ns(const lt_loop *loop)
{
    int64_t wait = lti_timestep_until_tick_ns(&loop->batch.step);
    if (lt_loop_paused(loop))
        wait = loop->hidden ? LONGEST_IDLE_NS : (int64_t)((double)LTI_SECOND / loop->desc.ups);
    if (loop->hidden)
        wait = lti_max_ns(wait, SHORTEST_HIDDEN_NS);
    return loop->stamp_ns + lti_min_ns(wait, LONGEST_IDLE_NS);
}

static lti_due usual_due(const lt_loop *loop, int64_t now_ns)
{
    lti_due due = { LTI_HOLD_NONE, loop->begin_ns };
    bool catching_up = loop->desc.never_drop && !lt_loop_paused(loop) && loop->batch.step.due > 0;
    if (!loop->frame || catching_up)
        return due;
    if (loop->pacer.fps > 0)
        due = (lti_due){ LTI_HOLD_TIMER, loop->pacer.deadline_ns + loop->pacer.dodge_ns };
    if (waits_for_ticks(loop))
        return (lti_due){ LTI_HOLD_TIMER, lti_max_ns(due.at_ns, next_tick_ns(loop)) };

    if (due.at_ns <= now_ns && loop->desc.low_latency && loop->present_marked) {
        int64_t delay = lti_latency_delay_ns(&loop->latency, &loop->beat, now_ns - loop->stamp_ns);
        if (delay > 0)
            due = (lti_due){ LTI_HOLD_LATENCY, now_ns + delay };
    }
    return due;
}

lti_due lti_loop_due(const lt_loop *loop, int64_t now_ns)
{
    lti_due due = usual_due(loop, now_ns);
    if (!loop->frame || !loop->desc.hard_limit || loop->desc.fps <= 0)
        return due;
    int64_t earliest = loop->handed_ns + (int64_t)ceil((double)LTI_SECOND / loop->desc.fps);
    return earliest > due.at_ns ? (lti_due){ LTI_HOLD_TIMER, earliest } : due;
}

int64_t lti_loop_intended_ns(const lt_loop *loop)
{
    bool idle = waits_for_ticks(loop) || loop->frame_hidden;
    int64_t tick_ns = idle ? lti_min_ns((int64_t)loop->batch.step.step_ns, LONGEST_IDLE_NS) : 0;
    return lti_max_ns(loop->pacer.period_ns, tick_ns);
}

double lti_loop_refresh_hz(const lt_loop *loop)
{
    double hz = lti_beat_hz(&loop->beat), reported = loop->desc.refresh_hz;
    if (hz <= 0 || reported < 2 * hz * (1 - MULTIPLE_TOLERANCE))
        return hz;
    /* A game too slow for every refresh beats at a half or a third of the screen's rate. */
    double multiple = round(reported / hz);
    double cost = (double)lti_latency_worst_cost_ns(&loop->latency) / (double)LTI_SECOND;
    bool too_slow = cost * reported > multiple - 1;
    return too_slow && fabs(multiple * hz / reported - 1) < MULTIPLE_TOLERANCE ? multiple * hz : hz;
}

int64_t lti_loop_budget_ns(const lt_loop *loop)
{
    double tick_hz = loop->desc.ups * loop->desc.speed, hz = loop->pacer.fps;
    if (loop->desc.vsync) {
        double measured = lti_loop_refresh_hz(loop);
        double screen_hz = measured > 0 ? measured : loop->desc.refresh_hz;
        if (screen_hz > 0 && (hz <= 0 || screen_hz < hz))
            hz = screen_hz;
    }
    if (hz <= 0)
        hz = loop->desc.mode == LT_LOOP_LOCKED ? tick_hz : loop->desc.ups;
    else if (loop->desc.mode == LT_LOOP_LOCKED)
        hz = fmin(hz, tick_hz);
    return llround((double)LTI_SECOND / hz);
}
