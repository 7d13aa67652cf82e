/* A map's pictures on the graphics card. */
#ifndef LATIDO_TILED_ART_H
#define LATIDO_TILED_ART_H

#include "tiled/map.h"

#include <latido/sprite.h>

enum {
    LTI_MAP_SIZES = 4 /* full, a half, a quarter and an eighth */
};

typedef struct lti_map_picture {
    lt_image sizes[LTI_MAP_SIZES]; /* zero where one could not be made */
    lt_vec2 size;                  /* of the first; (0, 0) if it is missing */
} lti_map_picture;

typedef struct lti_map_watched {
    char *path; /* absolute; NULL until it is first looked at */
    uint32_t revision;
} lti_map_watched;

struct lt_map_art {
    lt_gfx *gfx;
    const lt_map *map;
    lti_map_picture *pictures; /* by the image's index */
    lti_map_watched *watched;  /* the same, and then the map's files */
};

/* The copy of a picture that suits drawing a part of it at this many pixels to a texel. The part
 * becomes that of the copy. */
lt_image lti_map_choose_size(const lti_map_picture *picture, lt_rect *part, float magnification);

#endif
