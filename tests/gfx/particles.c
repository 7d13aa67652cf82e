#include "gfx/screen.h"

static void show_after(float seconds, int frames)
{
    for (int i = 0; i < frames; i++) {
        lt_frame *frame = begin_with((lti_frame_desc){ .dt = seconds / (float)frames });
        lt_draw_particles(frame, 0);
        assert_true(finish(frame));
    }
}

TEST(a_particle_takes_the_same_path_at_any_frame_rate)
{
    lt_burst burst = { .at = { 20, 20 },
                       .count = 1,
                       .life_seconds = 4,
                       .size = 10,
                       .end_size = 10,
                       .end_color = LT_WHITE,
                       .gravity = { 0, 100 },
                       .velocity = { 100, 0 } };
    for (int i = 0; i < 4; i++) {
        burst.drag = i < 2 ? 0 : 2;
        lt_particles_clear(gfx);
        assert_true(lt_particles_emit(gfx, &burst));
        show_after(1, i % 2 ? 40 : 1);
        assert_near(ink_center().x, i < 2 ? 120 : 63.23, 0.1);
        assert_near(ink_center().y, i < 2 ? 70 : 48.38, 0.1);
    }
}

TEST(particles_hold_still_in_a_pause_then_fade_and_die)
{
    lt_particles_emit(gfx, &(lt_burst){ .at = { 128, 64 }, .count = 200, .speed = 80 });
    show_after(0.3f, 1);
    uint64_t before = picture_hash();
    double bright = ink();
    show_after(0, 3);
    assert_int_equal(picture_hash(), before);
    show_after(0.4f, 1);
    assert_in_range(lt_particles_count(gfx), 90, 150);
    assert_true(ink() > 0 && ink() < bright / 4);
    lti_particles_advance(gfx, 0.31f);
    assert_int_equal(lt_particles_count(gfx), 0);
}

TEST(a_fan_points_the_way_it_is_asked_to)
{
    lt_particles_emit(
        gfx,
        &(lt_burst){
            .at = { 128, 10 }, .count = 200, .speed = 400, .angle = LT_PI / 2, .spread = 0.4f });
    show_after(0.25f, 1);
    assert_in_range(ink_bounds().y, 32, 40);
    assert_in_range(ink_bounds().w, 30, 46);
}

TEST(only_the_group_asked_for_is_drawn_and_with_its_image)
{
    lt_burst burst = { .at = { 20, 20 }, .count = 1, .size = 8, .image = plain_image(4, 2, GREEN) };
    lt_particles_emit(gfx, &burst);
    burst.group = 1;
    burst.at.x = 50;
    lt_particles_emit(gfx, &burst);
    show_after(0, 1);
    assert_int_equal(count_pixels(GREEN), 32);
}

TEST(a_burst_past_the_limit_is_refused_whole)
{
    assert_true(lt_particles_emit(gfx, &(lt_burst){ .count = LT_MAX_PARTICLES - 1 }));
    assert_false(lt_particles_emit(gfx, &(lt_burst){ .count = 2 }));
    assert_contains(lt_error(), "65536");
    assert_false(lt_particles_emit(gfx, &(lt_burst){ .count = -1 }));
    assert_int_equal(lt_particles_count(gfx), LT_MAX_PARTICLES - 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_particle_takes_the_same_path_at_any_frame_rate),
        SCREEN_TEST(particles_hold_still_in_a_pause_then_fade_and_die),
        SCREEN_TEST(a_fan_points_the_way_it_is_asked_to),
        SCREEN_TEST(only_the_group_asked_for_is_drawn_and_with_its_image),
        SCREEN_TEST(a_burst_past_the_limit_is_refused_whole),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
