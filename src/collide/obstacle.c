#include "collide/obstacle.h"

/* More than any test against an obstacle forgives. */
#define MARGIN_SKINS 4

/* Near (0, 0) a box's own floats are finer than those of the long platform that it rides, so its
 * skin is never under this part of its size: 1/256 of a pixel for a box of 16. */
#define LEAST_SKIN 0x1p-12

double lti_skin(wide at, wide size)
{
    double rounding = (wide_magnitude(at) + wide_magnitude(size)) * LTI_ROUNDING / 2;
    return greater(rounding, lesser(size.x, size.y) * LEAST_SKIN);
}

static bool grid_has_tiles(const lt_grid *grid)
{
    return grid->columns > 0 && grid->rows > 0;
}

bool lti_terrain_check(const lt_terrain *terrain)
{
    if (!terrain)
        return lt_fail("terrain: it is NULL");
    const lt_grid *grid = &terrain->grid;
    if (grid->columns < 0 || grid->rows < 0)
        return lt_fail("terrain: the grid has %d columns and %d rows", (int)grid->columns,
                       (int)grid->rows);
    if ((grid_has_tiles(grid) && !grid->cells) || (grid->block_count && !grid->blocks) ||
        (terrain->solid_count && !terrain->solids))
        return lt_fail("terrain: cells, blocks or solids is NULL, though its count is not 0");
    if (grid_has_tiles(grid) && !(grid->tile_size.x > 0 && grid->tile_size.y > 0 &&
                                  within_limit(grid->tile_size) && within_limit(grid->origin)))
        return lt_fail("terrain: the grid's tile_size must be above 0, and that and its origin "
                       "finite");
    if (terrain->solid_count > INT32_MAX)
        return lt_fail("terrain: it has more than %d solids", INT32_MAX);
    return true;
}

static double height_of(float height)
{
    return clamped(height, 0, 1);
}

/* Cuts a floor or a ceiling slope out of an obstacle that is a whole box so far. */
static void cut_slope(lti_obstacle *obstacle, lt_block block, wide low, wide high, wide size)
{
    bool hangs = block.kind == LT_BLOCK_CEILING_SLOPE;
    double outward = hangs ? 1 : -1, base = hangs ? low.y : high.y - size.y;
    double left = height_of(block.left) * (high.y - low.y);
    double right = height_of(block.right) * (high.y - low.y);
    obstacle->faces[hangs ? LTI_BOTTOM : LTI_TOP].offset = outward * base + greater(left, right);
    obstacle->faces[LTI_SLOPE] = obstacle->faces[LTI_TOP];
    obstacle->sloped = left != right && low.x < high.x;
    if (!obstacle->sloped)
        return;
    /* The box meets the slope with the corner that is nearer its thick end. */
    double shift = left < right ? size.x : 0;
    obstacle->slope_from = low.x - shift;
    obstacle->slope_to = high.x - shift;
    wide normal = { left - right, outward * (high.x - low.x) };
    normal = wide_divide(normal, wide_length(normal));
    wide start = { obstacle->slope_from, base + outward * left };
    obstacle->faces[LTI_SLOPE] = (lti_face){ normal, wide_dot(normal, start) };
}

static bool grow_block(const lti_view *view, lt_block block, wide low, wide high,
                       lti_obstacle *obstacle)
{
    bool one_way = block.kind == LT_BLOCK_ONE_WAY || block.kind == LT_BLOCK_ONE_WAY_SLOPE;
    bool wedge = block.kind == LT_BLOCK_SLOPE || block.kind == LT_BLOCK_CEILING_SLOPE;
    if (block.kind == LT_BLOCK_EMPTY || (one_way && view->drop_through) ||
        (wedge && height_of(block.left) == 0 && height_of(block.right) == 0))
        return false;
    lti_face top = { { 0, -1 }, view->size.y - low.y };
    *obstacle = (lti_obstacle){ .faces = { top,
                                           { { 0, 1 }, high.y },
                                           top,
                                           { { -1, 0 }, view->size.x - low.x },
                                           { { 1, 0 }, high.x } },
                                .one_way = one_way,
                                .column = -1,
                                .row = -1,
                                .solid = -1 };
    if (wedge || block.kind == LT_BLOCK_ONE_WAY_SLOPE)
        cut_slope(obstacle, block, low, high, view->size);
    return true;
}

static lt_block block_at(const lt_grid *grid, int32_t column, int32_t row)
{
    bool within = column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
    uint16_t cell = within ? grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column] : 0;
    if (cell != 0 && cell < grid->block_count)
        return grid->blocks[cell];
    return (lt_block){ .kind = cell ? LT_BLOCK_SOLID : LT_BLOCK_EMPTY };
}

/* Where a one-way slope goes on rising in the next tile, its top corner is not a ledge. A box that
 * jumps up through the slope would otherwise land on it, under the surface. */
static void drop_hidden_corner(const lti_view *view, lt_block block, lti_obstacle *obstacle)
{
    bool rightward = obstacle->faces[LTI_SLOPE].normal.x < 0;
    double peak = height_of(rightward ? block.right : block.left);
    lt_block next = block_at(&view->terrain->grid, obstacle->column + (rightward ? 1 : -1),
                             obstacle->row - (peak == 1));
    double start = height_of(rightward ? next.left : next.right);
    double end = height_of(rightward ? next.right : next.left);
    if (next.kind != LT_BLOCK_ONE_WAY_SLOPE || start != (peak == 1 ? 0 : peak) || end <= start)
        return;
    double overlap = lesser(MARGIN_SKINS * view->skin, view->size.x);
    if (rightward)
        obstacle->faces[LTI_RIGHT].offset = obstacle->slope_to + overlap;
    else
        obstacle->faces[LTI_LEFT].offset = overlap - obstacle->slope_from;
}

