/* Works out what is solid in a map, and where one can stand. */
#include "load.h"

#include <string.h>

typedef struct chooser {
    const stage *stage;
    bool unnamed_is_solid;
    const lt_map_layer *layer; /* the last one seen, whose role is... */
    role of_layer;             /* ...this */
    int solid_count;
} chooser;

/* A layer with a tile in every cell has sky in it, so only its collision shapes can tell. */
static bool looks_solid(const lt_map_layer *layer, const lt_map_tile *tile)
{
    bool is_full = layer->tile_count == (size_t)layer->area.columns * (size_t)layer->area.rows;
    return layer->visible && (!is_full || tile->shapes.count > 0);
}

static lt_block choose_block(void *user, const lt_map_layer *layer, int column, int row,
                             lt_block block)
{
    chooser *c = user;
    if (layer != c->layer) {
        c->layer = layer;
        c->of_layer = layer_role(layer);
    }
    const lt_map_tile *tile =
        lt_map_find_tile(c->stage->map, lt_map_layer_cell(layer, column, row));
    role r = tile_role(c->stage, tile, c->of_layer);
    if (r == ROLE_NONE && c->unnamed_is_solid && looks_solid(layer, tile))
        r = ROLE_SOLID;
    c->solid_count += r == ROLE_SOLID;
    if (r == ROLE_ONE_WAY && block.kind == LT_BLOCK_SLOPE)
        block.kind = LT_BLOCK_ONE_WAY_SLOPE;
    else if (r == ROLE_ONE_WAY && block.kind != LT_BLOCK_ONE_WAY_SLOPE)
        block.kind = LT_BLOCK_ONE_WAY;
    else if (r != ROLE_ONE_WAY && r != ROLE_SOLID && r != ROLE_BONUS)
        block.kind = LT_BLOCK_EMPTY;
    return block;
}

static lt_grid *make_grid(const level *l, chooser *c)
{
    return (l->is_v1 ? lt_map_make_grid_v1 : lt_map_make_grid)(c->stage->map, choose_block, c);
}

/* The level keeps a copy that it can change, in its own units and with a spare row below. */
static bool copy_grid(stage *s, level *l, const lt_grid *from)
{
    size_t count = (size_t)from->columns * (size_t)from->rows;
    s->cells = lt_alloc(count + (size_t)from->columns, sizeof *s->cells);
    s->blocks = lt_alloc(from->block_count + 1, sizeof *s->blocks);
    if (!s->cells || !s->blocks)
        return false;
    memcpy(s->cells, from->cells, count * sizeof *s->cells);
    memcpy(s->blocks, from->blocks, from->block_count * sizeof *s->blocks);
    s->blocks[from->block_count].kind = LT_BLOCK_ONE_WAY;
    lt_vec2 size = lt_scale2(from->tile_size, s->scale), origin = lt_scale2(from->origin, s->scale);
    l->grid = (lt_grid){ s->cells, from->columns, from->rows + 1,       size,
                         origin,   s->blocks,     from->block_count + 1 };
    l->bounds =
        (lt_rect){ origin.x, origin.y, (float)from->columns * size.x, (float)from->rows * size.y };
    return true;
}

static int cell_index(float at, float origin, float size, int count)
{
    return (int)lt_clamp(roundf((at - origin) / size), 0, (float)count);
}

/* Ground inside a hazard is taken away, as water would be. A ladder can be climbed through a
 * floor, and stood on at its top. */
static void carve(stage *s, const level *l, const thing *t)
{
    const lt_grid *g = &l->grid;
    uint16_t one_way = (uint16_t)(g->block_count - 1);
    int left = cell_index(t->box.x, g->origin.x, g->tile_size.x, g->columns);
    int right = cell_index(t->box.x + t->box.width, g->origin.x, g->tile_size.x, g->columns);
    int top = cell_index(t->box.y, g->origin.y, g->tile_size.y, g->rows);
    int bottom = cell_index(t->box.y + t->box.height, g->origin.y, g->tile_size.y, g->rows);
    bool ends_here = t->role == ROLE_LADDER &&
                     !thing_in(l->ladders, (lt_rect){ middle_of(t->box).x, t->box.y - 2, 1, 1 });
    for (int row = top; row < bottom; row++) {
        for (int column = left; column < right; column++) {
            uint16_t *cell = &s->cells[(size_t)row * (size_t)g->columns + (size_t)column];
            bool is_floor = t->role == ROLE_LADDER && (*cell != 0 || (ends_here && row == top));
            *cell = is_floor ? one_way : 0;
        }
    }
}

