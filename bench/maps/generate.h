/* Square maps of any size, as text in memory. */
#ifndef LATIDO_BENCH_MAPS_GENERATE_H
#define LATIDO_BENCH_MAPS_GENERATE_H

#include <latido/tiled.h>

enum {
    TILE = 16,
    PERIOD = 16 /* the pattern repeats, so that every map shows the same pictures */
};

typedef enum format {
    TMX_CSV,
    TMX_ZLIB,
    TMX_INFINITE,
    TMX_OBJECTS, /* an object with a property for each 16 cells, and no tiles */
    JSON_ARRAY,
    FORMATS
} format;

typedef struct text {
    char *bytes; /* for lt_free */
    size_t size, room;
} text;

extern const char *const format_names[FORMATS];

/* A full layer under one that is a quarter full. Exits if memory runs out. */
text generate_map(format f, int side);
lt_map *load_map_text(text *t);

#endif
