/* The double-precision functions behind the public ones, with the same bits on every platform. */
#ifndef LATIDO_MATH_PRECISE_H
#define LATIDO_MATH_PRECISE_H

/* Past 1e9, and for NaN, the angle counts as 0. */
double lti_sin(double angle);
double lti_cos(double angle);

/* The power is clamped to -700..700, so the result is a normal double. NaN counts as 0. */
double lti_exp(double power);

#endif
