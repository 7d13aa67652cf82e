#include "timeline/match/track.h"

#include <string.h>

#define MAX_COORDINATE 1e6f /* so that rules can square one, or make it an int */

enum {
    OP_TOGGLE = 0x00, /* these three plus the action */
    OP_VALUE = 0x20,
    OP_ACTION = 0x40,
    OP_MOUSE = 0x60,
    OP_MOTION,
    OP_WHEEL,
    OP_TEXT,
    OP_SEATED,
    OP_MESSAGE
};

enum {
    MAX_ENTRY_BYTES = LT_MAX_MATCH_MESSAGE_BYTES + 1024
};

void lti_player_carry(lt_player_input *input)
{
    for (int action = 0; action < LT_MAX_ACTIONS; action++)
        input->actions[action].presses = input->actions[action].releases = 0;
    input->motion = input->wheel = (lt_vec2){ 0, 0 };
    memset(input->text, 0, sizeof input->text);
}

bool lti_is_sane_vector(lt_vec2 vector)
{
    return fabsf(vector.x) <= MAX_COORDINATE && fabsf(vector.y) <= MAX_COORDINATE;
}

bool lti_is_sane_text(const char *text)
{
    int missing = 0; /* of the character under way */
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (((*at & 0xC0) == 0x80) != (missing > 0) || *at == 0xC0 || *at == 0xC1 || *at > 0xF4)
            return false;
        missing = missing > 0 ? missing - 1 : (*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
    }
    return missing == 0;
}

static lt_action_state toggled(lt_action_state from)
{
    return from.held ? (lt_action_state){ 0, 0, 0, 1 } : (lt_action_state){ UINT8_MAX, 1, 1, 0 };
}

