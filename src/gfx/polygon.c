/* Paths and polygons, with the same fading edge as the round shapes. */
#include "gfx/coverage.h"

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

/* A path or a polygon, in pixels. */
typedef struct chain {
    node *nodes; /* followed by the memory for lti_coverage_fill() */
    int count;
    bool closed;
    float half; /* of a path's width */
    lti_edges box;
} chain;

static int side_count(const chain *c)
{
    return c->closed ? c->count : c->count - 1;
}

/* Links the points in a ring, without repeats. False if nothing within `reach` of them shows. */
static bool make_chain(lt_frame *frame, const lt_vec2 *points, size_t point_count, bool closed,
                       float reach, chain *made)
{
    if (point_count < 2 || point_count > INT_MAX / sizeof(node) ||
        !lti_frame_has(frame, points, "a path or a polygon", "its points") ||
        !lti_frame_draws(frame))
        return false;
    node *nodes = lti_frame_scratch(frame, point_count * sizeof *nodes + lti_coverage_size(frame));
    if (!nodes)
        return false;
    int kept = 0;
    lti_edges box = { INFINITY, INFINITY, -INFINITY, -INFINITY };
    for (size_t i = 0; i < point_count; i++) {
        lt_vec2 at = lti_to_pixels(frame, points[i]);
        if (!isfinite(at.x) || !isfinite(at.y))
            return false;
        box = (lti_edges){ fminf(box.left, at.x - reach), fminf(box.top, at.y - reach),
                           fmaxf(box.right, at.x + reach), fmaxf(box.bottom, at.y + reach) };
        if (kept == 0 || !is_same_point(at, nodes[kept - 1].at))
            nodes[kept++].at = at;
    }
    if (closed && is_same_point(nodes[0].at, nodes[kept - 1].at))
        kept--;
    if (kept < 2 || !lti_frame_begin_shape(frame, box))
        return false;
    for (int i = 0; i < kept; i++) {
        nodes[i].before = i ? i - 1 : kept - 1;
        nodes[i].after = (i + 1) % kept;
        lt_vec2 way = lt_normalize2(lt_sub2(nodes[nodes[i].after].at, nodes[i].at));
        nodes[i].normal = (lt_vec2){ way.y, -way.x };
    }
    *made = (chain){ .nodes = nodes, .count = kept, .closed = closed && kept > 2, .box = box };
    return true;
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

static bool is_mitred(const chain *c, int i)
{
    return (c->closed || (i > 0 && i < c->count - 1)) && bluntness(c->nodes, i) >= SHARPEST_MITRE;
}

static end end_at(const chain *c, int side, int i)
{
    return (end){ c->nodes[i].at, is_mitred(c, i) ? mitre(c->nodes, i) : c->nodes[side].normal };
}

static lt_vec2 along(const node *side)
{
    return (lt_vec2){ -side->normal.y, side->normal.x };
}

/* All that a side's strips cover, clockwise. A square end fades over one more pixel. */
static void find_strip(const chain *c, int side, lt_vec2 corners[4])
{
    int next = c->nodes[side].after;
    end a = end_at(c, side, side), b = end_at(c, side, next);
    a.at = is_mitred(c, side) ? a.at : lt_sub2(a.at, along(&c->nodes[side]));
    b.at = is_mitred(c, next) ? b.at : lt_add2(b.at, along(&c->nodes[side]));
    corners[0] = beside(a, c->half + 0.5f);
    corners[1] = beside(b, c->half + 0.5f);
    corners[2] = beside(b, -c->half - 0.5f);
    corners[3] = beside(a, -c->half - 0.5f);
}

/* Whether one edge of a strip has all of another strip outside it. */
static bool keeps_out(const lt_vec2 strip[4], const lt_vec2 other[4])
{
    for (int i = 0; i < 4; i++) {
        lt_vec2 edge = lt_sub2(strip[(i + 1) % 4], strip[i]);
        int outside = 0;
        while (outside < 4 && lt_cross2(edge, lt_sub2(other[outside], strip[i])) < 0)
            outside++;
        if (outside == 4)
            return true;
    }
    return false;
}

/* Past this many sides, comparing every two costs more than filling by coverage does. */
#define MOST_COMPARED 128

/* Strips overlap at a sharp corner, where a side is too short for its mitres, and where the chain
 * comes near itself. */
static bool may_overlap(const chain *c)
{
    lt_vec2 strips[MOST_COMPARED][4];
    if (side_count(c) > MOST_COMPARED)
        return true;
    for (int i = 0; i < side_count(c); i++) {
        lt_vec2 *strip = strips[i], way = along(&c->nodes[i]);
        find_strip(c, i, strip);
        if (((c->closed || i > 0) && !is_mitred(c, i)) ||
            lt_dot2(lt_sub2(strip[1], strip[0]), way) <= 0 ||
            lt_dot2(lt_sub2(strip[2], strip[3]), way) <= 0)
            return true;
        for (int j = c->closed && i == c->count - 1; j < i - 1; j++)
            if (!keeps_out(strip, strips[j]) && !keeps_out(strips[j], strip))
                return true;
    }
    return false;
}

/* Whether what is drawn twice would look any different. */
static bool shows_overlap(const lt_frame *frame, lt_color color)
{
    return (color & 255) < 255 || frame->pen.blend != LT_BLEND_NORMAL;
}

static void add_quad(lti_coverage *band, lt_vec2 a, lt_vec2 b, lt_vec2 c, lt_vec2 d)
{
    lti_coverage_add_edge(band, a, b);
    lti_coverage_add_edge(band, b, c);
    lti_coverage_add_edge(band, c, d);
    lti_coverage_add_edge(band, d, a);
}

/* A rectangle for each side, and a wedge on the outside of each mitre. */
static void trace_path(const void *shape, lti_coverage *band)
{
    const chain *c = shape;
    float half = c->half, reach = 4 * half + 1;
    for (int i = 0; i < side_count(c); i++) {
        const node *side = &c->nodes[i];
        end a = { side->at, side->normal }, b = { c->nodes[side->after].at, side->normal };
        if (!lti_coverage_meets(band, fminf(a.at.y, b.at.y) - reach, fmaxf(a.at.y, b.at.y) + reach))
            continue;
        end last = { a.at, c->nodes[side->before].normal }, tip = { a.at, mitre(c->nodes, i) };
        if (!is_mitred(c, i))
            a.at = lt_sub2(a.at, lt_scale2(along(side), 0.5f));
        else if (lt_cross2(last.across, a.across) > 0)
            add_quad(band, a.at, beside(last, half), beside(tip, half), beside(a, half));
        else
            add_quad(band, a.at, beside(a, -half), beside(tip, -half), beside(last, -half));
        if (!is_mitred(c, side->after))
            b.at = lt_add2(b.at, lt_scale2(along(side), 0.5f));
        add_quad(band, beside(a, half), beside(b, half), beside(b, -half), beside(a, -half));
    }
}

/* Smooths a square end by fading out over one more pixel. */
static void add_end(lt_frame *frame, end e, lt_vec2 out, float half, lt_color color)
{
    lt_vec2 left = beside(e, half - 0.5f), right = beside(e, 0.5f - half);
    lt_vec2 corners[4] = { left, right, lt_add2(right, out), lt_add2(left, out) };
    lti_frame_add_plain(frame, corners, (lt_color[4]){ color, color, 0, 0 });
}

void lt_draw_path(lt_frame *frame, const lt_vec2 *points, size_t point_count, bool closed,
                  float width, lt_color color)
{
    width = width == 0 ? 1 : width * lti_pixel_scale(frame);
    chain c;
    if (!(width > 0) || !make_chain(frame, points, point_count, closed, 2 * width + 2, &c))
        return;
    color = lt_color_fade(color, width);
    float half = c.half = fmaxf(width, 1) / 2;
    if (shows_overlap(frame, color) && may_overlap(&c)) {
        lti_coverage_fill(frame, c.box, trace_path, &c, color, c.nodes + point_count);
        return;
    }
    color = lti_premultiply(color);
    for (int i = 0; i < side_count(&c); i++) {
        int next = c.nodes[i].after;
        end a = end_at(&c, i, i), b = end_at(&c, i, next);
        if (!is_mitred(&c, i))
            add_end(frame, a, lt_scale2(along(&c.nodes[i]), -1), half, color);
        if (!is_mitred(&c, next))
            add_end(frame, b, along(&c.nodes[i]), half, color);
        add_strip(frame, a, b, -half - 0.5f, -half + 0.5f, 0, color);
        if (half > 0.5f)
            add_strip(frame, a, b, -half + 0.5f, half - 0.5f, color, color);
        add_strip(frame, a, b, half - 0.5f, half + 0.5f, color, 0);
    }
}

static void trace_polygon(const void *shape, lti_coverage *band)
{
    const chain *c = shape;
    for (int i = 0; i < c->count; i++)
        lti_coverage_add_edge(band, c->nodes[i].at, c->nodes[c->nodes[i].after].at);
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
    chain c;
    if (!make_chain(frame, points, point_count, true, 1, &c))
        return;
    node *nodes = c.nodes;
    int count = c.count;
    float area = 0;
    for (int i = 1; i < count - 1; i++)
        area += turning(nodes[0].at, nodes[i].at, nodes[i + 1].at, 1);
    if (area == 0)
        return;
    if (shows_overlap(frame, color) && may_overlap(&c)) {
        lti_coverage_fill(frame, c.box, trace_polygon, &c, color, nodes + point_count);
        return;
    }
    float winding = area > 0 ? 1.0f : -1.0f;
    color = lti_premultiply(color);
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
