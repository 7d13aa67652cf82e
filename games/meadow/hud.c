/* The score, the sight and the pause. These are Latido's 2D calls, which land on top of OpenGL's.
 */
#include "view.h"

#define MARGIN 24.0f
#define NEWS_SECONDS 1.6f
#define GOLD LT_RGB(255, 214, 102)
#define PANEL LT_RGBA(16, 20, 34, 225)
#define SHADOW LT_RGBA(20, 16, 30, 150)

static void draw_label(lt_frame *frame, lt_text_style style, lt_vec2 at, const char *text)
{
    lt_text_style shadow = style;
    shadow.color = lt_color_fade(SHADOW, (float)(style.color & 255) / 255);
    lt_draw_text(frame, &shadow, lt_add2(at, (lt_vec2){ 1, 1.5f }), text);
    lt_draw_text(frame, &style, at, text);
}

/* What the last arrow did, rising from the place where it struck. */
static void draw_news(lt_frame *frame, const meadow_hit *hit)
{
    static const char *const words[] = {
        [PART_BODY] = "Hit", [PART_KNEE] = "In the knee!", [PART_HEAD] = "Felled!"
    };
    meadow_view *view = lt_frame_user(frame);
    float age = hit->seconds_ago / NEWS_SECONDS;
    vec4 clip;
    glm_mat4_mulv(view->camera.view_projection, (vec4){ hit->at.x, hit->at.y, hit->at.z, 1 }, clip);
    if (hit->points == 0 || age >= 1 || clip[3] <= 0)
        return;
    lt_vec2 size = lt_frame_size(frame);
    lt_vec2 at = { size.x * (1 + clip[0] / clip[3]) / 2 - 70,
                   size.y * (1 - clip[1] / clip[3]) / 2 - 20 * age + 20 };
    char text[32];
    snprintf(text, sizeof text, "%s +%d", words[hit->tag], hit->points);
    float opacity = fminf(4 * (1 - age), 1);
    lt_text_style style = { .color = lt_color_fade(GOLD, opacity), .align = LT_ALIGN_RIGHT };
    lt_vec2 room = lt_text_measure(lt_frame_gfx(frame), &style, text);
    lt_draw_rounded(frame, (lt_rect){ at.x - room.x - 10, at.y - 4, room.x + 20, room.y + 8 }, 12,
                    lt_color_fade(PANEL, opacity));
    lt_draw_text(frame, &style, at, text);
}

void hud_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    const meadow_state *meadow = now;
    lt_vec2 size = lt_frame_size(frame), middle = lt_scale2(size, 0.5f);
    char text[48];
    lt_text_style style = { .size = 40, .color = LT_WHITE, .align = LT_ALIGN_RIGHT };
    snprintf(text, sizeof text, "%d", meadow->score);
    draw_label(frame, style, (lt_vec2){ size.x - MARGIN, MARGIN - 8 }, text);
    style.size = 14;
    snprintf(text, sizeof text, "%d of %d hit", meadow->hits, meadow->shots);
    draw_label(frame, style, (lt_vec2){ size.x - MARGIN, MARGIN + 38 }, text);

    lt_color sight = meadow->archer.pull < 1 ? LT_RGBA(255, 255, 255, 200) : GOLD;
    float radius = 20 - 11 * meadow->archer.pull;
    lt_draw_ring(frame, middle, radius + 1, 3.5f, SHADOW);
    lt_draw_ring(frame, middle, radius, 1.5f, sight);
    lt_draw_circle(frame, middle, 2.5f, SHADOW);
    lt_draw_circle(frame, middle, 1.5f, sight);
    draw_news(frame, &meadow->last_hit);

    style.align = LT_ALIGN_CENTER;
    if (meadow->shots == 0 && !meadow->demo) {
        lt_draw_rect(frame, (lt_rect){ middle.x - 320, size.y - 2 * MARGIN - 6, 640, 29 }, SHADOW);
        draw_label(frame, style, (lt_vec2){ middle.x, size.y - 2 * MARGIN },
                   "Mouse: look    WASD: walk    Hold the button, let go: shoot    Esc: pause");
    }
}

void pause_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    lt_vec2 middle = lt_scale2(lt_frame_size(frame), 0.5f);
    lt_draw_rect(frame, (lt_rect){ middle.x - 190, middle.y - 80, 380, 160 }, PANEL);
    lt_text_style style = { .size = 36, .color = GOLD, .align = LT_ALIGN_CENTER };
    lt_draw_text(frame, &style, (lt_vec2){ middle.x, middle.y - 60 }, "Paused");
    style = (lt_text_style){ .align = LT_ALIGN_CENTER, .line_spacing = 1.4f };
    lt_draw_text(frame, &style, (lt_vec2){ middle.x, middle.y + 4 },
                 "Esc, click or Start: play on\nQ or Select: quit");
}
