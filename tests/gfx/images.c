#include "gfx/screen.h"
#include "gfx/state.h"

#include <unistd.h>

static void show(lt_image image)
{
    lt_frame *frame = begin();
    lt_draw_image(frame, image, (lt_vec2){ 0, 0 });
    assert_true(finish(frame));
}

TEST(an_upload_in_slices_shows_only_when_it_is_whole)
{
    static uint8_t white[600 * 10 * 4];
    memset(white, 255, sizeof white);
    lt_image image = lti_image_reserve(gfx);
    assert_true(lti_image_upload(gfx, image, 6, 10, white, 0, 4));
    show(image);
    assert_near(ink(), 0, 0);
    assert_false(lti_image_upload(gfx, image, 6, 10, white, 5, 5));
    assert_true(lti_image_upload(gfx, image, 6, 10, white, 4, 6));

    assert_true(lti_image_upload(gfx, image, 600, 10, white, 0, 9));
    show(image);
    assert_int_equal(count_pixels(LT_WHITE), 60);
    assert_true(lti_image_upload(gfx, image, 600, 10, white, 9, 1));
    show(image);
    assert_int_equal(count_pixels(LT_WHITE), SCREEN_WIDTH * 10);
    assert_near(lt_image_size(gfx, image).x, 600, 0);
}

TEST(broken_released_and_zero_images_show_the_stand_in)
{
    lt_image images[] = { plain_image(4, 4, GREEN), plain_image(4, 4, GREEN), { 0 } };
    lti_image_break(gfx, images[0]);
    lt_image_destroy(gfx, images[1]);
    lt_image newcomer = plain_image(4, 4, GREEN);
    lt_image_destroy(gfx, images[1]);
    assert_true(lti_image_exists(gfx, newcomer));
    for (int i = 0; i < 3; i++) {
        show(images[i]);
        assert_int_equal(count_pixels(MAGENTA), 32 * 32 / 2);
    }
}

TEST(bad_sizes_are_refused)
{
    const uint8_t dot[4] = { 0 };
    assert_false(lt_image_create(gfx, 0, 1, dot).id);
    assert_false(lt_image_create(gfx, 1, 1, NULL).id);
    assert_false(lt_canvas_create(gfx, 1, -1).id);
    assert_false(lt_image_create(gfx, LT_MAX_IMAGE_SIDE + 1, 1, dot).id);
    assert_contains(lt_error(), "16385 x 1");
}

TEST(images_that_come_and_go_reuse_their_room_and_keep_their_pixels)
{
    enum {
        KEPT = 60
    };
    lt_image images[KEPT] = { { 0 } };
    lt_color colors[KEPT];
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < 1500; i++) { /* five pages' worth */
        int which = i < KEPT ? i : lt_random_int(&random, 0, KEPT - 1);
        int width = lt_random_int(&random, 40, 200), height = lt_random_int(&random, 40, 200);
        lt_image_destroy(gfx, images[which]);
        colors[which] = lt_random_bits(&random) | 255;
        images[which] = plain_image(width, height, colors[which]);
    }
    assert_in_range(lti_atlas_count(&gfx->atlas, LTI_PAGE_IMAGES), 1, 2);
    for (int i = 0; i < KEPT; i++) {
        lt_frame *frame = begin();
        lt_draw_tile(frame, images[i], WHOLE, (lt_rect){ 0, 0, 256, 128 }, 0, 0);
        finish(frame);
        assert_int_equal(count_pixels(colors[i]), SCREEN_WIDTH * SCREEN_HEIGHT);
    }
}

TEST(sprites_from_many_images_make_one_run)
{
    lt_image images[64];
    for (int i = 0; i < 64; i++)
        images[i] = plain_image(8, 8, RED);
    for (int pass = 0; pass < 2; pass++) {
        lt_frame *frame = begin();
        for (int i = 0; i < 1000; i++) {
            lt_frame_set_blend(frame, i % 2 ? LT_BLEND_ADD : LT_BLEND_NORMAL);
            lt_draw_image(frame, images[i % 64], (lt_vec2){ 0, 0 });
            lt_draw_image(frame, images[i % 64], (lt_vec2){ -8, 0 });
        }
        assert_int_equal(frame->batch.quad_count, 1000);
        if (pass == 1)
            assert_int_equal(frame->batch.run_count, 1);
        finish(frame);
    }
}

TEST(an_image_destroyed_in_mid_frame_is_still_drawn)
{
    lt_frame *frame = begin();
    for (int i = 0; i < 3; i++) {
        lt_image image = i == 2 ? plain_image(600, 4, BLUE) : plain_image(4, 4, i ? GREEN : RED);
        lt_draw_image(frame, image, (lt_vec2){ 0, (float)i * 4 });
        lt_image_destroy(gfx, image);
    }
    finish(frame);
    assert_pixel(0, 0, RED);
    assert_pixel(0, 4, GREEN);
    assert_pixel(0, 8, BLUE);
    assert_int_equal(lti_atlas_count(&gfx->atlas, LTI_PAGE_SINGLE), 0);
}

