#include "cells.h"

#include "shared/text.h"

#include <math.h>
#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool skip_prefix(span *text, const char *prefix)
{
    size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->at, prefix, size) != 0)
        return false;
    text->at += size;
    text->size -= size;
    return true;
}

static bool skip_suffix(span *text, const char *suffix)
{
    size_t size = strlen(suffix);
    if (text->size < size || memcmp(text->at + text->size - size, suffix, size) != 0)
        return false;
    text->size -= size;
    return true;
}

span span_trim(span text)
{
    if (text.size && is_digit(text.at[0]) && is_digit(text.at[text.size - 1]))
        return text;
    while (skip_prefix(&text, " ") || skip_prefix(&text, "\t") || skip_prefix(&text, "\xC2\xA0") ||
           skip_prefix(&text, "\xEF\xBB\xBF"))
        continue;
    while (skip_suffix(&text, " ") || skip_suffix(&text, "\t") || skip_suffix(&text, "\xC2\xA0"))
        continue;
    return text;
}

/* The quote that closes a cell whose text starts at `at`, or NULL. */
static const char *find_closing_quote(const char *at, const char *end)
{
    for (; at < end; at++) {
        if (*at != '"')
            continue;
        if (at + 1 == end || at[1] != '"')
            return at;
        at++;
    }
    return NULL;
}

void row_split(row *cells, span line, char separator)
{
    const char *at = line.at, *end = line.at + line.size;
    cells->count = cells->filled = 0;
    cells->quote_open = false;
    for (;;) {
        while (at < end && *at == ' ')
            at++;
        const char *start = at, *quote = NULL;
        if (at < end && *at == '"') {
            quote = find_closing_quote(++start, end);
            cells->quote_open = !quote;
            at = quote ? quote : end;
        }
        at = at < end ? memchr(at, separator, (size_t)(end - at)) : NULL;
        const char *stop = quote ? quote : at ? at : end;
        if (cells->count < CELLS_MAX)
            cells->cells[cells->count] = (span){ start, (size_t)(stop - start) };
        cells->count++;
        if (stop > start)
            cells->filled = cells->count;
        if (!at)
            return;
        at++;
    }
}

span row_cell(const row *cells, size_t column)
{
    if (column >= cells->count || column >= CELLS_MAX)
        return (span){ "", 0 };
    return span_trim(cells->cells[column]);
}

bool span_spells(span text, const char *word)
{
    for (size_t i = 0; i < text.size; i++) {
        unsigned char c = (unsigned char)text.at[i];
        if (c >= 'A' && c <= 'Z')
            c += 'a' - 'A';
        bool counts = (c >= 'a' && c <= 'z') || is_digit((char)c) || c >= 0x80;
        if (counts && c != (unsigned char)*word++)
            return false;
    }
    return *word == '\0';
}

bool span_is_missing(span cell)
{
    return cell.size == 0 || span_spells(cell, "na") || (cell.size == 1 && cell.at[0] == '-');
}

void span_copy(char *to, size_t size, span text)
{
    char raw[512]; /* more than any caller keeps, so that this cut splits no character */
    size_t used = 0;
    for (size_t i = 0; i < text.size && used < sizeof raw - 1; i++) {
        raw[used++] = text.at[i];
        i += text.at[i] == '"' && i + 1 < text.size && text.at[i + 1] == '"';
    }
    raw[used] = '\0';
    text_copy(to, size, raw);
}

/* Digits and the marks between them, before it is known which mark is the decimal one. */
typedef struct digits {
    uint64_t value;
    int dropped;             /* digits past what value holds */
    int run;                 /* digits since the last mark */
    int marks;               /* all but the last separate thousands */
    char mark, earlier_mark; /* the last two; ' ' stands for every kind of space */
    bool could_group;        /* the digits before the last mark fall in groups of three */
} digits;

static char skip_mark(span *text)
{
    if (skip_prefix(text, "."))
        return '.';
    if (skip_prefix(text, ","))
        return ',';
    bool space = skip_prefix(text, " ") || skip_prefix(text, "'") || skip_prefix(text, "\xA0") ||
                 skip_prefix(text, "\xC2\xA0") || skip_prefix(text, "\xE2\x80\xAF") ||
                 skip_prefix(text, "\xE2\x80\x89") || skip_prefix(text, "\xE2\x80\x99");
    return space ? ' ' : '\0';
}

static bool read_digits(span *text, digits *read)
{
    bool any = false;
    *read = (digits){ 0 };
    for (;;) {
        for (; text->size && is_digit(*text->at); text->at++, text->size--) {
            if (read->value < UINT64_MAX / 10 - 1)
                read->value = read->value * 10 + (uint64_t)(*text->at - '0');
            else
                read->dropped++;
            read->run++;
            any = true;
        }
        char mark = skip_mark(text);
        if (!mark)
            return any;
        if (read->marks == 0)
            read->could_group = read->run <= 3 && read->value > 0;
        else if (!read->could_group || read->run != 3 ||
                 (read->marks > 1 && read->mark != read->earlier_mark))
            return false;
        read->marks++;
        read->earlier_mark = read->mark;
        read->mark = mark;
        read->run = 0;
    }
}

static bool read_exponent(span *text, int *exponent)
{
    enum {
        BEYOND_A_DOUBLE = 10000
    };
    bool negative = skip_prefix(text, "-");
    if (!negative)
        skip_prefix(text, "+");
    size_t before = text->size;
    for (; text->size && is_digit(*text->at); text->at++, text->size--)
        if (*exponent < BEYOND_A_DOUBLE)
            *exponent = *exponent * 10 + (*text->at - '0');
    if (negative)
        *exponent = -*exponent;
    return text->size < before;
}

static double times_power_of_ten(double value, int exponent)
{
    double power = 1, square = 10;
    for (int left = exponent < 0 ? -exponent : exponent; left; left /= 2) {
        if (left % 2)
            power *= square;
        square *= square;
    }
    return exponent < 0 ? value / power : value * power;
}

bool span_to_number(span text, number *result)
{
    if (skip_suffix(&text, "ms"))
        text = span_trim(text);
    bool negative = skip_prefix(&text, "-") || skip_prefix(&text, "\xE2\x88\x92");
    if (!negative)
        skip_prefix(&text, "+");
    digits read;
    if (!read_digits(&text, &read))
        return false;
    int exponent = 0;
    bool scientific = skip_prefix(&text, "e") || skip_prefix(&text, "E");
    if ((scientific && !read_exponent(&text, &exponent)) || text.size)
        return false;

    *result = (number){ 0 };
    bool whole_group = read.could_group && read.run == 3;
    if (read.mark == ' ' || (read.marks > 1 && read.mark == read.earlier_mark)) {
        if (!whole_group || (read.marks > 1 && read.mark != read.earlier_mark))
            return false;
        if (read.mark != ' ')
            result->decimal_mark = read.mark == '.' ? ',' : '.';
    } else if (read.marks > 0) {
        exponent -= read.run;
        if (read.marks == 1 && whole_group && !scientific)
            result->unsure_mark = read.mark;
        else
            result->decimal_mark = read.mark;
    }
    result->value = times_power_of_ten((double)read.value, exponent + read.dropped);
    if (negative && result->value > 0)
        result->value = -result->value;
    return fabs(result->value) < INFINITY;
}
