#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "pacer.h"

#include <SDL3/SDL.h>
#include <latido/math.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

#define WARM_UP_FRAMES 6
/* A frame's work is between these parts of the period. */
#define LEAST_WORK 0.1f
#define MOST_WORK 0.5f
#define MAX_LOAD_THREADS 256

struct load {
    SDL_AtomicInt stop;
    int count;
    SDL_Thread *threads[MAX_LOAD_THREADS];
};

static int burn(void *user)
{
    load *threads = user;
    while (!SDL_GetAtomicInt(&threads->stop)) {
    }
    return 0;
}

load *load_start(void)
{
    load *threads = lt_alloc(1, sizeof *threads);
    int wanted = SDL_min(SDL_GetNumLogicalCPUCores(), MAX_LOAD_THREADS);
    for (; threads && threads->count < wanted; threads->count++) {
        threads->threads[threads->count] = SDL_CreateThread(burn, "load", threads);
        if (!threads->threads[threads->count]) {
            load_stop(threads);
            lt_fail("no thread for the load: %s", SDL_GetError());
            return NULL;
        }
    }
    return threads;
}

void load_stop(load *threads)
{
    if (!threads)
        return;
    SDL_SetAtomicInt(&threads->stop, 1);
    for (int i = 0; i < threads->count; i++)
        SDL_WaitThread(threads->threads[i], NULL);
    lt_free(threads);
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

double percentile(double *values, int count, double part)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    double at = part * (count - 1), below = values[(int)at];
    return below + (values[(int)ceil(at)] - below) * (at - floor(at));
}

/* Of this thread. Allegro's timer thread is not charged to it. */
static int64_t cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

/* Runs one frame, and returns the processor time that its wait took. */
static int64_t run_frame(waiter *w, lt_random *random)
{
    int64_t work = (int64_t)(w->period_ns * lt_random_float(random, LEAST_WORK, MOST_WORK));
    while (w->loop && lt_loop_tick(w->loop)) {
    }
    while (lt_now_ns() < w->began_ns + work) {
    }
    int64_t cpu = cpu_ns();
    waiter_wait(w);
    w->began_ns = lt_now_ns();
    return cpu_ns() - cpu;
}

/* The time that the frames gain or lose on a perfect clock, from the first quarter of the run to
 * the last. Each end is its quarter's most punctual frame, so that one late frame there is not
 * mistaken for a wrong rate. */
static double rate_error(const double *lateness_ns, int frames, double period_ns)
{
    int first = 0, last = frames - 1;
    for (int i = 1; i < frames / 4; i++) {
        first = lateness_ns[i] < lateness_ns[first] ? i : first;
        last = lateness_ns[frames - 1 - i] < lateness_ns[last] ? frames - 1 - i : last;
    }
    return fabs(lateness_ns[last] - lateness_ns[first]) / ((last - first) * period_ns);
}

bool measure(method which, double fps, double seconds, uint64_t seed, double figures[FIGURES])
{
    int frames = (int)(fps * seconds);
    double *errors_us = lt_alloc(2 * (size_t)frames, sizeof *errors_us);
    waiter w = { 0 };
    bool ready = errors_us && waiter_open(&w, which, fps);
    if (ready) {
        double *lateness_ns = errors_us + frames;
        lt_random random = lt_random_seed(seed);
        for (int i = 0; i < WARM_UP_FRAMES; i++)
            run_frame(&w, &random);
        int64_t from = w.began_ns, cpu = 0;
        for (int i = 0; i < frames; i++) {
            int64_t before = w.began_ns;
            cpu += run_frame(&w, &random);
            errors_us[i] = fabs((double)(w.began_ns - before) - w.period_ns) / 1e3;
            lateness_ns[i] = (double)(w.began_ns - from) - (i + 1) * w.period_ns;
        }
        figures[MEDIAN_US] = percentile(errors_us, frames, 0.5);
        figures[P95_US] = percentile(errors_us, frames, 0.95);
        figures[P99_US] = percentile(errors_us, frames, 0.99);
        figures[RATE_PERCENT] = 100 * rate_error(lateness_ns, frames, w.period_ns);
        figures[CPU_PERCENT] = 100 * (double)cpu / (double)(w.began_ns - from);
    }
    waiter_close(&w);
    lt_free(errors_us);
    return ready;
}
