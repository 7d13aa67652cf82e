/* Records the real mix through SDL's disk driver, ten times faster than it would be heard. Tests
 * wait for samples and never for time, so a slow machine changes nothing. */
#ifndef LATIDO_TESTS_AUDIO_RECORDER_H
#define LATIDO_TESTS_AUDIO_RECORDER_H

#include "audio/audio.h"
#include "base/probes.h"

#include <SDL3/SDL.h>

#define MIX_FILE SCRATCH ".raw"

enum {
    LEFT,
    RIGHT
};

enum {
    RATE = 48000,
    SETTLE_FRAMES = 4096, /* more than SDL and the file can have under way */
    FRAME_BYTES = 2 * sizeof(float)
};

typedef struct take {
    float (*frames)[2];
    size_t count;
} take;

static inline lt_audio *start_recording(void)
{
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIO_DISK_OUTPUT_FILE, MIX_FILE, SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_AUDIO_DISK_TIMESCALE, "0.1");
    SDL_SetLogPriorities(SDL_LOG_PRIORITY_COUNT); /* the driver announces itself */
    remove(MIX_FILE);
    return lti_audio_create(false);
}

static inline size_t frames_so_far(void)
{
    struct stat status;
    assert_int_equal(stat(MIX_FILE, &status), 0);
    return (size_t)status.st_size / FRAME_BYTES;
}

/* Waits for these frames, and returns them until the next call. */
static inline take listen_to(size_t first, size_t count)
{
    static float(*frames)[2];
    while (frames_so_far() < first + count)
        SDL_Delay(1);
    free(frames);
    frames = calloc(count, FRAME_BYTES);
    FILE *file = fopen(MIX_FILE, "rb");
    assert_true(frames && file);
    fseek(file, (long)(first * FRAME_BYTES), SEEK_SET);
    assert_int_equal(fread(frames, FRAME_BYTES, count, file), count);
    fclose(file);
    return (take){ frames, count };
}

/* From a mark until count frames after the last call to the mixer has surely been heard. */
static inline take listen_since(size_t mark, size_t count)
{
    return listen_to(mark, frames_so_far() - mark + SETTLE_FRAMES + count);
}

/* A tenth of a second, once what was asked for has taken effect. */
static inline take listen_now(void)
{
    return listen_to(frames_so_far() + SETTLE_FRAMES, RATE / 10);
}

/* Leaves out the silence at both ends. */
static inline take trimmed(take mix)
{
    for (; mix.count > 0 && !mix.frames[0][LEFT] && !mix.frames[0][RIGHT]; mix.count--)
        mix.frames++;
    while (mix.count > 0 && !mix.frames[mix.count - 1][LEFT] && !mix.frames[mix.count - 1][RIGHT])
        mix.count--;
    return mix;
}

/* The amplitude of one pitch. */
static inline double amplitude(take mix, int side, double hz)
{
    double x = 0, y = 0;
    for (size_t i = 0; i < mix.count; i++) {
        x += mix.frames[i][side] * cos(2 * SDL_PI_D * hz * (double)i / RATE);
        y += mix.frames[i][side] * sin(2 * SDL_PI_D * hz * (double)i / RATE);
    }
    return 2 * hypot(x, y) / (double)mix.count;
}

/* The largest step between samples, which a click or a gap raises. */
static inline double largest_step(take mix, int side)
{
    double largest = 0;
    for (size_t i = 1; i < mix.count; i++)
        largest = fmaxf((float)largest, fabsf(mix.frames[i][side] - mix.frames[i - 1][side]));
    return largest;
}

/* How many frames lie strictly between two levels, which is the length of a fade between them. */
static inline size_t frames_between(take mix, int side, double low, double high)
{
    size_t count = 0;
    for (size_t i = 0; i < mix.count; i++)
        count += mix.frames[i][side] > low && mix.frames[i][side] < high;
    return count;
}

/* A tenth of a second of a sine of amplitude 0.25. */
static inline lt_sound sine(lt_audio *audio, double hz, int sample_rate)
{
    static float samples[RATE / 10];
    for (int i = 0; i < sample_rate / 10; i++)
        samples[i] = (float)(0.25 * sin(2 * SDL_PI_D * hz * i / sample_rate));
    return lt_sound_create(audio, samples, (size_t)sample_rate / 10, 1, sample_rate);
}

/* A tenth of a second at constant levels, so that the mix shows its gains directly. */
static inline lt_sound steady(lt_audio *audio, float left, float right)
{
    static float frames[RATE / 10][2];
    for (int i = 0; i < RATE / 10; i++) {
        frames[i][LEFT] = left;
        frames[i][RIGHT] = right;
    }
    return lt_sound_create(audio, (const float *)frames, RATE / 10, 2, RATE);
}

static inline void assert_levels(double left, double right)
{
    take mix = listen_now();
    for (size_t i = 0; i < mix.count; i++) {
        assert_near(mix.frames[i][LEFT], left, 1e-5);
        assert_near(mix.frames[i][RIGHT], right, 1e-5);
    }
}

#endif
