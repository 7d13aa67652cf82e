/* The deadlines of a frame limit. They are absolute, so errors do not add up, and they carry the
 * period's fraction of a nanosecond, so 59.94 means 59.94. It never reads a clock. */
#ifndef LATIDO_LOOP_PACER_H
#define LATIDO_LOOP_PACER_H

#include "loop/clock.h"

typedef struct lti_pacer {
    double fps; /* 0 is no limit */
    bool exact; /* frames start on time, so lateness is rare and can be repaid gently */
    int64_t period_ns;
    double fraction_ns, carry_ns;
    int64_t slot_ns;     /* where the next frame belongs on the grid */
    int64_t deadline_ns; /* when it is due: later than its slot while lateness is being repaid */
    int64_t dodge_ns;    /* added to the deadline, to stay clear of a recurring interrupt */
    int overruns;
    double late_part; /* of recent frames */
} lti_pacer;

/* Starts a new grid from a frame that began at begin_ns. */
void lti_pacer_start(lti_pacer *pacer, double fps, int64_t begin_ns);

/* A frame has begun, after a wait or without one: sets the next deadline. */
void lti_pacer_advance(lti_pacer *pacer, int64_t begin_ns, bool waited);

/* A precise wait has ended this long after its deadline. */
void lti_pacer_dodge(lti_pacer *pacer, int64_t late_ns);

#endif
