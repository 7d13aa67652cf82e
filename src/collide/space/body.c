#include "collide/space/convex.h"

static bool placed_part(const lt_body3 *body, size_t index, lti_convex *part)
{
    lt_shape3 shape = lt_shape3_place(body->parts[index].shape, body->pose);
    return lti_convex_of(&shape, part);
}

static size_t count_parts(const lt_body3 *body)
{
    return body && body->parts ? body->part_count : 0;
}

lt_shape3 lt_body3_envelope(const lt_body3 *body)
{
    lti_v3 center = { 0, 0, 0 };
    double radius = -1;
    for (size_t i = 0; i < count_parts(body); i++) {
        lti_convex part;
        if (!placed_part(body, i, &part))
            continue;
        lti_v3 middle = lti_middle_of(&part);
        double reach = part.reach + part.radius, distance = v3_length(v3_sub(middle, center));
        if (radius < 0 || reach >= distance + radius) {
            center = middle;
            radius = reach;
        } else if (distance + reach > radius) { /* the smallest sphere that holds both */
            double grown = (radius + distance + reach) / 2;
            center = v3_add_scaled(center, v3_sub(middle, center), (grown - radius) / distance);
            radius = grown;
        }
    }
    if (radius < 0)
        return (lt_shape3){ .kind = LT_SHAPE3_EMPTY };
    return lt_shape3_sphere(v3_narrow(center),
                            (float)(radius + 2 * LTI_ROUNDING * (radius + v3_largest(center))));
}

const lt_part3 *lt_body3_sweep(lt_shape3 shape, lt_vec3 move, const lt_body3 *body, lt_hit3 *hit)
{
    const lt_part3 *found = NULL;
    lti_impact first = { 0 }, each;
    lti_convex mover, part;
    bool sound = lti_in_limits(move) && lti_convex_of(&shape, &mover);
    for (size_t i = 0; sound && i < count_parts(body); i++) {
        if (placed_part(body, i, &part) && lti_convex_sweep(&mover, move, &part, &each) &&
            (!found || lti_comes_first(&each, &first))) {
            found = &body->parts[i];
            first = each;
        }
    }
    lti_give_hit(found != NULL, first.hit, hit);
    return found;
}

const lt_part3 *lt_body3_raycast(lt_vec3 from, lt_vec3 move, const lt_body3 *body, lt_hit3 *hit)
{
    return lt_body3_sweep(lt_shape3_sphere(from, 0), move, body, hit);
}
