#include "contenders.h"

#include <latido/broadphase.h>
#include <latido/loop.h>

#include <chipmunk/chipmunk.h>

#define PAIRS_PER_BOX 32
#define TICKS_PER_SECOND 60

/* What Chipmunk indexes. Like a cpShape, it keeps its bounds ready in Chipmunk's own type. */
typedef struct object {
    cpBB bounds;
    const lt_vec2 *velocity;
    uint32_t index;
} object;

typedef struct runner {
    lt_broadphase *broadphase;
    cpSpatialIndex *index;
    object *objects;
    lt_pair *pairs;
    size_t pair_count, capacity;
} runner;

static cpBB bounds_of(void *item)
{
    return ((object *)item)->bounds;
}

static cpVect velocity_of(void *item)
{
    lt_vec2 velocity = lt_scale2(*((object *)item)->velocity, TICKS_PER_SECOND);
    return cpv(velocity.x, velocity.y);
}

/* Chipmunk offers candidates, which its own solver tests in just this way. */
static cpCollisionID keep_if_overlapping(void *first, void *second, cpCollisionID id, void *user)
{
    const object *a = first, *b = second;
    runner *self = user;
    if (a->bounds.b < b->bounds.t && b->bounds.b < a->bounds.t && a->bounds.l < b->bounds.r &&
        b->bounds.l < a->bounds.r && self->pair_count < self->capacity)
        self->pairs[self->pair_count++] = (lt_pair){ a->index, b->index };
    return id;
}

static void update_objects(runner *self, const scene *world)
{
    for (uint32_t i = 0; i < world->count; i++) {
        lt_rect box = world->boxes[i];
        cpBB bounds = cpBBNew(box.x, box.y, box.x + box.width, box.y + box.height);
        self->objects[i] = (object){ bounds, &world->velocities[i], i };
    }
}

static void start_chipmunk(runner *self, const scene *world, trial plan)
{
    if (plan.who == TREE) {
        self->index = cpBBTreeNew(bounds_of, NULL);
        cpBBTreeSetVelocityFunc(self->index, velocity_of);
    } else if (plan.who == HASH) {
        int cells = (int)world->count * plan.hash.cells_per_box;
        self->index = cpSpaceHashNew(plan.hash.cell_size, cells, bounds_of, NULL);
    } else {
        self->index = cpSweep1DNew(bounds_of, NULL);
    }
    update_objects(self, world);
    for (uint32_t i = 0; i < world->count; i++)
        cpSpatialIndexInsert(self->index, &self->objects[i], i);
    if (plan.who == TREE)
        cpBBTreeOptimize(self->index);
}

static bool find_pairs(runner *self, const scene *world)
{
    if (!self->index)
        return lt_broadphase_build(self->broadphase, world->boxes, NULL, world->count) &&
               lt_broadphase_pairs(self->broadphase, self->pairs, self->capacity,
                                   &self->pair_count);
    self->pair_count = 0;
    cpSpatialIndexReindexQuery(self->index, keep_if_overlapping, self);
    return true;
}

static uint64_t digest(const lt_pair *pairs, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t a = pairs[i].a, b = pairs[i].b;
        sum += lt_random_seed(a < b ? a << 32 | b : b << 32 | a).state;
    }
    return sum;
}

static bool run_ticks(runner *self, scene *world, trial plan, outcome *result)
{
    int64_t total_ns = 0;
    for (int tick = 0; tick < plan.untimed_ticks + plan.timed_ticks; tick++) {
        scene_step(world);
        if (self->index)
            update_objects(self, world);
        int64_t start = lt_now_ns();
        if (!find_pairs(self, world))
            return false;
        if (tick >= plan.untimed_ticks)
            total_ns += lt_now_ns() - start;
        result->digests[tick] = digest(self->pairs, self->pair_count);
    }
    result->microseconds = (double)total_ns / 1000 / plan.timed_ticks;
    result->pair_count = self->pair_count;
    return true;
}

bool run_trial(scene *world, trial plan, outcome *result)
{
    scene_reset(world);
    runner self = { .capacity = (size_t)world->count * PAIRS_PER_BOX };
    self.pairs = lt_alloc(self.capacity, sizeof *self.pairs);
    self.objects = lt_alloc(world->count, sizeof *self.objects);
    self.broadphase = lt_broadphase_create(0);
    bool ok = self.pairs && self.objects && self.broadphase;
    if (ok && plan.who != LATIDO)
        start_chipmunk(&self, world, plan);
    ok = ok && run_ticks(&self, world, plan, result);
    cpSpatialIndexFree(self.index);
    lt_broadphase_destroy(self.broadphase);
    lt_free(self.objects);
    lt_free(self.pairs);
    return ok;
}
