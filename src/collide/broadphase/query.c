/* Region and ray queries. Both look through a window in each strip that they reach, and report a
 * box only from the strip where they first meet it. */
#include "collide/broadphase/lanes.h"

/* Hands out the entries of one strip that overlap a window and are on a wanted layer. */
typedef struct search {
    const lt_broadphase *index;
    const uint32_t *runs; /* from this strip's run of group 0 */
    lti_edges window;
    uint32_t seeks, next_group;
    uint32_t at, next, end, bits; /* bits tells of the entries from `at` */
} search;

static search search_strip(const lt_broadphase *index, uint32_t level, lti_edges window,
                           uint32_t seeks)
{
    size_t strip = level & (index->strips.count - 1);
    return (
        search){ .index = index, .runs = index->runs + strip, .window = window, .seeks = seeks };
}

/* The first entry whose box, or one before it, ends past x. */
static uint32_t first_reaching(const float *reach, uint32_t low, uint32_t high, float x)
{
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (reach[middle] > x)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static bool next_entry(search *self, uint32_t *entry)
{
    const lt_broadphase *index = self->index;
    const lti_entries *entries = &index->entries;
    for (;;) {
        if (self->bits) {
            *entry = self->at + lti_first_bit(self->bits);
            self->bits &= self->bits - 1;
            if (!index->layered ||
                index->layers[entries->tag[*entry] & ~LTI_AT_HOME].on & self->seeks)
                return true;
        } else if (self->next < self->end &&
                   lti_may_start_before(entries, self->next, self->window.right)) {
            self->at = self->next;
            self->next += LTI_LANES;
            self->bits = lti_test_box(entries, self->window, self->at, self->end, index->scalar);
        } else if (self->next_group == index->group_count) {
            return false;
        } else if (index->groups[self->next_group++].on & self->seeks) {
            const uint32_t *run = self->runs + (size_t)(self->next_group - 1) * index->strips.count;
            self->end = run[1];
            self->next = first_reaching(entries->reach, run[0], run[1], self->window.left);
        }
    }
}

static bool same_strip(lti_strips strips, uint32_t level, uint32_t other)
{
    return ((level ^ other) & (strips.count - 1)) == 0;
}

bool lt_broadphase_region(const lt_broadphase *broadphase, lt_rect region, uint32_t seeks,
                          uint32_t *indices, size_t capacity, size_t *count)
{
    *count = 0;
    if (broadphase->group_count == 0 || !lti_box_is_sound(region))
        return true;
    const lti_strips strips = broadphase->strips;
    lti_edges window = lti_edges_of(region);
    uint32_t first = lti_level(strips, window.top);
    uint32_t end = first + lti_span(strips, first, lti_level(strips, window.bottom));
    for (uint32_t level = first; level < end; level++) {
        search strip = search_strip(broadphase, level, window, seeks);
        for (uint32_t entry; next_entry(&strip, &entry);) {
            uint32_t tag = broadphase->entries.tag[entry];
            bool box_is_lower = broadphase->entries.top[entry] > window.top;
            if (box_is_lower ? !(tag & LTI_AT_HOME) : level != first)
                continue;
            if (!indices || *count == capacity)
                return lt_fail("the buffer is too small: the region has more than %zu boxes",
                               *count);
            indices[(*count)++] = tag & ~LTI_AT_HOME;
        }
    }
    return true;
}

/* The nearest crossings so far, as a heap with the farthest on top. */
typedef struct nearest {
    lt_crossing *heap;
    size_t count, capacity;
    bool overflowed;
} nearest;

static bool is_farther(lt_crossing a, lt_crossing b)
{
    return a.time > b.time || (a.time == b.time && a.index > b.index);
}

static void replace_top(lt_crossing *heap, size_t count, lt_crossing crossing)
{
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_farther(heap[child + 1], heap[child]);
        if (!is_farther(heap[child], crossing))
            break;
        heap[at] = heap[child];
    }
    heap[at] = crossing;
}

static void offer(nearest *self, lt_crossing crossing)
{
    if (self->count == self->capacity) {
        self->overflowed = true;
        if (self->count > 0 && is_farther(self->heap[0], crossing))
            replace_top(self->heap, self->count, crossing);
        return;
    }
    size_t at = self->count++;
    for (; at > 0 && is_farther(crossing, self->heap[(at - 1) / 2]); at = (at - 1) / 2)
        self->heap[at] = self->heap[(at - 1) / 2];
    self->heap[at] = crossing;
}

static void sort_nearest_first(nearest *self)
{
    for (size_t count = self->count; count > 1; count--) {
        lt_crossing last = self->heap[count - 1];
        self->heap[count - 1] = self->heap[0];
        replace_top(self->heap, count - 1, last);
    }
}

