/* Notices a vsync that does not block, and one that has begun to block again. */
#ifndef LATIDO_LOOP_WATCHDOG_H
#define LATIDO_LOOP_WATCHDOG_H

#include "loop/clock.h"

/* What the timer paces at when the system reports no rate. */
#define LTI_USUAL_HZ 60.0

typedef struct lti_watchdog {
    bool broken;
    int suspect_blocks;
    int64_t busy_at_takeover_ns;
    /* Sums over the current block of frames. */
    int frames, marked_frames;
    int64_t total_ns, busy_ns, present_ns;
} lti_watchdog;

/* Takes a finished frame. `marked` says that its present phase was. */
void lti_watchdog_observe(lti_watchdog *dog, const lt_loop_frame *frame, bool marked, bool on_beat,
                          double reported_hz);

#endif
