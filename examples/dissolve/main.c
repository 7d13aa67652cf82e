/* A shader from a file burns away shapes and text. Edit assets/dissolve.glsl while it runs. */
#include <latido/latido.h>

typedef struct view {
    lt_shader dissolve;
    lt_image grain;
} view;

static bool setup(lt_app *app, void *user)
{
    view *v = user;
    uint32_t noise[36][64];
    lt_random random = lt_random_seed(7);
    for (int i = 0; i < 64 * 36; i++)
        noise[i / 64][i % 64] = lt_random_bits(&random) | 0xff000000; /* opaque */
    v->grain = lt_image_create(lt_app_gfx(app), 64, 36, noise);
    v->dissolve = lt_assets_shader(lt_app_assets(app), "assets/dissolve/dissolve.glsl");
    return v->grain.id != 0;
}

static void cleanup(lt_app *app, void *user)
{
    const view *v = user;
    lt_assets_release_shader(lt_app_assets(app), v->dissolve);
    lt_image_destroy(lt_app_gfx(app), v->grain);
}

static void update(void *state, lt_tick *tick)
{
    (void)state, (void)tick;
}

static void draw_card(lt_frame *frame, lt_vec2 at, const char *text)
{
    lt_draw_rounded(frame, (lt_rect){ at.x - 95, at.y - 140, 190, 280 }, 18, LT_BLUE);
    lt_text_style style = { .size = 150, .align = LT_ALIGN_CENTER, .anchor = LT_ANCHOR_MIDDLE };
    lt_draw_text(frame, &style, at, text);
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    const view *v = lt_frame_user(frame);
    const char *const faces[] = { "J", "Q", "K", "A" };
    float seconds = (float)lt_frame_seconds(frame);
    lt_frame_set_uniform_image(frame, v->dissolve, "grain", v->grain, LT_FILTER_SMOOTH);
    lt_frame_set_shader(frame, v->dissolve);
    for (int i = 0; i < 4; i++) {
        float amount = 0.4f - 0.4f * lt_cos(seconds + 0.6f * (float)i);
        lt_frame_set_uniform(frame, v->dissolve, "amount", &amount, 1);
        draw_card(frame, (lt_vec2){ 150 + 220 * (float)i, 240 }, faces[i]);
    }
    lt_frame_set_shader(frame, (lt_shader){ 0 });

    /* It grows from nothing, which a size of 0 would not be: that means the default. */
    lt_text_style caption = { .size = lt_size_lerp(0, 30, fminf(4 * seconds, 1)),
                              .align = LT_ALIGN_CENTER };
    lt_draw_text(frame, &caption, (lt_vec2){ 480, 440 }, "One shader, four amounts");
}

int main(int argc, char **argv)
{
    static view v;
    lt_game game = { .title = "Dissolve",
                     .update = update,
                     .draw = draw,
                     .user = &v,
                     .setup = setup,
                     .cleanup = cleanup,
                     .background = LT_RGB(22, 20, 34),
                     .renderer = LT_RENDERER_OPENGL };
    return lt_run(&game, argc, argv);
}
