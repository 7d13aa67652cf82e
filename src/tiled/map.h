/* A loaded map from the inside. Each private struct starts with the public one. */
#ifndef LATIDO_TILED_MAP_H
#define LATIDO_TILED_MAP_H

#include <latido/tiled.h>

typedef struct lti_arena {
    struct lti_arena_page *pages;
    char *free;
    size_t left;
} lti_arena;

/* Zeroed and aligned for any type, or NULL. */
void *lti_arena_take(lti_arena *arena, size_t size);
void lti_arena_free(lti_arena *arena);

/* An infinite layer keeps only the blocks that hold a tile, so islands may lie far apart. The size
 * is Tiled's own, which makes the two agree on a map's bounds. */
enum {
    LTI_MAP_BLOCK = 16
};

typedef struct lti_map_block {
    int column, row; /* of its first cell */
    lt_map_cell cells[LTI_MAP_BLOCK * LTI_MAP_BLOCK];
} lti_map_block;

typedef struct lti_map_layer {
    lt_map_layer data;
    lt_map_cell *cells;     /* a finite layer's, row by row */
    lti_map_block **blocks; /* an infinite layer's: a hash table at most half full */
    size_t block_count, block_room;
    const lt_map_object **drawn; /* the tile objects, in the order of drawing */
    int drawn_count;
    /* A tree that keeps that order. The middle index of a range of `drawn` speaks for the whole
     * range, and the ranges on either side of it are its branches. */
    struct lti_map_span {
        lt_rect range; /* the box around them all */
        lt_rect own;   /* a copy of the middle one's bounds, which saves a cache miss */
    } * spans;
} lti_map_layer;

typedef struct lti_map_image {
    lt_map_image data;
    int index;     /* counts the map's images */
    lt_vec2 found; /* its size by its own file; 0 if that was not read */
    const struct lti_map_image *next;
} lti_map_image;

/* The map's own file, a tileset's or a template's. */
typedef struct lti_map_file {
    const char *path;
    const struct lti_map_file *next;
} lti_map_file;

typedef struct lti_map_tileset {
    lt_map_tileset data;
    size_t stated_count; /* of tiles, by the file: a sheet may have grown since it was saved */
} lti_map_tileset;

typedef struct lti_map {
    lt_map data;
    lti_arena arena;
    const lt_map_tileset **tilesets;
    const lti_map_image *images; /* the last one read */
    const lti_map_file *files;
    int image_count, file_count;
    bool draws_leftwards, draws_upwards;
    float reach; /* the farthest that any tile's picture strays from its cell, in pixels */
} lti_map;

const lt_map_tile *lti_map_find_tile(const lt_map_tileset *const *tilesets, size_t count,
                                     lt_map_cell cell);
uint64_t lti_map_hash(const lt_map *map);

/* The smallest area that covers both; an empty one counts for nothing. */
lt_map_area lti_map_join(lt_map_area a, lt_map_area b);

/* A point of an object, given from its position and before its rotation, in its layer. */
lt_vec2 lti_map_object_point(const lt_map_object *object, lt_vec2 point);

/* An object's rectangle from its position and before its rotation. */
lt_rect lti_map_object_box(const lt_map_object *object);

/* images.c. The pixels of an image, for lt_free, with its transparent colour taken out. */
uint8_t *lti_map_image_pixels(const lt_map_image *image, int *width, int *height);

/* A tile's part of its picture. A picture of its own may have changed size since it was saved. */
lt_rect lti_map_tile_source(const lt_map_tile *tile, lt_vec2 picture_size);

/* Where a picture of this size goes for a cell, before its layer's offset. */
lt_rect lti_map_place_tile(const lt_map *map, const lt_map_tileset *set, lt_vec2 size,
                           lt_map_cell cell, int column, int row);

/* Calls `visit` for each cell of a layer that holds a tile, within an area and in the map's order
 * of drawing, until it returns false. */
typedef bool (*lti_map_visit_fn)(void *user, int column, int row, lt_map_cell cell);
bool lti_map_visit(const lt_map *map, const lt_map_layer *layer, lt_map_area area,
                   lti_map_visit_fn visit, void *user);

/* Fails on NULL, and, naming the orientation, on a map that is not orthogonal. */
bool lti_map_require_orthogonal(const lt_map *map, const char *action);

#endif
