/* What the rules read and never change: which pixels of each craft are solid. */
#ifndef SWARM_LEVEL_H
#define SWARM_LEVEL_H

#include <latido/collide.h>
#include <latido/sheet.h>

/* The ship is first, so that an enemy's kind is never zero. */
enum {
    SHIP,
    DRONE,
    DART,
    GUNNER,
    BRUTE,
    CRAFT_COUNT
};

/* A mask cannot be turned, so a craft's sheet has a cell for each direction in each pose. What is
 * drawn and what can be hit are then the same pixels. */
enum {
    CELL_SIZE = 32,
    SHEET_COLUMNS = 16,
    DIRECTIONS = 32,
    POSES = 4,
    CELL_COUNT = DIRECTIONS * POSES,
    TICKS_PER_POSE = 5,
    HEADINGS = 256 /* in a full turn, so that a heading is a byte and wraps by itself */
};

typedef struct swarm_level {
    lt_mask *masks[CRAFT_COUNT][CELL_COUNT];
    float reach[CRAFT_COUNT];  /* from the middle to the furthest solid pixel of any cell */
    lt_vec2 forward[HEADINGS]; /* a heading as a vector of length 1 */
    uint64_t hash;
} swarm_level;

/* Starts a level with no masks. */
void level_init(swarm_level *level);

/* Makes a craft's masks from the RGBA pixels of its sheet. */
bool level_add_craft(swarm_level *level, int craft, const uint8_t *pixels, int width, int height);
void level_free(swarm_level *level);

static inline uint8_t heading_of(lt_vec2 direction)
{
    return (uint8_t)(int)roundf(lt_atan2(direction.y, direction.x) * (HEADINGS / (2 * LT_PI)));
}

static inline int craft_cell(uint8_t heading, uint32_t ticks)
{
    int step = HEADINGS / DIRECTIONS;
    return (int)(ticks / TICKS_PER_POSE % POSES) * DIRECTIONS +
           (heading + step / 2) / step % DIRECTIONS;
}

/* Where a cell is in a craft's sheet. */
static inline lt_rect craft_source(int cell)
{
    static const lt_sheet sheet = { CELL_SIZE, CELL_SIZE, .columns = SHEET_COLUMNS };
    return lt_sheet_cell(&sheet, cell);
}

/* The top left corner of the cell of a craft whose middle is `at`. */
static inline lt_vec2 cell_corner(lt_vec2 at)
{
    return (lt_vec2){ at.x - CELL_SIZE / 2.0f, at.y - CELL_SIZE / 2.0f };
}

#endif
