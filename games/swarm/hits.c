/* Collisions. The broad phase finds the boxes that overlap, and masks decide the hits. */
#include "world.h"

#define PICKUP_REACH 8.0f
#define JOSTLE 0.35f /* how far two enemies that overlap push each other in a tick */

enum {
    LAYER_ENEMY = 1,
    LAYER_SHOT = 2,
    LAYER_PICKUP = 4,
    PAIRS_PER_ENEMY = 4, /* in a tighter crush than this, some go unpushed for a tick */
    FATAL = 255
};

bool scratch_init(swarm_scratch *scratch, uint32_t crowd)
{
    size_t boxes = (size_t)enemy_slots(crowd) + MAX_SHOTS + MAX_PICKUPS;
    *scratch = (swarm_scratch){ .broadphase = lt_broadphase_create(boxes),
                                .boxes = lt_alloc(boxes, sizeof(lt_rect)),
                                .layers = lt_alloc(boxes, sizeof(lt_layers)),
                                .found = lt_alloc(boxes, sizeof(uint32_t)),
                                .pairs = lt_alloc(boxes * PAIRS_PER_ENEMY, sizeof(lt_pair)),
                                .box_capacity = boxes,
                                .pair_capacity = boxes * PAIRS_PER_ENEMY };
    return scratch->broadphase && scratch->boxes && scratch->layers && scratch->found &&
           scratch->pairs;
}

void scratch_free(swarm_scratch *scratch)
{
    lt_broadphase_destroy(scratch->broadphase);
    lt_free(scratch->boxes);
    lt_free(scratch->layers);
    lt_free(scratch->found);
    lt_free(scratch->pairs);
}

static lt_rect box_around(lt_vec2 at, float reach)
{
    return (lt_rect){ at.x - reach, at.y - reach, 2 * reach, 2 * reach };
}

/* The boxes are the enemies' slots, then their shots', then the pickups'. An empty slot is on no
 * layer, so an index always leads back to its slot. */
static void index_boxes(const swarm_world *world, const swarm_level *level, swarm_scratch *scratch)
{
    size_t count = 0;
    for (uint32_t i = 0; i < world->slots; i++, count++) {
        const swarm_enemy *enemy = &world->enemies[i];
        uint32_t layer = enemy->kind ? LAYER_ENEMY : 0;
        scratch->boxes[count] = box_around(enemy->at, level->reach[enemy->kind]);
        scratch->layers[count] = (lt_layers){ .on = layer, .seeks = layer };
    }
    for (uint32_t i = 0; i < MAX_SHOTS; i++, count++) {
        bool there = lt_pool_at(world->shots.pool, i).generation;
        scratch->boxes[count] = box_around(world->shots.items[i].at, SHOT_RADIUS);
        scratch->layers[count] = (lt_layers){ .on = there ? LAYER_SHOT : 0 };
    }
    for (uint32_t i = 0; i < MAX_PICKUPS; i++, count++) {
        bool there = lt_pool_at(world->pickups.pool, i).generation;
        scratch->boxes[count] = box_around(world->pickups.items[i].at, PICKUP_REACH);
        scratch->layers[count] = (lt_layers){ .on = there ? LAYER_PICKUP : 0 };
    }
    lt_broadphase_build(scratch->broadphase, scratch->boxes, scratch->layers, count);
}

/* Fills scratch->found, which has room for every box. */
static size_t find(swarm_scratch *scratch, lt_rect region, uint32_t layers)
{
    size_t count = 0;
    lt_broadphase_region(scratch->broadphase, region, layers, scratch->found, scratch->box_capacity,
                         &count);
    return count;
}

/* NULL, which nothing hits, for an enemy that has died since the boxes were indexed. */
static const lt_mask *enemy_mask(const swarm_world *world, const swarm_level *level, uint32_t slot)
{
    int kind = world->enemies[slot].kind;
    return kind ? level->masks[kind][enemy_cell(world, slot)] : NULL;
}

