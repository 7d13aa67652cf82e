#include "session.h"

#include "wire/bytes.h"

#include <sodium.h>

#define STATUS_NS (500 * LTI_MS)
#define EAGER_STATUS_NS (100 * LTI_MS) /* while much waits on it */
#define SLACK_NS (100 * LTI_MS)        /* that a status waits for a packet to share */
#define PROBE_NS (250 * LTI_MS)        /* on a direct path that is not in use */
#define DIRECT_NS (1200 * LTI_MS)      /* of silence, after which the direct path is doubted */
#define PATIENCE_NS (3000 * LTI_MS)    /* without progress, before the stream is sent again */
#define LINGER_NS (1000 * LTI_MS)

enum {
    STATUS_BYTES = 5, /* how much of the stream has come, and whether the direct path is heard */
    MAX_INTRODUCTIONS = 8, /* for a relay may name any address */
    PACKETS_PER_SECOND = 1000,
    PACKET_BURST = 10000 /* what may have piled up while we were not polled */
};

_Static_assert(LTI_MAX_PIECE + LTI_SEAL_BYTES <= LTI_MAX_PACKET, "a piece fits a packet");

lti_session *lti_session_create(lti_paths *paths)
{
    lti_session *session = lt_alloc(1, sizeof *session);
    if (session)
        *session = (lti_session){ .paths = paths,
                                  .peer = -1,
                                  .direct = LTI_NO_PATH,
                                  .relayed = LTI_NO_PATH,
                                  .in_use = LTI_NO_PATH,
                                  .heard_ns = paths->now_ns,
                                  .heard_directly_ns = paths->now_ns - DIRECT_NS,
                                  .patience_ns = PATIENCE_NS };
    return session;
}

void lti_session_destroy(lti_session *session)
{
    if (!session)
        return;
    lti_stream_free(&session->stream);
    sodium_memzero(session, sizeof *session);
    lt_free(session);
}

static int64_t since(const lti_session *session, int64_t then_ns)
{
    return session->paths->now_ns - then_ns;
}

static void send_sealed(lti_session *session, int path, lti_packet_kind kind, const uint8_t *plain,
                        size_t size, bool reliable)
{
    uint8_t packet[LTI_MAX_PACKET];
    if (path != LTI_NO_PATH && lti_seal_close(&session->seal, kind, plain, size, packet))
        lti_paths_send(session->paths, path, packet, size + LTI_SEAL_BYTES, reliable);
}

static bool hears_directly(const lti_session *session)
{
    return session->direct != LTI_NO_PATH && since(session, session->heard_directly_ns) < DIRECT_NS;
}

static void send_status(lti_session *session, int path)
{
    uint8_t status[STATUS_BYTES];
    lti_store_u32(status, session->stream.received);
    status[4] = hears_directly(session);
    send_sealed(session, path, LTI_STATUS, status, sizeof status, false);
    if (path == session->in_use) {
        session->status_ns = session->paths->now_ns;
        session->told = session->stream.received;
    }
}

static void go_back(lti_session *session)
{
    lti_stream_go_back(&session->stream);
    session->progress_ns = session->paths->now_ns;
}

static void choose_path(lti_session *session)
{
    bool direct_works = hears_directly(session) && session->is_heard_directly;
    int path = direct_works || session->relayed == LTI_NO_PATH ? session->direct : session->relayed;
    if (path != session->in_use) {
        session->in_use = path;
        go_back(session);
    }
}

void lti_session_attach(lti_session *session, int path)
{
    int *known = path < LTI_FIRST_RELAYED ? &session->direct : &session->relayed;
    if (*known == path)
        return;
    *known = path;
    choose_path(session);
    send_status(session, path);
    if (path >= LTI_FIRST_RELAYED && !hears_directly(session) &&
        session->introductions < MAX_INTRODUCTIONS) {
        session->introductions++;
        lti_paths_go_direct(session->paths, path);
    }
}

void lti_session_detach(lti_session *session, int path)
{
    if (session->direct == path)
        session->direct = LTI_NO_PATH;
    if (session->relayed == path)
        session->relayed = LTI_NO_PATH;
    choose_path(session);
}

static void end(lti_session *session, lti_session_state state, const char *reason)
{
    if (session->state <= LTI_SESSION_OPEN)
        session->loss = reason;
    session->state = state;
    session->ended_ns = session->paths->now_ns;
    session->loose = NULL;
}

void lti_session_lose(lti_session *session, const char *reason)
{
    end(session, LTI_SESSION_OVER, reason);
}

void lti_session_leave(lti_session *session, uint32_t why)
{
    if (session->state <= LTI_SESSION_OPEN) {
        bool can_say = session->seal.has_keys && lti_stream_write(&session->stream, why, NULL, 0);
        end(session, can_say ? LTI_SESSION_LEAVING : LTI_SESSION_OVER, NULL);
    }
    session->peer = -1;
}

bool lti_session_take(lti_session *session, lti_packet_kind kind, const uint8_t *plain, size_t size)
{
    int64_t now_ns = session->paths->now_ns;
    uint32_t received = session->stream.received;
    if (kind == LTI_STATUS && size == STATUS_BYTES) {
        if (lti_stream_acknowledge(&session->stream, lti_load_u32(plain))) {
            session->progress_ns = now_ns;
            session->patience_ns = PATIENCE_NS;
        }
        session->is_heard_directly = plain[4];
    } else if (kind == LTI_PIECE && size <= LTI_MAX_PIECE) {
        if (session->state <= LTI_SESSION_LEAVING)
            lti_stream_take_piece(&session->stream, plain, size);
    } else if (kind != LTI_LOOSE || size > LT_MAX_UNRELIABLE_BYTES) {
        lti_session_lose(session, "the other machine sent what the protocol does not allow");
        return false;
    } else if (session->state <= LTI_SESSION_OPEN) {
        session->loose = plain;
        session->loose_size = size;
    }
    /* The stream may run as fast as the link: what it delivers is the game's to limit. */
    if (session->stream.received - received == LTI_MAX_PIECE - 4 ||
        lti_allowance_take(&session->allowance, now_ns, 1, PACKETS_PER_SECOND, PACKET_BURST))
        return true;
    lti_session_lose(session, "the other machine sent too many messages");
    return false;
}

