/* Lists what a map holds for the rules: coins, enemies, ladders, the start and the goal. */
#include "load.h"

#include <string.h>

enum {
    DEFAULT_SECONDS = 300,
    DEFAULT_COIN_POINTS = 10,
    MAX_LISTED = 16384 /* of what takes no room in the state; the rules look at each every tick */
};

#define HEADROOM (6 * CELL) /* a jump, and the player */
#define LINE_THICKNESS 2.0f /* a level polyline would have no height */
#define DEFAULT_TRAVEL (3 * CELL)
#define DEFAULT_TRIP_SECONDS 5.0

static bool append(thing_list *list, thing t, int limit, const char *what)
{
    if (list->count == limit)
        return lt_fail("has more than the limit of %d %s", limit, what);
    if ((list->count & (list->count - 1)) == 0) { /* full at 0, 1, 2, 4... */
        thing *grown = lt_realloc(list->items, 2 * (size_t)list->count + 1, sizeof *grown);
        if (!grown)
            return false;
        list->items = grown;
    }
    list->items[list->count++] = t;
    return true;
}

/* A lake of lava is then a box for each row, and not one for each cell. */
static bool widen_last(thing_list *list, lt_rect box)
{
    lt_rect *last = list->count > 0 ? &list->items[list->count - 1].box : NULL;
    if (!last || last->y != box.y || last->height != box.height || last->x + last->width != box.x)
        return false;
    last->width += box.width;
    return true;
}

static bool add_platform(level *l, thing t)
{
    return append(&l->platforms, t, MAX_PLATFORMS, "platforms and solid objects");
}

static bool add_thing(level *l, thing t)
{
    switch (t.role) {
    case ROLE_MOVING:
        return add_platform(l, t);
    case ROLE_BONUS:
        return append(&l->bonuses, t, MAX_BONUSES, "bonus blocks");
    case ROLE_COIN:
        return append(&l->coins, t, MAX_COINS, "coins");
    case ROLE_ENEMY:
        return append(&l->enemies, t, MAX_ENEMIES, "enemies");
    case ROLE_LADDER:
        return append(&l->ladders, t, MAX_LISTED, "pieces of ladder");
    case ROLE_HAZARD:
        return widen_last(&l->hazards, t.box) || append(&l->hazards, t, MAX_LISTED, "hazards");
    case ROLE_GOAL:
        return append(&l->goals, t, MAX_LISTED, "goals");
    case ROLE_ROUTE:
        return append(&l->route, t, MAX_LISTED, "steps in its demo");
    case ROLE_START:
        l->start = foot_of(t.box);
        return true;
    default:
        return true;
    }
}

/* A map's numbers are anybody's, so each is held to a range that the rules can work with. */
static float number(lt_map_properties properties, const char *name, double fallback, double low,
                    double high)
{
    return (float)fmin(fmax(lt_map_property_number(properties, name, fallback), low), high);
}

static lt_vec2 read_travel(lt_map_properties p, float scale)
{
    const double far = 1e5;
    lt_vec2 travel = { number(p, "move_x", 0, -far, far), number(p, "move_y", 0, -far, far) };
    if (travel.x != 0 || travel.y != 0)
        return lt_scale2(travel, scale);
    /* Maps made for Python Arcade give a direction, with y upwards. */
    lt_vec2 way = { number(p, "change_x", 0, -1, 1), -number(p, "change_y", 0, -1, 1) };
    return way.x != 0 || way.y != 0 ? lt_scale2(way, DEFAULT_TRAVEL)
                                    : (lt_vec2){ DEFAULT_TRAVEL, 0 };
}

