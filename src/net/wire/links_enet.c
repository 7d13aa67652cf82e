#include "links_enet.h"

#include "system.h"

#include <sodium.h>

#define TEND_NS (20 * LTI_MS)
#define CONNECT_NS (5000 * LTI_MS) /* for ENet's handshake */
#define FORGET_NS (30000 * LTI_MS) /* of silence, after which a link ends */

enum {
    MTU = 1200,
    UDP_IP_BYTES = 28,
    DIAL_PING_MS = 1000,     /* also keeps routers' mappings */
    ACCEPTED_PING_MS = 5000, /* only measures the round trip */
    MAX_RESEND_MS = 500,
    MAX_READS = 2048,   /* in a round, so that a flood cannot hold up a frame */
    MAX_QUEUED = 2560,  /* messages for one link: a full window for every peer */
    ALL_QUEUED = 50000, /* for all links, past which each may have only a few */
    FEW_QUEUED = 64
};

bool lti_enet_look_up(const lti_place *place, ENetAddress *address)
{
    *address = (ENetAddress){ .port = place->port };
    return !place->name[0] || enet_address_set_host(address, place->name) == 0 ||
           lt_fail("no machine called \"%s\" was found", place->name);
}

static ENetPeer *peer_of(const lti_links *links, int link)
{
    ENetPeer *peer = link < LTI_LINK_ACCEPTED ? links->dials[link].peer
                                              : &links->host->peers[link - LTI_LINK_ACCEPTED];
    return peer && slot_of(peer)->is_up ? peer : NULL;
}

void lti_links_send_bare(lti_links *links, ENetAddress to, const void *data, size_t size)
{
    uint8_t copy[sizeof(lti_knock)];
    ENetBuffer buffer = { .data = memcpy(copy, data, size), .dataLength = size };
    if (enet_socket_send(links->host->socket, &to, &buffer, 1) > 0) {
        links->traffic.packets_sent++;
        links->traffic.bytes_sent += (int64_t)size + UDP_IP_BYTES;
    }
}

/* ENet walks through all its peers several times in a service, so it is shown only those in use
 * and one more. It takes the first that is free. */
void lti_links_fit_peers(lti_links *links)
{
    ENetHost *host = links->host;
    size_t count = host->peerCount;
    while (count > 0 && host->peers[count - 1].state == ENET_PEER_STATE_DISCONNECTED)
        count--;
    host->peerCount = count < links->peers ? count + 1 : count;
}

bool lti_links_have_udp(void)
{
    return true;
}

void lti_links_page(char *url, size_t capacity)
{
    memset(url, 0, capacity);
}

static bool open_socket(lti_links *links, const lti_place *listen)
{
    ENetAddress address = { 0 };
    if (listen && !lti_enet_look_up(listen, &address))
        return false;
    /* Bound here, because enet_host_create would lose the cause of a failure. */
    ENetHost *host = links->host = enet_host_create(NULL, links->peers, 1, 0, 0);
    if (!host || enet_socket_bind(host->socket, &address) != 0 ||
        enet_socket_get_address(host->socket, &host->address) != 0) {
        const char *cause = lti_socket_failure();
        return lt_fail("cannot listen on UDP port %s%s%u: %s", address.host ? listen->name : "",
                       address.host ? ":" : "", address.port, cause);
    }
    host->mtu = MTU;
    host->checksum = enet_crc32; /* or it would acknowledge what has been damaged */
    host->intercept = lti_links_intercept;
    if (links->door.is_relay)
        enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 8 << 20);
    for (size_t i = 0; i < links->peers; i++) {
        links->slots[i] = (slot){ .links = links, .link = LTI_LINK_ACCEPTED + (int)i };
        host->peers[i].data = &links->slots[i];
        host->peers[i].mtu = MTU;
    }
    lti_links_fit_peers(links);
    return true;
}

