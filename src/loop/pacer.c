#include "loop/pacer.h"

/* Lateness is repaid by shortening frames by this part of a period, which nobody sees; a late frame
 * and then a short one would be two jolts... */
#define REPAY_PARTS 24
/* ...or by this part of the debt, where late frames come too often for that, up to half a period.
 */
#define DEBT_PARTS 32
/* Lateness is written off past one period if the work caused it, and past this in all: seconds of
 * slightly short frames would be worse than the lost time. */
#define MAX_DEBT_NS (100 * LTI_MILLISECOND)
/* A frame that overruns by this part of a period is a long one. */
#define OVERRUN_PARTS 12
/* This many long frames in a row are a slow game, not bad luck, and are written off too. */
#define MAX_OVERRUNS 3
/* Rounds deadlines up, so that a frame at the tick rate never comes a nanosecond before its tick.
 */
#define ROUND_UP_NS 0.999
/* A wait that ends this late has met an interrupt, which takes some 25 microseconds in a VM. */
#define SHORTEST_INTERRUPT_NS (1 * LTI_MICROSECOND)
#define LONGEST_INTERRUPT_NS (60 * LTI_MICROSECOND)
/* How far frames may trail their grid before they return to it, so the rate stays exact. */
#define MAX_DODGE_NS (200 * LTI_MICROSECOND)

static void next_slot(lti_pacer *pacer)
{
    pacer->slot_ns += pacer->period_ns;
    pacer->carry_ns += pacer->fraction_ns;
    if (pacer->carry_ns >= 1) {
        pacer->carry_ns -= 1;
        pacer->slot_ns++;
    }
    pacer->deadline_ns = pacer->slot_ns;
}

void lti_pacer_start(lti_pacer *pacer, double fps, int64_t begin_ns)
{
    double period = fps > 0 ? (double)LTI_SECOND / fps : 0;
    pacer->fps = fps;
    pacer->period_ns = (int64_t)period;
    pacer->fraction_ns = period - (double)pacer->period_ns;
    pacer->carry_ns = ROUND_UP_NS;
    pacer->slot_ns = begin_ns;
    pacer->overruns = 0;
    pacer->dodge_ns = 0;
    next_slot(pacer);
}

void lti_pacer_advance(lti_pacer *pacer, int64_t begin_ns, bool waited)
{
    int64_t period = pacer->period_ns;
    int64_t late = begin_ns - pacer->deadline_ns, debt = begin_ns - pacer->slot_ns;
    pacer->overruns = !waited && late > period / OVERRUN_PARTS ? pacer->overruns + 1 : 0;

    bool too_slow = pacer->overruns >= MAX_OVERRUNS || (!waited && late > period) ||
                    (pacer->overruns > 1 && debt > period);
    bool too_early = late < -period / 2;
    int64_t max_debt = pacer->exact ? lti_max_ns(MAX_DEBT_NS, period) : period;
    if (period == 0 || too_slow || too_early || debt > max_debt) {
        lti_pacer_start(pacer, pacer->fps, begin_ns);
        return;
    }
    next_slot(pacer);
    int64_t repay = lti_min_ns(lti_max_ns(period / REPAY_PARTS, debt / DEBT_PARTS), period / 2);
    if (pacer->exact)
        pacer->deadline_ns = lti_max_ns(pacer->slot_ns, begin_ns + period - repay);
}

/* The system's own timer ticks at 1,000 Hz or so, and a grid of 60 that has met it once would meet
 * it again in every third frame. Staying where the interrupt ended makes one uneven interval, not
 * dozens. */
void lti_pacer_dodge(lti_pacer *pacer, int64_t late_ns)
{
    if (late_ns < SHORTEST_INTERRUPT_NS)
        return;
    bool small = late_ns <= LONGEST_INTERRUPT_NS && pacer->dodge_ns + late_ns <= MAX_DODGE_NS;
    pacer->dodge_ns = small && pacer->exact ? pacer->dodge_ns + late_ns : 0;
}
