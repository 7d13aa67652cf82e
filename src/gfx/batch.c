#include "gfx/batch.h"

#include "gfx/slots.h"

#include <string.h>

void lti_batch_init(lti_batch *batch, const lti_atlas *atlas)
{
    static const uint16_t corners[6] = { 0, 1, 2, 0, 2, 3 };
    batch->renderer = atlas->renderer;
    batch->software = atlas->software;
    for (int i = 0; i < LTI_CHUNK_QUADS * 6; i++)
        batch->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
}

void lti_batch_clear(lti_batch *batch)
{
    if (batch->band)
        SDL_DestroyTexture(batch->band);
    lti_crowd_free(&batch->crowd);
    lt_free(batch->quads);
    lt_free(batch->runs);
    lt_free(batch->keys);
    batch->band = NULL;
    batch->quads = NULL;
    batch->runs = batch->open = NULL;
    batch->keys = NULL;
    batch->quad_count = batch->quad_capacity = 0;
    batch->run_count = batch->run_capacity = batch->key_capacity = 0;
}

bool lti_batch_open(lti_batch *batch, lti_run settings)
{
    batch->open = NULL;
    lti_quad *quads =
        lti_array_grow(batch->quads, &batch->quad_capacity, batch->quad_count + 1, sizeof *quads);
    if (!quads)
        return false;
    batch->quads = quads;
    lti_run *runs =
        lti_array_grow(batch->runs, &batch->run_capacity, batch->run_count + 1, sizeof *runs);
    if (!runs)
        return false;
    batch->runs = runs;
    uint64_t *keys =
        lti_array_grow(batch->keys, &batch->key_capacity, batch->run_capacity * 2, sizeof *keys);
    if (!keys)
        return false;
    batch->keys = keys;

    settings.first = (uint32_t)batch->quad_count;
    batch->open = &runs[batch->run_count++];
    *batch->open = settings;
    return true;
}

/* Keys in drawing order, each with a run's index in its low half. The sort is by radix, so it is
 * stable, and it skips the bytes in which no two layers differ. */
