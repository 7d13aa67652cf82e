#include "gfx/glyphs.h"

#include "gfx/dilate.h"
#include "gfx/slots.h"

#include <string.h>

enum {
    MOST_PAGES = 6,                         /* 24 MB, and some ten thousand glyphs of 24 pixels */
    MOST_GLYPHS = 65536,                    /* blank ones take no room on a page */
    WIDEST_GLYPH = LTI_GLYPH_PAGE_SIDE - 4, /* with its border, beside the page's white */
    OUTLINE_COST = 4,                       /* of a pixel, against a plain one */
    PIXELS_PER_FRAME = 64 << 10             /* of large glyphs: about half a millisecond */
};

/* An entry with no picture yet. */
static lti_glyph name_glyph(lti_letter letter, lti_glyph_look look)
{
    return (lti_glyph){ .key = (uint64_t)letter.face->serial << 32 |
                               (uint64_t)(uint16_t)letter.glyph << 16 |
                               (uint16_t)(look.size * LTI_GLYPH_STEPS + look.shift),
                        .look = (uint32_t)(look.outline << 2 | look.hollow << 1 | look.hard) };
}

static lti_glyph *find_entry(const lti_glyphs *glyphs, lti_glyph name)
{
    size_t mask = glyphs->capacity - 1;
    uint64_t mixed = name.key ^ name.key >> 29 ^ (uint64_t)name.look << 48;
    size_t i = (size_t)(mixed * 0x9e3779b97f4a7c15u >> 40) & mask;
    while (glyphs->entries[i].key &&
           (glyphs->entries[i].key != name.key || glyphs->entries[i].look != name.look))
        i = (i + 1) & mask;
    return &glyphs->entries[i];
}

static bool grow_table(lti_glyphs *glyphs)
{
    lti_glyphs larger = *glyphs;
    larger.capacity = glyphs->capacity ? glyphs->capacity * 2 : 512;
    larger.entries = lt_alloc(larger.capacity, sizeof *larger.entries);
    if (!larger.entries)
        return false;
    for (size_t i = 0; i < glyphs->capacity; i++) {
        if (glyphs->entries[i].key)
            *find_entry(&larger, glyphs->entries[i]) = glyphs->entries[i];
    }
    lt_free(glyphs->entries);
    *glyphs = larger;
    return true;
}

/* The picture gets a clear pixel all round, so that its edges stay soft when it is scaled. */
static int margin_of(lti_glyph_look look)
{
    return 1 + (look.outline + LTI_GLYPH_STEPS - 1) / LTI_GLYPH_STEPS;
}

/* From the pen, with the margin; empty for a blank glyph. */
static SDL_Rect box_of(lti_letter letter, lti_glyph_look look)
{
    SDL_Rect box = lti_face_box(letter.face, letter.glyph, (float)look.size / LTI_GLYPH_STEPS,
                                (float)look.shift / LTI_GLYPH_STEPS);
    int margin = SDL_RectEmpty(&box) ? 0 : margin_of(look);
    return (SDL_Rect){ box.x - margin, box.y - margin, box.w + 2 * margin, box.h + 2 * margin };
}

/* `spare` has a byte for each pixel of the box. */
static void render(lti_letter letter, lti_glyph_look look, SDL_Rect box, uint8_t *spare,
                   uint8_t *coverage)
{
    lti_face_render(letter.face, letter.glyph, (float)look.size / LTI_GLYPH_STEPS,
                    (float)look.shift / LTI_GLYPH_STEPS, spare);
    memset(coverage, 0, (size_t)box.w * (size_t)box.h);
    int margin = margin_of(look);
    for (int y = margin; y < box.h - margin; y++)
        for (int x = margin; x < box.w - margin; x++, spare++)
            coverage[y * box.w + x] = !look.hard ? *spare : *spare >= 128 ? 255 : 0;
}

