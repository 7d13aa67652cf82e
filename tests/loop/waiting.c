/* The frame limit, on sleeps with every known fault. */
#include "machine.h"

#ifdef __linux__
#include <sys/prctl.h>
#endif

#define PERIOD (SECOND / 60)

static int uneven_frames(machine *m, int frames)
{
    int uneven = 0;
    for (int i = 0; i < frames; i++) {
        frame(m);
        uneven += llabs(m->interval - PERIOD) > US;
    }
    return uneven;
}

TEST(a_limit_holds_exactly_over_a_minute)
{
    const double rates[] = { 60, 59.94, 600, 60000.0 / 1001 };
    for (size_t r = 0; r < sizeof rates / sizeof *rates; r++) {
        machine m = { .oversleep = 60 * US, .draw_spread = MS };
        start(&m, (lt_loop_desc){ .fps = rates[r] });
        for (int i = 1; i <= 60 * rates[r]; i++) {
            frame(&m);
            assert_near(m.began, i * 1e9 / rates[r], 1);
        }
        stop(&m);
    }
}

TEST(the_spin_is_as_short_as_the_oversleep_allows)
{
    machine m = { .oversleep = 50 * US, .oversleep_spread = 50 * US };
    start(&m, (lt_loop_desc){ .fps = 60 });
    run_for(&m, 1);
    m.spun = 0;
    assert_int_equal(uneven_frames(&m, 1000), 0);
    assert_true(m.spun < 1000 * (80 * US));
    stop(&m);
}

TEST(long_work_gets_no_wait_and_no_burst_of_short_frames_after)
{
    const int64_t costs[] = { 17 * MS, 20 * MS, 30 * MS, 50 * MS, 400 * MS };
    for (size_t c = 0; c < sizeof costs / sizeof *costs; c++) {
        for (int long_frames = 1; long_frames <= 50; long_frames += 49) {
            machine m = { .draw_cost = costs[c] };
            start(&m, (lt_loop_desc){ .fps = 60 });
            for (int i = 1; i <= long_frames; i++) {
                m.draw_cost = i < long_frames ? costs[c] : MS;
                frame(&m);
            }
            assert_int_equal(m.slept + m.spun, 0);
            for (int i = 0; i < 12; i++) {
                frame(&m);
                assert_true(m.interval > PERIOD * 9 / 10);
            }
            assert_int_equal(uneven_frames(&m, 20), 0);
            stop(&m);
        }
    }
}

TEST(late_wakes_on_a_busy_machine_cost_neither_rate_nor_spinning)
{
    machine m = { .oversleep = 60 * US, .draw_cost = 4 * MS };
    start(&m, (lt_loop_desc){ .fps = 60 });
    for (int i = 1; i <= 3600; i++) {
        m.oversleep = i % 10 == 2 ? 4 * MS : 60 * US;
        frame(&m);
        assert_near(m.began, i * 1e9 / 60, i % 10 >= 2 && i % 10 < 9 ? 4 * MS : 1);
        assert_true(i < 100 || m.interval > PERIOD * 9 / 10);
    }
    assert_near(m.began, 60 * SECOND, 1);
    assert_true(m.spun < 60 * SECOND / 50);
    stop(&m);
}

TEST(where_long_sleeps_often_end_late_the_wait_wakes_earlier_instead_of_spinning)
{
    machine m = { .oversleep = 20 * US, .draw_cost = 4 * MS };
    start(&m, (lt_loop_desc){ .fps = 60 });
    int uneven = 0;
    for (int i = 0; i < 1000; i++) {
        m.next_oversleep = i % 4 == 0 ? 3 * MS : 0;
        uneven += uneven_frames(&m, 1);
    }
    assert_true(uneven <= 4);
    assert_true(m.spun < 1000 * (30 * US));
    stop(&m);
}

