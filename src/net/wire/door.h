/* What stands in front of ENet, so that a stranger costs a hash and no memory.
 *
 * A caller knocks, showing that it knows the door's key. The answer, which is shorter than the
 * knock, has a cookie for the caller's address. Only a connection request with a ticket made from
 * that cookie and the key reaches ENet. */
#ifndef LATIDO_NET_WIRE_DOOR_H
#define LATIDO_NET_WIRE_DOOR_H

#include "links.h"

typedef struct lti_door {
    uint8_t key[LTI_DOOR_KEY_BYTES]; /* all zero at a relay */
    uint8_t secret[16];              /* behind the cookies */
    bool is_relay;
} lti_door;

/* These begin as no ENet datagram of ours does. Their first four bytes and the place of the
 * version and the nonce are the same in every version. */
typedef struct lti_knock {
    uint8_t mark[4], version, nonce[8], proof[8], padding[11];
} lti_knock;

typedef struct lti_answer {
    uint8_t mark[4], version, nonce[8], cookie[8];
    uint8_t is_relay, wrong_code, full;
    uint8_t has_link; /* with the caller's address already */
} lti_answer;

#define LTI_KNOCK_MARK "\xFF\xFFLK"
#define LTI_ANSWER_MARK "\xFF\xFFLA"
#define LTI_PUNCH_MARK "\xFF\xFFLP" /* alone, and ignored */

lti_door lti_door_make(const uint8_t *key);

/* The caller's side. */
lti_knock lti_door_knock(const lti_door *door);
uint32_t lti_door_ticket(const lti_door *door, const lti_answer *answer);

/* The listener's side. It fills in `full` and `has_link` itself. */
lti_answer lti_door_answer(const lti_door *door, const lti_knock *knock, lti_address from,
                           int64_t now_ns);
bool lti_door_admits(const lti_door *door, uint32_t ticket, lti_address from, int64_t now_ns);

#endif
