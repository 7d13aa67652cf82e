/* Who is in which room, and what is passed on to whom. It has no socket and no clock. */
#ifndef LATIDO_TOOL_RELAY_ROOMS_H
#define LATIDO_TOOL_RELAY_ROOMS_H

#include "net/wire/rooms.h"

enum {
    RELAY_NAME_BYTES = 46,   /* holds an IPv6 address */
    RELAY_LOBBY_SECONDS = 15 /* that a member may be in no room */
};

typedef struct relay_limits {
    int rooms, members;
    int per_address;      /* members */
    int bytes_per_second; /* from a member */
} relay_limits;

typedef struct relay_rooms_desc {
    relay_limits limits;
    int numbers; /* members are numbered below this */
    void *user;

    /* Neither may call back into the rooms. */
    bool (*send)(void *user, int member, const uint8_t *data, size_t size, bool reliable);
    void (*close)(void *user, int member);
} relay_rooms_desc;

typedef struct relay_rooms relay_rooms;

relay_rooms *relay_rooms_create(const relay_rooms_desc *desc);
void relay_rooms_destroy(relay_rooms *all);

/* Sets the time of the calls that follow, and ends what has run out of it. */
void relay_rooms_advance(relay_rooms *all, int64_t now_ns);

/* `name` is where it calls from, for the log and the limit. `address` is what others may be told,
 * or zero. */
void relay_rooms_add(relay_rooms *all, int number, const char *name, lti_address address);

/* These do nothing for a member that has been closed. */
void relay_rooms_hear(relay_rooms *all, int number, const uint8_t *data, size_t size);
void relay_rooms_expel(relay_rooms *all, int number, lti_room_refusal why);
void relay_rooms_remove(relay_rooms *all, int number); /* its connection has ended */

#endif
