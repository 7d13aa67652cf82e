/* The arena and all that is in it. A unit is a pixel of the art, and timers count ticks. */
#ifndef SWARM_WORLD_H
#define SWARM_WORLD_H

#include "level.h"

#include <latido/broadphase.h>
#include <latido/camera.h>
#include <latido/pool.h>
#include <latido/tick.h>

#define SCREEN_WIDTH 640.0f
#define SCREEN_HEIGHT 360.0f
#define SCREEN ((lt_vec2){ SCREEN_WIDTH, SCREEN_HEIGHT })
#define SHOCK_RADIUS 190.0f
#define SHOT_RADIUS 2.5f

enum {
    SECOND = 60,
    MIN_CROWD = 100,
    MAX_ENEMIES = 100000,
    WAVE_SLOTS = 300, /* enemies at once, without --enemies */
    MAX_SHOTS = 256,  /* for each side */
    MAX_PICKUPS = 32,
    MAX_BLASTS = 64,
    FIRST_LIVES = 3,
    FIRST_BOMBS = 2,
    MAX_STOCK = 5,   /* of lives, of bombs and of guns */
    WARP_TICKS = 45, /* a new enemy is harmless for this long */
    BANNER_TICKS = 2 * SECOND,
    SHIELD_TICKS = 8 * SECOND,
    PICKUP_TICKS = 12 * SECOND,
    SHOCK_TICKS = 30
};

enum {
    PICKUP_GUN,
    PICKUP_SHIELD,
    PICKUP_BOMB,
    PICKUP_LIFE
};

enum {
    CUE_SHOT,
    CUE_ENEMY_SHOT,
    CUE_HIT,  /* value is the enemy's kind */
    CUE_KILL, /* likewise */
    CUE_CRASH,
    CUE_BOMB,
    CUE_PICKUP, /* value is its kind */
    CUE_WAVE,
    CUE_OVER,
    CUE_MENU,
    CUE_CHOOSE,
    SOUND_CUES,              /* those above have a sound each */
    CUE_THRUST = SOUND_CUES, /* strength is the exhaust's angle */
    CUE_RECORD,              /* value is a new high score */
    CUE_ADJUST, /* value is a setting; strength is steps, or 0 for the next; at is a click */
    CUE_REBIND, /* value is an action */
    CUE_RESET_BINDINGS
};

LT_STATE_BEGIN

/* The state is copied at every tick, so an enemy is 12 bytes and does without a pool's 8. */
typedef struct swarm_enemy {
    lt_vec2 at;
    uint8_t kind; /* 0 in an empty slot */
    uint8_t heading, health;
    uint8_t age; /* stops at 255 */
} swarm_enemy;

typedef struct swarm_ship {
    lt_vec2 at, velocity;
    int32_t heading;
    int32_t lives, bombs, guns;
    int32_t reload, shield, wrecked; /* ticks left of each */
} swarm_ship;

typedef struct swarm_shots {
    lt_pool pool[LT_POOL_CELLS(MAX_SHOTS)];
    struct swarm_shot {
        lt_vec2 at, move; /* the move is one tick's */
        int32_t ticks_left;
    } items[MAX_SHOTS];
} swarm_shots;

typedef struct swarm_pickups {
    lt_pool pool[LT_POOL_CELLS(MAX_PICKUPS)];
    struct swarm_pickup {
        lt_vec2 at;
        int32_t kind, ticks_left;
    } items[MAX_PICKUPS];
} swarm_pickups;

typedef struct swarm_blast {
    lt_vec2 at;
    uint32_t tick; /* when it began; 0 if it never did */
    int32_t craft;
} swarm_blast;

typedef struct swarm_world {
    uint32_t ticks; /* unlike the tick's number, it stands still under a menu */
    uint32_t crowd; /* how many enemies are kept alive; 0 in a game of waves */
    uint32_t slots; /* how much of `enemies` is in use */
    uint32_t alive;
    int32_t silent; /* it is only the title's background */
    float side;     /* of the arena, whose top left corner is (0, 0) */
    int32_t score, wave;
    int32_t wave_ticks, to_spawn, to_kill;
    int32_t shock; /* ticks left of a bomb's spreading ring */
    lt_vec2 shock_at;
    float overview; /* 0 at the ship, and 1 with the whole arena in view */
    lt_camera camera;
    swarm_ship ship;
    swarm_shots bolts, shots; /* the ship's, and the enemies' */
    swarm_pickups pickups;
    uint32_t blast_count;
    swarm_blast blasts[MAX_BLASTS];   /* a new one replaces the oldest */
    swarm_enemy enemies[MAX_ENEMIES]; /* only `slots` of them exist: see world_size */
} swarm_world;

