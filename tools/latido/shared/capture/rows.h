/* The first half of reading a capture: every row of the file, before a stream is chosen. */
#ifndef LATIDO_TOOL_ROWS_H
#define LATIDO_TOOL_ROWS_H

#include "columns.h"
#include "streams.h"

#define ROWS_AMBIGUOUS \
    "this looks like two columns, or decimal commas; head it frame,frame_ms or just frame_ms"

/* What a MangoHud log's fps and elapsed columns say about its frame times. */
typedef struct mangohud_clues {
    size_t in_microseconds, in_milliseconds; /* rows that look so */
    size_t in_neither;
    size_t timed_rows; /* rows with elapsed, and what follows is of those */
    double first_elapsed_ns, last_elapsed_ns;
    double time_between; /* the sum of their frame times but the first, in the file's unit */
} mangohud_clues;

/* Zero it, set result, and call rows_read. */
typedef struct rows {
    capture *result; /* gets the frames of all streams */
    size_t room;     /* frames that its arrays hold */
    uint32_t *owner; /* each frame's stream */
    streams streams;

    layout layout;
    text_line line;
    row cells;
    size_t rows_since_header, previous_filled;
    size_t titles, first_title, unmeasured, first_unmeasured; /* counts, and first lines */
    size_t first_number;                                      /* the line at which a list starts */

    size_t assumed_at; /* the line of a mark taken as decimal without proof, or 0 */
    double total_ms;   /* FRAPS's last running total, if has_total */
    mangohud_clues mangohud;

    char decimal_mark; /* 0 until a number shows it */
    bool has_layout, has_total, noted_grouping;
    heading title;  /* what the lines above a list say of it */
    heading stated; /* the last word on the unit of a column that is named just "frametime" */
    layout doubted; /* a header that may be a title, as "Time, ms" may; the next row shows which */
    bool title_has_columns, title_is_worded;
    size_t comma_rows; /* of a list: those that could also be two cells */
} rows;

/* On failure, state->line.number is the place. */
bool rows_read(rows *state, lines *reader);

/* The same for CapFrameX's JSON, whose runs follow one another. */
bool json_read(rows *state, lines *reader);

static inline span rows_cell(const rows *state, column which)
{
    return row_cell(&state->cells, state->layout.place[which]);
}

/* What can become of the current row. */
bool rows_read_time(rows *state);
bool rows_skip_unmeasured(rows *state);
bool rows_skip_cut(rows *state);

bool rows_add_frame(rows *state, span process, double frame_ms, double display_ms);

/* The capture's arrays, which grow together. */
enum {
    ROWS_SERIES_COUNT = CAPTURE_PHASE_COUNT + 2
};
double **rows_series(capture *result, int index);

#endif
