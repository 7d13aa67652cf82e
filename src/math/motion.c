#include <latido/motion.h>

static lt_vec2 advance(lt_vec2 value, lt_vec2 rate, float seconds)
{
    return lt_add2(value, lt_scale2(rate, seconds));
}

lt_motion lt_verlet(lt_motion motion, lt_acceleration_fn acceleration, void *user, float dt)
{
    lt_vec2 first = acceleration(user, motion, 0);
    lt_vec2 midway = advance(motion.velocity, first, dt / 2);
    /* A force such as drag needs the final velocity before it is known, so it gets a forecast. */
    lt_motion end = { advance(motion.position, midway, dt), advance(motion.velocity, first, dt) };
    end.velocity = advance(midway, acceleration(user, end, dt), dt / 2);
    return end;
}

lt_motion lt_rk4(lt_motion motion, lt_acceleration_fn acceleration, void *user, float dt)
{
    static const float shares_of_step[] = { 0, 0.5f, 0.5f, 1 }, weights[] = { 1, 2, 2, 1 };
    lt_vec2 velocities = { 0, 0 }, accelerations = { 0, 0 };
    lt_motion probe = motion;
    for (int i = 0; i < 4; i++) {
        lt_vec2 pull = acceleration(user, probe, shares_of_step[i] * dt);
        velocities = advance(velocities, probe.velocity, weights[i]);
        accelerations = advance(accelerations, pull, weights[i]);
        if (i < 3) {
            float ahead = shares_of_step[i + 1] * dt;
            probe.position = advance(motion.position, probe.velocity, ahead);
            probe.velocity = advance(motion.velocity, pull, ahead);
        }
    }
    return (lt_motion){ advance(motion.position, velocities, dt / 6),
                        advance(motion.velocity, accelerations, dt / 6) };
}

lt_vec2 lt_bounce(lt_vec2 velocity, lt_vec2 normal, float restitution, float friction)
{
    lt_vec2 out = lt_normalize2(normal);
    float speed_out = lt_dot2(velocity, out);
    if (!(speed_out < 0))
        return velocity;
    lt_vec2 along = advance(velocity, out, -speed_out);
    return advance(lt_scale2(along, 1 - friction), out, -speed_out * restitution);
}
