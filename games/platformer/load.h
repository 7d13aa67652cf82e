/* From Tiled maps to levels. docs/maps.md gives the rules for those who make them. */
#ifndef PLATFORMER_LOAD_H
#define PLATFORMER_LOAD_H

#include "level.h"

#include <latido/tiled.h>

/* A map, and the memory behind the level that was made from it. */
typedef struct stage {
    lt_map *map;
    float scale;       /* units for each pixel of the map */
    role **tile_roles; /* by tileset and id: reading words for every cell would be slow */
    uint16_t *cells;
    lt_block *blocks;
} stage;

/* Fills a stage and a level that are zeroed, but for is_v1. Call free_level() even if it fails. */
bool load_level(stage *s, level *l, const char *path);
void free_level(stage *s, level *l);

/* ground.c. Makes the grid, once the level has its ladders and hazards. */
bool make_ground(stage *s, level *l);

/* Where the player starts on a map that does not say. */
lt_vec2 find_start(const level *l);

/* The right end of the last place where one can stand. */
float find_finish(const level *l);

/* A start that lies inside the ground, moved up to the surface. */
lt_vec2 dig_out(const level *l, lt_vec2 foot);

/* roles.c. The first fills a stage's tile_roles, for tile_role(). */
bool read_tile_roles(stage *s);
role layer_role(const lt_map_layer *layer);
role tile_role(const stage *s, const lt_map_tile *tile, role of_layer);
role object_role(const lt_map_object *object, role of_layer);

#endif
