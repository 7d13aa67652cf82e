/* The host writes the log: it decides whose input counts for each tick, and checks the results. */
#include "timeline/match/host.h"

#include "timeline/shared.h"

#define MAX_BLAME_NS LTI_SECOND
#define GRANT_MARGIN_SECONDS 0.2 /* for a guest to hear of its seat, and to get level */

enum {
    MAX_LEAD = LT_MAX_GUESSES + 2 * LT_MAX_INPUT_DELAY + 4, /* of an honest guest over the host */
    STREAM_BYTES_A_TICK = 384, /* for each player: more than a tick's input can take */
    MAX_DOUBLINGS = 7 /* of the wait to come back, so that a bad link seldom stalls the rest */
};

static void write_turn(lt_match *match, int seat, const lti_turn *turn)
{
    lti_track *writer = &match->host->writers[seat];
    lti_track_write(writer, seat, turn, &match->play.log);
    match->play.covered[seat] = writer->ticks;
}

/* What was held is let go, so that the rules see a release for each press. */
static void rest_until(lt_match *match, int seat, int64_t ticks)
{
    const lti_track *writer = &match->host->writers[seat];
    while (writer->ticks < ticks) {
        lti_turn turn = { 0 };
        for (int action = 0; action < LT_MAX_ACTIONS; action++)
            turn.input.actions[action].releases = writer->input.actions[action].held;
        write_turn(match, seat, &turn);
    }
}

static unsigned guests_seats(const lti_host *host)
{
    unsigned seats = 0;
    for (const lti_peer *peer = host->peers; peer < host->peers + LT_MAX_PEERS; peer++)
        seats |= peer->seated ? peer->seats : 0;
    return seats;
}

bool lti_referee_take_input(lt_match *match)
{
    unsigned guests = guests_seats(match->host);
    for (int seat = 0; seat < LT_MAX_PLAYERS; seat++) {
        if (seat < match->desc.players) {
            lti_turn turn;
            lti_match_take_turn(match, seat, &turn);
            write_turn(match, seat, &turn);
        } else if (!(guests >> seat & 1)) {
            rest_until(match, seat, match->own_ticks + 1);
        }
    }
    return true;
}

static bool affords(lti_peer *peer, const lti_turn *turn)
{
    lti_message_budget_tick(&peer->budget);
    for (size_t i = 0; i < turn->message_count; i++) {
        if (!lti_message_budget_take(&peer->budget, &turn->messages[i]))
            return lt_fail("it sends too many messages");
    }
    return true;
}

/* A guest's stream names only its own players, so it cannot speak for another seat. */
bool lti_referee_accept(lt_match *match, lti_peer *peer, int64_t ticks)
{
    if (ticks > lti_most(match->own_ticks + MAX_LEAD, peer->first_tick))
        return lt_fail("its input runs too far ahead");
    peer->channel.lag.ticks = lti_most(peer->channel.lag.ticks, ticks);
    size_t size_before = match->play.log.size;
    for (int player = 0; player < peer->wish.players; player++) {
        lti_track *reader = &peer->readers[player];
        while (reader->ticks < ticks) {
            lti_turn turn;
            if (!lti_track_read(reader, player, peer->wish.players, &peer->stream, &turn) ||
                !turn.input.seated || (player > 0 && turn.message_count > 0))
                return lt_fail("its input cannot be read");
            if (player == 0 && !affords(peer, &turn))
                return false;
            write_turn(match, lti_seat_of(peer->seats, player), &turn);
        }
    }
    lti_peer *peers = match->host->peers;
    for (lti_peer *other = peers; other < peers + LT_MAX_PEERS; other++)
        other->has_news |= other != peer && match->play.log.size > size_before;
    return true;
}

bool lti_referee_allows(const lt_match *match, const lti_peer *peer)
{
    int64_t ticks = lti_most(match->own_ticks - peer->first_tick, 0) + MAX_LEAD;
    int64_t a_tick = STREAM_BYTES_A_TICK * peer->wish.players + LTI_MESSAGE_BYTES_A_TICK;
    return (int64_t)peer->stream.size <= LTI_MESSAGE_BURST + ticks * a_tick ||
           lt_fail("it sends too much input");
}

static void begin_term(lti_peer *peer, bool seated, int64_t first_tick)
{
    peer->term++;
    peer->seated = seated;
    peer->ready = false;
    peer->first_tick = first_tick;
    peer->stream.size = 0;
    lti_buffer_reserve(&peer->stream, LTI_STREAM_ROOM); /* if it fails, the guest falls behind */
    peer->budget = (lti_message_budget){ 0 };
    peer->blame_ns = 0;
    peer->channel.lag = (lti_lag){ .ticks = first_tick, .measured_ticks = first_tick };
    for (int player = 0; player < LT_MAX_PLAYERS; player++)
        peer->readers[player] = (lti_track){ .ticks = first_tick, .entry_tick = first_tick };
}

static void seat_guest(lt_match *match, lti_peer *peer, int64_t first_tick)
{
    for (int player = 0; player < peer->wish.players; player++)
        first_tick = lti_most(first_tick, match->play.covered[lti_seat_of(peer->seats, player)]);
    for (int player = 0; player < peer->wish.players; player++)
        rest_until(match, lti_seat_of(peer->seats, player), first_tick);
    begin_term(peer, true, first_tick);
}

