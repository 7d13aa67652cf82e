/* The device on SDL's renderer: quads become triangles for SDL_RenderGeometryRaw. */
#include "gfx/device/sdl.h"

#include <string.h>

/* Quads for each call to SDL: their vertices stay in the first-level cache. */
enum {
    CHUNK_QUADS = 128
};

typedef struct renderer_device {
    lti_sdl_device sdl;
    const lti_run *run; /* whose settings are in force */
    lt_vec2 texel;      /* the size of a pixel of its page, in texture coordinates */
    bool failed;
    int count;
    /* The chunk's vertices. An array for each field takes fewer, wider stores than SDL_Vertex. */
    lt_vec2 corners[CHUNK_QUADS][4], uvs[CHUNK_QUADS][4];
    SDL_FColor colors[CHUNK_QUADS][4];
    uint16_t indices[CHUNK_QUADS * 6];
} renderer_device;

static bool write_page(lti_device *device, lti_page *page, SDL_Rect rect, const uint8_t *pixels)
{
    (void)device;
    return SDL_UpdateTexture(page->texture, &rect, pixels, rect.w * 4) ||
           lt_fail("cannot fill a texture: %s", SDL_GetError());
}

static void send_chunk(renderer_device *d)
{
    if (!d->run || d->count == 0)
        return;
    SDL_Texture *texture = d->run->page ? d->run->page->texture : NULL;
    d->failed |=
        !SDL_RenderGeometryRaw(d->sdl.renderer, texture, &d->corners[0][0].x, sizeof(lt_vec2),
                               d->colors[0], sizeof(SDL_FColor), &d->uvs[0][0].x, sizeof(lt_vec2),
                               d->count * 4, d->indices, d->count * 6, sizeof d->indices[0]);
    d->count = 0;
}

static void take_settings(renderer_device *d, const lti_run *run)
{
    SDL_Renderer *renderer = d->sdl.renderer;
    send_chunk(d);
    if (!d->run || d->run->target != run->target)
        d->failed |= !lti_sdl_aim(renderer, run->target ? run->target->texture : NULL);
    d->run = run;
    SDL_SetRenderClipRect(renderer, &run->clip);
    const lti_page *page = run->page;
    if (!page) {
        SDL_SetRenderDrawBlendMode(renderer, lti_sdl_blend_mode(run->mix));
        return;
    }
    d->texel = (lt_vec2){ 1 / (float)page->width, 1 / (float)page->height };
    d->failed |= !SDL_SetTextureBlendMode(page->texture, lti_sdl_blend_mode(run->mix));
    SDL_ScaleMode wanted = run->smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST, set;
    if (!SDL_GetTextureScaleMode(page->texture, &set) || set != wanted) {
        /* Early SDL 3.2 applies a new filter to the drawing that is already queued. */
        SDL_FlushRenderer(renderer);
        SDL_SetTextureScaleMode(page->texture, wanted);
    }
}

static inline SDL_FColor to_floats(lt_color color)
{
    const float unit = 1.0f / 255;
    return (SDL_FColor){ (float)(int)(color >> 24) * unit, (float)(int)(color >> 16 & 255) * unit,
                         (float)(int)(color >> 8 & 255) * unit, (float)(int)(color & 255) * unit };
}

/* One coordinate past 1 makes SDL wrap the whole call's, and WebGL 1 draws a wrapped texture black
 * unless its sides are powers of two. */
static inline void add(renderer_device *d, const lt_vec2 corners[4], lti_edges texels)
{
    float right = texels.right * d->texel.x, bottom = texels.bottom * d->texel.y;
    float left = texels.left * d->texel.x, top = texels.top * d->texel.y;
    lti_set_corners(d->uvs[d->count], (lti_edges){ SDL_min(left, 1), SDL_min(top, 1),
                                                   SDL_min(right, 1), SDL_min(bottom, 1) });
    memcpy(d->corners[d->count], corners, sizeof d->corners[0]);
    if (++d->count == CHUNK_QUADS)
        send_chunk(d);
}

static inline void add_tinted(renderer_device *d, const lt_vec2 corners[4], lti_edges texels,
                              SDL_FColor tint)
{
    for (int i = 0; i < 4; i++)
        d->colors[d->count][i] = tint;
    add(d, corners, texels);
}

/* Places along one side of a quad, from 0 to 1, between which its texels change evenly. */
typedef struct cuts {
    int count;
    float share[4], texel[4];
} cuts;

/* SDL cannot keep its filter inside a part of a texture. So a side is cut where it comes within
 * half a texel of its bounds, and the ends repeat the last texel. `pixels` is its length if it
 * runs between pixels' edges, and otherwise 0: an end that holds no pixel's centre needs no cut. */
static cuts cut_side(float from, float to, int first, int end, float pixels)
{
    float low = (float)first + 0.5f, high = (float)end - 0.5f, length = to - from;
    float unseen = pixels > 0 ? length / pixels / 2 : 0;
    if (from + unseen >= low && to - unseen <= high && from >= (float)first && to <= (float)end)
        return (cuts){ 2, { 0, 1 }, { from, to } };
    cuts c = { 1, { 0 }, { lt_clamp(from, low, high) } };
    const float limits[2] = { low, high };
    for (int i = 0; i < (high > low ? 2 : 1); i++) {
        if (from < limits[i] && limits[i] < to) {
            c.share[c.count] = (limits[i] - from) / length;
            c.texel[c.count++] = limits[i];
        }
    }
    c.share[c.count] = 1;
    c.texel[c.count++] = lt_clamp(to, low, high);
    return c;
}

