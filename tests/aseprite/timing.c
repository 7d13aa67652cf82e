/* Choosing a frame, on the core alone. */
#include "support/test.h"

#include <latido/flipbook.h>

static const lt_flipbook_frame frames[] = { { .duration_ms = 100 },
                                            { .duration_ms = 50 },
                                            { .duration_ms = 17 },
                                            { .duration_ms = 200 },
                                            { .duration_ms = 1 } };

static lt_flipbook book_with(const lt_flipbook_tag *tag)
{
    return (lt_flipbook){ .frames = frames, .frame_count = 5, .tags = tag, .tag_count = 1 };
}

static void assert_plays(lt_flipbook_tag tag, const char *expected)
{
    tag.name = "it";
    lt_flipbook book = book_with(&tag);
    int64_t ms = 0;
    for (const char *at = expected; *at; at++) {
        for (int i = 0; i < frames[*at - '0'].duration_ms; i++)
            assert_int_equal(lt_flipbook_frame_at(&book, "it", ms++, 1000), *at - '0');
    }
    assert_int_equal(lt_flipbook_ticks(&book, "it", 1000), ms);
    for (int i = 0; i < 1000; i++) {
        int after = lt_flipbook_frame_at(&book, "it", ms + i, 1000);
        assert_int_equal(after, tag.repeat ? expected[strlen(expected) - 1] - '0'
                                           : lt_flipbook_frame_at(&book, "it", i, 1000));
    }
}

TEST(a_tag_without_a_count_goes_round_in_each_direction)
{
    assert_plays((lt_flipbook_tag){ .first = 1, .last = 4 }, "1234");
    assert_plays((lt_flipbook_tag){ .first = 1, .last = 4, .reverse = true }, "4321");
    assert_plays((lt_flipbook_tag){ .last = 3, .ping_pong = true }, "012321");
    assert_plays((lt_flipbook_tag){ .last = 3, .ping_pong = true, .reverse = true }, "321012");
    assert_plays((lt_flipbook_tag){ .last = 1, .ping_pong = true }, "01");
    assert_plays((lt_flipbook_tag){ .first = 2, .last = 2, .ping_pong = true }, "2");
}

TEST(a_count_is_of_passes_and_the_last_frame_stays)
{
    assert_plays((lt_flipbook_tag){ .last = 2, .repeat = 2 }, "012012");
    assert_plays((lt_flipbook_tag){ .last = 2, .repeat = 1, .reverse = true }, "210");
    const char *bounces[] = { "012", "01210", "0121012", "012101210" };
    for (int i = 0; i < 4; i++)
        assert_plays((lt_flipbook_tag){ .last = 2, .repeat = i + 1, .ping_pong = true },
                     bounces[i]);
    assert_plays((lt_flipbook_tag){ .last = 2, .repeat = 2, .ping_pong = true, .reverse = true },
                 "21012");
    assert_plays((lt_flipbook_tag){ .repeat = 3, .ping_pong = true }, "000");
}

TEST(frames_do_not_drift_where_a_tick_is_no_whole_number_of_milliseconds)
{
    lt_flipbook_tag tag = { .name = "it", .last = 1 };
    lt_flipbook book = book_with(&tag);
    const int64_t years = INT64_C(9) * 1000000000;
    assert_int_equal(lt_flipbook_ticks(&book, "it", 0), 9);
    assert_int_equal(lt_flipbook_ticks(&book, NULL, 60), 23); /* 368 ms is 22.08 ticks */
    for (int tick = 0; tick < 9; tick++)
        assert_int_equal(lt_flipbook_frame_at(&book, "it", years + tick, 60), tick >= 6);
    assert_int_equal(lt_flipbook_frame_at(&book, "it", -7, 60), 0);
    assert_in_range(lt_flipbook_frame_at(&book, "it", INT64_MAX, 1), 0, 1);
}

TEST(what_is_not_there_is_said_so)
{
    lt_flipbook_tag tag = { .name = "it" };
    lt_flipbook book = book_with(&tag);
    assert_int_equal(lt_flipbook_frame_at(&book, "It", 0, 60), -1);
    assert_int_equal(lt_flipbook_frame_at(NULL, NULL, 0, 60), -1);
    assert_int_equal(lt_flipbook_ticks(&book, "It", 60), 0);
    assert_null(lt_flipbook_slice_at(&book, "box", -1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tag_without_a_count_goes_round_in_each_direction),
        cmocka_unit_test(a_count_is_of_passes_and_the_last_frame_stays),
        cmocka_unit_test(frames_do_not_drift_where_a_tick_is_no_whole_number_of_milliseconds),
        cmocka_unit_test(what_is_not_there_is_said_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
