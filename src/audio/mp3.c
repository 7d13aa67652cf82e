#include "audio/mp3.h"

#include <stdlib.h>
#include <string.h>

/* minimp3 cannot be made static; these names let a game link a copy of its own. */
#define mp3dec_init lti_mp3dec_init
#define mp3dec_decode_frame lti_mp3dec_decode_frame
#define mp3dec_f32_to_s16 lti_mp3dec_f32_to_s16
#define mp3dec_detect_buf lti_mp3dec_detect_buf
#define mp3dec_detect_cb lti_mp3dec_detect_cb
#define mp3dec_load_buf lti_mp3dec_load_buf
#define mp3dec_load_cb lti_mp3dec_load_cb
#define mp3dec_iterate_buf lti_mp3dec_iterate_buf
#define mp3dec_iterate_cb lti_mp3dec_iterate_cb
#define mp3dec_ex_open_buf lti_mp3dec_ex_open_buf
#define mp3dec_ex_open_cb lti_mp3dec_ex_open_cb
#define mp3dec_ex_close lti_mp3dec_ex_close
#define mp3dec_ex_seek lti_mp3dec_ex_seek
#define mp3dec_ex_read lti_mp3dec_ex_read
#define mp3dec_ex_read_frame lti_mp3dec_ex_read_frame

#define malloc(size) lt_alloc(size, 1)
#define realloc(block, size) lt_realloc(block, size, 1)
#define free lt_free

#define MINIMP3_IMPLEMENTATION
#define MINIMP3_FLOAT_OUTPUT
#define MINIMP3_NO_STDIO
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion" /* the renamed calls count as our code */
#pragma GCC diagnostic ignored "-Wsign-conversion"
#endif
#include <minimp3_ex.h>
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

enum {
    /* An encoder's count of the samples may be out by its delay and padding. */
    MISCOUNTED_SAMPLES = 4 * MINIMP3_MAX_SAMPLES_PER_FRAME
};

typedef struct mp3 {
    lti_stream stream;
    uint8_t *file;
    mp3dec_ex_t decoder;
} mp3;

static size_t read_mp3(lti_stream *stream, size_t first_frame, float *samples, size_t frame_count)
{
    mp3dec_ex_t *decoder = &((mp3 *)stream)->decoder;
    size_t channels = (size_t)decoder->info.channels;
    uint64_t first = (uint64_t)first_frame * channels;
    if (first != decoder->cur_sample && mp3dec_ex_seek(decoder, first) != 0)
        return 0;
    return mp3dec_ex_read(decoder, samples, frame_count * channels) / channels;
}

static void close_mp3(lti_stream *stream)
{
    mp3 *self = (mp3 *)stream;
    mp3dec_ex_close(&self->decoder);
    lt_free(self->file);
    lt_free(self);
}

typedef struct survey {
    const mp3dec_frame_info_t *first;
    uint64_t samples;
} survey;

static int survey_frame(void *user, const uint8_t *frame, int frame_size, int free_format_size,
                        size_t left, uint64_t offset, mp3dec_frame_info_t *info)
{
    (void)frame_size, (void)free_format_size, (void)left, (void)offset;
    survey *all = user;
    all->samples += (uint64_t)hdr_frame_samples(frame) * (uint64_t)info->channels;
    return info->hz != all->first->hz || info->channels != all->first->channels;
}

/* minimp3 would play up to the trouble and say nothing. */
static bool check_frames(mp3dec_ex_t *decoder)
{
    survey all = { .first = &decoder->info };
    if (mp3dec_iterate_buf(decoder->file.buffer, decoder->file.size, survey_frame, &all) != 0)
        return lt_fail("the MP3 file changes its sample rate or channels; export it as one piece");
    if (decoder->samples == 0 || all.samples + MISCOUNTED_SAMPLES < decoder->samples)
        return lt_fail("the MP3 file is cut short");
    /* Files joined end to end keep the first one's count. */
    if (decoder->vbr_tag_found && all.samples > decoder->samples + MISCOUNTED_SAMPLES)
        decoder->samples = decoder->detected_samples = all.samples - (uint64_t)decoder->start_delay;
    return true;
}

/* Moves the frames together, and returns their size. minimp3 trusts a frame only if ten more
 * follow, so a tag or padding that it does not know would cost the quarter of a second before it.
 */
static size_t keep_only_frames(uint8_t *file, size_t size)
{
    size_t kept = 0;
    int free_format_size = 0, frame_size = 0;
    for (size_t at = 0; size - at > HDR_SIZE; at += (size_t)frame_size) {
        const uint8_t *last = file + kept - frame_size;
        if (kept > 0 && hdr_compare(last, file + at))
            frame_size = hdr_frame_bytes(file + at, free_format_size) + hdr_padding(file + at);
        else
            at += (size_t)mp3d_find_frame(file + at, (int)(size - at), &free_format_size,
                                          &frame_size);
        if (frame_size < HDR_SIZE || (size_t)frame_size > size - at)
            break;
        memmove(file + kept, file + at, (size_t)frame_size);
        kept += (size_t)frame_size;
    }
    return kept;
}

bool lti_is_mp3(const uint8_t *file, size_t size)
{
    /* mp3dec_detect_buf does the same, but from a variable that it leaves unset. */
    int free_format_size = 0, frame_size = 0;
    int searched = size < 2 * (size_t)MINIMP3_BUF_SIZE ? (int)size : 2 * MINIMP3_BUF_SIZE;
    return mp3d_find_frame(file, searched, &free_format_size, &frame_size) < MINIMP3_BUF_SIZE &&
           frame_size > 0;
}

bool lti_mp3_open(lti_clip *clip, uint8_t *file, size_t size)
{
    mp3 *self = lt_alloc(1, sizeof *self);
    if (!self) {
        lt_free(file);
        return false;
    }
    self->stream = (lti_stream){ read_mp3, close_mp3 };
    self->file = file;
    size = keep_only_frames(file, size);
    mp3dec_ex_t *decoder = &self->decoder;
    /* Only memory can fail the opening and the seek, which makes the index for later ones. */
    if (mp3dec_ex_open_buf(decoder, file, size, MP3D_SEEK_TO_SAMPLE) != 0 ||
        !check_frames(decoder) || mp3dec_ex_seek(decoder, (uint64_t)decoder->info.channels) != 0) {
        close_mp3(&self->stream);
        return false;
    }
    *clip =
        (lti_clip){ .stream = &self->stream,
                    .frame_count = (size_t)(decoder->samples / (uint64_t)decoder->info.channels),
                    .channels = decoder->info.channels,
                    .sample_rate = decoder->info.hz };
    return true;
}
