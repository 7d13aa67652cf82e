#ifndef NDEBUG
#define NDEBUG /* stb_vorbis asserts on bad input, and the library never aborts */
#endif

#include "audio/ogg.h"

#include <SDL3/SDL.h>
#include <string.h>

/* stb_vorbis cannot be made static; these names let a game link a copy of its own. */
#define stb_vorbis_close lti_vorbis_close
#define stb_vorbis_decode_memory lti_vorbis_decode_memory
#define stb_vorbis_get_comment lti_vorbis_get_comment
#define stb_vorbis_get_error lti_vorbis_get_error
#define stb_vorbis_get_file_offset lti_vorbis_get_file_offset
#define stb_vorbis_get_frame_float lti_vorbis_get_frame_float
#define stb_vorbis_get_frame_short lti_vorbis_get_frame_short
#define stb_vorbis_get_frame_short_interleaved lti_vorbis_get_frame_short_interleaved
#define stb_vorbis_get_info lti_vorbis_get_info
#define stb_vorbis_get_sample_offset lti_vorbis_get_sample_offset
#define stb_vorbis_get_samples_float lti_vorbis_get_samples_float
#define stb_vorbis_get_samples_float_interleaved lti_vorbis_get_samples_float_interleaved
#define stb_vorbis_get_samples_short lti_vorbis_get_samples_short
#define stb_vorbis_get_samples_short_interleaved lti_vorbis_get_samples_short_interleaved
#define stb_vorbis_open_memory lti_vorbis_open_memory
#define stb_vorbis_seek lti_vorbis_seek
#define stb_vorbis_seek_frame lti_vorbis_seek_frame
#define stb_vorbis_seek_start lti_vorbis_seek_start
#define stb_vorbis_stream_length_in_samples lti_vorbis_stream_length_in_samples
#define stb_vorbis_stream_length_in_seconds lti_vorbis_stream_length_in_seconds

/* It refills a global CRC table at every open, while other threads read it. These rename the
 * function's definition, crc32_init(void), and drop its call, crc32_init(). */
#define crc32_init(parameters) CRC32_INIT_##parameters
#define CRC32_INIT_void fill_crc_table(void)
#define CRC32_INIT_ ((void)0)

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion" /* the renamed calls count as our code */
#endif
#include <stb_vorbis.h>
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

enum {
    FIRST_ARENA_SIZE = 512 << 10, /* an ordinary file needs about 200 KB */
    MAX_ARENA_SIZE = 64 << 20,    /* cover art in the tags takes the rest */
    PAGE_FLAGS_AT = 5,
    PAGE_POSITION_AT = 6,
    PAGE_CRC_AT = 22,
    PAGE_HEADER_SIZE = 27,
    FULL_SEGMENT = 255, /* any shorter one ends a packet */
    HEADER_PACKETS = 3,
    READ_FRAMES = 512
};

typedef struct lti_ogg {
    lti_stream stream;
    uint8_t *file;
    char *arena; /* all of the decoder's memory */
    stb_vorbis *decoder;
    size_t position;
    int channels;
} lti_ogg;

void lti_ogg_prepare(void)
{
    static SDL_InitState once;
    if (SDL_ShouldInit(&once)) {
        fill_crc_table();
        SDL_SetInitialized(&once, true);
    }
}

/* The size of the page that starts here, or 0 if it does not fit. */
static size_t page_size(const uint8_t *page, size_t left)
{
    if (left < PAGE_HEADER_SIZE)
        return 0;
    size_t segments = page[PAGE_HEADER_SIZE - 1], size = PAGE_HEADER_SIZE + segments;
    for (size_t i = 0; i < segments && size <= left; i++)
        size += page[PAGE_HEADER_SIZE + i];
    return size <= left ? size : 0;
}

/* As the page should hold it. */
static void page_checksum(const uint8_t *page, size_t size, uint8_t bytes[4])
{
    uint32_t crc = 0;
    for (size_t i = 0; i < size; i++)
        crc = crc32_update(crc, i >= PAGE_CRC_AT && i < PAGE_CRC_AT + 4 ? 0 : page[i]);
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(crc >> 8 * i);
}

/* stb checks no CRC as it decodes, and damage can crash it. Cuts *size to leave out a tag that
 * follows the last page. */
static bool check_pages(const uint8_t *file, size_t *size)
{
    size_t at = 0;
    for (bool last = false; !last && at < *size;) {
        size_t length = page_size(file + at, *size - at);
        if (length == 0)
            return lt_fail("the Ogg file is cut short");
        uint8_t checksum[4];
        page_checksum(file + at, length, checksum);
        if (memcmp(checksum, file + at + PAGE_CRC_AT, sizeof checksum) != 0)
            return lt_fail("the Ogg file is damaged: a wrong checksum at byte %zu", at);
        last = file[at + PAGE_FLAGS_AT] & PAGEFLAG_last_page;
        at += length;
    }
    if (*size - at >= 4 && memcmp(file + at, "OggS", 4) == 0)
        return lt_fail("the Ogg file holds more than one stream; export it as one");
    *size = at;
    return true;
}

