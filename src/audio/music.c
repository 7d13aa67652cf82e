/* Makes the music channels follow the last declaration. */
#include "audio/mixer.h"

static void set_controls(lti_channel *channel, const lt_music_desc *desc)
{
    channel->controls = (lti_voice_controls){
        .gain = 1, .pitch = 1, .loop = !desc->once, .loop_start_seconds = desc->loop_start_seconds
    };
}

/* A track that is still fading out comes back from where it is. */
static lti_channel *resume(lt_audio *audio)
{
    const lti_music *music = &audio->music;
    for (int i = LT_MAX_VOICES; i < LTI_CHANNELS; i++) {
        lti_channel *channel = &audio->channels[i];
        if (channel->sound.id == music->track.id && lti_voice_is_busy(channel->voice) &&
            lti_voice_fade(channel->voice, music->volume, music->desc.fade_seconds)) {
            set_controls(channel, &music->desc);
            lti_channel_refresh(audio, channel);
            return channel;
        }
    }
    return NULL;
}

static lti_channel *idle_or_oldest_channel(lt_audio *audio)
{
    lti_channel *oldest = &audio->channels[LT_MAX_VOICES];
    for (int i = LT_MAX_VOICES; i < LTI_CHANNELS; i++) {
        lti_channel *channel = &audio->channels[i];
        if (!lti_voice_is_busy(channel->voice))
            return channel;
        if (audio->serial - channel->serial > audio->serial - oldest->serial)
            oldest = channel;
    }
    lti_voice_halt(oldest->voice);
    return oldest;
}

void lti_music_start(lt_audio *audio)
{
    lti_music *music = &audio->music;
    const lti_sound_slot *slot = lti_sound_find(audio, music->track);
    if (music->channel || !slot || !slot->loaded)
        return;
    music->channel = resume(audio);
    if (music->channel)
        return;
    music->channel = idle_or_oldest_channel(audio);
    music->channel->sound = music->track;
    music->channel->group = LT_VOLUME_MUSIC;
    set_controls(music->channel, &music->desc);
    lti_channel_start(audio, music->channel, music->volume, music->desc.fade_seconds);
}

void lt_audio_set_music(lt_audio *audio, lt_sound track, float volume, const lt_music_desc *desc)
{
    lti_music old = audio->music, *music = &audio->music;
    music->track = track;
    music->volume = lti_clamp_volume(volume);
    music->desc = desc ? *desc : (lt_music_desc){ 0 };
    bool playing = old.channel && lti_voice_is_busy(old.channel->voice);
    bool loop_changed = music->desc.once != old.desc.once ||
                        music->desc.loop_start_seconds != old.desc.loop_start_seconds;
    if (track.id != old.track.id) {
        if (playing)
            lti_voice_stop(old.channel->voice, music->desc.fade_seconds);
        music->channel = NULL;
    } else if (playing && music->volume != old.volume) {
        lti_voice_fade(old.channel->voice, music->volume, music->desc.fade_seconds);
    }
    if (music->channel && loop_changed) {
        set_controls(music->channel, &music->desc);
        lti_channel_refresh(audio, music->channel);
        if (!playing && !music->desc.once)
            music->channel = NULL; /* it had ended, and is now to loop */
    }
    lti_music_start(audio);
}
