#include "gfx/block_font.h"
#include "gfx/screen.h"

static const lt_rect everywhere = { -999, -999, 9999, 9999 };

TEST(the_picture_is_scaled_into_its_viewport_between_black_bars)
{
    lti_frame_desc desc = { .size = { 32, 32 },
                            .viewport = { 64, 0, 128, 128 },
                            .background = BLUE };
    lt_frame *frame = begin_with(desc);
    lt_draw_rect(frame, (lt_rect){ -50, 0, 51, 1 }, RED);
    lti_frame_overlay(frame, 2);
    assert_near(lt_frame_size(frame).x, 128, 0);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 1, 1 }, GREEN);
    finish(frame);
    assert_int_equal(count_pixels(RED), 16);
    assert_int_equal(count_pixels(GREEN), 4);
    assert_int_equal(count_pixels(BLUE), 128 * 128 - 16);
    assert_pixel(64, 0, RED);
    assert_pixel(63, 0, LT_BLACK);
}

TEST(higher_layers_cover_lower_ones_and_ties_keep_their_order)
{
    const int layers[] = { INT32_MIN, -70000, -1, 0, 1, 255, 256, 1 << 20, INT32_MAX };
    lt_color expected[SCREEN_WIDTH] = { 0 };
    int highest[SCREEN_WIDTH] = { 0 };
    lt_random random = lt_random_seed(3);
    lt_frame *frame = begin();
    for (int i = 0; i < 4 * SCREEN_WIDTH; i++) {
        int x = i % SCREEN_WIDTH, level = lt_random_int(&random, 0, 8);
        lt_color color = lt_random_bits(&random) | 255;
        lt_frame_set_layer(frame, layers[level]);
        lt_draw_rect(frame, (lt_rect){ (float)x, 0, 1, 1 }, color);
        if (level >= highest[x]) {
            highest[x] = level;
            expected[x] = color;
        }
    }
    finish(frame);
    for (int x = 0; x < SCREEN_WIDTH; x++)
        assert_pixel(x, 0, expected[x]);
}

TEST(a_frame_of_many_quads_after_one_of_few_is_whole)
{
    lt_image image = plain_image(1, 1, GREEN);
    const int counts[] = { 1, 512, 9001, 4096, 3 };
    for (size_t at = 0; at < SDL_arraysize(counts); at++) {
        lt_frame *frame = begin();
        for (int i = 0, row = 0; i < counts[at]; row = ++i / SCREEN_WIDTH) {
            lt_frame_set_layer(frame, -(i / 700));
            lt_draw_image(frame, image, (lt_vec2){ (float)(i % SCREEN_WIDTH), (float)row });
        }
        assert_true(finish(frame));
        assert_int_equal(count_pixels(GREEN), counts[at]);
    }
}

TEST(shapes_and_sprites_blend_alike_in_each_mode)
{
    const lt_color expected[] = { 0xa04020ff, 0xc08040ff, 0x404020ff };
    lt_image image = plain_image(4, 4, 0xff000080);
    for (int blend = 0; blend < 3; blend++) {
        lt_frame *frame = begin_with((lti_frame_desc){ .background = 0x408040ff });
        lt_frame_set_blend(frame, (lt_blend)blend);
        lt_draw_rect(frame, (lt_rect){ 0, 0, 4, 4 }, 0xff000080);
        lt_draw_image(frame, image, (lt_vec2){ 4, 0 });
        lt_draw_circle(frame, (lt_vec2){ 20, 5 }, 5, 0xff000080);
        finish(frame);
        assert_pixel(1, 1, expected[blend]);
        assert_pixel(5, 1, expected[blend]);
        assert_pixel(20, 5, expected[blend]);
    }
}

