/* What each system offers a thread that must wake on time. No thread or process that it starts
 * inherits any of it, and a refusal changes nothing. */
#ifndef LATIDO_LOOP_PRIORITY_H
#define LATIDO_LOOP_PRIORITY_H

#include <latido/base.h>

/* What is needed to undo the request. Zero is nothing to undo. */
typedef struct lti_priority {
    uint64_t thread, before;
    void *library, *task;
} lti_priority;

/* For the calling thread. One that the user or the program has already ranked is left alone. */
lti_priority lti_priority_raise(void);

/* Only the thread that asked can be put back. */
void lti_priority_restore(const lti_priority *raised);

#endif
