/* The demo's player. It has the same stick and button as a person. It follows the points of the
 * level's route, and where there is none, runs right and jumps at whatever is in the way. */
#include "rules.h"

#define ARRIVED 4.0f      /* this near to a point is there */
#define BRAKING_TIME 0.1f /* it steers for where its speed is taking it */
#define POUNCE_RANGE 46.0f

static float steer_to(const player *p, float x)
{
    float gap = x - (foot_of(p->body.box).x + p->velocity.x * BRAKING_TIME);
    return lt_clamp(gap / ARRIVED, -1, 1);
}

/* A living enemy that is near to these feet, and no more than `depth` below them. */
static const enemy *enemy_near(const world *w, const level *l, lt_vec2 foot, float depth)
{
    lt_rect range = { foot.x - POUNCE_RANGE, foot.y - CELL, 2 * POUNCE_RANGE, CELL + depth };
    for (int i = 0; i < l->enemies.count; i++)
        if (w->enemies[i].dead_ticks == 0 && boxes_meet(w->enemies[i].body.box, range))
            return &w->enemies[i];
    return NULL;
}

static controls pounce(const player *p, const enemy *prey)
{
    lt_rect box = prey->body.box;
    bool is_high_enough = foot_of(p->body.box).y < box.y - CELL;
    float x = middle_of(box).x + prey->velocity.x * BRAKING_TIME;
    bool holds_jump = p->body.on_floor || (p->is_rising && !is_high_enough);
    return (controls){ { steer_to(p, x), 0 }, p->body.on_floor, holds_jump };
}

static controls improvise(const world *w, const level *l)
{
    const lt_mover *body = &w->player.body;
    lt_terrain terrain = terrain_of(w, l);
    lt_vec2 ahead = { body->box.x + body->box.width, body->box.y };
    bool sees_floor = lt_terrain_raycast(ahead, (lt_vec2){ 0, 4 * CELL }, &terrain, NULL, NULL);
    bool sees_hazard = thing_in(l->hazards, (lt_rect){ ahead.x, ahead.y, CELL / 2, 2 * CELL });
    return (controls){ { 1, 0 }, body->on_wall || !sees_floor || sees_hazard, true };
}

/* The moving platform that is at a point, or NULL. */
static const lt_solid *platform_near(const world *w, const level *l, lt_vec2 point)
{
    lt_rect near = { point.x - CELL / 2, point.y - CELL / 2, CELL, CELL };
    for (int i = 0; i < l->platforms.count; i++) {
        lt_rect box = w->platforms[i].box;
        if (boxes_meet((lt_rect){ middle_of(box).x, box.y, 1, 1 }, near))
            return &w->platforms[i];
    }
    return NULL;
}

static controls take_step(world *w, const level *l, const thing *step)
{
    const player *p = &w->player;
    lt_vec2 to = foot_of(step->box), gap = lt_sub2(to, foot_of(p->body.box));
    controls c = { .stick.x = steer_to(p, to.x) };
    bool is_done = false;
    switch (step->verb) {
    case ROUTE_RUN:
        is_done = fabsf(gap.x) < ARRIVED && p->body.on_floor;
        if (w->pilot.step + 1 < l->route.count && foot_of(step[1].box).x > to.x + CELL && gap.x > 0)
            c.stick.x = 1; /* no need to brake */
        break;
    case ROUTE_CLIMB:
        c.stick = (lt_vec2){ 0, gap.y < 0 ? -1.0f : gap.y > 1 ? 1.0f : 0.0f };
        if (gap.y < -CELL && gap.y > -2 * CELL && enemy_near(w, l, to, 0))
            c.stick.y = 0; /* waits for the top to be clear */
        is_done = fabsf(gap.y) < 1 && p->body.on_floor;
        break;
    case ROUTE_RIDE:
        c.stick.x = 0;
        is_done = lt_length2(gap) < CELL;
        break;
    case ROUTE_BOARD:
    case ROUTE_JUMP:
        if (step->verb == ROUTE_BOARD && w->pilot.ticks == 0 && !platform_near(w, l, to))
            return (controls){ 0 };
        c.wants_jump = w->pilot.ticks++ == 0;
        c.holds_jump = step->verb == ROUTE_JUMP || gap.y < CELL;
        is_done = !c.wants_jump && p->body.on_floor;
        break;
    }
    if (is_done)
        w->pilot = (pilot){ .step = w->pilot.step + 1 };
    return c;
}

controls steer_demo(world *w, const level *l)
{
    const thing *step = w->pilot.step < l->route.count ? &l->route.items[w->pilot.step] : NULL;
    const lt_mover *body = &w->player.body;
    const enemy *prey = enemy_near(w, l, foot_of(body->box), body->on_floor ? CELL / 2 : 3 * CELL);
    if (prey && (!step || step->verb == ROUTE_RUN))
        return pounce(&w->player, prey);
    return step ? take_step(w, l, step) : improvise(w, l);
}