static bool starts_over_nothing(const level *l)
{
    if (isnan(l->start.x))
        return false;
    lt_rect below = { l->start.x - CELL / 2, l->start.y - CELL / 2, CELL, 0 };
    below.height = l->bounds.y + l->bounds.height - below.y;
    return !lt_terrain_raycast((lt_vec2){ l->start.x, below.y }, (lt_vec2){ 0, below.height },
                               &(lt_terrain){ .grid = l->grid }, NULL, NULL) &&
           !thing_in(l->platforms, below) && !thing_in(l->ladders, below);
}

/* Fills the spare row. */
static void lay_floor(stage *s, const lt_grid *g)
{
    uint16_t *row = s->cells + (size_t)(g->rows - 1) * (size_t)g->columns;
    for (int column = 0; column < g->columns; column++)
        row[column] = UINT16_MAX; /* past the table of blocks is plain solid */
}

bool make_ground(stage *s, level *l)
{
    chooser c = { .stage = s };
    lt_grid *grid = make_grid(l, &c);
    for (int i = 0; i < l->platforms.count; i++)
        c.solid_count += l->platforms.items[i].role == ROLE_SOLID;
    if (grid && c.solid_count == 0) {
        lt_free(grid);
        c.unnamed_is_solid = true;
        grid = make_grid(l, &c);
    }
    bool ok = grid && copy_grid(s, l, grid);
    lt_free(grid);
    if (!ok)
        return false;
    if (l->grid.columns == 0)
        return lt_fail("%s: is an infinite map with no tiles, so it has no size", s->map->path);

    if (c.solid_count == 0 || starts_over_nothing(l))
        lay_floor(s, &l->grid);
    for (int i = 0; i < l->hazards.count; i++)
        carve(s, l, &l->hazards.items[i]);
    for (int i = 0; i < l->ladders.count; i++)
        carve(s, l, &l->ladders.items[i]);
    return true;
}

lt_vec2 dig_out(const level *l, lt_vec2 foot)
{
    lt_terrain terrain = { .grid = l->grid };
    int32_t column = 0, row = 0;
    lt_vec2 head = { foot.x, foot.y - CELL / 2 };
    if (!lt_grid_locate(&l->grid, head, &column, &row))
        return foot;
    for (; row >= 0 && lt_terrain_overlap(&terrain, standing_at(head, 1, 1)); row--) {
        foot.y = lt_grid_rect(&l->grid, column, row).y;
        head.y = foot.y - CELL / 2;
    }
    return foot;
}

static bool is_safe(const level *l, lt_vec2 foot)
{
    lt_terrain terrain = { .grid = l->grid };
    lt_rect room = shrunk(standing_at(foot, CELL, CELL), 1);
    return !lt_terrain_overlap(&terrain, room) && !thing_in(l->hazards, room) &&
           !thing_in(l->enemies, shrunk(room, -CELL));
}

/* The lowest safe floor in a column, if it has one. */
static bool find_floor(const level *l, int column, lt_vec2 *foot)
{
    const lt_grid *g = &l->grid;
    const uint16_t *cells = g->cells + column;
    for (int row = g->rows - 1; row > 0; row--) {
        if (!cells[(size_t)row * (size_t)g->columns])
            continue;
        lt_rect cell = lt_grid_rect(g, column, row);
        *foot = (lt_vec2){ middle_of(cell).x, cell.y };
        if (is_safe(l, *foot))
            return true;
    }
    return false;
}

/* The map's own edge may be behind a wall, or on an infinite map, far past the last tile. */
float find_finish(const level *l)
{
    float edge = l->bounds.x + l->bounds.width, finish = -INFINITY;
    lt_vec2 foot;
    for (int column = l->grid.columns - 1; column >= 0 && isinf(finish); column--)
        if (find_floor(l, column, &foot))
            finish = foot.x + l->grid.tile_size.x / 2;
    for (int i = 0; i < l->platforms.count; i++)
        finish = fmaxf(finish, l->platforms.items[i].box.x + l->platforms.items[i].box.width);
    return finish > l->start.x + CELL ? fminf(finish, edge) : edge;
}

lt_vec2 find_start(const level *l)
{
    lt_vec2 foot;
    for (int column = 0; column < l->grid.columns; column++)
        if (find_floor(l, column, &foot))
            return foot;
    lt_rect under = l->platforms.count > 0 ? l->platforms.items[0].box : l->bounds;
    return (lt_vec2){ under.x + CELL / 2, under.y };
}
