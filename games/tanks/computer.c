/* The computer makes for the nearest tank or gift, shoots its way through crates, and circles what
 * it can see. It thinks six times a second and aims loosely, so a person can beat it. */
#include "rules.h"

#define AIM_ERROR 0.2f /* radians */
#define PACE 0.8f      /* of a person's */

static float distance(lt_vec2 a, lt_vec2 b)
{
    return lt_length2(lt_sub2(a, b));
}

static bool can_see(const world *w, lt_vec2 from, lt_vec2 to)
{
    int steps = (int)(distance(from, to) / 8);
    for (int i = 1; i < steps; i++) {
        if (cell_at(w, lt_lerp2(from, to, (float)i / (float)steps)) == STEEL)
            return false;
    }
    return true;
}

/* The next cell on a shortest way round the steel, found by flooding out from the goal. */
static lt_vec2 next_stop(const world *w, lt_vec2 from, lt_vec2 goal)
{
    static const int steps[] = { -1, 1, -COLUMNS, COLUMNS };
    bool reached[ROWS * COLUMNS] = { false };
    int queue[ROWS * COLUMNS + 1] = { (int)(goal.y / CELL) * COLUMNS + (int)(goal.x / CELL) };
    int here = (int)(from.y / CELL) * COLUMNS + (int)(from.x / CELL);
    for (int first = 0, count = 1; first < count && queue[0] != here; first++) {
        for (int i = 0; i < 4; i++) {
            int next = queue[first] + steps[i];
            if (next == here)
                return middle_of(queue[first] % COLUMNS, queue[first] / COLUMNS);
            if (!reached[next] && w->cells[next / COLUMNS][next % COLUMNS] != STEEL)
                queue[count++] = next;
            reached[next] = true;
        }
    }
    return goal;
}

orders computer_orders(world *w, int me, lt_tick *tick)
{
    tank *t = &w->tanks[me];
    if (lt_tick_number(tick) % 10 != me || !is_alive(t))
        return t->plan;
    const tank *foe = NULL;
    for (const tank *other = w->tanks; other < w->tanks + TANKS; other++) {
        if (other != t && is_alive(other) &&
            (!foe || distance(t->at, other->at) < distance(t->at, foe->at)))
            foe = other;
    }
    float range = foe ? distance(t->at, foe->at) : 1000;
    bool greedy = w->gift != NO_GIFT && distance(t->at, w->gift_at) < range;
    lt_vec2 stop = greedy ? next_stop(w, t->at, w->gift_at)
                   : foe  ? next_stop(w, t->at, foe->at)
                          : t->at;
    lt_vec2 way = lt_normalize2(lt_sub2(stop, t->at)), aim = way;
    bool sees = foe && range < 380 && can_see(w, t->at, foe->at);
    if (sees)
        aim = lt_sub2(lt_add2(foe->at, lt_scale2(foe->speed, range / 900)), t->at);
    if (sees && range < 190 && !greedy)
        way = lt_rotate2(lt_normalize2(aim),
                         (lt_tick_number(tick) / (70 + 13 * me) % 2 ? 1.7f : -1.7f));
    float error = lt_random_float(lt_tick_random(tick), -AIM_ERROR, AIM_ERROR);
    float angle = lt_atan2(aim.y, aim.x) + error;
    bool lined_up = lt_dot2(lt_direction2(angle), lt_direction2(t->turret)) > 0.95f;
    t->plan =
        (orders){ lt_scale2(way, PACE), angle, lined_up && (sees || cell_at(w, stop) == CRATE) };
    return t->plan;
}
