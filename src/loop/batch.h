/* The ticks of one frame: how many, how long, when each ends, and when to stop short. */
#ifndef LATIDO_LOOP_BATCH_H
#define LATIDO_LOOP_BATCH_H

#include "loop/timestep.h"

/* The most lateness that one frame makes up: full speed at 5 frames a second, and a margin. */
#define LTI_CATCH_UP_NS (250 * LTI_MILLISECOND)

#define LTI_TICK_COSTS 16

typedef struct lti_batch {
    lti_timestep step;
    lt_loop_mode mode;
    bool never_drop;
    double ups, speed;

    int left;       /* ticks still to start */
    double size;    /* of each, in steps: 1, or less in variable mode */
    bool stepping;  /* they are single steps of a paused game, and owed to nobody */
    bool cut;       /* overload ended the batch early */
    int64_t now_ns; /* the real time that the last tick owed reaches, with its fraction */
    int64_t tick_end_ns;

    /* Game time counts steps since the rate last changed, so that rounding does not add up. */
    double base_seconds, part_steps, last_step_seconds;
    int64_t whole_steps;

    int64_t costs_ns[LTI_TICK_COSTS]; /* a ring */
    int64_t cost_count, spent_ns;
} lti_batch;

void lti_batch_set_rate(lti_batch *batch, double ups, double speed);

/* Adds a frame's time and plans its ticks. Returns the real time dropped. */
int64_t lti_batch_plan(lti_batch *batch, int64_t now_ns, int64_t elapsed_ns, int64_t slack_ns);

/* Plans single steps instead; game time otherwise stands still. */
void lti_batch_plan_paused(lti_batch *batch, int64_t now_ns, int steps);

/* Starts the next tick, of which there must be one. Returns the real time dropped. */
int64_t lti_batch_start_tick(lti_batch *batch);
void lti_batch_end_tick(lti_batch *batch, int64_t cost_ns);

double lti_batch_alpha(const lti_batch *batch);
double lti_batch_drawn_seconds(const lti_batch *batch);

#endif
