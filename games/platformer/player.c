/* How the player runs, jumps and climbs. Speeds are units a second. */
#include "rules.h"

#define RUN_SPEED 112.0f
#define GROUND_GRIP 900.0f /* how fast the speed changes: full speed in an eighth of a second */
#define AIR_GRIP 600.0f
#define CLIMB_SPEED 64.0f

/* A full jump rises a little over four cells. In half a second, it brings the head to a block that
 * hangs five cells above the floor. */
#define JUMP_SPEED 238.0f
#define RISE_GRAVITY 423.0f
#define CUT_GRAVITY 1700.0f /* once the button is let go: this is what makes a jump short */
#define FALL_GRAVITY 900.0f /* falling faster than rising feels less like floating */
#define MAX_FALL_SPEED 300.0f
#define BOUNCE_SPEED 200.0f
#define HARD_LANDING_SPEED 150.0f

#define LADDER_REACH 6.0f /* how wide a part of the body must be on a ladder's middle */
#define STICK_PUSHED 0.5f

void place_player(player *p, lt_vec2 foot)
{
    *p = (player){ .body = { .box = standing_at(foot, PLAYER_WIDTH, PLAYER_HEIGHT),
                             .step_height = 3 } };
}

static float approach(float value, float target, float step)
{
    return value + lt_clamp(target - value, -step, step);
}

/* Changes the speed, and returns how far that falls in a tick. The mean of the speeds before and
 * after is exact under steady gravity, so a jump would be as high at any tick rate. */
static float fall(player *p, float gravity, float dt)
{
    float before = p->velocity.y;
    p->velocity.y = approach(before, MAX_FALL_SPEED, gravity * dt);
    return (before + p->velocity.y) / 2 * dt;
}

void bounce_player(player *p, controls c)
{
    p->velocity.y = c.holds_jump ? -JUMP_SPEED : -BOUNCE_SPEED;
    p->is_rising = c.holds_jump;
    p->is_climbing = false;
    p->air_ticks = COYOTE_TICKS + 1;
}

void drop_player(player *p, float dt)
{
    p->body.box.y += fall(p, FALL_GRAVITY / 1.5f, dt);
}

/* The ladder behind the player, or if `below`, the one under the feet. */
static const thing *find_ladder(const player *p, const level *l, bool below)
{
    lt_vec2 foot = foot_of(p->body.box);
    foot.y += below ? 1.0f : 0.0f;
    return thing_in(l->ladders, standing_at(foot, LADDER_REACH, below ? 0.5f : PLAYER_HEIGHT / 2));
}

static void grab_ladder(player *p, const level *l, controls c)
{
    bool goes_up = c.stick.y < -STICK_PUSHED;
    bool goes_down = c.stick.y > STICK_PUSHED;
    if (p->is_climbing || p->is_rising || !(goes_up || goes_down))
        return;
    bool is_at_its_foot = goes_down && p->body.on_floor && !p->body.on_one_way;
    p->is_climbing = !is_at_its_foot && find_ladder(p, l, goes_down);
}

static lt_vec2 climb(player *p, const level *l, const thing *ladder, controls c, float dt)
{
    lt_vec2 move = lt_scale2(c.stick, CLIMB_SPEED * dt);
    if (fabsf(c.stick.x) < STICK_PUSHED) /* onto the rungs */
        move.x = approach(0, middle_of(ladder->box).x - foot_of(p->body.box).x, CLIMB_SPEED * dt);
    lt_vec2 foot = foot_of(p->body.box);
    lt_rect ahead = standing_at(lt_add2(foot, move), LADDER_REACH, PLAYER_HEIGHT / 2);
    if (move.y < 0 && !thing_in(l->ladders, ahead)) /* stops level with its top */
        move.y = fmaxf(move.y, ladder->box.y - foot.y);
    p->velocity = (lt_vec2){ 0, 0 };
    p->air_ticks = 0;
    p->body.drop_through = true;
    p->stride += fabsf(move.y);
    return move;
}

static void jump(player *p, lt_tick *tick, controls c)
{
    lt_consume_press(tick, 0, ACTION_JUMP);
    p->air_ticks = COYOTE_TICKS + 1; /* no second jump in the air */
    if (c.stick.y > STICK_PUSHED && p->body.on_one_way) {
        p->body.drop_through = true;
        return;
    }
    p->velocity.y = -JUMP_SPEED;
    p->is_rising = true;
    p->is_climbing = false;
    emit(tick, CUE_JUMP, foot_of(p->body.box));
}

static lt_vec2 run_and_fall(player *p, controls c, float dt)
{
    float grip = p->body.on_floor ? GROUND_GRIP : AIR_GRIP;
    p->velocity.x = approach(p->velocity.x, c.stick.x * RUN_SPEED, grip * dt);
    p->stride += fabsf(p->velocity.x) * dt;
    float gravity = !p->is_rising ? FALL_GRAVITY : c.holds_jump ? RISE_GRAVITY : CUT_GRAVITY;
    lt_vec2 move = { p->velocity.x * dt, fall(p, gravity, dt) };
    p->is_rising = p->is_rising && p->velocity.y < 0;
    return move;
}

/* The mover stops the box; what that does to the speed is the game's business. */
static void feel_contacts(player *p, lt_tick *tick)
{
    const lt_mover *body = &p->body;
    p->has_just_landed = body->on_floor && p->velocity.y > HARD_LANDING_SPEED;
    if (p->has_just_landed)
        emit(tick, CUE_LAND, foot_of(body->box));
    if (body->on_wall && body->wall.normal.x * p->velocity.x < 0)
        p->velocity.x = 0;
    if (body->on_floor || (body->on_ceiling && p->velocity.y < 0)) {
        p->velocity.y = 0;
        p->is_rising = false;
    }
    if (body->on_floor)
        p->air_ticks = 0;
    else if (p->air_ticks <= COYOTE_TICKS)
        p->air_ticks++;
}

void move_player(world *w, lt_tick *tick, controls c)
{
    player *p = &w->player;
    const level *l = current_level(w, tick);
    p->body.drop_through = false;
    if (c.stick.x != 0)
        p->faces_left = c.stick.x < 0;

    grab_ladder(p, l, c);
    if (c.wants_jump && p->air_ticks <= COYOTE_TICKS)
        jump(p, tick, c);
    const thing *ladder = p->is_climbing ? find_ladder(p, l, c.stick.y > 0) : NULL;
    p->is_climbing = ladder != NULL;
    lt_vec2 move = ladder ? climb(p, l, ladder, c, lt_dt(tick)) : run_and_fall(p, c, lt_dt(tick));

    lt_rect box = p->body.box; /* the level's two ends are walls */
    move.x =
        lt_clamp(move.x, l->bounds.x - box.x, l->bounds.x + l->bounds.width - box.x - box.width);
    move_body(w, l, &p->body, move);
    feel_contacts(p, tick);
    if (p->body.on_floor && c.stick.y >= 0)
        p->is_climbing = false;
}
