/* Laying text out in lines, and drawing it. Layout is in ems, so it is the same in any window. */
#include "gfx/state.h"
#include "gfx/unicode.h"

#include <stdarg.h>

#define DEFAULT_SIZE 16.0f
#define SPACES_IN_A_TAB 4

/* Walks along a line, a character at a time. */
typedef struct cursor {
    const lt_gfx *gfx;
    lt_font font;
    const char *text; /* what is still to be read */
    float x;          /* the end of what has been read */
    uint32_t character;
    lti_letter letter; /* no face if there is nothing to draw */
    float letter_x;
} cursor;

typedef struct line {
    const char *start, *end;
    const char *next; /* NULL after the last line */
    float width;
} line;

typedef struct layout {
    const lt_gfx *gfx;
    lt_text_style style; /* with its defaults filled in */
    float ascent, line_height, line_step;
} layout;

static layout make_layout(const lt_gfx *gfx, const lt_text_style *given)
{
    lt_text_style style = given ? *given : (lt_text_style){ 0 };
    style.size = style.size == 0 ? DEFAULT_SIZE : fmaxf(style.size, 0);
    style.color = style.color ? style.color : LT_WHITE;
    const lti_face *face = lti_font_face(gfx, style.font);
    float height = (face->ascent + face->descent) * style.size;
    float step = height + face->line_gap * style.size;
    return (layout){ gfx, style, face->ascent * style.size, height,
                     style.line_spacing > 0 ? step * style.line_spacing : step };
}

