#include "loop/beat.h"

#include <math.h>

#define WINDOW LTI_BEAT_WINDOW
#define FRAMES_BETWEEN_FITS 4
/* Frames that take two or three refreshes each still show the beat... */
#define MAX_DIVISOR 4
/* ...but no screen is so fast that it would be found only that way. */
#define MIN_DIVIDED_PERIOD_NS 2.5e6

/* Durbin-Watson ratios. Over one window, jitter gives 2 +- 0.25 and a random walk about 0.25. */
#define RATIO_TO_LOCK 1.3
#define RATIO_TO_DOUBT 0.7
/* A real system that is late stays late for a few frames, which brings the ratio down to about 1.
 * While frames stay this near to the grid, a mistake cannot be seen, so less proof is asked. */
#define SMALL_JITTER_NS 400e3
#define SMALL_JITTER_LENIENCY 0.4
/* With more jitter than this part of a period, refreshes cannot be counted. */
#define MAX_JITTER 0.12
/* Frames this near to a grid are on it, whatever the ratio says. */
#define NEGLIGIBLE_NS 10e3

/* In frames: the memory of the filter, that of the jitter's estimate, and the time over which game
 * time is drawn to the grid. The last must die away within the three seconds of settling. */
#define FILTER_MEMORY 256.0
#define JITTER_MEMORY 48.0
#define PULL_FRAMES 20.0

/* A frame is off the grid past this many deviations, plus a floor, since real jitter has a long
 * tail: this time or this part of a period, whichever is less. */
#define OUTLIER_DEVIATIONS 6.0
#define OUTLIER_FLOOR_NS 1e6
#define OUTLIER_FLOOR_PART 0.0625
/* Each such frame adds this many strikes and each good one removes one, so the beat survives
 * one in eight, and three close together end it. */
#define STRIKES_PER_OUTLIER 8
#define MAX_STRIKES 20

/* Game time never strays further than this from real time. */
#define MAX_BEHIND_NS (10 * LTI_MILLISECOND)

static double square(double x)
{
    return x * x;
}

static double interval_at(const lti_beat *beat, int i)
{
    return beat->intervals_ns[(beat->count + i) % WINDOW];
}

