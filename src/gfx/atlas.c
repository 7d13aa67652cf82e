#include "gfx/atlas.h"

#include "gfx/packer.h"
#include "gfx/slots.h"

#include <string.h>

enum {
    IMAGE_PAGE_SIDE = 2048, /* what every graphics card can hold */
    ROWS_AT_ONCE = 64       /* keeps the rows being converted in the processor's cache */
};

static void destroy_page(lti_atlas *atlas, lti_page *page)
{
    lti_page **link = &atlas->pages;
    while (*link != page)
        link = &(*link)->next;
    *link = page->next;
    atlas->device->calls->free_page(atlas->device, page);
    lti_packer_destroy(page->packer);
    lt_free(page);
}

void lti_atlas_clear(lti_atlas *atlas)
{
    while (atlas->pages)
        destroy_page(atlas, atlas->pages);
    lt_free(atlas->rows);
    atlas->rows = NULL;
    atlas->rows_capacity = 0;
}

void lti_atlas_drop(lti_atlas *atlas, lti_page_kind kind)
{
    for (lti_page *page = atlas->pages, *next; page; page = next) {
        next = page->next;
        if (page->kind == kind)
            destroy_page(atlas, page);
    }
}

static bool write_rect(lti_atlas *atlas, lti_page *page, SDL_Rect rect, const uint8_t *pixels)
{
    return atlas->device->calls->write(atlas->device, page, rect, pixels);
}

static bool is_shared(lti_page_kind kind)
{
    return kind == LTI_PAGE_IMAGES || kind == LTI_PAGE_GLYPHS;
}

static bool make_shared(lti_atlas *atlas, lti_page *page)
{
    uint8_t white[2 * 2 * 4];
    memset(white, 255, sizeof white);
    page->packer = lti_packer_create(page->width);
    return page->packer && write_rect(atlas, page, (SDL_Rect){ 0, 0, 2, 2 }, white);
}

/* It goes last, so that older pages fill up first. */
static lti_page *add_page(lti_atlas *atlas, lti_page_kind kind, int width, int height)
{
    lti_page *page = lt_alloc(1, sizeof *page);
    if (!page)
        return NULL;
    *page = (lti_page){ .kind = kind, .width = width, .height = height };
    lti_page **link = &atlas->pages;
    while (*link)
        link = &(*link)->next;
    *link = page;
    if (!atlas->device->calls->make_page(atlas->device, page) ||
        (is_shared(kind) && !make_shared(atlas, page))) {
        destroy_page(atlas, page);
        return NULL;
    }
    return page;
}

static lti_page_kind kind_for(lti_page_kind kind, int width, int height)
{
    bool large = width > LTI_LARGEST_SHARED || height > LTI_LARGEST_SHARED;
    return kind == LTI_PAGE_IMAGES && large ? LTI_PAGE_SINGLE : kind;
}

static int shared_side(const lti_atlas *atlas, lti_page_kind kind)
{
    int side = kind == LTI_PAGE_IMAGES ? IMAGE_PAGE_SIDE : LTI_GLYPH_PAGE_SIDE;
    return SDL_min(side, atlas->device->largest_side);
}

/* Takes room on the first page of this kind that has it. NULL if none has. */
static lti_page *take_room(const lti_atlas *atlas, lti_page_kind kind, SDL_Rect *room)
{
    lti_page *page = atlas->pages;
    while (page && !(page->kind == kind && lti_packer_take(page->packer, room)))
        page = page->next;
    return page;
}

size_t lti_atlas_texture_size(lti_atlas *atlas, lti_page_kind kind, int width, int height)
{
    if (!atlas->device)
        return 0;
    if (!is_shared(kind_for(kind, width, height)))
        return (size_t)width * (size_t)height * 4;
    SDL_Rect room = { .w = width + 2, .h = height + 2 };
    const lti_page *page = take_room(atlas, kind, &room);
    if (page)
        lti_packer_release(page->packer, room); /* it leaves a hole that fits exactly */
    size_t side = (size_t)shared_side(atlas, kind);
    return page ? 0 : side * side * 4;
}

