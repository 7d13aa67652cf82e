/* Screens that block, screens that lie, and frames held back for low latency. */
#include "machine.h"

static machine on_screen(double hz, bool marks)
{
    return (machine){ .screen_hz = hz,
                      .jitter = 400 * US,
                      .mark_present = marks,
                      .draw_cost = 2 * MS,
                      .draw_spread = 2 * MS };
}

TEST(the_timer_takes_over_a_vsync_that_does_not_block)
{
    /* The reported rate, the limit, the rate that results, and a frame's cost in ms. */
    const double cases[][4] = { { 60, 0, 60, 0.2 }, { 75, 0, 75, 10 },  { 0, 0, 60, 1 },
                                { 60, 60, 60, 3 },  { 60, 144, 60, 3 }, { 144, 0, 144, 2 } };
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases); i++) {
        const double *c = cases[i / 2];
        machine m = { .mark_present = i % 2, .draw_cost = (int64_t)(c[3] * 1e6) };
        m.draw_spread = m.draw_cost / 10;
        start(&m, (lt_loop_desc){ .fps = c[1], .vsync = true, .refresh_hz = c[0] });
        run_for(&m, 2);
        for (int j = 0; j < 2000; j++) {
            frame(&m);
            assert_near(m.interval, 1e9 / c[2], 2);
            assert_true(stats(&m)->vsync_broken);
            assert_true(stats(&m)->refresh_hz == 0);
        }
        stop(&m);
    }
}

TEST(perfectly_steady_work_is_not_taken_for_a_screen)
{
    machine m = { .mark_present = true, .draw_cost = 5 * MS };
    start(&m, (lt_loop_desc){ .vsync = true });
    run_for(&m, 2);
    assert_true(stats(&m)->vsync_broken);
    stop(&m);
}

TEST(our_own_limiter_is_not_taken_for_a_screen_nor_for_a_fault)
{
    for (int blocks = 0; blocks <= 1; blocks++) {
        machine m = on_screen(blocks ? 60 : 0, true);
        start(&m, (lt_loop_desc){ .fps = 25, .vsync = true, .refresh_hz = 60 });
        run_for(&m, 20);
        assert_near(stats(&m)->fps, 25, 0.01);
        assert_true(stats(&m)->refresh_hz == 0);
        assert_false(stats(&m)->vsync_broken);
        stop(&m);
    }
}

TEST(vsync_gets_the_pace_back_when_it_blocks_again)
{
    machine m = on_screen(0, true);
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60 });
    run_for(&m, 2);
    assert_true(stats(&m)->vsync_broken);
    m.screen_hz = 59.94;
    run_for(&m, 20);
    assert_false(stats(&m)->vsync_broken);
    assert_near(stats(&m)->refresh_hz, 59.94, 0.01);
    stop(&m);
}

TEST(the_measurement_wins_over_the_report_on_every_screen)
{
    const double screens[] = { 120, 60, 144, 59.94, 240, 75, 39.5, 165, 60, 120 };
    for (int options = 0; options < 3; options++) {
        machine m = on_screen(screens[0], options > 0);
        m.draw_cost = m.draw_spread = MS;
        start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60, .low_latency = options == 2 });
        for (size_t i = 0; i < sizeof screens / sizeof *screens; i++) {
            m.screen_hz = screens[i];
            for (int64_t end = m.now + (options == 2 ? 8 : 4) * SECOND; m.now < end;) {
                frame(&m);
                assert_false(stats(&m)->vsync_broken);
            }
            assert_near(stats(&m)->refresh_hz, screens[i], 0.02);
            assert_near(stats(&m)->budget_ms, 1000 / screens[i], 0.01);
        }
        stop(&m);
    }
}

TEST(a_game_that_makes_every_second_refresh_still_knows_its_budget)
{
    machine m = on_screen(60, true);
    m.draw_cost = 20 * MS;
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60 });
    run_for(&m, 5);
    assert_near(stats(&m)->fps, 30, 0.01);
    assert_near(stats(&m)->refresh_hz, 60, 0.01);
    stop(&m);
}

TEST(a_limit_at_the_screens_rate_leaves_the_pace_to_the_screen)
{
    machine m = on_screen(60.05, false);
    start(&m, (lt_loop_desc){ .fps = 60, .vsync = true, .refresh_hz = 60 });
    run_for(&m, 60);
    assert_int_equal(m.slept + m.spun, 0);
    assert_int_equal(stats(&m)->hitches, 0);
    stop(&m);
}

TEST(a_limit_holds_on_a_screen_that_is_faster_than_reported)
{
    machine m = on_screen(120, false);
    start(&m, (lt_loop_desc){ .fps = 60, .vsync = true, .refresh_hz = 60 });
    run_for(&m, 2);
    m.draws = 0;
    run_for(&m, 10);
    assert_near(m.draws, 600, 1);
    stop(&m);
}

