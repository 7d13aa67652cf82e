/* The statistics of a capture. They are exact, where a running loop's are kept in constant memory.
 */
#ifndef LATIDO_TOOL_FIGURES_H
#define LATIDO_TOOL_FIGURES_H

#include "shared/capture/capture.h"

/* A hitch is half as long again as both the median and the mean of the frames just before it. One
 * missed refresh counts, and a stretch at a lower rate counts only where it starts. */
#define FIGURES_HITCH_RATIO 1.5

enum {
    FIGURES_WORST_COUNT = 10,
    FIGURES_WORST_HITCH_COUNT = 100
};

typedef struct spread {
    double mean_ms, min_ms, p50_ms, p95_ms, p99_ms, p999_ms, max_ms;
} spread;

typedef struct slow_frame {
    size_t index;
    double start_seconds;
} slow_frame;

typedef struct figures {
    double seconds, average_fps, low_1pct_fps, low_01pct_fps; /* a low may be infinite */
    size_t hitches;
    spread frame, phases[CAPTURE_PHASE_COUNT];
    size_t shown_frames, display_hitches; /* where the capture has display times */
    spread display;
    double *sorted_ms;
    slow_frame worst[FIGURES_WORST_COUNT]; /* the longest first */
    int worst_count;
    slow_frame worst_hitches[FIGURES_WORST_HITCH_COUNT]; /* likewise */
    int worst_hitch_count;
} figures;

/* Fails if no time passes in the capture, and then there is nothing to free. */
bool figures_compute(figures *result, const capture *frames);

/* Adds a note if the display times tell another story than the frame times. */
void figures_note_display(const figures *result, capture *frames);
void figures_free(figures *result);

/* Linear interpolation at fraction * (count - 1). */
double percentile(const double *sorted, size_t count, double fraction);

#endif
