/* Where a tile layer keeps its cells: one array, or for an infinite map a table of blocks. */
#include "tiled/loader.h"

enum {
    BLOCK_CELLS = LTI_MAP_BLOCK * LTI_MAP_BLOCK,
    FIRST_TABLE_SIZE = 16
};

static int block_start(int cell)
{
    return cell - (int)((unsigned)cell % LTI_MAP_BLOCK);
}

/* The slot that holds a block, or the empty one where it belongs. */
static lti_map_block **find_slot(lti_map_block **table, size_t room, int column, int row)
{
    uint64_t key = ((uint64_t)(uint32_t)column << 32 | (uint32_t)row) * 0x9E3779B97F4A7C15U;
    key = (key ^ key >> 32) * 0x9E3779B97F4A7C15U;
    size_t at = (size_t)(key >> 32) & (room - 1);
    while (table[at] && (table[at]->column != column || table[at]->row != row))
        at = (at + 1) & (room - 1);
    return &table[at];
}

lt_map_cell lt_map_layer_cell(const lt_map_layer *layer, int column, int row)
{
    if (!layer)
        return 0;
    const lti_map_layer *inside = (const lti_map_layer *)layer;
    const lt_map_area *area = &layer->area;
    if (column < area->column || column >= area->column + area->columns || row < area->row ||
        row >= area->row + area->rows)
        return 0;
    if (inside->cells)
        return inside->cells[(size_t)(row - area->row) * (size_t)area->columns +
                             (size_t)(column - area->column)];
    const lti_map_block *block =
        *find_slot(inside->blocks, inside->block_room, block_start(column), block_start(row));
    return block ? block->cells[(row - block->row) * LTI_MAP_BLOCK + column - block->column] : 0;
}

bool lti_map_visit(const lt_map *map, const lt_map_layer *layer, lt_map_area area,
                   lti_map_visit_fn visit, void *user)
{
    const lti_map *inside = (const lti_map *)map;
    for (int i = 0; i < area.rows; i++) {
        int row = area.row + (inside->draws_upwards ? area.rows - 1 - i : i);
        for (int j = 0; j < area.columns; j++) {
            int column = area.column + (inside->draws_leftwards ? area.columns - 1 - j : j);
            lt_map_cell cell = lt_map_layer_cell(layer, column, row);
            if (cell && !visit(user, column, row, cell))
                return false;
        }
    }
    return true;
}

static bool add_cells(lti_map_loader *loader, const lti_map_node *node, size_t *total, size_t count)
{
    *total += count;
    return *total <= LTI_MAP_MAX_CELLS ||
           lti_map_fail(loader, node, "the layers hold more than the limit of %d cells in all",
                        LTI_MAP_MAX_CELLS);
}

/* Reads where a layer or a chunk lies; returns its number of cells, or 0. */
static size_t read_area(lti_map_loader *loader, const lti_map_node *node, lt_map_area *area)
{
    const int far = LTI_MAP_MAX_COORDINATE;
    area->column = lti_map_int(loader, node, "x", 0, -far, far);
    area->row = lti_map_int(loader, node, "y", 0, -far, far);
    area->columns = lti_map_int(loader, node, "width", area->columns, 1, far);
    area->rows = lti_map_int(loader, node, "height", area->rows, 1, far);
    if (area->columns > LTI_MAP_MAX_LAYER_CELLS / area->rows)
        lti_map_fail(loader, node, "%d x %d is past the limit of %d cells", area->columns,
                     area->rows, LTI_MAP_MAX_LAYER_CELLS);
    return loader->failed ? 0 : (size_t)area->columns * (size_t)area->rows;
}

/* Adds up the sizes that a layer states, so that too many are refused before any is unpacked. */
void lti_map_count_cells(lti_map_loader *loader, const lti_map_node *layer)
{
    const lti_map_node *data = lti_map_child(layer, "data");
    lt_map_area area = loader->map->data.area;
    if (data && !lti_map_child(data, "chunk") && *lti_map_skip_space(data->text))
        add_cells(loader, layer, &loader->stated_cells, read_area(loader, layer, &area));
    for (const lti_map_node *at = data ? data->first : NULL; at && !loader->failed; at = at->next)
        if (lti_map_is(at, "chunk"))
            add_cells(loader, at, &loader->stated_cells,
                      read_area(loader, at, &(lt_map_area){ 0 }));
}

/* Tiled keeps the ids of tiles that a tileset has lost, and shows a mark in their place. */
static bool check_tiles(lti_map_loader *loader, const lti_map_node *node, lt_map_cell *cells,
                        lt_map_area area)
{
    lt_map_cell known = 0, gone = 0;
    for (int row = area.row; row < area.row + area.rows; row++) {
        for (int column = area.column; column < area.column + area.columns; column++, cells++) {
            lt_map_cell gid = *cells & LT_MAP_GID;
            if (gid == known || gid == 0)
                continue;
            if (lti_map_listed_tile(loader, gid)) {
                known = gid;
                continue;
            }
            const lt_map_tileset *set = lti_map_listed_tileset(loader, gid);
            if (!set)
                return lti_map_fail(loader, node,
                                    "tile id %lu at column %d, row %d is out of range: no tileset "
                                    "has it",
                                    (unsigned long)gid, column, row);
            if (gid != gone)
                lti_map_warn(loader, node,
                             "tile id %lu at column %d, row %d is gone from tileset \"%.80s\", so "
                             "its cells are empty",
                             (unsigned long)gid, column, row, set->name);
            gone = gid;
            *cells = 0;
        }
    }
    return true;
}

