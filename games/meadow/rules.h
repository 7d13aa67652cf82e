/* Meadow's state and rules. They need only Latido's core, so they run with no window. */
#ifndef MEADOW_RULES_H
#define MEADOW_RULES_H

#include "level.h"

#include <latido/tick.h>

#define MEADOW_NAME "Meadow"
#define MEADOW_VERSION "1" /* raise it when a change to the rules outdates replays */

#define GRAVITY 9.81f
#define FULL_ARROW_SPEED 38.0f /* slow for a bow, so that the arc can be seen */
#define EYE_HEIGHT 1.7f
#define TURN_SPEED 2.2f /* radians a second, by stick or key */

enum {
    SCENE_PLAY,
    SCENE_PAUSE,
    SCENE_COUNT
};
enum {
    ACTION_DRAW = LT_FIRST_ACTION,
    ACTION_LOOK_LEFT,
    ACTION_LOOK_RIGHT,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_QUIT
};

/* The tags of a dummy's parts. */
enum {
    PART_BODY,
    PART_KNEE,
    PART_HEAD
};

/* A cue's `at` is the x and z of where it happened. CUE_BODY + a part's tag is that part's cue. */
enum {
    CUE_DRAW,
    CUE_LOOSE,
    CUE_THUD,
    CUE_SPLASH,
    CUE_BODY,
    CUE_KNEE,
    CUE_HEAD,
    CUE_COUNT
};

enum {
    ARROW_UNUSED,
    ARROW_FLYING,
    ARROW_LANDED,
    ARROW_IN_DUMMY
};

enum {
    DUMMIES = 6,
    DUMMY_PARTS = 12,
    DUMMY_HEAD = 0, /* where two of them are in the list */
    DUMMY_TORSO = 1,
    ARROWS = 24 /* the oldest is used again */
};

LT_STATE_BEGIN

typedef struct meadow_archer {
    lt_vec3 feet;
    lt_vec2 look;       /* radians to the right of -z, and above the horizon */
    lt_vec2 stick_turn; /* the part of the last tick's turn that was not the mouse's */
    float pull;         /* of the string, 0 to 1 */
    float reload_seconds;
} meadow_archer;

typedef struct meadow_arrow {
    lt_vec3 tip, velocity; /* in the dummy's own coordinates, once it sticks in one */
    int32_t phase, dummy;
} meadow_arrow;

typedef struct meadow_dummy {
    lt_pose pose;
    float lap;    /* how far round its path, as an angle */
    float stride; /* how far through a step, as an angle */
    int32_t wounds;
    int32_t felled;
    float seconds_felled;
} meadow_dummy;

typedef struct meadow_hit {
    lt_vec3 at;
    int32_t tag, points;
    float seconds_ago;
} meadow_hit;

typedef struct meadow_state {
    meadow_archer archer;
    meadow_arrow arrows[ARROWS];
    meadow_dummy dummies[DUMMIES];
    meadow_hit last_hit;
    int32_t score, shots, hits;
    int32_t demo;
} meadow_state;

LT_STATE_END

/* What a player, or the demo, wants of the archer in one tick. */
typedef struct meadow_controls {
    lt_vec2 walk;  /* right and back, no longer than 1 */
    lt_vec2 turn;  /* right and up, from -1 to 1 */
    lt_vec2 mouse; /* counts */
    bool draws;
} meadow_controls;

/* rules.c */
void meadow_start(void *state, lt_tick *tick);
void play_update(void *state, lt_tick *tick);
void pause_update(void *state, lt_tick *tick);

/* archer.c */
void archer_update(meadow_state *meadow, meadow_controls controls, lt_tick *tick);
lt_vec2 look_with_mouse(lt_vec2 look, lt_vec2 counts);
lt_vec3 look_direction(lt_vec2 look);

static inline lt_vec3 archer_eye(const meadow_archer *archer)
{
    return lt_add3(archer->feet, lt_scale3(UP, EYE_HEIGHT));
}

/* arrow.c */
void arrow_update(meadow_state *meadow, meadow_arrow *arrow, lt_tick *tick);

/* dummy.c. A dummy's body borrows `parts`. Its envelope holds it at any point of its stride. */
void dummy_update(meadow_dummy *dummy, int index, const meadow_level *level, float seconds);
lt_body3 dummy_body(const meadow_dummy *dummy, lt_part3 parts[DUMMY_PARTS]);
lt_shape3 dummy_envelope(void);
bool dummy_is_rising(const meadow_dummy *dummy);

/* demo.c. The first gives the look that sends a full shot at a part of a moving dummy. */
lt_vec2 demo_aim(const meadow_state *meadow, const meadow_level *level, int dummy, int tag);
meadow_controls demo_controls(const meadow_state *meadow, const lt_tick *tick);

#endif
