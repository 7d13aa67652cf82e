/* Elapsed time in, ticks and alpha out, in each mode. */
#include "machine.h"

#include "loop/timestep.h"

static int64_t frame_time(int64_t index, double fps)
{
    return llround((double)index * (double)SECOND / fps);
}

TEST(an_hour_at_any_steady_rate_is_exactly_216000_ticks)
{
    const double rates[] = { 5, 24, 59.94, 60, 144, 1000 };
    for (size_t r = 0; r < sizeof rates / sizeof *rates; r++) {
        machine m = { 0 };
        start_without_waits(&m, (lt_loop_desc){ 0 });
        for (int64_t i = 1; m.now < 3600 * SECOND; i++)
            frame_at(&m, frame_time(i, rates[r]));
        assert_int_equal(m.now, 3600 * SECOND);
        assert_int_equal(m.ticks, 216000);
        assert_true(lt_loop_alpha(m.loop) == 0);
        assert_true(stats(&m)->dropped_ms == 0);
        stop(&m);
    }
}

TEST(skipped_frames_do_not_change_the_distance_travelled)
{
    for (lt_loop_mode mode = LT_LOOP_FIXED; mode <= LT_LOOP_VARIABLE; mode++) {
        machine m = { 0 };
        start_without_waits(&m, (lt_loop_desc){ .mode = mode });
        for (int i = 1; i <= 600; i++)
            if (i < 140 || i >= 145)
                frame_at(&m, frame_time(i, 60));
        assert_near(100 * m.game_seconds, 1000, 0.01);
        stop(&m);
    }
}

TEST(ticks_far_faster_or_slower_than_frames_run_at_full_speed)
{
    const double cases[][2] = { { 300, 30 }, { 1, 60 }, { 10000, 5 }, { 60, 0.5 }, { 0.1, 60 } };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        machine m = { 0 };
        start(&m, (lt_loop_desc){ .ups = cases[i][0], .fps = cases[i][1] });
        assert_int_equal(run_for(&m, 20), llround(20 * cases[i][0]));
        assert_true(stats(&m)->dropped_ms == 0);
        stop(&m);
    }
}

TEST(a_limit_at_the_tick_rate_runs_one_tick_in_every_frame)
{
    machine m = { .oversleep_spread = 300 * US, .draw_spread = 9 * MS };
    start(&m, (lt_loop_desc){ .fps = 60 });
    for (int i = 0; i < 5000; i++)
        assert_int_equal(frame(&m), 1);
    stop(&m);
}

TEST(a_clock_that_steps_back_costs_no_time_and_no_wait)
{
    machine m = { .now = 5 * SECOND };
    start(&m, (lt_loop_desc){ .fps = 60 });
    run_for(&m, 1);
    m.now -= 2 * SECOND;
    int64_t stepped_to = m.now;
    assert_int_equal(frame(&m), 1);
    assert_near(m.now - stepped_to, SECOND / 60, 2);
    assert_near(lt_loop_tick_end_ns(m.loop), m.now, 2);
    assert_near(run_for(&m, 1), 60, 1);
    assert_near(stats(&m)->max_ms, 1000.0 / 60, 0.001);
    stop(&m);
}

TEST(a_machine_up_for_a_century_is_as_precise_as_a_new_one)
{
    machine young = { 0 }, old = { .now = SECOND * 86400 * 365 * 100 };
    start(&young, (lt_loop_desc){ .ups = 300, .fps = 59.94 });
    start(&old, (lt_loop_desc){ .ups = 300, .fps = 59.94 });
    for (int i = 0; i < 1000; i++) {
        assert_int_equal(frame(&young), frame(&old));
        assert_int_equal(young.interval, old.interval);
        assert_true(lt_loop_alpha(young.loop) == lt_loop_alpha(old.loop));
    }
    stop(&young);
    stop(&old);
}

TEST(a_year_of_game_time_loses_nothing)
{
    const int64_t year = INT64_C(86400) * 366;
    lti_timestep step = { 0 };
    lti_timestep_set_rate(&step, 300);
    lti_timestep_advance(&step, year * SECOND, 0);
    assert_int_equal(step.due, year * 300);
    lti_timestep_advance(&step, 1, 0);
    assert_near(lti_timestep_alpha(&step), 300e-9, 1e-18);

    machine m = { 0 };
    start(&m, (lt_loop_desc){ .ups = 0.03, .fps = 0.01 });
    assert_int_equal(run_for(&m, (double)year), year * 3 / 100);
    lt_loop_set_ups(m.loop, 300);
    lt_loop_set_fps(m.loop, 200);
    for (int i = 1; i <= 100; i++) {
        assert_int_equal(frame(&m), 2 - i % 2);
        assert_true(lt_loop_alpha(m.loop) == (i % 2) * 0.5);
    }
    stop(&m);
}

