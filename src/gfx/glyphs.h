/* The glyphs that have been drawn so far, each at a size, on pages of their own. */
#ifndef LATIDO_GFX_GLYPHS_H
#define LATIDO_GFX_GLYPHS_H

#include "gfx/atlas.h"
#include "gfx/font.h"

/* Sizes and shifts are counted in these parts of a pixel. */
#define LTI_GLYPH_STEPS 4

/* How a glyph is made. Its lengths are in LTI_GLYPH_STEPS. */
typedef struct lti_glyph_look {
    int size, shift;
    int outline; /* above 0, it is the glyph grown by this much */
    bool hollow; /* that outline leaves out what the glyph itself covers */
    bool hard;   /* no pixel is partly covered, and the outline's corners are square */
} lti_glyph_look;

typedef struct lti_glyph {
    uint64_t key; /* 0 in an empty entry */
    uint32_t look;
    lti_place place; /* no page if it is blank */
    int left, top;   /* of its place, from the pen */
} lti_glyph;

typedef struct lti_glyphs {
    lti_glyph *entries; /* a hash table; its capacity is a power of two */
    size_t count, capacity;
    uint8_t *pixels;
    size_t pixel_capacity;
    size_t spent; /* on large glyphs this frame, in pixels */
} lti_glyphs;

/* Finds or makes a glyph. The result lasts until the next call. NULL on failure. */
const lti_glyph *lti_glyphs_get(lti_glyphs *glyphs, lti_atlas *atlas, lti_letter letter,
                                lti_glyph_look look);

bool lti_glyphs_has(const lti_glyphs *glyphs, lti_letter letter, lti_glyph_look look);

/* Whether a large glyph can be made: it fits on a page and, if the frame is hurried, there is time
 * left. */
bool lti_glyphs_afford(lti_glyphs *glyphs, lti_letter letter, lti_glyph_look look, bool hurried);

/* Between frames: renews the time, and forgets them all if they take too many pages. */
void lti_glyphs_trim(lti_glyphs *glyphs, lti_atlas *atlas);

/* It can be used again. */
void lti_glyphs_free(lti_glyphs *glyphs, lti_atlas *atlas);

#endif
