/* Text and shapes: sizes, alignment, an outline, and a panel that is measured to fit the words that
 * are typed into it. Resize the window: it all stays sharp. */
#include <latido/latido.h>

typedef struct world {
    float phase;
} world;

#define LETTERS_A_SECOND 40

static const char story[] = "Lines wrap at spaces and hyphens. This panel asks how tall its words "
                            "are, and so fits them all before they appear, each in its place.";

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    w->phase += lt_dt(tick);
}

static void draw_panel(lt_frame *frame, lt_vec2 top_middle, float width, int letters)
{
    const float padding = 20, radius = 14;
    lt_text_style style = { .size = 18, .color = 0xc9d4f2ff, .wrap_width = width - 2 * padding };
    float height = lt_text_measure(lt_frame_gfx(frame), &style, story).y + 2 * padding;
    lt_rect panel = { top_middle.x - width / 2, top_middle.y, width, height };
    lt_draw_glow(frame, panel, radius, 30, lt_color_fade(LT_BLUE, 0.4f));
    lt_draw_rounded(frame, panel, radius, 0x1b2340ff);
    lt_draw_border(frame, panel, radius, 2, LT_BLUE);
    lt_draw_text_revealed(frame, &style, (lt_vec2){ panel.x + padding, panel.y + padding }, story,
                          letters);
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    const world *a = before, *b = now;
    float phase = lt_lerp(a->phase, b->phase, lt_alpha(frame));
    lt_vec2 size = lt_frame_size(frame);

    lt_text_style title = {
        .size = 72, .align = LT_ALIGN_CENTER, .outline = 5, .outline_color = LT_BLUE
    };
    lt_draw_text(frame, &title, (lt_vec2){ size.x / 2, 50 }, "¿Otra partida?");
    lt_text_style word = { .size = 36, .color = LT_YELLOW, .anchor = LT_ANCHOR_BASELINE };
    lt_draw_line(frame, (lt_vec2){ 180, 220 }, (lt_vec2){ size.x - 180, 220 }, 1, LT_GRAY);
    lt_draw_text(frame, &word, (lt_vec2){ 180, 200 }, "Velocità");
    word.align = LT_ALIGN_RIGHT;
    lt_draw_text(frame, &word, (lt_vec2){ size.x - 180, 200 }, "Vòng lặp");

    /* Every six seconds the story starts again, at another width. */
    float width = 480 + 140 * lt_sin(2 * floorf(phase / 6));
    draw_panel(frame, (lt_vec2){ size.x / 2, 270 }, width,
               (int)(fmodf(phase, 6) * LETTERS_A_SECOND));

    lt_text_style corner = { .color = LT_GRAY,
                             .align = LT_ALIGN_RIGHT,
                             .anchor = LT_ANCHOR_BOTTOM };
    lt_draw_textf(frame, &corner, (lt_vec2){ size.x - 16, size.y - 12 }, "%.1f s",
                  lt_frame_seconds(frame));
}

int main(int argc, char **argv)
{
    lt_game game = { .title = "Text",
                     .state_size = sizeof(world),
                     .update = update,
                     .draw = draw,
                     .background = 0x0e1220ff };
    return lt_run(&game, argc, argv);
}
