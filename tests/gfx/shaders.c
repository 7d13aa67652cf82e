#include "assets/assets.h"
#include "audio/audio.h"
#include "gfx/screen.h"

#include <unistd.h>

#define SHADE(body) "vec4 shade(vec2 uv, vec4 tint)\n{\n" body "\n}\n"

static const char invert[] =
    "uniform float amount;\n" SHADE("vec4 c = picture(uv);\n"
                                    "return vec4(mix(c.rgb, 1.0 - c.rgb, amount), c.a) * tint;");
static const char flat_color[] = "uniform vec3 color;\n" SHADE("return vec4(color, 1.0);");
static const lt_shader none;

static lt_shader shader_of(const char *source)
{
    lt_shader shader = lt_shader_create(gfx, source);
    if (!shader.id)
        fail_msg("%s", lt_error());
    return shader;
}

static void set_number(lt_frame *frame, lt_shader shader, const char *name, float value)
{
    lt_frame_set_uniform(frame, shader, name, &value, 1);
}

static void square(lt_frame *frame, float x, lt_color color)
{
    lt_draw_rect(frame, (lt_rect){ x, 0, 10, 10 }, color);
}

TEST(a_shader_that_changes_nothing_leaves_every_kind_of_drawing_as_it_was)
{
    lt_shader same = shader_of(SHADE("return picture(uv) * tint;"));
    lt_image image = image_of(2, 2, (lt_color[]){ RED, 0x00ff0080, BLUE, 0 });
    lt_image large = plain_image(600, 100, 0x8040ffc0);
    static lt_color before[SCREEN_HEIGHT][SCREEN_WIDTH];
    for (int pass = 0; pass < 6; pass++) {
        lt_frame *frame = begin_with((lti_frame_desc){ .background = 0x406080ff });
        lt_frame_set_shader(frame, pass % 2 ? same : none);
        lt_frame_set_blend(frame, (lt_blend)(pass / 2));
        lt_draw_sprite(frame, &(lt_sprite){ image,
                                            { 40, 10 },
                                            .scale = 20,
                                            .angle = 0.5f,
                                            .tint = 0xffc08080,
                                            .flash = 0xffff0040 });
        lt_draw_tile(frame, image, (lt_rect){ 1, 0, 1, 2 }, (lt_rect){ 90, 0, 30, 30 }, 5, 0);
        lt_draw_sprite(frame, &(lt_sprite){ large, { 0, 90 }, .scale = 0.2f });
        lt_draw_circle(frame, (lt_vec2){ 150, 40 }, 20, 0xff800080);
        lt_draw_gradient(frame, (lt_rect){ 200, 0, 30, 60 }, RED, 0x0000ff40);
        lt_draw_text(frame, &(lt_text_style){ .color = GREEN }, (lt_vec2){ 130, 90 }, "text");
        assert_true(finish(frame));
        for (int i = 0; i < SCREEN_WIDTH * SCREEN_HEIGHT; i++) {
            int x = i % SCREEN_WIDTH, y = i / SCREEN_WIDTH;
            if (pass % 2)
                assert_pixel(x, y, before[y][x]);
            before[y][x] = pixel(x, y);
        }
    }
}

TEST(colours_reach_a_shader_without_being_premultiplied_or_marked_for_adding)
{
    lt_shader parts = shader_of(SHADE("return vec4(picture(uv).r, tint.g, tint.a, 1.0);"));
    lt_image image = plain_image(10, 10, 0xff000040);
    for (int add = 0; add < 2; add++) {
        lt_frame *frame = begin();
        lt_frame_set_shader(frame, parts);
        lt_frame_set_blend(frame, add ? LT_BLEND_ADD : LT_BLEND_NORMAL);
        lt_draw_sprite(frame, &(lt_sprite){ image, .tint = 0x00c00080 });
        square(frame, 10, 0x00c00080);
        finish(frame);
        assert_pixel(5, 5, 0xffc080ff);
        assert_pixel(15, 5, 0xffc080ff);
    }
}

