#include "loop/latency.h"

#include <math.h>

/* A frame is allowed the worst recent cost, a tenth more, this, and twice the clock's jitter. */
#define SAFETY_NS (750 * LTI_MICROSECOND)
/* A miss that the costs do not explain (the GPU's work, a compositor's deadline) adds this much,
 * which fades over enough frames to keep such misses far below one in a hundred. */
#define MISS_PENALTY_NS LTI_MILLISECOND
#define PENALTY_FRAMES 4096
#define MAX_UNSEEN_NS (20 * LTI_MILLISECOND)
/* Frames held back to a 60 Hz beat also fit a 120 Hz screen, and would never discover it. One
 * frame in this many goes at once. */
#define FRAMES_BETWEEN_PROBES 256
/* A present may return this part of a period before the grid's line and still belong to it. */
#define EARLY_PART 0.25

int64_t lti_latency_worst_cost_ns(const lti_latency *latency)
{
    int64_t worst = 0;
    for (int i = 0; i < LTI_COSTS; i++)
        worst = lti_max_ns(worst, latency->costs_ns[i]);
    return worst;
}

void lti_latency_add_cost(lti_latency *latency, int64_t cost_ns)
{
    latency->foreseen = cost_ns <= lti_latency_worst_cost_ns(latency) + SAFETY_NS;
    latency->costs_ns[latency->count++ % LTI_COSTS] = cost_ns;
    latency->unseen_ns -= latency->unseen_ns / PENALTY_FRAMES;
}

void lti_latency_take_back_cost(lti_latency *latency)
{
    latency->costs_ns[--latency->count % LTI_COSTS] = 0;
    latency->unseen_ns += latency->unseen_ns / (PENALTY_FRAMES - 1);
}

void lti_latency_judge(lti_latency *latency, bool missed)
{
    if (missed && latency->foreseen)
        latency->unseen_ns = lti_min_ns(latency->unseen_ns + MISS_PENALTY_NS, MAX_UNSEEN_NS);
}

int64_t lti_latency_delay_ns(const lti_latency *latency, const lti_beat *beat,
                             int64_t since_frame_ns)
{
    double period = beat->grid.period_ns;
    if (period <= 0 || beat->strikes > 0 || latency->count % FRAMES_BETWEEN_PROBES == 0)
        return 0;
    double since_refresh = beat->grid.residual_ns + (double)since_frame_ns;
    double until_refresh =
        (floor(since_refresh / period + EARLY_PART) + 1) * period - since_refresh;
    int64_t cost = lti_latency_worst_cost_ns(latency);
    int64_t lead = cost + cost / 10 + SAFETY_NS + latency->unseen_ns;
    return lti_max_ns((int64_t)(until_refresh - 2 * lti_beat_jitter_ns(beat)) - lead, 0);
}
