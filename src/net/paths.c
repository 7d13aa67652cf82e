#include "paths.h"

#include "wire/bytes.h"

#define ASK_AGAIN_NS (400 * LTI_MS) /* after the relay has refused */

enum {
    MAX_RATE = 1 << 28, /* that a relay is believed to have */
    STREAM_BURSTS = 8,  /* in a second's rate: short, so that play does not queue behind one */
    BURST_SECONDS = 3   /* the rest of the relay's is for packets that are held up, and bunch */
};

_Static_assert(2 * BURST_SECONDS <= LTI_ROOM_BURST_SECONDS, "a relay has room to spare");

static void ask_for_room(lti_paths *paths)
{
    uint8_t request[LTI_ROOM_OPEN_BYTES] = { paths->is_host ? LTI_ROOM_OPEN : LTI_ROOM_JOIN,
                                             paths->hidden };
    memcpy(request + 2, paths->room, LTI_ROOM_ID_BYTES);
    memcpy(request + LTI_ROOM_JOIN_BYTES, paths->secret, LTI_ROOM_SECRET_BYTES);
    lti_links_send(paths->links, LTI_LINK_MAIN, request,
                   paths->is_host ? LTI_ROOM_OPEN_BYTES : LTI_ROOM_JOIN_BYTES, true);
    lti_links_flush(paths->links);
    paths->ask_at_ns = INT64_MAX;
}

void lti_paths_pump(lti_paths *paths, int64_t now_ns)
{
    paths->now_ns = now_ns;
    lti_links_pump(paths->links, now_ns);
    if (paths->has_relay && now_ns >= paths->ask_at_ns)
        ask_for_room(paths);
}

static bool set_open(lti_paths *paths, int path, bool open, lti_path_event *event)
{
    bool is_event = open || paths->is_open[path];
    paths->is_open[path] = open;
    *event = (lti_path_event){ .type = open ? LTI_PATH_OPENED : LTI_PATH_CLOSED, .path = path };
    return is_event;
}

static void set_refusal(lti_paths *paths, const char *refusal, bool is_final)
{
    paths->refusal = refusal;
    paths->is_final = is_final;
}

static void leave_room(lti_paths *paths)
{
    paths->in_room = false;
    paths->has_stale = true;
    paths->ask_at_ns = paths->now_ns + ASK_AGAIN_NS;
}

static bool give_data(lti_paths *paths, int path, const uint8_t *data, size_t size,
                      lti_path_event *event)
{
    if (size == 0 || size > LTI_MAX_PACKET) {
        paths->refused++;
        return false;
    }
    *event = (lti_path_event){ LTI_PATH_DATA, path, data, size };
    return paths->is_open[path];
}

bool lti_paths_hear_relay(lti_paths *paths, const uint8_t *data, size_t size, lti_path_event *event)
{
    int numbers = paths->is_host ? LTI_ROOM_GUESTS : 1;
    int kind = size ? data[0] : LTI_ROOM_NUMBER;
    if (kind < LTI_ROOM_OPEN && (kind & LTI_ROOM_NUMBER) < numbers)
        return give_data(paths, LTI_FIRST_RELAYED + (kind & LTI_ROOM_NUMBER), data + 1, size - 1,
                         event);
    if (kind == LTI_ROOM_ARRIVED && size == LTI_ROOM_ARRIVED_BYTES && data[1] < numbers) {
        paths->in_room = true;
        set_refusal(paths, NULL, false);
        int64_t rate = lti_load_u32(data + LTI_ROOM_RATE_AT);
        rate = rate < MAX_RATE ? rate : MAX_RATE;
        paths->rate = rate - rate / 16; /* two clocks never quite agree */
        paths->introduced[data[1]] = lti_load_address(data + 2);
        return set_open(paths, LTI_FIRST_RELAYED + data[1], true, event);
    }
    if (kind == LTI_ROOM_LEFT && size == 2 && data[1] < numbers) {
        if (!paths->is_host)
            leave_room(paths);
        return set_open(paths, LTI_FIRST_RELAYED + data[1], false, event);
    }
    if (kind == LTI_ROOM_OPENED && size == 1) {
        paths->in_room = true;
        set_refusal(paths, NULL, false);
    } else if (kind == LTI_ROOM_REFUSED && size == 2) {
        /* A host that is still loading may not have opened its room yet. */
        set_refusal(paths, lti_room_refusal_text(data[1]), data[1] != LTI_ROOM_UNKNOWN);
        leave_room(paths);
    } else {
        paths->refused++;
    }
    return false;
}

