/* What the runtime does around a game's drawing, with either renderer. */
#include "renderers/stage.h"

static lt_renderer renderer;

static uint8_t *shoot(lt_game game, const char *arguments, int *width)
{
    char line[128];
    snprintf(line, sizeof line, "%s --screenshot picture.png", arguments);
    assert_int_equal(run(game, line), 0);
    uint8_t *pixels = lt_pixels_read("picture.png", width, NULL);
    assert_non_null(pixels);
    return pixels;
}

static void stay(void *state, lt_tick *tick)
{
    (void)state, (void)tick;
}

static void draw_scene(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    lt_frame_set_layer(frame, 1000);
    lt_draw_rect(frame, (lt_rect){ 0, 0, 2, 1 }, LT_RGB(255, 0, 0));
    lt_frame_set_clip(frame, &(lt_rect){ 0, 0, 0, 0 });
}

/* Under OpenGL it then wipes the window, which must not take the 2D calls along. */
static void draw_over(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    lt_draw_rect(frame, (lt_rect){ 0, 0, 1, 1 }, LT_RGB(0, 255, 0));
    if (renderer == LT_RENDERER_OPENGL)
        GL(ClearBufferfv, GLenum, GLint, const GLfloat *)(GL_COLOR, 0, (GLfloat[]){ 0, 0, 1, 1 });
}

TEST(draw_over_comes_after_the_scenes_with_settings_of_its_own)
{
    for (int has_scenes = 0; has_scenes < 2; has_scenes++) {
        stage on = { 0 };
        const lt_scene scene = { .update = stay, .draw = draw_scene };
        lt_game game = staged_game(&on, renderer);
        game.draw = has_scenes ? NULL : draw_scene;
        game.scenes = has_scenes ? &scene : NULL;
        game.scene_count = (size_t)has_scenes;
        game.draw_over = draw_over;
        uint8_t *pixels = shoot(game, "--headless --ticks 1", NULL);
        assert_memory_equal(pixels, ((uint8_t[]){ 0, 255, 0, 255, 255, 0, 0, 255, 0, 0, 255 }), 11);
        lt_free(pixels);
    }
}

static SDL_Point window_size;

static bool resize(lt_app *app, void *user)
{
    (void)user;
    return SDL_SetWindowSize(lt_app_window(app), window_size.x, window_size.y);
}

TEST(whole_scale_rounds_the_scale_down_unless_the_window_is_too_small)
{
    const int cases[][3] = { { 290, 290, 200 }, { 300, 150, 300 }, { 50, 90, 50 } };
    for (size_t i = 0; i < SDL_arraysize(cases); i++) {
        stage on = { 0 };
        lt_game game = staged_game(&on, renderer);
        game.size = (lt_vec2){ 100, 50 };
        game.whole_scale = true;
        game.setup = resize;
        window_size = (SDL_Point){ cases[i][0], cases[i][1] };
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
        int width = 0;
        lt_free(shoot(game, "--ticks 1", &width));
        assert_int_equal(width, cases[i][2]);
    }
}

static bool lose_device(lt_app *app, stage *on)
{
    (void)app;
    return on->step == 0 && SDL_PushEvent(&(SDL_Event){ .type = SDL_EVENT_RENDER_DEVICE_LOST });
}

TEST(a_lost_device_ends_the_game_and_says_so)
{
    stage on = { .script = lose_device };
    const log_probe *log = watch_log();
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    assert_int_equal(run(staged_game(&on, renderer), ""), 1);
    assert_contains(log->last, "the graphics device was lost");
    lt_set_log(NULL, NULL);
}

/* As Metal does, the first flush after a present waits for the screen. */
#define DRAWABLE_WAIT_NS 30000000
static bool waits_for_drawable;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
__typeof__(SDL_FlushRenderer) __real_SDL_FlushRenderer, __wrap_SDL_FlushRenderer;

bool __wrap_SDL_FlushRenderer(SDL_Renderer *flushed)
{
    if (waits_for_drawable)
        SDL_DelayNS(DRAWABLE_WAIT_NS);
    waits_for_drawable = false;
    return __real_SDL_FlushRenderer(flushed);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool wait_in_a_frame(lt_app *app, stage *on)
{
    waits_for_drawable = on->step == 1;
    if (on->step < 2)
        return true;
    on->marks[0] = lt_loop_history(lt_app_loop(app), 1)->phase_ns[LT_PHASE_PRESENT];
    return finish(app);
}

TEST(a_wait_at_the_first_flush_counts_as_presenting)
{
    stage on = { .script = wait_in_a_frame };
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy");
    assert_int_equal(run(staged_game(&on, LT_RENDERER_2D), "--fps 60"), 0);
    assert_true(on.marks[0] >= DRAWABLE_WAIT_NS);
}

static bool make_shader(lt_app *app, void *user)
{
    (void)user;
    lt_shader shader =
        lt_shader_create(lt_app_gfx(app), "vec4 shade(vec2 u, vec4 t) { return t; }");
    return shader.id && !lt_shader_ready(lt_app_gfx(app), shader);
}

TEST(where_opengl_is_optional_and_missing_the_game_draws_without_it)
{
    const char *const ways[] = { "--ticks 1", "--headless --ticks 1" };
    for (size_t i = 0; i < SDL_arraysize(ways); i++) {
        stage on = { 0 };
        lt_game game = staged_game(&on, LT_RENDERER_OPENGL);
        game.opengl_optional = true;
        game.setup = make_shader;
        game.draw = draw_scene;
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy");
        SDL_SetHint(SDL_HINT_EGL_LIBRARY, "none.so");
        SDL_SetHint(SDL_HINT_OPENGL_LIBRARY, "none.so");
        const log_probe *log = watch_log();
        uint8_t *pixels = shoot(game, ways[i], NULL);
        assert_int_equal(pixels[0], 255);
        assert_contains(log->last, "drawing without shaders");
        lt_set_log(NULL, NULL);
        lt_free(pixels);
    }
}

int main(void)
{
    const struct CMUnitTest on_both[] = {
        cmocka_unit_test(draw_over_comes_after_the_scenes_with_settings_of_its_own),
        cmocka_unit_test(whole_scale_rounds_the_scale_down_unless_the_window_is_too_small),
        cmocka_unit_test(a_lost_device_ends_the_game_and_says_so),
    };
    const struct CMUnitTest once[] = {
        cmocka_unit_test(a_wait_at_the_first_flush_counts_as_presenting),
        cmocka_unit_test(where_opengl_is_optional_and_missing_the_game_draws_without_it),
    };
    setenv("SDL_AUDIO_DRIVER", "dummy", 1);
    int failures = cmocka_run_group_tests(once, NULL, NULL);
    for (renderer = LT_RENDERER_2D; renderer <= LT_RENDERER_OPENGL; renderer++)
        failures += cmocka_run_group_tests(on_both, NULL, NULL);
    return failures;
}
