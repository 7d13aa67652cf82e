/* The life of an lt_gfx, and the start and end of its frames. */
#include "gfx/font.h"
#include "gfx/state.h"

#include <string.h>

lt_gfx *lti_gfx_create(SDL_Renderer *renderer)
{
    lt_gfx *gfx = lt_alloc(1, sizeof *gfx);
    if (!gfx)
        return NULL;
    gfx->frame.gfx = gfx;
    gfx->images.item_size = sizeof(lti_image);
    lti_atlas_init(&gfx->atlas, renderer);
    lti_batch_init(&gfx->frame.batch, &gfx->atlas);
    if (!lti_fonts_init(gfx)) {
        lti_gfx_destroy(gfx);
        return NULL;
    }
    return gfx;
}

void lti_gfx_destroy(lt_gfx *gfx)
{
    if (!gfx)
        return;
    lti_images_free(gfx);
    lti_fonts_free(gfx);
    lti_glyphs_free(&gfx->glyphs, &gfx->atlas);
    lti_batch_clear(&gfx->frame.batch);
    lti_atlas_clear(&gfx->atlas);
    lt_free(gfx->particles);
    lt_free(gfx->scratch);
    lt_free(gfx);
}

void lti_gfx_reset_device(lt_gfx *gfx)
{
    lti_glyphs_free(&gfx->glyphs, &gfx->atlas);
    lti_batch_clear(&gfx->frame.batch);
    lti_atlas_clear(&gfx->atlas);
    lti_images_restore(gfx);
}

void lti_frame_complain(lt_frame *frame)
{
    lt_gfx *gfx = frame->gfx;
    frame->failed = true;
    uint64_t hash = lt_hash(0, lt_error(), strlen(lt_error()));
    for (size_t i = 0; i < SDL_arraysize(gfx->complaints); i++) {
        if (gfx->complaints[i] == hash)
            return;
    }
    gfx->complaints[gfx->complaint_count++ % SDL_arraysize(gfx->complaints)] = hash;
    lt_log(LT_LOG_WARNING, "something was not drawn: %s", lt_error());
}

void *lti_frame_scratch(lt_frame *frame, size_t size)
{
    lt_gfx *gfx = frame->gfx;
    void *scratch = lti_array_grow(gfx->scratch, &gfx->scratch_capacity, size, 1);
    if (scratch)
        gfx->scratch = scratch;
    else
        lti_frame_complain(frame);
    return scratch;
}

static void aim_renderer(SDL_Renderer *renderer, const lti_page *canvas)
{
    SDL_SetRenderTarget(renderer, canvas ? canvas->texture : NULL);
    SDL_SetRenderViewport(renderer, NULL);
    SDL_SetRenderScale(renderer, 1, 1);
    SDL_SetRenderClipRect(renderer, NULL);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
}

static void clear_output(SDL_Renderer *renderer, const lt_frame *frame)
{
    lt_color background = lti_premultiply(frame->desc.background);
    bool has_bars = (background & 255) && !SDL_RectsEqual(&frame->desc.viewport, &frame->output);
    lti_set_draw_color(renderer, has_bars ? LT_BLACK : background);
    SDL_RenderClear(renderer);
    if (has_bars) {
        SDL_FRect viewport;
        SDL_RectToFRect(&frame->desc.viewport, &viewport);
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
        lti_set_draw_color(renderer, background);
        SDL_RenderFillRect(renderer, &viewport);
    }
}

lt_frame *lti_gfx_begin(lt_gfx *gfx, const lti_frame_desc *desc)
{
    lt_frame *frame = &gfx->frame;
    SDL_Renderer *renderer = gfx->atlas.renderer;
    frame->desc = *desc;
    frame->open = true;
    frame->failed = false;
    frame->batch.drawn = (SDL_Rect){ 0 };
    frame->batch.no_crowds = desc->no_crowds;
    frame->output = (SDL_Rect){ 0, 0, (int)desc->size.x, (int)desc->size.y };
    if (renderer) {
        aim_renderer(renderer, NULL);
        SDL_GetCurrentRenderOutputSize(renderer, &frame->output.w, &frame->output.h);
    }
    bool is_layer = desc->layer_size.x > 0;
    if (is_layer)
        frame->output = (SDL_Rect){ 0, 0, desc->layer_size.x, desc->layer_size.y };
    if (SDL_RectEmpty(&desc->viewport))
        frame->desc.viewport = frame->output;
    if (!(desc->size.x > 0 && desc->size.y > 0))
        frame->desc.size =
            (lt_vec2){ (float)frame->desc.viewport.w, (float)frame->desc.viewport.h };
    if (renderer && !is_layer)
        clear_output(renderer, frame);
    lti_glyphs_trim(&gfx->glyphs, &gfx->atlas);
    lti_particles_advance(gfx, desc->dt);
    lti_frame_aim(frame, NULL, frame->desc.viewport, frame->desc.size);
    return frame;
}

void lti_frame_flush(lt_frame *frame)
{
    bool ok = !frame->pen.canvas ||
              lti_batch_send(&frame->batch, frame->first_canvas_run, frame->pen.canvas);
    frame->first_canvas_run = 0;
    if (!lti_batch_send(&frame->batch, 0, NULL) || !ok)
        lti_frame_complain(frame);
}

void lti_frame_restart(lt_frame *frame, int scene)
{
    lt_frame_end_canvas(frame);
    lti_frame_flush(frame);
    frame->desc.scene = scene;
    lti_frame_aim(frame, NULL, frame->desc.viewport, frame->desc.size);
}

void lti_frame_overlay(lt_frame *frame, float scale)
{
    lti_frame_restart(frame, frame->desc.scene);
    SDL_Rect output = frame->output;
    scale = scale > 0 ? scale : 1;
    lti_frame_aim(frame, NULL, output,
                  (lt_vec2){ (float)output.w / scale, (float)output.h / scale });
}

bool lti_gfx_end(lt_frame *frame)
{
    lti_frame_restart(frame, frame->desc.scene);
    frame->open = false;
    lti_images_release_retired(frame->gfx);
    if (frame->batch.renderer)
        aim_renderer(frame->batch.renderer, NULL);
    return !frame->failed;
}

bool lti_frame_drawn(const lt_frame *frame, SDL_Rect *bounds)
{
    if (bounds)
        *bounds = frame->batch.drawn;
    return !SDL_RectEmpty(&frame->batch.drawn);
}

struct SDL_Renderer *lt_frame_renderer(lt_frame *frame)
{
    SDL_Renderer *renderer = frame->batch.renderer;
    if (!renderer)
        return NULL;
    lti_frame_flush(frame);
    aim_renderer(renderer, frame->pen.canvas);
    frame->batch.drawn = frame->output;
    return renderer;
}
