#include "cells.h"

#include "shared/text.h"

#include <math.h>
#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool span_skip(span *text, const char *prefix)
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
    while (span_skip(&text, " ") || span_skip(&text, "\t") || span_skip(&text, "\xC2\xA0") ||
           span_skip(&text, "\xEF\xBB\xBF"))
        continue;
    while (skip_suffix(&text, " ") || skip_suffix(&text, "\t") || skip_suffix(&text, "\xC2\xA0"))
        continue;
    return text;
}

/* The quote that closes a cell whose text starts at `at`, or NULL. */
static const char *find_closing_quote(const char *at, const char *end)
{
    while ((at = memchr(at, '"', (size_t)(end - at))) != NULL && at + 1 < end && at[1] == '"')
        at += 2;
    return at;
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

static int letter_of(char c)
{
    int lower = c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
    return (lower >= 'a' && lower <= 'z') || is_digit(c) || lower >= 0x80 ? lower : 0;
}

bool span_spells(span text, const char *words)
{
    size_t i = 0;
    while (i < text.size &&
           (!letter_of(text.at[i]) || letter_of(text.at[i]) == (unsigned char)*words))
        words += letter_of(text.at[i++]) != 0;
    if (i == text.size && (*words == '\0' || *words == '|'))
        return true;
    words = strchr(words, '|');
    return words && span_spells(text, words + 1);
}

span span_take_last_word(span *text)
{
    size_t end = text->size;
    while (end && !letter_of(text->at[end - 1]))
        end--;
    for (text->size = end; text->size && letter_of(text->at[text->size - 1]);) {
        const char *at = &text->at[--text->size];
        if (*at <= 'Z' && *at >= 'A' && text->size > 1 && at[-1] >= 'a' && at[-2] >= 'a')
            break;
    }
    return (span){ text->at + text->size, end - text->size };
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
    if (span_skip(text, ".") || span_skip(text, ","))
        return text->at[-1];
    bool space = span_skip(text, " ") || span_skip(text, "'") || span_skip(text, "\xA0") ||
                 span_skip(text, "\xC2\xA0") || span_skip(text, "\xE2\x80\xAF") ||
                 span_skip(text, "\xE2\x80\x89") || span_skip(text, "\xE2\x80\x99");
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

static bool read_exponent(span *text, double *exponent)
{
    double sign = span_skip(text, "-") ? -1 : 1;
    if (sign > 0)
        span_skip(text, "+");
    size_t before = text->size;
    for (; text->size && is_digit(*text->at); text->at++, text->size--)
        *exponent = *exponent * 10 + sign * (*text->at - '0');
    return text->size < before;
}

bool span_to_number(span text, number *result)
{
    if (skip_suffix(&text, "ms"))
        text = span_trim(text);
    bool negative = span_skip(&text, "-") || span_skip(&text, "\xE2\x88\x92");
    if (!negative)
        span_skip(&text, "+");
    digits read;
    if (!read_digits(&text, &read))
        return false;
    double exponent = 0;
    bool scientific = span_skip(&text, "e") || span_skip(&text, "E");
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
    double power = 1;
    exponent += read.dropped;
    for (int n = 0; n < fabs(exponent) && power < INFINITY; n++)
        power *= 10;
    result->value = exponent < 0 ? (double)read.value / power : (double)read.value * power;
    if (negative && result->value > 0)
        result->value = -result->value;
    return fabs(result->value) < INFINITY;
}
