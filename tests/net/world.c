#include "world.h"

enum {
    QUEUE = 4096,
    FILLING = 0x5A /* of every message, after its number and kind */
};

static uint32_t roll(world *w, uint32_t sides)
{
    w->random = w->random * 1664525 + 1013904223;
    return (w->random >> 8) % sides;
}

ENetAddress loopback(uint16_t port)
{
    return (ENetAddress){ ENET_HOST_TO_NET_32(0x7F000001), port };
}

ENetSocket loopback_socket(uint16_t *port)
{
    ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    ENetAddress address = loopback(0);
    assert_int_equal(enet_socket_bind(socket, &address), 0);
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, 1 << 20);
    enet_socket_get_address(socket, &address);
    if (port)
        *port = address.port;
    return socket;
}

int world_set_up(void **fixture)
{
    *fixture = calloc(1, sizeof(world));
    return *fixture ? 0 : -1;
}

void world_end(machine *m)
{
    if (m->net.destroy)
        m->net.destroy(m->net.user);
    m->net = (lt_transport){ 0 };
}

int world_tear_down(void **fixture)
{
    world *w = *fixture;
    /* Everyone falls silent, so that nobody waits in real time for a goodbye to be heard. */
    for (int i = 0; i < w->machine_count; i++) {
        machine *m = w->machines[i];
        lt_peer_event event;
        for (int64_t second = 1; m->net.poll && second < 40; second++)
            while (m->net.poll(m->net.user, world_now_ns(w) + second * 60 * FRAME_NS, &event)) {
            }
        world_end(m);
        free(m);
    }
    for (int i = 0; i < w->link_count; i++) {
        enet_socket_destroy(w->links[i]->inner);
        enet_socket_destroy(w->links[i]->outer);
        free(w->links[i]->queue);
        free(w->links[i]);
    }
    free(w);
    return 0;
}

int64_t world_now_ns(const world *w)
{
    return (w->frame + 60) * FRAME_NS;
}

static machine *add_machine(world *w)
{
    machine *m = w->machines[w->machine_count++] = calloc(1, sizeof *m);
    assert_non_null(m);
    return m;
}

machine *world_host(world *w, const lt_net_desc *desc)
{
    machine *m = add_machine(w);
    assert_true(lt_net_host("127.0.0.1:0", desc, &m->net));
    return m;
}

machine *world_join(world *w, const char *invite, const lt_net_desc *desc)
{
    machine *m = add_machine(w);
    assert_true(lt_net_join(invite, desc, &m->net));
    return m;
}

uint16_t invite_port(const char *invite)
{
    return (uint16_t)strtol(strrchr(invite, ':') + 1, NULL, 10);
}

bad_link *world_link(world *w, uint16_t port)
{
    bad_link *link = w->links[w->link_count++] = calloc(1, sizeof *link);
    assert_non_null(link);
    link->inner = loopback_socket(&link->port);
    link->outer = loopback_socket(NULL);
    link->target = loopback(port);
    link->queue = calloc(QUEUE, sizeof *link->queue);
    return link;
}

void bad_link_change_port(bad_link *link)
{
    ENetSocket old = link->outer;
    link->outer = loopback_socket(NULL);
    enet_socket_destroy(old);
}

machine *world_join_through(world *w, const bad_link *link, const char *invite,
                            const lt_net_desc *desc)
{
    char text[64];
    snprintf(text, sizeof text, "127.0.0.1:%u%s", link->port, strrchr(invite, '/'));
    return world_join(w, text, desc);
}

static void pass_on(const bad_link *link, held *datagram, size_t size)
{
    ENetBuffer buffer = { .data = datagram->bytes, .dataLength = size };
    enet_socket_send(datagram->is_outward ? link->outer : link->inner,
                     datagram->is_outward ? &link->target : &link->caller, &buffer, 1);
}

static void deliver(world *w, bad_link *link, held *datagram)
{
    if (datagram->is_outward && (int)roll(w, 100) < link->meddle_percent) {
        held changed = *datagram;
        changed.bytes[roll(w, (uint32_t)changed.size)] ^= (uint8_t)(1 << roll(w, 8));
        pass_on(link, &changed, changed.size);
        pass_on(link, datagram, 1 + roll(w, (uint32_t)datagram->size - 1));
        pass_on(link, datagram, datagram->size);
        link->meddled += 3;
    }
    pass_on(link, datagram, datagram->size);
}

