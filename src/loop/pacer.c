#include "loop/pacer.h"

/* Long work is repaid by shortening frames by at most this part of a period, which nobody sees. */
#define REPAY_PARTS 12
/* A late wake is repaid at once, up to this part, so that only two frames are uneven. */
#define OVERSLEEP_PARTS 2
/* Where over one frame in this many is late, those pairs would be one in twenty. Each late frame is
 * then left as a single jolt, and repaid by this part of a period... */
#define RARE_ONE_IN 40
#define GENTLE_PARTS 24
/* ...or by this part of the debt, where that would lose the rate. */
#define DEBT_PARTS 32
/* The part of the frames that are late is an average over about this many. */
#define REMEMBERED_FRAMES 256
/* Lateness is written off past one period if the work caused it, and past this in all: seconds of
 * slightly short frames would be worse than the lost time. */
#define MAX_DEBT_NS (100 * LTI_MILLISECOND)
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

static int64_t choose_repayment(lti_pacer *pacer, int64_t late_ns, int64_t debt_ns, bool waited)
{
    int64_t period = pacer->period_ns;
    int64_t usual = period / REPAY_PARTS, most = period / OVERSLEEP_PARTS;
    bool newly_late = late_ns > usual && pacer->overruns <= 1;
    pacer->late_part += (newly_late - pacer->late_part) / REMEMBERED_FRAMES;
    if (pacer->late_part * RARE_ONE_IN <= 1)
        return usual + (waited ? lti_min_ns(late_ns, most) : 0);
    return lti_min_ns(lti_max_ns(period / GENTLE_PARTS, debt_ns / DEBT_PARTS), most);
}

void lti_pacer_advance(lti_pacer *pacer, int64_t begin_ns, bool waited)
{
    int64_t period = pacer->period_ns;
    int64_t late = begin_ns - pacer->deadline_ns, debt = begin_ns - pacer->slot_ns;
    pacer->overruns = !waited && late > period / REPAY_PARTS ? pacer->overruns + 1 : 0;

    bool too_slow = pacer->overruns >= MAX_OVERRUNS || (!waited && late > period) ||
                    (pacer->overruns > 1 && debt > period);
    bool too_early = late < -period / 2;
    int64_t max_debt = pacer->exact ? lti_max_ns(MAX_DEBT_NS, period) : period;
    if (period == 0 || too_slow || too_early || debt > max_debt) {
        lti_pacer_start(pacer, pacer->fps, begin_ns);
        return;
    }
    next_slot(pacer);
    int64_t repay = choose_repayment(pacer, lti_max_ns(late, 0), debt, waited);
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
