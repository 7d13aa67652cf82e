/* Maths, motion and the entity pool. */
#include "script.h"

#include <latido/motion.h>
#include <latido/pool.h>

bool run_math(script *run)
{
    for (int i = 0; i < 20000; i++) {
        float angle = any_float(run, -10000, 10000);
        float t = any_float(run, 0, 1);
        lt_vec2 a = any_vec2(run, -500, 500);
        lt_vec2 b = any_vec2(run, -500, 500);
        note_float(run, lt_sin(angle));
        note_float(run, lt_cos(angle));
        note_float(run, lt_atan2(a.y, a.x));
        note_float(run, lt_exp(a.x / 5));
        note_float(run, lt_lerp_angle(a.x, b.x, t));
        note_vec2(run, lt_normalize2(a));
        note_vec2(run, lt_rotate2(a, angle));
        note_int(run, lt_random_bits(&run->random));

        /* These are inline, so they show whether the flags reach a game's own code. */
        note_vec2(run, lt_lerp2(a, b, t));
        note_float(run, lt_dot2(a, b) + lt_cross2(a, b) * lt_length2(a));
    }
    return true;
}

static lt_vec2 orbit(void *user, lt_motion motion, float seconds)
{
    (void)user;
    float distance = lt_length2(motion.position) + 1;
    lt_vec2 pull = lt_scale2(motion.position, -9e5f / (distance * distance * distance));
    return lt_add2(pull, lt_scale2(motion.velocity, -0.01f - seconds));
}

bool run_motion(script *run)
{
    const lt_motion start = { { 100, 0 }, { 0, 90 } };
    lt_motion bodies[4] = { start, start, start, start };
    lt_vec2 smoothed = { 0, 0 };
    for (int i = 0; i < 5000; i++) {
        float dt = any_float(run, 0.001f, 0.03f);
        float damping = any_float(run, 0, 2);
        lt_vec2 normal = any_vec2(run, -1, 1);
        bodies[0] = lt_euler(bodies[0], orbit(NULL, bodies[0], 0), dt);
        bodies[1] = lt_verlet(bodies[1], orbit, NULL, dt);
        bodies[2] = lt_rk4(bodies[2], orbit, NULL, dt);
        bodies[3] = lt_spring2(bodies[3], bodies[0].position, 3, damping, dt);
        smoothed = lt_smooth2(smoothed, bodies[1].position, 0.2f, dt);
        run->hash = lt_hash(run->hash, bodies, sizeof bodies);
        note_vec2(run, smoothed);
        note_vec2(run, lt_bounce(bodies[2].velocity, normal, 0.8f, 0.1f));
    }
    return true;
}

bool run_pool(script *run)
{
    enum {
        CAPACITY = 100
    };
    lt_pool pool[LT_POOL_CELLS(CAPACITY)] = { { 0, 0 } }, before[LT_POOL_CELLS(CAPACITY)];
    for (int i = 0; i < 5000; i++) {
        memcpy(before, pool, sizeof pool);
        uint32_t slot = (uint32_t)any_int(run, 0, CAPACITY - 1);
        int32_t choice = any_int(run, 0, 999);
        if (choice == 0)
            lt_pool_clear(pool);
        else if (choice < 400)
            note_int(run, lt_pool_add(pool, CAPACITY).generation);
        else if (choice < 900)
            note_int(run, lt_pool_remove(pool, lt_pool_at(pool, slot)));
        else
            note_int(run, lt_pool_teleport(pool, lt_pool_at(pool, slot)));
        note_int(run, lt_pool_change(before, pool, slot));
        /* A pool's bytes are part of a game's state, and so of its replays. */
        run->hash = lt_hash(run->hash, pool, sizeof pool);
    }
    return true;
}
