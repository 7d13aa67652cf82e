/* Loading a map from its root down, and looking things up in it. */
#include "tiled/loader.h"
#include "tiled/paths.h"

#include <string.h>

lt_map_area lti_map_join(lt_map_area a, lt_map_area b)
{
    if (a.columns == 0 || b.columns == 0)
        return a.columns ? a : b;
    int left = a.column < b.column ? a.column : b.column, top = a.row < b.row ? a.row : b.row;
    int right = a.column + a.columns, bottom = a.row + a.rows;
    right = right > b.column + b.columns ? right : b.column + b.columns;
    bottom = bottom > b.row + b.rows ? bottom : b.row + b.rows;
    return (lt_map_area){ left, top, right - left, bottom - top };
}

static void read_header(lti_map_loader *loader, const lti_map_node *root)
{
    lt_map *map = &loader->map->data;
    map->orientation = lti_map_string(loader, root, "orientation", "orthogonal");
    map->type = lti_map_class(loader, root, "");
    map->infinite = lti_map_bool(loader, root, "infinite", false);
    if (!map->infinite) {
        map->area.columns = lti_map_int(loader, root, "width", 0, 1, LTI_MAP_MAX_COORDINATE);
        map->area.rows = lti_map_int(loader, root, "height", 0, 1, LTI_MAP_MAX_COORDINATE);
        if (map->area.columns > LTI_MAP_MAX_LAYER_CELLS / map->area.rows)
            lti_map_fail(loader, root, "%d x %d is past the limit of %d cells", map->area.columns,
                         map->area.rows, LTI_MAP_MAX_LAYER_CELLS);
    }
    map->tile_width = lti_map_int(loader, root, "tilewidth", 0, 1, LTI_MAP_MAX_PIXELS);
    map->tile_height = lti_map_int(loader, root, "tileheight", 0, 1, LTI_MAP_MAX_PIXELS);
    map->hex_side =
        lti_map_int(loader, root, "hexsidelength", 0, -LTI_MAP_MAX_PIXELS, LTI_MAP_MAX_PIXELS);
    map->stagger_x = lti_map_value_is(root, "staggeraxis", "x");
    map->stagger_even = lti_map_value_is(root, "staggerindex", "even");
    map->background = lti_map_color(loader, root, "backgroundcolor", map->background);
    map->parallax_origin.x = lti_map_float(loader, root, "parallaxoriginx", 0);
    map->parallax_origin.y = lti_map_float(loader, root, "parallaxoriginy", 0);
    map->properties = lti_map_read_properties(loader, root);
    const char *order = lti_map_value(root, "renderorder", "");
    loader->map->draws_leftwards = strstr(order, "left") != NULL;
    loader->map->draws_upwards = strstr(order, "up") != NULL;
}

static void read_tilesets(lti_map_loader *loader, const lti_map_node *root)
{
    lti_map *map = loader->map;
    if (lti_map_count(root, "tileset") > LTI_MAP_MAX_FILES)
        lti_map_fail(loader, root, "has more than the limit of %d tilesets", LTI_MAP_MAX_FILES);
    for (const lti_map_node *at = root->first; at && !loader->failed; at = at->next) {
        if (!lti_map_is(at, "tileset"))
            continue;
        int first_gid = lti_map_int(loader, at, "firstgid", 0, 1, LT_MAP_GID);
        const lt_map_tileset *set = lti_map_read_tileset(loader, at, (uint32_t)first_gid);
        if (!set)
            return;
        size_t place = map->data.tileset_count - 1; /* Tiled saves them in order; others may not */
        for (; place > 0 && map->tilesets[place - 1]->first_gid > set->first_gid; place--)
            map->tilesets[place] = map->tilesets[place - 1];
        map->tilesets[place] = set;
    }
    loader->listed_tilesets = map->data.tileset_count;
}

static float find_reach(const lt_map *map)
{
    float reach = 0;
    float cell = (float)(map->tile_width < map->tile_height ? map->tile_width : map->tile_height);
    float widest_cell = (float)(map->tile_width + map->tile_height) - cell;
    for (size_t i = 0; i < map->tileset_count; i++) {
        const lt_map_tileset *set = map->tilesets[i];
        for (size_t id = 0; id < set->tile_count; id++) {
            if (!set->tiles[id])
                continue;
            lt_rect source = set->tiles[id]->source;
            float side = fmaxf(source.width, source.height); /* a turned tile swaps its sides */
            float shift = fmaxf(fabsf(set->offset.x), fabsf(set->offset.y));
            if (set->fill_cell) {
                shift *= widest_cell / fmaxf(1, fminf(source.width, source.height));
                side = widest_cell;
            }
            reach = fmaxf(reach, fmaxf(side - cell, 0) + shift);
        }
    }
    return reach;
}

