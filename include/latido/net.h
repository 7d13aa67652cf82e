/* The transport that Latido brings: ENet over UDP, or a WebSocket in a browser, with every message
 * sealed by libsodium. It is the library latido::net, which needs no SDL.
 *
 * A host makes an invite, ADDRESS:PORT/CODE, where the address is its own or a relay's. The code is
 * 80 random bits. Without it nobody can join, read, alter or replay anything; whoever has it is
 * trusted as a guest. docs/relay.md gives the protocol and the limits.
 *
 * A transport works only while it is polled. End it with its own destroy(). */
#ifndef LATIDO_NET_H
#define LATIDO_NET_H

#include <latido/transport.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lt_net_desc {
    /* For a host: ADDRESS:PORT of a `latido relay` that the invite leads through. A browser can
     * host in no other way. */
    const char *relay;

    /* For a host with a relay: the URL of the game's web build, to make the invite a link to it.
     * In a browser it is the page itself by default. */
    const char *page;

    /* Stays on the relay, so that the other players do not learn this machine's address. */
    bool relay_only;

    double timeout_seconds; /* a peer that is silent for so long is lost; 0 is 10 */
} lt_net_desc;

/* Listens on "[ADDRESS:]PORT". Port 0 picks a free one. With no address it listens on all, and the
 * invite names this machine as its own network knows it. desc may be NULL.
 *
 * This and lt_net_join wait only to look up a name. In a build without ENet or libsodium they fail,
 * and say so. */
LT_API bool lt_net_host(const char *address, const lt_net_desc *desc, lt_transport *transport);

/* Starts to connect, and fails only if the invite is no invite or its name is unknown. Polling
 * then gives LT_PEER_CONNECTED, or LT_PEER_LOST with a reason such as a wrong code or no answer.
 * An invite may be a link; case, white space and the code's hyphens do not matter. */
LT_API bool lt_net_join(const char *invite, const lt_net_desc *desc, lt_transport *transport);

/* The rest take a transport that one of those two made, or a copy of it. */

/* The invite to this match, valid as long as the transport. */
LT_API const char *lt_net_invite(const lt_transport *transport);

/* Why a host's invite does not work just now, in words for a player: its relay does not answer, or
 * has refused it. NULL if all is well. The host keeps trying. */
LT_API const char *lt_net_problem(const lt_transport *transport);

/* Whether messages to that peer go through the relay just now. */
LT_API bool lt_net_relayed(const lt_transport *transport, int peer);

#ifdef __cplusplus
}
#endif

#endif
