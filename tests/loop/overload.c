/* Machines that cannot keep up, hitches and gaps. */
#include "machine.h"

/* Every millisecond is either played or reported, but for the part of a tick still to come. */
static void assert_books_balance(machine *m)
{
    double accounted_ms = 1000 * m->game_seconds + stats(m)->dropped_ms;
    assert_near(accounted_ms + 1000.0 / 120, (double)m->began / 1e6, 1000.0 / 120 + 0.2);
}

TEST(slow_drawing_keeps_full_speed_down_to_5_fps)
{
    for (lt_loop_mode mode = LT_LOOP_FIXED; mode <= LT_LOOP_VARIABLE; mode++) {
        machine m = { .tick_cost = 12 * MS, .draw_cost = 50 * MS, .draw_spread = 10 * MS };
        start(&m, (lt_loop_desc){ .mode = mode });
        run_for(&m, 30);
        assert_near(stats(&m)->fps, 5, 0.5);
        assert_true(stats(&m)->dropped_ms == 0);
        assert_books_balance(&m);
        stop(&m);
    }
}

TEST(ticks_that_cost_more_than_their_step_give_slow_motion_and_frames_keep_coming)
{
    const int64_t costs[] = { 17 * MS, 20 * MS, 25 * MS, 60 * MS, 100 * MS };
    for (lt_loop_mode mode = LT_LOOP_FIXED; mode <= LT_LOOP_VARIABLE; mode++) {
        for (size_t i = 0; i < sizeof costs / sizeof *costs; i++) {
            machine m = { .tick_cost = costs[i], .draw_cost = 2 * MS, .screen_hz = 60 };
            start(&m, (lt_loop_desc){ .mode = mode, .vsync = true, .refresh_hz = 60 });
            run_for(&m, 20);
            assert_true(stats(&m)->fps >= 8);
            assert_true((double)(m.ticks * costs[i]) > 0.8 * (double)m.now);
            assert_true(stats(&m)->dropped_ms > 0);
            assert_true(lt_loop_running_slowly(m.loop));
            assert_books_balance(&m);

            m.tick_cost = MS;
            run_for(&m, 0.5);
            assert_false(lt_loop_running_slowly(m.loop));
            assert_near(run_for(&m, 1), 60, mode == LT_LOOP_VARIABLE ? 61 : 1);
            stop(&m);
        }
    }
}

TEST(a_batch_that_is_cut_short_says_which_tick_is_its_last)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 60 });
    for (int i = 0; i < 100; i++) {
        lt_loop_begin_frame(m.loop);
        for (int left = lt_loop_ticks_left(m.loop); left > 0; left = lt_loop_ticks_left(m.loop)) {
            assert_true(lt_loop_tick(m.loop));
            assert_true(lt_loop_tick_end_ns(m.loop) <= m.now);
            m.now += 25 * MS;
        }
        assert_false(lt_loop_tick(m.loop));
    }
    assert_true(stats(&m)->dropped_ms > 1000);
    stop(&m);
}

TEST(one_slow_tick_is_made_up_in_full)
{
    machine m = { .tick_cost = MS };
    start(&m, (lt_loop_desc){ .fps = 10 });
    run_for(&m, 1);
    lt_loop_begin_frame(m.loop);
    for (int i = 0; lt_loop_tick(m.loop); i++)
        m.now += i == 0 ? 200 * MS : MS;
    assert_int_equal(lt_loop_history(m.loop, 0)->ticks, 6);
    run_for(&m, 1);
    assert_true(stats(&m)->dropped_ms == 0);
    stop(&m);
}

TEST(a_hitch_is_caught_up_only_so_far_and_the_rest_is_reported)
{
    machine m = { 0 };
    start_without_waits(&m, (lt_loop_desc){ 0 });
    assert_int_equal(frame_at(&m, 900 * MS), 15);
    assert_int_equal(lt_loop_history(m.loop, 0)->dropped_ns, 650 * MS);
    assert_int_equal(stats(&m)->gaps, 0);
    stop(&m);
}

TEST(a_suspend_is_no_fast_forward_and_stays_out_of_every_filter)
{
    machine m = { .screen_hz = 59.94, .jitter = 500 * US, .draw_cost = 3 * MS };
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60 });
    run_for(&m, 10);
    m.now += 7200 * SECOND + 5 * MS;
    assert_true(frame(&m) <= 2);
    assert_false(lt_loop_running_slowly(m.loop));
    for (int i = 0; i < 120; i++) {
        assert_true(frame(&m) <= 2);
        assert_near(stats(&m)->refresh_hz, 59.94, 0.01);
        assert_near(stats(&m)->recent_fps, 59.94, 1);
    }
    assert_int_equal(stats(&m)->gaps, 1);
    assert_near(stats(&m)->fps, 59.94, 0.1);
    assert_true(stats(&m)->max_ms < 30);
    assert_near(stats(&m)->dropped_ms, 7200e3, 10);
    stop(&m);
}