TEST(one_huge_oversleep_leaves_the_margin_bounded_and_it_recovers)
{
    for (int before = 0; before <= 300; before += 300) {
        machine m = { .oversleep = 60 * US, .draw_cost = 6 * MS };
        start(&m, (lt_loop_desc){ .fps = 60 });
        uneven_frames(&m, before);
        m.next_oversleep = 190 * MS;
        frame(&m);
        m.spun = 0;
        assert_int_equal(uneven_frames(&m, 130), 0);
        assert_true(m.spun < 130 * (500 * US));
        m.spun = 0;
        assert_int_equal(uneven_frames(&m, 100), 0);
        assert_true(m.spun < 100 * (30 * US));
        stop(&m);
    }
}

TEST(a_coarse_sleep_keeps_frames_even_by_spinning_until_it_gets_finer)
{
    for (int kind = 0; kind < 6; kind++) {
        machine m = { .sleep_unit = 15600 * US,
                      .on_ticks = kind % 2,
                      .draw_cost = 3 * MS * (kind / 2),
                      .draw_spread = 2 * MS };
        start(&m, (lt_loop_desc){ .fps = 60 });
        run_for(&m, 1);
        int64_t from = m.began;
        assert_true(uneven_frames(&m, 3600) <= 36);
        assert_near(m.began - from, 60 * SECOND, 6 * MS);

        m.sleep_unit = 0;
        run_for(&m, 70);
        m.spun = 0;
        assert_int_equal(uneven_frames(&m, 100), 0);
        assert_true(m.spun < 100 * (30 * US));
        stop(&m);
    }
}

/* The system's tick drifts across the grid, and sits on every third deadline for a while each time.
 */
TEST(a_recurring_interrupt_is_stepped_around_and_the_rate_holds)
{
    machine m = { .interrupt_every = MS - 40 };
    start(&m, (lt_loop_desc){ .fps = 60 });
    assert_in_range(uneven_frames(&m, 3600), 1, 20);
    assert_near(m.began, 60 * SECOND, 230 * US);
    stop(&m);
}

TEST(a_signal_does_not_move_the_deadline)
{
    machine m = { .signal_after = 200 * US };
    start(&m, (lt_loop_desc){ .fps = 60 });
    assert_int_equal(uneven_frames(&m, 100), 0);
    assert_true(m.spun < m.slept / 100);
    stop(&m);
}

TEST(sleep_only_never_spins_and_keeps_the_rate)
{
    machine m = { .sleep_unit = MS, .draw_spread = MS };
    start(&m, (lt_loop_desc){ .fps = 240, .sleep_only = true });
    for (int i = 0; i < 2400; i++)
        frame(&m);
    assert_near(m.began, 10 * SECOND, MS);
    assert_int_equal(m.spun, 0);
    stop(&m);
}

TEST(a_hidden_window_draws_nothing_and_wakes_only_for_ticks)
{
    for (lt_loop_mode mode = LT_LOOP_FIXED; mode <= LT_LOOP_VARIABLE; mode++) {
        machine m = { .screen_hz = 144, .oversleep_spread = 900 * US };
        start(&m, (lt_loop_desc){ .ups = 30, .mode = mode, .vsync = true, .refresh_hz = 144 });
        run_for(&m, 2);
        lt_loop_set_hidden(m.loop, true);
        m.draws = m.sleeps = m.spun = 0;
        double before = m.game_seconds;
        run_for(&m, 10);
        assert_near(m.game_seconds - before, 10, 0.07);
        assert_near(m.sleeps, 300, 5);

        lt_loop_set_paused(m.loop, true);
        m.sleeps = 0;
        assert_int_equal(run_for(&m, 10), 0);
        assert_near(m.sleeps, 100, 2);
        assert_int_equal(m.draws + m.spun, 0);
        assert_true(stats(&m)->dropped_ms == 0);
        assert_int_equal(stats(&m)->hitches, 0);

        lt_loop_set_hidden(m.loop, false);
        run_for(&m, 1);
        assert_near(m.draws, mode == LT_LOOP_LOCKED ? 30 : 144, 2);
        stop(&m);
    }
}

