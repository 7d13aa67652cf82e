/* A relay: its rooms, joined to its sockets. It reports through lt_log. */
#ifndef LATIDO_TOOL_RELAY_SERVER_H
#define LATIDO_TOOL_RELAY_SERVER_H

#include "rooms.h"

enum {
    RELAY_MAX_MEMBERS = 4000 /* ENet numbers its peers in 12 bits */
};

#define RELAY_DEFAULT_LIMITS                                                               \
    {                                                                                      \
        .rooms = 1000, .members = 2000, .per_address = 128, .bytes_per_second = 1024 << 10 \
    }

typedef struct relay_server_desc {
    lti_place listen;
    bool serves_browsers;
    const lti_place *websocket; /* NULL: TCP at the same address and port */
    relay_limits limits;
} relay_server_desc;

typedef struct relay_server relay_server;

relay_server *relay_server_create(const relay_server_desc *desc);
void relay_server_destroy(relay_server *server);

lti_address relay_server_address(const relay_server *server);
lti_address relay_server_websocket(const relay_server *server); /* zero if there is none */

/* Call these in turn. The time is above zero. */
void relay_server_wait(relay_server *server, int milliseconds);
void relay_server_work(relay_server *server, int64_t now_ns);

#endif
