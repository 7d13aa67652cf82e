#include "live.h"

#include <latido/draw.h>
#include <latido/text.h>

#define INK LT_RGB(230, 233, 240)
#define FAINT LT_RGB(140, 150, 170)
#define LANE LT_RGB(27, 32, 43)
#define RULE LT_RGB(58, 66, 85)
#define WRONG LT_RGB(255, 123, 114)
#define CLASSIC LT_RGB(236, 170, 70)
#define LATIDO LT_RGB(110, 170, 255)

enum {
    MARGIN = 16,
    LANES_TOP = 92,
    LANE_PITCH = 59,
    LANE_HEIGHT = 55,
    TRACK_LEFT = 232,
    TRACK_WIDTH = 500,
    TRACK_SECONDS = 4, /* of game time, from end to end */
    BALL_RADIUS = 5,
    SPRING_LEFT = 756,
    SPRING_WIDTH = 110,
    FIGURE_COUNT = 5
};

#define JUMP_SCALE 0.31F /* leaves room in a lane for a jump a third too high */

/* Figures further than this from what the game was made for are shown as wrong. */
#define SPEED_TOLERANCE 0.02
#define JUMP_TOLERANCE 5.0

static float track_x(double seconds)
{
    return TRACK_LEFT + (float)(fmod(seconds, TRACK_SECONDS) / TRACK_SECONDS) * TRACK_WIDTH;
}

static lt_vec2 ball_at(toy_pose pose, float ground)
{
    float lift = fminf((float)pose.height * JUMP_SCALE, LANE_HEIGHT - 3 * BALL_RADIUS);
    return (lt_vec2){ track_x(pose.seconds), ground - BALL_RADIUS - lift };
}

static void draw_ball(lt_frame *frame, const live_lane *view, float ground, lt_color color)
{
    lt_draw_rect(frame, (lt_rect){ TRACK_LEFT, ground, TRACK_WIDTH, 1 }, RULE);
    for (size_t age = 0; age < LIVE_TRAIL && age < view->trail_count; age++) {
        toy_pose pose = view->trail[(view->trail_count - 1 - age) % LIVE_TRAIL];
        float left = 1 - (float)((view->game.pose.seconds - pose.seconds) / TRACK_SECONDS);
        if (left <= 0)
            break;
        lt_draw_circle(frame, ball_at(pose, ground), 1.2F, lt_color_fade(color, left * 0.8F));
    }
    lt_draw_circle(frame, ball_at(view->game.pose, ground), BALL_RADIUS, color);
}

static void draw_spring(lt_frame *frame, const toy *game, float middle, lt_color color)
{
    enum {
        POINTS = 14,
        BOB = 14
    };
    if (game->exploded) {
        lt_text_style style = { .color = WRONG, .anchor = LT_ANCHOR_MIDDLE };
        lt_draw_text(frame, &style, (lt_vec2){ SPRING_LEFT, middle }, "exploded");
        return;
    }
    float length = lt_clamp(0.38F + 0.22F * (float)game->pose.spring, 0.05F, 1) * SPRING_WIDTH;
    lt_vec2 coil[POINTS];
    for (int i = 0; i < POINTS; i++) {
        float swing = i == 0 || i == POINTS - 1 ? 0.0F : i % 2 ? -6.0F : 6.0F;
        coil[i] = (lt_vec2){ SPRING_LEFT + length * (float)i / (POINTS - 1), middle + swing };
    }
    lt_draw_path(frame, coil, POINTS, false, 1.2F, FAINT);
    lt_draw_rounded(frame, (lt_rect){ SPRING_LEFT + length, middle - BOB / 2.0F, BOB, BOB }, 3,
                    color);
}

static lt_vec2 figure_at(int column, float y)
{
    static const float right_edges[FIGURE_COUNT] = { 945, 1010, 1105, 1170, 1250 };
    return (lt_vec2){ right_edges[column], y };
}

