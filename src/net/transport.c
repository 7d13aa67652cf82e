#include "transport.h"

#include "wire/bytes.h"

#include <latido/loop.h>

#include <sodium.h>

#define HELLO_NS (150 * LTI_MS)
#define GOODBYE_NS (1000 * LTI_MS)      /* that destroy waits at most */
#define LONGEST_STEP_NS (1000 * LTI_MS) /* a pause of our own is not the others' silence */

enum {
    GREETINGS_PER_SECOND = 10, /* on a path: more than one every HELLO_NS */
    GREETING_BURST = 100       /* what may have piled up while we were not polled */
};

lti_session *lti_net_find_peer(const lti_net *self, int peer)
{
    for (int i = 0; i < self->session_count && peer >= 0; i++)
        if (self->sessions[i]->peer == peer)
            return self->sessions[i];
    return NULL;
}

lti_session *lti_net_add_session(lti_net *self)
{
    lti_session *session =
        self->session_count < LTI_MAX_SESSIONS ? lti_session_create(&self->paths) : NULL;
    if (session)
        self->sessions[self->session_count++] = session;
    return session;
}

static void remove_session(lti_net *self, int index)
{
    lti_session *session = self->sessions[index];
    for (int path = 0; path < LTI_PATHS; path++)
        if (self->callers[path].session == session) {
            self->callers[path].session = NULL;
            if (self->paths.is_host)
                lti_paths_close(&self->paths, path);
        }
    lti_session_destroy(session);
    self->sessions[index] = self->sessions[--self->session_count];
}

/* A hello alone proves nothing, for it may be a copy. It gets a session but no number, and a path
 * has one session for as long as it lasts. */
static bool take_hello(lti_net *self, int path, const uint8_t *hello)
{
    lti_session *session = self->callers[path].session;
    for (int i = 0; !session && i < self->session_count; i++)
        if (memcmp(self->sessions[i]->seal.hello, hello, LTI_GREETING_BYTES) == 0)
            session = self->sessions[i];
    if (!session) {
        lti_seal seal;
        if (self->is_closing || !lti_seal_welcome(&seal, &self->secrets, hello))
            return false;
        session = lti_net_add_session(self);
        if (session)
            session->seal = seal;
        sodium_memzero(&seal, sizeof seal);
    }
    if (!session || memcmp(session->seal.hello, hello, LTI_GREETING_BYTES) != 0)
        return false;
    self->callers[path].session = session;
    lti_paths_send(&self->paths, path, session->seal.welcome, LTI_GREETING_BYTES, false);
    return true;
}

static bool take_welcome(lti_net *self, int path, const uint8_t *welcome)
{
    lti_session *session = self->session_count ? self->sessions[0] : NULL;
    if (!session || !lti_seal_welcomed(&session->seal, &self->secrets, welcome))
        return false;
    if (memcmp(session->seal.welcome, welcome, LTI_GREETING_BYTES) != 0) {
        /* The host has given us up, and takes us for someone new. */
        lti_session_lose(session, "the connection was lost");
        return true;
    }
    if (!self->callers[path].session) {
        self->callers[path].session = session;
        lti_session_attach(session, path);
    }
    return true;
}

static void give_number(lti_net *self, lti_session *session)
{
    int peer = 0;
    while (peer < LT_MAX_PEERS && lti_net_find_peer(self, peer))
        peer++;
    if (peer < LT_MAX_PEERS)
        session->peer = peer;
    else
        lti_session_leave(session, LTI_END_FULL);
}

static bool take_packet(lti_net *self, int path, const uint8_t *data, size_t size)
{
    if (size == LTI_GREETING_BYTES && data[0] == (self->paths.is_host ? LTI_HELLO : LTI_WELCOME)) {
        /* Too many end no connection, for anyone on the way can repeat one. */
        if (!lti_allowance_take(&self->callers[path].greetings, self->paths.now_ns, 1,
                                GREETINGS_PER_SECOND, GREETING_BURST))
            return false;
        self->is_greeting = true;
        return self->paths.is_host ? take_hello(self, path, data) : take_welcome(self, path, data);
    }
    lti_session *session = self->callers[path].session;
    if (!session)
        return false;
    bool was_greeting = session->state == LTI_SESSION_GREETING;
    if (!lti_session_receive(session, path, data, size, self->plain))
        return false;
    if (was_greeting && self->paths.is_host)
        give_number(self, session);
    self->is_greeting |= was_greeting;
    return true;
}

