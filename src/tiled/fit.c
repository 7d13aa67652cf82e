/* The mover knows boxes and straight slopes that span a cell, so a tile's collision shapes are
 * fitted by how high they reach at the left and right of each cell. Lengths here are cells, from
 * the top left corner of the tile's own. */
#include "tiled/fit.h"

#include <string.h>

#define END_WIDTH 0.1f /* a corner this near to a shape's end belongs to that end */
#define SNAP 0.07f     /* shapes are drawn with a mouse: this near to an edge is on it */
#define SPILL 0.2f     /* a shape that reaches less far into a cell does not make it solid */
#define STEP 0x1p-8f   /* heights are rounded to this, which hides the inset of the outer probes */

enum {
    PROBES = 17,      /* upright lines across a cell, along which a shape is measured */
    LEAST_PROBES = 3, /* that must meet it */
    ELLIPSE_CORNERS = 32,
    MAX_WORK = 1 << 22 /* for a tile: its shapes' corners times the cells that they reach */
};

typedef struct placed_tile {
    const lt_map_tile *tile;
    lt_map_cell cell;
    lt_vec2 size;    /* in pixels, which its shapes are measured in */
    lt_rect picture; /* where Tiled draws it */
    bool is_one_way;
} placed_tile;

typedef struct reach {
    float top[2], bottom[2]; /* at the left end, and at the right */
} reach;

typedef struct bounds {
    lt_vec2 low, high;
} bounds;

static const bounds NOWHERE = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };

static size_t corner_count(const lt_map_object *shape, bool rounded)
{
    if (shape->shape == LT_MAP_POINT)
        return 0;
    if (shape->point_count)
        return shape->point_count;
    return rounded && shape->shape == LT_MAP_ELLIPSE ? ELLIPSE_CORNERS : 4;
}

static lt_vec2 corner_of(const placed_tile *t, const lt_map_object *shape, size_t index,
                         bool rounded)
{
    lt_vec2 at = { index == 1 || index == 2 ? shape->size.x : 0, index >= 2 ? shape->size.y : 0 };
    if (shape->point_count) {
        at = shape->points[index];
    } else if (rounded && shape->shape == LT_MAP_ELLIPSE) {
        lt_vec2 way = lt_direction2(2 * LT_PI * (float)index / ELLIPSE_CORNERS);
        at = (lt_vec2){ (1 + way.x) * shape->size.x / 2, (1 + way.y) * shape->size.y / 2 };
    }
    at = lti_map_object_point(shape, at);
    at = (lt_vec2){ at.x / t->size.x, at.y / t->size.y };
    if (t->cell & LT_MAP_FLIP_DIAGONAL)
        at = (lt_vec2){ at.y, at.x };
    at.x = t->cell & LT_MAP_FLIP_X ? 1 - at.x : at.x;
    at.y = t->cell & LT_MAP_FLIP_Y ? 1 - at.y : at.y;
    return (lt_vec2){ t->picture.x + at.x * t->picture.width,
                      t->picture.y + at.y * t->picture.height };
}

static bounds widened(bounds b, lt_vec2 at)
{
    return (bounds){ { fminf(b.low.x, at.x), fminf(b.low.y, at.y) },
                     { fmaxf(b.high.x, at.x), fmaxf(b.high.y, at.y) } };
}

static bounds bounds_of_shapes(const placed_tile *t)
{
    bounds all = NOWHERE;
    lt_map_objects shapes = t->tile->shapes;
    bool has_size = t->size.x > 0 && t->size.y > 0;
    for (size_t i = 0; has_size && i < shapes.count; i++)
        for (size_t j = 0; j < corner_count(shapes.items[i], false); j++)
            all = widened(all, corner_of(t, shapes.items[i], j, false));
    return all;
}

static float snapped(float height)
{
    return height < SNAP ? 0 : height > 1 - SNAP ? 1 : height;
}

