/* How long before a refresh a frame must begin in order to make it. */
#ifndef LATIDO_LOOP_LATENCY_H
#define LATIDO_LOOP_LATENCY_H

#include "loop/beat.h"

#define LTI_COSTS 64

typedef struct lti_latency {
    int64_t costs_ns[LTI_COSTS]; /* a ring: from the end of each wait to the present */
    int64_t count;
    int64_t unseen_ns; /* what misses have shown a frame to cost after its present is called */
    bool foreseen;     /* the last frame cost no more than those before it */
} lti_latency;

void lti_latency_add_cost(lti_latency *latency, int64_t cost_ns);
void lti_latency_take_back_cost(lti_latency *latency); /* the last one added */
int64_t lti_latency_worst_cost_ns(const lti_latency *latency);

/* Says whether a frame that was held back missed its refresh. */
void lti_latency_judge(lti_latency *latency, bool missed);

/* How long to hold back the next frame, `since_frame_ns` after the beat's last frame. */
int64_t lti_latency_delay_ns(const lti_latency *latency, const lti_beat *beat,
                             int64_t since_frame_ns);

#endif
