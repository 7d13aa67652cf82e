/* A tick's input and messages as changes from the tick before. A key edge takes one byte. */
#include "sim/format.h"
#include "sim/input.h"

#include <string.h>

enum {
    ACTION_SLOTS = LT_MAX_PLAYERS * LT_MAX_ACTIONS
};

/* What one press or release of a key makes of an action. */
static lt_action_state toggled(lt_action_state from)
{
    return from.held ? (lt_action_state){ 0, 0, 0, 1 } : (lt_action_state){ UINT8_MAX, 1, 1, 0 };
}

/* Bit for bit, since even the sign of a zero can reach the state. */
static bool differ(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

static void put_action(lti_buffer *out, unsigned slot, lt_action_state from, lt_action_state to)
{
    lt_action_state edge = toggled(from);
    if (!differ(&to, &edge, sizeof to)) {
        lti_put(out, LTI_OP_TOGGLE + slot, 1);
    } else if (differ(&to, &from, sizeof to)) {
        const uint8_t bytes[] = { LTI_OP_ACTION, (uint8_t)slot, to.value,
                                  to.held,       to.presses,    to.releases };
        lti_put_bytes(out, bytes, sizeof bytes);
    }
}

static void put_vector(lti_buffer *out, lti_op op, lt_vec2 from, lt_vec2 to)
{
    if (differ(&from, &to, sizeof to)) {
        lti_put(out, op, 1);
        lti_put_float(out, to.x);
        lti_put_float(out, to.y);
    }
}

static void put_player(lti_buffer *out, int *current, int player)
{
    if (player != *current) {
        lti_put(out, LTI_OP_PLAYER, 1);
        lti_put(out, (uint64_t)player, 1);
    }
    *current = player;
}

static void put_pointer(lti_buffer *out, const lt_pointer_input *from, const lt_pointer_input *to)
{
    put_vector(out, LTI_OP_MOUSE, from->mouse, to->mouse);
    put_vector(out, LTI_OP_MOTION, from->motion, to->motion);
    put_vector(out, LTI_OP_WHEEL, from->wheel, to->wheel);
    if (to->text[0]) {
        lti_put(out, LTI_OP_TEXT, 1);
        lti_put(out, strlen(to->text), 1);
        lti_put_bytes(out, to->text, strlen(to->text));
    }
}

void lti_write_tick(lti_buffer *out, int64_t tick, const lt_tick_input *last,
                    const lt_tick_input *input, const lti_inbox *inbox)
{
    lt_tick_input from = *last;
    lti_input_carry(&from);
    if (inbox->count == 0 && !differ(&from, input, sizeof from))
        return;

    lti_put(out, (uint64_t)(LTI_OP_TICK + tick % LTI_BLOCK_TICKS), 1);
    for (unsigned slot = 0; slot < ACTION_SLOTS; slot++) {
        unsigned player = slot / LT_MAX_ACTIONS, action = slot % LT_MAX_ACTIONS;
        put_action(out, slot, from.actions[player][action], input->actions[player][action]);
    }
    int whose = 0;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        lt_pointer_input was = lti_input_pointer(&from, player);
        lt_pointer_input is = lti_input_pointer(input, player);
        if (differ(&was, &is, sizeof is)) {
            put_player(out, &whose, player);
            put_pointer(out, &was, &is);
        }
    }
    if (input->seconds > 0) {
        lti_put(out, LTI_OP_SECONDS, 1);
        lti_put_float(out, input->seconds);
    }
    if (input->seats != from.seats) {
        lti_put(out, LTI_OP_SEATS, 1);
        lti_put(out, input->seats, 1);
    }
    for (const lt_message *m = inbox->messages; m < inbox->messages + inbox->count; m++) {
        put_player(out, &whose, m->player);
        lti_put(out, LTI_OP_MESSAGE, 1);
        lti_put(out, (uint32_t)m->id, 4);
        lti_put(out, (uint32_t)m->value, 4);
        lti_put(out, m->size, 4);
        lti_put_bytes(out, m->data, m->size);
    }
}

