/* Each edge notes how much it changes the covered area from one pixel to the next along a row. A
 * running sum then gives each pixel's share, and every run of equal pixels becomes one quad. */
#include "gfx/coverage.h"

#include <string.h>

enum {
    BAND_ROWS = 16,
    SPARE_COLUMNS = 2 /* an edge on the right border writes this far past it */
};

struct lti_coverage {
    float *changes; /* zero outside each row's first and end */
    int left, top, width, rows;
    int first[BAND_ROWS], end[BAND_ROWS];
};

bool lti_coverage_meets(const lti_coverage *band, float top, float bottom)
{
    return bottom > (float)band->top && top < (float)(band->top + band->rows);
}

static float *row_of(const lti_coverage *band, int row)
{
    return band->changes + (size_t)row * (size_t)(band->width + SPARE_COLUMNS);
}

/* A part of an edge that keeps to one pixel, with its middle at x. */
static void add_part(lti_coverage *band, int row, double x, double height)
{
    int column = (int)x;
    float *changes = row_of(band, row);
    changes[column] += (float)(height * (column + 1 - x));
    changes[column + 1] += (float)(height * (x - column));
    band->first[row] = SDL_min(band->first[row], column);
    band->end[row] = SDL_max(band->end[row], column + 2);
}

/* What lies beyond a side of the band counts as on that side. */
static void add_to_row(lti_coverage *band, int row, double from, double to, double height)
{
    double low = fmin(from, to), high = fmax(from, to), width = band->width;
    if (high <= 0 || low >= width || high - low < 1e-6) {
        add_part(band, row, SDL_clamp(low, 0, width), height);
        return;
    }
    double rate = height / (high - low), last = fmin(high, width);
    if (low < 0)
        add_part(band, row, 0, -low * rate);
    if (high > width)
        add_part(band, row, width, (high - width) * rate);
    for (int column = (int)fmax(low, 0); column < last; column++) {
        double left = fmax(low, column), right = fmin(last, column + 1);
        add_part(band, row, (left + right) / 2, (right - left) * rate);
    }
}

void lti_coverage_add_edge(lti_coverage *band, lt_vec2 from, lt_vec2 to)
{
    lt_vec2 upper = from.y < to.y ? from : to, lower = from.y < to.y ? to : from;
    if (upper.y == lower.y || !lti_coverage_meets(band, upper.y, lower.y))
        return;
    double x = (double)upper.x - band->left, sign = from.y < to.y ? 1 : -1;
    double y = (double)upper.y - band->top, end = (double)lower.y - band->top;
    double slant = ((double)lower.x - upper.x) / ((double)lower.y - upper.y);
    for (int row = (int)fmax(y, 0); row < band->rows && row < end; row++) {
        double top = fmax(y, row), bottom = fmin(end, row + 1);
        add_to_row(band, row, x + (top - y) * slant, x + (bottom - y) * slant,
                   sign * (bottom - top));
    }
}

static void add_run(lt_frame *frame, int left, int right, int y, int level, lt_color color)
{
    lt_color paint = lti_premultiply(lt_color_fade(color, (float)level / 255));
    lt_vec2 corners[4];
    lti_set_corners(corners, (lti_edges){ (float)left, (float)y, (float)right, (float)y + 1 });
    lti_frame_add_plain(frame, corners, (lt_color[4]){ paint, paint, paint, paint });
}

/* Draws a row, and leaves it zeroed. */
static void draw_row(lt_frame *frame, lti_coverage *band, int row, lt_color color)
{
    float *changes = row_of(band, row), covered = 0;
    int start = 0, level = 0;
    for (int x = band->first[row]; x < band->end[row]; x++) {
        if (changes[x] == 0 && x < band->width)
            continue;
        covered += changes[x];
        changes[x] = 0;
        int next = x < band->width ? (int)(fminf(fabsf(covered), 1) * 255 + 0.5f) : 0;
        if (next == level)
            continue;
        if (level > 0)
            add_run(frame, band->left + start, band->left + x, band->top + row, level, color);
        start = x;
        level = next;
    }
}

size_t lti_coverage_size(const lt_frame *frame)
{
    float width = fmaxf(frame->pen.visible.right - frame->pen.visible.left, 0);
    return ((size_t)width + 2 + SPARE_COLUMNS) * BAND_ROWS * sizeof(float);
}

void lti_coverage_fill(lt_frame *frame, lti_edges box, lti_trace_fn trace, const void *shape,
                       lt_color color, void *memory)
{
    lti_edges visible = frame->pen.visible;
    int bottom = (int)ceilf(fminf(box.bottom, visible.bottom));
    lti_coverage band = { .changes = memory,
                          .left = (int)floorf(fmaxf(box.left, visible.left)),
                          .top = (int)floorf(fmaxf(box.top, visible.top)) };
    band.width = (int)ceilf(fminf(box.right, visible.right)) - band.left;
    memset(memory, 0, (size_t)(band.width + SPARE_COLUMNS) * BAND_ROWS * sizeof(float));
    for (; band.top < bottom; band.top += BAND_ROWS) {
        band.rows = SDL_min(bottom - band.top, BAND_ROWS);
        for (int row = 0; row < band.rows; row++) {
            band.first[row] = band.width;
            band.end[row] = 0;
        }
        trace(shape, &band);
        for (int row = 0; row < band.rows; row++)
            draw_row(frame, &band, row, color);
    }
}
