/* Takes in the input and messages of ticks that are not yet confirmed, and notes wrong guesses. */
#include "timeline/shared.h"
#include "timeline/timeline.h"

#include <string.h>

enum {
    PLAYER_MESSAGES = LT_MAX_MESSAGES / LT_MAX_PLAYERS,
    PLAYER_MESSAGE_BYTES = LT_MAX_MESSAGE_BYTES / LT_MAX_PLAYERS
};

static lti_open_tick *open_tick_of(const lt_timeline *timeline, int64_t tick, int player)
{
    const lti_guesses *guesses = &timeline->guesses;
    if (!lti_is_late(guesses, player)) {
        lt_fail("player %d is not one of the timeline's late_players", player);
        return NULL;
    }
    if (tick < 0 || tick - guesses->confirmed >= LT_MAX_INPUT_AHEAD) {
        lt_fail("input can be given for ticks 0 to %lld now, and not for %lld",
                (long long)guesses->confirmed + LT_MAX_INPUT_AHEAD - 1, (long long)tick);
        return NULL;
    }
    return lti_open_tick_at(guesses, tick);
}

/* A share of the limits for each keeps what fits from depending on whose messages came first. */
static bool check_share(const lt_message *messages, size_t count)
{
    if (count > 0 && !messages)
        return lt_fail("message_count is %zu, but messages is NULL", count);
    size_t left = PLAYER_MESSAGE_BYTES, fit = 0;
    for (; fit < count && fit < PLAYER_MESSAGES && messages[fit].size <= left; fit++) {
        if (messages[fit].size > 0 && !messages[fit].data)
            return lt_fail("a message has a size but no data");
        left -= messages[fit].size;
    }
    return fit == count ||
           lt_fail("with late players, each can have at most %d messages and %d bytes in a tick",
                   PLAYER_MESSAGES, PLAYER_MESSAGE_BYTES);
}

static bool has_these(const lti_inbox *inbox, int player, const lt_message *messages, size_t count)
{
    size_t found = 0;
    for (const lt_message *m = inbox->messages; m < inbox->messages + inbox->count; m++) {
        if (m->player != player)
            continue;
        const lt_message *other = found < count ? &messages[found++] : NULL;
        if (!other || m->id != other->id || m->value != other->value || m->size != other->size ||
            (m->size > 0 && memcmp(m->data, other->data, m->size) != 0))
            return false;
    }
    return found == count;
}

/* Replaces one player's messages, and keeps all in the order of their players. */
static bool set_messages(lti_inbox *inbox, lti_inbox *spare, int player, const lt_message *messages,
                         size_t count)
{
    bool ok = true;
    size_t at = 0;
    lti_inbox_clear(spare);
    for (; ok && at < inbox->count && inbox->messages[at].player < player; at++)
        ok = lti_inbox_add(spare, &inbox->messages[at]);
    for (size_t i = 0; ok && i < count; i++) {
        lt_message message = messages[i];
        message.player = player;
        ok = lti_inbox_add(spare, &message);
    }
    for (; ok && at < inbox->count; at++)
        ok = inbox->messages[at].player == player || lti_inbox_add(spare, &inbox->messages[at]);
    if (ok) {
        lti_inbox old = *inbox;
        *inbox = *spare;
        *spare = old;
    }
    return ok;
}

static bool take(lt_timeline *timeline, int64_t tick, int player, const lt_player_input *input,
                 const lt_message *messages, size_t count, bool is_real)
{
    static const lt_player_input at_rest;
    lti_guesses *guesses = &timeline->guesses;
    lti_open_tick *open = open_tick_of(timeline, tick, player);
    if (!open || !check_share(messages, count))
        return false;
    if (tick < guesses->complete || (open->given >> player & 1))
        return true;
    bool wrong = !has_these(&open->messages, player, messages, count);
    if (wrong && !set_messages(&open->messages, &guesses->spare, player, messages, count))
        return false;

    lt_tick_input guess = open->input;
    lti_input_set_player(&open->input, player, input ? input : &at_rest);
    lti_input_clean(&open->input);
    *(is_real ? &open->given : &open->expected) |= 1U << player;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero's sign can reach the state */
    wrong = wrong || memcmp(&guess, &open->input, sizeof guess) != 0;
    if (wrong && tick < guesses->first_wrong)
        guesses->first_wrong = tick;
    while (guesses->complete - guesses->confirmed < LT_MAX_INPUT_AHEAD &&
           lti_open_tick_at(guesses, guesses->complete)->given == guesses->late_players)
        guesses->complete++;
    return true;
}

bool lt_timeline_give(lt_timeline *timeline, int64_t tick, int player, const lt_player_input *input,
                      const lt_message *messages, size_t message_count)
{
    return lti_timeline_can_run(timeline, "lt_timeline_give") &&
           take(timeline, tick, player, input, messages, message_count, true);
}

bool lti_timeline_expect(lt_timeline *timeline, int64_t tick, int player,
                         const lt_player_input *input, const lt_message *messages,
                         size_t message_count)
{
    return take(timeline, tick, player, input, messages, message_count, false);
}

/* What was sent goes with the first player who is not late, unless it names another such. With
 * none, it is the match's to take. */
void lti_guesses_take_sent(lt_timeline *timeline, lti_inbox *into)
{
    lti_guesses *guesses = &timeline->guesses;
    lti_inbox *sent = &timeline->sim->sent;
    if (sent->count == 0 || guesses->late_players == LTI_ALL_PLAYERS)
        return;
    bool is_first = true;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (lti_is_late(guesses, player))
            continue;
        lt_message own[LT_MAX_MESSAGES];
        size_t count = 0;
        for (const lt_message *m = sent->messages; m < sent->messages + sent->count; m++) {
            if (m->player == player || (is_first && lti_is_late(guesses, m->player)))
                own[count++] = *m;
        }
        if (!check_share(own, count) || !set_messages(into, &guesses->spare, player, own, count))
            lt_log(LT_LOG_WARNING, "a tick's messages were dropped: %s", lt_error());
        is_first = false;
    }
    lti_inbox_clear(sent);
}
