/* One tick's messages, with copies of their data. */
#ifndef LATIDO_SIM_INBOX_H
#define LATIDO_SIM_INBOX_H

#include "sim/bytes.h"

#include <latido/sim.h>

typedef struct lti_inbox {
    lt_message messages[LT_MAX_MESSAGES];
    size_t count;
    size_t total_size; /* of the messages' data, without the gaps that align it */
    lti_buffer data;
} lti_inbox;

bool lti_inbox_add(lti_inbox *inbox, const lt_message *message);
bool lti_inbox_add_all(lti_inbox *inbox, const lti_inbox *more);
void lti_inbox_clear(lti_inbox *inbox);

#endif
