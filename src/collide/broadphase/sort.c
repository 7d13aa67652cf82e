/* A radix sort, lowest digit first, in as few passes as the keys allow. */
#include "collide/broadphase/index.h"

#include <string.h>

/* For fewer items, clearing and summing the counters of wide digits costs more than a pass. */
#define MANY_ITEMS 800
#define NARROW_DIGIT_BITS 8

void lti_lengths_to_starts(uint32_t *buckets, uint32_t count)
{
    for (uint32_t i = 0, start = 0; i < count; i++) {
        uint32_t length = buckets[i];
        buckets[i] = start;
        start += length;
    }
}

static void sort_by_digit(const lti_sort_item *from, lti_sort_item *to, uint32_t count,
                          uint32_t *counters, uint32_t shift, uint32_t mask)
{
    memset(counters, 0, sizeof *counters * (mask + 1));
    for (uint32_t i = 0; i < count; i++)
        counters[from[i].key >> shift & mask]++;
    lti_lengths_to_starts(counters, mask + 1);
    for (uint32_t i = 0; i < count; i++) {
        lti_sort_item item = from[i];
        to[counters[item.key >> shift & mask]++] = item;
    }
}

lti_sort_item *lti_sort_by_key(lti_sort_item *items, lti_sort_item *spare, uint32_t count,
                               uint32_t greatest_key, uint32_t *counters)
{
    uint32_t key_bits = 1;
    while (key_bits < 32 && greatest_key >> key_bits)
        key_bits++;
    uint32_t widest = count < MANY_ITEMS ? NARROW_DIGIT_BITS : LTI_WIDE_DIGIT_BITS;
    uint32_t passes = (key_bits + widest - 1) / widest, bits = (key_bits + passes - 1) / passes;
    for (uint32_t shift = 0; shift < key_bits; shift += bits) {
        lti_sort_item *sorted = spare;
        sort_by_digit(items, sorted, count, counters, shift, (1u << bits) - 1);
        spare = items;
        items = sorted;
    }
    return items;
}
