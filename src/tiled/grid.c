/* A map as the mover sees it: the blocks of all its tiles, in one grid. */
#include "tiled/fit.h"
#include "tiled/loader.h"

enum {
    MAX_BLOCKS = 4096,    /* different ones in a grid */
    MAX_PIECES = 1 << 26, /* of tiles that reach several cells, over the whole map */
    FITTING_COST = 16,    /* of a piece, against placing it */
    MERGED =
        1 << 15, /* while it is built, marks a cell that holds part of a tile that is not plain */
    REMEMBERED = 64 /* tiles whose fits are kept, so that each is not fitted for every cell */
};

typedef struct builder {
    const lt_map *map;
    const lt_map_layer *layer, *first_solid;
    lt_map_block_fn choose;
    void *user;
    lt_map_area area;
    lt_vec2 tile_offset; /* that all the tiles share, and so the grid takes */
    size_t pieces;
    bool has_tiles, offsets_differ, is_v1;
    lt_grid *grid;
    uint16_t *cells;
    lt_block *blocks;
    struct {
        lt_map_cell cell;
        lt_vec2 shift;
        lti_map_fit fit;
    } known[REMEMBERED];
} builder;

static bool visit_layers(builder *b, lti_map_visit_fn visit)
{
    for (size_t i = 0; i < b->map->layer_count; i++) {
        b->layer = b->map->layers[i];
        if ((b->choose || b->layer->visible) &&
            !lti_map_visit(b->map, b->layer, b->layer->area, visit, b))
            return false;
    }
    return true;
}

/* NULL if that has taken the map past its limit. */
static const lti_map_fit *charged(builder *b, const lti_map_fit *fit, size_t cost)
{
    b->pieces += fit->count > 1 ? fit->count * cost : 0;
    if (b->pieces <= MAX_PIECES)
        return fit;
    lt_fail("%s: its large tiles' collision shapes reach more than the limit of %d cells in all",
            b->map->path, MAX_PIECES);
    return NULL;
}

static const lti_map_fit *fit_of(builder *b, lt_map_cell cell)
{
    lt_vec2 apart = lt_sub2(b->layer->offset, (b->first_solid ? b->first_solid : b->layer)->offset);
    lt_vec2 shift = lt_sub2(apart, b->tile_offset);
    size_t slot = (cell ^ cell >> 26) % REMEMBERED;
    lt_vec2 known_shift = b->known[slot].shift;
    if (b->known[slot].cell == cell && known_shift.x == shift.x && known_shift.y == shift.y)
        return charged(b, &b->known[slot].fit, 1);
    b->known[slot].cell = cell;
    b->known[slot].shift = shift;
    /* Whole cells are left out, so that a tile on a layer that is so far off is still plain. */
    lt_vec2 size = { (float)b->map->tile_width, (float)b->map->tile_height };
    lt_vec2 cells = { roundf(apart.x / size.x), roundf(apart.y / size.y) };
    shift = (lt_vec2){ shift.x - cells.x * size.x, shift.y - cells.y * size.y };
    lti_map_fit *fit = &b->known[slot].fit;
    if (b->is_v1 ? !lti_map_squeeze_tile(b->map, cell, fit)
                 : !lti_map_fit_tile(b->map, cell, shift, fit)) {
        lt_fail("%s: tile id %lu: %s", b->map->path, (unsigned long)(cell & LT_MAP_GID),
                lt_error());
        return NULL;
    }
    const float far = 1 << 24;
    for (size_t i = 0; i < fit->count; i++) {
        fit->pieces[i].column += (int)lt_clamp(cells.x, -far, far);
        fit->pieces[i].row += (int)lt_clamp(cells.y, -far, far);
    }
    return charged(b, fit, FITTING_COST);
}

static bool compare_offset(void *user, int column, int row, lt_map_cell cell)
{
    builder *b = user;
    (void)column, (void)row;
    lt_vec2 offset = lti_map_tile_offset(b->map, lt_map_find_tile(b->map, cell));
    b->offsets_differ =
        b->has_tiles && (offset.x != b->tile_offset.x || offset.y != b->tile_offset.y);
    b->tile_offset = b->offsets_differ ? (lt_vec2){ 0, 0 } : offset;
    b->has_tiles = true;
    return !b->offsets_differ;
}

/* An infinite map has no edge to cut its large tiles off at, and a grid that an offset has moved
 * would cut them off inside the map. */
