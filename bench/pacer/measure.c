#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "pacer.h"

#include <SDL3/SDL.h>
#include <latido/math.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define WARM_UP_FRAMES 6
/* A frame's work is between these parts of the period. */
#define LEAST_WORK 0.1f
#define MOST_WORK 0.5f
#define MAX_SPINNERS 256
#define NOBODY 65534

struct load {
    int count;
    pid_t spinners[MAX_SPINNERS];
};

load *load_start(void)
{
    load *all = lt_alloc(1, sizeof *all);
    int wanted = SDL_min(SDL_GetNumLogicalCPUCores(), MAX_SPINNERS);
    pid_t parent = getpid();
    for (; all && all->count < wanted; all->count++) {
        pid_t child = fork();
        if (child == 0) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            for (volatile bool spin = getppid() == parent; spin;) {
            }
            _exit(0);
        }
        if (child < 0) {
            load_stop(all);
            lt_fail("no process for the load");
            return NULL;
        }
        all->spinners[all->count] = child;
    }
    return all;
}

void load_stop(load *all)
{
    for (int i = 0; all && i < all->count; i++) {
        kill(all->spinners[i], SIGKILL);
        waitpid(all->spinners[i], NULL, 0);
    }
    lt_free(all);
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

static bool measure_here(method which, double fps, double seconds, uint64_t seed,
                         double figures[FIGURES])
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

/* Whoever runs the benchmark, a method gets no more than any player's game would. */
static bool drop_privileges(void)
{
    return (setrlimit(RLIMIT_NICE, &(struct rlimit){ 0, 0 }) == 0 &&
            (geteuid() != 0 || setuid(NOBODY) == 0)) ||
           lt_fail("cannot drop its privileges");
}

bool measure(method which, double fps, double seconds, uint64_t seed, double figures[FIGURES])
{
    const ssize_t size = FIGURES * sizeof *figures;
    int ends[2];
    if (pipe(ends) != 0)
        return lt_fail("no pipe");
    pid_t child = fork();
    if (child == 0) {
        if (!drop_privileges() || !measure_here(which, fps, seconds, seed, figures))
            fprintf(stderr, "bench-pacer: %s\n", lt_error());
        else if (write(ends[1], figures, (size_t)size) == size)
            _exit(0);
        _exit(1);
    }
    close(ends[1]);
    bool ok = child > 0 && read(ends[0], figures, (size_t)size) == size;
    close(ends[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
    return ok || lt_fail("%s could not be measured", method_names[which]);
}
