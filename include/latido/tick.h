/* What a game's rules see: one tick. Time, input, level data and messages come in through it, and
 * cues go out. Rules that touch nothing else but their state can be replayed, rewound and tested
 * with no window. An lt_tick, and what it hands out, is valid only during the call that it was
 * passed to.
 */
#ifndef LATIDO_TICK_H
#define LATIDO_TICK_H

#include <latido/input.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Put these around the structs of a state, and padding in them is a compile error. States are
 * hashed byte by byte, and assigning a struct can copy stack garbage into its padding. */
#if defined(__GNUC__)
#define LT_STATE_BEGIN _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic error \"-Wpadded\"")
#define LT_STATE_END _Pragma("GCC diagnostic pop")
#elif defined(_MSC_VER)
#define LT_STATE_BEGIN __pragma(warning(push)) __pragma(warning(error : 4820))
#define LT_STATE_END __pragma(warning(pop))
#else
#define LT_STATE_BEGIN
#define LT_STATE_END
#endif

typedef struct lt_tick lt_tick;
typedef struct lt_frame lt_frame;

typedef void (*lt_update_fn)(void *state, lt_tick *tick);

/* Draws the state lt_alpha(frame) of the way from the one before the last tick to the one after. */
typedef void (*lt_draw_fn)(const void *before, const void *now, lt_frame *frame);

/* The tick's length in seconds. */
LT_API float lt_dt(const lt_tick *tick);

/* How many ticks came before this one. */
LT_API int64_t lt_tick_number(const lt_tick *tick);

/* The rules' generator, which is seeded, recorded and rewound with the state. */
LT_API lt_random *lt_tick_random(lt_tick *tick);

/* Data built before the first tick that never changes: maps, masks, tables. */
LT_API const void *lt_tick_level(const lt_tick *tick);

/* The game's user pointer, for scratch memory and for state that lives elsewhere. */
LT_API void *lt_tick_user(const lt_tick *tick);

/* A value that the run started from: a flag of the game's own, or a saved value. A replay stores
 * them. An option that is not there is 0, or NULL. */
LT_API double lt_option(const lt_tick *tick, const char *name);
LT_API const char *lt_option_text(const lt_tick *tick, const char *name);

/* Input. A player or action that does not exist is at rest. */

enum {
    LT_ANY_PLAYER = -1
};

/* True if the action is down, or was tapped during this tick. */
LT_API bool lt_held(const lt_tick *tick, int player, int action);

/* How many times it went down, or up, during this tick. */
LT_API int lt_pressed(const lt_tick *tick, int player, int action);
LT_API int lt_released(const lt_tick *tick, int player, int action);

/* True if it was pressed in the last `ticks` ticks, this one included: a jump buffer. */
LT_API bool lt_pressed_within(const lt_tick *tick, int player, int action, int ticks);

/* Hides the presses so far from lt_pressed_within, so that one press makes one jump. */
LT_API void lt_consume_press(lt_tick *tick, int player, int action);

/* The value of one action minus another's: -1 to 1. */
LT_API float lt_axis(const lt_tick *tick, int player, int negative, int positive);

/* LT_LEFT, LT_RIGHT, LT_UP and LT_DOWN as a vector no longer than 1. */
LT_API lt_vec2 lt_stick(const lt_tick *tick, int player);

/* Where player 0's mouse is, and how far it went in this tick, in logical units. While it is locked
 * to the window, motion is in the device's own counts, whatever the window's size. */
LT_API lt_vec2 lt_mouse(const lt_tick *tick);
LT_API lt_vec2 lt_mouse_motion(const lt_tick *tick);

/* Notches in this tick; y is positive away from the user. */
LT_API lt_vec2 lt_wheel(const lt_tick *tick);

/* The UTF-8 text typed in this tick, or "". Under lt_run, see lt_app_set_typing. */
LT_API const char *lt_typed(const lt_tick *tick);

