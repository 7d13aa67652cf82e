#include "support/test.h"

#include <latido/motion.h>

#include <float.h>

static lt_vec2 swirl(__attribute__((unused)) void *user, lt_motion motion, float seconds)
{
    return (lt_vec2){ -4 * motion.position.x - motion.velocity.y, seconds - motion.position.y };
}

/* An acceleration equal to the time. */
static lt_vec2 ramp(void *start, __attribute__((unused)) lt_motion motion, float seconds)
{
    return (lt_vec2){ *(float *)start + seconds, 0 };
}

TEST(exp_is_the_nearest_float_or_its_neighbour)
{
    for (int i = -110000; i < 88700; i += 7) {
        float power = (float)i / 1000, truth = (float)exp((double)power);
        assert_near(lt_exp(power), truth, nextafterf(truth, INFINITY) - truth);
    }
    assert_true(lt_exp(0) == 1 && lt_exp(NAN) == 1 && lt_exp(-INFINITY) == 0);
    assert_true(lt_exp(89) == INFINITY && lt_exp(INFINITY) == INFINITY);
}

TEST(euler_moves_by_the_new_velocity)
{
    lt_motion after = lt_euler((lt_motion){ { 1, 2 }, { 3, 4 } }, (lt_vec2){ 2, -2 }, 0.5f);
    lt_motion expected = { { 3, 3.5f }, { 4, 3 } };
    assert_memory_equal(&after, &expected, sizeof after);
}

TEST(an_acceleration_is_told_the_time_within_the_step)
{
    float start = 0;
    lt_motion rest = { { 0, 0 }, { 0, 0 } }, exact = lt_rk4(rest, ramp, &start, 3);
    assert_near(exact.position.x, 4.5, 1e-6);
    assert_near(exact.velocity.x, 4.5, 1e-6);
    assert_near(lt_verlet(rest, ramp, &start, 3).velocity.x, 4.5, 1e-6);
}

TEST(a_bounce_turns_only_a_velocity_that_goes_into_the_surface)
{
    lt_vec2 after = lt_bounce((lt_vec2){ 10, 8 }, (lt_vec2){ 0, -5 }, 0.5f, 0.25f);
    assert_true(after.x == 7.5f && after.y == -4);
    after = lt_bounce((lt_vec2){ 0, 8 }, (lt_vec2){ 1, -1 }, 1, 0);
    assert_near(after.x, 8, 1e-5);
    assert_near(after.y, 0, 1e-5);
    const lt_vec2 normals[] = { { 0, 1 }, { 0, 0 }, { NAN, -1 } };
    for (int i = 0; i < 3; i++) {
        after = lt_bounce((lt_vec2){ 10, 8 }, normals[i], 0.5f, 0.5f);
        assert_true(after.x == 10 && after.y == 8);
    }
}

TEST(smoothing_halves_the_gap_each_half_life_at_any_rate)
{
    const int rates[] = { 1, 7, 30, 60, 144, 1000 };
    for (int r = 0; r < 6; r++) {
        lt_vec2 value = { 0, 900 };
        for (int i = 0; i < rates[r]; i++)
            value = lt_smooth2(value, (lt_vec2){ 800, 100 }, 0.25f, 1 / (float)rates[r]);
        assert_near(value.x, 750, 2e-3);
        assert_near(value.y, 150, 2e-3);
    }
    assert_true(lt_smooth(1, 9, 0, 0.1f) == 9 && lt_smooth(1, 9, NAN, 0.1f) == 9);
    assert_true(lt_smooth(1, 9, 1, 0) == 1 && lt_smooth(1, 9, 1, -1) == 1 &&
                lt_smooth(1, 9, 1, NAN) == 1);
    assert_true(lt_smooth(1, 9, 1, INFINITY) == 9 && lt_smooth(1, 9, INFINITY, 1) == 1);
}

/* The spring's equation, in steps so small that the method does not matter. */
static void integrate_spring(double *gap, double *speed, double omega, double zeta, double seconds)
{
    const int steps = 20000;
    double dt = seconds / steps;
    for (int i = 0; i < steps; i++) {
        double mid_gap = *gap + *speed * dt / 2;
        double mid_speed = *speed - omega * (omega * *gap + 2 * zeta * *speed) * dt / 2;
        *gap += mid_speed * dt;
        *speed -= omega * (omega * mid_gap + 2 * zeta * mid_speed) * dt;
    }
}

