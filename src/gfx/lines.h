/* Laying text out in lines. Layout is in ems, so it is the same in any window. */
#ifndef LATIDO_GFX_LINES_H
#define LATIDO_GFX_LINES_H

#include "gfx/font.h"

/* Walks along a line, a character at a time. */
typedef struct lti_cursor {
    const lt_gfx *gfx;
    lt_font font;
    const char *text; /* what is still to be read */
    float x;          /* the end of what has been read */
    uint32_t character;
    lti_letter letter; /* no face if there is nothing to draw */
    float letter_x;
} lti_cursor;

typedef struct lti_line {
    const char *start, *end;
    const char *next; /* NULL after the last line */
    float width;
} lti_line;

/* Its measures are in the style's units. */
typedef struct lti_text_layout {
    const lt_gfx *gfx;
    lt_text_style style; /* with its defaults filled in */
    float ascent, line_height, line_step;
} lti_text_layout;

lti_text_layout lti_lines_lay_out(const lt_gfx *gfx, const lt_text_style *given);
lti_line lti_lines_read(const lti_text_layout *layout, const char *text);
lt_vec2 lti_lines_measure(const lti_text_layout *layout, const char *text);
void lti_cursor_step(lti_cursor *cursor);

#endif
