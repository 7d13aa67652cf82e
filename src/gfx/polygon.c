/* Paths and polygons, with the same fading edge as the round shapes. */
#include "gfx/state.h"

#include <limits.h>

typedef struct node {
    lt_vec2 at;     /* in pixels */
    lt_vec2 normal; /* of the side that starts here; outward where the polygon runs clockwise */
    int before, after;
} node;

static bool is_same_point(lt_vec2 a, lt_vec2 b)
{
    const float apart = 1e-3f; /* pixels; a shorter side has no direction to speak of */
    return fabsf(a.x - b.x) < apart && fabsf(a.y - b.y) < apart;
}

/* Links the points in a ring, without repeats, and gives how many are left. NULL if nothing within
 * `reach` of them shows. */
static node *make_nodes(lt_frame *frame, const lt_vec2 *points, size_t point_count, int *count,
                        bool closed, float reach)
{
    if (point_count < 2 || point_count > INT_MAX / sizeof(node) ||
        !lti_frame_has(frame, points, "a path or a polygon", "its points") ||
        !lti_frame_draws(frame))
        return NULL;
    node *nodes = lti_frame_scratch(frame, point_count * sizeof *nodes);
    if (!nodes)
        return NULL;
    int kept = 0;
    lti_edges box = { INFINITY, INFINITY, -INFINITY, -INFINITY };
    for (size_t i = 0; i < point_count; i++) {
        lt_vec2 at = lti_to_pixels(frame, points[i]);
        if (!isfinite(at.x) || !isfinite(at.y))
            return NULL;
        box = (lti_edges){ fminf(box.left, at.x - reach), fminf(box.top, at.y - reach),
                           fmaxf(box.right, at.x + reach), fmaxf(box.bottom, at.y + reach) };
        if (kept == 0 || !is_same_point(at, nodes[kept - 1].at))
            nodes[kept++].at = at;
    }
    if (closed && is_same_point(nodes[0].at, nodes[kept - 1].at))
        kept--;
    if (kept < 2 || !lti_frame_begin_shape(frame, box))
        return NULL;
    for (int i = 0; i < kept; i++) {
        nodes[i].before = i ? i - 1 : kept - 1;
        nodes[i].after = (i + 1) % kept;
        lt_vec2 along = lt_normalize2(lt_sub2(nodes[nodes[i].after].at, nodes[i].at));
        nodes[i].normal = (lt_vec2){ along.y, -along.x };
    }
    *count = kept;
    return nodes;
}

/* Below this bluntness a mitre would be over four widths long, which is SVG's limit too. */
#define SHARPEST_MITRE 0.125f

static float bluntness(const node *nodes, int i)
{
    return 1 + lt_dot2(nodes[nodes[i].before].normal, nodes[i].normal);
}

/* The offset from a corner that moves both of its sides by one pixel. */
static lt_vec2 mitre(const node *nodes, int i)
{
    return lt_scale2(lt_add2(nodes[nodes[i].before].normal, nodes[i].normal),
                     1 / fmaxf(bluntness(nodes, i), SHARPEST_MITRE));
}

/* One end of a side: where it is, and the offset of one pixel across it. */
typedef struct end {
    lt_vec2 at, across;
} end;

static lt_vec2 beside(end e, float distance)
{
    return lt_add2(e.at, lt_scale2(e.across, distance));
}

static void add_strip(lt_frame *frame, end a, end b, float from, float to, lt_color from_color,
                      lt_color to_color)
{
    lt_vec2 corners[4] = { beside(a, from), beside(b, from), beside(b, to), beside(a, to) };
    lti_frame_add_plain(frame, corners,
                        (lt_color[4]){ from_color, from_color, to_color, to_color });
}

/* Smooths a square end by fading out over one more pixel. */
static void add_end(lt_frame *frame, end e, float direction, float half, lt_color color)
{
    lt_vec2 out = { -e.across.y * direction, e.across.x * direction };
    lt_vec2 left = beside(e, half - 0.5f), right = beside(e, 0.5f - half);
    lt_vec2 corners[4] = { left, right, lt_add2(right, out), lt_add2(left, out) };
    lti_frame_add_plain(frame, corners, (lt_color[4]){ color, color, 0, 0 });
}

