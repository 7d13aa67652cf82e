/* Driving, shells that bounce once, crates that break, and gifts. It knows nothing of keys. */
#include "rules.h"

#include <latido/collide.h>

#include <string.h>

#define TOP_SPEED 165.0f
#define GRIP 0.16f /* the share of the way to the wanted speed that a tick covers */
#define SHELL_SPEED 430.0f

/* The top left quarter of each arena, inside its wall. The rest is its mirror image. */
static const char arenas[][ROWS / 2 - 1][COLUMNS / 2 + 1] = {
    { "......x......", "......x...##.", "..##..x......", "..#......x...", "......##.x...",
      "xx.......#..." },
    { "....#.....x..", "....#.....x..", "....x..##.xx#", ".......#.....", "##x....x.....",
      "....xx.x..#.." },
    { ".........x...", "...#..#..x..#", "...x..x......", ".#x#..#x##...", ".............",
      "....x#....xx." },
};

int cell_at(const world *w, lt_vec2 at)
{
    bool inside = at.x >= 0 && at.y >= 0 && at.x < COLUMNS * CELL && at.y < ROWS * CELL;
    return inside ? w->cells[(int)(at.y / CELL)][(int)(at.x / CELL)] : STEEL;
}

static void announce(const world *w, int32_t cue, int who, lt_vec2 at, lt_tick *tick)
{
    if (!w->silent)
        lt_emit(tick, (lt_cue){ .id = cue, .value = who, .at = at });
}

void battle_start(world *w, lt_tick *tick)
{
    size_t arena = (size_t)w->round++ % (sizeof arenas / sizeof *arenas);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            int y = row < ROWS / 2 ? row : ROWS - 1 - row;
            int x = column <= COLUMNS / 2 ? column : COLUMNS - 1 - column;
            w->cells[row][column] = (uint8_t)(x && y ? arenas[arena][y - 1][x - 1] : STEEL);
        }
    }
    for (tank *t = w->tanks; t < w->tanks + TANKS; t++)
        t->score = t->armour = t->wreck_ticks = 0;
    memset(w->shells, 0, sizeof w->shells);
    w->gift = w->victory_ticks = 0;
    w->gift_wait_ticks = 300;
    lt_cut(tick);
}

static void spawn(world *w, int me, lt_tick *tick)
{
    tank *t = &w->tanks[me];
    bool right = me % 2, low = me == 1 || me == 2;
    t->at = middle_of(right ? COLUMNS - 3 : 2, low ? ROWS - 3 : 2);
    t->speed = (lt_vec2){ 0, 0 };
    t->hull = t->turret = right ? LT_PI : 0;
    t->armour = ARMOUR;
    t->shield_ticks = 120;
    t->gift_ticks = 0;
    lt_cut_part(tick, t, sizeof *t); /* or it would streak here from its wreck */
    announce(w, CUE_SPAWN, me, t->at, tick);
}

static void push_out(tank *t, lt_shape obstacle, float share)
{
    lt_contact contact;
    if (lt_collide(lt_shape_circle(t->at, TANK_RADIUS), obstacle, &contact))
        t->at = lt_add2(t->at, lt_scale2(contact.normal, contact.depth * share));
}