static double median_interval(const lti_beat *beat)
{
    double sorted[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
        int at = i;
        for (; at > 0 && sorted[at - 1] > beat->intervals_ns[i]; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = beat->intervals_ns[i];
    }
    return sorted[WINDOW / 2];
}

static bool is_a_beat(const lti_grid *grid, double ratio)
{
    if (grid->jitter_variance <= square(SMALL_JITTER_NS))
        ratio *= SMALL_JITTER_LENIENCY;
    return grid->jitter_variance <= square(MAX_JITTER * grid->period_ns) &&
           (grid->change_variance >= ratio * grid->jitter_variance ||
            grid->jitter_variance <= square(NEGLIGIBLE_NS));
}

/* The least-squares line through the window's frames, numbered in periods of about `guess`. */
static lti_grid fit_grid(const lti_beat *beat, double guess)
{
    double refresh[WINDOW], time[WINDOW], x = 0, y = 0, mean_x = 0, mean_y = 0;
    for (int i = 0; i < WINDOW; i++) {
        refresh[i] = x += round(interval_at(beat, i) / guess);
        time[i] = y += interval_at(beat, i);
        mean_x += x / WINDOW;
        mean_y += y / WINDOW;
    }
    double xx = 0, xy = 0;
    for (int i = 0; i < WINDOW; i++) {
        xx += square(refresh[i] - mean_x);
        xy += (refresh[i] - mean_x) * (time[i] - mean_y);
    }
    if (xx <= 0 || xy <= 0)
        return (lti_grid){ 0 };

    lti_grid grid = { .period_ns = xy / xx,
                      .phase_variance = 1.0 / WINDOW + square(x - mean_x) / xx,
                      .covariance = (x - mean_x) / xx,
                      .period_variance = 1 / xx };
    for (int i = 0; i < WINDOW; i++) {
        double error = time[i] - mean_y - (refresh[i] - mean_x) * grid.period_ns;
        grid.jitter_variance += square(error) / WINDOW;
        if (i > 0)
            grid.change_variance += square(error - grid.last_error_ns) / (WINDOW - 1);
        grid.residual_ns = grid.last_error_ns = error;
    }
    return grid;
}

/* The longest period that the window's frames keep to, or none. */
static lti_grid find_grid(const lti_beat *beat)
{
    double median = median_interval(beat);
    for (int divisor = 1; divisor <= MAX_DIVISOR && median > 0; divisor++) {
        if (divisor > 1 && median / divisor < MIN_DIVIDED_PERIOD_NS)
            break;
        lti_grid grid = fit_grid(beat, median / divisor);
        if (grid.period_ns > 0 && is_a_beat(&grid, RATIO_TO_LOCK))
            return grid;
    }
    return (lti_grid){ 0 };
}

static void lose_beat(lti_beat *beat)
{
    *beat = (lti_beat){ .behind_ns = beat->behind_ns, .phase_jumps = beat->phase_jumps };
}

/* Keeps the period, and takes the phase from the last frame alone. */
static void anchor(lti_grid *grid)
{
    grid->residual_ns = grid->last_error_ns = grid->covariance = 0;
    grid->phase_variance = 1;
}

/* One step of the Kalman filter, for a frame `error` after where the grid expected it. */
static void correct(lti_grid *grid, double refreshes, double error)
{
    const double fade = 1 + 1 / FILTER_MEMORY;
    double period = fade * grid->period_variance;
    double both = fade * grid->covariance + refreshes * period;
    double phase = fade * (grid->phase_variance + refreshes * grid->covariance) + refreshes * both;
    double total = phase + 1;

    grid->period_ns += error * both / total;
    grid->residual_ns = error / total;
    grid->phase_variance = phase / total;
    grid->covariance = both / total;
    grid->period_variance = period - both * both / total;

    grid->jitter_variance += (square(error) - grid->jitter_variance) / JITTER_MEMORY;
    grid->change_variance +=
        (square(error - grid->last_error_ns) - grid->change_variance) / JITTER_MEMORY;
    grid->last_error_ns = error;
}

/* Counts the refreshes in an interval, and says whether it ends on the grid. */
static bool place(const lti_grid *grid, double interval, double *refreshes, double *error)
{
    *refreshes = round((grid->residual_ns + interval) / grid->period_ns);
    *error = grid->residual_ns + interval - *refreshes * grid->period_ns;
    double least = fmin(OUTLIER_FLOOR_NS, OUTLIER_FLOOR_PART * grid->period_ns);
    return fabs(*error) <= least + OUTLIER_DEVIATIONS * sqrt(grid->jitter_variance);
}

/* A move from 120 Hz to 60 leaves every frame on the old grid, but only on every second line. */
static void count_stride(lti_beat *beat)
{
    if (beat->stride > 1 && beat->refreshes % beat->stride == 0) {
        beat->stride_frames += beat->stride_frames < WINDOW;
    } else {
        beat->stride = beat->refreshes;
        beat->stride_frames = 0;
    }
}

/* One frame off the grid is a late reading or a jump of the phase, and only the next can tell
 * which. Until then it is taken for what the last such frame turned out to be. */
static double stray(lti_beat *beat, double interval, double refreshes, double error)
{
    beat->astray = true;
    beat->coasted = !beat->phase_jumps && refreshes >= 1 && error > 0;
    beat->grid.residual_ns = error;
    beat->strikes += STRIKES_PER_OUTLIER;
    if (beat->strikes > MAX_STRIKES)
        lose_beat(beat);
    return beat->coasted ? refreshes * beat->grid.period_ns : interval;
}

/* Follows the grid through one interval, and returns the screen time in it. */
static double follow(lti_beat *beat, double interval)
{
    lti_grid *grid = &beat->grid;
    double refreshes, error;
    bool on_grid = place(grid, interval, &refreshes, &error), came_back = false;
    if (beat->astray) {
        beat->astray = false;
        beat->phase_jumps = !on_grid;
        came_back = on_grid;
        if (!on_grid) {
            anchor(grid);
            on_grid = place(grid, interval, &refreshes, &error);
        }
    }
    if (!on_grid || (refreshes < 1 && !came_back))
        return stray(beat, interval, refreshes, error);

    double screen_time = came_back && !beat->coasted ? interval : refreshes * grid->period_ns;
    beat->refreshes = (int)fmin(refreshes, INT32_MAX);
    beat->strikes -= beat->strikes > 0;
    count_stride(beat);
    correct(grid, refreshes, error);
    if (!is_a_beat(grid, RATIO_TO_DOUBT)) {
        *grid = beat->count >= WINDOW ? find_grid(beat) : (lti_grid){ 0 };
        if (grid->period_ns <= 0)
            lose_beat(beat);
    }
    return screen_time;
}

/* Gives out the screen time, with a slight pull towards the grid, or else towards real time. */
static int64_t give_out(lti_beat *beat, int64_t interval_ns, double screen_time)
{
    int64_t available = beat->behind_ns + interval_ns;
    double offset = (double)available - screen_time - beat->grid.residual_ns;
    int64_t given = llround(screen_time + (beat->astray ? 0 : offset / PULL_FRAMES));
    given = lti_min_ns(lti_max_ns(given, available - MAX_BEHIND_NS), available + MAX_BEHIND_NS);
    given = lti_max_ns(given, 0);
    beat->behind_ns = available - given;
    return given;
}

int64_t lti_beat_smooth(lti_beat *beat, int64_t interval_ns)
{
    double screen_time = (double)interval_ns;
    beat->refreshes = 0;
    if (beat->interrupted) {
        beat->interrupted = beat->astray = false;
        beat->count = 0;
        anchor(&beat->grid);
        return give_out(beat, interval_ns, screen_time);
    }
    beat->intervals_ns[beat->count++ % WINDOW] = screen_time;
    if (beat->grid.period_ns > 0)
        screen_time = follow(beat, screen_time);
    else if (beat->count >= WINDOW && beat->count % FRAMES_BETWEEN_FITS == 0)
        beat->grid = find_grid(beat);
    return give_out(beat, interval_ns, screen_time);
}

int64_t lti_beat_bypass(lti_beat *beat, int64_t interval_ns)
{
    int64_t available = beat->behind_ns + interval_ns;
    if (beat->count > 0 || beat->grid.period_ns > 0)
        lose_beat(beat);
    beat->behind_ns = lti_min_ns(available, 0);
    return available - beat->behind_ns;
}

double lti_beat_hz(const lti_beat *beat)
{
    int stride = beat->stride_frames == WINDOW ? beat->stride : 1;
    return beat->grid.period_ns > 0 ? (double)LTI_SECOND / (beat->grid.period_ns * stride) : 0;
}

double lti_beat_jitter_ns(const lti_beat *beat)
{
    return sqrt(beat->grid.jitter_variance);
}
