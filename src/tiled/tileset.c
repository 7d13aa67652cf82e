/* Tilesets and their tiles. */
#include "tiled/loader.h"

#include <string.h>

/* The last that starts at or before an id. */
static const lt_map_tileset *find_tileset(const lt_map_tileset *const *tilesets, size_t count,
                                          uint32_t gid)
{
    size_t low = 0;
    while (count > 1) {
        size_t half = count / 2;
        low += tilesets[low + half]->first_gid <= gid ? half : 0;
        count -= half;
    }
    return count > 0 && gid >= tilesets[low]->first_gid ? tilesets[low] : NULL;
}

const lt_map_tile *lti_map_find_tile(const lt_map_tileset *const *tilesets, size_t count,
                                     lt_map_cell cell)
{
    uint32_t gid = cell & LT_MAP_GID;
    const lt_map_tileset *set = find_tileset(tilesets, count, gid);
    return set && gid - set->first_gid < set->tile_count ? set->tiles[gid - set->first_gid] : NULL;
}

const lt_map_tileset *lti_map_listed_tileset(const lti_map_loader *loader, lt_map_cell cell)
{
    return find_tileset(loader->map->tilesets, loader->listed_tilesets, cell & LT_MAP_GID);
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

/* How many tiles fit along a side of a sheet. */
static int64_t tiles_along(int side, int tile, int margin, int spacing)
{
    return side >= margin + tile ? (side - margin + spacing) / (tile + spacing) : 0;
}

/* The tiles of a tileset that is one image. As in Tiled, the picture is cut at the size that it has
 * now. Tiles that it has lost stay, with no picture, so the rules never depend on the art. */
static lt_map_tile **cut_sheet(lti_map_loader *loader, const lti_map_node *node,
                               lt_map_tileset *set)
{
    const int most = LTI_MAP_MAX_PIXELS;
    const lt_map_image *image = set->image;
    int margin = lti_map_int(loader, node, "margin", 0, 0, most);
    int spacing = lti_map_int(loader, node, "spacing", 0, 0, most);
    int64_t columns = tiles_along(image->width, set->tile_width, margin, spacing);
    int64_t count = columns * tiles_along(image->height, set->tile_height, margin, spacing);
    if (image->width == 0 || image->height == 0) {
        if (!lti_map_value(node, "columns", NULL))
            lti_map_fail(loader, node,
                         "the size of %s is not given, nor is it a PNG or JPEG file to be found",
                         image->path);
        columns = lti_map_int(loader, node, "columns", 0, 1, LTI_MAP_MAX_TILES);
        count = lti_map_int(loader, node, "tilecount", -1, 0, LTI_MAP_MAX_TILES);
    }
    int width = lti_map_int(loader, lti_map_child(node, "image"), "width", 0, 0, most);
    int height = lti_map_int(loader, lti_map_child(node, "image"), "height", 0, 0, most);
    int64_t stated = count;
    if (width > 0 && height > 0)
        stated = tiles_along(width, set->tile_width, margin, spacing) *
                 tiles_along(height, set->tile_height, margin, spacing);
    ((lti_map_tileset *)set)->stated_count = (size_t)stated;

    lt_map_tile **tiles = make_table(loader, node, set, count > stated ? count : stated);
    for (int id = 0; (size_t)id < set->tile_count; id++) {
        tiles[id] = make_tile(loader, set, id);
        if (!tiles[id])
            return NULL;
        tiles[id]->source = (lt_rect){ 0, 0, (float)set->tile_width, (float)set->tile_height };
        if (id >= count) {
            tiles[id]->image = NULL;
            continue;
        }
        int64_t column = id % columns, row = id / columns;
        tiles[id]->source.x = (float)(margin + column * (set->tile_width + spacing));
        tiles[id]->source.y = (float)(margin + row * (set->tile_height + spacing));
    }
    return tiles;
}

static int read_id(lti_map_loader *loader, const lti_map_node *node, const char *name)
{
    return lti_map_int(loader, node, name, -1, 0, LTI_MAP_MAX_TILES - 1);
}

static void read_picture(lti_map_loader *loader, const lti_map_node *node, lt_map_tile *tile)
{
    lti_map_image_use use =
        lti_map_child(node, "objectgroup") ? LTI_MAP_SOLID_TILE : LTI_MAP_ONE_TILE;
    const lt_map_image *image = lti_map_read_image(loader, lti_map_child(node, "image"), use);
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
    ((lti_map_tileset *)set)->stated_count = (size_t)count;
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
        if (frame->tile)
            continue;
        lti_map_warn(loader, at,
                     "tile id %d in the animation of tile %d is gone, so that frame is blank", id,
                     tile->id);
        lt_map_tile *blank = make_tile(loader, set, id);
        if (blank)
            blank->image = NULL;
        frame->tile = blank;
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
    set->image = lti_map_read_image(loader, lti_map_child(node, "image"), LTI_MAP_SHEET);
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
    lt_map_tileset *set = lti_map_keep(loader, 1, sizeof(lti_map_tileset));
    if (!set)
        return NULL;
    set->first_gid = first_gid;
    set->path = lti_map_path(loader, node->file, lti_map_value(node, "source", ""));
    const lti_map_node *body = *set->path ? lti_map_open(loader, node, set->path, "tileset") : node;
    if (body)
        read_body(loader, body, set);
    return !loader->failed && add_to_map(loader, set) ? set : NULL;
}
