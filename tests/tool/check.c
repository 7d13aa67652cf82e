/* What `latido check` says of simulated screens. */
#include "check/survey.h"
#include "loop/machine.h"

static const char *report_of(machine m, double reported_hz, int miss_every, survey *found)
{
    static char text[1024];
    m.mark_present = true;
    start(&m, (lt_loop_desc){ .vsync = true, .refresh_hz = reported_hz });
    int64_t cost = m.draw_cost;
    for (int i = 1; i <= 1000; i++) {
        m.draw_cost = miss_every && i > 400 && i % miss_every == 1 ? 20 * MS : cost;
        frame(&m);
        survey_add(found, m.loop);
    }
    FILE *out = fmemopen(text, sizeof text, "w");
    assert_non_null(out);
    survey_print(out, found, m.loop, reported_hz, true);
    fclose(out);
    stop(&m);
    return text;
}

TEST(a_real_vsync_gives_its_rate_its_judder_and_each_missed_refresh)
{
    survey found = { 0 };
    machine screen = { .screen_hz = 59.94, .jitter = MS, .draw_cost = MS };
    const char *text = report_of(screen, 60, 100, &found);
    assert_contains(text, "vsync         holds\n");
    assert_contains(text, "missed        6 of ");
    assert_near(found.refresh_hz, 59.94, 0.01);
    double frames = (double)found.steady_frames;
    assert_near(sqrt(found.plain_judder / frames), 0.001 / sqrt(6), 0.00005);
    assert_true(sqrt(found.judder / frames) < 0.00004);
}

TEST(each_way_that_vsync_fails_is_named)
{
    assert_contains(
        report_of((machine){ .screen_hz = 144, .jitter = 300 * US }, 60, 0, &(survey){ 0 }),
        "not at the reported rate");
    assert_contains(report_of((machine){ .draw_spread = MS }, 60, 0, &(survey){ 0 }),
                    "does not hold");
    assert_contains(report_of((machine){ .screen_hz = 60 }, 0, 0, &(survey){ 0 }), "imitates");
    assert_contains(
        report_of((machine){ .draw_cost = 8 * MS, .draw_spread = 12 * MS }, 144, 0, &(survey){ 0 }),
        "no steady period");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_vsync_gives_its_rate_its_judder_and_each_missed_refresh),
        cmocka_unit_test(each_way_that_vsync_fails_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
