/* What never changes: the ground, the pond and the trees. The rules and the view both read it.
 * Lengths are metres. y is up, the pond's surface is at 0, and the archer starts out facing -z. */
#ifndef MEADOW_LEVEL_H
#define MEADOW_LEVEL_H

#include <latido/collide3d.h>

#define UP ((lt_vec3){ 0, 1, 0 })
#define POND_X (-7.0f)
#define POND_Z (-1.0f)
#define POND_REACH 12.0f /* from its middle to the top of the bank */
#define GROUND_REACH 70.0f
#define ROAMING_REACH 27.0f

enum {
    GROUND_CELLS = 64, /* along each side */
    GROUND_POINTS = (GROUND_CELLS + 1) * (GROUND_CELLS + 1),
    GROUND_TRIANGLES = 2 * GROUND_CELLS * GROUND_CELLS,
    TREES = 130
};

typedef struct meadow_tree {
    lt_vec3 foot;
    float height;
} meadow_tree;

typedef struct meadow_level {
    lt_vec3 points[GROUND_POINTS];
    uint32_t indices[3 * GROUND_TRIANGLES];
    meadow_tree trees[TREES];
    lt_part3 trunks[TREES];
    lt_shape3 dummy_envelope;
    lt_mesh *ground;
    uint64_t hash;
} meadow_level;

/* NULL on failure. */
meadow_level *level_create(void);
void level_destroy(meadow_level *level);

/* The point of the ground that is under or over another. */
lt_vec3 level_ground(const meadow_level *level, lt_vec3 point);

static inline lt_body3 level_trunks(const meadow_level *level)
{
    return (lt_body3){ .parts = level->trunks, .part_count = TREES };
}

#endif
