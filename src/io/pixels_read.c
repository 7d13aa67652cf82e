#include "io/pixels.h"

#include <string.h>

static void *resize(void *block, size_t size);

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) resize(NULL, size)
#define STBI_REALLOC(block, size) resize(block, size)
#define STBI_FREE(block) lt_free(block)
#include <stb_image.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define JPEG_SIGNATURE "\xff\xd8\xff"

/* Room for the largest picture allowed, at 16 bits a channel and not compressed. */
#define MAX_FILE_SIZE ((size_t)LT_MAX_IMAGE_FILE_AREA * 9)

enum {
    PNG_SIGNATURE_SIZE = 8,
    PNG_WIDTH_AT = 16,
    PNG_HEIGHT_AT = 20,
    PNG_HEAD_SIZE = 24,
    CHUNK_OVERHEAD = 12, /* length, type and CRC */
    JPEG_FIRST_SEGMENT = 0xC0,
    JPEG_FIRST_RESTART = 0xD0,
    JPEG_END = 0xD9
};

/* stb does not always give this as its reason. */
static STBI_THREAD_LOCAL bool out_of_memory;

static void *resize(void *block, size_t size)
{
    void *resized = lt_realloc(block, size, 1);
    out_of_memory |= !resized;
    return resized;
}

static bool fail_to_decode(const char *path, const char *reason)
{
    return lt_fail("%s: cannot be decoded: %s", path, out_of_memory ? "out of memory" : reason);
}

static uint32_t big_endian(const uint8_t *b)
{
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

static bool is_png(const uint8_t *bytes, size_t size)
{
    return size >= PNG_SIGNATURE_SIZE && memcmp(bytes, PNG_SIGNATURE, PNG_SIGNATURE_SIZE) == 0;
}

static bool check_size(const char *path, uint32_t width, uint32_t height)
{
    if (width == 0 || height == 0)
        return lt_fail("%s: the picture has no width or no height", path);
    if (width > LT_MAX_IMAGE_SIDE || height > LT_MAX_IMAGE_SIDE ||
        width * height > (uint32_t)LT_MAX_IMAGE_FILE_AREA)
        return lt_fail("%s: %lu by %lu pixels is over the limit of %d a side and %d in all", path,
                       (unsigned long)width, (unsigned long)height, LT_MAX_IMAGE_SIDE,
                       LT_MAX_IMAGE_FILE_AREA);
    return true;
}

/* A PNG's size is read here, because stb calls one that is too large "unknown". With no file,
 * the head is all of it. */
static bool measure(const uint8_t *head, size_t size, FILE *file, const char *path, int *width,
                    int *height)
{
    out_of_memory = false;
    if (is_png(head, size)) {
        if (size < PNG_HEAD_SIZE)
            return lt_fail("%s: the PNG file is cut short", path);
        uint32_t across = big_endian(head + PNG_WIDTH_AT), down = big_endian(head + PNG_HEIGHT_AT);
        if (!check_size(path, across, down))
            return false;
        *width = (int)across;
        *height = (int)down;
        return true;
    }
    if (size < sizeof JPEG_SIGNATURE - 1 ||
        memcmp(head, JPEG_SIGNATURE, sizeof JPEG_SIGNATURE - 1) != 0)
        return lt_fail("%s: not a PNG or JPEG file; export it as a PNG", path);
    if (file ? fseek(file, 0, SEEK_SET) != 0 || !stbi_info_from_file(file, width, height, NULL)
             : !stbi_info_from_memory(head, (int)size, width, height, NULL))
        return fail_to_decode(path, "the JPEG file is damaged, 12-bit or arithmetic-coded");
    return check_size(path, (uint32_t)*width, (uint32_t)*height);
}

bool lti_pixels_measure(const char *path, int *width, int *height)
{
    FILE *file = lt_file_open(path, "rb");
    if (!file)
        return false;
    uint8_t head[PNG_HEAD_SIZE];
    bool ok = measure(head, fread(head, 1, sizeof head, file), file, path, width, height);
    fclose(file);
    return ok;
}

/* Row n is the effect of a byte that n more follow, so that four are taken at a step. */
typedef struct crc_table {
    uint32_t rows[4][256];
} crc_table;

static void fill_crc_table(crc_table *table)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int row = 0; row < 4; row++) {
            for (int bit = 0; bit < 8; bit++)
                crc = crc >> 1 ^ (crc & 1) * 0xEDB88320u;
            table->rows[row][byte] = crc;
        }
    }
}

