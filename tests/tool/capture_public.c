/* Real captures, from PresentMon's and CapFrameX's own test files. */
#include "report/figures.h"
#include "support/test.h"

/* A low of 0 is not checked. */
static void assert_figures(const char *name, const char *process, size_t count, double average_fps,
                           double low_fps)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/captures/%s", getenv("LATIDO_TEST_DATA"), name);
    capture frames;
    figures result;
    assert_true(capture_read(&frames, path, NULL));
    assert_true(figures_compute(&result, &frames));
    assert_string_equal(frames.name.process, process);
    assert_int_equal(frames.frames, count);
    assert_int_equal(frames.note_count, 0);
    assert_near(result.average_fps, average_fps, 0.005);
    if (low_fps > 0)
        assert_near(result.low_1pct_fps, low_fps, 0.005);
    figures_free(&result);
    capture_free(&frames);
}

TEST(real_captures_give_their_known_figures)
{
    assert_figures("presentmon_old_farcry.csv", "FarCryNewDawn.exe", 1171, 76.76, 59.44);
    assert_figures("capframex_re2_first3000.csv", "re2.exe", 3000, 286.43, 259.54);
    assert_figures("presentmon_gold_5.csv", "PresentBench.exe", 258, 88.89, 0);
}

TEST(each_of_presentmon_s_layouts_passes_over_the_compositor)
{
    assert_figures("presentmon_gold_0.csv", "Presenter.exe", 18, 69.43, 0);
    assert_figures("presentmon_gold_0_v1.csv", "Presenter.exe", 19, 68.88, 0);
    assert_figures("presentmon_gold_0_v2.csv", "Presenter.exe", 18, 65.78, 0);
}

int main(void)
{
    if (!getenv("LATIDO_TEST_DATA"))
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_captures_give_their_known_figures),
        cmocka_unit_test(each_of_presentmon_s_layouts_passes_over_the_compositor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
