/* Judder: the RMS of game time advanced minus screen time advanced, against that of a plain
 * interpolating accumulator, whose game time advances by each measured interval. */
#include "machine.h"

#define SETTLE_NS 3e9
#define STEP_NS (1e9 / 60)

typedef struct screen {
    double hz; /* or, for variable refresh: */
    double least_ms, most_ms;
    double jitter_ms; /* the standard deviation of the clock's readings */
    double missed;    /* the part of refreshes that get no new frame */
    double spikes;    /* the part of readings that come 4 ms late */
    bool only_late;   /* jitter is exponential, as a scheduler's is, and not normal */
} screen;

typedef struct viewer {
    machine m;
    double screen_ns;
    double ours, plain; /* sums of squared errors */
    int frames, ticks[4];
} viewer;

static void open_viewer(viewer *v, lt_loop_desc desc, uint64_t seed)
{
    *v = (viewer){ .m.seed = seed << 32 };
    desc.vsync = true;
    start_without_waits(&v->m, desc);
}

static double next_interval(viewer *v, const screen *s)
{
    if (s->hz == 0)
        return 1e6 * (s->least_ms + (s->most_ms - s->least_ms) * uniform(&v->m.seed));
    int refreshes = 1;
    while (uniform(&v->m.seed) < s->missed)
        refreshes++;
    return refreshes * 1e9 / s->hz;
}

static double lateness_ms(machine *m, const screen *s)
{
    double jitter = s->only_late ? -log(1 - uniform(&m->seed)) : gaussian(&m->seed);
    return s->jitter_ms * jitter + (uniform(&m->seed) < s->spikes ? 4 : 0);
}

/* Returns the judder after settling, as a part of the plain accumulator's. */
static double watch_after(viewer *v, screen s, double settle_ns, double seconds)
{
    machine *m = &v->m;
    *v = (viewer){ .m = *m, .screen_ns = v->screen_ns };
    for (double from = v->screen_ns; v->screen_ns < from + seconds * 1e9;) {
        double interval = next_interval(v, &s), drawn = drawn_seconds(m);
        double late_ms = lateness_ms(m, &s);
        v->screen_ns += interval;
        int ticks = frame_at(m, llround(v->screen_ns + 1e6 * late_ms));
        if (m->ticks > 0 && lt_loop_alpha(m->loop) < 1)
            assert_near(1e9 * drawn_seconds(m) + STEP_NS, m->now, 17e6);
        assert_true(drawn_seconds(m) >= drawn);
        if (v->screen_ns < from + settle_ns)
            continue;
        v->ours += pow(1e9 * (drawn_seconds(m) - drawn) - interval, 2);
        v->plain += pow((double)m->interval - interval, 2);
        v->ticks[ticks < 3 ? ticks : 3]++;
        v->frames++;
    }
    return sqrt(v->ours / v->plain);
}

static double watch(viewer *v, screen s, double seconds)
{
    return watch_after(v, s, SETTLE_NS, seconds);
}

static double worst_jitter_ms(double hz)
{
    return fmin(0.8, 50 / hz);
}

static const double screens[] = { 50, 59.94, 60, 60.05, 75, 90, 119.88, 120, 144, 165, 240 };
#define SCREENS (int)(sizeof screens / sizeof *screens)

TEST(judder_is_under_a_twentieth_whatever_the_screen_and_its_report)
{
    double worst = 0;
    for (int i = 0; i < SCREENS * 24; i++) {
        double hz = screens[i / 24], reports[] = { hz, hz > 100 ? 60 : 144, 0 };
        screen s = { .hz = hz,
                     .jitter_ms = i % 2 ? 0.15 : worst_jitter_ms(hz),
                     .missed = i / 2 % 2 ? 0.03 : 0 };
        viewer v;
        open_viewer(&v, (lt_loop_desc){ .refresh_hz = reports[i % 3] }, (uint64_t)i);
        worst = fmax(worst, watch(&v, s, 13));
        assert_near(stats(&v.m)->refresh_hz, hz, hz * 2e-4);
        assert_false(stats(&v.m)->vsync_broken);
        stop(&v.m);
    }
    print_message("worst judder: 1/%.0f of a plain accumulator's\n", 1 / worst);
    assert_true(worst <= 1.0 / 20);
}

