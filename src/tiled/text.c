#include "tiled/text.h"

enum {
    REPLACEMENT = 0xFFFD
};

typedef enum encoding {
    BYTES,
    UTF16_LITTLE,
    UTF16_BIG
} encoding;

typedef struct reader {
    const uint8_t *at, *end;
    encoding encoding;
} reader;

static bool is_surrogate(uint32_t c)
{
    return c >= 0xD800 && c <= 0xDFFF;
}

/* It differs from Latin-1, whose bytes are their own characters, only from 0x80 to 0x9F. */
static uint32_t from_windows_1252(uint8_t byte)
{
    static const uint16_t table[32] = { 0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020,
                                        0x2021, 0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,
                                        0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D,
                                        0x2022, 0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A,
                                        0x153,  0x9D,   0x17E,  0x178 };
    return byte >= 0x80 && byte < 0xA0 ? table[byte - 0x80] : byte;
}

/* A character of UTF-8, or failing that, one byte of Windows-1252. */
static uint32_t next_in_bytes(reader *r)
{
    const char *after = (const char *)r->at;
    uint32_t c = lt_utf8_next(&after);
    if (c == 0 || c == LT_UTF8_INVALID)
        return from_windows_1252(*r->at++);
    r->at = (const uint8_t *)after;
    return c;
}

static uint32_t next_unit(reader *r)
{
    const uint8_t *at = r->at;
    if (r->end - at < 2) {
        r->at = r->end;
        return REPLACEMENT;
    }
    r->at += 2;
    return (uint32_t)(r->encoding == UTF16_BIG ? at[0] << 8 | at[1] : at[1] << 8 | at[0]);
}

static uint32_t next_in_utf16(reader *r)
{
    uint32_t high = next_unit(r);
    if (!is_surrogate(high))
        return high;
    reader after = *r;
    uint32_t low = next_unit(&after);
    if (high >= 0xDC00 || low < 0xDC00 || low > 0xDFFF)
        return REPLACEMENT;
    *r = after;
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

/* Returns the length in UTF-8. With no `out` it only measures. */
static size_t transcode(reader r, char *out)
{
    size_t length = 0;
    char unused[4];
    while (r.at < r.end) {
        uint32_t c = r.encoding == BYTES ? next_in_bytes(&r) : next_in_utf16(&r);
        length += lt_utf8_encode(c, out ? out + length : unused);
    }
    return length;
}

/* A file starts with a byte-order mark or with ASCII, and either gives UTF-16 away. */
static encoding find_encoding(const uint8_t *start, size_t size)
{
    if (size < 2)
        return BYTES;
    if ((start[0] == 0xFF && start[1] == 0xFE) || (start[0] && !start[1]))
        return UTF16_LITTLE;
    return (start[0] == 0xFE && start[1] == 0xFF) || (!start[0] && start[1]) ? UTF16_BIG : BYTES;
}

static bool is_utf8(reader r)
{
    while (r.encoding == BYTES && r.at < r.end) {
        const uint8_t *start = r.at;
        if (*start < 0x80)
            r.at++;
        else if (next_in_bytes(&r) && r.at == start + 1)
            return false;
    }
    return r.encoding == BYTES;
}

bool lti_text_make_utf8(char **text, size_t *size)
{
    const uint8_t *bytes = (const uint8_t *)*text;
    reader r = { bytes, bytes + *size, find_encoding(bytes, *size) };
    if (is_utf8(r))
        return true;
    size_t length = transcode(r, NULL);
    char *converted = lt_alloc(length + 1, 1);
    if (!converted)
        return false;
    *size = transcode(r, converted);
    lt_free(*text);
    *text = converted;
    return true;
}
