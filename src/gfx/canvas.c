/* Drawing on a canvas. Its quads wait after the screen's and are sent alone, so that the screen's
 * layers still sort as one. */
#include "gfx/state.h"

bool lti_canvas_clear(lt_gfx *gfx, const lti_page *canvas, lt_color color)
{
    SDL_Renderer *renderer = gfx->atlas.renderer;
    SDL_Texture *before = SDL_GetRenderTarget(renderer);
    lti_set_draw_color(renderer, lti_premultiply(color));
    bool ok = SDL_SetRenderTarget(renderer, canvas->texture) && SDL_RenderClear(renderer);
    if (!ok)
        lt_fail("cannot draw on a canvas: %s", SDL_GetError());
    SDL_SetRenderTarget(renderer, before);
    return ok;
}

static bool is_waiting_to_be_drawn(const lti_batch *batch, const lti_page *page)
{
    for (size_t i = 0; i < batch->run_count; i++) {
        if (batch->runs[i].page == page)
            return true;
    }
    return false;
}

bool lt_frame_begin_canvas(lt_frame *frame, lt_image canvas, lt_color clear)
{
    const lti_image *image = lti_slots_find(&frame->gfx->images, canvas.id);
    if (!image || !image->is_canvas)
        return lt_fail("this image is not a canvas; make one with lt_canvas_create");
    if (frame->canvas.id)
        return lt_fail("a canvas is open already; call lt_frame_end_canvas first");
    lti_page *page = image->place.page;
    if (is_waiting_to_be_drawn(&frame->batch, page))
        lti_frame_flush(frame);
    if (page && clear && !lti_canvas_clear(frame->gfx, page, clear))
        return false;
    frame->canvas = canvas;
    frame->screen_pen = frame->pen;
    frame->first_canvas_run = frame->batch.run_count;
    lti_frame_aim(frame, page, image->place.rect, lt_image_size(frame->gfx, canvas));
    return true;
}

/* On the software renderer a canvas is drawn from a copy of its pixels, as other images are. */
static bool copy_pixels(SDL_Renderer *renderer, const lti_page *canvas)
{
    SDL_SetRenderTarget(renderer, canvas->texture);
    SDL_SetRenderViewport(renderer, NULL);
    SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
    bool ok = read && SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch,
                                        SDL_PIXELFORMAT_RGBA32, canvas->pixels, canvas->width * 4);
    SDL_DestroySurface(read);
    return ok || lt_fail("cannot read a canvas: %s", SDL_GetError());
}

void lt_frame_end_canvas(lt_frame *frame)
{
    if (!frame->canvas.id)
        return;
    const lti_page *canvas = frame->pen.canvas;
    if (!lti_batch_send(&frame->batch, frame->first_canvas_run, canvas) ||
        (canvas && canvas->pixels && !copy_pixels(frame->batch.renderer, canvas)))
        lti_frame_complain(frame);
    frame->canvas = (lt_image){ 0 };
    frame->pen = frame->screen_pen;
}
