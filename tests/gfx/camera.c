#include "support/test.h"

#include <latido/camera.h>

static const lt_vec2 screen = { 320, 180 };

TEST(following_covers_the_same_ground_at_any_tick_rate)
{
    for (int rate = 10; rate <= 1000; rate *= 10) {
        lt_camera camera = { 0 };
        for (int i = 0; i < rate; i++)
            lt_camera_follow(&camera, (lt_vec2){ 110, 5 }, (lt_vec2){ 10, 10 }, 0.5f,
                             1 / (float)rate);
        assert_near(camera.at.x, 75, 0.01);
        assert_near(camera.at.y, 0, 0);
    }
}

TEST(a_confined_view_stays_inside_or_is_centred)
{
    lt_camera camera = { .at = { -50, 999 }, .zoom = 2 };
    lt_camera_confine(&camera, screen, (lt_rect){ 0, 0, 1000, 60 });
    assert_near(camera.at.x, 80, 0);
    assert_near(camera.at.y, 30, 0);
}

TEST(a_shake_stays_within_its_strength_and_ends_still)
{
    lt_camera camera = { .at = { 5, 6 } }, still = camera;
    lt_camera_shake(&camera, 8, 0.5f);
    lt_camera_shake(&camera, 1, 9);
    float widest = 0;
    for (int i = 0; i < 31; i++) {
        lt_camera_update(&camera, 1.0f / 60);
        widest = fmaxf(widest, fmaxf(fabsf(camera.shake.x), fabsf(camera.shake.y)));
    }
    assert_near(widest, 7, 1);
    assert_memory_equal(&camera, &still, sizeof camera);
}

TEST(a_zoom_of_zero_interpolates_as_one)
{
    lt_camera before = { 0 }, now = { .at = { 8, 0 }, .zoom = 3, .shake = { 0, 4 } };
    lt_camera between = lt_camera_lerp(&before, &now, 0.25f);
    assert_near(between.at.x, 2, 0);
    assert_near(between.zoom, 1.5, 0);
    assert_near(between.shake.y, 1, 0);
}

TEST(points_convert_between_screen_and_world)
{
    lt_camera camera = { .at = { 100, 50 }, .zoom = 2, .shake = { 9, 9 } };
    lt_vec2 corner = lt_camera_to_world(&camera, screen, (lt_vec2){ 0, 180 });
    assert_near(corner.x, 20, 0);
    assert_near(corner.y, 95, 0);
    assert_near(lt_camera_to_screen(&camera, screen, corner).y, 180, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(following_covers_the_same_ground_at_any_tick_rate),
        cmocka_unit_test(a_confined_view_stays_inside_or_is_centred),
        cmocka_unit_test(a_shake_stays_within_its_strength_and_ends_still),
        cmocka_unit_test(a_zoom_of_zero_interpolates_as_one),
        cmocka_unit_test(points_convert_between_screen_and_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
