/* Machines on the loopback address and a virtual clock, and bad links to put between them. */
#ifndef LATIDO_TESTS_NET_WORLD_H
#define LATIDO_TESTS_NET_WORLD_H

#include "support/test.h"

#include <latido/net.h>

#include <enet/enet.h>

#define FRAME_NS (INT64_C(1000000000) / 60)

/* What a machine knows of a peer. Messages are numbered, and checked as they come. */
typedef struct contact {
    int connections, losses;
    char reason[200];
    uint32_t reliable_sent, reliable_got, loose_sent, loose_got;
    uint8_t loose_seen[1 << 14];
} contact;

typedef struct machine {
    lt_transport net;
    contact peers[LT_MAX_PEERS];
    bool is_busy;       /* does not poll */
    bool is_playing;    /* sends each peer 25 unreliable bytes a frame */
    int reliable_every; /* frames, if not 0 */
} machine;

typedef struct held {
    int due_frame;
    bool is_outward;
    size_t size;
    uint8_t bytes[1400];
} held;

/* Stands between one caller and a port. */
typedef struct bad_link {
    ENetSocket inner, outer;
    ENetAddress caller, target;
    uint16_t port;
    int loss_percent, delay_frames, jitter_frames;
    int meddle_percent; /* of datagrams are preceded by a cut and a changed copy, and repeated */
    int64_t meddled, packets_out, bytes_out, bytes_back;
    bool is_deaf; /* nothing comes back, as for a caller with a forged address */
    bool saw_plain_text;
    held *queue;
    int queued;
} bad_link;

typedef struct world {
    int frame;
    uint32_t random;
    machine *machines[48];
    bad_link *links[4];
    int machine_count, link_count;
    void (*each_frame)(struct world *world); /* a relay's turn */
} world;

/* For cmocka: the fixture is a world. */
int world_set_up(void **fixture);
int world_tear_down(void **fixture);
#define WORLD_TEST(name) cmocka_unit_test_setup_teardown(name, world_set_up, world_tear_down)

int64_t world_now_ns(const world *world);
void world_run(world *world, int frames);

machine *world_host(world *world, const lt_net_desc *desc);
machine *world_join(world *world, const char *invite, const lt_net_desc *desc);
void world_end(machine *machine);

/* A link to the port in an invite, and the invite that leads through it. */
bad_link *world_link(world *world, uint16_t port);
uint16_t invite_port(const char *invite);
machine *world_join_through(world *world, const bad_link *link, const char *invite,
                            const lt_net_desc *desc);

/* As when a router forgets a mapping and makes another. */
void bad_link_change_port(bad_link *link);

bool machine_send(machine *machine, int peer, size_t size, bool reliable);

/* Sends nothing new for some seconds; then every reliable message must have come. */
void expect_all_delivered(world *world, machine *host, machine *guest, int peer);

ENetSocket loopback_socket(uint16_t *port);
ENetAddress loopback(uint16_t port);

#endif
