/* A build lists the sound boxes, sorts them by left edge, makes their entries in that order, and
 * deals those into their runs. */
#include "collide/broadphase/lanes.h"

#include <string.h>

#define MAX_ROUGH_KEY 16777215.0 /* two passes of the sort; an exact one takes three */
#define SLACK_IN_STEPS 1.01      /* a little over one, for rounding */
#define LOOK_AHEAD 24 /* once sorted, boxes are read all over memory: ask for each this early */

/* The boxes that take part, which `items` lists by index. */
typedef struct listing {
    uint32_t count;
    float least_left, greatest_left;
    float top, bottom; /* no box reaches past these */
} listing;

static listing list_sound_boxes(lti_sort_item *items, const lt_rect *boxes, const lt_layers *layers,
                                uint32_t count)
{
    listing list = { 0, FLT_MAX, -FLT_MAX, -FLT_MAX, FLT_MAX };
    for (uint32_t i = 0; i < count; i++) {
        if ((layers && !(layers[i].on | layers[i].seeks)) || !lti_box_is_sound(boxes[i]))
            continue;
        items[list.count++].index = i;
        list.least_left = list.least_left < boxes[i].x ? list.least_left : boxes[i].x;
        list.greatest_left = list.greatest_left > boxes[i].x ? list.greatest_left : boxes[i].x;
    }
    return list;
}

static listing list_boxes(lt_broadphase *self, const lt_rect *boxes, const lt_layers *layers,
                          uint32_t count)
{
    lti_sort_item *items = self->items;
    lt_rect least = { 0 }, greatest = { 0 };
    if (layers || self->scalar || count == 0 || !lti_all_sound(boxes, count, &least, &greatest))
        return list_sound_boxes(items, boxes, layers, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = (lti_sort_item){ 0, i };
    return (listing){ count, least.x, greatest.x, least.y, lti_edges_of(greatest).bottom };
}

/* An integer that sorts as the float does. */
static uint32_t exact_key(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ ((0 - (bits >> 31)) | 0x80000000u);
}

static const lti_sort_item *sort_boxes(lt_broadphase *self, const lt_rect *boxes, listing list,
                                       double step)
{
    lti_sort_item *items = self->items;
    double least = list.least_left, width = list.greatest_left - least;
    uint32_t greatest_key = UINT32_MAX;
    if (step > FLT_MIN && width < step * MAX_ROUGH_KEY) {
        double per_unit = 1 / step;
        for (uint32_t i = 0; i < list.count; i++)
            items[i].key = (uint32_t)(int32_t)((boxes[items[i].index].x - least) * per_unit);
        greatest_key = (uint32_t)(width * per_unit);
        self->entries.slack = (float)(step * SLACK_IN_STEPS);
    } else {
        for (uint32_t i = 0; i < list.count; i++)
            items[i].key = exact_key(boxes[items[i].index].x);
        self->entries.slack = 0;
    }
    return lti_sort_by_key(items, self->spare_items, list.count, greatest_key, self->digit_counts);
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
        memset(self->box_groups, 0, count);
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
        self->box_groups[index] = (uint8_t)group;
    }
}

/* Makes an item for each entry, of its run and its tag, and returns how many. That is 0 if there
 * are more than there is sure to be room for: a limit that follows this build's boxes, and not the
 * capacity, which earlier builds may have grown. */
static uint32_t make_entries(const lt_broadphase *self, const lt_rect *boxes,
                             const lti_sort_item *sorted, listing list, lti_sort_item *entries)
{
    const lti_strips strips = self->strips;
    const uint32_t wrap = strips.count - 1, room = list.count * LTI_ENTRIES_PER_BOX;
    const uint8_t *box_groups = self->box_groups;
    /* In most worlds no level needs limiting, which saves some work. */
    const bool within =
        lti_level(strips, list.top) > 0 && lti_level(strips, list.bottom) < LTI_LAST_LEVEL;
    uint32_t count = 0;
    for (const lti_sort_item *item = sorted; item < sorted + list.count; item++) {
        if (sorted + list.count - item > LOOK_AHEAD)
            lti_prefetch(&boxes[item[LOOK_AHEAD].index]);
        uint32_t index = item->index, runs = box_groups[index] * strips.count;
        lti_edges box = lti_edges_of(boxes[index]);
        uint32_t level =
            within ? (uint32_t)lti_unlimited_level(strips, box.top) : lti_level(strips, box.top);
        uint32_t last = within ? (uint32_t)lti_unlimited_level(strips, box.bottom)
                               : lti_level(strips, box.bottom);
        uint32_t span = lti_span(strips, level, last);
        if (count + span > room)
            return 0;
        lti_sort_item *next = entries + count;
        next[0] = (lti_sort_item){ runs + (level & wrap), index | LTI_AT_HOME };
        /* Whether a box has a second entry is a coin toss. One too many is quicker than a branch.
         */
        next[1] = (lti_sort_item){ runs + ((level + 1) & wrap), index };
        for (uint32_t step = 2; step < span; step++)
            next[step] = (lti_sort_item){ runs + ((level + step) & wrap), index };
        count += span;
    }
    return count;
}

/* A counting sort. Each cursor goes from its run's start to its end, which is the next run's start.
 */
static void deal_tags(lt_broadphase *self, lti_sort_item *entries, uint32_t count)
{
    uint32_t run_count = self->strips.count * self->group_count;
    uint32_t *cursors = self->runs + 1, *tags = self->entries.tag;
    memset(self->runs, 0, ((size_t)run_count + 1) * sizeof *self->runs);
    for (uint32_t i = 0; i < count; i++)
        cursors[entries[i].key]++;
    lti_lengths_to_starts(cursors, run_count);
    /* Two loops: in one, with so few cursors, each load waits for the address of the last store. */
    for (uint32_t i = 0; i < count; i++)
        entries[i].key = cursors[entries[i].key]++;
    for (uint32_t i = 0; i < count; i++)
        tags[entries[i].key] = entries[i].index;
}

static void copy_edges(lt_broadphase *self, const lt_rect *boxes, uint32_t count)
{
    const lti_entries entries = self->entries;
    for (uint32_t run = 0; run < self->strips.count * self->group_count; run++) {
        float reach = -FLT_MAX;
        for (uint32_t at = self->runs[run], end = self->runs[run + 1]; at < end; at++) {
            if (at + LOOK_AHEAD < count)
                lti_prefetch(&boxes[entries.tag[at + LOOK_AHEAD] & ~LTI_AT_HOME]);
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
        return lt_fail("cannot build a broad phase: %zu boxes were promised, but boxes is NULL",
                       count);
    if (!lti_broadphase_reserve(broadphase, count))
        return false;
    listing list = list_boxes(broadphase, boxes, layers, (uint32_t)count);
    if (list.count == 0)
        return true;
    group_boxes(broadphase, layers, (uint32_t)count, list.count);

    lti_plan plan = lti_plan_choose(boxes, broadphase->items, list.count);
    const lti_sort_item *sorted = sort_boxes(broadphase, boxes, list, plan.sort_step);
    lti_sort_item *entries =
        sorted == broadphase->items ? broadphase->spare_items : broadphase->items;
    uint32_t entry_count = 0;
    for (; entry_count == 0; lti_plan_coarsen(&plan)) {
        broadphase->strips = plan.strips;
        entry_count = make_entries(broadphase, boxes, sorted, list, entries);
    }
    deal_tags(broadphase, entries, entry_count);
    copy_edges(broadphase, boxes, entry_count);
    return true;
}