static const char *refusal_text(const lti_link_event *link)
{
    if (link->refusal == LTI_LINK_WRONG_CODE)
        return "the invite's code is wrong, or is that of an earlier match";
    if (link->refusal == LTI_LINK_FULL)
        return lti_room_refusal_text(link->is_relay ? LTI_ROOM_NO_MORE_MEMBERS : LTI_ROOM_FULL);
    return link->is_relay ? "the relay speaks another version of the protocol"
                          : "the host speaks another version of the protocol";
}

static bool hear_link(lti_paths *paths, const lti_link_event *link, lti_path_event *event)
{
    bool is_main = link->link == LTI_LINK_MAIN;
    switch (link->type) {
    case LTI_LINK_UP:
        if (!is_main || !link->is_relay)
            return set_open(paths, link->link, true, event);
        paths->has_relay = true;
        paths->relay = link->address;
        ask_for_room(paths);
        return false;
    case LTI_LINK_DOWN:
        if (is_main && paths->has_relay) {
            paths->has_relay = false;
            leave_room(paths);
        }
        return set_open(paths, link->link, false, event);
    case LTI_LINK_DATA:
        return is_main && paths->has_relay
                   ? lti_paths_hear_relay(paths, link->data, link->size, event)
                   : give_data(paths, link->link, link->data, link->size, event);
    case LTI_LINK_REFUSED:
        if (is_main)
            set_refusal(paths, refusal_text(link), true);
        return false;
    }
    return false;
}

bool lti_paths_next(lti_paths *paths, lti_path_event *event)
{
    for (;;) {
        for (int path = LTI_FIRST_RELAYED; paths->has_stale && path < LTI_PATHS; path++)
            if (set_open(paths, path, false, event))
                return true;
        paths->has_stale = false;

        lti_link_event link;
        if (!lti_links_next(paths->links, &link))
            return false;
        if (hear_link(paths, &link, event))
            return true;
    }
}

static bool spend(const lti_paths *paths, lti_allowance *allowance, size_t size, int64_t burst)
{
    int64_t cost = (int64_t)size + LTI_ROOM_MESSAGE_COST;
    return paths->rate > 0 &&
           lti_allowance_take(allowance, paths->now_ns, cost, paths->rate, cost + burst);
}

bool lti_paths_have_room(const lti_paths *paths, int path)
{
    if (path < LTI_FIRST_RELAYED)
        return path != LTI_NO_PATH;
    lti_allowance trial = paths->allowance;
    return spend(paths, &trial, LTI_MAX_LINK_MESSAGE, paths->rate / STREAM_BURSTS);
}

void lti_paths_send(lti_paths *paths, int path, const uint8_t *data, size_t size, bool reliable)
{
    if (path == LTI_NO_PATH || !paths->is_open[path])
        return;
    if (path < LTI_FIRST_RELAYED) {
        lti_links_send(paths->links, path, data, size, reliable);
        return;
    }
    if (!spend(paths, &paths->allowance, 1 + size, paths->rate * BURST_SECONDS))
        return;
    uint8_t message[LTI_MAX_LINK_MESSAGE];
    message[0] = (uint8_t)((path - LTI_FIRST_RELAYED) | (reliable ? LTI_ROOM_RELIABLE : 0));
    memcpy(message + 1, data, size);
    lti_links_send(paths->links, LTI_LINK_MAIN, message, 1 + size, reliable);
}

void lti_paths_close(lti_paths *paths, int path)
{
    paths->is_open[path] = false;
    if (path >= LTI_FIRST_RELAYED) {
        uint8_t kick[] = { LTI_ROOM_KICK, (uint8_t)(path - LTI_FIRST_RELAYED) };
        lti_links_send(paths->links, LTI_LINK_MAIN, kick, sizeof kick, true);
    } else if (path >= LTI_LINK_ACCEPTED) {
        lti_links_close(paths->links, path);
    }
}

/* How far away an address can be: 0 on this machine, 1 on a private network, 2 anywhere. It is -1
 * for what is not one machine's. */
static int reach(lti_address address)
{
    const uint8_t *ip = address.ip;
    if (ip[0] == 0 || ip[0] >= 224 || (ip[0] == 169 && ip[1] == 254) || address.port == 0)
        return -1;
    if (ip[0] == 127)
        return 0;
    bool is_private = ip[0] == 10 || (ip[0] == 172 && ip[1] >> 4 == 1) ||
                      (ip[0] == 192 && ip[1] == 168) || (ip[0] == 100 && ip[1] >> 6 == 1);
    return is_private ? 1 : 2;
}

void lti_paths_go_direct(lti_paths *paths, int path)
{
    /* A relay cannot send us anywhere more private than it is itself. */
    lti_address address = paths->introduced[path - LTI_FIRST_RELAYED];
    if (!paths->hidden && reach(address) >= 0 && reach(address) >= reach(paths->relay))
        lti_links_punch(paths->links, address);
}