TEST(a_suspend_during_a_sleep_does_not_make_the_loop_spin)
{
    machine m = { .oversleep = 50 * US };
    start(&m, (lt_loop_desc){ .fps = 60 });
    run_for(&m, 1);
    m.next_oversleep = 7200 * SECOND;
    assert_int_equal(frame(&m), 1);
    m.spun = 0;
    assert_near(run_for(&m, 1), 60, 1);
    assert_true(m.spun < 10 * MS);
    assert_books_balance(&m);
    stop(&m);
}

TEST(a_forgotten_load_is_neither_caught_up_nor_reported)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 60 });
    run_for(&m, 1);
    m.now += 800 * MS;
    lt_loop_forget(m.loop);
    assert_int_equal(frame(&m), 1);
    assert_true(stats(&m)->dropped_ms == 0);
    assert_int_equal(stats(&m)->hitches, 0);
    assert_near(stats(&m)->seconds, 61.0 / 60, 1e-6);
    stop(&m);
}

TEST(a_server_runs_every_tick_after_a_stall_in_bounded_batches)
{
    for (lt_loop_mode mode = LT_LOOP_FIXED; mode <= LT_LOOP_VARIABLE; mode++) {
        machine m = { .tick_cost = MS };
        start(&m, (lt_loop_desc){ .fps = 60, .mode = mode, .never_drop = true });
        m.now += 30 * SECOND;
        assert_int_equal(frame(&m), 15);
        assert_true(lt_loop_running_slowly(m.loop));
        assert_near(lt_loop_tick_end_ns(m.loop), 250 * MS, 2);
        while (m.now < 33 * SECOND)
            assert_true(frame(&m) <= 16);
        assert_false(lt_loop_running_slowly(m.loop));
        assert_true(stats(&m)->dropped_ms == 0);
        assert_books_balance(&m);
        stop(&m);
    }
}

TEST(an_overloaded_server_keeps_its_frames_short_and_its_debt)
{
    machine m = { .tick_cost = 25 * MS };
    start(&m, (lt_loop_desc){ .mode = LT_LOOP_LOCKED, .never_drop = true });
    run_for(&m, 10);
    assert_true(stats(&m)->max_ms <= 100);
    m.tick_cost = MS;
    run_for(&m, 2);
    assert_true(stats(&m)->dropped_ms == 0);
    assert_books_balance(&m);
    stop(&m);
}

TEST(locked_mode_signals_steady_slowness_but_not_one_hitch)
{
    machine m = { .draw_cost = 5 * MS };
    start(&m, (lt_loop_desc){ .mode = LT_LOOP_LOCKED });
    for (int i = 0; i < 60; i++) {
        m.now += i == 10 ? 100 * MS : 0;
        frame(&m);
        assert_false(lt_loop_running_slowly(m.loop));
    }
    m.draw_cost = 25 * MS;
    run_for(&m, 0.5);
    for (int i = 0; i < 60; i++) {
        frame(&m);
        assert_true(lt_loop_running_slowly(m.loop));
    }
    assert_books_balance(&m);
    m.draw_cost = 5 * MS;
    run_for(&m, 0.5);
    assert_false(lt_loop_running_slowly(m.loop));
    stop(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_drawing_keeps_full_speed_down_to_5_fps),
        cmocka_unit_test(
            ticks_that_cost_more_than_their_step_give_slow_motion_and_frames_keep_coming),
        cmocka_unit_test(a_batch_that_is_cut_short_says_which_tick_is_its_last),
        cmocka_unit_test(one_slow_tick_is_made_up_in_full),
        cmocka_unit_test(a_hitch_is_caught_up_only_so_far_and_the_rest_is_reported),
        cmocka_unit_test(a_suspend_is_no_fast_forward_and_stays_out_of_every_filter),
        cmocka_unit_test(a_suspend_during_a_sleep_does_not_make_the_loop_spin),
        cmocka_unit_test(a_forgotten_load_is_neither_caught_up_nor_reported),
        cmocka_unit_test(a_server_runs_every_tick_after_a_stall_in_bounded_batches),
        cmocka_unit_test(an_overloaded_server_keeps_its_frames_short_and_its_debt),
        cmocka_unit_test(locked_mode_signals_steady_slowness_but_not_one_hitch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
