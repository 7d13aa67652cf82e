/* Bodies: each query tries every pair of parts. A lone shape is a body of one part. */
#include "collide/hull.h"

static size_t part_count(const lt_body *body)
{
    return body && body->parts ? body->part_count : 0;
}

static lt_shape mirrored(lt_shape shape)
{
    for (int i = 0; i < shape.count && i < LT_MAX_SHAPE_POINTS; i++)
        shape.points[i].x = -shape.points[i].x;
    if (shape.kind == LT_SHAPE_BOX) {
        float right = shape.points[0].x;
        shape.points[0].x = shape.points[1].x;
        shape.points[1].x = right;
    }
    return shape;
}

lt_shape lt_body_shape(const lt_body *body, size_t index)
{
    if (index >= part_count(body))
        return (lt_shape){ 0 };
    lt_shape shape = body->parts[index].shape;
    return lt_shape_place(body->flip_x ? mirrored(shape) : shape, body->at, body->angle);
}

lt_rect lt_body_bounds(const lt_body *body)
{
    lti_extent all = { { INFINITY, INFINITY }, { -INFINITY, -INFINITY }, 0 }, one;
    for (size_t i = 0; i < part_count(body); i++) {
        lt_shape shape = lt_body_shape(body, i);
        if (!lti_shape_extent(&shape, &one))
            continue;
        all.low.x = lesser(all.low.x, one.low.x - one.radius);
        all.low.y = lesser(all.low.y, one.low.y - one.radius);
        all.high.x = greater(all.high.x, one.high.x + one.radius);
        all.high.y = greater(all.high.y, one.high.y + one.radius);
    }
    return all.low.x <= all.high.x ? lti_extent_bounds(&all) : (lt_rect){ 0 };
}

lt_part_pair lt_bodies_collide(const lt_body *a, const lt_body *b, lt_contact *contact)
{
    lt_part_pair pair = { NULL, NULL };
    lt_contact deepest = { 0 }, found;
    for (size_t i = 0; i < part_count(a); i++) {
        lt_shape shape = lt_body_shape(a, i);
        for (size_t j = 0; j < part_count(b); j++) {
            if (lt_collide(shape, lt_body_shape(b, j), &found) && found.depth > deepest.depth) {
                deepest = found;
                pair = (lt_part_pair){ &a->parts[i], &b->parts[j] };
            }
        }
    }
    if (contact)
        *contact = deepest;
    return pair;
}

static bool is_sooner(const lt_hit *hit, const lt_hit *other)
{
    return hit->time != other->time ? hit->time < other->time : hit->depth > other->depth;
}

lt_part_pair lt_bodies_sweep(const lt_body *a, lt_vec2 move, const lt_body *b, lt_hit *hit)
{
    lt_part_pair pair = { NULL, NULL };
    lt_hit first = { 0 }, found;
    for (size_t i = 0; i < part_count(a); i++) {
        lt_shape shape = lt_body_shape(a, i);
        for (size_t j = 0; j < part_count(b); j++) {
            if (lt_sweep(shape, move, lt_body_shape(b, j), &found) &&
                (!pair.a || is_sooner(&found, &first))) {
                first = found;
                pair = (lt_part_pair){ &a->parts[i], &b->parts[j] };
            }
        }
    }
    if (hit)
        *hit = first;
    return pair;
}

const lt_part *lt_body_collide(lt_shape shape, const lt_body *body, lt_contact *contact)
{
    lt_part part = { shape, 0 };
    lt_body alone = { .parts = &part, .part_count = 1 };
    return lt_bodies_collide(&alone, body, contact).b;
}

const lt_part *lt_body_sweep(lt_shape shape, lt_vec2 move, const lt_body *body, lt_hit *hit)
{
    lt_part part = { shape, 0 };
    lt_body alone = { .parts = &part, .part_count = 1 };
    return lt_bodies_sweep(&alone, move, body, hit).b;
}

const lt_part *lt_body_raycast(lt_vec2 from, lt_vec2 move, const lt_body *body, lt_hit *hit)
{
    return lt_body_sweep((lt_shape){ LT_SHAPE_POINT, 1, 0, { from } }, move, body, hit);
}
