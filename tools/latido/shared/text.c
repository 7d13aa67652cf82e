#include "shared/text.h"

#include <string.h>

uint32_t text_next(const char **text)
{
    const char *start = *text;
    uint32_t character = lt_utf8_next(text);
    if (character != LT_UTF8_INVALID)
        return character;
    *text = start + 1;
    return (unsigned char)*start;
}

void text_copy(char *to, size_t size, const char *from)
{
    size_t used = 0;
    for (uint32_t character = text_next(&from); character; character = text_next(&from)) {
        char bytes[4];
        size_t count = lt_utf8_encode(character, bytes);
        if (used + count >= size)
            break;
        memcpy(to + used, bytes, count);
        used += count;
    }
    to[used] = '\0';
}

uint32_t text_next_shown(const char **text)
{
    uint32_t c = text_next(text);
    if (c == '\t')
        return ' ';
    bool control = (c > 0 && c < 0x20) || (c >= 0x7F && c < 0xA0);
    bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return control || reorders ? TEXT_REPLACEMENT : c;
}

static void write_character(FILE *out, uint32_t character)
{
    char bytes[4];
    fwrite(bytes, 1, lt_utf8_encode(character, bytes), out);
}

void text_write_plain(FILE *out, const char *text)
{
    while (*text)
        write_character(out, text_next_shown(&text));
}

void text_write_json(FILE *out, const char *text)
{
    fputc('"', out);
    while (*text) {
        uint32_t character = text_next_shown(&text);
        if (character == '"' || character == '\\')
            fputc('\\', out);
        write_character(out, character);
    }
    fputc('"', out);
}
