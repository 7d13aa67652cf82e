/* The program itself, as a user runs it. */
#include "support/test.h"

#include <latido/base.h>

#include <sys/wait.h>

enum {
    TEXT_SIZE = 1 << 18
};

typedef struct outcome {
    int status;
    char out[TEXT_SIZE], err[4096];
} outcome;

static void read_into(char *text, size_t size, const char *path)
{
    size_t length;
    char *bytes = lt_file_read(path, size - 1, &length);
    assert_non_null(bytes);
    memcpy(text, bytes, length + 1);
    lt_free(bytes);
}

static outcome run(const char *arguments)
{
    char command[2048];
    snprintf(command, sizeof command, "'%s' >out.txt 2>err.txt %s", TOOL, arguments);
    int status = system(command);
    assert_true(WIFEXITED(status));
    outcome result = { .status = WEXITSTATUS(status) };
    read_into(result.out, sizeof result.out, "out.txt");
    read_into(result.err, sizeof result.err, "err.txt");
    return result;
}

static void write_repeated(const char *first, const char *line, int count, const char *last)
{
    FILE *file = lt_file_open("in.csv", "wb");
    assert_non_null(file);
    fputs(first, file);
    for (int i = 0; i < count; i++)
        fputs(line, file);
    fputs(last, file);
    assert_int_equal(fclose(file), 0);
}

static void write_input(const char *text)
{
    write_repeated(text, "", 0, "");
}

static void assert_one_line(const char *arguments, int status, const char *why)
{
    outcome result = run(arguments);
    assert_int_equal(result.status, status);
    assert_string_equal(result.out, "");
    assert_contains(result.err, why);
    assert_ptr_equal(strchr(result.err, '\n'), result.err + strlen(result.err) - 1);
}

TEST(help_and_version_go_to_standard_output)
{
    assert_contains(run("--help").out, "simulate FILE");
    assert_contains(run("report --help").out, "--process NAME  ");
    assert_contains(run("--version").out, lt_version());
    assert_int_equal(run("simulate -h").status, 0);
}

TEST(wrong_usage_gets_one_line_and_status_2)
{
    assert_one_line("", 2, "give a command");
    assert_one_line("repost", 2, "no command \"repost\"");
    assert_one_line("report", 2, "needs a file");
    assert_one_line("report a b", 2, "one too many");
    assert_one_line("report a --html --json", 2, "--html needs a value");
    assert_one_line("report a --json=1", 2, "takes no value");
    assert_one_line("compare --fast", 2, "no option --fast");
    assert_one_line("simulate a --ups 0", 2, "--ups takes a number");
    assert_one_line("simulate a --speed nan", 2, "--speed takes a number");
    assert_one_line("simulate a --refresh=-1", 2, "--refresh takes a number");
    assert_one_line("simulate a --mode quick", 2, "fixed, locked or variable");
}

TEST(a_failure_gets_one_line_and_status_1)
{
    write_input("16\n");
    assert_one_line("report absent.csv", 1, "absent.csv: ");
    assert_one_line("simulate .", 1, "directory");
    assert_one_line("report in.csv --html absent/page.html", 1, "absent/page.html: ");
    assert_one_line("report in.csv 1</dev/null", 1, "cannot write to standard output");
}

TEST(json_has_the_documented_keys)
{
    write_input("10\n40\n10\n20\n20\n");
    outcome result = run("report --json in.csv");
    assert_contains(result.out, "{\"frames\": 5, \"seconds\": 0.1, \"average_fps\": 50, "
                                "\"low_1pct_fps\": 25.5102040816,");
    assert_contains(result.out, "\"p50_ms\": 20, \"p95_ms\": 36, \"p99_ms\": 39.2,");
    assert_contains(result.out, "\"max_ms\": 40,");
}

TEST(a_frame_log_s_phases_are_reported)
{
    outcome result = run("report '" FIXTURES "/frame-log-1.0.csv' --html page.html");
    assert_contains(result.out, "update            7.00");
    assert_contains(result.out, "Dropped      50.00 ms");
    read_into(result.out, sizeof result.out, "page.html");
    assert_contains(result.out, "update<td>7.00");
    assert_contains(run("report '" FIXTURES "/frame-log-1.0.csv' --json").out,
                    "\"update\": {\"mean_ms\": 7,");
}

TEST(text_from_the_file_stays_text)
{
    write_input("Application,FrameTime\n\"<b>&'\"\"\\\x1B[2J\xF1\",16\n");
    assert_contains(run("report in.csv").out, "<b>&'\"\\\xEF\xBF\xBD[2J\xC3\xB1\n");
    assert_contains(run("report in.csv --process x").err, "?[2J\xC3\xB1\n");
    outcome result = run("report in.csv --json --html page.html");
    assert_contains(result.out, "\"process\": \"<b>&'\\\"\\\\\xEF\xBF\xBD[2J\xC3\xB1\"");
    read_into(result.out, sizeof result.out, "page.html");
    assert_contains(result.out, "<h1>&lt;b&gt;&amp;&#39;&quot;\\\xEF\xBF\xBD[2J\xC3\xB1</h1>");
    assert_null(strstr(result.out, "<b>&"));
}

