/* A build lists the sound boxes, places them in strips, sorts them by left edge, and deals them in
 * that order into their runs. */
#include "collide/broadphase/index.h"

#include <string.h>

/* A box's placement is its group, its first strip and how many strips it spans, in one word. */
#define GROUP_MASK (LTI_MAX_GROUPS - 1u)
#define STRIP_SHIFT 3
#define SPAN_SHIFT 17

/* An integer that sorts as the float does. */
static uint32_t sort_key(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ ((0 - (bits >> 31)) | 0x80000000u);
}

static uint32_t list_boxes(lt_broadphase *self, const lt_rect *boxes, const lt_layers *layers,
                           uint32_t count)
{
    lti_sort_item *items = self->items;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < count; i++)
        if ((!layers || (layers[i].on | layers[i].seeks)) && lti_box_is_sound(boxes[i]))
            items[listed++] = (lti_sort_item){ sort_key(boxes[i].x), i };
    return listed;
}

static lt_layers joined(lt_layers a, lt_layers b)
{
    return (lt_layers){ a.on | b.on, a.seeks | b.seeks };
}

/* Group 0 takes any box. The others stay free of pairs within themselves, and need no sweep of
 * their own: a box joins the first that it leaves so. */
static uint32_t join_group(lt_broadphase *self, lt_layers layers)
{
    uint32_t chosen = 0;
    for (uint32_t group = LTI_MAX_GROUPS - 1; group > 0; group--) {
        lt_layers all = joined(self->groups[group], layers);
        if (!lti_layers_pair(all, all))
            chosen = group;
    }
    self->groups[chosen] = joined(self->groups[chosen], layers);
    if (chosen >= self->group_count)
        self->group_count = chosen + 1;
    return chosen;
}

static void group_boxes(lt_broadphase *self, const lt_layers *layers, uint32_t count,
                        uint32_t listed)
{
    self->layered = layers != NULL;
    self->group_count = 1;
    if (!layers) {
        self->groups[0] = (lt_layers){ LT_ALL_LAYERS, LT_ALL_LAYERS };
        memset(self->placements, 0, count * sizeof *self->placements);
        return;
    }
    memcpy(self->layers, layers, count * sizeof *layers);
    memset(self->groups, 0, sizeof self->groups);
    lt_layers last = { 0, 0 };
    for (uint32_t i = 0, group = 0; i < listed; i++) {
        uint32_t index = self->items[i].index;
        if (layers[index].on != last.on || layers[index].seeks != last.seeks) {
            last = layers[index];
            group = join_group(self, last);
        }
        self->placements[index] = group;
    }
}

/* Finds each box's strips. False if they make more entries than there is sure to be room for. The
 * limit follows this build's boxes, not the capacity, which earlier builds may have grown. */
static bool place_boxes(lt_broadphase *self, const lt_rect *boxes, uint32_t listed)
{
    const lti_strips strips = self->strips;
    const lti_sort_item *items = self->items;
    uint32_t *placements = self->placements;
    uint64_t entries = 0;
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t index = items[i].index;
        lti_edges box = lti_edges_of(boxes[index]);
        uint32_t first = lti_level(strips, box.top);
        uint32_t span = lti_span(strips, first, lti_level(strips, box.bottom));
        placements[index] = (placements[index] & GROUP_MASK) |
                            (first & (strips.count - 1)) << STRIP_SHIFT | span << SPAN_SHIFT;
        entries += span;
    }
    return entries <= (uint64_t)listed * LTI_ENTRIES_PER_BOX;
}

static uint32_t run_of(uint32_t placement, uint32_t step, uint32_t strips, uint32_t groups)
{
    return (((placement >> STRIP_SHIFT) + step) & (strips - 1)) * groups + (placement & GROUP_MASK);
}

/* Leaves runs[r + 1] at the start of run r. Dealing the entries then moves it to the end of run r,
 * which is the start of run r + 1. */
static void measure_runs(lt_broadphase *self, uint32_t listed)
{
    const uint32_t strips = self->strips.count, groups = self->group_count;
    uint32_t *lengths = self->runs + 1;
    memset(self->runs, 0, ((size_t)strips * groups + 1) * sizeof *self->runs);
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t placement = self->placements[self->items[i].index];
        uint32_t span = placement >> SPAN_SHIFT;
        lengths[run_of(placement, 0, strips, groups)]++;
        lengths[run_of(placement, 1, strips, groups)] += span > 1;
        for (uint32_t step = 2; step < span; step++)
            lengths[run_of(placement, step, strips, groups)]++;
    }
    for (uint32_t run = 0, start = 0; run < strips * groups; run++) {
        uint32_t length = lengths[run];
        lengths[run] = start;
        start += length;
    }
}

static void deal_tags(lt_broadphase *self, const lti_sort_item *sorted, uint32_t listed)
{
    const uint32_t strips = self->strips.count, groups = self->group_count;
    const uint32_t unused = listed * LTI_ENTRIES_PER_BOX;
    uint32_t *cursors = self->runs + 1, *tags = self->entries.tag;
    for (uint32_t i = 0; i < listed; i++) {
        uint32_t index = sorted[i].index, placement = self->placements[index];
        uint32_t span = placement >> SPAN_SHIFT;
        tags[cursors[run_of(placement, 0, strips, groups)]++] = index | LTI_AT_HOME;
        /* Whether a box has a second strip is a coin toss, so it is not a branch. */
        uint32_t *second = &cursors[run_of(placement, 1, strips, groups)], wanted = span > 1;
        uint32_t at = *second;
        *second = at + wanted;
        tags[unused + (at - unused) * wanted] = index;
        for (uint32_t step = 2; step < span; step++)
            tags[cursors[run_of(placement, step, strips, groups)]++] = index;
    }
}

static void copy_edges(lt_broadphase *self, const lt_rect *boxes)
{
    const lti_entries entries = self->entries;
    for (uint32_t run = 0; run < self->strips.count * self->group_count; run++) {
        float reach = -FLT_MAX;
        for (uint32_t at = self->runs[run], end = self->runs[run + 1]; at < end; at++) {
            lti_edges box = lti_edges_of(boxes[entries.tag[at] & ~LTI_AT_HOME]);
            reach = reach > box.right ? reach : box.right;
            entries.left[at] = box.left;
            entries.top[at] = box.top;
            entries.right[at] = box.right;
            entries.bottom[at] = box.bottom;
            entries.reach[at] = reach;
        }
    }
}

bool lt_broadphase_build(lt_broadphase *broadphase, const lt_rect *boxes, const lt_layers *layers,
                         size_t count)
{
    broadphase->group_count = 0;
    if (count > 0 && !boxes)
        return lt_fail("cannot build a broad phase: %zu boxes were promised, but boxes is NULL", count);
    if (!lti_broadphase_reserve(broadphase, count))
        return false;
    uint32_t listed = list_boxes(broadphase, boxes, layers, (uint32_t)count);
    if (listed == 0)
        return true;
    group_boxes(broadphase, layers, (uint32_t)count, listed);

    double spread;
    broadphase->strips = lti_strips_choose(boxes, broadphase->items, listed, &spread);
    while (!place_boxes(broadphase, boxes, listed))
        broadphase->strips = lti_strips_coarsen(broadphase->strips, spread);
    measure_runs(broadphase, listed);

    const lti_sort_item *sorted = lti_sort_by_key(broadphase->items, broadphase->spare_items,
                                                  listed, broadphase->digit_counts);
    deal_tags(broadphase, sorted, listed);
    copy_edges(broadphase, boxes);
    return true;
}
