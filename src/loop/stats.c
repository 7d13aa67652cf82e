#include "loop/stats.h"

#include <math.h>

#define PER_DOUBLING (1 << LTI_BUCKET_BITS)
/* The frames before a hitch are averaged over about this many. */
#define USUAL_FRAMES 8

lt_loop_frame *lti_stats_begin_frame(lti_stats *stats)
{
    lt_loop_frame *frame = &stats->history[stats->begun % LT_LOOP_HISTORY];
    *frame = (lt_loop_frame){ .index = stats->begun++ };
    return frame;
}

const lt_loop_frame *lti_stats_frame(const lti_stats *stats, int age)
{
    if (age < 0 || age >= LT_LOOP_HISTORY || age >= stats->begun)
        return NULL;
    return &stats->history[(stats->begun - 1 - age) % LT_LOOP_HISTORY];
}

static int bucket_of(int64_t ns)
{
    int shift = 0;
    while (ns >> shift >> 1 >= PER_DOUBLING)
        shift++;
    return (int)lti_min_ns((int64_t)shift * PER_DOUBLING + (ns >> shift), LTI_BUCKETS - 1);
}

static int64_t middle_of(int bucket)
{
    int shift = bucket < PER_DOUBLING ? 0 : bucket / PER_DOUBLING - 1;
    return ((int64_t)(bucket - shift * PER_DOUBLING) << shift) + (INT64_C(1) << shift) / 2;
}

void lti_stats_end_frame(lti_stats *stats, lti_frame_kind kind, int64_t budget_ns)
{
    lt_loop_frame *frame = &stats->history[(stats->begun - 1) % LT_LOOP_HISTORY];
    lti_totals *totals = &stats->totals;
    int64_t ns = frame->interval_ns;
    if (totals->frames++ == 0)
        totals->first_ticks = frame->ticks;
    totals->ticks += frame->ticks;
    totals->ns += ns;
    totals->dropped_ns += frame->dropped_ns;
    if (kind == LTI_FRAME_GAP) {
        totals->gaps++;
        totals->gap_ticks += frame->ticks;
        totals->gap_ns += ns;
    }
    if (kind != LTI_FRAME_SHOWN)
        return;

    if (stats->usual_ns == 0)
        stats->usual_ns = ns;
    frame->hitch = 2 * ns > 3 * lti_max_ns(budget_ns, stats->usual_ns);
    stats->usual_ns += (lti_min_ns(ns, 2 * stats->usual_ns) - stats->usual_ns) / USUAL_FRAMES;
    totals->hitches += frame->hitch;
    totals->min_ns = totals->shown++ == 0 ? ns : lti_min_ns(totals->min_ns, ns);
    totals->max_ns = lti_max_ns(totals->max_ns, ns);
    totals->buckets[bucket_of(ns)]++;
}

static double ranked_ms(const lti_totals *totals, int64_t rank)
{
    int bucket = bucket_of(totals->min_ns);
    for (int64_t seen = totals->buckets[bucket]; seen <= rank;)
        seen += totals->buckets[++bucket];
    int64_t ns = lti_min_ns(lti_max_ns(middle_of(bucket), totals->min_ns), totals->max_ns);
    return (double)ns / (double)LTI_MILLISECOND;
}

/* Linear interpolation at part * (count - 1), as `latido report` does it. */
static double percentile_ms(const lti_totals *totals, double part)
{
    if (totals->shown == 0)
        return 0;
    double at = part * (double)(totals->shown - 1);
    double below = ranked_ms(totals, (int64_t)at), above = ranked_ms(totals, (int64_t)ceil(at));
    return below + (above - below) * (at - floor(at));
}

static double per_second(int64_t count, int64_t ns)
{
    return ns > 0 ? (double)count * (double)LTI_SECOND / (double)ns : 0;
}

/* A frame's ticks stand for the interval before it, so the two are paired that way. */
static void summarise_recent(const lti_stats *stats, lt_stats *summary)
{
    int64_t frames = 0, ticks = 0, ns = 0;
    int64_t longest = lti_max_ns(LTI_SECOND, stats->totals.max_ns); /* the rest are gaps */
    for (int age = 2; ns < LTI_SECOND && lti_stats_frame(stats, age); age++) {
        int64_t interval = lti_stats_frame(stats, age)->interval_ns;
        if (interval > longest)
            continue;
        frames++;
        ticks += lti_stats_frame(stats, age - 1)->ticks;
        ns += interval;
    }
    summary->recent_fps = per_second(frames, ns);
    summary->recent_ups = per_second(ticks, ns);
}

void lti_stats_summarise(const lti_stats *stats, lt_stats *summary)
{
    *summary = (lt_stats){ 0 };
    const lt_loop_frame *current = lti_stats_frame(stats, 0);
    if (!current)
        return;
    const lti_totals *totals = &stats->totals;
    summary->frames = totals->frames + 1;
    summary->ticks = totals->ticks + current->ticks;
    summary->hitches = totals->hitches;
    summary->gaps = totals->gaps;
    summary->seconds = (double)(totals->ns + current->interval_ns) / (double)LTI_SECOND;
    summary->dropped_ms =
        (double)(totals->dropped_ns + current->dropped_ns) / (double)LTI_MILLISECOND;

    /* If every frame was a gap, the gaps are the frame rate. */
    bool only_gaps = totals->gaps == totals->frames;
    int64_t ns = only_gaps ? totals->ns : totals->ns - totals->gap_ns;
    summary->fps = per_second(totals->frames - (only_gaps ? 0 : totals->gaps), ns);
    int64_t ticks = summary->ticks - totals->first_ticks;
    summary->ups = per_second(lti_max_ns(ticks - (only_gaps ? 0 : totals->gap_ticks), 0), ns);
    summarise_recent(stats, summary);

    summary->p50_ms = percentile_ms(totals, 0.50);
    summary->p95_ms = percentile_ms(totals, 0.95);
    summary->p99_ms = percentile_ms(totals, 0.99);
    summary->max_ms = (double)totals->max_ns / (double)LTI_MILLISECOND;
}
