/* Maths for the rules: vectors, trigonometry and random numbers that give the same bits on every
 * platform. Of <math.h>, sqrtf, fabsf, floorf, ceilf, roundf and fmodf are as safe; sinf, expf,
 * powf and their kin differ between C libraries.
 *
 * x points right and y down. Angles are radians, from x towards y: clockwise on the screen. */
#ifndef LATIDO_MATH_H
#define LATIDO_MATH_H

#include <latido/base.h>

#include <math.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LT_PI 3.14159265358979323846f

typedef struct lt_vec2 {
    float x, y;
} lt_vec2;

/* (x, y) is the top left corner. */
typedef struct lt_rect {
    float x, y, width, height;
} lt_rect;

/* Within 1e-6 of the truth for angles up to 10,000. Past 1e9, and for NaN, the angle counts as 0.
 */
LT_API float lt_sin(float angle);
LT_API float lt_cos(float angle);

/* The angle of (x, y), from -pi to pi, within 1e-6. It is 0 for (0, 0) and for NaN. */
LT_API float lt_atan2(float y, float x);

/* e to a power: the nearest float or its neighbour. NaN counts as 0. */
LT_API float lt_exp(float power);

/* From a at t = 0 to b at t = 1. Where a equals b, it is exactly that for every t. */
static inline float lt_lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}

/* The same between two angles, the short way round. */
LT_API float lt_lerp_angle(float a, float b, float t);

static inline float lt_clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline lt_vec2 lt_add2(lt_vec2 a, lt_vec2 b)
{
    lt_vec2 sum = { a.x + b.x, a.y + b.y };
    return sum;
}

static inline lt_vec2 lt_sub2(lt_vec2 a, lt_vec2 b)
{
    lt_vec2 difference = { a.x - b.x, a.y - b.y };
    return difference;
}

static inline lt_vec2 lt_scale2(lt_vec2 v, float factor)
{
    lt_vec2 scaled = { v.x * factor, v.y * factor };
    return scaled;
}

static inline lt_vec2 lt_lerp2(lt_vec2 a, lt_vec2 b, float t)
{
    lt_vec2 between = { lt_lerp(a.x, b.x, t), lt_lerp(a.y, b.y, t) };
    return between;
}

static inline float lt_dot2(lt_vec2 a, lt_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b lies clockwise of a on the screen. */
static inline float lt_cross2(lt_vec2 a, lt_vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

/* The length of a 2D vector (not its square). */
static inline float lt_length2(lt_vec2 v)
{
    return sqrtf(lt_dot2(v, v));
}

/* v with a length of 1; (0, 0) if it has no direction. */
LT_API lt_vec2 lt_normalize2(lt_vec2 v);

/* The vector of length 1 at an angle. */
LT_API lt_vec2 lt_direction2(float angle);
LT_API lt_vec2 lt_rotate2(lt_vec2 v, float angle);

/* A random generator. It is a plain value, and any bits, zero too, are a good state. The rules have
 * one already: lt_tick_random(). Draw one number a statement, because compilers evaluate a call's
 * arguments in different orders. */
typedef struct lt_random {
    uint64_t state;
} lt_random;

/* Neighbouring seeds give unrelated sequences. */
LT_API lt_random lt_random_seed(uint64_t seed);
LT_API uint32_t lt_random_bits(lt_random *random);

/* From low to high, both included, each equally likely; low if high is below it. */
LT_API int32_t lt_random_int(lt_random *random, int32_t low, int32_t high);

/* From low up to, but without, high; low if high is not above it. */
LT_API float lt_random_float(lt_random *random, float low, float high);

#ifdef __cplusplus
}
#endif

#endif
