/* One socket's links to other machines: ENet's connections (links_enet.c), or a browser's WebSocket
 * (links_web.c). Nothing that comes over a link is trusted, and a link may break at any time; one
 * that was dialled comes up again by itself. */
#ifndef LATIDO_NET_WIRE_LINKS_H
#define LATIDO_NET_WIRE_LINKS_H

#include "place.h"

#include <latido/transport.h>

enum {
    LTI_LINK_MAIN,     /* dialled: to the place in the invite */
    LTI_LINK_PUNCHED,  /* dialled: to a host that the relay has introduced */
    LTI_LINK_ACCEPTED, /* the first of those that others have dialled */

    LTI_MAX_LINK_MESSAGE = 1056, /* fits one datagram on any path */
    LTI_DOOR_KEY_BYTES = 16
};

typedef struct lti_links lti_links;

typedef struct lti_links_desc {
    const lti_place *listen; /* NULL accepts no links */
    int capacity;            /* of accepted links */

    /* What a caller must know to get a link, and what ours show. A relay has none. */
    const uint8_t *door_key;
} lti_links_desc;

typedef enum lti_link_event_type {
    LTI_LINK_UP,
    LTI_LINK_DOWN,
    LTI_LINK_DATA,
    LTI_LINK_REFUSED /* a dial, which goes on trying */
} lti_link_event_type;

typedef enum lti_link_refusal {
    LTI_LINK_WRONG_CODE,
    LTI_LINK_OTHER_VERSION,
    LTI_LINK_FULL
} lti_link_refusal;

typedef struct lti_link_event {
    lti_link_event_type type;
    int link;
    lti_address address;      /* UP */
    bool is_relay;            /* UP and REFUSED */
    lti_link_refusal refusal; /* REFUSED */
    const uint8_t *data;      /* DATA: valid until the next event is asked for */
    size_t size;
} lti_link_event;

/* False in a browser. */
bool lti_links_have_udp(void);

/* Where this program's page is, without its query, which holds its flags; empty outside a browser.
 */
void lti_links_page(char *url, size_t capacity);

lti_links *lti_links_create(const lti_links_desc *desc);
void lti_links_destroy(lti_links *links);

/* Where others on its network can reach this socket. */
lti_address lti_links_address(const lti_links *links);

/* Starts LTI_LINK_MAIN. Fails if the name is unknown. */
bool lti_links_dial(lti_links *links, const lti_place *place);

/* For some seconds, tries to get past the routers between here and there: by dialling
 * LTI_LINK_PUNCHED or, on a socket that listens, by opening the way for the other's dial. */
void lti_links_punch(lti_links *links, lti_address address);

/* Starts a round of sending, and of reading a bounded amount, which lasts until there is no next
 * event. now_ns is above zero. */
void lti_links_pump(lti_links *links, int64_t now_ns);
bool lti_links_next(lti_links *links, lti_link_event *event);

/* False if the link is down, or too much is waiting on it. */
bool lti_links_send(lti_links *links, int link, const uint8_t *data, size_t size, bool reliable);
void lti_links_flush(lti_links *links);

/* Ends an accepted link after a last try to send what is queued. It gives no further event. */
void lti_links_close(lti_links *links, int link);

/* Sleeps until something arrives. Returns false at once in a browser, which cannot. */
bool lti_links_wait(lti_links *links, int milliseconds);

lt_traffic lti_links_traffic(const lti_links *links);

/* For the relay, and so not in a browser. */
intptr_t lti_links_socket(const lti_links *links);

#endif
