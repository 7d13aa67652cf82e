#include "links.h"

#include "bytes.h"
#include "door.h"
#include "rooms.h"
#include "sieve.h"
#include "system.h"

#include <sodium.h>

#define TEND_NS (20 * LTI_MS)
#define KNOCK_NS (200 * LTI_MS)
#define DOUBT_NS (1500 * LTI_MS)   /* of silence, after which a dial asks if it is still known */
#define CONNECT_NS (5000 * LTI_MS) /* for ENet's handshake */
#define PUNCH_NS (8000 * LTI_MS)
#define FORGET_NS (30000 * LTI_MS) /* of silence, after which an accepted link ends */

enum {
    MTU = 1200,
    UDP_IP_BYTES = 28,
    DIAL_PING_MS = 1000,     /* also keeps routers' mappings */
    ACCEPTED_PING_MS = 5000, /* only measures the round trip */
    MAX_RESEND_MS = 500,
    READS_AT_ONCE = 256, /* ENet's */
    MAX_SERVICES = 8,    /* in a pump, so that a flood cannot hold up a frame */
    PER_PORT = 3,        /* links from one address and port, which may have dialled again */
    HALF_OPEN = 64,      /* handshakes with one IP address */
    MAX_QUEUED = 2560,   /* messages for one link: a full window for every peer */
    ALL_QUEUED = 50000,  /* for all links, past which each may have only a few */
    FEW_QUEUED = 64,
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
    uint32_t recent[REMEMBERED];
} slot;

typedef struct dial {
    ENetAddress address;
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
    int queued, services_left;
    size_t peers; /* that ENet has room for */
    dial dials[LTI_LINK_ACCEPTED];
    punch punches[PUNCHES];
    ENetPacket *lent; /* to the last event */
    int64_t now_ns, tended_ns;
    size_t checked; /* peers that have been checked for silence since they were last tended */
    lt_traffic traffic;
};

static ENetAddress to_enet(lti_address address)
{
    ENetAddress result = { .port = address.port };
    memcpy(&result.host, address.ip, sizeof address.ip);
    return result;
}

static lti_address from_enet(ENetAddress address)
{
    lti_address result = { .port = address.port };
    memcpy(result.ip, &address.host, sizeof result.ip);
    return result;
}

static bool same_address(ENetAddress a, ENetAddress b)
{
    return a.host == b.host && a.port == b.port;
}

static bool look_up(const lti_place *place, ENetAddress *address)
{
    *address = (ENetAddress){ .port = place->port };
    return !place->name[0] || enet_address_set_host(address, place->name) == 0 ||
           lt_fail("no machine called \"%s\" was found", place->name);
}

static slot *slot_of(const ENetPeer *peer)
{
    return peer->data;
}

static ENetPeer *peer_of(const lti_links *links, int link)
{
    ENetPeer *peer = link < LTI_LINK_ACCEPTED ? links->dials[link].peer
                                              : &links->host->peers[link - LTI_LINK_ACCEPTED];
    return peer && slot_of(peer)->is_up ? peer : NULL;
}

static void send_bare(lti_links *links, ENetAddress to, const void *data, size_t size)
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
static void fit_peer_count(lti_links *links)
{
    ENetHost *host = links->host;
    size_t count = host->peerCount;
    while (count > 0 && host->peers[count - 1].state == ENET_PEER_STATE_DISCONNECTED)
        count--;
    host->peerCount = count < links->peers ? count + 1 : count;
}

/* Whether one more link from there may be accepted. */
static bool has_room(const lti_links *links, ENetAddress from, bool *has_link)
{
    int all = 0, half_open = 0, from_port = 0;
    for (size_t i = 0; i < links->host->peerCount; i++) {
        const ENetPeer *peer = &links->host->peers[i];
        if (peer->state == ENET_PEER_STATE_DISCONNECTED || slot_of(peer)->link < LTI_LINK_ACCEPTED)
            continue;
        all++;
        half_open += peer->address.host == from.host && !slot_of(peer)->is_up;
        from_port += same_address(peer->address, from);
    }
    *has_link = from_port > 0;
    return all < links->capacity && half_open < HALF_OPEN && from_port < PER_PORT;
}

