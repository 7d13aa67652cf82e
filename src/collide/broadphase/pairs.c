/* Sweeps each strip from left to right. Whether two boxes overlap cannot be predicted, so the sweep
 * does not branch on it: it notes its hits, and turns them into pairs a batch at a time. */
#include "collide/broadphase/lanes.h"

#include <string.h>

#define BATCH 256 /* the hits and their pairs stay in the first-level cache */

/* An entry overlaps those of the LTI_LANES from `first` whose bits are set. */
typedef struct hit {
    uint32_t entry, first, bits;
} hit;

typedef struct sweep {
    const lt_broadphase *index;
    lt_pair *pairs;
    size_t count, capacity;
    bool overflowed;
    uint32_t hit_count;
    hit hits[BATCH];
} sweep;

static void deliver(sweep *self, const lt_pair *pairs, size_t count)
{
    if (count > self->capacity - self->count) {
        count = self->capacity - self->count;
        self->overflowed = true;
    }
    if (count > 0)
        memcpy(self->pairs + self->count, pairs, count * sizeof *pairs);
    self->count += count;
}

static uint32_t keep_by_layers(const lt_layers *layers, lt_pair *pairs, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        lt_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += lti_layers_pair(layers[pair.a], layers[pair.b]);
    }
    return kept;
}

/* Each round takes one bit from every hit that has any left. */
static void flush(sweep *self, uint32_t hit_count)
{
    const uint32_t *tags = self->index->entries.tag;
    const float *tops = self->index->entries.top;
    lt_pair pairs[BATCH];
    while (hit_count > 0) {
        uint32_t found = 0, unfinished = 0;
        for (uint32_t i = 0; i < hit_count; i++) {
            hit next = self->hits[i];
            uint32_t other = next.first + lti_first_lane(next.bits);
            uint32_t a = tags[next.entry], b = tags[other];
            uint32_t a_is_lower = 0 - (uint32_t)(tops[next.entry] > tops[other]);
            uint32_t at_home = ((a & a_is_lower) | (b & ~a_is_lower)) / LTI_AT_HOME;
            a &= ~LTI_AT_HOME;
            b &= ~LTI_AT_HOME;
            uint32_t least = a < b ? a : b;
            pairs[found] = (lt_pair){ least, a ^ b ^ least };
            found += at_home;
            next.bits &= next.bits - 1;
            self->hits[unfinished] = next;
            unfinished += next.bits != 0;
        }
        if (self->index->layered)
            found = keep_by_layers(self->index->layers, pairs, found);
        deliver(self, pairs, found);
        hit_count = unfinished;
    }
}

/* Tests one entry against those from `first` that start before it ends. Returns the new number of
 * hits, which the callers keep in a register. */
static inline uint32_t scan(sweep *self, const lti_entries *entries, uint32_t hit_count,
                            uint32_t entry, uint32_t first, uint32_t end, bool scalar)
{
    lti_edges box = { entries->left[entry], entries->top[entry], entries->right[entry],
                      entries->bottom[entry] };
    do {
        uint32_t bits = lti_overlaps(entries, first, end, box, scalar);
        self->hits[hit_count] = (hit){ entry, first, bits };
        hit_count += bits != 0;
        if (hit_count == BATCH) {
            flush(self, hit_count);
            hit_count = 0;
        }
        first += LTI_LANES;
    } while (first < end && entries->left[first] < box.right);
    return hit_count;
}

static void sweep_within(sweep *self, const uint32_t *run)
{
    const lti_entries entries = self->index->entries;
    const bool scalar = self->index->scalar;
    uint32_t hit_count = self->hit_count;
    for (uint32_t entry = run[0], end = run[1]; entry + 1 < end && !self->overflowed; entry++)
        hit_count = scan(self, &entries, hit_count, entry, entry + 1, end, scalar);
    self->hit_count = hit_count;
}

/* Merges two runs. Whichever entry starts first is tested against the rest of the other run. */
static void sweep_between(sweep *self, const uint32_t *run_a, const uint32_t *run_b)
{
    const lti_entries entries = self->index->entries;
    const bool scalar = self->index->scalar;
    uint32_t hit_count = self->hit_count;
    uint32_t a = run_a[0], end_a = run_a[1], b = run_b[0], end_b = run_b[1];
    while (a < end_a && b < end_b && !self->overflowed) {
        bool a_leads = entries.left[a] <= entries.left[b];
        uint32_t entry = a_leads ? a++ : b++, first = a_leads ? b : a;
        if (entries.left[first] < entries.right[entry])
            hit_count =
                scan(self, &entries, hit_count, entry, first, a_leads ? end_b : end_a, scalar);
    }
    self->hit_count = hit_count;
}

static void sweep_groups(sweep *self, uint32_t a, uint32_t b)
{
    const lt_broadphase *index = self->index;
    for (size_t strip = 0; strip < index->strips.count; strip++) {
        const uint32_t *runs = index->runs + strip * index->group_count;
        if (a == b)
            sweep_within(self, runs + a);
        else
            sweep_between(self, runs + a, runs + b);
    }
}

bool lt_broadphase_pairs(const lt_broadphase *broadphase, lt_pair *pairs, size_t capacity,
                         size_t *count)
{
    sweep self = { .index = broadphase, .pairs = pairs, .capacity = pairs ? capacity : 0 };
    for (uint32_t a = 0; a < broadphase->group_count; a++)
        for (uint32_t b = a; b < broadphase->group_count; b++)
            if (lti_layers_pair(broadphase->groups[a], broadphase->groups[b]))
                sweep_groups(&self, a, b);
    flush(&self, self.hit_count);
    *count = self.count;
    return !self.overflowed ||
           lt_fail("the buffer is too small: there are more than %zu pairs", self.capacity);
}
