/* Which controls drive which action: the defaults, a game's table, and a player's changes. */
#include "sim/input.h"

#include <string.h>

enum {
    MAX_NAME_SIZE = 64
};

static const lt_action built_in[] = {
    { LT_LEFT, "Left", { LT_KEY_LEFT, LT_KEY_A, LT_PAD_LEFT, LT_PAD_LEFT_STICK_LEFT }, 0 },
    { LT_RIGHT, "Right", { LT_KEY_RIGHT, LT_KEY_D, LT_PAD_RIGHT, LT_PAD_LEFT_STICK_RIGHT }, 0 },
    { LT_UP, "Up", { LT_KEY_UP, LT_KEY_W, LT_PAD_UP, LT_PAD_LEFT_STICK_UP }, 0 },
    { LT_DOWN, "Down", { LT_KEY_DOWN, LT_KEY_S, LT_PAD_DOWN, LT_PAD_LEFT_STICK_DOWN }, 0 },
    { LT_CONFIRM, "Confirm", { LT_KEY_ENTER, LT_KEY_SPACE, LT_KEY_KEYPAD_ENTER, LT_PAD_SOUTH }, 0 },
    { LT_BACK, "Back", { LT_KEY_ESCAPE, LT_PAD_EAST }, 0 },
    { LT_PAUSE, "Pause", { LT_KEY_P, LT_PAD_START }, 0 },
};

bool lti_bindings_add(lt_control list[LT_MAX_CONTROLS], lt_control control)
{
    for (int i = 0; i < LT_MAX_CONTROLS; i++) {
        if (!list[i] || list[i] == control) {
            list[i] = control;
            return true;
        }
    }
    return lt_fail("an action can have at most %d controls", LT_MAX_CONTROLS);
}

static void remove_device(lt_control list[LT_MAX_CONTROLS], bool pad)
{
    int kept = 0;
    for (int i = 0; i < LT_MAX_CONTROLS; i++) {
        lt_control control = list[i];
        list[i] = LT_NO_CONTROL;
        if (control && lti_is_pad(control) != pad)
            list[kept++] = control;
    }
}

static bool check_row(const lt_action *row)
{
    if (!lti_is_action(row->id))
        return lt_fail("an action's id must be 0 to %d, not %d", LT_MAX_ACTIONS - 1, row->id);
    if (!lti_is_player(row->player))
        return lt_fail("action %d: the player must be 0 to %d, not %d", row->id, LT_MAX_PLAYERS - 1,
                       row->player);
    if (row->name &&
        (!*row->name || strlen(row->name) > MAX_NAME_SIZE || strpbrk(row->name, "\r\n")))
        return lt_fail("action %d: a name is one line of 1 to %d bytes", row->id, MAX_NAME_SIZE);
    for (int i = 0; i < LT_MAX_CONTROLS; i++) {
        if (row->controls[i] && !lti_is_control((long)row->controls[i]))
            return lt_fail("action %d: there is no control %d", row->id, (int)row->controls[i]);
    }
    return true;
}

/* Makes way for a row: its keys replace the built-in keys, and its pad controls the built-in ones.
 */
static void clear_for_row(lt_input *input, const lt_action *row)
{
    for (int i = 0; i < LT_MAX_CONTROLS && row->controls[i]; i++) {
        for (int player = 0; player < LT_MAX_PLAYERS; player++)
            remove_device(input->defaults.of[player][row->id], lti_is_pad(row->controls[i]));
    }
}

static bool add_row(lt_input *input, const lt_action *row)
{
    if (row->name)
        input->names[row->id] = row->name;
    for (int i = 0; i < LT_MAX_CONTROLS && row->controls[i]; i++) {
        for (int player = 0; player < LT_MAX_PLAYERS; player++) {
            bool theirs = player == row->player || lti_is_pad(row->controls[i]);
            if (theirs && !lti_bindings_add(input->defaults.of[player][row->id], row->controls[i]))
                return lt_fail("action %d: %s", row->id, lt_error());
        }
    }
    return true;
}

