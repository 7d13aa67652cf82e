#include "gfx/screen.h"

TEST(a_rectangle_covers_exactly_its_pixels)
{
    lt_frame *frame = begin();
    lt_draw_rect(frame, (lt_rect){ 10, 20, 30, 5 }, RED);
    assert_true(finish(frame));
    assert_int_equal(count_pixels(RED), 150);
    assert_memory_equal(&(SDL_Rect[]){ ink_bounds() }, &((SDL_Rect){ 10, 20, 30, 5 }),
                        sizeof(SDL_Rect));
}

TEST(a_rectangle_far_larger_than_the_screen_fills_it)
{
    lt_frame *frame = begin();
    lt_draw_rect(frame, (lt_rect){ -1e12f, -1e12f, 2e12f, 2e12f }, RED);
    finish(frame);
    assert_int_equal(count_pixels(RED), SCREEN_WIDTH * SCREEN_HEIGHT);
}

TEST(a_gradient_keeps_its_slope_when_half_is_off_the_screen)
{
    lt_frame *frame = begin();
    lt_draw_gradient(frame, (lt_rect){ 0, -128, 10, 256 }, RED, BLUE);
    finish(frame);
    assert_pixel(5, 0, 0x7f0080ff);
    assert_pixel(5, 127, BLUE);
}

TEST(a_circle_has_its_area_and_moves_by_parts_of_a_pixel)
{
    for (int step = 0; step < 5; step++) {
        float x = 60 + (float)step / 5;
        lt_frame *frame = begin();
        lt_draw_circle(frame, (lt_vec2){ x, 64 }, 20, LT_WHITE);
        finish(frame);
        assert_near(ink(), LT_PI * 400, 10);
        assert_near(ink_center().x, x, 0.03);
        int partly = SCREEN_WIDTH * SCREEN_HEIGHT - count_pixels(LT_WHITE) - count_pixels(LT_BLACK);
        assert_in_range(partly, 100, 140);
    }
}

TEST(a_translucent_shape_has_no_cracks_or_overlaps)
{
    lt_frame *frame = begin();
    lt_draw_rounded(frame, (lt_rect){ 10.3f, 10.6f, 200, 100 }, 30, 0xffffff80);
    finish(frame);
    for (int y = 22; y < 99; y++) {
        for (int x = 22; x < 199; x++)
            assert_pixel(x, y, 0x808080ff);
    }
    assert_pixel(13, 13, LT_BLACK);
}

TEST(rings_and_borders_lie_inside_their_edge)
{
    lt_frame *frame = begin();
    lt_draw_ring(frame, (lt_vec2){ 64, 64 }, 40, 5, LT_WHITE);
    finish(frame);
    assert_near(ink(), LT_PI * (1600 - 1225), 8);
    assert_int_equal(ink_bounds().w, 80);

    frame = begin();
    lt_draw_border(frame, (lt_rect){ 10, 10, 40, 30 }, 0, 2, LT_WHITE);
    finish(frame);
    assert_near(ink(), 1200 - 36 * 26, 2);
    assert_pixel(30, 11, LT_WHITE);
    assert_pixel(30, 12, LT_BLACK);
}

TEST(a_glow_fades_steadily_to_nothing)
{
    lt_frame *frame = begin();
    lt_draw_glow(frame, (lt_rect){ 60, 60, 8, 8 }, 4, 30, LT_WHITE);
    finish(frame);
    assert_pixel(64, 64, LT_WHITE);
    for (int x = 68; x < 90; x++)
        assert_true(pixel(x, 64) > pixel(x + 1, 64));
    assert_pixel(99, 64, LT_BLACK);
}

TEST(a_line_has_its_width_at_every_angle_and_a_thin_one_is_fainter)
{
    const float widths[] = { 0.5f, 1, 6 };
    for (int i = 0; i < 24; i++) {
        float width = widths[i % 3];
        lt_vec2 from = { 64.3f, 64.1f };
        lt_frame *frame = begin();
        lt_draw_line(frame, from, lt_add2(from, lt_scale2(lt_direction2((float)i * 0.27f), 50)),
                     width, LT_WHITE);
        finish(frame);
        assert_near(ink() / (50 * width + LT_PI * width * width / 4), 1, 0.04);
    }
}

TEST(a_concave_polygon_is_filled_whichever_way_it_winds)
{
    const lt_vec2 cup[] = { { 10, 10 }, { 30, 10 }, { 30, 60 }, { 70, 60 }, { 70, 10 },
                            { 90, 10 }, { 90, 80 }, { 50, 80 }, { 10, 80 }, { 10, 10 } };
    for (int turn = 0; turn < 20; turn++) {
        lt_vec2 points[10];
        for (int i = 0; i < 10; i++)
            points[i] = cup[(turn < 10 ? turn + i : turn - i) % 10];
        lt_frame *frame = begin();
        lt_draw_polygon(frame, points, 10, 0xffffff80);
        finish(frame);
        assert_near(ink() * 255 / 128, 80 * 70 - 40 * 50, 10);
        assert_pixel(50, 30, LT_BLACK);
    }
}

