#include "assets/stage.h"

#define RUST 0xC04020FFu
#define TEAL 0x208080FFu

TEST(files_beside_the_executable_load_in_the_background)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ 0 });
    put_png("ñu.png", 6, 4, RUST);
    assert_near(lt_assets_progress(s.assets).fraction, 1, 0);
    lt_image image = lt_assets_image(s.assets, FOLDER "ñu.png");
    lt_sound sound = lt_assets_sound(s.assets, OGG_FILE);
    lt_sound music = lt_assets_music(s.assets, OGG_FILE);
    assert_progress(&s, 0, 0, 3);
    assert_int_equal(color_at(&s, image, 0), BACKGROUND);
    run_until_loaded(&s);
    assert_progress(&s, 3, 0, 3);
    assert_int_equal(color_at(&s, image, 1), RUST);
    assert_near(lt_sound_seconds(s.audio, sound), 0.25, 0);
    assert_near(lt_sound_seconds(s.audio, music), 0.25, 0);
    assert_int_equal(s.log->count, 0);
    close_stage(&s);
}

TEST(the_same_file_is_one_asset_until_its_last_release)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ 0 });
    put_png("a.png", 4, 4, RUST);
    lt_image image = lt_assets_image(s.assets, FOLDER "a.png");
    assert_int_equal(lt_assets_image(s.assets, "./" FOLDER "/././a.png").id, image.id);
    assert_true(lt_assets_finish(s.assets));
    assert_progress(&s, 1, 0, 1);
    lt_assets_release_image(s.assets, image);
    assert_int_equal(color_at(&s, image, 1), RUST);
    lt_assets_release_image(s.assets, image);
    assert_false(lti_image_exists(s.gfx, image));

    lt_image again = lt_assets_image(s.assets, FOLDER "a.png");
    assert_progress(&s, 0, 0, 1);
    lt_assets_release_image(s.assets, image);
    assert_true(lt_assets_finish(s.assets));
    assert_int_equal(color_at(&s, again, 1), RUST);
    lt_image_destroy(s.gfx, again); /* behind the loader's back */
    again = lt_assets_image(s.assets, FOLDER "a.png");
    assert_true(lt_assets_finish(s.assets));
    assert_int_equal(color_at(&s, again, 1), RUST);
    close_stage(&s);
}

TEST(a_colour_key_makes_only_that_colour_transparent)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ 0 });
    put_png("a.png", 4, 4, RUST);
    lt_image keyed = lt_assets_keyed_image(s.assets, FOLDER "a.png", RUST);
    lt_image near_miss = lt_assets_keyed_image(s.assets, FOLDER "a.png", RUST + 0x100);
    assert_true(lt_assets_finish(s.assets));
    assert_int_equal(color_at(&s, keyed, 1), BACKGROUND);
    assert_int_equal(color_at(&s, near_miss, 1), RUST);
    close_stage(&s);
}

static void assert_last_message(stage *s, int count, const char *part)
{
    assert_false(lt_assets_finish(s->assets));
    assert_progress(s, 1, 1, 1);
    assert_int_equal(s->log->count, count);
    assert_contains(s->log->last, part);
}

TEST(a_missing_or_broken_file_gives_one_message_and_a_stand_in)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .reload = true });
    put_file("notes", "not an asset at all", 19);
    lt_image missing = lt_assets_image(s.assets, FOLDER "absent.png");
    assert_last_message(&s, 1, FOLDER "absent.png: No such file");
    lt_image broken = lt_assets_image(s.assets, FOLDER "notes");
    assert_last_message(&s, 2, FOLDER "notes: not a PNG or JPEG");
    lt_sound sound = lt_assets_sound(s.assets, FOLDER "notes");
    assert_last_message(&s, 3, FOLDER "notes: not a WAV");
    lt_font font = lt_assets_font(s.assets, FOLDER "notes");
    assert_last_message(&s, 4, FOLDER "notes: ");
    for (int frame = 0; frame < 100; frame++) {
        s.now_ns += FRAME_NS;
        lti_assets_update(s.assets, FRAME_NS);
        assert_int_equal(lt_assets_image(s.assets, FOLDER "absent.png").id, missing.id);
    }
    assert_int_equal(color_at(&s, missing, 1), STAND_IN);
    assert_int_equal(color_at(&s, broken, 1), STAND_IN);
    assert_true(lt_audio_play(s.audio, sound, 1, NULL).id);
    assert_true(lt_text_measure(s.gfx, &(lt_text_style){ .font = font }, "abc").x > 0);
    assert_last_message(&s, 4, "");
    assert_false(lt_assets_image(s.assets, "").id);
    close_stage(&s);
}

