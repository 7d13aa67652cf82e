#include "gfx/glyphs.h"

#include "gfx/slots.h"

enum {
    MOST_PAGES = 6,                         /* 24 MB, and some ten thousand glyphs of 24 pixels */
    MOST_GLYPHS = 65536,                    /* blank ones take no room on a page */
    WIDEST_GLYPH = LTI_GLYPH_PAGE_SIDE - 6, /* with its borders, beside the page's white */
    PIXELS_PER_FRAME = 64 << 10             /* of large glyphs: about half a millisecond */
};

static uint64_t key_of(lti_letter letter, int size, int shift)
{
    return (uint64_t)letter.face->serial << 32 | (uint64_t)(uint16_t)letter.glyph << 16 |
           (uint16_t)(size * LTI_GLYPH_STEPS + shift);
}

static lti_glyph *find_entry(const lti_glyphs *glyphs, uint64_t key)
{
    size_t mask = glyphs->capacity - 1;
    size_t i = (size_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15u >> 40) & mask;
    while (glyphs->entries[i].key && glyphs->entries[i].key != key)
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
            *find_entry(&larger, glyphs->entries[i].key) = glyphs->entries[i];
    }
    lt_free(glyphs->entries);
    *glyphs = larger;
    return true;
}

/* The picture gets a clear pixel all round, so that its edges stay soft when it is scaled. */
static bool make_glyph(lti_glyphs *glyphs, lti_atlas *atlas, lti_letter letter, float size,
                       float shift, lti_glyph *glyph)
{
    SDL_Rect box = lti_face_box(letter.face, letter.glyph, size, shift);
    if (SDL_RectEmpty(&box) || box.w > WIDEST_GLYPH || box.h > WIDEST_GLYPH)
        return true;
    size_t width = (size_t)box.w + 2, height = (size_t)box.h + 2;
    uint8_t *pixels =
        lti_array_grow(glyphs->pixels, &glyphs->pixel_capacity, width * height * 5, 1);
    if (!pixels)
        return false;
    glyphs->pixels = pixels;
    uint8_t *coverage = pixels + width * height * 4;
    lti_face_render(letter.face, letter.glyph, size, shift, coverage);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            uint8_t *pixel = pixels + (y * width + x) * 4;
            pixel[0] = pixel[1] = pixel[2] = 255;
            pixel[3] = x > 0 && x < width - 1 && y > 0 && y < height - 1 ? *coverage++ : 0;
        }
    }
    glyph->left = box.x - 1;
    glyph->top = box.y - 1;
    if (!lti_atlas_take(atlas, LTI_PAGE_GLYPHS, (int)width, (int)height, &glyph->place))
        return false;
    if (lti_atlas_write(atlas, glyph->place, pixels, 0, (int)height))
        return true;
    lti_atlas_release(atlas, glyph->place);
    return false;
}

const lti_glyph *lti_glyphs_get(lti_glyphs *glyphs, lti_atlas *atlas, lti_letter letter, int size,
                                int shift)
{
    if (glyphs->count * 2 >= glyphs->capacity && !grow_table(glyphs))
        return NULL;
    uint64_t key = key_of(letter, size, shift);
    lti_glyph *entry = find_entry(glyphs, key);
    if (entry->key)
        return entry;
    lti_glyph made = { .key = key };
    if (!make_glyph(glyphs, atlas, letter, (float)size / LTI_GLYPH_STEPS,
                    (float)shift / LTI_GLYPH_STEPS, &made))
        return NULL;
    *entry = made;
    glyphs->count++;
    return entry;
}

bool lti_glyphs_has(const lti_glyphs *glyphs, lti_letter letter, int size)
{
    return glyphs->count > 0 && find_entry(glyphs, key_of(letter, size, 0))->key;
}

bool lti_glyphs_afford(lti_glyphs *glyphs, lti_letter letter, int size, bool hurried)
{
    SDL_Rect box = lti_face_box(letter.face, letter.glyph, (float)size / LTI_GLYPH_STEPS, 0);
    if (box.w > WIDEST_GLYPH || box.h > WIDEST_GLYPH)
        return false;
    if (!hurried || SDL_RectEmpty(&box))
        return true;
    if (glyphs->spent >= PIXELS_PER_FRAME)
        return false;
    glyphs->spent += (size_t)box.w * (size_t)box.h;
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
