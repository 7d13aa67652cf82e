/* From keys, buttons and sticks to actions: dead zones, edges and capture. */
#include "sim/input.h"

/* The gap between the two keeps a stick that trembles at the threshold from pressing again. */
#define PRESS_LEVEL 0.5f
#define RELEASE_LEVEL 0.35f
#define TRIGGER_DEAD_ZONE 0.05f /* triggers spring back further than sticks do */
#define WHOLE_NOTCH 0.999f /* a fine wheel's steps, such as tenths, may add up to just under 1 */

static size_t slot_of(int pad, lt_control control)
{
    return (size_t)control + (lti_is_pad(control) ? (size_t)pad * LTI_PAD_CONTROLS : 0);
}

static void count_up(uint8_t *count)
{
    if (*count < UINT8_MAX)
        ++*count;
}

/* How far the furthest of an action's pad controls, or of its keys, is down. */
static float level_of(const lt_input *input, int player, int action, bool pad)
{
    const lt_control *list = input->bindings.of[lti_row_of(input, player, pad)][action];
    float level = 0;
    for (int i = 0; i < LT_MAX_CONTROLS && list[i]; i++) {
        size_t slot = slot_of(input->pad_of[player], list[i]);
        if (lti_is_pad(list[i]) == pad && !input->muted[slot] && input->levels[slot] > level)
            level = input->levels[slot];
    }
    return level;
}

static void refresh_action(lt_input *input, int player, int action)
{
    float level =
        fmaxf(level_of(input, player, action, false), level_of(input, player, action, true));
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

static bool has_key(const lt_input *input, int player, int action, lt_control key)
{
    for (int i = 0; i < LT_MAX_CONTROLS; i++) {
        if (input->bindings.of[input->keyboard_of[player]][action][i] == key)
            return true;
    }
    return false;
}

/* A key speaks for the players who have it bound, or else for the one who has the mouse. */
static void note_device(lt_input *input, int pad, lt_control control)
{
    lt_device device = lt_control_device(control);
    bool claimed = false;
    for (int player = 0; player < LT_MAX_PLAYERS && device != LT_DEVICE_PAD; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            if (has_key(input, player, action, control)) {
                input->last_device[player] = device;
                claimed = true;
            }
        }
    }
    if (!claimed)
        input->last_device[lt_input_player(input, device, lti_is_pad(control) ? pad : 0)] = device;
}

static void repeat_key(lt_input *input, lt_control key)
{
    if (lti_is_pad(key) || input->muted[key] || input->levels[key] < PRESS_LEVEL)
        return;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            if (input->repeats[action] && has_key(input, player, action, key))
                count_up(&input->next.actions[player][action].presses);
        }
    }
}

