/* The rows of `latido compare`, against what can be worked out on paper. */
#include "compare/lane.h"
#include "support/test.h"

typedef struct outcome {
    lane_figures figures;
    toy game;
} outcome;

static outcome run(lane_kind kind, machine_kind host)
{
    outcome result;
    assert_true(lane_measure(kind, host, &result.figures, &result.game));
    return result;
}

TEST(a_step_a_frame_runs_at_the_machine_s_speed)
{
    assert_near(run(LANE_FLAT_OUT, MACHINE_FAST).figures.fps, 1000 / 0.45, 5);
    assert_near(run(LANE_FLAT_OUT, MACHINE_FAST).figures.speed, 1000 / 0.45 / 60, 0.1);
    assert_near(run(LANE_FLAT_OUT, MACHINE_VSYNC).figures.speed, 0.999, 0.0002);
    assert_near(run(LANE_FIXED_SLEEP, MACHINE_SLOW).figures.fps, 1000 / 59.1, 0.1);
    assert_near(run(LANE_FIXED_SLEEP, MACHINE_SLOW).figures.idle, 16.1 / 59.1, 0.005);
    assert_near(run(LANE_SLEEP_REMAINDER, MACHINE_FAST).figures.speed, 16.667 / 16.767, 0.001);
    assert_near(run(LANE_SLEEP_REMAINDER, MACHINE_SLOW).figures.speed, 16.667 / 43, 0.005);
}

TEST(whole_milliseconds_freeze_a_fast_machine_but_a_millisecond_clock_does_not)
{
    assert_near(run(LANE_DELTA_WHOLE_MS, MACHINE_FAST).figures.speed, 0, 0);
    assert_near(run(LANE_DELTA_MS_CLOCK, MACHINE_FAST).figures.speed, 1, 0.001);
}

TEST(raw_delta_time_changes_the_jump_and_explodes_the_spring)
{
    outcome fast = run(LANE_DELTA_MS_CLOCK, MACHINE_FAST);
    outcome slow = run(LANE_DELTA_MS_CLOCK, MACHINE_SLOW);
    assert_near(fast.game.highest_jump, TOY_TRUE_JUMP + 0.2, 0.01);
    assert_near(slow.game.highest_jump, TOY_TRUE_JUMP + 8.6, 1);
    assert_false(fast.game.exploded);
    assert_true(slow.game.exploded);
    assert_true(run(LANE_DELTA_MS_CLOCK, MACHINE_HITCHING).game.exploded);
}

TEST(the_accumulator_and_latido_keep_speed_and_spring_on_every_machine)
{
    for (int host = 0; host < MACHINE_KIND_COUNT; host++) {
        for (int kind = LANE_ACCUMULATOR; kind < LANE_KIND_COUNT; kind++) {
            outcome result = run((lane_kind)kind, (machine_kind)host);
            assert_near(result.figures.speed, 1, 0.002);
            assert_false(result.game.exploded);
            if (kind != LANE_VARIABLE)
                assert_near(result.game.highest_jump, TOY_TRUE_JUMP + 400.0 / 120, 1e-6);
        }
    }
}

TEST(latido_keeps_the_timer_s_jitter_out_of_motion)
{
    double plain_ms = run(LANE_ACCUMULATOR, MACHINE_VSYNC).figures.judder_ms;
    assert_near(plain_ms, sqrt(2.0 / 12), 0.02);
    assert_true(run(LANE_FIXED, MACHINE_VSYNC).figures.judder_ms < plain_ms / 20);
}

TEST(a_frame_limit_leaves_a_fast_machine_idle)
{
    lane_figures limited = run(LANE_FIXED_LIMITED, MACHINE_FAST).figures;
    assert_near(limited.fps, 120, 0.05);
    assert_true(limited.idle > 0.9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_a_frame_runs_at_the_machine_s_speed),
        cmocka_unit_test(whole_milliseconds_freeze_a_fast_machine_but_a_millisecond_clock_does_not),
        cmocka_unit_test(raw_delta_time_changes_the_jump_and_explodes_the_spring),
        cmocka_unit_test(the_accumulator_and_latido_keep_speed_and_spring_on_every_machine),
        cmocka_unit_test(latido_keeps_the_timer_s_jitter_out_of_motion),
        cmocka_unit_test(a_frame_limit_leaves_a_fast_machine_idle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
