/* The HTTP request that opens a WebSocket (RFC 6455), which wslay leaves to its user. */
#ifndef LATIDO_TOOL_RELAY_UPGRADE_H
#define LATIDO_TOOL_RELAY_UPGRADE_H

#include "rooms.h"

enum {
    RELAY_MAX_REQUEST = 8192 /* browsers send their cookies too */
};

typedef struct relay_upgrade {
    const char *refusal; /* NULL if it is granted */
    char response[320];
    char forwarded_for[RELAY_NAME_BYTES]; /* the last address of X-Forwarded-For, if it is one */
} relay_upgrade;

/* False if the text does not hold a whole request yet, and may still come to. */
bool relay_upgrade_read(const char *text, relay_upgrade *upgrade);

#endif
