/* What the host needs of the system: to outlive a crash, and to hear from `latido dev`. */
#ifndef LATIDO_APP_LIVE_SYSTEM_H
#define LATIDO_APP_LIVE_SYSTEM_H

#include <latido/base.h>

enum {
    LTI_CRASH_DEPTH = 48
};

typedef struct lti_crash {
    const char *cause;
    uintptr_t places[LTI_CRASH_DEPTH]; /* within the instruction that failed, and each call above */
    int count;
} lti_crash;

/* On each thread that uses lti_guard, the main one first. */
bool lti_guard_prepare(void);

/* Calls a function. If it crashes, jumps out and returns false. Guards can be nested. */
bool lti_guard(void (*call)(void *user), void *user, lti_crash *crash);

/* From another thread: makes the main one crash if it is just now between these two addresses. */
void lti_guard_interrupt(uintptr_t from, uintptr_t to);

/* Takes standard input away from the game, and gives it as a stream that holds no lock of the C
 * library's while it waits. The second gives a byte, or -1 at the end. */
int lti_orders_open(void);
int lti_orders_read(int stream);

#endif
