/* Finds all pairs among moving boxes with Latido and with each of Chipmunk2D's indexes, checks that
 * they agree, and holds the times to the targets. docs/benchmarks/pairs.md has the method. */
#include "contenders.h"

#include <string.h>

#define LEAD_IN_MAIN_SCENES 5.0
#define LEAD_IN_ALL_SCENES 1.0
#define MAX_SMALL_MICROSECONDS 25.0
#define MAX_GROWTH 20.0

/* The tree pads each box for this many ticks of motion, so its upkeep comes in waves of this
 * length. Trials skip the first, which is free, and time whole waves. */
#define TREE_WAVE 6
#define GROWTH_ROUNDS 7

enum {
    HUNDRED,
    THOUSAND,
    TEN_THOUSAND,
    HUNDRED_THOUSAND,
    SIZES
};

static const uint32_t counts[SIZES] = { 100, 1000, 10000, 100000 };

typedef struct effort {
    int rounds, ticks;
} effort;

static const effort full_effort[SIZES] = { { 9, 60 }, { 7, 60 }, { 7, 24 }, { 2, 6 } };
static const effort quick_effort[SIZES] = { { 5, 60 }, { 3, 24 }, { 4, 12 }, { 1, 6 } };

/* The worst of each figure that has a target. */
typedef struct summary {
    double main_lead, lead, small_microseconds, growth;
} summary;

static bool try_hash(scene *world, hash_settings settings, hash_settings *best, double *best_time)
{
    outcome result;
    if (!run_trial(world, (trial){ HASH, settings, 1, world->count > 1000 ? 3 : 15 }, &result))
        return false;
    if (result.microseconds < *best_time) {
        *best_time = result.microseconds;
        *best = settings;
    }
    return true;
}

/* The cell size first, with the table that cpSpatialIndex.h advises, and then the table. */
static bool tune_hash(scene *world, hash_settings *best)
{
    static const double sizes[] = { 16, 24, 32, 48, 64, 96, 128 };
    static const int tables[] = { 1, 2, 4, 20 };
    double time = INFINITY;
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof sizes / sizeof *sizes; i++)
        ok = try_hash(world, (hash_settings){ sizes[i], 10 }, best, &time);
    for (size_t i = 0; ok && i < sizeof tables / sizeof *tables; i++)
        ok = try_hash(world, (hash_settings){ best->cell_size, tables[i] }, best, &time);
    return ok;
}

/* Runs each contender once, and keeps the lesser of its time and the one in `times`. */
static bool run_round(scene *world, int ticks, hash_settings hash, double *times,
                      size_t *pair_count)
{
    outcome results[CONTENDERS];
    for (contender who = LATIDO; who < CONTENDERS; who++) {
        /* The sweep tries every pair of a column: five billion a tick at the largest size. */
        if (who == SWEEP && world->kind == COLUMN && world->count > counts[THOUSAND])
            continue;
        trial plan = { who, hash, who <= TREE ? TREE_WAVE : 1, ticks };
        if (!run_trial(world, plan, &results[who]))
            return false;
        size_t size = sizeof(uint64_t) * (size_t)(plan.untimed_ticks + ticks);
        if (memcmp(results[who].digests, results[LATIDO].digests, size) != 0)
            return lt_fail("different pairs in the scene \"%s\" with %u boxes",
                           scene_name(world->kind), (unsigned)world->count);
        times[who] = fmin(times[who], results[who].microseconds);
    }
    *pair_count = results[LATIDO].pair_count;
    return true;
}

/* Prints one row of the table. Rounds spread a noisy spell of the machine over all contenders. */
static bool compare(scene *world, effort work, hash_settings hash, double *ours, double *lead)
{
    double times[CONTENDERS] = { INFINITY, INFINITY, INFINITY, INFINITY };
    size_t pair_count = 0;
    for (int i = 0; i < work.rounds; i++)
        if (!run_round(world, work.ticks, hash, times, &pair_count))
            return false;
    *ours = times[LATIDO];
    *lead = fmin(times[TREE], fmin(times[HASH], times[SWEEP])) / times[LATIDO];
    printf("%-9s %7u %8zu", scene_name(world->kind), (unsigned)world->count, pair_count);
    for (contender who = LATIDO; who < CONTENDERS; who++) {
        if (isinf(times[who]))
            printf(" %10s", "-");
        else
            printf(" %10.1f", times[who]);
    }
    printf(" %5.0f %6.1fx\n", hash.cell_size, *lead);
    fflush(stdout);
    return true;
}

