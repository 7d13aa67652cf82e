#include "capture.h"

#include "rows.h"
#include "shared/tool.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

/* Rows that are every frame add up to the time elapsed, but for rounding and a lost row or two. */
#define SAMPLING_TOLERANCE 0.15

/* If rows seem to come faster than this, elapsed is not in nanoseconds, and says nothing. */
#define SHORTEST_ROW_MS 0.05

/* With no fps to go by: times that add up to this multiple of what elapsed are not milliseconds. */
#define MICROSECOND_EXCESS 10

enum {
    FEWEST_RISING_ROWS = 5,  /* before that is no coincidence */
    SUSPECT_RISING_ROWS = 20 /* where nothing else speaks of a clock */
};

const char *capture_format_name(capture_format format)
{
    static const char *const names[] = { "list",     "table", "frame log", "PresentMon",
                                         "MangoHud", "FRAPS", "CapFrameX" };
    return names[format];
}

const char *capture_phase_name(int phase)
{
    static const char *const names[] = { "input", "update", "draw", "present", "wait" };
    return names[phase];
}

bool capture_has_phases(const capture *result)
{
    for (int i = 0; i < CAPTURE_PHASE_COUNT; i++)
        if (result->phase_ms[i])
            return true;
    return false;
}

void capture_note(capture *result, const char *format, ...)
{
    if (result->note_count == CAPTURE_MAX_NOTES)
        return;
    va_list values;
    va_start(values, format);
    vsnprintf(result->notes[result->note_count++], CAPTURE_NOTE_SIZE, format, values);
    va_end(values);
}

void capture_warn(const capture *result, const char *path)
{
    for (int i = 0; i < result->note_count; i++)
        tool_warn("warning: %s: %s", path, result->notes[i]);
}

/* As frame numbers and clocks do, and frame times do not. */
static bool only_rises(const capture *result)
{
    for (size_t i = 1; i < result->frames; i++)
        if (floor(result->frame_ms[i]) <= floor(result->frame_ms[i - 1]))
            return false;
    return result->frames >= FEWEST_RISING_ROWS;
}

/* The clues are of times that a stated unit has already made milliseconds. */
static bool check_unit(const rows *state)
{
    const mangohud_clues *clues = &state->mangohud;
    if (state->layout.unit_is_stated &&
        clues->in_neither + clues->in_microseconds > clues->in_milliseconds)
        return lt_fail("fps does not fit frametime in the unit that the file states; name the "
                       "column with its true unit, as in frametime_ms or frametime_s");
    if (clues->in_neither > clues->in_microseconds + clues->in_milliseconds)
        return lt_fail("fps shows that frametime is in neither ms nor microseconds; name the "
                       "column with its unit, as in frametime_s or frametime_ns");
    return true;
}

/* Fails if the file as a whole is no capture, and points the line at where that shows. */
static bool check_frames(rows *state)
{
    size_t *line = &state->line.number;
    if (!state->has_layout) {
        *line = state->titles ? state->first_title : 1;
        if (!state->titles)
            return lt_fail("no frames: the file holds no data");
        return lt_fail("no frame times: expected a header with MsBetweenPresents, FrameTime, "
                       "frame_ms or \"Frame, Time (ms)\", or else one number a line");
    }
    if (state->result->frames == 0) {
        *line -= 1;
        return lt_fail("no frames: no row has a frame time");
    }
    bool list = state->layout.format == CAPTURE_LIST;
    *line = list ? state->first_number : 1;
    if (list && state->title.is_no_time)
        return lt_fail("this column holds frame rates, numbers or time stamps, not frame times");
    if (list && state->comma_rows >= state->result->frames &&
        (state->title_has_columns || (!state->title.is_frame_time && only_rises(state->result))))
        return lt_fail(ROWS_AMBIGUOUS);
    if (state->layout.may_be_clock && only_rises(state->result))
        return lt_fail("the times only rise, as a clock's do; if they are frame times, name the "
                       "column frame_ms");
    return check_unit(state);
}

