#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "browsers.h"

#include "upgrade.h"

#include "net/wire/links_enet.h"
#include "net/wire/system.h"

#include <errno.h>
#include <poll.h>
#include <sys/resource.h>
#include <wslay/wslay.h>

#define REQUEST_NS (5000 * LTI_MS)
#define PING_NS (10000 * LTI_MS) /* of silence; a browser answers even for a hidden tab */
#define SILENCE_NS (30000 * LTI_MS)
#define SWEEP_NS (250 * LTI_MS)

enum {
    MAX_QUEUED_BYTES = 256 << 10, /* besides what the system holds */
    MAX_QUEUED_MESSAGES = 4096,
    READS_AT_ONCE = 16,
    ACCEPTS_AT_ONCE = 16,
    REQUESTS_PER_IP = 16, /* that are unfinished */
    READ_COST = 64,       /* bytes counted for each besides its own */
    WAITED_LINKS = 0,     /* places in the list for poll */
    WAITED_LISTENER,
    WAITED_BROWSERS
};

typedef struct browser {
    relay_browsers *all;
    ENetSocket socket;
    lti_address from;
    int member;
    char *request; /* until it is whole */
    size_t request_length;
    wslay_event_context_ptr frames; /* from then on */
    int64_t heard_ns;
    lti_allowance allowance;
    int reads;
    bool is_pinged, is_over;
} browser;

struct relay_browsers {
    ENetSocket listener;
    relay_rooms *rooms;
    int first, capacity, bytes_per_second;
    browser **by_member;
    browser **open; /* in the order of `waited` */
    int count;
    struct pollfd *waited;
    int64_t now_ns, swept_ns, accept_at_ns;
};

bool relay_browsers_are_built(void)
{
    return true;
}

static bool start_listening(relay_browsers *all, const lti_place *place)
{
    ENetAddress address;
    if (!lti_enet_look_up(place, &address))
        return false;
    all->listener = enet_socket_create(ENET_SOCKET_TYPE_STREAM);
    enet_socket_set_option(all->listener, ENET_SOCKOPT_REUSEADDR, 1);
    enet_socket_set_option(all->listener, ENET_SOCKOPT_NONBLOCK, 1);
    if (enet_socket_bind(all->listener, &address) != 0 ||
        enet_socket_listen(all->listener, -1) != 0)
        return lt_fail("cannot listen on TCP port %u: %s", place->port, lti_socket_failure());

    struct rlimit files; /* the usual 1,024 are fewer than the members */
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    return true;
}

relay_browsers *relay_browsers_create(const lti_place *listen, relay_rooms *rooms, int first,
                                      int capacity, const relay_limits *limits)
{
    relay_browsers *all = lt_alloc(1, sizeof *all);
    if (!all)
        return NULL;
    *all = (relay_browsers){ .listener = ENET_SOCKET_NULL,
                             .rooms = rooms,
                             .first = first,
                             .capacity = capacity,
                             .bytes_per_second = limits->bytes_per_second,
                             .by_member = lt_alloc((size_t)capacity, sizeof(browser *)),
                             .open = lt_alloc((size_t)capacity, sizeof(browser *)),
                             .waited = lt_alloc((size_t)capacity + WAITED_BROWSERS,
                                                sizeof(struct pollfd)) };
    if (all->by_member && all->open && all->waited && start_listening(all, listen))
        return all;
    relay_browsers_destroy(all);
    return NULL;
}

static void release(relay_browsers *all, int index)
{
    browser *its = all->open[index];
    all->by_member[its->member - all->first] = NULL;
    all->open[index] = all->open[--all->count];
    if (its->frames) {
        wslay_event_send(its->frames); /* its refusal, if there is room */
        wslay_event_queue_close(its->frames, WSLAY_CODE_GOING_AWAY, NULL, 0);
        wslay_event_send(its->frames);
        wslay_event_context_free(its->frames);
    }
    enet_socket_destroy(its->socket);
    lt_free(its->request);
    lt_free(its);
}

void relay_browsers_destroy(relay_browsers *all)
{
    if (!all)
        return;
    while (all->count)
        release(all, 0);
    enet_socket_destroy(all->listener);
    lt_free(all->by_member);
    lt_free(all->open);
    lt_free(all->waited);
    lt_free(all);
}

lti_address relay_browsers_address(const relay_browsers *all)
{
    ENetAddress address = { 0 };
    enet_socket_get_address(all->listener, &address);
    return from_enet(address);
}

