/* An entity pool: it hands out the slots of the game's own arrays, and handles that go stale when
 * their entity is removed. It is an array of plain cells with no pointers or padding, and all zeros
 * is an empty pool, so it sits in the game's state and needs no set-up:
 *
 *     lt_pool enemies[LT_POOL_CELLS(500)];
 *     lt_vec2 enemy_at[500];
 *
 * An entity keeps its slot for life, so `draw` finds it at the same index in both states, and
 * lt_pool_change() tells whether to interpolate between them. Every call but lt_pool_clear() takes
 * constant time. Entities may be added and removed in the middle of a walk over the slots. */
#ifndef LATIDO_POOL_H
#define LATIDO_POOL_H

#include <latido/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The length of the array for a pool of `capacity` entities. */
#define LT_POOL_CELLS(capacity) ((capacity) + 2)

/* One cell of a pool. Its fields are the library's. */
typedef struct lt_pool {
    uint32_t tag, value;
} lt_pool;

/* A handle. `index` is the entity's slot. A generation of 0 is the null handle. */
typedef struct lt_entity {
    uint32_t index, generation;
} lt_entity;

/* What became of a slot between two states. */
typedef enum lt_entity_change {
    LT_ENTITY_ABSENT,    /* empty now: draw nothing */
    LT_ENTITY_CONTINUED, /* the same entity: interpolate */
    LT_ENTITY_NEW,       /* the slot was empty, or another's: draw it where it is now */
    LT_ENTITY_TELEPORTED /* the same entity, after a jump: draw it where it is now */
} lt_entity_change;

/* A new entity, or the null handle if the pool is full. `capacity` is the one given to
 * LT_POOL_CELLS. The slot's data in the game's arrays is whatever its last owner left. */
LT_API lt_entity lt_pool_add(lt_pool *pool, uint32_t capacity);

/* False, changing nothing, if the handle is null or stale. */
LT_API bool lt_pool_remove(lt_pool *pool, lt_entity entity);

/* Notes that an entity jumped, so that `draw` shows no streak. False if it is null or stale. */
LT_API bool lt_pool_teleport(lt_pool *pool, lt_entity entity);

/* Removes every entity. Unlike zeroing the pool, it keeps old handles stale and new entities new.
 */
LT_API void lt_pool_clear(lt_pool *pool);

/* How many entities are alive. */
LT_API uint32_t lt_pool_count(const lt_pool *pool);

/* Where a walk over the slots ends: no slot from here on has ever been used. */
static inline uint32_t lt_pool_end(const lt_pool *pool)
{
    return pool[0].value;
}

/* The entity in a slot, or the null handle if there is none. */
static inline lt_entity lt_pool_at(const lt_pool *pool, uint32_t index)
{
    lt_entity entity = { 0, 0 };
    if (index < lt_pool_end(pool) && (pool[LT_POOL_CELLS(index)].tag & 1)) {
        entity.index = index;
        entity.generation = pool[LT_POOL_CELLS(index)].tag;
    }
    return entity;
}

/* Whether a handle's entity is still alive. A slot repeats a generation after 2^31 entities. */
static inline bool lt_pool_has(const lt_pool *pool, lt_entity entity)
{
    return entity.generation != 0 && lt_pool_at(pool, entity.index).generation == entity.generation;
}

/* For `draw`: compares a slot of the same pool in the states before and now. */
LT_API lt_entity_change lt_pool_change(const lt_pool *before, const lt_pool *now, uint32_t index);

#ifdef __cplusplus
}
#endif

#endif