/* Bit for bit, since even the sign of a zero can reach the state. */
static bool same(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

static void put_action(lti_buffer *out, unsigned action, lt_action_state from, lt_action_state to)
{
    lt_action_state edge = toggled(from);
    if (same(&to, &edge, sizeof to)) {
        lti_put(out, OP_TOGGLE + action, 1);
    } else if (to.held != from.held || to.presses || to.releases) {
        const uint8_t bytes[] = { (uint8_t)(OP_ACTION + action), to.value, to.held, to.presses,
                                  to.releases };
        lti_put_bytes(out, bytes, sizeof bytes);
    } else if (to.value != from.value) {
        lti_put(out, OP_VALUE + action, 1);
        lti_put(out, to.value, 1);
    }
}

static uint64_t bits_of(lt_vec2 vector)
{
    uint32_t x = 0, y = 0;
    memcpy(&x, &vector.x, sizeof x);
    memcpy(&y, &vector.y, sizeof y);
    return (uint64_t)y << 32 | x;
}

/* A mask of the bytes that change, and then those: a mouse seldom changes more than four. */
static void put_vector(lti_buffer *out, unsigned op, lt_vec2 from, lt_vec2 to)
{
    uint64_t change = bits_of(from) ^ bits_of(to);
    uint8_t bytes[2 + sizeof change] = { (uint8_t)op };
    size_t size = 2;
    for (unsigned i = 0; i < sizeof change; i++) {
        if ((uint8_t)(change >> 8 * i)) {
            bytes[1] |= (uint8_t)(1u << i);
            bytes[size++] = (uint8_t)(change >> 8 * i);
        }
    }
    lti_put_bytes(out, bytes, change ? size : 0);
}

static void put_changes(lti_buffer *out, const lt_player_input *from, const lti_turn *turn)
{
    const lt_player_input *to = &turn->input;
    for (unsigned action = 0; action < LT_MAX_ACTIONS; action++)
        put_action(out, action, from->actions[action], to->actions[action]);
    put_vector(out, OP_MOUSE, from->mouse, to->mouse);
    put_vector(out, OP_MOTION, from->motion, to->motion);
    put_vector(out, OP_WHEEL, from->wheel, to->wheel);
    if (to->text[0]) {
        lti_put(out, OP_TEXT, 1);
        lti_put_text(out, to->text);
    }
    lti_put(out, OP_SEATED, to->seated != from->seated);
    for (const lt_message *m = turn->messages; m < turn->messages + turn->message_count; m++) {
        lti_put(out, OP_MESSAGE, 1);
        lti_put_count(out, (uint64_t)m->id);
        lti_put_signed(out, m->value);
        lti_put_count(out, m->size);
        lti_put_bytes(out, m->data, m->size);
    }
}

void lti_track_write(lti_track *track, int seat, const lti_turn *turn, lti_buffer *stream)
{
    lti_player_carry(&track->input);
    if (turn->message_count > 0 || !same(&track->input, &turn->input, sizeof turn->input)) {
        /* The size comes before the changes, so they are written twice: first to measure them. */
        size_t start = stream->size;
        put_changes(stream, &track->input, turn);
        size_t size = stream->size - start;
        stream->size = start;
        lti_put_count(stream,
                      (uint64_t)((track->ticks - track->entry_tick) * LT_MAX_PLAYERS + seat));
        lti_put_count(stream, size);
        put_changes(stream, &track->input, turn);
        track->entry_tick = track->ticks;
        track->input = turn->input;
    }
    track->ticks++;
}

static bool get_vector(lti_reader *in, lt_vec2 *vector)
{
    uint64_t bits = bits_of(*vector), mask = lti_get(in, 1);
    for (unsigned i = 0; i < sizeof bits; i++)
        bits ^= lti_get(in, mask >> i & 1) << 8 * i;
    uint32_t x = (uint32_t)bits, y = (uint32_t)(bits >> 32);
    memcpy(&vector->x, &x, sizeof x);
    memcpy(&vector->y, &y, sizeof y);
    return lti_is_sane_vector(*vector);
}

static bool get_text(lti_reader *in, char typed[LT_TEXT_SIZE])
{
    const char *text = lti_get_text(in);
    if (!text || typed[0] || strlen(text) >= LT_TEXT_SIZE || !lti_is_sane_text(text))
        return false;
    memcpy(typed, text, strlen(text) + 1);
    return true;
}

/* An id cannot be negative here, so nobody can send one of the runtime's messages. */
static bool get_message(lti_reader *in, lti_turn *turn)
{
    if (turn->message_count == LTI_TURN_MESSAGES)
        return false;
    size_t room = LT_MAX_MATCH_MESSAGE_BYTES;
    for (size_t i = 0; i < turn->message_count; i++)
        room -= turn->messages[i].size;
    lt_message message = { .id = (int32_t)lti_get_count(in, INT32_MAX) };
    message.value = (int32_t)lti_get_signed(in, INT32_MAX);
    message.size = (size_t)lti_get_count(in, room);
    message.data = message.size > 0 ? lti_get_bytes(in, message.size) : NULL;
    turn->messages[turn->message_count++] = message;
    return true;
}

static bool get_change(lti_reader *in, lti_turn *turn)
{
    lt_player_input *input = &turn->input;
    unsigned op = (unsigned)lti_get(in, 1);
    lt_action_state *action = &input->actions[op % LT_MAX_ACTIONS];
    if (op < OP_VALUE) {
        *action = toggled(*action);
    } else if (op < OP_MOUSE) {
        action->value = (uint8_t)lti_get(in, 1);
        if (op >= OP_ACTION) {
            action->held = (uint8_t)lti_get_count(in, 1);
            action->presses = (uint8_t)lti_get(in, 1);
            action->releases = (uint8_t)lti_get(in, 1);
        }
    } else if (op <= OP_WHEEL) {
        lt_vec2 *vectors[] = { &input->mouse, &input->motion, &input->wheel };
        return get_vector(in, vectors[op - OP_MOUSE]);
    } else if (op == OP_TEXT) {
        return get_text(in, input->text);
    } else if (op == OP_SEATED) {
        input->seated = !input->seated;
    } else {
        return op == OP_MESSAGE && get_message(in, turn);
    }
    return true;
}

bool lti_track_read(lti_track *track, int seat, int seat_count, const lti_buffer *stream,
                    lti_turn *turn)
{
    int64_t tick = track->ticks++;
    lti_player_carry(&track->input);
    turn->input = track->input;
    turn->message_count = 0;
    while (track->at < stream->size) {
        lti_reader in = { stream->bytes, track->at, stream->size, false };
        int64_t head = (int64_t)lti_get_count(&in, (uint64_t)LTI_MAX_MATCH_TICKS * LT_MAX_PLAYERS);
        size_t size = (size_t)lti_get_count(&in, MAX_ENTRY_BYTES);
        lti_reader changes = { lti_get_bytes(&in, size), 0, size, false };
        if (in.ran_out) /* the rest of it may be on its way */
            return stream->size - track->at <= MAX_ENTRY_BYTES;
        if (head % LT_MAX_PLAYERS >= seat_count)
            return false;
        if (head % LT_MAX_PLAYERS != seat) {
            track->at = in.at;
            continue;
        }
        int64_t entry_tick = track->entry_tick + head / LT_MAX_PLAYERS;
        if (entry_tick != tick)
            return entry_tick > tick;
        while (changes.at < size) {
            if (!get_change(&changes, turn) || changes.ran_out)
                return false;
        }
        *track = (lti_track){ track->ticks, tick, turn->input, in.at };
        break;
    }
    return true;
}
