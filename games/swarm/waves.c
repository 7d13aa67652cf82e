/* Where enemies come from: squads, wave after wave, or a crowd that never thins. */
#include "world.h"

#define SQUAD_DISTANCE 250.0f
#define SQUAD_RADIUS 34.0f
#define CLEARING 200.0f /* nothing of a crowd appears this near to the ship */
#define ARM_TWIST 5.0f  /* radians, from the middle of the crowd's spiral to its rim */
#define ARM_WIDTH 0.8f  /* radians */

enum {
    SQUAD_SIZE = 6,
    SQUAD_TICKS = 80,
    CROWD_WAVE_KILLS = 150,
    SPIRAL_ARMS = 3
};

/* Gunners join in the first wave's last squad, darts in the second wave, brutes in the third. */
static int choose_kind(const swarm_world *world, lt_random *random)
{
    static const int kinds[] = { DRONE, DART, DRONE, GUNNER, DART, DRONE };
    if (world->to_spawn <= SQUAD_SIZE)
        return world->wave >= 3 ? BRUTE : GUNNER;
    return world->wave == 1 ? DRONE
                            : kinds[lt_random_bits(random) % (sizeof kinds / sizeof *kinds)];
}

static void spawn_squad(swarm_world *world, lt_random *random)
{
    int kind = choose_kind(world, random);
    lt_vec2 way = lt_direction2(lt_random_float(random, 0, 2 * LT_PI));
    lt_vec2 middle = lt_add2(world->ship.at, lt_scale2(way, SQUAD_DISTANCE));
    /* What would be beyond a wall comes from the ship's other side. */
    if (middle.x < 0 || middle.x > world->side)
        middle.x = 2 * world->ship.at.x - middle.x;
    if (middle.y < 0 || middle.y > world->side)
        middle.y = 2 * world->ship.at.y - middle.y;

    int spawned = 0;
    for (uint32_t slot = 0; slot < world->slots && spawned < SQUAD_SIZE && world->to_spawn > 0;
         slot++) {
        if (world->enemies[slot].kind)
            continue;
        lt_vec2 place = lt_direction2((float)spawned++ * (2 * LT_PI / SQUAD_SIZE));
        lt_vec2 at = lt_add2(middle, lt_scale2(place, SQUAD_RADIUS));
        enemy_spawn(world, slot, kind, at, heading_of(lt_sub2(world->ship.at, at)));
        world->to_spawn--;
    }
}

/* A crowd is a spiral, and each arm has mostly its own kind. */
static void crowd_spawn(swarm_world *world, uint32_t slot, lt_tick *tick)
{
    lt_random *random = lt_tick_random(tick);
    int arm = (int)(slot % SPIRAL_ARMS);
    float radius = world->side / 2, angle;
    lt_vec2 at;
    do {
        float out = sqrtf(lt_random_float(random, 0, 0.92f));
        float across = lt_random_float(random, -ARM_WIDTH, ARM_WIDTH);
        across *= lt_random_float(random, 0.4f, 1.2f); /* soft edges */
        angle = (float)arm * (2 * LT_PI / SPIRAL_ARMS) - out * ARM_TWIST + across;
        at = lt_add2((lt_vec2){ radius, radius }, lt_scale2(lt_direction2(angle), out * radius));
    } while (lt_length2(lt_sub2(at, world->ship.at)) < CLEARING);

    int32_t roll = lt_random_int(random, 1, 100);
    int kind = roll <= 3 ? BRUTE : roll <= 15 ? DRONE : DRONE + arm;
    enemy_spawn(world, slot, kind, at, heading_of(lt_direction2(angle + LT_PI / 2)));
}

void crowd_refill(swarm_world *world, lt_tick *tick)
{
    for (uint32_t slot = 0; world->alive < world->crowd; slot++) {
        if (!world->enemies[slot].kind)
            crowd_spawn(world, slot, tick);
    }
}

void waves_update(swarm_world *world, lt_tick *tick)
{
    world->wave_ticks++;
    if (world->to_kill <= 0 && world->ship.lives > 0) {
        world->wave++;
        world->wave_ticks = 0;
        world->to_spawn = world->crowd ? 0 : SQUAD_SIZE * (1 + 2 * world->wave) - 3;
        world->to_kill = world->crowd ? CROWD_WAVE_KILLS * world->wave : world->to_spawn;
        world_cue(world, tick, (lt_cue){ .id = CUE_WAVE, .at = world->ship.at });
    }
    int32_t gap = SQUAD_TICKS * 8 / (7 + world->wave) + 1; /* later waves come faster */
    if (world->to_spawn > 0 && world->wave_ticks >= SECOND && world->wave_ticks % gap == 0)
        spawn_squad(world, lt_tick_random(tick));
}