/* Makes two pages of the one at `at`, the first with `kept` segments that end a packet. */
static bool split_page(lti_ogg *ogg, size_t *size, size_t at, size_t kept)
{
    uint8_t *file = lt_realloc(ogg->file, *size + PAGE_HEADER_SIZE, 1);
    if (!file)
        return false;
    ogg->file = file;
    uint8_t *first = file + at, header[PAGE_HEADER_SIZE + FULL_SEGMENT];
    size_t segments = first[PAGE_HEADER_SIZE - 1], moved = segments - kept;
    size_t whole_size = page_size(first, *size - at);
    memcpy(header, first, PAGE_HEADER_SIZE);
    memcpy(header + PAGE_HEADER_SIZE, first + PAGE_HEADER_SIZE + kept, moved);
    header[PAGE_HEADER_SIZE - 1] = (uint8_t)moved;
    header[PAGE_FLAGS_AT] &= PAGEFLAG_last_page;

    first[PAGE_HEADER_SIZE - 1] = (uint8_t)kept;
    first[PAGE_FLAGS_AT] &= PAGEFLAG_continued_packet;
    memset(first + PAGE_POSITION_AT, 0, 8);
    size_t first_size = page_size(first, *size - at);
    uint8_t *second = first + first_size, *body = first + PAGE_HEADER_SIZE + kept;
    memmove(body, body + moved, (size_t)(second - body));
    memmove(second + moved + PAGE_HEADER_SIZE, second + moved, *size - at - first_size - moved);
    memcpy(second, header, PAGE_HEADER_SIZE + moved);
    *size += PAGE_HEADER_SIZE;
    page_checksum(first, first_size, first + PAGE_CRC_AT);
    page_checksum(second, whole_size + PAGE_HEADER_SIZE - first_size, second + PAGE_CRC_AT);
    return true;
}

/* The format wants the sound to start on a fresh page, and so does stb. Some encoders start it on
 * the last page of the headers. */
static bool part_headers_from_sound(lti_ogg *ogg, size_t *size)
{
    int packets = 0;
    for (size_t at = 0; at < *size; at += page_size(ogg->file + at, *size - at)) {
        const uint8_t *lengths = ogg->file + at + PAGE_HEADER_SIZE;
        size_t segments = lengths[-1];
        for (size_t i = 0; i < segments; i++)
            if (lengths[i] < FULL_SEGMENT && ++packets == HEADER_PACKETS)
                return i + 1 == segments || split_page(ogg, size, at, i + 1);
    }
    return true;
}

static bool open_decoder(lti_ogg *ogg, size_t size)
{
    int cause = VORBIS_outofmem;
    for (int room = FIRST_ARENA_SIZE; cause == VORBIS_outofmem && room <= MAX_ARENA_SIZE;
         room *= 2) {
        lt_free(ogg->arena);
        ogg->arena = lt_alloc((size_t)room, 1);
        if (!ogg->arena)
            return false;
        stb_vorbis_alloc arena = { ogg->arena, room };
        ogg->decoder = stb_vorbis_open_memory(ogg->file, (int)size, &cause, &arena);
        if (ogg->decoder)
            return true;
    }
    if (cause == VORBIS_invalid_first_page)
        return lt_fail("the Ogg file does not hold Vorbis (Opus and FLAC are not read); export it "
                       "as Ogg Vorbis");
    return lt_fail("the Ogg file cannot be decoded (Vorbis error %d)", cause);
}

static size_t read_ogg(lti_stream *stream, size_t first_frame, float *samples, size_t frame_count)
{
    lti_ogg *ogg = (lti_ogg *)stream;
    if (first_frame != ogg->position &&
        !(first_frame == 0 ? stb_vorbis_seek_start(ogg->decoder)
                           : stb_vorbis_seek(ogg->decoder, (unsigned)first_frame))) {
        ogg->position = SIZE_MAX; /* unknown, so the next read seeks */
        return 0;
    }
    size_t done = 0;
    while (done < frame_count) {
        short chunk[2 * READ_FRAMES]; /* only stb's 16-bit call mixes surround sound down */
        int wanted = (int)SDL_min(frame_count - done, READ_FRAMES);
        int got = stb_vorbis_get_samples_short_interleaved(ogg->decoder, ogg->channels, chunk,
                                                           wanted * ogg->channels);
        if (got <= 0)
            break;
        for (int i = 0; i < got * ogg->channels; i++)
            *samples++ = (float)chunk[i] / 32768;
        done += (size_t)got;
    }
    ogg->position = first_frame + done;
    return done;
}

static bool check_length(lti_ogg *ogg)
{
    return stb_vorbis_stream_length_in_samples(ogg->decoder) > 0 ||
           lt_fail("the Ogg file has no sound, or does not give its length; export it again");
}

static void close_ogg(lti_stream *stream)
{
    lti_ogg *ogg = (lti_ogg *)stream;
    lt_free(ogg->arena);
    lt_free(ogg->file);
    lt_free(ogg);
}

bool lti_ogg_open(lti_clip *clip, uint8_t *file, size_t size)
{
    lti_ogg *ogg = lt_alloc(1, sizeof *ogg);
    if (!ogg) {
        lt_free(file);
        return false;
    }
    ogg->stream = (lti_stream){ read_ogg, close_ogg };
    ogg->file = file;
    if (!check_pages(file, &size) || !part_headers_from_sound(ogg, &size) ||
        !open_decoder(ogg, size) || !check_length(ogg)) {
        close_ogg(&ogg->stream);
        return false;
    }
    stb_vorbis_info info = stb_vorbis_get_info(ogg->decoder);
    ogg->channels = SDL_min(info.channels, 2);
    *clip = (lti_clip){ .stream = &ogg->stream,
                        .frame_count = stb_vorbis_stream_length_in_samples(ogg->decoder),
                        .channels = ogg->channels,
                        .sample_rate = (int)SDL_min(info.sample_rate, (unsigned)INT_MAX) };
    return true;
}
