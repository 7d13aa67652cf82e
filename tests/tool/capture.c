/* Each tool's format, the choice of a stream, and the figures. */
#define SCRATCH "capture.csv"
#include "support.h"

#define MANGOHUD "os,cpu,gpu\nArch,Ryzen,Radeon\nfps,frametime,cpu_load,elapsed\n"

static const char mixed[] = PRESENTMON "DWM.exe,1,0xA,16,0\n"
                                       "game.exe,2,0xB,5,0\n"
                                       "DWM.exe,1,0xA,17,0\n"
                                       "game.exe,2,0xC,6,0\n"
                                       "DWM.exe,1,0xA,18,0\n"
                                       "game.exe,3,0xC,8,0\n"
                                       "game.exe,2,0xC,7,0\n";

static capture read_process(const char *process)
{
    return read_bytes(mixed, strlen(mixed), process);
}

TEST(the_longest_stream_that_is_not_the_compositor_is_taken_and_named)
{
    capture frames = read_process(NULL);
    char label[CAPTURE_LABEL_SIZE];
    stream_label(&frames.name, label);
    assert_string_equal(label, "game.exe, process 2, swap chain 0xC");
    assert_int_equal(frames.stream_count, 4);
    assert_times(frames, NULL, 6, 7);
}

TEST(a_stream_is_chosen_by_name_id_or_swap_chain)
{
    assert_times(read_process("dwm.EXE"), NULL, 16, 17, 18);
    assert_times(read_process("game"), NULL, 6, 7);
    assert_times(read_process("3"), NULL, 8);
    assert_times(read_process("0xb"), NULL, 5);
}

TEST(an_unknown_process_gets_the_list_of_those_there_are)
{
    capture frames;
    write_scratch(mixed, strlen(mixed));
    assert_false(capture_read(&frames, SCRATCH, "gam"));
    assert_string_equal(lt_error(), SCRATCH ": no process \"gam\"; the file has DWM.exe, game.exe");
}

TEST(a_compositor_alone_is_taken_with_a_warning)
{
    assert_times(read_text(PRESENTMON "dwm.exe,1,0xA,16,0\n"), "compositor", 16);
}

TEST(a_hundred_thousand_streams_are_told_apart)
{
    FILE *file = lt_file_open(SCRATCH, "wb");
    assert_non_null(file);
    fputs(PRESENTMON, file);
    for (int i = 0; i < 100000; i++)
        fprintf(file, "p%d.exe,%d,0x0,1,0\n", i, i);
    fputs("p777.exe,777,0x0,2,0\n", file);
    fclose(file);
    capture frames;
    assert_false(capture_read(&frames, SCRATCH, "other"));
    assert_contains(lt_error(), "p11.exe and more");
    assert_true(capture_read(&frames, SCRATCH, NULL));
    assert_int_equal(frames.stream_count, 100000);
    assert_times(frames, NULL, 1, 2);
}

TEST(presentmon_columns_are_found_by_name_in_any_case)
{
    assert_times(read_text("FrameTime,msbetweenPRESENTS\n1,2\n"), NULL, 2);
    assert_times(read_text("//Comment=a \"b\nApplication,FRAMETIME\na.exe,3\n"), NULL, 3);
}

TEST(a_first_row_may_be_longer_than_the_rest)
{
    assert_times(read_text(PRESENTMON "a,1,0x1,5,0,\"CPU, fast\",32 GB\na,1,0x1,6,0"), NULL, 5, 6);
    assert_times(read_text("Application,MsBetweenPresents,Dropped,GPU\na,5,0,RTX\na,6,0"), NULL, 5,
                 6);
}

TEST(unmeasured_frames_are_left_out_and_counted)
{
    assert_times(read_text(PRESENTMON "a,1,0x1,0.000,0\na,1,0x1,NA,0\na,1,0x1,,0\na,1,0x1,4,0\n"),
                 "left out 3 rows with no frame time, from line 2", 4);
}

TEST(a_comma_in_an_unquoted_name_moves_no_column)
{
    capture frames = read_text(PRESENTMON "Papers, Please.exe,7,0x1,16.5,0\n"
                                          "Papers, Please.exe,7,0x1,17.5,0\n");
    assert_string_equal(frames.name.process, "Papers, Please.exe");
    assert_times(frames, NULL, 16.5, 17.5);
}