TEST(a_translucent_path_is_even_at_its_corners)
{
    const lt_vec2 points[] = { { 20, 20 }, { 80, 20 }, { 80, 80 }, { 20, 80 } };
    lt_frame *frame = begin();
    lt_draw_path(frame, points, 4, true, 6, 0xffffff80);
    finish(frame);
    assert_near(ink() * 255 / 128, 240 * 6, 8);
    assert_pixel(80, 20, 0x808080ff);
    frame = begin();
    lt_draw_path(frame, points, 4, false, 6, LT_WHITE);
    finish(frame);
    assert_pixel(20, 50, LT_BLACK);
    assert_pixel(50, 80, LT_WHITE);
}

TEST(an_outline_follows_its_collision_shape_one_pixel_wide)
{
    const lt_vec2 corners[] = { { -20, -10 }, { -20, 10 }, { 20, 10 } };
    lt_shape shapes[] = { lt_shape_box((lt_rect){ -20, -10, 40, 20 }),
                          lt_shape_circle((lt_vec2){ 0, 0 }, 20),
                          lt_shape_capsule((lt_vec2){ -15, 0 }, (lt_vec2){ 15, 0 }, 10),
                          lt_shape_polygon(corners, 3), lt_shape_polygon(corners, 3) };
    shapes[4].radius = 5;
    const float lengths[] = { 120, 125.7f, 122.8f, 104.7f, 136.1f };
    for (int i = 0; i < 5; i++) {
        lt_frame *frame = begin();
        lt_frame_set_camera(frame, &(lt_camera){ .zoom = 2 });
        lt_draw_body(frame,
                     &(lt_body){ .parts = &(lt_part){ .shape = shapes[i] }, .part_count = 1 },
                     LT_WHITE);
        finish(frame);
        assert_near(ink(), 2 * lengths[i], 6);
        assert_near(ink_bounds().w, 2 * lt_shape_bounds(shapes[i]).width + 2, 2);
    }
}

TEST(shapes_with_bad_numbers_draw_nothing)
{
    const float bad[] = { NAN, INFINITY, -INFINITY };
    lt_image image = plain_image(4, 4, RED);
    lt_frame *frame = begin();
    for (int i = 0; i < 3; i++) {
        lt_vec2 at = { bad[i], 5 }, good = { 9, 9 }, points[] = { good, { 50, 9 }, at };
        const lt_rect rects[] = { { bad[i], 0, 9, 9 }, { 0, 0, 9, bad[i] }, { 9, 9, -5, 5 } };
        for (int r = 0; r < 3; r++) {
            lt_draw_rect(frame, rects[r], RED);
            lt_draw_rounded(frame, rects[r], 2, RED);
            lt_draw_border(frame, rects[r], 0, 1, RED);
            lt_draw_glow(frame, rects[r], 2, 5, RED);
            lt_draw_tile(frame, image, WHOLE, rects[r], 0, 0);
        }
        lt_draw_circle(frame, at, 9, RED);
        lt_draw_circle(frame, good, bad[i], RED);
        lt_draw_line(frame, good, at, 2, RED);
        lt_draw_path(frame, points, 3, true, 2, RED);
        lt_draw_polygon(frame, points, 3, RED);
        lt_draw_image(frame, image, at);
        lt_draw_sprite(frame, &(lt_sprite){ .image = image, .angle = bad[i] });
        lt_draw_sprite(frame, &(lt_sprite){ .image = image, .scale = bad[i] });
        lt_draw_backdrop(frame, &(lt_backdrop){ .image = image, .at = at, .repeat_x = true });
        lt_draw_text(frame, NULL, at, "text");
        lt_draw_text(frame, &(lt_text_style){ .size = bad[i] }, good, "text");
    }
    lt_draw_polygon(frame, NULL, 0, RED);
    lt_draw_shape(frame, (lt_shape){ 0 }, RED);
    finish(frame);
    assert_near(ink(), 0, 0);
}

TEST(a_polygon_past_the_limit_is_reported_once)
{
    static const lt_vec2 points[LT_MAX_DRAWN_POLYGON_POINTS + 1];
    for (int i = 0; i < 3; i++) {
        lt_frame *frame = begin();
        lt_draw_polygon(frame, points, LT_MAX_DRAWN_POLYGON_POINTS + 1, RED);
        assert_false(finish(frame));
    }
    assert_contains(lt_error(), "1024 points");
    assert_int_equal(log_lines, 1);
}

