/* Drawing on a canvas. Its runs are a pass of their own, which is closed while those of the screen
 * and of outer canvases still wait, so that their layers sort as one. */
#include "gfx/state.h"

static bool is_waiting_to_be_drawn(const lt_frame *frame, const lti_image *canvas)
{
    for (size_t i = 0; i < frame->batch.waiting_count; i++) {
        const lti_run *run = lti_batch_waiting(&frame->batch, i);
        if ((run->page && lti_image_is_on(canvas, run->page)) ||
            lti_shading_shows(&frame->gfx->shaders, run->shading, canvas))
            return true;
    }
    return false;
}

static bool is_open(const lt_frame *frame, lt_image canvas)
{
    for (int i = 0; i < frame->depth; i++) {
        if (frame->outer[i].canvas.id == canvas.id)
            return true;
    }
    return frame->pen.canvas.id == canvas.id;
}

bool lti_frame_can_show(lt_frame *frame, const lti_page *page)
{
    bool open = page == frame->pen.target;
    for (int i = 0; i < frame->depth; i++)
        open |= page == frame->outer[i].target;
    if (!page || !open)
        return true;
    lt_fail("a canvas cannot be drawn on itself, nor shown until lt_frame_end_canvas");
    lti_frame_complain(frame);
    return false;
}

bool lt_frame_begin_canvas(lt_frame *frame, lt_image canvas, lt_color clear)
{
    lti_image *image = lti_slots_find(&frame->gfx->images, canvas.id);
    if (!image || !image->is_canvas)
        return lt_fail("this image is not a canvas; make one with lt_canvas_create");
    if (!lti_frame_is_open(frame))
        return false;
    if (is_open(frame, canvas))
        return lt_fail("this canvas is open already; call lt_frame_end_canvas first");
    if (frame->depth == LT_MAX_CANVAS_DEPTH)
        return lt_fail("%d canvases are open already; call lt_frame_end_canvas first",
                       LT_MAX_CANVAS_DEPTH);
    if (is_waiting_to_be_drawn(frame, image))
        lti_frame_close_passes(frame);
    if (image->place.page && clear && !lti_frame_fill_page(frame, image->place, clear))
        return false;
    lti_image_outdate_copies(frame->gfx, image);
    frame->outer[frame->depth++] = frame->pen;
    lti_frame_aim(frame, image->place.page, image->place.rect, lt_image_size(frame->gfx, canvas));
    frame->pen.canvas = canvas;
    return true;
}

void lt_frame_end_canvas(lt_frame *frame)
{
    if (frame->depth == 0)
        return;
    if (frame->gfx->loan.target == frame->pen.target)
        lti_loan_collect(frame);
    lti_batch_close(&frame->batch, frame->pen.first_waiting);
    frame->pen = frame->outer[--frame->depth];
    lti_shaders_outdate(frame->gfx);
}

void lti_frame_leave_canvas(lt_frame *frame, lt_image canvas)
{
    while (frame->depth > 0 && is_open(frame, canvas))
        lt_frame_end_canvas(frame);
}
