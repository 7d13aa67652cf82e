/* A map as the mover sees it. The mover knows boxes and straight slopes that span a cell, so a
 * tile's collision shapes are fitted by how high they reach at their left and right ends. */
#include "tiled/loader.h"

#include <string.h>

#define END_WIDTH 0.1f /* a corner this near to a shape's end, in cells, belongs to that end */
#define SNAP 0.07f     /* shapes are drawn with a mouse: this near to an edge is on it */

enum {
    MAX_BLOCKS = 4096, /* different ones in a grid */
    REMEMBERED = 64    /* tiles whose blocks are kept, so that each is not fitted for every cell */
};

/* The reach of a tile's shapes. x and y run from 0 to 1 across the cell. */
typedef struct outline {
    float left, right;
    float top[2], bottom[2]; /* at the left end, and at the right */
} outline;

typedef struct builder {
    const lt_map *map;
    const lt_map_layer *layer;
    lt_map_block_fn choose;
    void *user;
    lt_grid *grid;
    uint16_t *cells;
    lt_block *blocks;
    const lt_map_layer *first_solid;
    struct {
        lt_map_cell cell;
        lt_block block;
    } known[REMEMBERED];
} builder;

static lt_vec2 corner_in_cell(const lt_map_tile *tile, lt_map_cell cell, const lt_map_object *shape,
                              size_t index)
{
    lt_vec2 corner = { index & 1 ? shape->size.x : 0, index & 2 ? shape->size.y : 0 };
    lt_vec2 at = lti_map_object_point(shape, shape->point_count ? shape->points[index] : corner);
    at.x = lt_clamp(at.x / tile->source.width, 0, 1);
    at.y = lt_clamp(at.y / tile->source.height, 0, 1);
    if (cell & LT_MAP_FLIP_DIAGONAL)
        at = (lt_vec2){ at.y, at.x };
    return (lt_vec2){ cell & LT_MAP_FLIP_X ? 1 - at.x : at.x,
                      cell & LT_MAP_FLIP_Y ? 1 - at.y : at.y };
}

/* The first pass finds the two ends, and the second how far the shapes reach at each. */
static void trace(const lt_map_tile *tile, lt_map_cell cell, outline *o, bool has_ends)
{
    for (size_t i = 0; i < tile->shapes.count; i++) {
        const lt_map_object *shape = tile->shapes.items[i];
        size_t corners = shape->shape == LT_MAP_POINT ? 0
                         : shape->point_count         ? shape->point_count
                                                      : 4;
        for (size_t j = 0; j < corners; j++) {
            lt_vec2 at = corner_in_cell(tile, cell, shape, j);
            o->left = fminf(o->left, at.x);
            o->right = fmaxf(o->right, at.x);
            for (int end = 0; has_ends && end < 2; end++) {
                if (fabsf(at.x - (end ? o->right : o->left)) <= END_WIDTH) {
                    o->top[end] = fminf(o->top[end], at.y);
                    o->bottom[end] = fmaxf(o->bottom[end], at.y);
                }
            }
        }
    }
}

static float snapped(float height)
{
    return height < SNAP ? 0 : height > 1 - SNAP ? 1 : height;
}

static bool says_one_way(const char *type, lt_map_properties properties)
{
    return strcmp(type, "one_way") == 0 || lt_map_property_bool(properties, "one_way", false);
}

static lt_block fit_block(const lt_map_tile *tile, lt_map_cell cell)
{
    bool is_one_way = says_one_way(tile->type, tile->properties);
    for (size_t i = 0; i < tile->shapes.count; i++)
        is_one_way |= says_one_way(tile->shapes.items[i]->type, tile->shapes.items[i]->properties);
    outline o = { .left = 1, .right = 0, .top = { 1, 1 } };
    if (tile->source.width > 0 && tile->source.height > 0) {
        trace(tile, cell, &o, false);
        trace(tile, cell, &o, true);
    }
    if (o.left > o.right)
        return (lt_block){ .kind = is_one_way ? LT_BLOCK_ONE_WAY : LT_BLOCK_SOLID };
    float left = snapped(1 - o.top[0]), right = snapped(1 - o.top[1]);
    if (left < 1 || right < 1)
        return (lt_block){ is_one_way ? LT_BLOCK_ONE_WAY_SLOPE : LT_BLOCK_SLOPE, left, right };
    if (is_one_way)
        return (lt_block){ .kind = LT_BLOCK_ONE_WAY };
    left = snapped(o.bottom[0]);
    right = snapped(o.bottom[1]);
    if (left < 1 || right < 1)
        return (lt_block){ LT_BLOCK_CEILING_SLOPE, left, right };
    return (lt_block){ .kind = LT_BLOCK_SOLID };
}

