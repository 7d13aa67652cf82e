/* Sweeps each strip from left to right. Whether two boxes overlap cannot be predicted, so the sweep
 * does not branch on it: it notes its hits, and turns them into pairs a batch at a time. */
#include "collide/broadphase/lanes.h"

#include <string.h>

#define BATCH 256 /* the hits and their pairs stay in the first-level cache */

/* The result of lti_test_block, or of lti_test_box for an entry. A batch holds one kind. */
typedef struct hit {
    uint32_t entry, first, bits;
} hit;

typedef struct sweep {
    const lt_broadphase *index;
    lt_pair *pairs;
    size_t count, capacity;
    bool overflowed;
    bool of_blocks; /* which kind the hits are */
    hit hits[BATCH];
    lt_pair found[BATCH];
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
    const uint32_t lane_mask = self->of_blocks ? LTI_BLOCK - 1 : 0,
                   step_shift = self->of_blocks ? 2 : 0;
    lt_pair *pairs = self->found;
    while (hit_count > 0) {
        uint32_t found = 0, unfinished = 0;
        for (uint32_t i = 0; i < hit_count; i++) {
            hit next = self->hits[i];
            uint32_t bit = lti_first_bit(next.bits), lane = bit & lane_mask;
            uint32_t entry = next.entry + lane, other = next.first + lane + (bit >> step_shift);
            uint32_t a = tags[entry], b = tags[other];
            uint32_t a_is_lower = 0 - (uint32_t)(tops[entry] > tops[other]);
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

/* Returns the new number of hits, which the sweeps keep in a register. */
static inline uint32_t note(sweep *self, uint32_t hit_count, hit result)
{
    self->hits[hit_count] = result;
    hit_count += result.bits != 0;
    if (hit_count < BATCH)
        return hit_count;
    flush(self, hit_count);
    return 0;
}

static uint32_t sweep_within(sweep *self, uint32_t hit_count, const uint32_t *run)
{
    const lti_entries entries = self->index->entries;
    const bool scalar = self->index->scalar;
    for (uint32_t entry = run[0], end = run[1]; entry < end && !self->overflowed;
         entry += LTI_BLOCK) {
        bool more = true;
        for (uint32_t first = entry + 1; more && first < end; first += LTI_BLOCK) {
            uint32_t bits = lti_test_block(&entries, entry, first, end, scalar, &more);
            hit_count = note(self, hit_count, (hit){ entry, first, bits });
        }
    }
    return hit_count;
}

/* Merges two runs. Whichever entry starts first is tested against the rest of the other run. */
static uint32_t sweep_between(sweep *self, uint32_t hit_count, const uint32_t *run_a,
                              const uint32_t *run_b)
{
    const lti_entries entries = self->index->entries;
    const bool scalar = self->index->scalar;
    uint32_t a = run_a[0], end_a = run_a[1], b = run_b[0], end_b = run_b[1];
    while (a < end_a && b < end_b && !self->overflowed) {
        bool a_leads = entries.left[a] <= entries.left[b];
        uint32_t entry = a_leads ? a++ : b++, first = a_leads ? b : a,
                 end = a_leads ? end_b : end_a;
        for (; first < end && lti_may_start_before(&entries, first, entries.right[entry]);
             first += LTI_LANES) {
            uint32_t bits =
                lti_test_box(&entries, lti_edges_at(&entries, entry), first, end, scalar);
            hit_count = note(self, hit_count, (hit){ entry, first, bits });
        }
    }
    return hit_count;
}

static void sweep_groups(sweep *self, uint32_t a, uint32_t b)
{
    const lt_broadphase *index = self->index;
    uint32_t hit_count = 0;
    self->of_blocks = a == b;
    for (size_t strip = 0; strip < index->strips.count; strip++) {
        const uint32_t *run_a = index->runs + (size_t)a * index->strips.count + strip;
        const uint32_t *run_b = index->runs + (size_t)b * index->strips.count + strip;
        hit_count = a == b ? sweep_within(self, hit_count, run_a)
                           : sweep_between(self, hit_count, run_a, run_b);
    }
    flush(self, hit_count);
}

bool lt_broadphase_pairs(const lt_broadphase *broadphase, lt_pair *pairs, size_t capacity,
                         size_t *count)
{
    sweep self = { .index = broadphase, .pairs = pairs, .capacity = pairs ? capacity : 0 };
    for (uint32_t a = 0; a < broadphase->group_count; a++)
        for (uint32_t b = a; b < broadphase->group_count; b++)
            if (lti_layers_pair(broadphase->groups[a], broadphase->groups[b]))
                sweep_groups(&self, a, b);
    *count = self.count;
    return !self.overflowed ||
           lt_fail("the buffer is too small: there are more than %zu pairs", self.capacity);
}