TEST(uv_runs_across_the_source_or_the_shape_and_picture_never_leaves_it)
{
    lt_shader show_uv = shader_of(SHADE("return vec4(uv, picture(uv * 9.0 - 4.0).b, 1.0);"));
    lt_image sheet = image_of(3, 1, (lt_color[]){ BLUE, RED, BLUE });
    lt_frame *frame = begin();
    lt_frame_set_shader(frame, show_uv);
    lt_draw_sprite(frame, &(lt_sprite){ sheet, .source = { 1, 0, 1, 1 }, .scale = 64 });
    lt_draw_tile(frame, sheet, (lt_rect){ 1, 0, 1, 1 }, (lt_rect){ 64, 0, 64, 64 }, LT_FLIP_X, 0);
    lt_draw_rect(frame, (lt_rect){ 128, -64, 64, 128 }, RED);
    lt_draw_circle(frame, (lt_vec2){ 32, 96 }, 30, RED);
    finish(frame);
    assert_pixel(0, 0, 0x020200ff);
    assert_pixel(63, 15, 0xfd3e00ff);
    assert_pixel(64, 63, 0xfdfd00ff);
    assert_pixel(128, 0, 0x0280ffff);
    assert_pixel(191, 63, 0xfdfeffff);
    assert_pixel(32, 96, 0x8282ffff);
}

TEST(a_shader_is_told_the_time_the_sizes_and_its_place_on_the_screen)
{
    lt_shader sizes = shader_of(SHADE("return vec4(lt_source_size.x / 255.0, lt_seconds / 10.0,"
                                      "            lt_pixel_size.y * 8.0, 1.0);"));
    lt_shader place = shader_of(SHADE("return vec4(lt_screen_uv, 0.0, 1.0);"));
    lt_image image = plain_image(200, 200, RED);
    lt_frame *frame = begin_with((lti_frame_desc){ .seconds = 2, .viewport = { 64, 0, 128, 128 } });
    lt_frame_set_shader(frame, sizes);
    lt_draw_sprite(frame, &(lt_sprite){ image, .source = { 8, 8, 160, 160 }, .scale = 0.1f });
    lt_frame_set_shader(frame, place);
    lt_draw_rect(frame, (lt_rect){ 64, 64, 64, 64 }, RED);
    finish(frame);
    assert_pixel(70, 8, 0xa03380ff);
    assert_pixel(64 + 64, 127, 0x80fe00ff);
}

TEST(a_uniform_holds_for_what_follows_whatever_its_layer_and_in_later_frames)
{
    lt_shader shader = shader_of(invert);
    lt_image image = plain_image(10, 10, RED);
    lt_frame *frame = begin();
    lt_frame_set_shader(frame, shader);
    for (int i = 0; i < 3; i++) {
        lt_frame_set_layer(frame, i == 2 ? -1 : 0);
        set_number(frame, shader, "amount", (float)i / 2);
        lt_draw_image(frame, image, (lt_vec2){ 10 * (float)i, 0 });
    }
    lt_frame_set_shader(frame, none);
    lt_draw_image(frame, image, (lt_vec2){ 30, 0 });
    lt_frame_set_shader(frame, shader);
    lti_frame_restart(frame, 1);
    lt_draw_image(frame, image, (lt_vec2){ 40, 0 });
    assert_true(finish(frame));
    const lt_color expected[] = { RED, 0x808080ff, 0x00ffffff, RED, RED };
    for (int i = 0; i < 5; i++)
        assert_pixel(10 * i + 5, 5, expected[i]);

    frame = begin();
    lt_frame_set_shader(frame, shader);
    lt_draw_image(frame, image, (lt_vec2){ 0, 0 });
    lt_shader_destroy(gfx, shader);
    lt_draw_image(frame, image, (lt_vec2){ 10, 0 });
    assert_true(finish(frame));
    assert_pixel(5, 5, 0x00ffffff);
    assert_pixel(15, 5, RED);
}

