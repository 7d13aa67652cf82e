/* One sprite in many colours. Its red channel numbers a column of the palette, and a uniform picks
 * the row. The last row is rewritten in every frame. */
#include <latido/latido.h>

enum {
    SIDE = 12,
    COLORS = 4,
    ROWS = 5
};

static const char source[] =
    "uniform sampler2D palette;\n"
    "uniform float row;\n"
    "vec4 shade(vec2 uv, vec4 tint)\n"
    "{\n"
    "    vec4 c = picture(uv);\n"
    "    vec3 color = texelFetch(palette, ivec2(c.r * 3.0 + 0.5, row), 0).rgb;\n"
    "    return vec4(color, c.a) * tint;\n"
    "}\n";

static const char *const knight[SIDE] = {
    "....0220....", "...002200...", "..01111110..", "..01033010..", "..01333310..", "..00111100..",
    ".0220000220.", "022222222220", "031022220130", ".0002222000.", "..01100110..", "..00000000..",
};

typedef struct view {
    lt_shader swap;
    lt_image knight, palette;
} view;

/* Outline, armour, cloth and skin. */
static bool fill_palette(lt_gfx *gfx, lt_image palette, float seconds)
{
    lt_color rainbow = LT_RGB(140 + 110 * lt_sin(3 * seconds), 140 + 110 * lt_sin(3 * seconds + 2),
                              140 + 110 * lt_sin(3 * seconds + 4));
    const lt_color colors[ROWS][COLORS] = { { 0x14101cff, 0xb8c2d4ff, LT_RED, 0xf2c9a0ff },
                                            { 0x14101cff, 0xb8c2d4ff, LT_BLUE, 0x9a6a45ff },
                                            { 0x0c1a10ff, 0x6a7a55ff, 0x2c5a34ff, 0xa8e070ff },
                                            { 0x2a1604ff, LT_YELLOW, LT_ORANGE, LT_WHITE },
                                            { 0x14101cff, LT_WHITE, rainbow, rainbow } };
    uint8_t pixels[ROWS * COLORS * 4];
    for (int i = 0; i < ROWS * COLORS * 4; i++)
        pixels[i] = (uint8_t)(colors[i / 4 / COLORS][i / 4 % COLORS] >> (24 - i % 4 * 8));
    return lt_image_update(gfx, palette, COLORS, ROWS, pixels);
}

static bool setup(lt_app *app, void *user)
{
    view *v = user;
    uint8_t pixels[SIDE * SIDE][4] = { { 0 } };
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = knight[i / SIDE][i % SIDE] - '0';
        if (column >= 0) {
            pixels[i][0] = (uint8_t)(column * 255 / (COLORS - 1));
            pixels[i][3] = 255;
        }
    }
    v->knight = lt_image_create(lt_app_gfx(app), SIDE, SIDE, pixels);
    v->palette = lt_image_create(lt_app_gfx(app), 1, 1, pixels);
    v->swap = lt_shader_create(lt_app_gfx(app), source);
    return v->knight.id && v->palette.id && v->swap.id;
}

static void update(void *state, lt_tick *tick)
{
    (void)state, (void)tick;
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    const view *v = lt_frame_user(frame);
    float seconds = (float)lt_frame_seconds(frame);
    lt_draw_rect(frame, (lt_rect){ 0, 60, 160, 30 }, LT_RGB(52, 44, 70));
    fill_palette(lt_frame_gfx(frame), v->palette, seconds);
    lt_frame_set_uniform_image(frame, v->swap, "palette", v->palette, LT_FILTER_SHARP);
    lt_frame_set_shader(frame, v->swap);
    for (int i = 0; i < ROWS; i++) {
        float row = (float)i, hop = 6 * fabsf(lt_sin(3 * seconds + row));
        lt_frame_set_uniform(frame, v->swap, "row", &row, 1);
        lt_draw_sprite(frame, &(lt_sprite){ .image = v->knight,
                                            .at = { 20 + 30 * row, 60 - hop },
                                            .origin = { 0.5f, 1 },
                                            .scale = 2 });
    }
}

int main(int argc, char **argv)
{
    static view v;
    lt_game game = { .title = "Palette",
                     .update = update,
                     .draw = draw,
                     .user = &v,
                     .setup = setup,
                     .size = { 160, 90 },
                     .background = LT_RGB(96, 104, 148),
                     .pixel_art = true,
                     .whole_scale = true,
                     .renderer = LT_RENDERER_OPENGL };
    return lt_run(&game, argc, argv);
}
