/* What the player meets: moving platforms, enemies, coins and bonus blocks. */
#include "rules.h"

#include <string.h>

#define ENEMY_WIDTH 12.0f
#define ENEMY_HEIGHT 10.0f
#define ENEMY_SPEED 28.0f
#define ENEMY_GRAVITY 600.0f
#define ENEMY_MAX_FALL_SPEED 300.0f
#define STOMP_MERCY 5.0f /* feet this far below an enemy's top still count as above it */

enum {
    STOMP_POINTS = 100,
    BONUS_POINTS = 50
};

/* A platform's place depends only on the time, so it never drifts. */
static lt_vec2 platform_place(const thing *t, int32_t ticks)
{
    lt_vec2 home = { t->box.x, t->box.y };
    if (t->role != ROLE_MOVING)
        return home;
    float turns = fmodf((float)ticks / TICKS_PER_SECOND, t->seconds) / t->seconds;
    return lt_add2(home, lt_scale2(t->travel, (1 - lt_cos(2 * LT_PI * turns)) / 2));
}

void move_platforms(world *w, const level *l)
{
    for (int i = 0; i < l->platforms.count; i++)
        lt_solid_move(&w->platforms[i], platform_place(&l->platforms.items[i], w->level_ticks));
}

void reset_things(world *w, const level *l)
{
    for (int i = 0; i < l->platforms.count; i++) {
        const thing *t = &l->platforms.items[i];
        w->platforms[i] = (lt_solid){ .box = t->box, .block = t->block };
    }
    for (int i = 0; i < l->enemies.count; i++) {
        lt_rect box = standing_at(foot_of(l->enemies.items[i].box), ENEMY_WIDTH, ENEMY_HEIGHT);
        w->enemies[i] = (enemy){ .body.box = box, .velocity.x = -ENEMY_SPEED };
    }
    memset(w->bump_ticks, 0, sizeof w->bump_ticks);
}

static bool should_turn(const enemy *e, const level *l, const lt_terrain *terrain)
{
    lt_rect box = e->body.box;
    lt_vec2 nose = { e->velocity.x < 0 ? box.x - 1 : box.x + box.width + 1, box.y };
    bool sees_floor =
        lt_terrain_raycast(nose, (lt_vec2){ 0, box.height + CELL }, terrain, NULL, NULL);
    bool sees_hazard = thing_in(l->hazards, (lt_rect){ nose.x - 1, nose.y, 2, box.height });
    return (e->body.on_wall && e->body.wall.normal.x * e->velocity.x < 0) ||
           (e->body.on_floor && (!sees_floor || sees_hazard));
}

void move_enemies(world *w, lt_tick *tick)
{
    const level *l = current_level(w, tick);
    lt_terrain terrain = terrain_of(w, l);
    for (int i = 0; i < l->enemies.count; i++) {
        enemy *e = &w->enemies[i];
        if (e->dead_ticks > 0 || e->body.box.y > l->bounds.y + l->bounds.height) {
            e->dead_ticks += e->dead_ticks < SQUASHED_TICKS;
            continue;
        }
        e->velocity.y =
            lt_clamp(e->velocity.y + ENEMY_GRAVITY * lt_dt(tick), 0, ENEMY_MAX_FALL_SPEED);
        move_body(w, l, &e->body, lt_scale2(e->velocity, lt_dt(tick)));
        if (e->body.on_floor)
            e->velocity.y = 0;
        if (should_turn(e, l, &terrain))
            e->velocity.x = -e->velocity.x;
    }
}

static void squash(world *w, lt_tick *tick, enemy *e)
{
    e->dead_ticks = 1;
    w->score += STOMP_POINTS;
    lt_camera_shake(&w->camera, 1.5f, 0.15f);
    emit(tick, CUE_STOMP, middle_of(e->body.box));
}

bool meet_enemies(world *w, lt_tick *tick, controls c, float feet_before)
{
    player *p = &w->player;
    for (int i = 0; i < current_level(w, tick)->enemies.count; i++) {
        enemy *e = &w->enemies[i];
        if (e->dead_ticks > 0 || !boxes_meet(p->body.box, shrunk(e->body.box, 1)))
            continue;
        bool came_down = foot_of(p->body.box).y > feet_before && !p->body.on_floor;
        if (!came_down || feet_before > e->body.box.y + STOMP_MERCY)
            return false;
        squash(w, tick, e);
        bounce_player(p, c);
    }
    return true;
}

void take_coins(world *w, lt_tick *tick)
{
    const level *l = current_level(w, tick);
    for (int i = 0; i < l->coins.count; i++) {
        const thing *coin = &l->coins.items[i];
        if (!w->is_taken[i] && boxes_meet(w->player.body.box, coin->box)) {
            w->is_taken[i] = true;
            w->coins_left--;
            award_coin(w, tick, middle_of(coin->box), coin->points);
        }
    }
}

static void bump(world *w, lt_tick *tick, const level *l, int index)
{
    lt_rect above = l->bonuses.items[index].box;
    above.y -= above.height;
    w->bump_ticks[index] = BUMP_TICKS;
    w->is_used[index] = true;
    award_coin(w, tick, middle_of(above), BONUS_POINTS);
    for (int i = 0; i < l->enemies.count; i++)
        if (w->enemies[i].dead_ticks == 0 && boxes_meet(w->enemies[i].body.box, above))
            squash(w, tick, &w->enemies[i]);
}

void bump_blocks(world *w, lt_tick *tick)
{
    const level *l = current_level(w, tick);
    for (int i = 0; i < l->bonuses.count; i++)
        if (w->bump_ticks[i] > 0)
            w->bump_ticks[i]--;

    const player *p = &w->player;
    if (!p->body.on_ceiling || p->is_climbing)
        return;
    lt_touch touch = p->body.ceiling;
    lt_rect hit = touch.solid >= 0 ? w->platforms[touch.solid].box
                                   : lt_grid_rect(&l->grid, touch.column, touch.row);
    emit(tick, CUE_BUMP, (lt_vec2){ middle_of(p->body.box).x, p->body.box.y });
    const thing *block = thing_in(l->bonuses, standing_at(middle_of(hit), 1, 1));
    if (block && !w->is_used[block - l->bonuses.items])
        bump(w, tick, l, (int)(block - l->bonuses.items));
}
