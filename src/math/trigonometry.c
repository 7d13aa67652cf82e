/* Taylor series in doubles, on a reduced range. They use only the operations that IEEE 754 rounds
 * exactly, and their own error is below 1e-10, so the result is the float nearest the truth or its
 * neighbour. */
#include <latido/math.h>

#include "math/precise.h"

#define PI 3.14159265358979323846
#define MAX_ANGLE 1e9 /* here a float's steps are already ten turns apart */
#define TAN_PI_8 0.41421356237309505

/* Both for |x| <= pi/4. */
static double sine_series(double x)
{
    double s = x * x;
    double tail = 1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 + s * (-1.0 / 39916800)));
    return x * (1 + s * (-1.0 / 6 + s * tail));
}

static double cosine_series(double x)
{
    double s = x * x;
    double tail = 1.0 / 40320 + s * (-1.0 / 3628800 + s * (1.0 / 479001600));
    return 1 + s * (-1.0 / 2 + s * (1.0 / 24 + s * (-1.0 / 720 + s * tail)));
}

/* The sine of an angle plus some quarter turns. */
static double turned_sine(double angle, uint32_t quarters)
{
    double x = fabs(angle) <= MAX_ANGLE ? angle : 0;
    int32_t nearest = (int32_t)(x * (2 / PI) + (x < 0 ? -0.5 : 0.5));
    double rest = x - nearest * (PI / 2);
    quarters += (uint32_t)nearest;
    double value = quarters & 1 ? cosine_series(rest) : sine_series(rest);
    return quarters & 2 ? -value : value;
}

double lti_sin(double angle)
{
    return turned_sine(angle, 0);
}

double lti_cos(double angle)
{
    return turned_sine(angle, 1);
}

float lt_sin(float angle)
{
    return (float)turned_sine(angle, 0);
}

float lt_cos(float angle)
{
    return (float)turned_sine(angle, 1);
}

/* For 0 <= t <= 1. */
static double arctangent(double t)
{
    static const double inverse_odds[] = { 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15,
                                           1.0 / 13, 1.0 / 11, 1.0 / 9,  1.0 / 7,
                                           1.0 / 5,  1.0 / 3,  1.0 };
    double base = 0;
    if (t > TAN_PI_8) {
        base = PI / 4;
        t = (t - 1) / (t + 1);
    }
    double sum = 0;
    for (size_t i = 0; i < sizeof inverse_odds / sizeof *inverse_odds; i++)
        sum = inverse_odds[i] - t * t * sum;
    return base + t * sum;
}

float lt_atan2(float y, float x)
{
    if (isnan(x) || isnan(y) || (x == 0 && y == 0))
        return 0;
    double across = fabsf(x), down = fabsf(y);
    double angle = PI / 4;
    if (down < across)
        angle = arctangent(down / across);
    else if (down > across)
        angle = PI / 2 - arctangent(across / down);
    if (x < 0)
        angle = PI - angle;
    return (float)(y < 0 ? -angle : angle);
}

float lt_lerp_angle(float a, float b, float t)
{
    double turn = (double)b - a;
    turn -= 2 * PI * floor(turn / (2 * PI) + 0.5);
    return (float)(a + turn * t);
}
