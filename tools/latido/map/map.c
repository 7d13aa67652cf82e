/* `latido map`: what a Tiled map holds, and a picture of its tile layers. */
#include "shared/text.h"
#include "shared/tool.h"

#include <latido/io.h>
#include <latido/tiled.h>

#include <inttypes.h>

static void print_quoted(const char *text)
{
    putchar('"');
    for (uint32_t character; (character = text_next(&text)) != 0;) {
        char bytes[5] = { 0 };
        lt_utf8_encode(character, bytes);
        text_write_plain(stdout, character == '\n' ? "\\n" : bytes);
    }
    putchar('"');
}

static void print_type(const char *type)
{
    if (*type) {
        printf(", class ");
        print_quoted(type);
    }
}

static void print_count(size_t count, const char *noun)
{
    printf("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void print_properties(lt_map_properties properties, int indent)
{
    static const char *const types[] = { "string", "int",    "float", "bool", "color",
                                         "file",   "object", "class", "list" };
    for (size_t i = 0; i < properties.count; i++) {
        const lt_map_property *p = &properties.items[i];
        printf("%*s", indent, "");
        text_write_plain(stdout, *p->name ? p->name : "-");
        printf(" (%s)", types[p->type]);
        if (p->type == LT_MAP_INT || p->type == LT_MAP_FLOAT || p->type == LT_MAP_OBJECT) {
            printf(" = %.15g", p->number);
        } else if (p->type == LT_MAP_BOOL) {
            printf(" = %s", p->text);
        } else if (p->type != LT_MAP_CLASS && p->type != LT_MAP_LIST) {
            printf(" = ");
            print_quoted(p->text);
        }
        putchar('\n');
        print_properties(p->members, indent + 2);
    }
}

static void print_tileset(const lt_map_tileset *set)
{
    size_t tiles = 0, animated = 0, shaped = 0;
    for (size_t id = 0; id < set->tile_count; id++) {
        const lt_map_tile *tile = set->tiles[id];
        tiles += tile != NULL;
        animated += tile && tile->frame_count > 0;
        shaped += tile && tile->shapes.count > 0;
    }
    printf("  ");
    print_quoted(set->name);
    printf(": ");
    print_count(tiles, "tile");
    printf(" from id %" PRIu32 ", %s, %s", set->first_gid, *set->path ? "external" : "embedded",
           set->image ? "one image" : "a collection of images");
    if (animated > 0)
        printf(", %zu animated", animated);
    if (shaped > 0)
        printf(", %zu with collision shapes", shaped);
    print_type(set->type);
    putchar('\n');
    print_properties(set->properties, 4);
}

static void print_object(const lt_map_object *object, int indent)
{
    static const char *const shapes[] = { "rectangle", "ellipse",  "capsule", "point",
                                          "polygon",   "polyline", "text",    "tile" };
    lt_rect box = object->bounds;
    printf("%*s#%d ", indent, "", object->id);
    if (*object->name) {
        print_quoted(object->name);
        putchar(' ');
    }
    printf("%s", shapes[object->shape]);
    if (object->tile)
        printf(" %" PRIu32, object->cell & LT_MAP_GID);
    printf(" at (%g, %g)", (double)box.x, (double)box.y);
    if (object->shape != LT_MAP_POINT)
        printf(", %g x %g", (double)box.width, (double)box.height);
    print_type(object->type);
    putchar('\n');
    print_properties(object->properties, indent + 2);
}

static void print_contents(const lt_map_layer *layer)
{
    if (layer->kind == LT_MAP_TILE_LAYER) {
        print_count(layer->tile_count, "tile");
    } else if (layer->kind == LT_MAP_OBJECT_LAYER) {
        print_count(layer->objects.count, "object");
    } else {
        printf(layer->kind == LT_MAP_GROUP_LAYER ? "a group" : layer->image ? "an image" : "empty");
    }
}

static void print_layer(const lt_map_layer *layer)
{
    int indent = 2;
    for (const lt_map_layer *group = layer->group; group; group = group->group)
        indent += 2;
    printf("%*s", indent, "");
    print_quoted(layer->name);
    printf(": ");
    print_contents(layer);
    print_type(layer->type);
    if (!layer->visible)
        printf(", hidden");
    if (layer->opacity < 1)
        printf(", opacity %g", (double)layer->opacity);
    if (layer->tint != LT_WHITE)
        printf(", tint #%02" PRIx32 "%06" PRIx32, layer->tint & 255, layer->tint >> 8);
    if (layer->offset.x != 0 || layer->offset.y != 0)
        printf(", offset (%g, %g)", (double)layer->offset.x, (double)layer->offset.y);
    if (layer->parallax.x != 1 || layer->parallax.y != 1)
        printf(", parallax (%g, %g)", (double)layer->parallax.x, (double)layer->parallax.y);
    putchar('\n');
    print_properties(layer->properties, indent + 2);
    for (size_t i = 0; i < layer->objects.count; i++)
        print_object(layer->objects.items[i], indent + 2);
}

static void print_map(const lt_map *map)
{
    printf("Map: ");
    text_write_plain(stdout, map->orientation);
    printf(", %d x %d cells of %d x %d pixels", map->area.columns, map->area.rows, map->tile_width,
           map->tile_height);
    if (map->infinite)
        printf(", infinite, from (%d, %d)", map->area.column, map->area.row);
    print_type(map->type);
    putchar('\n');
    print_properties(map->properties, 2);
    printf("Hash: %016" PRIx64 "\nTilesets: %zu\n", map->hash, map->tileset_count);
    for (size_t i = 0; i < map->tileset_count; i++)
        print_tileset(map->tilesets[i]);
    printf("Layers: %zu\n", map->layer_count);
    for (size_t i = 0; i < map->layer_count; i++)
        print_layer(map->layers[i]);
}

static bool write_picture(const lt_map *map, const char *path)
{
    int width = 0, height = 0;
    uint8_t *pixels = lt_map_paint(map, &width, &height);
    bool ok = pixels && lt_pixels_write(path, pixels, width, height);
    lt_free(pixels);
    return ok;
}

/* Watches for the output among the files that a map is made of. */
typedef struct guard {
    const char *output;
    bool is_input;
} guard;

static void *read_guarded(void *user, const char *path, size_t max_size, size_t *size)
{
    guard *png = user;
    png->is_input |= lt_file_same(path, png->output);
    return lt_file_read(path, max_size, size);
}

static void guard_image(guard *png, const lt_map_image *image)
{
    png->is_input |= image && lt_file_same(image->path, png->output);
}

static void guard_images(guard *png, const lt_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++)
        guard_image(png, map->layers[i]->image);
    for (size_t i = 0; i < map->tileset_count; i++) {
        const lt_map_tileset *set = map->tilesets[i];
        guard_image(png, set->image);
        for (size_t id = 0; !set->image && id < set->tile_count; id++)
            guard_image(png, set->tiles[id] ? set->tiles[id]->image : NULL);
    }
}

static int run(int argc, char **argv)
{
    const char *file = NULL;
    guard png = { 0 };
    const tool_option options[] = { { .name = "--png", .text = &png.output }, { 0 } };
    if (!tool_parse(argc, argv, options, &file))
        return TOOL_WRONG_USAGE;
    lt_map *map = png.output ? lt_map_load_with(file, read_guarded, &png) : lt_map_load(file);
    if (!map)
        return tool_failure();
    guard_images(&png, map);
    int status = TOOL_SUCCESS;
    if (png.is_input)
        status = tool_wrong_usage(argv[0], "--png would overwrite %s, which is a part of the map",
                                  png.output);
    else if (png.output && !write_picture(map, png.output))
        status = tool_failure();
    else
        print_map(map);
    lt_map_destroy(map);
    return status;
}

const tool_command map_command = {
    "FILE [--png OUT]", "What a Tiled map holds.",
    "  --png OUT  draw its visible tile layers, at full size on transparency\n", run
};
