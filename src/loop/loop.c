/* One frame: wait, measure the time that has passed, hand out the ticks. */
#include "loop/state.h"

#include <string.h>

/* A frame later than this is a gap: nobody was playing. */
#define GAP_NS LTI_SECOND
/* A frame this near to its deadline counts as on it, so that noise cannot cost it a tick. */
#define ON_TIME_NS (500 * LTI_MICROSECOND)
/* A host may spend this long between the wait and the frame before it counts as a stall. */
#define HANDOVER_NS (4 * LTI_MILLISECOND)
/* A frame's books are done this long before its deadline. After a sleep the caches are cold, and
 * doing them afterwards would add microseconds of jitter. */
#define BOOKKEEPING_NS (10 * LTI_MICROSECOND)
/* On a beat, this and one and a half times the jitter may be held back to keep ticks regular. */
#define MIN_SLACK_NS (100 * LTI_MICROSECOND)
#define MAX_SLACK_NS (2 * LTI_MILLISECOND)
/* The slow signal stays on for this many frames. In locked mode it comes on after this many more
 * frames with extra ticks than without, so that one hitch does not set it off. */
#define SLOW_FRAMES 8
#define CROWDED_FRAMES 3

static void mark_at(lt_loop *loop, lt_phase phase, int64_t now_ns)
{
    int64_t spent = lti_max_ns(now_ns - loop->mark_ns, 0);
    loop->frame->phase_ns[loop->phase] += spent;
    loop->frame->interval_ns += spent;
    loop->mark_ns += spent;
    loop->phase = phase;
}

void lt_loop_mark(lt_loop *loop, lt_phase phase)
{
    if (!loop->frame || (unsigned)phase >= LT_PHASE_COUNT)
        return;
    int64_t now = lti_timer_now(&loop->timer);
    mark_at(loop, phase, now);
    if (phase != LT_PHASE_PRESENT)
        return;
    /* A renderer may wait for its buffer before it draws, and mark that as presenting too. */
    int64_t cost = now - loop->awake_ns - loop->frame->phase_ns[LT_PHASE_PRESENT];
    if (loop->present_marked)
        lti_latency_take_back_cost(&loop->latency);
    lti_latency_add_cost(&loop->latency, cost);
    loop->present_marked = true;
}

/* Waits until `early_ns` before the next frame is due. */
static void wait_for_frame(lt_loop *loop, int64_t early_ns)
{
    lti_timer *timer = &loop->timer;
    int64_t now = lti_timer_now(timer);
    lti_due due = lti_loop_due(loop, now);
    loop->wait = (lti_wait){ .done = true, .from_ns = now, .until_ns = now };
    if (!loop->frame || due.at_ns <= now || !timer->clock.sleep_until)
        return;

    mark_at(loop, LT_PHASE_WAIT, now);
    if (loop->desc.sleep_only || loop->hidden) {
        now = lti_timer_sleep(timer, due.at_ns);
    } else {
        lti_timer_approach(timer, due.at_ns);
        now = lti_timer_spin(timer, due.at_ns - early_ns);
        if (now >= due.at_ns - early_ns)
            now = lti_max_ns(now, due.at_ns);
    }
    mark_at(loop, LT_PHASE_INPUT, now);
    loop->wait.hold = due.hold;
    loop->wait.due_ns = due.at_ns;
    loop->wait.until_ns = now;
}

void lt_loop_wait(lt_loop *loop)
{
    if (!loop->wait.done)
        wait_for_frame(loop, 0);
}

/* The moment that the new frame stands for: its deadline if the timer set the pace, or else the
 * end of the last present, which is the nearest thing to a reading of the screen's clock. */
static int64_t choose_stamp(const lt_loop *loop, int64_t now_ns)
{
    const lti_wait *wait = &loop->wait;
    int64_t stamp = now_ns;
    if (wait->hold == LTI_HOLD_TIMER) {
        if (now_ns >= wait->due_ns && now_ns - wait->due_ns <= ON_TIME_NS)
            stamp = wait->due_ns;
    } else if (wait->done) {
        int64_t expected = wait->hold == LTI_HOLD_LATENCY ? wait->due_ns : wait->from_ns;
        if (now_ns - expected <= HANDOVER_NS)
            stamp = wait->from_ns;
    }
    return lti_max_ns(stamp, loop->stamp_ns);
}

static void end_frame(lt_loop *loop, bool gap)
{
    bool hidden = loop->frame_hidden || loop->hidden;
    lti_frame_kind kind = gap ? LTI_FRAME_GAP : hidden ? LTI_FRAME_HIDDEN : LTI_FRAME_SHOWN;
    lti_stats_end_frame(&loop->stats, kind, lti_loop_budget_ns(loop));
    /* In locked mode the ticks set the pace, and a frame may present nothing. */
    if (loop->desc.vsync && kind == LTI_FRAME_SHOWN && loop->desc.mode != LT_LOOP_LOCKED)
        lti_watchdog_observe(&loop->watchdog, loop->frame, loop->present_marked,
                             lti_beat_hz(&loop->beat) > 0, loop->desc.refresh_hz);
}

