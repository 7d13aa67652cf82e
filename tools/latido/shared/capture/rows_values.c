/* From the cells of a row to a frame of the capture. */
#include "rows.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_ROOM = 4096,
    QUOTED_SIZE = 48 /* of a cell in a message */
};

#define NANOSECOND_MS 1e-6

/* fps times frametime is 1,000 in milliseconds and 1,000,000 in microseconds: this is between. */
#define MICROSECOND_PRODUCT 31623

/* In seconds it is 1. The bound is close, since under a cap on fps a frame's work may be short. */
#define SECOND_PRODUCT 2
#define NANOSECOND_PRODUCT (1000.0 * MICROSECOND_PRODUCT)

static bool fail_on_cell(const rows *state, column which, const char *fault)
{
    char quoted[QUOTED_SIZE];
    span_copy(quoted, sizeof quoted, rows_cell(state, which));
    return lt_fail("%s \"%s\" %s", column_name(which), quoted, fault);
}

/* Settles whether 1,234 is a thousand times more than 1.234, by the file's other numbers. */
static bool settle_mark(rows *state, column which, number *read)
{
    bool other = state->decimal_mark != (read->decimal_mark | read->unsure_mark);
    if (state->assumed_at && other && (read->decimal_mark || read->unsure_mark)) {
        fail_on_cell(state, which, "and the number");
        return lt_fail("%s on line %zu have different decimal marks; save the file without "
                       "thousands separators",
                       lt_error(), state->assumed_at);
    }
    if (read->decimal_mark) {
        state->decimal_mark = read->decimal_mark;
        state->assumed_at = 0;
    } else if (read->unsure_mark && !state->decimal_mark) {
        state->decimal_mark = read->unsure_mark;
        state->assumed_at = state->line.number;
    } else if (read->unsure_mark && other) {
        read->value = round(read->value * 1000);
        if (!state->noted_grouping)
            capture_note(state->result, "line %zu: read \"%c\" as a thousands separator",
                         state->line.number, read->unsure_mark);
        state->noted_grouping = true;
    }
    return true;
}

static bool read_amount(rows *state, column which, double *value)
{
    number read;
    if (!span_to_number(rows_cell(state, which), &read))
        return fail_on_cell(state, which, "is not a number");
    if (!settle_mark(state, which, &read))
        return false;
    read.value *= which == state->layout.time ? state->layout.unit_ms : 1;
    if (read.value < 0)
        return fail_on_cell(state, which, "is negative");
    if (read.value > CAPTURE_LONGEST_MS)
        return fail_on_cell(state, which, "is over the limit of 1e12");
    *value = read.value < NANOSECOND_MS ? 0 : read.value;
    return true;
}

/* A column that only gives a clue cannot spoil a capture: 0 if it is unreadable. */
static double read_clue(rows *state, column which)
{
    number read;
    if (state->layout.place[which] == COLUMN_ABSENT ||
        !span_to_number(rows_cell(state, which), &read))
        return 0;
    if (!state->decimal_mark)
        state->decimal_mark = read.decimal_mark;
    bool grouped =
        read.unsure_mark && state->decimal_mark && read.unsure_mark != state->decimal_mark;
    return grouped ? read.value * 1000 : read.value;
}

double **rows_series(capture *result, int index)
{
    return index < CAPTURE_PHASE_COUNT    ? &result->phase_ms[index]
           : index == CAPTURE_PHASE_COUNT ? &result->display_ms
                                          : &result->frame_ms;
}

static bool make_room(rows *state)
{
    if (state->result->frames < state->room)
        return true;
    state->room = state->room ? state->room * 2 : FIRST_ROOM;
    for (int i = 0; i < ROWS_SERIES_COUNT; i++) {
        double **values = rows_series(state->result, i);
        double *grown = *values ? lt_realloc(*values, state->room, sizeof *grown) : NULL;
        if (*values && !grown)
            return false;
        *values = grown;
    }
    uint32_t *owner = lt_realloc(state->owner, state->room, sizeof *owner);
    state->owner = owner ? owner : state->owner;
    return owner != NULL;
}

/* A series starts with its first value, and a negative one is none. */
static bool store(const rows *state, double **values, double value)
{
    if (value >= 0 && !*values)
        *values = lt_alloc(state->room, sizeof **values);
    if (*values)
        (*values)[state->result->frames] = fmax(value, 0);
    return *values || value < 0;
}