static bool grow_table(lti_map_loader *loader, lti_map_layer *layer)
{
    size_t room = layer->block_room ? 2 * layer->block_room : FIRST_TABLE_SIZE;
    lti_map_block **table = lti_map_keep(loader, room, sizeof(lti_map_block *));
    if (!table)
        return false;
    for (size_t i = 0; i < layer->block_room; i++) {
        lti_map_block *block = layer->blocks[i];
        if (block)
            *find_slot(table, room, block->column, block->row) = block;
    }
    layer->blocks = table;
    layer->block_room = room;
    return true;
}

static void *take_cells(lti_map_loader *loader, const lti_map_node *node, size_t count, size_t size)
{
    void *room = add_cells(loader, node, &loader->cells, count)
                     ? lti_arena_take(&loader->map->arena, size)
                     : NULL;
    if (!room)
        lti_map_fail(loader, node, "%s", lt_error());
    return room;
}

static lti_map_block *block_at(lti_map_loader *loader, const lti_map_node *node,
                               lti_map_layer *layer, int column, int row)
{
    if (2 * layer->block_count >= layer->block_room && !grow_table(loader, layer))
        return NULL;
    lt_map_area area = { block_start(column), block_start(row), LTI_MAP_BLOCK, LTI_MAP_BLOCK };
    lti_map_block **slot = find_slot(layer->blocks, layer->block_room, area.column, area.row);
    if (*slot)
        return *slot;
    *slot = take_cells(loader, node, BLOCK_CELLS, sizeof(lti_map_block));
    if (!*slot)
        return NULL;
    (*slot)->column = area.column;
    (*slot)->row = area.row;
    layer->block_count++;
    layer->data.area = lti_map_join(layer->data.area, area);
    return *slot;
}

static void store_chunk(lti_map_loader *loader, const lti_map_node *node, lti_map_layer *layer,
                        const lt_map_cell *cells, lt_map_area area)
{
    for (int row = area.row; row < area.row + area.rows; row++) {
        lti_map_block *block = NULL;
        for (int column = area.column; column < area.column + area.columns; column++) {
            lt_map_cell cell = *cells++;
            if (!(cell & LT_MAP_GID))
                continue;
            if (!block || block->column != block_start(column))
                block = block_at(loader, node, layer, column, row);
            if (!block)
                return;
            lt_map_cell *place =
                &block->cells[(row - block->row) * LTI_MAP_BLOCK + column - block->column];
            layer->data.tile_count += *place == 0;
            *place = cell;
        }
    }
}

static void read_chunk(lti_map_loader *loader, const lti_map_node *data, const lti_map_node *chunk,
                       lti_map_layer *layer)
{
    lt_map_area area = { 0 };
    size_t count = read_area(loader, chunk, &area);
    if (count == 0)
        return;
    lt_map_cell *cells = lt_realloc(NULL, count, sizeof *cells);
    if (!cells)
        lti_map_fail(loader, chunk, "%s", lt_error());
    else if (lti_map_decode_cells(loader, data, chunk, cells, count) &&
             check_tiles(loader, chunk, cells, area))
        store_chunk(loader, chunk, layer, cells, area);
    lt_free(cells);
}

static void read_whole(lti_map_loader *loader, const lti_map_node *node, const lti_map_node *data,
                       lti_map_layer *layer)
{
    lt_map_area area = loader->map->data.area;
    size_t count = read_area(loader, node, &area);
    lt_map_cell *cells = count ? take_cells(loader, node, count, count * sizeof *cells) : NULL;
    if (!cells || !lti_map_decode_cells(loader, data, data, cells, count) ||
        !check_tiles(loader, data, cells, area))
        return;
    for (size_t i = 0; i < count; i++) {
        cells[i] = cells[i] & LT_MAP_GID ? cells[i] : 0; /* flips of no tile */
        layer->data.tile_count += cells[i] != 0;
    }
    layer->cells = cells;
    layer->data.area = area;
}

void lti_map_read_cells(lti_map_loader *loader, const lti_map_node *node, lti_map_layer *layer)
{
    const lti_map_node *data = lti_map_child(node, "data");
    bool infinite = loader->map->data.infinite;
    if (!data) {
        if (!infinite)
            lti_map_fail(loader, node, "it has no data");
    } else if (lti_map_child(data, "chunk")) {
        /* Each chunk asks how it is encoded: this copy answers without a search. */
        lti_map_attribute packing = { "compression", lti_map_value(data, "compression", ""), NULL };
        lti_map_attribute encoding = { "encoding", lti_map_value(data, "encoding", ""), &packing };
        lti_map_node format = *data;
        format.attributes = &encoding;
        for (const lti_map_node *at = data->first; at && !loader->failed; at = at->next)
            if (lti_map_is(at, "chunk"))
                read_chunk(loader, &format, at, layer);
    } else if (!infinite || *lti_map_skip_space(data->text)) {
        read_whole(loader, node, data, layer);
    }
}