static bool take_knock(lti_links *links, ENetAddress from, const uint8_t *data)
{
    lti_knock knock;
    memcpy(&knock, data, sizeof knock);
    lti_answer answer = lti_door_answer(&links->door, &knock, from_enet(from), links->now_ns);
    bool has_link = false;
    answer.full = !answer.wrong_code && !has_room(links, from, &has_link);
    answer.has_link = has_link;
    send_bare(links, from, &answer, sizeof answer);
    return !answer.wrong_code && knock.version == LTI_NET_VERSION;
}

static bool take_answer(lti_links *links, ENetAddress from, const uint8_t *data)
{
    lti_answer answer;
    memcpy(&answer, data, sizeof answer);
    for (dial *each = links->dials; each < links->dials + LTI_LINK_ACCEPTED; each++)
        if (links->now_ns < each->until_ns && same_address(each->address, from) &&
            memcmp(answer.nonce, each->knock.nonce, sizeof answer.nonce) == 0) {
            each->answer = answer;
            each->has_answer = true;
            return true;
        }
    return false;
}

static bool take_bare(lti_links *links, ENetAddress from, const uint8_t *data, size_t size)
{
    if (size >= sizeof(lti_knock) && memcmp(data, LTI_KNOCK_MARK, 4) == 0)
        return links->capacity > 0 && take_knock(links, from, data);
    if (size >= sizeof(lti_answer) && memcmp(data, LTI_ANSWER_MARK, 4) == 0)
        return take_answer(links, from, data);
    return size == 4 && memcmp(data, LTI_PUNCH_MARK, 4) == 0;
}

static bool admits(lti_links *links, ENetAddress from, uint32_t ticket)
{
    bool has_link;
    fit_peer_count(links);
    return lti_door_admits(&links->door, ticket, from_enet(from), links->now_ns) &&
           has_room(links, from, &has_link);
}

static bool is_fresh(slot *its, uint32_t checksum)
{
    uint32_t *recent = &its->recent[checksum % REMEMBERED];
    if (*recent == checksum)
        return false;
    *recent = checksum;
    its->heard_ns = its->links->now_ns;
    return true;
}

/* Returns 1 for a datagram that ENet is not to see. */
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    lti_links *links = slot_of(host->peers)->links;
    ENetAddress from = host->receivedAddress;
    lti_datagram datagram;
    if (!lti_sieve(host, &datagram)) {
        if (take_bare(links, from, host->receivedData, host->receivedDataLength))
            return 1;
    } else if (datagram.hangs_up) {
        /* ENet would throw away what has come before it and is still unread. */
        slot_of(datagram.peer)->has_hung_up = true;
        links->checked = 0;
        return 1;
    } else if (datagram.peer ? is_fresh(slot_of(datagram.peer), datagram.checksum)
                             : admits(links, from, datagram.ticket)) {
        return 0;
    }
    links->traffic.packets_refused++;
    return 1;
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
    if (listen && !look_up(listen, &address))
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
    host->intercept = intercept;
    if (links->door.is_relay)
        enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, 8 << 20);
    for (size_t i = 0; i < links->peers; i++) {
        links->slots[i] = (slot){ .links = links, .link = LTI_LINK_ACCEPTED + (int)i };
        host->peers[i].data = &links->slots[i];
        host->peers[i].mtu = MTU;
    }
    fit_peer_count(links);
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

static void start_dial(lti_links *links, int link, ENetAddress address, int64_t until_ns)
{
    dial *its = &links->dials[link];
    its->address = address;
    its->until_ns = until_ns;
    its->knock = lti_door_knock(&links->door);
    its->knocked_ns = links->now_ns - KNOCK_NS;
    links->tended_ns = links->now_ns - TEND_NS;
}

bool lti_links_dial(lti_links *links, const lti_place *place)
{
    ENetAddress address;
    if (!look_up(place, &address))
        return false;
    if (address.host == ENET_HOST_ANY || address.host == ENET_HOST_BROADCAST)
        return lt_fail("%s is not the address of one machine", place->name);
    start_dial(links, LTI_LINK_MAIN, address, INT64_MAX);
    return true;
}