TEST(a_canvas_keeps_its_picture_and_leaves_the_screens_layers_alone)
{
    lt_image canvas = lt_canvas_create(gfx, 20, 10);
    lt_frame *frame = begin();
    lt_frame_set_layer(frame, 1);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 2, 2 }, GREEN);
    assert_true(lt_frame_begin_canvas(frame, canvas, 0));
    assert_near(lt_frame_size(frame).x, 20, 0);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 99, 5 }, 0xff000080);
    lt_frame_end_canvas(frame);
    lt_frame_set_layer(frame, 0);
    lt_draw_image(frame, canvas, (lt_vec2){ 0, 0 });
    finish(frame);
    assert_pixel(1, 1, GREEN);
    assert_pixel(19, 4, 0x800000ff);
    assert_pixel(20, 4, LT_BLACK);

    frame = begin_with((lti_frame_desc){ .background = BLUE });
    lt_draw_sprite(frame, &(lt_sprite){ .image = canvas, .at = { 20, 10 }, .angle = LT_PI });
    finish(frame);
    assert_pixel(10, 8, 0x80007fff);
    assert_pixel(10, 2, BLUE);
}

TEST(a_canvas_can_be_used_twice_in_a_frame)
{
    lt_image canvas = lt_canvas_create(gfx, 4, 4);
    lt_frame *frame = begin();
    for (int i = 0; i < 2; i++) {
        lt_frame_begin_canvas(frame, canvas, i ? GREEN : RED);
        lt_frame_end_canvas(frame);
        lt_draw_image(frame, canvas, (lt_vec2){ (float)i * 4, 0 });
    }
    finish(frame);
    assert_pixel(0, 0, RED);
    assert_pixel(4, 0, GREEN);
}

TEST(misuse_of_a_canvas_is_reported)
{
    lt_image canvas = lt_canvas_create(gfx, 4, 4);
    lt_frame *frame = begin();
    assert_false(lt_frame_begin_canvas(frame, plain_image(1, 1, RED), 0));
    assert_contains(lt_error(), "not a canvas");
    assert_true(lt_frame_begin_canvas(frame, canvas, 0));
    assert_false(lt_frame_begin_canvas(frame, canvas, 0));
    lt_draw_image(frame, canvas, (lt_vec2){ 0, 0 });
    assert_contains(lt_error(), "on itself");
    lt_image_destroy(gfx, canvas);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 9, 9 }, GREEN);
    assert_false(finish(frame));
    assert_int_equal(count_pixels(GREEN), 81);
}

TEST(pictures_come_back_after_a_device_reset)
{
    lt_image made = plain_image(4, 4, RED), loaded = lti_image_reserve(gfx);
    lt_image canvas = lt_canvas_create(gfx, 4, 4);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        assert_near(lt_image_size(gfx, loaded).x, 0, 0);
        assert_true(lti_image_upload(gfx, loaded, 1, 1, (uint8_t[]){ 0, 0, 255, 255 }, 0, 1));
        lt_frame *frame = begin();
        assert_true(lt_frame_begin_canvas(frame, canvas, GREEN));
        lt_frame_end_canvas(frame);
        lt_draw_image(frame, made, (lt_vec2){ 0, 0 });
        lt_draw_image(frame, loaded, (lt_vec2){ 4, 0 });
        lt_draw_image(frame, canvas, (lt_vec2){ 8, 0 });
        lt_draw_text(frame, NULL, (lt_vec2){ 0, 20 }, "text");
        assert_true(finish(frame));
        hashes[i] = picture_hash();
        lti_gfx_reset_device(gfx);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_pixel(0, 0, RED);
}

TEST(a_new_texture_is_foreseen)
{
    assert_int_equal(lti_gfx_texture_size(gfx, 1024, 1024), 4 << 20);
    assert_int_equal(lti_gfx_texture_size(gfx, 8, 8), 16 << 20);
    lt_image image = plain_image(8, 8, RED);
    for (int i = 0; i < 100; i++)
        assert_int_equal(lti_gfx_texture_size(gfx, 512, 512), 0); /* asking takes no room */
    show(image);
    assert_int_equal(count_pixels(RED), 64);
}

