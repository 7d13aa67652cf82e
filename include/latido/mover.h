/* Move-and-slide: a box walks, falls and rides through a grid of tiles and a list of solids.
 *
 * The game keeps an lt_mover in its state. Each tick it moves its platforms, calls lt_mover_move
 * with velocity * dt, and reads back what the box touched. Gravity, speed and jumping are the
 * game's. y points down, so floors face up. As in collide.h, touching is not overlapping.
 *
 * Nothing here allocates or remembers: the terrain only borrows the game's arrays, so tiles that
 * break and platforms that move can live in the state. */
#ifndef LATIDO_MOVER_H
#define LATIDO_MOVER_H

#include <latido/collide.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum lt_block_kind {
    LT_BLOCK_SOLID,         /* fills its box */
    LT_BLOCK_EMPTY,         /* is not there */
    LT_BLOCK_ONE_WAY,       /* its top edge blocks what comes from above */
    LT_BLOCK_SLOPE,         /* solid from its bottom edge up to the two heights */
    LT_BLOCK_ONE_WAY_SLOPE, /* only the top of that slope, from above */
    LT_BLOCK_CEILING_SLOPE  /* solid from its top edge down by the two heights */
} lt_block_kind;

/* What fills a tile or a solid's box. A slope's heights at its two ends are parts of the box's
 * height: 0 and 1 rise to the right, 0 and 0.5 then 0.5 and 1 do so over two tiles, and 0.5 and
 * 0.5 make a half-height block. Heights are clamped to that range; NaN counts as 0. */
typedef struct lt_block {
    lt_block_kind kind;
    float left, right;
} lt_block;

/* Tiles. Everything outside the grid is empty, and a zeroed or NULL grid has no tiles. */
typedef struct lt_grid {
    /* columns * rows numbers, row by row. 0 is empty; any other number n is blocks[n], or plain
     * solid if n is not below block_count. */
    const uint16_t *cells;
    int32_t columns, rows;
    lt_vec2 tile_size;
    lt_vec2 origin; /* the top left corner of column 0, row 0 */
    const lt_block *blocks;
    size_t block_count;
} lt_grid;

/* The tile that holds a point. False, with -1 for both, outside the grid. */
LT_API bool lt_grid_locate(const lt_grid *grid, lt_vec2 point, int32_t *column, int32_t *row);
LT_API lt_rect lt_grid_rect(const lt_grid *grid, int32_t column, int32_t row);

/* A crate, door or platform. A plain value without padding. One with bad numbers is not there. */
typedef struct lt_solid {
    lt_rect box;    /* where it is now */
    lt_vec2 moved;  /* how far it came in this tick: by this it carries and pushes */
    lt_block block; /* zero is plain solid */
} lt_solid;

/* Puts a solid's top left corner at `to` and sets `moved`. Call it on every tick, at rest too. */
LT_API void lt_solid_move(lt_solid *solid, lt_vec2 to);

/* All that a mover can run into. Every solid is looked at in each move: where there are hundreds,
 * pass those nearby. */
typedef struct lt_terrain {
    lt_grid grid;
    const lt_solid *solids;
    size_t solid_count;
} lt_terrain;

/* A tile or a solid that was touched. Of several, it is the one that the box covers most, where
 * things that move alike count as one surface. */
typedef struct lt_touch {
    lt_vec2 normal;      /* of length 1, out of the surface; zero if nothing was touched */
    int32_t column, row; /* -1 unless it is a tile */
    int32_t solid;       /* its index in the terrain; -1 unless it is a solid */
} lt_touch;

/* A plain value without padding. Set the box; zero is the default for the rest. */
typedef struct lt_mover {
    lt_rect box;
    float max_slope;   /* the steepest floor, in radians; 0 means 50 degrees. Steeper is wall */
    float step_height; /* ledges this high are walked up and down without leaving the floor */
    bool drop_through; /* one-way blocks are ignored while set; one tick is enough to drop */
    bool top_down;     /* no floor to ride or keep to, and every slope is slid along */

    /* What the last move found. */
    bool on_floor;       /* it ended on a floor, and was not moving up */
    bool on_one_way;     /* that floor is one-way */
    bool on_wall;        /* a wall stopped or pushed it; wall.normal.x tells the side */
    bool on_ceiling;     /* a ceiling stopped or pushed it */
    bool started_inside; /* it began within something, and stepped out if a way was near */
    bool crushed;        /* it was left with no room: squeezed by a solid, or buried */
    /* During a drop through a solid or a slope, floor.normal.y is -0, which the next move reads.
     * To forget the drop, as after a teleport, set it to 0. */
    lt_touch floor, wall, ceiling;
    lt_vec2 carried; /* how far solids carried and pushed it */
} lt_mover;

/* Lets the solids carry and push the box, then moves it by `move`, sliding along what it meets. On
 * a slope it covers all of move.x and keeps to the ground. Call it once a tick for each mover.
 *
 * Fails, leaving the box where it was, on NaN or infinity, a malformed grid, or a box without size:
 * each side must exceed 1/500,000 of the box's distance from (0, 0). */
LT_API bool lt_mover_move(lt_mover *mover, const lt_terrain *terrain, lt_vec2 move);

/* The same with release 1.0.0's results, byte for byte, for playing the recordings made with it.
 * docs/formats.md lists the faults that it keeps. */
LT_API bool lt_mover_move_v1(lt_mover *mover, const lt_terrain *terrain, lt_vec2 move);

/* Whether a box overlaps anything but one-way blocks, by more than a mover forgives: is there room
 * to stand up? */
LT_API bool lt_terrain_overlap(const lt_terrain *terrain, lt_rect box);

/* The first thing that a ray runs into, with lt_raycast's results; hit and touch may be NULL.
 * One-way blocks stop it only from above. A ray along an edge counts as just right of it or just
 * below it, so none slips between two tiles. */
LT_API bool lt_terrain_raycast(lt_vec2 from, lt_vec2 move, const lt_terrain *terrain, lt_hit *hit,
                               lt_touch *touch);

#ifdef __cplusplus
}
#endif

#endif
