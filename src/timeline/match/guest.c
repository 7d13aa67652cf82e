/* A guest's side: it follows the host's log, and sends its own input while it has seats. */
#include "timeline/match/desync.h"
#include "timeline/match/match.h"
#include "timeline/match/seats.h"
#include "timeline/shared.h"

#include <string.h>

#define RECONNECT_NS (4 * LTI_SECOND)
#define HOST_SILENCE_NS \
    (120 * LTI_SECOND)            /* a dead host is the transport's to notice, and sooner */
#define STEADY_NS (400 * LTI_MS)  /* of frames, before asking for a seat: a hidden tab has few */
#define MAX_TRUSTED_PING_MS 500.0 /* the first may include a wait for loading */
#define MAX_CATCH_UP_SECONDS 120.0
#define TRIAL_NS (2 * LTI_SECOND) /* of catching up, before its speed is judged */

typedef enum link_state {
    CONNECTING,
    GREETED,
    WELCOMED,
    CLOSED
} link_state;

/* How one bout of catching up is going. */
typedef struct chase {
    int64_t first_ticks;
    int64_t began_ns, took_ns, ran; /* the last frame; `ran` is 0 if it ran out of log */
    int64_t busy_ns, busy_ticks;    /* of the whole frames that did not */
    int64_t least_left, gained_ns;  /* the nearest that it has come to the host, and when */
} chase;

typedef struct lti_guest {
    link_state link;
    int64_t reconnected_ns; /* 0 unless that is under way */
    lti_channel channel;
    bool started;
    int64_t host_ticks; /* of its own input, by its newest packet */

    uint32_t term;
    bool granted;
    int64_t first_tick;
    lti_buffer stream;
    lti_track writers[LT_MAX_PLAYERS];
    int64_t sent_ticks, checked_ticks;

    chase chase;
    lti_desync desync;
} lti_guest;

static bool create(lt_match *match)
{
    match->guest = lt_alloc(1, sizeof *match->guest);
    if (match->guest)
        match->guest->channel.heard_ns = match->outlet.now_ns;
    return match->guest && lti_buffer_reserve(&match->guest->stream, LTI_STREAM_ROOM);
}

static void destroy(lt_match *match)
{
    lt_free(match->guest->stream.bytes);
    lti_desync_close(&match->guest->desync);
    lt_free(match->guest);
}

static void begin_term(lt_match *match, uint32_t term, bool granted, int64_t first_tick)
{
    lti_guest *guest = match->guest;
    guest->term = term;
    guest->granted = granted;
    guest->first_tick = first_tick;
    guest->stream.size = guest->channel.acked = guest->channel.sent_reliably = 0;
    guest->channel.lag = (lti_lag){ .ticks = first_tick, .measured_ticks = first_tick };
    for (int player = 0; player < LT_MAX_PLAYERS; player++)
        guest->writers[player] = (lti_track){ .ticks = first_tick, .entry_tick = first_tick };
    match->seated = match->waiting = false;
    match->play.pace.owed = 0;
}

static void say_hello(lt_match *match)
{
    lti_buffer *out = lti_compose(&match->outlet, LTI_HELLO);
    lti_put(out, LTI_PROTOCOL, 1);
    lti_put_text(out, match->desc.name);
    lti_put_text(out, match->desc.version);
    lti_put_count(out, match->desc.role == LT_MATCH_JOIN ? (uint64_t)match->desc.players : 0);
    lti_put(out, match->desc.identity, 8);
    lti_put_count(out, match->status.local_seats);
    lti_post(&match->outlet, 0);
    match->guest->link = GREETED;
}

static void close_desync(lt_match *match)
{
    lti_desync *desync = &match->guest->desync;
    if (!desync->named)
        return;
    lti_desync_report(desync);
    lti_match_note_reason(match);
    lti_desync_close(desync);
}

static void hang_up(lt_match *match, lt_match_end end)
{
    lti_match_end(match, end);
    close_desync(match);
    if (match->guest->link != CLOSED)
        match->outlet.transport.drop(match->outlet.transport.user, 0);
    match->guest->link = CLOSED;
}

