/* A tile as the mover sees it: a block in each cell that its collision shapes reach. */
#ifndef LATIDO_TILED_FIT_H
#define LATIDO_TILED_FIT_H

#include "tiled/map.h"

typedef struct lti_map_piece {
    int column, row; /* from the tile's own cell */
    lt_block block;  /* may be empty */
} lti_map_piece;

typedef struct lti_map_fit {
    lti_map_piece *pieces; /* for lt_free */
    size_t count;
    bool is_plain; /* it is drawn exactly on its own cell, and its shapes keep to that */
} lti_map_fit;

/* Replaces a fit, which may be zeroed, with that of a tile that is drawn `shift` pixels away from
 * where its tileset puts it. */
bool lti_map_fit_tile(const lt_map *map, lt_map_cell cell, lt_vec2 shift, lti_map_fit *fit);

/* The same as if the tile were drawn exactly on its cell, with its shapes cut off there. */
bool lti_map_squeeze_tile(const lt_map *map, lt_map_cell cell, lti_map_fit *fit);

/* One block that covers two. */
lt_block lti_map_merge_blocks(lt_block a, lt_block b);

/* How far a tileset's offset moves its tiles, in pixels. */
lt_vec2 lti_map_tile_offset(const lt_map *map, const lt_map_tile *tile);

#endif
