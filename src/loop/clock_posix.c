/* The clock and sleep of Linux, macOS, the BSDs and emscripten. */
#ifndef __APPLE__
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#endif

#include "loop/clock.h"

#include <time.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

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

/* Linux lets each sleep run over by the thread's timer slack, 50 microseconds by default. Turning
 * that off takes three system calls, which only a short sleep is precise enough to repay. */
#define SHORT_SLEEP_NS LTI_MILLISECOND

void lti_sleep_until(void *sleeper, int64_t deadline_ns)
{
    (void)sleeper;
    struct timespec deadline = to_timespec(deadline_ns);
    bool is_short = deadline_ns - lt_now_ns() < SHORT_SLEEP_NS;
    int slack_ns = is_short ? prctl(PR_GET_TIMERSLACK, 0UL, 0UL, 0UL, 0UL) : 0;
    if (slack_ns > 1)
        prctl(PR_SET_TIMERSLACK, 1UL, 0UL, 0UL, 0UL);
    clock_nanosleep(STEADY_CLOCK, TIMER_ABSTIME, &deadline, NULL);
    if (slack_ns > 1)
        prctl(PR_SET_TIMERSLACK, (unsigned long)slack_ns, 0UL, 0UL, 0UL);
}

#else

void lti_sleep_until(void *sleeper, int64_t deadline_ns)
{
    (void)sleeper;
    struct timespec left = to_timespec(lti_max_ns(deadline_ns - lt_now_ns(), 0));
    nanosleep(&left, NULL);
}

#endif
