/* Stored input, read for rules that may have changed since: the state's hashes are passed over. */
#ifndef LATIDO_TIMELINE_SCRIPT_H
#define LATIDO_TIMELINE_SCRIPT_H

#include "sim/format.h"

/* Some ticks in the replay format. */
typedef struct lti_stretch {
    const uint8_t *bytes;
    size_t size;
    int64_t first, end;
    lt_tick_input before; /* the input of the tick before the first */
} lti_stretch;

typedef struct lti_script {
    lti_stretch stretch;
    size_t at;
    int64_t next;
    lt_tick_input input; /* of the tick before `next`, as are the messages */
    lti_inbox messages;
} lti_script;

lti_stretch lti_stretch_of_replay(const lt_replay *replay);
void lti_script_open(lti_script *script, const lti_stretch *stretch);
void lti_script_close(lti_script *script);

/* Reads one of its ticks, which is quick if it is the next. */
bool lti_script_read(lti_script *script, int64_t tick);

/* Runs a live sim's next tick on it, in place of whatever was sent. */
bool lti_script_step(lti_script *script, lt_sim *sim);

#endif