TEST(canvases_nest_and_each_keeps_its_settings_and_layers)
{
    lt_image outer = lt_canvas_create(gfx, 20, 10), inner = lt_canvas_create(gfx, 4, 4);
    lt_frame *frame = begin();
    assert_true(lt_frame_begin_canvas(frame, outer, BLUE));
    lt_frame_set_layer(frame, 1);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 1, 1 }, LT_WHITE);
    lt_frame_set_layer(frame, 0);
    lt_frame_set_clip(frame, &(lt_rect){ 0, 0, 6, 10 });
    for (int i = 0; i < 2; i++) {
        assert_true(lt_frame_begin_canvas(frame, inner, 0));
        assert_false(lt_frame_begin_canvas(frame, outer, 0));
        lt_draw_rect(frame, lt_frame_view(frame), i ? GREEN : RED);
        lt_frame_end_canvas(frame);
        assert_near(lt_frame_size(frame).x, 20, 0);
        lt_draw_image(frame, inner, (lt_vec2){ 4 * (float)i, 0 });
    }
    lt_frame_end_canvas(frame);
    lt_draw_image(frame, outer, (lt_vec2){ 0, 0 });
    assert_true(finish(frame));
    assert_pixel(0, 0, LT_WHITE);
    assert_int_equal(count_pixels(RED), 15);
    assert_int_equal(count_pixels(GREEN), 8);

    frame = begin();
    for (int i = 0; i < LT_MAX_CANVAS_DEPTH; i++)
        assert_true(lt_frame_begin_canvas(frame, i ? lt_canvas_create(gfx, 1, 1) : outer, 0));
    assert_false(lt_frame_begin_canvas(frame, inner, 0));
    lt_draw_image(frame, outer, (lt_vec2){ 0, 0 });
    assert_contains(last_log, "until lt_frame_end_canvas");
    lt_image_destroy(gfx, outer);
    assert_near(lt_frame_size(frame).x, SCREEN_WIDTH, 0);
    assert_false(finish(frame));
}

TEST(an_update_shows_in_what_follows_at_any_size_and_outlasts_a_reset)
{
    const uint8_t green[2][4] = { { 0, 255, 0, 255 }, { 0, 255, 0, 255 } };
    lt_image image = plain_image(1, 1, RED);
    lt_frame *frame = begin();
    lt_draw_image(frame, image, (lt_vec2){ 0, 1 });
    assert_true(lt_image_update(gfx, image, 1, 1, green));
    lt_draw_image(frame, image, (lt_vec2){ 0, 0 });
    finish(frame);
    assert_pixel(0, 1, RED);
    assert_pixel(0, 0, GREEN);

    assert_true(lt_image_update(gfx, image, 2, 1, green));
    assert_false(lt_image_update(gfx, image, 0, 1, green));
    assert_false(lt_image_update(gfx, image, 1, 1, NULL));
    assert_false(lt_image_update(gfx, (lt_image){ 0 }, 1, 1, green));
    assert_false(lt_image_update(gfx, lt_canvas_create(gfx, 1, 1), 1, 1, green));
    assert_contains(lt_error(), "lt_frame_begin_canvas");
    lti_gfx_reset_device(gfx);
    show(image);
    assert_int_equal(count_pixels(GREEN), 2);
}

TEST(an_image_is_decoded_from_memory_and_every_cut_of_it_is_refused)
{
    char path[64];
    snprintf(path, sizeof path, "decode-%d.png", (int)getpid());
    assert_true(lt_pixels_write(path, (const uint8_t[]){ 255, 0, 0, 255, 0, 0, 255, 128 }, 2, 1));
    size_t size = 0;
    uint8_t *file = lt_file_read(path, 4096, &size);
    remove(path);
    show(lt_image_decode(gfx, file, size));
    assert_pixel(0, 0, RED);
    assert_pixel(1, 0, 0x000080ff);
    while (size-- > 0)
        assert_false(lt_image_decode(gfx, file, size).id);
    assert_contains(lt_error(), "not a PNG or JPEG");
    assert_false(lt_image_decode(gfx, NULL, 99).id);
    lt_free(file);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(an_upload_in_slices_shows_only_when_it_is_whole),
        SCREEN_TEST(broken_released_and_zero_images_show_the_stand_in),
        SCREEN_TEST(a_new_texture_is_foreseen),
        SCREEN_TEST(bad_sizes_are_refused),
        SCREEN_TEST(images_that_come_and_go_reuse_their_room_and_keep_their_pixels),
        SCREEN_TEST(sprites_from_many_images_make_one_run),
        SCREEN_TEST(an_image_destroyed_in_mid_frame_is_still_drawn),
        SCREEN_TEST(a_canvas_keeps_its_picture_and_leaves_the_screens_layers_alone),
        SCREEN_TEST(a_canvas_can_be_used_twice_in_a_frame),
        SCREEN_TEST(misuse_of_a_canvas_is_reported),
        SCREEN_TEST(pictures_come_back_after_a_device_reset),
        SCREEN_TEST(canvases_nest_and_each_keeps_its_settings_and_layers),
        SCREEN_TEST(an_update_shows_in_what_follows_at_any_size_and_outlasts_a_reset),
        SCREEN_TEST(an_image_is_decoded_from_memory_and_every_cut_of_it_is_refused),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
