#include "loop/timestep.h"

#include <math.h>

#define BILLION INT64_C(1000000000)
#define TICK (BILLION * BILLION)

/* Frames count as a whole number of ticks when they are within this part of a tick of it. That
 * takes in 59.94 and 60.1 Hz; any further off, and holding time back would itself be judder. */
#define MATCH_TOLERANCE (1.0 / 512)
/* Held time is repaid over about this many frames, too slowly to see. */
#define REPAY_FRAMES 32

void lti_timestep_set_rate(lti_timestep *step, double ticks_per_second)
{
    int64_t rate = llround(ticks_per_second * (double)BILLION);
    step->whole_hz = rate / BILLION;
    step->nano_hz = rate % BILLION;
    step->step_ns = (double)TICK / (double)rate;
}

/* Multiplies time by rate in four parts, none of which can overflow. */
static void add(lti_timestep *step, int64_t elapsed_ns)
{
    int64_t seconds = elapsed_ns / BILLION, ns = elapsed_ns % BILLION;
    int64_t nano_ticks = seconds * step->nano_hz + ns * step->whole_hz;
    step->fraction += nano_ticks % BILLION * BILLION + ns * step->nano_hz;
    step->due += seconds * step->whole_hz + nano_ticks / BILLION + step->fraction / TICK;
    step->fraction %= TICK;
}

static int64_t until_tick_ns(const lti_timestep *step)
{
    int64_t rate = step->whole_hz * BILLION + step->nano_hz;
    return (TICK - step->fraction + rate - 1) / rate;
}

/* The elapsed time nearest to this one that brings the usual number of ticks, or of their parts. */
static int64_t regular_time(const lti_timestep *step, int64_t elapsed_ns, double usual,
                            double parts)
{
    double part_ns = step->step_ns / parts, at = lti_timestep_alpha(step) * parts;
    double first = (usual + floor(at) - at) * part_ns;
    int64_t least = (int64_t)first + 2, most = (int64_t)(first + part_ns) - 1;
    return lti_min_ns(lti_max_ns(elapsed_ns, least), most);
}

void lti_timestep_advance(lti_timestep *step, int64_t elapsed_ns, int64_t slack_ns)
{
    int64_t owed = elapsed_ns + step->held_ns;
    int64_t taken = slack_ns > 0 ? elapsed_ns + step->held_ns / REPAY_FRAMES : owed;
    double ticks = (double)elapsed_ns / step->step_ns;
    double parts = step->even_gaps && ticks > 0 ? fmax(round(1 / ticks), 1) : 1;
    double usual = round(ticks * parts);
    if (slack_ns > 0 && usual >= 1 && fabs(ticks * parts - usual) < MATCH_TOLERANCE) {
        int64_t regular = regular_time(step, taken, usual, parts);
        if (owed - regular <= slack_ns && regular - owed <= slack_ns)
            taken = regular;
    }
    taken = lti_max_ns(taken, 0);
    step->held_ns = owed - taken;
    add(step, taken);
}

double lti_timestep_alpha(const lti_timestep *step)
{
    return (double)step->fraction / (double)TICK;
}

void lti_timestep_spend(lti_timestep *step, double ticks)
{
    int64_t whole = (int64_t)ticks;
    step->due -= whole;
    step->fraction -= (int64_t)((ticks - (double)whole) * (double)TICK);
    if (step->fraction < 0) {
        step->fraction += TICK;
        step->due--;
    }
    if (step->due < 0)
        step->due = step->fraction = 0;
}

int64_t lti_timestep_until_tick_ns(const lti_timestep *step)
{
    return step->due > 0 ? 0 : until_tick_ns(step) - step->held_ns;
}