static thing make_thing(const stage *s, const lt_map_layer *layer, role r, lt_rect pixels,
                        lt_map_cell cell, lt_map_properties p)
{
    thing t = { .role = r, .picture = cell };
    t.box =
        (lt_rect){ (pixels.x + layer->offset.x) * s->scale, (pixels.y + layer->offset.y) * s->scale,
                   pixels.width * s->scale, pixels.height * s->scale };
    if (t.box.width <= 0 && t.box.height <= 0) /* a point is where something stands */
        t.box = standing_at(foot_of(t.box), CELL, CELL);
    t.block.kind = r == ROLE_MOVING || r == ROLE_ONE_WAY ? LT_BLOCK_ONE_WAY : LT_BLOCK_SOLID;
    t.points = (int)number(p, "points", number(p, "Points", DEFAULT_COIN_POINTS, 0, 1e4), 0, 1e4);
    t.travel = read_travel(p, s->scale);
    t.seconds = number(p, "seconds", DEFAULT_TRIP_SECONDS, 0.5, 600);
    int used = (int)number(p, "used_tile", -1, -1, 1e6);
    if (cell && used >= 0)
        t.used_picture = lt_map_find_tile(s->map, cell)->tileset->first_gid + (uint32_t)used;
    return t;
}

/* Spikes hurt only where their collision shape is, if they have one and are the right way up. */
static lt_rect hurting_part(const lt_map_tile *tile, lt_map_cell cell, lt_rect box)
{
    if (tile->shapes.count != 1 || (cell & ~LT_MAP_GID) || tile->source.width != box.width)
        return box;
    lt_rect shape = tile->shapes.items[0]->bounds;
    return (lt_rect){ box.x + shape.x, box.y + box.height - tile->source.height + shape.y,
                      shape.width, shape.height };
}

static bool add_tiles(const stage *s, level *l, const lt_map_layer *layer)
{
    role of_layer = layer_role(layer);
    lt_map_area area = layer->area;
    float width = (float)s->map->tile_width, height = (float)s->map->tile_height;
    for (int row = area.row; row < area.row + area.rows; row++) {
        for (int column = area.column; column < area.column + area.columns; column++) {
            lt_map_cell cell = lt_map_layer_cell(layer, column, row);
            const lt_map_tile *tile = lt_map_find_tile(s->map, cell);
            role r = tile ? tile_role(s, tile, of_layer) : ROLE_NONE;
            if (r < ROLE_MOVING) /* scenery, or ground, which goes into the grid */
                continue;
            lt_rect box = { (float)column * width, (float)row * height, width, height };
            if (r == ROLE_HAZARD)
                box = hurting_part(tile, cell, box);
            if (!add_thing(l, make_thing(s, layer, r, box, cell, tile->properties)))
                return false;
        }
    }
    return true;
}

static route_verb read_verb(const char *name)
{
    static const char *const verbs[] = { "run", "jump", "climb", "board", "ride" };
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++)
        if (strcmp(name, verbs[i]) == 0)
            return (route_verb)i;
    return ROUTE_RUN;
}

/* A corner of a polygon or polyline, in units from the top left of its bounds. */
static lt_vec2 corner_of(const stage *s, const lt_map_object *o, size_t index)
{
    lt_vec2 at = lt_add2(o->position, lt_rotate2(o->points[index % o->point_count], o->rotation));
    return lt_scale2(lt_sub2(at, (lt_vec2){ o->bounds.x, o->bounds.y }), s->scale);
}

/* The mover knows no polygons, so each edge that faces up becomes a slope that reaches down to the
 * bottom of the whole. */
static bool add_outline(const stage *s, level *l, const lt_map_object *o, thing whole)
{
    bool is_closed = o->shape == LT_MAP_POLYGON;
    float area = 0; /* positive if the corners run clockwise, and so the top edges rightwards */
    for (size_t i = 0; is_closed && i < o->point_count; i++) {
        lt_vec2 a = corner_of(s, o, i), b = corner_of(s, o, i + 1);
        area += a.x * b.y - b.x * a.y;
    }
    float bottom = whole.box.height + (is_closed ? 0 : LINE_THICKNESS);
    for (size_t i = 0; i < o->point_count - !is_closed; i++) {
        lt_vec2 a = corner_of(s, o, i), b = corner_of(s, o, i + 1);
        lt_vec2 left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
        float top = fminf(a.y, b.y), height = bottom - top;
        if (a.x == b.x || height <= 0 || area * (b.x - a.x) < 0)
            continue;
        thing piece = whole;
        piece.box = (lt_rect){ whole.box.x + left.x, whole.box.y + top, right.x - left.x, height };
        piece.block =
            (lt_block){ whole.role == ROLE_ONE_WAY ? LT_BLOCK_ONE_WAY_SLOPE : LT_BLOCK_SLOPE,
                        (bottom - left.y) / height, (bottom - right.y) / height };
        if (!add_platform(l, piece))
            return false;
    }
    return true;
}

