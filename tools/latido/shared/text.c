#include "shared/text.h"

#include <string.h>

uint32_t text_next(const char **text)
{
    static const uint32_t least[] = { 0, 0x80, 0x800, 0x10000 };
    const unsigned char *at = (const unsigned char *)*text;
    if (!at[0])
        return 0;
    *text += 1;
    if (at[0] < 0xC2 || at[0] > 0xF4)
        return at[0];

    int more = at[0] < 0xE0 ? 1 : at[0] < 0xF0 ? 2 : 3;
    uint32_t character = at[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return at[0];
        character = character << 6 | (at[i] & 0x3FU);
    }
    if (character < least[more] || character > 0x10FFFF || character >> 11 == 0xD800 >> 11)
        return at[0];
    *text += more;
    return character;
}

size_t text_encode(uint32_t character, char bytes[4])
{
    static const uint32_t lead[] = { 0, 0xC0, 0xE0, 0xF0 };
    size_t more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    for (size_t i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(lead[more] | character);
    return more + 1;
}

void text_copy(char *to, size_t size, const char *from)
{
    size_t used = 0;
    for (uint32_t character = text_next(&from); character; character = text_next(&from)) {
        char bytes[4];
        size_t count = text_encode(character, bytes);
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
    fwrite(bytes, 1, text_encode(character, bytes), out);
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
