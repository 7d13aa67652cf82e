/* Latido's broad phase and Chipmunk2D's three indexes, timed in the same way. */
#ifndef BENCH_PAIRS_CONTENDERS_H
#define BENCH_PAIRS_CONTENDERS_H

#include "scenes.h"

#define MAX_TICKS 256

typedef enum contender {
    LATIDO,
    TREE,
    HASH,
    SWEEP,
    CONTENDERS
} contender;

typedef struct hash_settings {
    double cell_size;
    int cells_per_box;
} hash_settings;

typedef struct trial {
    contender who;
    hash_settings hash;
    int untimed_ticks, timed_ticks;
} trial;

typedef struct outcome {
    double microseconds; /* the mean tick: upkeep of the index, and listing the exact pairs */
    size_t pair_count;   /* in the last tick */
    uint64_t digests[MAX_TICKS]; /* of each tick's pairs, whatever their order */
} outcome;

/* Restarts the scene and runs it. On failure, lt_error() says why. */
bool run_trial(scene *world, trial plan, outcome *result);

#endif
