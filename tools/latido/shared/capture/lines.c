#include "lines.h"

#include <errno.h>
#include <string.h>

enum {
    CHUNK_SIZE = 1 << 16,
    IN_SIGHT = LINES_MAX_LENGTH + 2 /* the longest line, and its end */
};

static bool check_size(size_t size)
{
    return size <= LINES_MAX_FILE_SIZE ||
           lt_fail("the file is larger than the limit of %d MiB", LINES_MAX_FILE_SIZE >> 20);
}

static bool check_count(size_t count)
{
    return count <= LINES_MAX_COUNT ||
           lt_fail("the file has more than the limit of %d lines", LINES_MAX_COUNT);
}

static size_t count_bytes(const void *bytes, size_t size, char which)
{
    size_t count = 0;
    for (const char *at = bytes, *end = at + size; (at = memchr(at, which, (size_t)(end - at)));
         at++)
        count++;
    return count;
}

/* Counting takes a small part of the time that parsing up to the limit would. A pipe cannot seek,
 * and is measured as it is read. */
static bool check_limits(lines *reader)
{
    FILE *file = reader->file;
    if (fseek(file, LINES_MAX_FILE_SIZE, SEEK_SET) != 0)
        return true;
    bool ok = ftell(file) != LINES_MAX_FILE_SIZE ||
              check_size((size_t)LINES_MAX_FILE_SIZE + (fgetc(file) != EOF));
    bool may_have_too_many = fseek(file, LINES_MAX_COUNT, SEEK_SET) == 0 &&
                             ftell(file) == LINES_MAX_COUNT && fgetc(file) != EOF;
    rewind(file);
    for (size_t feeds = 0, returns = 0; ok && may_have_too_many && !feof(file) && !ferror(file);) {
        size_t size = fread(reader->chunk, 1, CHUNK_SIZE, file);
        ok = check_count(feeds += count_bytes(reader->chunk, size, '\n')) &&
             check_count(returns += count_bytes(reader->chunk, size, '\r'));
    }
    rewind(file);
    return ok;
}

/* The first character is a byte-order mark or ASCII, so its bytes give the width of them all. */
static size_t unit_size(const unsigned char *b, size_t size)
{
    if (size >= 4 && !(b[0] | b[1]) != !(b[2] | b[3]))
        return 4;
    return size >= 2 && (!b[0] != !b[1] || (b[0] >= 0xFE && (b[0] ^ b[1]) == 1)) ? 2 : 1;
}

static void add_as_utf8(lines *reader, size_t size)
{
    const unsigned char *bytes = reader->chunk;
    size_t width = reader->unit_size;
    if (width == 1) {
        memcpy(reader->text + reader->size, bytes, size);
        reader->size += size;
    }
    for (size_t at = 0; width > 1 && at + width <= size; at += width) {
        uint32_t unit = 0;
        for (size_t i = 0; i < width; i++)
            unit = unit << 8 | bytes[at + (reader->big_endian ? i : width - 1 - i)];
        if (reader->last_unit >> 10 == 0xD800 >> 10 && unit >> 10 == 0xDC00 >> 10)
            unit = 0x10000 + ((reader->last_unit & 0x3FF) << 10 | (unit & 0x3FF));
        if (unit >> 10 != 0xD800 >> 10)
            reader->size += lt_utf8_encode(unit, reader->text + reader->size);
        reader->last_unit = unit;
    }
    reader->text[reader->size] = '\0';
}

/* A crash can leave zeros where a file's end should be. Any other zero is not text. */
static bool drop_zeros(lines *reader, size_t from)
{
    size_t end = reader->at_zeros ? from : from + strlen(reader->text + from);
    reader->at_zeros |= end < reader->size;
    while (reader->size > end && !reader->text[reader->size - 1])
        reader->size--;
    return reader->size == end ||
           lt_fail("line %zu: a zero byte: this is not a text file (save a workbook as CSV, and "
                   "unpack an archive)",
                   reader->count + count_bytes(reader->text, end, '\n') + 1);
}

static bool add_chunk(lines *reader)
{
    size_t from = reader->size, size = fread(reader->chunk, 1, CHUNK_SIZE, reader->file);
    if (ferror(reader->file))
        return lt_fail("%s", strerror(errno));
    if (reader->file_size == 0) {
        reader->unit_size = unit_size(reader->chunk, size);
        reader->big_endian = reader->chunk[0] == 0 || reader->chunk[0] == 0xFE;
    }
    reader->file_size += size;
    add_as_utf8(reader, size);
    return check_size(reader->file_size) && drop_zeros(reader, from);
}

bool lines_look_ahead(lines *reader, size_t size)
{
    reader->size -= reader->next;
    if (reader->next)
        memmove(reader->text, reader->text + reader->next, reader->size + 1);
    reader->next = 0;
    while (!reader->failed && !feof(reader->file) && reader->size < size) {
        /* UTF-16 grows by half at most. */
        size_t room = reader->size + 2 * (size_t)CHUNK_SIZE;
        if (room > reader->room) {
            char *text = lt_realloc(reader->text, room + room / 2, 1);
            reader->text = text ? text : reader->text;
            reader->room = room + room / 2;
            reader->failed = !text;
        }
        reader->failed = reader->failed || !add_chunk(reader);
    }
    return !reader->failed;
}

bool lines_open(lines *reader, const char *path)
{
    *reader = (lines){ .file = lt_file_open(path, "rb") };
    if (!reader->file)
        return false;
    reader->chunk = lt_alloc(CHUNK_SIZE, 1);
    if (reader->chunk && check_limits(reader) && lines_look_ahead(reader, IN_SIGHT))
        return true;
    lines_close(reader);
    return lt_fail("%s: %s", path, lt_error());
}

void lines_close(lines *reader)
{
    fclose(reader->file);
    lt_free(reader->chunk);
    lt_free(reader->text);
}

bool lines_extend(lines *reader, text_line *line)
{
    if (reader->next == reader->size)
        return false;
    const char *end = reader->text + reader->next + strcspn(reader->text + reader->next, "\r\n");
    line->text.size = (size_t)(end - line->text.at);
    line->ended = *end != '\0';
    reader->next = (size_t)(end - reader->text) + line->ended + (end[0] == '\r' && end[1] == '\n');
    reader->failed = !check_count(++reader->count);
    if (line->text.size > LINES_MAX_LENGTH)
        reader->failed = !lt_fail("line %zu: the line is longer than the limit of %d bytes",
                                  line->number, LINES_MAX_LENGTH);
    return !reader->failed;
}

bool lines_next(lines *reader, text_line *line)
{
    if (reader->size - reader->next < IN_SIGHT && !feof(reader->file) &&
        !lines_look_ahead(reader, 2 * (size_t)IN_SIGHT))
        return false;
    *line = (text_line){ .text.at = reader->text + reader->next, .number = reader->count + 1 };
    return lines_extend(reader, line);
}
