#include "base/probes.h"

/* Saves and replays store hashes, so these values can never change. */
TEST(the_hash_keeps_its_values)
{
    static const struct {
        uint64_t seed;
        size_t size;
        uint64_t hash;
    } pinned[] = {
        { 0, 0, 0x21827C248AF521D8 },
        { 0, 1, 0x721E217BBE517E70 },
        { 0, 8, 0x9D13886C246F2895 },
        { 0, 31, 0x6C7C6512BBC599DC },
        { 0, 32, 0x51D989F041595EBE },
        { 0, 33, 0xDC17723CB7322245 },
        { 0, 1000, 0x507C47C6A5D728ED },
        { 1, 0, 0x15EAC52A7EACD468 },
        { UINT64_MAX, 100, 0x86CCFC38F920A861 },
    };
    uint8_t bytes[1001];
    for (size_t offset = 0; offset < 2; offset++) { /* aligned, and not */
        for (size_t i = 0; i < 1000; i++)
            bytes[offset + i] = (uint8_t)(i * 37 + 200);
        for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++)
            assert_int_equal(lt_hash(pinned[i].seed, bytes + offset, pinned[i].size),
                             pinned[i].hash);
    }
    assert_int_equal(lt_hash(0, NULL, 0), pinned[0].hash);
}

TEST(any_flipped_bit_or_added_zero_changes_the_hash)
{
    uint8_t bytes[100] = { 0 };
    uint64_t hash = lt_hash(0, bytes, sizeof bytes);
    for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
        bytes[bit / 8] = (uint8_t)(1 << bit % 8);
        assert_int_not_equal(lt_hash(0, bytes, sizeof bytes), hash);
        bytes[bit / 8] = 0;
    }
    for (size_t size = 0; size < sizeof bytes; size++)
        assert_int_not_equal(lt_hash(0, bytes, size), hash);
}

TEST(an_error_can_quote_the_one_before)
{
    assert_false(lt_fail("no %s", "disk"));
    lt_fail("saving: %s", lt_error());
    assert_string_equal(lt_error(), "saving: no disk");
}

TEST(a_message_stays_one_line_of_plain_text)
{
    lt_fail("%s", "\x1b[2J\n\xc2\x9b\xe2\x80\xae \xff\xc0\x80 lặp 🏓 \xe1\xba");
    assert_string_equal(lt_error(), "?[2J??? ??? lặp 🏓 ?");
    const log_probe *log = watch_log();
    lt_log(LT_LOG_INFO, "a%cb", 7);
    assert_string_equal(log->last, "a?b");
    lt_set_log(NULL, NULL);
}

TEST(a_very_long_error_is_cut_short)
{
    lt_fail("%5000s", "x");
    assert_in_range(strlen(lt_error()), 1000, 4999);
}

TEST(the_log_hook_gets_the_level_and_the_line)
{
    const log_probe *log = watch_log();
    lt_fail("kept");
    lt_log(LT_LOG_WARNING, "%d lives", 3);
    lt_set_log(NULL, NULL);
    assert_int_equal(log->count, 1);
    assert_int_equal(log->level, LT_LOG_WARNING);
    assert_string_equal(log->last, "3 lives");
    assert_string_equal(lt_error(), "kept");
}

TEST(memory_is_zeroed_and_goes_through_the_hook)
{
    const memory_probe *memory = watch_memory(0);
    lt_free(memset(lt_alloc(25, 4), 1, 100));
    uint8_t *block = lt_alloc(25, 4), zeros[100] = { 0 };
    assert_memory_equal(block, zeros, sizeof zeros);
    void *empty = lt_alloc(0, 8);
    assert_non_null(empty);
    assert_int_equal(memory->live, 2);
    lt_free(block);
    lt_free(empty);
    lt_free(NULL);
    assert_int_equal(memory->live, 0);
    lt_set_allocator(NULL, NULL);
}

TEST(a_size_that_overflows_is_refused_without_asking)
{
    const memory_probe *memory = watch_memory(0);
    assert_null(lt_alloc(SIZE_MAX / 2 + 2, 2));
    assert_contains(lt_error(), "out of memory");
    assert_int_equal(memory->calls, 0);
    lt_set_allocator(NULL, NULL);
}

TEST(a_block_that_cannot_grow_is_kept)
{
    watch_memory(2);
    int *block = lt_alloc(1, sizeof *block);
    *block = 42;
    assert_null(lt_realloc(block, 1000, sizeof *block));
    block = lt_realloc(block, 1000, sizeof *block);
    assert_int_equal(*block, 42);
    lt_free(block);
    lt_set_allocator(NULL, NULL);
}

TEST(every_character_survives_utf8)
{
    for (uint32_t c = 1; c <= 0x110000; c++) {
        char bytes[5] = { 0 };
        const char *at = bytes, *end = bytes + lt_utf8_encode(c, bytes);
        bool is_character = c < 0xd800 || (c > 0xdfff && c < 0x110000);
        assert_true(lt_utf8_next(&at) == (is_character ? c : 0xfffd) && at == end);
        assert_true(lt_utf8_next(&at) == 0 && at == end);
    }
}

TEST(broken_utf8_loses_no_good_character)
{
    const uint32_t bad = LT_UTF8_INVALID;
    const char *text = "\xff\xe2\x82y\xc0\xaf\xed\xa0\x80\xf4\x90\xc3\xa9\xf0\x9f";
    const uint32_t expected[] = { bad, bad, 'y', bad, bad, bad, bad, bad, bad, bad, 0xe9, bad, 0 };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_int_equal(lt_utf8_next(&text), expected[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_keeps_its_values),
        cmocka_unit_test(any_flipped_bit_or_added_zero_changes_the_hash),
        cmocka_unit_test(an_error_can_quote_the_one_before),
        cmocka_unit_test(a_message_stays_one_line_of_plain_text),
        cmocka_unit_test(a_very_long_error_is_cut_short),
        cmocka_unit_test(the_log_hook_gets_the_level_and_the_line),
        cmocka_unit_test(memory_is_zeroed_and_goes_through_the_hook),
        cmocka_unit_test(a_size_that_overflows_is_refused_without_asking),
        cmocka_unit_test(a_block_that_cannot_grow_is_kept),
        cmocka_unit_test(every_character_survives_utf8),
        cmocka_unit_test(broken_utf8_loses_no_good_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
