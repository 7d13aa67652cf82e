#include "loop/beat.h"

#include <math.h>

#define WINDOW LTI_BEAT_WINDOW
#define FRAMES_BETWEEN_FITS 8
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
/* The usual jitter has a longer memory, and counts no frame as more than this many deviations. */
#define USUAL_MEMORY 128.0
#define USUAL_DEVIATIONS 3.0
/* A window's deviation is the true one +- 9%, so this many times the usual is no chance. */
#define JITTER_GROWTH 1.4

/* A frame is off the grid past this many deviations. Where jitter has shown a long tail, a floor is
 * added: this time or this part of a period, whichever is less. */
#define OUTLIER_DEVIATIONS 6.0
#define OUTLIER_FLOOR_NS 1e6
#define OUTLIER_FLOOR_PART 0.0625
/* Skewness is 0 +- 0.2 for even jitter, and over 1 for that of a scheduler, which is only late. */
#define LONG_TAIL_SKEW 0.5
/* Each such frame adds this many strikes and each good one removes one, so the beat survives
 * one in eight, and five close together end it. */
#define STRIKES_PER_OUTLIER 8
#define MAX_STRIKES 36

/* A frame this many deviations from the grid starts a search for a new screen in the last few. */
#define SURPRISE_DEVIATIONS 2.5
#define MOST_RECENT_FRAMES 16
/* Sums of squared distances, in units of the jitter's variance. Those frames may be this far from
 * their own line, and two more for each, which chance passes about once in 300. They must be this
 * much further from the old grid, which chance does not reach in a million frames; and more
 * again where jitter has a long tail. */
#define MISFIT_ALLOWED 3.0
#define EVIDENCE_TO_CHANGE 42.0
#define EVIDENCE_WITH_TAIL 200.0

/* Game time never strays further than this from real time. */
#define MAX_BEHIND_NS (10 * LTI_MILLISECOND)

static double square(double x)
{
    return x * x;
}

