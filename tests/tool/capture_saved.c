/* The same capture, as editors, shells and spreadsheets save it. */
#define SCRATCH "saved.csv"
#include "support.h"

static void assert_usual_times(const char *text)
{
    assert_times(read_text(text), NULL, 16.667, 1234.5, 8);
}

TEST(line_ends_marks_titles_and_blank_rows_change_nothing)
{
    assert_usual_times("16.667\r\n1234.5\r\n8\r\n");
    assert_usual_times("16.667\r1234.5\r8");
    assert_usual_times("\xEF\xBB\xBF"
                       "16.667\n\n \t\n1234.5\r\n# a comment\n8\n\n");
    assert_usual_times("frametime\n16.667\n1234.5\n8\n");
    assert_usual_times("Frame time\nRun 2, \"ultra\n2024\n,,\nframe,frame_ms\n,ms\n---,---\n"
                       "0,16.667\n,,\n1,1234.5\n2,8\n");
    assert_times(read_text("My run, 2\n16,5\n"), "above line 2 as a title", 16.5);
}

TEST(separators_quotes_and_empty_cells_change_nothing)
{
    assert_usual_times("sep=;\nframe;frame_ms;;\n0;16,667;;\n1;1234,5;;\n2;8;;\n");
    assert_usual_times("\tframe\tframe_ms\n\t0\t16.667\n\t1\t1234.5\n\t2\t8\n");
    assert_usual_times("\"frame\",\"frame_ms\"\n\"0\",\"16,667\"\n1, \"1234,5\" \n2,  8  ,\n");
    assert_usual_times("note,frame_ms\n\"a \"\"b\"\",\r\nc\",16.667\n,1234.5\n,8\n");
    assert_usual_times("16,667;;\n\"1234,5\";;\n8;;\n");
}

TEST(numbers_read_in_any_country_s_spelling)
{
    assert_usual_times("16.667\n\"1,234.5\"\n8.\n");
    assert_usual_times("16,667\n1.234,5\n8 ms\n");
    assert_usual_times("Frame time, ms\n16,667\n1234,5\n8\n");
    assert_usual_times("16,667\n1\xE2\x80\xAF"
                       "234,500\n+8\n");
    assert_usual_times("16.667\n1'234.5\n8.000000000000000000000000001\n");
    assert_usual_times("1,6667E+01\n1,2345e3\n800E-2\n");
}

TEST(a_lone_mark_separates_thousands_when_the_file_s_decimal_mark_is_the_other)
{
    assert_times(read_text("16,5\n1.234\n"), "line 2: read \".\" as a thousands separator", 16.5,
                 1234);
    assert_times(read_text("fps;frametime\n59,9;16.667\n1.052,6;950\n"), "thousands", 16.667, 0.95);
}

TEST(captures_joined_end_to_end_read_as_one)
{
    assert_times(read_text(PRESENTMON "a,1,0x1,5,0\n\xEF\xBB\xBF" PRESENTMON "a,1,0x1,6,0\n"), NULL,
                 5, 6);
    assert_times(read_text("Frame, Time (ms)\n1,0\n2,5\nFrame, Time (ms)\n1,0\n2,6\n"), NULL, 5, 6);
}

TEST(a_total_added_under_the_rows_is_no_frame)
{
    assert_times(read_text("frame,frame_ms\n0,5\n1,6\nTotal,11\n"), "line 4 is a summary", 5, 6);
}

static size_t widen(unsigned char *to, const uint16_t *units, size_t width, bool big_endian)
{
    size_t size = 0;
    for (; *units; units++)
        for (size_t i = 0; i < width; i++)
            to[size++] = (unsigned char)((uint32_t)*units >> 8 * (big_endian ? width - 1 - i : i));
    return size;
}

TEST(utf16_and_utf32_read_in_either_order_with_or_without_a_mark)
{
    static const uint16_t table[] = u"\uFEFFApplication;FrameTime\r\n\u00F1\U0001F3AE;16,5\r\n";
    static const uint16_t list[] = u"\uFEFF8\n";
    unsigned char bytes[sizeof table * 2];
    for (int form = 0; form < 8; form++) {
        size_t width = form & 4 ? 4 : 2;
        capture frames = read_bytes(bytes, widen(bytes, table + (form & 1), width, form & 2), NULL);
        assert_string_equal(frames.name.process, "\xC3\xB1\xF0\x9F\x8E\xAE");
        assert_times(frames, NULL, 16.5);
        assert_times(read_bytes(bytes, widen(bytes, list + (form & 1), width, form & 2), NULL),
                     NULL, 8);
    }
}

TEST(a_latin1_name_becomes_utf8_and_can_be_chosen)
{
    static const char text[] = PRESENTMON "Espa\xF1"
                                          "a.exe,1,0x1,5,0\n";
    assert_times(read_bytes(text, strlen(text), "espa\xC3\xB1\x61"), NULL, 5);
}

TEST(a_line_end_split_between_two_reads_counts_once)
{
    for (int shift = 0; shift < 3; shift++) {
        FILE *file = lt_file_open(SCRATCH, "wb");
        assert_non_null(file);
        fprintf(file, "%*s", shift, "");
        for (int i = 0; i < 50000; i++)
            fputs("7\r\n", file);
        fputs("x\r\n", file);
        fclose(file);
        capture frames;
        assert_false(capture_read(&frames, SCRATCH, NULL));
        assert_contains(lt_error(), "line 50001:");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_marks_titles_and_blank_rows_change_nothing),
        cmocka_unit_test(separators_quotes_and_empty_cells_change_nothing),
        cmocka_unit_test(numbers_read_in_any_country_s_spelling),
        cmocka_unit_test(a_lone_mark_separates_thousands_when_the_file_s_decimal_mark_is_the_other),
        cmocka_unit_test(captures_joined_end_to_end_read_as_one),
        cmocka_unit_test(a_total_added_under_the_rows_is_no_frame),
        cmocka_unit_test(utf16_and_utf32_read_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(a_latin1_name_becomes_utf8_and_can_be_chosen),
        cmocka_unit_test(a_line_end_split_between_two_reads_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
