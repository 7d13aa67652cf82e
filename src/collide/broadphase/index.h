/* How the broad phase is laid out. It is rebuilt from nothing at each build.
 *
 * The plane is cut into horizontal strips, a few boxes high. Their numbers wrap round, so that
 * memory does not follow the world's extent. A box has an entry in each strip that it reaches, and
 * is at home in the one that holds its top. Two overlapping boxes always share the home of the
 * lower top, and only that strip reports them.
 *
 * Boxes are also dealt into groups by their layers, so that whole groups can skip one another. The
 * entries of one group in one strip are a run, sorted by left edge. The sort may
 * be rough, which is quicker: no entry starts more than `slack` before an earlier one. */
#ifndef LATIDO_COLLIDE_BROADPHASE_INDEX_H
#define LATIDO_COLLIDE_BROADPHASE_INDEX_H

#include <latido/broadphase.h>

#include <float.h>

#define LTI_LANES 8           /* entries tested at once; each column has this many spare */
#define LTI_MAX_GROUPS 8      /* each pair of groups costs a pass, so there are few */
#define LTI_MAX_STRIPS 32768u /* more would only miss the cache */
#define LTI_ENTRIES_PER_BOX 2 /* on average, at most */
#define LTI_BOXES_PER_STRIP 4 /* on average, at least */
#define LTI_AT_HOME 0x80000000u
#define LTI_LAST_LEVEL 0x7FFFFFFFu

typedef struct lti_edges {
    float left, top, right, bottom;
} lti_edges;

typedef struct lti_sort_item {
    uint32_t key, index;
} lti_sort_item;

typedef struct lti_strips {
    double per_unit; /* 1 over their height */
    uint32_t count;  /* a power of two */
} lti_strips;

typedef struct lti_entries {
    float *left, *top, *right, *bottom;
    float *reach;  /* the greatest right edge so far in the run */
    uint32_t *tag; /* the box's index, and LTI_AT_HOME */
    float slack;
} lti_entries;

struct lt_broadphase {
    void *block; /* holds every array */
    size_t capacity;
    bool scalar; /* tests set it, to hold the vector code to the same output */

    lti_strips strips;
    uint32_t group_count;             /* 0 when empty */
    lt_layers groups[LTI_MAX_GROUPS]; /* the union of each one's boxes */
    bool layered;
    lt_layers *layers; /* by index, if layered */
    uint32_t *runs;    /* where run number (group * strips.count + strip) starts; then the end */
    lti_entries entries;

    /* Used only during a build. */
    lti_sort_item *items, *spare_items; /* each has room for an item an entry */
    uint8_t *box_groups;                /* by index */
    uint32_t *digit_counts;
};

static inline lti_edges lti_edges_of(lt_rect box)
{
    return (lti_edges){ box.x, box.y, box.x + box.width, box.y + box.height };
}

/* A far edge is finite only if both of its terms are. */
static inline bool lti_box_is_sound(lt_rect box)
{
    lti_edges edges = lti_edges_of(box);
    return box.width >= 0 && box.height >= 0 && fabsf(edges.right) <= FLT_MAX &&
           fabsf(edges.bottom) <= FLT_MAX;
}

static inline bool lti_layers_pair(lt_layers a, lt_layers b)
{
    return ((a.on & b.seeks) | (b.on & a.seeks)) != 0;
}

/* Whether this entry, or any later one of its run, can start before x. */
static inline bool lti_may_start_before(const lti_entries *entries, size_t at, float x)
{
    return entries->left[at] - entries->slack < x;
}

/* A level is a strip's number before it wraps. It never falls as y grows, which is all that the
 * pairs rely on. The first and the last level reach to infinity. */
#define LTI_LEVEL_OF_ZERO 1073741824.0

static inline double lti_unlimited_level(lti_strips strips, double y)
{
    return y * strips.per_unit + LTI_LEVEL_OF_ZERO;
}

static inline uint32_t lti_level(lti_strips strips, double y)
{
    double level = lti_unlimited_level(strips, y);
    level = level > 0 ? level : 0;
    return (uint32_t)(int32_t)(level < LTI_LAST_LEVEL ? level : LTI_LAST_LEVEL);
}

/* How many strips the levels from first to last fall in. */
static inline uint32_t lti_span(lti_strips strips, uint32_t first, uint32_t last)
{
    return last - first < strips.count ? last - first + 1 : strips.count;
}

/* Makes room for a number of boxes. The contents may be lost. */
bool lti_broadphase_reserve(lt_broadphase *self, size_t capacity);

/* How to index one set of boxes. */
typedef struct lti_plan {
    lti_strips strips;
    double occupied_height; /* of the world, without its empty stretches */
    double sort_step;       /* left edges this close may stay out of order; 0 for an exact sort */
} lti_plan;

/* A first plan for the boxes that `items` lists. */
lti_plan lti_plan_choose(const lt_rect *boxes, const lti_sort_item *items, uint32_t count);

/* The next one, after its strips gave too many entries. It ends at a single strip. */
void lti_plan_coarsen(lti_plan *plan);

#define LTI_WIDE_DIGIT_BITS 12 /* the counters fill half of a first-level cache */

/* A stable sort by key. It returns whichever of the two arrays holds the result. */
lti_sort_item *lti_sort_by_key(lti_sort_item *items, lti_sort_item *spare, uint32_t count,
                               uint32_t greatest_key, uint32_t *counters);

/* Turns the lengths of buckets that lie end to end into their starts. */
void lti_lengths_to_starts(uint32_t *buckets, uint32_t count);

#endif