TEST(arrays_and_whole_numbers_can_be_set_and_mistakes_are_named)
{
    lt_shader shader =
        shader_of("uniform vec2 list[3]; uniform int which; uniform bool on; uniform float spare;\n"
                  "uniform mat2 turn;\n" SHADE("return vec4(list[which] + turn[0], on, 1.0);"));
    lt_frame *frame = begin();
    lt_frame_set_shader(frame, shader);
    lt_frame_set_uniform(frame, shader, "list[2]", (float[]){ 1, 0.5f }, 2);
    set_number(frame, shader, "which", 2);
    set_number(frame, shader, "on", 1);
    set_number(frame, shader, "spare", 1);
    assert_int_equal(log_lines, 0);
    set_number(frame, shader, "whic", 1);
    assert_contains(last_log, "no uniform named whic");
    set_number(frame, shader, "list[1]", 1);
    assert_contains(last_log, "list[1] takes 2 numbers, and was given 1 number");
    set_number(frame, shader, "turn", 1);
    assert_contains(last_log, "turn must be a float");
    lt_frame_set_uniform(frame, shader, "list", (float[6]){ 0 }, 6);
    assert_contains(last_log, "1 to 4 floats");
    lt_frame_set_uniform(frame, shader, NULL, (float[1]){ 0 }, 1);
    lt_frame_set_uniform(frame, shader, "on", NULL, 1);
    assert_int_equal(log_lines, 6);
    square(frame, 0, RED);
    assert_false(finish(frame));
    assert_pixel(5, 5, 0xff80ffff);
}

TEST(an_image_uniform_is_that_image_alone_and_follows_its_changes)
{
    lt_shader shader = shader_of(
        "uniform sampler2D a, b, unset;\n" SHADE("return vec4(texture(a, uv * 3.0 - 1.0).rg, "
                                                 "texture(b, uv).b + texture(unset, uv).a, 1.0);"));
    plain_image(8, 8, LT_WHITE);
    lt_image palette = image_of(2, 2, (lt_color[]){ 0xff000040, GREEN, LT_BLACK, LT_BLACK });
    lt_image canvas = lt_canvas_create(gfx, 4, 4);
    lt_frame *frame = begin();
    lt_frame_set_shader(frame, shader);
    lt_frame_set_uniform_image(frame, shader, "a", palette, LT_FILTER_SHARP);
    lt_frame_set_uniform_image(frame, shader, "b", canvas, LT_FILTER_SMOOTH);
    square(frame, 0, RED);
    lt_frame_begin_canvas(frame, canvas, BLUE);
    lt_frame_end_canvas(frame);
    square(frame, 10, RED);
    assert_true(lt_image_update(gfx, palette, 1, 1, (uint8_t[]){ 255, 255, 0, 255 }));
    square(frame, 20, RED);
    assert_true(finish(frame));
    assert_pixel(0, 0, RED);
    assert_pixel(9, 0, GREEN);
    assert_pixel(9, 9, LT_BLACK);
    assert_pixel(10, 0, MAGENTA);
    assert_pixel(20, 0, LT_WHITE);
}

TEST(effects_run_in_order_on_the_finished_picture_and_spare_the_bars_and_the_overlay)
{
    lt_shader inverse = shader_of(invert);
    lt_shader mirror =
        shader_of(SHADE("return picture(vec2(1.0 - uv.x, uv.y)) * vec4(1, 0.5, 1, 1);"));
    lti_frame_desc desc = { .viewport = { 64, 10, 128, 100 } };
    lt_frame *frame = begin_with(desc);
    set_number(frame, inverse, "amount", 1);
    lt_frame_add_effect(frame, inverse);
    lt_frame_add_effect(frame, mirror);
    set_number(frame, inverse, "amount", 0);
    lt_frame_add_effect(frame, inverse);
    lt_frame_add_effect(frame, none);
    lti_frame_restart(frame, 1);
    square(frame, 0, RED);
    lti_frame_overlay(frame, 1);
    lt_draw_rect(frame, (lt_rect){ 100, 50, 2, 2 }, GREEN);
    assert_true(finish(frame));
    assert_pixel(191, 10, 0x0080ffff);
    assert_pixel(181, 20, 0xff80ffff);
    assert_pixel(100, 50, GREEN);
    assert_int_equal(count_pixels(LT_BLACK), SCREEN_WIDTH * SCREEN_HEIGHT - 12800);

    frame = begin_with(desc);
    finish(frame);
    assert_near(ink(), 0, 0);

    frame = begin();
    for (int i = 0; i <= LT_MAX_EFFECTS; i++)
        lt_frame_add_effect(frame, inverse);
    assert_contains(last_log, "32 effects");
    assert_false(finish(frame));
}

