/* Maps from the Tiled editor, in TMX or JSON. Link latido::tiled.
 *
 * lt_map_load() reads a map with its tilesets and templates into plain structs. It opens no window
 * and decodes no picture, and the map never changes, so the rules may read it as level data. From a
 * map come a grid for the mover, and the art that draws it.
 *
 * The map owns everything that it points to, and its strings are UTF-8, never NULL. Only the
 * library makes the structs that are reached through a pointer each, so later versions may add
 * fields at their ends. Lengths are pixels, and y points down. What Tiled calls a class is `type`
 * here.
 *
 * A call that is given the NULL of a failed load returns NULL, and lt_error() keeps the cause. */
#ifndef LATIDO_TILED_H
#define LATIDO_TILED_H

#include <latido/assets.h>
#include <latido/frame.h>
#include <latido/mover.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Custom properties ---- */

typedef enum lt_map_property_type {
    LT_MAP_STRING,
    LT_MAP_INT,
    LT_MAP_FLOAT,
    LT_MAP_BOOL,
    LT_MAP_COLOR,
    LT_MAP_FILE,
    LT_MAP_OBJECT, /* its number is an id for lt_map_find_object() */
    LT_MAP_CLASS,
    LT_MAP_LIST
} lt_map_property_type;

/* Sorted by name, except for the items of a list, which have none. */
typedef struct lt_map_properties {
    const struct lt_map_property *items;
    size_t count;
} lt_map_properties;

typedef struct lt_map_property {
    const char *name;
    lt_map_property_type type;
    lt_color color;
    double number;             /* of an int, float, object or bool (0 or 1) */
    const char *text;          /* the value as written, whatever the type; "" for a class or list */
    const char *path;          /* of a file, ready to open */
    const char *custom_type;   /* the name of the user's enum or class */
    lt_map_properties members; /* of a list, or those of a class that differ from its defaults */
} lt_map_property;

/* NULL if there is none of that name. */
LT_API const lt_map_property *lt_map_property_find(lt_map_properties properties, const char *name);

/* A property's value, or the fallback if it is missing or cannot be read that way. A string such as
 * "10" or "true" counts, since a designer may not have chosen the type. */
LT_API double lt_map_property_number(lt_map_properties properties, const char *name,
                                     double fallback);
LT_API bool lt_map_property_bool(lt_map_properties properties, const char *name, bool fallback);
LT_API const char *lt_map_property_text(lt_map_properties properties, const char *name,
                                        const char *fallback);

/* ---- Tiles and objects ---- */

/* A tile's global id and its flips, as Tiled saves them; 0 is no tile. The diagonal flip swaps x
 * and y and is done first, which is how a tile is turned. */
typedef uint32_t lt_map_cell;

#define LT_MAP_FLIP_X 0x80000000u
#define LT_MAP_FLIP_Y 0x40000000u
#define LT_MAP_FLIP_DIAGONAL 0x20000000u
#define LT_MAP_TURN_HEXAGON 0x10000000u /* by 120 degrees, on a hexagonal map */
#define LT_MAP_GID 0x0fffffffu

typedef struct lt_map_image {
    const char *path;     /* ready to open */
    int width, height;    /* a sheet's as found, others' as stated; 0 if not known */
    lt_color transparent; /* pixels of this colour are not drawn; 0 if there is none */
} lt_map_image;

typedef enum lt_map_shape {
    LT_MAP_RECTANGLE,
    LT_MAP_ELLIPSE,
    LT_MAP_CAPSULE,
    LT_MAP_POINT,
    LT_MAP_POLYGON,
    LT_MAP_POLYLINE,
    LT_MAP_TEXT,
    LT_MAP_TILE
} lt_map_shape;

typedef struct lt_map_text {
    const char *text, *font;
    float size;
    lt_color color;
    lt_vec2 align; /* in the object's box: (0, 0) is top left, (0.5, 0.5) the middle */
    bool wrap, bold, italic;
} lt_map_text;

/* What it does not set itself is filled in from its template and then from its tile. Positions are
 * in its layer, whose offset is not added; a collision shape's are in its tile's picture. */
typedef struct lt_map_object {
    int id;
    const char *name, *type;
    lt_map_shape shape;
    lt_vec2 position; /* as in Tiled: top left, but for a tile the point of its tileset's anchor */
    lt_vec2 size;
    float rotation; /* radians, clockwise about the position */
    lt_rect bounds; /* the upright box around it, whatever its shape, anchor and rotation */
    float opacity;
    bool visible;
    lt_map_cell cell;               /* 0 if it has no tile, or its tileset has lost that */
    const struct lt_map_tile *tile; /* NULL unless the shape is LT_MAP_TILE */
    const lt_map_text *text;        /* NULL unless the shape is LT_MAP_TEXT */
    const lt_vec2 *points;          /* of a polygon or polyline, from the position, unrotated */
    size_t point_count;
    lt_map_properties properties;
} lt_map_object;

