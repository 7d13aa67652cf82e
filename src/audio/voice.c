#include "audio/voice.h"

#include "audio/limiter.h"

#include <math.h>

/* Too short to hear as a fade, and long enough not to hear as a click. */
#define SMOOTH_SECONDS 0.005f

enum {
    FRAME_SIZE = 2 * sizeof(float),
    CHUNK_FRAMES = 512,
    LOOK_AHEAD_FRAMES = 16 /* SDL's resampler reads a few frames past those that it asks for */
};

enum state {
    SILENT,
    BUSY,
    HALTED
};

static void aim(const lti_voice *voice, lti_ramp *ramp, double target, float seconds)
{
    double frames = (double)fmaxf(seconds, SMOOTH_SECONDS) * voice->clip.sample_rate *
                    (double)voice->controls.pitch;
    ramp->target = target;
    ramp->step = fabs(target - ramp->value) / fmax(frames, 1);
}

static double advance(lti_ramp *ramp)
{
    double gap = ramp->target - ramp->value;
    ramp->value = fabs(gap) <= ramp->step ? ramp->target : ramp->value + copysign(ramp->step, gap);
    return ramp->value;
}

static bool is_paused(const lti_voice *voice)
{
    return voice->controls.held && voice->left.value == 0 && voice->right.value == 0;
}

static bool has_faded_out(const lti_voice *voice)
{
    return voice->stopping && (voice->fade.value == 0 || is_paused(voice));
}

/* Reads on from the voice's position, going round the loop. 0 at the end. */
static size_t read_on(lti_voice *voice, float *samples, size_t frame_count)
{
    size_t count = lti_clip_read(&voice->clip, voice->position, samples, frame_count);
    if (count == 0 && voice->controls.loop) {
        double start = round(voice->controls.loop_start_seconds * voice->clip.sample_rate);
        voice->position = start > 0 && start < (double)voice->clip.frame_count ? (size_t)start : 0;
        count = lti_clip_read(&voice->clip, voice->position, samples, frame_count);
    }
    voice->position += count;
    return count;
}

/* Gives the stream up to a chunk, and returns how many frames that was. */
static size_t feed_chunk(lti_voice *voice, size_t frame_count)
{
    float in[2 * CHUNK_FRAMES], out[2 * CHUNK_FRAMES];
    size_t count = SDL_min(frame_count, CHUNK_FRAMES);
    /* A pause is fed silence, or the resampler would keep back the end of its fade. */
    if (is_paused(voice)) {
        SDL_memset(out, 0, count * FRAME_SIZE);
        SDL_PutAudioStreamData(voice->stream, out, (int)count * FRAME_SIZE);
        return count;
    }
    count = read_on(voice, in, count);
    size_t channels = (size_t)voice->clip.channels;
    for (size_t i = 0; i < count; i++) {
        double level = advance(&voice->fade) / LTI_HEADROOM;
        out[2 * i] = in[i * channels] * (float)(level * advance(&voice->left));
        out[2 * i + 1] = in[i * channels + channels - 1] * (float)(level * advance(&voice->right));
    }
    SDL_PutAudioStreamData(voice->stream, out, (int)count * FRAME_SIZE);
    return count;
}

/* SDL calls this on the audio thread, with the stream locked, just before it reads the stream. */
static void SDLCALL feed(void *user, SDL_AudioStream *stream, int missing_size, int total_size)
{
    (void)total_size;
    lti_voice *voice = user;
    if (missing_size <= 0)
        return;
    if (!voice->feeding) {
        SDL_SetAtomicInt(&voice->state, SILENT); /* the read that follows takes all that is left */
        return;
    }
    size_t wanted = (size_t)missing_size / FRAME_SIZE + LOOK_AHEAD_FRAMES;
    while (voice->feeding && wanted > 0) {
        size_t count = feed_chunk(voice, wanted);
        wanted -= count;
        voice->heard = true;
        voice->feeding = count > 0 && !has_faded_out(voice);
    }
    if (!voice->feeding)
        SDL_FlushAudioStream(stream);
}