TEST(a_spring_follows_its_equation_at_any_rate_and_damping)
{
    const float dampings[] = { 0, 0.2f, 0.9999999f, 1, 1.0000001f, 3, 50 };
    const int step_counts[] = { 1, 5, 30, 500 };
    for (int d = 0; d < 7; d++) {
        double gap = -100, speed = 250;
        integrate_spring(&gap, &speed, 2 * 3.141592653589793 * 1.25, dampings[d], 0.5);
        for (int s = 0; s < 4; s++) {
            float value = 0, velocity = 250, dt = 0.5f / (float)step_counts[s];
            lt_motion plane = { { 7, 0 }, { 0, 250 } };
            for (int i = 0; i < step_counts[s]; i++) {
                lt_spring(&value, &velocity, 100, 1.25f, dampings[d], dt);
                plane = lt_spring2(plane, (lt_vec2){ 7, 100 }, 1.25f, dampings[d], dt);
            }
            assert_near(value, 100 + gap, 1e-3);
            assert_near(velocity, speed, 1e-2);
            assert_true(plane.position.x == 7 && plane.position.y == value &&
                        plane.velocity.y == velocity);
        }
    }
}

TEST(no_stiffness_damping_or_step_throws_a_spring_further_out)
{
    const float values[] = { NAN, -1, 0, FLT_MIN, 1e-6f, 0.016f, 1, 60, 1e6f, FLT_MAX, INFINITY };
    for (int i = 0; i < 11 * 11 * 11; i++) {
        float value = 1, velocity = 0;
        lt_spring(&value, &velocity, 0, values[i % 11], values[i / 11 % 11], values[i / 121]);
        assert_true(fabsf(value) <= 1 && !isnan(velocity));
    }
}

TEST(what_decays_towards_zero_gets_there)
{
    float smoothed = 100, value = 100, velocity = 0;
    for (int i = 0; i < 3600; i++) {
        smoothed = lt_smooth(smoothed, 0, 0.1f, 1.0f / 60);
        lt_spring(&value, &velocity, 0, 2, 1, 1.0f / 60);
    }
    assert_true(smoothed == 0 && value == 0 && velocity == 0);
}

TEST(a_spring_without_stiffness_coasts)
{
    float value = 1, velocity = 4;
    lt_spring(&value, &velocity, 50, 0, 1, 0.5f);
    assert_true(value == 3 && velocity == 4);
}

TEST(motion_gives_the_same_bits_on_every_platform)
{
    lt_motion motion = { { 1, 2 }, { 3, 4 } };
    uint64_t hash = 0;
    for (int i = 0; i < 2000; i++) {
        float dt = 1.0f / (float)(30 + i % 100);
        motion = lt_euler(motion, (lt_vec2){ 0, 98 * lt_exp((float)(i % 50) / -9) }, dt);
        motion = lt_rk4(lt_verlet(motion, swirl, NULL, dt), swirl, NULL, dt);
        motion = lt_spring2(motion, (lt_vec2){ 5, -5 }, 1.5f, (float)(i % 9) / 4, dt);
        motion.velocity = lt_bounce(motion.velocity, (lt_vec2){ 1, -3 }, 0.9f, 0.1f);
        motion.position.x = lt_smooth(motion.position.x, 40, 0.3f, dt);
        hash = lt_hash(hash, &motion, sizeof motion);
    }
    assert_true(isfinite(motion.position.x) && isfinite(motion.position.y));
    assert_int_equal(hash, 0xF85A9C2FE482F433);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exp_is_the_nearest_float_or_its_neighbour),
        cmocka_unit_test(euler_moves_by_the_new_velocity),
        cmocka_unit_test(an_acceleration_is_told_the_time_within_the_step),
        cmocka_unit_test(a_bounce_turns_only_a_velocity_that_goes_into_the_surface),
        cmocka_unit_test(smoothing_halves_the_gap_each_half_life_at_any_rate),
        cmocka_unit_test(a_spring_follows_its_equation_at_any_rate_and_damping),
        cmocka_unit_test(no_stiffness_damping_or_step_throws_a_spring_further_out),
        cmocka_unit_test(what_decays_towards_zero_gets_there),
        cmocka_unit_test(a_spring_without_stiffness_coasts),
        cmocka_unit_test(motion_gives_the_same_bits_on_every_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
