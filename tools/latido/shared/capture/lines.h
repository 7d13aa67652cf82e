/* A text file read a line at a time, in constant memory, whatever saved it: UTF-8 or Latin-1,
 * UTF-16 or UTF-32 in either order with or without a mark, and lines ended by LF, CRLF or CR. */
#ifndef LATIDO_TOOL_LINES_H
#define LATIDO_TOOL_LINES_H

#include <latido/base.h>

enum {
    LINES_MAX_FILE_SIZE = 1 << 30,
    LINES_MAX_COUNT = 20000000,
    LINES_MAX_LENGTH = 1 << 20
};

/* Bytes inside a line; no zero ends them. */
typedef struct span {
    const char *at;
    size_t size;
} span;

typedef struct text_line {
    span text;     /* without its line end, valid until the next call */
    size_t number; /* from 1 */
    bool ended;    /* false for a last line that has no line end */
} text_line;

typedef enum lines_result {
    LINES_READ,
    LINES_END,
    LINES_FAILED /* lt_error() gives the cause, and line->number the place */
} lines_result;

typedef struct lines lines;

/* NULL on failure, with the path in the error. A file over a limit is refused unparsed. */
lines *lines_open(const char *path);
void lines_close(lines *reader);
lines_result lines_next(lines *reader, text_line *line);

/* Grows the line just read by the next one, for a quoted cell that holds a line end. */
lines_result lines_extend(lines *reader, text_line *line);

#endif
