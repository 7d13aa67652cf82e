/* The images that tilesets and layers name, and where a tile's picture goes. */
#include "tiled/loader.h"

#include <latido/io.h>

#include <string.h>

enum {
    MOST_MEASURED = 512 << 20, /* bytes; past that, stated sizes are believed */
    PNG_WIDTH_AT = 16,         /* the height follows; both take four bytes, high first */
    PNG_HEADER_SIZE = 24,
    JPEG_HEIGHT_AT = 5, /* in a frame's segment; the width follows, and both take two bytes */
    JPEG_FRAME_SIZE = 9,
    JPEG_BASELINE = 0xC0,
    JPEG_PROGRESSIVE = 0xC2
};

static int two_bytes(const uint8_t *at)
{
    return at[0] << 8 | at[1];
}

static void read_size(const uint8_t *bytes, size_t size, int *width, int *height)
{
    if (size >= PNG_HEADER_SIZE && memcmp(bytes, "\x89PNG", 4) == 0) {
        const uint8_t *png = bytes + PNG_WIDTH_AT;
        *width = two_bytes(png) ? 0 : two_bytes(png + 2);
        *height = two_bytes(png + 4) ? 0 : two_bytes(png + 6);
    } else if (size >= 2 && memcmp(bytes, "\xFF\xD8", 2) == 0) {
        for (size_t at = 2; at + JPEG_FRAME_SIZE <= size && bytes[at] == 0xFF;
             at += 2 + (size_t)two_bytes(bytes + at + 2)) {
            if (bytes[at + 1] >= JPEG_BASELINE && bytes[at + 1] <= JPEG_PROGRESSIVE) {
                *height = two_bytes(bytes + at + JPEG_HEIGHT_AT);
                *width = two_bytes(bytes + at + JPEG_HEIGHT_AT + 2);
            }
        }
    }
}

/* 0 if the picture is not there: a server may have only the map. */
static lt_vec2 measure(lti_map_loader *loader, const char *path, bool is_needed)
{
    size_t size = 0;
    int width = 0, height = 0;
    uint8_t *bytes = is_needed || loader->measured < MOST_MEASURED
                         ? loader->read(loader->user, path, LTI_MAP_MAX_FILE_SIZE, &size)
                         : NULL;
    if (bytes && (!is_needed || lti_map_charge(loader, size, 1)))
        read_size(bytes, size, &width, &height);
    loader->measured += bytes && !is_needed ? size : 0;
    lt_free(bytes);
    bool is_sound =
        width > 0 && height > 0 && width <= LTI_MAP_MAX_PIXELS && height <= LTI_MAP_MAX_PIXELS;
    return is_sound ? (lt_vec2){ (float)width, (float)height } : (lt_vec2){ 0, 0 };
}

const lt_map_image *lti_map_read_image(lti_map_loader *loader, const lti_map_node *node,
                                       lti_map_image_use use)
{
    const char *source = lti_map_value(node, "source", "");
    if (!*source) {
        if (lti_map_child(node, "data"))
            lti_map_fail(loader, node, "its image is embedded in the file; save it as a PNG");
        return NULL;
    }
    lt_map_image image = { .path = lti_map_path(loader, node->file, source) };
    image.width = lti_map_int(loader, node, "width", 0, 0, LTI_MAP_MAX_PIXELS);
    image.height = lti_map_int(loader, node, "height", 0, 0, LTI_MAP_MAX_PIXELS);
    image.transparent = lti_map_color(loader, node, "trans", 0);
    lt_vec2 stated = { (float)image.width, (float)image.height }, found = { 0, 0 };
    uint64_t hash = lt_hash(0, image.path, strlen(image.path));
    lti_map_image **recent = &loader->recent_images[hash % LTI_MAP_RECENT_IMAGES];
    lti_map_image *known = *recent;
    known = known && strcmp(known->data.path, image.path) == 0 ? known : NULL;

    /* Old files, and some that other programs write, leave an image's size out. */
    bool has_size = image.width > 0 && image.height > 0;
    if (!loader->failed && use != LTI_MAP_BACKDROP && !(use == LTI_MAP_ONE_TILE && has_size))
        found = known && known->found.x > 0 ? known->found : measure(loader, image.path, !has_size);
    if (found.x > 0 && (use == LTI_MAP_SHEET || !has_size)) {
        image.width = (int)found.x;
        image.height = (int)found.y;
    }

    /* A collection may cut hundreds of tiles from one picture, which should be loaded once. */
    if (known && known->data.width == image.width && known->data.height == image.height &&
        known->data.transparent == image.transparent) {
        known->found = found.x > 0 ? found : known->found;
        return &known->data;
    }
    if (has_size && found.x > 0 && (found.x != stated.x || found.y != stated.y))
        lti_map_warn(
            loader, node,
            "%s was %.0f x %.0f pixels and is now %.0f x %.0f; save the tileset again in Tiled",
            image.path, (double)stated.x, (double)stated.y, (double)found.x, (double)found.y);

    lti_map_image *added = lti_map_keep(loader, 1, sizeof *added);
    if (!added)
        return NULL;
    *added = (lti_map_image){ image, loader->map->image_count++, found, loader->map->images };
    loader->map->images = *recent = added;
    return &added->data;
}

uint8_t *lti_map_image_pixels(const lt_map_image *image, int *width, int *height)
{
    uint8_t *pixels = lt_pixels_read(image->path, width, height);
    size_t count = pixels && image->transparent ? (size_t)*width * (size_t)*height : 0;
    for (uint8_t *p = pixels; count > 0; count--, p += 4)
        if (LT_RGB(p[0], p[1], p[2]) == (image->transparent | 255))
            memset(p, 0, 4);
    return pixels;
}

lt_rect lti_map_tile_source(const lt_map_tile *tile, lt_vec2 picture_size)
{
    const lt_map_image *image = tile->image;
    lt_rect source = tile->source;
    bool is_whole = !tile->tileset->image && source.x == 0 && source.y == 0 &&
                    (image->width == 0 || (source.width == (float)image->width &&
                                           source.height == (float)image->height));
    return is_whole && picture_size.x > 0 ? (lt_rect){ 0, 0, picture_size.x, picture_size.y }
                                          : source;
}

lt_rect lti_map_place_tile(const lt_map *map, const lt_map_tileset *set, lt_vec2 size,
                           lt_map_cell cell, int column, int row)
{
    lt_vec2 grid = { (float)map->tile_width, (float)map->tile_height };
    lt_vec2 room = size, offset = set->offset;
    if (set->fill_cell && size.x > 0 && size.y > 0) {
        lt_vec2 scale = { grid.x / size.x, grid.y / size.y };
        if (set->keep_aspect)
            scale.x = scale.y = fminf(scale.x, scale.y);
        room = grid;
        size = (lt_vec2){ size.x * scale.x, size.y * scale.y };
        offset = (lt_vec2){ offset.x * scale.x, offset.y * scale.y };
    }
    if (cell & LT_MAP_FLIP_DIAGONAL) {
        room = (lt_vec2){ room.y, room.x };
        size = (lt_vec2){ size.y, size.x };
    }
    /* A picture stands on the bottom left corner of its cell. */
    return (lt_rect){ (float)column * grid.x + offset.x + (room.x - size.x) / 2,
                      (float)(row + 1) * grid.y + offset.y - (room.y + size.y) / 2, size.x,
                      size.y };
}
