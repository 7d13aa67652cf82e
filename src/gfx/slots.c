#include "gfx/slots.h"

#include <string.h>

void *lti_array_grow(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    size_t larger = *capacity ? *capacity * 2 : 16;
    if (larger < needed)
        larger = needed;
    void *moved = lt_realloc(items, larger, item_size);
    if (moved)
        *capacity = larger;
    return moved;
}

void *lti_slots_take(lti_slots *slots)
{
    if (slots->first_free) {
        lti_slot *slot = lti_slots_at(slots, slots->first_free - 1);
        slot->id |= slots->first_free;
        slots->first_free = slot->next_free;
        return slot;
    }
    if (slots->count == LTI_SLOT_MASK) {
        lt_fail("there are already %u images, fonts or shaders; release some", LTI_SLOT_MASK);
        return NULL;
    }
    char *items =
        lti_array_grow(slots->items, &slots->capacity, slots->count + 1, slots->item_size);
    if (!items)
        return NULL;
    slots->items = items;
    lti_slot *slot = lti_slots_at(slots, slots->count++);
    memset(slot, 0, slots->item_size);
    slot->id = (uint32_t)slots->count;
    return slot;
}

void lti_slots_release(lti_slots *slots, lti_slot *slot)
{
    uint32_t id = slot->id;
    memset(slot, 0, slots->item_size);
    slot->id = (id | LTI_SLOT_MASK) + 1;
    slot->next_free = slots->first_free;
    slots->first_free = id & LTI_SLOT_MASK;
}
