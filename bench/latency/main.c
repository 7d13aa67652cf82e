/* bench-latency: the time from reading input to showing the frame, on a simulated 60 Hz screen,
 * for a plain vsync loop and for Latido's low-latency option. The clock is virtual, so the figures
 * are the same on every machine. */
#include <latido/loop.h>
#include <latido/math.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MS 1e6
#define PERIOD_NS (1e9 / 60)
/* Presenting returns, and a sleep ends, up to this late. */
#define PRESENT_JITTER_MS 0.4f
#define OVERSLEEP_MS 0.2f

#define SETTLING_FRAMES 180
#define FRAMES 36000
/* The cost steps up this many times, for this many frames, with as many cheap ones between. */
#define STEPS 50
#define STEP_FRAMES 300
#define DEAR_MS 10.0f

#define MAX_LATENCY_RATIO 0.4
#define MAX_MISSED_PERCENT 1.0
#define MAX_FRAMES_TO_ADAPT 3

typedef struct machine {
    int64_t now_ns, refresh;
    lt_random random;
    lt_loop *loop; /* NULL for the plain loop, which begins as soon as presenting returns */
} machine;

typedef struct outcome {
    double latency_ms;
    int64_t missed;
} outcome;

typedef struct result {
    double mean_ms, p99_ms, missed_percent, dear_mean_ms;
    int frames_to_adapt;
} result;

static int64_t between(machine *m, float least_ms, float most_ms)
{
    return (int64_t)(MS * lt_random_float(&m->random, least_ms, most_ms));
}

static int64_t read_clock(void *user)
{
    return ((machine *)user)->now_ns;
}

static void sleep_until(void *user, int64_t deadline_ns)
{
    machine *m = user;
    m->now_ns = deadline_ns + between(m, 0, OVERSLEEP_MS);
}

static void spin_until(void *user, int64_t deadline_ns)
{
    ((machine *)user)->now_ns = deadline_ns;
}

static outcome run_frame(machine *m, int64_t cost_ns)
{
    if (m->loop) {
        lt_loop_begin_frame(m->loop);
        while (lt_loop_tick(m->loop)) {
        }
    }
    int64_t input_ns = m->now_ns, last_refresh = m->refresh;
    m->now_ns += cost_ns;
    if (m->loop)
        lt_loop_mark(m->loop, LT_PHASE_PRESENT);

    m->refresh = (int64_t)((double)m->now_ns / PERIOD_NS) + 1;
    int64_t shown_ns = (int64_t)ceil((double)m->refresh * PERIOD_NS);
    m->now_ns = shown_ns + between(m, 0, PRESENT_JITTER_MS);
    return (outcome){ (double)(shown_ns - input_ns) / MS, m->refresh - last_refresh - 1 };
}

static outcome run_cheap_frame(machine *m)
{
    return run_frame(m, between(m, 2, 4));
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void run_steady(machine *m, double *latencies_ms, result *r)
{
    int64_t missed = 0;
    for (int i = 0; i < SETTLING_FRAMES; i++)
        run_cheap_frame(m);
    for (int i = 0; i < FRAMES; i++) {
        outcome frame = run_cheap_frame(m);
        latencies_ms[i] = frame.latency_ms;
        r->mean_ms += frame.latency_ms / FRAMES;
        missed += frame.missed;
    }
    qsort(latencies_ms, FRAMES, sizeof *latencies_ms, compare);
    r->p99_ms = latencies_ms[FRAMES * 99 / 100];
    r->missed_percent = 100.0 * (double)missed / (double)(FRAMES + missed);
}

static void run_steps(machine *m, result *r)
{
    for (int step = 0; step < STEPS; step++) {
        for (int i = 1; i <= STEP_FRAMES; i++) {
            outcome frame = run_frame(m, (int64_t)(DEAR_MS * MS));
            r->dear_mean_ms += frame.latency_ms / (STEPS * STEP_FRAMES);
            if (frame.missed > 0 && i > r->frames_to_adapt)
                r->frames_to_adapt = i;
        }
        for (int i = 0; i < STEP_FRAMES; i++)
            run_cheap_frame(m);
    }
}

static bool measure(bool latido, result *r)
{
    machine m = { .random = lt_random_seed(1) };
    lt_loop_desc desc = { .vsync = true,
                          .refresh_hz = 60,
                          .low_latency = true,
                          .clock = { read_clock, sleep_until, spin_until, &m } };
    m.loop = latido ? lt_loop_create(&desc) : NULL;
    double *latencies_ms = lt_alloc(FRAMES, sizeof *latencies_ms);
    bool ready = latencies_ms && (m.loop || !latido);
    if (ready) {
        run_steady(&m, latencies_ms, r);
        run_steps(&m, r);
        printf("%-12s %8.2f %8.2f %9.3f %17.2f %16d\n", latido ? "low latency" : "plain vsync",
               r->mean_ms, r->p99_ms, r->missed_percent, r->dear_mean_ms, r->frames_to_adapt);
    }
    lt_free(latencies_ms);
    lt_loop_destroy(m.loop);
    return ready;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--quick") != 0)) {
        fputs("usage: bench-latency [--quick]\n", stderr);
        return 2;
    }
    printf("%-12s %8s %8s %9s %17s %16s\n", "", "mean ms", "99th ms", "missed %",
           "mean ms at 10 ms", "frames to adapt");
    result plain = { 0 }, low = { 0 };
    if (!measure(false, &plain) || !measure(true, &low)) {
        fprintf(stderr, "bench-latency: %s\n", lt_error());
        return 1;
    }
    double ratio = low.mean_ms / plain.mean_ms;
    bool met = ratio <= MAX_LATENCY_RATIO && low.missed_percent < MAX_MISSED_PERCENT &&
               low.frames_to_adapt <= MAX_FRAMES_TO_ADAPT;
    printf("latency: mean/plain %.3f (<= %g); missed %% %.3f (< %g); frames to adapt %d (<= %d); "
           "targets %s\n",
           ratio, MAX_LATENCY_RATIO, low.missed_percent, MAX_MISSED_PERCENT, low.frames_to_adapt,
           MAX_FRAMES_TO_ADAPT, met ? "met" : "missed");
    return met ? 0 : 1;
}
