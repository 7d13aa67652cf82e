/* Font handles, and the search for a character through their fallbacks. */
#ifndef LATIDO_GFX_FONT_H
#define LATIDO_GFX_FONT_H

#include "gfx/face.h"
#include "gfx/gfx.h"

typedef struct lti_letter {
    const lti_face *face;
    int glyph; /* 0 if no font has the character */
} lti_letter;

bool lti_fonts_init(lt_gfx *gfx);
void lti_fonts_free(lt_gfx *gfx);

/* The face that sets the height of this font's lines. */
const lti_face *lti_font_face(const lt_gfx *gfx, lt_font font);

lti_letter lti_font_find(const lt_gfx *gfx, lt_font font, uint32_t character);

#endif
