/* Effects. Each copies the screen to a page, and draws that back through its shader. */
#include "gfx/state.h"

void lt_frame_add_effect(lt_frame *frame, lt_shader shader)
{
    lti_shaders *shaders = &frame->gfx->shaders;
    if (!lti_frame_is_open(frame))
        return;
    if (shaders->effect_count == LT_MAX_EFFECTS) {
        lt_fail("a frame can have %d effects", LT_MAX_EFFECTS);
        lti_frame_complain(frame);
        return;
    }
    uint32_t shading = lti_shader_shading(frame, shader);
    if (shading)
        shaders->effects[shaders->effect_count++] = shading;
}

static bool apply_effect(lt_frame *frame, uint32_t shading)
{
    lt_gfx *gfx = frame->gfx;
    lti_place *picture = &gfx->shaders.picture;
    SDL_Rect viewport = frame->desc.viewport;
    if (picture->rect.w != viewport.w || picture->rect.h != viewport.h)
        lti_place_retire(gfx, picture);
    if (!picture->page &&
        !lti_atlas_take(&gfx->atlas, LTI_PAGE_CANVAS, viewport.w, viewport.h, picture))
        return false;
    lti_quad quad = lti_quad_of(*picture, lti_edges_of(viewport), LT_WHITE);
    lti_run grab = { .target = picture->page, .clip = viewport, .mix = LTI_MIX_GRAB };
    lti_run show = { .page = picture->page,
                     .clip = viewport,
                     .shading = shading,
                     .mix = LTI_MIX_REPLACE,
                     .smooth = true };
    return lti_frame_add_pass(frame, &grab, &quad) && lti_frame_add_pass(frame, &show, &quad);
}

void lti_frame_apply_effects(lt_frame *frame)
{
    lti_shaders *shaders = &frame->gfx->shaders;
    for (size_t i = 0; i < shaders->effect_count && !SDL_RectEmpty(&frame->desc.viewport); i++) {
        if (!apply_effect(frame, shaders->effects[i]))
            lti_frame_complain(frame);
    }
    shaders->effect_count = 0;
}
