/* The transport at work: it greets whoever comes down a path, and gives each session a peer's
 * number. net.c sets it up. */
#ifndef LATIDO_NET_TRANSPORT_H
#define LATIDO_NET_TRANSPORT_H

#include "session.h"

enum {
    /* Every peer, and a greeting or a goodbye on every path. */
    LTI_MAX_SESSIONS = LT_MAX_PEERS + LTI_PATHS
};

/* What is at the end of a path. */
typedef struct lti_caller {
    lti_session *session;
    int64_t useful_ns; /* a host: when it last carried a session. A guest: when hello was sent */
    lti_allowance greetings;
} lti_caller;

typedef struct lti_net {
    lti_paths paths;
    lti_secrets secrets;
    lti_caller callers[LTI_PATHS];
    lti_session *sessions[LTI_MAX_SESSIONS];
    int session_count;
    int last_relayed; /* the session whose stream last had a turn at the relay's rate */

    int64_t timeout_ns, polled_ns, in_room_ns;
    bool has_polled, is_draining, is_closing, uses_relay;
    bool is_greeting; /* something has been queued that should not wait for the game's flush */
    int64_t refused;
    uint8_t plain[LTI_MAX_PACKET];
    char invite[LTI_INVITE_BYTES];
    char no_answer[LTI_MAX_HOST_NAME + 128];
} lti_net;

/* The struct may be half set up: destroy() frees what it has. */
lt_transport lti_net_transport(lti_net *self);

/* NULL for a transport of another kind. */
const lti_net *lti_net_of(const lt_transport *transport);

lti_session *lti_net_add_session(lti_net *self);
lti_session *lti_net_find_peer(const lti_net *self, int peer);

#endif