static lt_block block_of(reach r, bool is_one_way)
{
    float left = snapped(1 - r.top[0]), right = snapped(1 - r.top[1]);
    if (left < 1 || right < 1)
        return (lt_block){ is_one_way ? LT_BLOCK_ONE_WAY_SLOPE : LT_BLOCK_SLOPE, left, right };
    if (is_one_way)
        return (lt_block){ .kind = LT_BLOCK_ONE_WAY };
    left = snapped(r.bottom[0]);
    right = snapped(r.bottom[1]);
    if (left < 1 || right < 1)
        return (lt_block){ LT_BLOCK_CEILING_SLOPE, left, right };
    return (lt_block){ .kind = LT_BLOCK_SOLID };
}

/* Shapes that keep to one cell are taken together, by the corners at their two ends. */
static lt_block fit_own_cell(const placed_tile *t, bounds all)
{
    const float ends[] = { lt_clamp(all.low.x, 0, 1), lt_clamp(all.high.x, 0, 1) };
    reach r = { .top = { 1, 1 } };
    for (size_t i = 0; i < t->tile->shapes.count; i++) {
        const lt_map_object *shape = t->tile->shapes.items[i];
        for (size_t j = 0; j < corner_count(shape, false); j++) {
            lt_vec2 at = corner_of(t, shape, j, false);
            for (int end = 0; end < 2; end++) {
                if (fabsf(lt_clamp(at.x, 0, 1) - ends[end]) <= END_WIDTH) {
                    r.top[end] = fminf(r.top[end], lt_clamp(at.y, 0, 1));
                    r.bottom[end] = fmaxf(r.bottom[end], lt_clamp(at.y, 0, 1));
                }
            }
        }
    }
    return block_of(r, t->is_one_way);
}

/* One shape that may cross several cells. */
typedef struct outline {
    const lt_vec2 *corners;
    size_t count;
    bool is_line, is_one_way;
    bounds bounds;
} outline;

/* How high and how low an outline reaches in a row, on the upright line at x. False if it is not
 * there, or if it is one-way and its top is in a higher row. */
static bool probe(const outline *o, float x, int row, float *top, float *bottom)
{
    bool has_top = false, has_bottom = false; /* whether those edges of the row are inside it */
    *top = INFINITY;
    *bottom = -INFINITY;
    for (size_t i = 0; i < o->count - o->is_line; i++) {
        lt_vec2 a = o->corners[i], b = o->corners[(i + 1) % o->count];
        if ((a.x <= x) == (b.x <= x))
            continue;
        float y = a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)) - (float)row;
        has_top ^= y < 0;
        has_bottom ^= y < 1;
        if (y >= 0 && y < 1) {
            *top = fminf(*top, y);
            *bottom = fmaxf(*bottom, y);
        }
    }
    if (o->is_line)
        return *top <= *bottom;
    *top = has_top ? 0 : *top;
    *bottom = has_bottom ? 1 : *bottom;
    return *top < *bottom && !(o->is_one_way && has_top);
}

static lt_block fit_cell(const outline *o, int column, int row)
{
    float left = fmaxf(o->bounds.low.x, (float)column) + STEP / 16;
    float right = fminf(o->bounds.high.x, (float)column + 1) - STEP / 16;
    reach r = { 0 };
    int met = 0;
    for (int i = 0; i < PROBES; i++) {
        float top, bottom;
        if (!probe(o, lt_lerp(left, right, (float)i / (PROBES - 1)), row, &top, &bottom))
            continue;
        for (int end = met++ > 0; end < 2; end++) {
            r.top[end] = roundf(top / STEP) * STEP;
            r.bottom[end] = roundf(bottom / STEP) * STEP;
        }
    }
    if (met < LEAST_PROBES)
        return (lt_block){ .kind = LT_BLOCK_EMPTY };
    lt_block block = block_of(r, o->is_one_way);
    if (block.kind == LT_BLOCK_CEILING_SLOPE && block.left == 0 && block.right == 0)
        block.left = block.right = SNAP; /* a thin plank along the top must not snap to nothing */
    return block;
}