static void drive(world *w, tank *t, lt_vec2 stick, float dt)
{
    t->speed = lt_lerp2(t->speed, lt_scale2(stick, TOP_SPEED), GRIP);
    t->at = lt_add2(t->at, lt_scale2(t->speed, dt));
    t->rolled = fmodf(t->rolled + lt_length2(t->speed) * dt, 7000);
    if (lt_length2(stick) > 0.1f)
        t->hull = lt_lerp_angle(t->hull, lt_atan2(stick.y, stick.x), 0.2f);
    for (const tank *other = w->tanks; other < w->tanks + TANKS; other++) {
        if (other != t && is_alive(other))
            push_out(t, lt_shape_circle(other->at, TANK_RADIUS), 0.5f);
    }
    /* The sides before the corners, so that a tank slides along a wall without catching. */
    static const int around[][2] = { { -1, 0 },  { 1, 0 },  { 0, -1 }, { 0, 1 },
                                     { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };
    for (int i = 0; i < 8; i++) {
        lt_vec2 at =
            middle_of((int)(t->at.x / CELL) + around[i][0], (int)(t->at.y / CELL) + around[i][1]);
        if (cell_at(w, at) != FLOOR)
            push_out(t, lt_shape_box((lt_rect){ at.x - CELL / 2, at.y - CELL / 2, CELL, CELL }), 1);
    }
}

static void fire(world *w, int me, lt_tick *tick)
{
    tank *t = &w->tanks[me];
    int gift = t->gift_ticks > 0 ? t->gift : NO_GIFT, fan = gift == TRIPLE, n = -fan;
    for (shell *s = w->shells; s < w->shells + SHELLS && n <= fan; s++) {
        if (s->life_ticks > 0)
            continue;
        lt_vec2 way = lt_direction2(t->turret + 0.17f * (float)n++);
        *s = (shell){ lt_add2(t->at, lt_scale2(way, TANK_RADIUS - 1)), lt_scale2(way, SHELL_SPEED),
                      me, 150, 0 };
        lt_cut_part(tick, s, sizeof *s);
    }
    t->reload_ticks = gift == RAPID ? 11 : 28;
    t->speed = lt_sub2(t->speed, lt_scale2(lt_direction2(t->turret), 60));
    announce(w, CUE_SHOT, me, lt_add2(t->at, lt_scale2(lt_direction2(t->turret), 26)), tick);
}

/* A shell that has bounced can hit its own tank, which scores nothing. */
static void hit(world *w, int victim, shell *s, lt_tick *tick)
{
    tank *t = &w->tanks[victim];
    s->life_ticks = 0;
    if (t->shield_ticks > 0 || w->victory_ticks > 0) {
        announce(w, CUE_BOUNCE, victim, s->at, tick);
        return;
    }
    t->flash_ticks = 8;
    t->speed = lt_add2(t->speed, lt_scale2(s->speed, 0.4f));
    announce(w, --t->armour > 0 ? CUE_HIT : CUE_WRECK, victim, t->at, tick);
    if (t->armour > 0)
        return;
    t->wreck_ticks = 110;
    lt_camera_shake(&w->camera, w->silent ? 0 : 7, 0.35f);
    if (s->owner != victim && ++w->tanks[s->owner].score == WINNING_SCORE) {
        w->winner = s->owner;
        w->victory_ticks = 300;
        announce(w, CUE_WIN, s->owner, w->tanks[s->owner].at, tick);
    }
}

/* One axis at a time, so that a bounce is a change of sign. */
static void fly(world *w, shell *s, float *position, float *speed, lt_tick *tick)
{
    *position += *speed * lt_dt(tick);
    int cell = cell_at(w, s->at);
    if (cell == FLOOR || s->life_ticks == 0)
        return;
    if (cell == CRATE)
        w->cells[(int)(s->at.y / CELL)][(int)(s->at.x / CELL)] = FLOOR;
    announce(w, cell == CRATE ? CUE_CRATE : CUE_BOUNCE, s->owner, s->at, tick);
    *speed = -*speed;
    *position += *speed * lt_dt(tick);
    if (cell == CRATE || s->bounces++ > 0)
        s->life_ticks = 0;
}

static void update_gift(world *w, lt_tick *tick)
{
    if (w->gift == NO_GIFT && --w->gift_wait_ticks <= 0) {
        int column = lt_random_int(lt_tick_random(tick), 6, COLUMNS - 7);
        w->gift_at = middle_of(column, lt_random_int(lt_tick_random(tick), 1, ROWS - 2));
        if (cell_at(w, w->gift_at) == FLOOR)
            w->gift = lt_random_int(lt_tick_random(tick), TRIPLE, REPAIR);
    }
    for (int i = 0; i < TANKS && w->gift != NO_GIFT; i++) {
        tank *t = &w->tanks[i];
        if (!is_alive(t) || lt_length2(lt_sub2(t->at, w->gift_at)) > 2 * TANK_RADIUS)
            continue;
        t->armour = w->gift == REPAIR ? ARMOUR : t->armour;
        t->shield_ticks = w->gift == REPAIR ? 240 : t->shield_ticks;
        t->gift = w->gift;
        t->gift_ticks = 480;
        w->gift = NO_GIFT;
        w->gift_wait_ticks = 360;
        announce(w, CUE_GIFT, i, w->gift_at, tick);
    }
}

void battle_update(world *w, const orders wanted[TANKS], lt_tick *tick)
{
    for (int i = 0; i < TANKS; i++) {
        tank *t = &w->tanks[i];
        int32_t *counts[] = { &t->reload_ticks, &t->shield_ticks, &t->gift_ticks,
                              &t->wreck_ticks,  &t->flash_ticks,  &t->leave_ticks };
        for (size_t n = 0; n < sizeof counts / sizeof *counts; n++)
            *counts[n] -= *counts[n] > 0;
        if (t->driver != NOBODY && t->armour == 0 && t->wreck_ticks == 0)
            spawn(w, i, tick);
        if (!is_alive(t))
            continue;
        drive(w, t, wanted[i].drive, lt_dt(tick));
        t->turret = lt_lerp_angle(t->turret, wanted[i].aim, t->driver == PERSON ? 0.6f : 0.15f);
        if (wanted[i].fires && t->reload_ticks == 0)
            fire(w, i, tick);
    }
    for (shell *s = w->shells; s < w->shells + SHELLS; s++) {
        if (s->life_ticks == 0 || --s->life_ticks == 0)
            continue;
        fly(w, s, &s->at.x, &s->speed.x, tick);
        fly(w, s, &s->at.y, &s->speed.y, tick);
        for (int i = 0; i < TANKS && s->life_ticks > 0; i++) {
            if (is_alive(&w->tanks[i]) && (i != s->owner || s->bounces > 0) &&
                lt_length2(lt_sub2(w->tanks[i].at, s->at)) < TANK_RADIUS + 3)
                hit(w, i, s, tick);
        }
    }
    update_gift(w, tick);
    lt_camera_update(&w->camera, lt_dt(tick));
    if (w->victory_ticks > 0 && --w->victory_ticks == 0)
        battle_start(w, tick);
}