static bool check_name(const lt_input *input, int action)
{
    const char *name = input->names[action];
    if (!name)
        return lt_fail("action %d needs a name", action);
    for (int other = 0; other < LT_MAX_ACTIONS; other++) {
        if (other != action && input->names[other] && strcmp(input->names[other], name) == 0)
            return lt_fail("actions %d and %d are both named \"%s\"", other, action, name);
    }
    return true;
}

bool lti_bindings_init(lt_input *input, const lt_action *actions, size_t count)
{
    if (count > 0 && !actions)
        return lt_fail("action_count is %zu, but actions is NULL", count);
    if (count == 0 && actions)
        lt_log(LT_LOG_WARNING, "actions is set, but action_count is 0, so none of them is used");
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++)
        add_row(input, &built_in[i]);
    for (size_t i = 0; i < count; i++) {
        if (!check_row(&actions[i]))
            return false;
        clear_for_row(input, &actions[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_row(input, &actions[i]))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_name(input, actions[i].id))
            return false;
    }
    input->bindings = input->defaults;
    return true;
}

bool lt_input_set_actions(lt_input *input, const lt_action *actions, size_t action_count)
{
    lt_input *fresh = lt_input_create(&(lt_input_desc){ actions, action_count, 0 });
    if (!fresh)
        return false;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++) {
            const lt_control *list = fresh->defaults.of[player][action];
            size_t size = LT_MAX_CONTROLS * sizeof *list;
            if (!fresh->names[action] ||
                memcmp(list, input->defaults.of[player][action], size) != 0)
                memcpy(input->bindings.of[player][action], list, size);
        }
    }
    input->defaults = fresh->defaults;
    memcpy(input->names, fresh->names, sizeof input->names);
    lt_input_destroy(fresh);
    lti_actions_refresh(input);
    return true;
}

lt_device lt_control_device(lt_control control)
{
    if (lti_is_pad(control))
        return LT_DEVICE_PAD;
    return control >= LT_MOUSE_LEFT ? LT_DEVICE_MOUSE : LT_DEVICE_KEYBOARD;
}

const char *lt_input_action_name(const lt_input *input, int action)
{
    return lti_is_action(action) ? input->names[action] : NULL;
}

lt_control lt_input_binding(const lt_input *input, int player, int action, lt_device device,
                            int index)
{
    if (!lti_is_player(player) || !lti_is_action(action) || index < 0)
        return LT_NO_CONTROL;
    int row = lti_row_of(input, player, device == LT_DEVICE_PAD);
    const lt_control *list = input->bindings.of[row][action];
    for (int i = 0; i < LT_MAX_CONTROLS && list[i]; i++) {
        if (lti_is_pad(list[i]) == (device == LT_DEVICE_PAD) && index-- == 0)
            return list[i];
    }
    return LT_NO_CONTROL;
}

bool lt_input_bind(lt_input *input, int player, int action, lt_control control)
{
    if (!lti_is_player(player) || !lt_input_action_name(input, action))
        return lt_fail("there is no action %d of player %d", action, player);
    if (!lti_is_control((long)control))
        return lt_fail("there is no control %d", (int)control);
    int row = lti_row_of(input, player, lti_is_pad(control));
    if (!lti_bindings_add(input->bindings.of[row][action], control))
        return false;
    lti_actions_refresh(input);
    return true;
}

void lt_input_unbind(lt_input *input, int player, int action, lt_control control)
{
    if (!lti_is_player(player) || !lti_is_action(action))
        return;
    lt_control *list = input->bindings.of[lti_row_of(input, player, lti_is_pad(control))][action];
    int kept = 0;
    for (int i = 0; i < LT_MAX_CONTROLS; i++) {
        lt_control other = list[i];
        list[i] = LT_NO_CONTROL;
        if (other != control)
            list[kept++] = other;
    }
    lti_actions_refresh(input);
}

void lt_input_unbind_device(lt_input *input, int player, int action, lt_device device)
{
    if (lti_is_player(player) && lti_is_action(action)) {
        bool pad = device == LT_DEVICE_PAD;
        remove_device(input->bindings.of[lti_row_of(input, player, pad)][action], pad);
        lti_actions_refresh(input);
    }
}

void lt_input_reset_bindings(lt_input *input)
{
    input->bindings = input->defaults;
    lti_actions_refresh(input);
}
