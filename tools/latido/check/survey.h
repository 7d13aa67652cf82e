/* What a loop's frames show of the screen under them. */
#ifndef LATIDO_TOOL_SURVEY_H
#define LATIDO_TOOL_SURVEY_H

#include <latido/loop.h>

/* The loop needs some seventy frames to find the refresh period, and a new window is slow. */
#define SURVEY_SETTLE_SECONDS 2.0

/* Starts zeroed. */
typedef struct survey {
    bool settled;
    int64_t frames, steady_frames; /* all, and those that followed a refresh period */
    int64_t missed;                /* refreshes, in the steady frames */
    double refresh_hz;             /* the last that was measured */
    double judder, plain_judder;   /* sums of squared seconds, in the steady frames */
} survey;

/* Once in every frame. It resets the loop's statistics when it has settled. */
void survey_add(survey *found, lt_loop *loop);

/* asked is whether the renderer agreed to vsync. */
void survey_print(FILE *out, const survey *found, lt_loop *loop, double reported_hz, bool asked);

#endif
