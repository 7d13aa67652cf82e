/* What the files that make links out of ENet share. */
#ifndef LATIDO_NET_WIRE_LINKS_ENET_H
#define LATIDO_NET_WIRE_LINKS_ENET_H

#include "allowance.h"
#include "bytes.h"
#include "door.h"
#include "links.h"
#include "rooms.h"

#include <enet/enet.h>

enum {
    REMEMBERED = 32, /* checksums, to count repeats */
    PUNCHES = 8      /* at once */
};

/* Ours of each of ENet's peers. */
typedef struct slot {
    lti_links *links; /* the way back from ENet's callback */
    int link;
    bool is_up, has_hung_up;
    int64_t heard_ns; /* 0 until a request to connect has been noticed */
    int queued;       /* messages that ENet still holds */
    lti_allowance steps;
    uint32_t recent[REMEMBERED];
} slot;

typedef struct dial {
    ENetAddress address;
    ENetAddress alias; /* a machine with several addresses may answer from another */
    int64_t until_ns, knocked_ns;
    lti_knock knock;
    lti_answer answer;
    bool has_answer, is_relay;
    ENetPeer *peer;
} dial;

typedef struct punch {
    ENetAddress address;
    int64_t until_ns, sent_ns;
} punch;

struct lti_links {
    ENetHost *host;
    slot *slots;
    lti_door door;
    int capacity;
    int queued, reads_left;
    size_t peers; /* that ENet has room for */
    dial dials[LTI_LINK_ACCEPTED];
    punch punches[PUNCHES];
    ENetPacket *lent; /* to the last event */
    int64_t now_ns, tended_ns;
    size_t checked; /* peers that have been checked for silence since they were last tended */
    lt_traffic traffic;
};

static inline ENetAddress to_enet(lti_address address)
{
    ENetAddress result = { .port = address.port };
    memcpy(&result.host, address.ip, sizeof address.ip);
    return result;
}

static inline lti_address from_enet(ENetAddress address)
{
    lti_address result = { .port = address.port };
    memcpy(result.ip, &address.host, sizeof result.ip);
    return result;
}

static inline bool same_address(ENetAddress a, ENetAddress b)
{
    return a.host == b.host && a.port == b.port;
}

static inline slot *slot_of(const ENetPeer *peer)
{
    return peer->data;
}

bool lti_enet_look_up(const lti_place *place, ENetAddress *address);

/* A datagram that is not ENet's, and no longer than a knock. */
void lti_links_send_bare(lti_links *links, ENetAddress to, const void *data, size_t size);

/* Call before ENet needs a free peer. */
void lti_links_fit_peers(lti_links *links);

/* Frees a peer's slot. Returns whether that is an event. */
bool lti_links_release(lti_links *links, ENetPeer *peer, lti_link_event *event);

/* Returns 1 for a datagram that ENet is not to see. */
int ENET_CALLBACK lti_links_intercept(ENetHost *host, ENetEvent *event);

void lti_links_tend_dials(lti_links *links);
bool lti_links_next_from_answer(lti_links *links, int link, lti_link_event *event);

#endif
