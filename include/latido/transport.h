/* How a match's machines reach each other. A transport carries messages, reliable or not, to and
 * from numbered peers. net.h makes one on UDP; fill in this struct to use Steam, a console's
 * network or a test's link instead.
 *
 * Guests talk only to the host, which is their peer 0. A transport must deliver a message whole or
 * not at all, and only from the peer that it names. No call may block. */
#ifndef LATIDO_TRANSPORT_H
#define LATIDO_TRANSPORT_H

#include <latido/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LT_MAX_PEERS = 32, /* are numbered from 0; a lost peer's number may be used again */
    LT_MAX_UNRELIABLE_BYTES = 1024, /* in a message */
    LT_MAX_RELIABLE_BYTES = 1 << 16
};

typedef enum lt_peer_event_type {
    LT_PEER_CONNECTED,
    LT_PEER_MESSAGE,
    LT_PEER_LOST /* also when a guest never got through to its host */
} lt_peer_event_type;

typedef struct lt_peer_event {
    lt_peer_event_type type;
    int peer;
    const void *data; /* a message's bytes, valid until the next poll */
    size_t size;
    const char *reason; /* why the peer was lost, in words for a player; valid as long */
    bool unreliable;    /* the message was sent so; only lt_transport_worsen needs to know */
} lt_peer_event;

/* Since the start, as on the wire: with every header. */
typedef struct lt_traffic {
    int64_t packets_sent, bytes_sent;
    int64_t packets_refused; /* cut short, repeated, forged or of another match */
} lt_traffic;

typedef struct lt_transport {
    void *user;

    /* Gives the next event, or false if there is none now. */
    bool (*poll)(void *user, int64_t now_ns, lt_peer_event *event);

    /* Copies a message. Reliable ones arrive once and in order; others may be lost or overtake. */
    bool (*send)(void *user, int peer, const void *data, size_t size, bool reliable);

    /* Puts what was sent on the wire now. May be NULL. */
    void (*flush)(void *user);

    /* Ends a connection once its reliable messages are out. It gives no further event here. */
    void (*drop)(void *user, int peer);

    /* May be NULL. */
    lt_traffic (*traffic)(void *user);

    /* Says goodbye to every peer, which may take a moment, and frees it all. May be NULL. */
    void (*destroy)(void *user);
} lt_transport;

/* What a bad connection adds. Each way gets half the round trip, give or take up to the jitter, and
 * loses that share of its messages. A reliable one that is lost comes a round trip later. */
typedef struct lt_bad_link {
    double round_trip_ms, jitter_ms; /* up to 10,000 */
    double loss_percent;             /* up to 90 */
    uint64_t seed;
} lt_bad_link;

/* Replaces a transport with one that passes through it and owns it. On failure nothing changes. */
LT_API bool lt_transport_worsen(lt_transport *transport, const lt_bad_link *link);

#ifdef __cplusplus
}
#endif

#endif
