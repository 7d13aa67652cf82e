/* The menus, and who drives which tank. Of online play the rules know only which seats are taken.
 */
#include "rules.h"

#include <string.h>

void tanks_start(void *state, lt_tick *tick)
{
    world *w = state;
    w->computers = (int32_t)lt_clamp((float)lt_option(tick, "computers"), 0, TANKS - 1);
    w->camera.at = (lt_vec2){ COLUMNS * CELL / 2, (ROWS + 1) * CELL / 2 };
    if (lt_option(tick, "demo") != 0)
        lt_scene_switch(tick, SCENE_PLAY);
}

static int presses(const lt_tick *tick, int action)
{
    return lt_pressed(tick, LT_ANY_PLAYER, action);
}

/* The turret follows the mouse or the right stick, whichever moved last, or else the hull. */
static orders persons_orders(tank *t, int player, const lt_tick *tick)
{
    lt_vec2 pointer = lt_pointer(tick, player);
    lt_vec2 aim = { lt_axis(tick, player, AIM_LEFT, AIM_RIGHT),
                    lt_axis(tick, player, AIM_UP, AIM_DOWN) };
    if (lt_length2(aim) > 0.3f)
        t->aiming = AIMS_BY_STICK;
    else if (pointer.x != t->pointer.x || pointer.y != t->pointer.y)
        t->aiming = AIMS_BY_MOUSE;
    t->pointer = pointer;
    aim = t->aiming == AIMS_BY_MOUSE ? lt_sub2(pointer, t->at) : aim;
    float resting = t->aiming == AIMS_AHEAD ? t->hull : t->turret;
    return (orders){ lt_stick(tick, player),
                     lt_length2(aim) > 0.3f ? lt_atan2(aim.y, aim.x) : resting,
                     lt_held(tick, player, FIRE) };
}

/* The computer takes the first tanks that no person has; with no people, all of them. */
static void run_battle(world *w, unsigned people, lt_tick *tick)
{
    orders wanted[TANKS] = { 0 };
    int computers = people ? w->computers : TANKS;
    for (int i = 0; i < TANKS; i++) {
        tank *t = &w->tanks[i];
        int driver = people & 1u << i ? PERSON : computers-- > 0 ? COMPUTER : NOBODY;
        if (driver != t->driver)
            *t = (tank){ .driver = driver, .pointer = lt_pointer(tick, i) };
        if (driver != NOBODY)
            wanted[i] = driver == PERSON ? persons_orders(t, i, tick) : computer_orders(w, i, tick);
    }
    battle_update(w, wanted, tick);
}

void title_enter(void *state, lt_tick *tick)
{
    world *w = state;
    w->silent = true;
    battle_start(w, tick);
}

static void choose(world *w, int player, lt_tick *tick)
{
    if (w->line == MENU_PLAY) {
        w->tanks[player] = (tank){ .driver = PERSON };
        lt_scene_switch(tick, SCENE_PLAY);
    } else if (w->line == MENU_JOIN) {
        lt_scene_push(tick, SCENE_JOIN);
    } else if (w->line == MENU_HOST || w->line == MENU_QUIT) {
        lt_emit(tick, (lt_cue){ .id = w->line == MENU_HOST ? CUE_HOST : LT_CUE_QUIT });
    }
}

void title_update(void *state, lt_tick *tick)
{
    world *w = state;
    if (lt_seats(tick)) {
        lt_scene_switch(tick, SCENE_PLAY);
        return;
    }
    run_battle(w, 0, tick);
    int down = presses(tick, LT_DOWN) - presses(tick, LT_UP);
    int right = presses(tick, LT_RIGHT) - presses(tick, LT_LEFT);
    w->line = (w->line + down % MENU_LINES + MENU_LINES) % MENU_LINES;
    if (w->line == MENU_COMPUTERS)
        w->computers = (w->computers + right % TANKS + TANKS) % TANKS;
    if (w->line == MENU_DEAD_ZONE && right)
        lt_emit(tick, (lt_cue){ .id = CUE_DEAD_ZONE, .value = right });
    if (down || right || presses(tick, LT_CONFIRM))
        lt_emit(tick, (lt_cue){ .id = CUE_MENU });
    for (int player = 0; player < TANKS; player++) {
        if (lt_pressed(tick, player, LT_CONFIRM)) {
            choose(w, player, tick);
            break;
        }
    }
}

/* An invite is ASCII with no spaces, so what else is typed or pasted is left out. */
static void type(world *w, const char *text, size_t size)
{
    size_t length = strlen(w->invite);
    for (size_t i = 0; i < size && length < sizeof w->invite - 1; i++) {
        if (text[i] > ' ' && text[i] <= '~')
            w->invite[length++] = text[i];
    }
}

void join_update(void *state, lt_tick *tick)
{
    world *w = state;
    run_battle(w, 0, tick);
    const lt_message *pasted = lt_tick_message(tick, MESSAGE_PASTE);
    if (pasted) {
        memset(w->invite, 0, sizeof w->invite);
        type(w, pasted->data, pasted->size);
    }
    for (int n = presses(tick, ERASE); n > 0 && *w->invite; n--)
        w->invite[strlen(w->invite) - 1] = '\0';
    type(w, lt_typed(tick), strlen(lt_typed(tick)));
    if (presses(tick, LT_CONFIRM) && *w->invite)
        lt_emit(tick, (lt_cue){ .id = CUE_JOIN });
    else if (presses(tick, LT_BACK))
        lt_scene_pop(tick);
}

void play_enter(void *state, lt_tick *tick)
{
    world *w = state;
    w->silent = false;
    w->round = 0;
    battle_start(w, tick);
}

/* On one sofa, Fire takes a tank. Back twice, or a pad that is pulled out, gives it up. */
void play_update(void *state, lt_tick *tick)
{
    world *w = state;
    const lt_message *lost = lt_tick_message(tick, LT_MESSAGE_PAD_LOST);
    bool demo = lt_option(tick, "demo") != 0;
    unsigned people = 0;
    w->online = lt_seats(tick) != 0;
    for (int i = 0; i < TANKS; i++) {
        tank *t = &w->tanks[i];
        int backs = lt_pressed(tick, i, LT_BACK);
        bool leaves = backs + (t->leave_ticks > 0) >= 2;
        t->leave_ticks = backs ? 120 : t->leave_ticks;
        if (leaves && w->online)
            lt_emit(tick, (lt_cue){ .id = CUE_LEAVE, .value = i, .irreversible = true });
        if (t->driver == PERSON ? !leaves && !(lost && lost->value == i)
                                : lt_pressed(tick, i, FIRE))
            people |= 1u << i;
    }
    run_battle(w, w->online ? (demo ? 0 : lt_seats(tick)) : people, tick);
    if (w->online)
        return;
    if (!people && !demo)
        lt_scene_switch(tick, SCENE_TITLE);
    else if (presses(tick, LT_PAUSE) || (people && lt_tick_message(tick, LT_MESSAGE_FOCUS_LOST)))
        lt_scene_push(tick, SCENE_PAUSE);
}

void pause_update(void *state, lt_tick *tick)
{
    (void)state;
    lt_set_view_speed(tick, 0);
    if (presses(tick, LT_BACK))
        lt_scene_switch(tick, SCENE_TITLE);
    else if (presses(tick, LT_PAUSE) || presses(tick, LT_CONFIRM))
        lt_scene_pop(tick);
}
