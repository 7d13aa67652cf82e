#include "timeline/match/pending.h"

#include <string.h>

enum {
    MESSAGE_HEAD = 16 /* at most, in a stream */
};

static uint16_t count_up(uint16_t count, uint8_t more)
{
    return (uint16_t)lti_least(count + more, UINT16_MAX);
}

static uint8_t count_down(uint16_t *count)
{
    uint8_t taken = (uint8_t)lti_least(*count, UINT8_MAX);
    *count = (uint16_t)(*count - taken);
    return taken;
}

static lt_vec2 sane_or(lt_vec2 vector, lt_vec2 otherwise)
{
    return lti_is_sane_vector(vector) ? vector : otherwise;
}

static void add_player(lti_pending_player *to, const lt_player_input *from)
{
    for (int action = 0; action < LT_MAX_ACTIONS; action++) {
        lt_action_state state = from->actions[action];
        to->input.actions[action] = (lt_action_state){ state.value, state.held != 0, 0, 0 };
        to->presses[action] = count_up(to->presses[action], state.presses);
        to->releases[action] = count_up(to->releases[action], state.releases);
    }
    to->input.mouse = sane_or(from->mouse, to->input.mouse);
    to->input.motion = sane_or(lt_add2(to->input.motion, from->motion), to->input.motion);
    to->input.wheel = sane_or(lt_add2(to->input.wheel, from->wheel), to->input.wheel);
    size_t length = strlen(to->text);
    if (from->text[0] && length + LT_TEXT_SIZE <= sizeof to->text)
        snprintf(to->text + length, LT_TEXT_SIZE, "%.*s", LT_TEXT_SIZE - 1, from->text);
    if (!lti_is_sane_text(to->text + length))
        to->text[length] = '\0';
}

void lti_pending_add(lti_pending *pending, const lt_tick_input *input)
{
    static const lt_tick_input none;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        lt_player_input one = lt_player_input_of(input ? input : &none, player);
        add_player(&pending->players[player], &one);
    }
}

void lti_pending_forget(lti_pending *pending)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        lt_player_input held = pending->players[player].input;
        lti_player_carry(&held);
        pending->players[player] = (lti_pending_player){ .input = held };
    }
}

/* Whole characters only. */
static void take_text(char *waiting, char typed[LT_TEXT_SIZE])
{
    size_t length = strlen(waiting), size = length < LT_TEXT_SIZE ? length : LT_TEXT_SIZE - 1;
    while ((waiting[size] & 0xC0) == 0x80)
        size--;
    memcpy(typed, waiting, size);
    memmove(waiting, waiting + size, length - size + 1);
}

void lti_message_budget_tick(lti_message_budget *budget)
{
    budget->spent -= (size_t)lti_least((int64_t)budget->spent, LTI_MESSAGE_BYTES_A_TICK);
}

bool lti_message_budget_take(lti_message_budget *budget, const lt_message *message)
{
    bool fits = budget->spent + message->size + MESSAGE_HEAD <= LTI_MESSAGE_BURST;
    budget->spent += fits ? message->size + MESSAGE_HEAD : 0;
    return fits;
}

/* The runtime's own messages, of the focus and of pads, are about one machine, and stay on it. */
static void take_messages(lti_pending *pending, lti_inbox *sent, lti_turn *turn)
{
    lti_message_budget_tick(&pending->budget);
    if (sent->count == 0)
        return;
    lti_inbox all = *sent;
    *sent = pending->taken;
    pending->taken = all;
    lti_inbox_clear(sent);

    size_t room = LT_MAX_MATCH_MESSAGE_BYTES;
    for (const lt_message *m = all.messages; m < all.messages + all.count; m++) {
        if (m->id < 0)
            continue;
        if (sent->count > 0 || turn->message_count == LTI_TURN_MESSAGES || m->size > room ||
            !lti_message_budget_take(&pending->budget, m)) {
            if (!lti_inbox_add(sent, m))
                lt_log(LT_LOG_ERROR, "message %d is not sent: %s", (int)m->id, lt_error());
        } else {
            turn->messages[turn->message_count++] = *m;
            room -= m->size;
        }
    }
}

void lti_pending_take(lti_pending *pending, int player, lti_inbox *sent, lti_turn *turn)
{
    lti_pending_player *from = &pending->players[player];
    turn->input = from->input;
    turn->input.seated = 1;
    turn->message_count = 0;
    for (int action = 0; action < LT_MAX_ACTIONS; action++) {
        turn->input.actions[action].presses = count_down(&from->presses[action]);
        turn->input.actions[action].releases = count_down(&from->releases[action]);
    }
    take_text(from->text, turn->input.text);
    lti_player_carry(&from->input);
    if (player == 0)
        take_messages(pending, sent, turn);
}