/* The game time that an interval stands for, and how much of it may be held back. */
static int64_t smooth(lt_loop *loop, int64_t interval_ns, int64_t *slack_ns)
{
    lti_beat *beat = &loop->beat;
    if (!loop->desc.vsync || loop->frame_hidden || loop->wait.hold == LTI_HOLD_TIMER)
        return lti_beat_bypass(beat, interval_ns);

    int64_t smoothed = lti_beat_smooth(beat, interval_ns);
    if (loop->wait.hold == LTI_HOLD_LATENCY)
        lti_latency_judge(&loop->latency, beat->refreshes > 1);
    if (lti_beat_hz(beat) > 0)
        loop->measured_hz = lti_beat_hz(beat);
    /* A locked frame that has waited for its tick must get it. */
    if (loop->desc.mode == LT_LOOP_LOCKED && loop->wait.done && loop->timer.clock.sleep_until) {
        beat->behind_ns = 0;
        return interval_ns;
    }
    if (lti_beat_hz(beat) > 0 && loop->desc.mode != LT_LOOP_VARIABLE)
        *slack_ns =
            lti_min_ns(MIN_SLACK_NS + (int64_t)(1.5 * lti_beat_jitter_ns(beat)), MAX_SLACK_NS);
    return smoothed;
}

static void plan_ticks(lt_loop *loop, int64_t interval_ns, bool gap)
{
    int64_t intended = lti_loop_intended_ns(loop), slack = 0, elapsed = interval_ns, kept;
    if (gap) {
        /* The game moves on by one ordinary frame. */
        kept = lti_min_ns(lti_loop_budget_ns(loop), intended + LTI_CATCH_UP_NS);
        loop->beat.interrupted = true;
        lti_beat_smooth(&loop->beat, 0);
    } else {
        elapsed = smooth(loop, interval_ns, &slack);
        kept = lti_min_ns(elapsed, intended + LTI_CATCH_UP_NS);
    }
    if (loop->desc.never_drop)
        kept = elapsed;

    lti_batch_set_rate(&loop->batch, loop->desc.ups, loop->desc.speed);
    if (lt_loop_paused(loop) || loop->steps > 0)
        lti_batch_plan_paused(&loop->batch, loop->begin_ns, loop->steps);
    else
        loop->frame->dropped_ns =
            elapsed - kept + lti_batch_plan(&loop->batch, loop->begin_ns, kept, slack);
    loop->steps = 0;
}

static void judge_speed(lt_loop *loop, bool gap)
{
    const lti_batch *batch = &loop->batch;
    bool crowded = false;
    if (loop->desc.mode == LT_LOOP_LOCKED && !batch->stepping && !loop->frame_hidden) {
        /* A limit or a screen slower than the ticks makes several in a frame the normal thing. */
        double usual = (double)lti_loop_budget_ns(loop) / batch->step.step_ns;
        crowded = batch->left >= usual + 0.99;
    }
    if (crowded)
        loop->crowded_frames +=
            loop->crowded_frames < CROWDED_FRAMES * SLOW_FRAMES ? SLOW_FRAMES : 0;
    else
        loop->crowded_frames -= loop->crowded_frames > 0;

    bool behind = !batch->stepping && batch->step.due > batch->left;
    bool dropped = loop->frame->dropped_ns > 0 && !gap;
    if (behind || dropped || loop->crowded_frames > (CROWDED_FRAMES - 1) * SLOW_FRAMES)
        loop->slow_frames = SLOW_FRAMES;
    else
        loop->slow_frames -= loop->slow_frames > 0;
}

static void record_position(lt_loop *loop)
{
    loop->frame->alpha = lti_batch_alpha(&loop->batch);
    loop->frame->game_seconds = lti_batch_drawn_seconds(&loop->batch);
}

/* A loop that runs flat out has no moment to wake at, and one that only sleeps is in no hurry. */
static void ask_for_priority(lt_loop *loop)
{
    const lt_loop_desc *desc = &loop->desc;
    bool paced = desc->vsync || desc->fps > 0 || desc->mode == LT_LOOP_LOCKED;
    if (loop->priority_asked || !paced || !loop->timer.native || desc->sleep_only ||
        desc->normal_priority)
        return;
    loop->priority_asked = true;
    loop->priority = lti_priority_raise();
}

