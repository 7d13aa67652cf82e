#include "gfx/screen.h"

static const lt_color corners[] = { RED, GREEN, BLUE, LT_WHITE };

static lt_frame *begin_sharp(void)
{
    return begin_with((lti_frame_desc){ .pixel_art = true });
}

TEST(all_eight_flips_are_as_in_tiled)
{
    lt_image image = image_of(2, 2, corners);
    lt_frame *frame = begin_sharp();
    for (unsigned flip = 0; flip < 8; flip++) {
        float x = (float)flip * 8;
        lt_draw_tile(frame, image, WHOLE, (lt_rect){ x, 0, 8, 8 }, flip, 0);
        lt_draw_sprite(frame,
                       &(lt_sprite){ .image = image, .at = { x, 8 }, .scale = 4, .flip = flip });
    }
    finish(frame);
    for (int flip = 0; flip < 8; flip++) {
        for (int i = 0; i < 4; i++) {
            int x = i % 2, y = i / 2;
            int to_x = (flip & LT_FLIP_DIAGONAL ? y : x) ^ (flip & LT_FLIP_X ? 1 : 0);
            int to_y = (flip & LT_FLIP_DIAGONAL ? x : y) ^ (flip & LT_FLIP_Y ? 1 : 0);
            assert_pixel(flip * 8 + to_x * 7, to_y * 7, corners[i]);
            assert_pixel(flip * 8 + to_x * 7, 8 + to_y * 7, corners[i]);
        }
    }
}

TEST(a_sprite_turns_clockwise_about_its_origin)
{
    lt_image image = image_of(2, 2, corners);
    lt_frame *frame = begin_sharp();
    lt_draw_sprite(frame, &(lt_sprite){ .image = image,
                                        .at = { 50, 50 },
                                        .origin = { 0, 1 },
                                        .size = { 20, 10 },
                                        .angle = LT_PI / 2 });
    finish(frame);
    assert_pixel(59, 50, RED);
    assert_pixel(59, 69, GREEN);
    assert_pixel(50, 50, BLUE);
    assert_int_equal(count_pixels(LT_WHITE), 50);
}

TEST(pixel_art_keeps_its_shape_wherever_it_is_at_a_scale_of_one_and_a_half)
{
    lt_color stripes[16 * 16];
    for (int i = 0; i < 16 * 16; i++)
        stripes[i] = LT_RGB(i % 16 * 16, i / 16 * 16, 255);
    plain_image(301, 3, RED); /* so that it does not lie at a round place in the atlas */
    lt_image image = image_of(16, 16, stripes);
    lt_frame *frame = begin_sharp();
    for (int i = 0; i < 50; i++) {
        int x = i % 10 * 25, y = i / 10 * 25;
        lt_rect rect = { (float)x, (float)y, 24, 24 };
        if (i % 2)
            lt_draw_tile(frame, image, WHOLE, rect, 0, 0);
        else
            lt_draw_sprite(frame,
                           &(lt_sprite){ .image = image, .at = { rect.x, rect.y }, .scale = 1.5f });
    }
    finish(frame);
    for (int y = 0; y < 125; y++) {
        for (int x = 0; x < 250; x++) {
            if (x % 25 < 24 && y % 25 < 24)
                assert_pixel(x, y, stripes[(y % 25 * 2 + 1) / 3 * 16 + (x % 25 * 2 + 1) / 3]);
        }
    }
}

TEST(one_texel_stretched_into_a_bar_shows_nothing_of_its_neighbour)
{
    lt_image image = image_of(2, 2, corners);
    lt_frame *frame = begin_sharp();
    lt_draw_tile(frame, image, (lt_rect){ 0, 0, 1, 1 }, (lt_rect){ -900, 0, 1000, 10 }, 0, 0);
    finish(frame);
    assert_int_equal(count_pixels(RED), 1000);
}

TEST(a_tint_multiplies_and_black_faded_out_is_invisible)
{
    lt_image image = plain_image(4, 4, 0xff8040ff);
    lt_frame *frame = begin();
    lt_draw_sprite(frame, &(lt_sprite){ .image = image, .tint = 0x80ffff80 });
    lt_draw_sprite(frame, &(lt_sprite){ .image = image, .tint = lt_color_fade(LT_BLACK, 0) });
    finish(frame);
    assert_pixel(1, 1, 0x404020ff);
}

TEST(the_colour_of_clear_pixels_does_not_bleed)
{
    lt_image image = image_of(2, 1, (lt_color[]){ RED, 0x00ff0000 });
    lt_frame *frame = begin();
    lt_draw_sprite(frame, &(lt_sprite){ .image = image, .scale = 20 });
    finish(frame);
    for (int x = 0; x < 40; x++)
        assert_int_equal(pixel(x, 5) >> 16 & 255, 0);
    assert_in_range(pixel(20, 5) >> 24, 110, 140);
}

