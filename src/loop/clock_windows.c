/* The clock and sleep of Windows. The system's timer resolution is left alone. */
#include "loop/clock.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Windows 10 1803 and later know it; mingw's headers may not. */
#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

#define TIMER_UNIT_NS 100

int64_t lt_now_ns(void)
{
    LARGE_INTEGER count, frequency;
    QueryPerformanceFrequency(&frequency);
    QueryPerformanceCounter(&count);
    /* In two parts, because the count times a billion overflows within the hour. */
    int64_t seconds = count.QuadPart / frequency.QuadPart;
    int64_t rest = count.QuadPart % frequency.QuadPart;
    return seconds * LTI_SECOND + rest * LTI_SECOND / frequency.QuadPart;
}

void *lti_sleeper_open(void)
{
    return CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION,
                                  TIMER_MODIFY_STATE | SYNCHRONIZE);
}

void lti_sleeper_close(void *sleeper)
{
    if (sleeper)
        CloseHandle(sleeper);
}

void lti_sleep_until(void *sleeper, int64_t deadline_ns)
{
    int64_t left_ns = deadline_ns - lt_now_ns();
    if (left_ns <= 0)
        return;
    LARGE_INTEGER relative = { .QuadPart = -((left_ns + TIMER_UNIT_NS - 1) / TIMER_UNIT_NS) };
    if (sleeper && SetWaitableTimer(sleeper, &relative, 0, NULL, NULL, FALSE))
        WaitForSingleObject(sleeper, INFINITE);
    else
        Sleep((DWORD)((left_ns + LTI_MILLISECOND - 1) / LTI_MILLISECOND));
}
