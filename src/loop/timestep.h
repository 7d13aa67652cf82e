/* Turns elapsed nanoseconds into ticks and a fraction of one. It never reads a clock.
 *
 * The rate is an integer count of billionths of a hertz and the fraction an integer count of
 * 10^-18 ticks, so no step is ever rounded and nothing drifts, however long it runs. */
#ifndef LATIDO_LOOP_TIMESTEP_H
#define LATIDO_LOOP_TIMESTEP_H

#include "loop/clock.h"

typedef struct lti_timestep {
    int64_t whole_hz, nano_hz; /* ticks in a real second */
    double step_ns;            /* the same as a period, for estimates only */
    int64_t due;               /* whole ticks owed */
    int64_t fraction;          /* towards the next */
    int64_t held_ns;           /* elapsed time put off (or borrowed) to keep the ticks regular */
    bool even_gaps; /* also where a tick lasts several frames, which shows unless interpolated */
} lti_timestep;

/* Keeps what is owed. */
void lti_timestep_set_rate(lti_timestep *step, double ticks_per_second);

/* Adds real time. Where frames last a whole number of ticks, noise would make them run none and
 * then two; up to slack_ns is held back or borrowed to prevent that, and repaid later. */
void lti_timestep_advance(lti_timestep *step, int64_t elapsed_ns, int64_t slack_ns);

/* The fraction, from 0 to 1. */
double lti_timestep_alpha(const lti_timestep *step);

/* Takes away ticks that are owed, or a part of one. */
void lti_timestep_spend(lti_timestep *step, double ticks);

/* The least elapsed time after which a tick is due. */
int64_t lti_timestep_until_tick_ns(const lti_timestep *step);

#endif
