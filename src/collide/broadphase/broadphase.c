/* The object and its memory, which follows the number of boxes and nothing else. */
#include "collide/broadphase/index.h"

/* Arrays are measured in 32-bit words. Each gets a cache line more than it needs, so that arrays
 * whose length is a power of two do not all compete for the same cache sets. */
#define STAGGER_WORDS 16

static void *take(uint32_t *block, uint64_t *used, uint64_t words)
{
    uint32_t *start = block ? block + *used : NULL;
    *used += words + STAGGER_WORDS;
    return start;
}

/* Points the arrays into a block, which may be NULL, and returns its length in words. */
static uint64_t lay_out(lt_broadphase *self, uint32_t *block, uint64_t capacity)
{
    uint64_t used = 0, entries = capacity * LTI_ENTRIES_PER_BOX + LTI_LANES;
    uint64_t strips = capacity / LTI_BOXES_PER_STRIP + 1;
    strips = strips < LTI_MAX_STRIPS ? strips : LTI_MAX_STRIPS;
    self->items = take(block, &used, entries * 2);
    self->spare_items = take(block, &used, entries * 2);
    self->layers = take(block, &used, capacity * 2);
    self->box_groups = take(block, &used, capacity / 4 + 1);
    self->digit_counts = take(block, &used, 1u << LTI_WIDE_DIGIT_BITS);
    self->runs = take(block, &used, strips * LTI_MAX_GROUPS + 2);
    self->entries.left = take(block, &used, entries);
    self->entries.top = take(block, &used, entries);
    self->entries.right = take(block, &used, entries);
    self->entries.bottom = take(block, &used, entries);
    self->entries.reach = take(block, &used, entries);
    self->entries.tag = take(block, &used, entries);
    return used;
}

bool lti_broadphase_reserve(lt_broadphase *self, size_t capacity)
{
    if (capacity > LT_MAX_BROADPHASE_BOXES)
        return lt_fail("a broad phase holds at most %u boxes, not %zu", LT_MAX_BROADPHASE_BOXES,
                       capacity);
    if (capacity <= self->capacity)
        return true;
    /* By half at least, so that a crowd that grows a box at a time seldom allocates. */
    size_t grown = self->capacity + self->capacity / 2;
    if (capacity < grown && grown <= LT_MAX_BROADPHASE_BOXES)
        capacity = grown;
    lt_broadphase trial;
    uint64_t words = lay_out(&trial, NULL, capacity);
    uint32_t *block = lt_alloc(words < SIZE_MAX ? (size_t)words : SIZE_MAX, sizeof *block);
    if (!block)
        return false;
    lt_free(self->block);
    self->block = block;
    self->capacity = capacity;
    lay_out(self, block, capacity);
    return true;
}

lt_broadphase *lt_broadphase_create(size_t capacity)
{
    lt_broadphase *self = lt_alloc(1, sizeof *self);
    if (self && !lti_broadphase_reserve(self, capacity)) {
        lt_free(self);
        return NULL;
    }
    return self;
}

void lt_broadphase_destroy(lt_broadphase *broadphase)
{
    if (broadphase)
        lt_free(broadphase->block);
    lt_free(broadphase);
}
