#include "gfx/face.h"

#include <SDL3/SDL.h>

#include <math.h>
#include <string.h>

#define STBTT_STATIC
#define STBTT_malloc(size, user) ((void)(user), lt_alloc(size, 1))
#define STBTT_free(block, user) ((void)(user), lt_free(block))
#define STBTT_assert(condition) ((void)0)
#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#else
#undef STBTT_STATIC
#endif
#include <stb_truetype.h>

typedef struct lti_truetype {
    stbtt_fontinfo info;
    float em; /* for each of the font's units */
} lti_truetype;

/* SDL's debug font is stretched to about Noto Mono's measures, so that layouts hold with either.
 * The last row of its square cell is below the baseline. */
#define DEBUG_CELL SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE
#define DEBUG_WIDTH 0.6f
#define DEBUG_HEIGHT 0.8f
#define DEBUG_ASCENT 0.93f
#define DEBUG_DESCENT 0.24f

enum {
    HEADER = 12, /* of a font's table of contents, in bytes */
    RECORD = 16,
    COARSEST_GRID = 4, /* of a pixel font, in pixels to the em */
    FINEST_GRID = 64
};

static uint32_t read_u32(const unsigned char *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* stb trusts a file's table of contents, so one that was cut short must be caught first. */
static bool find_font(const unsigned char *bytes, size_t size, int *offset)
{
    if (size < HEADER + RECORD || size > INT32_MAX ||
        (*offset = stbtt_GetFontOffsetForIndex(bytes, 0)) < 0 || (size_t)*offset > size - HEADER)
        return lt_fail("not a TrueType or OpenType font%s",
                       size >= 3 && memcmp(bytes, "wOF", 3) == 0
                           ? " but a web font; use the .ttf or .otf file"
                           : "");
    size_t table_count = read_u32(bytes + *offset + 4) >> 16, first = (size_t)*offset + HEADER;
    bool whole = table_count <= (size - first) / RECORD;
    for (size_t i = 0; whole && i < table_count; i++) {
        const unsigned char *record = bytes + first + i * RECORD;
        whole = (uint64_t)read_u32(record + 8) + read_u32(record + 12) <= size;
    }
    return whole || lt_fail("the font is cut short or damaged");
}

static bool has_table(const unsigned char *font, const char tag[4])
{
    for (size_t i = 0; i < read_u32(font + 4) >> 16; i++)
        if (memcmp(font + HEADER + i * RECORD, tag, 4) == 0)
            return true;
    return false;
}

static bool fail_to_open(const unsigned char *font)
{
    if (has_table(font, "CFF2"))
        return lt_fail("this is a variable font, with CFF2 outlines; use a static .ttf or .otf "
                       "file of the family");
    return lt_fail("the font has no outlines, as colour emoji and bitmap fonts have none, or no "
                   "Unicode character map");
}

/* The grids, as bits, that a glyph's corners lie on. One with a curve or a slant is on none. */
static uint64_t grids_of(const lti_truetype *font, int glyph, uint64_t grids)
{
    const float slack = 0.08f; /* of a pixel: an em of 1,000 units is not always divided evenly */
    stbtt_vertex *corners = NULL;
    int count = stbtt_GetGlyphShape(&font->info, glyph, &corners);
    for (int i = 0; i < count && grids; i++) {
        stbtt_vertex at = corners[i], last = corners[i ? i - 1 : 0];
        if (at.type != STBTT_vmove &&
            (at.type != STBTT_vline || (at.x != last.x && at.y != last.y)))
            grids = 0;
        for (int grid = 1; grid <= FINEST_GRID; grid++) {
            float x = (float)at.x * font->em * (float)grid,
                  y = (float)at.y * font->em * (float)grid;
            if (fabsf(x - roundf(x)) > slack || fabsf(y - roundf(y)) > slack)
                grids &= ~(UINT64_C(1) << (grid - 1));
        }
    }
    stbtt_FreeShape(&font->info, corners);
    return grids;
}

/* A pixel font is one whose letters, or failing those its first glyphs, are made of squares. */
static int find_grid(const lti_truetype *font)
{
    uint64_t grids = UINT64_MAX;
    bool has_letters = stbtt_FindGlyphIndex(&font->info, 'O') != 0;
    for (int i = '0'; i <= 'z' && grids; i++) {
        int glyph = has_letters ? stbtt_FindGlyphIndex(&font->info, i) : i - '0' + 1;
        if (glyph > 0 && glyph < font->info.numGlyphs)
            grids = grids_of(font, glyph, grids);
    }
    int grid = 1;
    while (grid <= FINEST_GRID && !(grids >> (grid - 1) & 1))
        grid++;
    return grid >= COARSEST_GRID && grid <= FINEST_GRID ? grid : 0;
}

static bool open_truetype(lti_face *face, const unsigned char *bytes, size_t size)
{
    int offset = 0, ascent, descent, line_gap;
    if (!find_font(bytes, size, &offset))
        return false;
    lti_truetype *font = face->truetype = lt_alloc(1, sizeof *font);
    if (!font)
        return false;
    if (!stbtt_InitFont(&font->info, bytes, offset))
        return fail_to_open(bytes + offset);
    font->em = stbtt_ScaleForMappingEmToPixels(&font->info, 1);
    if (!isfinite(font->em))
        return lt_fail("the font is damaged: its em has no size");
    stbtt_GetFontVMetrics(&font->info, &ascent, &descent, &line_gap);
    face->ascent = (float)ascent * font->em;
    face->descent = (float)-descent * font->em;
    face->line_gap = (float)line_gap * font->em;
    face->grid = find_grid(font);
    if (has_table(bytes + offset, "fvar"))
        lt_log(LT_LOG_WARNING, "a variable font is drawn in its default style only, and may lose "
                               "its kerning; use a static .ttf or .otf file of the family");
    return true;
}

lti_face *lti_face_create(const unsigned char *bytes, size_t size, uint32_t serial)
{
    lti_face *face = lt_alloc(1, sizeof *face);
    if (!face)
        return NULL;
    *face = (lti_face){ .serial = serial, .ascent = DEBUG_ASCENT, .descent = DEBUG_DESCENT };
    if (bytes && !open_truetype(face, bytes, size)) {
        lti_face_destroy(face);
        return NULL;
    }
    return face;
}

void lti_face_destroy(lti_face *face)
{
    if (face)
        lt_free(face->truetype);
    lt_free(face);
}

int lti_face_glyph(const lti_face *face, uint32_t character)
{
    if (face->truetype)
        return stbtt_FindGlyphIndex(&face->truetype->info, (int)character);
    return character < 0x7f || character == LTI_REPLACEMENT_MARK ? (int)character : 0;
}

float lti_face_advance(const lti_face *face, int glyph)
{
    if (!face->truetype)
        return DEBUG_WIDTH;
    int advance;
    stbtt_GetGlyphHMetrics(&face->truetype->info, glyph, &advance, NULL);
    return (float)advance * face->truetype->em;
}

float lti_face_kerning(const lti_face *face, int left, int right)
{
    const lti_truetype *font = face->truetype;
    return font ? (float)stbtt_GetGlyphKernAdvance(&font->info, left, right) * font->em : 0;
}

SDL_Rect lti_face_box(const lti_face *face, int glyph, float size, float shift)
{
    const lti_truetype *font = face->truetype;
    if (!font) {
        int width = (int)lroundf(size * DEBUG_WIDTH), height = (int)lroundf(size * DEBUG_HEIGHT);
        return (SDL_Rect){ 0, height / DEBUG_CELL - height, width, height };
    }
    int left, top, right, bottom;
    stbtt_GetGlyphBitmapBoxSubpixel(&font->info, glyph, size * font->em, size * font->em, shift, 0,
                                    &left, &top, &right, &bottom);
    return (SDL_Rect){ left, top, right - left, bottom - top };
}

/* SDL gives its debug font out only by drawing it. On failure the cell stays blank. */
static void read_debug_glyph(int glyph, uint32_t cell[DEBUG_CELL][DEBUG_CELL])
{
    char text[5] = { 0 };
    SDL_UCS4ToUTF8((Uint32)glyph, text);
    SDL_Surface *surface = SDL_CreateSurfaceFrom(DEBUG_CELL, DEBUG_CELL, SDL_PIXELFORMAT_ARGB8888,
                                                 cell, sizeof cell[0]);
    SDL_Renderer *renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (renderer) {
        SDL_SetRenderDrawColor(renderer, 255, 255, 255, 255);
        SDL_RenderDebugText(renderer, 0, 0, text);
        SDL_FlushRenderer(renderer);
        SDL_DestroyRenderer(renderer);
    }
    SDL_DestroySurface(surface);
}

static void render_debug_glyph(int glyph, SDL_Rect box, uint8_t *coverage)
{
    enum {
        SAMPLES = 4
    }; /* along each side of a pixel */
    uint32_t cell[DEBUG_CELL][DEBUG_CELL] = { { 0 } };
    read_debug_glyph(glyph, cell);
    for (int y = 0; y < box.h; y++) {
        for (int x = 0; x < box.w; x++) {
            int hits = 0;
            for (int i = 0; i < SAMPLES * SAMPLES; i++) {
                int row = (y * SAMPLES + i / SAMPLES) * DEBUG_CELL / (box.h * SAMPLES);
                int column = (x * SAMPLES + i % SAMPLES) * DEBUG_CELL / (box.w * SAMPLES);
                hits += cell[row][column] != 0;
            }
            *coverage++ = (uint8_t)(hits * 255 / (SAMPLES * SAMPLES));
        }
    }
}

void lti_face_render(const lti_face *face, int glyph, float size, float shift, uint8_t *coverage)
{
    SDL_Rect box = lti_face_box(face, glyph, size, shift);
    const lti_truetype *font = face->truetype;
    if (!font) {
        render_debug_glyph(glyph, box, coverage);
        return;
    }
    memset(coverage, 0, (size_t)box.w * (size_t)box.h);
    stbtt_MakeGlyphBitmapSubpixel(&font->info, coverage, box.w, box.h, box.w, size * font->em,
                                  size * font->em, shift, 0, glyph);
}
