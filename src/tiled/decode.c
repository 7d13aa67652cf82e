/* A layer's cells from CSV, or from base64 that may be compressed. Nothing is ever unpacked past
 * the size that the layer declares. */
#include "tiled/loader.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef LATIDO_HAS_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

enum {
    CELL_SIZE = 4,
    ZLIB_OR_GZIP = MAX_WBITS + 32 /* has zlib tell the two apart by their headers */
};

typedef struct unpacking {
    const uint8_t *in;
    size_t in_size;
    uint8_t *out;
    size_t room, size; /* a size above the room says that there was more */
} unpacking;

static bool check_count(lti_map_loader *loader, const lti_map_node *node, size_t found,
                        size_t count)
{
    if (found < count)
        return lti_map_fail(loader, node, "the data is truncated: %zu of %zu tiles", found, count);
    return found == count ||
           lti_map_fail(loader, node, "the data goes past the limit that its size sets, %zu tiles",
                        count);
}

const char *lti_map_parse_cell(const char *text, lt_map_cell *cell)
{
    const char *at = text;
    uint64_t value = 0;
    for (; *at >= '0' && *at <= '9' && value <= UINT32_MAX; at++)
        value = value * 10 + (uint64_t)(*at - '0');
    if (at > text && *at == ',' && value <= UINT32_MAX) {
        *cell = (lt_map_cell)value;
        return at;
    }
    double number = 0; /* some exporters write a flipped tile as a negative number */
    at = lti_map_parse_number(text, &number);
    if (!at || number < INT32_MIN || number > UINT32_MAX || number != floor(number))
        return NULL;
    *cell = (lt_map_cell)(int64_t)number;
    return at;
}

static bool decode_csv(lti_map_loader *loader, const lti_map_node *node, lt_map_cell *cells,
                       size_t count)
{
    const char *at = lti_map_skip_space(node->text);
    size_t found = 0;
    for (; *at && found < count; found++) {
        const char *end = lti_map_parse_cell(at, &cells[found]);
        if (!end || (*end && *end != ','))
            return lti_map_fail(loader, node, "tile %zu is \"%.*s\", which is not a tile id",
                                found + 1, (int)(strcspn(at, ",\n") % 40), at);
        at = end + (*end == ',');
        if (*at <= ' ')
            at = lti_map_skip_space(at);
    }
    return check_count(loader, node, found + (*at != '\0'), count);
}

static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

/* Writes at most as many bytes as the text has. */
static bool decode_base64(lti_map_loader *loader, const lti_map_node *node, uint8_t *bytes,
                          size_t *size)
{
    uint32_t bits = 0;
    int held = 0;
    size_t count = 0;
    for (const char *at = node->text; *at; at++) {
        int digit = base64_digit(*at);
        if (digit < 0 && !strchr("= \t\r\n", *at))
            return lti_map_fail(loader, node, "the data is not base64: it holds the byte 0x%02X",
                                (unsigned)(uint8_t)*at);
        if (digit < 0)
            continue;
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[count++] = (uint8_t)(bits >> held);
        }
    }
    *size = count;
    return true;
}

static void *zlib_allocate(void *user, uInt count, uInt item_size)
{
    (void)user;
    return lt_realloc(NULL, count, item_size);
}

static void zlib_free(void *user, void *block)
{
    (void)user;
    lt_free(block);
}

/* These return what is wrong with the data, or NULL. */
static const char *unpack_zlib(unpacking *job)
{
    z_stream stream = { .next_in = job->in,
                        .avail_in = (uInt)job->in_size,
                        .next_out = job->out,
                        .avail_out = (uInt)job->room,
                        .zalloc = zlib_allocate,
                        .zfree = zlib_free };
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return "out of memory";
    int status = inflate(&stream, Z_FINISH);
    if (status == Z_BUF_ERROR && stream.avail_out == 0) {
        uint8_t extra = 0; /* tells more data from a lost checksum */
        stream.next_out = &extra;
        stream.avail_out = 1;
        status = inflate(&stream, Z_FINISH);
    }
    job->size = stream.total_out;
    const char *message = stream.msg ? stream.msg : "it is damaged";
    inflateEnd(&stream);
    if (status == Z_STREAM_END || job->size > job->room)
        return NULL;
    return status == Z_BUF_ERROR   ? "it is truncated"
           : status == Z_MEM_ERROR ? "out of memory"
                                   : message;
}

static const char *unpack_zstd(unpacking *job)
{
#ifdef LATIDO_HAS_ZSTD
    size_t result = ZSTD_decompress(job->out, job->room, job->in, job->in_size);
    ZSTD_ErrorCode error = ZSTD_getErrorCode(result);
    job->size = error == ZSTD_error_dstSize_tooSmall ? job->room + 1 : result;
    if (error == ZSTD_error_no_error || error == ZSTD_error_dstSize_tooSmall)
        return NULL;
    return error == ZSTD_error_srcSize_wrong ? "it is truncated" : ZSTD_getErrorName(result);
#else
    (void)job;
    return "this build has no zstd; save the map with zlib, or build with zstd installed";
#endif
}

static const char *unpack(unpacking *job, const char *compression)
{
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
        return unpack_zlib(job);
    if (strcmp(compression, "zstd") == 0)
        return unpack_zstd(job);
    if (*compression)
        return "only zlib, gzip and zstd are known";
    job->size = job->in_size;
    memcpy(job->out, job->in, job->size < job->room ? job->size : job->room);
    return NULL;
}

static bool decode_packed(lti_map_loader *loader, const lti_map_node *node, const char *compression,
                          lt_map_cell *cells, size_t count)
{
    uint8_t *bytes = lt_realloc(NULL, strlen(node->text), 1);
    if (!bytes)
        return lti_map_fail(loader, node, "%s", lt_error());
    unpacking job = { .in = bytes, .out = (uint8_t *)cells, .room = count * CELL_SIZE };
    bool decoded = decode_base64(loader, node, bytes, &job.in_size);
    const char *problem = decoded ? unpack(&job, compression) : NULL;
    lt_free(bytes);
    if (problem)
        lti_map_fail(loader, node, "cannot unpack the %.20s data: %s", compression, problem);
    if (loader->failed ||
        !check_count(loader, node, job.size > job.room ? count + 1 : job.size / CELL_SIZE, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *b = job.out + i * CELL_SIZE;
        cells[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return true;
}

bool lti_map_decode_cells(lti_map_loader *loader, const lti_map_node *data,
                          const lti_map_node *node, lt_map_cell *cells, size_t count)
{
    const char *encoding = lti_map_value(data, "encoding", "");
    if (strcmp(encoding, "base64") == 0)
        return decode_packed(loader, node, lti_map_value(data, "compression", ""), cells, count);
    if (!*encoding || strcmp(encoding, "csv") == 0)
        return decode_csv(loader, node, cells, count);
    return lti_map_fail(loader, data, "the encoding \"%.20s\" is neither csv nor base64", encoding);
}
