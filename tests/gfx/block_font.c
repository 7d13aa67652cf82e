#include "gfx/block_font.h"

#include <string.h>

enum {
    TABLES = 8,
    HEADER = 12,
    RECORD = 16
};

#define TABLE(tag, ...)                                    \
    add_table(&font, table++, tag, (int[]){ __VA_ARGS__ }, \
              sizeof(int[]){ __VA_ARGS__ } / sizeof(int))

static void put(block_font *font, size_t at, size_t word)
{
    font->bytes[at] = (uint8_t)(word >> 8);
    font->bytes[at + 1] = (uint8_t)word;
}

static void add_table(block_font *font, size_t index, const char tag[4], const int *words,
                      size_t count)
{
    size_t record = HEADER + index * RECORD;
    memcpy(font->bytes + record, tag, 4);
    put(font, record + 10, font->size);
    put(font, record + 14, count * 2);
    for (size_t i = 0; i < count; i++, font->size += 2)
        put(font, font->size, (size_t)words[i]);
}

/* One contour, its box, its last point, no hints, four points on the curve, then the steps in x and
 * in y. */
#define SQUARE 1, 0, 0, 500, 500, 3, 0, 0x0101, 0x0101, 0, 0, 500, 0, 0, 500, 0, -500

static size_t find_record(const block_font *font, const char tag[4])
{
    size_t record = HEADER;
    while (memcmp(font->bytes + record, tag, 4) != 0)
        record += RECORD;
    return record;
}

void set_block_font_em(block_font *font, int units)
{
    const uint8_t *record = font->bytes + find_record(font, "head");
    put(font, (size_t)(record[10] << 8 | record[11]) + 18, (size_t)units);
}

void rename_block_font_table(block_font *font, const char from[4], const char to[4])
{
    memcpy(font->bytes + find_record(font, from), to, 4);
}

block_font make_block_font(uint16_t first)
{
    block_font font = { .size = HEADER + TABLES * RECORD };
    size_t table = 0;
    put(&font, 0, 1);
    put(&font, 4, TABLES);
    TABLE("cmap", 0, 1, 3, 1, 0, 12, /* a trimmed table */ 6, 14, 0, first, 2, 1, 2);
    TABLE("glyf", SQUARE, SQUARE);
    TABLE("head", [9] = 1000, [26] = 0);
    TABLE("hhea", [2] = 800, -200, 100, [17] = 3);
    TABLE("hmtx", 1000, 0, 1000, 0, 1000, 0);
    TABLE("kern", 0, 1, 0, 20, 1, 1, 0, 0, 0, /* the pair */ 1, 2, -200);
    TABLE("loca", 0, 0, 17, 34);
    TABLE("maxp", 0, 0x5000, 3);
    return font;
}
