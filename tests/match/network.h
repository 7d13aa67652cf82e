/* A simulated network for one host and its guests, on a virtual clock. It counts traffic as
 * latido::net would put it on the wire. */
#ifndef LATIDO_TESTS_MATCH_NETWORK_H
#define LATIDO_TESTS_MATCH_NETWORK_H

#include <latido/math.h>
#include <latido/transport.h>

#define MS INT64_C(1000000)
#define SECOND (1000 * MS)

/* Between a guest and the host. The jitter, even from minus to plus, and the loss are each way's.
 */
typedef struct link_quality {
    double round_trip_ms, jitter_ms, loss;
    double burst_ms; /* the loss comes in outages this long */
    double repeats;  /* the share of unreliable messages that arrive twice */
} link_quality;

typedef struct letter letter;

/* One way of one connection. */
typedef struct way {
    link_quality quality;
    bool cut; /* nothing gets through */
    int64_t ordered_ns, outage_ns;
} way;

typedef struct endpoint {
    struct network *network;
    int number; /* 0 is the host; a guest is the host's peer of that number */
    bool open;
    way up, down;
    letter *inbox, *given;
    lt_traffic traffic;
    bool in_packet[LT_MAX_PEERS];
    int64_t opened_ns;
} endpoint;

typedef struct network {
    int64_t now_ns; /* of the machine that is running */
    lt_random random;
    endpoint ends[LT_MAX_PEERS];
} network;

lt_transport network_listen(network *net);

/* Takes a number that has not been used. */
lt_transport network_connect(network *net, link_quality quality);

/* Both ends learn that the connection is lost, as after a time-out. */
void network_sever(network *net, int number);

void network_clear(network *net);

static inline endpoint *endpoint_of(lt_transport transport)
{
    return transport.user;
}

#endif
