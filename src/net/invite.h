/* An invite as text: [PAGE#]ADDRESS:PORT/CODE. */
#ifndef LATIDO_NET_INVITE_H
#define LATIDO_NET_INVITE_H

#include "wire/place.h"

enum {
    LTI_CODE_BYTES = 10,
    LTI_MAX_PAGE = 1024,
    LTI_INVITE_BYTES = LTI_MAX_PAGE + LTI_MAX_HOST_NAME + sizeof "#:65535/0000-0000-0000-0000"
};

typedef struct lti_invite {
    lti_place place;
    uint8_t code[LTI_CODE_BYTES];
} lti_invite;

/* The error never shows the code. */
bool lti_invite_parse(const char *text, lti_invite *invite);

/* page may be empty. */
bool lti_invite_format(const lti_invite *invite, const char *page, char text[LTI_INVITE_BYTES]);

#endif
