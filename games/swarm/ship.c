/* The player's ship: flying, firing, crashing and collecting. */
#include "world.h"

#define SPEED 150.0f
#define GRIP 9.0f /* how quickly it takes up the speed asked for, per second */
#define WALL_MARGIN 10.0f
#define BOLT_SPEED 480.0f
#define GUN_SPREAD 0.08f /* radians between neighbouring guns */
#define NOSE 8.0f

enum {
    RELOAD_TICKS = 7,
    BOLT_TICKS = 48,
    WRECK_TICKS = 3 * SECOND / 2,
    GRACE_TICKS = 3 * SECOND, /* of shield for a new ship */
    PICKUP_SCORE = 50
};

static void fly(swarm_world *world, lt_vec2 move, lt_tick *tick)
{
    swarm_ship *ship = &world->ship;
    ship->velocity = lt_lerp2(ship->velocity, lt_scale2(move, SPEED), GRIP * lt_dt(tick));
    lt_vec2 to = lt_add2(ship->at, lt_scale2(ship->velocity, lt_dt(tick)));
    ship->at = inside_arena(world, to, WALL_MARGIN);
    if (lt_length2(move) > 0.3f) {
        float exhaust = lt_atan2(-move.y, -move.x);
        world_cue(world, tick, (lt_cue){ .id = CUE_THRUST, .at = ship->at, .strength = exhaust });
    }
}

static void fire(swarm_world *world, lt_tick *tick)
{
    const swarm_level *level = lt_tick_level(tick);
    swarm_ship *ship = &world->ship;
    for (int gun = 0; gun < ship->guns; gun++) {
        float angle = GUN_SPREAD * ((float)gun - (float)(ship->guns - 1) / 2);
        lt_vec2 way = lt_rotate2(level->forward[ship->heading], angle);
        shots_add(&world->bolts, (swarm_shot){ .at = lt_add2(ship->at, lt_scale2(way, NOSE)),
                                               .move = lt_scale2(way, BOLT_SPEED * lt_dt(tick)),
                                               .ticks_left = BOLT_TICKS });
    }
    ship->reload = RELOAD_TICKS;
    world_cue(world, tick, (lt_cue){ .id = CUE_SHOT, .at = ship->at });
}

/* A bomb and a crash both clear the space around the ship. */
static void start_shock(swarm_world *world, int cue, float strength, lt_tick *tick)
{
    world->shock = SHOCK_TICKS;
    world->shock_at = world->ship.at;
    lt_camera_shake(&world->camera, 10 * strength, 0.6f);
    world_cue(world, tick, (lt_cue){ .id = cue, .at = world->ship.at });
    world_cue(world, tick, (lt_cue){ .id = LT_CUE_RUMBLE, .strength = strength, .seconds = 0.4f });
}

void ship_update(swarm_world *world, const swarm_controls *controls, lt_tick *tick)
{
    swarm_ship *ship = &world->ship;
    ship->wrecked -= ship->wrecked > 0;
    if (!ship_is_flying(ship))
        return;
    ship->reload -= ship->reload > 0;
    ship->shield -= ship->shield > 0;
    fly(world, controls->move, tick);
    if (controls->aim.x != 0 || controls->aim.y != 0)
        ship->heading = heading_of(controls->aim);
    if (controls->fire && ship->reload == 0)
        fire(world, tick);
    if (controls->bomb && ship->bombs > 0 && world->shock == 0) {
        ship->bombs--;
        start_shock(world, CUE_BOMB, 0.6f, tick);
    }
}

void ship_crash(swarm_world *world, lt_tick *tick)
{
    swarm_ship *ship = &world->ship;
    if (ship->shield > 0)
        return;
    ship->lives--;
    ship->guns -= ship->guns > 1;
    ship->velocity = (lt_vec2){ 0, 0 };
    ship->wrecked = WRECK_TICKS;
    ship->shield = GRACE_TICKS;
    world_add_blast(world, ship->at, SHIP);
    start_shock(world, CUE_CRASH, 1, tick);
}

void ship_collect(swarm_world *world, uint32_t pickup, lt_tick *tick)
{
    swarm_ship *ship = &world->ship;
    int32_t kind = world->pickups.items[pickup].kind;
    if (kind == PICKUP_GUN)
        ship->guns += ship->guns < MAX_STOCK;
    else if (kind == PICKUP_BOMB)
        ship->bombs += ship->bombs < MAX_STOCK;
    else if (kind == PICKUP_LIFE)
        ship->lives += ship->lives < MAX_STOCK;
    else
        ship->shield = SHIELD_TICKS;
    world->score += PICKUP_SCORE;
    lt_pool_remove(world->pickups.pool, lt_pool_at(world->pickups.pool, pickup));
    world_cue(world, tick, (lt_cue){ .id = CUE_PICKUP, .value = kind, .at = ship->at });
}
