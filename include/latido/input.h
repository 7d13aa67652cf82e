/* The input queue: device events in, one value a tick out.
 *
 * Asking "was it pressed this frame?" inside a tick loses presses in frames with no tick and
 * doubles them in frames with two. So push each event here as you poll it, and take a tick's share
 * before each update. lt_run does both for you.
 *
 * The rules see actions, never keys. An action has a value from 0 to 1, so a stick drives it as
 * well as a key does, and an axis is a pair of actions. */
#ifndef LATIDO_INPUT_H
#define LATIDO_INPUT_H

#include <latido/math.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LT_MAX_PLAYERS = 4,
    LT_MAX_ACTIONS = 32,
    LT_MAX_CONTROLS = 8, /* bound to one action of one player */
    LT_TEXT_SIZE = 32    /* typed bytes in a tick, with the final zero; more wait for the next */
};

/* The actions that need no set-up. The keys are player 0's, and each pad drives its own player,
 * until lt_input_assign says otherwise. */
enum {
    LT_LEFT, /* arrows, WASD, d-pad, left stick */
    LT_RIGHT,
    LT_UP,
    LT_DOWN,
    LT_CONFIRM,         /* Enter, Space, the pad's south button */
    LT_BACK,            /* Escape, the pad's east button */
    LT_PAUSE,           /* P, Start */
    LT_FIRST_ACTION = 8 /* a game numbers its own actions from here */
};

/* Something that can be bound. A key is a position, named for the US layout; its number is the USB
 * usage code, so any SDL_Scancode may be cast to it. */
/* clang-format off */
typedef enum lt_control {
    LT_NO_CONTROL = 0,

    LT_KEY_A = 4, LT_KEY_B, LT_KEY_C, LT_KEY_D, LT_KEY_E, LT_KEY_F, LT_KEY_G, LT_KEY_H, LT_KEY_I,
    LT_KEY_J, LT_KEY_K, LT_KEY_L, LT_KEY_M, LT_KEY_N, LT_KEY_O, LT_KEY_P, LT_KEY_Q, LT_KEY_R,
    LT_KEY_S, LT_KEY_T, LT_KEY_U, LT_KEY_V, LT_KEY_W, LT_KEY_X, LT_KEY_Y, LT_KEY_Z,
    LT_KEY_1, LT_KEY_2, LT_KEY_3, LT_KEY_4, LT_KEY_5, LT_KEY_6, LT_KEY_7, LT_KEY_8, LT_KEY_9,
    LT_KEY_0, LT_KEY_ENTER, LT_KEY_ESCAPE, LT_KEY_BACKSPACE, LT_KEY_TAB, LT_KEY_SPACE, LT_KEY_MINUS,
    LT_KEY_EQUALS, LT_KEY_LEFT_BRACKET, LT_KEY_RIGHT_BRACKET, LT_KEY_BACKSLASH,
    LT_KEY_SEMICOLON = 51, LT_KEY_APOSTROPHE, LT_KEY_GRAVE, LT_KEY_COMMA, LT_KEY_PERIOD,
    LT_KEY_SLASH, LT_KEY_CAPS_LOCK, LT_KEY_F1, LT_KEY_F2, LT_KEY_F3, LT_KEY_F4, LT_KEY_F5,
    LT_KEY_F6, LT_KEY_F7, LT_KEY_F8, LT_KEY_F9, LT_KEY_F10, LT_KEY_F11, LT_KEY_F12,
    LT_KEY_INSERT = 73, LT_KEY_HOME, LT_KEY_PAGE_UP, LT_KEY_DELETE, LT_KEY_END, LT_KEY_PAGE_DOWN,
    LT_KEY_RIGHT, LT_KEY_LEFT, LT_KEY_DOWN, LT_KEY_UP,
    LT_KEY_KEYPAD_ENTER = 88,
    LT_KEY_LEFT_CONTROL = 224, LT_KEY_LEFT_SHIFT, LT_KEY_LEFT_ALT,
    LT_KEY_RIGHT_CONTROL = 228, LT_KEY_RIGHT_SHIFT, LT_KEY_RIGHT_ALT,

    LT_MOUSE_LEFT = 512, LT_MOUSE_MIDDLE, LT_MOUSE_RIGHT, LT_MOUSE_BACK, LT_MOUSE_FORWARD,
    LT_WHEEL_UP, LT_WHEEL_DOWN, /* each notch is a press and a release */

    /* The buttons are in SDL_GamepadButton's order. */
    LT_PAD_SOUTH = 544, LT_PAD_EAST, LT_PAD_WEST, LT_PAD_NORTH, LT_PAD_SELECT, LT_PAD_GUIDE,
    LT_PAD_START, LT_PAD_LEFT_STICK, LT_PAD_RIGHT_STICK, LT_PAD_LEFT_SHOULDER,
    LT_PAD_RIGHT_SHOULDER, LT_PAD_UP, LT_PAD_DOWN, LT_PAD_LEFT, LT_PAD_RIGHT,
    LT_PAD_LEFT_STICK_LEFT = 576, LT_PAD_LEFT_STICK_RIGHT, LT_PAD_LEFT_STICK_UP,
    LT_PAD_LEFT_STICK_DOWN, LT_PAD_RIGHT_STICK_LEFT, LT_PAD_RIGHT_STICK_RIGHT,
    LT_PAD_RIGHT_STICK_UP, LT_PAD_RIGHT_STICK_DOWN, LT_PAD_LEFT_TRIGGER, LT_PAD_RIGHT_TRIGGER
} lt_control;
/* clang-format on */