/* Age 0 is the last interval. */
static double interval_at(const lti_beat *beat, int age)
{
    return beat->intervals_ns[(beat->count - 1 - age) % WINDOW];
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

/* The least-squares line through the last few frames, numbered in periods of about `guess`. */
static lti_grid fit_grid(const lti_beat *beat, int frames, double guess)
{
    double refresh[WINDOW], time[WINDOW], x = 0, y = 0, mean_x = 0, mean_y = 0, rate = 1 / guess;
    for (int i = 0; i < frames; i++) {
        double interval = i > 0 ? interval_at(beat, frames - 1 - i) : 0;
        refresh[i] = x += (double)(int64_t)(interval * rate + 0.5); /* round() is a slow call */
        time[i] = y += interval;
        mean_x += x;
        mean_y += y;
    }
    mean_x /= frames;
    mean_y /= frames;
    double xx = 0, xy = 0;
    for (int i = 0; i < frames; i++) {
        xx += square(refresh[i] - mean_x);
        xy += (refresh[i] - mean_x) * (time[i] - mean_y);
    }
    if (xx <= 0 || xy <= 0)
        return (lti_grid){ 0 };

    lti_grid grid = { .period_ns = xy / xx,
                      .phase_variance = 1.0 / frames + square(x - mean_x) / xx,
                      .covariance = (x - mean_x) / xx,
                      .period_variance = 1 / xx };
    for (int i = 0; i < frames; i++) {
        double error = time[i] - mean_y - (refresh[i] - mean_x) * grid.period_ns;
        grid.jitter_variance += square(error);
        grid.third_moment += error * square(error);
        if (i > 0)
            grid.change_variance += square(error - grid.last_error_ns);
        grid.residual_ns = grid.last_error_ns = error;
    }
    grid.usual_variance = grid.jitter_variance /= frames;
    grid.third_moment /= frames;
    grid.change_variance /= frames - 1;
    return grid;
}

/* The longest period that the window's frames keep to, or none. */
static lti_grid find_grid(const lti_beat *beat)
{
    double median = median_interval(beat);
    for (int divisor = 1; divisor <= MAX_DIVISOR && median > 0; divisor++) {
        if (divisor > 1 && median / divisor < MIN_DIVIDED_PERIOD_NS)
            break;
        lti_grid grid = fit_grid(beat, WINDOW, median / divisor);
        if (grid.period_ns > 0 && is_a_beat(&grid, RATIO_TO_LOCK))
            return grid;
    }
    return (lti_grid){ 0 };
}

static double usual_variance(const lti_grid *grid)
{
    return fmax(grid->usual_variance, square(NEGLIGIBLE_NS));
}

static bool has_late_tail(const lti_beat *beat)
{
    double variance = usual_variance(&beat->grid);
    return beat->last_stray == LTI_STRAY_LATE ||
           beat->grid.third_moment > LONG_TAIL_SKEW * variance * sqrt(variance);
}

/* Frames have lately been off the grid more often than late readings would explain. */
static bool is_in_doubt(const lti_beat *beat)
{
    return beat->strikes > (has_late_tail(beat) ? STRIKES_PER_OUTLIER : 0);
}

/* The variance of the last few frames about a grid of this period, at the phase that suits them. */
static double misfit(const lti_beat *beat, int frames, double period)
{
    double error = 0, sum = 0, squares = 0;
    for (int age = 0; age < frames - 1; age++) {
        double interval = interval_at(beat, age);
        error += interval - fmax(round(interval / period), 1) * period;
        sum += error;
        squares += square(error);
    }
    return squares / frames - square(sum / frames);
}

/* A grid that the last few frames keep to far better than to the old one, or none. Telling jitter
 * from variable refresh takes a window, but once the jitter is known, three frames can show this.
 */
static lti_grid find_new_grid(const lti_beat *beat)
{
    double variance = usual_variance(&beat->grid);
    double shortest = interval_at(beat, 0), total = shortest;
    double best_evidence = has_late_tail(beat) ? EVIDENCE_WITH_TAIL : EVIDENCE_TO_CHANGE;
    lti_grid best = { 0 };
    for (int frames = 3; frames <= MOST_RECENT_FRAMES && frames <= beat->count; frames++) {
        shortest = fmin(shortest, interval_at(beat, frames - 2));
        total += interval_at(beat, frames - 2);
        if (square(shortest) < square(SURPRISE_DEVIATIONS) * variance)
            break;
        lti_grid grid = fit_grid(beat, frames, shortest);
        /* Any frames fit a fine enough grid, so at most one refresh in four may be missed. */
        if (grid.period_ns <= 0 || 3 * round(total / grid.period_ns) > 4 * (frames - 1) ||
            frames * grid.jitter_variance > (MISFIT_ALLOWED + 2 * frames) * variance)
            continue;
        double gain = misfit(beat, frames, beat->grid.period_ns) - grid.jitter_variance;
        if (frames * gain / variance > best_evidence) {
            best_evidence = frames * gain / variance;
            best = grid;
        }
    }
    best.usual_variance = variance;
    best.third_moment = beat->grid.third_moment;
    best.jitter_variance = fmin(variance, square(MAX_JITTER / 2 * best.period_ns));
    best.change_variance = 2 * best.jitter_variance;
    return best;
}

static void lose_beat(lti_beat *beat)
{
    *beat = (lti_beat){ .behind_ns = beat->behind_ns, .last_stray = beat->last_stray };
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

    /* The part of the error that is the grid's own uncertainty is no jitter. */
    error /= sqrt(total);
    grid->jitter_variance += (square(error) - grid->jitter_variance) / JITTER_MEMORY;
    grid->change_variance +=
        (square(error - grid->last_error_ns) - grid->change_variance) / JITTER_MEMORY;
    grid->last_error_ns = error;
}

static void learn_usual_jitter(lti_grid *grid)
{
    double squared =
        fmin(square(grid->last_error_ns), square(USUAL_DEVIATIONS) * usual_variance(grid));
    double cubed = squared * copysign(sqrt(squared), grid->last_error_ns);
    grid->usual_variance += (squared - grid->usual_variance) / USUAL_MEMORY;
    grid->third_moment += (cubed - grid->third_moment) / USUAL_MEMORY;
}

/* Where an interval ends on the grid. */
typedef struct placing {
    double refreshes, error_ns;
    bool on_grid, surprising;
} placing;

static placing place(const lti_beat *beat, double interval)
{
    const lti_grid *grid = &beat->grid;
    double refreshes = round((grid->residual_ns + interval) / grid->period_ns);
    double error = grid->residual_ns + interval - refreshes * grid->period_ns;
    double uncertainty = grid->phase_variance + 2 * refreshes * grid->covariance +
                         square(refreshes) * grid->period_variance;
    double deviation = sqrt((1 + uncertainty) * usual_variance(grid));
    double tail = 0;
    if (has_late_tail(beat) && !is_in_doubt(beat))
        tail = fmin(OUTLIER_FLOOR_NS, OUTLIER_FLOOR_PART * grid->period_ns);
    return (placing){ refreshes, error, fabs(error) <= tail + OUTLIER_DEVIATIONS * deviation,
                      fabs(error) > SURPRISE_DEVIATIONS * deviation };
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

/* One frame off the grid is a late reading, a jump of the phase or a new screen, and only the next
 * can tell which. Until then it is believed, unless this machine is given to late readings. */
static double stray(lti_beat *beat, double interval, placing at)
{
    beat->astray = true;
    beat->coasted = has_late_tail(beat) && beat->last_stray != LTI_STRAY_MOVED &&
                    !is_in_doubt(beat) && at.refreshes >= 1 && at.error_ns > 0;
    beat->grid.residual_ns = at.error_ns;
    beat->strikes += STRIKES_PER_OUTLIER;
    if (beat->strikes > MAX_STRIKES)
        lose_beat(beat);
    return beat->coasted ? at.refreshes * beat->grid.period_ns : interval;
}

/* Moves to a new screen's grid if there is one. That costs strikes too, or variable refresh would
 * pass for one new screen after another. */
static bool change_screen(lti_beat *beat)
{
    lti_grid grid = find_new_grid(beat);
    if (grid.period_ns <= 0 || beat->strikes + STRIKES_PER_OUTLIER > MAX_STRIKES)
        return false;
    beat->grid = grid;
    beat->strikes += STRIKES_PER_OUTLIER;
    beat->astray = false;
    beat->stride = beat->stride_frames = 0;
    return true;
}

static void count_trouble(lti_beat *beat)
{
    beat->calm_frames = beat->strikes > 0 ? 0 : beat->calm_frames + (beat->calm_frames < WINDOW);
    if (beat->calm_frames == WINDOW)
        beat->troubled_frames = 0;
    else if (beat->strikes > 0 || beat->troubled_frames > 0)
        beat->troubled_frames += beat->troubled_frames < WINDOW;
}

/* Jitter that has grown puts frames in doubt, and none is learnt from those. A window that began
 * after the trouble did shows it: its frames keep to a beat, but less closely than usual. */
static void notice_more_jitter(lti_beat *beat)
{
    /* Not find_grid(): a late reading can fit a divided period. The test below is also stricter
     * than is_a_beat(), which is lenient to small jitter. */
    lti_grid grid = fit_grid(beat, WINDOW, median_interval(beat));
    double variance = grid.jitter_variance;
    if (variance <= square(JITTER_GROWTH) * usual_variance(&beat->grid) ||
        variance > square(MAX_JITTER * grid.period_ns) ||
        grid.change_variance < RATIO_TO_LOCK * variance)
        return;
    beat->grid = grid;
    beat->strikes = 0;
    beat->astray = false;
}

/* Follows the grid through one interval, and returns the screen time in it. */
static double follow(lti_beat *beat, double interval)
{
    lti_grid *grid = &beat->grid;
    placing at = place(beat, interval);
    if ((at.surprising || at.refreshes < 1 || beat->strikes > 0) && change_screen(beat))
        return round(interval / grid->period_ns) * grid->period_ns;

    bool came_back = beat->astray && at.on_grid;
    if (beat->astray) {
        beat->astray = false;
        if (!came_back) {
            beat->last_stray = LTI_STRAY_MOVED;
            anchor(grid);
            at = place(beat, interval);
        } else if (beat->strikes <= STRIKES_PER_OUTLIER) {
            beat->last_stray = LTI_STRAY_LATE;
        }
    }
    if (!at.on_grid || (at.refreshes < 1 && !came_back))
        return stray(beat, interval, at);

    correct(grid, at.refreshes, at.error_ns);
    if (beat->strikes == 0)
        learn_usual_jitter(grid);
    bool doubtful = came_back ? !beat->coasted : at.surprising && is_in_doubt(beat);
    double screen_time = doubtful ? interval : at.refreshes * grid->period_ns;
    beat->refreshes = (int)fmin(at.refreshes, INT32_MAX);
    beat->strikes -= beat->strikes > 0 && !at.surprising;
    count_stride(beat);
    if (!is_a_beat(grid, RATIO_TO_DOUBT) && !change_screen(beat)) {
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
    count_trouble(beat);
    if (beat->count >= WINDOW && beat->count % FRAMES_BETWEEN_FITS == 0) {
        if (beat->grid.period_ns <= 0)
            beat->grid = find_grid(beat);
        else if (beat->strikes > 0 && beat->troubled_frames == WINDOW)
            notice_more_jitter(beat);
    }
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
