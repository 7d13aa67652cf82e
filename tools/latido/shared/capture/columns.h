/* Recognising a capture's header: which tool wrote it, and where the columns that matter are. */
#ifndef LATIDO_TOOL_COLUMNS_H
#define LATIDO_TOOL_COLUMNS_H

#include "capture.h"
#include "cells.h"

#define COLUMN_ABSENT SIZE_MAX

typedef enum column {
    /* The frame's time, under its names in order of preference. */
    COLUMN_BETWEEN_PRESENTS,
    COLUMN_FRAME_MS,
    COLUMN_FRAME_TIME,
    COLUMN_FRAME_TIME_MS,
    COLUMN_RUNNING_TOTAL,
    COLUMN_OTHER_TIME,

    COLUMN_FRAME,
    COLUMN_PROCESS,
    COLUMN_PROCESS_ID,
    COLUMN_SWAP_CHAIN,
    COLUMN_DISPLAY,
    COLUMN_FPS,
    COLUMN_ELAPSED,
    COLUMN_TICKS,
    COLUMN_DROPPED,
    COLUMN_FIRST_PHASE,
    COLUMN_COUNT = COLUMN_FIRST_PHASE + CAPTURE_PHASE_COUNT
} column;

typedef struct layout {
    capture_format format;
    char separator;
    size_t width, filled;       /* the header's cells, with and without empty ones at its end */
    size_t place[COLUMN_COUNT]; /* or COLUMN_ABSENT */
    column time;
    double unit_ms;      /* of that column */
    bool unit_is_stated; /* by a title or a row of units */
    bool may_be_list;    /* the header would also do as a name and its unit */
    bool lead_is_time;   /* and that name means "time" */
    bool may_be_clock;   /* its name would also fit the time since the start */
} layout;

/* Whether a line is the header of a table with frame times. It overwrites scratch. */
bool layout_from_header(layout *found, span line, row *scratch);

/* Whether the table has no other column that could hold a time. */
bool layout_has_one_time(const layout *table);

/* One number a line. */
layout layout_of_list(double unit_ms);

/* What a column's name, or a list's title, says of the numbers under it. */
typedef struct heading {
    double unit_ms; /* 0 if it gives no unit of time */
    bool is_frame_time, may_be_clock, is_no_time;
    bool is_bare; /* it says no more than "time" and a unit */
} heading;

heading heading_of(span cell);
double unit_in_ms(span word);

/* As the tools spell it. */
const char *column_name(column which);

#endif
