#include "server.h"

#include "browsers.h"

enum {
    SPARE = 64,     /* connections beyond the members, to tell a caller why it is refused */
    PORT_TRIES = 8, /* for a free port that is free for TCP too */
};

/* A link's number is its member's. The browsers' come after those. */
struct relay_server {
    relay_rooms *rooms;
    lti_links *links;
    relay_browsers *browsers;
    int first_browser;
};

static bool send_to(void *user, int member, const uint8_t *data, size_t size, bool reliable)
{
    relay_server *server = user;
    return member < server->first_browser
               ? lti_links_send(server->links, member, data, size, reliable)
               : relay_browsers_send(server->browsers, member, data, size);
}

static void close_member(void *user, int member)
{
    relay_server *server = user;
    if (member < server->first_browser)
        lti_links_close(server->links, member);
    else
        relay_browsers_close(server->browsers, member);
}

static bool open_sockets(relay_server *server, const relay_server_desc *desc, int capacity)
{
    lti_links_destroy(server->links);
    server->links =
        lti_links_create(&(lti_links_desc){ .listen = &desc->listen, .capacity = capacity });
    if (!server->links || !desc->serves_browsers)
        return server->links != NULL;
    lti_place same = desc->listen;
    same.port = lti_links_address(server->links).port;
    server->browsers =
        relay_browsers_create(desc->websocket ? desc->websocket : &same, server->rooms,
                              server->first_browser, capacity, &desc->limits);
    return server->browsers != NULL;
}

relay_server *relay_server_create(const relay_server_desc *desc)
{
    relay_server *server = lt_alloc(1, sizeof *server);
    if (!server)
        return NULL;
    int capacity = desc->limits.members + SPARE;
    server->first_browser = 2 * LTI_LINK_ACCEPTED + capacity;
    server->rooms = relay_rooms_create(&(relay_rooms_desc){
        desc->limits, server->first_browser + capacity, server, send_to, close_member });
    for (int i = 0; server->rooms && i < (desc->listen.port ? 1 : PORT_TRIES); i++)
        if (open_sockets(server, desc, capacity))
            return server;
    relay_server_destroy(server);
    return NULL;
}

void relay_server_destroy(relay_server *server)
{
    if (!server)
        return;
    relay_browsers_destroy(server->browsers);
    lti_links_destroy(server->links);
    relay_rooms_destroy(server->rooms);
    lt_free(server);
}

lti_address relay_server_address(const relay_server *server)
{
    return lti_links_address(server->links);
}

lti_address relay_server_websocket(const relay_server *server)
{
    return server->browsers ? relay_browsers_address(server->browsers) : (lti_address){ 0 };
}

void relay_server_wait(relay_server *server, int milliseconds)
{
    if (server->browsers)
        relay_browsers_wait(server->browsers, server->links, milliseconds);
    else
        lti_links_wait(server->links, milliseconds);
}

static void take_event(relay_server *server, const lti_link_event *event)
{
    if (event->type == LTI_LINK_DATA) {
        relay_rooms_hear(server->rooms, event->link, event->data, event->size);
    } else if (event->type == LTI_LINK_UP) {
        char name[LTI_ADDRESS_TEXT_BYTES];
        lti_address_format(event->address, name);
        name[strcspn(name, ":")] = '\0';
        relay_rooms_add(server->rooms, event->link, name, event->address);
    } else {
        relay_rooms_remove(server->rooms, event->link);
    }
}

void relay_server_work(relay_server *server, int64_t now_ns)
{
    relay_rooms_advance(server->rooms, now_ns);
    lti_links_pump(server->links, now_ns);
    for (lti_link_event event; lti_links_next(server->links, &event);)
        take_event(server, &event);
    if (server->browsers) {
        relay_browsers_read(server->browsers, now_ns);
        relay_browsers_write(server->browsers);
    }
    lti_links_flush(server->links);
}
