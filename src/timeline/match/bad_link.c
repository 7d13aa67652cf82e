/* A transport that delays and loses what passes through it, both ways. */
#include <latido/math.h>
#include <latido/transport.h>

#include <string.h>

enum {
    MAX_HELD_BYTES = 64 << 20, /* past this, nothing is delayed any further */
    MAX_POLLED = 4096,
    MAX_MS = 10000,
    MAX_LOSS = 90
};

typedef enum parcel_kind {
    INCOMING,
    UNRELIABLE,
    RELIABLE,
    DROP,
    VOID /* its peer has gone */
} parcel_kind;

typedef struct parcel {
    struct parcel *next;
    int64_t due_ns;
    parcel_kind kind;
    lt_peer_event event;
    uint8_t bytes[];
} parcel;

/* One direction, in the order of arrival. */
typedef struct lane {
    parcel *first;
    int64_t ordered_ns[LT_MAX_PEERS]; /* when each peer's last reliable parcel is due */
} lane;

typedef struct bad_link {
    lt_transport inner;
    lt_bad_link link;
    lt_random random;
    int64_t now_ns;
    lane in, out;
    parcel *given; /* by the last poll */
    size_t held;
    bool dropped[LT_MAX_PEERS]; /* here, and not yet in the inner transport */
} bad_link;

static bool is_lost(bad_link *bad)
{
    return lt_random_float(&bad->random, 0, 100) < bad->link.loss_percent;
}

static bool hold(bad_link *bad, parcel_kind kind, lt_peer_event event, bool reliable)
{
    double ms =
        bad->link.round_trip_ms / 2 + bad->link.jitter_ms * lt_random_float(&bad->random, -1, 1);
    if (event.peer < 0 || event.peer >= LT_MAX_PEERS)
        return lt_fail("there is no peer %d", event.peer);
    while (is_lost(bad)) {
        if (!reliable)
            return true;
        ms += bad->link.round_trip_ms;
    }
    const void *bytes = event.type == LT_PEER_LOST ? event.reason : event.data;
    size_t size = !bytes ? 0 : event.type == LT_PEER_LOST ? strlen(event.reason) + 1 : event.size;
    parcel *made = lt_alloc(1, sizeof *made + size);
    if (!made)
        return false;
    *made = (parcel){ NULL, bad->now_ns + (int64_t)(fmax(ms, 0) * 1e6), kind, event };
    made->event.size = size;
    made->event.data = made->bytes;
    made->event.reason = event.type == LT_PEER_LOST && bytes ? (const char *)made->bytes : NULL;
    if (size > 0)
        memcpy(made->bytes, bytes, size);
    bad->held += sizeof *made + size;

    lane *way = kind == INCOMING ? &bad->in : &bad->out;
    int64_t *ordered_ns = &way->ordered_ns[event.peer];
    if (reliable)
        *ordered_ns = made->due_ns = made->due_ns > *ordered_ns ? made->due_ns : *ordered_ns;
    parcel **place = &way->first;
    while (*place && (*place)->due_ns <= made->due_ns)
        place = &(*place)->next;
    made->next = *place;
    *place = made;
    return true;
}

static parcel *take_due(bad_link *bad, lane *way, int64_t now_ns)
{
    parcel *first = way->first;
    if (!first || (first->due_ns > now_ns && bad->held < MAX_HELD_BYTES))
        return NULL;
    way->first = first->next;
    bad->held -= sizeof *first + first->event.size;
    return first;
}

static void pass_on(bad_link *bad, int64_t now_ns)
{
    const lt_transport *inner = &bad->inner;
    for (parcel *due; (due = take_due(bad, &bad->out, now_ns)); lt_free(due)) {
        if (due->kind == DROP) {
            inner->drop(inner->user, due->event.peer);
            bad->dropped[due->event.peer] = false;
        } else if (due->kind != VOID) {
            inner->send(inner->user, due->event.peer, due->bytes, due->event.size,
                        due->kind == RELIABLE);
        }
    }
    if (inner->flush)
        inner->flush(inner->user);
}

static void cancel(lane *way, int peer)
{
    for (parcel *each = way->first; each; each = each->next)
        each->kind = each->event.peer == peer ? VOID : each->kind;
}

/* A peer's number may be used again, so what was on its way to a lost one must not arrive. */
static void take_in(bad_link *bad)
{
    lt_peer_event event = { 0 };
    for (int count = 0; count < MAX_POLLED && bad->inner.poll(bad->inner.user, bad->now_ns, &event);
         count++, event = (lt_peer_event){ 0 }) {
        if (event.peer < 0 || event.peer >= LT_MAX_PEERS)
            continue;
        if (!bad->dropped[event.peer])
            hold(bad, INCOMING, event, !(event.type == LT_PEER_MESSAGE && event.unreliable));
        if (event.type == LT_PEER_LOST) {
            cancel(&bad->out, event.peer);
            bad->dropped[event.peer] = false;
        }
    }
}

static bool poll_link(void *user, int64_t now_ns, lt_peer_event *event)
{
    bad_link *bad = user;
    if (now_ns != bad->now_ns || !bad->given) {
        bad->now_ns = now_ns;
        pass_on(bad, now_ns);
        take_in(bad);
    }
    do {
        lt_free(bad->given);
        bad->given = take_due(bad, &bad->in, now_ns);
    } while (bad->given && bad->given->kind == VOID);
    if (bad->given)
        *event = bad->given->event;
    return bad->given;
}

static bool send_on_link(void *user, int peer, const void *data, size_t size, bool reliable)
{
    lt_peer_event event = { .type = LT_PEER_MESSAGE, .peer = peer, .data = data, .size = size };
    return hold(user, reliable ? RELIABLE : UNRELIABLE, event, reliable);
}

static void flush_link(void *user)
{
    bad_link *bad = user;
    pass_on(bad, bad->now_ns);
}

static void drop_peer(void *user, int peer)
{
    bad_link *bad = user;
    cancel(&bad->in, peer);
    if (hold(bad, DROP, (lt_peer_event){ .peer = peer }, true))
        bad->dropped[peer] = true;
}

static lt_traffic count_traffic(void *user)
{
    const bad_link *bad = user;
    return bad->inner.traffic ? bad->inner.traffic(bad->inner.user) : (lt_traffic){ 0 };
}

static void destroy_link(void *user)
{
    bad_link *bad = user;
    pass_on(bad, INT64_MAX);
    while (bad->in.first)
        lt_free(take_due(bad, &bad->in, INT64_MAX));
    if (bad->inner.destroy)
        bad->inner.destroy(bad->inner.user);
    lt_free(bad->given);
    lt_free(bad);
}

bool lt_transport_worsen(lt_transport *transport, const lt_bad_link *link)
{
    if (!(link->round_trip_ms >= 0 && link->round_trip_ms <= MAX_MS && link->jitter_ms >= 0 &&
          link->jitter_ms <= MAX_MS && link->loss_percent >= 0 && link->loss_percent <= MAX_LOSS))
        return lt_fail("a bad link adds 0 to %d ms of round trip and of jitter, and 0 to %d%% loss",
                       MAX_MS, MAX_LOSS);
    bad_link *bad = lt_alloc(1, sizeof *bad);
    if (!bad)
        return false;
    *bad = (bad_link){ .inner = *transport, .link = *link, .random = lt_random_seed(link->seed) };
    *transport = (lt_transport){ bad,       poll_link,     send_on_link, flush_link,
                                 drop_peer, count_traffic, destroy_link };
    return true;
}
