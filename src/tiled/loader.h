/* What the parts of the map loader share. Either format is first parsed into a tree of nodes in the
 * shape of TMX, and one reader turns that into a map. The first failure sticks: later calls do
 * nothing and return their fallback, so a reader checks `failed` only where it must stop. */
#ifndef LATIDO_TILED_LOADER_H
#define LATIDO_TILED_LOADER_H

#include "tiled/map.h"

/* The limits that docs/maps.md states. */
enum {
    LTI_MAP_MAX_FILE_SIZE = 128 << 20,
    LTI_MAP_MAX_MEMORY = 512 << 20, /* all that is read and built, cells apart */
    LTI_MAP_MAX_FILES = 1024,
    LTI_MAP_MAX_LAYER_CELLS = 4096 * 4096,
    LTI_MAP_MAX_CELLS = 4 * LTI_MAP_MAX_LAYER_CELLS,
    LTI_MAP_MAX_COORDINATE = 1000000, /* in cells */
    LTI_MAP_MAX_PIXELS = 32768,       /* a side of a tile or of a picture */
    LTI_MAP_MAX_NUMBER = 1000000000,  /* leaves sums and products finite as floats */
    LTI_MAP_MAX_TILES = 1 << 20,
    LTI_MAP_MAX_DEPTH = 100 /* of elements, and of templates that use templates */
};

enum {
    LTI_MAP_RECENT_IMAGES = 256
};

typedef struct lti_map_attribute {
    const char *name, *value;
    struct lti_map_attribute *next;
} lti_map_attribute;

typedef struct lti_map_node {
    const char *kind; /* the element's name in TMX */
    const char *text; /* never NULL */
    const char *file;
    unsigned long line; /* 0 where the parser does not tell */
    lti_map_attribute *attributes;
    struct lti_map_node *parent, *first, *last, *next;
} lti_map_node;

typedef struct lti_map_template {
    const char *path;
    const lt_map_object *object; /* NULL while it is being read */
    struct lti_map_template *next;
} lti_map_template;

typedef struct lti_map_loader {
    lti_map *map;
    lt_map_read_fn read;
    void *user;
    lti_arena scratch; /* the nodes, freed when loading ends */
    lti_map_template *templates;
    lti_map_image *recent_images[LTI_MAP_RECENT_IMAGES]; /* by the hash of the path */
    size_t memory, cells, stated_cells, tiles;           /* used so far, against the limits */
    size_t measured; /* bytes of pictures read only to check their stated sizes */
    int files, template_depth, warnings;
    size_t listed_tilesets; /* those that the map itself names; a template may add more */
    bool failed;
} lti_map_loader;

/* node.c. Fails with the node's file, line and name before the cause; node may be NULL. */
bool lti_map_fail(lti_map_loader *loader, const lti_map_node *node, const char *format, ...)
    LT_PRINTF(3, 4);
void lti_map_warn(lti_map_loader *loader, const lti_map_node *node, const char *format, ...)
    LT_PRINTF(3, 4);
lti_map_node *lti_map_add_node(lti_map_loader *loader, lti_map_node *parent, const char *kind);
void lti_map_add_attribute(lti_map_loader *loader, lti_map_node *node, const char *name,
                           const char *value);
bool lti_map_is(const lti_map_node *node, const char *kind);
size_t lti_map_count(const lti_map_node *node, const char *kind);

/* These take a NULL node as one with no children and no attributes. */
const lti_map_node *lti_map_child(const lti_map_node *node, const char *kind);
const char *lti_map_value(const lti_map_node *node, const char *name, const char *fallback);
bool lti_map_value_is(const lti_map_node *node, const char *name, const char *value);

/* values.c. Reads a decimal number whatever the locale; returns its end, or NULL. */
const char *lti_map_parse_number(const char *text, double *number);
const char *lti_map_skip_space(const char *text);
double lti_map_number(lti_map_loader *loader, const lti_map_node *node, const char *name,
                      double fallback);
float lti_map_float(lti_map_loader *loader, const lti_map_node *node, const char *name,
                    float fallback);
