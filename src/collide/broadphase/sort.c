/* A radix sort, lowest digit first. */
#include "collide/broadphase/index.h"

#include <string.h>

/* Below this, clearing and summing the counters of wide digits costs more than a fourth pass. */
#define MANY_ITEMS 1500

static inline lti_sort_item *sort_digits(lti_sort_item *items, lti_sort_item *spare, uint32_t count,
                                         uint32_t *counters, uint32_t bits, uint32_t passes)
{
    uint32_t values = 1u << bits, mask = values - 1;
    memset(counters, 0, sizeof *counters * values * passes);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key = items[i].key;
        for (uint32_t pass = 0; pass < passes; pass++)
            counters[pass * values + (key >> pass * bits & mask)]++;
    }
    for (uint32_t shift = 0; shift < 32; shift += bits, counters += values) {
        if (counters[items[0].key >> shift & mask] == count)
            continue;
        for (uint32_t digit = 0, start = 0; digit < values; digit++) {
            uint32_t length = counters[digit];
            counters[digit] = start;
            start += length;
        }
        for (uint32_t i = 0; i < count; i++) {
            lti_sort_item item = items[i];
            spare[counters[item.key >> shift & mask]++] = item;
        }
        lti_sort_item *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

lti_sort_item *lti_sort_by_key(lti_sort_item *items, lti_sort_item *spare, uint32_t count,
                               uint32_t *counters)
{
    if (count < 2)
        return items;
    return count < MANY_ITEMS ? sort_digits(items, spare, count, counters, 8, 4)
                              : sort_digits(items, spare, count, counters, 11, 3);
}