static void set_level(lt_input *input, int pad, lt_control control, float level)
{
    size_t slot = slot_of(pad, control);
    level = lt_clamp(level, 0, 1);
    if (level >= PRESS_LEVEL && input->levels[slot] < PRESS_LEVEL) {
        note_device(input, pad, control);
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
static void move_stick(lt_input *input, int pad, lt_control control, float value)
{
    int half = (int)control - LT_PAD_LEFT_STICK_LEFT; /* left, right, up, down; twice */
    lt_vec2 *raw = &input->sticks[pad][half / 4];
    float *axis = half % 4 < 2 ? &raw->x : &raw->y;
    *axis = lt_clamp(half % 2 ? value : -value, -1, 1);

    float travel = (lt_length2(*raw) - input->dead_zone) / (1 - input->dead_zone);
    lt_vec2 stick = lt_scale2(lt_normalize2(*raw), lt_clamp(travel, 0, 1));
    const float levels[4] = { -stick.x, stick.x, -stick.y, stick.y };
    for (int i = 0; i < 4; i++)
        set_level(input, pad, (lt_control)((int)control - half % 4 + i), levels[i]);
}

static void move_control(lt_input *input, int pad, lt_control control, float value)
{
    if (control >= LT_PAD_LEFT_TRIGGER)
        set_level(input, pad, control, (value - TRIGGER_DEAD_ZONE) / (1 - TRIGGER_DEAD_ZONE));
    else if (control >= LT_PAD_LEFT_STICK_LEFT)
        move_stick(input, pad, control, value);
    else
        set_level(input, pad, control, value);
    lti_actions_refresh(input);
}

static void turn_wheel(lt_input *input, lt_vec2 notches)
{
    input->next.wheel = lt_add2(input->next.wheel, notches);
    if (input->part_notch * notches.y < 0) /* a fine wheel rests a little past its notch */
        input->part_notch = 0;
    input->part_notch = lt_clamp(input->part_notch + notches.y, -UINT8_MAX, UINT8_MAX);
    while (fabsf(input->part_notch) >= WHOLE_NOTCH) {
        bool up = input->part_notch > 0;
        input->part_notch += up ? -1.0f : 1.0f;
        move_control(input, 0, up ? LT_WHEEL_UP : LT_WHEEL_DOWN, 1);
        move_control(input, 0, up ? LT_WHEEL_UP : LT_WHEEL_DOWN, 0);
    }
}

static void release(lt_input *input, int pad, lt_control first)
{
    for (int control = (int)first; control <= LT_PAD_RIGHT_TRIGGER; control++)
        set_level(input, pad, (lt_control)control, 0);
    input->sticks[pad][0] = input->sticks[pad][1] = (lt_vec2){ 0, 0 };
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
            input->last_device[lt_input_player(input, LT_DEVICE_MOUSE, 0)] = LT_DEVICE_MOUSE;
        break;
    case LT_EVENT_WHEEL:
        turn_wheel(input, event->motion);
        break;
    case LT_EVENT_FOCUS_LOST:
        for (int pad = 0; pad < LT_MAX_PLAYERS; pad++)
            release(input, pad, LT_NO_CONTROL);
        break;
    case LT_EVENT_PAD_LOST:
        release(input, event->player, LT_PAD_SOUTH);
        break;
    case LT_EVENT_REPEAT:
        repeat_key(input, event->control);
        break;
    case LT_EVENT_TEXT:
        break;
    }
}

int lt_input_player(const lt_input *input, lt_device device, int number)
{
    const int *numbers = device == LT_DEVICE_PAD ? input->pad_of : input->keyboard_of;
    int player = LT_MAX_PLAYERS - 1;
    while (player >= 0 && numbers[player] != number)
        player--;
    return player;
}

bool lt_input_assign(lt_input *input, lt_device device, int number, int player)
{
    int other = lt_input_player(input, device, number);
    if (other < 0 || !lti_is_player(player))
        return lt_fail("pads, keyboards and players are numbered 0 to %d, so %d cannot go to %d",
                       LT_MAX_PLAYERS - 1, number, player);
    if (other == player)
        return true;
    int *numbers = device == LT_DEVICE_PAD ? input->pad_of : input->keyboard_of;
    numbers[other] = numbers[player];
    numbers[player] = number;
    lti_actions_refresh(input);
    return true;
}

bool lt_input_set_repeats(lt_input *input, int action, bool on)
{
    if (!lt_input_action_name(input, action))
        return lt_fail("there is no action %d", action);
    input->repeats[action] = on;
    return true;
}

bool lt_input_set_dead_zone(lt_input *input, float dead_zone)
{
    if (!(dead_zone >= 0 && dead_zone < 1))
        return lt_fail("dead_zone must be from 0 to below 1, not %g", dead_zone);
    input->dead_zone = dead_zone;
    for (int pad = 0; pad < LT_MAX_PLAYERS; pad++) {
        move_stick(input, pad, LT_PAD_LEFT_STICK_RIGHT, input->sticks[pad][0].x);
        move_stick(input, pad, LT_PAD_RIGHT_STICK_RIGHT, input->sticks[pad][1].x);
    }
    lti_actions_refresh(input);
    return true;
}

float lt_input_dead_zone(const lt_input *input)
{
    return input->dead_zone;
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
