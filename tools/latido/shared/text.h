/* Writing text that came from a stranger's file, so that it stays text. Bytes that are not UTF-8
 * are read as Latin-1. Control codes, and marks that reorder what follows them, become U+FFFD. */
#ifndef LATIDO_TOOL_TEXT_H
#define LATIDO_TOOL_TEXT_H

#include <latido/base.h>

enum {
    TEXT_REPLACEMENT = 0xFFFD
};

/* For a terminal. */
void text_write_plain(FILE *out, const char *text);

/* As a JSON string, with its quotes. */
void text_write_json(FILE *out, const char *text);

/* Reads one character and moves *text past it; 0 at the end. */
uint32_t text_next(const char **text);

/* The same, with U+FFFD for a character that is not safe to show. */
uint32_t text_next_shown(const char **text);

/* Copies as many whole characters as fit, as valid UTF-8. size is at least 1. */
void text_copy(char *to, size_t size, const char *from);

#endif
