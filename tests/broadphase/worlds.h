/* Seeded arrangements of boxes, ordinary and awkward. */
#ifndef LATIDO_TESTS_BROADPHASE_WORLDS_H
#define LATIDO_TESTS_BROADPHASE_WORLDS_H

#include <latido/broadphase.h>

#define WORLD_MAX_BOXES 2000
#define WORLD_MAX_PAIRS (WORLD_MAX_BOXES * WORLD_MAX_BOXES / 2)

typedef struct world {
    lt_random random;
    uint32_t count;
    bool layered;
    lt_rect boxes[WORLD_MAX_BOXES];
    lt_layers layers[WORLD_MAX_BOXES];
} world;

/* Consecutive seeds go through every mix of arrangement, layers and size. */
void world_make(world *self, uint32_t seed);
bool world_build(const world *self, lt_broadphase *broadphase);

/* A region or a ray that is likely to meet some of the boxes, often at their very edges. */
lt_rect world_region(world *self);
void world_ray(world *self, lt_vec2 *from, lt_vec2 *move);

#endif