bool lti_voice_open(lti_voice *voice)
{
    SDL_AudioSpec spec = { SDL_AUDIO_F32, 2, 48000 };
    voice->stream = SDL_CreateAudioStream(&spec, &spec);
    return voice->stream && SDL_SetAudioStreamGetCallback(voice->stream, feed, voice);
}

void lti_voice_close(lti_voice *voice)
{
    SDL_DestroyAudioStream(voice->stream);
    *voice = (lti_voice){ 0 };
}

/* Panning turns the far side down and leaves the near one, so a centred sound is unchanged. */
static void set_controls(lti_voice *voice, const lti_voice_controls *controls)
{
    voice->controls = *controls;
    SDL_SetAudioStreamFrequencyRatio(voice->stream, controls->pitch);
    float gain = controls->held ? 0 : controls->gain;
    aim(voice, &voice->left, gain * fminf(1 - controls->pan, 1), 0);
    aim(voice, &voice->right, gain * fminf(1 + controls->pan, 1), 0);
    if (!voice->heard) {
        voice->left.value = voice->left.target;
        voice->right.value = voice->right.target;
    }
}

void lti_voice_start(lti_voice *voice, const lti_clip *clip, const lti_voice_controls *controls,
                     float level, float fade_seconds)
{
    SDL_AudioSpec spec = { SDL_AUDIO_F32, 2, clip->sample_rate };
    SDL_LockAudioStream(voice->stream);
    if (lti_voice_is_silent(voice))
        SDL_ClearAudioStream(voice->stream);
    SDL_SetAudioStreamFormat(voice->stream, &spec, NULL);
    voice->clip = *clip;
    voice->position = 0;
    voice->feeding = true;
    voice->heard = voice->stopping = false;
    set_controls(voice, controls);
    voice->fade.value = fade_seconds > 0 ? 0 : level;
    aim(voice, &voice->fade, level, fade_seconds);
    SDL_SetAtomicInt(&voice->state, BUSY);
    SDL_UnlockAudioStream(voice->stream);
}

void lti_voice_control(lti_voice *voice, const lti_voice_controls *controls)
{
    SDL_LockAudioStream(voice->stream);
    set_controls(voice, controls);
    if (has_faded_out(voice))
        lti_voice_halt(voice);
    SDL_UnlockAudioStream(voice->stream);
}

bool lti_voice_fade(lti_voice *voice, float level, float seconds)
{
    SDL_LockAudioStream(voice->stream);
    bool feeding = voice->feeding;
    voice->stopping = false;
    aim(voice, &voice->fade, level, seconds);
    SDL_UnlockAudioStream(voice->stream);
    return feeding;
}

void lti_voice_stop(lti_voice *voice, float fade_seconds)
{
    bool has_device = SDL_GetAudioStreamDevice(voice->stream) != 0;
    SDL_LockAudioStream(voice->stream);
    double step = voice->stopping ? voice->fade.step : 0;
    voice->stopping = true;
    aim(voice, &voice->fade, 0, fade_seconds);
    voice->fade.step = fmax(voice->fade.step, step); /* asking again never puts the end off */
    if (has_faded_out(voice) || !has_device || (!voice->heard && !(fade_seconds > 0)))
        lti_voice_halt(voice);
    SDL_UnlockAudioStream(voice->stream);
}

void lti_voice_halt(lti_voice *voice)
{
    SDL_LockAudioStream(voice->stream);
    if (voice->feeding && voice->heard) {
        voice->stopping = true;
        aim(voice, &voice->fade, 0, 0);
        while (!has_faded_out(voice) &&
               feed_chunk(voice, (size_t)(voice->fade.value / voice->fade.step) + 1) > 0)
            continue;
        SDL_FlushAudioStream(voice->stream);
    }
    voice->feeding = false;
    SDL_SetAtomicInt(&voice->state, SDL_GetAudioStreamQueued(voice->stream) > 0 ? HALTED : SILENT);
    SDL_UnlockAudioStream(voice->stream);
}

bool lti_voice_is_busy(lti_voice *voice)
{
    return SDL_GetAtomicInt(&voice->state) == BUSY;
}

bool lti_voice_is_silent(lti_voice *voice)
{
    return SDL_GetAtomicInt(&voice->state) == SILENT;
}