/* The cells that a span reaches by more than a margin; at least the one that holds its middle. */
static void find_cells(float low, float high, float margin, int *first, int *count)
{
    const float far = 1 << 24;
    float from = floorf(low + margin), to = ceilf(high - margin);
    if (to <= from) {
        from = floorf((low + high) / 2);
        to = from + 1;
    }
    *first = (int)lt_clamp(from, -far, far);
    *count = (int)lt_clamp(to - from, 1, far);
}

static bool add_pieces(lti_map_fit *fit, outline o, size_t *work)
{
    o.bounds = NOWHERE;
    for (size_t i = 0; i < o.count; i++)
        o.bounds = widened(o.bounds, o.corners[i]);
    lt_map_area area;
    find_cells(o.bounds.low.x, o.bounds.high.x, SPILL, &area.column, &area.columns);
    find_cells(o.bounds.low.y, o.bounds.high.y, SNAP, &area.row, &area.rows);
    uint64_t cells = (uint64_t)area.columns * (uint64_t)area.rows;
    if (cells > (MAX_WORK - *work) / o.count)
        return lt_fail("the corners of its collision shapes, times the cells that they reach, are "
                       "past the limit of %d",
                       MAX_WORK);
    *work += (size_t)cells * o.count;
    lti_map_piece *pieces = lt_realloc(fit->pieces, fit->count + (size_t)cells, sizeof *pieces);
    if (!pieces)
        return false;
    fit->pieces = pieces;
    for (int row = area.row; row < area.row + area.rows; row++)
        for (int column = area.column; column < area.column + area.columns; column++)
            pieces[fit->count++] = (lti_map_piece){ column, row, fit_cell(&o, column, row) };
    return true;
}

static bool fit_shapes(const placed_tile *t, lti_map_fit *fit)
{
    size_t work = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < t->tile->shapes.count; i++) {
        const lt_map_object *shape = t->tile->shapes.items[i];
        size_t count = corner_count(shape, true);
        if (count == 0)
            continue;
        lt_vec2 *corners = lt_alloc(count, sizeof *corners);
        for (size_t j = 0; corners && j < count; j++)
            corners[j] = corner_of(t, shape, j, true);
        bool is_line = shape->shape == LT_MAP_POLYLINE;
        ok = corners &&
             add_pieces(fit, (outline){ corners, count, is_line, t->is_one_way, NOWHERE }, &work);
        lt_free(corners);
    }
    return ok;
}

/* A tile without shapes fills one cell, whatever the size of its picture. */
static bool fit_bare_tile(const placed_tile *t, lt_vec2 at, lti_map_fit *fit)
{
    const lt_vec2 corners[] = {
        at, { at.x + 1, at.y }, { at.x + 1, at.y + 1 }, { at.x, at.y + 1 }
    };
    fit->is_plain = at.x == 0 && at.y == 0;
    return add_pieces(fit, (outline){ corners, 4, false, t->is_one_way, NOWHERE }, &(size_t){ 0 });
}

static bool fit_plain_tile(const placed_tile *t, bounds all, lti_map_fit *fit)
{
    lti_map_piece *piece = lt_realloc(fit->pieces, 1, sizeof *piece);
    if (!piece)
        return false;
    *piece = (lti_map_piece){ .block = fit_own_cell(t, all) };
    *fit = (lti_map_fit){ piece, 1, true };
    return true;
}

static bool says_one_way(const char *type, lt_map_properties properties)
{
    return strcmp(type, "one_way") == 0 || lt_map_property_bool(properties, "one_way", false);
}