TEST(a_clip_is_given_in_the_cameras_coordinates_and_can_be_empty)
{
    lt_frame *frame = begin();
    lt_frame_set_camera(frame, &(lt_camera){ .at = { 100, 100 }, .zoom = 2, .shake = { 1, 0 } });
    assert_near(lt_frame_view(frame).x, 37, 0);
    lt_frame_set_clip(frame, &(lt_rect){ 101, 100, 5, 4 });
    lt_draw_circle(frame, (lt_vec2){ 100, 100 }, 50, RED);
    lt_frame_set_clip(frame, &(lt_rect){ 0, 0, -5, NAN });
    lt_draw_rect(frame, everywhere, BLUE);
    lt_frame_set_clip(frame, NULL);
    lt_frame_set_camera(frame, NULL);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 3, 3 }, GREEN);
    finish(frame);
    assert_int_equal(count_pixels(RED), 80);
    assert_pixel(128, 64, RED);
    assert_int_equal(count_pixels(GREEN), 9);
}

TEST(the_next_scene_starts_afresh_on_top)
{
    lt_frame *frame = begin();
    lt_frame_set_layer(frame, 99);
    lt_draw_rect(frame, everywhere, RED);
    lt_frame_set_blend(frame, LT_BLEND_ADD);
    lt_frame_set_camera(frame, &(lt_camera){ .zoom = 3 });
    lt_frame_begin_canvas(frame, lt_canvas_create(gfx, 1, 1), 0);
    lti_frame_restart(frame, 7);
    assert_int_equal(lt_frame_scene(frame), 7);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 3, 3 }, GREEN);
    finish(frame);
    assert_int_equal(count_pixels(GREEN), 9);
}

TEST(raw_sdl_drawing_lands_in_order_and_its_settings_do_not_leak)
{
    lt_frame *frame = begin();
    lt_frame_set_clip(frame, &(lt_rect){ 0, 0, 3, 1 });
    lt_draw_rect(frame, everywhere, RED);
    SDL_Renderer *lent = lt_frame_renderer(frame);
    assert_true(lent && (lent == renderer || !renderer));
    SDL_SetRenderDrawColor(lent, 0, 255, 0, 255);
    SDL_RenderFillRect(lent, &(SDL_FRect){ 1, 0, 9, 1 });
    SDL_SetRenderScale(lent, 2, 2);
    SDL_SetRenderViewport(lent, &(SDL_Rect){ 9, 9, 9, 9 });
    lt_draw_rect(frame, (lt_rect){ 2, 0, 9, 9 }, BLUE);
    finish(frame);
    assert_pixel(0, 0, RED);
    assert_pixel(1, 0, GREEN);
    assert_pixel(2, 0, BLUE);
    assert_pixel(9, 0, GREEN);
}

TEST(the_renderer_spans_the_window_and_stays_good_between_other_calls)
{
    lt_frame *frame = begin();
    SDL_Renderer *lent = lt_frame_renderer(frame);
    SDL_Rect viewport = { 0 };
    SDL_GetRenderViewport(lent, &viewport);
    assert_true(viewport.w == SCREEN_WIDTH && viewport.h == SCREEN_HEIGHT);
    lt_draw_rect(frame, (lt_rect){ 2, 0, 9, 9 }, BLUE);
    SDL_SetRenderDrawColor(lent, 0, 255, 0, 255);
    SDL_RenderFillRect(lent, &(SDL_FRect){ 0, 0, 9, 1 });
    assert_true(finish(frame));
    assert_pixel(1, 0, GREEN);
    assert_pixel(2, 0, BLUE);
}

typedef struct kit {
    lt_image image, canvas;
    lt_font font;
    lt_shader shader;
} kit;

static kit make_kit(void)
{
    block_font file = make_block_font('A');
    kit made = { .image = plain_image(4, 4, RED) };
    made.canvas = lt_canvas_create(gfx, 8, 8);
    made.font = lt_font_create(gfx, file.bytes, file.size);
    made.shader = lt_shader_create(gfx, "uniform sampler2D more; vec4 shade(vec2 uv, vec4 tint) {"
                                        "    return picture(uv) + texture(more, uv); }");
    lt_particles_emit(gfx, &(lt_burst){ .count = 20 });
    return made;
}

