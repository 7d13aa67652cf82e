#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "load.h"

#include "net/wire/bytes.h"
#include "net/wire/links.h"
#include "net/wire/rooms.h"

#include <latido/loop.h>

#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#define SECOND_NS (1000 * LTI_MS)
#define STAMP_MARK UINT32_C(0x5E175E17)

enum {
    RATE = 60,
    MESSAGE_BYTES = 1 + 25 + 21,     /* the relay's byte, a tick's input, and its seal */
    BARE_BYTES = MESSAGE_BYTES + 14, /* the same with ENet's headers */
    STAMP_BYTES = 4 + 8,             /* at a message's end */
    WARM_ROUNDS = RATE,
    SAMPLE_EVERY = 7 /* turns; coprime with the count of machines, so that each has its share */
};

typedef struct machine {
    lti_links *links;
    int socket;
    uint16_t port, others_port; /* if it is bare */
    bool is_host;
} machine;

typedef struct load {
    const load_desc *desc;
    machine *machines; /* the hosts, then their guests */
    int count, ready;
    int64_t received, *samples;
    size_t sample_count;
} load;

static int64_t clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND_NS + now.tv_nsec;
}

static void send_bare(int socket, uint16_t port, const uint8_t *data, size_t size)
{
    struct sockaddr_in to = { .sin_family = AF_INET,
                              .sin_port = htons(port),
                              .sin_addr = { htonl(INADDR_LOOPBACK) } };
    sendto(socket, data, size, 0, (const struct sockaddr *)&to, sizeof to);
}

int open_bare_socket(uint16_t *port)
{
    int result = socket(AF_INET, SOCK_DGRAM, 0);
    struct sockaddr_in address = { .sin_family = AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
    socklen_t size = sizeof address;
    if (bind(result, (struct sockaddr *)&address, size) != 0 ||
        getsockname(result, (struct sockaddr *)&address, &size) != 0)
        return -1;
    *port = ntohs(address.sin_port);
    return result;
}

void serve_bare(int socket)
{
    setsockopt(socket, SOL_SOCKET, SO_RCVBUF, &(int){ 8 << 20 }, sizeof(int));
    for (uint8_t data[BARE_BYTES];;)
        if (recv(socket, data, sizeof data, 0) == sizeof data)
            send_bare(socket, (uint16_t)lti_load_u32(data), data, sizeof data);
}

static void ask_for_room(load *all, machine *m)
{
    uint8_t request[LTI_ROOM_OPEN_BYTES] = { m->is_host ? LTI_ROOM_OPEN : LTI_ROOM_JOIN };
    lti_store_u32(request + 2, (uint32_t)((m - all->machines) % all->desc->matches));
    lti_links_send(m->links, LTI_LINK_MAIN, request,
                   m->is_host ? LTI_ROOM_OPEN_BYTES : LTI_ROOM_JOIN_BYTES, true);
}

static void receive(load *all, machine *m, int64_t now_ns)
{
    if (!m->links) {
        for (uint8_t data[BARE_BYTES]; recv(m->socket, data, sizeof data, MSG_DONTWAIT) > 0;)
            all->received++;
        return;
    }
    lti_links_pump(m->links, now_ns);
    for (lti_link_event event; lti_links_next(m->links, &event);) {
        if (event.type == LTI_LINK_UP)
            ask_for_room(all, m);
        if (event.type != LTI_LINK_DATA)
            continue;
        all->received += event.size == MESSAGE_BYTES;
        if (event.data[0] == (m->is_host ? LTI_ROOM_OPENED : LTI_ROOM_ARRIVED))
            all->ready++;
    }
}

/* Looks at the oldest datagram that waits, and the time at which the kernel took it. */
static void sample(load *all, const machine *m)
{
    uint8_t data[256];
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(struct timespec))];
    struct msghdr header = { .msg_iov = &(struct iovec){ data, sizeof data },
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control };
    ssize_t size = recvmsg(m->socket, &header, MSG_PEEK | MSG_DONTWAIT);
    if (size < BARE_BYTES || lti_load_u32(data + size - STAMP_BYTES) != STAMP_MARK ||
        !CMSG_FIRSTHDR(&header))
        return;
    struct timespec arrived;
    int64_t sent_ns;
    memcpy(&arrived, CMSG_DATA(CMSG_FIRSTHDR(&header)), sizeof arrived);
    memcpy(&sent_ns, data + size - 8, 8);
    all->samples[all->sample_count++] = arrived.tv_sec * SECOND_NS + arrived.tv_nsec - sent_ns;
}

