/* Growing arrays, and the table behind image, font and shader handles. */
#ifndef LATIDO_GFX_SLOTS_H
#define LATIDO_GFX_SLOTS_H

#include <latido/base.h>

/* The array with room for `needed` items, perhaps moved; NULL, with the old one kept, on failure.
 */
void *lti_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

/* A handle is its slot's number, from 1, in the low bits and a generation in the rest. */
#define LTI_SLOT_MASK 0xfffffu

/* Each item of a table starts with this. A free one keeps only the generation in its id. */
typedef struct lti_slot {
    uint32_t id;
    uint32_t next_free;
} lti_slot;

typedef struct lti_slots {
    char *items;
    size_t item_size, count, capacity;
    uint32_t first_free;
} lti_slots;

/* A zeroed item with a new id, or NULL. It may move the others. */
void *lti_slots_take(lti_slots *slots);
void lti_slots_release(lti_slots *slots, lti_slot *slot);

/* The item at an index below `count`. One that is free is all zeros after its lti_slot. */
static inline void *lti_slots_at(const lti_slots *slots, size_t index)
{
    return slots->items + index * slots->item_size;
}

/* NULL for a zero or stale id. */
static inline void *lti_slots_find(const lti_slots *slots, uint32_t id)
{
    uint32_t index = (id & LTI_SLOT_MASK) - 1;
    if (index >= slots->count)
        return NULL;
    lti_slot *slot = lti_slots_at(slots, index);
    return slot->id == id ? slot : NULL;
}

#endif
