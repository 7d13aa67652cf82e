#include "lines.h"

#include "shared/text.h"

#include <errno.h>
#include <string.h>

enum {
    CHUNK_SIZE = 1 << 16,
    /* A line at its limit, then a chunk of UTF-16, which grows by half at most, and a zero. */
    TEXT_SIZE = LINES_MAX_LENGTH + 2 * CHUNK_SIZE,
    SNIFF_SIZE = 1024
};

struct lines {
    FILE *file;
    size_t file_size;      /* so far */
    size_t unit_size;      /* of the encoding; 0 before the first read */
    bool big_endian, done; /* done: the file has no more */
    uint32_t surrogate;    /* the first half of a UTF-16 pair, or 0 */
    size_t number;
    size_t start, next, end; /* in text: the current line, the next, and the end of what is read */
    unsigned char chunk[CHUNK_SIZE];
    char text[TEXT_SIZE];
};

static bool fail_too_large(void)
{
    return lt_fail("the file is larger than the limit of %d MiB", LINES_MAX_FILE_SIZE >> 20);
}

static bool fail_too_many(void)
{
    return lt_fail("the file has more than the limit of %d lines", LINES_MAX_COUNT);
}

/* False for a pipe, which cannot seek, and is measured as it is read. */
static bool is_longer_than(FILE *file, long size)
{
    if (fseek(file, size, SEEK_SET) != 0)
        return false;
    bool more = ftell(file) == size && fgetc(file) != EOF;
    rewind(file);
    return more;
}

/* Counting line ends takes a small part of the time that parsing up to the limit would. */
static bool has_too_many_lines(lines *reader)
{
    size_t feeds = 0, returns = 0, size = CHUNK_SIZE;
    while (size == CHUNK_SIZE && feeds <= LINES_MAX_COUNT && returns <= LINES_MAX_COUNT) {
        size = fread(reader->chunk, 1, CHUNK_SIZE, reader->file);
        const unsigned char *end = reader->chunk + size, *at = reader->chunk;
        for (; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++)
            feeds++;
        for (at = reader->chunk; !feeds && at < end; at++)
            returns += *at == '\r';
    }
    rewind(reader->file);
    return feeds > LINES_MAX_COUNT || returns > LINES_MAX_COUNT;
}

static bool check_limits(lines *reader)
{
    if (is_longer_than(reader->file, LINES_MAX_FILE_SIZE))
        return fail_too_large();
    if (is_longer_than(reader->file, LINES_MAX_COUNT) && has_too_many_lines(reader))
        return fail_too_many();
    return true;
}

lines *lines_open(const char *path)
{
    FILE *file = lt_file_open(path, "rb");
    if (!file)
        return NULL;
    lines *reader = lt_alloc(1, sizeof *reader);
    if (reader) {
        reader->file = file;
        if (check_limits(reader))
            return reader;
    }
    lt_free(reader);
    fclose(file);
    lt_fail("%s: %s", path, lt_error());
    return NULL;
}

void lines_close(lines *reader)
{
    if (reader)
        fclose(reader->file);
    lt_free(reader);
}

/* A capture is mostly ASCII, so where its zero bytes fall gives the encoding even with no mark. */
static void find_encoding(lines *reader, size_t size)
{
    const unsigned char *bytes = reader->chunk;
    size_t count = size < SNIFF_SIZE ? size : SNIFF_SIZE, zeros[4] = { 0 };
    for (size_t i = 0; i < count; i++)
        zeros[i % 4] += bytes[i] == 0;
    size_t even = zeros[0] + zeros[2], odd = zeros[1] + zeros[3];
    bool marked = size >= 2 && bytes[0] >= 0xFE && bytes[0] + bytes[1] == 0xFE + 0xFF;

    reader->unit_size = 1;
    if (count >= 4 && zeros[1] + zeros[2] > count * 3 / 8 && zeros[0] != zeros[3] &&
        (zeros[0] < count / 16 + 1 || zeros[3] < count / 16 + 1)) {
        reader->unit_size = 4;
        reader->big_endian = zeros[0] > zeros[3];
    } else if (marked || even > odd + count / 8 || odd > even + count / 8) {
        reader->unit_size = 2;
        reader->big_endian = marked ? bytes[0] == 0xFE : even > odd;
    }
}