static bool reconnect(lt_match *match)
{
    lti_guest *guest = match->guest;
    lt_transport fresh = { 0 }, *transport = &match->outlet.transport;
    if (guest->link != WELCOMED || match->status.phase >= LT_MATCH_ENDING ||
        !match->desc.reconnect || !match->desc.reconnect(match->desc.user, &fresh))
        return false;
    match->status.traffic = lt_match_describe(match).traffic;
    if (transport->destroy)
        transport->destroy(transport->user);
    *transport = fresh;
    guest->link = CONNECTING;
    guest->reconnected_ns = match->outlet.now_ns;
    guest->channel = (lti_channel){ .heard_ns = match->outlet.now_ns };
    begin_term(match, 0, false, 0);
    return true;
}

static void lose_host(lt_match *match, const char *reason)
{
    if (reconnect(match))
        return;
    if (match->guest->reconnected_ns || !reason)
        lt_fail("the connection to the host was lost");
    else
        lt_fail("%s", reason);
    match->guest->link = CLOSED;
    hang_up(match, LT_MATCH_LOST);
}

static bool hear_welcome(lt_match *match, lti_reader *in)
{
    int count = (int)lti_get_count(in, LT_MAX_PLAYERS);
    unsigned seats = (unsigned)lti_get_count(in, (1u << count) - 1);
    int players = match->desc.role == LT_MATCH_JOIN ? match->desc.players : 0;
    if (lti_seat_of(seats, players) >= 0 || (players > 0 && lti_seat_of(seats, players - 1) < 0) ||
        seats & 1 || in->ran_out)
        return false;
    bool fits = count <= match->desc.seats ||
                lt_fail("the host's game has more seats (%d, here %d)", count, match->desc.seats);
    if (!fits || !lti_terms_read(&match->terms, in)) {
        hang_up(match, LT_MATCH_REFUSED);
        return true;
    }
    match->status.local_seats = seats;
    match->guest->link = WELCOMED;
    match->guest->reconnected_ns = 0;
    match->guest->channel.heard_ns = match->outlet.now_ns;
    if (match->status.phase == LT_MATCH_CONNECTING)
        match->status.phase = LT_MATCH_LOADING;
    return true;
}

static bool hear_packet(lt_match *match, lti_reader *in)
{
    lti_guest *guest = match->guest;
    lti_play *play = &match->play;
    lti_packet packet;
    if (!lti_packet_read(in, &packet) || packet.offset + packet.size > LTI_MAX_LOG_BYTES)
        return false;
    if (packet.term > guest->term) {
        if (!(packet.parts & LTI_PART_GRANT) || (packet.seated && !match->status.local_seats))
            return false;
        begin_term(match, packet.term, packet.seated, packet.first_tick);
    }
    if (packet.term == guest->term && !lti_channel_ack(&guest->channel, &packet, &guest->stream))
        return false;
    lti_channel_hear(&guest->channel, &packet, match->outlet.now_ns);
    if (packet.parts & LTI_PART_LOBBY) {
        match->status.machines = packet.machines;
        match->status.machines_wanted = packet.machines_wanted;
    }
    bool whole = lti_stream_take(&play->log, &packet);
    if (packet.parts & LTI_PART_TICKS) {
        guest->started = true;
        guest->host_ticks = lti_most(guest->host_ticks, packet.ticks[0]);
        play->ceiling = lti_most(play->ceiling, packet.ticks[0] - packet.unconfirmed);
        guest->channel.lag.ticks = lti_most(guest->channel.lag.ticks, packet.ticks[0]);
        for (int seat = 0; whole && seat < LT_MAX_PLAYERS; seat++)
            play->covered[seat] = lti_most(play->covered[seat], packet.ticks[seat]);
    }
    return true;
}

static bool hear_end(lt_match *match, lti_reader *in)
{
    int64_t ticks = (int64_t)lti_get_count(in, LTI_MAX_MATCH_TICKS);
    if (!lti_read_whole(in))
        return false;
    bool finished =
        lti_least(ticks, lti_play_covered(&match->play, LTI_ALL_SEATS)) >= match->play.last_ticks;
    match->play.ceiling = lti_most(ticks, match->play.ceiling);
    match->play.last_ticks = lti_least(ticks, match->play.last_ticks);
    lt_fail(finished ? "the match is over" : "the host has ended the match");
    lti_match_end(match, finished ? LT_MATCH_FINISHED : LT_MATCH_HOST_LEFT);
    return true;
}

