/* What a relay and its members say to each other. A message's first byte is one of the kinds below,
 * or else a guest's number, and then the rest is forwarded. A guest knows its host as number 0. */
#ifndef LATIDO_NET_WIRE_ROOMS_H
#define LATIDO_NET_WIRE_ROOMS_H

#include "place.h"

#include <string.h>

/* Of the knock, the relay's messages and the sealed ones alike. */
#define LTI_NET_VERSION 1
#define LTI_WEBSOCKET_PROTOCOL "latido-1"

enum {
    LTI_ROOM_GUESTS = 40, /* a few more than a host takes, so that it can say why not */
    LTI_ROOM_ID_BYTES = 16,
    LTI_ROOM_SECRET_BYTES = 16,
    LTI_ROOM_MESSAGE_COST = 64, /* bytes counted for each besides its own, about its headers' */
    LTI_ROOM_BURST_SECONDS = 8, /* of its rate, that a member may send at once */

    LTI_ROOM_NUMBER = 0x3F,  /* of the first byte */
    LTI_ROOM_RELIABLE = 0x40 /* in the first byte, because a WebSocket does not tell */
};

typedef enum lti_room_message {
    /* To the relay. */
    LTI_ROOM_OPEN = 0x80, /* hidden, id, secret */
    LTI_ROOM_JOIN,        /* hidden, id */
    LTI_ROOM_KICK,        /* number */

    /* From the relay. */
    LTI_ROOM_OPENED,
    LTI_ROOM_ARRIVED, /* number; address, or zero if either is hidden or in a browser; rate */
    LTI_ROOM_LEFT,    /* number */
    LTI_ROOM_REFUSED  /* lti_room_refusal */
} lti_room_message;

enum {
    LTI_ROOM_JOIN_BYTES = 2 + LTI_ROOM_ID_BYTES,
    LTI_ROOM_OPEN_BYTES = LTI_ROOM_JOIN_BYTES + LTI_ROOM_SECRET_BYTES,
    LTI_ROOM_RATE_AT = 8, /* bytes a second that the relay takes from a member */
    LTI_ROOM_ARRIVED_BYTES = LTI_ROOM_RATE_AT + 4
};

typedef enum lti_room_refusal {
    LTI_ROOM_UNKNOWN,
    LTI_ROOM_FULL,
    LTI_ROOM_TAKEN,
    LTI_ROOM_NO_MORE_ROOMS,
    LTI_ROOM_NO_MORE_MEMBERS,
    LTI_ROOM_CROWDED_ADDRESS,
    LTI_ROOM_TOO_FAST,
    LTI_ROOM_TOO_SLOW,
    LTI_ROOM_IDLE,
    LTI_ROOM_BAD_MESSAGE,
    LTI_ROOM_REFUSALS
} lti_room_refusal;

/* For players, and for the relay's log. */
static inline const char *lti_room_refusal_text(unsigned refusal)
{
    static const char *const texts[LTI_ROOM_REFUSALS] = {
        [LTI_ROOM_UNKNOWN] = "the code is wrong, or the match is over: the relay does not have it",
        [LTI_ROOM_FULL] = "the match is full",
        [LTI_ROOM_TAKEN] = "another host has this match's place on the relay",
        [LTI_ROOM_NO_MORE_ROOMS] = "the relay is full: it takes no more matches",
        [LTI_ROOM_NO_MORE_MEMBERS] = "the relay is full: it takes no more players",
        [LTI_ROOM_CROWDED_ADDRESS] = "the relay takes no more players from this address",
        [LTI_ROOM_TOO_FAST] = "more was sent than the relay allows",
        [LTI_ROOM_TOO_SLOW] = "the connection was too slow for what the relay had to pass on",
        [LTI_ROOM_IDLE] = "the relay ended an idle connection",
        [LTI_ROOM_BAD_MESSAGE] = "the relay did not understand a message",
    };
    return refusal < LTI_ROOM_REFUSALS ? texts[refusal] : "the relay refused";
}

static inline void lti_store_address(uint8_t at[6], lti_address address)
{
    memcpy(at, address.ip, 4);
    at[4] = (uint8_t)address.port;
    at[5] = (uint8_t)(address.port >> 8);
}

static inline lti_address lti_load_address(const uint8_t at[6])
{
    return (lti_address){ { at[0], at[1], at[2], at[3] }, (uint16_t)(at[4] | at[5] << 8) };
}

#endif