void lti_links_punch(lti_links *links, lti_address address)
{
    if (links->capacity == 0) {
        start_dial(links, LTI_LINK_PUNCHED, to_enet(address), links->now_ns + PUNCH_NS);
        return;
    }
    punch *oldest = links->punches;
    for (punch *each = links->punches; each < links->punches + PUNCHES; each++)
        if (each->until_ns < oldest->until_ns)
            oldest = each;
    *oldest = (punch){ to_enet(address), links->now_ns + PUNCH_NS, links->now_ns - KNOCK_NS };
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

static void tend_dial(lti_links *links, dial *its)
{
    int64_t now_ns = links->now_ns;
    const slot *state = its->peer ? slot_of(its->peer) : NULL;
    if (state && now_ns - state->heard_ns < DOUBT_NS) {
        if (its->until_ns < now_ns + PUNCH_NS)
            its->until_ns = now_ns + PUNCH_NS;
    } else if (now_ns < its->until_ns && now_ns - its->knocked_ns >= KNOCK_NS) {
        its->knocked_ns = now_ns;
        send_bare(links, its->address, &its->knock, sizeof its->knock);
    }
}

static void tend(lti_links *links)
{
    int64_t now_ns = links->tended_ns = links->now_ns;
    links->checked = 0;
    fit_peer_count(links);
    for (size_t i = 0; i < links->host->peerCount; i++)
        hurry_resends(&links->host->peers[i]);
    for (int i = 0; i < LTI_LINK_ACCEPTED; i++)
        tend_dial(links, &links->dials[i]);
    for (punch *each = links->punches; each < links->punches + PUNCHES; each++)
        if (now_ns < each->until_ns && now_ns - each->sent_ns >= KNOCK_NS) {
            each->sent_ns = now_ns;
            send_bare(links, each->address, LTI_PUNCH_MARK, 4);
        }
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
    links->services_left = MAX_SERVICES;
    if (now_ns - links->tended_ns >= TEND_NS)
        tend(links);
}

static bool service(lti_links *links, ENetEvent *event)
{
    ENetHost *host = links->host;
    if (enet_host_check_events(host, event) > 0)
        return true;
    while (links->services_left > 0) {
        host->totalReceivedPackets = 0;
        int result = enet_host_service(host, event, 0);
        count_traffic(links);
        /* It stops reading at a new connection, and when a datagram cannot be sent. */
        bool has_more = result < 0 || event->type == ENET_EVENT_TYPE_CONNECT ||
                        host->totalReceivedPackets >= READS_AT_ONCE;
        links->services_left = has_more ? links->services_left - 1 : 0;
        if (result > 0)
            return true;
    }
    return false;
}

/* Frees a peer's slot. Returns whether that is an event. */
static bool release(lti_links *links, ENetPeer *peer, lti_link_event *event)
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
        if (release(links, happened.peer, event))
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
        if (its->heard_ns && is_over && release(links, peer, event))
            return true;
    }
    return false;
}

static bool next_from_answer(lti_links *links, int link, lti_link_event *event)
{
    dial *its = &links->dials[link];
    const lti_answer *answer = &its->answer;
    if (!its->has_answer)
        return false;
    /* The other end has started again, or a router has given us another port. */
    if (its->peer && slot_of(its->peer)->is_up && !answer->has_link)
        return release(links, its->peer, event);
    its->has_answer = false;
    if (its->peer)
        return false;
    if (answer->version != LTI_NET_VERSION || answer->wrong_code || answer->full) {
        *event = (lti_link_event){ .type = LTI_LINK_REFUSED,
                                   .link = link,
                                   .is_relay = answer->is_relay };
        event->refusal = answer->version != LTI_NET_VERSION ? LTI_LINK_OTHER_VERSION
                         : answer->wrong_code               ? LTI_LINK_WRONG_CODE
                                                            : LTI_LINK_FULL;
        return true;
    }
    fit_peer_count(links);
    its->is_relay = answer->is_relay;
    its->peer =
        enet_host_connect(links->host, &its->address, 1, lti_door_ticket(&links->door, answer));
    if (its->peer) {
        *slot_of(its->peer) = (slot){ .links = links, .link = link, .heard_ns = links->now_ns };
        its->knock = lti_door_knock(&links->door); /* so that answers on their way count no more */
        lti_links_flush(links);
    }
    return false;
}

bool lti_links_next(lti_links *links, lti_link_event *event)
{
    enet_packet_destroy(links->lent);
    links->lent = NULL;
    return next_from_enet(links, event) || next_from_silence(links, event) ||
           next_from_answer(links, LTI_LINK_MAIN, event) ||
           next_from_answer(links, LTI_LINK_PUNCHED, event);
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
    release(links, peer, &unheard);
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
