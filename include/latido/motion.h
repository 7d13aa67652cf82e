/* Motion: three integrators, a bounce, and a spring and smoothing that reach the same place however
 * the time is cut into steps. All are pure functions of plain values, and give the same bits on
 * every platform. `dt` is in seconds; lengths are in any unit.
 *
 * Start with lt_euler. Use lt_verlet where a jump must be as high at every tick rate, and lt_rk4
 * for smooth forces that need accuracy. docs/motion.md shows where each goes unstable. */
#ifndef LATIDO_MOTION_H
#define LATIDO_MOTION_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lt_motion {
    lt_vec2 position, velocity;
} lt_motion;

/* The acceleration of something in that motion, `seconds` after the start of the step. */
typedef lt_vec2 (*lt_acceleration_fn)(void *user, lt_motion motion, float seconds);

/* One step of semi-implicit Euler: the velocity changes first, then moves the position. */
static inline lt_motion lt_euler(lt_motion motion, lt_vec2 acceleration, float dt)
{
    motion.velocity = lt_add2(motion.velocity, lt_scale2(acceleration, dt));
    motion.position = lt_add2(motion.position, lt_scale2(motion.velocity, dt));
    return motion;
}

/* One step of velocity Verlet, which is exact for constant gravity. Two calls of `acceleration`. */
LT_API lt_motion lt_verlet(lt_motion motion, lt_acceleration_fn acceleration, void *user, float dt);

/* One step of the classic fourth-order Runge-Kutta method. Four calls of `acceleration`. */
LT_API lt_motion lt_rk4(lt_motion motion, lt_acceleration_fn acceleration, void *user, float dt);

/* The velocity after hitting a surface whose normal, of any length, points out of it. `restitution`
 * is the share of the speed into the surface that comes back, and `friction` the share of the speed
 * along it that is lost, both usually 0 to 1. A velocity that is not into the surface is kept. */
LT_API lt_vec2 lt_bounce(lt_vec2 velocity, lt_vec2 normal, float restitution, float friction);

/* Moves a value towards a target, halving the gap every `half_life` seconds. A half-life of 0 or
 * less gives the target. Otherwise a dt that is not above 0 changes nothing. */
LT_API float lt_smooth(float value, float target, float half_life, float dt);
LT_API lt_vec2 lt_smooth2(lt_vec2 value, lt_vec2 target, float half_life, float dt);

/* Advances a damped spring, solved exactly, so that no stiffness or step makes it unstable.
 * `frequency` is its swings a second when undamped. A `damping` of 0 swings for ever, 1 arrives
 * soonest without swinging, and more creeps. For either, a negative value or NaN counts as 0.
 * A dt that is not above 0 changes nothing. */
LT_API void lt_spring(float *value, float *velocity, float target, float frequency, float damping,
                      float dt);
LT_API lt_motion lt_spring2(lt_motion motion, lt_vec2 target, float frequency, float damping,
                            float dt);

#ifdef __cplusplus
}
#endif

#endif
