/* The broad phase: which of many boxes overlap, without trying every pair. Hand it all the boxes
 * each tick, then ask for the pairs, or for what lies in a region or along a ray. It needs no cell
 * size and no world bounds.
 *
 * It is scratch memory, not state. Results and their order depend only on the last build's input,
 * never on earlier builds or on the processor, so `update` may use one that lives outside the
 * game's state. Between builds, any number of threads may query it.
 *
 * Boxes that only touch do not overlap, as in collide.h. A box with a negative size, or an edge
 * that is NaN or infinite, meets nothing. */
#ifndef LATIDO_BROADPHASE_H
#define LATIDO_BROADPHASE_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LT_MAX_BROADPHASE_BOXES 0x10000000u
#define LT_ALL_LAYERS 0xFFFFFFFFu

typedef struct lt_broadphase lt_broadphase;

/* Two sets of layers, one bit each. Two boxes can pair when either seeks a layer that the other is
 * on. A box with both zero is left out, which suits an empty slot of a pool. Boxes that cannot pair
 * with their own kind cost little, however they crowd. */
typedef struct lt_layers {
    uint32_t on, seeks;
} lt_layers;

/* Two places in the array of boxes, a < b. */
typedef struct lt_pair {
    uint32_t a, b;
} lt_pair;

/* A box that a ray enters. */
typedef struct lt_crossing {
    uint32_t index; /* its place in the array of boxes */
    float time;     /* 0 at the ray's start, or if it starts inside; 1 at its end */
} lt_crossing;

/* An empty broad phase, or NULL. It has room for `capacity` boxes, which may be 0, and allocates
 * again only in a build with more boxes than it has ever had room for. */
LT_API lt_broadphase *lt_broadphase_create(size_t capacity);

/* NULL is ignored. */
LT_API void lt_broadphase_destroy(lt_broadphase *broadphase);

/* Replaces the contents with a copy of `count` boxes. `layers` has an item for each box; NULL puts
 * every box on all layers, seeking all. False, leaving it empty, for lack of memory or more than
 * LT_MAX_BROADPHASE_BOXES. */
LT_API bool lt_broadphase_build(lt_broadphase *broadphase, const lt_rect *boxes,
                                const lt_layers *layers, size_t count);

/* Each query writes up to `capacity` results, each once, and sets *count to how many it wrote. If
 * there are more, it returns false, with the buffer full of good results. */

/* All overlapping pairs. A smaller buffer gets the start of the same list. */
LT_API bool lt_broadphase_pairs(const lt_broadphase *broadphase, lt_pair *pairs, size_t capacity,
                                size_t *count);

/* The boxes that overlap a region and are on a layer in `seeks`. */
LT_API bool lt_broadphase_region(const lt_broadphase *broadphase, lt_rect region, uint32_t seeks,
                                 uint32_t *indices, size_t capacity, size_t *count);

/* The boxes on a layer in `seeks` that a ray enters on its way from `from` to `from + move`, by
 * time and then by index. A smaller buffer gets the nearest. A box with no width or no height
 * counts if the ray touches it. A ray that is not finite meets nothing. */
LT_API bool lt_broadphase_ray(const lt_broadphase *broadphase, lt_vec2 from, lt_vec2 move,
                              uint32_t seeks, lt_crossing *crossings, size_t capacity,
                              size_t *count);

#ifdef __cplusplus
}
#endif

#endif
