/* A frame's settings, and what it tells the game. */
#include "gfx/state.h"

float lt_alpha(const lt_frame *frame)
{
    return frame->desc.alpha;
}

lt_vec2 lt_frame_size(const lt_frame *frame)
{
    return frame->pen.size;
}

int64_t lt_frame_tick(const lt_frame *frame)
{
    return (int64_t)frame->desc.tick;
}

double lt_frame_seconds(const lt_frame *frame)
{
    return frame->desc.seconds;
}

float lt_frame_dt(const lt_frame *frame)
{
    return frame->desc.dt;
}

lt_vec2 lt_frame_mouse_motion(const lt_frame *frame)
{
    return frame->desc.mouse_motion;
}

void *lt_frame_user(const lt_frame *frame)
{
    return frame->desc.user;
}

const void *lt_frame_level(const lt_frame *frame)
{
    return frame->desc.level;
}

int lt_frame_scene(const lt_frame *frame)
{
    return frame->desc.scene;
}

int lt_frame_top_scene(const lt_frame *frame)
{
    return frame->desc.top_scene;
}

lt_gfx *lt_frame_gfx(const lt_frame *frame)
{
    return frame->gfx;
}

void lti_frame_aim(lt_frame *frame, lti_page *canvas, SDL_Rect viewport, lt_vec2 size)
{
    lti_mapping screen = { { 1, 1 }, { (float)viewport.x, (float)viewport.y } };
    if (!SDL_RectEmpty(&viewport))
        screen.scale = (lt_vec2){ (float)viewport.w / size.x, (float)viewport.h / size.y };
    frame->pen = (lti_pen){
        .canvas = canvas, .size = size, .viewport = viewport, .screen = screen, .mapping = screen
    };
    lt_frame_set_clip(frame, NULL);
}

void lt_frame_set_camera(lt_frame *frame, const lt_camera *camera)
{
    lti_pen *pen = &frame->pen;
    pen->mapping = pen->screen;
    pen->camera_at = (lt_vec2){ 0, 0 };
    if (!camera)
        return;
    lt_vec2 middle = lti_to_pixels(frame, lt_scale2(pen->size, 0.5f));
    lt_vec2 scale = lt_scale2(pen->screen.scale, camera->zoom > 0 ? camera->zoom : 1);
    lt_vec2 at = pen->camera_at = lt_add2(camera->at, camera->shake);
    pen->mapping = (lti_mapping){ scale, { middle.x - at.x * scale.x, middle.y - at.y * scale.y } };
}

lt_rect lt_frame_view(const lt_frame *frame)
{
    lti_mapping mapping = frame->pen.mapping;
    SDL_Rect clip = frame->pen.clip;
    return (lt_rect){ ((float)clip.x - mapping.offset.x) / mapping.scale.x,
                      ((float)clip.y - mapping.offset.y) / mapping.scale.y,
                      (float)clip.w / mapping.scale.x, (float)clip.h / mapping.scale.y };
}

lt_vec2 lt_frame_to_pixels(const lt_frame *frame, lt_vec2 point)
{
    return lti_to_pixels(frame, point);
}

void lt_frame_set_layer(lt_frame *frame, int layer)
{
    if (layer != frame->pen.layer)
        frame->batch.open = NULL;
    frame->pen.layer = layer;
}

void lt_frame_set_blend(lt_frame *frame, lt_blend blend)
{
    if ((blend == LT_BLEND_MULTIPLY) != (frame->pen.blend == LT_BLEND_MULTIPLY))
        frame->batch.open = NULL;
    frame->pen.blend = blend;
}

/* NaN gives low. */
static int edge_within(float edge, int low, int high)
{
    return !(edge > (float)low) ? low : edge < (float)high ? (int)edge : high;
}

void lt_frame_set_clip(lt_frame *frame, const lt_rect *clip)
{
    lti_pen *pen = &frame->pen;
    SDL_Rect rect = pen->viewport;
    if (clip) {
        lti_edges box = lti_snap_edges(lti_rect_to_pixels(frame, *clip));
        int right = rect.x + rect.w, bottom = rect.y + rect.h;
        rect.x = edge_within(box.left, rect.x, right);
        rect.y = edge_within(box.top, rect.y, bottom);
        rect.w = edge_within(box.right, rect.x, right) - rect.x;
        rect.h = edge_within(box.bottom, rect.y, bottom) - rect.y;
    }
    pen->clip = rect;
    pen->visible = (lti_edges){ (float)rect.x, (float)rect.y, (float)(rect.x + rect.w),
                                (float)(rect.y + rect.h) };
    if (!frame->batch.renderer || SDL_RectEmpty(&rect))
        pen->visible = (lti_edges){ INFINITY, INFINITY, -INFINITY, -INFINITY };
    frame->batch.open = NULL;
}

lti_run *lti_frame_open_run(lt_frame *frame, lti_page *page, bool smooth)
{
    const lti_pen *pen = &frame->pen;
    lti_run settings = { .page = page,
                         .clip = pen->clip,
                         .layer = pen->layer,
                         .smooth = smooth,
                         .multiply = pen->blend == LT_BLEND_MULTIPLY };
    bool ok = page && page == pen->canvas ? lt_fail("a canvas cannot be drawn on itself")
                                          : lti_batch_open(&frame->batch, settings);
    if (!ok)
        lti_frame_complain(frame);
    return ok ? frame->batch.open : NULL;
}

void lti_frame_add_plain(lt_frame *frame, const lt_vec2 corners[4], const lt_color colors[4])
{
    /* Borrowing the white of the last page keeps health bars between sprites in one call. */
    const lti_batch *batch = &frame->batch;
    const lti_run *last = batch->run_count ? &batch->runs[batch->run_count - 1] : NULL;
    lti_page *page =
        last && last->page && last->page->packer && !batch->software ? last->page : NULL;
    lti_quad *quad = lti_frame_add_quad(frame, page, page && last->smooth);
    if (!quad)
        return;
    lt_vec2 white = page ? lt_scale2(page->texel, LTI_WHITE_AT) : (lt_vec2){ 0, 0 };
    quad->uv = (lti_edges){ white.x, white.y, white.x, white.y };
    for (int i = 0; i < 4; i++) {
        quad->corner[i] = corners[i];
        quad->color[i] = colors[i];
    }
}

void lti_frame_add_place(lt_frame *frame, lti_place place, lti_edges box, lt_color tint,
                         bool smooth)
{
    lti_quad *quad = lti_frame_add_quad(frame, place.page, smooth);
    if (!quad)
        return;
    SDL_FRect rect;
    SDL_RectToFRect(&place.rect, &rect);
    lt_vec2 texel = place.page->texel;
    lti_set_corners(quad->corner, box);
    quad->uv = (lti_edges){ rect.x * texel.x, rect.y * texel.y, (rect.x + rect.w) * texel.x,
                            (rect.y + rect.h) * texel.y };
    for (int i = 0; i < 4; i++)
        quad->color[i] = lti_paint(frame, tint);
}

bool lti_frame_begin_shape(lt_frame *frame, lti_edges box)
{
    return lti_is_visible(frame, box);
}

bool lti_frame_has(lt_frame *frame, const void *argument, const char *call, const char *what)
{
    if (argument)
        return true;
    lt_fail("%s needs %s, and was given NULL", call, what);
    lti_frame_complain(frame);
    return false;
}