static bool hear_of_desync(lt_match *match, int kind, lti_reader *in)
{
    lti_desync *desync = &match->guest->desync;
    if (match->status.phase >= LT_MATCH_ENDING && !desync->named)
        return true;
    desync->timeline = match->play.timeline;
    desync->path = match->desc.desync_path;
    if (!desync->timeline || !lti_desync_hear(desync, &match->outlet, 0, kind, in))
        return false;
    match->status.desync_tick = desync->ticks - 1;
    lt_fail("desync at or before tick %lld", (long long)match->status.desync_tick);
    lti_match_end(match, LT_MATCH_DESYNC);
    if (desync->done)
        close_desync(match);
    return true;
}

static bool hear_message(lt_match *match, const lt_peer_event *event)
{
    lti_reader in = { event->data, 0, event->size, false };
    int kind = event->size > 0 ? lti_peek(&in) : 0;
    link_state link = match->guest->link;
    if (kind & LTI_PACKET) /* it may have overtaken the welcome */
        return link != WELCOMED || match->status.phase >= LT_MATCH_ENDING ||
               hear_packet(match, &in);
    lti_get(&in, 1);
    switch (kind) {
    case LTI_REFUSE: {
        const char *reason = lti_get_text(&in);
        lt_fail("%.400s", reason ? reason : "the host refused this machine");
        match->guest->link = GREETED; /* so that no goodbye is sent */
        hang_up(match, LT_MATCH_REFUSED);
        return true;
    }
    case LTI_WELCOME:
        return link == GREETED && hear_welcome(match, &in);
    case LTI_END:
        return hear_end(match, &in);
    case LTI_DIVERGED:
    case LTI_STATE:
        return hear_of_desync(match, kind, &in);
    default:
        return false;
    }
}

static void hear(lt_match *match, const lt_peer_event *event)
{
    link_state link = match->guest->link;
    if (event->peer != 0 || link == CLOSED)
        return;
    if (event->type == LT_PEER_LOST) {
        lose_host(match, event->reason);
    } else if (event->type == LT_PEER_CONNECTED) {
        if (link == CONNECTING && match->status.phase < LT_MATCH_ENDING)
            say_hello(match);
    } else if (!hear_message(match, event)) {
        match->status.traffic.packets_refused++;
        lt_fail("the host sent a message that makes no sense");
        hang_up(match, LT_MATCH_FAILED);
    }
}

static void set_catching_up(lt_match *match, bool on)
{
    if (on && match->status.phase != LT_MATCH_CATCHING_UP)
        match->guest->chase =
            (chase){ .first_ticks = lti_play_ticks(&match->play), .least_left = INT64_MAX };
    match->status.phase = on ? LT_MATCH_CATCHING_UP : LT_MATCH_PLAYING;
    match->status.progress = on ? match->status.progress : 1;
    lti_timeline_mute(match->play.timeline, on);
}

/* Time in which the machine runs no frames, as in a hidden tab, says nothing of its speed. */
static void run_chase(lt_match *match, int64_t ticks)
{
    chase *its = &match->guest->chase;
    int64_t now_ns = match->began_ns, before = lti_play_ticks(&match->play);
    bool was_idle = now_ns - its->began_ns - its->took_ns > LTI_LONG_GAP_NS;
    if (its->ran > 0 && !was_idle) {
        its->busy_ns += now_ns - its->began_ns;
        its->busy_ticks += its->ran;
    }
    its->began_ns = now_ns;
    its->took_ns = lti_match_hurry(match, ticks);
    int64_t after = lti_play_ticks(&match->play), left = match->guest->host_ticks - after;
    its->ran = after < ticks ? after - before : 0;
    if (was_idle || left < its->least_left || left <= LT_MAX_GUESSES) {
        its->least_left = left;
        its->gained_ns = now_ns;
    }
}