static bool add_to_total(rows *state, column which, double *total)
{
    double value = 0;
    if (span_is_missing(rows_cell(state, which)))
        return true;
    if (!read_amount(state, which, &value))
        return false;
    *total = fmax(*total, 0) + value;
    return true;
}

static bool add_log_columns(rows *state)
{
    capture *result = state->result;
    for (int i = 0; i < CAPTURE_PHASE_COUNT; i++) {
        double value = -1;
        if (!add_to_total(state, (column)(COLUMN_FIRST_PHASE + i), &value) ||
            !store(state, &result->phase_ms[i], value))
            return false;
    }
    return add_to_total(state, COLUMN_TICKS, &result->ticks) &&
           add_to_total(state, COLUMN_DROPPED, &result->dropped_ms);
}

bool rows_add_frame(rows *state, span process, double frame_ms, double display_ms)
{
    capture *result = state->result;
    bool shown = display_ms > 0 && display_ms <= CAPTURE_LONGEST_MS;
    if (!make_room(state) || !store(state, &result->frame_ms, frame_ms) ||
        !store(state, &result->display_ms, shown ? display_ms : -1) ||
        (state->layout.format == CAPTURE_FRAME_LOG && !add_log_columns(state)) ||
        !streams_count_frame(&state->streams, process, rows_cell(state, COLUMN_PROCESS_ID),
                             rows_cell(state, COLUMN_SWAP_CHAIN), &state->owner[result->frames]))
        return false;
    result->frames++;
    return true;
}

static void add_clues(mangohud_clues *clues, double time, double fps, double elapsed_ns)
{
    if (fps > 0 && (fps * time < SECOND_PRODUCT || fps * time > NANOSECOND_PRODUCT))
        clues->in_neither++;
    else if (fps * time > MICROSECOND_PRODUCT)
        clues->in_microseconds++;
    else if (fps > 0)
        clues->in_milliseconds++;
    if (elapsed_ns <= 0)
        return;
    if (clues->timed_rows == 0 || elapsed_ns < clues->last_elapsed_ns) {
        clues->timed_rows = 0;
        clues->time_between = -time;
        clues->first_elapsed_ns = elapsed_ns;
    }
    clues->timed_rows++;
    clues->time_between += time;
    clues->last_elapsed_ns = elapsed_ns;
}

bool rows_skip_unmeasured(rows *state)
{
    if (state->unmeasured++ == 0)
        state->first_unmeasured = state->line.number;
    state->has_total = false;
    return true;
}

bool rows_skip_cut(rows *state)
{
    capture_note(state->result, "line %zu is cut off, and was left out", state->line.number);
    return true;
}

static bool add_running_total(rows *state, double total_ms)
{
    double frame_ms = total_ms - state->total_ms;
    bool had_total = state->has_total;
    state->total_ms = total_ms;
    state->has_total = true;
    if (!had_total)
        return true;
    if (frame_ms >= 0)
        return rows_add_frame(state, rows_cell(state, COLUMN_PROCESS), frame_ms, 0);
    if (!state->line.ended)
        return rows_skip_cut(state);
    return fail_on_cell(state, COLUMN_RUNNING_TOTAL, "is a running total, yet it goes down");
}

bool rows_read_time(rows *state)
{
    capture_format format = state->layout.format;
    double fps = 0, elapsed_ns = 0, time = 0;
    if (format == CAPTURE_MANGOHUD) {
        fps = read_clue(state, COLUMN_FPS);
        elapsed_ns = read_clue(state, COLUMN_ELAPSED);
    }
    if (!read_amount(state, state->layout.time, &time))
        return false;
    if (format == CAPTURE_FRAPS)
        return add_running_total(state, time);
    /* These two write 0 for a frame that has none before it. Elsewhere it is a coarse clock's. */
    if (time == 0 && (format == CAPTURE_PRESENTMON || format == CAPTURE_MANGOHUD))
        return rows_skip_unmeasured(state);
    if (format == CAPTURE_MANGOHUD)
        add_clues(&state->mangohud, time, fps, elapsed_ns);
    return rows_add_frame(state, rows_cell(state, COLUMN_PROCESS), time,
                          read_clue(state, COLUMN_DISPLAY));
}
