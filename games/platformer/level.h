/* A level as the rules see it: plain data that load.c makes from a Tiled map before the first tick.
 *
 * The rules measure in units, 16 to the height of a cell, whatever the size of the map's tiles. So
 * a jump clears four cells on any map. */
#ifndef PLATFORMER_LEVEL_H
#define PLATFORMER_LEVEL_H

#include <latido/mover.h>

#define CELL 16.0f

/* The game's state has room for this many. */
enum {
    MAX_LEVELS = 2,
    MAX_COINS = 4096,
    MAX_BONUSES = 512,
    MAX_ENEMIES = 128,
    MAX_PLATFORMS = 512
};

/* What a layer, a tile or an object is for. */
typedef enum role {
    ROLE_NONE,
    ROLE_SCENERY,
    ROLE_FOREGROUND,
    ROLE_SOLID,
    ROLE_ONE_WAY,
    ROLE_MOVING,
    ROLE_BONUS, /* a block that gives a coin when it is bumped from below */
    ROLE_COIN,
    ROLE_ENEMY,
    ROLE_LADDER,
    ROLE_HAZARD,
    ROLE_START,
    ROLE_GOAL,
    ROLE_ROUTE /* a step of the demo */
} role;

/* How the demo gets to a step of its route. */
typedef enum route_verb {
    ROUTE_RUN,
    ROUTE_JUMP,
    ROUTE_CLIMB,
    ROUTE_BOARD, /* waits for a moving platform to come there, and gets on */
    ROUTE_RIDE   /* stands until it has been carried there */
} route_verb;

typedef struct thing {
    role role;
    lt_rect box;
    uint32_t picture, used_picture; /* cells of the map, for the view; 0 if it has none */
    int points;                     /* of a coin */
    lt_vec2 travel;                 /* of a moving platform, which goes there and back... */
    float seconds;                  /* ...in this time */
    lt_block block;                 /* the shape of a platform */
    route_verb verb;
} thing;

typedef struct thing_list {
    thing *items;
    int count;
} thing_list;

typedef struct level {
    const char *name;
    lt_grid grid;
    lt_rect bounds;
    lt_vec2 start;  /* where the player's feet are; while loading, x is NAN until it is known */
    float finish_x; /* the end of the last floor, for a level with no other aim */
    int seconds;
    bool is_v1;           /* it collides as in release 1.0.0, for a recording made with that */
    thing_list platforms; /* everything solid that is not in the grid, moving or not */
    thing_list bonuses, coins, enemies, ladders, hazards, goals, route;
} level;

/* What lt_tick_level() points to. */
typedef struct campaign {
    level levels[MAX_LEVELS];
    int count;
} campaign;

static inline lt_vec2 middle_of(lt_rect box)
{
    return (lt_vec2){ box.x + box.width / 2, box.y + box.height / 2 };
}

static inline lt_vec2 foot_of(lt_rect box)
{
    return (lt_vec2){ box.x + box.width / 2, box.y + box.height };
}

static inline lt_rect standing_at(lt_vec2 foot, float width, float height)
{
    return (lt_rect){ foot.x - width / 2, foot.y - height, width, height };
}

static inline lt_rect shrunk(lt_rect box, float by)
{
    return (lt_rect){ box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by };
}

static inline bool boxes_meet(lt_rect a, lt_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* The first thing of a list that a box overlaps, or NULL. */
static inline const thing *thing_in(thing_list list, lt_rect box)
{
    for (int i = 0; i < list.count; i++)
        if (boxes_meet(list.items[i].box, box))
            return &list.items[i];
    return NULL;
}

#endif
