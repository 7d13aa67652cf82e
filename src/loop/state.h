/* The loop's state, shared by the files that implement loop.h: settings.c (creation, changes and
 * figures), schedule.c (when a frame is due) and loop.c (the frame itself).
 * Times are on the timer's timeline. */
#ifndef LATIDO_LOOP_STATE_H
#define LATIDO_LOOP_STATE_H

#include "loop/batch.h"
#include "loop/beat.h"
#include "loop/latency.h"
#include "loop/pacer.h"
#include "loop/priority.h"
#include "loop/stats.h"
#include "loop/timer.h"
#include "loop/watchdog.h"

/* What holds the next frame back. */
typedef enum lti_hold {
    LTI_HOLD_NONE,
    LTI_HOLD_TIMER,  /* a frame limit, or the next tick */
    LTI_HOLD_LATENCY /* the screen still sets the pace */
} lti_hold;

typedef struct lti_due {
    lti_hold hold;
    int64_t at_ns;
} lti_due;

/* The wait between two frames. */
typedef struct lti_wait {
    bool done;
    lti_hold hold; /* none if there was no time to wait */
    int64_t from_ns, due_ns, until_ns;
} lti_wait;

struct lt_loop {
    lt_loop_desc desc; /* as changed since, with the defaults filled in */
    bool hidden;
    bool paused, held; /* see lt_loop_paused */
    int steps;
    double measured_hz; /* the last beat found on this screen */

    lt_loop_frame *frame; /* NULL before the first */
    int64_t begin_ns;
    int64_t handed_ns; /* when the caller got the frame, which an interrupt can make later */
    int64_t stamp_ns;  /* the moment that the frame stands for: its begin, without our own noise */
    int64_t awake_ns;  /* when the wait before it ended */
    lt_phase phase;
    int64_t mark_ns;
    bool frame_hidden, frame_paused, frame_has_ticks, present_marked;
    bool ticks_asked, tick_running;
    int64_t tick_start_ns;
    int slow_frames, crowded_frames;
    lti_wait wait;

    bool priority_asked;
    lti_priority priority;

    lti_timer timer;
    lti_pacer pacer;
    lti_batch batch;
    lti_beat beat;
    lti_watchdog watchdog;
    lti_latency latency;
    lt_stats summary;
    lti_stats stats;
};

/* Starts the pacer afresh if a setting or a measurement has changed its rate. */
void lti_loop_update_limit(lt_loop *loop);

lti_due lti_loop_due(const lt_loop *loop, int64_t now_ns);

/* How far apart the loop itself means frames to be, at most. */
int64_t lti_loop_intended_ns(const lt_loop *loop);

double lti_loop_refresh_hz(const lt_loop *loop);
int64_t lti_loop_budget_ns(const lt_loop *loop);

#endif