bool lti_session_receive(lti_session *session, int path, const uint8_t *packet, size_t size,
                         uint8_t plain[LTI_MAX_PACKET])
{
    if (session->state == LTI_SESSION_OVER || !lti_seal_open(&session->seal, packet, size, plain))
        return false;
    session->heard_ns = session->paths->now_ns;
    if (path < LTI_FIRST_RELAYED)
        session->heard_directly_ns = session->heard_ns;
    if (session->state == LTI_SESSION_GREETING) {
        session->state = LTI_SESSION_OPEN;
        session->is_new = true;
    }
    /* A straggler on a path that has been replaced does not bring that back. */
    int known = path < LTI_FIRST_RELAYED ? session->direct : session->relayed;
    if (known == LTI_NO_PATH || lti_load_u32(packet + 1) == session->seal.newest)
        lti_session_attach(session, path);
    return lti_session_take(session, packet[0], plain, size - LTI_SEAL_BYTES);
}

static void hear_goodbye(lti_session *session, uint32_t why)
{
    if (why != LTI_END_LEFT && why != LTI_END_FULL) {
        lti_session_lose(session, "the other machine sent too large a message");
        return;
    }
    const char *reason = session->paths->is_host ? "the guest has left"
                         : why == LTI_END_FULL   ? lti_room_refusal_text(LTI_ROOM_FULL)
                                                 : "the host has ended the connection";
    end(session, LTI_SESSION_LEFT, reason);
    send_status(session, session->in_use);
    lti_links_flush(session->paths->links);
}

bool lti_session_next_event(lti_session *session, lt_peer_event *event)
{
    *event = (lt_peer_event){ .type = LT_PEER_MESSAGE, .peer = session->peer };
    bool is_known = session->peer >= 0;
    if (is_known && session->is_new) {
        session->is_new = false;
        event->type = LT_PEER_CONNECTED;
        return true;
    }
    if (is_known && session->loose) {
        event->data = session->loose;
        event->size = session->loose_size;
        event->unreliable = true;
        session->loose = NULL;
        return true;
    }
    uint32_t head;
    const uint8_t *data;
    while (session->state <= LTI_SESSION_LEAVING &&
           lti_stream_read(&session->stream, &head, &data)) {
        if (head > LT_MAX_RELIABLE_BYTES) {
            hear_goodbye(session, head);
        } else if (is_known) {
            event->data = data;
            event->size = head;
            return true;
        }
    }
    if (!is_known || !session->loss)
        return false;
    event->type = LT_PEER_LOST;
    event->reason = session->loss;
    session->peer = -1;
    return true;
}

bool lti_session_send(lti_session *session, const void *data, size_t size, bool reliable)
{
    if (!reliable) {
        send_sealed(session, session->in_use, LTI_LOOSE, size ? data : "", size, false);
        return true;
    }
    if (lti_stream_is_delivered(&session->stream))
        session->progress_ns = session->paths->now_ns;
    if (lti_stream_write(&session->stream, (uint32_t)size, data, size))
        return true;
    lti_session_lose(session, "the connection is too slow for what has to be sent");
    return false;
}

bool lti_session_send_piece(lti_session *session)
{
    if (session->state > LTI_SESSION_LEAVING ||
        !lti_paths_have_room(session->paths, session->in_use))
        return false;
    uint8_t piece[LTI_MAX_PIECE];
    size_t size = lti_stream_next_piece(&session->stream, piece);
    if (size > 0)
        send_sealed(session, session->in_use, LTI_PIECE, piece, size, true);
    return size > 0;
}

/* A link that is up loses nothing, but one may have broken beyond the relay. */
static void watch_progress(lti_session *session)
{
    if (!lti_stream_is_delivered(&session->stream) &&
        since(session, session->progress_ns) > session->patience_ns) {
        session->patience_ns *= 2;
        go_back(session);
    }
}

void lti_session_tend(lti_session *session, bool flushing)
{
    lti_session_state state = session->state;
    if ((state == LTI_SESSION_LEAVING && lti_stream_is_delivered(&session->stream)) ||
        (state == LTI_SESSION_LEFT && since(session, session->ended_ns) > LINGER_NS))
        session->state = LTI_SESSION_OVER;
    if (session->state == LTI_SESSION_OVER)
        return;

    choose_path(session);
    if (state != LTI_SESSION_LEFT)
        watch_progress(session);

    int64_t period_ns = state != LTI_SESSION_OPEN ? EAGER_STATUS_NS
                        : flushing                ? STATUS_NS
                                                  : STATUS_NS + SLACK_NS;
    if (since(session, session->status_ns) >= period_ns ||
        session->stream.received - session->told >= LTI_STREAM_WINDOW / 8)
        send_status(session, session->in_use);
    if (session->direct != session->in_use && since(session, session->probe_ns) >= PROBE_NS) {
        session->probe_ns = session->paths->now_ns;
        send_status(session, session->direct);
    }
}
