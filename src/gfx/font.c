#include "gfx/font.h"

#include "gfx/state.h"

#include <string.h>

typedef struct font_slot {
    lti_slot slot;
    lti_face *face; /* NULL while it is loading or broken */
    void *bytes;
    lt_font fallback;
} font_slot;

static font_slot *find(const lt_gfx *gfx, lt_font font)
{
    return lti_slots_find(&gfx->fonts, font.id);
}

static void drop_file(font_slot *font)
{
    lti_face_destroy(font->face);
    lt_free(font->bytes);
    font->face = NULL;
    font->bytes = NULL;
}

bool lti_fonts_init(lt_gfx *gfx)
{
    gfx->fonts.item_size = sizeof(font_slot);
    gfx->default_face = lti_face_create(lti_default_font_size ? lti_default_font : NULL,
                                        lti_default_font_size, ++gfx->faces_made);
    return gfx->default_face != NULL;
}

void lti_fonts_free(lt_gfx *gfx)
{
    for (size_t i = 0; i < gfx->fonts.count; i++)
        drop_file(lti_slots_at(&gfx->fonts, i));
    lt_free(gfx->fonts.items);
    lti_face_destroy(gfx->default_face);
}

lt_font lti_font_reserve(lt_gfx *gfx)
{
    const font_slot *font = lti_slots_take(&gfx->fonts);
    return (lt_font){ font ? font->slot.id : 0 };
}

bool lti_font_exists(const lt_gfx *gfx, lt_font font)
{
    return find(gfx, font) != NULL;
}

bool lti_font_fill(lt_gfx *gfx, lt_font font, void *bytes, size_t size)
{
    font_slot *found = find(gfx, font);
    lti_face *face = NULL;
    if (!found || !bytes)
        lt_fail(found ? "the font has no bytes" : "the font has been released");
    else
        face = lti_face_create(bytes, size, ++gfx->faces_made);
    if (!face) {
        lt_free(bytes);
        return false;
    }
    drop_file(found);
    found->face = face;
    found->bytes = bytes;
    return true;
}

void lti_font_break(lt_gfx *gfx, lt_font font)
{
    font_slot *found = find(gfx, font);
    if (found)
        drop_file(found);
}

lt_font lt_font_create(lt_gfx *gfx, const void *bytes, size_t size)
{
    if (!bytes || size == 0) {
        lt_fail("the font has no bytes");
        return (lt_font){ 0 };
    }
    lt_font font = lti_font_reserve(gfx);
    void *copy = font.id ? lt_realloc(NULL, size, 1) : NULL;
    if (copy && lti_font_fill(gfx, font, memcpy(copy, bytes, size), size))
        return font;
    lt_font_destroy(gfx, font);
    return (lt_font){ 0 };
}

void lt_font_destroy(lt_gfx *gfx, lt_font font)
{
    font_slot *found = find(gfx, font);
    if (!found)
        return;
    /* Those that fell back on it go on to its own fallback. */
    for (size_t i = 0; i < gfx->fonts.count; i++) {
        font_slot *other = lti_slots_at(&gfx->fonts, i);
        if (other->fallback.id == font.id)
            other->fallback = found->fallback;
    }
    if (gfx->default_fallback.id == font.id)
        gfx->default_fallback = found->fallback;
    drop_file(found);
    lti_slots_release(&gfx->fonts, &found->slot);
}

bool lt_font_set_fallback(lt_gfx *gfx, lt_font font, lt_font fallback)
{
    font_slot *found = find(gfx, font);
    if ((font.id && !found) || (fallback.id && !find(gfx, fallback)))
        return lt_fail("the font has been released");
    for (const font_slot *next = find(gfx, fallback); next; next = find(gfx, next->fallback)) {
        if (next == found)
            return lt_fail("a font cannot fall back on itself, even by way of others");
    }
    *(found ? &found->fallback : &gfx->default_fallback) = fallback;
    return true;
}

const lti_face *lti_font_face(const lt_gfx *gfx, lt_font font)
{
    const font_slot *found = find(gfx, font);
    return found && found->face ? found->face : gfx->default_face;
}

static bool search(const lt_gfx *gfx, lt_font font, uint32_t character, lti_letter *letter)
{
    for (const font_slot *next = find(gfx, font); next; next = find(gfx, next->fallback)) {
        int glyph = next->face ? lti_face_glyph(next->face, character) : 0;
        if (glyph) {
            *letter = (lti_letter){ next->face, glyph };
            return true;
        }
    }
    return false;
}

lti_letter lti_font_find(const lt_gfx *gfx, lt_font font, uint32_t character)
{
    lti_letter letter;
    if (search(gfx, font, character, &letter))
        return letter;
    letter = (lti_letter){ gfx->default_face, lti_face_glyph(gfx->default_face, character) };
    if (!letter.glyph)
        search(gfx, gfx->default_fallback, character, &letter);
    return letter;
}