static void catch_up(lt_match *match, int64_t ticks)
{
    run_chase(match, ticks);
    const chase *its = &match->guest->chase;
    double done = (double)(lti_play_ticks(&match->play) - its->first_ticks);
    double left = (double)lti_most(match->guest->host_ticks - lti_play_ticks(&match->play), 0);
    match->status.progress = (float)(done / fmax(done + left, 1));

    double ups = match->play.pace.ups;
    double rate = (double)its->busy_ticks * 1e9 / fmax((double)its->busy_ns, 1);
    if (its->ran > 0 && its->busy_ns >= TRIAL_NS && left > (rate - ups) * MAX_CATCH_UP_SECONDS) {
        lt_fail("the game is too heavy to catch up: the match is %.0f seconds ahead, and this "
                "machine runs it at %.1f times its speed",
                left / ups, rate / ups);
        lti_match_end(match, LT_MATCH_FAILED);
    } else if ((double)(match->began_ns - its->gained_ns) > MAX_CATCH_UP_SECONDS * 1e9) {
        lt_fail("the connection is too slow to catch up: the match stays %.0f seconds ahead",
                left / ups);
        lti_match_end(match, LT_MATCH_FAILED);
    }
}

/* The host is half a round trip further than its last packet says. */
static void sit_down(lt_match *match)
{
    lti_pace *pace = &match->play.pace;
    int64_t level = match->guest->host_ticks +
                    (int64_t)(fmin(match->status.ping_ms, MAX_TRUSTED_PING_MS) / 2000 * pace->ups);
    match->seated = true;
    match->own_ticks = lti_play_ticks(&match->play);
    pace->owed = lti_most(level - match->own_ticks - pace->delay - 1, 0);
    pace->other_ticks = match->guest->host_ticks;
}

static void follow_clock(lt_match *match)
{
    lti_pace *pace = &match->play.pace;
    lti_lag *lag = &match->guest->channel.lag;
    double lead = 0;
    lti_lag_measure(lag, match->own_ticks);
    bool known = lti_lag_lead(lag, &lead);
    known &= lti_pace_make_up(pace, known ? lead : 0, match->status.ping_ms, match->frame_ns);
    pace->lead = lag->has_there ? lead : pace->lead;
    lti_pace_steer(pace, known ? lead : 0, match->frame_ns);
}

static void follow_log(lt_match *match)
{
    lti_guest *guest = match->guest;
    lti_play *play = &match->play;
    int64_t certain = lti_play_certain(play);
    int64_t behind = guest->host_ticks - lti_play_ticks(play);
    if (match->desc.role == LT_MATCH_WATCH) {
        int64_t reserve = lti_pace_reserve(&play->pace), in_hand = certain - lti_play_ticks(play);
        bool was = match->status.phase == LT_MATCH_CATCHING_UP;
        set_catching_up(match, guest->host_ticks - certain > LT_MAX_INPUT_AHEAD / 2 ||
                                   in_hand > (was ? 2 : 6) * reserve);
        lti_pace_follow(&play->pace, in_hand);
        certain -= reserve;
    } else {
        if (guest->granted && !match->seated && behind <= LT_MAX_INPUT_AHEAD / 2)
            sit_down(match);
        set_catching_up(match, !match->seated);
    }
    if (match->status.phase == LT_MATCH_CATCHING_UP)
        catch_up(match, certain);
    else if (match->seated)
        follow_clock(match);
}

static void after_hearing(lt_match *match)
{
    lti_guest *guest = match->guest;
    int64_t now_ns = match->outlet.now_ns;
    lt_match_phase phase = match->status.phase;
    match->status.ping_ms = lti_channel_ping_ms(&guest->channel);
    if (phase >= LT_MATCH_ENDING) {
        const lti_desync *desync = &guest->desync;
        int64_t patience_ns = desync->named ? lti_desync_patience_ns(desync) : LTI_LINGER_NS;
        if (now_ns - match->ending_ns >= patience_ns)
            hang_up(match, match->status.end);
    } else if (guest->link == CONNECTING && guest->reconnected_ns &&
               now_ns - guest->reconnected_ns > RECONNECT_NS) {
        lose_host(match, NULL);
    } else if (now_ns - guest->channel.heard_ns > HOST_SILENCE_NS) {
        lt_fail("the host has stopped answering");
        hang_up(match, LT_MATCH_LOST);
    } else if (phase >= LT_MATCH_WAITING && guest->started) {
        follow_log(match);
    }
}

