/* The sounds and the volume groups. */
#include "audio/mixer.h"
#include "audio/ogg.h"

/* A sound's id is its slot's generation, then its index plus one. */
enum {
    INDEX_BITS = 16,
    MAX_SOUNDS = (1 << INDEX_BITS) - 1
};

lt_audio *lti_audio_create(bool silent)
{
    lt_audio *audio = lt_alloc(1, sizeof *audio);
    if (!audio)
        return NULL;
    lti_ogg_prepare();
    audio->may_open = !silent;
    for (size_t i = 0; i < SDL_arraysize(audio->volumes); i++)
        audio->volumes[i] = 1;
    for (int i = 0; i < LTI_CHANNELS; i++)
        audio->channels[i].voice = &audio->voices[i];
    return audio;
}

void lti_audio_destroy(lt_audio *audio)
{
    if (!audio)
        return;
    lti_output_close(&audio->output);
    for (size_t i = 0; i < audio->sound_count; i++)
        lti_clip_free(&audio->sounds[i].clip);
    lt_free(audio->sounds);
    lt_free(audio);
}

void lti_audio_update(lt_audio *audio)
{
    if (audio->output.voices) /* a headless tick costs little more than reading the clock */
        lti_output_update(&audio->output, SDL_GetTicks());
    lti_music_start(audio);
}

lti_sound_slot *lti_sound_find(const lt_audio *audio, lt_sound sound)
{
    size_t number = sound.id & MAX_SOUNDS;
    if (number == 0 || number > audio->sound_count)
        return NULL;
    lti_sound_slot *slot = &audio->sounds[number - 1];
    return slot->used && slot->generation == sound.id >> INDEX_BITS ? slot : NULL;
}

bool lti_sound_exists(const lt_audio *audio, lt_sound sound)
{
    return lti_sound_find(audio, sound) != NULL;
}

static bool add_slots(lt_audio *audio)
{
    if (audio->sound_count == MAX_SOUNDS)
        return lt_fail("no room for more than %d sounds", MAX_SOUNDS);
    size_t count = SDL_min(2 * audio->sound_count + 16, MAX_SOUNDS);
    lti_sound_slot *sounds = lt_realloc(audio->sounds, count, sizeof *sounds);
    if (!sounds)
        return false;
    audio->sounds = sounds;
    while (audio->sound_count < count)
        sounds[audio->sound_count++] = (lti_sound_slot){ 0 };
    return true;
}

lt_sound lti_sound_reserve(lt_audio *audio)
{
    size_t index = 0;
    while (index < audio->sound_count && audio->sounds[index].used)
        index++;
    if (index == audio->sound_count && !add_slots(audio))
        return (lt_sound){ 0 };
    if (audio->may_open) /* slow, so it is done in set-up and not at the first play */
        lti_output_open(&audio->output, audio->voices, LTI_CHANNELS);
    audio->may_open = false;
    lti_sound_slot *slot = &audio->sounds[index];
    slot->used = true;
    return (lt_sound){ (uint32_t)slot->generation << INDEX_BITS | (uint32_t)(index + 1) };
}

void lti_sound_halt(lt_audio *audio, lt_sound sound)
{
    for (int i = 0; i < LTI_CHANNELS; i++)
        if (audio->channels[i].sound.id == sound.id && lti_voice_is_busy(&audio->voices[i]))
            lti_voice_halt(&audio->voices[i]);
}

void lti_sound_fill(lt_audio *audio, lt_sound sound, lti_clip *clip)
{
    lti_sound_slot *slot = lti_sound_find(audio, sound);
    if (!slot) {
        lti_clip_free(clip);
        return;
    }
    lti_sound_halt(audio, sound);
    lti_clip_free(&slot->clip);
    slot->clip = *clip;
    slot->loaded = true;
    *clip = (lti_clip){ 0 };
    if (audio->music.track.id == sound.id)
        audio->music.channel = NULL; /* it starts again with its new samples */
}

lt_sound lti_sound_adopt(lt_audio *audio, lti_clip *clip)
{
    lt_sound sound = lti_sound_reserve(audio);
    lti_sound_fill(audio, sound, clip);
    return sound;
}

lt_sound lt_sound_create(lt_audio *audio, const float *samples, size_t frame_count, int channels,
                         int sample_rate)
{
    lti_clip clip;
    if (!samples) {
        lt_fail("a sound's samples are NULL");
        return (lt_sound){ 0 };
    }
    if (!lti_clip_allocate(&clip, frame_count, channels, sample_rate))
        return (lt_sound){ 0 };
    lti_clip_copy_in(&clip, samples);
    return lti_sound_adopt(audio, &clip);
}

void lt_sound_destroy(lt_audio *audio, lt_sound sound)
{
    lti_sound_slot *slot = lti_sound_find(audio, sound);
    if (!slot)
        return;
    lti_sound_halt(audio, sound);
    lti_clip_free(&slot->clip);
    *slot = (lti_sound_slot){ .generation = (uint16_t)(slot->generation + 1) };
}

double lt_sound_seconds(const lt_audio *audio, lt_sound sound)
{
    const lti_sound_slot *slot = lti_sound_find(audio, sound);
    if (!slot || slot->clip.frame_count == 0)
        return 0;
    return (double)slot->clip.frame_count / slot->clip.sample_rate;
}

float lti_clamp_volume(float volume)
{
    return volume > 0 ? SDL_min(volume, LTI_MAX_VOLUME) : 0;
}

static lti_voice_controls full_controls(const lt_audio *audio, const lti_channel *channel)
{
    lti_voice_controls controls = channel->controls;
    controls.gain *= audio->volumes[LT_VOLUME_MASTER];
    if (channel->group != LT_VOLUME_MASTER)
        controls.gain *= audio->volumes[channel->group];
    controls.held = channel->pauses != 0;
    return controls;
}

void lti_channel_start(lt_audio *audio, lti_channel *channel, float level, float fade_seconds)
{
    if (++audio->serial == 0)
        audio->serial = 1;
    channel->serial = audio->serial;
    channel->pauses = 0;
    channel->stopping = false;
    const lti_clip *clip = &lti_sound_find(audio, channel->sound)->clip;
    /* With no device, only a loop is still wanted by the time that there is one. */
    bool waits = audio->output.voices && channel->controls.loop;
    if (!(audio->output.device || waits) || clip->frame_count == 0)
        return;
    if (clip->stream)
        lti_sound_halt(audio, channel->sound); /* its one decoder cannot serve two voices */
    lti_voice_controls controls = full_controls(audio, channel);
    lti_voice_start(channel->voice, clip, &controls, level, fade_seconds);
}

void lti_channel_refresh(const lt_audio *audio, const lti_channel *channel)
{
    lti_voice_controls controls = full_controls(audio, channel);
    if (lti_voice_is_busy(channel->voice))
        lti_voice_control(channel->voice, &controls);
}

void lt_audio_set_volume(lt_audio *audio, lt_volume_group group, float volume)
{
    volume = lti_clamp_volume(volume);
    if ((unsigned)group > LT_VOLUME_MASTER || audio->volumes[group] == volume)
        return;
    audio->volumes[group] = volume;
    for (int i = 0; i < LTI_CHANNELS; i++)
        lti_channel_refresh(audio, &audio->channels[i]);
}

float lt_audio_volume(const lt_audio *audio, lt_volume_group group)
{
    return (unsigned)group > LT_VOLUME_MASTER ? 0 : audio->volumes[group];
}