static uint32_t crc_of(const crc_table *table, const uint8_t *b, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (; size >= 4; size -= 4, b += 4)
        crc = table->rows[3][(crc ^ b[0]) & 255] ^ table->rows[2][(crc >> 8 ^ b[1]) & 255] ^
              table->rows[1][(crc >> 16 ^ b[2]) & 255] ^ table->rows[0][crc >> 24 ^ b[3]];
    for (; size > 0; size--, b++)
        crc = table->rows[0][(crc ^ *b) & 255] ^ crc >> 8;
    return ~crc;
}

/* stb ignores checksums, and would make a wrong picture out of a damaged file. As in other
 * readers, only the chunks that a picture needs (those with a capital first) are held to theirs. */
static bool check_chunks(const char *path, const uint8_t *file, size_t size)
{
    crc_table table;
    fill_crc_table(&table);
    for (size_t at = PNG_SIGNATURE_SIZE; size - at >= CHUNK_OVERHEAD;) {
        size_t length = big_endian(file + at);
        if (length > size - at - CHUNK_OVERHEAD)
            break;
        const uint8_t *type = file + at + 4;
        bool needed = !(type[0] & ('a' - 'A'));
        if (needed && crc_of(&table, type, 4 + length) != big_endian(type + 4 + length))
            return lt_fail("%s: the PNG file is damaged: a wrong checksum at byte %zu", path, at);
        if (memcmp(type, "IEND", 4) == 0)
            return true;
        at += CHUNK_OVERHEAD + length;
    }
    return lt_fail("%s: the PNG file is cut short", path);
}

/* Newer releases of stb make half a picture out of a JPEG file that is cut short. */
static bool check_markers(const char *path, const uint8_t *file, size_t size)
{
    for (size_t at = 2; at + 1 < size; at++) {
        uint8_t marker = file[at] == 0xFF ? file[at + 1] : 0;
        if (marker == JPEG_END)
            return true;
        /* A segment is stepped over, since it may hold a thumbnail with an end of its own. */
        bool is_restart = marker >= JPEG_FIRST_RESTART && marker < JPEG_END;
        if (marker >= JPEG_FIRST_SEGMENT && marker != 0xFF && !is_restart && at + 3 < size)
            at += 1 + ((size_t)file[at + 2] << 8 | file[at + 3]);
    }
    return lt_fail("%s: the JPEG file is cut short", path);
}

uint8_t *lti_pixels_decode(const char *name, const uint8_t *file, size_t size, int *width,
                           int *height)
{
    if (size > MAX_FILE_SIZE) {
        lt_fail("%s: over the limit of %zu bytes", name, MAX_FILE_SIZE);
        return NULL;
    }
    if (!measure(file, size, NULL, name, width, height) ||
        !(is_png(file, size) ? check_chunks : check_markers)(name, file, size))
        return NULL;
    uint8_t *pixels = stbi_load_from_memory(file, (int)size, width, height, NULL, 4);
    if (!pixels)
        fail_to_decode(name, stbi_failure_reason() ? stbi_failure_reason() : "damaged");
    return pixels;
}

uint8_t *lt_pixels_read(const char *path, int *width, int *height)
{
    int across = 0, down = 0;
    size_t size = 0;
    uint8_t *file = NULL, *pixels = NULL;
    if (lti_pixels_measure(path, &across, &down))
        file = lt_file_read(path, MAX_FILE_SIZE, &size);
    if (file)
        pixels = lti_pixels_decode(path, file, size, &across, &down);
    lt_free(file);
    if (width)
        *width = pixels ? across : 0;
    if (height)
        *height = pixels ? down : 0;
    return pixels;
}
