#include "collide/space/convex.h"

static bool is_sound(const lt_shape3 *shape)
{
    if (shape->kind < LT_SHAPE3_SPHERE || shape->kind > LT_SHAPE3_HULL ||
        !lti_in_limits(shape->pose.at) || !lti_in_limits(shape->half) ||
        !(shape->radius >= 0 && shape->radius <= LT_MAX_COORDINATE3))
        return false;
    if (shape->kind == LT_SHAPE3_BOX)
        return shape->half.x >= 0 && shape->half.y >= 0 && shape->half.z >= 0;
    if (shape->kind != LT_SHAPE3_HULL)
        return true;
    for (size_t i = 0; shape->points && i < shape->count; i++) {
        if (!lti_in_limits(shape->points[i]))
            return false;
    }
    return shape->points && shape->count > 0;
}

static lt_shape3 checked(lt_shape3 shape, const char *name)
{
    if (is_sound(&shape))
        return shape;
    lt_fail("%s has no points, a negative size, or a number that is NaN or past %g", name,
            LT_MAX_COORDINATE3);
    return (lt_shape3){ .kind = LT_SHAPE3_EMPTY };
}

lt_shape3 lt_shape3_sphere(lt_vec3 center, float radius)
{
    return checked((lt_shape3){ .kind = LT_SHAPE3_SPHERE, .pose.at = center, .radius = radius },
                   "a sphere");
}

lt_shape3 lt_shape3_box(lt_vec3 center, lt_vec3 half_size)
{
    return checked((lt_shape3){ .kind = LT_SHAPE3_BOX, .pose.at = center, .half = half_size },
                   "a box");
}

lt_shape3 lt_shape3_capsule(lt_vec3 from, lt_vec3 to, float radius)
{
    lt_vec3 half = lt_scale3(lt_sub3(to, from), 0.5f);
    return checked((lt_shape3){ .kind = LT_SHAPE3_CAPSULE,
                                .pose.at = lt_add3(from, half),
                                .half = half,
                                .radius = radius },
                   "a capsule");
}

lt_shape3 lt_shape3_hull(const lt_vec3 *points, size_t count)
{
    return checked((lt_shape3){ .kind = LT_SHAPE3_HULL, .points = points, .count = count },
                   "a hull");
}

lt_shape3 lt_shape3_place(lt_shape3 shape, lt_pose pose)
{
    if (shape.kind == LT_SHAPE3_EMPTY)
        return shape;
    shape.pose.at = lt_add3(lt_rotate3(shape.pose.at, pose.rotation), pose.at);
    shape.pose.rotation = lt_quat_multiply(pose.rotation, shape.pose.rotation);
    return checked(shape, "a placed shape");
}

static void measure_hull(lti_convex *hull)
{
    for (size_t i = 0; i < hull->count; i++)
        hull->middle =
            v3_add_scaled(hull->middle, v3_wide(hull->points[i]), 1 / (double)hull->count);
    double furthest = 0;
    for (size_t i = 0; i < hull->count; i++) {
        lti_v3 out = v3_sub(v3_wide(hull->points[i]), hull->middle);
        furthest = v3_dot(out, out) > furthest ? v3_dot(out, out) : furthest;
    }
    hull->reach = sqrt(furthest);
}

bool lti_convex_of(const lt_shape3 *shape, lti_convex *convex)
{
    if (!is_sound(shape))
        return false;
    *convex = (lti_convex){ .kind = shape->kind,
                            .basis = lti_basis_of(&shape->pose),
                            .points = shape->points,
                            .count = shape->count,
                            .radius = shape->radius };
    if (shape->kind == LT_SHAPE3_HULL) {
        measure_hull(convex);
    } else if (shape->kind != LT_SHAPE3_SPHERE) {
        convex->half = v3_wide(shape->half);
        convex->reach = v3_length(convex->half);
    }
    return true;
}

static lti_v3 hull_support(const lti_convex *hull, lti_v3 direction)
{
    lti_v3 best = v3_wide(hull->points[0]);
    double furthest = v3_dot(best, direction);
    for (size_t i = 1; i < hull->count; i++) {
        double along = v3_dot(v3_wide(hull->points[i]), direction);
        if (along > furthest) {
            furthest = along;
            best = v3_wide(hull->points[i]);
        }
    }
    return v3_add_scaled(best, v3_sub(hull->middle, best), hull->shrinkage);
}

lti_v3 lti_convex_support(const lti_convex *convex, lti_v3 direction)
{
    lti_v3 d = lti_unturn(&convex->basis, direction), half = convex->half, point;
    if (convex->kind == LT_SHAPE3_HULL)
        point = hull_support(convex, d);
    else if (convex->kind == LT_SHAPE3_BOX)
        point = (lti_v3){ d.x < 0 ? -half.x : half.x, d.y < 0 ? -half.y : half.y,
                          d.z < 0 ? -half.z : half.z };
    else
        point = v3_scale(half, v3_dot(half, d) < 0 ? -1 : 1);
    return lti_to_world(&convex->basis, point);
}