TEST(the_limit_can_change_while_running)
{
    machine m = { .draw_cost = MS };
    start(&m, (lt_loop_desc){ .fps = 1 });
    const double rates[] = { 200, 0, 50 }, intervals[] = { 5e6, 1e6, 20e6 };
    for (int r = 0; r < 3; r++) {
        for (int i = 0; i < 10; i++) {
            assert_true(lt_loop_set_fps(m.loop, rates[r]));
            frame(&m);
            assert_near(m.interval, intervals[r], 1);
        }
    }
    stop(&m);
}

TEST(waiting_apart_from_beginning_waits_once)
{
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 50 });
    for (int i = 1; i <= 100; i++) {
        lt_loop_wait(m.loop);
        lt_loop_wait(m.loop);
        assert_int_equal(m.now, 20 * MS * i);
        m.now += 100 * US;
        frame(&m);
        assert_int_equal(m.began, 20 * MS * i + 100 * US);
    }
    assert_int_equal(m.ticks, 120);
    stop(&m);
}

TEST(a_host_can_do_the_waiting_itself)
{
    machine m = { .now = SECOND };
    start(&m, (lt_loop_desc){ .fps = 50 });
    for (int i = 1; i <= 100; i++) {
        assert_int_equal(lt_loop_due_ns(m.loop), SECOND + 20 * MS * i);
        m.now = lt_loop_due_ns(m.loop) + (int64_t)(uniform(&m.seed) * 1e6);
        lt_loop_begin_frame_now(m.loop);
    }
    for (int i = 0; i < 100; i++) {
        m.now += MS;
        lt_loop_begin_frame_now(m.loop);
        assert_true(lt_loop_due_ns(m.loop) <= m.now + 30 * MS);
    }
    assert_int_equal(m.slept + m.spun, 0);
    stop(&m);
}

static int64_t read_time(void *user)
{
    return *(int64_t *)user;
}

static void jump(void *user, int64_t deadline)
{
    *(int64_t *)user = deadline;
}

static void stand_still(void *user, int64_t deadline)
{
    (void)user;
    (void)deadline;
}

static void go_back(void *user, int64_t deadline)
{
    (void)deadline;
    *(int64_t *)user -= SECOND;
}

static int64_t time_after_61_frames(void (*sleep_until)(void *, int64_t))
{
    int64_t now = 0;
    lt_loop *loop = lt_loop_create(&(lt_loop_desc){
        .fps = 60, .clock = { .now_ns = read_time, .sleep_until = sleep_until, .user = &now } });
    for (int i = 0; i <= 60; i++)
        lt_loop_begin_frame(loop);
    lt_loop_destroy(loop);
    return now;
}

TEST(a_spin_ends_on_a_virtual_clock_and_on_a_broken_one)
{
    assert_int_equal(time_after_61_frames(jump), SECOND);
    assert_int_equal(time_after_61_frames(stand_still), 0);
    assert_true(time_after_61_frames(go_back) < 0);
}

TEST(the_system_clock_is_never_early_and_leaves_the_timer_slack_alone)
{
#ifdef __linux__
    bool has_slack = prctl(PR_SET_TIMERSLACK, 12345UL, 0UL, 0UL, 0UL) == 0;
#endif
    lt_loop *loop = lt_loop_create(&(lt_loop_desc){ .fps = 200 });
    int64_t from = lt_now_ns();
    for (int i = 0; i <= 10; i++)
        lt_loop_begin_frame(loop);
    assert_true(lt_loop_now_ns(loop) - from >= 50 * MS);
    lt_loop_destroy(loop);
#ifdef __linux__
    assert_true(!has_slack || prctl(PR_GET_TIMERSLACK, 0UL, 0UL, 0UL, 0UL) == 12345);
#endif
}

typedef struct evenness {
    double exact, jolted; /* parts of the frames: within a microsecond, and over 1 ms off */
    double spun, sleeps;  /* in a frame, and the first in microseconds */
} evenness;

