/* The cells of a CSV row, and the numbers in them as spreadsheets of any country write them. */
#ifndef LATIDO_TOOL_CELLS_H
#define LATIDO_TOOL_CELLS_H

#include "lines.h"

enum {
    CELLS_MAX = 1024 /* further cells are counted but not kept */
};

typedef struct row {
    span cells[CELLS_MAX]; /* without padding and outer quotes; inner quotes stay doubled */
    size_t count;
    size_t filled;   /* the count without the empty cells at the end */
    bool quote_open; /* the line ended inside a quoted cell */
} row;

void row_split(row *cells, span line, char separator);

/* An empty span past the row's end. */
span row_cell(const row *cells, size_t column);

/* Takes a prefix off, if it is there. */
bool span_skip(span *text, const char *prefix);

/* Without spaces, tabs, no-break spaces and byte-order marks at its ends. */
span span_trim(span text);

/* Whether text's letters and digits, in lower case, spell one of "some|words"; other ASCII is
 * passed over. */
bool span_spells(span text, const char *words);

/* Takes "ms" off "dt (ms)", "dt_ms" or "dtMs". */
span span_take_last_word(span *text);

/* Empty, a dash, or NA in any of its spellings. */
bool span_is_missing(span cell);

/* As valid UTF-8 with a zero after it, cut to fit, and with doubled quotes made single. */
void span_copy(char *to, size_t size, span text);

typedef struct number {
    double value;
    char decimal_mark; /* '.' or ',' if the cell shows which the file uses; else 0 */
    char unsure_mark;  /* as in 1,234: value takes it as decimal, but it may mark thousands */
} number;

/* False if the cell is not a finite number. It may end in "ms". */
bool span_to_number(span text, number *result);

#endif
