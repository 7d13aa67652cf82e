/* Real vsync: the two swap chains of the Windows compositor in a public PresentMon capture. */
#include "machine.h"

#define MAX_FRAMES 1000
#define CHAIN_COLUMN 2
#define INTERVAL_COLUMN 11

static const char *column(const char *line, int index)
{
    for (; index > 0; index--) {
        line = strchr(line, ',');
        assert_non_null(line);
        line++;
    }
    return line;
}

static int read_chain(const char *address, double *intervals_ns)
{
    char path[1024], line[2048];
    snprintf(path, sizeof path, "%s/captures/presentmon_gold_5.csv", getenv("LATIDO_TEST_DATA"));
    FILE *file = lt_file_open(path, "rb");
    assert_non_null(file);
    int count = 0;
    while (count < MAX_FRAMES && fgets(line, sizeof line, file)) {
        if (strncmp(column(line, CHAIN_COLUMN), address, strlen(address)) == 0)
            intervals_ns[count++] = 1e6 * strtod(column(line, INTERVAL_COLUMN), NULL);
    }
    fclose(file);
    return count;
}

TEST(a_real_compositors_jitter_does_not_reach_the_screen)
{
    const char *chains[] = { "0x19D7EF5E390", "0x19D7F1BA8F0" };
    for (int chain = 0; chain < 2; chain++) {
        double intervals[MAX_FRAMES] = { 0 }, total = 0, ours = 0, plain = 0;
        int count = read_chain(chains[chain], intervals);
        assert_true(count > 150);
        for (int i = 0; i < count; i++)
            total += intervals[i];
        double period = total / round(total * 60 / 1e9);

        machine m = { 0 };
        start_without_waits(&m, (lt_loop_desc){ .vsync = true });
        for (int i = 0; i < count; i++) {
            double drawn = drawn_seconds(&m), screen = period * round(intervals[i] / period);
            frame_at(&m, m.now + llround(intervals[i]));
            /* The capture lasts about three seconds, so it is given only two to settle. */
            if (m.now < 2 * SECOND)
                continue;
            ours += pow(1e9 * (drawn_seconds(&m) - drawn) - screen, 2);
            plain += pow(intervals[i] - screen, 2);
        }
        print_message("%.3f Hz, judder 1/%.0f of a plain accumulator's\n", stats(&m)->refresh_hz,
                      sqrt(plain / ours));
        assert_near(stats(&m)->refresh_hz, 60, 0.1);
        assert_true(sqrt(ours / plain) <= 1.0 / 20);
        stop(&m);
    }
}

int main(void)
{
    if (!getenv("LATIDO_TEST_DATA"))
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_compositors_jitter_does_not_reach_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
