#include "figures.h"

#include <math.h>
#include <string.h>

enum {
    HITCH_WINDOW = 8,
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    PASSES = 6 /* covers 64 bits, and is even, so the result is back in the first array */
};

static size_t digit_of(double value, int pass)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (size_t)(bits >> (pass * DIGIT_BITS)) % DIGIT_VALUES;
}

/* Doubles that are not negative order as their bits do, so a radix sort takes linear time. */
static void sort(double *values, double *spare, size_t count)
{
    for (int pass = 0; pass < PASSES; pass++) {
        const double *from = pass % 2 ? spare : values;
        double *to = pass % 2 ? values : spare;
        size_t starts[DIGIT_VALUES + 1] = { 0 };
        for (size_t i = 0; i < count; i++)
            starts[digit_of(from[i], pass) + 1]++;
        for (int digit = 0; digit < DIGIT_VALUES; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            to[starts[digit_of(from[i], pass)]++] = from[i];
    }
}

double percentile(const double *sorted, size_t count, double fraction)
{
    double place = fraction * (double)(count - 1);
    size_t below = (size_t)place;
    if (below + 1 >= count)
        return sorted[count - 1];
    return sorted[below] + (sorted[below + 1] - sorted[below]) * (place - (double)below);
}

static spread spread_of(const double *values, size_t count, double *sorted, double *spare)
{
    memcpy(sorted, values, count * sizeof *sorted);
    sort(sorted, spare, count);
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += sorted[i];
    return (spread){ .mean_ms = total / (double)count,
                     .min_ms = sorted[0],
                     .p50_ms = percentile(sorted, count, 0.5),
                     .p95_ms = percentile(sorted, count, 0.95),
                     .p99_ms = percentile(sorted, count, 0.99),
                     .p999_ms = percentile(sorted, count, 0.999),
                     .max_ms = sorted[count - 1] };
}

static bool is_hitch(const double *frame_ms, size_t index, double median_ms)
{
    if (frame_ms[index] <= FIGURES_HITCH_RATIO * median_ms)
        return false;
    size_t before = index < HITCH_WINDOW ? index : HITCH_WINDOW;
    double total = 0;
    for (size_t i = index - before; i < index; i++)
        total += frame_ms[i];
    return frame_ms[index] * (double)before >= FIGURES_HITCH_RATIO * total;
}

/* Puts a frame into a list of the longest, and returns the list's new length. */
static int rank_frame(slow_frame *list, int count, int room, const double *frame_ms,
                      slow_frame frame)
{
    int place = count;
    for (; place > 0 && frame_ms[list[place - 1].index] < frame_ms[frame.index]; place--)
        if (place < room)
            list[place] = list[place - 1];
    if (place < room)
        list[place] = frame;
    return count < room ? count + 1 : room;
}

static double rate_of(double ms)
{
    return ms > 0 ? 1000 / ms : INFINITY;
}

static bool compute_display(figures *result, const capture *frames, double *spare)
{
    double *shown_ms = lt_alloc(frames->frames, sizeof *shown_ms);
    if (!shown_ms)
        return false;
    for (size_t i = 0; i < frames->frames; i++)
        if (frames->display_ms[i] > 0)
            shown_ms[result->shown_frames++] = frames->display_ms[i];
    if (result->shown_frames)
        result->display = spread_of(shown_ms, result->shown_frames, result->sorted_ms, spare);
    for (size_t i = 0; i < result->shown_frames; i++)
        result->display_hitches += is_hitch(shown_ms, i, result->display.p50_ms);
    lt_free(shown_ms);
    return true;
}

bool figures_compute(figures *result, const capture *frames)
{
    size_t count = frames->frames;
    *result = (figures){ .sorted_ms = lt_alloc(count, sizeof(double)) };
    double *spare = lt_alloc(count, sizeof(double));
    bool ok = result->sorted_ms && spare &&
              (!frames->display_ms || compute_display(result, frames, spare));
    if (ok) {
        for (int i = 0; i < CAPTURE_PHASE_COUNT; i++)
            if (frames->phase_ms[i])
                result->phases[i] = spread_of(frames->phase_ms[i], count, result->sorted_ms, spare);
        result->frame = spread_of(frames->frame_ms, count, result->sorted_ms, spare);
        ok = result->frame.max_ms > 0 || lt_fail("every frame time is zero");
    }
    lt_free(spare);
    if (!ok) {
        figures_free(result);
        return false;
    }

    double total_ms = 0;
    for (size_t i = 0; i < count; i++) {
        slow_frame frame = { i, total_ms / 1000 };
        result->worst_count = rank_frame(result->worst, result->worst_count, FIGURES_WORST_COUNT,
                                         frames->frame_ms, frame);
        if (is_hitch(frames->frame_ms, i, result->frame.p50_ms)) {
            result->hitches++;
            result->worst_hitch_count =
                rank_frame(result->worst_hitches, result->worst_hitch_count,
                           FIGURES_WORST_HITCH_COUNT, frames->frame_ms, frame);
        }
        total_ms += frames->frame_ms[i];
    }
    result->seconds = total_ms / 1000;
    result->average_fps = rate_of(result->frame.mean_ms);
    result->low_1pct_fps = rate_of(result->frame.p99_ms);
    result->low_01pct_fps = rate_of(result->frame.p999_ms);
    return true;
}

void figures_note_display(const figures *result, capture *frames)
{
    size_t presented = result->hitches, seen = result->display_hitches;
    if (result->shown_frames && (presented > 2 * seen || seen > 2 * presented))
        capture_note(frames,
                     "the figures are of the times between presents, and the display times differ: "
                     "they have %zu %s, not %zu. Generated, queued or dropped frames do that",
                     seen, seen == 1 ? "hitch" : "hitches", presented);
}

void figures_free(figures *result)
{
    lt_free(result->sorted_ms);
    result->sorted_ms = NULL;
}
