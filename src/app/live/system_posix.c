#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "app/live/system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#define INTERRUPT SIGURG /* otherwise ignored, also by debuggers */

enum {
    HANDLER_STACK_SIZE = 256 << 10
};

typedef struct guard {
    sigjmp_buf escape;
    lti_crash *crash;
    bool tracing, past_handler;
} guard;

static _Thread_local guard *innermost;
static pthread_t main_thread;
static atomic_uintptr_t stuck_from, stuck_to;

static const struct {
    int number;
    const char *cause;
} faults[] = {
    { SIGSEGV, "a bad memory access (SIGSEGV)" },
    { SIGBUS, "a bad memory access (SIGBUS)" },
    { SIGFPE, "a division by zero (SIGFPE)" },
    { SIGILL, "a trap (SIGILL)" },
    { SIGTRAP, "a trap (SIGTRAP)" },
    { SIGABRT, "a failed assertion or abort (SIGABRT)" },
    { INTERRUPT, "a loop that does not end" },
};

static _Unwind_Reason_Code add_place(struct _Unwind_Context *context, void *user)
{
    guard *g = user;
    int is_exact = 0; /* otherwise it is where a call would return to */
    uintptr_t place = _Unwind_GetIPInfo(context, &is_exact);
    g->past_handler |= is_exact;
    if (g->past_handler && place)
        g->crash->places[g->crash->count++] = is_exact ? place : place - 1;
    return g->crash->count < LTI_CRASH_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* After a call through a bad pointer the unwinder is lost, but the caller is on top of the stack.
 */
static bool add_wild_call(guard *g, const siginfo_t *info, const ucontext_t *context)
{
#if defined(__x86_64__) && defined(REG_RIP)
    const greg_t *registers = context->uc_mcontext.gregs;
    const uintptr_t *top = NULL;
    memcpy(&top, &registers[REG_RSP], sizeof top);
    if (info->si_signo == SIGSEGV && (greg_t)info->si_addr == registers[REG_RIP])
        g->crash->places[g->crash->count++] = *top - 1;
#else
    (void)info;
    (void)context;
#endif
    return g->crash->count > 0;
}

static void on_fault(int number, siginfo_t *info, void *context)
{
    guard *g = innermost;
    if (!g) {
        if (number != INTERRUPT && signal(number, SIG_DFL) != SIG_ERR)
            raise(number);
        return;
    }
    if (g->tracing && number == INTERRUPT)
        return;
    if (g->tracing) /* the stack is too damaged to follow any further */
        siglongjmp(g->escape, 1);
    *g->crash = (lti_crash){ 0 };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        if (faults[i].number == number)
            g->crash->cause = faults[i].cause;
    g->tracing = true;
    if (!add_wild_call(g, info, context))
        _Unwind_Backtrace(add_place, g);
    g->tracing = g->past_handler = false;
    if (number != INTERRUPT ||
        (g->crash->places[0] >= stuck_from && g->crash->places[0] < stuck_to))
        siglongjmp(g->escape, 1);
}

bool lti_guard_prepare(void)
{
    /* Endless recursion leaves the handler no room on the thread's own stack. */
    stack_t stack = { .ss_size = HANDLER_STACK_SIZE };
    bool ok = sigaltstack(NULL, &stack) == 0;
    if (ok && (stack.ss_flags & SS_DISABLE)) {
        stack = (stack_t){ .ss_size = HANDLER_STACK_SIZE };
        stack.ss_sp =
            mmap(NULL, stack.ss_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        ok = stack.ss_sp != MAP_FAILED && sigaltstack(&stack, NULL) == 0;
    }
    if (!main_thread)
        main_thread = pthread_self();
    /* With nothing blocked in the handler, a jump needs no call to restore the mask. */
    struct sigaction action = { .sa_sigaction = on_fault,
                                .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART };
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; ok && i < sizeof faults / sizeof *faults; i++)
        ok = sigaction(faults[i].number, &action, NULL) == 0;
    return ok || lt_fail("cannot catch crashes: %s", strerror(errno));
}

bool lti_guard(void (*call)(void *user), void *user, lti_crash *crash)
{
    guard g = { .crash = crash }, *outer = innermost;
    if (sigsetjmp(g.escape, 0) != 0) {
        innermost = outer;
        return false;
    }
    innermost = &g;
    call(user);
    innermost = outer;
    return true;
}

void lti_guard_interrupt(uintptr_t from, uintptr_t to)
{
    stuck_from = from;
    stuck_to = to;
    pthread_kill(main_thread, INTERRUPT);
}

int lti_orders_open(void)
{
    int stream = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    return freopen("/dev/null", "r", stdin) ? stream : -1;
}

int lti_orders_read(int stream)
{
    unsigned char byte = 0;
    ssize_t count = 0;
    do
        count = read(stream, &byte, 1);
    while (count < 0 && errno == EINTR);
    return count == 1 ? byte : -1;
}
