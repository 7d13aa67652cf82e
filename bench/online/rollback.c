/* What a rollback costs beyond the rules, against copying the state in the same run. */
#include "bench.h"

#include <latido/loop.h>
#include <latido/timeline.h>

#include <stdlib.h>
#include <string.h>

enum {
    STATE_BYTES = 1 << 20,
    DEPTH = 8,
    MOST_COPIES = 12,
    SNAPSHOTS = DEPTH + 1,
    ROUNDS = 301
};

static void update(void *state, lt_tick *tick)
{
    *(int *)state += lt_pressed(tick, 1, LT_CONFIRM);
}

static int compare(const void *a, const void *b)
{
    int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
    return (x > y) - (x < y);
}

static double median_ms(int64_t times[ROUNDS])
{
    qsort(times, ROUNDS, sizeof *times, compare);
    int64_t middle_ns = times[ROUNDS / 2];
    return (double)middle_ns / 1e6;
}

static int64_t time_rollback(lt_timeline *timeline)
{
    int64_t first = lt_timeline_describe(timeline).ticks;
    for (int i = 0; i < DEPTH; i++)
        lt_timeline_step(timeline, NULL);
    lt_player_input tap = { .actions[LT_CONFIRM] = { .presses = 1, .releases = 1 } };
    int64_t began_ns = lt_now_ns();
    for (int i = 0; i < DEPTH; i++)
        lt_timeline_give(timeline, first + i, 1, i == 0 ? &tap : NULL, NULL, 0);
    lt_timeline_settle(timeline);
    return lt_now_ns() - began_ns;
}

/* From one state into the next `count` places of a ring. */
static int64_t time_copies(uint8_t *ring, size_t *place, size_t count)
{
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    int64_t began_ns = lt_now_ns();
    for (int i = 0; i < MOST_COPIES; i++)
        copy(ring + (1 + (*place)++ % count) * STATE_BYTES, ring, STATE_BYTES);
    return lt_now_ns() - began_ns;
}

bool bench_rollback(void)
{
    lt_timeline *timeline = lt_timeline_create(
        &(lt_timeline_desc){ .sim = { .state_size = STATE_BYTES, .update = update },
                             .late_players = 2,
                             .max_guesses = LT_MAX_GUESSES });
    uint8_t *ring = lt_alloc(SNAPSHOTS + 1, STATE_BYTES);
    bool met = timeline && ring;
    if (met) {
        memset(ring, 1, (size_t)(SNAPSHOTS + 1) * STATE_BYTES); /* or all its pages would be one */
        int64_t rollbacks[ROUNDS], kept[ROUNDS], cached[ROUNDS];
        size_t place = 0, same_place = 0;
        for (int round = 0; round < ROUNDS; round++) {
            rollbacks[round] = time_rollback(timeline);
            time_copies(ring, &place, SNAPSHOTS); /* as the guessed ticks warm their snapshots */
            kept[round] = time_copies(ring, &place, SNAPSHOTS);
            cached[round] = time_copies(ring, &same_place, 1);
        }
        double rollback = median_ms(rollbacks);
        double copies = rollback / median_ms(kept) * MOST_COPIES;
        met = copies <= MOST_COPIES &&
              lt_timeline_describe(timeline).ticks_run_again == (int64_t)ROUNDS * DEPTH;
        printf("a rollback of %d ticks on 1 MB: %.3f ms, or %.1f copies into 9 places in turn "
               "(%.1f into one "
               "place that stays cached)  %s\n",
               DEPTH, rollback, copies, rollback / median_ms(cached) * MOST_COPIES, verdict(met));
    }
    lt_timeline_destroy(timeline);
    lt_free(ring);
    return met;
}
