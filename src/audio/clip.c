#include "audio/clip.h"

#include "audio/mp3.h"
#include "audio/ogg.h"

#include <latido/audio.h>

#include <SDL3/SDL.h>
#include <math.h>
#include <string.h>

#define EXPORT_WAV "export it as a plain WAV of 16, 24 or 32 bits"

enum {
    MIN_SAMPLE_RATE = 4000,
    MAX_SAMPLE_RATE = 384000,
    MAX_FILE_SIZE = 256 << 20
};

static bool check_rate(int sample_rate)
{
    return (sample_rate >= MIN_SAMPLE_RATE && sample_rate <= MAX_SAMPLE_RATE) ||
           lt_fail("a sample rate of %d is not from %d to %d", sample_rate, MIN_SAMPLE_RATE,
                   MAX_SAMPLE_RATE);
}

bool lti_clip_allocate(lti_clip *clip, size_t frame_count, int channels, int sample_rate)
{
    if (channels != 1 && channels != 2)
        return lt_fail("a sound has 1 or 2 channels, not %d", channels);
    if (!check_rate(sample_rate))
        return false;
    if (frame_count > (size_t)sample_rate * LT_MAX_SOUND_SECONDS)
        return lt_fail("longer than the limit of %d seconds; load long sounds as Ogg or MP3 music",
                       LT_MAX_SOUND_SECONDS);
    float *samples = lt_alloc(frame_count, (size_t)channels * sizeof *samples);
    if (samples)
        *clip = (lti_clip){ samples, NULL, frame_count, channels, sample_rate };
    return samples != NULL;
}

void lti_clip_copy_in(lti_clip *clip, const float *samples)
{
    for (size_t i = 0; i < clip->frame_count * (size_t)clip->channels; i++)
        clip->samples[i] = isfinite(samples[i]) ? samples[i] : 0;
}

static size_t frame_size(const SDL_AudioSpec *spec)
{
    return (size_t)SDL_AUDIO_BYTESIZE(spec->format) * (size_t)spec->channels;
}

static bool convert(lti_clip *clip, const SDL_AudioSpec *from, const Uint8 *bytes, Uint32 size)
{
    SDL_AudioSpec to = { SDL_AUDIO_F32, SDL_min(from->channels, 2), from->freq };
    if (!lti_clip_allocate(clip, size / frame_size(from), to.channels, to.freq))
        return false;
    if (clip->frame_count == 0)
        return true;
    Uint8 *converted = NULL;
    int converted_size = 0;
    if (!SDL_ConvertAudioSamples(from, bytes, (int)size, &to, &converted, &converted_size))
        return lt_fail("the WAV file cannot be converted: %s", SDL_GetError());
    clip->frame_count = SDL_min(clip->frame_count, (size_t)converted_size / frame_size(&to));
    lti_clip_copy_in(clip, (const float *)converted);
    SDL_free(converted);
    return true;
}

/* SDL would play what there is and say nothing. A program that writes to a pipe cannot know the
 * length, and gives a huge one; some others count the header in. */
static bool is_cut_short(const uint8_t *file, size_t size)
{
    const uint32_t unknown_length = 0x7f000000, miscounted = 64;
    const size_t first_chunk = 12, chunk_head = 8;
    for (uint64_t at = first_chunk; at + chunk_head <= size;) {
        uint32_t length;
        memcpy(&length, file + at + 4, sizeof length);
        length = SDL_Swap32LE(length);
        if (memcmp(file + at, "data", 4) == 0)
            return length < unknown_length && at + chunk_head + length > size + miscounted;
        at += chunk_head + (uint64_t)length + length % 2;
    }
    return false;
}

static bool decode_wav(lti_clip *clip, const uint8_t *file, size_t size)
{
    if (is_cut_short(file, size))
        return lt_fail("the WAV file is cut short");
    SDL_AudioSpec spec;
    Uint8 *bytes = NULL;
    Uint32 length = 0;
    if (!SDL_LoadWAV_IO(SDL_IOFromConstMem(file, size), true, &spec, &bytes, &length))
        return lt_fail("the WAV file cannot be decoded (%s); " EXPORT_WAV, SDL_GetError());
    bool ok = convert(clip, &spec, bytes, length);
    SDL_free(bytes);
    return ok;
}