/* The same four for any player. Online, each machine's mouse and keyboard are its first seat's. */
LT_API lt_vec2 lt_pointer(const lt_tick *tick, int player);
LT_API lt_vec2 lt_pointer_motion(const lt_tick *tick, int player);
LT_API lt_vec2 lt_pointer_wheel(const lt_tick *tick, int player);
LT_API const char *lt_typed_by(const lt_tick *tick, int player);

/* In an online match, a bit for each player whose seat is taken; otherwise 0. */
LT_API unsigned lt_seats(const lt_tick *tick);

/* Messages from outside. They are recorded, like input. */

/* A game's own ids are 0 and up. */
enum {
    LT_MESSAGE_FOCUS_LOST = -1,
    LT_MESSAGE_FOCUS_GAINED = -2,
    LT_MESSAGE_PAD_ADDED = -3,  /* value is the player */
    LT_MESSAGE_PAD_LOST = -4,   /* value is the player */
    LT_MESSAGE_SEAT_TAKEN = -5, /* online; value is the player */
    LT_MESSAGE_SEAT_LOST = -6
};

typedef struct lt_message {
    int32_t id, value;
    const void *data; /* optional bytes without pointers, aligned for any type */
    size_t size;
    int player; /* whose it is. Online it is set for you, to a seat of the machine that sent it */
} lt_message;

/* This tick's first message with an id, or NULL. */
LT_API const lt_message *lt_tick_message(const lt_tick *tick, int32_t id);

/* All this tick's messages, in the order sent. Fails if count is NULL. */
LT_API const lt_message *lt_tick_messages(const lt_tick *tick, size_t *count);

/* Cues: what the rules want done outside, such as a sound, an effect or a save. */

/* A game's own ids are 0 and up. lt_run carries out these two itself. */
enum {
    LT_CUE_QUIT = -1,
    LT_CUE_RUMBLE = -2 /* value is the player; strength, 0 to 1; seconds */
};

/* The first five fields mean what the game wants them to. When a rollback moves a cue by up to a
 * tenth of a second, it is known again by its id and value. */
typedef struct lt_cue {
    int32_t id, value;
    lt_vec2 at;
    float strength, seconds;
    bool replayed; /* set for you: it comes from a replay, and not from play */
    bool
        irreversible; /* as a save is: online it waits until its tick is confirmed. Quitting does */
} lt_cue;

/* The cue is handled after the tick, and not again if the tick is re-run. Past the limit for a tick
 * (max_cues) this fails, and the first such failure is logged. */
LT_API bool lt_emit(lt_tick *tick, lt_cue cue);

/* Draws this tick's result with no interpolation from the last, as when the whole picture jumps. */
LT_API void lt_cut(lt_tick *tick);

/* The same for one part of the state, such as the position of something that teleports. Past 256
 * parts in a tick, all is cut. Fails on a part that is not inside the state. */
LT_API bool lt_cut_part(lt_tick *tick, const void *part, size_t size);

/* How fast the view's time (lt_frame_seconds, lt_frame_dt and particles) runs during this tick:
 * 0 holds it, for a pause menu or a hit-stop. It is 1 in a tick that does not call this. */
LT_API void lt_set_view_speed(lt_tick *tick, float speed);

/* Scenes: a stack, of which only the top is updated. A scene is known by its index in the game's
 * table, and the run starts in scene 0. Any of its functions may be NULL. */

enum {
    LT_MAX_SCENE_DEPTH = 8
};

typedef struct lt_scene {
    lt_update_fn enter; /* when it is put on the stack; not when it is uncovered */
    lt_update_fn update;
    lt_draw_fn draw;
    bool see_through; /* the scene under it is drawn first */
} lt_scene;

/* Changes happen at the tick's end, in the order asked for, and cut the picture. Each fails, and
 * logs why, on an unknown scene, a full stack, or popping the last scene. */
LT_API bool lt_scene_push(lt_tick *tick, int scene);
LT_API bool lt_scene_pop(lt_tick *tick);

/* Replaces the whole stack. */
LT_API bool lt_scene_switch(lt_tick *tick, int scene);

#ifdef __cplusplus
}
#endif

#endif
