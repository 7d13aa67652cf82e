/* Ways of waiting for the next frame, and how one run of them is measured. */
#ifndef BENCH_PACER_H
#define BENCH_PACER_H

#include <latido/loop.h>

typedef enum method {
    LATIDO,
    SDL_PRECISE,
    ALLEGRO,
    SLEEP_95_SPIN,
    SLEEP_REMAINDER,
    PURE_SPIN,
    METHODS
} method;

extern const char *const method_names[METHODS];

typedef struct waiter {
    method method;
    double period_ns;
    int64_t start_ns, frames, began_ns;
    lt_loop *loop;
    struct ALLEGRO_TIMER *timer;
    struct ALLEGRO_EVENT_QUEUE *queue;
} waiter;

bool waiter_open(waiter *w, method which, double fps);
void waiter_wait(waiter *w);
void waiter_close(waiter *w);

typedef enum figure {
    MEDIAN_US, /* of how far each interval is from the period */
    P95_US,
    P99_US,
    RATE_PERCENT, /* how far the rate is from the one asked for, either way */
    CPU_PERCENT,  /* of one core, spent waiting */
    FIGURES
} figure;

#define MAX_SECONDS 30
#define MAX_FPS 1000

/* One run, in a process of its own that has no privileges. */
bool measure(method which, double fps, double seconds, uint64_t seed, double figures[FIGURES]);

/* Sorts the values. */
double percentile(double *values, int count, double part);

/* Keeps every core busy, with a spinning process for each. */
typedef struct load load;
load *load_start(void);
void load_stop(load *all);

#endif