static void take_in(world *w, bad_link *link, bool is_outward)
{
    static const uint8_t plain[8] = { FILLING, FILLING, FILLING, FILLING,
                                      FILLING, FILLING, FILLING, FILLING };
    for (;;) {
        held datagram = { .is_outward = is_outward };
        ENetAddress from;
        ENetBuffer buffer = { .data = datagram.bytes, .dataLength = sizeof datagram.bytes };
        int size = enet_socket_receive(is_outward ? link->inner : link->outer, &from, &buffer, 1);
        if (size <= 0)
            return;
        datagram.size = (size_t)size;
        if (is_outward) {
            link->caller = from;
            link->packets_out++;
        } else if (from.port != link->target.port) {
            continue;
        }
        *(is_outward ? &link->bytes_out : &link->bytes_back) += size + 28;
        for (int i = 0; i + 8 <= size; i++)
            link->saw_plain_text |= memcmp(datagram.bytes + i, plain, 8) == 0;
        datagram.due_frame =
            w->frame + link->delay_frames + (int)roll(w, (uint32_t)link->jitter_frames + 1);
        bool is_lost = (int)roll(w, 100) < link->loss_percent || (link->is_deaf && !is_outward);
        if (!is_lost && link->queued < QUEUE)
            link->queue[link->queued++] = datagram;
    }
}

static void run_link(world *w, bad_link *link)
{
    take_in(w, link, true);
    take_in(w, link, false);
    int kept = 0;
    for (int i = 0; i < link->queued; i++)
        if (link->queue[i].due_frame <= w->frame)
            deliver(w, link, &link->queue[i]);
        else
            link->queue[kept++] = link->queue[i];
    link->queued = kept;
}

bool machine_send(machine *m, int peer, size_t size, bool reliable)
{
    static uint8_t message[LT_MAX_RELIABLE_BYTES + 1];
    uint32_t *number = reliable ? &m->peers[peer].reliable_sent : &m->peers[peer].loose_sent;
    memset(message, FILLING, size);
    memcpy(message, number, 4);
    message[4] = reliable;
    bool sent = m->net.send(m->net.user, peer, message, size, reliable);
    *number += sent;
    return sent;
}

static void check_message(contact *peer, const uint8_t *data, size_t size)
{
    assert_true(peer->connections > peer->losses && size >= 5);
    for (size_t i = 5; i < size; i++)
        if (data[i] != FILLING)
            fail_msg("byte %zu of a message has changed", i);
    uint32_t number;
    memcpy(&number, data, 4);
    if (data[4]) {
        assert_int_equal(number, peer->reliable_got++);
    } else {
        assert_int_equal(peer->loose_seen[number % sizeof peer->loose_seen]++, 0);
        peer->loose_got++;
    }
}

static void run_machine(world *w, machine *m)
{
    lt_peer_event event;
    enet_time_set((enet_uint32)(world_now_ns(w) / 1000000));
    while (m->net.poll(m->net.user, world_now_ns(w), &event)) {
        assert_in_range(event.peer, 0, LT_MAX_PEERS - 1);
        contact *peer = &m->peers[event.peer];
        if (event.type == LT_PEER_CONNECTED) {
            *peer = (contact){ .connections = peer->losses + 1, .losses = peer->losses };
        } else if (event.type == LT_PEER_MESSAGE) {
            check_message(peer, event.data, event.size);
            assert_int_equal(event.unreliable, !((const uint8_t *)event.data)[4]);
        } else {
            peer->losses++;
            snprintf(peer->reason, sizeof peer->reason, "%s", event.reason);
        }
    }
    for (int peer = 0; peer < LT_MAX_PEERS; peer++) {
        if (m->peers[peer].connections <= m->peers[peer].losses)
            continue;
        if (m->is_playing)
            machine_send(m, peer, 25, false);
        if (m->reliable_every && w->frame % m->reliable_every == 0)
            machine_send(m, peer, 5 + roll(w, 2000), true);
    }
    m->net.flush(m->net.user);
}

void world_run(world *w, int frames)
{
    for (int end = w->frame + frames; w->frame < end; w->frame++) {
        for (int i = 0; i < w->machine_count; i++)
            if (w->machines[i]->net.poll && !w->machines[i]->is_busy)
                run_machine(w, w->machines[i]);
        for (int i = 0; i < w->link_count; i++)
            run_link(w, w->links[i]);
        if (w->each_frame)
            w->each_frame(w);
    }
}

void expect_all_delivered(world *w, machine *host, machine *guest, int peer)
{
    host->reliable_every = guest->reliable_every = 0;
    world_run(w, 8 * 60);
    assert_int_equal(host->peers[peer].losses + guest->peers[0].losses, 0);
    assert_int_equal(host->peers[peer].connections + guest->peers[0].connections, 2);
    assert_true(host->peers[peer].reliable_sent + guest->peers[0].reliable_sent > 0);
    assert_int_equal(host->peers[peer].reliable_got, guest->peers[0].reliable_sent);
    assert_int_equal(guest->peers[0].reliable_got, host->peers[peer].reliable_sent);
}
