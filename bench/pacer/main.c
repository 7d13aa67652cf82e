/* bench-pacer: Latido's pacer beside five other ways of waiting, each in a process of its own. */
#include "pacer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RUNS 5
#define QUIET_TARGET_FPS 60.0
#define MAX_RATE_PERCENT 0.01
#define MAX_BUSY_RATIO 0.6

typedef struct options {
    bool quick, machines[2]; /* quiet, busy */
    bool targets_only;       /* just the rates and methods that the targets name */
    double fps, seconds;     /* 0 is the default */
} options;

typedef struct table {
    double fps;
    bool busy;
    double of[METHODS][FIGURES];
} table;

static bool has_targets(double fps, bool busy)
{
    return busy ? fps == 144 || fps == 240 : fps == QUIET_TARGET_FPS;
}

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
        return busy ? 0.65 : 1;
    return has_targets(fps, busy) ? 2 : 0.6;
}

static bool run_scenario(const options *o, double fps, bool busy, table *t)
{
    double runs[METHODS][FIGURES][RUNS] = { 0 }, seconds = seconds_for(o, fps, busy);
    load *spinners = busy ? load_start() : NULL;
    bool ok = spinners || !busy;
    /* Every method does the same work in a run, and each run starts with a different one. */
    for (int turn = 0; ok && turn < RUNS * METHODS; turn++) {
        int run = turn / METHODS;
        method m = (method)((turn + run) % METHODS);
        double figures[FIGURES] = { 0 };
        ok = !takes_part(o, m, busy) || measure(m, fps, seconds, (uint64_t)run, figures);
        for (int f = 0; f < FIGURES; f++)
            runs[m][f][run] = figures[f];
    }
    load_stop(spinners);
    if (!ok)
        return false;
    *t = (table){ .fps = fps, .busy = busy };
    for (int m = 0; m < METHODS; m++)
        for (int f = 0; f < FIGURES; f++)
            t->of[m][f] = percentile(runs[m][f], RUNS, 0.5);
    print_table(o, t, fps, busy, seconds);
    return true;
}

static bool at_most(const char *name, double value, double target)
{
    printf("%s %.3f (<= %g%s); ", name, value, target, value <= target ? "" : ", MISSED");
    return value <= target;
}

static double ratio(const table *t, figure f, method peer)
{
    return t->of[LATIDO][f] / t->of[peer][f];
}

static bool judge_quiet(const table *t)
{
    bool met = at_most("median/SDL", ratio(t, MEDIAN_US, SDL_PRECISE), 1);
    met &= at_most("CPU/sleep-95%", ratio(t, CPU_PERCENT, SLEEP_95_SPIN), 0.5);
    met &= at_most("rate %", t->of[LATIDO][RATE_PERCENT], MAX_RATE_PERCENT);
    return met;
}

static bool judge_busy(const table *t)
{
    double against_best = 0;
    for (method m = LATIDO + 1; m < METHODS; m++)
        against_best = fmax(against_best, ratio(t, P95_US, m));
    printf("busy at %g fps, ", t->fps);
    return at_most("95th/best peer", against_best, MAX_BUSY_RATIO);
}

static bool judge(const table *tables, int count)
{
    bool met = true, judged = false;
    printf("pacer: ");
    for (const table *t = tables; t < tables + count; t++) {
        if (!has_targets(t->fps, t->busy))
            continue;
        met &= t->busy ? judge_busy(t) : judge_quiet(t);
        judged = true;
    }
    puts(!judged ? "these runs have no targets" : met ? "targets met" : "targets missed");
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
    const double rates[] = { o.fps > 0 ? o.fps : QUIET_TARGET_FPS, 144, 240 };
    table tables[2 * 3];
    int count = 0;
    for (int busy = 0; busy < 2; busy++) {
        for (int r = 0; o.machines[busy] && r < (o.fps > 0 ? 1 : 3); r++) {
            if (o.targets_only && o.fps == 0 && !has_targets(rates[r], busy))
                continue;
            if (!run_scenario(&o, rates[r], busy, &tables[count++])) {
                fprintf(stderr, "bench-pacer: %s\n", lt_error());
                return 1;
            }
        }
    }
    return judge(tables, count) ? 0 : 1;
}