static evenness on_host(machine m)
{
    enum {
        FRAMES = 6000
    };
    m.oversleep = 50 * US;
    m.draw_cost = 2 * MS;
    m.draw_spread = 6 * MS;
    start(&m, (lt_loop_desc){ .fps = 60 });
    run_for(&m, 3);
    m.spun = m.sleeps = 0;
    int64_t from = m.began;
    evenness found = { 0 };
    for (int i = 0; i < FRAMES; i++) {
        frame(&m);
        found.exact += llabs(m.interval - PERIOD) <= US ? 1.0 / FRAMES : 0;
        found.jolted += llabs(m.interval - PERIOD) > MS ? 1.0 / FRAMES : 0;
    }
    assert_near(m.began - from, FRAMES * 1e9 / 60, 30 * MS);
    found.spun = (double)m.spun / FRAMES / US;
    found.sleeps = (double)m.sleeps / FRAMES;
    print_message("%.1f%% exact, %.1f%% jolted, %.0f us spun, %.1f sleeps\n", 100 * found.exact,
                  100 * found.jolted, found.spun, found.sleeps);
    stop(&m);
    return found;
}

TEST(a_host_that_is_late_from_long_sleeps_is_met_with_naps_and_not_with_spinning)
{
    for (int i = 0; i < 2; i++) {
        evenness found = on_host((machine){ .oversleep_spread = 20 * US,
                                            .host_late_part = i ? 0.5 : 0.1,
                                            .host_alert_for = MS,
                                            .host_delay = 4 * MS });
        assert_true(found.exact > 0.95 && found.jolted < 0.01 && found.spun < 50);
    }
}

TEST(a_host_that_is_late_from_any_sleep_costs_little_spinning)
{
    evenness found = on_host(
        (machine){ .oversleep_spread = 20 * US, .host_late_part = 0.04, .host_delay = 4 * MS });
    assert_true(found.exact > 0.5 && found.jolted < 0.07 && found.spun < 80 && found.sleeps < 4);
    found = on_host(
        (machine){ .oversleep_spread = 300 * US, .host_late_part = 0.04, .host_delay = 8 * MS });
    assert_true(found.exact > 0.3 && found.spun < 250);
}

TEST(rare_late_wakes_leave_nineteen_frames_in_twenty_exact)
{
    evenness found = on_host(
        (machine){ .oversleep_spread = 20 * US, .host_late_part = 0.01, .host_delay = 4 * MS });
    assert_true(found.exact > 0.95 && found.spun < 50);
}

TEST(frequent_late_wakes_are_repaid_without_losing_the_rate)
{
    machine m = { .draw_cost = MS, .host_late_part = 0.1, .host_delay = 4 * MS };
    start(&m, (lt_loop_desc){ .fps = 240 });
    for (int i = 0; i < 24000; i++)
        frame(&m);
    assert_near(m.began, 100 * SECOND, 30 * MS);
    stop(&m);
}

static int64_t shortest_interval(lt_loop_desc desc, bool waits_apart)
{
    machine m = { .draw_spread = 4 * MS,
                  .interrupt_every = MS - 40,
                  .screen_hz = desc.refresh_hz * 8 };
    start(&m, desc);
    int64_t shortest = INT64_MAX;
    for (int i = 1; i < 3000; i++) {
        m.draw_cost = i % 70 == 0 ? 9 * MS : i == 1000 ? 600 * MS : 0;
        m.oversleep = i % 50 == 0 ? 4 * MS : 50 * US;
        if (waits_apart)
            lt_loop_wait(m.loop);
        frame(&m);
        shortest = m.interval < shortest ? m.interval : shortest;
    }
    assert_true(stats(&m)->p50_ms < 1000 / desc.fps * 1.01);
    stop(&m);
    return shortest;
}