TEST(locked_mode_under_vsync_never_runs_an_empty_frame)
{
    const double screens[] = { 59.94, 60, 60.05, 144 };
    for (size_t s = 0; s < sizeof screens / sizeof *screens; s++) {
        machine m = on_screen(screens[s], true);
        start(&m, (lt_loop_desc){ .mode = LT_LOOP_LOCKED, .vsync = true, .refresh_hz = 60 });
        int doubles = 0;
        for (int i = 0; i < 6000; i++) {
            int ticks = frame(&m);
            assert_in_range(ticks, 1, 2);
            assert_false(lt_loop_running_slowly(m.loop));
            doubles += ticks - 1;
        }
        assert_true(doubles <= 7);
        assert_near(m.game_seconds, (double)m.began / 1e9, 1.0 / 60);
        stop(&m);
    }
}

typedef struct latency {
    double mean_ms;
    int missed;
} latency;

static latency measure(machine *m, int frames)
{
    latency result = { 0 };
    for (int i = 0; i < frames; i++) {
        int64_t shown_before = m->shown_at;
        frame(m);
        result.mean_ms += (double)(m->shown_at - m->began) / 1e6 / frames;
        result.missed += m->shown_at - shown_before > 25 * MS;
    }
    return result;
}

TEST(low_latency_reads_input_late_and_adapts_to_a_dearer_frame)
{
    machine m = on_screen(60, true);
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60 });
    run_for(&m, 2);
    latency plain = measure(&m, 600);
    lt_loop_set_low_latency(m.loop, true);
    int64_t ticks = m.ticks;
    latency low = measure(&m, 6000);
    assert_true(low.mean_ms <= 0.4 * plain.mean_ms);
    assert_int_equal(low.missed, 0);
    assert_int_equal(m.ticks - ticks, 6000);

    m.draw_cost = 8 * MS;
    assert_true(measure(&m, 5).missed <= 2);
    assert_int_equal(measure(&m, 600).missed, 0);
    m.draw_cost = 2 * MS;
    run_for(&m, 2);
    assert_true(measure(&m, 600).mean_ms <= 0.4 * plain.mean_ms);
    stop(&m);
}

TEST(low_latency_learns_of_work_that_comes_after_the_present_call)
{
    machine m = on_screen(60, true);
    m.present_cost = 6 * MS;
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60, .low_latency = true });
    run_for(&m, 3);
    latency low = measure(&m, 12000);
    assert_true(low.missed < 60);
    assert_true(low.mean_ms < 12);
    stop(&m);
}

TEST(low_latency_does_nothing_without_the_present_mark)
{
    machine m = on_screen(60, false);
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60, .low_latency = true });
    run_for(&m, 5);
    assert_int_equal(m.slept + m.spun, 0);
    stop(&m);
}

TEST(low_latency_counts_the_drawing_after_a_wait_for_the_buffer)
{
    machine m = on_screen(60, false);
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60, .low_latency = true });
    int64_t latest = 0, shown_at = 0;
    for (int i = 0; i < 600; i++) {
        lt_loop_begin_frame(m.loop);
        int64_t began = m.now;
        lt_loop_mark(m.loop, LT_PHASE_PRESENT);
        lt_loop_mark(m.loop, LT_PHASE_DRAW);
        m.now += 8 * MS;
        lt_loop_mark(m.loop, LT_PHASE_PRESENT);
        int64_t refresh = m.now * 60 / SECOND + 1;
        assert_true(i == 0 || refresh == shown_at + 1);
        shown_at = refresh;
        m.now = refresh * SECOND / 60 + 1;
        latest = m.now - began;
    }
    assert_in_range(latest, 8 * MS, 11 * MS);
    stop(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_timer_takes_over_a_vsync_that_does_not_block),
        cmocka_unit_test(perfectly_steady_work_is_not_taken_for_a_screen),
        cmocka_unit_test(our_own_limiter_is_not_taken_for_a_screen_nor_for_a_fault),
        cmocka_unit_test(vsync_gets_the_pace_back_when_it_blocks_again),
        cmocka_unit_test(the_measurement_wins_over_the_report_on_every_screen),
        cmocka_unit_test(a_game_that_makes_every_second_refresh_still_knows_its_budget),
        cmocka_unit_test(a_limit_at_the_screens_rate_leaves_the_pace_to_the_screen),
        cmocka_unit_test(a_limit_holds_on_a_screen_that_is_faster_than_reported),
        cmocka_unit_test(locked_mode_under_vsync_never_runs_an_empty_frame),
        cmocka_unit_test(low_latency_reads_input_late_and_adapts_to_a_dearer_frame),
        cmocka_unit_test(low_latency_learns_of_work_that_comes_after_the_present_call),
        cmocka_unit_test(low_latency_does_nothing_without_the_present_mark),
        cmocka_unit_test(low_latency_counts_the_drawing_after_a_wait_for_the_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
