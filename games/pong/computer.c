/* The computer works out where the ball will arrive, gets it a little wrong, and is slower than a
 * person. So a fast, steep ball beats it. */
#include "match.h"

#define HURRY 0.72f /* of a paddle's full speed */
#define STROLL 0.3f
#define EYESIGHT (0.7f * COURT_WIDTH) /* a ball further off than this is not looked at */

/* The ball's y after it has gone `distance` across, with each wall as a mirror. */
static float arrival(const pong_ball *ball, lt_vec2 direction, float distance)
{
    float top = WALL + BALL_RADIUS, room = COURT_HEIGHT - 2 * top;
    float unfolded = ball->at.y - top + direction.y * distance / fabsf(direction.x);
    return top + room - fabsf(fmodf(fabsf(unfolded), 2 * room) - room);
}

float computer_move(const pong_match *match, int side, float dt)
{
    const pong_paddle *paddle = &match->paddles[side];
    lt_vec2 direction = lt_direction2(match->ball.angle);
    float from_end = side == LEFT ? match->ball.at.x : COURT_WIDTH - match->ball.at.x;
    float distance = fmaxf(from_end - PADDLE_INSET - PADDLE_WIDTH / 2 - BALL_RADIUS, 0);
    bool coming =
        (direction.x < 0) == (side == LEFT) && match->serve_wait <= 0 && distance < EYESIGHT;

    float target =
        coming ? arrival(&match->ball, direction, distance) + paddle->error : COURT_HEIGHT / 2;
    float limit = coming ? HURRY : STROLL;
    return lt_clamp((target - paddle->y) / (PADDLE_SPEED * dt), -limit, limit);
}
