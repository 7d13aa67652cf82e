/* stb's skyline packer cannot free, so freed rectangles are kept as holes and tried first. */
#include "gfx/packer.h"

#include "gfx/slots.h"

#define STBRP_STATIC
#define STBRP_ASSERT(condition) ((void)0)
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

struct lti_packer {
    stbrp_context skyline;
    stbrp_node *nodes;
    int side, taken;
    SDL_Rect *holes;
    size_t hole_count, hole_capacity;
};

static bool take_from_skyline(lti_packer *packer, SDL_Rect *room)
{
    stbrp_rect rect = { .w = room->w, .h = room->h };
    if (!stbrp_pack_rects(&packer->skyline, &rect, 1))
        return false;
    room->x = rect.x;
    room->y = rect.y;
    return true;
}

static void start_over(lti_packer *packer)
{
    packer->hole_count = 0;
    stbrp_init_target(&packer->skyline, packer->side, packer->side, packer->nodes, packer->side);
    take_from_skyline(packer, &(SDL_Rect){ .w = 2, .h = 2 });
}

lti_packer *lti_packer_create(int side)
{
    lti_packer *packer = lt_alloc(1, sizeof *packer);
    if (!packer)
        return NULL;
    packer->side = side;
    packer->nodes = lt_alloc((size_t)side, sizeof *packer->nodes);
    if (!packer->nodes) {
        lt_free(packer);
        return NULL;
    }
    start_over(packer);
    return packer;
}

void lti_packer_destroy(lti_packer *packer)
{
    if (!packer)
        return;
    lt_free(packer->nodes);
    lt_free(packer->holes);
    lt_free(packer);
}

static bool share_a_whole_side(SDL_Rect a, SDL_Rect b)
{
    return (a.y == b.y && a.h == b.h && (a.x + a.w == b.x || b.x + b.w == a.x)) ||
           (a.x == b.x && a.w == b.w && (a.y + a.h == b.y || b.y + b.h == a.y));
}

/* Without the memory to note it, the hole is lost until the square is empty. */
static void add_hole(lti_packer *packer, SDL_Rect hole)
{
    if (SDL_RectEmpty(&hole))
        return;
    for (size_t i = 0; i < packer->hole_count;) {
        if (share_a_whole_side(hole, packer->holes[i])) {
            SDL_Rect part = hole;
            SDL_GetRectUnion(&part, &packer->holes[i], &hole);
            packer->holes[i] = packer->holes[--packer->hole_count];
            i = 0;
        } else {
            i++;
        }
    }
    SDL_Rect *holes = lti_array_grow(packer->holes, &packer->hole_capacity, packer->hole_count + 1,
                                     sizeof *holes);
    if (holes) {
        packer->holes = holes;
        holes[packer->hole_count++] = hole;
    }
}

static bool take_from_hole(lti_packer *packer, SDL_Rect *room)
{
    SDL_Rect *best = NULL;
    for (size_t i = 0; i < packer->hole_count; i++) {
        SDL_Rect *hole = &packer->holes[i];
        if (hole->w >= room->w && hole->h >= room->h &&
            (!best || hole->w * hole->h < best->w * best->h))
            best = hole;
    }
    if (!best)
        return false;
    SDL_Rect hole = *best;
    *best = packer->holes[--packer->hole_count];
    room->x = hole.x;
    room->y = hole.y;
    add_hole(packer, (SDL_Rect){ hole.x + room->w, hole.y, hole.w - room->w, room->h });
    add_hole(packer, (SDL_Rect){ hole.x, hole.y + room->h, hole.w, hole.h - room->h });
    return true;
}

bool lti_packer_take(lti_packer *packer, SDL_Rect *room)
{
    if (!take_from_hole(packer, room) && !take_from_skyline(packer, room))
        return false;
    packer->taken++;
    return true;
}

bool lti_packer_release(lti_packer *packer, SDL_Rect room)
{
    if (--packer->taken == 0)
        start_over(packer);
    else
        add_hole(packer, room);
    return packer->taken == 0;
}
