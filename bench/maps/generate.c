#include "generate.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    LAYERS = 2,
    LONGEST_PIECE = 1024,
    CELLS_PER_OBJECT = 16
};

const char *const format_names[FORMATS] = { "TMX, CSV", "TMX, zlib", "TMX, infinite",
                                            "TMX, objects", "JSON" };

static void *need(void *block)
{
    if (!block) {
        fprintf(stderr, "bench-maps: %s\n", lt_error());
        exit(1);
    }
    return block;
}

LT_PRINTF(2, 3) static void add(text *t, const char *pattern, ...)
{
    if (t->room - t->size < LONGEST_PIECE) {
        t->room = 2 * t->room + LONGEST_PIECE;
        t->bytes = need(lt_realloc(t->bytes, t->room, 1));
    }
    va_list values;
    va_start(values, pattern);
    t->size += (size_t)vsnprintf(t->bytes + t->size, LONGEST_PIECE, pattern, values);
    va_end(values);
}

static unsigned cell_at(int layer, int column, int row)
{
    int place = row % PERIOD * PERIOD + column % PERIOD;
    lt_random random = lt_random_seed((uint64_t)place);
    uint32_t bits = lt_random_bits(&random);
    return layer == 0 ? 1 + bits % 30 : bits >> 30 ? 0 : 33 + bits % 28;
}

static void add_csv(text *t, int layer, int side)
{
    for (int i = 0; i < side * side; i++)
        add(t, "%s%u", i == 0 ? "" : i % side ? "," : ",\n", cell_at(layer, i % side, i / side));
}

static void add_zlib(text *t, int layer, int side)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uLong size = (uLong)side * (uLong)side * 4, packed_size = compressBound(size);
    uint8_t *cells = need(lt_alloc(size, 1)), *packed = need(lt_alloc(packed_size + 2, 1));
    for (int i = 0; i < side * side; i++)
        cells[(size_t)i * 4] = (uint8_t)cell_at(layer, i % side, i / side);
    compress(packed, &packed_size, cells, size);
    for (uLong i = 0; i < packed_size; i += 3) {
        int bits = packed[i] << 16 | packed[i + 1] << 8 | packed[i + 2];
        add(t, "%c%c%c%c", digits[bits >> 18], digits[bits >> 12 & 63],
            i + 1 < packed_size ? digits[bits >> 6 & 63] : '=',
            i + 2 < packed_size ? digits[bits & 63] : '=');
    }
    lt_free(cells);
    lt_free(packed);
}

static void add_tmx_layer(text *t, format f, int layer, int side)
{
    add(t, "<layer><data encoding=%s>", f == TMX_ZLIB ? "'base64' compression='zlib'" : "'csv'");
    if (f == TMX_ZLIB)
        add_zlib(t, layer, side);
    if (f == TMX_CSV)
        add_csv(t, layer, side);
    for (int y = 0; f == TMX_INFINITE && y < side; y += PERIOD) {
        for (int x = 0; x < side; x += PERIOD) {
            add(t, "<chunk x='%d' y='%d' width='%d' height='%d'>", x, y, PERIOD, PERIOD);
            add_csv(t, layer, PERIOD);
            add(t, "</chunk>");
        }
    }
    add(t, "</data></layer>");
}

static void add_objects(text *t, int side)
{
    add(t, "<objectgroup>");
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column += CELLS_PER_OBJECT)
            add(t,
                "<object id='%d' gid='1' x='%d.5' y='%d'><properties>"
                "<property name='health' type='int' value='3'/></properties></object>\n",
                row * side + column + 1, column * TILE, row * TILE);
    add(t, "</objectgroup>");
}

static void add_json(text *t, int side)
{
    add(t,
        "{\"width\":%d,\"height\":%d,\"tilewidth\":16,\"tileheight\":16,\"tilesets\":[{"
        "\"firstgid\":1,\"tilewidth\":16,\"tileheight\":16,\"image\":\"tiles.png\","
        "\"imagewidth\":256,\"imageheight\":64}],\"layers\":[",
        side, side);
    for (int layer = 0; layer < LAYERS; layer++) {
        add(t, "{\"type\":\"tilelayer\",\"data\":[");
        add_csv(t, layer, side);
        add(t, layer + 1 < LAYERS ? "]}," : "]}]}");
    }
}

text generate_map(format f, int side)
{
    text t = { 0 };
    if (f == JSON_ARRAY) {
        add_json(&t, side);
        return t;
    }
    add(&t,
        "<map width='%d' height='%d' tilewidth='16' tileheight='16' infinite='%d'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16'>"
        "<image source='tiles.png' width='256' height='64'/></tileset>",
        side, side, f == TMX_INFINITE);
    for (int layer = 0; f != TMX_OBJECTS && layer < LAYERS; layer++)
        add_tmx_layer(&t, f, layer, side);
    if (f == TMX_OBJECTS)
        add_objects(&t, side);
    add(&t, "</map>");
    return t;
}

static void *read_text(void *user, const char *path, size_t max_size, size_t *size)
{
    const text *t = user;
    (void)path, (void)max_size;
    *size = t->size;
    return memcpy(need(lt_realloc(NULL, t->size + 1, 1)), t->bytes, t->size + 1);
}

lt_map *load_map_text(text *t)
{
    return need(lt_map_load_with(ASSETS "/generated", read_text, t));
}
