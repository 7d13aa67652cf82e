/* From the lines of a file to rows: titles, headers, blank rows and rows of the wrong shape. */
#include "rows.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CELL_LINES = 32,   /* in one quoted cell */
    MOST_ROWS_AHEAD = 1000, /* that are looked at to see what a comma is */
    MOST_TITLES = 1000,     /* past this, it is some other kind of file */
    MOST_TITLE_NUMBERS = 4  /* lines above a header that are just a number, such as a year */
};

static bool is_comment(span line)
{
    span_skip(&line, "\"");
    /* A chat puts a fence around what is pasted, and a spreadsheet's errors are no comments. */
    if (!span_skip(&line, "#"))
        return span_skip(&line, "//") || span_skip(&line, "```");
    return !(span_skip(&line, "N/A") || span_skip(&line, "DIV/0!") || span_skip(&line, "VALUE!") ||
             span_skip(&line, "REF!") || span_skip(&line, "NUM!") || span_skip(&line, "NAME?"));
}

/* Prose has a space after its commas. */
static bool is_worded(span line)
{
    const char *comma = memchr(line.at, ',', line.size);
    return comma && comma + 1 < line.at + line.size && comma[1] == ' ';
}

/* PresentMon does not quote a program's name, so a comma in it moves every cell after it. */
static void rejoin_name(rows *state)
{
    row *cells = &state->cells;
    size_t name = state->layout.place[COLUMN_PROCESS];
    if (name == COLUMN_ABSENT || state->layout.place[COLUMN_PROCESS_ID] != name + 1 ||
        cells->count > CELLS_MAX)
        return;
    size_t id = name + 1;
    number unused;
    while (!span_is_missing(row_cell(cells, id)) && !span_to_number(row_cell(cells, id), &unused))
        id++;
    size_t extra = id - name - 1;
    if (extra == 0 || span_is_missing(row_cell(cells, id)) ||
        (state->rows_since_header && cells->filled == state->previous_filled))
        return;
    span last = cells->cells[id - 1];
    cells->cells[name].size = (size_t)(last.at + last.size - cells->cells[name].at);
    memmove(&cells->cells[name + 1], &cells->cells[id], (cells->count - id) * sizeof(span));
    cells->count -= extra;
    cells->filled -= extra;
}

/* A list's comma is a decimal one, but a spreadsheet may have put empty cells around the number. */
static void split_list_row(rows *state)
{
    span text = state->line.text;
    while (text.size && strchr(",; \t\"", text.at[text.size - 1]))
        text.size--;
    while (text.size && strchr("; \t\"", text.at[0])) {
        text.at++;
        text.size--;
    }
    state->cells.cells[0] = text;
    state->cells.count = state->cells.filled = 1;
}

static bool split_row(rows *state, lines *reader)
{
    row_split(&state->cells, state->line.text, state->layout.separator);
    for (int added = 0; state->cells.quote_open && (added || state->line.ended); added++) {
        if (added == MOST_CELL_LINES || !lines_extend(reader, &state->line))
            return !reader->failed && lt_fail("a quote is never closed");
        row_split(&state->cells, state->line.text, state->layout.separator);
    }
    rejoin_name(state);
    return true;
}

static bool start_table(rows *state, const layout *found)
{
    capture *result = state->result;
    if (state->layout.time == COLUMN_OTHER_TIME && found->time != COLUMN_OTHER_TIME &&
        result->frames <= MOST_TITLE_NUMBERS) {
        streams_free(&state->streams);
        result->frames = state->unmeasured = state->assumed_at = 0;
        state->decimal_mark = 0;
    }
    if (result->frames && found->format != state->layout.format)
        return lt_fail("another tool's capture starts here; keep each in its own file");
    state->layout = *found;
    if (found->time == COLUMN_FRAME_TIME && state->stated.unit_ms > 0 &&
        (state->stated.is_frame_time || layout_has_one_time(found))) {
        state->layout.unit_ms = state->stated.unit_ms;
        state->layout.unit_is_stated = true;
    }
    state->has_layout = true;
    state->has_total = false;
    state->rows_since_header = 0;
    state->previous_filled = found->filled;
    return true;
}

