#include "capture.h"

#include "rows.h"
#include "shared/tool.h"

#include <math.h>
#include <stdarg.h>

/* Rows that are every frame add up to the time elapsed, but for rounding and a lost row or two. */
#define SAMPLING_TOLERANCE 0.15

/* If rows seem to come faster than this, elapsed is not in nanoseconds, and says nothing. */
#define SHORTEST_ROW_MS 0.05

/* With no fps to go by: times that add up to this multiple of what elapsed are not milliseconds. */
#define MICROSECOND_EXCESS 10

enum {
    FEWEST_NUMBERED_ROWS = 5 /* before 1,17 2,16 3,17 is no coincidence */
};

const char *capture_format_name(capture_format format)
{
    static const char *const names[] = { "list",       "table",    "frame log",
                                         "PresentMon", "MangoHud", "FRAPS" };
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

/* A table of two whole numbers a row would pass for a list with decimal commas. */
static bool is_numbered_table(const rows *state)
{
    const capture *result = state->result;
    if (state->not_numbered || result->frames < FEWEST_NUMBERED_ROWS)
        return false;
    for (size_t i = 1; i < result->frames; i++)
        if (floor(result->frame_ms[i]) != floor(result->frame_ms[i - 1]) + 1)
            return false;
    return floor(result->frame_ms[0]) <= 1;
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
    if (state->layout.format != CAPTURE_LIST)
        return true;
    *line = state->first_number;
    if (state->titled_otherwise)
        return lt_fail("this column holds frame rates or numbers, not frame times");
    if (is_numbered_table(state))
        return lt_fail("this looks like two columns; name them frame,frame_ms in a header");
    return true;
}

static void apply_mangohud_clues(capture *result, const mangohud_clues *clues)
{
    double elapsed_ms = (clues->last_elapsed_ns - clues->first_elapsed_ns) / 1e6;
    bool timed = clues->timed_rows > 1 && elapsed_ms >= SHORTEST_ROW_MS * (double)clues->timed_rows;
    bool microseconds = clues->in_microseconds > clues->in_milliseconds;
    if (clues->in_microseconds + clues->in_milliseconds == 0)
        microseconds = timed && clues->time_between > MICROSECOND_EXCESS * elapsed_ms;
    double units_per_ms = microseconds ? 1000 : 1;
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
        for (int phase = 0; phase < CAPTURE_PHASE_COUNT; phase++)
            if (result->phase_ms[phase])
                result->phase_ms[phase][kept] = result->phase_ms[phase][i];
        result->frame_ms[kept++] = result->frame_ms[i];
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
        apply_mangohud_clues(result, &state->mangohud);
    keep_stream(result, state->owner, (uint32_t)(chosen - state->streams.all));

    if (!process && stream_is_compositor(chosen))
        capture_note(result, "only the desktop compositor (%s) was captured, not a game",
                     chosen->name.process);
    if (state->unmeasured)
        capture_note(result, "left out %zu %s with no frame time, from line %zu", state->unmeasured,
                     state->unmeasured == 1 ? "row" : "rows", state->first_unmeasured);
    if (state->titles && result->format == CAPTURE_LIST)
        capture_note(result, "took what is above line %zu as a title, and the rest as milliseconds",
                     state->first_number);
    return true;
}

static bool read_and_choose(rows *state, const char *path, const char *process)
{
    lines *reader = lines_open(path);
    if (!reader)
        return false;
    bool read = rows_read(state, reader) && check_frames(state);
    lines_close(reader);
    if (!read)
        return lt_fail("%s: line %zu: %s", path, state->line.number, lt_error());
    return choose_stream(state, process) || lt_fail("%s: %s", path, lt_error());
}

bool capture_read(capture *result, const char *path, const char *process)
{
    *result = (capture){ .ticks = -1, .dropped_ms = -1 };
    rows state = { .result = result };
    bool ok = read_and_choose(&state, path, process);
    lt_free(state.owner);
    streams_free(&state.streams);
    if (!ok)
        capture_free(result);
    return ok;
}

void capture_free(capture *result)
{
    lt_free(result->frame_ms);
    for (int i = 0; i < CAPTURE_PHASE_COUNT; i++)
        lt_free(result->phase_ms[i]);
    *result = (capture){ 0 };
}
