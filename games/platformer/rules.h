/* The platformer's state and rules. They need only Latido's core, so they run with no window. */
#ifndef PLATFORMER_RULES_H
#define PLATFORMER_RULES_H

#include "level.h"

#include <latido/camera.h>
#include <latido/tick.h>

#define SCREEN_WIDTH 384.0f
#define SCREEN_HEIGHT 216.0f
#define PLAYER_WIDTH 10.0f
#define PLAYER_HEIGHT 14.0f

enum {
    TICKS_PER_SECOND = 60,
    COYOTE_TICKS = 6, /* a jump still works this long after running off an edge */
    BUFFER_TICKS = 7, /* a jump pressed this long before landing still happens */
    BUMP_TICKS = 12,
    SQUASHED_TICKS = 30,
    DYING_TICKS = 100,
    CLEARED_TICKS = 200,
    FIRST_LIVES = 3,
    HURRY_SECONDS = 20
};

enum {
    ACTION_JUMP = LT_FIRST_ACTION
};

enum {
    MESSAGE_EDITED /* a level has been loaded again; value says which */
};

typedef enum scene_id {
    SCENE_TITLE,
    SCENE_PLAY,
    SCENE_PAUSE,
    SCENE_GAME_OVER,
    SCENE_WIN,
    SCENE_COUNT
} scene_id;

typedef enum cue_id {
    CUE_JUMP,
    CUE_LAND,
    CUE_COIN,
    CUE_BUMP,
    CUE_STOMP,
    CUE_EXTRA_LIFE,
    CUE_HURRY,
    CUE_TALLY,
    CUE_DIE,
    CUE_CLEAR, /* value is the level, from 0 */
    CUE_MENU,
    CUE_GAME_OVER,
    CUE_WIN,
    CUE_COUNT
} cue_id;

typedef enum phase {
    PHASE_RUNNING,
    PHASE_DYING,
    PHASE_CLEARED
} phase;

LT_STATE_BEGIN

typedef struct player {
    lt_mover body;
    lt_vec2 velocity;
    float stride;      /* the distance run or climbed, which times the animation */
    int32_t air_ticks; /* since the feet last had something to jump from */
    bool is_rising;    /* in a jump that letting go of the button would cut short */
    bool is_climbing;
    bool faces_left;
    bool has_just_landed;
} player;

typedef struct enemy {
    lt_mover body;
    lt_vec2 velocity;
    int32_t dead_ticks; /* 0 while it lives */
} enemy;

typedef struct pilot {
    int32_t step;  /* of the level's route */
    int32_t ticks; /* since it began that step's jump */
} pilot;

typedef struct world {
    player player;
    enemy enemies[MAX_ENEMIES];
    lt_solid platforms[MAX_PLATFORMS];
    bool is_taken[MAX_COINS];
    bool is_used[MAX_BONUSES];
    uint8_t bump_ticks[MAX_BONUSES];
    lt_camera camera;
    pilot pilot;
    int32_t level, lives, coins, score;
    int32_t coins_left;  /* in this level */
    int32_t ticks_left;  /* on the countdown */
    int32_t level_ticks; /* since this life began */
    int32_t phase, phase_ticks;
} world;

LT_STATE_END

/* What the player asks for in a tick, be it a person or the demo. */
typedef struct controls {
    lt_vec2 stick;
    bool wants_jump; /* pressed just now, or shortly before */
    bool holds_jump;
} controls;

/* rules.c. The scenes, without their draw functions. */
extern const lt_scene rule_scenes[SCENE_COUNT];
const level *current_level(const world *w, const lt_tick *tick);
lt_terrain terrain_of(const world *w, const level *l);
void move_body(const world *w, const level *l, lt_mover *body, lt_vec2 move);
void emit(lt_tick *tick, cue_id id, lt_vec2 at);
void award_coin(world *w, lt_tick *tick, lt_vec2 at, int points);

/* Runs under every scene. Brings the state into line with a level that has been edited. */
void follow_edits(void *state, lt_tick *tick);

/* player.c */
void place_player(player *p, lt_vec2 foot);
void move_player(world *w, lt_tick *tick, controls c);
void bounce_player(player *p, controls c);
void drop_player(player *p, float dt);

/* things.c */
void reset_things(world *w, const level *l);
void move_platforms(world *w, const level *l);
void move_enemies(world *w, lt_tick *tick);
void take_coins(world *w, lt_tick *tick);
void bump_blocks(world *w, lt_tick *tick);

/* Stomps the enemies that the player came down on. False if one got the player instead. */
bool meet_enemies(world *w, lt_tick *tick, controls c, float feet_before);

/* pilot.c */
controls steer_demo(world *w, const level *l);

#endif
