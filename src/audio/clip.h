/* A sound's data: samples in memory, or an Ogg or MP3 file that is decoded as it plays. */
#ifndef LATIDO_AUDIO_CLIP_H
#define LATIDO_AUDIO_CLIP_H

#include <latido/base.h>

/* The start of each decoder's own struct. */
typedef struct lti_stream {
    /* As lti_clip_read. It seeks when first_frame is not where the last read ended. */
    size_t (*read)(struct lti_stream *stream, size_t first_frame, float *samples,
                   size_t frame_count);
    void (*close)(struct lti_stream *stream);
} lti_stream;

typedef struct lti_clip {
    float *samples;
    lti_stream *stream; /* in place of samples; it has one position, so it serves one voice */
    size_t frame_count;
    int channels; /* 1 or 2 */
    int sample_rate;
} lti_clip;

/* Checks the format, and makes zeroed room for the samples. */
bool lti_clip_allocate(lti_clip *clip, size_t frame_count, int channels, int sample_rate);

/* Fills that room. What is not a number becomes silence, or it would silence the whole mix. */
void lti_clip_copy_in(lti_clip *clip, const float *samples);

/* Loads a WAV, Ogg Vorbis or MP3 file, on any thread. WAV is never streamed. The error names the
 * path. */
bool lti_clip_load(lti_clip *clip, const char *path, bool streamed);

/* Copies up to frame_count frames, from first_frame on, and returns how many. */
size_t lti_clip_read(const lti_clip *clip, size_t first_frame, float *samples, size_t frame_count);

void lti_clip_free(lti_clip *clip);

#endif