static wide grid_corner(const lt_grid *grid, double column, double row)
{
    return (wide){ grid->origin.x + column * grid->tile_size.x,
                   grid->origin.y + row * grid->tile_size.y };
}

bool lti_tile_obstacle(const lti_view *view, int32_t column, int32_t row, lti_obstacle *obstacle)
{
    const lt_grid *grid = &view->terrain->grid;
    lt_block block = block_at(grid, column, row);
    if (block.kind == LT_BLOCK_EMPTY ||
        !grow_block(view, block, grid_corner(grid, column, row),
                    grid_corner(grid, column + 1.0, row + 1.0), obstacle))
        return false;
    obstacle->column = column;
    obstacle->row = row;
    if (obstacle->one_way && obstacle->sloped)
        drop_hidden_corner(view, block, obstacle);
    return true;
}

static void solid_corners(const lti_view *view, const lt_solid *solid, wide *low, wide *high)
{
    *low = (wide){ solid->box.x, solid->box.y };
    if (view->moment == LTI_BEFORE)
        *low = wide_sub(*low, widen(solid->moved));
    *high = wide_add(*low, (wide){ solid->box.width, solid->box.height });
}

bool lti_solid_obstacle(const lti_view *view, size_t index, lti_obstacle *obstacle)
{
    const lt_solid *solid = &view->terrain->solids[index];
    if (!is_sound_rect(solid->box) || !within_limit(solid->moved) ||
        (view->moment == LTI_STILL_ONLY && (solid->moved.x != 0 || solid->moved.y != 0)))
        return false;
    wide low, high;
    solid_corners(view, solid, &low, &high);
    if (!grow_block(view, solid->block, low, high, obstacle))
        return false;
    obstacle->solid = (int32_t)index;
    return true;
}

lti_search lti_search_start(const lti_view *view, wide from, wide to)
{
    double margin = MARGIN_SKINS * view->skin;
    lti_search search = {
        .view = view,
        .low = { lesser(from.x, to.x) - margin, lesser(from.y, to.y) - margin },
        .high = { greater(from.x, to.x) + view->size.x + margin,
                  greater(from.y, to.y) + view->size.y + margin },
        .last_row = -1,
    };
    const lt_grid *grid = &view->terrain->grid;
    if (!grid_has_tiles(grid))
        return search;
    wide low = wide_sub(search.low, widen(grid->origin));
    wide high = wide_sub(search.high, widen(grid->origin));
    /* Each is made positive before it is cut to a whole number, so that rounds down. */
    search.column = (int32_t)clamped(low.x / grid->tile_size.x, 0, grid->columns);
    search.row = (int32_t)clamped(low.y / grid->tile_size.y, 0, grid->rows);
    search.first_column = search.column;
    search.last_column = (int32_t)clamped(high.x / grid->tile_size.x + 1, 0, grid->columns) - 1;
    if (search.first_column <= search.last_column)
        search.last_row = (int32_t)clamped(high.y / grid->tile_size.y + 1, 0, grid->rows) - 1;
    return search;
}

bool lti_search_next(lti_search *search, lti_obstacle *obstacle)
{
    const lti_view *view = search->view;
    while (search->row <= search->last_row) {
        int32_t column = search->column++, row = search->row;
        if (column == search->last_column) {
            search->column = search->first_column;
            search->row++;
        }
        if (lti_tile_obstacle(view, column, row, obstacle))
            return true;
    }
    while (search->solid < view->terrain->solid_count) {
        size_t index = search->solid++;
        wide low, high;
        solid_corners(view, &view->terrain->solids[index], &low, &high);
        if (low.x <= search->high.x && high.x >= search->low.x && low.y <= search->high.y &&
            high.y >= search->low.y && lti_solid_obstacle(view, index, obstacle))
            return true;
    }
    return false;
}

lti_face_index lti_nearest_face(const lti_obstacle *obstacle, wide at)
{
    int nearest = LTI_TOP;
    for (int i = LTI_TOP + 1; i < LTI_FACES; i++)
        if (face_distance(&obstacle->faces[i], at) > face_distance(&obstacle->faces[nearest], at))
            nearest = i;
    return (lti_face_index)nearest;
}

double lti_depth_in(const lti_obstacle *obstacle, wide at)
{
    return -face_distance(&obstacle->faces[lti_nearest_face(obstacle, at)], at);
}

double lti_way_out(const lti_obstacle *obstacle, wide at, wide direction)
{
    double nearest = INFINITY;
    for (int i = 0; i < LTI_FACES; i++) {
        double leaving = wide_dot(obstacle->faces[i].normal, direction);
        if (leaving > 0)
            nearest = lesser(nearest, -face_distance(&obstacle->faces[i], at) / leaving);
    }
    return nearest;
}

double lti_deepest(const lti_view *view, wide at)
{
    double deepest = 0;
    lti_obstacle obstacle;
    for (lti_search search = lti_search_start(view, at, at); lti_search_next(&search, &obstacle);)
        if (!obstacle.one_way)
            deepest = greater(deepest, lti_depth_in(&obstacle, at));
    return deepest;
}
