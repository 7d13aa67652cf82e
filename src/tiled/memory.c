/* A map is thousands of small things that die together, so they come from arenas. */
#include "tiled/loader.h"

#include <string.h>

enum {
    PAGE_SIZE = 32 << 10,
    ALIGNMENT = 8 /* a map holds nothing wider than a double */
};

typedef struct lti_arena_page {
    struct lti_arena_page *next;
    double room[];
} page;

void *lti_arena_take(lti_arena *arena, size_t size)
{
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > arena->left) {
        bool has_own_page = size > PAGE_SIZE / 4;
        page *added = lt_alloc(1, sizeof(page) + (has_own_page ? size : PAGE_SIZE));
        if (!added)
            return NULL;
        added->next = arena->pages;
        arena->pages = added;
        if (has_own_page)
            return added->room;
        arena->free = (char *)added->room;
        arena->left = PAGE_SIZE;
    }
    void *room = arena->free;
    arena->free += size;
    arena->left -= size;
    return room;
}

void lti_arena_free(lti_arena *arena)
{
    for (page *at = arena->pages, *next; at; at = next) {
        next = at->next;
        lt_free(at);
    }
}

bool lti_map_charge(lti_map_loader *loader, size_t count, size_t item_size)
{
    if (count > (LTI_MAP_MAX_MEMORY - loader->memory) / item_size)
        return lti_map_fail(loader, NULL, "holds more than the limit of %d MiB besides its cells",
                            LTI_MAP_MAX_MEMORY >> 20);
    loader->memory += count * item_size;
    return !loader->failed;
}

static void *take(lti_map_loader *loader, lti_arena *arena, size_t count, size_t item_size)
{
    if (!lti_map_charge(loader, count, item_size))
        return NULL;
    void *room = lti_arena_take(arena, count * item_size);
    if (!room)
        lti_map_fail(loader, NULL, "%s", lt_error());
    return room;
}

void *lti_map_keep(lti_map_loader *loader, size_t count, size_t item_size)
{
    return take(loader, &loader->map->arena, count, item_size);
}

void *lti_map_scratch(lti_map_loader *loader, size_t count, size_t item_size)
{
    return take(loader, &loader->scratch, count, item_size);
}

const char *lti_map_keep_text(lti_map_loader *loader, const char *text)
{
    size_t length = strlen(text);
    char *copy = length ? lti_map_keep(loader, length + 1, 1) : NULL;
    return copy ? memcpy(copy, text, length + 1) : "";
}

const char *lti_map_scratch_text(lti_map_loader *loader, const char *text, size_t length)
{
    char *copy = length ? lti_map_scratch(loader, length + 1, 1) : NULL;
    return copy ? memcpy(copy, text, length) : "";
}