static void draw_figures(lt_frame *frame, const live_lane *view, float middle)
{
    lane_figures figures = view->figures;
    if (figures.fps == 0)
        return;
    lt_text_style plain = { .color = INK, .align = LT_ALIGN_RIGHT, .anchor = LT_ANCHOR_MIDDLE };
    lt_text_style wrong = plain;
    wrong.color = WRONG;
    double jump = view->game.highest_jump;
    lt_draw_textf(frame, fabs(figures.speed - 1) > SPEED_TOLERANCE ? &wrong : &plain,
                  figure_at(0, middle), "%.0f%%", figures.speed * 100);
    lt_draw_textf(frame, &plain, figure_at(1, middle), "%.0f", figures.fps);
    lt_draw_textf(frame, &plain, figure_at(2, middle), "%.2f", figures.judder_ms);
    lt_draw_textf(frame, &plain, figure_at(3, middle), "%.0f%%", figures.idle * 100);
    lt_draw_textf(frame, fabs(jump - TOY_TRUE_JUMP) > JUMP_TOLERANCE ? &wrong : &plain,
                  figure_at(4, middle), "%.0f", jump);
}

static void draw_lane(lt_frame *frame, const live *show, lane_kind kind)
{
    const live_lane *view = &show->lanes[kind];
    float top = (float)(LANES_TOP + (int)kind * LANE_PITCH), middle = top + LANE_HEIGHT / 2.0F;
    lt_color color = kind < LANE_FIXED ? CLASSIC : LATIDO;
    lt_draw_rounded(frame, (lt_rect){ MARGIN, top, LIVE_WIDTH - 2 * MARGIN, LANE_HEIGHT }, 6, LANE);
    lt_text_style name = { .size = 15, .color = color, .anchor = LT_ANCHOR_MIDDLE };
    lt_draw_text(frame, &name, (lt_vec2){ MARGIN + 12, middle }, lane_name(kind));
    lt_draw_rect(frame, (lt_rect){ track_x((double)show->now_ns / 1e9), top, 1, LANE_HEIGHT },
                 FAINT);
    draw_ball(frame, view, top + LANE_HEIGHT - BALL_RADIUS, color);
    draw_spring(frame, &view->game, middle, color);
    draw_figures(frame, view, middle);
}

static void draw_headings(lt_frame *frame, const live *show)
{
    static const char *const names[FIGURE_COUNT] = { "speed", "fps", "judder ms", "idle",
                                                     "jump px" };
    const machine_model *model = machine_model_of(show->host);
    lt_text_style title = { .size = 22, .color = INK }, small = { .size = 13, .color = FAINT };
    lt_draw_textf(frame, &title, (lt_vec2){ MARGIN, 12 }, "%s machine", model->name);
    lt_draw_text(frame, &small, (lt_vec2){ MARGIN, 42 }, model->description);

    float y = LANES_TOP - 22;
    lt_draw_text(frame, &small, (lt_vec2){ TRACK_LEFT, y },
                 "at the right speed, a ball keeps up with the line");
    lt_draw_text(frame, &small, (lt_vec2){ SPRING_LEFT, y }, "stiff spring");
    small.align = title.align = LT_ALIGN_RIGHT;
    for (int i = 0; i < FIGURE_COUNT; i++)
        lt_draw_text(frame, &small, figure_at(i, y), names[i]);
    if (show->slowdown != 1)
        lt_draw_textf(frame, &title, (lt_vec2){ LIVE_WIDTH - MARGIN, 12 }, "draw now takes %g ms",
                      model->draw_ms * show->slowdown);
}

void live_draw(const live *show, lt_frame *frame)
{
    draw_headings(frame, show);
    for (int kind = 0; kind < LANE_KIND_COUNT; kind++)
        draw_lane(frame, show, (lane_kind)kind);
    lt_text_style keys = { .size = 15, .color = INK, .align = LT_ALIGN_CENTER };
    lt_draw_text(frame, &keys, (lt_vec2){ LIVE_WIDTH / 2.0F, LIVE_HEIGHT - 30 },
                 "Left, Right: machine     Down: slower     Up: faster     Space, H: hitch     "
                 "R: restart     Esc: quit");
}
