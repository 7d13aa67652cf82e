/* Finds the screen's beat in jittery frame times, and turns each interval into whole refreshes.
 *
 * Under vsync, frames lie on a grid and only the readings of the clock are noisy: one that comes
 * late lengthens an interval and shortens the next, and the distance from the grid never grows.
 * Under variable refresh that distance is a random walk. The Durbin-Watson ratio (the variance of
 * the changes in the distance over the variance of the distance) is 2 for the first and near 0 for
 * the second. A least-squares fit finds a grid and that ratio decides whether it is real; then a
 * Kalman filter with fading memory follows its phase and period. When the window moves to another
 * screen, a fit to the last few frames replaces the grid. It never reads a clock. */
#ifndef LATIDO_LOOP_BEAT_H
#define LATIDO_LOOP_BEAT_H

#include "loop/clock.h"

#define LTI_BEAT_WINDOW 64

typedef struct lti_grid {
    double period_ns;   /* 0 while there is no beat */
    double residual_ns; /* how long after its refresh the last frame was read */
    /* The uncertainty of phase and period, in units of the jitter's variance. */
    double phase_variance, covariance, period_variance;
    double jitter_variance, change_variance, last_error_ns;
    /* Of the jitter, with a memory too long for a new screen's first frames to disturb. */
    double usual_variance, third_moment;
} lti_grid;

typedef enum lti_stray {
    LTI_STRAY_NONE,
    LTI_STRAY_LATE, /* only the reading was: the next frame was back on the grid */
    LTI_STRAY_MOVED /* the grid had moved */
} lti_stray;

typedef struct lti_beat {
    double intervals_ns[LTI_BEAT_WINDOW]; /* a ring */
    int64_t count;
    lti_grid grid;
    int64_t behind_ns;         /* real time taken in, less game time given out */
    int refreshes;             /* in the last interval; 0 if it was off the grid */
    int strikes;               /* grows with frames off the grid, fades with frames on it */
    bool astray;               /* the last frame was off the grid */
    bool coasted;              /* and was treated as a late reading of a frame on it */
    lti_stray last_stray;      /* what the last such frame turned out to be */
    bool interrupted;          /* the next interval says nothing about the screen */
    int stride, stride_frames; /* every recent interval was a multiple of this many refreshes */
    /* Frames since the last strike, and since the first after a calm window; up to a window. */
    int calm_frames, troubled_frames;
} lti_beat;

/* The game time that a frame interval stands for. */
int64_t lti_beat_smooth(lti_beat *beat, int64_t interval_ns);

/* For an interval that the screen did not time: forgets the beat and returns to real time. */
int64_t lti_beat_bypass(lti_beat *beat, int64_t interval_ns);

/* The measured rate, or 0. */
double lti_beat_hz(const lti_beat *beat);

/* The standard deviation of the readings, or 0. */
double lti_beat_jitter_ns(const lti_beat *beat);

#endif