static float whole_length(lt_vec2 from, lt_vec2 to)
{
    if (from.y == to.y)
        return lti_is_whole(from.x) && lti_is_whole(to.x) ? fabsf(to.x - from.x) : 0;
    return from.x == to.x && lti_is_whole(from.y) && lti_is_whole(to.y) ? fabsf(to.y - from.y) : 0;
}

static lt_vec2 between(lt_vec2 a, lt_vec2 b, float share)
{
    return share == 1 ? b : (lt_vec2){ a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share };
}

static void add_smooth_part(renderer_device *d, const lti_quad *quad, const lt_vec2 at[4],
                            SDL_FColor tint)
{
    lti_edges s = quad->picture.source;
    lti_bounds b = quad->bounds;
    cuts across = cut_side(s.left, s.right, b.left, b.right, whole_length(at[0], at[1]));
    cuts down = cut_side(s.top, s.bottom, b.top, b.bottom, whole_length(at[0], at[3]));
    lt_vec2 grid[4][4];
    for (int y = 0; y < down.count; y++) {
        lt_vec2 left = between(at[0], at[3], down.share[y]);
        lt_vec2 right = between(at[1], at[2], down.share[y]);
        for (int x = 0; x < across.count; x++) {
            grid[y][x] = between(left, right, across.share[x]);
            if (x == 0 || y == 0)
                continue;
            const lt_vec2 corners[4] = { grid[y - 1][x - 1], grid[y - 1][x], grid[y][x],
                                         grid[y][x - 1] };
            lti_edges texels = { across.texel[x - 1], down.texel[y - 1], across.texel[x],
                                 down.texel[y] };
            add_tinted(d, corners, texels, tint);
        }
    }
}

static inline void add_picture(renderer_device *d, const lti_quad *quad)
{
    lt_vec2 corners[4];
    lti_quad_corners(quad, corners);
    SDL_FColor tint = to_floats(lti_quad_color(quad, lti_premultiply(quad->picture.tint)));
    lti_edges s = quad->picture.source;
    if (quad->flags & LTI_QUAD_PART) {
        if (d->run->smooth) {
            add_smooth_part(d, quad, corners, tint);
            return;
        }
        const float margin = 1.0f / 64; /* for a pixel whose centre is right on a slanted edge */
        if (quad->picture.angle != 0 && s.right - s.left > margin && s.bottom - s.top > margin)
            s = (lti_edges){ s.left + margin, s.top + margin, s.right - margin, s.bottom - margin };
    }
    add_tinted(d, corners, s, tint);
}

static inline void add_plain(renderer_device *d, const lti_quad *quad)
{
    for (int i = 0; i < 4; i++)
        d->colors[d->count][i] = to_floats(lti_quad_color(quad, quad->plain.color[i]));
    add(d, quad->plain.corner,
        (lti_edges){ LTI_WHITE_AT, LTI_WHITE_AT, LTI_WHITE_AT, LTI_WHITE_AT });
}

static bool draw(lti_device *device, const lti_queue *queue)
{
    renderer_device *d = (renderer_device *)device;
    d->run = NULL;
    d->failed = false;
    for (size_t i = 0; i < queue->run_count; i++) {
        const lti_run *run = lti_queue_run(queue, i);
        if (!d->run || !lti_runs_match(d->run, run))
            take_settings(d, run);
        const lti_quad *quad = queue->quads + run->first;
        for (const lti_quad *end = quad + run->count; quad < end; quad++) {
            if (quad->flags & LTI_QUAD_PLAIN)
                add_plain(d, quad);
            else
                add_picture(d, quad);
        }
    }
    send_chunk(d);
    lti_sdl_aim(d->sdl.renderer, NULL);
    return !d->failed || lt_fail("cannot draw: %s", SDL_GetError());
}

static void destroy(lti_device *device)
{
    lt_free(device);
}

lti_device *lti_renderer_device_create(SDL_Renderer *renderer)
{
    static const lti_device_calls calls = { .destroy = destroy,
                                            .make_page = lti_sdl_make_page,
                                            .free_page = lti_sdl_free_page,
                                            .write = write_page,
                                            .output_size = lti_sdl_output_size,
                                            .clear = lti_sdl_clear,
                                            .draw = draw,
                                            .read = lti_sdl_read,
                                            .lend = lti_sdl_lend };
    static const uint16_t corners[6] = { 0, 1, 2, 0, 2, 3 };
    renderer_device *d = lt_alloc(1, sizeof *d);
    if (!d)
        return NULL;
    lti_sdl_init(&d->sdl, &calls, renderer);
    for (int i = 0; i < CHUNK_QUADS * 6; i++)
        d->indices[i] = (uint16_t)(i / 6 * 4 + corners[i % 6]);
    return &d->sdl.device;
}