static bool is_one_way(const lt_map_tile *tile)
{
    bool found = says_one_way(tile->type, tile->properties);
    for (size_t i = 0; i < tile->shapes.count; i++)
        found |= says_one_way(tile->shapes.items[i]->type, tile->shapes.items[i]->properties);
    return found;
}

/* A picture of its own may have changed size since the tileset was saved. */
static lt_vec2 size_as_drawn(const lt_map_tile *tile)
{
    lt_rect source = tile->image
                         ? lti_map_tile_source(tile, ((const lti_map_image *)tile->image)->found)
                         : tile->source;
    return (lt_vec2){ source.width, source.height };
}

lt_vec2 lti_map_tile_offset(const lt_map *map, const lt_map_tile *tile)
{
    lt_map_tileset unmoved = *tile->tileset;
    unmoved.offset = (lt_vec2){ 0, 0 };
    lt_vec2 size = size_as_drawn(tile);
    lt_rect to = lti_map_place_tile(map, tile->tileset, size, 0, 0, 0);
    lt_rect from = lti_map_place_tile(map, &unmoved, size, 0, 0, 0);
    return (lt_vec2){ to.x - from.x, to.y - from.y };
}

bool lti_map_fit_tile(const lt_map *map, lt_map_cell cell, lt_vec2 shift, lti_map_fit *fit)
{
    const lt_map_tile *tile = lt_map_find_tile(map, cell);
    float width = (float)map->tile_width, height = (float)map->tile_height;
    lt_vec2 size = size_as_drawn(tile);
    lt_rect to = lti_map_place_tile(map, tile->tileset, size, cell, 0, 0);
    to = (lt_rect){ (to.x + shift.x) / width, (to.y + shift.y) / height, to.width / width,
                    to.height / height };
    placed_tile t = { tile, cell, size, to, is_one_way(tile) };
    bounds all = bounds_of_shapes(&t);
    fit->count = 0;
    if (all.low.x > all.high.x) {
        lt_vec2 at = lt_add2(shift, lti_map_tile_offset(map, tile));
        return fit_bare_tile(&t, (lt_vec2){ at.x / width, at.y / height }, fit);
    }
    fit->is_plain = to.x == 0 && to.y == 0 && to.width == 1 && to.height == 1 &&
                    fminf(all.low.x, all.low.y) >= -SPILL &&
                    fmaxf(all.high.x, all.high.y) <= 1 + SPILL;
    return fit->is_plain ? fit_plain_tile(&t, all, fit) : fit_shapes(&t, fit);
}

bool lti_map_squeeze_tile(const lt_map *map, lt_map_cell cell, lti_map_fit *fit)
{
    const lt_map_tile *tile = lt_map_find_tile(map, cell);
    placed_tile t = {
        tile, cell, { tile->source.width, tile->source.height }, { 0, 0, 1, 1 }, is_one_way(tile)
    };
    bounds all = bounds_of_shapes(&t);
    fit->count = 0;
    return all.low.x > all.high.x ? fit_bare_tile(&t, (lt_vec2){ 0, 0 }, fit)
                                  : fit_plain_tile(&t, all, fit);
}

static bool lets_through(lt_block block)
{
    return block.kind == LT_BLOCK_EMPTY || block.kind == LT_BLOCK_ONE_WAY ||
           block.kind == LT_BLOCK_ONE_WAY_SLOPE;
}

lt_block lti_map_merge_blocks(lt_block a, lt_block b)
{
    if (a.kind == b.kind)
        return (lt_block){ a.kind, fmaxf(a.left, b.left), fmaxf(a.right, b.right) };
    if (a.kind == LT_BLOCK_EMPTY || b.kind == LT_BLOCK_EMPTY)
        return a.kind == LT_BLOCK_EMPTY ? b : a;
    if (lets_through(a) != lets_through(b))
        return lets_through(a) ? b : a;
    return (lt_block){ .kind = lets_through(a) ? LT_BLOCK_ONE_WAY : LT_BLOCK_SOLID };
}
