#include <latido/math.h>

#include <float.h>

lt_vec2 lt_normalize2(lt_vec2 v)
{
    /* In doubles, where the square of a float neither overflows nor vanishes. */
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y);
    if (!(length > 0) || length > DBL_MAX)
        return (lt_vec2){ 0, 0 };
    return (lt_vec2){ (float)(v.x / length), (float)(v.y / length) };
}

lt_vec2 lt_direction2(float angle)
{
    return (lt_vec2){ lt_cos(angle), lt_sin(angle) };
}

lt_vec2 lt_rotate2(lt_vec2 v, float angle)
{
    lt_vec2 turn = lt_direction2(angle);
    return (lt_vec2){ v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x };
}