TEST(speed_changes_how_many_ticks_run_and_never_their_length)
{
    const double speeds[] = { 4, 0.25, LT_MAX_SPEED };
    for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
        machine m = { 0 };
        start(&m, (lt_loop_desc){ .fps = 100, .speed = speeds[i] });
        assert_int_equal(run_for(&m, 4), llround(240 * speeds[i]));
        assert_true(lt_loop_dt(m.loop) == 1.0 / 60);
        assert_true(lt_loop_set_speed(m.loop, 1));
        assert_int_equal(run_for(&m, 1), 60);
        assert_true(stats(&m)->dropped_ms == 0);
        stop(&m);
    }
}

TEST(a_new_tick_rate_starts_with_the_next_frame_and_keeps_game_time)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 20 });
    run_for(&m, 1);
    lt_loop_begin_frame(m.loop);
    while (lt_loop_tick(m.loop)) {
        assert_true(lt_loop_set_ups(m.loop, 100));
        assert_true(lt_loop_dt(m.loop) == 1.0 / 60);
    }
    assert_int_equal(frame(&m), 5);
    assert_true(lt_loop_dt(m.loop) == 0.01);
    assert_near(drawn_seconds(&m), 1.1 - 0.01, 1e-9);
    stop(&m);
}

TEST(alpha_stands_still_while_paused_and_resuming_does_not_jump)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 144 });
    run_for(&m, 1.01);
    double alpha = lt_loop_alpha(m.loop), drawn = drawn_seconds(&m);
    lt_loop_set_paused(m.loop, true);
    for (int i = 0; i < 500; i++) {
        m.now += i == 100 ? 5 * SECOND : 0;
        assert_int_equal(frame(&m), 0);
        assert_true(lt_loop_alpha(m.loop) == alpha);
    }
    lt_loop_set_paused(m.loop, false);
    frame(&m);
    assert_near(drawn_seconds(&m) - drawn, 1.0 / 144, 1e-8);
    assert_true(stats(&m)->dropped_ms == 0);
    stop(&m);
}

TEST(each_single_step_runs_one_whole_tick_in_every_mode)
{
    for (lt_loop_mode mode = LT_LOOP_FIXED; mode <= LT_LOOP_VARIABLE; mode++) {
        machine m = { 0 };
        start(&m, (lt_loop_desc){ .fps = 144, .mode = mode });
        run_for(&m, 0.5);
        lt_loop_step(m.loop);
        assert_true(lt_loop_paused(m.loop));
        assert_int_equal(frame(&m), 1);
        assert_true(lt_loop_dt(m.loop) == 1.0 / 60);
        assert_int_equal(run_for(&m, 1), 0);
        assert_true(lt_loop_should_draw(m.loop));
        lt_loop_step(m.loop);
        lt_loop_step(m.loop);
        assert_int_equal(frame(&m), 2);
        stop(&m);
    }
}

TEST(each_tick_knows_its_end_and_whether_it_is_the_last)
{
    machine m = { .now = 7 * SECOND };
    start_without_waits(&m, (lt_loop_desc){ .ups = 25, .speed = 2 });
    m.now += 105 * MS;
    lt_loop_begin_frame(m.loop);
    assert_int_equal(lt_loop_ticks_left(m.loop), 5);
    for (int i = 1; i <= 5; i++) {
        assert_true(lt_loop_tick(m.loop));
        assert_int_equal(lt_loop_tick_end_ns(m.loop), 7 * SECOND + 20 * MS * i);
        assert_int_equal(lt_loop_ticks_left(m.loop), 5 - i);
    }
    assert_false(lt_loop_tick(m.loop));
    assert_false(lt_loop_tick(m.loop));
    assert_near(lt_loop_alpha(m.loop), 0.25, 1e-12);
    stop(&m);
}