static void read_map(lti_map_loader *loader, const lti_map_node *root)
{
    lt_map *map = &loader->map->data;
    read_header(loader, root);
    read_tilesets(loader, root);
    lti_map_read_layers(loader, root);
    if (loader->failed)
        return;
    for (size_t i = 0; i < map->layer_count; i++) /* chunks make it so, whatever it says */
        map->infinite |= ((const lti_map_layer *)map->layers[i])->blocks != NULL;
    for (size_t i = 0; map->infinite && i < map->layer_count; i++)
        map->area = lti_map_join(map->area, map->layers[i]->area);
    loader->map->reach = find_reach(map);
    map->hash = lti_map_hash(map);
}

static void *read_file(void *user, const char *path, size_t max_size, size_t *size)
{
    (void)user;
    return lt_file_read(path, max_size, size);
}

static lt_map *load(const char *path, lt_map_read_fn read, void *user)
{
    lti_map *map = lt_alloc(1, sizeof *map);
    if (!map)
        return NULL;
    lti_map_loader loader = { .map = map, .read = read, .user = user };
    map->data.path = path; /* for the message, should the copy fail */
    map->data.path = lti_map_keep_text(&loader, path);
    const lti_map_node *root = lti_map_open(&loader, NULL, map->data.path, "map");
    if (root)
        read_map(&loader, root);
    lti_arena_free(&loader.scratch);
    if (!loader.failed)
        return &map->data;
    lt_map_destroy(&map->data);
    return NULL;
}

lt_map *lt_map_load_with(const char *path, lt_map_read_fn read, void *user)
{
    if (!path || !*path) {
        lt_fail("the map's name is empty");
        return NULL;
    }
    if (read)
        return load(path, read, user);
    char *beside_game = lti_path_beside_game(path);
    lt_map *map = load(beside_game ? beside_game : path, read_file, NULL);
    lt_free(beside_game);
    return map;
}

lt_map *lt_map_load(const char *path)
{
    return lt_map_load_with(path, NULL, NULL);
}

void lt_map_destroy(lt_map *map)
{
    if (map)
        lti_arena_free(&((lti_map *)map)->arena);
    lt_free(map);
}

/* The load's own error is the one that helps, so it is kept, however many calls follow. */
static bool require_map(const lt_map *map)
{
    const char *none = "there is no map, so check what lt_map_load returns";
    if (!map && !strstr(lt_error(), none))
        lt_fail("%s%s%s", none, *lt_error() ? ". The error before this: " : "", lt_error());
    return map != NULL;
}

const lt_map_layer *lt_map_find_layer(const lt_map *map, const char *name)
{
    if (!require_map(map))
        return NULL;
    for (size_t i = 0; name && i < map->layer_count; i++)
        if (strcmp(map->layers[i]->name, name) == 0)
            return map->layers[i];
    return NULL;
}

const lt_map_object *lt_map_find_object(const lt_map *map, int id)
{
    if (!require_map(map))
        return NULL;
    for (size_t i = 0; id > 0 && i < map->layer_count; i++) {
        lt_map_objects objects = map->layers[i]->objects;
        for (size_t j = 0; j < objects.count; j++)
            if (objects.items[j]->id == id)
                return objects.items[j];
    }
    return NULL;
}

const lt_map_tile *lt_map_find_tile(const lt_map *map, lt_map_cell cell)
{
    return require_map(map) ? lti_map_find_tile(map->tilesets, map->tileset_count, cell) : NULL;
}

const lt_map_tile *lt_map_tile_at_time(const lt_map_tile *tile, double seconds)
{
    if (!tile)
        return NULL;
    int64_t total_ms = 0;
    for (size_t i = 0; i < tile->frame_count; i++)
        total_ms += tile->frames[i].duration_ms;
    if (total_ms == 0 || !(seconds > 0 && seconds < 1e15))
        return tile->frame_count ? tile->frames[0].tile : tile;
    int64_t left_ms = (int64_t)(seconds * 1000) % total_ms;
    const lt_map_frame *frame = tile->frames;
    for (; left_ms >= frame->duration_ms; frame++)
        left_ms -= frame->duration_ms;
    return frame->tile;
}

bool lti_map_require_orthogonal(const lt_map *map, const char *action)
{
    if (!require_map(map))
        return false;
    if (strcmp(map->orientation, "orthogonal") == 0)
        return true;
    return lt_fail("%s: cannot %s a map whose orientation is %.40s, only an orthogonal one",
                   map->path, action, map->orientation);
}
