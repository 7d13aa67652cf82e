#include "gfx/lines.h"

#include "gfx/unicode.h"

#define DEFAULT_SIZE 16.0f
#define SPACES_IN_A_TAB 4

lti_text_layout lti_lines_lay_out(const lt_gfx *gfx, const lt_text_style *given)
{
    lt_text_style style = given ? *given : (lt_text_style){ 0 };
    style.size = style.size == 0 ? DEFAULT_SIZE : fmaxf(style.size, 0);
    style.color = style.color ? style.color : LT_WHITE;
    style.outline_color = style.outline_color ? style.outline_color : style.color & 255;
    const lti_face *face = lti_font_face(gfx, style.font);
    float height = (face->ascent + face->descent) * style.size;
    float step = height + face->line_gap * style.size;
    return (lti_text_layout){ gfx, style, face->ascent * style.size, height,
                              style.line_spacing > 0 ? step * style.line_spacing : step };
}

/* Folds the accents that follow a letter into it, since few fonts place loose ones well. */
static uint32_t read_composed(lti_cursor *c)
{
    uint32_t character = lt_utf8_next(&c->text);
    if (character == LT_UTF8_INVALID)
        return LTI_REPLACEMENT_MARK;
    while ((unsigned char)*c->text >= 0x80) {
        const char *after = c->text;
        uint32_t accent = lt_utf8_next(&after);
        uint32_t composed =
            lti_unicode_is_accent(accent) ? lti_unicode_compose(character, accent) : 0;
        if (!composed)
            break;
        character = composed;
        c->text = after;
    }
    return character;
}

void lti_cursor_step(lti_cursor *c)
{
    lti_letter previous = c->letter;
    c->character = read_composed(c);
    c->letter = (lti_letter){ 0 };
    if (lti_unicode_is_invisible(c->character))
        return;
    bool is_tab = c->character == '\t';
    lti_letter letter = lti_font_find(c->gfx, c->font, is_tab ? ' ' : c->character);
    if (!letter.glyph)
        letter = lti_font_find(c->gfx, c->font, LTI_REPLACEMENT_MARK);
    float advance = lti_face_advance(letter.face, letter.glyph);
    c->letter = letter;
    if (lti_unicode_is_accent(c->character) && previous.face) {
        /* A monospaced font gives an accent a cell of its own, which belongs over the last one. */
        c->letter_x = c->x - advance;
        return;
    }
    if (previous.face == letter.face)
        c->x += lti_face_kerning(letter.face, previous.glyph, letter.glyph);
    c->letter_x = c->x;
    c->x += is_tab ? advance * SPACES_IN_A_TAB : advance;
}

/* Spaces at a wrap belong to neither line. A word too long for a line is cut where it must be. */
lti_line lti_lines_read(const lti_text_layout *l, const char *text)
{
    const float rounding = 1e-3f; /* ems; lets text wrap at its own measured width */
    float room =
        l->style.wrap_width > 0 ? l->style.wrap_width / l->style.size + rounding : INFINITY;
    lti_cursor c = { .gfx = l->gfx, .font = l->style.font, .text = text };
    lti_line wrapped = { 0 };                 /* as it would be at the last place it can wrap */
    lti_line inked = { text, text, text, 0 }; /* up to the last character that is not a space */
    uint32_t last = 0;                        /* that character */
    bool has_gap = true;                      /* since then */
    while (*c.text && *c.text != '\n') {
        const char *start = c.text;
        float before = c.x;
        lti_cursor_step(&c);
        if (lti_unicode_is_space(c.character) || !c.letter.face) {
            has_gap |= lti_unicode_is_space(c.character);
            continue;
        }
        if (room < INFINITY && inked.width > 0 && lti_unicode_may_break(last, has_gap, c.character))
            wrapped = (lti_line){ text, inked.end, start, inked.width };
        if (c.x > room && c.x > before && inked.width > 0)
            return wrapped.start ? wrapped : (lti_line){ text, inked.end, start, inked.width };
        inked = (lti_line){ text, c.text, c.text, c.x };
        last = has_gap && c.character == '-' ? LTI_MINUS_SIGN : c.character;
        has_gap = false;
    }
    return (lti_line){ text, c.text, *c.text ? c.text + 1 : NULL, c.x > room ? inked.width : c.x };
}

lt_vec2 lti_lines_measure(const lti_text_layout *l, const char *text)
{
    float width = 0, lines = 0;
    for (; text; lines++) {
        lti_line next = lti_lines_read(l, text);
        width = fmaxf(width, next.width);
        text = next.next;
    }
    return (lt_vec2){ width * l->style.size, l->line_height + (lines - 1) * l->line_step };
}

lt_vec2 lt_text_measure(lt_gfx *gfx, const lt_text_style *style, const char *text)
{
    lti_text_layout l = lti_lines_lay_out(gfx, style);
    return lti_lines_measure(&l, text ? text : "");
}
