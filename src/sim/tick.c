/* What the rules read from a tick, and the cues that they send through it. */
#include "sim/input.h"
#include "sim/sim.h"

#include <string.h>

float lt_dt(const lt_tick *tick)
{
    return tick->head.input.seconds > 0 ? tick->head.input.seconds : (float)(1 / tick->desc.ups);
}

int64_t lt_tick_number(const lt_tick *tick)
{
    return tick->head.ticks;
}

lt_random *lt_tick_random(lt_tick *tick)
{
    return &tick->head.random;
}

const void *lt_tick_level(const lt_tick *tick)
{
    return tick->desc.level;
}

void *lt_tick_user(const lt_tick *tick)
{
    return tick->desc.user;
}

static lt_start_option option_named(const lt_tick *tick, const char *name)
{
    for (size_t i = 0; name && i < tick->desc.option_count; i++) {
        if (strcmp(tick->desc.options[i].name, name) == 0)
            return tick->desc.options[i];
    }
    return (lt_start_option){ 0 };
}

double lt_option(const lt_tick *tick, const char *name)
{
    return option_named(tick, name).number;
}

const char *lt_option_text(const lt_tick *tick, const char *name)
{
    return option_named(tick, name).text;
}

static bool is_meant(int player, int asked_for, int action)
{
    return (player == asked_for || asked_for == LT_ANY_PLAYER) && lti_is_action(action);
}

typedef struct action_total {
    int value, presses, releases;
    bool held;
    int64_t pressed_at;
} action_total;

/* A tap that is over within the tick counts as down for that tick, or it would move nothing. */
static action_total total_of(const lt_tick *tick, int asked_for, int action)
{
    action_total total = { 0 };
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (!is_meant(player, asked_for, action))
            continue;
        lt_action_state state = tick->head.input.actions[player][action];
        int value = state.presses > 0 && !state.held ? UINT8_MAX : state.value;
        int64_t pressed_at = tick->head.pressed_at[player][action];
        total.value = value > total.value ? value : total.value;
        total.pressed_at = pressed_at > total.pressed_at ? pressed_at : total.pressed_at;
        total.presses += state.presses;
        total.releases += state.releases;
        total.held |= state.held || state.presses > 0;
    }
    return total;
}

bool lt_held(const lt_tick *tick, int player, int action)
{
    return total_of(tick, player, action).held;
}

int lt_pressed(const lt_tick *tick, int player, int action)
{
    if (lti_is_player(player) && lti_is_action(action)) /* menus ask this of every player */
        return tick->head.input.actions[player][action].presses;
    return total_of(tick, player, action).presses;
}

int lt_released(const lt_tick *tick, int player, int action)
{
    return total_of(tick, player, action).releases;
}

bool lt_pressed_within(const lt_tick *tick, int player, int action, int ticks)
{
    int64_t pressed_at = total_of(tick, player, action).pressed_at;
    return pressed_at > 0 && tick->head.ticks + 1 - pressed_at < ticks;
}

void lt_consume_press(lt_tick *tick, int player, int action)
{
    for (int each = 0; each < LT_MAX_PLAYERS; each++) {
        if (is_meant(each, player, action))
            tick->head.pressed_at[each][action] = 0;
    }
}

float lt_axis(const lt_tick *tick, int player, int negative, int positive)
{
    int value = total_of(tick, player, positive).value - total_of(tick, player, negative).value;
    return (float)value / UINT8_MAX;
}

lt_vec2 lt_stick(const lt_tick *tick, int player)
{
    lt_vec2 stick = { lt_axis(tick, player, LT_LEFT, LT_RIGHT),
                      lt_axis(tick, player, LT_UP, LT_DOWN) };
    return lt_dot2(stick, stick) > 1 ? lt_normalize2(stick) : stick;
}

lt_vec2 lt_mouse(const lt_tick *tick)
{
    return tick->head.input.mouse;
}

lt_vec2 lt_mouse_motion(const lt_tick *tick)
{
    return tick->head.input.motion;
}

lt_vec2 lt_wheel(const lt_tick *tick)
{
    return tick->head.input.wheel;
}

const char *lt_typed(const lt_tick *tick)
{
    return tick->head.input.text;
}

static lt_pointer_input pointer_of(const lt_tick *tick, int player)
{
    return lti_is_player(player) ? lti_input_pointer(&tick->head.input, player)
                                 : (lt_pointer_input){ 0 };
}

lt_vec2 lt_pointer(const lt_tick *tick, int player)
{
    return pointer_of(tick, player).mouse;
}

lt_vec2 lt_pointer_motion(const lt_tick *tick, int player)
{
    return pointer_of(tick, player).motion;
}

lt_vec2 lt_pointer_wheel(const lt_tick *tick, int player)
{
    return pointer_of(tick, player).wheel;
}

const char *lt_typed_by(const lt_tick *tick, int player)
{
    if (player == 0)
        return lt_typed(tick);
    return lti_is_player(player) ? tick->head.input.others[player - 1].text : "";
}

unsigned lt_seats(const lt_tick *tick)
{
    return tick->head.input.seats;
}

const lt_message *lt_tick_message(const lt_tick *tick, int32_t id)
{
    for (size_t i = 0; i < tick->inbox.count; i++) {
        if (tick->inbox.messages[i].id == id)
            return &tick->inbox.messages[i];
    }
    return NULL;
}

const lt_message *lt_tick_messages(const lt_tick *tick, size_t *count)
{
    if (!count) {
        lt_fail("lt_tick_messages needs somewhere to put the count");
        return NULL;
    }
    *count = tick->inbox.count;
    return tick->inbox.messages;
}

bool lt_emit(lt_tick *tick, lt_cue cue)
{
    if (tick->cue_count == tick->desc.max_cues) {
        lt_fail("tick %lld has more than %zu cues, and loses the rest; raise max_cues",
                (long long)tick->head.ticks, tick->desc.max_cues);
        if (!tick->warned_of_cues)
            lt_log(LT_LOG_WARNING, "%s", lt_error());
        tick->warned_of_cues = true;
        return false;
    }
    cue.replayed = tick->desc.replay != NULL;
    cue.irreversible = cue.irreversible || cue.id == LT_CUE_QUIT;
    tick->cues[tick->cue_count++] = cue;
    return true;
}

void lt_cut(lt_tick *tick)
{
    tick->cut = true;
}

bool lt_cut_part(lt_tick *tick, const void *part, size_t size)
{
    size_t offset = (size_t)((uintptr_t)part - (uintptr_t)tick->state);
    if (offset > tick->desc.state_size || size > tick->desc.state_size - offset)
        return lt_fail("lt_cut_part takes a part of the state, and not a copy of one");
    if (tick->cut_part_count == LTI_MAX_CUT_PARTS)
        tick->cut = true;
    else
        tick->cut_parts[tick->cut_part_count++] = (lti_part){ offset, size };
    return true;
}

void lt_set_view_speed(lt_tick *tick, float speed)
{
    tick->view_speed = speed > 0 && isfinite(speed) ? speed : 0;
}