LT_STATE_END

typedef struct swarm_shot swarm_shot;
typedef struct swarm_pickup swarm_pickup;

/* What a player, or the pilot of the demo, asks of the ship in one tick. */
typedef struct swarm_controls {
    lt_vec2 move, aim; /* an aim of (0, 0) keeps the heading */
    bool fire, bomb, overview;
} swarm_controls;

/* Working memory, which carries nothing from tick to tick. The user pointer leads to it. */
typedef struct swarm_scratch {
    lt_broadphase *broadphase;
    lt_rect *boxes;
    lt_layers *layers;
    uint32_t *found;
    lt_pair *pairs;
    size_t box_capacity, pair_capacity;
} swarm_scratch;

/* From the option "enemies". The flag is checked, but a replay can hold any number. */
static inline uint32_t crowd_size(double option)
{
    return option >= MIN_CROWD && option <= MAX_ENEMIES ? (uint32_t)option : 0;
}

static inline uint32_t enemy_slots(uint32_t crowd)
{
    return crowd ? crowd : WAVE_SLOTS;
}

/* The state ends with the last slot in use, so that a small game does not copy a large one's. */
static inline size_t world_size(uint32_t crowd)
{
    return offsetof(swarm_world, enemies) + enemy_slots(crowd) * sizeof(swarm_enemy);
}

static inline bool ship_is_flying(const swarm_ship *ship)
{
    return ship->lives > 0 && ship->wrecked == 0;
}

/* Each enemy is at its own point in the beat of its wings. */
static inline int enemy_cell(const swarm_world *world, uint32_t slot)
{
    return craft_cell(world->enemies[slot].heading, world->ticks + slot);
}

static inline int ship_cell(const swarm_world *world)
{
    return craft_cell((uint8_t)world->ship.heading, world->ticks);
}

static inline float shock_radius(float ticks_left)
{
    float left = ticks_left / SHOCK_TICKS;
    return SHOCK_RADIUS * (1 - left * left);
}

static inline lt_vec2 inside_arena(const swarm_world *world, lt_vec2 at, float margin)
{
    return (lt_vec2){ lt_clamp(at.x, margin, world->side - margin),
                      lt_clamp(at.y, margin, world->side - margin) };
}

/* world.c */
void world_start(swarm_world *world, bool silent, lt_tick *tick);
void world_update(swarm_world *world, const swarm_controls *controls, lt_tick *tick);
void world_cue(const swarm_world *world, lt_tick *tick, lt_cue cue);
void world_add_blast(swarm_world *world, lt_vec2 at, int craft);
bool shots_add(swarm_shots *shots, swarm_shot shot);

/* ship.c */
void ship_update(swarm_world *world, const swarm_controls *controls, lt_tick *tick);
void ship_crash(swarm_world *world, lt_tick *tick);
void ship_collect(swarm_world *world, uint32_t pickup, lt_tick *tick);

/* enemies.c */
void enemy_spawn(swarm_world *world, uint32_t slot, int kind, lt_vec2 at, uint8_t heading);
void enemy_hurt(swarm_world *world, uint32_t slot, int damage, lt_tick *tick);
void enemies_update(swarm_world *world, lt_tick *tick);

/* waves.c */
void waves_update(swarm_world *world, lt_tick *tick);
void crowd_refill(swarm_world *world, lt_tick *tick);

/* hits.c. The scratch is for a game with this --enemies, or 0. Free it even after a failure. */
bool scratch_init(swarm_scratch *scratch, uint32_t crowd);
void scratch_free(swarm_scratch *scratch);
void hits_update(swarm_world *world, lt_tick *tick);

/* pilot.c */
swarm_controls pilot_controls(const swarm_world *world);

#endif
