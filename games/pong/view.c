#include "view.h"

#define MIDDLE (COURT_WIDTH / 2)
#define LINE_COLOR LT_RGB(44, 52, 82)
#define DIM_COLOR LT_RGB(130, 140, 172)
#define NET_DASH 16.0f

enum {
    NET_DASHES = 16
};

static void draw_centred(lt_frame *frame, lt_vec2 at, float size, lt_color color, const char *text)
{
    lt_text_style style = {
        .size = size, .color = color, .align = LT_ALIGN_CENTER, .anchor = LT_ANCHOR_MIDDLE
    };
    lt_draw_text(frame, &style, at, text);
}

static void draw_walls(lt_frame *frame)
{
    lt_draw_rect(frame, (lt_rect){ 0, 0, COURT_WIDTH, WALL }, LINE_COLOR);
    lt_draw_rect(frame, (lt_rect){ 0, COURT_HEIGHT - WALL, COURT_WIDTH, WALL }, LINE_COLOR);
}

static void draw_net(lt_frame *frame)
{
    for (int i = 0; i < NET_DASHES; i++) {
        float y = WALL + NET_DASH * (2 * (float)i + 0.5f);
        lt_draw_rounded(frame, (lt_rect){ MIDDLE - 2, y, 4, NET_DASH }, 2, LINE_COLOR);
    }
}

static void draw_paddles(lt_frame *frame, const pong_match *a, const pong_match *b)
{
    for (int side = 0; side < SIDES; side++) {
        lt_rect box =
            paddle_box(side, lt_lerp(a->paddles[side].y, b->paddles[side].y, lt_alpha(frame)));
        float flash = lt_lerp(a->paddles[side].flash, b->paddles[side].flash, lt_alpha(frame));
        lt_draw_glow(frame, box, 5, 16 + 14 * flash,
                     lt_color_fade(side_color(side), 0.3f + 0.4f * flash));
        lt_draw_rounded(frame, box, 5, lt_color_lerp(side_color(side), LT_WHITE, flash));
    }
}

static void draw_ball(lt_frame *frame, const pong_match *a, const pong_match *b)
{
    float alpha = lt_alpha(frame);
    lt_vec2 at = lt_lerp2(a->ball.at, b->ball.at, alpha);
    lt_vec2 direction = lt_direction2(b->ball.angle);
    lt_color tint = b->rally > 0 ? side_color(direction.x > 0 ? LEFT : RIGHT) : LT_WHITE;

    for (int i = TRAIL_LENGTH - 1; i >= 0; i--) {
        float left = 1 - (float)(i + 1) / (TRAIL_LENGTH + 1);
        lt_draw_circle(frame, lt_lerp2(a->ball.trail[i], b->ball.trail[i], alpha),
                       BALL_RADIUS * (0.3f + 0.7f * left), lt_color_fade(tint, 0.3f * left));
    }
    lt_draw_glow(frame, (lt_rect){ at.x, at.y, 0, 0 }, 0, 3.5f * BALL_RADIUS,
                 lt_color_fade(tint, 0.5f));
    lt_draw_circle(frame, at, BALL_RADIUS, LT_WHITE);

    /* Before a serve, a ring closes on the ball and a line shows where it will go. */
    float wait = lt_lerp(a->serve_wait, b->serve_wait, alpha) / SERVE_SECONDS;
    if (wait > 0) {
        lt_color color = lt_color_fade(LT_WHITE, 0.8f * (1 - wait));
        lt_draw_ring(frame, at, BALL_RADIUS + 50 * wait, 2, color);
        lt_draw_line(frame, lt_add2(at, lt_scale2(direction, 22)),
                     lt_add2(at, lt_scale2(direction, 48)), 3, color);
    }
}

