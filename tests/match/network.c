#include "network.h"

#include <stdlib.h>
#include <string.h>

enum {
    PACKET_BYTES = 34,
    UNRELIABLE_BYTES = 29,
    RELIABLE_BYTES = 35,
    ACK_BYTES = 42,
    UPKEEP_BYTES_A_SECOND = 200
};

#define UPKEEP_PACKETS_A_SECOND 2.5

struct letter {
    letter *next;
    int64_t due_ns;
    lt_peer_event event;
    uint8_t bytes[];
};

static double chance(network *net)
{
    return lt_random_bits(&net->random) / 4294967296.0;
}

static bool is_lost(network *net, way *path, int64_t at_ns)
{
    const link_quality *quality = &path->quality;
    if (quality->burst_ms == 0)
        return chance(net) < quality->loss;
    double burst_ns = quality->burst_ms * 1e6, between_ns = burst_ns * (1 / quality->loss - 1);
    while (path->outage_ns < at_ns) /* the end of the next outage */
        path->outage_ns += (int64_t)(burst_ns - between_ns * log(1 - chance(net)));
    return (double)(path->outage_ns - at_ns) < burst_ns;
}

static void deliver(endpoint *to, int64_t due_ns, lt_peer_event event)
{
    letter *made = malloc(sizeof *made + event.size);
    if (!made)
        abort();
    *made = (letter){ NULL, due_ns, event };
    made->event.data = memcpy(made->bytes, event.size ? event.data : "", event.size);
    letter **place = &to->inbox;
    while (*place && (*place)->due_ns <= due_ns)
        place = &(*place)->next;
    made->next = *place;
    *place = made;
}

static void carry(endpoint *from, int peer, lt_peer_event event)
{
    network *net = from->network;
    endpoint *guest = from->number ? from : &net->ends[peer],
             *to = &net->ends[from->number ? 0 : peer];
    way *path = from->number ? &guest->up : &guest->down;
    const link_quality *quality = &path->quality;
    if (path->cut || !guest->open)
        return;
    int64_t due_ns = net->now_ns;
    for (; is_lost(net, path, due_ns);
         due_ns += (int64_t)(1.5e6 * quality->round_trip_ms) + 20 * MS) {
        if (event.unreliable)
            return;
    }
    due_ns +=
        (int64_t)(1e6 * (quality->round_trip_ms / 2 + quality->jitter_ms * (2 * chance(net) - 1)));
    if (!event.unreliable)
        path->ordered_ns = due_ns = due_ns > path->ordered_ns ? due_ns : path->ordered_ns;
    event.peer = from->number;
    deliver(to, due_ns, event);
    if (event.unreliable && chance(net) < quality->repeats)
        deliver(to, due_ns + (int64_t)(chance(net) * 3e9), event);
}

static bool poll_end(void *user, int64_t now_ns, lt_peer_event *event)
{
    (void)now_ns;
    endpoint *end = user;
    free(end->given);
    end->given = end->inbox && end->inbox->due_ns <= end->network->now_ns ? end->inbox : NULL;
    if (!end->given)
        return false;
    end->inbox = end->given->next;
    *event = end->given->event;
    return true;
}

static bool send_from(void *user, int peer, const void *data, size_t size, bool reliable)
{
    endpoint *end = user;
    if (size > (reliable ? LT_MAX_RELIABLE_BYTES : LT_MAX_UNRELIABLE_BYTES))
        abort();
    end->traffic.packets_sent += !end->in_packet[peer];
    end->traffic.bytes_sent += (end->in_packet[peer] ? 0 : PACKET_BYTES) + (int64_t)size +
                               (reliable ? RELIABLE_BYTES : UNRELIABLE_BYTES);
    end->in_packet[peer] = true;
    lt_traffic *back = &end->network->ends[end->number ? 0 : peer].traffic;
    back->packets_sent += reliable;
    back->bytes_sent += reliable ? ACK_BYTES : 0;
    carry(end, peer,
          (lt_peer_event){
              .type = LT_PEER_MESSAGE, .data = data, .size = size, .unreliable = !reliable });
    return true;
}

static void flush_end(void *user)
{
    endpoint *end = user;
    memset(end->in_packet, 0, sizeof end->in_packet);
}

static void drop_from(void *user, int peer)
{
    endpoint *end = user;
    carry(end, peer, (lt_peer_event){ .type = LT_PEER_LOST, .reason = "the other side hung up" });
    end->network->ends[end->number ? end->number : peer].open = false;
}

/* Upkeep is counted for one connection. */
static lt_traffic traffic_of(void *user)
{
    const endpoint *end = user;
    double seconds = (double)(end->network->now_ns - end->opened_ns) / 1e9;
    lt_traffic traffic = end->traffic;
    traffic.packets_sent += (int64_t)(UPKEEP_PACKETS_A_SECOND * seconds);
    traffic.bytes_sent += (int64_t)(UPKEEP_BYTES_A_SECOND * seconds);
    return traffic;
}

static void destroy_end(void *user)
{
    endpoint *end = user;
    for (int peer = end->number ? 0 : 1; peer < (end->number ? 1 : LT_MAX_PEERS); peer++)
        drop_from(end, peer);
}

static lt_transport open_end(network *net, int number)
{
    endpoint *end = &net->ends[number];
    end->network = net;
    end->number = number;
    end->open = true;
    end->opened_ns = net->now_ns;
    return (
        lt_transport){ end, poll_end, send_from, flush_end, drop_from, traffic_of, destroy_end };
}

lt_transport network_listen(network *net)
{
    return open_end(net, 0);
}

lt_transport network_connect(network *net, link_quality quality)
{
    int number = 1;
    while (net->ends[number].network) {
        if (++number == LT_MAX_PEERS)
            abort();
    }
    lt_transport transport = open_end(net, number);
    endpoint *end = &net->ends[number];
    end->up = end->down = (way){ .quality = quality, .outage_ns = net->now_ns - SECOND };
    if (net->ends[0].open) {
        carry(end, 0, (lt_peer_event){ .type = LT_PEER_CONNECTED });
        carry(&net->ends[0], number, (lt_peer_event){ .type = LT_PEER_CONNECTED });
    }
    return transport;
}

void network_sever(network *net, int number)
{
    lt_peer_event lost = { .type = LT_PEER_LOST, .reason = "no answer for ten seconds" };
    net->ends[number].open = false;
    deliver(&net->ends[number], net->now_ns, lost);
    lost.peer = number;
    deliver(&net->ends[0], net->now_ns, lost);
}

void network_clear(network *net)
{
    for (endpoint *end = net->ends; end < net->ends + LT_MAX_PEERS; end++) {
        free(end->given);
        for (letter *next; end->inbox; end->inbox = next) {
            next = end->inbox->next;
            free(end->inbox);
        }
    }
}