TEST(a_page_of_many_frames_is_small_and_still_shows_one_spike)
{
    write_repeated("", "16\n17\n", 100000, "99\n16\n");
    outcome result = run("report in.csv --html page.html");
    read_into(result.out, sizeof result.out, "page.html");
    assert_true(strlen(result.out) < 60000);
    assert_contains(result.out, "<title>frame 200000: 99.00 ms</title></circle>");
    assert_null(strstr(result.out, "://"));
}

TEST(the_page_never_replaces_the_capture)
{
    write_input("16\n");
    assert_one_line("report in.csv --html ./in.csv", 2, "would overwrite the capture");
    assert_int_equal(run("report in.csv").status, 0);
}

TEST(simulate_prints_a_row_a_frame)
{
    write_input("25\n10\n30\n");
    assert_string_equal(run("simulate in.csv --ups 50").out,
                        "frame,ticks,alpha,game_ms,dropped_ms\n"
                        "1,1,0.250000,5.000000,0.000000\n"
                        "2,0,0.750000,15.000000,0.000000\n"
                        "3,2,0.250000,45.000000,0.000000\n");
    assert_contains(run("simulate in.csv --ups 50 --speed 2").out, "\n3,3,0.500000,110.000000,");
    assert_contains(run("simulate in.csv --ups 50 --mode locked").out, "\n3,2,1.000000,60.000000,");
    assert_contains(run("simulate in.csv --ups 50 --mode variable").out,
                    "\n3,2,1.000000,65.000000,");
}

TEST(simulate_reports_a_gap_as_dropped_and_names_its_stream)
{
    write_input("Application,FrameTime\ngame.exe,20\ngame.exe,5000\ngame.exe,20\n");
    outcome result = run("simulate in.csv --ups 50");
    assert_contains(result.err, "game.exe");
    assert_near(strtod(strrchr(result.out, ',') + 1, NULL), 5000, 20);
}

/* Frames in the second half of the output that ran other than one tick. */
static int count_uneven_frames(const char *csv)
{
    int count = 0;
    for (const char *at = strchr(csv + strlen(csv) / 2, '\n'); at[1]; at = strchr(at + 1, '\n'))
        count += strncmp(strchr(at, ','), ",1,", 3) != 0;
    return count;
}

TEST(simulate_with_a_refresh_rate_takes_the_jitter_out)
{
    write_repeated("16.5\n", "17\n16.4\n16.6\n", 400, "");
    assert_true(count_uneven_frames(run("simulate in.csv").out) > 100);
    assert_int_equal(count_uneven_frames(run("simulate in.csv --refresh 60").out), 0);
    assert_int_equal(count_uneven_frames(run("simulate in.csv --refresh 0").out), 0);
}

TEST(compare_prints_its_table)
{
    outcome result = run("compare");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "Hitching machine");
    assert_contains(result.out, "exploded");
}

TEST(compare_live_runs_as_a_game_or_says_what_it_needs)
{
#ifdef HAS_RUNTIME
    outcome result = run("compare --live --headless --ticks 30 --stats");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "\"ticks\"");
#else
    assert_one_line("compare --live", 1, "needs the runtime");
#endif
}

TEST(a_map_s_picture_overwrites_none_of_its_parts)
{
#ifdef HAS_MAPS
    static const char *const files[][2] = {
        { "level.tmx",
          "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>"
          "<tileset firstgid='1' source='set.tsx'/><tileset firstgid='9' tilewidth='1' "
          "tileheight='1'>"
          "<tile id='0'><image source='tile.png'/></tile></tileset>"
          "<imagelayer><image source='sky.png'/></imagelayer>"
          "<objectgroup><object id='1' template='door.tx'/></objectgroup></map>" },
        { "set.tsx", "<tileset tilewidth='1' tileheight='1'><image source='sheet.png' width='1' "
                     "height='1'/></tileset>" },
        { "door.tx", "<template><object name='door'/></template>" },
        { "sheet.png", "art" },
        { "tile.png", "art" },
        { "sky.png", "art" },
    };
    const size_t count = sizeof files / sizeof files[0];
    for (size_t i = 0; i < count; i++)
        assert_true(lt_file_write(files[i][0], files[i][1], strlen(files[i][1])));
    for (size_t i = 0; i < count; i++) {
        char text[1024];
        snprintf(text, sizeof text, "map level.tmx --png ./%s", files[i][0]);
        outcome result = run(text);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, "would overwrite");
        read_into(text, sizeof text, files[i][0]);
        assert_string_equal(text, files[i][1]);
    }
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(wrong_usage_gets_one_line_and_status_2),
        cmocka_unit_test(a_failure_gets_one_line_and_status_1),
        cmocka_unit_test(json_has_the_documented_keys),
        cmocka_unit_test(a_frame_log_s_phases_are_reported),
        cmocka_unit_test(text_from_the_file_stays_text),
        cmocka_unit_test(a_page_of_many_frames_is_small_and_still_shows_one_spike),
        cmocka_unit_test(the_page_never_replaces_the_capture),
        cmocka_unit_test(simulate_prints_a_row_a_frame),
        cmocka_unit_test(simulate_reports_a_gap_as_dropped_and_names_its_stream),
        cmocka_unit_test(simulate_with_a_refresh_rate_takes_the_jitter_out),
        cmocka_unit_test(compare_prints_its_table),
        cmocka_unit_test(compare_live_runs_as_a_game_or_says_what_it_needs),
        cmocka_unit_test(a_map_s_picture_overwrites_none_of_its_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