TEST(judder_is_as_low_after_a_move_between_any_two_screens)
{
    double worst = 0;
    for (int i = 0; i < SCREENS * SCREENS * 4; i++) {
        screen from = { .hz = screens[i / 4 / SCREENS], .missed = 0.03 };
        screen to = { .hz = screens[i / 4 % SCREENS], .missed = 0.03 };
        from.jitter_ms = i % 2 ? 0.15 : worst_jitter_ms(from.hz);
        to.jitter_ms = i / 2 % 2 ? 0.15 : worst_jitter_ms(to.hz);
        viewer v;
        open_viewer(&v, (lt_loop_desc){ .refresh_hz = from.hz }, (uint64_t)i);
        watch(&v, from, 8);
        worst = fmax(worst, watch(&v, to, 13));
        stop(&v.m);
    }
    print_message("worst judder: 1/%.0f of a plain accumulator's\n", 1 / worst);
    assert_true(worst <= 1.0 / 20);
}

TEST(jitter_that_grows_is_learnt_within_the_time_to_settle)
{
    for (int i = 0; i < 600; i++) {
        viewer v;
        open_viewer(&v, (lt_loop_desc){ 0 }, (uint64_t)i);
        watch(&v, (screen){ .hz = i % 2 ? 50 : 165, .jitter_ms = 0.15 }, 3);
        assert_true(watch(&v, (screen){ .hz = 50, .jitter_ms = 0.5, .missed = 0.03 }, 6) < 0.05);
        stop(&v.m);
    }
}

TEST(most_moves_stay_under_a_twentieth_with_no_time_to_settle_again)
{
    const int moves = SCREENS * SCREENS * 2;
    double worst = 0;
    int smooth = 0;
    for (int i = 0; i < moves; i++) {
        double from = screens[i / 2 / SCREENS], to = screens[i / 2 % SCREENS];
        screen s = { .hz = from, .missed = 0.03 };
        s.jitter_ms = i % 2 ? 0.15 : worst_jitter_ms(fmax(from, to));
        viewer v;
        open_viewer(&v, (lt_loop_desc){ .refresh_hz = from }, (uint64_t)i);
        watch(&v, s, 20);
        viewer before = v;
        s.hz = to;
        watch_after(&v, s, 0, 20);
        double judder = sqrt((before.ours + v.ours) / (before.plain + v.plain));
        worst = fmax(worst, judder);
        smooth += judder <= 1.0 / 20;
        stop(&v.m);
    }
    print_message("%d of %d moves under 1/20; worst 1/%.1f\n", smooth, moves, 1 / worst);
    assert_true(smooth >= moves * 4 / 5);
    assert_true(worst <= 1.0 / 4);
}

TEST(leaving_a_beat_for_variable_refresh_makes_no_jump)
{
    for (int i = 0; i < SCREENS * 4; i++) {
        viewer v;
        open_viewer(&v, (lt_loop_desc){ 0 }, (uint64_t)i);
        watch(&v, (screen){ .hz = screens[i / 4], .jitter_ms = 0.15 }, 4);
        screen s = { .least_ms = i % 2 ? 8 : 13, .most_ms = i % 2 ? 20 : 15, .jitter_ms = 0.15 };
        assert_true(watch_after(&v, s, 0, 20) <= (i % 2 ? 1.1 : 1.5));
        stop(&v.m);
    }
}

TEST(a_screen_a_little_off_the_tick_rate_is_not_forced_onto_it)
{
    for (int i = 0; i <= 24; i++) {
        viewer v;
        open_viewer(&v, (lt_loop_desc){ .refresh_hz = 60 }, (uint64_t)i);
        assert_true(watch(&v, (screen){ .hz = 59.7 + 0.025 * i, .jitter_ms = 0.087 }, 30) < 0.05);
        stop(&v.m);
    }
}

