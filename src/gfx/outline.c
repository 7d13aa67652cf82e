/* Debug outlines of collision shapes. */
#include "gfx/state.h"

enum {
    STEPS_IN_A_TURN = 64,
    MOST_POINTS = STEPS_IN_A_TURN + 2 * LT_MAX_SHAPE_POINTS + 2
};

/* The corners that the radius grows from, clockwise. */
static int find_corners(const lt_shape *shape, lt_vec2 *corners)
{
    const lt_vec2 *points = shape->points;
    if (shape->kind == LT_SHAPE_BOX) {
        lti_set_corners(corners, (lti_edges){ points[0].x, points[0].y, points[1].x, points[1].y });
        return 4;
    }
    int count = shape->kind == LT_SHAPE_EMPTY ? 0 : SDL_clamp(shape->count, 0, LT_MAX_SHAPE_POINTS);
    float area = 0;
    for (int i = 1; i < count - 1; i++)
        area += lt_cross2(lt_sub2(points[i], points[0]), lt_sub2(points[i + 1], points[0]));
    for (int i = 0; i < count; i++)
        corners[i] = points[area < 0 ? count - 1 - i : i];
    return count;
}

static int drop_repeats(lt_vec2 *corners, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        lt_vec2 next = corners[(i + 1) % count];
        if (corners[i].x != next.x || corners[i].y != next.y)
            corners[kept++] = corners[i];
    }
    return kept == 0 && count > 0 ? 1 : kept;
}

static void draw_grown(lt_frame *frame, const lt_vec2 *corners, int count, float radius,
                       lt_color color)
{
    lt_vec2 points[MOST_POINTS];
    int used = 0;
    for (int i = 0; i < count; i++) {
        lt_vec2 in = lt_sub2(corners[i], corners[(i + count - 1) % count]);
        lt_vec2 out = lt_sub2(corners[(i + 1) % count], corners[i]);
        float start = lt_atan2(-in.x, in.y);
        float turn = lt_atan2(fabsf(lt_cross2(in, out)), lt_dot2(in, out));
        int steps = 1 + (int)(turn * STEPS_IN_A_TURN / (2 * LT_PI));
        for (int step = 0; step <= steps && used < MOST_POINTS; step++) {
            lt_vec2 normal = lt_direction2(start + turn * (float)step / (float)steps);
            points[used++] = lt_add2(corners[i], lt_scale2(normal, radius));
        }
    }
    lt_draw_path(frame, points, (size_t)used, true, 0, color);
}

void lt_draw_shape(lt_frame *frame, lt_shape shape, lt_color color)
{
    const float dot_radius = 2; /* pixels */
    lt_vec2 corners[LT_MAX_SHAPE_POINTS];
    int count = drop_repeats(corners, find_corners(&shape, corners));
    if (count == 0 || !(shape.radius >= 0))
        return;
    if (count == 1 && shape.radius == 0)
        lt_draw_circle(frame, corners[0], dot_radius / lti_pixel_scale(frame), color);
    else if (count == 1)
        lt_draw_ring(frame, corners[0], shape.radius + 0.5f / lti_pixel_scale(frame), 0, color);
    else if (shape.radius == 0)
        lt_draw_path(frame, corners, (size_t)count, true, 0, color);
    else
        draw_grown(frame, corners, count, shape.radius, color);
}

void lt_draw_body(lt_frame *frame, const lt_body *body, lt_color color)
{
    if (!lti_frame_has(frame, body, "lt_draw_body", "a body"))
        return;
    for (size_t i = 0; i < body->part_count; i++)
        lt_draw_shape(frame, lt_body_shape(body, i), color);
}
