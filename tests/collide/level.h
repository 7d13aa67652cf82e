/* Levels drawn as text, in either mirror image, for the mover's tests. */
#ifndef LATIDO_TESTS_COLLIDE_LEVEL_H
#define LATIDO_TESTS_COLLIDE_LEVEL_H

#include <latido/mover.h>

#include "collide/samples.h"

#define MOST_CELLS 1024

/* '#' solid, '-' one-way, 'h' half height, 'u' and 'd' 45 degrees up and down, "ab" and "ef" half
 * slopes up and down, 'U' and 'D' one-way slopes, 'v' and 'w' ceilings that lower and lift. */
static const char LEGEND[] = " #-hudabefUDvw";
static const char MIRRORED_LEGEND[] = " #-hdufebaDUwv";
static const lt_block BLOCKS[] = {
    { LT_BLOCK_EMPTY, 0, 0 },         { LT_BLOCK_SOLID, 0, 0 },
    { LT_BLOCK_ONE_WAY, 0, 0 },       { LT_BLOCK_SLOPE, 0.5f, 0.5f },
    { LT_BLOCK_SLOPE, 0, 1 },         { LT_BLOCK_SLOPE, 1, 0 },
    { LT_BLOCK_SLOPE, 0, 0.5f },      { LT_BLOCK_SLOPE, 0.5f, 1 },
    { LT_BLOCK_SLOPE, 1, 0.5f },      { LT_BLOCK_SLOPE, 0.5f, 0 },
    { LT_BLOCK_ONE_WAY_SLOPE, 0, 1 }, { LT_BLOCK_ONE_WAY_SLOPE, 1, 0 },
    { LT_BLOCK_CEILING_SLOPE, 0, 1 }, { LT_BLOCK_CEILING_SLOPE, 1, 0 },
};
#define BLOCK_COUNT (sizeof BLOCKS / sizeof *BLOCKS)

/* What a block fills, as a shape; one-way blocks fill nothing. */
static inline lt_shape block_shape(lt_block block, lt_rect box)
{
    if (block.kind != LT_BLOCK_SLOPE && block.kind != LT_BLOCK_CEILING_SLOPE)
        return block.kind == LT_BLOCK_SOLID ? lt_shape_box(box) : (lt_shape){ 0 };
    float base = block.kind == LT_BLOCK_SLOPE ? box.y + box.height : box.y;
    float rise = block.kind == LT_BLOCK_SLOPE ? -box.height : box.height, right = box.x + box.width;
    lt_vec2 corners[] = { { box.x, base },
                          { box.x, base + rise * block.left },
                          { right, base + rise * block.right },
                          { right, base } };
    return lt_shape_polygon(corners, 4);
}

typedef struct level {
    uint16_t cells[MOST_CELLS];
    lt_terrain terrain;
    int image; /* 1 is mirrored about x = 0 */
} level;

/* Each row ends with '|'. */
static inline void draw_level(level *made, int image, lt_vec2 tile_size, const char *text)
{
    int columns = (int)strcspn(text, "|"), rows = (int)strlen(text) / (columns + 1);
    assert_true(columns * rows <= MOST_CELLS);
    const char *legend = image ? MIRRORED_LEGEND : LEGEND;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            char letter = text[row * (columns + 1) + (image ? columns - 1 - column : column)];
            made->cells[row * columns + column] = (uint16_t)(strchr(legend, letter) - legend);
        }
    }
    lt_vec2 origin = { image ? -(float)columns * tile_size.x : 0, 0 };
    made->terrain = (lt_terrain){ .grid = { made->cells, columns, rows, tile_size, origin, BLOCKS,
                                            BLOCK_COUNT } };
    made->image = image;
}

/* These three speak of the level as it is drawn, whichever image it is. */
static inline lt_mover mover_in(const level *in, lt_rect box)
{
    return (lt_mover){ .box = mirror_rect(in->image, box) };
}

static inline lt_vec2 move_in(const level *in, lt_mover *mover, double x, double y)
{
    assert_true(lt_mover_move(mover, &in->terrain, mirror(in->image, VEC(x, y))));
    lt_rect box = mirror_rect(in->image, mover->box);
    return VEC(box.x, box.y);
}

static inline int column_in(const level *in, lt_touch touch)
{
    return in->image ? in->terrain.grid.columns - 1 - touch.column : touch.column;
}

#endif
