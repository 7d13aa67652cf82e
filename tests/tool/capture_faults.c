/* What cannot be read gets the file, the line and the cause. */
#define SCRATCH "faulty.csv"
#include "support.h"

#include "shared/capture/lines.h"

#include <latido/math.h>

static void assert_scratch_refused(const char *why)
{
    capture frames;
    assert_false(capture_read(&frames, SCRATCH, NULL));
    assert_contains(lt_error(), SCRATCH ": ");
    assert_contains(lt_error(), why);
}

static void assert_refused(const char *text, const char *why)
{
    write_scratch(text, strlen(text));
    assert_scratch_refused(why);
}

TEST(a_time_that_is_no_time_is_refused)
{
    assert_refused("16\n\nfast\n", "line 3: the frame time \"fast\" is not a number");
    assert_refused("NaN\n16\n", "line 1: the frame time \"NaN\" is not a number");
    assert_refused("16\n1e999\n", "line 2: the frame time \"1e999\" is not a number");
    assert_refused("16\n#DIV/0!\n", "line 2");
    assert_refused("16\n1.2.3\n", "line 2");
    assert_refused("16\n16 17\n", "line 2");
    assert_refused("16\n0x10\n", "line 2");
    assert_refused("16\n1e13\n", "over the limit");
    assert_refused(PRESENTMON "a,1,0x1,-2,0\n", "line 2: MsBetweenPresents \"-2\" is negative");
    assert_refused("frame_ms,draw_ms\n1,x\n", "line 2: draw_ms \"x\" is not a number");
    assert_refused("Frame, Time (ms)\n1,0\n2,9\n3,8\n", "line 4: Time (ms) \"8\" is a running");
}

TEST(a_row_of_the_wrong_shape_is_refused)
{
    assert_refused(PRESENTMON "a,1\na,1,0x1,2,0\n", "line 2: the row ends before");
    assert_refused(PRESENTMON "\"a,1,0x1,2,0\na,1,0x1,2,0\n", "line 2: a quote is never closed");
    assert_refused("frame,frame_ms\n0,5\n" PRESENTMON, "line 3: another tool's capture");
}

TEST(a_file_that_could_be_misread_is_refused)
{
    assert_refused("fps,frametime\n59,9,16,7\n60,1,16,6\n", "line 3: the row has 4 cells");
    assert_refused("1,234\n16.5\n", "line 2: the frame time \"16.5\" and the number on line 1");
    assert_refused("1,17\n2,16\n3,17\n4,17\n5,16\n", "line 1: this looks like two columns");
    assert_refused("100,17\n117,16\n133,17\n150,17\n167,16\n", "two columns");
    assert_refused("Bild, ms\n7,17\n8,16\n9,17\n10,17\n11,16\n", "two columns");
    assert_refused("frame,cost\n7,17\n8,16\n", "line 2: this looks like two columns");
    assert_refused("level,ms\n2,17\n1,16\n", "line 2: this looks like two columns");
    assert_refused("time,ms\n0,17\n0,16\n1,17\n", "line 2: this looks like two columns");
    assert_refused("frame,time\n7,17\n8,16\n", "two columns");
    assert_refused("frame, dt\n7,17\n8,16\n", "two columns");
    assert_refused("Frame,Time (s)\n1,0.017\n2,0.033\n3,0.05\n4,0.067\n5,0.083\n", "only rise");
    assert_refused("elapsed_ms\n0\n17\n33\n50\n67\n", "only rise");
    assert_refused("TimeInSeconds\n0\n0.017\n0.033\n0.05\n0.067\n", "only rise");
    assert_refused("fps_avg\n60\n59\n", "frame rates");
    assert_refused("frames/s\n60\n59\n", "frame rates");
    assert_refused("Bilder pro Sekunde (FPS)\n60\n59\n", "frame rates");
    assert_refused("frame,fps\n7,60\n8,59\n", "line 2: ");
    assert_refused("dt_ms,frame_us\n17,16\n", "two columns");
    assert_refused("Time (ms)\n0\n17\n33\n50\n67\n", "only rise");
    assert_refused("ms,fps\n0,60\n17,60\n33,60\n50,60\n67,60\n", "only rise");
    assert_refused("FPS\n60\n59\n", "frame rates");
    assert_refused("Average FPS\n60\n59\n", "frame rates");
    assert_refused("# fps\n60\n59\n", "frame rates");
    assert_refused("Frame rate (Hz)\n60\n59\n", "frame rates");
    assert_refused("timestamp_ms\n60\n79\n", "time stamps");
}

TEST(a_unit_that_the_fps_column_contradicts_is_refused)
{
    assert_refused("fps,frametime\n60,0.0167\n59,0.0169\n", "neither ms nor microseconds");
    assert_refused("fps,frametime\n60,16700000\n", "neither ms nor microseconds");
    assert_refused("# Frame times in seconds\nfps,frametime\n60,16.7\n", "the unit that the file");
    assert_refused("# Frame times in us\nfps,frametime\n60,16.7\n", "the unit that the file");
    assert_refused("fps,frametime\n,ms\n60,16700\n", "the unit that the file");
}

