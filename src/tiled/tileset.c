/* Tilesets and their tiles. */
#include "tiled/loader.h"

#include <string.h>

const lt_map_tile *lti_map_find_tile(const lt_map_tileset *const *tilesets, size_t count,
                                     lt_map_cell cell)
{
    uint32_t gid = cell & LT_MAP_GID;
    size_t low = 0;
    while (count > 1) { /* to the last tileset that starts at or before gid */
        size_t half = count / 2;
        low += tilesets[low + half]->first_gid <= gid ? half : 0;
        count -= half;
    }
    if (count == 0 || gid < tilesets[low]->first_gid)
        return NULL;
    uint32_t id = gid - tilesets[low]->first_gid;
    return id < tilesets[low]->tile_count ? tilesets[low]->tiles[id] : NULL;
}

const lt_map_tile *lti_map_listed_tile(const lti_map_loader *loader, lt_map_cell cell)
{
    return lti_map_find_tile(loader->map->tilesets, loader->listed_tilesets, cell);
}

static lt_map_tile **make_table(lti_map_loader *loader, const lti_map_node *node,
                                lt_map_tileset *set, int64_t count)
{
    if (count > LTI_MAP_MAX_TILES - (int64_t)loader->tiles ||
        count > (int64_t)LT_MAP_GID + 1 - set->first_gid) {
        lti_map_fail(loader, node, "the tilesets go past the limit of %d tiles", LTI_MAP_MAX_TILES);
        return NULL;
    }
    loader->tiles += (size_t)count;
    lt_map_tile **tiles = lti_map_keep(loader, (size_t)count, sizeof(lt_map_tile *));
    set->tiles = (const lt_map_tile *const *)tiles;
    set->tile_count = tiles ? (size_t)count : 0;
    return tiles;
}

static lt_map_tile *make_tile(lti_map_loader *loader, const lt_map_tileset *set, int id)
{
    lt_map_tile *tile = lti_map_keep(loader, 1, sizeof *tile);
    if (tile)
        *tile = (lt_map_tile){ .tileset = set, .id = id, .type = "", .image = set->image };
    return tile;
}

/* The tiles of a tileset that is one image. */
static lt_map_tile **cut_sheet(lti_map_loader *loader, const lti_map_node *node,
                               lt_map_tileset *set)
{
    int margin = lti_map_int(loader, node, "margin", 0, 0, LTI_MAP_MAX_PIXELS);
    int spacing = lti_map_int(loader, node, "spacing", 0, 0, LTI_MAP_MAX_PIXELS);
    int64_t step_x = set->tile_width + spacing, step_y = set->tile_height + spacing;
    int64_t columns = (set->image->width - margin + spacing) / step_x;
    int64_t rows = (set->image->height - margin + spacing) / step_y;
    int64_t count = columns > 0 && rows > 0 ? columns * rows : 0;
    if (set->image->width == 0 || set->image->height == 0) {
        if (!lti_map_value(node, "columns", NULL))
            lti_map_fail(loader, node, "the size of %s is not given, nor is it a PNG to be found",
                         set->image->path);
        columns = lti_map_int(loader, node, "columns", 0, 1, LTI_MAP_MAX_TILES);
        count = lti_map_int(loader, node, "tilecount", -1, 0, LTI_MAP_MAX_TILES);
    }
    lt_map_tile **tiles = make_table(loader, node, set, count);
    for (int id = 0; tiles && id < count; id++) {
        tiles[id] = make_tile(loader, set, id);
        if (!tiles[id])
            return NULL;
        int64_t x = margin + id % columns * step_x, y = margin + id / columns * step_y;
        tiles[id]->source =
            (lt_rect){ (float)x, (float)y, (float)set->tile_width, (float)set->tile_height };
    }
    return tiles;
}

static int read_id(lti_map_loader *loader, const lti_map_node *node, const char *name)
{
    return lti_map_int(loader, node, name, -1, 0, LTI_MAP_MAX_TILES - 1);
}

static void read_picture(lti_map_loader *loader, const lti_map_node *node, lt_map_tile *tile)
{
    const lt_map_image *image = lti_map_read_image(loader, lti_map_child(node, "image"), true);
    if (!image)
        return;
    const int most = LTI_MAP_MAX_PIXELS;
    int width = image->width ? image->width : tile->tileset->tile_width;
    int height = image->height ? image->height : tile->tileset->tile_height;
    tile->image = image;
    tile->source.x = (float)lti_map_int(loader, node, "x", 0, 0, most);
    tile->source.y = (float)lti_map_int(loader, node, "y", 0, 0, most);
    tile->source.width = (float)lti_map_int(loader, node, "width", width, 0, most);
    tile->source.height = (float)lti_map_int(loader, node, "height", height, 0, most);
}

/* The tiles of a collection of images, whose ids may have gaps. */
static lt_map_tile **collect(lti_map_loader *loader, const lti_map_node *node, lt_map_tileset *set)
{
    int count = 0;
    for (const lti_map_node *at = node->first; at; at = at->next) {
        int id = lti_map_is(at, "tile") ? read_id(loader, at, "id") : -1;
        count = id >= count ? id + 1 : count;
    }
    lt_map_tile **tiles = make_table(loader, node, set, count);
    for (const lti_map_node *at = node->first; at && tiles; at = at->next) {
        if (!lti_map_is(at, "tile"))
            continue;
        int id = read_id(loader, at, "id");
        tiles[id] = tiles[id] ? tiles[id] : make_tile(loader, set, id);
        if (!tiles[id])
            return NULL;
        read_picture(loader, at, tiles[id]);
    }
    return tiles;
}

