/* How a frame's quads get into its batch, and from there to the device. */
#include "gfx/state.h"

bool lti_frame_is_open(lt_frame *frame)
{
    if (frame->open)
        return true;
    lt_fail("a frame is good only until draw returns; draw in a draw function");
    lti_frame_complain(frame);
    return false;
}

bool lti_frame_open_run(lt_frame *frame, lti_page *page, bool smooth)
{
    const lti_pen *pen = &frame->pen;
    if (!lti_frame_is_open(frame) || (frame->depth > 0 && !lti_frame_can_show(frame, page)))
        return false;
    lti_run settings = { .page = page,
                         .target = pen->target,
                         .clip = pen->clip,
                         .shading = pen->shader.id ? lti_shader_shading(frame, pen->shader) : 0,
                         .mix = pen->blend == LT_BLEND_MULTIPLY ? LTI_MIX_MULTIPLY : LTI_MIX_OVER,
                         .smooth = smooth };
    if (lti_batch_open(&frame->batch, &settings, pen->layer))
        return true;
    lti_frame_complain(frame);
    return false;
}

bool lti_frame_begin_shape(lt_frame *frame, lti_edges box)
{
    if (!lti_is_visible(frame, box))
        return false;
    const float most = INT16_MAX;
    frame->shape = (lti_bounds){ (int16_t)lti_snap(SDL_max(box.left, -most)),
                                 (int16_t)lti_snap(SDL_max(box.top, -most)),
                                 (int16_t)lti_snap(SDL_min(box.right, most)),
                                 (int16_t)lti_snap(SDL_min(box.bottom, most)) };
    return true;
}

void lti_frame_add_plain(lt_frame *frame, const lt_vec2 corners[4], const lt_color colors[4])
{
    /* Borrowing the white of the last page keeps health bars between sprites in one call. */
    const lti_batch *batch = &frame->batch;
    const lti_run *last = batch->run_count ? &batch->runs[batch->run_count - 1] : NULL;
    lti_page *page = last && last->page && last->page->packer ? last->page : NULL;
    lti_quad *quad = lti_frame_add_quad(frame, page, page && last->smooth);
    if (!quad)
        return;
    for (int i = 0; i < 4; i++) {
        quad->plain.corner[i] = corners[i];
        quad->plain.color[i] = colors[i];
    }
    quad->bounds = frame->shape;
    quad->flash = 0;
    quad->flags = frame->pen.flags | LTI_QUAD_PLAIN;
}

void lti_frame_add_place(lt_frame *frame, lti_place place, lti_edges box, lt_color tint,
                         bool smooth)
{
    lti_quad *quad = lti_frame_add_quad(frame, place.page, smooth);
    if (!quad)
        return;
    *quad = lti_quad_of(place, box, tint);
    quad->flags = frame->pen.flags;
}

bool lti_frame_add_pass(lt_frame *frame, const lti_run *settings, const lti_quad *quad)
{
    lti_batch *batch = &frame->batch;
    size_t first = batch->waiting_count;
    if (!lti_batch_open(batch, settings, 0))
        return false;
    *lti_batch_add(batch) = *quad;
    lti_batch_close(batch, first);
    return true;
}

bool lti_frame_fill_page(lt_frame *frame, lti_place place, lt_color color)
{
    lti_run run = { .target = place.page, .clip = place.rect, .mix = LTI_MIX_REPLACE };
    color = lti_premultiply(color);
    lti_quad quad = { .plain.color = { color, color, color, color }, .flags = LTI_QUAD_PLAIN };
    lti_set_corners(quad.plain.corner, lti_edges_of(place.rect));
    return lti_frame_add_pass(frame, &run, &quad);
}

/* No pass that is waiting shows the target of another, so their order does not matter. */
void lti_frame_close_passes(lt_frame *frame)
{
    lti_loan_collect(frame);
    for (int i = frame->depth; i >= 0; i--) {
        lti_pen *pen = i == frame->depth ? &frame->pen : &frame->outer[i];
        lti_batch_close(&frame->batch, pen->first_waiting);
        pen->first_waiting = 0;
    }
}

void lti_frame_send(lt_frame *frame)
{
    lt_gfx *gfx = frame->gfx;
    lti_frame_close_passes(frame);
    lti_queue queue = lti_batch_take(&frame->batch);
    queue.shadings = gfx->shaders.shadings;
    queue.values = gfx->shaders.values;
    queue.seconds = (float)frame->desc.seconds;
    if (gfx->device && !gfx->device->calls->draw(gfx->device, &queue))
        lti_frame_complain(frame);
}

struct SDL_Renderer *lt_frame_renderer(lt_frame *frame)
{
    lti_device *device = frame->gfx->device;
    if (!device)
        return NULL;
    if (!device->calls->lend) {
        lti_frame_close_passes(frame);
        return lti_loan_lend(frame);
    }
    lti_frame_send(frame);
    return device->calls->lend(device, frame->pen.target);
}