TEST(ticks_left_unrun_come_next_frame_and_cannot_pile_up)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 10 });
    lt_loop_begin_frame(m.loop);
    assert_true(lt_loop_tick(m.loop));
    assert_int_equal(frame(&m), 11);
    for (int i = 0; i < 100; i++)
        lt_loop_begin_frame(m.loop);
    assert_int_equal(frame(&m), 15 + 6);
    assert_near((double)(m.ticks + 1) / 60 * 1000 + stats(&m)->dropped_ms, 10300, 0.001);
    stop(&m);
}

TEST(locked_mode_waits_for_each_tick_and_draws_it_once)
{
    machine m = { .oversleep_spread = 200 * US, .tick_cost = MS, .draw_spread = 8 * MS };
    start(&m, (lt_loop_desc){ .mode = LT_LOOP_LOCKED, .speed = 2 });
    m.draw_spread = 5 * MS;
    for (int i = 0; i < 1200; i++) {
        assert_int_equal(frame(&m), 1);
        assert_true(lt_loop_alpha(m.loop) == 1);
        assert_false(lt_loop_running_slowly(m.loop));
    }
    assert_int_equal(m.draws, 1200);
    assert_near(m.began, 10 * SECOND, 300 * US);
    stop(&m);
}

TEST(locked_mode_does_not_draw_a_frame_without_a_tick)
{
    machine m = { 0 };
    start_without_waits(&m, (lt_loop_desc){ .mode = LT_LOOP_LOCKED });
    for (int i = 1; i <= 144; i++)
        frame_at(&m, frame_time(i, 144));
    assert_int_equal(m.ticks, 60);
    assert_int_equal(m.draws, 60);
    assert_near(drawn_seconds(&m), 1, 1e-12);
    stop(&m);
}

TEST(variable_mode_follows_real_time_in_bounded_steps)
{
    machine m = { 0 };
    start_without_waits(&m, (lt_loop_desc){ .mode = LT_LOOP_VARIABLE });
    assert_int_equal(frame_at(&m, 7 * MS), 1);
    assert_near(lt_loop_dt(m.loop), 0.007, 1e-12);
    assert_int_equal(frame(&m), 0);
    assert_int_equal(frame_at(&m, 47 * MS), 3);
    assert_near(lt_loop_dt(m.loop), 0.04 / 3, 1e-12);
    assert_near(lt_loop_tick_end_ns(m.loop), m.now, 1);
    for (int i = 0; i < 20000; i++) {
        frame_at(&m, m.now + (i == 50 ? SECOND : (int64_t)(uniform(&m.seed) * 40e6)));
        assert_true(lt_loop_dt(m.loop) <= 1.0 / 60);
    }
    assert_near(stats(&m)->dropped_ms, 750, 1e-6);
    assert_near(m.game_seconds + 0.75, (double)m.now / 1e9, 1e-8);
    assert_near(drawn_seconds(&m), m.game_seconds, 1e-8);
    stop(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_at_any_steady_rate_is_exactly_216000_ticks),
        cmocka_unit_test(skipped_frames_do_not_change_the_distance_travelled),
        cmocka_unit_test(ticks_far_faster_or_slower_than_frames_run_at_full_speed),
        cmocka_unit_test(a_limit_at_the_tick_rate_runs_one_tick_in_every_frame),
        cmocka_unit_test(a_clock_that_steps_back_costs_no_time_and_no_wait),
        cmocka_unit_test(a_machine_up_for_a_century_is_as_precise_as_a_new_one),
        cmocka_unit_test(a_year_of_game_time_loses_nothing),
        cmocka_unit_test(speed_changes_how_many_ticks_run_and_never_their_length),
        cmocka_unit_test(a_new_tick_rate_starts_with_the_next_frame_and_keeps_game_time),
        cmocka_unit_test(alpha_stands_still_while_paused_and_resuming_does_not_jump),
        cmocka_unit_test(each_single_step_runs_one_whole_tick_in_every_mode),
        cmocka_unit_test(each_tick_knows_its_end_and_whether_it_is_the_last),
        cmocka_unit_test(ticks_left_unrun_come_next_frame_and_cannot_pile_up),
        cmocka_unit_test(locked_mode_waits_for_each_tick_and_draws_it_once),
        cmocka_unit_test(locked_mode_does_not_draw_a_frame_without_a_tick),
        cmocka_unit_test(variable_mode_follows_real_time_in_bounded_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
