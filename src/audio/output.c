#include "audio/output.h"

enum {
    FIRST_PAUSE_MS = 250,
    LONGEST_PAUSE_MS = 16000, /* with no driver, nothing announces a device */
    LONGEST_CLOSE_MS = 100    /* several of the device's buffers */
};

static void SDLCALL limit(void *user, const SDL_AudioSpec *spec, float *samples, int size)
{
    size_t channels = (size_t)spec->channels;
    lti_limiter_run(user, samples, (size_t)size / sizeof *samples / channels, channels, spec->freq);
}

static bool SDLCALL watch(void *user, SDL_Event *event)
{
    lti_output *output = user;
    if (event->type == SDL_EVENT_AUDIO_DEVICE_ADDED && !event->adevice.recording)
        SDL_SetAtomicInt(&output->plugged_in, 1);
    return true;
}

/* Once it is open, SDL itself moves the sound to whichever device is the default. */
static bool try_device(lti_output *output)
{
    if (!output->has_driver) {
        if (!SDL_InitSubSystem(SDL_INIT_AUDIO))
            return false;
        output->has_driver = true;
        SDL_AddEventWatch(watch, output);
    }
    SDL_AudioSpec preferred = { SDL_AUDIO_F32, 2, 48000 };
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &preferred);
    bool ok = device && SDL_SetAudioPostmixCallback(device, limit, &output->limiter);
    for (int i = 0; ok && i < output->voice_count; i++)
        ok = SDL_BindAudioStream(device, output->voices[i].stream);
    if (ok)
        output->device = device;
    else if (device)
        SDL_CloseAudioDevice(device);
    return ok;
}

void lti_output_open(lti_output *output, lti_voice *voices, int voice_count)
{
    *output = (lti_output){
        .voices = voices, .voice_count = voice_count, .limiter.gain = 1, .pause_ms = FIRST_PAUSE_MS
    };
    bool ok = true;
    for (int i = 0; ok && i < voice_count; i++)
        ok = lti_voice_open(&voices[i]);
    if (ok && try_device(output))
        return;
    lt_log(LT_LOG_WARNING, "no sound device, so the game is silent until there is one (%s)",
           SDL_GetError());
    output->next_try_ms = SDL_GetTicks() + FIRST_PAUSE_MS;
    if (!ok)
        lti_output_close(output);
}

void lti_output_update(lti_output *output, uint64_t now_ms)
{
    if (!output->voices || output->device)
        return;
    if (SDL_SetAtomicInt(&output->plugged_in, 0))
        output->pause_ms = FIRST_PAUSE_MS; /* it may take a moment to become the default */
    else if (now_ms < output->next_try_ms)
        return;
    output->next_try_ms = now_ms + output->pause_ms;
    output->pause_ms = SDL_min(output->pause_ms * 2, LONGEST_PAUSE_MS);
    try_device(output);
}

static void let_voices_end(lti_output *output)
{
    for (int i = 0; i < output->voice_count; i++)
        lti_voice_halt(&output->voices[i]);
    uint64_t end_ms = SDL_GetTicks() + LONGEST_CLOSE_MS;
    for (int i = 0; i < output->voice_count; i++)
        while (!lti_voice_is_silent(&output->voices[i]) && SDL_GetTicks() < end_ms)
            SDL_Delay(1);
}

void lti_output_close(lti_output *output)
{
    if (output->device) {
        let_voices_end(output);
        SDL_CloseAudioDevice(output->device);
    }
    for (int i = 0; i < output->voice_count; i++)
        lti_voice_close(&output->voices[i]);
    if (output->has_driver) {
        SDL_RemoveEventWatch(watch, output);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    *output = (lti_output){ 0 };
}
