/* Frame statistics in constant memory: a ring of recent frames, totals and a histogram. */
#ifndef LATIDO_LOOP_STATS_H
#define LATIDO_LOOP_STATS_H

#include "loop/clock.h"

/* The histogram has this many buckets to each doubling, up to 2^37 ns: over the longest frame. */
#define LTI_BUCKET_BITS 7
#define LTI_BUCKETS ((37 - LTI_BUCKET_BITS + 1) << LTI_BUCKET_BITS)

typedef enum lti_frame_kind {
    LTI_FRAME_SHOWN,
    LTI_FRAME_HIDDEN,
    LTI_FRAME_GAP
} lti_frame_kind;

/* Of finished frames. */
typedef struct lti_totals {
    int64_t frames, ticks, ns, dropped_ns;
    int64_t first_ticks; /* they stand for time from before the first frame */
    int64_t gaps, gap_ticks, gap_ns;
    int64_t shown, hitches, min_ns, max_ns;
    int64_t buckets[LTI_BUCKETS];
} lti_totals;

typedef struct lti_stats {
    lt_loop_frame history[LT_LOOP_HISTORY]; /* a ring */
    int64_t begun;
    int64_t usual_ns; /* a running average of the interval */
    lti_totals totals;
} lti_stats;

/* Makes a new, zeroed frame the current one. */
lt_loop_frame *lti_stats_begin_frame(lti_stats *stats);
void lti_stats_end_frame(lti_stats *stats, lti_frame_kind kind, int64_t budget_ns);
const lt_loop_frame *lti_stats_frame(const lti_stats *stats, int age);

/* Fills in everything that frames alone can tell. */
void lti_stats_summarise(const lti_stats *stats, lt_stats *summary);

#endif