static void reset_path(lti_net *self, int path)
{
    lti_session *session = self->callers[path].session;
    if (session)
        lti_session_detach(session, path);
    /* A stranger who keeps calling leaves no sessions behind. */
    if (session && self->paths.is_host && session->state == LTI_SESSION_GREETING)
        lti_session_lose(session, NULL);
    int64_t now_ns = self->paths.now_ns;
    self->callers[path] =
        (lti_caller){ .useful_ns = self->paths.is_host ? now_ns : now_ns - HELLO_NS };
}

static void tend_host(lti_net *self)
{
    int64_t now_ns = self->paths.now_ns;
    if (self->paths.in_room)
        self->in_room_ns = now_ns;
    for (int path = 0; path < LTI_PATHS; path++) {
        lti_caller *its = &self->callers[path];
        if (its->session && (its->session->direct == path || its->session->relayed == path)) {
            its->useful_ns = now_ns;
        } else if (self->paths.is_open[path] && now_ns - its->useful_ns > self->timeout_ns) {
            reset_path(self, path);
            lti_paths_close(&self->paths, path);
        }
    }
}

static void tend_guest(lti_net *self, lti_session *session)
{
    const lti_paths *paths = &self->paths;
    if (session->state == LTI_SESSION_GREETING && paths->refusal &&
        (paths->is_final || paths->now_ns - session->heard_ns > self->timeout_ns / 2))
        lti_session_lose(session, paths->refusal);
    for (int path = 0; path < LTI_PATHS && session->state <= LTI_SESSION_LEAVING; path++) {
        lti_caller *its = &self->callers[path];
        if (paths->is_open[path] && !its->session && paths->now_ns - its->useful_ns >= HELLO_NS) {
            its->useful_ns = paths->now_ns;
            lti_paths_send(&self->paths, path, session->seal.hello, LTI_GREETING_BYTES, false);
            self->is_greeting = true;
        }
    }
}

static void time_out(lti_net *self, lti_session *session)
{
    int64_t now_ns = self->paths.now_ns;
    /* One who is told goodbye cannot stay on by not taking it. */
    bool is_stuck =
        session->state == LTI_SESSION_LEAVING && now_ns - session->ended_ns > 3 * self->timeout_ns;
    if (is_stuck || now_ns - session->heard_ns > self->timeout_ns) {
        lti_session_lose(session, session->state != LTI_SESSION_GREETING ? "the connection was lost"
                                  : self->paths.in_room ? "there was no answer from the host"
                                                        : self->no_answer);
    }
}

/* A piece each in turn, so that a long stream does not keep the relay's rate from the others. */
static void send_streams(lti_net *self)
{
    for (int idle = 0, at = self->last_relayed; idle < self->session_count;) {
        at = (at + 1) % self->session_count;
        bool sent = lti_session_send_piece(self->sessions[at]);
        if (sent && self->sessions[at]->in_use >= LTI_FIRST_RELAYED)
            self->last_relayed = at;
        idle = sent ? 0 : idle + 1;
    }
}

static void tend(lti_net *self)
{
    for (int i = self->session_count - 1; i >= 0; i--) {
        lti_session *session = self->sessions[i];
        time_out(self, session);
        lti_session_tend(session, false);
        if (session->state == LTI_SESSION_OVER && session->peer < 0)
            remove_session(self, i);
    }
    send_streams(self);
    if (self->paths.is_host)
        tend_host(self);
    else if (self->session_count)
        tend_guest(self, self->sessions[0]);
    if (self->is_greeting)
        lti_links_flush(self->paths.links);
    self->is_greeting = false;
}

