#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "loop/priority.h"

#include <sys/syscall.h>
#include <unistd.h>

/* From Linux 6.12, a thread with a shorter slice than the running one's displaces it on waking. It
 * gets no more of the processor, so this needs no privilege. Earlier kernels ignore it. */
#define SLICE_NS 100000

enum {
    POLICY_NORMAL = 0,
    RESET_ON_FORK = 1, /* which covers new threads too */
    NICE = -10         /* where RLIMIT_NICE or a privilege allows it */
};

/* The kernel's sched_attr, which only recent C libraries declare. */
typedef struct attributes {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t slice_ns, deadline_ns, period_ns;
} attributes;

static bool ask(int32_t nice, uint64_t slice_ns)
{
    attributes wanted = {
        .size = sizeof wanted, .flags = RESET_ON_FORK, .nice = nice, .slice_ns = slice_ns
    };
    return syscall(SYS_sched_setattr, 0, &wanted, 0) == 0;
}

static bool is_ordinary(attributes *now)
{
    return syscall(SYS_sched_getattr, 0, now, sizeof *now, 0) == 0 && now->policy == POLICY_NORMAL;
}

lti_priority lti_priority_raise(void)
{
    attributes now = { 0 };
    if (!is_ordinary(&now) || now.nice != 0 || now.slice_ns == SLICE_NS ||
        !(ask(NICE, SLICE_NS) || ask(0, SLICE_NS)))
        return (lti_priority){ 0 };
    return (lti_priority){ .thread = (uint64_t)syscall(SYS_gettid), .before = now.slice_ns };
}

/* RESET_ON_FORK stays, since only a privileged thread may clear it. */
void lti_priority_restore(const lti_priority *raised)
{
    attributes now = { 0 };
    if (raised->thread == (uint64_t)syscall(SYS_gettid) && is_ordinary(&now))
        ask(now.nice == NICE ? 0 : now.nice, raised->before);
}
