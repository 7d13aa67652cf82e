/* e^x = 2^n e^r, where r is small enough for a short Taylor series. */
#include <latido/math.h>

#include "math/precise.h"

#include <float.h>
#include <string.h>

#define LN_2 0.69314718055994530942
#define MAX_POWER 700.0
#define TERMS 12 /* the next is below 2e-16 for |r| <= ln(2) / 2 */

static double power_of_two(int32_t exponent)
{
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

double lti_exp(double power)
{
    static const double inverses[TERMS] = { 1.0 / 12, 1.0 / 11, 1.0 / 10, 1.0 / 9, 1.0 / 8, 1.0 / 7,
                                            1.0 / 6,  1.0 / 5,  1.0 / 4,  1.0 / 3, 1.0 / 2, 1.0 };
    if (!(power < 0) && !(power > 0)) /* 0 or NaN */
        return 1;
    double x = power < -MAX_POWER ? -MAX_POWER : power > MAX_POWER ? MAX_POWER : power;
    int32_t doublings = (int32_t)(x * (1 / LN_2) + (x < 0 ? -0.5 : 0.5));
    double rest = x - doublings * LN_2;
    double sum = 1;
    for (int i = 0; i < TERMS; i++)
        sum = 1 + rest * inverses[i] * sum;
    return sum * power_of_two(doublings);
}

float lt_exp(float power)
{
    double value = lti_exp(power);
    return value > FLT_MAX ? INFINITY : (float)value;
}