static void read_animation(lti_map_loader *loader, const lti_map_node *node, lt_map_tile *tile)
{
    const lt_map_tileset *set = tile->tileset;
    lt_map_frame *frames = lti_map_keep(loader, lti_map_count(node, "frame"), sizeof *frames);
    tile->frames = frames;
    tile->frame_count = 0;
    for (const lti_map_node *at = node->first; at && frames; at = at->next) {
        if (!lti_map_is(at, "frame"))
            continue;
        int id = read_id(loader, at, "tileid");
        lt_map_frame *frame = &frames[tile->frame_count++];
        frame->duration_ms = lti_map_int(loader, at, "duration", 0, 0, INT32_MAX);
        frame->tile = (size_t)id < set->tile_count ? set->tiles[id] : NULL;
        if (!frame->tile)
            lti_map_fail(loader, at, "tile id %d in the animation of tile %d is out of range", id,
                         tile->id);
    }
}

static void read_details(lti_map_loader *loader, const lti_map_node *node, lt_map_tile *tile)
{
    const lti_map_node *animation = lti_map_child(node, "animation");
    const lti_map_node *shapes = lti_map_child(node, "objectgroup");
    tile->type = lti_map_class(loader, node, tile->type);
    tile->properties =
        lti_map_inherit(loader, lti_map_read_properties(loader, node), tile->properties);
    if (animation)
        read_animation(loader, animation, tile);
    if (shapes)
        tile->shapes = lti_map_read_objects(loader, shapes);
}

static lt_vec2 read_anchor(const lti_map_loader *loader, const lti_map_node *node)
{
    const char *name = lti_map_value(node, "objectalignment", "unspecified");
    if (strcmp(name, "unspecified") == 0)
        name = strcmp(loader->map->data.orientation, "isometric") == 0 ? "bottom" : "bottomleft";
    lt_vec2 anchor = { 0.5f, 0.5f };
    if (strstr(name, "left") || strstr(name, "right"))
        anchor.x = strstr(name, "left") ? 0.0f : 1.0f;
    if (strstr(name, "top") || strstr(name, "bottom"))
        anchor.y = strstr(name, "top") ? 0.0f : 1.0f;
    return anchor;
}

static void read_body(lti_map_loader *loader, const lti_map_node *node, lt_map_tileset *set)
{
    const lti_map_node *offset = lti_map_child(node, "tileoffset");
    const int most = LTI_MAP_MAX_PIXELS;
    set->name = lti_map_string(loader, node, "name", "");
    set->type = lti_map_class(loader, node, "");
    set->image = lti_map_read_image(loader, lti_map_child(node, "image"), true);
    set->tile_width = lti_map_int(loader, node, "tilewidth", 0, set->image != NULL, most);
    set->tile_height = lti_map_int(loader, node, "tileheight", 0, set->image != NULL, most);
    set->offset.x = (float)lti_map_int(loader, offset, "x", 0, -most, most);
    set->offset.y = (float)lti_map_int(loader, offset, "y", 0, -most, most);
    set->anchor = read_anchor(loader, node);
    set->fill_cell = lti_map_value_is(node, "tilerendersize", "grid");
    set->keep_aspect = lti_map_value_is(node, "fillmode", "preserve-aspect-fit");
    set->properties = lti_map_read_properties(loader, node);

    lt_map_tile **tiles = set->image ? cut_sheet(loader, node, set) : collect(loader, node, set);
    for (const lti_map_node *at = node->first; at && tiles && !loader->failed; at = at->next) {
        size_t id = lti_map_is(at, "tile") ? (size_t)read_id(loader, at, "id") : set->tile_count;
        if (id < set->tile_count) /* Tiled keeps notes on tiles that a shrunken image has lost */
            read_details(loader, at, tiles[id]);
    }
}

static bool add_to_map(lti_map_loader *loader, const lt_map_tileset *set)
{
    lti_map *map = loader->map;
    size_t count = map->data.tileset_count;
    if ((count & (count - 1)) == 0) { /* full at 0, 1, 2, 4... */
        const lt_map_tileset **grown = lti_map_keep(loader, 2 * count + 1, sizeof(void *));
        if (!grown)
            return false;
        for (size_t i = 0; i < count; i++)
            grown[i] = map->tilesets[i];
        map->data.tilesets = map->tilesets = grown;
    }
    map->tilesets[map->data.tileset_count++] = set;
    return true;
}

const lt_map_tileset *lti_map_read_tileset(lti_map_loader *loader, const lti_map_node *node,
                                           uint32_t first_gid)
{
    lt_map_tileset *set = lti_map_keep(loader, 1, sizeof *set);
    if (!set)
        return NULL;
    set->first_gid = first_gid;
    set->path = lti_map_path(loader, node->file, lti_map_value(node, "source", ""));
    const lti_map_node *body = *set->path ? lti_map_open(loader, node, set->path, "tileset") : node;
    if (body)
        read_body(loader, body, set);
    return !loader->failed && add_to_map(loader, set) ? set : NULL;
}
