/* UTF-8 text in TrueType fonts, sharp at any size and zoom. Glyphs are made when first drawn.
 *
 * A character is looked for in the font, its fallbacks, and then the default font. One that none
 * has, and any invalid UTF-8, shows as a replacement mark. Text runs left to right, with kerning;
 * scripts that need shaping, such as Arabic, are not joined up. */
#ifndef LATIDO_TEXT_H
#define LATIDO_TEXT_H

#include <latido/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zero is the default font, which also stands in for one that is loading, broken or released. */
typedef struct lt_font {
    uint32_t id;
} lt_font;

/* A font from a copy of a static TrueType or OpenType file's bytes. Zero on failure. It is meant
 * for a game's own fonts: a file crafted to do harm is not caught. */
LT_API lt_font lt_font_create(lt_gfx *gfx, const void *bytes, size_t size);

/* Zero and stale handles are ignored. */
LT_API void lt_font_destroy(lt_gfx *gfx, lt_font font);

/* Says where to look next for characters that a font lacks; the default font can have a fallback
 * too. A fallback of zero removes it. False for a stale handle, or if they would form a circle. */
LT_API bool lt_font_set_fallback(lt_gfx *gfx, lt_font font, lt_font fallback);

/* Which part of each line is at the given x. */
typedef enum lt_align {
    LT_ALIGN_LEFT,
    LT_ALIGN_CENTER,
    LT_ALIGN_RIGHT
} lt_align;

/* Which part of the whole text is at the given y. */
typedef enum lt_anchor {
    LT_ANCHOR_TOP,
    LT_ANCHOR_MIDDLE,
    LT_ANCHOR_BASELINE, /* of the first line */
    LT_ANCHOR_BOTTOM
} lt_anchor;

typedef struct lt_text_style {
    lt_font font;
    float size;     /* of the font's em; 0 means 16 */
    lt_color color; /* 0 means white */
    lt_align align;
    lt_anchor anchor;
    float wrap_width;       /* lines break between words to fit; 0 means no wrapping */
    float line_spacing;     /* times the font's own; 0 means 1 */
    float outline;          /* its width, up to half the size; it lies outside what is measured */
    lt_color outline_color; /* 0 means black, as opaque as the text */
} lt_text_style;

/* "\n" and "\r\n" end a line; a tab is four spaces wide. A NULL style is all defaults. */
LT_API void lt_draw_text(lt_frame *frame, const lt_text_style *style, lt_vec2 at, const char *text);

/* The same, formatted as by printf. */
LT_API void lt_draw_textf(lt_frame *frame, const lt_text_style *style, lt_vec2 at,
                          const char *format, ...) LT_PRINTF(4, 5);

/* Lays out the whole text and draws its first `count` characters, so a dialogue can appear letter
 * by letter with every word in its final place. They are counted as by lt_utf8_next. */
LT_API void lt_draw_text_revealed(lt_frame *frame, const lt_text_style *style, lt_vec2 at,
                                  const char *text, int count);

/* The width of the longest line and the height of all lines. It does not depend on the window,
 * and needs no renderer. */
LT_API lt_vec2 lt_text_measure(lt_gfx *gfx, const lt_text_style *style, const char *text);

#ifdef __cplusplus
}
#endif

#endif