static void draw_score(lt_frame *frame, const pong_state *pong)
{
    static const char *const captions[][SIDES] = { { "computer", "computer" },
                                                   { "you: W S or arrows", "computer" },
                                                   { "W S", "up and down arrows" },
                                                   [ONLINE] = { "opponent", "opponent" } };
    for (int side = 0; side < SIDES; side++) {
        int score = pong->match.paddles[side].score;
        lt_vec2 at = { MIDDLE + (side == LEFT ? -130.0f : 130.0f), 76 };
        char digits[16];
        snprintf(digits, sizeof digits, "%d", score);
        draw_centred(frame, at, 84, side_color(side), digits);
        at.y += 56;
        bool is_ours = pong->players == ONLINE && lt_frame_local_seats(frame) == 1u << side;
        const char *caption = is_ours ? captions[1][LEFT] : captions[pong->players][side];
        draw_centred(frame, at, 15, DIM_COLOR,
                     score == WINNING_SCORE - 1 ? "match point" : caption);
    }
}

void play_draw(const void *before, const void *now, lt_frame *frame)
{
    const pong_state *a = before, *b = now;
    draw_walls(frame);
    draw_net(frame);
    draw_score(frame, b);
    lt_draw_particles(frame, 0);
    draw_paddles(frame, &a->match, &b->match);
    if (match_winner(&b->match) < 0)
        draw_ball(frame, &a->match, &b->match);
}

static void draw_menu(lt_frame *frame, const pong_state *pong, const char *first,
                      const char *second)
{
    const char *const lines[MENU_LINES] = { first, second, "Quit" };
    for (int line = 0; line < MENU_LINES; line++) {
        lt_rect box = menu_line_box(line);
        lt_vec2 at = { MIDDLE, box.y + box.height / 2 };
        bool chosen = line == pong->line;
        if (chosen)
            lt_draw_rounded(frame, box, box.height / 2, LT_WHITE);
        draw_centred(frame, at, 24, chosen ? COURT_COLOR : LT_WHITE, lines[line]);
    }
    draw_centred(
        frame, (lt_vec2){ MIDDLE, COURT_HEIGHT - 48 }, 15, DIM_COLOR,
        "Enter choose  ·  P or Esc pause  ·  Q quit  ·  F11 fullscreen  ·  F3 frame times");
}

static void draw_panel(lt_frame *frame, lt_color color, const char *heading)
{
    lt_rect panel = { MIDDLE - 210, 160, 420, 264 };
    lt_draw_rect(frame, (lt_rect){ 0, 0, COURT_WIDTH, COURT_HEIGHT },
                 lt_color_fade(COURT_COLOR, 0.45f));
    lt_draw_rounded(frame, panel, 18, LT_RGB(20, 25, 44));
    lt_draw_border(frame, panel, 18, 2, LINE_COLOR);
    draw_centred(frame, (lt_vec2){ MIDDLE, 208 }, 40, color, heading);
}

void title_draw(const void *before, const void *now, lt_frame *frame)
{
    const pong_state *a = before, *b = now;
    draw_paddles(frame, &a->match, &b->match);
    draw_ball(frame, &a->match, &b->match);
    lt_draw_rect(frame, (lt_rect){ 0, 0, COURT_WIDTH, COURT_HEIGHT },
                 lt_color_fade(COURT_COLOR, 0.6f));
    draw_walls(frame);

    static const char *const letters[] = { "P", "O", "N", "G" };
    for (int i = 0; i < 4; i++) {
        lt_color color = lt_color_lerp(side_color(LEFT), side_color(RIGHT), (float)i / 3);
        draw_centred(frame, (lt_vec2){ MIDDLE + 96 * ((float)i - 1.5f), 128 }, 136, color,
                     letters[i]);
    }
    char goal[32];
    snprintf(goal, sizeof goal, "first to %d wins", WINNING_SCORE);
    draw_centred(frame, (lt_vec2){ MIDDLE, 212 }, 18, DIM_COLOR, goal);
    draw_menu(frame, b, "One player", "Two players");
}

void pause_draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    draw_panel(frame, LT_WHITE, "Paused");
    draw_menu(frame, now, "Resume", "Main menu");
}

void over_draw(const void *before, const void *now, lt_frame *frame)
{
    const pong_state *pong = now;
    (void)before;
    int winner = match_winner(&pong->match);
    if (pong->players == 1)
        draw_panel(frame, side_color(winner), winner == LEFT ? "You win!" : "Computer wins");
    else
        draw_panel(frame, side_color(winner), winner == LEFT ? "Left wins!" : "Right wins!");
    draw_menu(frame, pong, "Play again", "Main menu");
}
