/* A browser has one link: a WebSocket to a relay, at the invite's address and port. */
#include "links.h"

#include "bytes.h"
#include "rooms.h"

#include <emscripten/emscripten.h>

#define REDIAL_NS (500 * LTI_MS)
#define CONNECT_NS (5000 * LTI_MS)

enum {
    FRAME_BYTES = 40 + 8,  /* IP and TCP, and a WebSocket frame's header */
    MAX_WAITING = 4096,    /* messages that have come while the game was not polling */
    MAX_BUFFERED = 1 << 22 /* bytes that the browser has not sent yet */
};

typedef enum socket_state {
    CONNECTING,
    OPEN,
    CLOSED
} socket_state;

struct lti_links {
    lti_place place;
    int socket; /* 0 if there is none */
    bool is_up;
    int64_t now_ns, dialled_ns;
    lt_traffic traffic;
    uint8_t message[LTI_MAX_LINK_MESSAGE];
};

/* clang-format off */
EM_JS_DEPS(lti_links_web, "$UTF8ToString,$stringToUTF8")

EM_JS(int, lti_socket_open, (const char *name, int port, const char *protocol, int max_waiting), {
    const all = Module.latidoSockets = Module.latidoSockets || { last: 0 };
    const scheme = location.protocol == 'https:' ? 'wss' : 'ws';
    let socket;
    try {
        socket = new WebSocket(scheme + ':/' + '/' + UTF8ToString(name) + ':' + port + '/',
                               UTF8ToString(protocol));
    } catch (error) {
        return 0;
    }
    socket.binaryType = 'arraybuffer';
    socket.waiting = [];
    socket.onmessage = (event) => {
        if (socket.waiting.length < max_waiting && event.data instanceof ArrayBuffer)
            socket.waiting.push(event.data);
        else
            socket.close();
    };
    all[++all.last] = socket;
    return all.last;
})

EM_JS(void, lti_socket_close, (int id), {
    Module.latidoSockets[id].close();
    delete Module.latidoSockets[id];
})

EM_JS(int, lti_socket_state, (int id), {
    return Math.min(Module.latidoSockets[id].readyState, 2);
})

/* The next message's size, which may be more than was copied, or -1. */
EM_JS(int, lti_socket_read, (int id, uint8_t *data, int capacity), {
    const message = Module.latidoSockets[id].waiting.shift();
    if (!message)
        return -1;
    HEAPU8.set(new Uint8Array(message, 0, Math.min(message.byteLength, capacity)), data);
    return message.byteLength;
})

EM_JS(bool, lti_socket_send, (int id, const uint8_t *data, int size, int max_buffered), {
    const socket = Module.latidoSockets[id];
    if (socket.readyState != 1 || socket.bufferedAmount > max_buffered)
        return false;
    socket.send(HEAPU8.slice(data, data + size));
    return true;
})

EM_JS(void, lti_page_url, (char *url, int capacity), {
    stringToUTF8(location.origin + location.pathname, url, capacity);
})
/* clang-format on */

bool lti_links_have_udp(void)
{
    return false;
}

void lti_links_page(char *url, size_t capacity)
{
    lti_page_url(url, (int)capacity);
}

lti_links *lti_links_create(const lti_links_desc *desc)
{
    (void)desc;
    return lt_alloc(1, sizeof(lti_links));
}

void lti_links_destroy(lti_links *links)
{
    if (links && links->socket)
        lti_socket_close(links->socket);
    lt_free(links);
}

lti_address lti_links_address(const lti_links *links)
{
    (void)links;
    return (lti_address){ 0 };
}

static void open_socket(lti_links *links)
{
    links->dialled_ns = links->now_ns;
    links->socket =
        lti_socket_open(links->place.name, links->place.port, LTI_WEBSOCKET_PROTOCOL, MAX_WAITING);
}

bool lti_links_dial(lti_links *links, const lti_place *place)
{
    links->place = *place;
    open_socket(links);
    return links->socket ||
           lt_fail("the browser will not connect to %s:%u", place->name, place->port);
}

void lti_links_punch(lti_links *links, lti_address address)
{
    (void)links, (void)address;
}

void lti_links_pump(lti_links *links, int64_t now_ns)
{
    links->now_ns = now_ns;
    if (!links->socket && now_ns - links->dialled_ns >= REDIAL_NS)
        open_socket(links);
}

bool lti_links_next(lti_links *links, lti_link_event *event)
{
    if (!links->socket)
        return false;
    *event = (lti_link_event){ .type = LTI_LINK_UP, .link = LTI_LINK_MAIN, .is_relay = true };
    socket_state state = (socket_state)lti_socket_state(links->socket);
    if (state == CONNECTING && links->now_ns - links->dialled_ns < CONNECT_NS)
        return false;
    if (state == OPEN && !links->is_up)
        return links->is_up = true;

    int size;
    while ((size = lti_socket_read(links->socket, links->message, sizeof links->message)) >= 0) {
        if (size <= LTI_MAX_LINK_MESSAGE && links->is_up) {
            event->type = LTI_LINK_DATA;
            event->data = links->message;
            event->size = (size_t)size;
            return true;
        }
        links->traffic.packets_refused++;
    }
    if (state == OPEN)
        return false;
    lti_socket_close(links->socket);
    links->socket = 0;
    bool was_up = links->is_up;
    links->is_up = false;
    event->type = LTI_LINK_DOWN;
    return was_up;
}

bool lti_links_send(lti_links *links, int link, const uint8_t *data, size_t size, bool reliable)
{
    (void)reliable;
    if (link != LTI_LINK_MAIN || !links->is_up ||
        !lti_socket_send(links->socket, data, (int)size, MAX_BUFFERED))
        return false;
    links->traffic.packets_sent++;
    links->traffic.bytes_sent += (int64_t)size + FRAME_BYTES;
    return true;
}

void lti_links_flush(lti_links *links)
{
    (void)links;
}

void lti_links_close(lti_links *links, int link)
{
    (void)links, (void)link;
}

bool lti_links_wait(lti_links *links, int milliseconds)
{
    (void)links, (void)milliseconds;
    return false;
}

lt_traffic lti_links_traffic(const lti_links *links)
{
    return links->traffic;
}