static bool make_room(void *user, int column, int row, lt_map_cell cell)
{
    builder *b = user;
    const lti_map_fit *fit = fit_of(b, cell);
    for (size_t i = 0; fit && i < fit->count; i++)
        b->area = lti_map_join(b->area, (lt_map_area){ column + fit->pieces[i].column,
                                                       row + fit->pieces[i].row, 1, 1 });
    return fit != NULL;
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
    const lti_map_fit *fit = fit_of(b, cell);
    for (size_t i = 0; fit && i < fit->count; i++) {
        lt_block block = fit->pieces[i].block;
        if (b->choose && block.kind != LT_BLOCK_EMPTY)
            block = b->choose(b->user, b->layer, column, row, block);
        if (block.kind == LT_BLOCK_EMPTY)
            continue;
        b->first_solid = b->first_solid ? b->first_solid : b->layer;
        int x = column + fit->pieces[i].column - b->area.column;
        int y = row + fit->pieces[i].row - b->area.row;
        if (x < 0 || y < 0 || x >= b->area.columns || y >= b->area.rows)
            continue;
        uint16_t *place = &b->cells[(size_t)y * (size_t)b->area.columns + (size_t)x];
        bool merges = !fit->is_plain || *place & MERGED;
        if (merges)
            block = lti_map_merge_blocks(b->blocks[*place & ~MERGED], block);
        uint16_t number = number_of(b, block);
        *place = merges ? number | MERGED : number;
        if (number == 0)
            return lt_fail("%s: has more than the limit of %d different collision blocks",
                           b->map->path, MAX_BLOCKS - 1);
    }
    return fit != NULL;
}

static bool check_area(const builder *b)
{
    return (int64_t)b->area.columns * b->area.rows <= LTI_MAP_MAX_LAYER_CELLS ||
           lt_fail("%s: a grid of %d x %d is past the limit of %d cells", b->map->path,
                   b->area.columns, b->area.rows, LTI_MAP_MAX_LAYER_CELLS);
}

static bool build(builder *b)
{
    const lt_map *map = b->map;
    if (!check_area(b))
        return false;
    if (!b->is_v1 && ((const lti_map *)map)->reach > 0)
        visit_layers(b, compare_offset);
    bool grows = !b->is_v1 && (map->infinite || b->tile_offset.x != 0 || b->tile_offset.y != 0);
    if (grows && !(visit_layers(b, make_room) && check_area(b)))
        return false;
    lt_map_area area = b->area;
    size_t count = (size_t)area.columns * (size_t)area.rows;
    b->grid =
        lt_alloc(1, sizeof *b->grid + MAX_BLOCKS * sizeof(lt_block) + count * sizeof(uint16_t));
    if (!b->grid)
        return false;
    b->blocks = (lt_block *)(b->grid + 1);
    b->cells = (uint16_t *)(b->blocks + MAX_BLOCKS);
    b->blocks[0].kind = LT_BLOCK_EMPTY;
    lt_vec2 size = { (float)map->tile_width, (float)map->tile_height };
    *b->grid = (lt_grid){ .cells = b->cells,
                          .columns = area.columns,
                          .rows = area.rows,
                          .tile_size = size,
                          .origin = { (float)area.column * size.x, (float)area.row * size.y },
                          .blocks = b->blocks,
                          .block_count = 1 };
    if (!visit_layers(b, add_cell))
        return false;
    for (size_t i = 0; i < count; i++)
        b->cells[i] &= MERGED - 1;
    if (b->first_solid)
        b->grid->origin = lt_add2(lt_add2(b->grid->origin, b->first_solid->offset), b->tile_offset);
    return true;
}

static lt_grid *make_grid(const lt_map *map, lt_map_block_fn choose, void *user, bool is_v1)
{
    if (!lti_map_require_orthogonal(map, "make a grid of"))
        return NULL;
    builder b = { .map = map, .choose = choose, .user = user, .area = map->area, .is_v1 = is_v1 };
    bool ok = build(&b);
    for (int i = 0; i < REMEMBERED; i++)
        lt_free(b.known[i].fit.pieces);
    if (ok)
        return b.grid;
    lt_free(b.grid);
    return NULL;
}

lt_grid *lt_map_make_grid(const lt_map *map, lt_map_block_fn choose, void *user)
{
    return make_grid(map, choose, user, false);
}

lt_grid *lt_map_make_grid_v1(const lt_map *map, lt_map_block_fn choose, void *user)
{
    return make_grid(map, choose, user, true);
}
