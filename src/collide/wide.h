/* Vectors of doubles. Queries take floats and work in these, where the difference of two floats and
 * the product of two such differences are all but exact, and no square overflows. */
#ifndef LATIDO_COLLIDE_WIDE_H
#define LATIDO_COLLIDE_WIDE_H

#include <latido/collide.h>

#include <float.h>

/* How far rounding can put a shape from where it was meant to stop, as a part of its coordinates:
 * four to eight steps of a float. */
#define LTI_ROUNDING 0x1p-21

typedef struct wide {
    double x, y;
} wide;

/* Unlike fmin and fmax these are one instruction, and pick the same zero on every platform. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

/* False for NaN too. */
static inline bool within_limit(lt_vec2 v)
{
    return fabsf(v.x) <= LT_MAX_COORDINATE && fabsf(v.y) <= LT_MAX_COORDINATE;
}

static inline bool is_sound_rect(lt_rect box)
{
    return box.width >= 0 && box.height >= 0 && within_limit((lt_vec2){ box.x, box.y }) &&
           within_limit((lt_vec2){ box.width, box.height });
}

static inline wide widen(lt_vec2 v)
{
    return (wide){ v.x, v.y };
}

/* Adding zero turns -0 into 0, so that equal results hash alike. */
static inline lt_vec2 narrow(wide v)
{
    return (lt_vec2){ (float)v.x + 0.0f, (float)v.y + 0.0f };
}

/* A depth is how callers know of an overlap, so it must not round to 0. */
static inline float narrow_depth(double depth)
{
    return (float)greater(depth, FLT_MIN);
}

static inline wide wide_add(wide a, wide b)
{
    return (wide){ a.x + b.x, a.y + b.y };
}

static inline wide wide_sub(wide a, wide b)
{
    return (wide){ a.x - b.x, a.y - b.y };
}

static inline wide wide_scale(wide v, double factor)
{
    return (wide){ v.x * factor, v.y * factor };
}

static inline wide wide_divide(wide v, double divisor)
{
    return (wide){ v.x / divisor, v.y / divisor };
}

static inline double wide_dot(wide a, wide b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double wide_cross(wide a, wide b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double wide_length(wide v)
{
    return sqrt(wide_dot(v, v));
}

/* The larger coordinate, without its sign. */
static inline double wide_magnitude(wide v)
{
    return greater(fabs(v.x), fabs(v.y));
}

#endif
