/* A match of Pong: two paddles, a ball and a score. It knows nothing of keys, menus or drawing. */
#ifndef PONG_MATCH_H
#define PONG_MATCH_H

#include <latido/tick.h>

/* Lengths are in the screen's logical units, and speeds in units a second. */
#define COURT_WIDTH 960.0f
#define COURT_HEIGHT 540.0f
#define WALL 14.0f /* the thickness of the top and bottom walls */
#define PADDLE_WIDTH 14.0f
#define PADDLE_HEIGHT 92.0f
#define PADDLE_INSET 44.0f /* from the court's end to the paddle's middle */
#define PADDLE_SPEED 560.0f
#define BALL_RADIUS 9.0f
#define SERVE_SPEED 400.0f
#define TOP_SPEED 1300.0f
#define STEEPEST_ANGLE (LT_PI / 3) /* off the very end of a paddle */
#define SERVE_SECONDS 1.0f

enum {
    LEFT,
    RIGHT,
    SIDES
};
enum {
    WINNING_SCORE = 7,
    TRAIL_LENGTH = 10
};

/* What the rules tell the outside. `value` is the side, and `strength` the ball's speed, 0 to 1. */
enum {
    CUE_SERVE,
    CUE_PADDLE,
    CUE_WALL,
    CUE_POINT,
    CUE_WIN,
    CUE_MENU,
    CUE_CHOOSE,
    CUE_LEAVE, /* online, these two are for the machine of the player in `value` alone */
    CUE_EXIT
};

LT_STATE_BEGIN

typedef struct pong_paddle {
    float y;     /* of its middle */
    float flash; /* 1 at a hit, fading to 0 */
    float error; /* by how much the computer misjudges this ball */
    int32_t score;
} pong_paddle;

typedef struct pong_ball {
    lt_vec2 at;
    float angle, speed;
    lt_vec2 trail[TRAIL_LENGTH]; /* where it was, newest first */
} pong_ball;

typedef struct pong_match {
    pong_paddle paddles[SIDES];
    pong_ball ball;
    float serve_wait; /* seconds until the ball leaves the middle */
    int32_t rally;    /* hits since the serve */
    int32_t silent;   /* set for the match behind the title, which sends no cues */
} pong_match;

LT_STATE_END

void match_start(pong_match *match, lt_tick *tick);

/* Each side's move runs from -1 (up) to 1 (down). */
void match_update(pong_match *match, const float moves[SIDES], lt_tick *tick);

/* The side that has won, or -1. */
int match_winner(const pong_match *match);
lt_rect paddle_box(int side, float y);

/* The move that the computer would make for a side. */
float computer_move(const pong_match *match, int side, float dt);

#endif
