/* The clock and sleep of Linux, macOS, the BSDs and emscripten. */
#ifndef __APPLE__
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "loop/clock.h"

#include <time.h>

/* On macOS, CLOCK_MONOTONIC counts only whole microseconds. */
#ifdef __APPLE__
#define STEADY_CLOCK CLOCK_UPTIME_RAW
#else
#define STEADY_CLOCK CLOCK_MONOTONIC
#endif

int64_t lt_now_ns(void)
{
    struct timespec now;
    clock_gettime(STEADY_CLOCK, &now);
    return (int64_t)now.tv_sec * LTI_SECOND + now.tv_nsec;
}

void *lti_sleeper_open(void)
{
    return NULL;
}

void lti_sleeper_close(void *sleeper)
{
    (void)sleeper;
}

static struct timespec to_timespec(int64_t ns)
{
    return (struct timespec){ .tv_sec = (time_t)(ns / LTI_SECOND),
                              .tv_nsec = (long)(ns % LTI_SECOND) };
}

#ifdef __linux__

/* The thread's timer slack is left alone. It makes sleeps late by a steady 50 microseconds, which
 * the margin learns, and turning it off measured no better. */
void lti_sleep_until(void *sleeper, int64_t deadline_ns)
{
    (void)sleeper;
    struct timespec deadline = to_timespec(deadline_ns);
    clock_nanosleep(STEADY_CLOCK, TIMER_ABSTIME, &deadline, NULL);
}

#else

void lti_sleep_until(void *sleeper, int64_t deadline_ns)
{
    (void)sleeper;
    struct timespec left = to_timespec(lti_max_ns(deadline_ns - lt_now_ns(), 0));
    nanosleep(&left, NULL);
}

#endif
