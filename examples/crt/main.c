/* An effect on the finished picture. Space or Enter, held, shows the picture without it. */
#include <latido/latido.h>

typedef struct world {
    bool plain;
} world;

static bool setup(lt_app *app, void *user)
{
    *(lt_shader *)user = lt_assets_shader(lt_app_assets(app), "assets/crt/crt.glsl");
    return true;
}

static void update(void *state, lt_tick *tick)
{
    ((world *)state)->plain = lt_held(tick, 0, LT_CONFIRM);
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before, (void)now;
    const lt_color bars[] = { LT_WHITE, LT_YELLOW, LT_GREEN, LT_BLUE, LT_PURPLE, LT_RED };
    for (int i = 0; i < 6; i++)
        lt_draw_rect(frame, (lt_rect){ 54 * (float)i, 0, 54, 110 }, bars[i]);
    float hop = fabsf(lt_sin(2 * (float)lt_frame_seconds(frame)));
    lt_draw_circle(frame, (lt_vec2){ 160, 90 - 60 * hop }, 20, LT_BLACK);
    lt_draw_text(frame, &(lt_text_style){ .size = 28, .align = LT_ALIGN_CENTER },
                 (lt_vec2){ 160, 126 }, "PLEASE STAND BY");
}

/* Over every scene that the game may come to have: a fade from black, and then the effect. */
static void draw_over(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    lt_shader crt = *(const lt_shader *)lt_frame_user(frame);
    float darkness = 1 - 2 * (float)lt_frame_seconds(frame), lines = lt_frame_size(frame).y;
    if (darkness > 0)
        lt_draw_rect(frame, lt_frame_view(frame), lt_color_fade(LT_BLACK, darkness));
    lt_frame_set_uniform(frame, crt, "lines", &lines, 1);
    if (!((const world *)now)->plain)
        lt_frame_add_effect(frame, crt);
}

int main(int argc, char **argv)
{
    static lt_shader crt;
    lt_game game = { .title = "CRT",
                     .state_size = sizeof(world),
                     .update = update,
                     .draw = draw,
                     .draw_over = draw_over,
                     .user = &crt,
                     .setup = setup,
                     .size = { 320, 180 },
                     .background = LT_RGB(24, 30, 72),
                     .renderer = LT_RENDERER_OPENGL };
    return lt_run(&game, argc, argv);
}