/* A green cell in the middle of red ones. */
static lt_image make_tileset(void)
{
    lt_color colors[24][24];
    for (int i = 0; i < 24 * 24; i++)
        colors[i / 24][i % 24] = i / 24 / 8 == 1 && i % 24 / 8 == 1 ? GREEN : RED;
    return image_of(24, 24, colors[0]);
}

TEST(tiles_show_no_seam_at_any_zoom_or_scroll)
{
    lt_image tileset = make_tileset();
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < 80; i++) {
        lt_camera camera = { .zoom = i < 8 ? 1 : lt_random_float(&random, 0.6f, 7) };
        camera.at.x = i < 8 ? (float)i / 8 : lt_random_float(&random, -20000, 20000);
        camera.at.y = lt_random_float(&random, -500, 500);
        float offset = i % 4 < 2 ? 0 : lt_random_float(&random, 0, 8);
        lt_frame *frame = begin_with((lti_frame_desc){ .pixel_art = i % 2 });
        lt_frame_set_camera(frame, &camera);
        lt_rect view = lt_frame_view(frame);
        for (int row = (int)(view.y / 8) - 2; (float)row * 8 < view.y + view.height; row++) {
            for (int column = (int)(view.x / 8) - 2; (float)column * 8 < view.x + view.width;
                 column++) {
                lt_rect rect = { offset + (float)column * 8, offset + (float)row * 8, 8, 8 };
                lt_draw_tile(frame, tileset, (lt_rect){ 8, 8, 8, 8 }, rect, (unsigned)column & 7,
                             0);
            }
        }
        finish(frame);
        for (int at = 0; at < SCREEN_WIDTH * SCREEN_HEIGHT; at++)
            assert_pixel(at % SCREEN_WIDTH, at / SCREEN_WIDTH, GREEN);
    }
}

TEST(a_cell_of_a_sheet_shows_nothing_of_its_neighbours)
{
    lt_image sheet = make_tileset();
    lt_frame *frame = begin();
    for (int i = 0; i < 60; i++) {
        int column = i % 10, row = i / 10;
        lt_draw_sprite(
            frame,
            &(lt_sprite){ .image = sheet,
                          .at = { (float)column * 24.25f, (float)row * 20.5f },
                          .source = lt_sheet_cell(
                              &(lt_sheet){ .cell_width = 8, .cell_height = 8, .columns = 3 }, 4),
                          .scale = 1 + (float)row * 0.3f,
                          .angle = (float)(i % 3),
                          .filter = i % 2 ? LT_FILTER_SHARP : LT_FILTER_SMOOTH });
    }
    finish(frame);
    assert_near(ink(), 0, 0.1);
    assert_true(count_pixels(GREEN) > 5000);
}

TEST(pixel_art_stays_crisp_and_scrolls_by_the_windows_pixels)
{
    lt_image image = image_of(2, 2, corners);
    for (int step = 0; step < 8; step++) {
        lt_frame *frame = begin_with((lti_frame_desc){ .size = { 64, 32 }, .pixel_art = true });
        lt_frame_set_camera(frame, &(lt_camera){ .at = { (float)step / 4, 0.37f } });
        lt_draw_image(frame, image, (lt_vec2){ 0, 0 });
        finish(frame);
        assert_int_equal(ink_bounds().x, 128 - step);
        for (int i = 0; i < 4; i++)
            assert_int_equal(count_pixels(corners[i]), 16);
    }
}

TEST(a_backdrop_repeats_and_moves_by_its_parallax)
{
    lt_color stripe[16] = { RED };
    lt_backdrop backdrop = { .image = image_of(16, 1, stripe),
                             .parallax = { 0.25f, 1 },
                             .repeat_x = true };
    lt_frame *frame = begin_sharp();
    lt_frame_set_camera(frame, &(lt_camera){ .at = { 1612, 10 } });
    lt_draw_backdrop(frame, &backdrop);
    finish(frame);
    assert_int_equal(count_pixels(RED), 16);
    assert_pixel(128 - 3, 54, RED);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(all_eight_flips_are_as_in_tiled),
        SCREEN_TEST(a_sprite_turns_clockwise_about_its_origin),
        SCREEN_TEST(pixel_art_keeps_its_shape_wherever_it_is_at_a_scale_of_one_and_a_half),
        SCREEN_TEST(one_texel_stretched_into_a_bar_shows_nothing_of_its_neighbour),
        SCREEN_TEST(a_tint_multiplies_and_black_faded_out_is_invisible),
        SCREEN_TEST(the_colour_of_clear_pixels_does_not_bleed),
        SCREEN_TEST(tiles_show_no_seam_at_any_zoom_or_scroll),
        SCREEN_TEST(a_cell_of_a_sheet_shows_nothing_of_its_neighbours),
        SCREEN_TEST(pixel_art_stays_crisp_and_scrolls_by_the_windows_pixels),
        SCREEN_TEST(a_backdrop_repeats_and_moves_by_its_parallax),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
