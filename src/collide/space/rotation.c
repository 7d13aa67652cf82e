#include "collide/space/vector.h"

#define NEARLY_PARALLEL 1e-3 /* the sine below which a straight line serves for an arc */

typedef struct rotor {
    lti_v3 v;
    double w;
} rotor;

static rotor unit(rotor q)
{
    double length = sqrt(v3_dot(q.v, q.v) + q.w * q.w);
    if (!(length > 0) || isinf(length))
        return (rotor){ { 0, 0, 0 }, 1 };
    return (rotor){ v3_scale(q.v, 1 / length), q.w / length };
}

static rotor wide(lt_quat q)
{
    return unit((rotor){ { q.x, q.y, q.z }, q.w });
}

static lt_quat narrow(rotor q)
{
    q = unit(q);
    return (lt_quat){ (float)q.v.x, (float)q.v.y, (float)q.v.z, (float)q.w };
}

static lti_v3 rotate(lti_v3 v, rotor q)
{
    lti_v3 twice = v3_scale(v3_cross(q.v, v), 2);
    return v3_add_scaled(v3_add_scaled(v, twice, q.w), v3_cross(q.v, twice), 1);
}

lti_basis lti_basis_of(const lt_pose *pose)
{
    lti_basis basis = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } };
    if (!pose)
        return basis;
    rotor q = wide(pose->rotation);
    return (lti_basis){ rotate(basis.x, q), rotate(basis.y, q), rotate(basis.z, q),
                        v3_wide(pose->at) };
}

lt_vec3 lt_normalize3(lt_vec3 v)
{
    return v3_narrow(v3_unit_or(v3_wide(v), (lti_v3){ 0, 0, 0 }));
}

lt_vec3 lt_rotate3(lt_vec3 v, lt_quat rotation)
{
    return v3_narrow(rotate(v3_wide(v), wide(rotation)));
}

lt_quat lt_quat_around(lt_vec3 axis, float angle)
{
    lti_v3 direction = v3_unit_or(v3_wide(axis), (lti_v3){ 0, 0, 0 });
    return narrow((rotor){ v3_scale(direction, lt_sin(angle / 2)), lt_cos(angle / 2) });
}

lt_quat lt_quat_between(lt_vec3 from, lt_vec3 to)
{
    const lti_v3 none = { 0, 0, 0 };
    lti_v3 a = v3_unit_or(v3_wide(from), none), b = v3_unit_or(v3_wide(to), none);
    lti_v3 halfway = v3_add_scaled(a, b, 1);
    if (v3_length(halfway) < LTI_ROUNDING) /* opposite: any axis at right angles will do */
        halfway = v3_cross(a, fabs(a.y) < 0.5 ? (lti_v3){ 0, 1, 0 } : (lti_v3){ 1, 0, 0 });
    return narrow((rotor){ v3_cross(a, halfway), v3_dot(a, halfway) });
}

lt_quat lt_quat_multiply(lt_quat a, lt_quat b)
{
    rotor p = wide(a), q = wide(b);
    lti_v3 v = v3_add_scaled(v3_add_scaled(v3_cross(p.v, q.v), q.v, p.w), p.v, q.w);
    return narrow((rotor){ v, p.w * q.w - v3_dot(p.v, q.v) });
}

lt_quat lt_quat_inverse(lt_quat q)
{
    return narrow(wide((lt_quat){ -q.x, -q.y, -q.z, q.w }));
}

lt_quat lt_quat_lerp(lt_quat a, lt_quat b, float t)
{
    rotor p = wide(a), q = wide(b);
    double cosine = v3_dot(p.v, q.v) + p.w * q.w;
    double sine = cosine * cosine < 1 ? sqrt(1 - cosine * cosine) : 0;
    double of_a = 1.0 - t, of_b = t;
    if (sine > NEARLY_PARALLEL) {
        float angle = lt_atan2((float)sine, (float)fabs(cosine));
        of_a = lt_sin((1 - t) * angle);
        of_b = lt_sin(t * angle);
    }
    if (cosine < 0) /* q and -q are one rotation */
        of_b = -of_b;
    return narrow(
        (rotor){ v3_add_scaled(v3_scale(p.v, of_a), q.v, of_b), p.w * of_a + q.w * of_b });
}
