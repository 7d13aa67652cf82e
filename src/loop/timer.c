#include "loop/timer.h"

#include <string.h>

/* Until there are enough oversleeps for a median, the margin is one for an ordinary desktop. */
#define FEWEST_OVERSLEEPS 3
#define FIRST_MARGIN_NS (500 * LTI_MICROSECOND)
/* Covers the coarsest timer in use, the 15.6 ms of Windows. */
#define MAX_MARGIN_NS (20 * LTI_MILLISECOND)
/* The margin covers all but one oversleep in this many, plus an eighth, plus a guard that also
 * leaves the loop time to do its books before the deadline. */
#define LATE_ONE_IN 40
#define GUARD_NS (15 * LTI_MICROSECOND)
/* Oversleeps this many interquartile ranges above the median come from other programs, not from the
 * timer. Spinning through them would only use up this thread's share of the processor. */
#define SPREADS_COVERED 3
#define ALWAYS_COVERED_NS (15 * LTI_MICROSECOND)
/* Where those are common, some frames will be late whatever is spun. The margin then only keeps
 * most of them exact: it covers this many oversleeps in a hundred, and any this near to the median.
 */
#define COVERED_ANYWAY 85
#define CHEAP_NS (50 * LTI_MICROSECOND)

/* A nap outlasts a long sleep's lateness, but is short enough for the core to stay alert. */
#define USUAL_NAP_NS (250 * LTI_MICROSECOND)
#define LONGEST_NAP_NS (800 * LTI_MICROSECOND)
/* Less than this is cheaper spun. */
#define SHORTEST_NAP_NS (30 * LTI_MICROSECOND)
/* Where long sleeps often end later than a nap can absorb, as on a busy machine or a virtual one,
 * the wait wakes earlier, by at most this: two of a scheduler's time slices. */
#define MAX_LEAD_NS (8 * LTI_MILLISECOND)

/* A failed trial sleep makes one frame late, so trials get rarer. */
#define FIRST_TRIAL_NS (2 * LTI_SECOND)
#define RAREST_TRIAL_NS (64 * LTI_SECOND)
/* A coarse timer wakes on time once by luck, but hardly this often in a row. */
#define TRIALS_TO_TRUST 4

/* Sleeps, or readings in a spin, without any progress before the clock is taken to stand still. */
#define MAX_STALLS 32

static int64_t native_now(void *user)
{
    (void)user;
    return lt_now_ns();
}

static void native_spin(void *user, int64_t deadline_ns)
{
    (void)user;
    while (lt_now_ns() < deadline_ns) {
    }
}

void lti_timer_open(lti_timer *timer, const lt_clock *clock)
{
    *timer = (lti_timer){ .clock = *clock,
                          .native = !clock->now_ns,
                          .margin_ns = FIRST_MARGIN_NS,
                          .trial_after_ns = FIRST_TRIAL_NS };
    if (timer->native)
        timer->clock = (lt_clock){ native_now, lti_sleep_until, native_spin, lti_sleeper_open() };
    timer->origin_ns = timer->clock.now_ns(timer->clock.user);
}

void lti_timer_close(lti_timer *timer)
{
    if (timer->native)
        lti_sleeper_close(timer->clock.user);
}

int64_t lti_timer_now(lti_timer *timer)
{
    int64_t reading = timer->clock.now_ns(timer->clock.user);
    if (reading - timer->origin_ns >= timer->now_ns)
        timer->now_ns = reading - timer->origin_ns;
    else
        timer->origin_ns = reading - timer->now_ns;
    return timer->now_ns;
}

int64_t lti_timer_sleep(lti_timer *timer, int64_t deadline_ns)
{
    for (int stalls = 0; timer->now_ns < deadline_ns && stalls < MAX_STALLS;) {
        int64_t before = timer->now_ns;
        timer->clock.sleep_until(timer->clock.user, timer->origin_ns + deadline_ns);
        stalls = lti_timer_now(timer) > before ? 0 : stalls + 1;
    }
    return timer->now_ns;
}

int64_t lti_timer_spin(lti_timer *timer, int64_t deadline_ns)
{
    for (int stalls = 0; timer->now_ns < deadline_ns && stalls < MAX_STALLS;) {
        int64_t before = timer->now_ns;
        if (timer->clock.spin_until)
            timer->clock.spin_until(timer->clock.user, timer->origin_ns + deadline_ns);
        stalls = lti_timer_now(timer) > before ? 0 : stalls + 1;
    }
    return lti_timer_sleep(timer, deadline_ns);
}