/* A bolt is a ray along its last move, so it cannot jump over a thin wing. */
static bool strike_with_bolt(swarm_world *world, const swarm_shot *bolt, lt_tick *tick)
{
    swarm_scratch *scratch = lt_tick_user(tick);
    lt_vec2 from = lt_sub2(bolt->at, bolt->move);
    size_t count = find(scratch, box_around(bolt->at, lt_length2(bolt->move)), LAYER_ENEMY);
    float first_time = INFINITY;
    uint32_t first = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = scratch->found[i];
        lt_hit hit;
        if (lt_mask_raycast(from, bolt->move, enemy_mask(world, lt_tick_level(tick), slot),
                            cell_corner(world->enemies[slot].at), &hit) &&
            hit.time < first_time) {
            first_time = hit.time;
            first = slot;
        }
    }
    if (first_time > 1)
        return false;
    enemy_hurt(world, first, 1, tick);
    return true;
}

static void strike_with_bolts(swarm_world *world, lt_tick *tick)
{
    swarm_shots *bolts = &world->bolts;
    for (uint32_t i = 0; i < lt_pool_end(bolts->pool); i++) {
        lt_entity entity = lt_pool_at(bolts->pool, i);
        if (entity.generation && strike_with_bolt(world, &bolts->items[i], tick))
            lt_pool_remove(bolts->pool, entity);
    }
}

static void remove_shot(swarm_world *world, uint32_t shot)
{
    lt_pool_remove(world->shots.pool, lt_pool_at(world->shots.pool, shot));
}

static void strike_with_shock(swarm_world *world, lt_tick *tick)
{
    swarm_scratch *scratch = lt_tick_user(tick);
    float radius = shock_radius((float)--world->shock);
    size_t count = find(scratch, box_around(world->shock_at, radius), LAYER_ENEMY | LAYER_SHOT);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = scratch->found[i];
        bool is_enemy = index < world->slots;
        lt_vec2 at =
            is_enemy ? world->enemies[index].at : world->shots.items[index - world->slots].at;
        if (lt_length2(lt_sub2(at, world->shock_at)) > radius)
            continue;
        if (!is_enemy)
            remove_shot(world, index - world->slots);
        else if (world->enemies[index].kind)
            enemy_hurt(world, index, FATAL, tick);
    }
}

static void touch_ship(swarm_world *world, lt_tick *tick)
{
    const swarm_level *level = lt_tick_level(tick);
    swarm_scratch *scratch = lt_tick_user(tick);
    const lt_mask *hull = level->masks[SHIP][ship_cell(world)];
    lt_vec2 corner = cell_corner(world->ship.at);
    size_t count = find(scratch, box_around(world->ship.at, level->reach[SHIP]), LT_ALL_LAYERS);
    for (size_t i = 0; i < count && ship_is_flying(&world->ship); i++) {
        uint32_t index = scratch->found[i], layer = scratch->layers[index].on;
        if (layer == LAYER_PICKUP) {
            ship_collect(world, index - world->slots - MAX_SHOTS, tick);
        } else if (layer == LAYER_SHOT) {
            uint32_t shot = index - world->slots;
            lt_shape ball = lt_shape_circle(world->shots.items[shot].at, SHOT_RADIUS);
            if (lt_mask_overlap_shape(hull, corner, ball)) {
                remove_shot(world, shot);
                ship_crash(world, tick);
            }
        } else if (world->enemies[index].age >= WARP_TICKS &&
                   lt_mask_overlap(hull, corner, enemy_mask(world, level, index),
                                   cell_corner(world->enemies[index].at), NULL)) {
            enemy_hurt(world, index, FATAL, tick);
            ship_crash(world, tick);
        }
    }
}

/* Enemies whose boxes overlap edge apart, so that a swarm does not fold into one point. */
static void jostle(swarm_world *world, swarm_scratch *scratch)
{
    size_t count = 0;
    lt_broadphase_pairs(scratch->broadphase, scratch->pairs, scratch->pair_capacity, &count);
    for (size_t i = 0; i < count; i++) {
        lt_vec2 *a = &world->enemies[scratch->pairs[i].a].at;
        lt_vec2 *b = &world->enemies[scratch->pairs[i].b].at;
        lt_vec2 apart = lt_sub2(*b, *a);
        lt_vec2 push = lt_scale2(apart, JOSTLE / (lt_length2(apart) + 1));
        *a = lt_sub2(*a, push);
        *b = lt_add2(*b, push);
    }
}

void hits_update(swarm_world *world, lt_tick *tick)
{
    swarm_scratch *scratch = lt_tick_user(tick);
    index_boxes(world, lt_tick_level(tick), scratch);
    strike_with_bolts(world, tick);
    touch_ship(world, tick);
    if (world->shock > 0)
        strike_with_shock(world, tick);
    jostle(world, scratch);
}
