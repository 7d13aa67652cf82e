#include "lines.h"

#include <string.h>

/* The first character is a byte-order mark or ASCII, so its bytes give the width of them all. */
static size_t unit_size(const unsigned char *b, size_t size)
{
    if (size >= 4 && !(b[0] | b[1]) != !(b[2] | b[3]))
        return 4;
    return size >= 2 && (!b[0] != !b[1] || (b[0] >= 0xFE && (b[0] ^ b[1]) == 1)) ? 2 : 1;
}

static bool make_utf8(lines *reader)
{
    const unsigned char *bytes = (const unsigned char *)reader->text;
    size_t width = unit_size(bytes, reader->size), size = 0;
    if (width == 1)
        return true;
    bool big_endian = bytes[0] == 0 || bytes[0] == 0xFE;
    char *text = lt_alloc(reader->size / 2 + 1, 3);
    uint32_t before = 0;
    for (size_t at = 0; text && at + width <= reader->size; at += width) {
        uint32_t unit = 0;
        for (size_t i = 0; i < width; i++)
            unit = unit << 8 | bytes[at + (big_endian ? i : width - 1 - i)];
        if (before >> 10 == 0xD800 >> 10 && unit >> 10 == 0xDC00 >> 10)
            unit = 0x10000 + ((before & 0x3FF) << 10 | (unit & 0x3FF));
        if (unit >> 10 != 0xD800 >> 10)
            size += lt_utf8_encode(unit, text + size);
        before = unit;
    }
    lt_free(reader->text);
    *reader = (lines){ .text = text, .size = size };
    return text != NULL;
}

/* Counting takes a small part of the time that parsing up to the limit would. */
static bool has_too_many(const lines *reader, char line_end)
{
    size_t count = 0;
    const char *end = reader->text + reader->size;
    for (const char *at = reader->text;
         count <= LINES_MAX_COUNT && (at = memchr(at, line_end, (size_t)(end - at))); at++)
        count++;
    return count > LINES_MAX_COUNT;
}

static bool check_text(lines *reader)
{
    if (has_too_many(reader, '\n') || has_too_many(reader, '\r'))
        return lt_fail("the file has more than the limit of %d lines", LINES_MAX_COUNT);
    /* A crash can leave zeros where a file's end should be. Any other zero is not text. */
    while (reader->size && !reader->text[reader->size - 1])
        reader->size--;
    if (strlen(reader->text) == reader->size)
        return true;
    size_t number = 1;
    for (const char *at = reader->text; *at; at++)
        number += *at == '\n';
    return lt_fail("line %zu: a zero byte: this is not a text file (save a workbook as CSV, and "
                   "unpack an archive)",
                   number);
}

bool lines_open(lines *reader, const char *path)
{
    *reader = (lines){ 0 };
    reader->text = lt_file_read(path, LINES_MAX_FILE_SIZE, &reader->size);
    if (!reader->text)
        return false;
    if (make_utf8(reader) && check_text(reader))
        return true;
    lt_free(reader->text);
    return lt_fail("%s: %s", path, lt_error());
}

bool lines_extend(lines *reader, text_line *line)
{
    if (reader->next == reader->size)
        return false;
    const char *end = reader->text + reader->next + strcspn(reader->text + reader->next, "\r\n");
    line->text.size = (size_t)(end - line->text.at);
    line->ended = *end != '\0';
    reader->next = (size_t)(end - reader->text) + line->ended + (end[0] == '\r' && end[1] == '\n');
    reader->count++;
    return true;
}

bool lines_next(lines *reader, text_line *line)
{
    *line = (text_line){ .text.at = reader->text + reader->next, .number = reader->count + 1 };
    return lines_extend(reader, line);
}
