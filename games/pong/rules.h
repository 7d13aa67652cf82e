/* Pong's state and its scenes. The rules need only Latido's core, so they run with no window. */
#ifndef PONG_RULES_H
#define PONG_RULES_H

#include "match.h"

#define PONG_NAME "Pong"
#define PONG_VERSION "1" /* raise it when a change to the rules outdates replays */

enum {
    SCENE_TITLE,
    SCENE_PLAY,
    SCENE_PAUSE,
    SCENE_OVER,
    SCENE_COUNT
};
enum {
    ACTION_QUIT = LT_FIRST_ACTION,
    ACTION_CLICK
};

enum {
    ONLINE = 3 /* for `players`: whoever has a seat, and the computer on an empty one */
};

/* Each menu has three lines, and Quit is the last. */
enum {
    MENU_FIRST,
    MENU_SECOND,
    MENU_QUIT,
    MENU_LINES
};

LT_STATE_BEGIN

typedef struct pong_state {
    pong_match match;
    int32_t players; /* people: 1, 2 or ONLINE, and 0 in the demo */
    int32_t line;    /* the one chosen in the menu */
    float seconds_in_menu;
} pong_state;

LT_STATE_END

/* Where a line of a menu is on the screen: for the mouse, and for drawing. */
lt_rect menu_line_box(int line);

void pong_start(void *state, lt_tick *tick);
void title_enter(void *state, lt_tick *tick);
void title_update(void *state, lt_tick *tick);
void play_enter(void *state, lt_tick *tick);
void play_update(void *state, lt_tick *tick);
void menu_enter(void *state, lt_tick *tick);
void pause_update(void *state, lt_tick *tick);
void over_update(void *state, lt_tick *tick);

#endif
