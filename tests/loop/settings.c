/* Bad values, and memory. */
#include "machine.h"

static void assert_refused(lt_loop_desc desc, const char *cause)
{
    assert_null(lt_loop_create(&desc));
    assert_contains(lt_error(), cause);
}

TEST(a_negative_nan_or_absurd_rate_is_refused_by_name)
{
    const double bad[] = { -1, NAN, INFINITY, -INFINITY, 1e6, 1e300, 1e-9 };
    machine m = { 0 };
    start(&m, (lt_loop_desc){ .fps = 30 });
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_refused((lt_loop_desc){ .ups = bad[i] }, "ups must be from 0.01 to 10000");
        assert_refused((lt_loop_desc){ .fps = bad[i] }, "fps must be");
        assert_refused((lt_loop_desc){ .speed = bad[i] }, "speed must be");
        assert_refused((lt_loop_desc){ .refresh_hz = bad[i] }, "refresh rate must be");
        assert_false(lt_loop_set_ups(m.loop, bad[i]));
        assert_false(lt_loop_set_fps(m.loop, bad[i]));
        assert_false(lt_loop_set_speed(m.loop, bad[i]));
        assert_false(lt_loop_set_vsync(m.loop, true, bad[i]));
    }
    assert_false(lt_loop_set_speed(m.loop, 0));
    assert_int_equal(run_for(&m, 1), 60);
    assert_int_equal(m.draws, 31);
    stop(&m);
}

static void no_sleep(void *user, int64_t deadline)
{
    (void)user;
    (void)deadline;
}

TEST(an_unknown_mode_or_half_a_clock_is_refused)
{
    assert_refused((lt_loop_desc){ .mode = (lt_loop_mode)3 }, "3 is not a loop mode");
    assert_refused((lt_loop_desc){ .clock.sleep_until = no_sleep }, "needs now_ns");
}

TEST(the_extremes_of_every_range_work_together)
{
    for (int i = 0; i < 24; i++) {
        lt_loop_desc desc = { .ups = i & 1 ? LT_MAX_RATE : LT_MIN_RATE,
                              .fps = i & 2 ? LT_MAX_RATE : LT_MIN_RATE,
                              .speed = i & 4 ? LT_MAX_SPEED : LT_MIN_SPEED,
                              .mode = (lt_loop_mode)(i / 8) };
        machine m = { 0 };
        start(&m, desc);
        lt_loop_begin_frame(m.loop);
        double ticks = (double)m.now / 1e9 * desc.ups * desc.speed;
        assert_near(lt_loop_ticks_left(m.loop), ticks, 1);
        stop(&m);
    }
}

static void *ration(void *user, void *block, size_t size)
{
    int *allowed = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return --*allowed >= 0 ? realloc(block, size) : NULL;
}

TEST(a_loop_allocates_once_and_says_so_if_it_cannot)
{
    int allowed = 1;
    lt_set_allocator(ration, &allowed);
    machine m = { .screen_hz = 60, .mark_present = true };
    start(&m, (lt_loop_desc){ .vsync = true, .low_latency = true });
    run_for(&m, 20);
    stats(&m);
    assert_int_equal(allowed, 0);
    assert_refused((lt_loop_desc){ 0 }, "memory");
    stop(&m);
    lt_loop_destroy(NULL);
    lt_set_allocator(NULL, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_negative_nan_or_absurd_rate_is_refused_by_name),
        cmocka_unit_test(an_unknown_mode_or_half_a_clock_is_refused),
        cmocka_unit_test(the_extremes_of_every_range_work_together),
        cmocka_unit_test(a_loop_allocates_once_and_says_so_if_it_cannot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