static bool draw_everything(kit k)
{
    const lt_vec2 points[] = { { 0, 0 }, { 50, 9 }, { 9, 50 } };
    lt_frame *frame = begin_with((lti_frame_desc){ .size = { 128, 64 } });
    lt_image_update(gfx, k.image, 4, 4, (uint8_t[64]){ 0 });
    lt_draw_image(frame, k.image, points[1]);
    lt_frame_begin_canvas(frame, k.canvas, BLUE);
    lt_draw_circle(frame, points[0], 5, RED);
    lt_frame_end_canvas(frame);
    lt_frame_set_layer(frame, -1);
    lt_draw_image(frame, k.canvas, points[2]);
    lt_draw_image(frame, (lt_image){ 0 }, points[2]);
    lt_draw_backdrop(frame, &(lt_backdrop){ .image = k.image, .repeat_x = true });
    lt_draw_polygon(frame, points, 3, GREEN);
    lt_draw_textf(frame, &(lt_text_style){ .font = k.font }, points[0], "A%d", 1);
    lt_draw_particles(frame, 0);
    lt_draw_sprite(frame, &(lt_sprite){ .image = k.canvas, .scale = 0.3f, .flash = RED });
    lt_frame_set_uniform_image(frame, k.shader, "more", k.canvas, LT_FILTER_DEFAULT);
    lt_frame_add_effect(frame, k.shader);
    return lti_gfx_end(frame);
}

TEST(with_no_renderer_drawing_does_nothing_and_measuring_works)
{
    float width = lt_text_measure(gfx, NULL, "text").x;
    lti_gfx_destroy(gfx);
    gfx = lti_gfx_create(NULL);
    kit k = make_kit();
    assert_true(draw_everything(k));
    assert_near(lt_image_size(gfx, k.image).x, 4, 0);
    assert_near(lt_text_measure(gfx, NULL, "text").x, width, 0);
    lt_frame *frame =
        begin_with((lti_frame_desc){ .size = { 320, 180 }, .alpha = 0.25f, .user = &k });
    assert_near(lt_alpha(frame), 0.25, 0);
    assert_near(lt_frame_view(frame).height, 180, 0);
    assert_ptr_equal(lt_frame_user(frame), &k);
    assert_null(lt_frame_renderer(frame));
    assert_true(lti_gfx_end(frame));
}

static int allocations, refused_allocation, live_blocks;

static void *counting_allocator(void *user, void *block, size_t size)
{
    (void)user;
    if (size == 0) {
        live_blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++allocations == refused_allocation)
        return NULL;
    live_blocks += !block;
    return realloc(block, size);
}

static void count_allocations(int refused)
{
    lti_gfx_destroy(gfx);
    allocations = live_blocks = 0;
    refused_allocation = refused;
    lt_set_allocator(counting_allocator, NULL);
    gfx = screen_create_gfx();
}

static void stop_counting(void)
{
    lti_gfx_destroy(gfx);
    gfx = NULL;
    lt_set_allocator(NULL, NULL);
    assert_int_equal(live_blocks, 0);
}

TEST(a_steady_frame_allocates_nothing)
{
    count_allocations(0);
    kit k = make_kit();
    assert_true(draw_everything(k));
    int before = allocations;
    assert_true(draw_everything(k));
    assert_int_equal(allocations, before);
    stop_counting();
}

TEST(running_out_of_memory_anywhere_is_survived)
{
    int refused = 0;
    do {
        count_allocations(++refused);
        if (gfx) {
            kit k = make_kit();
            draw_everything(k);
            assert_true(allocations < refused || draw_everything(k));
        }
        stop_counting();
    } while (allocations >= refused);
    assert_true(refused > 20);
}

TEST(colours_fade_and_mix_within_bounds)
{
    assert_int_equal(LT_RGB(1, 2, 3), 0x010203ff);
    assert_int_equal(lt_color_fade(0x10203080, 0.5f), 0x10203040);
    assert_int_equal(lt_color_fade(RED, 7), RED);
    assert_int_equal(lt_color_fade(RED, NAN), 0xff000000);
    assert_int_equal(lt_color_lerp(RED, BLUE, 0.2f), 0xcc0033ff);
    assert_int_equal(lt_color_lerp(RED, BLUE, 2), BLUE);
}