static bool add_objects(const stage *s, level *l, const lt_map_layer *layer)
{
    role of_layer = layer_role(layer);
    for (size_t i = 0; i < layer->objects.count; i++) {
        const lt_map_object *o = layer->objects.items[i];
        role r = object_role(o, of_layer);
        thing t = make_thing(s, layer, r, o->bounds, o->cell, o->properties);
        t.verb = read_verb(o->name);
        bool is_in_the_way = r == ROLE_SOLID || r == ROLE_ONE_WAY || r == ROLE_BONUS;
        bool is_outline = o->point_count > 1 && r != ROLE_BONUS;
        if (is_in_the_way && !(is_outline ? add_outline(s, l, o, t) : add_platform(l, t)))
            return false;
        if (!add_thing(l, t))
            return false;
    }
    return true;
}

/* A map built of large objects on a fine grid shows its scale by the size of its hero. */
static float find_scale(const lt_map *map)
{
    float cell = (float)map->tile_height;
    for (size_t i = 0; i < map->layer_count; i++) {
        const lt_map_layer *layer = map->layers[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            const lt_map_object *o = layer->objects.items[j];
            if (o->tile && o->size.y > 2 * cell && object_role(o, layer_role(layer)) == ROLE_START)
                return 1.5f * CELL / o->size.y;
        }
    }
    return CELL / cell;
}

static bool build(stage *s, level *l)
{
    const lt_map *map = s->map;
    if ((int64_t)map->area.columns * map->area.rows > 4096L * 4096)
        return lt_fail("spans more than the limit of 4096 x 4096 cells");
    if (!read_tile_roles(s))
        return false;
    s->scale = find_scale(map);
    l->name = lt_map_property_text(map->properties, "name", "");
    l->seconds = (int)number(map->properties, "time", DEFAULT_SECONDS, 1, 9999);
    l->start.x = NAN;
    for (size_t i = 0; i < map->layer_count; i++)
        if (!add_tiles(s, l, map->layers[i]) || !add_objects(s, l, map->layers[i]))
            return false;
    return true;
}

bool load_level(stage *s, level *l, const char *path)
{
    s->map = lt_map_load(path);
    if (!s->map)
        return false;
    if (!build(s, l))
        return lt_fail("%s: %s", path, lt_error());
    if (!make_ground(s, l))
        return false;
    l->start = isnan(l->start.x) ? find_start(l) : dig_out(l, l->start);
    l->finish_x = find_finish(l);
    /* The camera keeps to the bounds, and must see a player who starts on top of the map. */
    if (l->start.y - CELL < l->bounds.y) {
        float sky = l->bounds.y - l->start.y + HEADROOM;
        l->bounds.y -= sky;
        l->bounds.height += sky;
    }
    return true;
}

void free_level(stage *s, level *l)
{
    const thing_list lists[] = { l->platforms, l->bonuses, l->coins, l->enemies,
                                 l->ladders,   l->hazards, l->goals, l->route };
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        lt_free(lists[i].items);
    for (size_t i = 0; s->tile_roles && i < s->map->tileset_count; i++)
        lt_free(s->tile_roles[i]);
    lt_free(s->tile_roles);
    lt_free(s->cells);
    lt_free(s->blocks);
    lt_map_destroy(s->map);
}