/* A row that someone added in a spreadsheet. A program may have such a name, but has an id too. */
static bool is_summary(const rows *state)
{
    span first = row_cell(&state->cells, 0);
    if (first.size && first.at[0] >= '0' && first.at[0] <= '9')
        return false;
    return span_spells(first, "total|sum|average|mean") &&
           rows_cell(state, COLUMN_SWAP_CHAIN).size == 0;
}

/* Whether this is a last row that stops short, as when the writer was killed. */
static bool is_cut(const rows *state)
{
    const row *cells = &state->cells;
    const layout *table = &state->layout;
    if (state->line.ended)
        return false;
    if (table->format == CAPTURE_FRAME_LOG)
        return cells->filled < state->previous_filled;
    /* OCAT describes the system in its header and first row alone, so a second is shorter. */
    if (table->format == CAPTURE_PRESENTMON && state->rows_since_header < 2)
        return cells->count <= table->place[table->time] + 1 && cells->count < table->filled;
    return cells->count < state->previous_filled;
}

static bool read_row(rows *state)
{
    const layout *table = &state->layout;
    const row *cells = &state->cells;
    span time = rows_cell(state, table->time);
    bool cut = is_cut(state);
    bool first = state->rows_since_header++ == 0;
    state->previous_filled = cells->filled < table->filled ? cells->filled : table->filled;

    if (is_summary(state)) {
        capture_note(state->result, "line %zu is a summary, and was left out", state->line.number);
        return true;
    }
    if (cut)
        return rows_skip_cut(state);
    if (cells->count <= table->place[table->time])
        return lt_fail("the row ends before %s", column_name(table->time));
    if (span_is_missing(time))
        return rows_skip_unmeasured(state);
    if (first && unit_in_ms(time) > 0) {
        state->layout.unit_ms = unit_in_ms(time);
        state->layout.unit_is_stated = true;
        state->stated = (heading){ .unit_ms = unit_in_ms(time), .is_frame_time = true };
        return true;
    }
    if (!first && table->separator == ',' && cells->filled > table->width &&
        !memchr(time.at, '.', time.size))
        return lt_fail("the row has %zu cells and the header %zu; with decimal commas, cells need "
                       "semicolons between them",
                       cells->filled, table->width);
    return rows_read_time(state);
}

/* "Times in seconds" may be about a clock, so it yields to "Frame times in ms". */
static bool takes_unit(rows *state, heading said)
{
    bool takes =
        said.unit_ms > 0 && (said.is_frame_time || (said.is_bare && !state->stated.is_frame_time));
    if (takes)
        state->stated = said;
    return takes;
}

static void read_title(rows *state, span text, bool comment)
{
    heading said = heading_of(text);
    row_split(&state->cells, text, ',');
    bool two_cells =
        state->cells.filled == 2 && !span_to_number(row_cell(&state->cells, 1), &(number){ 0 });
    bool numbered = two_cells && heading_of(row_cell(&state->cells, 0)).is_no_time;
    bool is_name = !numbered && (said.is_frame_time || unit_in_ms(text) > 0);
    if (!takes_unit(state, said) && comment && !is_name && !span_spells(text, "fps"))
        return;
    said.unit_ms = said.unit_ms > 0 ? said.unit_ms : state->title.unit_ms;
    said.is_no_time &= !state->title.is_frame_time || span_spells(text, "fps|frame");
    state->title = said;
    takes_unit(state, said); /* "Frame times" may follow its unit */
    state->title_has_columns = numbered || (two_cells && !is_name && !is_worded(text));
    if (!is_name && !span_spells(text, "sep") && state->titles++ == 0)
        state->first_title = state->line.number;
}

typedef enum reading {
    TWO_COLUMNS,
    DECIMAL_COMMAS,
    EITHER
} reading;

/* Under "time,ms", 16,7 is two numbers or one. A count or a clock rises from row to row; where
 * what is called the time often falls, or never moves, it is the whole part of a frame's. */
