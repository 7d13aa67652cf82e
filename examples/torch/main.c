/* Torchlight, as an effect with an array of uniforms. The arrows, WASD or a pad carry one torch. */
#include <latido/latido.h>

#define SCREEN ((lt_vec2){ 320, 180 })

/* A PNG file of 16 by 16 pixels, kept in the program. */
static const uint8_t bricks_png[] = {
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44,
    0x52, 0x00, 0x00, 0x00, 0x10, 0x00, 0x00, 0x00, 0x10, 0x02, 0x03, 0x00, 0x00, 0x00, 0x62,
    0x9d, 0x17, 0xf2, 0x00, 0x00, 0x00, 0x0c, 0x50, 0x4c, 0x54, 0x45, 0x26, 0x22, 0x30, 0x68,
    0x60, 0x70, 0x80, 0x78, 0x86, 0x52, 0x4c, 0x5e, 0x0f, 0xd9, 0x7e, 0x99, 0x00, 0x00, 0x00,
    0x43, 0x49, 0x44, 0x41, 0x54, 0x78, 0xda, 0x63, 0x58, 0xb5, 0x6a, 0xd5, 0x0a, 0x86, 0xa9,
    0xa1, 0x57, 0x43, 0x80, 0x44, 0x68, 0x08, 0xc3, 0x56, 0x10, 0x31, 0x35, 0xb4, 0x14, 0xca,
    0xdd, 0xff, 0xff, 0xff, 0x1f, 0x06, 0x30, 0x58, 0xb5, 0x62, 0xd5, 0x2a, 0x86, 0xf0, 0x90,
    0xa9, 0xa1, 0x0c, 0xa1, 0x21, 0xd3, 0x41, 0x04, 0x88, 0x75, 0x05, 0xcc, 0x9d, 0x7a, 0x95,
    0xe1, 0xff, 0x9f, 0xfd, 0xff, 0xc1, 0xca, 0x00, 0xde, 0x0c, 0x1e, 0x41, 0x45, 0x1c, 0xcf,
    0x8c, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82
};

typedef struct world {
    lt_vec2 from_middle;
} world;

typedef struct view {
    lt_shader light;
    lt_image bricks;
} view;

static bool setup(lt_app *app, void *user)
{
    view *v = user;
    v->light = lt_assets_shader(lt_app_assets(app), "assets/torch/torch.glsl");
    v->bricks = lt_image_decode(lt_app_gfx(app), bricks_png, sizeof bricks_png);
    return v->bricks.id != 0;
}

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    w->from_middle = lt_add2(w->from_middle, lt_scale2(lt_stick(tick, 0), 90 * lt_dt(tick)));
}

static void draw_torch(lt_frame *frame, const char *uniform, lt_vec2 at, float reach)
{
    const view *v = lt_frame_user(frame);
    lt_draw_rect(frame, (lt_rect){ at.x - 1, at.y, 2, 12 }, LT_RGB(50, 30, 20));
    lt_draw_circle(frame, at, 3, LT_WHITE);
    const float torch[3] = { at.x / SCREEN.x, at.y / SCREEN.y, reach / SCREEN.y };
    lt_frame_set_uniform(frame, v->light, uniform, torch, 3);
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    const view *v = lt_frame_user(frame);
    lt_vec2 moved = lt_lerp2(a->from_middle, b->from_middle, lt_alpha(frame));
    lt_draw_backdrop(frame,
                     &(lt_backdrop){ .image = v->bricks, .repeat_x = true, .repeat_y = true });
    draw_torch(frame, "torches[0]", (lt_vec2){ 48, 44 }, 64);
    draw_torch(frame, "torches[1]", (lt_vec2){ 272, 44 }, 64);
    draw_torch(frame, "torches[2]", lt_add2((lt_vec2){ 160, 110 }, moved), 100);
    lt_frame_add_effect(frame, v->light);
}

int main(int argc, char **argv)
{
    static view v;
    lt_game game = { .title = "Torch",
                     .state_size = sizeof(world),
                     .update = update,
                     .draw = draw,
                     .user = &v,
                     .setup = setup,
                     .size = SCREEN,
                     .pixel_art = true,
                     .renderer = LT_RENDERER_OPENGL };
    return lt_run(&game, argc, argv);
}
