/* From the title to a match, a pause, a winner and back. */
#include "rules.h"

#include <latido/collide.h>

#define VICTORY_SECONDS 0.6f /* keys still held from the last rally must not work the menu */
#define DEMO_REST_SECONDS 3.0f

enum {
    NO_CHOICE = -1
};

void pong_start(void *state, lt_tick *tick)
{
    pong_state *pong = state;
    bool demo = lt_option(tick, "demo") != 0;
    pong->players = demo ? 0 : (int32_t)lt_option(tick, "players");
    if (demo || pong->players > 0)
        lt_scene_switch(tick, SCENE_PLAY);
}

static bool anyone_pressed(const lt_tick *tick, int action)
{
    return lt_pressed(tick, LT_ANY_PLAYER, action) > 0;
}

void menu_enter(void *state, lt_tick *tick)
{
    pong_state *pong = state;
    (void)tick;
    pong->line = MENU_FIRST;
    pong->seconds_in_menu = 0;
}

lt_rect menu_line_box(int line)
{
    return (lt_rect){ COURT_WIDTH / 2 - 130, 255 + 50 * (float)line, 260, 42 };
}

/* The line that a player chose or clicked in this tick, if any. */
static int choice_of(const pong_state *pong, int player, const lt_tick *tick)
{
    if (lt_pressed(tick, player, LT_CONFIRM))
        return pong->line;
    for (int line = 0; line < MENU_LINES && lt_pressed(tick, player, ACTION_CLICK); line++) {
        if (lt_overlap(lt_shape_point(lt_pointer(tick, player)), lt_shape_box(menu_line_box(line))))
            return line;
    }
    return NO_CHOICE;
}

/* Moves through the menu, and returns the line that was chosen in this tick, if any. */
static int run_menu(pong_state *pong, lt_tick *tick)
{
    int steps = lt_pressed(tick, LT_ANY_PLAYER, LT_DOWN) - lt_pressed(tick, LT_ANY_PLAYER, LT_UP);
    if (steps != 0) {
        pong->line = (pong->line + steps % MENU_LINES + MENU_LINES) % MENU_LINES;
        lt_emit(tick, (lt_cue){ .id = CUE_MENU });
    }
    int choice = NO_CHOICE;
    bool quits = false;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        int line = choice_of(pong, player, tick);
        bool exits = line == MENU_QUIT || lt_pressed(tick, player, ACTION_QUIT);
        if (lt_seats(tick) && (exits || line == MENU_SECOND)) { /* the other may stay */
            lt_emit(tick, (lt_cue){ .id = exits ? CUE_EXIT : CUE_LEAVE,
                                    .value = player,
                                    .irreversible = true });
        } else {
            choice = line == NO_CHOICE ? choice : line;
            quits |= exits;
        }
    }
    if (quits)
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
    else if (choice != NO_CHOICE)
        lt_emit(tick, (lt_cue){ .id = CUE_CHOOSE });
    return choice;
}

/* People take the sides from the left, and the computer plays the rest. */
static void play_match(pong_match *match, int people, lt_tick *tick)
{
    float moves[SIDES];
    for (int side = 0; side < SIDES; side++) {
        int player = people == 1 ? LT_ANY_PLAYER : side; /* alone, either set of keys will do */
        bool is_person = people == ONLINE ? lt_seats(tick) & 1u << side : side < people;
        moves[side] = is_person ? lt_axis(tick, player, LT_UP, LT_DOWN)
                                : computer_move(match, side, lt_dt(tick));
    }
    match_update(match, moves, tick);
}

static void start_backdrop(pong_match *match, lt_tick *tick)
{
    match_start(match, tick);
    match->silent = true;
}

void title_enter(void *state, lt_tick *tick)
{
    pong_state *pong = state;
    menu_enter(state, tick);
    start_backdrop(&pong->match, tick);
}

void title_update(void *state, lt_tick *tick)
{
    pong_state *pong = state;
    play_match(&pong->match, 0, tick);
    if (match_winner(&pong->match) >= 0)
        start_backdrop(&pong->match, tick);

    int choice = run_menu(pong, tick);
    if (choice == MENU_FIRST || choice == MENU_SECOND || lt_seats(tick)) {
        pong->players = choice == MENU_FIRST ? 1 : 2;
        lt_scene_switch(tick, SCENE_PLAY);
    } else if (anyone_pressed(tick, LT_BACK)) {
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
    }
}

void play_enter(void *state, lt_tick *tick)
{
    pong_state *pong = state;
    match_start(&pong->match, tick);
}

void play_update(void *state, lt_tick *tick)
{
    pong_state *pong = state;
    if (lt_seats(tick) && pong->players > 0)
        pong->players = ONLINE;
    play_match(&pong->match, pong->players, tick);
    bool called_away = pong->players > 0 && pong->players != ONLINE &&
                       (lt_tick_message(tick, LT_MESSAGE_FOCUS_LOST) ||
                        lt_tick_message(tick, LT_MESSAGE_PAD_LOST));
    if (match_winner(&pong->match) >= 0)
        lt_scene_push(tick, SCENE_OVER);
    else if (called_away || anyone_pressed(tick, LT_PAUSE) || anyone_pressed(tick, LT_BACK))
        lt_scene_push(tick, SCENE_PAUSE);
}

void pause_update(void *state, lt_tick *tick)
{
    lt_set_view_speed(tick, 0); /* the sparks wait too */
    int choice = run_menu(state, tick);
    if (choice == MENU_SECOND)
        lt_scene_switch(tick, SCENE_TITLE);
    else if (choice == MENU_FIRST || anyone_pressed(tick, LT_PAUSE) ||
             anyone_pressed(tick, LT_BACK))
        lt_scene_pop(tick);
}

void over_update(void *state, lt_tick *tick)
{
    pong_state *pong = state;
    pong->seconds_in_menu += lt_dt(tick);
    if (pong->seconds_in_menu < VICTORY_SECONDS)
        return;
    int choice = run_menu(pong, tick);
    if (choice == MENU_FIRST || (pong->players == 0 && pong->seconds_in_menu > DEMO_REST_SECONDS))
        lt_scene_switch(tick, SCENE_PLAY);
    else if (choice == MENU_SECOND || anyone_pressed(tick, LT_BACK))
        lt_scene_switch(tick, SCENE_TITLE);
}