TEST(a_large_picture_is_spread_over_frames_and_appears_whole)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .no_threads = true });
    put_png("a.png", 1000, 700, TEAL);
    lt_image image = lt_assets_image(s.assets, FOLDER "a.png");
    s.step_ns = FRAME_NS / 20;
    for (int frame = 0; frame < 3; frame++) {
        lti_assets_update(s.assets, FRAME_NS);
        assert_int_equal(color_at(&s, image, 1), BACKGROUND);
    }
    assert_int_equal(run_until_loaded(&s), 5); /* nine slices of eleven are left, two to a frame */
    for (int y = 0; y < 700; y += 233)
        assert_int_equal(color_at(&s, image, (float)y), TEAL);
    close_stage(&s);
}

TEST(loading_ends_even_if_every_step_is_over_the_budget)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .no_threads = true });
    lt_assets_sound(s.assets, OGG_FILE);
    lt_assets_music(s.assets, OGG_FILE);
    s.step_ns = FRAME_NS;
    for (int frame = 1; frame <= 4; frame++) { /* one to decode, one to deliver */
        lti_assets_update(s.assets, FRAME_NS);
        assert_progress(&s, frame / 2, 0, 2);
    }
    close_stage(&s);
}

/* The watch takes one look at the files, and what it starts is loaded. */
static void look(stage *s)
{
    s->now_ns += SDL_NS_PER_SECOND;
    lti_assets_update(s->assets, FRAME_NS);
    lt_assets_finish(s->assets);
}

TEST(a_changed_file_reloads_once_it_has_settled)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .reload = true });
    lt_image image = lt_assets_image(s.assets, FOLDER "a.png");
    lt_assets_finish(s.assets);
    put_png("a.png", 4, 4, RUST);
    look(&s);
    look(&s);
    assert_int_equal(color_at(&s, image, 1), RUST);

    put_file("a.png", "\x89PNG", 4); /* an editor has begun to save */
    look(&s);
    put_png("a.png", 40, 30, TEAL);
    look(&s);
    assert_int_equal(color_at(&s, image, 1), RUST);
    look(&s);
    assert_int_equal(color_at(&s, image, 29), TEAL);
    assert_int_equal(s.log->count, 1); /* from when it was missing */

    const memory_probe *memory = watch_memory(0);
    look(&s);
    look(&s);
    lt_set_allocator(NULL, NULL);
    assert_int_equal(memory->calls, 0);
    close_stage(&s);
}

TEST(a_shipped_game_does_not_watch_but_reloads_after_a_device_reset)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .no_threads = true });
    put_png("a.png", 4, 4, RUST);
    put_png("large.png", 512, 512, RUST);
    lt_image image = lt_assets_image(s.assets, FOLDER "a.png");
    lt_assets_finish(s.assets);
    put_png("a.png", 8, 8, TEAL);
    for (int i = 0; i < 3; i++)
        look(&s);
    assert_int_equal(color_at(&s, image, 1), RUST);

    lt_image large = lt_assets_image(s.assets, FOLDER "large.png");
    s.step_ns = FRAME_NS;
    for (int frame = 0; frame < 3; frame++)
        lti_assets_update(s.assets, FRAME_NS); /* half of it is uploaded */
    lti_gfx_reset_device(s.gfx);
    lti_assets_reload_images(s.assets);
    assert_true(lt_assets_finish(s.assets));
    assert_int_equal(color_at(&s, image, 1), TEAL);
    assert_int_equal(color_at(&s, large, 1), RUST);
    close_stage(&s);
}

