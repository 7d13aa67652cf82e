/* A clock that never steps back, and a precise wait on it: a long sleep, a nap, then the shortest
 * spin that the machine's recent oversleeps allow. A nap ends far more punctually than a long
 * sleep, from which a core has to be roused or won back, so it costs less than the spin it saves.
 *
 * The loop keeps all its times on this timeline, which starts at 0. Only the public calls turn
 * them back into readings of the user's clock. */
#ifndef LATIDO_LOOP_TIMER_H
#define LATIDO_LOOP_TIMER_H

#include "loop/clock.h"

#define LTI_OVERSLEEPS 128

typedef struct lti_oversleeps {
    int32_t ring_ns[LTI_OVERSLEEPS];
    int32_t sorted_ns[LTI_OVERSLEEPS]; /* the same values, in order */
    int count, next;
} lti_oversleeps;

typedef struct lti_timer {
    lt_clock clock;
    bool native;
    int64_t now_ns;    /* the latest reading */
    int64_t origin_ns; /* what the clock reads at time 0 */

    lti_oversleeps first, last; /* of each wait's first sleep and of its last */
    lti_oversleeps naps;        /* of the last, where it was a nap after a longer one */
    int64_t margin_ns;          /* how long before a deadline the last sleep ends */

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
