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

unsigned lt_frame_local_seats(const lt_frame *frame)
{
    return frame->desc.local_seats;
}

lt_gfx *lt_frame_gfx(const lt_frame *frame)
{
    return frame->gfx;
}

void lti_frame_aim(lt_frame *frame, lti_page *target, SDL_Rect viewport, lt_vec2 size)
{
    lti_mapping screen = { { 1, 1 }, { (float)viewport.x, (float)viewport.y } };
    if (!SDL_RectEmpty(&viewport))
        screen.scale = (lt_vec2){ (float)viewport.w / size.x, (float)viewport.h / size.y };
    frame->pen = (lti_pen){ .target = target,
                            .first_waiting = frame->batch.waiting_count,
                            .size = size,
                            .viewport = viewport,
                            .screen = screen,
                            .mapping = screen };
    lt_frame_set_clip(frame, NULL);
}

/* As lti_snap(), but for a value so large that adding the bias to a float would round it. */
static float snap_far(float value)
{
    return (float)floor((double)value + 0.5 + (double)LTI_SNAP_BIAS);
}

static const lt_camera *through_log(lti_camera_log *log, const lt_camera *camera)
{
    if (log && !log->is_closed && log->count < LTI_LOGGED_CAMERAS)
        log->cameras[log->count++] = *camera;
    return log && log->is_closed && log->next < log->count ? &log->cameras[log->next++] : camera;
}

void lt_frame_set_camera(lt_frame *frame, const lt_camera *camera)
{
    lti_pen *pen = &frame->pen;
    pen->mapping = pen->screen;
    pen->camera_at = (lt_vec2){ 0, 0 };
    if (!camera)
        return;
    camera = through_log(frame->desc.cameras, camera);
    lt_vec2 middle = lti_to_pixels(frame, lt_scale2(pen->size, 0.5f));
    lt_vec2 scale = lt_scale2(pen->screen.scale, camera->zoom > 0 ? camera->zoom : 1);
    lt_vec2 at = lt_add2(camera->at, camera->shake), shift = { at.x * scale.x, at.y * scale.y };
    if (frame->desc.pixel_art) {
        /* Everything is rounded to pixels by itself. Were the camera not, things at rest would
         * cross to the next pixel in different frames. */
        middle = (lt_vec2){ lti_snap(middle.x), lti_snap(middle.y) };
        shift = (lt_vec2){ snap_far(shift.x), snap_far(shift.y) };
        at = (lt_vec2){ shift.x / scale.x, shift.y / scale.y };
    }
    pen->camera_at = at;
    pen->mapping = (lti_mapping){ scale, lt_sub2(middle, shift) };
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
    frame->pen.flags = blend == LT_BLEND_ADD ? LTI_QUAD_ADDS : 0;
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
    pen->visible = lti_edges_of(rect);
    if (!lti_frame_draws(frame) || SDL_RectEmpty(&rect))
        pen->visible = (lti_edges){ INFINITY, INFINITY, -INFINITY, -INFINITY };
    lti_edges seen = pen->visible;
    pen->half = (lt_vec2){ (seen.right - seen.left) / 2, (seen.bottom - seen.top) / 2 };
    pen->middle = (lt_vec2){ (float)rect.x + (float)rect.w / 2, (float)rect.y + (float)rect.h / 2 };
    frame->batch.open = NULL;
}