void lt_draw_path(lt_frame *frame, const lt_vec2 *points, size_t point_count, bool closed,
                  float width, lt_color color)
{
    width = width == 0 ? 1 : width * lti_pixel_scale(frame);
    int count = 0;
    const node *nodes =
        width > 0 ? make_nodes(frame, points, point_count, &count, closed, 2 * width + 2) : NULL;
    if (!nodes)
        return;
    closed = closed && count > 2;
    color = lti_paint(frame, lt_color_fade(color, width));
    float half = fmaxf(width, 1) / 2;
    for (int i = 0; i < (closed ? count : count - 1); i++) {
        int next = nodes[i].after;
        end a = { nodes[i].at, nodes[i].normal }, b = { nodes[next].at, nodes[i].normal };
        if ((closed || i > 0) && bluntness(nodes, i) >= SHARPEST_MITRE)
            a.across = mitre(nodes, i);
        else
            add_end(frame, a, -1, half, color);
        if ((closed || next < count - 1) && bluntness(nodes, next) >= SHARPEST_MITRE)
            b.across = mitre(nodes, next);
        else
            add_end(frame, b, 1, half, color);
        add_strip(frame, a, b, -half - 0.5f, -half + 0.5f, 0, color);
        if (half > 0.5f)
            add_strip(frame, a, b, -half + 0.5f, half - 0.5f, color, color);
        add_strip(frame, a, b, half - 0.5f, half + 0.5f, color, 0);
    }
}

/* Positive where a, b, c turns the way the polygon winds. */
static float turning(lt_vec2 a, lt_vec2 b, lt_vec2 c, float winding)
{
    return winding * lt_cross2(lt_sub2(b, a), lt_sub2(c, a));
}

static bool is_ear(const node *nodes, int tip, float winding)
{
    int before = nodes[tip].before, after = nodes[tip].after;
    lt_vec2 a = nodes[before].at, b = nodes[tip].at, c = nodes[after].at;
    float turn = turning(a, b, c, winding);
    if (turn <= 0)
        return turn == 0;
    for (int i = nodes[after].after; i != before; i = nodes[i].after) {
        lt_vec2 p = nodes[i].at;
        if (turning(a, b, p, winding) >= 0 && turning(b, c, p, winding) >= 0 &&
            turning(c, a, p, winding) >= 0 && !is_same_point(p, a) && !is_same_point(p, c))
            return false;
    }
    return true;
}

/* Clips ears. A polygon whose sides cross runs out of them, and the rest is cut off as it comes. */
static void fill_triangles(lt_frame *frame, node *nodes, int count, float winding, lt_color color)
{
    lt_color colors[4] = { color, color, color, color };
    bool has_ears = true;
    for (int tip = 0, misses = 0; count >= 3; tip = nodes[tip].after) {
        if (has_ears && !is_ear(nodes, tip, winding)) {
            has_ears = ++misses < count;
            continue;
        }
        node *before = &nodes[nodes[tip].before], *after = &nodes[nodes[tip].after];
        lti_frame_add_plain(frame, (lt_vec2[4]){ before->at, nodes[tip].at, after->at, after->at },
                            colors);
        before->after = nodes[tip].after;
        after->before = nodes[tip].before;
        count--;
        misses = 0;
    }
}

void lt_draw_polygon(lt_frame *frame, const lt_vec2 *points, size_t point_count, lt_color color)
{
    if (point_count > LT_MAX_DRAWN_POLYGON_POINTS) {
        lt_fail("a filled polygon can have %d points at most", LT_MAX_DRAWN_POLYGON_POINTS);
        lti_frame_complain(frame);
        return;
    }
    int count = 0;
    node *nodes = make_nodes(frame, points, point_count, &count, true, 1);
    if (!nodes)
        return;
    float area = 0;
    for (int i = 1; i < count - 1; i++)
        area += turning(nodes[0].at, nodes[i].at, nodes[i + 1].at, 1);
    if (area == 0)
        return;
    float winding = area > 0 ? 1.0f : -1.0f;
    color = lti_paint(frame, color);
    for (int i = 0; i < count; i++) {
        int next = nodes[i].after;
        add_strip(frame, (end){ nodes[i].at, mitre(nodes, i) },
                  (end){ nodes[next].at, mitre(nodes, next) }, -0.5f * winding, 0.5f * winding,
                  color, 0);
    }
    /* The solid part starts where the fading edge does. */
    for (int i = 0; i < count; i++)
        nodes[i].at = beside((end){ nodes[i].at, mitre(nodes, i) }, -0.5f * winding);
    fill_triangles(frame, nodes, count, winding, color);
}
