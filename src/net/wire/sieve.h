/* Looks at a datagram before ENet does. ENet says nothing of what it drops, and has commands that
 * let a peer make it keep much memory; only those that our links use get through. */
#ifndef LATIDO_NET_WIRE_SIEVE_H
#define LATIDO_NET_WIRE_SIEVE_H

#include <enet/enet.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    LTI_MAX_AHEAD = 256 /* reliable messages that may wait behind a lost one */
};

typedef struct lti_datagram {
    ENetPeer *peer;  /* whose it is, or NULL for a request to connect */
    uint32_t ticket; /* of that request */
    uint32_t checksum;
    int acknowledgements;
    bool hangs_up;
} lti_datagram;

/* Whether what the host has just received is whole, and from whom it claims to be. It may
 * come out shorter. */
bool lti_sieve(ENetHost *host, lti_datagram *datagram);

#endif
