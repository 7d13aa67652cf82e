/* Queries work in doubles, so that their own rounding is far below that of the floats they get. */
#ifndef LATIDO_COLLIDE_SPACE_VECTOR_H
#define LATIDO_COLLIDE_SPACE_VECTOR_H

#include <latido/collide3d.h>

/* Of the largest coordinate in play: a few steps of a float. */
#define LTI_ROUNDING 5e-7

typedef struct lti_v3 {
    double x, y, z;
} lti_v3;

static inline lti_v3 v3_wide(lt_vec3 v)
{
    return (lti_v3){ v.x, v.y, v.z };
}

static inline lt_vec3 v3_narrow(lti_v3 v)
{
    return (lt_vec3){ (float)v.x, (float)v.y, (float)v.z };
}

static inline lti_v3 v3_sub(lti_v3 a, lti_v3 b)
{
    return (lti_v3){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline lti_v3 v3_scale(lti_v3 v, double factor)
{
    return (lti_v3){ v.x * factor, v.y * factor, v.z * factor };
}

/* a + b * factor */
static inline lti_v3 v3_add_scaled(lti_v3 a, lti_v3 b, double factor)
{
    return (lti_v3){ a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor };
}

static inline double v3_dot(lti_v3 a, lti_v3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline lti_v3 v3_cross(lti_v3 a, lti_v3 b)
{
    return (lti_v3){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double v3_length(lti_v3 v)
{
    return sqrt(v3_dot(v, v));
}

static inline lti_v3 v3_unit_or(lti_v3 v, lti_v3 fallback)
{
    double length = v3_length(v);
    return length > 0 && isfinite(length) ? v3_scale(v, 1 / length) : fallback;
}

static inline double v3_largest(lti_v3 v)
{
    double x = fabs(v.x), y = fabs(v.y), z = fabs(v.z);
    return x > y ? (x > z ? x : z) : (y > z ? y : z);
}

static inline bool lti_in_limits(lt_vec3 v)
{
    return fabsf(v.x) <= LT_MAX_COORDINATE3 && fabsf(v.y) <= LT_MAX_COORDINATE3 &&
           fabsf(v.z) <= LT_MAX_COORDINATE3;
}

/* A pose as three axes and an origin. */
typedef struct lti_basis {
    lti_v3 x, y, z, origin;
} lti_basis;

/* pose may be NULL. */
lti_basis lti_basis_of(const lt_pose *pose);

/* A direction from a basis into the world, and back. */
static inline lti_v3 lti_turn(const lti_basis *basis, lti_v3 v)
{
    return v3_add_scaled(v3_add_scaled(v3_scale(basis->x, v.x), basis->y, v.y), basis->z, v.z);
}

static inline lti_v3 lti_unturn(const lti_basis *basis, lti_v3 v)
{
    return (lti_v3){ v3_dot(basis->x, v), v3_dot(basis->y, v), v3_dot(basis->z, v) };
}

/* A point from a basis into the world. */
static inline lti_v3 lti_to_world(const lti_basis *basis, lti_v3 point)
{
    return v3_add_scaled(basis->origin, lti_turn(basis, point), 1);
}

#endif