TEST(a_file_without_frames_is_refused)
{
    assert_refused("", "line 1: no frames");
    assert_refused(PRESENTMON, "line 1: no frames");
    assert_refused("name,score\nann,3\n", "line 1: no frame times: expected a header");

    capture frames = read_text("0\n0\n");
    figures result;
    assert_false(figures_compute(&result, &frames));
    assert_contains(lt_error(), "every frame time is zero");
    capture_free(&frames);
}

TEST(a_binary_file_is_refused)
{
    static const char archive[] = "PK\3\4\24\0\0\0\b\0 and so on, for some length";
    write_scratch(archive, sizeof archive - 1);
    assert_scratch_refused("line 1: a zero byte: this is not a text file");
}

TEST(a_line_or_file_past_its_limit_is_refused)
{
    char *line = lt_alloc(LINES_MAX_LENGTH + 2, 1);
    assert_non_null(line);
    memset(line, ' ', LINES_MAX_LENGTH + 1);
    line[0] = '7';
    assert_times(read_bytes(line, LINES_MAX_LENGTH, NULL), NULL, 7);
    assert_refused(line, "line 1: the line is longer than the limit");
    lt_free(line);

    FILE *file = lt_file_open(SCRATCH, "wb");
    assert_non_null(file);
    assert_int_equal(fseek(file, LINES_MAX_FILE_SIZE, SEEK_SET), 0);
    fputc('\n', file);
    fclose(file);
    assert_scratch_refused(SCRATCH ": the file is larger than the limit of 1024 MiB");
    remove(SCRATCH);
}

TEST(too_many_lines_are_refused_before_any_is_parsed)
{
    for (const char *end = "\n\r"; *end; end++) {
        char *text = test_malloc(LINES_MAX_COUNT + 2);
        memset(text, *end, LINES_MAX_COUNT + 2);
        text[8] = 0; /* would be the error, if it were reached */
        write_scratch(text, LINES_MAX_COUNT + 2);
        test_free(text);
        capture frames;
        assert_false(capture_read(&frames, SCRATCH, NULL));
        assert_contains(lt_error(), "limit of 20000000 lines");
    }
}

static void *allocate_until(void *user, void *block, size_t size)
{
    int *left = user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return (*left)-- > 0 ? realloc(block, size) : NULL;
}

TEST(running_out_of_memory_anywhere_is_an_error)
{
    static const char text[] = "frame_ms,draw_ms\n1,1\n";
    write_scratch(text, strlen(text));
    int failures = 0;
    for (bool done = false; !done; failures += !done) {
        int left = failures;
        lt_set_allocator(allocate_until, &left);
        capture frames;
        figures result = { 0 };
        done = capture_read(&frames, SCRATCH, NULL) && figures_compute(&result, &frames);
        figures_free(&result);
        capture_free(&frames);
        lt_set_allocator(NULL, NULL);
        if (!done)
            assert_contains(lt_error(), "memory");
    }
    assert_true(failures >= 8);
}

TEST(a_damaged_file_gives_sound_times_or_a_line)
{
    static const char clean[] = PRESENTMON "\"a\",1,0x1,16.5,0\nb,2,0x1,\"1,234.5\",0\r\n"
                                           "a,1,0x1,NA,0\na,1,0x1,1e1,0\n";
    static const char noise[] = ",;\"\r\n\t .-e9\xFF";
    lt_random random = lt_random_seed(1);
    for (int round = 0; round < 500; round++) {
        char text[sizeof clean];
        memcpy(text, clean, sizeof clean);
        for (int i = 0; i < 3; i++) {
            int at = lt_random_int(&random, 0, sizeof clean - 2);
            text[at] = noise[lt_random_int(&random, 0, sizeof noise - 1)];
        }
        write_scratch(text, sizeof text - 1);
        capture frames;
        if (!capture_read(&frames, SCRATCH, NULL))
            assert_contains(lt_error(), SCRATCH ": line ");
        for (size_t i = 0; i < frames.frames; i++)
            assert_true(frames.frame_ms[i] >= 0 && frames.frame_ms[i] <= 1e12);
        capture_free(&frames);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_that_is_no_time_is_refused),
        cmocka_unit_test(a_row_of_the_wrong_shape_is_refused),
        cmocka_unit_test(a_file_that_could_be_misread_is_refused),
        cmocka_unit_test(a_unit_that_the_fps_column_contradicts_is_refused),
        cmocka_unit_test(a_file_without_frames_is_refused),
        cmocka_unit_test(a_binary_file_is_refused),
        cmocka_unit_test(a_line_or_file_past_its_limit_is_refused),
        cmocka_unit_test(too_many_lines_are_refused_before_any_is_parsed),
        cmocka_unit_test(running_out_of_memory_anywhere_is_an_error),
        cmocka_unit_test(a_damaged_file_gives_sound_times_or_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
