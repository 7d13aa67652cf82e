/* The ways to other machines: a link of their own, or a place in a relay's room. This keeps a
 * host's room open and a guest in it, also when the relay is started again. It seals nothing. */
#ifndef LATIDO_NET_PATHS_H
#define LATIDO_NET_PATHS_H

#include "wire/allowance.h"
#include "wire/links.h"
#include "wire/rooms.h"

enum {
    LTI_NO_PATH = -1,
    LTI_DIRECT_GUESTS = 2 * LT_MAX_PEERS,

    /* A direct path has its link's number. */
    LTI_FIRST_RELAYED = 2 * LTI_LINK_ACCEPTED + LTI_DIRECT_GUESTS,
    LTI_PATHS = LTI_FIRST_RELAYED + LTI_ROOM_GUESTS,

    LTI_MAX_PACKET = LTI_MAX_LINK_MESSAGE - 1
};

typedef struct lti_paths {
    lti_links *links;
    bool is_host, hidden;
    uint8_t room[LTI_ROOM_ID_BYTES], secret[LTI_ROOM_SECRET_BYTES];

    bool has_relay; /* the main link is up, and leads to one */
    bool in_room;
    int64_t now_ns, ask_at_ns;
    lti_address relay;
    int64_t rate; /* bytes a second that go through the relay, on all its paths together */
    lti_allowance allowance;
    bool is_open[LTI_PATHS];
    lti_address introduced[LTI_ROOM_GUESTS];
    bool has_stale; /* relayed paths that are still to be reported closed */

    const char *refusal; /* the last, until there is success */
    bool is_final;       /* waiting will not mend it */
    int64_t refused;     /* packets */
} lti_paths;

typedef enum lti_path_event_type {
    LTI_PATH_OPENED, /* what went before under this number is over */
    LTI_PATH_CLOSED,
    LTI_PATH_DATA
} lti_path_event_type;

typedef struct lti_path_event {
    lti_path_event_type type;
    int path;
    const uint8_t *data;
    size_t size; /* from 1 to LTI_MAX_PACKET */
} lti_path_event;

void lti_paths_pump(lti_paths *paths, int64_t now_ns);
bool lti_paths_next(lti_paths *paths, lti_path_event *event);

/* What the relay's rate has no room for is dropped. So ask before sending a reliable packet. */
bool lti_paths_have_room(const lti_paths *paths, int path);
void lti_paths_send(lti_paths *paths, int path, const uint8_t *data, size_t size, bool reliable);

/* Takes one message of the relay. Returns whether that is an event. */
bool lti_paths_hear_relay(lti_paths *paths, const uint8_t *data, size_t size,
                          lti_path_event *event);

/* A host ends a path. It gives no further event. */
void lti_paths_close(lti_paths *paths, int path);

/* Tries for a direct path to the machine at the end of a relayed one. */
void lti_paths_go_direct(lti_paths *paths, int path);

#endif