/* In doubles, where no difference or quotient of floats overflows. */
typedef struct ray {
    double x, y, move_x, move_y;
} ray;

static double limited(double value, double low, double high)
{
    return value < low ? low : value > high ? high : value;
}

/* Narrows the times to those at which the ray is between two edges, or also on them. */
static bool clip(double from, double move, double low, double high, bool or_on, double times[2])
{
    if (move == 0)
        return or_on ? low <= from && from <= high : low < from && from < high;
    double in = ((move > 0 ? low : high) - from) / move;
    double out = ((move > 0 ? high : low) - from) / move;
    times[0] = in > times[0] ? in : times[0];
    times[1] = out < times[1] ? out : times[1];
    return or_on ? times[0] <= times[1] : times[0] < times[1];
}

/* A float beyond the value on one side, by more than rounding can have moved it. */
static float padded(double value, double size, double side)
{
    double beyond = value + side * (size * 1e-6 + FLT_MIN);
    return fabs(beyond) <= FLT_MAX ? (float)beyond : beyond < 0 ? -INFINITY : INFINITY;
}

/* A window round the part of the ray between two times. */
static lti_edges window_between(const ray *path, double start, double end)
{
    double x0 = path->x + path->move_x * start, x1 = path->x + path->move_x * end;
    double y0 = path->y + path->move_y * start, y1 = path->y + path->move_y * end;
    double size_x = fabs(path->x) + fabs(path->move_x), size_y = fabs(path->y) + fabs(path->move_y);
    return (lti_edges){ padded(x0 < x1 ? x0 : x1, size_x, -1),
                        padded(y0 < y1 ? y0 : y1, size_y, -1), padded(x0 < x1 ? x1 : x0, size_x, 1),
                        padded(y0 < y1 ? y1 : y0, size_y, 1) };
}

static lti_edges window_in_level(const ray *path, lti_strips strips, uint32_t level)
{
    const double margin = 0.01; /* of a strip: far more than lti_level's rounding */
    double top = (level - LTI_LEVEL_OF_ZERO - margin) / strips.per_unit;
    double bottom = (level - LTI_LEVEL_OF_ZERO + 1 + margin) / strips.per_unit;
    return window_between(path, limited((top - path->y) / path->move_y, 0, 1),
                          limited((bottom - path->y) / path->move_y, 0, 1));
}

static void cross_strip(search *strip, const ray *path, uint32_t level, nearest *found)
{
    const lti_entries *entries = &strip->index->entries;
    const lti_strips strips = strip->index->strips;
    for (uint32_t at; next_entry(strip, &at);) {
        double left = entries->left[at], right = entries->right[at];
        double top = entries->top[at], bottom = entries->bottom[at], times[2] = { 0, 1 };
        bool flat = left == right || top == bottom; /* it has no inside, so touching it counts */
        if (!clip(path->x, path->move_x, left, right, flat, times) ||
            !clip(path->y, path->move_y, top, bottom, flat, times))
            continue;
        double end_y = path->y + path->move_y;
        double y = limited(path->y + path->move_y * times[0], top, bottom);
        y = path->move_y > 0 ? limited(y, path->y, end_y) : limited(y, end_y, path->y);
        if (same_strip(strips, level, lti_level(strips, y)))
            offer(found, (lt_crossing){ entries->tag[at] & ~LTI_AT_HOME, (float)times[0] });
    }
}

bool lt_broadphase_ray(const lt_broadphase *broadphase, lt_vec2 from, lt_vec2 move, uint32_t seeks,
                       lt_crossing *crossings, size_t capacity, size_t *count)
{
    *count = 0;
    ray path = { from.x, from.y, move.x, move.y };
    if (broadphase->group_count == 0 ||
        !(fabs(path.x + path.y + path.move_x + path.move_y) <= DBL_MAX))
        return true;
    const lti_strips strips = broadphase->strips;
    uint32_t first = lti_level(strips, move.y < 0 ? path.y + path.move_y : path.y);
    uint32_t last = lti_level(strips, move.y < 0 ? path.y : path.y + path.move_y);
    /* A ray that wraps round the strips looks at each once, through a window round all of it. */
    bool by_level =
        first < last && first > 0 && last < LTI_LAST_LEVEL && last - first < strips.count;
    uint32_t end = first + lti_span(strips, first, last);
    nearest found = { .heap = crossings, .capacity = crossings ? capacity : 0 };
    for (uint32_t level = first; level < end; level++) {
        lti_edges window =
            by_level ? window_in_level(&path, strips, level) : window_between(&path, 0, 1);
        search strip = search_strip(broadphase, level, window, seeks);
        cross_strip(&strip, &path, level, &found);
    }
    sort_nearest_first(&found);
    *count = found.count;
    return !found.overflowed ||
           lt_fail("the buffer is too small: the ray enters more than %zu boxes", found.count);
}
