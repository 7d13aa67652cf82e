/* A loaded flipbook from the inside. */
#ifndef LATIDO_TILED_ASEPRITE_BOOK_H
#define LATIDO_TILED_ASEPRITE_BOOK_H

#include "tiled/map.h"

#include <latido/aseprite.h>

typedef struct lti_flipbook {
    lt_flipbook data;
    lti_arena arena;
    const char *path;  /* absolute */
    uint32_t revision; /* of that file, once it is watched */
    bool is_watched;
} lti_flipbook;

/* Fills a zeroed flipbook from JSON in UTF-8, all but its paths and its hash. *image is the name of
 * its picture as written, or "". The error does not name the file. */
bool lti_aseprite_parse(lti_flipbook *book, const char *text, const char **image);

/* NULL for lack of memory. */
const char *lti_aseprite_keep_text(lti_flipbook *book, const char *text);

#endif