static void send_input(const load *all, const machine *m)
{
    uint8_t data[BARE_BYTES] = { 0 };
    size_t size = m->links ? MESSAGE_BYTES : BARE_BYTES;
    int64_t now_ns = clock_ns(CLOCK_REALTIME);
    lti_store_u32(data + size - STAMP_BYTES, STAMP_MARK);
    memcpy(data + size - 8, &now_ns, 8);
    if (m->links) {
        lti_links_send(m->links, LTI_LINK_MAIN, data, size, false);
        lti_links_flush(m->links);
    } else {
        lti_store_u32(data, m->others_port);
        send_bare(m->socket, all->desc->port, data, size);
    }
}

static bool connect_machine(load *all, machine *m)
{
    if (all->desc->is_bare) {
        m->socket = open_bare_socket(&m->port);
        all->machines[(m - all->machines + all->desc->matches) % all->count].others_port = m->port;
        return m->socket >= 0 || lt_fail("no socket could be opened");
    }
    m->links = lti_links_create(&(lti_links_desc){ .listen = &(lti_place){ "127.0.0.1", 0 } });
    if (!m->links || !lti_links_dial(m->links, &(lti_place){ "127.0.0.1", all->desc->port }))
        return false;
    m->socket = (int)lti_links_socket(m->links);
    int wanted = all->ready + 1;
    for (int64_t end_ns = lt_now_ns() + 5 * SECOND_NS; all->ready < wanted;) {
        if (lt_now_ns() > end_ns)
            return lt_fail("machine %d did not get into its room", wanted);
        receive(all, m, lt_now_ns());
        lti_links_flush(m->links);
        if (all->ready < wanted)
            lti_links_wait(m->links, 5);
    }
    return true;
}

/* Each machine has its turn once a round, evenly spaced. Returns how long it took. */
static int64_t play(load *all, int rounds)
{
    int64_t began_ns = lt_now_ns();
    for (int64_t turn = 0; turn < (int64_t)rounds * all->count; turn++) {
        machine *m = &all->machines[turn % all->count];
        int64_t due_ns = began_ns + turn * SECOND_NS / RATE / all->count, now_ns;
        while ((now_ns = lt_now_ns()) < due_ns) {
        }
        if (turn % SAMPLE_EVERY == 0)
            sample(all, m);
        receive(all, m, now_ns);
        send_input(all, m);
    }
    return lt_now_ns() - began_ns;
}

static void settle(load *all)
{
    usleep(200000);
    for (int i = 0; i < all->count; i++)
        receive(all, &all->machines[i], lt_now_ns());
}

static int compare(const void *a, const void *b)
{
    int64_t x = *(const int64_t *)a, y = *(const int64_t *)b;
    return (x > y) - (x < y);
}

static bool measure(load *all, int rounds, load_result *result)
{
    clockid_t server_clock;
    clock_getcpuclockid(all->desc->server, &server_clock);
    play(all, WARM_ROUNDS);
    settle(all);
    all->received = 0;
    all->sample_count = 0;
    int64_t cpu_ns = clock_ns(server_clock), took_ns = play(all, rounds);
    cpu_ns = clock_ns(server_clock) - cpu_ns;
    settle(all);
    if (all->sample_count == 0)
        return lt_fail("nothing arrived");
    qsort(all->samples, all->sample_count, sizeof *all->samples, compare);
    int64_t median_ns = all->samples[all->sample_count / 2],
            p99_ns = all->samples[all->sample_count * 99 / 100];
    double due_ns = 1e9 * rounds / RATE;
    *result = (load_result){ .median_ms = (double)median_ns / 1e6,
                             .p99_ms = (double)p99_ns / 1e6,
                             .delivered = (double)all->received / rounds / all->count,
                             .pace = due_ns / (double)took_ns,
                             .cpu = (double)cpu_ns / due_ns };
    return true;
}

bool run_load(const load_desc *desc, load_result *result)
{
    int rounds = (int)(desc->seconds * RATE);
    load all = { .desc = desc, .count = 2 * desc->matches };
    all.machines = lt_alloc((size_t)all.count, sizeof *all.machines);
    all.samples = lt_alloc((size_t)all.count * (size_t)(rounds + WARM_ROUNDS), sizeof *all.samples);
    bool ok = all.machines && all.samples;
    int opened = 0;
    while (ok && opened < all.count) {
        machine *m = &all.machines[opened];
        m->is_host = opened++ < desc->matches;
        ok = connect_machine(&all, m);
        setsockopt(m->socket, SOL_SOCKET, SO_TIMESTAMPNS, &(int){ 1 }, sizeof(int));
    }
    ok = ok && measure(&all, rounds, result);
    for (int i = 0; i < opened; i++) {
        lti_links_destroy(all.machines[i].links);
        if (desc->is_bare)
            close(all.machines[i].socket);
    }
    lt_free(all.machines);
    lt_free(all.samples);
    return ok;
}