TEST(a_broken_shader_gives_the_users_own_line_and_the_drivers_message)
{
    assert_false(lt_shader_create(gfx, "// one\r\n\r\n" SHADE("return nonsense;")).id);
    assert_contains(lt_error(), "shader:5: ");
    assert_contains(lt_error(), "nonsense");
    assert_int_equal(log_lines, 1);
    assert_false(lt_shader_create(gfx, "").id);
    assert_contains(lt_error(), "must define vec4 shade(vec2 uv, vec4 tint)");
    assert_false(lt_shader_create(gfx, "vec4 shade(vec2 uv) { return vec4(1); }").id);
    assert_contains(lt_error(), "shade");
    assert_false(lt_shader_create(gfx, NULL).id);
    assert_false(lt_shader_ready(gfx, none));
}

TEST(a_byte_order_mark_a_version_and_a_precision_are_ignored_and_move_no_line)
{
    shader_of("\xef\xbb\xbf#version 330 core\r\n" SHADE("return tint;"));
    shader_of(
        "// from the web\n\n  #version 300 es\nprecision mediump float;\n" SHADE("return tint;"));
    assert_false(lt_shader_create(gfx, "#version 330\n" SHADE("return nonsense;")).id);
    assert_contains(lt_error(), "shader:4: ");
}

typedef struct loader {
    lt_audio *audio;
    lt_assets *assets;
    char path[1024];
    int64_t now_ns;
} loader;

static int64_t read_clock(void *user)
{
    return ((loader *)user)->now_ns += 1000;
}

static void open_loader(loader *l)
{
    *l = (loader){ .audio = lti_audio_create(true) };
    char *folder = SDL_GetCurrentDirectory();
    snprintf(l->path, sizeof l->path, "%sshader-%d.glsl", folder, (int)getpid());
    SDL_free(folder);
    l->assets = lti_assets_create(&(lti_assets_desc){
        gfx, l->audio, .reload = true, .no_threads = true, .clock = { read_clock, .user = l } });
}

static void close_loader(loader *l)
{
    lti_assets_destroy(l->assets);
    lti_audio_destroy(l->audio);
    remove(l->path);
}

/* Saves the file, lets some seconds pass, and gives the colour of a red square. */
static lt_color save_and_look(loader *l, lt_shader shader, const char *text, size_t size)
{
    assert_true(lt_file_write(l->path, text, size));
    for (int i = 0; i < 8; i++) {
        l->now_ns += 300000000;
        lti_assets_update(l->assets, 0);
    }
    lt_frame *frame = begin();
    lt_frame_set_shader(frame, shader);
    square(frame, 0, RED);
    assert_true(finish(frame));
    return pixel(5, 5);
}

