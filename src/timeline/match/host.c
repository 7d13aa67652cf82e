/* The host's connections: who is let in, what each may send, and how each is seen out. */
#include "timeline/match/host.h"

#include <string.h>

#define HELLO_NS (5 * LTI_SECOND)
#define LOADING_NS (120 * LTI_SECOND)
#define GONE_NS (2 * LTI_SECOND) /* a silence after which its own player may take a seat over */
#define MESSAGES_A_SECOND 500.0
#define BYTES_A_SECOND 524288.0
#define BURST_SECONDS 4.0

static bool create(lt_match *match)
{
    lti_host *host = match->host = lt_alloc(1, sizeof *host);
    if (!host)
        return false;
    match->play.ceiling = LTI_MAX_MATCH_TICKS;
    host->seats.count = match->desc.seats;
    match->status.local_seats =
        lti_seats_hold(&host->seats, &(lti_wish){ .players = match->desc.players }, 0);
    match->status.phase = LT_MATCH_LOADING;
    match->status.machines_wanted = match->desc.machines;
    return lti_buffer_reserve(&host->checks, LTI_STREAM_ROOM);
}

static void clear(lti_peer *peer)
{
    lt_free(peer->stream.bytes);
    lti_desync_close(&peer->desync);
    *peer = (lti_peer){ 0 };
}

static void destroy(lt_match *match)
{
    for (int number = 0; number < LT_MAX_PEERS; number++)
        clear(&match->host->peers[number]);
    lt_free(match->host->checks.bytes);
    lt_free(match->host);
}

static void set_stage(const lt_match *match, lti_peer *peer, lti_stage stage)
{
    peer->stage = stage;
    peer->stage_ns = match->outlet.now_ns;
}

static void report_desync(lt_match *match, const lti_peer *peer)
{
    lti_desync_report(&peer->desync);
    if (peer->desync.path || peer->was_last_player)
        match->status.desync_tick = peer->desync.ticks - 1;
    if (peer->was_last_player)
        lti_match_note_reason(match);
}

static void forget(lt_match *match, lti_peer *peer, bool dropped_out)
{
    if (peer->stage == LTI_DESYNCED)
        report_desync(match, peer);
    lti_referee_unseat(match, peer);
    lti_seats_release(&match->host->seats, peer->seats, dropped_out && peer->term > 0,
                      match->outlet.now_ns);
    clear(peer);
}

static void drop(lt_match *match, lti_peer *peer)
{
    match->outlet.transport.drop(match->outlet.transport.user, peer->channel.peer);
    forget(match, peer, false);
}

/* Tells the guest what lt_error() says. */
static void refuse(lt_match *match, lti_peer *peer)
{
    lt_log(LT_LOG_INFO, "a guest was turned away: %s", lt_error());
    lti_put_text(lti_compose(&match->outlet, LTI_REFUSE), lt_error());
    lti_post(&match->outlet, peer->channel.peer);
    drop(match, peer);
}

static void throw_out(lt_match *match, lti_peer *peer)
{
    match->status.traffic.packets_refused++;
    lt_fail("the host dropped this machine, because %s", lt_error());
    refuse(match, peer);
}

static bool hear_hello(lt_match *match, lti_peer *peer, lti_reader *in)
{
    int protocol = (int)lti_get(in, 1);
    if (protocol != LTI_PROTOCOL)
        return lt_fail("the host speaks another protocol (%d, here %d): both need the same release",
                       LTI_PROTOCOL, protocol);
    const char *name = lti_get_text(in), *version = lti_get_text(in);
    peer->wish.players = (int)lti_get_count(in, LT_MAX_PLAYERS);
    peer->wish.identity = lti_get(in, 8);
    peer->wish.had = (unsigned)lti_get_count(in, LTI_ALL_SEATS);
    if (!name || !version || !lti_read_whole(in))
        return lt_fail("the host cannot read this machine's greeting");
    if (strcmp(name, match->desc.name) != 0)
        return lt_fail("the host plays another game (\"%s\", here \"%.64s\")", match->desc.name,
                       name);
    if (strcmp(version, match->desc.version) != 0)
        return lt_fail("the host has another version of the game (\"%s\", here \"%.64s\")",
                       match->desc.version, version);
    set_stage(match, peer, LTI_GREETED);
    return true;
}