static int pixels_brighter_than(lt_color level)
{
    int count = 0;
    for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++)
        count += pixel(i % SCREEN_WIDTH, i / SCREEN_WIDTH) >> 24 > level;
    return count;
}

TEST(a_dense_translucent_trail_covers_what_its_two_sides_do)
{
    lt_vec2 trail[64];
    for (int i = 0; i < 64; i++)
        trail[i] =
            (lt_vec2){ 100.3f + 2 * fminf((float)i, 31), 20.6f + 2 * fmaxf((float)i - 31, 0) };
    lt_frame *frame = begin();
    lt_draw_path(frame, trail, 64, false, 12, 0xffffff80);
    finish(frame);
    assert_int_equal(pixels_brighter_than(130), 0);
    assert_near(ink() * 255 / 128, (62 + 64 + 1) * 12, 8);
    assert_pixel(167, 15, 0x808080ff);
    assert_pixel(159, 23, 0x808080ff);
}

/* Sharp turns, short sides, crossings, slivers and spikes, partly off the screen. */
TEST(no_translucent_path_or_polygon_blends_a_pixel_twice)
{
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < 240; i++) {
        lt_vec2 points[200], middle = { i % 5 ? 128 : -4, 64 };
        int count = i % 40 ? 3 + i % 13 : 200;
        bool is_polygon = i % 3 == 0;
        for (int j = 0; j < count; j++) {
            float angle = is_polygon ? (float)j / (float)count : lt_random_float(&random, 0, 1);
            float radius = (i % 7 ? 90.0f : 8.0f) * lt_random_float(&random, 0, 1) + 0.2f;
            points[j] = lt_add2(middle, lt_scale2(lt_direction2(2 * LT_PI * angle), radius));
        }
        double inks[2];
        for (int is_faint = 0; is_faint < 2; is_faint++) {
            lt_frame *frame = begin();
            lt_color color = !is_faint ? LT_WHITE : i % 2 ? 0xffffff80 : 0x808080ff;
            lt_frame_set_blend(frame, color == 0x808080ff ? LT_BLEND_ADD : LT_BLEND_NORMAL);
            if (is_polygon)
                lt_draw_polygon(frame, points, (size_t)count, color);
            else
                lt_draw_path(frame, points, (size_t)count, i % 4 == 0, (float)(i % 11), color);
            assert_true(finish(frame));
            inks[is_faint] = ink();
        }
        assert_int_equal(pixels_brighter_than(130), 0);
        if (i % 7 && count < 200) /* it covers what the opaque one does */
            assert_near(inks[1] * 255 / 128, inks[0], inks[0] * 0.05 + 30);
    }
}

TEST(no_translucent_round_shape_blends_a_pixel_twice)
{
    for (int i = 0; i < 60; i++) {
        float radius = (float)(i % 5) * 4.3f, width = (float)(i % 12) * 2.1f;
        lt_frame *frame = begin();
        lt_draw_border(frame, (lt_rect){ 5.3f, 5.6f, 60, 30 }, radius, width, 0xffffff80);
        lt_draw_ring(frame, (lt_vec2){ 100.2f, 30 }, radius, width, 0xffffff80);
        lt_draw_line(frame, (lt_vec2){ 30, 90 }, (lt_vec2){ 30 + radius, 93 }, width, 0xffffff80);
        lt_draw_glow(frame, (lt_rect){ 170, 50, radius, 3 }, radius, width, 0xffffff80);
        finish(frame);
        assert_int_equal(pixels_brighter_than(130), 0);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_rectangle_covers_exactly_its_pixels),
        SCREEN_TEST(a_rectangle_far_larger_than_the_screen_fills_it),
        SCREEN_TEST(a_gradient_keeps_its_slope_when_half_is_off_the_screen),
        SCREEN_TEST(a_circle_has_its_area_and_moves_by_parts_of_a_pixel),
        SCREEN_TEST(a_translucent_shape_has_no_cracks_or_overlaps),
        SCREEN_TEST(rings_and_borders_lie_inside_their_edge),
        SCREEN_TEST(a_glow_fades_steadily_to_nothing),
        SCREEN_TEST(a_line_has_its_width_at_every_angle_and_a_thin_one_is_fainter),
        SCREEN_TEST(a_concave_polygon_is_filled_whichever_way_it_winds),
        SCREEN_TEST(a_translucent_path_is_even_at_its_corners),
        SCREEN_TEST(an_outline_follows_its_collision_shape_one_pixel_wide),
        SCREEN_TEST(shapes_with_bad_numbers_draw_nothing),
        SCREEN_TEST(a_polygon_past_the_limit_is_reported_once),
        SCREEN_TEST(a_dense_translucent_trail_covers_what_its_two_sides_do),
        SCREEN_TEST(no_translucent_path_or_polygon_blends_a_pixel_twice),
        SCREEN_TEST(no_translucent_round_shape_blends_a_pixel_twice),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