/* The two sizes take turns, so that both meet the machine in the same state. */
static bool measure_growth(scene *world, double *growth)
{
    double times[SIZES] = { [TEN_THOUSAND] = INFINITY, [HUNDRED_THOUSAND] = INFINITY };
    for (int i = 0; i < GROWTH_ROUNDS; i++) {
        for (int size = TEN_THOUSAND; size < SIZES; size++) {
            outcome result;
            world->count = counts[size];
            if (!run_trial(world, (trial){ LATIDO, { 0, 0 }, 2, 5 }, &result))
                return false;
            times[size] = fmin(times[size], result.microseconds);
        }
    }
    *growth = times[HUNDRED_THOUSAND] / times[TEN_THOUSAND];
    printf("%-9s 100,000 boxes cost %.1f times what 10,000 do\n", scene_name(world->kind), *growth);
    return true;
}

static bool run_scene(scene *world, bool quick, summary *worst)
{
    double ours[SIZES], growth = 0;
    hash_settings hash = { 0, 0 };
    for (int size = 0; size < SIZES; size++) {
        world->count = counts[size];
        /* A scene is as dense at every size, so a quick run carries the settings over. */
        if (!(quick && size == HUNDRED_THOUSAND) && !tune_hash(world, &hash))
            return false;
        double lead = 0;
        if (!compare(world, (quick ? quick_effort : full_effort)[size], hash, &ours[size], &lead))
            return false;
        if (size >= TEN_THOUSAND)
            worst->lead = fmin(worst->lead, lead);
        if (size >= TEN_THOUSAND && world->kind <= MIXED_SIZES)
            worst->main_lead = fmin(worst->main_lead, lead);
    }
    if (!measure_growth(world, &growth))
        return false;
    worst->small_microseconds = fmax(worst->small_microseconds, ours[HUNDRED]);
    worst->growth = fmax(worst->growth, growth);
    return true;
}

static bool report(summary worst)
{
    bool met = worst.main_lead >= LEAD_IN_MAIN_SCENES && worst.lead >= LEAD_IN_ALL_SCENES &&
               worst.small_microseconds < MAX_SMALL_MICROSECONDS && worst.growth <= MAX_GROWTH;
    printf("pairs: from 10,000 boxes, at least %.1fx Chipmunk's best in the first three scenes "
           "(target %g) and %.1fx in all (%g); at most %.1f us at 100 (%g); 100,000 cost at most "
           "%.1fx 10,000 (%g): %s\n",
           worst.main_lead, LEAD_IN_MAIN_SCENES, worst.lead, LEAD_IN_ALL_SCENES,
           worst.small_microseconds, MAX_SMALL_MICROSECONDS, worst.growth, MAX_GROWTH,
           met ? "met" : "MISSED");
    return met;
}

int main(int argc, char **argv)
{
    bool quick = argc == 2 && strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !quick) {
        fprintf(stderr, "usage: bench-pairs [--quick]\n");
        return 2;
    }
    scene world = { .boxes = lt_alloc(counts[SIZES - 1], sizeof(lt_rect)),
                    .velocities = lt_alloc(counts[SIZES - 1], sizeof(lt_vec2)) };
    summary worst = { .main_lead = INFINITY, .lead = INFINITY };
    printf(
        "Microseconds a tick. The lead is over the best of Chipmunk2D's tree, hash and sweep.\n");
    printf("%-9s %7s %8s %10s %10s %10s %10s %5s %7s\n", "scene", "boxes", "pairs", "latido",
           "tree", "hash", "sweep", "cell", "lead");
    bool ok = world.boxes && world.velocities;
    for (; ok && world.kind < SCENE_KINDS; world.kind++)
        ok = run_scene(&world, quick, &worst);
    lt_free(world.boxes);
    lt_free(world.velocities);
    if (!ok)
        fprintf(stderr, "\nbench-pairs: %s\n", lt_error());
    return ok && report(worst) ? 0 : 1;
}
