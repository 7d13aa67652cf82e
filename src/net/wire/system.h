/* What ENet does not make alike on every system. */
#ifndef LATIDO_NET_WIRE_SYSTEM_H
#define LATIDO_NET_WIRE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/* Why a socket could not be opened just now, in words for a player. */
const char *lti_socket_failure(void);

/* This machine's IPv4 address on its own network, from its interfaces. Nothing is sent. */
bool lti_own_ip(uint8_t ip[4]);

#define LTI_PORT_IN_USE "another program is using that port"
#define LTI_PORT_FORBIDDEN "this program may not use that port"
#define LTI_NOT_OUR_ADDRESS "that address is not one of this machine's"

#endif