typedef enum lt_device {
    LT_DEVICE_KEYBOARD,
    LT_DEVICE_MOUSE,
    LT_DEVICE_PAD
} lt_device;

/* The device that a control is on. The wheel is the mouse's. */
LT_API lt_device lt_control_device(lt_control control);

/* A row of a game's table of actions:
 *
 *     { .id = JUMP, .name = "Jump", .controls = { LT_KEY_SPACE, LT_PAD_SOUTH } }
 *
 * An action may have a row for each player. Giving keys to a built-in action replaces all its
 * default keys, and likewise pad controls. */
typedef struct lt_action {
    int id;                               /* below LT_MAX_ACTIONS */
    const char *name;                     /* saved bindings find it by this; one row must have it */
    lt_control controls[LT_MAX_CONTROLS]; /* pad controls serve every player, each on their pad */
    int player;                           /* whose keys and mouse buttons these are */
} lt_action;

typedef struct lt_input_desc {
    const lt_action *actions; /* copied; the names must outlive the queue */
    size_t action_count;
    float dead_zone; /* the part of a stick's travel, as a radius, that counts as rest; 0 is 0.2 */
} lt_input_desc;

typedef enum lt_event_type {
    LT_EVENT_CONTROL,    /* control, value and, for a pad, its number in player */
    LT_EVENT_MOUSE,      /* position and motion */
    LT_EVENT_WHEEL,      /* motion, in notches; y is positive away from the user */
    LT_EVENT_TEXT,       /* text */
    LT_EVENT_FOCUS_LOST, /* releases everything */
    LT_EVENT_PAD_LOST,   /* releases all of the pad whose number is in player */
    LT_EVENT_REPEAT      /* control: a held key's auto-repeat; see lt_input_set_repeats */
} lt_event_type;

typedef struct lt_event {
    lt_event_type type;
    int64_t time_ns; /* on the loop's clock; 0 if unknown, and it goes to the next tick */
    lt_control control;
    float value; /* 0 is up and 1 down. A stick's _RIGHT and _DOWN take the whole axis, -1 to 1 */
    int player;
    lt_vec2 position, motion;
    const char *text; /* UTF-8, copied */
} lt_event;

typedef struct lt_action_state {
    uint8_t value;             /* 0 to 255, at the tick's end */
    uint8_t held;              /* 0 or 1, at the tick's end; a stick holds from half its travel */
    uint8_t presses, releases; /* during the tick */
} lt_action_state;

/* A player's mouse and typing in one tick. */
typedef struct lt_pointer_input {
    lt_vec2 mouse;           /* where it is */
    lt_vec2 motion, wheel;   /* how far they went */
    char text[LT_TEXT_SIZE]; /* whole UTF-8 characters */
} lt_pointer_input;

/* All that the players did in one tick. A plain value: a test or a network peer can fill one in. */
typedef struct lt_tick_input {
    lt_action_state actions[LT_MAX_PLAYERS][LT_MAX_ACTIONS];
    lt_vec2 mouse, motion, wheel; /* player 0's, as in lt_pointer_input */
    char text[LT_TEXT_SIZE];
    float seconds; /* the tick's length in a variable-step game; otherwise 0 */
    lt_pointer_input others[LT_MAX_PLAYERS - 1]; /* of players 1 and up */
    uint32_t seats;                              /* see lt_seats */
} lt_tick_input;

