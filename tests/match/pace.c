/* Machines stay level, and a heavy game keeps its frame rate. */
#include "checks.h"

typedef struct spell {
    double depths[2], fastest, slowest;
    int64_t stalls;
} spell;

/* Both sides' mean rollbacks over the next seconds, and the range of their speeds. */
static spell watch(rig *r, double seconds)
{
    spell seen = { .fastest = 1, .slowest = 1 };
    lt_timeline_status before[2];
    for (int i = 0; i < 2; i++) {
        before[i] = lt_timeline_describe(r->machines[i].timeline);
        seen.stalls -= status_of(&r->machines[i]).stalled_frames;
    }
    for (int step = 0; step < seconds * 20; step++) {
        rig_run(r, 0.05);
        seen.fastest = fmax(seen.fastest, status_of(&r->machines[1]).speed);
        seen.slowest = fmin(seen.slowest, status_of(&r->machines[1]).speed);
    }
    for (int i = 0; i < 2; i++) {
        lt_timeline_status now = lt_timeline_describe(r->machines[i].timeline);
        seen.depths[i] = (double)(now.ticks_run_again - before[i].ticks_run_again) /
                         (double)(now.rollbacks - before[i].rollbacks);
        seen.stalls += status_of(&r->machines[i]).stalled_frames;
    }
    return seen;
}

/* A moving mouse makes every guess wrong, so a second is enough to measure. */
static rig *busy_pair(double round_trip_ms)
{
    rig *r = rig_of(2, link_of(round_trip_ms, 0));
    fix_delays(r, 1);
    r->machines[0].habit = r->machines[1].habit = BUSY;
    return r;
}

TEST(a_fast_clock_is_levelled_too_gently_to_see)
{
    for (int odd = 0; odd < 2; odd++) {
        rig *r = busy_pair(150);
        r->machines[odd].clock_rate = 1.01;
        rig_run(r, 3.5);
        spell early = watch(r, 2), later = watch(r, 60);
        assert_near(early.depths[0], early.depths[1], 1);
        assert_near(later.depths[0], later.depths[1], 0.2);
        assert_true(later.stalls == 0 && later.slowest > 0.975 && later.fastest < 1.025);
        rig_destroy(r);
    }
}

TEST(three_seconds_after_a_freeze_both_roll_back_equally_far)
{
    for (int way = 0; way < 4; way++) {
        rig *r = busy_pair(150);
        rig_run(r, 10);
        r->machines[way % 2].frame_ns += 200 * MS;
        rig_run(r, 0.2);
        r->machines[way % 2].lost_ns = way < 2 ? 0 : 200 * MS; /* or its loop makes the time up */
        int64_t stalls = watch(r, 3).stalls;
        spell after = watch(r, 2);
        assert_near(after.depths[0], after.depths[1], 0.5);
        assert_int_equal(stalls + after.stalls, 0);
        rig_destroy(r);
    }
}

TEST(a_machine_that_draws_fewer_frames_causes_no_stall_or_one_sided_rollback)
{
    for (int way = 0; way < 4; way++) {
        rig *r = rig_of(2, link_of(80, 0));
        fix_delays(r, 1);
        r->machines[way % 2].fps = way < 2 ? 58 : 30;
        rig_run(r, 3);
        spell seen = watch(r, 60);
        assert_near(seen.depths[0], seen.depths[1], 0.5);
        assert_int_equal(seen.stalls, 0);
        rig_destroy(r);
    }
}

TEST(the_delay_follows_the_link_unless_it_is_fixed)
{
    static const double links[][2] = { { 4, 1 }, { 150, 2 }, { 400, 4 } };
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        rig *r = rig_of(2, link_of(links[i][0], 0));
        r->machines[0].desc.fixed_delay = true;
        rig_run(r, 10);
        assert_int_equal(status_of(&r->machines[0]).input_delay, 0);
        assert_int_equal(status_of(&r->machines[1]).input_delay, links[i][1]);
        rig_destroy(r);
    }
}

TEST(a_heavy_game_trades_rollback_for_delay_and_keeps_its_frame_rate)
{
    rig *r = busy_pair(200);
    machine *light = &r->machines[0], *heavy = &r->machines[1];
    heavy->tick_cost_ns = 3 * MS;
    rig_run(r, 6);
    heavy->longest_frame_ns = 0;
    int64_t ticks = ticks_of(heavy);
    spell seen = watch(r, 30);
    assert_true(heavy->longest_frame_ns < SECOND / 60);
    assert_near(ticks_of(heavy) - ticks, 1800, 2);
    assert_true(seen.stalls <= 1);
    assert_in_range(status_of(heavy).input_delay, 6, 9);
    assert_int_equal(status_of(light).input_delay, 1);
    assert_near(seen.depths[0], 5.7, 1);
    rig_destroy(r);
}

TEST(a_peer_sends_at_most_65_packets_and_6000_bytes_a_second_at_any_rate)
{
    for (int fast = 0; fast < 2; fast++) {
        rig *r = rig_of(2, link_of(250, 0.2));
        r->machines[0].game.sim.ups = fast ? 120 : 60;
        r->machines[0].fps = r->machines[1].fps = fast ? 240 : 60;
        rig_run(r, 60);
        for (int i = 0; i < 2; i++) {
            assert_in_range(status_of(&r->machines[i]).traffic.packets_sent, 55 * 60, 65 * 60);
            assert_in_range(status_of(&r->machines[i]).traffic.bytes_sent, 4000 * 60, 6000 * 60);
        }
        rig_destroy(r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_clock_is_levelled_too_gently_to_see),
        cmocka_unit_test(three_seconds_after_a_freeze_both_roll_back_equally_far),
        cmocka_unit_test(a_machine_that_draws_fewer_frames_causes_no_stall_or_one_sided_rollback),
        cmocka_unit_test(the_delay_follows_the_link_unless_it_is_fixed),
        cmocka_unit_test(a_heavy_game_trades_rollback_for_delay_and_keeps_its_frame_rate),
        cmocka_unit_test(a_peer_sends_at_most_65_packets_and_6000_bytes_a_second_at_any_rate),
    };
    lt_set_log(keep_log, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