TEST(under_a_hard_limit_no_frame_begins_sooner_than_a_period_after_the_last)
{
    const lt_loop_desc descs[] = { { .ups = 60 },
                                   { .sleep_only = true },
                                   { .ups = 500, .mode = LT_LOOP_LOCKED },
                                   { .mode = LT_LOOP_VARIABLE },
                                   { .never_drop = true },
                                   { .vsync = true, .refresh_hz = 117 } };
    for (size_t i = 0; i < 2 * sizeof descs / sizeof *descs; i++) {
        lt_loop_desc desc = descs[i / 2];
        desc.fps = 117;
        desc.hard_limit = true;
        assert_true(shortest_interval(desc, i % 2) * 117 >= SECOND);
    }
    assert_true(shortest_interval((lt_loop_desc){ .fps = 117 }, false) * 117 < SECOND);
}

TEST(a_hard_limit_holds_while_hidden_and_across_changes_of_limit)
{
    static const double limits[] = { 117, 30, 240, 0, 59.94 };
    for (int way = 0; way < 12; way++) {
        machine m = { .draw_spread = 4 * MS, .screen_hz = way & 1 ? 120 : 0 };
        double fps = 117;
        start(&m, (lt_loop_desc){ .fps = fps,
                                  .ups = 500,
                                  .mode = (lt_loop_mode)(way / 4),
                                  .hard_limit = true,
                                  .vsync = way & 1,
                                  .low_latency = way & 1,
                                  .refresh_hz = m.screen_hz });
        for (int i = 1; i < 3000; i++) {
            m.draw_cost = i % 700 == 0 ? 3 * SECOND : 0;
            m.oversleep = i % 50 == 0 ? 4 * MS : 50 * US;
            lt_loop_set_hidden(m.loop, i % 130 > 100);
            lt_loop_set_paused(m.loop, i % 170 > 150);
            if (i % 90 == 0)
                lt_loop_set_fps(m.loop, fps = limits[i / 90 % 5]);
            if (i % 77 == 0)
                lt_loop_forget(m.loop);
            if (way & 2)
                lt_loop_wait(m.loop);
            frame(&m);
            assert_true(fps == 0 || (double)m.interval * fps >= SECOND);
        }
        stop(&m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_limit_holds_exactly_over_a_minute),
        cmocka_unit_test(the_spin_is_as_short_as_the_oversleep_allows),
        cmocka_unit_test(long_work_gets_no_wait_and_no_burst_of_short_frames_after),
        cmocka_unit_test(late_wakes_on_a_busy_machine_cost_neither_rate_nor_spinning),
        cmocka_unit_test(
            where_long_sleeps_often_end_late_the_wait_wakes_earlier_instead_of_spinning),
        cmocka_unit_test(one_huge_oversleep_leaves_the_margin_bounded_and_it_recovers),
        cmocka_unit_test(a_coarse_sleep_keeps_frames_even_by_spinning_until_it_gets_finer),
        cmocka_unit_test(a_recurring_interrupt_is_stepped_around_and_the_rate_holds),
        cmocka_unit_test(a_signal_does_not_move_the_deadline),
        cmocka_unit_test(sleep_only_never_spins_and_keeps_the_rate),
        cmocka_unit_test(a_hidden_window_draws_nothing_and_wakes_only_for_ticks),
        cmocka_unit_test(the_limit_can_change_while_running),
        cmocka_unit_test(waiting_apart_from_beginning_waits_once),
        cmocka_unit_test(a_host_can_do_the_waiting_itself),
        cmocka_unit_test(a_spin_ends_on_a_virtual_clock_and_on_a_broken_one),
        cmocka_unit_test(the_system_clock_is_never_early_and_leaves_the_timer_slack_alone),
        cmocka_unit_test(
            a_host_that_is_late_from_long_sleeps_is_met_with_naps_and_not_with_spinning),
        cmocka_unit_test(a_host_that_is_late_from_any_sleep_costs_little_spinning),
        cmocka_unit_test(rare_late_wakes_leave_nineteen_frames_in_twenty_exact),
        cmocka_unit_test(a_hard_limit_holds_while_hidden_and_across_changes_of_limit),
        cmocka_unit_test(frequent_late_wakes_are_repaid_without_losing_the_rate),
        cmocka_unit_test(under_a_hard_limit_no_frame_begins_sooner_than_a_period_after_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