/* One player's share of that, which is what goes from machine to machine. */
typedef struct lt_player_input {
    lt_action_state actions[LT_MAX_ACTIONS];
    lt_vec2 mouse, motion, wheel;
    char text[LT_TEXT_SIZE];
    uint32_t seated; /* 0 or 1 */
} lt_player_input;

/* A player who does not exist is at rest. */
LT_API lt_player_input lt_player_input_of(const lt_tick_input *input, int player);

typedef struct lt_input lt_input;

/* desc may be NULL, for the built-in actions alone. */
LT_API lt_input *lt_input_create(const lt_input_desc *desc);
LT_API void lt_input_destroy(lt_input *input);

/* Takes another table of actions, as when a game's code is loaded again. An action whose own
 * controls are as before keeps the player's changes. On failure nothing changes. */
LT_API bool lt_input_set_actions(lt_input *input, const lt_action *actions, size_t action_count);

/* Adds an event; push them in the order they happened. A long backlog only moves events to an
 * earlier tick. Fails on a control or player that does not exist, and past 4 KB of waiting text. */
LT_API bool lt_input_push(lt_input *input, const lt_event *event);

/* The input of the tick that ends at end_ns; later events stay for later ticks. */
LT_API lt_tick_input lt_input_take(lt_input *input, int64_t end_ns);

/* Call it in each frame of a pause, so that what is done meanwhile does not pile up on the next
 * tick. That sees only what has changed: a key that is down by then, and where the mouse is. */
LT_API void lt_input_skip(lt_input *input);

/* Mouse motion that no tick has taken yet. Add it when drawing, and a camera does not lag. */
LT_API lt_vec2 lt_input_unread_motion(const lt_input *input);

/* Who plays on what. Pads are numbered from 0 as they are plugged in. Keyboard n is the keys that
 * the game's table gives to player n, and the mouse and typed text go with keyboard 0. At first,
 * pad n and keyboard n drive player n. */

/* Gives a player that pad or keyboard, in exchange for the one that they had. So this leaves player
 * 0 the keys, and gives player 1 the only pad:
 *
 *     lt_input_assign(input, LT_DEVICE_PAD, 0, 1); */
LT_API bool lt_input_assign(lt_input *input, lt_device device, int number, int player);

/* The player that a pad or keyboard drives; -1 if there is no such number. */
LT_API int lt_input_player(const lt_input *input, lt_device device, int number);

/* While on, each auto-repeat of a held key is one more press of the action, with no release: for
 * erasing text, or walking down a list. */
LT_API bool lt_input_set_repeats(lt_input *input, int action, bool on);

/* For an options menu. */

/* From 0, which here is none, to below 1. It applies at once, also to a stick that is tilted. */
LT_API bool lt_input_set_dead_zone(lt_input *input, float dead_zone);
LT_API float lt_input_dead_zone(const lt_input *input);

/* NULL if there is no such action. */
LT_API const char *lt_input_action_name(const lt_input *input, int action);

/* The index-th control of an action that is on a pad, or on the keyboard or mouse (which count as
 * one device here); LT_NO_CONTROL past the last. */
LT_API lt_control lt_input_binding(const lt_input *input, int player, int action, lt_device device,
                                   int index);

/* Adds a control to an action. Fails when the action has LT_MAX_CONTROLS. */
LT_API bool lt_input_bind(lt_input *input, int player, int action, lt_control control);

/* Takes a control from an action, if it has it. The others keep their order. */
LT_API void lt_input_unbind(lt_input *input, int player, int action, lt_control control);

/* Removes an action's pad controls, or its keyboard and mouse controls. */
LT_API void lt_input_unbind_device(lt_input *input, int player, int action, lt_device device);
LT_API void lt_input_reset_bindings(lt_input *input);

/* Starts or cancels waiting for a key, button or stick. That press reaches no action. */
LT_API void lt_input_capture(lt_input *input, bool on);

/* What was captured, once; LT_NO_CONTROL until a tick has taken the press. */
LT_API lt_control lt_input_captured(lt_input *input);

/* What the player touched last, for choosing button prompts. */
LT_API lt_device lt_input_last_device(const lt_input *input, int player);

/* The bindings that differ from the game's own, as text to store, for lt_free. */
LT_API char *lt_input_export_bindings(const lt_input *input);

/* Sets the bindings to the game's own plus those in the text, passing over actions that the game no
 * longer has. On failure nothing changes. */
LT_API bool lt_input_import_bindings(lt_input *input, const char *text);

#ifdef __cplusplus
}
#endif

#endif
