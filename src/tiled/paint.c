/* A whole map's tile layers as pixels in memory, laid out and blended as tmxrasterizer does it. */
#include "tiled/map.h"

#include <latido/io.h>

#include <string.h>

typedef struct picture {
    uint8_t *pixels;
    int width, height;
} picture;

typedef struct painter {
    const lt_map *map;
    const lt_map_layer *layer;
    picture canvas;
    picture *pictures; /* by the image's index; each is read when it is first needed */
    lt_vec2 shift;     /* from the corner of the map's area to the canvas */
    lt_map_area area;
} painter;

static void blend(uint8_t *under, const uint8_t *over, lt_color tint, float opacity)
{
    if (over[3] == 255 && tint == LT_WHITE && opacity == 1) {
        memcpy(under, over, 4);
        return;
    }
    float own_alpha = (float)over[3] / 255, alpha = own_alpha * opacity;
    float rest = (float)under[3] / 255 * (1 - alpha);
    if (alpha <= 0)
        return;
    for (int i = 0; i < 3; i++) {
        float value = over[i];
        if (tint != LT_WHITE) /* Tiled tints a pixel as it would look over white */
            value = lt_lerp(255, value, own_alpha) * (float)(tint >> (24 - 8 * i) & 255) / 255;
        under[i] = (uint8_t)((value * alpha + (float)under[i] * rest) / (alpha + rest) + 0.5f);
    }
    under[3] = (uint8_t)((alpha + rest) * 255 + 0.5f);
}

/* The nearest edge of a pixel, from 0 to the limit. */
static int pixel_edge(float at, int limit)
{
    return (int)lt_clamp(floorf(at + 0.5f), 0, (float)limit);
}

static void paint_picture(painter *p, const picture *from, lt_rect source, lt_rect to,
                          lt_map_cell cell)
{
    const picture *canvas = &p->canvas;
    lt_color tint = p->layer->tint;
    float opacity = p->layer->opacity * (float)(tint & 255) / 255;
    to.x = floorf(to.x + 0.5f);
    to.y = floorf(to.y + 0.5f);
    int left = pixel_edge(to.x, canvas->width), right = pixel_edge(to.x + to.width, canvas->width);
    int bottom = pixel_edge(to.y + to.height, canvas->height);
    for (int y = pixel_edge(to.y, canvas->height); y < bottom; y++) {
        uint8_t *row = canvas->pixels + (size_t)y * (size_t)canvas->width * 4;
        for (int x = left; x < right; x++) {
            lt_vec2 part = { ((float)x - to.x + 0.5f) / to.width,
                             ((float)y - to.y + 0.5f) / to.height };
            part.x = cell & LT_MAP_FLIP_X ? 1 - part.x : part.x;
            part.y = cell & LT_MAP_FLIP_Y ? 1 - part.y : part.y;
            if (cell & LT_MAP_FLIP_DIAGONAL)
                part = (lt_vec2){ part.y, part.x };
            float u = source.x + part.x * source.width, v = source.y + part.y * source.height;
            if (u >= 0 && v >= 0 && u < (float)from->width && v < (float)from->height)
                blend(row + (size_t)x * 4,
                      from->pixels + ((size_t)v * (size_t)from->width + (size_t)u) * 4, tint,
                      opacity);
        }
    }
}

static bool paint_cell(void *user, int column, int row, lt_map_cell cell)
{
    painter *p = user;
    const lt_map_tile *tile = lt_map_find_tile(p->map, cell);
    tile = tile ? lt_map_tile_at_time(tile, 0) : NULL;
    if (!tile || !tile->image)
        return true;
    picture *from = &p->pictures[((const lti_map_image *)tile->image)->index];
    if (!from->pixels)
        from->pixels = lti_map_image_pixels(tile->image, &from->width, &from->height);
    if (!from->pixels)
        return lt_fail("%s: tileset \"%.80s\": %s", p->map->path, tile->tileset->name, lt_error());

    lt_rect source =
        lti_map_tile_source(tile, (lt_vec2){ (float)from->width, (float)from->height });
    lt_rect to = lti_map_place_tile(p->map, tile->tileset, (lt_vec2){ source.width, source.height },
                                    cell, column - p->area.column, row - p->area.row);
    to.x += p->shift.x + p->layer->offset.x;
    to.y += p->shift.y + p->layer->offset.y;
    paint_picture(p, from, source, to, cell);
    return true;
}

/* The canvas has room for every layer's offset, that of a hidden layer too. */
static bool make_canvas(painter *p)
{
    const lt_map *map = p->map;
    lt_vec2 after = { 0, 0 };
    for (size_t i = 0; i < map->layer_count; i++) {
        lt_vec2 offset = map->layers[i]->offset;
        if (map->layers[i]->kind == LT_MAP_GROUP_LAYER)
            continue;
        p->shift.x = fmaxf(p->shift.x, ceilf(-offset.x));
        p->shift.y = fmaxf(p->shift.y, ceilf(-offset.y));
        after = (lt_vec2){ fmaxf(after.x, ceilf(offset.x)), fmaxf(after.y, ceilf(offset.y)) };
    }
    p->area = map->area.columns > 0 ? map->area : (lt_map_area){ 0, 0, 1, 1 };
    double width = (double)p->area.columns * map->tile_width + p->shift.x + after.x;
    double height = (double)p->area.rows * map->tile_height + p->shift.y + after.y;
    if (width * height > LT_MAX_IMAGE_FILE_AREA)
        return lt_fail("%s: a picture of %.0f x %.0f is past the limit of %d pixels", map->path,
                       width, height, LT_MAX_IMAGE_FILE_AREA);
    p->canvas = (picture){ lt_alloc((size_t)(width * height), 4), (int)width, (int)height };
    return p->canvas.pixels != NULL;
}

uint8_t *lt_map_paint(const lt_map *map, int *width, int *height)
{
    painter p = { .map = map };
    if (!lti_map_require_orthogonal(map, "draw") || !make_canvas(&p))
        return NULL;
    int image_count = ((const lti_map *)map)->image_count;
    p.pictures = lt_alloc((size_t)image_count, sizeof *p.pictures);
    bool ok = p.pictures != NULL;
    for (size_t i = 0; ok && i < map->layer_count; i++) {
        p.layer = map->layers[i];
        if (p.layer->visible)
            ok = lti_map_visit(map, p.layer, p.layer->area, paint_cell, &p);
    }
    for (int i = 0; p.pictures && i < image_count; i++)
        lt_free(p.pictures[i].pixels);
    lt_free(p.pictures);
    if (!ok) {
        lt_free(p.canvas.pixels);
        return NULL;
    }
    *width = p.canvas.width;
    *height = p.canvas.height;
    return p.canvas.pixels;
}