TEST(locked_mode_under_a_fast_host_ticks_in_every_second_or_fourth_frame)
{
    for (int i = 0; i < 10; i++) {
        int every = i % 2 ? 2 : 4;
        screen s = { .hz = 60.0 * every, .jitter_ms = 0.2 };
        viewer v;
        open_viewer(&v, (lt_loop_desc){ .mode = LT_LOOP_LOCKED }, (uint64_t)i);
        watch(&v, s, 3);
        for (int j = 0, last = -1; j < 3000; j++) {
            v.screen_ns += 1e9 / s.hz;
            if (frame_at(&v.m, llround(v.screen_ns + 1e6 * lateness_ms(&v.m, &s))) == 0)
                continue;
            assert_true(last < 0 || j - last == every);
            last = j;
        }
        assert_near(v.m.ticks, 60 * v.screen_ns / 1e9, 1.5);
        stop(&v.m);
    }
}

TEST(variable_refresh_is_left_alone)
{
    double wide = 0, narrow = 0;
    for (int i = 0; i < 60; i++) {
        double jitter = 0.15 + 0.05 * (i % 12);
        viewer v;
        open_viewer(&v, (lt_loop_desc){ .refresh_hz = i % 2 ? 144 : 0 }, (uint64_t)i);
        if (i % 5 == 0)
            watch(&v, (screen){ .hz = 72, .jitter_ms = jitter }, 4);
        screen s = { .least_ms = 13, .most_ms = 15, .jitter_ms = jitter };
        narrow = fmax(narrow, watch(&v, s, 20));
        s = (screen){ .least_ms = 8, .most_ms = 20, .jitter_ms = jitter };
        wide = fmax(wide, watch(&v, s, 20));
        assert_true(stats(&v.m)->refresh_hz == 0);
        assert_false(stats(&v.m)->vsync_broken);
        stop(&v.m);
    }
    print_message("worst judder: %.3f times at 8-20 ms, %.3f at 13-15 ms\n", wide, narrow);
    assert_true(wide <= 1.1);
    assert_true(narrow <= 1.5);
}

TEST(a_screen_at_the_tick_rate_gets_one_tick_in_every_frame)
{
    for (int i = 0; i < 40; i++) {
        viewer v;
        lt_loop_mode mode = i % 2 ? LT_LOOP_FIXED : LT_LOOP_LOCKED;
        open_viewer(&v, (lt_loop_desc){ .mode = mode, .refresh_hz = 60 }, (uint64_t)i);
        watch(&v, (screen){ .hz = 60, .jitter_ms = 0.3 }, 60);
        assert_int_equal(v.ticks[1], v.frames);
        stop(&v.m);
    }
}

TEST(a_screen_at_59_94_gets_one_extra_tick_in_a_thousand_frames)
{
    for (int i = 0; i < 10; i++) {
        viewer v;
        open_viewer(&v, (lt_loop_desc){ .refresh_hz = 60 }, (uint64_t)i);
        assert_true(watch(&v, (screen){ .hz = 59.94, .jitter_ms = 0.3 }, 175) < 1.0 / 20);
        assert_int_equal(v.ticks[2], 10);
        assert_int_equal(v.ticks[1], v.frames - 10);
        stop(&v.m);
    }
}

TEST(at_144_hz_600_pixels_a_second_is_4_167_in_every_frame)
{
    for (int i = 0; i < 4; i++) {
        machine m = { .screen_hz = 144, .jitter = i % 2 ? 500 * US : 0 };
        lt_loop_mode mode = i / 2 ? LT_LOOP_VARIABLE : LT_LOOP_FIXED;
        start(&m, (lt_loop_desc){ .mode = mode, .vsync = true, .refresh_hz = 144 });
        run_for(&m, 3);
        double at = 0;
        for (int j = 0; j < 2000; j++) {
            double before = at;
            frame(&m);
            at = 600 * (m.game_seconds - (1 - lt_loop_alpha(m.loop)) / 60);
            if (j > 0)
                assert_near(at - before, 600.0 / 144, m.jitter ? 0.005 : 1e-5);
        }
        stop(&m);
    }
}