static reading read_commas(const layout *header, const char *rows_ahead)
{
    size_t steps = 0, rises = 0, falls = 0;
    double last = NAN;
    for (const char *at = rows_ahead; *at && steps < MOST_ROWS_AHEAD; at += strspn(at, "\r\n")) {
        span line = { at, strcspn(at, "\r\n") };
        at += line.size;
        number whole;
        if (!span_to_number(span_trim(line), &whole)) {
            if (*at && *line.at >= '0' && *line.at <= '9')
                return TWO_COLUMNS;
            continue;
        }
        steps += isnan(last) ? 0 : 1;
        rises += floor(whole.value) > last;
        falls += floor(whole.value) < last;
        last = floor(whole.value);
    }
    if (rises == steps)
        return TWO_COLUMNS;
    bool wavers = falls > 0 && rises <= 3 * falls, stands = rises == 0 && last > 0;
    return header->lead_is_time && (wavers || stands) ? DECIMAL_COMMAS : EITHER;
}

/* A line before the first row. Returns whether it is that row. */
static bool finds_start(rows *state, span text, bool comment)
{
    layout found, doubted = state->doubted;
    bool is_header = layout_from_header(&found, state->line.text, &state->cells);
    if (is_header && found.time != COLUMN_OTHER_TIME && !(comment && is_worded(text))) {
        start_table(state, &found);
        return false;
    }
    row_split(&state->cells, state->line.text, doubted.separator);
    bool fits = doubted.separator && !is_header && !comment && state->cells.count > 1;
    if (fits && doubted.may_be_list && !state->title_is_worded) {
        reading commas = read_commas(&doubted, text.at);
        fits = commas == TWO_COLUMNS;
        state->title_has_columns = commas == EITHER;
    }
    if (fits && !state->title_is_worded)
        return start_table(state, &doubted);
    number unused;
    split_list_row(state);
    span cell = row_cell(&state->cells, 0);
    if (!comment && (span_to_number(cell, &unused) || span_spells(cell, "nan|inf|na"))) {
        state->layout = layout_of_list(state->title.unit_ms > 0 ? state->title.unit_ms : 1);
        state->layout.may_be_clock = state->title.may_be_clock && !state->title.is_frame_time;
        state->first_number = state->line.number;
        return state->has_layout = true;
    }
    if (fits && text.at[0] >= '0' && text.at[0] <= '9')
        return start_table(state, &doubted);
    state->doubted = found;
    state->title_is_worded = is_worded(text);
    read_title(state, text, comment);
    return false;
}

static bool read_line(rows *state, lines *reader)
{
    span text = span_trim(state->line.text);
    bool comment = is_comment(text);
    bool blank_or_rule = strspn(text.at, ",;| \t\"-=_\x1A") >= text.size;
    if (comment && state->has_layout)
        takes_unit(state, heading_of(text)); /* for a capture that is joined on */
    if (blank_or_rule || (comment && state->has_layout))
        return true;
    /* Tabs may be separators, so only a byte-order mark comes off the line itself. */
    span_skip(&state->line.text, "\xEF\xBB\xBF");
    if (!state->has_layout && !finds_start(state, text, comment))
        return true;
    if (state->layout.format == CAPTURE_LIST)
        split_list_row(state);
    else if (!split_row(state, reader))
        return false;

    /* Captures joined end to end repeat their header, and a title can pass for one. */
    span time = rows_cell(state, state->layout.time);
    bool too_short = state->cells.count <= state->layout.place[state->layout.time];
    bool is_word = !span_is_missing(time) && (time.at[0] < '0' || time.at[0] > '9');
    bool is_unit_row = is_word && state->rows_since_header == 0 && unit_in_ms(time) > 0;
    if (too_short || (is_word && !is_unit_row)) {
        row scratch;
        layout found;
        if (layout_from_header(&found, state->line.text, &scratch))
            return start_table(state, &found);
    }
    state->comma_rows += text.at[0] != '"' && memchr(time.at, ',', time.size);
    return read_row(state);
}

bool rows_read(rows *state, lines *reader)
{
    while (state->titles <= MOST_TITLES && lines_next(reader, &state->line))
        if (!read_line(state, reader))
            return false;
    return !reader->failed;
}
