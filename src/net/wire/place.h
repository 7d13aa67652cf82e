/* ADDRESS:PORT, as users write it. */
#ifndef LATIDO_NET_WIRE_PLACE_H
#define LATIDO_NET_WIRE_PLACE_H

#include <latido/base.h>

enum {
    LTI_MAX_HOST_NAME = 253, /* as in DNS */
    LTI_ADDRESS_TEXT_BYTES = sizeof "255.255.255.255:65535"
};

typedef struct lti_place {
    char name[LTI_MAX_HOST_NAME + 1]; /* an IPv4 address or a name; empty if left out */
    uint16_t port;
} lti_place;

/* A place that has been looked up. All zero is any address, and any port. */
typedef struct lti_address {
    uint8_t ip[4];
    uint16_t port;
} lti_address;

/* Reads "[ADDRESS:]PORT". */
bool lti_place_parse(const char *text, size_t length, lti_place *place);

void lti_address_format(lti_address address, char text[LTI_ADDRESS_TEXT_BYTES]);

#endif
