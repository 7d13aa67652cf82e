/* Drawing lines of text: at which size each glyph is made, and where it goes. */
#include "gfx/lines.h"
#include "gfx/state.h"
#include "gfx/unicode.h"

#include <stdarg.h>

#define WIDEST_OUTLINE 0.5f /* ems */
#define WHOLE_ENOUGH 0.01f  /* a scale that comes from a window's size is seldom exact */

/* One pass over a text: its outlines, or its letters. */
typedef struct pass {
    lt_frame *frame;
    const lti_text_layout *layout;
    float em, outline; /* in pixels */
    lt_color color;
    const char *end; /* of what is revealed */
} pass;

/* How a glyph of some size in pixels is made. */
typedef struct rendering {
    lti_glyph_look look;
    float stretch; /* from that look's size to the one drawn */
    bool shifted;  /* whether it is placed between pixels */
} rendering;

/* Large glyphs are slow to make and look the same a little scaled, so they come in few sizes:
 * otherwise a title that grows would be made anew each frame. Up to the first, any size is made. */
static const int large_sizes[] = { 96, 116, 140, 168, 202, 243, 292, 351, 422, 512 };

/* A glyph that is made at `size` and drawn `stretch` times as large. An outline is rounded to
 * `step`, in LTI_GLYPH_STEPS. */
static rendering rendering_at(const pass *p, float size, float stretch, int step)
{
    rendering how = { .look.size = (int)(size * LTI_GLYPH_STEPS + 0.5f), .stretch = stretch };
    if (p->outline > 0) {
        float steps = p->outline / stretch * LTI_GLYPH_STEPS / (float)step;
        how.look.outline = SDL_max((int)(steps + 0.5f), 1) * step;
        how.look.hollow = (p->layout->style.color & 255) < 255;
    }
    return how;
}

static rendering large_rendering(const pass *p, int size)
{
    return rendering_at(p, (float)size, p->em / (float)size, LTI_GLYPH_STEPS / 2);
}

static bool is_whole(float value)
{
    return value > 0.5f && fabsf(value - roundf(value)) < WHOLE_ENOUGH;
}

/* A pixel font is made small and magnified as a sprite is, so it is sharp at once and at any size.
 * For an outline's sake it is made with a texel to a unit. */
static rendering pixel_rendering(const pass *p, int grid)
{
    float times = p->outline > 0 ? roundf(p->layout->style.size / (float)grid) : 1;
    float size = (float)grid * lt_clamp(times, 1, floorf((float)large_sizes[0] / (float)grid));
    float stretch = p->em / size;
    rendering how =
        rendering_at(p, size, is_whole(stretch) ? roundf(stretch) : stretch, LTI_GLYPH_STEPS);
    how.look.hard = true;
    return how;
}

/* A large glyph that cannot be made now is scaled from the nearest size that there is. */
static rendering make_do(const pass *p, lti_letter letter, rendering wanted)
{
    lti_glyphs *glyphs = &p->frame->gfx->glyphs;
    if (lti_glyphs_has(glyphs, letter, wanted.look) ||
        lti_glyphs_afford(glyphs, letter, wanted.look, p->frame->desc.hurried))
        return wanted;
    rendering nearest = large_rendering(p, large_sizes[0]);
    for (size_t i = 1; i < SDL_arraysize(large_sizes) && nearest.look.size < wanted.look.size;
         i++) {
        rendering other = large_rendering(p, large_sizes[i]);
        if (lti_glyphs_has(glyphs, letter, other.look))
            nearest = other;
    }
    return nearest;
}

static rendering choose_rendering(const pass *p, lti_letter letter)
{
    const float largest_shifted = 32;
    const size_t last = SDL_arraysize(large_sizes) - 1;
    bool pixel_art = p->frame->desc.pixel_art;
    int grid = letter.face->grid;
    if (grid && (is_whole(p->em / (float)grid) || (pixel_art && p->em >= 2 * (float)grid)))
        return pixel_rendering(p, grid);
    if (p->em <= largest_shifted) {
        rendering how = rendering_at(p, p->em, 1, 1);
        how.shifted = true;
        return how;
    }
    if (p->em <= (float)large_sizes[0])
        return rendering_at(p, roundf(p->em), 1, 1);
    /* A pixel font whose grid was not found is still sharp if it is not scaled. */
    if (pixel_art && is_whole(p->em) && p->em <= (float)large_sizes[last])
        return make_do(p, letter, rendering_at(p, roundf(p->em), 1, LTI_GLYPH_STEPS));
    size_t i = 1;
    while ((float)large_sizes[i] < p->em && i < last)
        i++;
    return make_do(p, letter, large_rendering(p, large_sizes[i]));
}

