/* One tick of the arena, and the small things in it: shots, pickups and the camera. */
#include "world.h"

#include <string.h>

#define MIN_SIDE 900.0f
#define ROOM_PER_ENEMY 48.0f /* the side of a square */
#define MAGNET_RANGE 60.0f
#define MAGNET_SPEED 130.0f
#define CAMERA_LEAD 28.0f      /* it looks a little ahead of the guns */
#define CAMERA_MARGIN 40.0f    /* seen beyond the walls */
#define FULL_SIZE_CROWD 400.0f /* the view widens for more than this, to twice at 100,000 */
#define TITLE_OFFSET 190.0f    /* keeps the ship clear of the menu */
#define OVERVIEW_SECONDS 1.2f

void world_cue(const swarm_world *world, lt_tick *tick, lt_cue cue)
{
    if (!world->silent)
        lt_emit(tick, cue);
}

void world_add_blast(swarm_world *world, lt_vec2 at, int craft)
{
    world->blasts[world->blast_count++ % MAX_BLASTS] = (swarm_blast){ at, world->ticks, craft };
}

bool shots_add(swarm_shots *shots, swarm_shot shot)
{
    if (lt_pool_count(shots->pool) == MAX_SHOTS)
        return false;
    shots->items[lt_pool_add(shots->pool, MAX_SHOTS).index] = shot;
    return true;
}

static void move_shots(swarm_shots *shots)
{
    for (uint32_t i = 0; i < lt_pool_end(shots->pool); i++) {
        lt_entity entity = lt_pool_at(shots->pool, i);
        swarm_shot *shot = &shots->items[i];
        if (!entity.generation)
            continue;
        shot->at = lt_add2(shot->at, shot->move);
        if (--shot->ticks_left <= 0)
            lt_pool_remove(shots->pool, entity);
    }
}

static void move_pickups(swarm_world *world, float dt)
{
    swarm_pickups *pickups = &world->pickups;
    for (uint32_t i = 0; i < lt_pool_end(pickups->pool); i++) {
        lt_entity entity = lt_pool_at(pickups->pool, i);
        swarm_pickup *pickup = &pickups->items[i];
        if (!entity.generation)
            continue;
        lt_vec2 to_ship = lt_sub2(world->ship.at, pickup->at);
        if (ship_is_flying(&world->ship) && lt_length2(to_ship) < MAGNET_RANGE)
            pickup->at = lt_add2(pickup->at, lt_scale2(lt_normalize2(to_ship), MAGNET_SPEED * dt));
        if (--pickup->ticks_left <= 0)
            lt_pool_remove(pickups->pool, entity);
    }
}

/* The height of the world that is in view. It eases in, since a zoom is felt as a ratio. */
static float view_height(const swarm_world *world)
{
    float crowding = fmaxf(1, (float)world->crowd / FULL_SIZE_CROWD);
    float close = SCREEN_HEIGHT * sqrtf(sqrtf(sqrtf(crowding)));
    float t = world->overview, eased = t * t * (3 - 2 * t);
    return lt_lerp(close, world->side + 2 * CAMERA_MARGIN, eased * eased);
}

static void move_camera(swarm_world *world, bool overview, lt_tick *tick)
{
    const swarm_level *level = lt_tick_level(tick);
    float dt = lt_dt(tick), extent = world->side + 2 * CAMERA_MARGIN;
    world->overview = lt_clamp(world->overview + (overview ? dt : -dt) / OVERVIEW_SECONDS, 0, 1);
    world->camera.zoom = SCREEN_HEIGHT / view_height(world);
    lt_vec2 lead = lt_scale2(level->forward[world->ship.heading], CAMERA_LEAD);
    if (world->silent)
        lead = (lt_vec2){ TITLE_OFFSET / world->camera.zoom, 0 };
    lt_camera_follow(&world->camera, lt_add2(world->ship.at, lead), (lt_vec2){ 8, 8 }, 0.12f, dt);
    lt_camera_confine(&world->camera, SCREEN,
                      (lt_rect){ -CAMERA_MARGIN, -CAMERA_MARGIN, extent, extent });
    lt_camera_update(&world->camera, dt);
}

void world_start(swarm_world *world, bool silent, lt_tick *tick)
{
    uint32_t crowd = crowd_size(lt_option(tick, "enemies"));
    memset(world, 0, world_size(crowd));
    world->silent = silent;
    world->crowd = crowd;
    world->slots = enemy_slots(crowd);
    world->side = fmaxf(MIN_SIDE, ceilf(ROOM_PER_ENEMY * sqrtf((float)world->crowd)));
    world->camera.at = (lt_vec2){ world->side / 2, world->side / 2 };
    world->ship = (swarm_ship){ .at = world->camera.at,
                                .heading = HEADINGS * 3 / 4,
                                .lives = FIRST_LIVES,
                                .bombs = FIRST_BOMBS,
                                .guns = 1 };
    crowd_refill(world, tick);
    world->overview = world->crowd ? 1 : 0; /* a crowd's game opens with a dive into it */
    move_camera(world, false, tick);
}

void world_update(swarm_world *world, const swarm_controls *controls, lt_tick *tick)
{
    world->ticks++;
    waves_update(world, tick);
    ship_update(world, controls, tick);
    enemies_update(world, tick);
    move_shots(&world->bolts);
    move_shots(&world->shots);
    move_pickups(world, lt_dt(tick));
    hits_update(world, tick);
    crowd_refill(world, tick);
    move_camera(world, controls->overview, tick);
}