/* In the file's order. */
typedef struct lt_map_objects {
    const lt_map_object *const *items;
    size_t count;
} lt_map_objects;

typedef struct lt_map_frame {
    const struct lt_map_tile *tile;
    int duration_ms;
} lt_map_frame;

typedef struct lt_map_tile {
    const struct lt_map_tileset *tileset;
    int id; /* in its tileset */
    const char *type;
    const lt_map_image *image; /* NULL for a tile with no picture */
    lt_rect source;            /* its part of the image */
    const lt_map_frame *frames;
    size_t frame_count;
    lt_map_objects shapes; /* from the collision editor */
    lt_map_properties properties;
} lt_map_tile;

typedef struct lt_map_tileset {
    const char *name, *type;
    const char *path; /* "" if it is embedded in the map */
    uint32_t first_gid;
    const lt_map_tile *const *tiles; /* by id; NULL where a collection has a gap */
    size_t tile_count;
    int tile_width, tile_height;
    const lt_map_image *image; /* NULL for a collection of images */
    lt_vec2 offset;            /* added when its tiles are drawn */
    lt_vec2 anchor;            /* of its tile objects: (0, 0) is top left, (0, 1) bottom left */
    bool fill_cell;            /* its tiles are drawn at the size of the map's cells */
    bool keep_aspect;          /* a stretched tile keeps its proportions */
    lt_map_properties properties;
} lt_map_tileset;

/* ---- Layers and the map ---- */

/* A rectangle of cells. On an infinite map it may start below 0. */
typedef struct lt_map_area {
    int column, row, columns, rows;
} lt_map_area;

typedef enum lt_map_layer_kind {
    LT_MAP_TILE_LAYER,
    LT_MAP_OBJECT_LAYER,
    LT_MAP_IMAGE_LAYER,
    LT_MAP_GROUP_LAYER
} lt_map_layer_kind;

typedef struct lt_map_layer {
    lt_map_layer_kind kind;
    int id;
    const char *name, *type;
    const struct lt_map_layer *group; /* NULL at the top */
    lt_map_properties properties;

    /* These five have those of its groups folded in. */
    lt_vec2 offset;
    lt_vec2 parallax; /* 1 moves with the world, 0 with the camera */
    float opacity;
    lt_color tint;
    bool visible;

    lt_map_area area;          /* a tile layer has no tiles outside it */
    size_t tile_count;         /* how many of its cells hold one */
    lt_map_objects objects;    /* an object layer's */
    const lt_map_image *image; /* an image layer's, or NULL */
    bool repeat_x, repeat_y;
} lt_map_layer;

typedef struct lt_map {
    const char *path, *type;
    const char *orientation; /* "orthogonal", "isometric", "staggered", "hexagonal"... */
    lt_map_area area;        /* of an infinite map: its tiles, rounded out to 16 cells */
    int tile_width, tile_height;
    bool infinite;
    bool stagger_x, stagger_even; /* of a staggered or hexagonal map; otherwise y, and odd */
    int hex_side;
    lt_color background; /* 0 if there is none */
    lt_vec2 parallax_origin;
    const lt_map_layer *const *layers; /* all of them, from the back; a group precedes its own */
    size_t layer_count;
    const lt_map_tileset *const *tilesets; /* by first_gid */
    size_t tileset_count;
    lt_map_properties properties;

    /* For a replay's level hash. It covers the map's data and no picture or image path, and is the
     * same on every platform, in any folder, and in either format. */
    uint64_t hash;
} lt_map;

/* Loads a map of any orientation, on any thread. A relative path is tried from the working folder
 * and then, like any asset's, from the executable's. The format is told from the content. NULL on
 * failure, with the file and the cause in lt_error(), which holds no control codes. docs/maps.md
 * states the limits. */
LT_API lt_map *lt_map_load(const char *path);

/* Works as lt_file_read() does: a file's bytes from lt_alloc() with a zero after them, or NULL. */
typedef void *(*lt_map_read_fn)(void *user, const char *path, size_t max_size, size_t *size);

/* The same, with every file read by the caller: from an archive, or only from a safe folder. */
LT_API lt_map *lt_map_load_with(const char *path, lt_map_read_fn read, void *user);

/* Accepts NULL. */
LT_API void lt_map_destroy(lt_map *map);

