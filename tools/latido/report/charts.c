#include "charts.h"

#include <math.h>

/* A chart is as wide as the page lets it be, and its text keeps its size. So y is in pixels, and x
 * runs from 0 to WIDTH in paths, which are stretched, and is a percentage in all else. */
enum {
    WIDTH = 1000,
    HEIGHT = 270,
    LEFT = 40, /* the room for labels that the style sheet leaves */
    TOP = 22,
    BOTTOM = 42,
    MOST_COLUMNS = WIDTH,
    BINS = 60
};

/* Past this many times the median, a linear scale would flatten the ordinary frames. */
#define LINEAR_RANGE 8

/* The most decades of a logarithmic axis that still have room for marks at 2 and 5. */
#define FINE_DECADES 2.5

typedef struct axis {
    double low, high;
    bool logarithmic;
    double from, to; /* where low and high are drawn */
} axis;

typedef struct plot {
    page *out;
    axis x, y;
} plot;

static double place_on(const axis *line, double value)
{
    value = fmin(fmax(value, line->low), line->high);
    double share = line->logarithmic ? log(value / line->low) / log(line->high / line->low)
                                     : (value - line->low) / (line->high - line->low);
    return line->from + (line->to - line->from) * share;
}

/* 1, 2 or 5 times a power of ten, that cuts a range into at most six parts. */
static double round_step(double range)
{
    double rough = range / 6, power = pow(10, floor(log10(rough)));
    return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

static axis from_zero(double most)
{
    double step = round_step(most);
    return (axis){ .high = step * ceil(most / step) };
}

static axis time_axis(const spread *times)
{
    if (times->max_ms <= LINEAR_RANGE * times->p50_ms || times->p50_ms == 0)
        return from_zero(times->max_ms * 1.02);
    double least = fmax(times->min_ms, times->p50_ms / 100);
    return (axis){ .low = least / 1.25, .high = times->max_ms * 1.25, .logarithmic = true };
}

static double percent_at(const plot *chart, double value)
{
    return place_on(&chart->x, value) * 100 / WIDTH;
}

static void begin_paths(page *out)
{
    page_add(out, "<svg viewBox='0 0 %d %d' preserveAspectRatio='none'>\n", WIDTH, HEIGHT);
}

static void add_mark(const plot *chart, bool upright, double value, const char *label)
{
    if (upright) {
        double y = place_on(&chart->y, value);
        page_add(
            chart->out,
            "<line x2='100%%' y1='%.1f' y2='%.1f'/><text class='y' x='-6' y='%.1f'>%s</text>\n", y,
            y, y + 4, label);
    } else {
        double x = percent_at(chart, value);
        page_add(chart->out,
                 "<line x1='%.2f%%' x2='%.2f%%' y1='%d' y2='%d'/>"
                 "<text class='x' x='%.2f%%' y='%d'>%s</text>\n",
                 x, x, HEIGHT - BOTTOM, HEIGHT - BOTTOM + 5, x, HEIGHT - BOTTOM + 18, label);
    }
}

static void add_number_mark(const plot *chart, bool upright, double value)
{
    char label[32];
    if (value >= 1e6)
        snprintf(label, sizeof label, "%gM", value / 1e6);
    else if (value >= 1e4)
        snprintf(label, sizeof label, "%gk", value / 1e3);
    else
        snprintf(label, sizeof label, "%g", value);
    add_mark(chart, upright, value, label);
}

static void add_marks(const plot *chart, bool upright, double least_step)
{
    const axis *line = upright ? &chart->y : &chart->x;
    if (!line->logarithmic) {
        double step = fmax(round_step(line->high - line->low), least_step);
        for (int i = (int)ceil(line->low / step); i * step <= line->high + step / 100; i++)
            add_number_mark(chart, upright, i * step);
        return;
    }
    static const double multiples[] = { 1, 2, 5 };
    int per_decade = log10(line->high / line->low) <= FINE_DECADES ? 3 : 1;
    for (int power = (int)floor(log10(line->low)); power <= log10(line->high); power++) {
        for (int i = 0; i < per_decade; i++) {
            double value = multiples[i] * pow(10, power);
            if (value >= line->low && value <= line->high)
                add_number_mark(chart, upright, value);
        }
    }
}

static plot begin_plot(page *out, axis x, axis y, const char *x_name, const char *y_name)
{
    x.to = WIDTH;
    y.from = HEIGHT - BOTTOM;
    y.to = TOP;
    page_add(out,
             "<svg class='chart' height='%d' role='img' aria-label='%s against %s'>\n"
             "<text x='%d' y='11'>%s%s</text><text class='x' x='50%%' y='%d'>%s</text>\n",
             HEIGHT, y_name, x_name, -LEFT, y_name, y.logarithmic ? " (log scale)" : "", HEIGHT - 4,
             x_name);
    return (plot){ out, x, y };
}

/* The frames cut into runs, one for each column of a wide chart. */
typedef struct run {
    size_t first, end;
    double left, right; /* its edges in the chart */
} run;

static size_t column_count(const capture *frames)
{
    return frames->frames < MOST_COLUMNS ? frames->frames : MOST_COLUMNS;
}

static run run_at(const plot *chart, const capture *frames, size_t column)
{
    uint64_t count = frames->frames, columns = column_count(frames);
    size_t first = (size_t)(count * column / columns),
           end = (size_t)(count * (column + 1) / columns);
    return (run){ first, end, place_on(&chart->x, (double)first),
                  place_on(&chart->x, (double)end) };
}

static spread spread_in(const double *values, run part)
{
    spread found = { .min_ms = values[part.first] };
    for (size_t i = part.first; i < part.end; i++) {
        found.min_ms = fmin(found.min_ms, values[i]);
        found.max_ms = fmax(found.max_ms, values[i]);
        found.mean_ms += values[i] / (double)(part.end - part.first);
    }
    return found;
}

static plot begin_by_frame(page *out, const capture *frames, axis y)
{
    axis x = { .high = (double)frames->frames };
    plot chart = begin_plot(out, x, y, frames->sampled_ms > 0 ? "sample" : "frame", "ms");
    add_marks(&chart, false, 1);
    add_marks(&chart, true, 0);
    return chart;
}

static void add_hitches(const plot *chart, const capture *frames, const figures *result)
{
    for (int i = 0; i < result->worst_hitch_count; i++) {
        size_t index = result->worst_hitches[i].index;
        double ms = frames->frame_ms[index];
        page_add(
            chart->out,
            "<circle cx='%.2f%%' cy='%.1f' r='3.5'><title>frame %zu: %.2f ms</title></circle>\n",
            percent_at(chart, (double)index + 0.5), place_on(&chart->y, ms), index, ms);
    }
}

void chart_timeline(page *out, const capture *frames, const figures *result)
{
    plot chart = begin_by_frame(out, frames, time_axis(&result->frame));
    begin_paths(out);
    page_add(out, "<path class='range' d='");
    for (size_t i = 0; i < column_count(frames); i++) {
        run part = run_at(&chart, frames, i);
        spread times = spread_in(frames->frame_ms, part);
        if (part.end - part.first > 1)
            page_add(out, "M%.1f %.1fV%.1f", (part.left + part.right) / 2,
                     place_on(&chart.y, times.min_ms), place_on(&chart.y, times.max_ms));
    }
    page_add(out, "'/>\n<path class='line' d='");
    for (size_t i = 0; i < column_count(frames); i++) {
        run part = run_at(&chart, frames, i);
        double y = place_on(&chart.y, spread_in(frames->frame_ms, part).mean_ms);
        if (i == 0)
            page_add(out, "M0 %.1f", y);
        page_add(out, "V%.1fH%.1f", y, part.right);
    }
    page_add(out, "'/>\n<path class='limit' d='M0 %.1fH%.0f'/></svg>\n",
             place_on(&chart.y, result->frame.p99_ms), chart.x.to);
    add_hitches(&chart, frames, result);
    page_add(out, "</svg>\n");
}

/* The mean of the phases up to and with `last`, over a run. */
static double stack_height(const capture *frames, run part, int last)
{
    double total = 0;
    for (int phase = 0; phase <= last; phase++)
        for (size_t i = part.first; frames->phase_ms[phase] && i < part.end; i++)
            total += frames->phase_ms[phase][i];
    return total / (double)(part.end - part.first);
}

void chart_phases(page *out, const capture *frames, const figures *result)
{
    /* Spikes belong to the timeline; here they run off the top. */
    double tallest = fmin(result->frame.max_ms, FIGURES_HITCH_RATIO * result->frame.p95_ms);
    plot chart =
        begin_by_frame(out, frames, from_zero(tallest > 0 ? tallest : result->frame.max_ms));
    begin_paths(out);
    for (int phase = CAPTURE_PHASE_COUNT - 1; phase >= 0; phase--) {
        if (!frames->phase_ms[phase])
            continue;
        page_add(out, "<path class='%s' d='M0 %d", capture_phase_name(phase), HEIGHT - BOTTOM);
        for (size_t i = 0; i < column_count(frames); i++) {
            run part = run_at(&chart, frames, i);
            page_add(out, "V%.1fH%.1f", place_on(&chart.y, stack_height(frames, part, phase)),
                     part.right);
        }
        page_add(out, "V%dZ'/>\n", HEIGHT - BOTTOM);
    }
    page_add(out, "</svg></svg>\n");
}

static double value_at(const axis *line, double share)
{
    return line->logarithmic ? line->low * pow(line->high / line->low, share)
                             : line->low + (line->high - line->low) * share;
}

void chart_histogram(page *out, const capture *frames, const figures *result)
{
    axis x = time_axis(&result->frame);
    size_t counts[BINS] = { 0 }, counted = 0, most = 0;
    for (int bin = 0; bin < BINS; bin++) {
        double edge = bin == BINS - 1 ? INFINITY : value_at(&x, (bin + 1.0) / BINS);
        for (; counted < frames->frames && result->sorted_ms[counted] < edge; counted++)
            counts[bin]++;
        most = counts[bin] > most ? counts[bin] : most;
    }
    /* Logarithmic, so that a bin of one frame shows beside a bin of a million. */
    axis y = { .low = 0.5, .high = (double)most * 1.5, .logarithmic = true };
    plot chart = begin_plot(out, x, y, x.logarithmic ? "ms (log scale)" : "ms", "frames");
    add_marks(&chart, false, 0);
    for (size_t count = 1; (double)count <= y.high; count *= 10)
        add_number_mark(&chart, true, (double)count);
    double width = 100.0 / BINS;
    for (int bin = 0; bin < BINS; bin++) {
        double top = place_on(&chart.y, (double)counts[bin]);
        if (counts[bin])
            page_add(out,
                     "<rect x='%.2f%%' y='%.1f' width='%.2f%%' height='%.1f'>"
                     "<title>%.2f to %.2f ms: %zu</title></rect>\n",
                     bin * width, top, width * 0.85, chart.y.from - top,
                     value_at(&x, (double)bin / BINS), value_at(&x, (bin + 1.0) / BINS),
                     counts[bin]);
    }
    page_add(out, "</svg>\n");
}

/* x counts nines (1 is 90%, 2 is 99%), which spreads out the slow tail. */
void chart_percentiles(page *out, const capture *frames, const figures *result)
{
    enum {
        POINTS = 200
    };
    double nines = fmax(log10((double)frames->frames), 1);
    plot chart =
        begin_plot(out, (axis){ .high = nines }, time_axis(&result->frame), "percentile", "ms");
    add_marks(&chart, true, 0);
    for (int i = 0; i <= nines; i++) {
        char label[32];
        snprintf(label, sizeof label, "%.10g", 100 - 100 * pow(10, -i));
        add_mark(&chart, false, i, label);
    }
    begin_paths(out);
    page_add(out, "<path class='line bold' d='");
    for (int i = 0; i <= POINTS; i++) {
        double x = nines * i / POINTS, fraction = i < POINTS ? 1 - pow(10, -x) : 1;
        page_add(out, "%c%.1f %.1f", i ? 'L' : 'M', place_on(&chart.x, x),
                 place_on(&chart.y, percentile(result->sorted_ms, frames->frames, fraction)));
    }
    page_add(out, "'/></svg></svg>\n");
}