int lti_map_int(lti_map_loader *loader, const lti_map_node *node, const char *name, int fallback,
                int low, int high);
bool lti_map_bool(lti_map_loader *loader, const lti_map_node *node, const char *name,
                  bool fallback);
lt_color lti_map_color(lti_map_loader *loader, const lti_map_node *node, const char *name,
                       lt_color fallback);

/* A copy that lives as long as the map; the fallback must too. */
const char *lti_map_string(lti_map_loader *loader, const lti_map_node *node, const char *name,
                           const char *fallback);

/* Tiled has called it both "type" and "class". */
const char *lti_map_class(lti_map_loader *loader, const lti_map_node *node, const char *fallback);

/* memory.c. Room is zeroed. Strings come back as "" on failure, and room as NULL. */
bool lti_map_charge(lti_map_loader *loader, size_t count, size_t item_size);
void *lti_map_keep(lti_map_loader *loader, size_t count, size_t item_size);
void *lti_map_scratch(lti_map_loader *loader, size_t count, size_t item_size);
const char *lti_map_keep_text(lti_map_loader *loader, const char *text);
const char *lti_map_scratch_text(lti_map_loader *loader, const char *text, size_t length);

/* files.c. A path as a file writes it, made into one to open. It lives as long as the map. */
const char *lti_map_path(lti_map_loader *loader, const char *from_file, const char *written);

/* The root of a file, which must be of this kind. `user` is the node that names the file. */
const lti_map_node *lti_map_open(lti_map_loader *loader, const lti_map_node *user, const char *path,
                                 const char *kind);

/* xml.c and json.c add a file's root to `document`. JSON need not say what kind of file it is. */
void lti_map_parse_xml(lti_map_loader *loader, lti_map_node *document, const char *text,
                       size_t size);
void lti_map_parse_json(lti_map_loader *loader, lti_map_node *document, const char *text,
                        const char *kind);

/* json_numbers.c. A copy for lt_free in which numbers are strings that start with the mark. */
#define LTI_MAP_NUMBER_MARK '\x01'
char *lti_map_quote_numbers(lti_map_loader *loader, const lti_map_node *document, const char *text);

/* decode.c. `data` says how the text of `node`, which is itself or a chunk, is encoded. */
bool lti_map_decode_cells(lti_map_loader *loader, const lti_map_node *data,
                          const lti_map_node *node, lt_map_cell *cells, size_t count);
const char *lti_map_parse_cell(const char *text, lt_map_cell *cell);

typedef enum lti_map_image_use {
    LTI_MAP_BACKDROP,   /* its size is not needed */
    LTI_MAP_ONE_TILE,   /* it is measured if its size is not stated */
    LTI_MAP_SOLID_TILE, /* it is also measured to place its collision shapes */
    LTI_MAP_SHEET       /* it is always measured, since its width decides where each tile is */
} lti_map_image_use;

/* The readers of each part of a map. */
lt_map_properties lti_map_read_properties(lti_map_loader *loader, const lti_map_node *owner);
lt_map_properties lti_map_inherit(lti_map_loader *loader, lt_map_properties own,
                                  lt_map_properties base);
const lt_map_image *lti_map_read_image(lti_map_loader *loader, const lti_map_node *node,
                                       lti_map_image_use use);
const lt_map_tileset *lti_map_read_tileset(lti_map_loader *loader, const lti_map_node *node,
                                           uint32_t first_gid);
lt_map_objects lti_map_read_objects(lti_map_loader *loader, const lti_map_node *group);
void lti_map_count_cells(lti_map_loader *loader, const lti_map_node *layer);
void lti_map_read_cells(lti_map_loader *loader, const lti_map_node *node, lti_map_layer *layer);
void lti_map_read_layers(lti_map_loader *loader, const lti_map_node *root);

/* The tile of a cell among the tilesets that the map lists, or NULL. */
const lt_map_tile *lti_map_listed_tile(const lti_map_loader *loader, lt_map_cell cell);

/* The one of them whose ids a cell is among, or has been; NULL if it is below them all. */
const lt_map_tileset *lti_map_listed_tileset(const lti_map_loader *loader, lt_map_cell cell);

#endif
