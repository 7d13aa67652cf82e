/* After a guest's hash has differed from the host's: finding the first tick that did, swapping the
 * two states, and leaving them on disk. */
#ifndef LATIDO_MATCH_DESYNC_H
#define LATIDO_MATCH_DESYNC_H

#include "timeline/match/channel.h"

typedef struct lti_desync {
    lt_timeline *timeline;
    const char *path; /* what the files' paths start with; NULL leaves none */
    bool is_host;

    int64_t ticks; /* that had run when the states first differed, as far as is known */
    bool exact;
    lti_buffer ours, theirs; /* either is empty if it was no longer kept */
    bool named, done;
} lti_desync;

/* Every so many ticks a guest sends its hash. */
int64_t lti_check_interval(double ups);

/* The host's move: the guest agreed after `agreed` ticks, and differs after `ticks`. */
void lti_desync_open(lti_desync *desync, lti_outlet *outlet, int peer, int64_t agreed,
                     int64_t ticks);

/* Takes the other side's LTI_DIVERGED or LTI_STATE, and answers. False if it makes no sense. */
bool lti_desync_hear(lti_desync *desync, lti_outlet *outlet, int peer, int kind, lti_reader *in);

/* How long the other side's state is waited for. */
int64_t lti_desync_patience_ns(const lti_desync *desync);

/* Writes the files with what there is, and leaves the words for it in lt_error(). */
void lti_desync_report(const lti_desync *desync);
void lti_desync_close(lti_desync *desync);

#endif
