/* Everything is drawn as quads in output pixels, in runs that share their settings. */
#ifndef LATIDO_GFX_QUAD_H
#define LATIDO_GFX_QUAD_H

#include "gfx/atlas.h"

typedef struct lti_edges {
    float left, top, right, bottom;
} lti_edges;

/* The corners take the top left, top right, bottom right and bottom left of `uv`, in that order. A
 * triangle repeats its last corner. Colours are premultiplied, so one with no alpha adds light. */
typedef struct lti_quad {
    lt_vec2 corner[4];
    lti_edges uv;
    lt_color color[4];
} lti_quad;

typedef struct lti_run {
    lti_page *page; /* NULL for plain colour */
    SDL_Rect clip;
    uint32_t first, count;
    int layer;
    bool smooth, multiply;
} lti_run;

/* Starts fetching a quad that is soon to be reached. A frame's quads can fill megabytes, and the
 * processor's own fetching stops at the end of each page. */
static inline void lti_quad_fetch_ahead(const lti_quad *quad, const lti_quad *end)
{
#ifdef __GNUC__
    const ptrdiff_t ahead = 48;
    if (end - quad > ahead)
        __builtin_prefetch(quad + ahead);
#else
    (void)quad, (void)end;
#endif
}

/* The nearest whole number. The sum has no room for a fraction, which is much quicker than a call
 * to floorf. The bias keeps exact halves, which are common, from flickering between two pixels. */
static inline float lti_snap(float value)
{
    const float bias = 0.013f, no_fractions = 12582912.0f;
    float whole = value + bias + no_fractions;
    return whole - no_fractions;
}

static inline bool lti_is_whole(float value)
{
    return lti_snap(value) == value;
}

/* Whether it is a rectangle, mirrored or not, whose top is level and whose colour does not vary. */
static inline bool lti_quad_is_upright_and_even(const lti_quad *quad)
{
    const lt_vec2 *at = quad->corner;
    const lt_color *color = quad->color;
    return color[0] == color[1] && color[0] == color[2] && color[0] == color[3] &&
           at[0].y == at[1].y && at[1].x == at[2].x && at[2].y == at[3].y && at[3].x == at[0].x;
}

static inline void lti_rect_include(SDL_Rect *bounds, SDL_Rect rect)
{
    SDL_Rect before = *bounds;
    SDL_GetRectUnion(&before, &rect, bounds);
}

#endif
