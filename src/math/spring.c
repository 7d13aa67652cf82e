/* Smoothing and springs use the exact solutions of their equations, which is why two half steps
 * equal a whole one. */
#include <latido/motion.h>

#include "math/precise.h"

#include <float.h>

#define TWO_PI 6.28318530717958647692
#define LN_2 0.69314718055994530942
#define TINY_PHASE 1e-5 /* below it, sin(x) / x and sinh(x) / x are 1 to ten places */

/* What decays towards 0 would stay subnormal for ever, and some processors are slow with those. */
static float settled(double value)
{
    return fabs(value) < FLT_MIN ? 0 : (float)value;
}

/* The share of the gap that is left after dt. */
static double share_left(float half_life, float dt)
{
    if (!(half_life > 0))
        return 0;
    return dt > 0 ? lti_exp(-LN_2 * dt / half_life) : 1;
}

static float close_gap(float value, float target, double left)
{
    return left == 1 ? value : settled(target + ((double)value - target) * left);
}

float lt_smooth(float value, float target, float half_life, float dt)
{
    return close_gap(value, target, share_left(half_life, dt));
}

lt_vec2 lt_smooth2(lt_vec2 value, lt_vec2 target, float half_life, float dt)
{
    double left = share_left(half_life, dt);
    return (lt_vec2){ close_gap(value.x, target.x, left), close_gap(value.y, target.y, left) };
}

/* How the gap to the target and the velocity after a step follow from those before it. */
typedef struct response {
    double gap_from_gap, gap_from_velocity, velocity_from_gap, velocity_from_velocity;
} response;

static double finite_and_not_negative(float value)
{
    return value > FLT_MAX ? FLT_MAX : value > 0 ? value : 0;
}

/* Solves x'' = -omega^2 x - 2 zeta omega x'. */
static response solve(float frequency, float damping, float dt)
{
    double omega = TWO_PI * finite_and_not_negative(frequency);
    double zeta = finite_and_not_negative(damping), t = finite_and_not_negative(dt);
    double decay = zeta * omega, root = sqrt(fabs(1 - zeta * zeta)), rate = omega * root;
    double even, odd; /* e^(-decay t) times cos(rate t) and sin(rate t) / rate, or cosh and sinh */
    if (rate * t < TINY_PHASE) {
        even = lti_exp(-decay * t);
        odd = even * t;
    } else if (zeta < 1) {
        double envelope = lti_exp(-decay * t);
        even = envelope * lti_cos(rate * t);
        odd = envelope * lti_sin(rate * t) / rate;
    } else {
        /* omega / (zeta + root) is decay - rate, without the cancellation. */
        double slow = lti_exp(-omega / (zeta + root) * t), fast = lti_exp(-(decay + rate) * t);
        even = (slow + fast) / 2;
        odd = (slow - fast) / (2 * rate);
    }
    return (response){ even + decay * odd, odd, -omega * omega * odd, even - decay * odd };
}

static void apply(const response *step, float *value, float *velocity, float target)
{
    double gap = (double)*value - target, speed = *velocity;
    *value = settled(target + (gap * step->gap_from_gap + speed * step->gap_from_velocity));
    *velocity = settled(gap * step->velocity_from_gap + speed * step->velocity_from_velocity);
}

void lt_spring(float *value, float *velocity, float target, float frequency, float damping,
               float dt)
{
    if (dt > 0) {
        response step = solve(frequency, damping, dt);
        apply(&step, value, velocity, target);
    }
}

lt_motion lt_spring2(lt_motion motion, lt_vec2 target, float frequency, float damping, float dt)
{
    if (dt > 0) {
        response step = solve(frequency, damping, dt);
        apply(&step, &motion.position.x, &motion.velocity.x, target.x);
        apply(&step, &motion.position.y, &motion.velocity.y, target.y);
    }
    return motion;
}