lti_links *lti_links_create(const lti_links_desc *desc)
{
    lti_links *links = lt_alloc(1, sizeof *links);
    if (!links)
        return NULL;
    if (sodium_init() < 0 || enet_initialize() != 0) {
        lt_fail("the network could not be started");
        lt_free(links);
        return NULL;
    }
    links->door = lti_door_make(desc->door_key);
    links->capacity = desc->listen ? desc->capacity : 0;
    links->peers = (size_t)links->capacity + LTI_LINK_ACCEPTED;
    links->slots = lt_alloc(links->peers, sizeof *links->slots);
    if (!links->slots || !open_socket(links, desc->listen)) {
        lti_links_destroy(links);
        return NULL;
    }
    return links;
}

void lti_links_destroy(lti_links *links)
{
    if (!links)
        return;
    if (links->host) {
        enet_host_flush(links->host);
        for (size_t i = 0; i < links->host->peerCount; i++)
            enet_peer_disconnect_now(&links->host->peers[i], 0);
        enet_host_destroy(links->host);
    }
    enet_packet_destroy(links->lent);
    enet_deinitialize();
    lt_free(links->slots);
    lt_free(links);
}

lti_address lti_links_address(const lti_links *links)
{
    lti_address address = from_enet(links->host->address);
    if (links->host->address.host == ENET_HOST_ANY && !lti_own_ip(address.ip))
        address = (lti_address){ { 127, 0, 0, 1 }, address.port };
    return address;
}

/* ENet doubles its wait after every loss, without end, and takes a peer's pause for a long round
 * trip. On a bad link a message would then be many seconds late. */
static void hurry_resends(ENetPeer *peer)
{
    enet_uint32 limit = peer->roundTripTime + 4 * peer->roundTripTimeVariance + 50;
    if (limit > MAX_RESEND_MS)
        limit = MAX_RESEND_MS;
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator i = enet_list_begin(sent); i != enet_list_end(sent); i = i->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)i;
        if (command->roundTripTimeout > limit)
            command->roundTripTimeout = limit;
    }
    peer->nextTimeout = peer->host->serviceTime;
}

static void configure(ENetPeer *peer, enet_uint32 ping_ms)
{
    /* Silence is judged here, on the caller's clock, so ENet's own limits are put out of reach. */
    const enet_uint32 day_ms = 24 * 60 * 60 * 1000;
    enet_peer_timeout(peer, 0, day_ms, day_ms);
    enet_peer_ping_interval(peer, ping_ms);
    peer->packetThrottleDeceleration = 0; /* the throttle drops input when the round trip grows */
}

static void tend(lti_links *links)
{
    links->tended_ns = links->now_ns;
    links->checked = 0;
    lti_links_fit_peers(links);
    for (size_t i = 0; i < links->host->peerCount; i++)
        hurry_resends(&links->host->peers[i]);
    lti_links_tend_dials(links);
}

static void count_traffic(lti_links *links)
{
    ENetHost *host = links->host;
    links->traffic.packets_sent += host->totalSentPackets;
    links->traffic.bytes_sent +=
        host->totalSentData + (int64_t)host->totalSentPackets * UDP_IP_BYTES;
    host->totalSentPackets = host->totalSentData = 0;
}

void lti_links_pump(lti_links *links, int64_t now_ns)
{
    links->now_ns = now_ns;
    links->reads_left = MAX_READS;
    if (now_ns - links->tended_ns >= TEND_NS)
        tend(links);
}

static bool service(lti_links *links, ENetEvent *event)
{
    ENetHost *host = links->host;
    if (enet_host_check_events(host, event) > 0)
        return true;
    while (links->reads_left > 0) {
        host->totalReceivedPackets = 0;
        int result = enet_host_service(host, event, 0);
        count_traffic(links);
        /* ENet stops reading at a new connection, and at a datagram that is empty or too long. */
        enet_uint32 ready = ENET_SOCKET_WAIT_RECEIVE;
        bool has_more = enet_socket_wait(host->socket, &ready, 0) == 0 && ready;
        links->reads_left = has_more ? links->reads_left - (int)host->totalReceivedPackets - 1 : 0;
        if (result > 0)
            return true;
    }
    return false;
}