static bool next_session_event(lti_net *self, lt_peer_event *event)
{
    for (int i = 0; i < self->session_count; i++)
        if (lti_session_next_event(self->sessions[i], event))
            return true;
    return false;
}

static void advance(lti_net *self, int64_t step_ns)
{
    step_ns = step_ns < 0 ? 0 : step_ns > LONGEST_STEP_NS ? LONGEST_STEP_NS : step_ns;
    lti_paths_pump(&self->paths, self->paths.now_ns + step_ns);
    self->is_draining = true;
}

static bool drain(lti_net *self, lt_peer_event *event)
{
    while (!next_session_event(self, event)) {
        lti_path_event path;
        if (!lti_paths_next(&self->paths, &path)) {
            tend(self);
            return self->is_draining = next_session_event(self, event);
        }
        if (path.type != LTI_PATH_DATA)
            reset_path(self, path.path);
        else if (!take_packet(self, path.path, path.data, path.size))
            self->refused++;
    }
    return true;
}

static bool poll_net(void *user, int64_t now_ns, lt_peer_event *event)
{
    lti_net *self = user;
    if (!self->paths.is_host && self->session_count == 0)
        return false; /* it is over, and dials no more */
    if (!self->is_draining) {
        advance(self, self->has_polled ? now_ns - self->polled_ns : 0);
        self->has_polled = true;
        self->polled_ns = now_ns;
    }
    return drain(self, event);
}

static bool send_message(void *user, int peer, const void *data, size_t size, bool reliable)
{
    int limit = reliable ? LT_MAX_RELIABLE_BYTES : LT_MAX_UNRELIABLE_BYTES;
    if (size > (size_t)limit)
        return lt_fail("a message of that kind has at most %d bytes", limit);
    lti_session *session = lti_net_find_peer(user, peer);
    if (!session || session->state != LTI_SESSION_OPEN)
        return lt_fail("peer %d is not connected", peer);
    return lti_session_send(session, data, size, reliable);
}

static void flush(void *user)
{
    lti_net *self = user;
    for (int i = 0; i < self->session_count; i++)
        lti_session_tend(self->sessions[i], true);
    send_streams(self);
    lti_links_flush(self->paths.links);
}

static void drop(void *user, int peer)
{
    lti_session *session = lti_net_find_peer(user, peer);
    if (session)
        lti_session_leave(session, LTI_END_LEFT);
}

static lt_traffic traffic(void *user)
{
    const lti_net *self = user;
    lt_traffic result = lti_links_traffic(self->paths.links);
    result.packets_refused += self->refused + self->paths.refused;
    return result;
}

static bool is_saying_goodbye(const lti_net *self)
{
    for (int i = 0; i < self->session_count; i++)
        if (self->sessions[i]->state == LTI_SESSION_LEAVING)
            return true;
    return false;
}

static void say_goodbye(lti_net *self)
{
    self->is_closing = true;
    for (int i = 0; i < self->session_count; i++)
        lti_session_leave(self->sessions[i], LTI_END_LEFT);
    int64_t began_ns = lt_now_ns(), last_ns = began_ns;
    flush(self);
    while (is_saying_goodbye(self) && last_ns - began_ns < GOODBYE_NS &&
           lti_links_wait(self->paths.links, 5)) {
        int64_t now_ns = lt_now_ns();
        lt_peer_event none;
        advance(self, now_ns - last_ns);
        drain(self, &none);
        flush(self);
        last_ns = now_ns;
    }
}

static void destroy(void *user)
{
    lti_net *self = user;
    if (!self)
        return;
    if (self->paths.links)
        say_goodbye(self);
    for (int i = 0; i < self->session_count; i++)
        lti_session_destroy(self->sessions[i]);
    lti_links_destroy(self->paths.links);
    sodium_memzero(self, sizeof *self);
    lt_free(self);
}

lt_transport lti_net_transport(lti_net *self)
{
    return (lt_transport){ self, poll_net, send_message, flush, drop, traffic, destroy };
}

const lti_net *lti_net_of(const lt_transport *transport)
{
    return transport->poll == poll_net ? transport->user : NULL;
}
