/* Where a picture's pixels land, and that they hold still. */
#include "gfx/screen.h"

static lt_frame *begin_sharp(void)
{
    return begin_with((lti_frame_desc){ .pixel_art = true });
}

#ifdef WRAPS_GEOMETRY
/* WebGL 1 draws black where SDL wraps a texture whose sides are not powers of two, and SDL wraps if
 * a coordinate is outside 0 to 1. Every test here is held to that. */
/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
__typeof__(SDL_RenderGeometryRaw) __real_SDL_RenderGeometryRaw, __wrap_SDL_RenderGeometryRaw;

bool __wrap_SDL_RenderGeometryRaw(SDL_Renderer *to, SDL_Texture *texture, const float *xy,
                                  int xy_stride, const SDL_FColor *color, int color_stride,
                                  const float *uv, int uv_stride, int count, const void *indices,
                                  int index_count, int index_size)
{
    for (int i = 0; texture && i < 2 * count; i++)
        assert_true(uv[i] >= 0 && uv[i] <= 1);
    return __real_SDL_RenderGeometryRaw(to, texture, xy, xy_stride, color, color_stride, uv,
                                        uv_stride, count, indices, index_count, index_size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
#endif

TEST(a_canvas_or_large_image_of_an_odd_size_is_drawn_in_every_way)
{
    lt_image images[] = { plain_image(601, 41, GREEN), lt_canvas_create(gfx, 49, 23) };
    for (int i = 0; i < 8; i++) {
        lt_frame *frame = begin_with((lti_frame_desc){ .pixel_art = i & 2 });
        lt_frame_begin_canvas(frame, images[1], GREEN);
        lt_frame_end_canvas(frame);
        lt_image image = images[i & 1];
        lt_rect source = i & 4 ? (lt_rect){ 20, 10, 999, 999 } : WHOLE;
        lt_draw_tile(frame, image, source, (lt_rect){ 0, 0, 100, 50 }, LT_FLIP_X, 0);
        lt_draw_sprite(frame,
                       &(lt_sprite){ image, { 100, 0 }, .source = source, .size = { 9, 5 } });
        assert_true(finish(frame));
        assert_int_equal(count_pixels(GREEN), 5000 + 45);
    }
}

static void draw_resting(lt_frame *frame, int kind, lt_image image, lt_vec2 at)
{
    if (kind == 0)
        lt_draw_image(frame, image, at);
    else if (kind == 1)
        lt_draw_sprite(frame, &(lt_sprite){ .image = image, .at = at, .angle = LT_PI / 2 });
    else if (kind == 2)
        lt_draw_rect(frame, (lt_rect){ at.x, at.y, 3.3f, 3.3f }, RED);
    else if (kind == 3)
        lt_draw_circle(frame, at, 2, RED);
    else
        lt_draw_text(frame, &(lt_text_style){ .size = 6, .color = RED }, at, "H");
}

TEST(in_pixel_art_what_rests_keeps_its_place_among_the_tiles_as_the_camera_drifts)
{
    lt_image red = plain_image(4, 4, RED), green = plain_image(4, 4, GREEN);
    for (int kind = 0; kind < 10; kind++) {
        lt_vec2 first_gap = { 0, 0 };
        for (int step = 0; step < 12; step++) {
            lt_frame *frame =
                begin_with((lti_frame_desc){ .size = { 128, 64 }, .pixel_art = true });
            lt_frame_set_camera(frame, &(lt_camera){ .at = { 500 + 0.21f * (float)step, 8 },
                                                     .shake = { 0, 0.13f * (float)step },
                                                     .zoom = kind < 5 ? 1.5f : 1.37f });
            lt_draw_tile(frame, green, WHOLE, (lt_rect){ 480, 0, 4, 4 }, 0, 0);
            draw_resting(frame, kind % 5, red, (lt_vec2){ 500.5f, 7.3f });
            finish(frame);
            SDL_Rect tile = ink_bounds();
            lt_vec2 gap = lt_sub2(ink_center(), (lt_vec2){ (float)tile.x, (float)tile.y });
            first_gap = step ? first_gap : gap;
            assert_near(gap.x, first_gap.x, 0.02);
            assert_near(gap.y, first_gap.y, 0.02);
        }
    }
}

TEST(in_pixel_art_the_sky_and_a_followed_hero_hold_still)
{
    lt_image image = plain_image(4, 4, RED);
    for (int step = 0; step < 30; step++) {
        lt_vec2 hero = { 9000 + 0.173f * (float)step, 0.25f * (float)step };
        lt_frame *frame = begin_with((lti_frame_desc){ .size = { 128, 64 }, .pixel_art = true });
        lt_frame_set_camera(frame, &(lt_camera){ .at = hero });
        lt_draw_backdrop(frame, &(lt_backdrop){ .image = image, .at = { -20, -10 } });
        lt_draw_image(frame, image, hero);
        finish(frame);
        SDL_Rect bounds = ink_bounds();
        assert_memory_equal(&bounds, &((SDL_Rect){ 88, 44, 48, 28 }), sizeof bounds);
    }
}

static int largest_difference_between_halves(void)
{
    int largest = 0;
    for (int i = 0; i < SCREEN_HEIGHT * 128; i++) {
        lt_color a = pixel(i % 128, i / 128), b = pixel(i % 128 + 128, i / 128);
        for (int shift = 8; shift < 32; shift += 8)
            largest = SDL_max(largest, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    }
    return largest;
}

TEST(a_smooth_cell_looks_like_the_same_picture_on_its_own)
{
    lt_color alone[8 * 8], sheet[24 * 24];
    lt_random random = lt_random_seed(5);
    for (int i = 0; i < 24 * 24; i++)
        sheet[i] = lt_random_bits(&random) | 255;
    for (int i = 0; i < 8 * 8; i++)
        alone[i] = sheet[(i / 8 + 8) * 24 + i % 8 + 8];
    const lt_image images[] = { image_of(8, 8, alone), image_of(24, 24, sheet) };
    const lt_rect sources[] = { WHOLE, { 8, 8, 8, 8 } };
    const float scales[] = { 8, 1, 2.5f, 0.75f, 0.5f };
    for (unsigned i = 0; i < 15; i++) {
        lt_frame *frame = begin();
        float side = 8 * scales[i % 5];
        for (int half = 0; half < 2; half++) {
            lt_vec2 at = { 128 * (float)half + 63.75f, 40 };
            if (i < 5)
                lt_draw_tile(frame, images[half], sources[half],
                             (lt_rect){ at.x, at.y, side, side }, i, 0);
            else
                lt_draw_sprite(frame, &(lt_sprite){ images[half], at, .source = sources[half],
                                                    .scale = scales[i % 5], .flip = i % 8,
                                                    .angle = i < 10 ? 0 : LT_PI / 2 });
        }
        finish(frame);
        assert_true(ink() > 2);
        assert_in_range(largest_difference_between_halves(), 0, 4);
    }
}

/* White lines on black, an eighth of it, every eight pixels across or down. */
static lt_image make_lines(int width, int height, bool across)
{
    static lt_color colors[640 * 256];
    for (int i = 0; i < width * height; i++)
        colors[i] = (across ? i % width : i / width) % 8 ? LT_BLACK : LT_WHITE;
    return image_of(width, height, colors);
}

static void assert_grey_middle(void)
{
    int sum = 0;
    for (int i = 0; i < 100; i++)
        sum += (int)(pixel(123 + i % 10, 59 + i / 10) >> 24);
    assert_in_range(sum / 100, 26, 38);
}

TEST(a_shrunken_picture_keeps_its_brightness_as_it_drifts)
{
    lt_image small = make_lines(256, 256, true), canvas = lt_canvas_create(gfx, 250, 250);
    const lt_sprite sprites[] = {
        { small, .scale = 0.125f },
        { small, .scale = 0.07f, .angle = 0.3f },
        { small, .size = { 32, 256 } },
        { small, .size = { 256, 32 }, .flip = LT_FLIP_DIAGONAL },
        { small, .source = { 37, 3, 160, 160 }, .scale = 0.125f },
        { make_lines(640, 255, false), .scale = 0.126f },
        { canvas, .scale = 0.125f },
    };
    for (size_t i = 0; i < SDL_arraysize(sprites) * 5; i++) {
        lt_frame *frame = begin();
        if (i % 5 == 0 && lt_frame_begin_canvas(frame, canvas, 0))
            lt_draw_image(frame, small, (lt_vec2){ 0, 0 });
        lt_frame_end_canvas(frame);
        lt_sprite sprite = sprites[i / 5];
        sprite.at = (lt_vec2){ 128 + (float)(i % 5) / 5, 64 + (float)(i % 5) / 5 };
        sprite.origin = (lt_vec2){ 0.5f, 0.5f };
        lt_draw_sprite(frame, &sprite);
        assert_true(finish(frame));
        assert_grey_middle();
    }
    lt_frame *frame = begin();
    lt_draw_backdrop(frame, &(lt_backdrop){ small, .scale = 0.125f, .repeat_x = 1, .repeat_y = 1 });
    finish(frame);
    assert_grey_middle();
}

TEST(a_shrunken_cell_shows_nothing_of_its_neighbours)
{
    static lt_color colors[90 * 90];
    for (int i = 0; i < 90 * 90; i++)
        colors[i] = i % 90 / 30 == 1 && i / 90 / 30 == 1 ? GREEN : RED;
    lt_image sheet = image_of(90, 90, colors), odd = plain_image(37, 21, GREEN);
    lt_frame *frame = begin();
    for (int size = 1; size < 20; size++) {
        lt_rect rect = { 0, (float)(size * 6), (float)size, 5 };
        lt_draw_tile(frame, sheet, (lt_rect){ 30, 30, 30, 30 }, rect, 0, 0);
        rect.x = 50;
        lt_draw_tile(frame, odd, WHOLE, rect, 0, 0);
    }
    assert_true(finish(frame));
    assert_int_equal(count_pixels(GREEN), 2 * 5 * 190);
}

TEST(a_shrunken_picture_follows_its_changes)
{
    static uint32_t pixels[64 * 64];
    lt_image image = plain_image(64, 64, RED), canvas = lt_canvas_create(gfx, 64, 64);
    for (int i = 0; i < 3; i++) {
        lt_color color = i == 1 ? BLUE : GREEN;
        for (int at = 0; at < 64 * 64; at++)
            pixels[at] = SDL_Swap32BE(color);
        assert_true(lt_image_update(gfx, image, 64, 64, pixels));
        lt_frame *frame = begin();
        lt_draw_sprite(frame, &(lt_sprite){ image, .scale = 0.125f });
        for (int use = 1; use <= 2; use++) {
            lt_frame_begin_canvas(frame, canvas, use == 1 ? RED : color);
            lt_frame_end_canvas(frame);
            lt_draw_sprite(frame, &(lt_sprite){ canvas, { 8 * (float)use, 0 }, .scale = 0.125f });
        }
        finish(frame);
        assert_int_equal(count_pixels(color), 128);
        assert_int_equal(count_pixels(RED), 64);
        if (i == 1)
            lti_gfx_reset_device(gfx);
    }
}

TEST(a_source_that_has_run_out_draws_nothing)
{
    lt_image image = plain_image(16, 16, RED);
    const lt_rect sources[] = {
        { 0, 0, 0, 15 }, { 0, 0, 15, 0 }, { 0, 0, -3, 15 }, { 0, 0, NAN, 15 }, { 16, 0, 4, 4 }
    };
    lt_frame *frame = begin();
    for (size_t i = 0; i < SDL_arraysize(sources); i++) {
        lt_draw_sprite(frame, &(lt_sprite){ image, .source = sources[i] });
        lt_draw_sprite(frame, &(lt_sprite){ image, .source = sources[i], .size = { 9, 9 } });
        lt_draw_tile(frame, image, sources[i], (lt_rect){ 0, 0, 9, 9 }, 0, 0);
        lt_particles_emit(gfx, &(lt_burst){ { 9, 9 }, 1, .image = image, .source = sources[i] });
    }
    lt_draw_sprite(frame, &(lt_sprite){ .source = sources[0] });
    lt_draw_particles(frame, 0);
    assert_true(finish(frame));
    assert_near(ink(), 0, 0);

    frame = begin_sharp();
    lt_draw_sprite(frame, &(lt_sprite){ image, .source = { 0, 0, 1, 15 } });
    finish(frame);
    assert_int_equal(count_pixels(RED), 15);
}

TEST(a_tween_to_nothing_ends_in_nothing)
{
    lt_image image = plain_image(16, 16, RED);
    float none = lt_size_lerp(2, 0, 1);
    assert_near(lt_size_lerp(2, 0, 0.25f), 1.5, 0);
    assert_near(lt_size_lerp(0, 2, 1.5f), 3, 0);
    for (int sharp = 0; sharp < 2; sharp++) {
        lt_frame *frame = begin_with((lti_frame_desc){ .pixel_art = sharp });
        const lt_vec2 at = { 50, 50 };
        lt_draw_sprite(frame, &(lt_sprite){ image, at, .scale = none });
        lt_draw_sprite(frame, &(lt_sprite){ image, at, .scale = lt_size_lerp(2, 0, 1.2f) });
        lt_draw_sprite(frame, &(lt_sprite){ image, at, .size = { none, none }, .angle = 1 });
        lt_draw_sprite(frame, &(lt_sprite){ image, at, .tint = lt_color_lerp(LT_BLACK, 0, 1) });
        lt_draw_backdrop(frame, &(lt_backdrop){ image, .scale = none });
        lt_draw_text(frame, &(lt_text_style){ .size = none }, at, "gone");
        lt_draw_line(frame, at, (lt_vec2){ 90, 90 }, none, RED);
        lt_draw_ring(frame, at, 20, none, RED);
        lt_frame_set_camera(frame, &(lt_camera){ .zoom = none });
        lt_draw_image(frame, image, at);
        assert_true(finish(frame));
        assert_near(ink(), 0, 0);
    }
}

TEST(a_flash_covers_a_sprite_within_its_outline)
{
    static lt_color colors[600 * 32];
    for (int i = 0; i < 600 * 32; i++)
        colors[i] = i % 600 < 16 ? LT_BLACK : i % 600 < 32 ? 0x0000ff80 : 0x00ff0000;
    lt_image images[] = { image_of(600, 32, colors), image_of(48, 1, colors) };
    for (int i = 0; i < 4; i++) {
        lt_frame *frame = begin_with((lti_frame_desc){ .background = GREEN });
        lt_sprite sprite = { images[i % 2], .source = { 0, 0, 48, 32 }, .flash = RED };
        float width = i < 2 ? 96 : 12;
        sprite.size = (lt_vec2){ width, 8 };
        lt_draw_sprite(frame, &sprite);
        sprite.at.y = 8, sprite.flash = 0xffffff80, sprite.tint = 0xffffff80;
        lt_draw_sprite(frame, &sprite);
        sprite.at.y = 16, sprite.flash = lt_color_fade(RED, 0), sprite.tint = 0;
        lt_draw_sprite(frame, &sprite);
        assert_true(finish(frame));
        int third = (int)width / 3;
        assert_pixel(third / 2, 4, RED);
        assert_pixel(third * 3 / 2, 4, 0x807f00ff);
        assert_pixel(third * 5 / 2, 4, GREEN);
        assert_pixel(third / 2, 12, 0x40bf40ff);
        assert_pixel(third / 2, 20, LT_BLACK);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_canvas_or_large_image_of_an_odd_size_is_drawn_in_every_way),
        SCREEN_TEST(in_pixel_art_what_rests_keeps_its_place_among_the_tiles_as_the_camera_drifts),
        SCREEN_TEST(in_pixel_art_the_sky_and_a_followed_hero_hold_still),
        SCREEN_TEST(a_smooth_cell_looks_like_the_same_picture_on_its_own),
        SCREEN_TEST(a_shrunken_picture_keeps_its_brightness_as_it_drifts),
        SCREEN_TEST(a_shrunken_cell_shows_nothing_of_its_neighbours),
        SCREEN_TEST(a_shrunken_picture_follows_its_changes),
        SCREEN_TEST(a_source_that_has_run_out_draws_nothing),
        SCREEN_TEST(a_tween_to_nothing_ends_in_nothing),
        SCREEN_TEST(a_flash_covers_a_sprite_within_its_outline),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
