#include "timeline/match/play.h"

#include "sim/sim.h"
#include "timeline/shared.h"

enum {
    SNAPSHOT_MEMORY = 96 << 20,
    MIN_SNAPSHOTS = 24,
    MAX_SNAPSHOTS = 2 * LT_MAX_GUESSES /* those that no guess needs are kept for a desync */
};

bool lti_play_open(lti_play *play, lt_timeline_desc desc)
{
    size_t fit = SNAPSHOT_MEMORY / (desc.sim.state_size + desc.sim.state_hooks.saved_size + 1);
    int snapshots = (int)lti_most(MIN_SNAPSHOTS, lti_least((int64_t)fit, MAX_SNAPSHOTS));
    desc.late_players = LTI_ALL_SEATS;
    desc.max_guesses = (int)lti_least(snapshots - 4, LT_MAX_GUESSES);
    play->timeline = lt_timeline_create(&desc);
    if (!play->timeline)
        return false;
    lt_timeline_sim(play->timeline)->most_sent = LT_MAX_MATCH_MESSAGE_BYTES;

    /* A guest's tick is confirmed a round trip after it is sent, where a guess spans half of one.
     */
    play->pace.most_guesses = desc.max_guesses / 2;
    play->pace.ups = desc.sim.ups == 0 ? 60 : desc.sim.ups;
    return lti_timeline_keep_states(play->timeline, snapshots - desc.max_guesses) &&
           lti_buffer_reserve(&play->log, 1 << 16);
}

int64_t lti_play_ticks(const lti_play *play)
{
    return lt_sim_ticks(lt_timeline_sim(play->timeline));
}

int64_t lti_play_confirmed(const lti_play *play)
{
    return lt_timeline_describe(play->timeline).confirmed;
}

int64_t lti_play_covered(const lti_play *play, unsigned seats)
{
    int64_t ticks = LTI_MAX_MATCH_TICKS;
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++)
        ticks = seats >> seat & 1 ? lti_least(ticks, play->covered[seat]) : ticks;
    return ticks;
}

int64_t lti_play_certain(const lti_play *play)
{
    return lti_least(lti_play_covered(play, LTI_ALL_SEATS), play->ceiling);
}

unsigned lti_play_seats(const lti_play *play)
{
    unsigned seats = 0;
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++)
        seats |= play->readers[seat].input.seated << seat;
    return seats;
}

/* It goes before the seat's own messages. */
static void announce(lti_turn *turn, int seat)
{
    for (size_t i = turn->message_count++; i > 0; i--)
        turn->messages[i] = turn->messages[i - 1];
    turn->messages[0] =
        (lt_message){ .id = turn->input.seated ? LT_MESSAGE_SEAT_TAKEN : LT_MESSAGE_SEAT_LOST,
                      .value = seat };
}

static bool feed(lti_play *play)
{
    lti_timeline_set_ceiling(play->timeline, play->ceiling);
    int64_t needed = lti_least(lti_play_ticks(play) + 1, play->last_ticks);
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++) {
        lti_track *reader = &play->readers[seat];
        while (reader->ticks < lti_least(play->covered[seat], needed)) {
            lti_turn turn;
            uint32_t was_seated = reader->input.seated;
            if (!lti_track_read(reader, seat, play->seats, &play->log, &turn))
                return lt_fail("the host sent input that cannot be read");
            if (turn.input.seated != was_seated)
                announce(&turn, seat);
            if (!lt_timeline_give(play->timeline, reader->ticks - 1, seat, &turn.input,
                                  turn.messages, turn.message_count))
                return false;
        }
    }
    return true;
}

bool lti_play_settle(lti_play *play)
{
    return feed(play) && lt_timeline_settle(play->timeline);
}

bool lti_play_step(lti_play *play)
{
    if (!feed(play))
        return false;
    int64_t began_ns = play->now_ns(play->user);
    bool ok = lt_timeline_step(play->timeline, NULL);
    lti_pace_note_cost(&play->pace, play->now_ns(play->user) - began_ns);
    return ok;
}

bool lti_play_expect(lti_play *play, int64_t tick, int seat, lti_turn turn, bool is_first)
{
    if (is_first)
        announce(&turn, seat);
    return lti_timeline_expect(play->timeline, tick, seat, &turn.input, turn.messages,
                               turn.message_count);
}
