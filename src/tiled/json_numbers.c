/* Keeps numbers away from cJSON, which reads them with strtod, so by the C locale, and spends some
 * eighty bytes on each. A number becomes a marked string, and an array of plain numbers, which is
 * how cells are saved, becomes one string of CSV. Lines stay where they were, for messages. */
#include "tiled/loader.h"

#include <string.h>

#define NUMBER_CHARACTERS "0123456789+-.eE"

enum {
    JSON_VALUE_COST = 96 /* bytes that cJSON takes for a value, with malloc's own */
};

typedef struct output {
    char *text; /* NULL while measuring */
    size_t length, values;
} output;

static void put(output *out, const char *text, size_t length)
{
    if (out->text)
        memcpy(out->text + out->length, text, length);
    out->length += length;
}

static void put_quoted(output *out, const char *text, size_t length)
{
    static const char opening[] = "\"\\u0001";
    put(out, opening, sizeof opening - 1);
    char *copy = out->text ? out->text + out->length : NULL;
    size_t lines = 0;
    put(out, text, length);
    for (size_t i = 0; i < length; i++) {
        lines += text[i] == '\n';
        if (copy && copy[i] < ' ')
            copy[i] = ' ';
    }
    put(out, "\"", 1);
    while (lines--)
        put(out, "\n", 1);
}

static size_t string_length(const char *text)
{
    size_t length = 1;
    while (text[length] && text[length] != '"')
        length += text[length] == '\\' && text[length + 1] ? 2 : 1;
    return length + (text[length] == '"');
}

/* The length of what lies between the brackets, or 0 if this is no array of numbers. */
static size_t numbers_length(const char *text)
{
    if (*text != '[' || *lti_map_skip_space(text + 1) == ']')
        return 0;
    size_t length = strspn(text + 1, NUMBER_CHARACTERS ", \t\r\n");
    return text[1 + length] == ']' ? length : 0;
}

static void rewrite(const char *text, output *out)
{
    while (*text) {
        size_t length = numbers_length(text);
        if (length > 0) {
            put_quoted(out, text + 1, length);
            length += 2;
        } else if (*text == '-' || (*text >= '0' && *text <= '9')) {
            length = strspn(text, NUMBER_CHARACTERS);
            put_quoted(out, text, length);
        } else {
            length = *text == '"' ? string_length(text) : 1;
            out->values += *text == ',' || *text == '[' || *text == '{';
            put(out, text, length);
        }
        text += length;
    }
}

char *lti_map_quote_numbers(lti_map_loader *loader, const lti_map_node *document, const char *text)
{
    output measured = { 0 };
    rewrite(text, &measured);
    if (!lti_map_charge(loader, measured.values, JSON_VALUE_COST) ||
        !lti_map_charge(loader, measured.length, 1))
        return NULL;
    output out = { .text = lt_alloc(measured.length + 1, 1) };
    if (out.text)
        rewrite(text, &out);
    else
        lti_map_fail(loader, document, "%s", lt_error());
    return out.text;
}