static bool hear_packet(lt_match *match, lti_peer *peer, lti_reader *in)
{
    lti_packet packet;
    if (!lti_packet_read(in, &packet) || (packet.parts & (LTI_PART_GRANT | LTI_PART_LOBBY)) ||
        packet.term > peer->term || !lti_channel_ack(&peer->channel, &packet, &match->play.log) ||
        packet.check_ticks % lti_check_interval(match->play.pace.ups) != 0)
        return lt_fail("it sent a packet that makes no sense");
    lti_channel_hear(&peer->channel, &packet, match->outlet.now_ns);
    peer->loaded |= (packet.parts & (LTI_PART_READY | LTI_PART_CHECK)) != 0;
    if (peer->check_ticks <= peer->agreed_ticks && packet.check_ticks > peer->agreed_ticks) {
        peer->check_ticks = packet.check_ticks;
        peer->check_hash = packet.check_hash;
    }
    if (packet.term < peer->term)
        return true;
    peer->known_term = packet.term;
    if (!peer->ready)
        peer->backlog = peer->channel.sent_reliably;
    peer->ready = packet.parts & LTI_PART_READY;
    if (!peer->seated)
        return packet.size == 0 || lt_fail("it sent input without a seat");
    if (!match->seated || !lti_stream_take(&peer->stream, &packet))
        return true;
    return lti_referee_allows(match, peer) &&
           (!(packet.parts & LTI_PART_TICKS) || lti_referee_accept(match, peer, packet.ticks[0]));
}

static bool hear_in_desync(lt_match *match, lti_peer *peer, int kind, lti_reader *in)
{
    if (kind & LTI_PACKET)
        return true;
    if (!lti_desync_hear(&peer->desync, &match->outlet, peer->channel.peer, kind, in))
        return lt_fail("it sent a state that makes no sense");
    if (peer->desync.done)
        drop(match, peer);
    return true;
}

/* The pieces of a state are bounded by its size instead. */
static bool within_rates(lti_peer *peer, int kind, size_t size, int64_t now_ns)
{
    double seconds = (double)(now_ns - peer->counted_ns) / 1e9;
    peer->counted_ns = now_ns;
    peer->messages = fmax(peer->messages - MESSAGES_A_SECOND * seconds, 0) + 1;
    peer->bytes = fmax(peer->bytes - BYTES_A_SECOND * seconds, 0);
    peer->bytes += kind == LTI_STATE ? 0 : (double)size;
    return (peer->messages <= MESSAGES_A_SECOND * BURST_SECONDS &&
            peer->bytes <= BYTES_A_SECOND * BURST_SECONDS) ||
           lt_fail("it sends too much");
}

static bool hear_message(lt_match *match, lti_peer *peer, const lt_peer_event *event)
{
    lti_reader in = { event->data, 0, event->size, false };
    int kind = event->size > 0 ? lti_peek(&in) : 0;
    if (!within_rates(peer, kind, event->size, match->outlet.now_ns))
        return false;
    if (kind & LTI_PACKET && peer->stage == LTI_WELCOMED)
        return hear_packet(match, peer, &in);
    lti_get(&in, 1);
    if (kind == LTI_BYE) {
        const char *reason = lti_get_text(&in);
        if (reason)
            lt_log(LT_LOG_INFO, "a guest left, and says: %.256s", reason);
        drop(match, peer);
    } else if (kind == LTI_HELLO && peer->stage == LTI_CONNECTED) {
        if (!hear_hello(match, peer, &in))
            refuse(match, peer);
    } else if (peer->stage == LTI_DESYNCED) {
        return hear_in_desync(match, peer, kind, &in);
    } else {
        return lt_fail("it sent a message out of turn");
    }
    return true;
}

static void hear(lt_match *match, const lt_peer_event *event)
{
    if (event->peer < 0 || event->peer >= LT_MAX_PEERS)
        return;
    lti_peer *peer = &match->host->peers[event->peer];
    if (event->type == LT_PEER_MESSAGE) {
        if (peer->stage != LTI_NOBODY && !hear_message(match, peer, event))
            throw_out(match, peer);
        return;
    }
    forget(match, peer, true);
    if (event->type == LT_PEER_CONNECTED) {
        set_stage(match, peer, LTI_CONNECTED);
        peer->channel = (lti_channel){ .peer = event->peer, .heard_ns = match->outlet.now_ns };
    }
}

