/* A clock that never steps back, and a precise wait on it: a sleep, then the shortest spin that
 * the machine's recent oversleeps allow.
 *
 * The loop keeps all its times on this timeline, which starts at 0. Only the public calls turn
 * them back into readings of the user's clock. */
#ifndef LATIDO_LOOP_TIMER_H
#define LATIDO_LOOP_TIMER_H

#include "loop/clock.h"

#define LTI_OVERSLEEPS 128

typedef struct lti_timer {
    lt_clock clock;
    bool native;
    int64_t now_ns;    /* the latest reading */
    int64_t origin_ns; /* what the clock reads at time 0 */

    int32_t oversleeps_ns[LTI_OVERSLEEPS]; /* a ring */
    int32_t sorted_ns[LTI_OVERSLEEPS];     /* the same values, in order */
    int count, next;
    int64_t margin_ns; /* how long before a deadline the sleep ends */

    /* A margin longer than the wait leaves no sleep to learn from, so one is tried now and then. */
    int64_t last_sleep_ns, trial_after_ns;
    int good_trials;
} lti_timer;

/* An all-zero clock is the system's. */
void lti_timer_open(lti_timer *timer, const lt_clock *clock);
void lti_timer_close(lti_timer *timer);

int64_t lti_timer_now(lti_timer *timer);

/* Each gives up on a clock that makes no progress, and returns the time at which it ended. */
int64_t lti_timer_sleep(lti_timer *timer, int64_t deadline_ns);
int64_t lti_timer_spin(lti_timer *timer, int64_t deadline_ns);

/* Sleeps as near to the deadline as is safe; a spin does the rest. */
void lti_timer_approach(lti_timer *timer, int64_t deadline_ns);

#endif