static ssize_t stop(wslay_event_context_ptr frames, bool is_only_for_now)
{
    wslay_event_set_error(frames,
                          is_only_for_now ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE);
    return -1;
}

static ssize_t read_bytes(wslay_event_context_ptr frames, uint8_t *data, size_t size, int flags,
                          void *user)
{
    (void)flags;
    browser *its = user;
    const relay_browsers *all = its->all;
    if (its->is_over || its->reads++ >= READS_AT_ONCE)
        return stop(frames, true);
    ssize_t got = recv(its->socket, data, size, 0);
    if (got <= 0)
        return stop(frames, got < 0 && (errno == EWOULDBLOCK || errno == EINTR));
    its->heard_ns = all->now_ns;
    its->is_pinged = false;
    /* The rooms count messages, and never see pings or empty fragments. */
    int64_t rate = 2 * (int64_t)all->bytes_per_second;
    if (!lti_allowance_take(&its->allowance, all->now_ns, got + READ_COST, rate,
                            rate * LTI_ROOM_BURST_SECONDS))
        relay_rooms_expel(all->rooms, its->member, LTI_ROOM_TOO_FAST);
    return got;
}

static ssize_t write_bytes(wslay_event_context_ptr frames, const uint8_t *data, size_t size,
                           int flags, void *user)
{
    const browser *its = user;
    int more = 0;
#ifdef MSG_MORE
    more = flags & WSLAY_MSG_MORE ? MSG_MORE : 0; /* a frame's header is written apart */
#endif
    (void)flags;
    ssize_t sent = send(its->socket, data, size, MSG_NOSIGNAL | more);
    return sent >= 0 ? sent : stop(frames, errno == EWOULDBLOCK || errno == EINTR);
}

static void take_message(wslay_event_context_ptr frames,
                         const struct wslay_event_on_msg_recv_arg *message, void *user)
{
    (void)frames;
    const browser *its = user;
    if (message->opcode == WSLAY_BINARY_FRAME)
        relay_rooms_hear(its->all->rooms, its->member, message->msg, message->msg_length);
    else if (message->opcode == WSLAY_TEXT_FRAME)
        relay_rooms_expel(its->all->rooms, its->member, LTI_ROOM_BAD_MESSAGE);
}

static bool is_proxy(lti_address address)
{
    return address.ip[0] == 127;
}

/* Returns whether the connection goes on. */
static bool read_request(browser *its)
{
    ssize_t got = recv(its->socket, its->request + its->request_length,
                       RELAY_MAX_REQUEST - its->request_length, 0);
    if (got <= 0)
        return got < 0 && (errno == EWOULDBLOCK || errno == EINTR);
    its->request_length += (size_t)got;
    relay_upgrade upgrade;
    if (!relay_upgrade_read(its->request, &upgrade))
        return strlen(its->request) == its->request_length;
    lt_free(its->request);
    its->request = NULL;

    char name[LTI_ADDRESS_TEXT_BYTES];
    lti_address_format(its->from, name);
    name[strcspn(name, ":")] = '\0';
    size_t length = strlen(upgrade.response);
    bool is_sent = send(its->socket, upgrade.response, length, MSG_NOSIGNAL) == (ssize_t)length;
    if (upgrade.refusal)
        lt_log(LT_LOG_INFO, "refused %s: %s", name, upgrade.refusal);
    const struct wslay_event_callbacks callbacks = { .recv_callback = read_bytes,
                                                     .send_callback = write_bytes,
                                                     .on_msg_recv_callback = take_message };
    if (upgrade.refusal || !is_sent ||
        wslay_event_context_server_init(&its->frames, &callbacks, its) != 0) {
        its->frames = NULL;
        return false;
    }
    wslay_event_config_set_max_recv_msg_length(its->frames, LTI_MAX_LINK_MESSAGE);
    bool is_forwarded = is_proxy(its->from) && upgrade.forwarded_for[0];
    relay_rooms_add(its->all->rooms, its->member, is_forwarded ? upgrade.forwarded_for : name,
                    (lti_address){ 0 });
    return true;
}

static bool read_frames(browser *its)
{
    its->reads = 0;
    /* Pings that it sends are answered whether or not it reads. */
    return wslay_event_recv(its->frames) == 0 && wslay_event_want_read(its->frames) &&
           wslay_event_get_queued_msg_count(its->frames) <= (size_t)2 * MAX_QUEUED_MESSAGES;
}