static void add_unit(lines *reader, uint32_t unit)
{
    bool first_half = unit >> 10 == 0xD800 >> 10, second_half = unit >> 10 == 0xDC00 >> 10;
    uint32_t character = unit;
    if (second_half && reader->surrogate)
        character = 0x10000 + ((reader->surrogate & 0x3FF) << 10 | (unit & 0x3FF));
    else if (second_half || unit > 0x10FFFF)
        character = TEXT_REPLACEMENT;
    reader->surrogate = first_half ? unit : 0;
    if (!first_half)
        reader->end += text_encode(character, reader->text + reader->end);
}

static void add_chunk(lines *reader, size_t size)
{
    size_t width = reader->unit_size;
    if (width == 1) {
        memcpy(reader->text + reader->end, reader->chunk, size);
        reader->end += size;
        return;
    }
    for (size_t at = 0; at + width <= size; at += width) {
        uint32_t unit = 0;
        for (size_t i = 0; i < width; i++)
            unit = unit << 8 | reader->chunk[at + (reader->big_endian ? i : width - 1 - i)];
        if (unit < 0x80)
            reader->text[reader->end++] = (char)unit;
        else
            add_unit(reader, unit);
    }
}

static bool read_chunk(lines *reader, size_t *size)
{
    *size = fread(reader->chunk, 1, CHUNK_SIZE, reader->file);
    if (ferror(reader->file))
        return lt_fail("%s", strerror(errno));
    reader->done = *size < CHUNK_SIZE;
    reader->file_size += *size;
    return reader->file_size <= LINES_MAX_FILE_SIZE || fail_too_large();
}

/* Moves the current line to the front, and adds a chunk after it. */
static bool refill(lines *reader)
{
    size_t size;
    if (!read_chunk(reader, &size))
        return false;
    if (!reader->unit_size)
        find_encoding(reader, size);
    memmove(reader->text, reader->text + reader->start, reader->end - reader->start);
    reader->next -= reader->start;
    reader->end -= reader->start;
    reader->start = 0;
    add_chunk(reader, size);
    reader->text[reader->end] = '\0';
    return true;
}

static bool are_zeros(const void *bytes, size_t size)
{
    const char *at = bytes;
    return size == 0 || (at[0] == 0 && memcmp(at, at + 1, size - 1) == 0);
}

/* A crash can leave zeros where a file's end should be. Any other zero is not text. */
static bool end_at_zero(lines *reader)
{
    bool zeros = are_zeros(reader->text + reader->next, reader->end - reader->next);
    while (zeros && !reader->done) {
        size_t size;
        if (!read_chunk(reader, &size))
            return false;
        zeros = are_zeros(reader->chunk, size);
    }
    reader->end = reader->next;
    return zeros || lt_fail("a zero byte: this is not a text file (save a workbook as CSV, and "
                            "unpack an archive)");
}

/* Moves next to the line's end, with the byte after a CR in sight. */
static bool find_line_end(lines *reader)
{
    for (;;) {
        reader->next += strcspn(reader->text + reader->next, "\r\n");
        if (reader->next - reader->start > LINES_MAX_LENGTH)
            return lt_fail("the line is longer than the limit of %d bytes", LINES_MAX_LENGTH);
        if (reader->next < reader->end && reader->text[reader->next] == '\0')
            return end_at_zero(reader);
        if (reader->done || reader->next + 1 < reader->end)
            return true;
        if (!refill(reader))
            return false;
    }
}

lines_result lines_extend(lines *reader, text_line *line)
{
    size_t had = reader->next - reader->start;
    reader->number++;
    if (!find_line_end(reader))
        return LINES_FAILED;
    if (reader->number > LINES_MAX_COUNT && reader->start < reader->end) {
        fail_too_many();
        return LINES_FAILED;
    }
    line->text = (span){ reader->text + reader->start, reader->next - reader->start };
    line->ended = reader->next < reader->end;
    if (!line->ended)
        return line->text.size > had ? LINES_READ : LINES_END;
    const char *end = reader->text + reader->next;
    reader->next += end[0] == '\r' && end[1] == '\n' ? 2 : 1;
    return LINES_READ;
}

lines_result lines_next(lines *reader, text_line *line)
{
    reader->start = reader->next;
    line->number = reader->number + 1;
    return lines_extend(reader, line);
}
