/* The relay's WebSocket side. It speaks no TLS: a reverse proxy does that. */
#ifndef LATIDO_TOOL_RELAY_BROWSERS_H
#define LATIDO_TOOL_RELAY_BROWSERS_H

#include "rooms.h"

#include "net/wire/links.h"

typedef struct relay_browsers relay_browsers;

/* Its members are numbered from `first`. Fails in a build that cannot serve browsers. */
relay_browsers *relay_browsers_create(const lti_place *listen, relay_rooms *rooms, int first,
                                      int capacity, const relay_limits *limits);
void relay_browsers_destroy(relay_browsers *all);

bool relay_browsers_are_built(void);
lti_address relay_browsers_address(const relay_browsers *all);

/* Sleeps until there is something for the browsers or for the links. */
void relay_browsers_wait(relay_browsers *all, lti_links *links, int milliseconds);

/* After a wait: gives the rooms what has come. Then, writes what they have sent. */
void relay_browsers_read(relay_browsers *all, int64_t now_ns);
void relay_browsers_write(relay_browsers *all);

bool relay_browsers_send(relay_browsers *all, int member, const uint8_t *data, size_t size);
void relay_browsers_close(relay_browsers *all, int member);

#endif