static lt_action_state *action_at(lt_tick_input *input, int slot)
{
    return &input->actions[slot / LT_MAX_ACTIONS][slot % LT_MAX_ACTIONS];
}

static bool get_action(lti_reader *in, lt_tick_input *input)
{
    const uint8_t *bytes = lti_get_bytes(in, 5);
    if (!bytes || bytes[0] >= ACTION_SLOTS || bytes[2] > 1)
        return false;
    *action_at(input, bytes[0]) = (lt_action_state){ bytes[1], bytes[2], bytes[3], bytes[4] };
    return true;
}

static bool get_vector(lti_reader *in, lt_vec2 *vector)
{
    vector->x = lti_get_float(in);
    vector->y = lti_get_float(in);
    return isfinite(vector->x) && isfinite(vector->y);
}

static bool get_text(lti_reader *in, char text[LT_TEXT_SIZE])
{
    size_t size = (size_t)lti_get(in, 1);
    const uint8_t *bytes = size < LT_TEXT_SIZE ? lti_get_bytes(in, size) : NULL;
    if (bytes)
        memcpy(text, bytes, size);
    return bytes != NULL;
}

static bool get_message(lti_reader *in, int player, lti_inbox *inbox)
{
    lt_message message = { .player = player };
    message.id = (int32_t)lti_get(in, 4);
    message.value = (int32_t)lti_get(in, 4);
    message.size = (size_t)lti_get(in, 4);
    if (message.size > LT_MAX_MESSAGE_BYTES)
        return false;
    message.data = lti_get_bytes(in, message.size);
    return message.data && lti_inbox_add(inbox, &message);
}

static bool get_pointer(lti_reader *in, int op, int player, lt_tick_input *input)
{
    lt_pointer_input pointer = lti_input_pointer(input, player);
    bool ok = op == LTI_OP_TEXT     ? get_text(in, pointer.text)
              : op == LTI_OP_MOUSE  ? get_vector(in, &pointer.mouse)
              : op == LTI_OP_MOTION ? get_vector(in, &pointer.motion)
                                    : get_vector(in, &pointer.wheel);
    lti_input_set_pointer(input, player, &pointer);
    return ok;
}

static bool get_change(lti_reader *in, int op, int *whose, lt_tick_input *input, lti_inbox *inbox)
{
    switch (op) {
    case LTI_OP_ACTION:
        return get_action(in, input);
    case LTI_OP_MOUSE:
    case LTI_OP_MOTION:
    case LTI_OP_WHEEL:
    case LTI_OP_TEXT:
        return get_pointer(in, op, *whose, input);
    case LTI_OP_MESSAGE:
        return get_message(in, *whose, inbox);
    case LTI_OP_PLAYER:
        *whose = (int)lti_get(in, 1);
        return lti_is_player(*whose);
    case LTI_OP_SEATS:
        input->seats = (uint32_t)lti_get(in, 1);
        return input->seats < 1U << LT_MAX_PLAYERS;
    case LTI_OP_SECONDS:
        input->seconds = lti_get_float(in);
        return input->seconds > 0;
    default: {
        lt_action_state *action = action_at(input, op - LTI_OP_TOGGLE);
        *action = toggled(*action);
        return true;
    }
    }
}

static bool is_change(int op)
{
    return op >= LTI_OP_TOGGLE || (op >= LTI_OP_ACTION && op <= LTI_OP_SEATS);
}

bool lti_read_tick(lti_reader *in, int64_t tick, lt_tick_input *input, lti_inbox *inbox)
{
    lti_input_carry(input);
    lti_inbox_clear(inbox);
    if (lti_tick_place(lti_peek(in)) != tick % LTI_BLOCK_TICKS)
        return true;
    in->at++;
    for (int whose = 0; is_change(lti_peek(in));) {
        if (!get_change(in, (int)lti_get(in, 1), &whose, input, inbox) || in->ran_out)
            return false;
    }
    return true;
}