TEST(mangohud_is_read_in_both_of_its_units)
{
    assert_times(read_text(MANGOHUD "50,20,9,20000000\n100,10,9,30000000\n"), NULL, 20, 10);
    assert_times(read_text(MANGOHUD "50,20000,9,20000000\n100,10000,9,30000000\n"), NULL, 20, 10);
    assert_times(read_text(MANGOHUD "2000,500,9,500000\n2000,500,9,1000000\n"), NULL, 0.5, 0.5);
    assert_times(read_text(MANGOHUD ",20000,9,20000000\n,10000,9,30000000\n"), NULL, 20, 10);
}

TEST(a_long_frame_under_a_smoothed_fps_does_not_change_the_unit)
{
    assert_times(read_text("fps,frametime\n60,900\n60,17\n60,16\n"), NULL, 900, 17, 16);
}

TEST(a_sampled_mangohud_log_says_so)
{
    capture frames = read_text(MANGOHUD "50,20,9,100000000\n100,10,9,200000000\n"
                                        "100,10,9,300000000\n");
    assert_near(frames.sampled_ms, 100, 1e-9);
    assert_times(frames, "sampled about every 100 ms", 20, 10, 10);
}

TEST(fraps_totals_become_differences)
{
    assert_times(
        read_text("Frame, Time (ms)\n    1,     0.000\n    2,    16.500\n    3,  50.000\n"), NULL,
        16.5, 33.5);
}

TEST(a_list_keeps_the_zeros_of_a_coarse_clock)
{
    assert_times(read_text("1\n0\n-0\n1"), NULL, 1, 0, 0, 1);
}

TEST(a_frame_log_of_version_1_0_gives_its_phases)
{
    capture frames;
    figures result;
    assert_true(capture_read(&frames, FIXTURES "/frame-log-1.0.csv", NULL));
    assert_true(figures_compute(&result, &frames));
    assert_near(frames.ticks, 14, 0);
    assert_near(frames.dropped_ms, 50, 0);
    assert_near(result.phases[1].mean_ms, 7, 1e-9);
    assert_near(result.phases[2].max_ms, 246.9, 1e-9);
    figures_free(&result);
    assert_times(frames, NULL, 16, 17, 250, 29);
}

TEST(a_later_frame_log_may_add_and_move_columns)
{
    capture frames = read_text("gpu_ms,draw_ms,fps,frame_ms\n1,2,60,3\n");
    assert_null(frames.phase_ms[0]);
    assert_near(frames.phase_ms[2][0], 2, 0);
    assert_times(frames, NULL, 3);
}

TEST(a_log_cut_off_in_its_last_row_reads_with_a_warning)
{
    static const char text[] = "frame,frame_ms,ticks,dropped_ms\n0,16.5,1,0\n1,17.5,1,0\n";
    size_t last_row = strlen(text) - strlen("1,17.5,1,0\n");
    for (size_t size = last_row + 1; size < strlen(text) - 1; size++)
        assert_times(read_bytes(text, size, NULL), "line 3 is cut off", 16.5);
    assert_times(read_text("Frame, Time (ms)\n1, 0\n2, 16.5\n3, 3"), "line 4 is cut off", 16.5);

    static const char zero_filled[64] = "frame,frame_ms,ticks\n0,16.5,1\n1,1";
    assert_times(read_bytes(zero_filled, sizeof zero_filled, NULL), "cut off", 16.5);
}

TEST(the_figures_follow_their_definitions)
{
    capture frames = read_text("10\n40\n10\n20\n20\n");
    figures result;
    assert_true(figures_compute(&result, &frames));
    assert_near(result.average_fps, 50, 1e-9);
    assert_near(result.frame.p50_ms, 20, 1e-9);
    assert_near(result.frame.p99_ms, 39.2, 1e-9);
    assert_near(result.low_1pct_fps, 1000 / 39.2, 1e-9);
    assert_near(result.frame.max_ms, 40, 0);
    assert_int_equal(result.worst[0].index, 1);
    assert_near(result.worst[1].start_seconds, 0.06, 1e-12);
    assert_int_equal(result.hitches, 1);
    figures_free(&result);
    capture_free(&frames);
}