TEST(with_no_renderer_a_picture_has_its_size_but_is_not_decoded)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .no_renderer = true, .no_threads = true });
    put_png("a.png", 300, 200, RUST);
    const memory_probe *memory = watch_memory(0);
    lt_image image = lt_assets_image(s.assets, FOLDER "a.png");
    assert_true(lt_assets_finish(s.assets));
    lt_set_allocator(NULL, NULL);
    assert_true(memory->largest < 60000);
    assert_near(lt_image_size(s.gfx, image).x, 300, 0);
    assert_near(lt_image_size(s.gfx, image).y, 200, 0);
    close_stage(&s);
}

TEST(files_can_be_released_and_the_game_can_end_at_any_stage_of_loading)
{
    const memory_probe *memory = watch_memory(0);
    stage s;
    open_stage(&s, (lti_assets_desc){ .reload = true });
    put_png("a.png", 300, 300, RUST);
    s.step_ns = FRAME_NS / 10;
    lt_random random = lt_random_seed(1);
    lt_image images[16] = { 0 };
    lt_sound music = { 0 };
    for (int frame = 0; frame < 400; frame++) {
        int i = lt_random_int(&random, 0, 15);
        lt_assets_release_image(s.assets, images[i]);
        images[i] = lt_assets_keyed_image(s.assets, FOLDER "a.png", (lt_color)i);
        if (i % 4 == 0) {
            lt_assets_release_sound(s.assets, music);
            music =
                i % 8 ? lt_assets_music(s.assets, OGG_FILE) : lt_assets_sound(s.assets, OGG_FILE);
        }
        if (frame == 300) {
            assert_true(lt_assets_finish(s.assets));
            assert_near(lt_assets_progress(s.assets).fraction, 1, 0);
            for (int j = 0; j < 16; j++)
                assert_int_equal(color_at(&s, images[j], 299), RUST);
        }
        lti_assets_update(s.assets, FRAME_NS);
        SDL_DelayNS(200000);
    }
    assert_int_equal(s.log->count, 0);
    close_stage(&s);
    lt_set_allocator(NULL, NULL);
    assert_int_equal(memory->live, 0);
}

static bool load_a_picture(void)
{
    lti_assets_desc desc = { .gfx = lti_gfx_create(NULL), .no_threads = true };
    lt_assets *assets = desc.gfx ? lti_assets_create(&desc) : NULL;
    bool ok = assets && lt_assets_image(assets, FOLDER "a.png").id && lt_assets_finish(assets);
    lti_assets_destroy(assets);
    if (desc.gfx)
        lti_gfx_destroy(desc.gfx);
    return ok;
}

TEST(loading_survives_a_lack_of_memory)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ 0 });
    put_png("a.png", 4, 4, RUST);
    starve(load_a_picture);
    close_stage(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_beside_the_executable_load_in_the_background),
        cmocka_unit_test(the_same_file_is_one_asset_until_its_last_release),
        cmocka_unit_test(a_colour_key_makes_only_that_colour_transparent),
        cmocka_unit_test(a_missing_or_broken_file_gives_one_message_and_a_stand_in),
        cmocka_unit_test(a_large_picture_is_spread_over_frames_and_appears_whole),
        cmocka_unit_test(loading_ends_even_if_every_step_is_over_the_budget),
        cmocka_unit_test(a_changed_file_reloads_once_it_has_settled),
        cmocka_unit_test(a_shipped_game_does_not_watch_but_reloads_after_a_device_reset),
        cmocka_unit_test(with_no_renderer_a_picture_has_its_size_but_is_not_decoded),
        cmocka_unit_test(files_can_be_released_and_the_game_can_end_at_any_stage_of_loading),
        cmocka_unit_test(loading_survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
