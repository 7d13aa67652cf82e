/* The input queue's parts: events wait in a ring, then move controls, which move actions. */
#ifndef LATIDO_SIM_INPUT_H
#define LATIDO_SIM_INPUT_H

#include "sim/tick_input.h"

enum {
    LTI_PAD_CONTROLS = LT_PAD_RIGHT_TRIGGER + 1 - LT_PAD_SOUTH,
    LTI_CONTROL_SLOTS = LT_PAD_SOUTH + LT_MAX_PLAYERS * LTI_PAD_CONTROLS,
    LTI_QUEUE_SIZE = 1024, /* a slow frame's worth from an 8 kHz mouse */
    LTI_TEXT_BACKLOG = 4096
};

/* A row holds the pad controls of that player, and the keys of that keyboard.
 * Each list is packed to the front, and the rest is LT_NO_CONTROL. */
typedef struct lti_bindings {
    lt_control of[LT_MAX_PLAYERS][LT_MAX_ACTIONS][LT_MAX_CONTROLS];
} lti_bindings;

typedef struct lti_queued_event {
    lt_event event;
    size_t text_size;
} lti_queued_event;

struct lt_input {
    const char *names[LT_MAX_ACTIONS];
    lti_bindings defaults, bindings;
    float dead_zone;
    int pad_of[LT_MAX_PLAYERS], keyboard_of[LT_MAX_PLAYERS]; /* by player; no two alike */
    bool repeats[LT_MAX_ACTIONS];

    lti_queued_event queue[LTI_QUEUE_SIZE];
    size_t first, count;
    char text[LTI_TEXT_BACKLOG];
    size_t text_size, text_due; /* of all that waits, and of the part whose time has come */

    float levels[LTI_CONTROL_SLOTS];
    bool muted[LTI_CONTROL_SLOTS]; /* captured, and not yet let go */
    lt_vec2 sticks[LT_MAX_PLAYERS][2];
    float part_notch;
    bool capturing;
    lt_control captured;
    lt_device last_device[LT_MAX_PLAYERS];

    lt_tick_input next;
    bool held_last[LT_MAX_PLAYERS][LT_MAX_ACTIONS]; /* at the end of the last tick taken */
};

static inline bool lti_is_pad(lt_control control)
{
    return control >= LT_PAD_SOUTH;
}

static inline bool lti_is_control(long number)
{
    return number > LT_NO_CONTROL && number <= LT_PAD_RIGHT_TRIGGER;
}

static inline bool lti_is_player(long player)
{
    return player >= 0 && player < LT_MAX_PLAYERS;
}

static inline bool lti_is_action(int action)
{
    return action >= 0 && action < LT_MAX_ACTIONS;
}

/* The row of the bindings that has a player's pad controls, or their keys. */
static inline int lti_row_of(const lt_input *input, int player, bool pad)
{
    return pad ? player : input->keyboard_of[player];
}

/* Fills in the names and default bindings from the built-in actions and the game's. */
bool lti_bindings_init(lt_input *input, const lt_action *actions, size_t count);

/* Adds a control to one action's list, unless it is there. */
bool lti_bindings_add(lt_control list[LT_MAX_CONTROLS], lt_control control);

/* Applies an event, other than text, to the next tick's input. */
void lti_controls_apply(lt_input *input, const lt_event *event);

/* Brings every action in line with its controls, counting presses and releases. */
void lti_actions_refresh(lt_input *input);

#endif