static void remember(lti_oversleeps *seen, int64_t oversleep_ns)
{
    int32_t value = (int32_t)lti_min_ns(lti_max_ns(oversleep_ns, 0), MAX_MARGIN_NS);
    int32_t *sorted = seen->sorted_ns;
    if (seen->count == LTI_OVERSLEEPS) {
        int oldest = 0;
        while (sorted[oldest] != seen->ring_ns[seen->next])
            oldest++;
        seen->count--;
        memmove(sorted + oldest, sorted + oldest + 1,
                (size_t)(seen->count - oldest) * sizeof *sorted);
    }
    int at = seen->count++;
    for (; at > 0 && sorted[at - 1] > value; at--)
        sorted[at] = sorted[at - 1];
    sorted[at] = value;
    seen->ring_ns[seen->next] = value;
    seen->next = (seen->next + 1) % LTI_OVERSLEEPS;
}

/* The worst of only a few is passed over too, unless it is all that there is. */
static int64_t high_ns(const lti_oversleeps *seen)
{
    int passed_over = seen->count < LATE_ONE_IN ? seen->count > 1 : seen->count / LATE_ONE_IN;
    return seen->count > 0 ? seen->sorted_ns[seen->count - 1 - passed_over] : 0;
}

static void choose_margin(lti_timer *timer)
{
    const int32_t *sorted = timer->last.sorted_ns;
    int top = timer->last.count - 1;
    if (timer->last.count < FEWEST_OVERSLEEPS)
        return;
    int64_t spread = sorted[3 * top / 4] - sorted[top / 4];
    int64_t most = sorted[top / 2] + SPREADS_COVERED * spread + ALWAYS_COVERED_NS;
    int64_t covered = high_ns(&timer->last);
    if (covered > most)
        covered = lti_min_ns(
            most, lti_max_ns(sorted[top * COVERED_ANYWAY / 100], sorted[top / 2] + CHEAP_NS));
    timer->margin_ns = lti_min_ns(covered + covered / 8 + GUARD_NS, MAX_MARGIN_NS);
}

static void try_a_sleep(lti_timer *timer, int64_t deadline_ns)
{
    int64_t left = deadline_ns - timer->now_ns;
    if (left / 4 < SHORTEST_NAP_NS)
        return;
    int64_t wake = timer->now_ns + left / 4;
    int64_t oversleep = lti_timer_sleep(timer, wake) - wake;
    if (oversleep > left / 4) {
        timer->good_trials = 0;
        timer->last_sleep_ns = timer->now_ns;
        timer->trial_after_ns = lti_min_ns(2 * timer->trial_after_ns, RAREST_TRIAL_NS);
    } else if (++timer->good_trials == TRIALS_TO_TRUST) {
        timer->good_trials = 0;
        timer->first = timer->naps = timer->last = (lti_oversleeps){ 0 };
        timer->trial_after_ns = FIRST_TRIAL_NS;
        timer->margin_ns = FIRST_MARGIN_NS;
    }
}

/* Where the sleep after an early first one should end. If naps are punctual, it is their length
 * that makes sleeps late, and the rest of the way goes in naps. Otherwise each is one more risk. */
static int64_t next_stage_ns(const lti_timer *timer, int64_t last_nap_ns, int64_t wake_ns)
{
    if (last_nap_ns - timer->now_ns < SHORTEST_NAP_NS)
        return wake_ns;
    bool punctual = high_ns(&timer->naps) < LONGEST_NAP_NS;
    return punctual ? lti_min_ns(timer->now_ns + LONGEST_NAP_NS, last_nap_ns) : last_nap_ns;
}

static void sleep_in_stages(lti_timer *timer, int64_t wake_ns)
{
    int64_t high = high_ns(&timer->first);
    int64_t lead = lti_min_ns(lti_max_ns(high + high / 4, USUAL_NAP_NS), MAX_LEAD_NS);
    int64_t last_nap = wake_ns - (lead > LONGEST_NAP_NS ? USUAL_NAP_NS : lead);
    int64_t stage = wake_ns - lead;
    if (stage - timer->now_ns < SHORTEST_NAP_NS)
        stage = next_stage_ns(timer, last_nap, wake_ns);
    int64_t oversleep = lti_timer_sleep(timer, stage) - stage;
    remember(&timer->first, oversleep);
    /* A clock that stands still ends a sleep early. */
    while (oversleep >= 0 && wake_ns - timer->now_ns >= SHORTEST_NAP_NS) {
        stage = next_stage_ns(timer, last_nap, wake_ns);
        oversleep = lti_timer_sleep(timer, stage) - stage;
        if (stage == wake_ns)
            remember(&timer->naps, oversleep);
    }
    remember(&timer->last, oversleep);
}

void lti_timer_approach(lti_timer *timer, int64_t deadline_ns)
{
    int64_t wake = deadline_ns - timer->margin_ns;
    if (wake - timer->now_ns >= SHORTEST_NAP_NS) {
        sleep_in_stages(timer, wake);
        choose_margin(timer);
        timer->last_sleep_ns = timer->now_ns;
    } else if (timer->now_ns - timer->last_sleep_ns > timer->trial_after_ns) {
        try_a_sleep(timer, deadline_ns);
    }
}
