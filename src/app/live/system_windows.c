#include "app/live/system.h"

#include <io.h>
#include <malloc.h>
#include <signal.h>
#include <windows.h>

#define ABORTED 0xE04C5401u /* our own code for abort() */

enum {
    HANDLER_STACK_SIZE = 64 << 10
};

typedef struct guard {
    CONTEXT escape;
    lti_crash *crash;
    volatile bool crashed, overflowed; /* then there is no room to follow the calls */
} guard;

static _Thread_local guard *innermost;
static guard **main_innermost;
static HANDLE main_thread;

static const char *cause_of(DWORD code)
{
    switch (code) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
        return "a bad memory access";
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
        return "a division by zero";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
        return "a trap";
    case EXCEPTION_STACK_OVERFLOW:
        return "a stack overflow";
    case ABORTED:
        return "a failed assertion or abort";
    default:
        return NULL;
    }
}

static LONG CALLBACK on_exception(EXCEPTION_POINTERS *exception)
{
    guard *g = innermost;
    const char *cause = cause_of(exception->ExceptionRecord->ExceptionCode);
    if (!g || !cause)
        return EXCEPTION_CONTINUE_SEARCH;
    uintptr_t exact = (uintptr_t)exception->ExceptionRecord->ExceptionAddress;
    *g->crash = (lti_crash){ .cause = cause, .places = { exact }, .count = 1 };
    void *callers[LTI_CRASH_DEPTH - 1];
    g->overflowed = exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW;
    int count = g->overflowed ? 0 : RtlCaptureStackBackTrace(0, LTI_CRASH_DEPTH - 1, callers, NULL);
    for (int i = 0; i < count; i++)
        if ((uintptr_t)callers[i] != exact)
            g->crash->places[g->crash->count++] = (uintptr_t)callers[i] - 1;
    /* longjmp would unwind through the broken frames; this just goes on from the guard. */
    g->crashed = true;
    *exception->ContextRecord = g->escape;
    return EXCEPTION_CONTINUE_EXECUTION;
}

static void on_abort(int number)
{
    signal(number, on_abort);
    if (innermost)
        RaiseException(ABORTED, 0, 0, NULL);
}

bool lti_guard_prepare(void)
{
    ULONG room = HANDLER_STACK_SIZE;
    SetThreadStackGuarantee(&room);
    signal(SIGABRT, on_abort);
    if (main_thread)
        return true;
    main_innermost = &innermost;
    main_thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    return (main_thread && AddVectoredExceptionHandler(1, on_exception)) ||
           lt_fail("cannot catch crashes");
}

bool lti_guard(void (*call)(void *user), void *user, lti_crash *crash)
{
    guard g = { .crash = crash }, *volatile outer = innermost;
    innermost = &g;
    RtlCaptureContext(&g.escape);
    if (!g.crashed)
        call(user);
    innermost = outer;
    if (g.overflowed)
        _resetstkoflw();
    return !g.crashed;
}

void lti_guard_interrupt(uintptr_t from, uintptr_t to)
{
    CONTEXT now = { .ContextFlags = CONTEXT_CONTROL };
    if (SuspendThread(main_thread) == (DWORD)-1)
        return;
    guard *g = GetThreadContext(main_thread, &now) ? *main_innermost : NULL;
    if (g && now.Rip >= from && now.Rip < to) {
        *g->crash =
            (lti_crash){ .cause = "a loop that does not end", .places = { now.Rip }, .count = 1 };
        g->crashed = true;
        SetThreadContext(main_thread, &g->escape);
    }
    ResumeThread(main_thread);
}

int lti_orders_open(void)
{
    int stream = _dup(0);
    return freopen("NUL", "r", stdin) ? stream : -1;
}

int lti_orders_read(int stream)
{
    unsigned char byte = 0;
    DWORD count = 0;
    HANDLE pipe = (HANDLE)_get_osfhandle(stream);
    return ReadFile(pipe, &byte, 1, &count, NULL) && count == 1 ? byte : -1;
}