void lti_referee_unseat(lt_match *match, lti_peer *peer)
{
    if (!peer->seated)
        return;
    for (int player = 0; match->seated && player < peer->wish.players; player++) {
        int seat = lti_seat_of(peer->seats, player);
        rest_until(match, seat, lti_most(match->play.covered[seat] + 1, match->own_ticks));
    }
    begin_term(peer, false, 0);
}

static bool wants_seat(const lt_match *match, const lti_peer *peer)
{
    int64_t now_ns = match->outlet.now_ns;
    return peer->stage == LTI_WELCOMED && peer->seats && !peer->seated && peer->ready &&
           peer->channel.acked >= peer->backlog && now_ns >= peer->return_ns &&
           now_ns - peer->channel.heard_ns < LTI_SECOND / 2;
}

static void start_if_all_are_in(lt_match *match)
{
    lti_peer *peers = match->host->peers;
    int machines = 1;
    for (const lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++)
        machines += wants_seat(match, peer);
    if (machines < match->status.machines_wanted)
        return;
    match->status.phase = LT_MATCH_PLAYING;
    match->seated = true;
    for (lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++) {
        if (wants_seat(match, peer))
            seat_guest(match, peer, 0);
    }
}

/* Only the guest that is furthest behind is to blame: the others may be waiting for it too. Blame
 * fades slowly, so that one who keeps a match crawling goes as well as one who stops it. */
static void judge(lt_match *match, lti_peer *peer, int64_t covered)
{
    bool to_blame = match->waiting && lti_play_covered(&match->play, peer->seats) == covered;
    peer->blame_ns =
        lti_most(peer->blame_ns + (to_blame ? match->frame_ns : -match->frame_ns / 4), 0);
    if (peer->blame_ns < MAX_BLAME_NS)
        return;
    lt_log(LT_LOG_INFO, "player %d has fallen behind, and is out until it is back",
           lti_seat_of(peer->seats, 0));
    lti_referee_unseat(match, peer);
    peer->return_ns =
        match->outlet.now_ns + (LTI_SECOND / 4 << lti_least(peer->absences++, MAX_DOUBLINGS));
}

/* The guests follow the host's clock. It only makes up time that it has lost against them all. */
static void keep_pace(lt_match *match)
{
    lti_peer *peers = match->host->peers;
    double most_lead = -HUGE_VAL, most_lag = -HUGE_VAL;
    for (lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++) {
        double lead = 0;
        if (!peer->seated)
            continue;
        lti_lag_measure(&peer->channel.lag, match->own_ticks);
        bool known = lti_lag_lead(&peer->channel.lag, &lead);
        most_lead = fmax(most_lead, known ? lead : 0);
        if (peer->channel.lag.has_there && peer->channel.lag.here > most_lag) {
            most_lag = peer->channel.lag.here;
            match->play.pace.lead = lead;
        }
    }
    if (!isfinite(most_lead))
        match->play.pace.lead = most_lead = 0;
    lti_pace_make_up(&match->play.pace, most_lead, match->status.ping_ms, match->frame_ns);
}

void lti_referee_rule(lt_match *match)
{
    if (match->status.phase == LT_MATCH_WAITING)
        start_if_all_are_in(match);
    if (match->status.phase != LT_MATCH_PLAYING)
        return;
    int64_t covered = lti_play_covered(&match->play, LTI_ALL_SEATS);
    lti_peer *peers = match->host->peers;
    for (lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++) {
        if (peer->seated) {
            judge(match, peer, covered);
        } else if (wants_seat(match, peer)) {
            double seconds = lti_channel_ping_ms(&peer->channel) / 1000 + GRANT_MARGIN_SECONDS;
            int64_t margin = (int64_t)fmin(seconds * match->play.pace.ups, LT_MAX_GUESSES);
            seat_guest(match, peer, match->own_ticks + margin);
        }
    }
    keep_pace(match);
}

void lti_referee_keep_checks(lt_match *match)
{
    lti_buffer *checks = &match->host->checks;
    lt_timeline *timeline = match->play.timeline;
    int64_t interval = lti_check_interval(match->play.pace.ups);
    for (int64_t ticks = (int64_t)(checks->size / 4) * interval;
         ticks <= lti_play_confirmed(&match->play) && !checks->out_of_memory; ticks += interval) {
        bool kept = lti_timeline_state_at(timeline, ticks);
        lti_put(checks, kept ? lti_timeline_hash_at(timeline, ticks) : 0, 4);
    }
}

bool lti_referee_agrees(const lt_match *match, lti_peer *peer)
{
    const lti_buffer *checks = &match->host->checks;
    size_t at = (size_t)(peer->check_ticks / lti_check_interval(match->play.pace.ups)) * 4;
    if (peer->check_ticks <= peer->agreed_ticks || at >= checks->size)
        return true;
    lti_reader in = { checks->bytes, at, checks->size, false };
    uint64_t hash = lti_get(&in, 4);
    if (hash == peer->check_hash)
        peer->agreed_ticks = peer->check_ticks;
    else if (hash == 0)
        peer->check_ticks = 0;
    return hash == peer->check_hash || hash == 0;
}
