/* A simulated computer for the loop to run on: a virtual clock, a sleep with faults, a screen,
 * and a game whose phases cost what the test says. */
#ifndef LATIDO_TESTS_LOOP_MACHINE_H
#define LATIDO_TESTS_LOOP_MACHINE_H

#include "support/test.h"

#include <latido/loop.h>

#define US INT64_C(1000)
#define MS INT64_C(1000000)
#define SECOND INT64_C(1000000000)

typedef struct machine {
    int64_t now;
    uint64_t seed;

    int64_t oversleep, oversleep_spread; /* every sleep ends this late, plus up to this much */
    int64_t next_oversleep;              /* and the next one this much more */
    int64_t sleep_unit;                  /* sleeps last a whole number of these... */
    bool on_ticks;                       /* ...or end on multiples of them */
    int64_t signal_after;                /* a signal ends each sleep after this long */
    int64_t interrupt_every;             /* an interrupt holds a spin up for 25 microseconds */
    /* A host that is slow to wake its virtual machine: this part of the sleeps that are longer than
     * host_alert_for end up to host_delay later. */
    double host_late_part;
    int64_t host_alert_for, host_delay;
    int64_t slept, spun, sleeps;

    double screen_hz; /* presenting blocks until a refresh; 0 returns at once */
    int64_t jitter;   /* and returns up to this much after it */
    int64_t shown_at; /* the last frame's refresh */
    bool mark_present;
    int64_t tick_cost, draw_cost, draw_spread, present_cost;

    lt_loop *loop;
    int64_t began, interval; /* of the last frame, and since the one before it */
    int64_t ticks, draws;
    double game_seconds; /* the sum of every tick's dt */
} machine;

double uniform(uint64_t *seed);
double gaussian(uint64_t *seed);

/* Makes the loop and runs its first frame. Without `waits`, the clock has no sleep. */
void start(machine *m, lt_loop_desc desc);
void start_without_waits(machine *m, lt_loop_desc desc);
void stop(machine *m);

/* Each returns the ticks that it ran. */
int frame(machine *m);
int frame_at(machine *m, int64_t when);
int64_t run_for(machine *m, double seconds);

const lt_stats *stats(machine *m);
double drawn_seconds(const machine *m);

#endif