/* Replaces a stream by its samples. */
static bool decode_whole(lti_clip *clip)
{
    lti_clip stream = *clip;
    if (!lti_clip_allocate(clip, stream.frame_count, stream.channels, stream.sample_rate))
        return false;
    clip->frame_count = lti_clip_read(&stream, 0, clip->samples, stream.frame_count);
    lti_clip_free(&stream);
    return true;
}

/* Taggers put ID3 before any kind of file. Returns the size without it. */
static size_t drop_id3(uint8_t *file, size_t size)
{
    const size_t header = 10;
    const uint8_t has_footer = 0x10;
    size_t at = 0;
    while (at + header <= size && memcmp(file + at, "ID3", 3) == 0) {
        size_t length = 0;
        for (size_t i = 6; i < header; i++)
            length = length << 7 | (file[at + i] & 0x7FU);
        at += header + length + (file[at + 5] & has_footer ? header : 0);
        while (at < size && file[at] == 0) /* padding that the length left out */
            at++;
    }
    at = SDL_min(at, size);
    memmove(file, file + at, size - at);
    return size - at;
}

static bool starts_with(const uint8_t *file, size_t size, const char mark[4])
{
    return size >= 4 && memcmp(file, mark, 4) == 0;
}

/* A stream that promises samples and gives none must not pass for silence. */
static bool check_stream(const lti_clip *clip)
{
    float frame[2];
    return check_rate(clip->sample_rate) &&
           (clip->frame_count == 0 || lti_clip_read(clip, 0, frame, 1) == 1 ||
            lt_fail("none of its sound can be decoded; export it again"));
}

/* Takes the file's bytes over. */
static bool decode(lti_clip *clip, uint8_t *file, size_t size)
{
    if (starts_with(file, size, "OggS"))
        return lti_ogg_open(clip, file, size) && check_stream(clip);
    bool ok = false;
    if (starts_with(file, size, "RIFF"))
        ok = decode_wav(clip, file, size);
    else if (starts_with(file, size, "RF64") || starts_with(file, size, "BW64") ||
             starts_with(file, size, "riff"))
        lt_fail("WAV with 64-bit sizes (RF64 or Wave64) is not read; " EXPORT_WAV);
    else if (lti_is_mp3(file, size))
        return lti_mp3_open(clip, file, size) && check_stream(clip);
    else
        lt_fail("not a WAV, Ogg Vorbis or MP3 file; export it as one of those");
    lt_free(file);
    return ok;
}

bool lti_clip_load(lti_clip *clip, const char *path, bool streamed)
{
    *clip = (lti_clip){ 0 };
    size_t size = 0;
    uint8_t *file = lt_file_read(path, MAX_FILE_SIZE, &size);
    if (!file)
        return false;
    if (decode(clip, file, drop_id3(file, size)) &&
        (streamed || !clip->stream || decode_whole(clip)))
        return true;
    lti_clip_free(clip);
    return lt_fail("%s: %s", path, lt_error());
}

size_t lti_clip_read(const lti_clip *clip, size_t first_frame, float *samples, size_t frame_count)
{
    if (first_frame >= clip->frame_count)
        return 0;
    frame_count = SDL_min(frame_count, clip->frame_count - first_frame);
    if (clip->stream)
        return clip->stream->read(clip->stream, first_frame, samples, frame_count);
    size_t channels = (size_t)clip->channels;
    memcpy(samples, clip->samples + first_frame * channels, frame_count * channels * sizeof(float));
    return frame_count;
}

void lti_clip_free(lti_clip *clip)
{
    lt_free(clip->samples);
    if (clip->stream)
        clip->stream->close(clip->stream);
    *clip = (lti_clip){ 0 };
}