static int count_watchers(const lti_host *host)
{
    int count = 0;
    for (const lti_peer *peer = host->peers; peer < host->peers + LT_MAX_PEERS; peer++)
        count += peer->stage == LTI_WELCOMED && !peer->seats;
    return count;
}

/* A player may be back before its old connection is known to be dead. Two on one computer have one
 * identity too, so the answer waits until the old connection either speaks or stays silent. */
static bool settle_old_claims(lt_match *match, const lti_peer *peer)
{
    lti_peer *peers = match->host->peers;
    for (lti_peer *old = peers; peer->wish.players > 0 && old < peers + LT_MAX_PEERS; old++) {
        bool same = old->wish.identity == peer->wish.identity &&
                    (peer->wish.had ? peer->wish.had == old->seats : peer->wish.identity != 0);
        if (!same || old->term == 0 || old->channel.heard_ns > peer->stage_ns + LTI_SECOND / 4)
            continue;
        if (match->outlet.now_ns - old->channel.heard_ns < GONE_NS)
            return false;
        lt_fail("this player has joined the match again from elsewhere");
        refuse(match, old);
        break;
    }
    return true;
}

static bool find_room(lt_match *match, lti_peer *peer)
{
    lti_host *host = match->host;
    int players = peer->wish.players, left = lti_seats_free(&host->seats);
    if (players == 0)
        return count_watchers(host) < LT_MAX_WATCHERS ||
               lt_fail("the match is full: it has %d watchers already", LT_MAX_WATCHERS);
    peer->seats = lti_seats_hold(&host->seats, &peer->wish, match->outlet.now_ns);
    if (!peer->seats && left > 0)
        return lt_fail("the match is too full for %d players: it has room for %d", players, left);
    return peer->seats || lt_fail("the match is full");
}

static void answer(lt_match *match, lti_peer *peer)
{
    if (match->status.phase >= LT_MATCH_ENDING) {
        lt_fail("the match is over");
        refuse(match, peer);
    } else if (!match->terms.known || !settle_old_claims(match, peer)) {
        return;
    } else if (!find_room(match, peer)) {
        refuse(match, peer);
    } else {
        lti_buffer *out = lti_compose(&match->outlet, LTI_WELCOME);
        lti_put_count(out, (uint64_t)match->desc.seats);
        lti_put_count(out, peer->seats);
        lti_put_bytes(out, match->terms.bytes.bytes, match->terms.bytes.size);
        lti_post(&match->outlet, peer->channel.peer);
        set_stage(match, peer, LTI_WELCOMED);
        peer->channel.heard_ns = match->outlet.now_ns;
    }
}

static void look_after(lt_match *match, lti_peer *peer)
{
    int64_t waited_ns = match->outlet.now_ns - peer->stage_ns;
    if (peer->stage == LTI_GREETED) {
        answer(match, peer);
    } else if ((peer->stage == LTI_CONNECTED && waited_ns > HELLO_NS) ||
               (peer->stage == LTI_WELCOMED && !peer->loaded && waited_ns > LOADING_NS)) {
        lt_fail("it took too long to load");
        throw_out(match, peer);
    } else if (peer->stage == LTI_DESYNCED && waited_ns >= lti_desync_patience_ns(&peer->desync)) {
        drop(match, peer);
    }
}

static void after_hearing(lt_match *match)
{
    lt_match_status *status = &match->status;
    lti_peer *peers = match->host->peers;
    status->machines = status->phase > LT_MATCH_LOADING;
    status->ping_ms = 0;
    int holders = 1; /* of seats */
    for (lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++) {
        look_after(match, peer);
        if (peer->stage == LTI_WELCOMED && peer->seats) {
            holders++;
            status->machines += peer->loaded;
            status->ping_ms = fmax(status->ping_ms, lti_channel_ping_ms(&peer->channel));
        }
    }
    status->machines_wanted =
        (int)lti_least(match->desc.machines, holders + lti_seats_free(&match->host->seats));
    status->watchers = count_watchers(match->host);
    lti_referee_rule(match);
}

