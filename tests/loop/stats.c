/* The figures and the history of frames. */
#include "machine.h"

TEST(a_loop_with_no_frame_has_empty_figures)
{
    lt_loop *loop = lt_loop_create(NULL);
    lt_loop_mark(loop, LT_PHASE_DRAW);
    lt_loop_forget(loop);
    lt_loop_wait(loop);
    assert_false(lt_loop_tick(loop));
    assert_null(lt_loop_history(loop, 0));
    const lt_stats *s = lt_loop_stats(loop);
    assert_true(s->frames == 0 && s->fps == 0 && s->p99_ms == 0);
    assert_near(s->budget_ms, 1000.0 / 60, 1e-6);
    lt_loop_destroy(loop);
}

TEST(each_phase_gets_its_own_time_and_they_add_up)
{
    machine m = { .now = SECOND };
    start(&m, (lt_loop_desc){ .ups = 100, .fps = 50 });
    lt_loop_begin_frame(m.loop);
    m.now += MS;
    while (lt_loop_tick(m.loop))
        m.now += MS;
    m.now += 3 * MS;
    lt_loop_mark(m.loop, LT_PHASE_PRESENT);
    m.now += 4 * MS;
    lt_loop_mark(m.loop, LT_PHASE_COUNT);
    lt_loop_begin_frame(m.loop);

    const lt_loop_frame *f = lt_loop_history(m.loop, 1);
    const int64_t expected[LT_PHASE_COUNT] = { MS, 2 * MS, 3 * MS, 4 * MS, 10 * MS };
    assert_memory_equal(f->phase_ns, expected, sizeof expected);
    assert_int_equal(f->interval_ns, 20 * MS);
    assert_int_equal(f->begin_ns, SECOND + 20 * MS);
    assert_int_equal(f->index, 1);
    assert_int_equal(f->ticks, 2);
    assert_near(f->game_seconds, 0.01, 1e-12);
    stop(&m);
}

TEST(the_history_reaches_back_so_far_and_no_further)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 100 });
    assert_null(lt_loop_history(m.loop, 1));
    run_for(&m, 10);
    assert_int_equal(lt_loop_history(m.loop, LT_LOOP_HISTORY - 1)->index, 1001 - LT_LOOP_HISTORY);
    assert_null(lt_loop_history(m.loop, LT_LOOP_HISTORY));
    assert_null(lt_loop_history(m.loop, -1));
    stop(&m);
}

TEST(percentiles_are_right_from_microseconds_to_a_second)
{
    for (int64_t unit = 1; unit <= MS; unit *= 10) {
        machine m = { 0 };
        start_without_waits(&m, (lt_loop_desc){ 0 });
        for (int i = 0; i < 1000; i++)
            frame_at(&m, m.now + (1 + i * 7 % 1000) * unit);
        const lt_stats *s = stats(&m);
        double ms = (double)unit / 1e6;
        assert_near(s->p50_ms / (500.5 * ms), 1, 0.004);
        assert_near(s->p95_ms / (950.05 * ms), 1, 0.004);
        assert_near(s->p99_ms / (990.01 * ms), 1, 0.004);
        assert_near(s->max_ms / (1000 * ms), 1, 1e-12);
        stop(&m);
    }
}

TEST(rates_are_averaged_over_the_run_and_over_the_last_second)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 200 });
    run_for(&m, 2);
    lt_loop_set_fps(m.loop, 20);
    run_for(&m, 2);
    const lt_stats *s = stats(&m);
    assert_true(s->frames == 441 && s->ticks == 240 && s->hitches == 0);
    assert_near(s->seconds, 4, 1e-9);
    assert_near(s->fps, 110, 1e-6);
    assert_near(s->ups, 60, 1e-6);
    assert_near(s->recent_fps, 20, 1e-6);
    assert_near(s->recent_ups, 60, 1e-6);
    assert_near(s->budget_ms, 50, 1e-6);

    lt_loop_reset_stats(m.loop);
    run_for(&m, 1);
    assert_near(stats(&m)->fps, 20, 1e-6);
    assert_near(stats(&m)->ups, 60, 1e-6);
    assert_near(stats(&m)->p50_ms, 50, 1e-6);
    stop(&m);
}

TEST(a_missed_refresh_is_a_hitch_and_steady_slowness_is_not)
{
    machine m = { .screen_hz = 60 };
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = 60 });
    for (int i = 1; i <= 300; i++) {
        m.draw_cost = i % 100 == 50 ? 20 * MS : MS;
        frame(&m);
        assert_int_equal(lt_loop_history(m.loop, 1)->hitch, i % 100 == 51);
    }
    assert_int_equal(stats(&m)->hitches, 3);
    m.draw_cost = 20 * MS;
    run_for(&m, 10);
    assert_true(stats(&m)->hitches < 10);
    stop(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_with_no_frame_has_empty_figures),
        cmocka_unit_test(each_phase_gets_its_own_time_and_they_add_up),
        cmocka_unit_test(the_history_reaches_back_so_far_and_no_further),
        cmocka_unit_test(percentiles_are_right_from_microseconds_to_a_second),
        cmocka_unit_test(rates_are_averaged_over_the_run_and_over_the_last_second),
        cmocka_unit_test(a_missed_refresh_is_a_hitch_and_steady_slowness_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
