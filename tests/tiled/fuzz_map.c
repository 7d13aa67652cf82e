/* Loads any bytes as a map. Zero bytes cut the input into files: the first is the map, and the
 * others are handed out by turns as the loader asks for tilesets, templates and images. An input
 * that is one file gets a small tileset or template, so that plain maps make good seeds. */
#include <latido/tiled.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAX_WALKED_CELLS = 1 << 16 /* keeps each run short */
};

typedef struct input {
    const char *bytes;
    size_t size, at;
} input;

static void *read_next(void *user, const char *path, size_t max_size, size_t *size)
{
    (void)max_size;
    input *in = user;
    const char *text = strstr(path, ".tx")
                           ? "<template><tileset source='sheet.tsx'/><object gid='2'/></template>"
                           : "<tileset tilewidth='8' tileheight='8'>"
                             "<image source='s.png' width='32' height='16'/></tileset>";
    *size = strlen(text);
    if (in->at < in->size) {
        text = in->bytes + in->at;
        const char *end = memchr(text, 0, in->size - in->at);
        *size = end ? (size_t)(end - text) : in->size - in->at;
        in->at += *size + 1;
    }
    char *copy = lt_alloc(*size + 1, 1);
    return copy ? memcpy(copy, text, *size) : NULL;
}

/* A map that loads promises a tile for each cell. */
static void walk(const lt_map *map, const lt_map_layer *layer)
{
    lt_map_area area = layer->area;
    for (int i = 0; i < area.columns * area.rows; i++) {
        lt_map_cell cell =
            lt_map_layer_cell(layer, area.column + i % area.columns, area.row + i / area.columns);
        if (cell && !lt_map_tile_at_time(lt_map_find_tile(map, cell), 0.3))
            abort();
    }
}

static bool is_small(lt_map_area area)
{
    return (int64_t)area.columns * area.rows <= MAX_WALKED_CELLS;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    input in = { (const char *)bytes, size, 0 };
    lt_map *map = lt_map_load_with("maps/fuzz.tmx", read_next, &in);
    if (!map) {
        if (!strstr(lt_error(), "maps/fuzz.tmx"))
            abort();
        return 0;
    }
    bool all_small = is_small(map->area);
    for (size_t i = 0; i < map->layer_count; i++) {
        all_small = all_small && is_small(map->layers[i]->area);
        if (all_small)
            walk(map, map->layers[i]);
    }
    if (all_small)
        lt_free(lt_map_make_grid(map, NULL, NULL));
    lt_map_destroy(map);
    return 0;
}
