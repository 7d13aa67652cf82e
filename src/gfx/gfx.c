/* The life of an lt_gfx, and the start and end of its frames. */
#include "gfx/font.h"
#include "gfx/state.h"

#include <string.h>

lt_gfx *lti_gfx_create(SDL_Renderer *renderer)
{
    if (!renderer)
        return lti_gfx_create_on(NULL);
    bool software = strcmp(SDL_GetRendererName(renderer), SDL_SOFTWARE_RENDERER) == 0;
    lti_device *device = (software ? lti_cpu_device_create : lti_renderer_device_create)(renderer);
    return device ? lti_gfx_create_on(device) : NULL;
}

lt_gfx *lti_gfx_create_on(lti_device *device)
{
    lt_gfx *gfx = lt_alloc(1, sizeof *gfx);
    if (!gfx) {
        if (device)
            device->calls->destroy(device);
        return NULL;
    }
    gfx->frame.gfx = gfx;
    gfx->device = gfx->atlas.device = device;
    gfx->images.item_size = sizeof(lti_image);
    lti_shaders_init(&gfx->shaders);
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
    lti_shaders_free(gfx);
    lti_loan_free(&gfx->loan);
    lti_batch_free(&gfx->frame.batch);
    lti_atlas_clear(&gfx->atlas);
    if (gfx->device)
        gfx->device->calls->destroy(gfx->device);
    lt_free(gfx->particles);
    lt_free(gfx->scratch);
    lt_free(gfx);
}

void lti_gfx_reset_device(lt_gfx *gfx)
{
    lti_glyphs_free(&gfx->glyphs, &gfx->atlas);
    lti_atlas_clear(&gfx->atlas);
    gfx->workbench = gfx->shaders.picture = (lti_place){ 0 };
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

bool lti_frame_has(lt_frame *frame, const void *argument, const char *call, const char *what)
{
    if (argument)
        return true;
    lt_fail("%s needs %s, and was given NULL", call, what);
    lti_frame_complain(frame);
    return false;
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

void lti_gfx_clear(lt_gfx *gfx, const lti_frame_desc *desc)
{
    lt_frame *frame = &gfx->frame;
    lti_device *device = gfx->device;
    SDL_Point size = device ? device->calls->output_size(device)
                            : (SDL_Point){ (int)desc->size.x, (int)desc->size.y };
    frame->output = (SDL_Rect){ 0, 0, size.x, size.y };
    frame->desc = *desc;
    if (SDL_RectEmpty(&desc->viewport))
        frame->desc.viewport = frame->output;
    if (!(desc->size.x > 0 && desc->size.y > 0))
        frame->desc.size =
            (lt_vec2){ (float)frame->desc.viewport.w, (float)frame->desc.viewport.h };
    if (device)
        device->calls->clear(device, frame->desc.viewport, desc->background);
}

lt_frame *lti_gfx_start(lt_gfx *gfx)
{
    lt_frame *frame = &gfx->frame;
    frame->open = true;
    frame->failed = false;
    frame->serial++;
    lti_glyphs_trim(&gfx->glyphs, &gfx->atlas);
    lti_particles_advance(gfx, frame->desc.dt);
    lti_frame_aim(frame, NULL, frame->desc.viewport, frame->desc.size);
    return frame;
}

void lti_frame_restart(lt_frame *frame, int scene)
{
    while (frame->depth > 0)
        lt_frame_end_canvas(frame);
    lti_frame_close_passes(frame);
    frame->desc.scene = scene;
    lti_frame_aim(frame, NULL, frame->desc.viewport, frame->desc.size);
}

void lti_frame_overlay(lt_frame *frame, float scale)
{
    lti_frame_restart(frame, frame->desc.scene);
    lti_frame_apply_effects(frame);
    SDL_Rect output = frame->output;
    scale = scale > 0 ? scale : 1;
    lti_frame_aim(frame, NULL, output,
                  (lt_vec2){ (float)output.w / scale, (float)output.h / scale });
}

bool lti_gfx_end(lt_frame *frame)
{
    lti_frame_restart(frame, frame->desc.scene);
    lti_frame_apply_effects(frame);
    lti_frame_send(frame);
    frame->open = false;
    lti_shaders_end_frame(frame->gfx);
    lti_images_release_retired(frame->gfx);
    return !frame->failed;
}

SDL_Surface *lti_gfx_read(lt_gfx *gfx, SDL_Rect rect)
{
    return gfx->device->calls->read(gfx->device, rect);
}