TEST(a_header_is_believed_about_its_columns)
{
    assert_times(read_text("frame,ms\n100,17\n101,16\n102,33\n"), NULL, 17, 16, 33);
    assert_times(read_text("time,ms\n0,17\n17,16\n"), NULL, 17, 16);
    assert_times(read_text("ms,frame\n17,100\n16,101\n"), NULL, 17, 16);
    assert_times(read_text("\"Bild\";\"ms\"\n1;16,5\n"), NULL, 16.5);
    assert_times(read_text("frame, ms\n100, 17\n101, 16\n"), NULL, 17, 16);
    assert_times(read_text("# frame,ms\n100,17\n101,16\n"), NULL, 17, 16);
    assert_times(read_text("time,ms\n16.5\n"), "title", 16.5);
    assert_times(read_text("Doom (US)\n16.5\n"), "as milliseconds", 16.5);
    assert_times(read_text("time_s,dt_ms\n1,17\n2,16\n"), NULL, 17, 16);
    assert_times(read_text("Duration (s),GPU\n60,RTX\n" PRESENTMON "a,1,0x1,5,0\n"), NULL, 5);
}

TEST(a_header_or_title_is_believed_about_its_unit)
{
    static const char *const texts[] = {
        "frame,frame_us\n1,16500\n",
        "frame,FrameTime (s)\n1,0.0165\n",
        "frame,frametime\n,ns\n1,16500000\n",
        "fps,frametime\n,us\n60.6,16500\n",
        "Frame time (\xC2\xB5s)\n16500\n",
        "Frame time, s\n0,0165\n",
        "frametime;us\n16500;\n",
        "deltaTimeNs\n16500000\n",
        "seconds\n0.0165\n",
        "# frame times in microseconds\n16500\n",
        "frametimes\n16.5\n",
        "frame,time_us\n100,16500\n",
        "Frame;Zeit (ms)\n100;16,5\n",
        "microseconds per frame\n16500\n",
        "us/frame\n16500\n",
        "Frame time (us) of Doom\n16500\n",
        "# unit: us\n16500\n",
        "# Frame times in microseconds\nframe,frametime\n1,16500\n",
        "# a run of some seconds\n16.5\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
        assert_times(read_text(texts[i]), NULL, 16.5);
    assert_times(read_text("Tiempo (us)\nRun 2\n16500\n"), "in its unit", 16.5);
    assert_times(read_text("Tiempo, ms\n16,5\n"), "as milliseconds", 16.5);
    assert_times(read_text("The first ten seconds\nDoom at 60 fps\n16.5\n"), "as milliseconds",
                 16.5);
}

TEST(a_stated_unit_holds_beside_any_column_and_under_other_titles)
{
    static const char *const texts[] = {
        "# Frame times in seconds\nfps,frametime\n60,0.0165\n",
        "# Frame times in seconds\nframetime,elapsed\n0.0165,1\n",
        "# Frame times in seconds\nSwapChainAddress,FrameTime\n0x1,0.0165\n",
        "# Frame times in nanoseconds\nfps,frametime\n60,16500000\n",
        "# Frame times in microseconds\nfps,frametime\n60,16500\n",
        "# Frame times in seconds\nos,cpu,gpu\nArch,Ryzen,Radeon\nfps,frametime\n60,0.0165\n",
        "Frame times in seconds\nRun 2\nframe,frametime\n1,0.0165\n",
        "# Frame times in seconds\nframe,frame_ms\n1,16.5\n",
        "fps,frametime_s\n60,0.0165\n",
        "# All times in seconds\nframe,fps,frametime\n1,60,0.0165\n",
        "# Time in seconds\ntime,frametime\n1,16.5\n",
        "# Frame times in ms\n# Time in seconds\nframe,frametime\n1,16.5\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
        assert_times(read_text(texts[i]), NULL, 16.5);
    assert_times(read_text("# Times in seconds\n0.0165\n"), "in its unit", 16.5);
}

TEST(a_stated_unit_holds_past_a_repeated_header_until_another_is_stated)
{
    assert_times(read_text("# Frame times in seconds\nframe,frametime\n1,0.016\n"
                           "frame,frametime\n1,0.017\n"
                           "# Frame times in ms\nframe,frametime\n1,18\n"),
                 NULL, 16, 17, 18);
    assert_times(read_text("frame,frametime\n,us\n1,16000\nframe,frametime\n1,17000\n"), NULL, 16,
                 17);
}

TEST(short_times_under_a_capped_fps_are_milliseconds)
{
    assert_times(read_text("fps,frametime\n60,0.3\n60,0.02\n60,0.4\n"), NULL, 0.3, 0.02, 0.4);
}

TEST(a_caption_is_not_taken_for_a_header)
{
    static const char *const texts[] = {
        "Target FPS\n16.5\n",
        "My game, with no cap on FPS\n16.5\n",
        "Frame times at a high refresh rate\n16.5\n",
        "Frame times (Xbox Series S)\n16.5\n",
        "Server: us\n16.5\n",
        "Doom,Ultra,1080p\n16,5\n",
        "Zeit,ms\n\"16,5\"\n",
    };
    for (size_t i = 0; i < sizeof texts / sizeof texts[0]; i++)
        assert_times(read_text(texts[i]), "as milliseconds", 16.5);
}

TEST(a_time_that_is_no_clock_has_decimal_commas)
{
    assert_times(read_text("Zeit,ms\n16,5\n17\n16,25\n"), "as milliseconds", 16.5, 17, 16.25);
    assert_times(read_text("time,ms\n16,67\n16,5\n"), "as milliseconds", 16.67, 16.5);
    assert_times(read_text("time,ms\n16,17\n16,16.5\n"), NULL, 17, 16.5);
}

TEST(an_untitled_list_that_only_rises_gets_a_warning)
{
    char text[256];
    for (int i = 1, used = 0; i <= 30; i++)
        used += snprintf(text + used, sizeof text - (size_t)used, "%d\n", 17 * i);
    capture frames = read_text(text);
    assert_contains(frames.notes[0], "only rise");
    capture_free(&frames);
}

static void *allocate_little(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return size < 5 << 20 ? realloc(block, size) : NULL;
}

TEST(a_long_table_is_read_a_part_at_a_time)
{
    enum {
        ROWS = 40000
    };
    for (size_t width = 1; width <= 2; width++) {
        FILE *file = lt_file_open(SCRATCH, "wb");
        assert_non_null(file);
        for (int i = 0; i <= ROWS; i++) {
            char line[256] = "note,frame_ms\r\n";
            if (i > 0)
                snprintf(line, sizeof line, "\"a\r\n%*s\",%d\r\n", 100 + i % 101, "b", i);
            for (const char *at = line; *at; at++)
                fwrite((char[]){ *at, 0 }, 1, width, file);
        }
        assert_int_equal(fclose(file), 0);
        lt_set_allocator(allocate_little, NULL);
        capture frames;
        assert_true(capture_read(&frames, SCRATCH, NULL));
        assert_int_equal(frames.frames, ROWS);
        for (int i = 0; i < ROWS; i++)
            assert_near(frames.frame_ms[i], i + 1, 0);
        capture_free(&frames);
        lt_set_allocator(NULL, NULL);
    }
}

TEST(capframex_s_json_gives_all_its_runs)
{
    static const char text[] =
        "\xEF\xBB\xBF{\r\n \"Info\": {\"ProcessName\": \"game\"}, \"Runs\": ["
        "{\"CaptureData\": {\"MsBetweenPresents\": [10, 1.25e1], \"MsBetweenDisplayChange\": [0, "
        "8]}},"
        "{\"CaptureData\": {\"MsBetweenPresents\": [\"NaN\", 9]}}]}\r\n";
#ifdef TOOL_HAS_CJSON
    capture frames = read_bytes(text, strlen(text), "game");
    assert_true(frames.display_ms[0] == 0 && frames.display_ms[1] == 8 &&
                frames.display_ms[2] == 0);
    assert_times(frames, "left out 1", 10, 12.5, 9);

    FILE *file = lt_file_open(SCRATCH, "wb");
    assert_non_null(file);
    fputs("{\"Runs\":[{\"CaptureData\":{\"MsBetweenPresents\":[", file);
    for (int i = 0; i < 200000; i++)
        fputs("16.6667,", file);
    fputs("5]}}]}", file);
    fclose(file);
    assert_true(capture_read(&frames, SCRATCH, NULL));
    assert_int_equal(frames.frames, 200001);
    capture_free(&frames);

    write_scratch(text, strlen(text) - 10);
    assert_false(capture_read(&frames, SCRATCH, NULL));
    assert_contains(lt_error(), "line 2: the JSON is damaged");
    write_scratch("{\"a\": 1}", 8);
    assert_false(capture_read(&frames, SCRATCH, NULL));
    assert_contains(lt_error(), "only CapFrameX's");
#else
    write_scratch(text, strlen(text));
    assert_false(capture_read(&(capture){ 0 }, SCRATCH, NULL));
    assert_contains(lt_error(), "needs cJSON");
#endif
}

/* Fifty times the two rows. */
static void assert_hitches(const char *column, const char *rows, size_t presented, size_t seen)
{
    char text[4096];
    int used = snprintf(text, sizeof text, "Application,MsBetweenPresents,%s\n", column);
    for (int i = 0; i < 50; i++)
        used += snprintf(text + used, sizeof text - (size_t)used, "dwm.exe,1,99\n%s", rows);
    capture frames = read_text(text);
    figures result;
    assert_true(figures_compute(&result, &frames));
    figures_note_display(&result, &frames);
    assert_int_equal(result.hitches, presented);
    assert_int_equal(result.display_hitches, seen);
    assert_int_equal(frames.note_count, presented != seen);
    figures_free(&result);
    capture_free(&frames);
}

TEST(the_report_says_when_display_times_differ_either_way)
{
    assert_hitches("MsBetweenDisplayChange", "a,0.5,8\na,15.5,8\n", 50, 0);
    assert_hitches("DisplayedTime", "a,8,0.5\na,8,15.5\n", 0, 50);
    assert_hitches("MsBetweenDisplayChange", "a,8,NA\na,8,16\n", 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_longest_stream_that_is_not_the_compositor_is_taken_and_named),
        cmocka_unit_test(a_stream_is_chosen_by_name_id_or_swap_chain),
        cmocka_unit_test(an_unknown_process_gets_the_list_of_those_there_are),
        cmocka_unit_test(a_compositor_alone_is_taken_with_a_warning),
        cmocka_unit_test(a_hundred_thousand_streams_are_told_apart),
        cmocka_unit_test(presentmon_columns_are_found_by_name_in_any_case),
        cmocka_unit_test(a_first_row_may_be_longer_than_the_rest),
        cmocka_unit_test(unmeasured_frames_are_left_out_and_counted),
        cmocka_unit_test(a_comma_in_an_unquoted_name_moves_no_column),
        cmocka_unit_test(mangohud_is_read_in_both_of_its_units),
        cmocka_unit_test(a_long_frame_under_a_smoothed_fps_does_not_change_the_unit),
        cmocka_unit_test(a_sampled_mangohud_log_says_so),
        cmocka_unit_test(fraps_totals_become_differences),
        cmocka_unit_test(a_list_keeps_the_zeros_of_a_coarse_clock),
        cmocka_unit_test(a_frame_log_of_version_1_0_gives_its_phases),
        cmocka_unit_test(a_later_frame_log_may_add_and_move_columns),
        cmocka_unit_test(a_log_cut_off_in_its_last_row_reads_with_a_warning),
        cmocka_unit_test(the_figures_follow_their_definitions),
        cmocka_unit_test(a_header_is_believed_about_its_columns),
        cmocka_unit_test(a_header_or_title_is_believed_about_its_unit),
        cmocka_unit_test(a_stated_unit_holds_beside_any_column_and_under_other_titles),
        cmocka_unit_test(a_stated_unit_holds_past_a_repeated_header_until_another_is_stated),
        cmocka_unit_test(short_times_under_a_capped_fps_are_milliseconds),
        cmocka_unit_test(a_caption_is_not_taken_for_a_header),
        cmocka_unit_test(a_time_that_is_no_clock_has_decimal_commas),
        cmocka_unit_test(an_untitled_list_that_only_rises_gets_a_warning),
        cmocka_unit_test(a_long_table_is_read_a_part_at_a_time),
        cmocka_unit_test(capframex_s_json_gives_all_its_runs),
        cmocka_unit_test(the_report_says_when_display_times_differ_either_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
