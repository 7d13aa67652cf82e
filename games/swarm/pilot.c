/* The pilot of the demo and of the title's background. It has the same controls as a player. */
#include "world.h"

#define SIGHT 300.0f
#define WARY_RANGE 110.0f
#define PANIC_RANGE 24.0f
#define FEAR 2500.0f /* a threat 50 units away pushes as hard as a prize pulls */

enum {
    TOUR_TICKS = 20 * SECOND, /* a crowd is shown whole at the end of each such stretch */
    OVERVIEW_TICKS = 5 * SECOND
};

/* A push away from a threat, which falls with the square of the distance. */
static lt_vec2 shy_from(lt_vec2 to_threat)
{
    float distance = lt_length2(to_threat) + 1;
    return lt_scale2(to_threat,
                     distance < WARY_RANGE ? -FEAR / (distance * distance * distance) : 0);
}

/* Towards a pickup in sight, or else round the middle of the arena. */
static lt_vec2 errand(const swarm_world *world)
{
    for (uint32_t i = 0; i < lt_pool_end(world->pickups.pool); i++) {
        lt_vec2 to_pickup = lt_sub2(world->pickups.items[i].at, world->ship.at);
        if (lt_pool_at(world->pickups.pool, i).generation && lt_length2(to_pickup) < SIGHT)
            return lt_normalize2(to_pickup);
    }
    lt_vec2 orbit = lt_scale2(lt_direction2((float)world->ticks * 0.006f), 220);
    lt_vec2 goal = { world->side / 2 + orbit.x, world->side / 2 + orbit.y };
    return lt_scale2(lt_sub2(goal, world->ship.at), 1 / 200.0f);
}

swarm_controls pilot_controls(const swarm_world *world)
{
    swarm_controls controls = { .move = errand(world) };
    float nearest = SIGHT * SIGHT;
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        lt_vec2 to_enemy = lt_sub2(world->enemies[slot].at, world->ship.at);
        float squared = lt_dot2(to_enemy, to_enemy);
        if (squared > SIGHT * SIGHT || !world->enemies[slot].kind)
            continue;
        controls.move = lt_add2(controls.move, shy_from(to_enemy));
        if (squared < nearest) {
            nearest = squared;
            controls.aim = to_enemy;
            controls.fire = true;
        }
    }
    for (uint32_t i = 0; i < lt_pool_end(world->shots.pool); i++) {
        lt_vec2 to_shot = lt_sub2(world->shots.items[i].at, world->ship.at);
        if (lt_pool_at(world->shots.pool, i).generation)
            controls.move = lt_add2(controls.move, shy_from(to_shot));
    }
    if (lt_length2(controls.move) > 1)
        controls.move = lt_normalize2(controls.move);
    controls.bomb = nearest < PANIC_RANGE * PANIC_RANGE && world->ship.shield == 0;
    controls.overview = world->crowd && world->ticks % TOUR_TICKS >= TOUR_TICKS - OVERVIEW_TICKS;
    return controls;
}