static const uint64_t *sort_runs(lti_batch *batch, size_t first, size_t count)
{
    uint64_t *keys = batch->keys, *spare = keys + count;
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t layer = (uint32_t)batch->runs[first + i].layer ^ 0x80000000u;
        keys[i] = layer << 32 | (first + i);
        differing |= keys[i] ^ keys[0];
    }
    for (int shift = 32; shift < 64; shift += 8) {
        if (!(differing >> shift & 255))
            continue;
        size_t start[257] = { 0 };
        for (size_t i = 0; i < count; i++)
            start[(keys[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            start[digit + 1] += start[digit];
        for (size_t i = 0; i < count; i++)
            spare[start[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}

static bool can_share_a_call(const lti_run *a, const lti_run *b)
{
    return a->page == b->page && a->smooth == b->smooth && a->multiply == b->multiply &&
           SDL_RectsEqual(&a->clip, &b->clip);
}

static void apply_settings(const lti_batch *batch, const lti_run *run)
{
    SDL_Renderer *renderer = batch->renderer;
    SDL_SetRenderClipRect(renderer, &run->clip);
    SDL_SetRenderDrawBlendMode(renderer, lti_run_blend(run));
    lti_page *page = run->page;
    if (!page || batch->software)
        return;
    SDL_SetTextureBlendMode(page->texture, lti_run_blend(run));
    if (page->smooth != run->smooth) {
        /* Early SDL 3.2 applies a new filter to the drawing that is already queued. */
        SDL_FlushRenderer(renderer);
        SDL_SetTextureScaleMode(page->texture,
                                run->smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
        page->smooth = run->smooth;
    }
}

static bool send_chunk(lti_batch *batch, const lti_run *run)
{
    int count = (int)batch->chunk_quads;
    if (count == 0)
        return true;
    batch->chunk_quads = 0;
    return SDL_RenderGeometryRaw(batch->renderer, run->page ? run->page->texture : NULL,
                                 &batch->corners[0][0].x, sizeof(lt_vec2), batch->colors[0],
                                 sizeof(SDL_FColor), &batch->uvs[0][0].x, sizeof(lt_vec2),
                                 count * 4, batch->indices, count * 6, sizeof batch->indices[0]);
}

static inline SDL_FColor to_floats(lt_color color)
{
    const float unit = 1.0f / 255;
    return (SDL_FColor){ (float)(int)(color >> 24) * unit, (float)(int)(color >> 16 & 255) * unit,
                         (float)(int)(color >> 8 & 255) * unit, (float)(int)(color & 255) * unit };
}

static inline void expand(lti_batch *batch, size_t slot, const lti_quad *quad)
{
    lti_edges uv = quad->uv;
    const lt_vec2 uvs[4] = {
        { uv.left, uv.top }, { uv.right, uv.top }, { uv.right, uv.bottom }, { uv.left, uv.bottom }
    };
    memcpy(batch->uvs[slot], uvs, sizeof uvs);
    memcpy(batch->corners[slot], quad->corner, sizeof quad->corner);
    /* Most sprites have the tint of the one that had their slot before. */
    if (memcmp(batch->packed_colors[slot], quad->color, sizeof quad->color) == 0)
        return;
    memcpy(batch->packed_colors[slot], quad->color, sizeof quad->color);
    for (int i = 0; i < 4; i++) {
        bool repeats = i > 0 && quad->color[i] == quad->color[0];
        batch->colors[slot][i] = repeats ? batch->colors[slot][0] : to_floats(quad->color[i]);
    }
}

static inline bool send_quad(lti_batch *batch, const lti_run *run, const lti_quad *quad,
                             SDL_Rect *drawn)
{
    if (batch->software)
        return lti_software_draw(batch, run, quad, drawn);
    expand(batch, batch->chunk_quads, quad);
    return ++batch->chunk_quads < LTI_CHUNK_QUADS || send_chunk(batch, run);
}

static bool send_crowd(lti_batch *batch, const lti_run *run, SDL_Rect *drawn)
{
    lti_crowd *crowd = &batch->crowd;
    bool dense = lti_crowd_is_dense(crowd, run);
    bool ok = !dense || send_chunk(batch, run);
    if (!dense || !lti_crowd_draw(crowd, batch->renderer, run, drawn)) {
        for (size_t i = 0; i < crowd->count; i++)
            ok &= send_quad(batch, run, crowd->quads[i], drawn);
    }
    crowd->count = 0;
    return ok;
}

static bool send_run(lti_batch *batch, const lti_run *run, SDL_Rect *drawn)
{
    bool ok = true;
    bool gathering =
        !batch->no_crowds && lti_crowd_takes(run) && lti_crowd_reserve(&batch->crowd, run->count);
    const lti_quad *quad = batch->quads + run->first, *end = quad + run->count;
    for (; quad < end; quad++) {
        lti_quad_fetch_ahead(quad, end);
        if (gathering && lti_crowd_add(&batch->crowd, quad))
            continue;
        if (batch->crowd.count)
            ok &= send_crowd(batch, run, drawn);
        ok &= send_quad(batch, run, quad, drawn);
    }
    return ok;
}

/* Sends what is still held back of the runs that share these settings. */
static bool finish_call(lti_batch *batch, const lti_run *run, SDL_Rect *drawn)
{
    bool ok = send_crowd(batch, run, drawn);
    return send_chunk(batch, run) && ok;
}

/* Sorted runs are met in no order of memory, so their cache misses are started early. */
static inline void look_ahead(const lti_batch *batch, const uint64_t *order, size_t left)
{
#ifdef __GNUC__
    enum {
        RUNS_AHEAD = 16,
        QUADS_AHEAD = 8
    };
    if (left <= RUNS_AHEAD)
        return;
    const lti_run *run = &batch->runs[(uint32_t)order[RUNS_AHEAD]];
    const lti_quad *quad = &batch->quads[batch->runs[(uint32_t)order[QUADS_AHEAD]].first];
    __builtin_prefetch(run);
    __builtin_prefetch(&run->multiply);
    __builtin_prefetch(quad);
    __builtin_prefetch(&quad->color[3]);
#else
    (void)batch, (void)order, (void)left;
#endif
}

bool lti_batch_send(lti_batch *batch, size_t first_run, const lti_page *canvas)
{
    batch->open = NULL;
    if (first_run >= batch->run_count)
        return true;
    size_t count = batch->run_count - first_run;
    const uint64_t *order = sort_runs(batch, first_run, count);
    SDL_Rect drawn = { 0 };
    bool ok = SDL_SetRenderTarget(batch->renderer, canvas ? canvas->texture : NULL);
    SDL_SetRenderViewport(batch->renderer, NULL);
    SDL_SetRenderScale(batch->renderer, 1, 1);

    const lti_run *current = NULL;
    for (size_t i = 0; i < count; i++) {
        look_ahead(batch, order + i, count - i);
        const lti_run *run = &batch->runs[(uint32_t)order[i]];
        if (!current || !can_share_a_call(current, run)) {
            ok &= !current || finish_call(batch, current, &drawn);
            apply_settings(batch, run);
            current = run;
            if (!batch->software)
                lti_rect_include(&drawn, run->clip);
        }
        ok &= send_run(batch, run, &drawn);
    }
    ok &= !current || finish_call(batch, current, &drawn);

    if (!canvas)
        lti_rect_include(&batch->drawn, drawn);
    batch->quad_count = batch->runs[first_run].first;
    batch->run_count = first_run;
    return ok || lt_fail("cannot draw: %s", SDL_GetError());
}
