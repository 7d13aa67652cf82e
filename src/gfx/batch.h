/* Quads wait here until they are sorted by layer and sent to SDL in as few calls as that order
 * allows. */
#ifndef LATIDO_GFX_BATCH_H
#define LATIDO_GFX_BATCH_H

#include "gfx/crowd.h"

/* Quads for each call to SDL: their vertices stay in the first-level cache. */
#define LTI_CHUNK_QUADS 128

typedef struct lti_batch {
    SDL_Renderer *renderer;
    lti_quad *quads;
    size_t quad_count, quad_capacity;
    lti_run *runs;
    size_t run_count, run_capacity;
    lti_run *open; /* the last run, while the frame's settings are still its own */
    uint64_t *keys;
    size_t key_capacity;
    SDL_Texture *band; /* software.c's scratch texture */
    lti_crowd crowd;
    bool software, no_crowds;
    SDL_Rect drawn; /* on the screen, this frame */
    size_t chunk_quads;
    /* The chunk's vertices. An array for each field takes fewer, wider stores than SDL_Vertex. */
    lt_vec2 corners[LTI_CHUNK_QUADS][4], uvs[LTI_CHUNK_QUADS][4];
    SDL_FColor colors[LTI_CHUNK_QUADS][4];
    lt_color packed_colors[LTI_CHUNK_QUADS][4]; /* always the same as `colors`, from zero on */
    uint16_t indices[LTI_CHUNK_QUADS * 6];
} lti_batch;

void lti_batch_init(lti_batch *batch, const lti_atlas *atlas);

/* Frees its memory and texture. It can be used again. */
void lti_batch_clear(lti_batch *batch);

/* Opens a run with these settings, with room for at least one quad. */
bool lti_batch_open(lti_batch *batch, lti_run settings);

/* Draws and forgets the runs from first_run on. A NULL canvas is the screen. */
bool lti_batch_send(lti_batch *batch, size_t first_run, const lti_page *canvas);

/* Draws a quad for SDL's software renderer, and adds the pixels it touched to `drawn`. */
bool lti_software_draw(lti_batch *batch, const lti_run *run, const lti_quad *quad, SDL_Rect *drawn);

static inline SDL_BlendMode lti_run_blend(const lti_run *run)
{
    return run->multiply ? SDL_BLENDMODE_MUL : SDL_BLENDMODE_BLEND_PREMULTIPLIED;
}

static inline void lti_set_draw_color(SDL_Renderer *renderer, lt_color color)
{
    SDL_SetRenderDrawColor(renderer, (Uint8)(color >> 24), (Uint8)(color >> 16),
                           (Uint8)(color >> 8), (Uint8)color);
}

#endif
