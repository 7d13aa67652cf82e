#include "audio/mixer.h"

#include <latido/math.h>

#define MAX_PITCH 16.0f

enum {
    DEFAULT_MAX_VOICES = 8, /* more of one sound than this is only louder */
    PAUSED_BY_GAME = 1,
    PAUSED_BY_RUNTIME = 2
};

static void set_controls(lti_channel *channel, float volume, float pan, float pitch)
{
    channel->controls.gain = lti_clamp_volume(volume);
    channel->controls.pan = isnan(pan) ? 0 : lt_clamp(pan, -1, 1);
    channel->controls.pitch = pitch > 0 ? lt_clamp(pitch, 1 / MAX_PITCH, MAX_PITCH) : 1;
}

static void stop(lti_channel *channel, float fade_seconds)
{
    channel->stopping = true;
    lti_voice_stop(channel->voice, fade_seconds);
}

static void make_way(lt_audio *audio, lt_sound sound, int max_voices)
{
    lti_channel *oldest = NULL;
    int count = 0;
    for (int i = 0; i < LT_MAX_VOICES; i++) {
        lti_channel *channel = &audio->channels[i];
        if (channel->sound.id != sound.id || channel->stopping ||
            !lti_voice_is_busy(channel->voice))
            continue;
        count++;
        if (!oldest || audio->serial - channel->serial > audio->serial - oldest->serial)
            oldest = channel;
    }
    if (oldest && count >= max_voices)
        stop(oldest, 0);
}

/* One that was just halted is the last resort, since a sound on it would start a little late. */
static lti_channel *free_channel(lt_audio *audio)
{
    lti_channel *halted = NULL;
    for (int i = 0; i < LT_MAX_VOICES; i++) {
        if (lti_voice_is_silent(&audio->voices[i]))
            return &audio->channels[i];
        if (!lti_voice_is_busy(&audio->voices[i]))
            halted = &audio->channels[i];
    }
    return halted;
}

lt_voice lt_audio_play(lt_audio *audio, lt_sound sound, float volume, const lt_play_desc *desc)
{
    lt_play_desc play = desc ? *desc : (lt_play_desc){ 0 };
    const lti_sound_slot *slot = lti_sound_find(audio, sound);
    const char *fault = !slot                                     ? "there is no such sound"
                        : !slot->loaded                           ? "the sound is still loading"
                        : (unsigned)play.group > LT_VOLUME_MASTER ? "there is no such volume group"
                                                                  : NULL;
    if (fault) {
        lt_fail("%s", fault);
        return (lt_voice){ 0 };
    }
    make_way(audio, sound, play.max_voices > 0 ? play.max_voices : DEFAULT_MAX_VOICES);
    lti_channel *channel = free_channel(audio);
    if (!channel) {
        lt_fail("all %d voices are busy", LT_MAX_VOICES);
        return (lt_voice){ 0 };
    }
    channel->sound = sound;
    channel->group = play.group;
    channel->controls.loop = play.loop;
    set_controls(channel, volume, play.pan, play.pitch);
    lti_channel_start(audio, channel, 1, 0);
    return (lt_voice){ channel->serial };
}

/* The channel that a voice is playing on, or -1. */
static int find(const lt_audio *audio, lt_voice voice)
{
    for (int i = 0; i < LT_MAX_VOICES; i++)
        if (audio->channels[i].serial == voice.id && lti_voice_is_busy(audio->channels[i].voice))
            return i;
    return -1;
}

void lt_voice_set(lt_audio *audio, lt_voice voice, float volume, float pan, float pitch)
{
    int index = find(audio, voice);
    if (index < 0)
        return;
    set_controls(&audio->channels[index], volume, pan, pitch);
    lti_channel_refresh(audio, &audio->channels[index]);
}

void lt_voice_stop(lt_audio *audio, lt_voice voice, float fade_seconds)
{
    int index = find(audio, voice);
    if (index >= 0)
        stop(&audio->channels[index], fade_seconds);
}

bool lt_voice_is_playing(const lt_audio *audio, lt_voice voice)
{
    return find(audio, voice) >= 0;
}

void lt_audio_stop_effects(lt_audio *audio)
{
    for (int i = 0; i < LT_MAX_VOICES; i++)
        if (lti_voice_is_busy(&audio->voices[i]))
            stop(&audio->channels[i], 0);
}

static void pause_for(lt_audio *audio, unsigned party, bool paused)
{
    if (paused == ((audio->pauses & party) != 0))
        return;
    audio->pauses ^= party;
    for (int i = 0; i < LT_MAX_VOICES; i++) {
        lti_channel *channel = &audio->channels[i];
        if (paused && channel->stopping)
            continue; /* a voice on its way out finishes its fade */
        channel->pauses = paused ? channel->pauses | party : channel->pauses & ~party;
        lti_channel_refresh(audio, channel);
    }
}

void lt_audio_pause_effects(lt_audio *audio, bool paused)
{
    pause_for(audio, PAUSED_BY_GAME, paused);
}

void lti_audio_pause_effects(lt_audio *audio, bool paused)
{
    pause_for(audio, PAUSED_BY_RUNTIME, paused);
}