/* The guest goes. The match goes on, unless that leaves the host with nobody to play against. */
static void open_desync(lt_match *match, lti_peer *peer)
{
    lti_host *host = match->host;
    peer->was_last_player = peer->seated;
    for (const lti_peer *other = host->peers; other < host->peers + LT_MAX_PEERS; other++)
        peer->was_last_player &= other == peer || !other->seated;
    bool leaves_files = host->desyncs++ == 0 || peer->was_last_player;
    set_stage(match, peer, LTI_DESYNCED);
    peer->desync = (lti_desync){ .timeline = match->play.timeline,
                                 .path = leaves_files ? match->desc.desync_path : NULL,
                                 .is_host = true };
    lti_desync_open(&peer->desync, &match->outlet, peer->channel.peer, peer->agreed_ticks,
                    peer->check_ticks);
    if (peer->was_last_player) {
        lt_fail("desync at or before tick %lld", (long long)peer->check_ticks - 1);
        lti_match_end(match, LT_MATCH_DESYNC);
    }
    lti_referee_unseat(match, peer);
}

static lti_packet head_for(const lt_match *match, const lti_peer *peer)
{
    bool in_lobby = match->status.phase <= LT_MATCH_WAITING;
    lti_packet head = { .parts = in_lobby ? LTI_PART_LOBBY : LTI_PART_TICKS,
                        .term = peer->term,
                        .ack = peer->stream.size,
                        .unconfirmed = match->play.covered[0] - lti_play_confirmed(&match->play),
                        .seated = peer->seated,
                        .first_tick = peer->first_tick,
                        .machines = match->status.machines,
                        .machines_wanted = match->status.machines_wanted };
    head.parts |= peer->known_term != peer->term ? LTI_PART_GRANT : 0;
    memcpy(head.ticks, match->play.covered, sizeof head.ticks);
    return head;
}

static void send_due(lt_match *match)
{
    if (match->status.phase >= LT_MATCH_ENDING)
        return;
    if (match->status.phase == LT_MATCH_PLAYING)
        lti_referee_keep_checks(match);
    lti_peer *peers = match->host->peers;
    for (lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++) {
        if (peer->stage == LTI_WELCOMED && !lti_referee_agrees(match, peer))
            open_desync(match, peer);
        if (peer->stage != LTI_WELCOMED || match->status.phase >= LT_MATCH_ENDING)
            continue;
        lti_urgency urgency = !peer->seats                          ? LTI_WATCHING
                              : !peer->seated                       ? LTI_IDLE
                              : peer->has_news                      ? LTI_FORWARD
                              : peer->sent_ticks < match->own_ticks ? LTI_TICKED
                                                                    : LTI_WAITING;
        if (lti_channel_send(&peer->channel, &match->outlet, head_for(match, peer),
                             &match->play.log, urgency)) {
            peer->has_news = false;
            peer->sent_ticks = match->own_ticks;
        }
    }
}

static void say_goodbye(lt_match *match)
{
    lti_play *play = &match->play;
    play->last_ticks = lti_least(play->last_ticks, lti_play_covered(play, LTI_ALL_SEATS));
    lti_peer *peers = match->host->peers;
    for (lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++) {
        if (peer->stage == LTI_WELCOMED)
            lti_channel_finish(&peer->channel, &match->outlet, head_for(match, peer), &play->log);
        if (peer->stage == LTI_NOBODY || peer->stage == LTI_DESYNCED)
            continue;
        lti_put_count(lti_compose(&match->outlet, LTI_END), (uint64_t)play->last_ticks);
        lti_post(&match->outlet, peer->channel.peer);
    }
}

static bool is_done(const lt_match *match)
{
    const lti_peer *peers = match->host->peers;
    bool late = match->outlet.now_ns - match->ending_ns > LTI_LINGER_NS;
    for (const lti_peer *peer = peers; peer < peers + LT_MAX_PEERS; peer++) {
        bool was_there = match->ending_ns - peer->channel.heard_ns < GONE_NS;
        if (peer->stage == LTI_DESYNCED || (peer->stage != LTI_NOBODY && was_there && !late))
            return false;
    }
    return true;
}

const lti_side lti_host_side = { .create = create,
                                 .destroy = destroy,
                                 .hear = hear,
                                 .after_hearing = after_hearing,
                                 .take_input = lti_referee_take_input,
                                 .send = send_due,
                                 .say_goodbye = say_goodbye,
                                 .is_done = is_done };