static bool take_shared(lti_atlas *atlas, lti_page_kind kind, int width, int height,
                        lti_place *place)
{
    SDL_Rect room = { .w = width + 2, .h = height + 2 };
    lti_page *page = take_room(atlas, kind, &room);
    if (!page) {
        int side = shared_side(atlas, kind);
        page = add_page(atlas, kind, side, side);
        if (!page)
            return false;
        if (!lti_packer_take(page->packer, &room)) {
            destroy_page(atlas, page);
            return lt_fail("%d x %d pixels do not fit in an atlas", width, height);
        }
    }
    *place = (lti_place){ page, { room.x + 1, room.y + 1, width, height } };
    return true;
}

bool lti_atlas_take(lti_atlas *atlas, lti_page_kind kind, int width, int height, lti_place *place)
{
    kind = kind_for(kind, width, height);
    if (is_shared(kind))
        return take_shared(atlas, kind, width, height, place);
    *place = (lti_place){ add_page(atlas, kind, width, height), { 0, 0, width, height } };
    return place->page != NULL;
}

void lti_atlas_release(lti_atlas *atlas, lti_place place)
{
    lti_page *page = place.page;
    if (!page)
        return;
    SDL_Rect room = { place.rect.x - 1, place.rect.y - 1, place.rect.w + 2, place.rect.h + 2 };
    /* The last shared page of a kind stays, because making one is slow. */
    if (!page->packer ||
        (lti_packer_release(page->packer, room) && lti_atlas_count(atlas, page->kind) > 1))
        destroy_page(atlas, page);
}

static void premultiply(uint8_t *to, const uint8_t *from, int count)
{
    for (size_t at = 0; at < (size_t)count * 4; at += 4) {
        uint32_t pixel;
        memcpy(&pixel, from + at, 4);
        pixel = SDL_Swap32LE(pixel);
        pixel = SDL_Swap32LE(lti_pixel_times(pixel | 0xff000000, pixel >> 24));
        memcpy(to + at, &pixel, 4);
    }
}

static uint8_t *room_for_rows(lti_atlas *atlas, size_t row_size)
{
    uint8_t *rows = lti_array_grow(atlas->rows, &atlas->rows_capacity, row_size * ROWS_AT_ONCE, 1);
    if (rows)
        atlas->rows = rows;
    return rows;
}

bool lti_atlas_write_premultiplied(lti_atlas *atlas, lti_place place, const uint8_t *pixels,
                                   size_t pitch)
{
    SDL_Rect rect = place.rect;
    size_t row_size = (size_t)rect.w * 4;
    uint8_t *rows = room_for_rows(atlas, row_size);
    for (int top = 0; rows && top < rect.h; top += ROWS_AT_ONCE) {
        int count = SDL_min(rect.h - top, ROWS_AT_ONCE);
        for (int i = 0; i < count; i++)
            memcpy(rows + (size_t)i * row_size, pixels + (size_t)(top + i) * pitch, row_size);
        if (!write_rect(atlas, place.page, (SDL_Rect){ rect.x, rect.y + top, rect.w, count }, rows))
            return false;
    }
    return rows != NULL;
}

/* The border repeats the picture's edge, so that filtering never reaches a neighbour. */
bool lti_atlas_write(lti_atlas *atlas, lti_place place, const uint8_t *pixels, int first_row,
                     int row_count)
{
    SDL_Rect rect = place.rect;
    int border = place.page->packer ? 1 : 0;
    size_t row_size = (size_t)(rect.w + 2 * border) * 4;
    uint8_t *rows = room_for_rows(atlas, row_size);
    if (!rows)
        return false;

    int top = first_row == 0 ? -border : first_row;
    int end = first_row + row_count == rect.h ? rect.h + border : first_row + row_count;
    for (; top < end; top += ROWS_AT_ONCE) {
        int count = SDL_min(end - top, ROWS_AT_ONCE);
        for (int i = 0; i < count; i++) {
            uint8_t *row = rows + (size_t)i * row_size;
            int y = SDL_clamp(top + i, 0, rect.h - 1);
            premultiply(row + (size_t)border * 4, pixels + (size_t)y * (size_t)rect.w * 4, rect.w);
            if (border) {
                memcpy(row, row + 4, 4);
                memcpy(row + row_size - 4, row + row_size - 8, 4);
            }
        }
        SDL_Rect slice = { rect.x - border, rect.y + top, rect.w + 2 * border, count };
        if (!write_rect(atlas, place.page, slice, rows))
            return false;
    }
    return true;
}

int lti_atlas_count(const lti_atlas *atlas, lti_page_kind kind)
{
    int count = 0;
    for (const lti_page *page = atlas->pages; page; page = page->next)
        count += page->kind == kind;
    return count;
}
