/* For web.mjs: draws what browsers have drawn wrongly, and judges its own --screenshot. */
#include <latido/latido.h>

#include <string.h>

#define GREEN LT_RGB(0, 255, 0)

enum {
    LARGE = 601, /* too large for an atlas, and no power of two */
    CELLS = 6
};

static lt_image large, canvas;
static lt_shader borrow, swap;

static bool setup(lt_app *app, void *user)
{
    static uint8_t pixels[LARGE * 33][4];
    for (int i = 0; i < LARGE * 33; i++)
        pixels[i][1] = pixels[i][3] = 255;
    lt_gfx *gfx = lt_app_gfx(app);
    large = lt_image_create(gfx, LARGE, 33, pixels);
    canvas = lt_canvas_create(gfx, 49, 23);
    if (*(const lt_renderer *)user == LT_RENDERER_OPENGL) {
        borrow =
            lt_shader_create(gfx, "uniform sampler2D other;\n"
                                  "vec4 shade(vec2 uv, vec4 tint) { return texture(other, uv); }");
        swap = lt_shader_create(gfx, "vec4 shade(vec2 uv, vec4 tint) { return picture(uv).grba; }");
        lt_shader_create(gfx, "\nvec4 shade(vec2 uv, vec4 tint)\n{ return oops; }");
    }
    return large.id && canvas.id;
}

static void update(void *state, lt_tick *tick)
{
    (void)state, (void)tick;
}

/* Each cell should come out green. */
static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    lt_frame_begin_canvas(frame, canvas, GREEN);
    lt_frame_end_canvas(frame);
    lt_sprite cells[CELLS] = {
        { .image = large },
        { .image = canvas },
        { .image = large, .source = { 500, 9, 101, 24 }, .filter = LT_FILTER_SMOOTH },
        { .image = large, .filter = LT_FILTER_SMOOTH },
        { .image = canvas, .tint = LT_BLACK, .flash = GREEN },
        { .image = canvas, .tint = borrow.id ? LT_BLACK : LT_WHITE },
    };
    lt_frame_set_uniform_image(frame, borrow, "other", large, LT_FILTER_DEFAULT);
    for (int i = 0; i < CELLS; i++) {
        cells[i].at.x = 20 * (float)i;
        cells[i].size = (lt_vec2){ 20, 20 };
        lt_frame_set_shader(frame, i == CELLS - 1 ? borrow : (lt_shader){ 0 });
        lt_draw_sprite(frame, &cells[i]);
    }
    lt_frame_add_effect(frame, swap);
}

static void judge(lt_app *app, void *user)
{
    (void)app, (void)user;
    int width = 0, height = 0;
    uint8_t *pixels = lt_pixels_read("shot.png", &width, &height);
    char seen[CELLS + 1] = "";
    for (int i = 0; pixels && i < CELLS; i++) {
        int x = (2 * i + 1) * width / (2 * CELLS), y = height / 4;
        const uint8_t *at = pixels + (ptrdiff_t)4 * (y * width + x);
        seen[i] = (char)(at[0] > 250 && at[1] < 5 ? 'r' : at[1] > 250 && at[0] < 5 ? 'g' : '-');
    }
    lt_log(LT_LOG_INFO, "cells: %s", seen);
    lt_free(pixels);
}

int main(int argc, char **argv)
{
    static const lt_flag opengl = { .name = "opengl", .help = "draw with the OpenGL device" };
    static lt_renderer renderer;
    for (int i = 1; i < argc; i++) {
        if (strstr(argv[i], "opengl"))
            renderer = LT_RENDERER_OPENGL;
    }
    lt_game game = { .title = "Pictures",
                     .update = update,
                     .draw = draw,
                     .flags = &opengl,
                     .flag_count = 1,
                     .user = &renderer,
                     .setup = setup,
                     .cleanup = judge,
                     .size = { 20 * CELLS, 40 },
                     .pixel_art = true,
                     .renderer = renderer };
    return lt_run(&game, argc, argv);
}
