/* bench-pacer: Latido's pacer beside five other ways of waiting, interleaved in one process. */
#include "pacer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RUNS 5
#define TARGET_FPS 60.0
#define MAX_RATE_PERCENT 0.01
/* Rates are printed, and compared, to this much: 10 microseconds in a second. */
#define RATE_RESOLUTION 0.001

typedef struct options {
    bool quick, machines[2]; /* quiet, busy */
    bool targets_only;       /* just the methods that the targets on a quiet machine name */
    double fps, seconds;     /* 0 is the default */
} options;

typedef struct table {
    bool measured;
    double of[METHODS][FIGURES];
} table;

static bool takes_part(const options *o, method which, bool busy)
{
    return !o->targets_only || busy || which == LATIDO || which == SDL_PRECISE ||
           which == SLEEP_95_SPIN;
}

static void print_table(const options *o, const table *t, double fps, bool busy, double seconds)
{
    printf("%g fps, %s machine, median of %d runs of %g s\n", fps, busy ? "busy" : "quiet", RUNS,
           seconds);
    printf("  %-18s %10s %10s %10s %9s %8s\n", "", "median us", "95th us", "99th us", "rate %",
           "CPU %");
    for (method m = 0; m < METHODS; m++)
        if (takes_part(o, m, busy))
            printf("  %-18s %10.3f %10.2f %10.1f %9.3f %8.2f\n", method_names[m],
                   t->of[m][MEDIAN_US], t->of[m][P95_US], t->of[m][P99_US], t->of[m][RATE_PERCENT],
                   t->of[m][CPU_PERCENT]);
    fflush(stdout);
}

static double seconds_for(const options *o, double fps, bool busy)
{
    if (o->seconds > 0)
        return o->seconds;
    if (o->quick)
        return busy ? 0.4 : 1.5;
    return fps != TARGET_FPS ? 0.6 : busy ? 2 : 2.5;
}

static bool run_scenario(const options *o, double fps, bool busy, table *t)
{
    double runs[METHODS][FIGURES][RUNS] = { 0 }, seconds = seconds_for(o, fps, busy);
    load *threads = busy ? load_start() : NULL;
    bool ok = threads || !busy;
    /* Every method does the same work in a run, and each run starts with a different one. */
    for (int turn = 0; ok && turn < RUNS * METHODS; turn++) {
        int run = turn / METHODS;
        method m = (method)((turn + run) % METHODS);
        double figures[FIGURES] = { 0 };
        ok = !takes_part(o, m, busy) || measure(m, fps, seconds, (uint64_t)run, figures);
        for (int f = 0; f < FIGURES; f++)
            runs[m][f][run] = figures[f];
    }
    load_stop(threads);
    if (!ok)
        return false;
    t->measured = true;
    for (int m = 0; m < METHODS; m++)
        for (int f = 0; f < FIGURES; f++)
            t->of[m][f] = percentile(runs[m][f], RUNS, 0.5);
    print_table(o, t, fps, busy, seconds);
    return true;
}

static bool check(const char *name, double value, const char *relation, double target, bool met)
{
    printf("%s %.3f (%s %g%s); ", name, value, relation, target, met ? "" : ", MISSED");
    return met;
}

static bool at_most(const char *name, double value, double target)
{
    return check(name, value, "<=", target, value <= target);
}

static bool under(const char *name, double value, double target)
{
    return check(name, value, "<", target, value < target);
}

static double ratio(const table *t, figure f, method peer)
{
    return t->of[LATIDO][f] / t->of[peer][f];
}

static double rate_as_printed(const table *t, method m)
{
    return round(t->of[m][RATE_PERCENT] / RATE_RESOLUTION) * RATE_RESOLUTION;
}

static bool judge(const table *quiet, const table *busy)
{
    bool met = true;
    printf("pacer: ");
    if (quiet->measured) {
        met &= under("median/SDL", ratio(quiet, MEDIAN_US, SDL_PRECISE), 0.2);
        met &= at_most("95th/SDL", ratio(quiet, P95_US, SDL_PRECISE), 1);
        met &= under("CPU/SDL", ratio(quiet, CPU_PERCENT, SDL_PRECISE), 1);
        met &= at_most("CPU/sleep-95%", ratio(quiet, CPU_PERCENT, SLEEP_95_SPIN), 0.25);
        met &= at_most("rate %", quiet->of[LATIDO][RATE_PERCENT], MAX_RATE_PERCENT);
    }
    if (busy->measured) {
        double best = INFINITY;
        for (method m = LATIDO + 1; m < METHODS; m++)
            best = fmin(best, rate_as_printed(busy, m));
        met &= at_most("busy rate %", rate_as_printed(busy, LATIDO), best);
    }
    bool judged = quiet->measured || busy->measured;
    puts(!judged ? "the targets are at 60 fps" : met ? "targets met" : "targets missed");
    return met;
}

static bool parse_number(const char *text, double least, double most, double *value)
{
    if (!text)
        return false;
    char *end = NULL;
    *value = strtod(text, &end);
    return *value >= least && *value <= most && *end == '\0';
}

static bool parse(int argc, char **argv, options *o)
{
    for (int i = 1; i < argc; i++) {
        bool ok = true;
        if (strcmp(argv[i], "--quick") == 0)
            o->quick = o->targets_only = true;
        else if (strcmp(argv[i], "--targets") == 0)
            o->targets_only = true;
        else if (strcmp(argv[i], "--quiet") == 0)
            o->machines[0] = true;
        else if (strcmp(argv[i], "--busy") == 0)
            o->machines[1] = true;
        else if (strcmp(argv[i], "--fps") == 0)
            ok = parse_number(argv[++i], 30, MAX_FPS, &o->fps);
        else if (strcmp(argv[i], "--seconds") == 0)
            ok = parse_number(argv[++i], 0.3, MAX_SECONDS, &o->seconds);
        else
            ok = false;
        if (!ok)
            return false;
    }
    if (!o->machines[0] && !o->machines[1])
        o->machines[0] = o->machines[1] = true;
    if (o->fps == 0 && o->targets_only)
        o->fps = TARGET_FPS;
    return true;
}

int main(int argc, char **argv)
{
    options o = { 0 };
    if (!parse(argc, argv, &o)) {
        fputs("usage: bench-pacer [--quick] [--targets] [--quiet] [--busy] [--fps 30..1000] "
              "[--seconds 0.3..30]\n",
              stderr);
        return 2;
    }
    const double rates[] = { o.fps > 0 ? o.fps : TARGET_FPS, 144, 240 };
    table at_target[2] = { 0 }, other;
    bool ok = methods_init();
    for (int busy = 0; busy < 2; busy++)
        for (int r = 0; ok && o.machines[busy] && r < (o.fps > 0 ? 1 : 3); r++)
            ok = run_scenario(&o, rates[r], busy,
                              rates[r] == TARGET_FPS ? &at_target[busy] : &other);
    if (!ok)
        fprintf(stderr, "bench-pacer: %s\n", lt_error());
    return ok && judge(&at_target[0], &at_target[1]) ? 0 : 1;
}
