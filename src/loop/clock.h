/* The system's sleep, which each platform file provides beside lt_now_ns(), and units of time. */
#ifndef LATIDO_LOOP_CLOCK_H
#define LATIDO_LOOP_CLOCK_H

#include <latido/loop.h>

#define LTI_MICROSECOND INT64_C(1000)
#define LTI_MILLISECOND INT64_C(1000000)
#define LTI_SECOND INT64_C(1000000000)

/* Whatever the system needs in order to sleep precisely. NULL is valid. */
void *lti_sleeper_open(void);
void lti_sleeper_close(void *sleeper);

/* May return early or late. Leaves the thread's settings as it found them. */
void lti_sleep_until(void *sleeper, int64_t deadline_ns);

static inline int64_t lti_min_ns(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t lti_max_ns(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
