/* How enemies steer, shoot and die. */
#include "world.h"

#define HUNTING_RANGE 170.0f /* further off, a crowd's enemies follow the current */
#define FIRING_RANGE 260.0f
#define GUNNER_RANGE 130.0f /* where a gunner stops closing in, and circles */
#define SHOT_SPEED 95.0f
#define RIPPLE_LENGTH 1100.0f
#define WALL_MARGIN 8.0f

enum {
    THINK_TICKS = 8, /* an enemy moves at every tick, but chooses its way only this often */
    SHOT_TICKS = 4 * SECOND,
    QUARTER_TURN = HEADINGS / 4,
    DROP_ONE_IN = 11,
    MAX_SCORE = 999999999
};

static const struct {
    float speed;
    int agility; /* the most that it turns in one thought, in headings */
    uint8_t health;
    int32_t score;
    int shots;         /* in a volley */
    int32_t hesitancy; /* it fires in one thought of this many */
} kinds[CRAFT_COUNT] = {
    [DRONE] = { .speed = 58, .agility = 16, .health = 1, .score = 10 },
    [DART] = { .speed = 112, .agility = 8, .health = 1, .score = 20 },
    [GUNNER] = { .speed = 44,
                 .agility = 16,
                 .health = 3,
                 .score = 50,
                 .shots = 1,
                 .hesitancy = 15 },
    [BRUTE] = { .speed = 30,
                .agility = 6,
                .health = 12,
                .score = 150,
                .shots = 3,
                .hesitancy = 22 },
};

void enemy_spawn(swarm_world *world, uint32_t slot, int kind, lt_vec2 at, uint8_t heading)
{
    world->enemies[slot] = (swarm_enemy){ .at = inside_arena(world, at, WALL_MARGIN),
                                          .kind = (uint8_t)kind,
                                          .heading = heading,
                                          .health = kinds[kind].health };
    world->alive++;
}

static void maybe_drop_pickup(swarm_world *world, lt_vec2 at, lt_random *random)
{
    static const int32_t drops[] = { PICKUP_GUN,    PICKUP_GUN,  PICKUP_GUN,  PICKUP_SHIELD,
                                     PICKUP_SHIELD, PICKUP_BOMB, PICKUP_BOMB, PICKUP_LIFE };
    swarm_pickups *pickups = &world->pickups;
    /* The more there have been to kill, the rarer the prizes. */
    if (lt_random_int(random, 1, DROP_ONE_IN + 2 * world->wave) != 1 ||
        lt_pool_count(pickups->pool) == MAX_PICKUPS)
        return;
    int32_t kind = drops[lt_random_bits(random) % (sizeof drops / sizeof *drops)];
    lt_entity entity = lt_pool_add(pickups->pool, MAX_PICKUPS);
    pickups->items[entity.index] = (swarm_pickup){ at, kind, PICKUP_TICKS };
}

void enemy_hurt(swarm_world *world, uint32_t slot, int damage, lt_tick *tick)
{
    swarm_enemy *enemy = &world->enemies[slot];
    bool dies = damage >= enemy->health;
    world_cue(world, tick,
              (lt_cue){ .id = dies ? CUE_KILL : CUE_HIT, .value = enemy->kind, .at = enemy->at });
    if (!dies) {
        enemy->health = (uint8_t)(enemy->health - damage);
        return;
    }
    if (world->score < MAX_SCORE)
        world->score += kinds[enemy->kind].score;
    lt_camera_shake(&world->camera, enemy->kind == BRUTE ? 4.0f : 1.0f, 0.2f);
    world_add_blast(world, enemy->at, enemy->kind);
    maybe_drop_pickup(world, enemy->at, lt_tick_random(tick));
    enemy->kind = 0;
    world->alive--;
    world->to_kill--;
}

static void maybe_fire(swarm_world *world, const swarm_enemy *enemy, lt_vec2 to_ship, lt_tick *tick)
{
    int shots = kinds[enemy->kind].shots;
    if (shots == 0 || enemy->age < WARP_TICKS ||
        lt_random_int(lt_tick_random(tick), 1, kinds[enemy->kind].hesitancy) != 1)
        return;
    lt_vec2 move = lt_scale2(lt_normalize2(to_ship), SHOT_SPEED * lt_dt(tick));
    for (int i = 0; i < shots; i++) {
        float angle = 0.3f * ((float)i - (float)(shots - 1) / 2);
        if (!shots_add(&world->shots,
                       (swarm_shot){ enemy->at, lt_rotate2(move, angle), SHOT_TICKS }))
            return;
    }
    world_cue(world, tick, (lt_cue){ .id = CUE_ENEMY_SHOT, .at = enemy->at });
}

/* The current runs round the arena's middle, with ripples that travel across it. Each enemy also
 * wanders by a slow swing of its own, or they would all end up in a few lines. */
static uint8_t current_for(const swarm_world *world, const swarm_level *level, uint32_t slot)
{
    lt_vec2 at = world->enemies[slot].at;
    float radius = world->side / 2, scale = HEADINGS / RIPPLE_LENGTH;
    lt_vec2 outward = { at.x - radius, at.y - radius };
    int drift = (int)(world->ticks % (6 * HEADINGS));
    float ripple = level->forward[(uint8_t)((int)(at.x * scale) + drift / 2)].x +
                   level->forward[(uint8_t)((int)(at.y * scale) - drift / 3)].y;
    float wander = level->forward[(uint8_t)(slot + world->ticks * (4 + slot % 7) / 64)].x;
    bool astray = lt_dot2(outward, outward) > 0.92f * radius * radius;
    int turn = QUARTER_TURN + (astray ? QUARTER_TURN / 2 : 0) + (int)(ripple * 20 + wander * 12);
    return (uint8_t)(heading_of(outward) + turn);
}

static void think(swarm_world *world, uint32_t slot, lt_tick *tick)
{
    swarm_enemy *enemy = &world->enemies[slot];
    lt_vec2 to_ship = lt_sub2(world->ship.at, enemy->at);
    float distance = lt_length2(to_ship);
    bool hunts = ship_is_flying(&world->ship) && (!world->crowd || distance < HUNTING_RANGE);
    int wanted = hunts ? heading_of(to_ship) : current_for(world, lt_tick_level(tick), slot);
    if (hunts && enemy->kind == GUNNER && distance < GUNNER_RANGE)
        wanted += QUARTER_TURN;
    if (hunts && distance < FIRING_RANGE)
        maybe_fire(world, enemy, to_ship, tick);

    int most = kinds[enemy->kind].agility;
    int turn = (uint8_t)(wanted - enemy->heading + HEADINGS / 2) - HEADINGS / 2; /* the short way */
    enemy->heading = (uint8_t)(enemy->heading + (turn > most ? most : turn < -most ? -most : turn));
}

void enemies_update(swarm_world *world, lt_tick *tick)
{
    const swarm_level *level = lt_tick_level(tick);
    for (uint32_t slot = world->ticks % THINK_TICKS; slot < world->slots; slot += THINK_TICKS) {
        if (world->enemies[slot].kind)
            think(world, slot, tick);
    }
    float dt = lt_dt(tick);
    for (uint32_t slot = 0; slot < world->slots; slot++) {
        swarm_enemy *enemy = &world->enemies[slot];
        if (!enemy->kind)
            continue;
        lt_vec2 move = lt_scale2(level->forward[enemy->heading], kinds[enemy->kind].speed * dt);
        enemy->at = inside_arena(world, lt_add2(enemy->at, move), WALL_MARGIN);
        enemy->age = (uint8_t)(enemy->age + (enemy->age < UINT8_MAX));
    }
}