/* A block's number in the grid, or 0 if there is no room for another. */
static uint16_t number_of(builder *b, lt_block block)
{
    size_t number = 1;
    for (; number < b->grid->block_count; number++) {
        const lt_block *known = &b->blocks[number];
        if (known->kind == block.kind && known->left == block.left && known->right == block.right)
            return (uint16_t)number;
    }
    if (number == MAX_BLOCKS)
        return 0;
    b->blocks[b->grid->block_count++] = block;
    return (uint16_t)number;
}

static bool add_cell(void *user, int column, int row, lt_map_cell cell)
{
    builder *b = user;
    const lt_map *map = b->map;
    size_t slot = (cell ^ cell >> 26) % REMEMBERED;
    if (b->known[slot].cell != cell) {
        b->known[slot].cell = cell;
        b->known[slot].block = fit_block(lt_map_find_tile(map, cell), cell);
    }
    lt_block block = b->known[slot].block;
    if (b->choose)
        block = b->choose(b->user, b->layer, column, row, block);
    if (block.kind == LT_BLOCK_EMPTY)
        return true;

    b->first_solid = b->first_solid ? b->first_solid : b->layer;
    lt_vec2 apart = lt_sub2(b->layer->offset, b->first_solid->offset);
    float x = (float)(column - map->area.column) + roundf(apart.x / b->grid->tile_size.x);
    float y = (float)(row - map->area.row) + roundf(apart.y / b->grid->tile_size.y);
    if (x < 0 || y < 0 || x >= (float)map->area.columns || y >= (float)map->area.rows)
        return true;
    uint16_t number = number_of(b, block);
    b->cells[(size_t)y * (size_t)map->area.columns + (size_t)x] = number;
    return number != 0 || lt_fail("%s: has more than the limit of %d different collision blocks",
                                  map->path, MAX_BLOCKS - 1);
}

lt_grid *lt_map_make_grid(const lt_map *map, lt_map_block_fn choose, void *user)
{
    lt_map_area area = map->area;
    if (!lti_map_require_orthogonal(map, "make a grid of"))
        return NULL;
    if ((int64_t)area.columns * area.rows > LTI_MAP_MAX_LAYER_CELLS) {
        lt_fail("%s: a grid of %d x %d is past the limit of %d cells", map->path, area.columns,
                area.rows, LTI_MAP_MAX_LAYER_CELLS);
        return NULL;
    }
    size_t count = (size_t)area.columns * (size_t)area.rows;
    lt_grid *grid =
        lt_alloc(1, sizeof *grid + MAX_BLOCKS * sizeof(lt_block) + count * sizeof(uint16_t));
    if (!grid)
        return NULL;
    builder b = { .map = map, .choose = choose, .user = user, .grid = grid };
    b.blocks = (lt_block *)(grid + 1);
    b.cells = (uint16_t *)(b.blocks + MAX_BLOCKS);
    b.blocks[0].kind = LT_BLOCK_EMPTY;
    lt_vec2 size = { (float)map->tile_width, (float)map->tile_height };
    *grid = (lt_grid){ .cells = b.cells,
                       .columns = area.columns,
                       .rows = area.rows,
                       .tile_size = size,
                       .origin = { (float)area.column * size.x, (float)area.row * size.y },
                       .blocks = b.blocks,
                       .block_count = 1 };
    for (size_t i = 0; i < map->layer_count; i++) {
        b.layer = map->layers[i];
        if ((choose || b.layer->visible) &&
            !lti_map_visit(map, b.layer, b.layer->area, add_cell, &b)) {
            lt_free(grid);
            return NULL;
        }
    }
    if (b.first_solid)
        grid->origin = lt_add2(grid->origin, b.first_solid->offset);
    return grid;
}
