/* The picture of a game that draws with OpenGL. With an argument it is in a real window, which
 * needs a display and xdotool; without, it is off screen. */
#include "renderers/stage.h"

#define RED 0xff0000u
#define GREEN 0x00ff00u
#define BLUE 0x0000ffu
#define WHITE 0xffffffu

static const char *mode;
static lt_image green_dot;
static lt_shader same;

static GLint setting(GLenum name)
{
    GLint values[4] = { 0 };
    GL(GetIntegerv, GLenum, GLint *)(name, values);
    return values[0];
}

static bool load_dot(lt_app *app, void *user)
{
    (void)user;
    assert_true(setting(GL_MAJOR_VERSION) * 10 + setting(GL_MINOR_VERSION) >= 33);
    assert_int_equal(setting(GL_CONTEXT_PROFILE_MASK), GL_CONTEXT_CORE_PROFILE_BIT);
    uint8_t pixels[20 * 20 * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 2 ? 255 : 0;
    green_dot = lt_image_create(lt_app_gfx(app), 20, 20, pixels);
    same =
        lt_shader_create(lt_app_gfx(app), "uniform sampler2D green; vec4 shade(vec2 uv, vec4 t) {"
                                          "    return picture(uv) * texture(green, uv).g; }");
    return green_dot.id && same.id;
}

/* OpenGL paints the bottom left quarter red. On top go a white square that moves right with each
 * tick, a half-transparent black one on the red, and an image. */
static void draw_both(const void *before, const void *now, lt_frame *frame)
{
    note_draw(before, now, frame);
    GLint at[4];
    GL(GetIntegerv, GLenum, GLint *)(GL_VIEWPORT, at);
    GL(Enable, GLenum)(GL_SCISSOR_TEST);
    GL(Scissor, GLint, GLint, GLsizei, GLsizei)(at[0], at[1], at[2] / 2, at[3] / 2);
    GL(ClearBufferfv, GLenum, GLint, const GLfloat *)(GL_COLOR, 0, (GLfloat[]){ 1, 0, 0, 1 });
    float x = 40 * fminf((float)((const seen *)now)->ticks, 10);
    lt_draw_rect(frame, (lt_rect){ x, 10, 20, 20 }, LT_WHITE);
    lt_draw_rect(frame, (lt_rect){ 100, 60, 20, 20 }, LT_RGBA(0, 0, 0, 128));
    lt_draw_image(frame, green_dot, (lt_vec2){ 680, 80 });
}

/* The point is in the game's units. */
static uint32_t color_at(const uint8_t *pixels, int width, int x, int y)
{
    const uint8_t *pixel = pixels + (ptrdiff_t)4 * (y * width / 700 * width + x * width / 700);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static void check_picture(lt_game game, const char *arguments, int expected_width)
{
    char line[128];
    const char *path = *mode ? "headless.png" : "window.png";
    snprintf(line, sizeof line, "%s %s --screenshot %s", mode, arguments, path);
    game.setup = load_dot;
    assert_int_equal(run(game, line), 0);
    int width = 0, height = 0;
    uint8_t *pixels = lt_pixels_read(path, &width, &height);
    assert_non_null(pixels);
    assert_int_equal(width, expected_width);
    assert_int_equal(height, expected_width / 7);
    assert_int_equal(color_at(pixels, width, 50, 90), RED);
    assert_int_equal(color_at(pixels, width, 600, 90), BLUE);
    assert_int_equal(color_at(pixels, width, 410, 20), WHITE);
    for (int x = 10; x < 400; x += 40) /* where the square has been */
        assert_int_equal(color_at(pixels, width, x, 20), BLUE);
    assert_in_range(color_at(pixels, width, 110, 70), 0x7e0000, 0x800000);
    assert_int_equal(color_at(pixels, width, 690, 90), GREEN);
    lt_free(pixels);
}

TEST(a_screenshot_has_the_2d_calls_on_top_of_opengl)
{
    stage on = { 0 };
    lt_game game = staged_game(&on, LT_RENDERER_OPENGL);
    game.draw = draw_both;
    check_picture(game, "--fps 60 --ticks 10", 700);
}

static const GLenum switches[] = { GL_DEPTH_TEST,   GL_STENCIL_TEST,       GL_CULL_FACE,
                                   GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_COLOR_LOGIC_OP };
static const GLenum values[] = { GL_ACTIVE_TEXTURE,       GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 GL_UNPACK_SKIP_ROWS,     GL_PIXEL_PACK_BUFFER_BINDING,
                                 GL_UNPACK_ROW_LENGTH,    GL_PACK_SKIP_PIXELS,
                                 GL_BLEND_SRC_RGB,        GL_BLEND_EQUATION_RGB,
                                 GL_COLOR_WRITEMASK,      GL_DEPTH_WRITEMASK,
                                 GL_POLYGON_MODE,         GL_CURRENT_PROGRAM,
                                 GL_VERTEX_ARRAY_BINDING, GL_BLEND,
                                 GL_ARRAY_BUFFER_BINDING, GL_SAMPLER_BINDING };
static GLint left_as[SDL_arraysize(values)];
static GLuint textures[4];

static void leave_awkward_settings(void)
{
    GLuint buffer = 0, framebuffer = 0;
    GL(GenBuffers, GLsizei, GLuint *)(1, &buffer);
    GL(BindBuffer, GLenum, GLuint)(GL_PIXEL_UNPACK_BUFFER, buffer);
    GL(BindBuffer, GLenum, GLuint)(GL_PIXEL_PACK_BUFFER, buffer);
    GL(GenFramebuffers, GLsizei, GLuint *)(1, &framebuffer);
    GL(BindFramebuffer, GLenum, GLuint)(GL_FRAMEBUFFER, framebuffer);
    GL(BindBuffer, GLenum, GLuint)(GL_ARRAY_BUFFER, buffer);
    GL(GenTextures, GLsizei, GLuint *)(4, textures);
    for (GLenum unit = 0; unit < 4; unit++) {
        GL(ActiveTexture, GLenum)(GL_TEXTURE0 + unit);
        GL(BindTexture, GLenum, GLuint)(GL_TEXTURE_2D, textures[unit]);
    }
    GL(PixelStorei, GLenum, GLint)(GL_UNPACK_SKIP_ROWS, 5);
    GL(PixelStorei, GLenum, GLint)(GL_PACK_SKIP_PIXELS, 9);
    GL(BlendFunc, GLenum, GLenum)(GL_DST_COLOR, GL_ZERO);
    GL(BlendEquation, GLenum)(GL_MIN);
    GL(ColorMask, GLboolean, GLboolean, GLboolean, GLboolean)(0, 0, 0, 0);
    GL(DepthMask, GLboolean)(GL_FALSE);
    GL(PolygonMode, GLenum, GLenum)(GL_FRONT_AND_BACK, GL_LINE);
    for (size_t i = 0; i < SDL_arraysize(switches); i++)
        GL(Enable, GLenum)(switches[i]);
    for (size_t i = 0; i < SDL_arraysize(values); i++)
        left_as[i] = setting(values[i]);
}

static void draw_awkwardly(const void *before, const void *now, lt_frame *frame)
{
    if (((stage *)lt_frame_user(frame))->draws > 0) {
        for (size_t i = 0; i < SDL_arraysize(switches); i++)
            assert_true(setting(switches[i]));
        for (size_t i = 0; i < SDL_arraysize(values); i++)
            assert_int_equal(setting(values[i]), left_as[i]);
        for (GLenum unit = 0; unit < 4; unit++) {
            GL(ActiveTexture, GLenum)(GL_TEXTURE0 + unit);
            assert_int_equal(setting(GL_TEXTURE_BINDING_2D), textures[unit]);
            assert_int_equal(setting(GL_SAMPLER_BINDING), 0);
        }
    }
    assert_int_equal(setting(GL_DRAW_FRAMEBUFFER_BINDING), 0);
    assert_int_equal(((GLenum(APIENTRY *)(void))SDL_GL_GetProcAddress("glGetError"))(), 0);
    GL(Disable, GLenum)(GL_RASTERIZER_DISCARD);
    GL(ColorMask, GLboolean, GLboolean, GLboolean, GLboolean)(1, 1, 1, 1);
    draw_both(before, now, frame);
    leave_awkward_settings();
    lt_frame_set_uniform_image(frame, same, "green", green_dot, LT_FILTER_DEFAULT);
    lt_frame_add_effect(frame, same);
    lt_image_destroy(lt_frame_gfx(frame), lt_canvas_create(lt_frame_gfx(frame), 9, 9));
    lt_draw_textf(frame, NULL, (lt_vec2){ 500, 40 }, "%d", ((stage *)lt_frame_user(frame))->draws);
}

TEST(the_games_settings_are_kept_and_do_not_spoil_the_2d_calls)
{
    stage on = { 0 };
    lt_game game = staged_game(&on, LT_RENDERER_OPENGL);
    game.draw = draw_awkwardly;
    check_picture(game, "--fps 60 --ticks 10", 700);
    assert_true(on.draws >= 2);
}

static void check_depth(const void *before, const void *now, lt_frame *frame)
{
    note_draw(before, now, frame);
    for (int i = 0; i < 2; i++) {
        GLfloat depth = -1;
        GL(ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)
        (5, 5, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
        assert_near(depth, i == 0 ? 1 : 0.25, 1e-6);
        GL(ClearBufferfv, GLenum, GLint, const GLfloat *)(GL_DEPTH, 0, (GLfloat[]){ 0.25f });
    }
}

TEST(each_frame_starts_with_a_clear_depth_buffer)
{
    stage on = { 0 };
    lt_game game = staged_game(&on, LT_RENDERER_OPENGL);
    game.draw = check_depth;
    const char *arguments =
        *mode ? "--headless --screenshot depth.png --fps 60 --ticks 3" : "--ticks 3";
    assert_int_equal(run(game, arguments), 0);
    assert_true(on.draws >= 2);
}

/* The last frame, from the top left of the window. On Xvfb a swap is a copy, which leaves it. */
static uint32_t shown_at(lt_app *app, int x, int y)
{
    int height = 0;
    uint8_t pixel[4] = { 0 };
    SDL_GetWindowSizeInPixels(lt_app_window(app), NULL, &height);
    GL(ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)
    (x, height - 1 - y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return color_at(pixel, 1, 0, 0);
}

/* At 1050 by 550 the picture is 150 high, between bars of 200. */
static bool resize_and_show_statistics(lt_app *app, stage *on)
{
    switch (on->step) {
    case 0:
        return take_focus(app);
    case 1:
        return xdotool(app, "windowmove $window 0 0 windowsize $window 1050 550");
    case 2:
        return shown_at(app, 1035, 335) == GREEN && shown_at(app, 900, 205) == BLUE;
    case 3:
        assert_int_equal(shown_at(app, 900, 195), 0);
        assert_int_equal(shown_at(app, 900, 355), 0);
        assert_int_equal(shown_at(app, 14, 50), 0);
        return xdotool(app, "key F3");
    case 4:
        return shown_at(app, 14, 50) != 0;
    default:
        return on->drawn.ticks >= 10 && finish(app);
    }
}

TEST(a_resized_window_has_bars_and_shows_statistics_over_them)
{
    stage on = { .script = resize_and_show_statistics };
    lt_game game = staged_game(&on, LT_RENDERER_OPENGL);
    game.draw = draw_both;
    check_picture(game, "", 1050);
}

static bool outgrow_every_screen(lt_app *app, stage *on)
{
    int width = 0;
    SDL_GetWindowSizeInPixels(lt_app_window(app), &width, NULL);
    if (on->step == 0)
        return xdotool(app, "windowsize $window 4200 600");
    return width == 4200 && (on->step < 4 || (on->drawn.ticks >= 10 && finish(app)));
}

TEST(a_window_larger_than_any_screen_still_gets_the_2d_calls)
{
    stage on = { .script = outgrow_every_screen };
    lt_game game = staged_game(&on, LT_RENDERER_OPENGL);
    game.draw = draw_both;
    check_picture(game, "", 4200);
}

static void count_advice(void *user, lt_log_level level, const char *message)
{
    (void)level;
    *(int *)user += strstr(message, ".renderer = LT_RENDERER_OPENGL") != NULL;
}

static bool make_two_shaders(lt_app *app, void *user)
{
    (void)user;
    const char *source = "vec4 shade(vec2 uv, vec4 tint) { return tint; }";
    lt_shader_create(lt_app_gfx(app), source);
    return lt_shader_create(lt_app_gfx(app), source).id != 0;
}

TEST(a_run_that_draws_nothing_names_the_field_for_shaders_unless_it_is_set)
{
    const lt_renderer renderers[] = { LT_RENDERER_2D, LT_RENDERER_OPENGL };
    for (size_t i = 0; i < SDL_arraysize(renderers); i++) {
        stage on = { 0 };
        lt_game game = staged_game(&on, renderers[i]);
        game.setup = make_two_shaders;
        int messages = 0;
        lt_set_log(count_advice, &messages);
        int status = run(game, "--headless --ticks 1");
        lt_set_log(NULL, NULL);
        assert_int_equal(status, 0);
        assert_int_equal(messages, renderers[i] != LT_RENDERER_OPENGL);
    }
}

TEST(without_opengl_the_error_says_what_to_do)
{
    stage on = { 0 };
    lt_game game = staged_game(&on, LT_RENDERER_OPENGL);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
    assert_int_equal(run(game, "--ticks 1"), 1);
    assert_contains(lt_error(), "this game needs OpenGL 3.3");
    SDL_SetHint(SDL_HINT_EGL_LIBRARY, "none.so");
    SDL_SetHint(SDL_HINT_OPENGL_LIBRARY, "none.so");
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", 1);
    assert_int_equal(run(game, "--headless --ticks 1 --screenshot none.png"), 1);
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
    assert_contains(lt_error(), "take it without --headless");
}

int main(int argc, char **argv)
{
    (void)argv;
    const struct CMUnitTest anywhere[] = {
        cmocka_unit_test(a_screenshot_has_the_2d_calls_on_top_of_opengl),
        cmocka_unit_test(the_games_settings_are_kept_and_do_not_spoil_the_2d_calls),
        cmocka_unit_test(each_frame_starts_with_a_clear_depth_buffer),
        cmocka_unit_test(a_run_that_draws_nothing_names_the_field_for_shaders_unless_it_is_set),
    };
    const struct CMUnitTest in_a_window[] = {
        cmocka_unit_test(a_resized_window_has_bars_and_shows_statistics_over_them),
        cmocka_unit_test(a_window_larger_than_any_screen_still_gets_the_2d_calls),
        cmocka_unit_test(without_opengl_the_error_says_what_to_do),
    };
    mode = argc > 1 ? "" : "--headless";
    int failures = cmocka_run_group_tests(anywhere, NULL, NULL);
    return failures + (argc > 1 ? cmocka_run_group_tests(in_a_window, NULL, NULL) : 0);
}