bool lti_links_release(lti_links *links, ENetPeer *peer, lti_link_event *event)
{
    slot *its = slot_of(peer);
    bool was_up = its->is_up;
    *event = (lti_link_event){ .type = LTI_LINK_DOWN, .link = its->link };
    if (its->link < LTI_LINK_ACCEPTED)
        links->dials[its->link].peer = NULL;
    enet_peer_reset(peer);
    *its = (slot){ .links = links, .link = LTI_LINK_ACCEPTED + peer->incomingPeerID };
    return was_up;
}

static bool next_from_enet(lti_links *links, lti_link_event *event)
{
    ENetEvent happened;
    while (service(links, &happened)) {
        slot *its = slot_of(happened.peer);
        bool is_dial = its->link < LTI_LINK_ACCEPTED;
        *event = (lti_link_event){ .link = its->link };
        if (happened.type == ENET_EVENT_TYPE_CONNECT) {
            its->is_up = true;
            configure(happened.peer, is_dial ? DIAL_PING_MS : ACCEPTED_PING_MS);
            event->type = LTI_LINK_UP;
            event->address = from_enet(happened.peer->address);
            event->is_relay = is_dial && links->dials[its->link].is_relay;
            return true;
        }
        if (happened.type == ENET_EVENT_TYPE_RECEIVE) {
            links->lent = happened.packet;
            event->type = LTI_LINK_DATA;
            event->data = happened.packet->data;
            event->size = happened.packet->dataLength;
            return true;
        }
        if (lti_links_release(links, happened.peer, event))
            return true;
    }
    return false;
}

static bool next_from_silence(lti_links *links, lti_link_event *event)
{
    while (links->checked < links->host->peerCount) {
        ENetPeer *peer = &links->host->peers[links->checked++];
        slot *its = slot_of(peer);
        bool is_free = peer->state == ENET_PEER_STATE_DISCONNECTED;
        if (!is_free && !its->heard_ns)
            its->heard_ns = links->now_ns;
        /* ENet may have reset a peer without a word. */
        bool is_over = is_free || its->has_hung_up ||
                       links->now_ns - its->heard_ns > (its->is_up ? FORGET_NS : CONNECT_NS);
        if (its->heard_ns && is_over && lti_links_release(links, peer, event))
            return true;
    }
    return false;
}

bool lti_links_next(lti_links *links, lti_link_event *event)
{
    enet_packet_destroy(links->lent);
    links->lent = NULL;
    return next_from_enet(links, event) || next_from_silence(links, event) ||
           lti_links_next_from_answer(links, LTI_LINK_MAIN, event) ||
           lti_links_next_from_answer(links, LTI_LINK_PUNCHED, event);
}

static void ENET_CALLBACK note_freed(ENetPacket *packet)
{
    slot *its = packet->userData;
    its->queued--;
    its->links->queued--;
}

bool lti_links_send(lti_links *links, int link, const uint8_t *data, size_t size, bool reliable)
{
    ENetPeer *peer = peer_of(links, link);
    if (!peer || slot_of(peer)->queued >= (links->queued < ALL_QUEUED ? MAX_QUEUED : FEW_QUEUED))
        return false;
    ENetPacket *packet = enet_packet_create(
        data, size, reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet)
        return false;
    packet->userData = slot_of(peer);
    packet->freeCallback = note_freed;
    slot_of(peer)->queued++;
    links->queued++;
    if (enet_peer_send(peer, 0, packet) == 0)
        return true;
    enet_packet_destroy(packet);
    return false;
}

void lti_links_flush(lti_links *links)
{
    enet_host_flush(links->host);
    count_traffic(links);
}

void lti_links_close(lti_links *links, int link)
{
    ENetPeer *peer = peer_of(links, link);
    if (!peer)
        return;
    lti_link_event unheard;
    enet_host_flush(links->host);
    enet_peer_disconnect_now(peer, 0);
    lti_links_release(links, peer, &unheard);
}

bool lti_links_wait(lti_links *links, int milliseconds)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    return enet_socket_wait(links->host->socket, &condition, (enet_uint32)milliseconds) == 0;
}

lt_traffic lti_links_traffic(const lti_links *links)
{
    return links->traffic;
}

intptr_t lti_links_socket(const lti_links *links)
{
    return (intptr_t)links->host->socket;
}