static void draw_letter(const pass *p, lti_letter letter, lt_vec2 pen)
{
    rendering how = choose_rendering(p, letter);
    if (how.stretch == 1 || how.look.hard) {
        float x = how.shifted ? pen.x + 0.5f / LTI_GLYPH_STEPS : pen.x + 0.5f;
        pen.x = floorf(x);
        how.look.shift = how.shifted ? (int)((x - pen.x) * LTI_GLYPH_STEPS) % LTI_GLYPH_STEPS : 0;
    }
    lt_gfx *gfx = p->frame->gfx;
    const lti_glyph *glyph = lti_glyphs_get(&gfx->glyphs, &gfx->atlas, letter, how.look);
    if (!glyph)
        lti_frame_complain(p->frame);
    if (!glyph || !glyph->place.page)
        return;
    SDL_Rect rect = glyph->place.rect;
    float left = pen.x + (float)glyph->left * how.stretch,
          top = pen.y + (float)glyph->top * how.stretch;
    lti_edges box = { left, top, left + (float)rect.w * how.stretch,
                      top + (float)rect.h * how.stretch };
    lti_frame_add_place(p->frame, glyph->place, box, p->color, !how.look.hard);
}

/* The line starts on a whole pixel, so that moving text keeps its shape. */
static void draw_line(const pass *p, lti_line line, lt_vec2 baseline)
{
    const float reach = 2; /* ems from the pen that a glyph may cover */
    lt_vec2 start = lti_to_pixels(p->frame, baseline);
    start = (lt_vec2){ lti_snap(start.x), lti_snap(start.y) };
    lti_cursor c = { .gfx = p->layout->gfx, .font = p->layout->style.font, .text = line.start };
    while (c.text < line.end && c.text < p->end) {
        lti_cursor_step(&c);
        lt_vec2 pen = { start.x + c.letter_x * p->em, start.y };
        if (c.letter.face && !lti_unicode_is_space(c.character) &&
            lti_is_visible_around(p->frame, pen, reach * p->em + p->outline))
            draw_letter(p, c.letter, pen);
    }
}

/* `at` is on the first baseline. */
static void draw_lines(const pass *p, lt_vec2 at, const char *text)
{
    const lti_text_layout *l = p->layout;
    float share = l->style.align == LT_ALIGN_CENTER  ? 0.5f
                  : l->style.align == LT_ALIGN_RIGHT ? 1.0f
                                                     : 0;
    for (int row = 0; text && text < p->end; row++) {
        lti_line line = lti_lines_read(l, text);
        draw_line(p, line,
                  (lt_vec2){ at.x - line.width * l->style.size * share,
                             at.y + (float)row * l->line_step });
        text = line.next;
    }
}

void lt_draw_text_revealed(lt_frame *frame, const lt_text_style *style, lt_vec2 at,
                           const char *text, int count)
{
    lti_text_layout l = lti_lines_lay_out(frame->gfx, style);
    float scale = lti_pixel_scale(frame), em = l.style.size * scale;
    if (!lti_frame_draws(frame) || !text || !(em > 0))
        return;
    if (l.style.anchor != LT_ANCHOR_BASELINE)
        at.y += l.ascent;
    if (l.style.anchor == LT_ANCHOR_MIDDLE || l.style.anchor == LT_ANCHOR_BOTTOM)
        at.y -= lti_lines_measure(&l, text).y * (l.style.anchor == LT_ANCHOR_MIDDLE ? 0.5f : 1);
    const char *end = text;
    for (; count > 0 && *end; count--)
        lt_utf8_next(&end);
    /* All the outlines go first, or each would cut into the letter before it. */
    if (l.style.outline > 0) {
        float outline = fminf(l.style.outline * scale, WIDEST_OUTLINE * em);
        draw_lines(&(pass){ frame, &l, em, outline, l.style.outline_color, end }, at, text);
    }
    draw_lines(&(pass){ frame, &l, em, 0, l.style.color, end }, at, text);
}

void lt_draw_text(lt_frame *frame, const lt_text_style *style, lt_vec2 at, const char *text)
{
    lt_draw_text_revealed(frame, style, at, text, INT32_MAX);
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