TEST(a_null_argument_gives_a_sentence_and_the_rest_is_drawn)
{
    lt_frame *frame = begin();
    const char *no_format = NULL;
    lt_draw_sprite(frame, NULL);
    assert_contains(last_log, "lt_draw_sprite needs a sprite");
    lt_draw_backdrop(frame, NULL);
    assert_contains(last_log, "lt_draw_backdrop needs");
    lt_draw_body(frame, NULL, RED);
    assert_contains(last_log, "lt_draw_body needs");
    lt_draw_textf(frame, NULL, (lt_vec2){ 0, 0 }, no_format, 0);
    assert_contains(last_log, "lt_draw_textf needs");
    lt_draw_path(frame, NULL, 3, true, 1, 0xff000080);
    lt_draw_polygon(frame, NULL, 3, RED);
    assert_contains(last_log, "its points");
    assert_false(lt_particles_emit(gfx, NULL));
    assert_contains(lt_error(), "needs a burst");
    lt_draw_rect(frame, (lt_rect){ 0, 0, 3, 3 }, GREEN);
    assert_false(finish(frame));
    assert_int_equal(count_pixels(GREEN), 9);
}

TEST(a_frame_that_was_kept_past_its_draw_says_so_and_draws_nothing)
{
    lt_image image = plain_image(600, 4, RED);
    lt_frame *frame = begin();
    finish(frame);
    lt_draw_image(frame, image, (lt_vec2){ 0, 0 });
    lt_draw_rect(frame, everywhere, RED);
    assert_false(lt_frame_begin_canvas(frame, lt_canvas_create(gfx, 1, 1), 0));
    assert_contains(last_log, "only until draw returns");
    lt_image_destroy(gfx, image);
    assert_true(finish(begin()));
    assert_near(ink(), 0, 0);
}

TEST(raw_sdl_drawing_reaches_a_canvas)
{
    lt_image canvas = lt_canvas_create(gfx, 8, 8);
    for (int i = 0; i < 2; i++) {
        lt_frame *frame = begin();
        lt_frame_begin_canvas(frame, canvas, BLUE);
        SDL_Renderer *lent = lt_frame_renderer(frame);
        SDL_SetRenderDrawColor(lent, 0, 255, 0, 255);
        SDL_RenderFillRect(lent, &(SDL_FRect){ 2 + 3 * (float)i, 6, 2, 9 });
        lt_frame_end_canvas(frame);
        lt_draw_image(frame, canvas, (lt_vec2){ 10, 0 });
        assert_true(finish(frame));
        assert_int_equal(count_pixels(GREEN), 4);
        assert_pixel(12 + 3 * i, 6, GREEN);
    }
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_picture_is_scaled_into_its_viewport_between_black_bars),
        SCREEN_TEST(higher_layers_cover_lower_ones_and_ties_keep_their_order),
        SCREEN_TEST(a_frame_of_many_quads_after_one_of_few_is_whole),
        SCREEN_TEST(shapes_and_sprites_blend_alike_in_each_mode),
        SCREEN_TEST(a_clip_is_given_in_the_cameras_coordinates_and_can_be_empty),
        SCREEN_TEST(the_next_scene_starts_afresh_on_top),
        SCREEN_TEST(raw_sdl_drawing_lands_in_order_and_its_settings_do_not_leak),
        SCREEN_TEST(the_renderer_spans_the_window_and_stays_good_between_other_calls),
        SCREEN_TEST(with_no_renderer_drawing_does_nothing_and_measuring_works),
        SCREEN_TEST(a_steady_frame_allocates_nothing),
        SCREEN_TEST(running_out_of_memory_anywhere_is_survived),
        SCREEN_TEST(colours_fade_and_mix_within_bounds),
        SCREEN_TEST(a_null_argument_gives_a_sentence_and_the_rest_is_drawn),
        SCREEN_TEST(a_frame_that_was_kept_past_its_draw_says_so_and_draws_nothing),
        SCREEN_TEST(raw_sdl_drawing_reaches_a_canvas),
    };
    return screen_close(screen_open(argc, argv) ? cmocka_run_group_tests(tests, NULL, NULL)
                                                : TEST_SKIPPED);
}
