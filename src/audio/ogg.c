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
    PAGE_CRC_AT = 22,
    PAGE_HEADER_SIZE = 27,
    READ_FRAMES = 512
};

struct lti_ogg {
    uint8_t *file;
    char *arena; /* all of the decoder's memory */
    stb_vorbis *decoder;
    size_t position;
    int channels;
};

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

static bool page_is_whole(const uint8_t *page, size_t size)
{
    uint32_t crc = 0, stored = 0;
    for (size_t i = 0; i < size; i++) {
        bool in_field = i >= PAGE_CRC_AT && i < PAGE_CRC_AT + 4;
        if (in_field)
            stored |= (uint32_t)page[i] << 8 * (i - PAGE_CRC_AT);
        crc = crc32_update(crc, in_field ? 0 : page[i]);
    }
    return crc == stored;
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
        if (!page_is_whole(file + at, length))
            return lt_fail("the Ogg file is damaged: a wrong checksum at byte %zu", at);
        last = file[at + PAGE_FLAGS_AT] & PAGEFLAG_last_page;
        at += length;
    }
    if (*size - at >= 4 && memcmp(file + at, "OggS", 4) == 0)
        return lt_fail("the Ogg file holds more than one stream; export it as one");
    *size = at;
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
        return lt_fail("the Ogg file does not hold Vorbis (Opus and FLAC are not read)");
    return lt_fail("the Ogg file cannot be decoded (Vorbis error %d)", cause);
}

bool lti_ogg_open(lti_clip *clip, uint8_t *file, size_t size)
{
    lti_ogg *ogg = lt_alloc(1, sizeof *ogg);
    if (!ogg) {
        lt_free(file);
        return false;
    }
    ogg->file = file;
    if (!check_pages(file, &size) || !open_decoder(ogg, size)) {
        lti_ogg_close(ogg);
        return false;
    }
    stb_vorbis_info info = stb_vorbis_get_info(ogg->decoder);
    ogg->channels = SDL_min(info.channels, 2);
    *clip = (lti_clip){ .stream = ogg,
                        .frame_count = stb_vorbis_stream_length_in_samples(ogg->decoder),
                        .channels = ogg->channels,
                        .sample_rate = (int)SDL_min(info.sample_rate, (unsigned)INT_MAX) };
    return true;
}

size_t lti_ogg_read(lti_ogg *ogg, size_t first_frame, float *samples, size_t frame_count)
{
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

void lti_ogg_close(lti_ogg *ogg)
{
    if (!ogg)
        return;
    lt_free(ogg->arena);
    lt_free(ogg->file);
    lt_free(ogg);
}
