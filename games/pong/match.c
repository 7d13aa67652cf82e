#include "match.h"

#include <latido/collide.h>

#define SPEED_UP 1.06f     /* at each hit */
#define SERVE_SPREAD 0.45f /* radians either side of straight */
#define FLASH_SECONDS 0.25f
#define ERROR_AT_SERVE 50.0f /* a little less than the paddle's reach, so slow balls come back */
#define ERROR_AT_TOP 190.0f

enum {
    MAX_BOUNCES = 4
}; /* in one tick: a corner takes two */
enum {
    NOTHING = -1,
    A_WALL = SIDES
};

lt_rect paddle_box(int side, float y)
{
    float x = side == LEFT ? PADDLE_INSET : COURT_WIDTH - PADDLE_INSET;
    return (lt_rect){ x - PADDLE_WIDTH / 2, y - PADDLE_HEIGHT / 2, PADDLE_WIDTH, PADDLE_HEIGHT };
}

int match_winner(const pong_match *match)
{
    for (int side = 0; side < SIDES; side++) {
        if (match->paddles[side].score >= WINNING_SCORE)
            return side;
    }
    return -1;
}

static float pace(const pong_ball *ball)
{
    return (ball->speed - SERVE_SPEED) / (TOP_SPEED - SERVE_SPEED);
}

static void announce(const pong_match *match, int32_t cue, int side, lt_tick *tick)
{
    if (!match->silent)
        lt_emit(tick, (lt_cue){ .id = cue,
                                .value = side,
                                .at = match->ball.at,
                                .strength = pace(&match->ball) });
}

/* Sends the ball from one side to the other, `slant` radians below straight. */
static void send_from(pong_match *match, int side, float slant, lt_tick *tick)
{
    match->ball.angle = side == LEFT ? slant : LT_PI - slant;
    float error = lt_lerp(ERROR_AT_SERVE, ERROR_AT_TOP, pace(&match->ball));
    match->paddles[!side].error = lt_random_float(lt_tick_random(tick), -error, error);
}

static void prepare_serve(pong_match *match, int from_side, lt_tick *tick)
{
    match->ball = (pong_ball){ .at = { COURT_WIDTH / 2, COURT_HEIGHT / 2 }, .speed = SERVE_SPEED };
    for (int i = 0; i < TRAIL_LENGTH; i++)
        match->ball.trail[i] = match->ball.at;
    float slant = lt_random_float(lt_tick_random(tick), -SERVE_SPREAD, SERVE_SPREAD);
    send_from(match, from_side, slant, tick);
    match->serve_wait = SERVE_SECONDS;
    match->rally = 0;
    lt_cut(tick); /* or the ball would streak from the goal to the middle */
}

void match_start(pong_match *match, lt_tick *tick)
{
    *match = (pong_match){ .paddles = { { .y = COURT_HEIGHT / 2 }, { .y = COURT_HEIGHT / 2 } } };
    prepare_serve(match, RIGHT, tick);
}

static void move_paddle(pong_paddle *paddle, float move, float dt)
{
    float reach = WALL + PADDLE_HEIGHT / 2;
    paddle->y = lt_clamp(paddle->y + move * PADDLE_SPEED * dt, reach, COURT_HEIGHT - reach);
    paddle->flash = fmaxf(paddle->flash - dt / FLASH_SECONDS, 0);
}

/* The further from the paddle's middle the ball lands, the steeper it leaves. */
static void hit_paddle(pong_match *match, int side, lt_tick *tick)
{
    pong_ball *ball = &match->ball;
    float off_middle = (ball->at.y - match->paddles[side].y) / (PADDLE_HEIGHT / 2 + BALL_RADIUS);
    ball->speed = fminf(ball->speed * SPEED_UP, TOP_SPEED);
    send_from(match, side, lt_clamp(off_middle, -1, 1) * STEEPEST_ANGLE, tick);
    match->paddles[side].flash = 1;
    match->rally++;
    announce(match, CUE_PADDLE, side, tick);
}

