/* From keys, buttons and sticks to actions: dead zones, edges and capture. */
#include "sim/input.h"

/* The gap between the two keeps a stick that trembles at the threshold from pressing again. */
#define PRESS_LEVEL 0.5f
#define RELEASE_LEVEL 0.35f
#define TRIGGER_DEAD_ZONE 0.05f /* triggers spring back further than sticks do */

static size_t slot_of(int player, lt_control control)
{
    return (size_t)control + (lti_is_pad(control) ? (size_t)player * LTI_PAD_CONTROLS : 0);
}

static void count_up(uint8_t *count)
{
    if (*count < UINT8_MAX)
        ++*count;
}

static void refresh_action(lt_input *input, int player, int action)
{
    const lt_control *list = input->bindings.of[player][action];
    float level = 0;
    for (int i = 0; i < LT_MAX_CONTROLS && list[i]; i++) {
        size_t slot = slot_of(player, list[i]);
        if (!input->muted[slot] && input->levels[slot] > level)
            level = input->levels[slot];
    }
    lt_action_state *state = &input->next.actions[player][action];
    bool held = level >= (state->held ? RELEASE_LEVEL : PRESS_LEVEL);
    if (held != state->held)
        count_up(held ? &state->presses : &state->releases);
    state->held = held;
    state->value = (uint8_t)roundf(level * UINT8_MAX);
}

void lti_actions_refresh(lt_input *input)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++)
            refresh_action(input, player, action);
    }
}

static bool is_bound(const lt_input *input, int player, lt_control control)
{
    for (int action = 0; action < LT_MAX_ACTIONS; action++) {
        for (int i = 0; i < LT_MAX_CONTROLS; i++) {
            if (input->bindings.of[player][action][i] == control)
                return true;
        }
    }
    return false;
}

/* A key speaks for the players who have it bound, or else for player 0. */
static void note_device(lt_input *input, int pad_player, lt_control control)
{
    if (lti_is_pad(control)) {
        input->last_device[pad_player] = LT_DEVICE_PAD;
        return;
    }
    lt_device device = lt_control_device(control);
    bool claimed = false;
    for (int player = LT_MAX_PLAYERS - 1; player >= 0; player--) {
        if (is_bound(input, player, control) || (player == 0 && !claimed)) {
            input->last_device[player] = device;
            claimed = true;
        }
    }
}

static void set_level(lt_input *input, int player, lt_control control, float level)
{
    size_t slot = slot_of(player, control);
    level = lt_clamp(level, 0, 1);
    if (level >= PRESS_LEVEL && input->levels[slot] < PRESS_LEVEL) {
        note_device(input, player, control);
        if (input->capturing) {
            input->capturing = false;
            input->captured = control;
            input->muted[slot] = true;
        }
    }
    if (level < RELEASE_LEVEL)
        input->muted[slot] = false;
    input->levels[slot] = level;
}

/* The dead zone is round, so that it bends no direction, and what is left is stretched to 0..1. */
static void move_stick(lt_input *input, int player, lt_control control, float value)
{
    int half = (int)control - LT_PAD_LEFT_STICK_LEFT; /* left, right, up, down; twice */
    lt_vec2 *raw = &input->sticks[player][half / 4];
    float *axis = half % 4 < 2 ? &raw->x : &raw->y;
    *axis = lt_clamp(half % 2 ? value : -value, -1, 1);

    float travel = (lt_length2(*raw) - input->dead_zone) / (1 - input->dead_zone);
    lt_vec2 stick = lt_scale2(lt_normalize2(*raw), lt_clamp(travel, 0, 1));
    const float levels[4] = { -stick.x, stick.x, -stick.y, stick.y };
    for (int i = 0; i < 4; i++)
        set_level(input, player, (lt_control)((int)control - half % 4 + i), levels[i]);
}

static void move_control(lt_input *input, int player, lt_control control, float value)
{
    if (control >= LT_PAD_LEFT_TRIGGER)
        set_level(input, player, control, (value - TRIGGER_DEAD_ZONE) / (1 - TRIGGER_DEAD_ZONE));
    else if (control >= LT_PAD_LEFT_STICK_LEFT)
        move_stick(input, player, control, value);
    else
        set_level(input, player, control, value);
    lti_actions_refresh(input);
}

static void turn_wheel(lt_input *input, lt_vec2 notches)
{
    input->next.wheel = lt_add2(input->next.wheel, notches);
    input->part_notch = lt_clamp(input->part_notch + notches.y, -UINT8_MAX, UINT8_MAX);
    while (fabsf(input->part_notch) >= 1) {
        bool up = input->part_notch > 0;
        input->part_notch += up ? -1.0f : 1.0f;
        move_control(input, 0, up ? LT_WHEEL_UP : LT_WHEEL_DOWN, 1);
        move_control(input, 0, up ? LT_WHEEL_UP : LT_WHEEL_DOWN, 0);
    }
}

static void release(lt_input *input, int player, lt_control first)
{
    for (int control = (int)first; control <= LT_PAD_RIGHT_TRIGGER; control++)
        set_level(input, player, (lt_control)control, 0);
    input->sticks[player][0] = input->sticks[player][1] = (lt_vec2){ 0, 0 };
    lti_actions_refresh(input);
}

void lti_controls_apply(lt_input *input, const lt_event *event)
{
    switch (event->type) {
    case LT_EVENT_CONTROL:
        move_control(input, event->player, event->control, event->value);
        break;
    case LT_EVENT_MOUSE:
        input->next.mouse = event->position;
        input->next.motion = lt_add2(input->next.motion, event->motion);
        if (event->motion.x != 0 || event->motion.y != 0)
            input->last_device[0] = LT_DEVICE_MOUSE;
        break;
    case LT_EVENT_WHEEL:
        turn_wheel(input, event->motion);
        break;
    case LT_EVENT_FOCUS_LOST:
        for (int player = 0; player < LT_MAX_PLAYERS; player++)
            release(input, player, LT_NO_CONTROL);
        break;
    case LT_EVENT_PAD_LOST:
        release(input, event->player, LT_PAD_SOUTH);
        break;
    case LT_EVENT_TEXT:
        break;
    }
}

void lt_input_capture(lt_input *input, bool on)
{
    input->capturing = on;
    input->captured = LT_NO_CONTROL;
}

lt_control lt_input_captured(lt_input *input)
{
    lt_control control = input->captured;
    input->captured = LT_NO_CONTROL;
    return control;
}

lt_device lt_input_last_device(const lt_input *input, int player)
{
    return lti_is_player(player) ? input->last_device[player] : LT_DEVICE_KEYBOARD;
}
