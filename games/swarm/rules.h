/* Swarm's state and its scenes. The rules need only Latido's core, so they run with no window. */
#ifndef SWARM_RULES_H
#define SWARM_RULES_H

#include "world.h"

#define SWARM_NAME "Swarm"
#define SWARM_VERSION "1" /* raise it when a change to the rules outdates replays */

enum {
    SCENE_LOADING,
    SCENE_TITLE,
    SCENE_PLAY,
    SCENE_PAUSE,
    SCENE_OVER,
    SCENE_OPTIONS,
    SCENE_CONTROLS,
    SCENE_COUNT
};

/* The ship has actions of its own, so that no rebinding can lock a player out of the menus. */
enum {
    ACTION_UP = LT_FIRST_ACTION,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_AIM_UP,
    ACTION_AIM_DOWN,
    ACTION_AIM_LEFT,
    ACTION_AIM_RIGHT,
    ACTION_FIRE,
    ACTION_BOMB,
    ACTION_OVERVIEW,
    ACTION_CLICK, /* in menus; those above can be rebound */
    SHIP_ACTIONS = ACTION_CLICK - ACTION_UP
};

enum {
    MESSAGE_REBOUND /* the wait for a key is over */
};

/* The lines of the title, pause and game-over menus. */
enum {
    LINE_PLAY,
    LINE_OPTIONS,
    LINE_LEAVE,
    SHORT_MENU_LINES
};

/* The lines of the options menu. The settings' values are not the rules' business. */
enum {
    SETTING_VOLUME,
    SETTING_MUSIC,
    SETTING_EFFECTS,
    SETTING_FULLSCREEN,
    SETTING_FRAME_LIMIT,
    SETTING_COUNT,
    LINE_CONTROLS = SETTING_COUNT,
    LINE_OPTIONS_BACK,
    OPTIONS_LINES
};

/* The controls menu has a line for each of the ship's actions, and then these. */
enum {
    LINE_RESET = SHIP_ACTIONS,
    LINE_CONTROLS_BACK,
    CONTROLS_LINES
};

LT_STATE_BEGIN

typedef struct swarm_state {
    int32_t demo;
    int32_t high_score;
    int32_t new_record;         /* this game has beaten it */
    int32_t mouse_aims;         /* the mouse has moved since the keys or the stick last aimed */
    int32_t lines[SCENE_COUNT]; /* the one chosen in each scene's menu */
    int32_t over_ticks;
    int32_t rebind_ticks; /* left to press a key in; 0 if none is awaited */
    swarm_world world;    /* last, since its size varies */
} swarm_state;

LT_STATE_END

static inline size_t swarm_state_size(uint32_t crowd)
{
    return offsetof(swarm_state, world) + world_size(crowd);
}

/* rules.c */
void swarm_start(void *state, lt_tick *tick);
void loading_update(void *state, lt_tick *tick);
void title_enter(void *state, lt_tick *tick);
void title_update(void *state, lt_tick *tick);
void play_enter(void *state, lt_tick *tick);
void play_update(void *state, lt_tick *tick);
void pause_update(void *state, lt_tick *tick);
void over_update(void *state, lt_tick *tick);

/* menus.c */
enum {
    NO_CHOICE = -1
};

/* Where a line of a scene's menu is on the screen: for the mouse, and for drawing. */
lt_rect menu_line_box(int scene, int line);
void menu_open(swarm_state *swarm, int scene, lt_tick *tick);

/* Moves through a scene's menu, and returns the line that was chosen in this tick, if any. */
int menu_run(swarm_state *swarm, int scene, lt_tick *tick);
void options_update(void *state, lt_tick *tick);
void controls_update(void *state, lt_tick *tick);

static inline bool pressed(const lt_tick *tick, int action)
{
    return lt_pressed(tick, LT_ANY_PLAYER, action) > 0;
}

#endif