TEST(after_one_late_reading_the_rest_do_not_reach_the_screen)
{
    viewer v;
    open_viewer(&v, (lt_loop_desc){ .refresh_hz = 60 }, 1);
    watch(&v, (screen){ .hz = 60, .jitter_ms = 0.1 }, 3);
    watch(&v, (screen){ .hz = 60, .jitter_ms = 0.1, .spikes = 1 }, 0.01);
    assert_true(watch(&v, (screen){ .hz = 60, .jitter_ms = 0.1, .spikes = 0.005 }, 60) < 0.05);
    stop(&v.m);
}

TEST(the_long_tail_of_a_schedulers_jitter_is_not_taken_for_a_new_screen)
{
    for (int i = 0; i < SCREENS * 4; i++) {
        viewer v;
        open_viewer(&v, (lt_loop_desc){ 0 }, (uint64_t)i);
        screen s = { .hz = screens[i / 4], .jitter_ms = 0.15, .missed = 0.03, .only_late = true };
        assert_true(watch(&v, s, 20) <= 1.0 / 20);
        stop(&v.m);
    }
}

TEST(frames_of_two_or_three_refreshes_still_show_the_beat)
{
    machine m = {
        .screen_hz = 144, .jitter = 500 * US, .draw_cost = 9 * MS, .draw_spread = 9 * MS
    };
    start(&m, (lt_loop_desc){ .vsync = true });
    run_for(&m, 5);
    assert_near(stats(&m)->refresh_hz, 144, 0.02);
    stop(&m);
}

TEST(any_frame_times_keep_game_time_near_real_time)
{
    for (int i = 0; i < 200; i++) {
        viewer v;
        open_viewer(&v, (lt_loop_desc){ 0 }, (uint64_t)i);
        for (int part = 0; part < 8; part++) {
            screen s = { .hz = 25 + 300 * pow(uniform(&v.m.seed), 3),
                         .least_ms = 1,
                         .most_ms = 90 };
            s.jitter_ms = 0.15 * uniform(&v.m.seed);
            s.missed = 0.05 * uniform(&v.m.seed);
            s.hz = part % 4 == 3 ? 0 : s.hz;
            watch(&v, s, 3 * uniform(&v.m.seed));
        }
        stop(&v.m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(judder_is_under_a_twentieth_whatever_the_screen_and_its_report),
        cmocka_unit_test(judder_is_as_low_after_a_move_between_any_two_screens),
        cmocka_unit_test(jitter_that_grows_is_learnt_within_the_time_to_settle),
        cmocka_unit_test(most_moves_stay_under_a_twentieth_with_no_time_to_settle_again),
        cmocka_unit_test(leaving_a_beat_for_variable_refresh_makes_no_jump),
        cmocka_unit_test(a_screen_a_little_off_the_tick_rate_is_not_forced_onto_it),
        cmocka_unit_test(locked_mode_under_a_fast_host_ticks_in_every_second_or_fourth_frame),
        cmocka_unit_test(variable_refresh_is_left_alone),
        cmocka_unit_test(a_screen_at_the_tick_rate_gets_one_tick_in_every_frame),
        cmocka_unit_test(a_screen_at_59_94_gets_one_extra_tick_in_a_thousand_frames),
        cmocka_unit_test(at_144_hz_600_pixels_a_second_is_4_167_in_every_frame),
        cmocka_unit_test(after_one_late_reading_the_rest_do_not_reach_the_screen),
        cmocka_unit_test(the_long_tail_of_a_schedulers_jitter_is_not_taken_for_a_new_screen),
        cmocka_unit_test(frames_of_two_or_three_refreshes_still_show_the_beat),
        cmocka_unit_test(any_frame_times_keep_game_time_near_real_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
