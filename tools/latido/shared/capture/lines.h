/* A text file and its lines: UTF-8 or Latin-1, UTF-16 or UTF-32, and ended by LF, CRLF or CR. */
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
    span text;     /* without its line end */
    size_t number; /* from 1 */
    bool ended;    /* false for a last line that has no line end */
} text_line;

typedef struct lines {
    char *text; /* a window on the file, with a zero after it */
    size_t size, room, next, count;
    bool failed; /* the error then has the line, if one is at fault */

    FILE *file;
    unsigned char *chunk;
    size_t file_size, unit_size; /* so far, and of the encoding */
    uint32_t last_unit;
    bool big_endian, at_zeros;
} lines;

/* On failure the error has the path, and there is nothing to close. */
bool lines_open(lines *reader, const char *path);
void lines_close(lines *reader);

/* Moves the window to the next line, and widens it to this size or the file's end. */
bool lines_look_ahead(lines *reader, size_t size);

/* Each is false at the end, or on failure. The second grows the line just read by the next one. */
bool lines_next(lines *reader, text_line *line);
bool lines_extend(lines *reader, text_line *line);

#endif