/* From there a paddle can no longer send the ball back, which would take it through. */
static bool is_behind(int side, float x)
{
    return (side == LEFT ? x : COURT_WIDTH - x) < PADDLE_INSET - PADDLE_WIDTH / 2;
}

/* A paddle or wall that the ball is heading for and meets on this move, and how far along it.
 * Sweeping the whole move, and not just testing its end, is why no speed gets the ball through. */
static int first_obstacle(const pong_match *match, lt_vec2 move, float *time)
{
    lt_shape ball = lt_shape_circle(match->ball.at, BALL_RADIUS);
    int side = move.x < 0 ? LEFT : RIGHT;
    lt_rect wall = { -COURT_WIDTH, move.y < 0 ? 0 : COURT_HEIGHT - WALL, 3 * COURT_WIDTH, WALL };
    int obstacle = NOTHING;
    lt_hit hit;
    *time = 1;
    if (lt_sweep(ball, move, lt_shape_box(wall), &hit)) {
        obstacle = A_WALL;
        *time = hit.time;
    }
    lt_rect paddle = paddle_box(side, match->paddles[side].y);
    if (lt_sweep(ball, move, lt_shape_box(paddle), &hit) && hit.time <= *time &&
        !is_behind(side, match->ball.at.x + move.x * hit.time)) {
        obstacle = side;
        *time = hit.time;
    }
    return obstacle;
}

static void move_ball(pong_match *match, lt_tick *tick)
{
    pong_ball *ball = &match->ball;
    for (int i = TRAIL_LENGTH - 1; i > 0; i--)
        ball->trail[i] = ball->trail[i - 1];
    ball->trail[0] = ball->at;

    float seconds = lt_dt(tick);
    for (int bounce = 0; bounce < MAX_BOUNCES; bounce++) {
        lt_vec2 move = lt_scale2(lt_direction2(ball->angle), ball->speed * seconds);
        float time = 1;
        int obstacle = first_obstacle(match, move, &time);
        ball->at = lt_add2(ball->at, lt_scale2(move, time));
        seconds *= 1 - time;
        if (obstacle == NOTHING)
            return;
        if (obstacle == A_WALL) {
            ball->angle = -ball->angle;
            announce(match, CUE_WALL, 0, tick);
        } else {
            hit_paddle(match, obstacle, tick);
        }
    }
}

/* A paddle's end can run into the ball, or catch up with it after a hit. It shoves the ball along,
 * and gives way itself when that would press the ball into a wall. */
static void shove_ball(pong_ball *ball, pong_paddle *paddle, int side)
{
    lt_contact contact;
    if (!lt_collide(lt_shape_circle(ball->at, BALL_RADIUS),
                    lt_shape_box(paddle_box(side, paddle->y)), &contact))
        return;
    lt_vec2 clear = lt_add2(ball->at, lt_scale2(contact.normal, contact.depth));
    float reach = WALL + BALL_RADIUS;
    ball->at = (lt_vec2){ clear.x, lt_clamp(clear.y, reach, COURT_HEIGHT - reach) };
    paddle->y += ball->at.y - clear.y;
}

static void score_point(pong_match *match, int side, lt_tick *tick)
{
    match->paddles[side].score++;
    announce(match, match_winner(match) < 0 ? CUE_POINT : CUE_WIN, side, tick);
    prepare_serve(match, side, tick);
}

void match_update(pong_match *match, const float moves[SIDES], lt_tick *tick)
{
    for (int side = 0; side < SIDES; side++)
        move_paddle(&match->paddles[side], moves[side], lt_dt(tick));
    if (match->serve_wait > 0) {
        match->serve_wait -= lt_dt(tick);
        if (match->serve_wait <= 0)
            announce(match, CUE_SERVE, 0, tick);
        return;
    }
    move_ball(match, tick);
    for (int side = 0; side < SIDES; side++)
        shove_ball(&match->ball, &match->paddles[side], side);
    if (match->ball.at.x < -BALL_RADIUS)
        score_point(match, RIGHT, tick);
    else if (match->ball.at.x > COURT_WIDTH + BALL_RADIUS)
        score_point(match, LEFT, tick);
}