static void begin_frame_at(lt_loop *loop, int64_t now_ns)
{
    bool gap = false;
    if (loop->frame) {
        now_ns = lti_max_ns(now_ns, loop->mark_ns);
        mark_at(loop, LT_PHASE_INPUT, now_ns);
        gap = now_ns - loop->begin_ns > lti_loop_intended_ns(loop) + GAP_NS;
        end_frame(loop, gap);
        lti_pacer_advance(&loop->pacer, now_ns, loop->wait.hold == LTI_HOLD_TIMER);
    } else {
        loop->wait = (lti_wait){ 0 };
        loop->stamp_ns = loop->mark_ns = loop->batch.tick_end_ns = now_ns;
        loop->beat.interrupted = true;
        lti_pacer_start(&loop->pacer, loop->pacer.fps, now_ns);
    }
    int64_t stamp = gap ? now_ns : choose_stamp(loop, now_ns);
    loop->frame = lti_stats_begin_frame(&loop->stats);
    loop->frame->begin_ns = loop->timer.origin_ns + now_ns;
    loop->begin_ns = loop->handed_ns = now_ns;
    plan_ticks(loop, stamp - loop->stamp_ns, gap);
    judge_speed(loop, gap);
    record_position(loop);

    loop->stamp_ns = stamp;
    loop->awake_ns = loop->wait.done ? loop->wait.until_ns : now_ns;
    loop->frame_hidden = loop->hidden;
    loop->frame_paused = lt_loop_paused(loop);
    loop->frame_has_ticks = loop->batch.left > 0;
    loop->present_marked = loop->ticks_asked = loop->tick_running = false;
    loop->wait = (lti_wait){ 0 };
    lti_loop_update_limit(loop);
    ask_for_priority(loop);
}

void lt_loop_begin_frame_now(lt_loop *loop)
{
    begin_frame_at(loop, lti_timer_now(&loop->timer));
}

void lt_loop_begin_frame(lt_loop *loop)
{
    if (loop->wait.done) {
        lt_loop_begin_frame_now(loop);
        return;
    }
    wait_for_frame(loop, BOOKKEEPING_NS);
    const lti_wait wait = loop->wait;
    begin_frame_at(loop, wait.until_ns);
    lti_timer_now(&loop->timer);
    loop->handed_ns = lti_timer_spin(&loop->timer, wait.until_ns);
    if (wait.hold == LTI_HOLD_TIMER)
        lti_pacer_dodge(&loop->pacer, loop->handed_ns - wait.due_ns);
}

bool lt_loop_tick(lt_loop *loop)
{
    lti_batch *batch = &loop->batch;
    if (!loop->frame || (loop->ticks_asked && !loop->tick_running))
        return false;
    int64_t now = lti_timer_now(&loop->timer);
    if (loop->tick_running)
        lti_batch_end_tick(batch, now - loop->tick_start_ns);
    loop->ticks_asked = true;
    loop->tick_running = batch->left > 0;
    loop->tick_start_ns = now;
    mark_at(loop, loop->tick_running ? LT_PHASE_UPDATE : LT_PHASE_DRAW, now);
    if (!loop->tick_running)
        return false;

    loop->frame->dropped_ns += lti_batch_start_tick(batch);
    loop->frame->ticks++;
    if (batch->cut)
        loop->slow_frames = SLOW_FRAMES;
    record_position(loop);
    return true;
}

void lt_loop_forget(lt_loop *loop)
{
    if (!loop->frame)
        return;
    int64_t now = lti_max_ns(lti_timer_now(&loop->timer), loop->mark_ns);
    loop->begin_ns = loop->stamp_ns = loop->awake_ns = loop->mark_ns = loop->tick_start_ns = now;
    loop->frame->interval_ns = 0;
    memset(loop->frame->phase_ns, 0, sizeof loop->frame->phase_ns);
    loop->wait = (lti_wait){ .done = loop->wait.done, .from_ns = now, .until_ns = now };
    loop->beat.interrupted = true;
    lti_pacer_start(&loop->pacer, loop->pacer.fps, now);
}

double lt_loop_dt(const lt_loop *loop)
{
    return loop->batch.size / loop->batch.ups;
}

double lt_loop_alpha(const lt_loop *loop)
{
    return lti_batch_alpha(&loop->batch);
}

int64_t lt_loop_tick_end_ns(const lt_loop *loop)
{
    return loop->timer.origin_ns + loop->batch.tick_end_ns;
}

int lt_loop_ticks_left(const lt_loop *loop)
{
    return loop->batch.left;
}

bool lt_loop_should_draw(const lt_loop *loop)
{
    return !loop->hidden &&
           (loop->desc.mode != LT_LOOP_LOCKED || loop->frame_has_ticks || loop->frame_paused);
}

bool lt_loop_running_slowly(const lt_loop *loop)
{
    return loop->slow_frames > 0;
}

int64_t lt_loop_now_ns(const lt_loop *loop)
{
    return loop->timer.clock.now_ns(loop->timer.clock.user);
}

int64_t lt_loop_due_ns(const lt_loop *loop)
{
    /* As lti_timer_now() would, without changing the timer. */
    int64_t reading = lt_loop_now_ns(loop);
    int64_t now = lti_max_ns(reading - loop->timer.origin_ns, loop->timer.now_ns);
    return reading + (loop->wait.done ? 0 : lti_loop_due(loop, now).at_ns - now);
}