TEST(a_file_reloads_when_saved_and_the_last_good_version_goes_on_drawing)
{
    loader l;
    open_loader(&l);
    const char broken[] = "\n\nvec4 shade(vec2 uv, vec4 tint) { oops }";
    const char swapped[] =
        "\xef\xbb\xbf// ñ\r\nuniform vec3 color;\r\n" SHADE("return vec4(color.brg, 1);");
    lt_shader shader = lt_assets_shader(l.assets, l.path);
    lt_frame *frame = begin();
    lt_frame_set_uniform(frame, shader, "color", (float[]){ 0, 1, 0 }, 3);
    assert_true(finish(frame));
    assert_color(save_and_look(&l, shader, broken, strlen(broken)), RED);
    assert_false(lt_shader_ready(gfx, shader));
    assert_color(save_and_look(&l, shader, flat_color, strlen(flat_color)), GREEN);
    assert_true(lt_shader_ready(gfx, shader));
    assert_color(save_and_look(&l, shader, broken, strlen(broken)), GREEN);
    assert_int_equal(log_lines, 2);
    assert_ptr_equal(strstr(last_log, l.path), last_log);
    assert_contains(last_log, ".glsl:3: ");
    assert_color(save_and_look(&l, shader, swapped, strlen(swapped)), BLUE);

    char wide[2 * sizeof flat_color] = "\xff\xfe"; /* UTF-16, as Notepad can save it */
    for (size_t i = 0; flat_color[i]; i++)
        wide[2 + 2 * i] = flat_color[i];
    assert_color(save_and_look(&l, shader, wide, sizeof wide), GREEN);
    lt_assets_release_shader(l.assets, shader);
    assert_false(lt_shader_ready(gfx, shader));
    close_loader(&l);
}

TEST(a_wrong_uniform_that_was_set_during_loading_gives_its_message_afterwards)
{
    loader l;
    open_loader(&l);
    lt_shader shader = lt_assets_shader(l.assets, l.path);
    lt_frame *frame = begin();
    set_number(frame, shader, "amuont", 1);
    assert_true(finish(frame));
    assert_true(SDL_SaveFile(l.path, invert, strlen(invert)));
    assert_true(lt_assets_finish(l.assets));
    assert_int_equal(log_lines, 1);
    assert_contains(last_log, "no uniform named amuont");
    close_loader(&l);
}

TEST(on_another_device_one_message_names_the_field_and_drawing_goes_on)
{
    loader l;
    open_loader(&l);
    lt_shader shader = lt_assets_shader(l.assets, l.path), other = shader_of(invert);
    assert_color(save_and_look(&l, shader, flat_color, strlen(flat_color)), RED);
    lt_frame *frame = begin();
    set_number(frame, other, "amount", 1);
    lt_frame_add_effect(frame, other);
    assert_true(finish(frame));
    assert_near(ink(), 0, 0);
    assert_false(lt_shader_ready(gfx, other));
    assert_int_equal(log_lines, 1);
    assert_contains(last_log, ".renderer = LT_RENDERER_OPENGL");
    close_loader(&l);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_shader_that_changes_nothing_leaves_every_kind_of_drawing_as_it_was),
        SCREEN_TEST(colours_reach_a_shader_without_being_premultiplied_or_marked_for_adding),
        SCREEN_TEST(uv_runs_across_the_source_or_the_shape_and_picture_never_leaves_it),
        SCREEN_TEST(a_shader_is_told_the_time_the_sizes_and_its_place_on_the_screen),
        SCREEN_TEST(a_uniform_holds_for_what_follows_whatever_its_layer_and_in_later_frames),
        SCREEN_TEST(arrays_and_whole_numbers_can_be_set_and_mistakes_are_named),
        SCREEN_TEST(an_image_uniform_is_that_image_alone_and_follows_its_changes),
        SCREEN_TEST(
            effects_run_in_order_on_the_finished_picture_and_spare_the_bars_and_the_overlay),
        SCREEN_TEST(a_broken_shader_gives_the_users_own_line_and_the_drivers_message),
        SCREEN_TEST(a_byte_order_mark_a_version_and_a_precision_are_ignored_and_move_no_line),
        SCREEN_TEST(a_wrong_uniform_that_was_set_during_loading_gives_its_message_afterwards),
        SCREEN_TEST(a_file_reloads_when_saved_and_the_last_good_version_goes_on_drawing),
    };
    const struct CMUnitTest elsewhere[] = {
        SCREEN_TEST(on_another_device_one_message_names_the_field_and_drawing_goes_on),
    };
    if (!screen_open(argc, argv))
        return screen_close(TEST_SKIPPED);
    return screen_close(screen_has_shaders() ? cmocka_run_group_tests(tests, NULL, NULL)
                                             : cmocka_run_group_tests(elsewhere, NULL, NULL));
}
