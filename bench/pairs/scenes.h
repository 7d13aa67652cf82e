/* The arrangements of moving boxes that the benchmark runs. */
#ifndef BENCH_PAIRS_SCENES_H
#define BENCH_PAIRS_SCENES_H

#include <latido/math.h>

typedef enum scene_kind {
    UNIFORM,
    CLUSTERS,
    MIXED_SIZES,
    MOSTLY_STATIC,
    ROW,
    COLUMN,
    ONE_FAR,
    SCENE_KINDS
} scene_kind;

typedef struct scene {
    scene_kind kind;
    uint32_t count, tick;
    lt_rect *boxes;
    lt_vec2 *velocities; /* pixels a tick */
} scene;

const char *scene_name(scene_kind kind);

/* Fills the scene's arrays, always in the same way for one kind and count. */
void scene_reset(scene *world);
void scene_step(scene *world);

#endif