/* Before its first tick a guest's clock runs with no input. */
static bool take_input(lt_match *match)
{
    lti_guest *guest = match->guest;
    if (guest->first_tick > match->own_ticks)
        lti_pending_forget(&match->pending);
    if (guest->writers[0].ticks < match->own_ticks - LT_MAX_INPUT_AHEAD)
        return lt_fail("the host gave a seat for a tick that is long past");
    for (int64_t tick = guest->writers[0].ticks; tick <= match->own_ticks; tick++) {
        for (int player = 0; player < match->desc.players; player++) {
            lti_turn turn;
            lti_match_take_turn(match, player, &turn);
            lti_track_write(&guest->writers[player], player, &turn, &guest->stream);
            if (!lti_play_expect(&match->play, tick, lti_seat_of(match->status.local_seats, player),
                                 turn, tick == guest->first_tick))
                return false;
        }
    }
    return !guest->stream.out_of_memory;
}

static bool is_ready(const lt_match *match)
{
    const lti_guest *guest = match->guest;
    if (match->status.phase < LT_MATCH_WAITING || guest->granted || guest->channel.ping_count == 0)
        return false;
    int64_t ticks = lti_play_ticks(&match->play);
    return !guest->started ||
           (match->steady_ns >= STEADY_NS && guest->host_ticks - ticks <= LT_MAX_GUESSES &&
            lti_play_certain(&match->play) - ticks <= lti_pace_reserve(&match->play.pace));
}

static void add_check(const lt_match *match, lti_packet *head)
{
    lt_timeline *timeline = match->play.timeline;
    int64_t ticks = lti_play_confirmed(&match->play);
    ticks -= ticks % lti_check_interval(match->play.pace.ups);
    if (ticks > match->guest->checked_ticks && lti_timeline_state_at(timeline, ticks)) {
        head->parts |= LTI_PART_CHECK;
        head->check_ticks = ticks;
        head->check_hash = (uint32_t)lti_timeline_hash_at(timeline, ticks);
    }
}

static void send_due(lt_match *match)
{
    lti_guest *guest = match->guest;
    if (guest->link != WELCOMED || match->status.phase >= LT_MATCH_ENDING)
        return;
    lti_packet head = { .parts = is_ready(match) ? LTI_PART_READY : 0,
                        .term = guest->term,
                        .ack = match->play.log.size };
    lti_urgency urgency = LTI_IDLE;
    if (match->seated) {
        head.parts |= LTI_PART_TICKS;
        for (int seat = 0; seat < LT_MAX_PLAYERS; seat++)
            head.ticks[seat] = guest->writers[0].ticks;
        urgency = guest->sent_ticks != match->own_ticks ? LTI_TICKED : LTI_WAITING;
    }
    if (match->play.timeline)
        add_check(match, &head);
    if (lti_channel_send(&guest->channel, &match->outlet, head, &guest->stream, urgency)) {
        guest->sent_ticks = match->own_ticks;
        guest->checked_ticks = lti_most(guest->checked_ticks, head.check_ticks);
    }
}

/* Only when the match ends for all does a guest run out the ticks that it has. */
static void say_goodbye(lt_match *match)
{
    lt_match_end end = match->status.end;
    link_state link = match->guest->link;
    if (match->leaving || (end != LT_MATCH_FINISHED && end != LT_MATCH_HOST_LEFT))
        match->play.last_ticks = 0;
    if (end == LT_MATCH_DESYNC || (link != GREETED && link != WELCOMED))
        return;
    bool complains = end == LT_MATCH_REFUSED || end == LT_MATCH_FAILED;
    lti_put_text(lti_compose(&match->outlet, LTI_BYE), complains ? match->reason : NULL);
    lti_post(&match->outlet, 0);
}

/* The host answers a goodbye by hanging up. */
static bool is_done(const lt_match *match)
{
    return match->guest->link == CLOSED || match->guest->link == CONNECTING;
}

const lti_side lti_guest_side = { .create = create,
                                  .destroy = destroy,
                                  .hear = hear,
                                  .after_hearing = after_hearing,
                                  .take_input = take_input,
                                  .send = send_due,
                                  .say_goodbye = say_goodbye,
                                  .is_done = is_done };
