/* The first two cells are the pool's head, and each of the rest is a slot. A slot's tag is its
 * generation, odd while it is alive. Its value counts teleports while it is alive, and links the
 * free list while it is not. Links are an index plus one, so that zero ends the list. */
#include <latido/pool.h>

enum {
    SIZES,    /* tag: entities alive; value: slots ever used */
    FREE_LIST /* value: the first link */
};

lt_entity lt_pool_add(lt_pool *pool, uint32_t capacity)
{
    uint32_t link = pool[FREE_LIST].value;
    uint32_t index = link ? link - 1 : lt_pool_end(pool);
    if (index >= capacity) {
        lt_fail("the pool is full: it has room for %lu entities", (unsigned long)capacity);
        return (lt_entity){ 0, 0 };
    }
    lt_pool *slot = &pool[LT_POOL_CELLS(index)];
    if (link)
        pool[FREE_LIST].value = slot->value;
    else
        pool[SIZES].value++;
    pool[SIZES].tag++;
    slot->tag++;
    slot->value = 0;
    return (lt_entity){ index, slot->tag };
}

static void link_as_free(lt_pool *pool, uint32_t index)
{
    lt_pool *slot = &pool[LT_POOL_CELLS(index)];
    slot->tag += slot->tag & 1;
    slot->value = pool[FREE_LIST].value;
    pool[FREE_LIST].value = index + 1;
}

bool lt_pool_remove(lt_pool *pool, lt_entity entity)
{
    if (!lt_pool_has(pool, entity))
        return lt_fail("cannot remove an entity: its handle is null or stale");
    link_as_free(pool, entity.index);
    pool[SIZES].tag--;
    return true;
}

bool lt_pool_teleport(lt_pool *pool, lt_entity entity)
{
    if (!lt_pool_has(pool, entity))
        return lt_fail("cannot teleport an entity: its handle is null or stale");
    pool[LT_POOL_CELLS(entity.index)].value++;
    return true;
}

void lt_pool_clear(lt_pool *pool)
{
    pool[SIZES].tag = 0;
    pool[FREE_LIST].value = 0;
    /* Backwards, so that slots are handed out from 0 again. */
    for (uint32_t end = lt_pool_end(pool); end > 0; end--)
        link_as_free(pool, end - 1);
}

uint32_t lt_pool_count(const lt_pool *pool)
{
    return pool[SIZES].tag;
}

lt_entity_change lt_pool_change(const lt_pool *before, const lt_pool *now, uint32_t index)
{
    lt_entity entity = lt_pool_at(now, index);
    if (!entity.generation)
        return LT_ENTITY_ABSENT;
    if (!lt_pool_has(before, entity))
        return LT_ENTITY_NEW;
    bool jumped = before[LT_POOL_CELLS(index)].value != now[LT_POOL_CELLS(index)].value;
    return jumped ? LT_ENTITY_TELEPORTED : LT_ENTITY_CONTINUED;
}