static void apply_mangohud_clues(capture *result, const mangohud_clues *clues, bool unit_is_stated)
{
    double elapsed_ms = (clues->last_elapsed_ns - clues->first_elapsed_ns) / 1e6;
    bool timed = clues->timed_rows > 1 && elapsed_ms >= SHORTEST_ROW_MS * (double)clues->timed_rows;
    bool microseconds = clues->in_microseconds > clues->in_milliseconds;
    if (clues->in_microseconds + clues->in_milliseconds == 0)
        microseconds = timed && clues->time_between > MICROSECOND_EXCESS * elapsed_ms;
    double units_per_ms = microseconds && !unit_is_stated ? 1000 : 1;
    for (size_t i = 0; i < result->frames; i++)
        result->frame_ms[i] /= units_per_ms;

    double rows_ms = clues->time_between / units_per_ms;
    if (timed && fabs(rows_ms - elapsed_ms) > SAMPLING_TOLERANCE * elapsed_ms) {
        result->sampled_ms = elapsed_ms / (double)(clues->timed_rows - 1);
        capture_note(result,
                     "the log is sampled about every %.0f ms, not every frame, so the figures are "
                     "of the samples and may miss hitches; record with log_interval=0",
                     result->sampled_ms);
    }
}

static void keep_stream(capture *result, const uint32_t *owner, uint32_t place)
{
    size_t kept = 0;
    for (size_t i = 0; i < result->frames; i++) {
        if (owner[i] != place)
            continue;
        for (int series = 0; series < ROWS_SERIES_COUNT; series++) {
            double *values = *rows_series(result, series);
            if (values)
                values[kept] = values[i];
        }
        kept++;
    }
    result->frames = kept;
}

static bool choose_stream(const rows *state, const char *process)
{
    capture *result = state->result;
    const stream *chosen = streams_choose(&state->streams, process);
    if (!chosen)
        return false;
    result->format = state->layout.format;
    result->name = chosen->name;
    result->stream_count = state->streams.count;
    if (result->format == CAPTURE_MANGOHUD)
        apply_mangohud_clues(result, &state->mangohud, state->layout.unit_is_stated);
    keep_stream(result, state->owner, (uint32_t)(chosen - state->streams.all));

    if (!process && stream_is_compositor(chosen))
        capture_note(result, "only the desktop compositor (%s) was captured, not a game",
                     chosen->name.process);
    if (state->unmeasured)
        capture_note(result, "left out %zu %s with no frame time, from line %zu", state->unmeasured,
                     state->unmeasured == 1 ? "row" : "rows", state->first_unmeasured);
    if (result->format == CAPTURE_LIST && !state->title.is_frame_time &&
        result->frames >= SUSPECT_RISING_ROWS && only_rises(result))
        capture_note(result, "the times only rise; if they are a clock's, the figures are wrong");
    if (state->titles && result->format == CAPTURE_LIST)
        capture_note(result, "took what is above line %zu as a title, and the rest as %s",
                     state->first_number,
                     state->layout.unit_ms == 1 ? "milliseconds" : "in its unit");
    return true;
}

static bool read_and_choose(rows *state, const char *path, const char *process)
{
    lines reader;
    if (!lines_open(&reader, path))
        return false;
    const char *first = reader.text + strspn(reader.text, "\xEF\xBB\xBF \t\r\n");
    bool is_json = *first == '{' && first[1 + strspn(first + 1, " \t\r\n")] == '"';
    bool read =
        is_json ? json_read(state, &reader) : rows_read(state, &reader) && check_frames(state);
    lines_close(&reader);
    if (reader.failed)
        return lt_fail("%s: %s", path, lt_error());
    if (!read)
        return lt_fail("%s: line %zu: %s", path, state->line.number, lt_error());
    return choose_stream(state, process) || lt_fail("%s: %s", path, lt_error());
}

bool capture_read(capture *result, const char *path, const char *process)
{
    *result = (capture){ .ticks = -1, .dropped_ms = -1 };
    rows state = { .result = result, .line.number = 1 };
    bool ok = read_and_choose(&state, path, process);
    lt_free(state.owner);
    streams_free(&state.streams);
    if (!ok)
        capture_free(result);
    return ok;
}

void capture_free(capture *result)
{
    for (int i = 0; i < ROWS_SERIES_COUNT; i++)
        lt_free(*rows_series(result, i));
    *result = (capture){ 0 };
}
