/* One font file: its measures and the pictures of its glyphs. Measures are in ems. */
#ifndef LATIDO_GFX_FACE_H
#define LATIDO_GFX_FACE_H

#include <latido/base.h>

#include <SDL3/SDL_rect.h>

#define LTI_REPLACEMENT_MARK 0xfffdu

typedef struct lti_face {
    uint32_t serial; /* tells its glyphs from those of every other face, past or present */
    float ascent, descent, line_gap; /* none is negative in an ordinary font */
    int grid;                        /* a pixel font's own pixels to the em; 0 in any other */
    struct lti_truetype *truetype;   /* NULL for SDL's debug font */
} lti_face;

/* The embedded default font. Its size is 0 where the build found none. */
extern const unsigned char lti_default_font[];
extern const size_t lti_default_font_size;

/* The bytes must outlive the face; NULL gives SDL's debug font. NULL on failure. */
lti_face *lti_face_create(const unsigned char *bytes, size_t size, uint32_t serial);
void lti_face_destroy(lti_face *face);

/* 0 if it has none for the character. */
int lti_face_glyph(const lti_face *face, uint32_t character);
float lti_face_advance(const lti_face *face, int glyph);
float lti_face_kerning(const lti_face *face, int left, int right);

/* The pixels that a glyph covers at `size` pixels to the em, moved right by a part of a pixel. They
 * are counted from the pen's place on the baseline. */
SDL_Rect lti_face_box(const lti_face *face, int glyph, float size, float shift);

/* Writes a byte of coverage for each pixel of that box. */
void lti_face_render(const lti_face *face, int glyph, float size, float shift, uint8_t *coverage);

#endif
