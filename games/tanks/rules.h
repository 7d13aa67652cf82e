/* Tanks: four colours in one arena. A person can take or leave any of them at any time. */
#ifndef TANKS_RULES_H
#define TANKS_RULES_H

#include <latido/camera.h>
#include <latido/tick.h>

#define CELL 36.0f
#define TANK_RADIUS 15.0f

/* clang-format off */
enum { COLUMNS = 27, ROWS = 14, TANKS = LT_MAX_PLAYERS, SHELLS = 96, ARMOUR = 3 };
enum { WINNING_SCORE = 10, MESSAGE_PASTE = 0 };
enum { FIRE = LT_FIRST_ACTION, AIM_LEFT, AIM_RIGHT, AIM_UP, AIM_DOWN, ERASE };
enum { SCENE_TITLE, SCENE_JOIN, SCENE_PLAY, SCENE_PAUSE, SCENE_COUNT };
enum { MENU_PLAY, MENU_HOST, MENU_JOIN, MENU_COMPUTERS, MENU_DEAD_ZONE, MENU_QUIT, MENU_LINES };
enum { FLOOR = '.', STEEL = '#', CRATE = 'x' };
enum { NOBODY, COMPUTER, PERSON };
enum { AIMS_AHEAD, AIMS_BY_MOUSE, AIMS_BY_STICK };
enum { NO_GIFT, TRIPLE, RAPID, REPAIR };

/* Up to CUE_MENU each is a sound, with a tank for its value. */
enum { CUE_SHOT, CUE_BOUNCE, CUE_CRATE, CUE_HIT, CUE_WRECK, CUE_SPAWN, CUE_GIFT, CUE_WIN, CUE_MENU,
       CUE_HOST, CUE_JOIN, CUE_LEAVE, CUE_DEAD_ZONE };
/* clang-format on */

LT_STATE_BEGIN

/* What a person or the computer wants of a tank. */
typedef struct orders {
    lt_vec2 drive;
    float aim;
    int32_t fires;
} orders;

/* Each count of ticks runs down to 0. */
typedef struct tank {
    lt_vec2 at, speed, pointer;
    float hull, turret, rolled;
    int32_t driver, aiming, score, armour, gift;
    int32_t reload_ticks, shield_ticks, gift_ticks, wreck_ticks, flash_ticks, leave_ticks;
    orders plan; /* the computer's */
} tank;

typedef struct shell {
    lt_vec2 at, speed;
    int32_t owner, life_ticks, bounces;
} shell;

typedef struct world {
    tank tanks[TANKS];
    shell shells[SHELLS];
    lt_camera camera;
    lt_vec2 gift_at;
    int32_t gift, gift_wait_ticks;
    int32_t round, winner, victory_ticks;
    int32_t silent; /* behind the menus */
    int32_t online, computers, line;
    uint8_t cells[ROWS][COLUMNS];
    char invite[130];
} world;

LT_STATE_END

/* battle.c */
void battle_start(world *w, lt_tick *tick);
void battle_update(world *w, const orders wanted[TANKS], lt_tick *tick);
int cell_at(const world *w, lt_vec2 at);

static inline bool is_alive(const tank *t)
{
    return t->driver != NOBODY && t->armour > 0;
}

static inline lt_vec2 middle_of(int column, int row)
{
    return (lt_vec2){ ((float)column + 0.5f) * CELL, ((float)row + 0.5f) * CELL };
}

/* computer.c */
orders computer_orders(world *w, int me, lt_tick *tick);

/* rules.c */
void tanks_start(void *state, lt_tick *tick);
void title_enter(void *state, lt_tick *tick);
void title_update(void *state, lt_tick *tick);
void join_update(void *state, lt_tick *tick);
void play_enter(void *state, lt_tick *tick);
void play_update(void *state, lt_tick *tick);
void pause_update(void *state, lt_tick *tick);

#endif