static void grow(lti_glyph_look look, SDL_Rect box, lti_nearest_ink *nearest, uint8_t *coverage)
{
    lti_measure_gaps(coverage, box.w, box.h, look.hard, nearest);
    float reach = (float)look.outline / LTI_GLYPH_STEPS + 1;
    for (int i = 0; i < box.w * box.h; i++) {
        float most = (float)(look.hollow ? 255 - coverage[i] : 255);
        coverage[i] = (uint8_t)lroundf(lt_clamp(reach - nearest[i].gap, 0, 1) * most);
    }
}

static bool make_glyph(lti_glyphs *glyphs, lti_atlas *atlas, lti_letter letter, lti_glyph_look look,
                       lti_glyph *glyph)
{
    SDL_Rect box = box_of(letter, look);
    if (SDL_RectEmpty(&box) || box.w > WIDEST_GLYPH || box.h > WIDEST_GLYPH)
        return true;
    /* The room for the pixels is working memory until they are written. */
    size_t area = (size_t)box.w * (size_t)box.h;
    size_t room = area * (look.outline ? sizeof(lti_nearest_ink) : 4);
    uint8_t *pixels = lti_array_grow(glyphs->pixels, &glyphs->pixel_capacity, room + area, 1);
    if (!pixels)
        return false;
    glyphs->pixels = pixels;
    uint8_t *coverage = pixels + room;
    render(letter, look, box, pixels, coverage);
    if (look.outline)
        grow(look, box, (void *)pixels, coverage);
    memset(pixels, 255, area * 4);
    for (size_t i = 0; i < area; i++)
        pixels[i * 4 + 3] = coverage[i];
    glyph->left = box.x;
    glyph->top = box.y;
    if (!lti_atlas_take(atlas, LTI_PAGE_GLYPHS, box.w, box.h, &glyph->place))
        return false;
    if (lti_atlas_write(atlas, glyph->place, pixels, 0, box.h))
        return true;
    lti_atlas_release(atlas, glyph->place);
    return false;
}

const lti_glyph *lti_glyphs_get(lti_glyphs *glyphs, lti_atlas *atlas, lti_letter letter,
                                lti_glyph_look look)
{
    if (glyphs->count * 2 >= glyphs->capacity && !grow_table(glyphs))
        return NULL;
    lti_glyph made = name_glyph(letter, look), *entry = find_entry(glyphs, made);
    if (entry->key)
        return entry;
    if (!make_glyph(glyphs, atlas, letter, look, &made))
        return NULL;
    *entry = made;
    glyphs->count++;
    return entry;
}

bool lti_glyphs_has(const lti_glyphs *glyphs, lti_letter letter, lti_glyph_look look)
{
    return glyphs->count > 0 && find_entry(glyphs, name_glyph(letter, look))->key;
}

bool lti_glyphs_afford(lti_glyphs *glyphs, lti_letter letter, lti_glyph_look look, bool hurried)
{
    SDL_Rect box = box_of(letter, look);
    if (box.w > WIDEST_GLYPH || box.h > WIDEST_GLYPH)
        return false;
    if (!hurried || SDL_RectEmpty(&box))
        return true;
    if (glyphs->spent >= PIXELS_PER_FRAME)
        return false;
    glyphs->spent += (size_t)box.w * (size_t)box.h * (look.outline ? OUTLINE_COST : 1);
    return true;
}

void lti_glyphs_trim(lti_glyphs *glyphs, lti_atlas *atlas)
{
    glyphs->spent = 0;
    if (glyphs->count > MOST_GLYPHS || lti_atlas_count(atlas, LTI_PAGE_GLYPHS) > MOST_PAGES)
        lti_glyphs_free(glyphs, atlas);
}

void lti_glyphs_free(lti_glyphs *glyphs, lti_atlas *atlas)
{
    lti_atlas_drop(atlas, LTI_PAGE_GLYPHS);
    lt_free(glyphs->entries);
    lt_free(glyphs->pixels);
    *glyphs = (lti_glyphs){ 0 };
}