static bool has_room(const relay_browsers *all, lti_address from)
{
    int requests = 0;
    for (int i = 0; i < all->count && !is_proxy(from); i++)
        requests += all->open[i]->request && memcmp(all->open[i]->from.ip, from.ip, 4) == 0;
    return all->count < all->capacity && requests < REQUESTS_PER_IP;
}

static bool accept_one(relay_browsers *all)
{
    ENetAddress address;
    ENetSocket socket = enet_socket_accept(all->listener, &address);
    if (socket == ENET_SOCKET_NULL) {
        if (errno != EWOULDBLOCK) /* out of files, perhaps: poll would not sleep */
            all->accept_at_ns = all->now_ns + SWEEP_NS;
        return false;
    }
    browser *its = has_room(all, from_enet(address)) ? lt_alloc(1, sizeof *its) : NULL;
    char *request = its ? lt_alloc(RELAY_MAX_REQUEST + 1, 1) : NULL;
    if (!request) {
        lt_free(its);
        enet_socket_destroy(socket);
        return true;
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_NODELAY, 1);
    int index = 0;
    while (all->by_member[index])
        index++;
    *its = (browser){ .all = all,
                      .socket = socket,
                      .from = from_enet(address),
                      .member = all->first + index,
                      .request = request,
                      .heard_ns = all->now_ns };
    all->by_member[index] = all->open[all->count++] = its;
    return true;
}

void relay_browsers_wait(relay_browsers *all, lti_links *links, int milliseconds)
{
    all->waited[WAITED_LINKS] = (struct pollfd){ (int)lti_links_socket(links), POLLIN, 0 };
    all->waited[WAITED_LISTENER] =
        (struct pollfd){ all->listener, all->now_ns >= all->accept_at_ns ? POLLIN : 0, 0 };
    for (int i = 0; i < all->count; i++) {
        const browser *its = all->open[i];
        bool is_writing = its->frames && wslay_event_want_write(its->frames);
        all->waited[WAITED_BROWSERS + i] =
            (struct pollfd){ its->socket, is_writing ? POLLIN | POLLOUT : POLLIN, 0 };
    }
    poll(all->waited, (nfds_t)all->count + WAITED_BROWSERS, milliseconds);
}

static void sweep(relay_browsers *all)
{
    all->swept_ns = all->now_ns;
    for (int i = 0; i < all->count; i++) {
        browser *its = all->open[i];
        int64_t silent_ns = all->now_ns - its->heard_ns;
        if (silent_ns > (its->frames ? SILENCE_NS : REQUEST_NS)) {
            its->is_over = true;
        } else if (its->frames && silent_ns > PING_NS && !its->is_pinged) {
            its->is_pinged = true;
            wslay_event_queue_msg(its->frames, &(struct wslay_event_msg){ .opcode = WSLAY_PING });
        }
    }
}

void relay_browsers_read(relay_browsers *all, int64_t now_ns)
{
    all->now_ns = now_ns;
    for (int i = 0; i < all->count; i++) {
        browser *its = all->open[i];
        if (all->waited[WAITED_BROWSERS + i].revents & ~POLLOUT && !its->is_over &&
            !(its->frames ? read_frames(its) : read_request(its)))
            its->is_over = true;
    }
    bool is_called = all->waited[WAITED_LISTENER].revents;
    for (int i = 0; is_called && i < ACCEPTS_AT_ONCE; i++)
        is_called = accept_one(all);
    if (now_ns - all->swept_ns >= SWEEP_NS)
        sweep(all);
}

void relay_browsers_write(relay_browsers *all)
{
    for (int i = all->count - 1; i >= 0; i--) {
        browser *its = all->open[i];
        if (its->frames && wslay_event_want_write(its->frames) &&
            wslay_event_send(its->frames) != 0)
            its->is_over = true;
        if (its->is_over) {
            relay_rooms_remove(all->rooms, its->member);
            release(all, i);
        }
    }
}

bool relay_browsers_send(relay_browsers *all, int member, const uint8_t *data, size_t size)
{
    wslay_event_context_ptr frames = all->by_member[member - all->first]->frames;
    return wslay_event_get_queued_msg_length(frames) < MAX_QUEUED_BYTES &&
           wslay_event_get_queued_msg_count(frames) < MAX_QUEUED_MESSAGES &&
           wslay_event_queue_msg(frames,
                                 &(struct wslay_event_msg){ WSLAY_BINARY_FRAME, data, size }) == 0;
}

void relay_browsers_close(relay_browsers *all, int member)
{
    all->by_member[member - all->first]->is_over = true;
}