/* The first that matches, or NULL. */
LT_API const lt_map_layer *lt_map_find_layer(const lt_map *map, const char *name);
LT_API const lt_map_object *lt_map_find_object(const lt_map *map, int id);

/* 0 where there is no tile: outside the layer, in other kinds of layer, and in NULL, too. */
LT_API lt_map_cell lt_map_layer_cell(const lt_map_layer *layer, int column, int row);

/* NULL only for 0, and for an id that did not come from this map. */
LT_API const lt_map_tile *lt_map_find_tile(const lt_map *map, lt_map_cell cell);

/* The frame of a tile's animation at that time; the tile itself if it has none, or is NULL. */
LT_API const lt_map_tile *lt_map_tile_at_time(const lt_map_tile *tile, double seconds);

/* ---- Collision ---- */

/* Says what a tile is to the mover. `block` is what the tile suggests: solid, or the slope that
 * fits its collision shapes, and one-way if its class or a true property is "one_way". Return that,
 * another, or LT_BLOCK_EMPTY. For shapes that reach several cells it is called once for each piece,
 * always with the tile's own column and row. */
typedef lt_block (*lt_map_block_fn)(void *user, const lt_map_layer *layer, int column, int row,
                                    lt_block block);

/* A grid for the mover, as one block for lt_free() that does not need the map. Every tile layer
 * goes through `choose`, back to front, and the last block that is not empty stands; a piece of a
 * large or shifted tile is merged with whatever shares its cell. With NULL, every visible one is
 * solid. The grid takes the offset of the first layer that gives a block, and the tilesets' too if
 * all the tiles share one. Then, or if the map is infinite, it grows to hold large tiles. Fails on
 * a map that is not orthogonal, or whose area is over 4,096 x 4,096 cells. */
LT_API lt_grid *lt_map_make_grid(const lt_map *map, lt_map_block_fn choose, void *user);

/* The grid that release 1.0.0 made, for playing the recordings made with it: each tile is squeezed
 * into its own cell. */
LT_API lt_grid *lt_map_make_grid_v1(const lt_map *map, lt_map_block_fn choose, void *user);

/* ---- Drawing ---- */

/* A map's pictures, ready to draw. It needs the map, and is for the main thread only. */
typedef struct lt_map_art lt_map_art;

/* Reads the pictures before it returns. One that is missing is named in the log, and shows as a
 * chequerboard. Fails, naming the orientation, on a map that is not orthogonal. */
LT_API lt_map_art *lt_map_art_create(lt_gfx *gfx, const lt_map *map);

/* Call it while the gfx lives. Accepts NULL. */
LT_API void lt_map_art_destroy(lt_map_art *art);

/* Call it in the frame hook. Pictures that have been saved again are reloaded. True, once for each
 * change, if the map itself should be loaded again: its file, a tileset or a template has changed,
 * or a picture's size has. Accepts NULL. */
LT_API bool lt_map_art_refresh(lt_map_art *art, lt_assets *assets);

/* For a game that takes coins away and moves platforms. Either function may be NULL. */
typedef struct lt_map_filter {
    /* Gets each tile near the view, and returns what to draw in its place; 0 for nothing. */
    lt_map_cell (*cell)(void *user, const lt_map_layer *layer, int column, int row,
                        lt_map_cell cell);
    /* Gets each tile object in view, and says whether to draw it. */
    bool (*object)(void *user, const lt_map_layer *layer, const lt_map_object *object);
    void *user;
} lt_map_filter;

/* Draws what is in view of every visible layer: tiles, tile objects and images, with parallax and
 * animation. Set the camera first. filter may be NULL. */
LT_API void lt_draw_map(lt_frame *frame, const lt_map_art *art, const lt_map_filter *filter);

/* One visible layer, so that sprites can go between two. A group draws nothing by itself. */
LT_API void lt_draw_map_layer(lt_frame *frame, const lt_map_art *art, const lt_map_layer *layer,
                              const lt_map_filter *filter);

/* One tile, animated and flipped, filling a rectangle. A tint of 0 means white. */
LT_API void lt_draw_map_tile(lt_frame *frame, const lt_map_art *art, lt_map_cell cell, lt_rect rect,
                             lt_color tint);

/* The visible tile layers at full size on transparency, as Tiled's tmxrasterizer draws them: pixels
 * as in <latido/io.h>, for lt_free(). Needs no window. Fails on a map that is not orthogonal, on a
 * missing picture, and past LT_MAX_IMAGE_FILE_AREA. */
LT_API uint8_t *lt_map_paint(const lt_map *map, int *width, int *height);

#ifdef __cplusplus
}
#endif

#endif