/* Folds the accents that follow a letter into it, since few fonts place loose ones well. */
static uint32_t read_composed(cursor *c)
{
    uint32_t character = lt_utf8_next(&c->text);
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

static void step(cursor *c)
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

static bool is_space(uint32_t character)
{
    return character == ' ' || character == '\t';
}

/* Spaces at a wrap belong to neither line. A word too long for a line is cut where it must be. */
static line read_line(const layout *l, const char *text)
{
    const float rounding = 1e-3f; /* ems; lets text wrap at its own measured width */
    float room =
        l->style.wrap_width > 0 ? l->style.wrap_width / l->style.size + rounding : INFINITY;
    cursor c = { .gfx = l->gfx, .font = l->style.font, .text = text };
    line wrapped = { 0 }; /* the line as it would be at the last place it can wrap */
    line inked = { text, text, text, 0 }; /* up to the last character that is not a space */
    while (*c.text && *c.text != '\n') {
        float before = c.x;
        bool starts_word = c.text == text || is_space(c.character);
        step(&c);
        if (!is_space(c.character)) {
            if (c.x > room && c.x > before && inked.width > 0)
                return wrapped.start ? wrapped : inked;
            if (c.letter.face)
                inked = (line){ text, c.text, c.text, c.x };
        }
        bool is_minus = starts_word && c.character == '-';
        if (inked.width > 0 && !is_minus &&
            (is_space(c.character) || lti_unicode_may_end_line(c.character)))
            wrapped = (line){ text, inked.end, c.text, inked.width };
    }
    return (line){ text, c.text, *c.text ? c.text + 1 : NULL, c.x > room ? inked.width : c.x };
}

static lt_vec2 measure(const layout *l, const char *text)
{
    float width = 0, lines = 0;
    for (; text; lines++) {
        line next = read_line(l, text);
        width = fmaxf(width, next.width);
        text = next.next;
    }
    return (lt_vec2){ width * l->style.size, l->line_height + (lines - 1) * l->line_step };
}

lt_vec2 lt_text_measure(lt_gfx *gfx, const lt_text_style *style, const char *text)
{
    layout l = make_layout(gfx, style);
    return measure(&l, text ? text : "");
}

/* How glyphs of some size in pixels are made. */
typedef struct rendering {
    int size;      /* in LTI_GLYPH_STEPS */
    float stretch; /* from that size to the one drawn */
    bool shifted;  /* whether they are placed between pixels */
} rendering;

/* Large glyphs are slow to make and look the same a little scaled, so they come in few sizes:
 * otherwise a title that grows would be made anew each frame. Up to the first, any size is made. */
static const int large_sizes[] = { 96, 116, 140, 168, 202, 243, 292, 351, 422, 512 };

static rendering choose_rendering(float pixels)
{
    const float largest_shifted = 32;
    if (pixels <= largest_shifted)
        return (rendering){ (int)(pixels * LTI_GLYPH_STEPS + 0.5f), 1, true };
    if (pixels <= (float)large_sizes[0])
        return (rendering){ (int)(pixels + 0.5f) * LTI_GLYPH_STEPS, 1, false };
    size_t i = 1;
    while ((float)large_sizes[i] < pixels && i + 1 < SDL_arraysize(large_sizes))
        i++;
    return (rendering){ large_sizes[i] * LTI_GLYPH_STEPS, pixels / (float)large_sizes[i], false };
}

/* A large glyph that cannot be made now is scaled from the nearest size that there is. */
static rendering make_do(lt_frame *frame, lti_letter letter, rendering how)
{
    lt_gfx *gfx = frame->gfx;
    int nearest = large_sizes[0] * LTI_GLYPH_STEPS;
    if (how.size <= nearest || lti_glyphs_has(&gfx->glyphs, letter, how.size) ||
        lti_glyphs_afford(&gfx->glyphs, letter, how.size, frame->desc.hurried))
        return how;
    for (size_t i = 1; i < SDL_arraysize(large_sizes) && nearest < how.size; i++) {
        if (lti_glyphs_has(&gfx->glyphs, letter, large_sizes[i] * LTI_GLYPH_STEPS))
            nearest = large_sizes[i] * LTI_GLYPH_STEPS;
    }
    return (rendering){ nearest, how.stretch * (float)how.size / (float)nearest, false };
}

static void draw_letter(lt_frame *frame, lti_letter letter, rendering how, lt_vec2 pen,
                        lt_color color)
{
    int shift = 0;
    if (how.stretch == 1) {
        float x = how.shifted ? pen.x + 0.5f / LTI_GLYPH_STEPS : pen.x + 0.5f;
        pen.x = floorf(x);
        shift = how.shifted ? (int)((x - pen.x) * LTI_GLYPH_STEPS) % LTI_GLYPH_STEPS : 0;
    }
    lt_gfx *gfx = frame->gfx;
    const lti_glyph *glyph = lti_glyphs_get(&gfx->glyphs, &gfx->atlas, letter, how.size, shift);
    if (!glyph)
        lti_frame_complain(frame);
    if (!glyph || !glyph->place.page)
        return;
    SDL_Rect rect = glyph->place.rect;
    float left = pen.x + (float)glyph->left * how.stretch,
          top = pen.y + (float)glyph->top * how.stretch;
    lti_edges box = { left, top, left + (float)rect.w * how.stretch,
                      top + (float)rect.h * how.stretch };
    lti_frame_add_place(frame, glyph->place, box, color, true);
}

/* The line starts on a whole pixel, so that moving text keeps its shape. */
static void draw_line(lt_frame *frame, const layout *l, line text, lt_vec2 baseline)
{
    const float reach = 2; /* ems from the pen that a glyph may cover */
    float em = l->style.size * lti_pixel_scale(frame);
    lt_vec2 start = lti_to_pixels(frame, baseline);
    start = (lt_vec2){ lti_snap(start.x), lti_snap(start.y) };
    rendering how = choose_rendering(em);
    cursor c = { .gfx = l->gfx, .font = l->style.font, .text = text.start };
    while (c.text < text.end) {
        step(&c);
        lt_vec2 pen = { start.x + c.letter_x * em, start.y };
        if (c.letter.face && !is_space(c.character) &&
            lti_is_visible_around(frame, pen, reach * em))
            draw_letter(frame, c.letter, make_do(frame, c.letter, how), pen, l->style.color);
    }
}

void lt_draw_text(lt_frame *frame, const lt_text_style *style, lt_vec2 at, const char *text)
{
    layout l = make_layout(frame->gfx, style);
    if (!lti_frame_draws(frame) || !text || !(l.style.size * lti_pixel_scale(frame) > 0))
        return;
    if (l.style.anchor != LT_ANCHOR_BASELINE)
        at.y += l.ascent;
    if (l.style.anchor == LT_ANCHOR_MIDDLE || l.style.anchor == LT_ANCHOR_BOTTOM)
        at.y -= measure(&l, text).y * (l.style.anchor == LT_ANCHOR_MIDDLE ? 0.5f : 1);
    float share = l.style.align == LT_ALIGN_CENTER  ? 0.5f
                  : l.style.align == LT_ALIGN_RIGHT ? 1.0f
                                                    : 0;
    for (int row = 0; text; row++) {
        line next = read_line(&l, text);
        draw_line(
            frame, &l, next,
            (lt_vec2){ at.x - next.width * l.style.size * share, at.y + (float)row * l.line_step });
        text = next.next;
    }
}

void lt_draw_textf(lt_frame *frame, const lt_text_style *style, lt_vec2 at, const char *format, ...)
{
    if (!lti_frame_has(frame, format, "lt_draw_textf", "a format") || !lti_frame_draws(frame))
        return;
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *text = length > 0 ? lti_frame_scratch(frame, (size_t)length + 1) : NULL;
    if (!text)
        return;
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    lt_draw_text(frame, style, at, text);
}
