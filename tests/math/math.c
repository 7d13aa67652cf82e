#include "support/test.h"

#include <latido/math.h>
#include <latido/sheet.h>

TEST(sine_and_cosine_are_within_a_millionth_up_to_ten_thousand)
{
    for (int i = -500000; i <= 500000; i++) {
        float angle = (float)i * 0.02f;
        assert_near(lt_sin(angle), sin((double)angle), 1e-7);
        assert_near(lt_cos(angle), cos((double)angle), 1e-7);
    }
}

TEST(atan2_is_within_a_millionth_at_every_scale)
{
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < 200000; i++) {
        float x = lt_random_float(&random, -1, 1);
        float y = lt_random_float(&random, -1, 1);
        y = ldexpf(y, lt_random_int(&random, -20, 20));
        assert_near(lt_atan2(y, x), atan2((double)y, (double)x), 3e-7);
    }
}

TEST(meaningless_angles_give_numbers)
{
    assert_near(lt_sin(NAN), 0, 0);
    assert_near(lt_cos(INFINITY), 1, 0);
    assert_near(lt_atan2(0, 0), 0, 0);
    assert_near(lt_atan2(NAN, 1), 0, 0);
    assert_near(lt_atan2(INFINITY, -INFINITY), 0.75 * M_PI, 1e-6);
    assert_near(lt_atan2(0, -1), M_PI, 1e-6);
}

TEST(angles_interpolate_the_short_way_round)
{
    assert_near(lt_lerp_angle(3, -3, 0.5f), M_PI, 1e-6);
    assert_near(lt_lerp_angle(0.5f, 1.5f, 0.25f), 0.75, 1e-6);
}

TEST(vectors_normalize_at_any_size_and_turn_clockwise)
{
    assert_near(lt_normalize2((lt_vec2){ 3e30f, 4e30f }).x, 0.6, 1e-6);
    assert_near(lt_normalize2((lt_vec2){ 3e-30f, 4e-30f }).y, 0.8, 1e-6);
    assert_near(lt_length2(lt_normalize2((lt_vec2){ NAN, 1 })), 0, 0);
    assert_near(lt_length2(lt_normalize2((lt_vec2){ 0, 0 })), 0, 0);
    assert_near(lt_rotate2((lt_vec2){ 2, 0 }, LT_PI / 2).y, 2, 1e-6);
}

TEST(the_generator_gives_the_published_splitmix64_sequence)
{
    lt_random random = { 0 };
    assert_int_equal(lt_random_bits(&random), 0xE220A839);
    assert_int_equal(lt_random_bits(&random), 0x6E789E6A);
    assert_int_equal(lt_random_seed(0).state, 0xE220A8397B1DCDAF);
}

TEST(random_numbers_fill_their_range_evenly_and_stay_inside)
{
    lt_random random = lt_random_seed(7);
    int counts[6] = { 0 };
    for (int i = 0; i < 60000; i++) {
        int32_t roll = lt_random_int(&random, -2, 3);
        assert_true(roll >= -2 && roll <= 3);
        counts[roll + 2]++;
        assert_true(lt_random_float(&random, 16777214.0f, 16777216.0f) < 16777216.0f);
    }
    for (int i = 0; i < 6; i++)
        assert_near(counts[i], 10000, 400);
    assert_int_equal(lt_random_int(&random, 5, 1), 5);
    assert_near(lt_random_float(&random, 5, 1), 5, 0);
}

TEST(animations_loop_stop_or_turn_back)
{
    const int expected[3][7] = { { 5, 6, 7, 5, 6, 7, 5 },
                                 { 5, 6, 7, 7, 7, 7, 7 },
                                 { 5, 6, 7, 6, 5, 6, 7 } };
    for (int mode = 0; mode < 3; mode++) {
        lt_animation animation = { 5, 3, 4, (lt_animation_mode)mode };
        for (int tick = -3; tick < 28; tick++)
            assert_int_equal(lt_animation_cell(&animation, tick), expected[mode][tick / 4]);
    }
    assert_int_equal(lt_animation_cell(&(lt_animation){ 0 }, 9), 0);
    lt_rect cell = lt_sheet_cell(&(lt_sheet){ 16, 8, 4, 1, 2 }, 6);
    assert_memory_equal(&cell, &((lt_rect){ 37, 11, 16, 8 }), sizeof cell);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sine_and_cosine_are_within_a_millionth_up_to_ten_thousand),
        cmocka_unit_test(atan2_is_within_a_millionth_at_every_scale),
        cmocka_unit_test(meaningless_angles_give_numbers),
        cmocka_unit_test(angles_interpolate_the_short_way_round),
        cmocka_unit_test(vectors_normalize_at_any_size_and_turn_clockwise),
        cmocka_unit_test(the_generator_gives_the_published_splitmix64_sequence),
        cmocka_unit_test(random_numbers_fill_their_range_evenly_and_stay_inside),
        cmocka_unit_test(animations_loop_stop_or_turn_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
