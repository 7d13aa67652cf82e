#include <latido/frame.h>

/* NaN gives 0. */
static float share(float value)
{
    return value > 0 ? fminf(value, 1) : 0;
}

static lt_color never_zero(lt_color color)
{
    return color ? color : LT_RGBA(0, 0, 1, 0);
}

lt_color lt_color_fade(lt_color color, float opacity)
{
    lt_color alpha = (lt_color)((float)(color & 255) * share(opacity) + 0.5f);
    return never_zero((color & ~(lt_color)255) | alpha);
}

lt_color lt_color_lerp(lt_color a, lt_color b, float t)
{
    lt_color mixed = 0;
    t = share(t);
    for (int shift = 0; shift < 32; shift += 8) {
        float part = lt_lerp((float)(a >> shift & 255), (float)(b >> shift & 255), t);
        mixed |= (lt_color)(part + 0.5f) << shift;
    }
    return never_zero(mixed);
}

float lt_size_lerp(float a, float b, float t)
{
    const float too_small_to_see = 1e-6f;
    float size = lt_lerp(a, b, t);
    return size > too_small_to_see ? size : too_small_to_see;
}
