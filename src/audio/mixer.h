/* The inside of lt_audio. All of it but the voices belongs to the main thread. */
#ifndef LATIDO_AUDIO_MIXER_H
#define LATIDO_AUDIO_MIXER_H

#include "audio/audio.h"
#include "audio/output.h"

#define LTI_MAX_VOLUME 4.0f

enum {
    LTI_MUSIC_CHANNELS = 4, /* the track, and three that are still fading out */
    LTI_CHANNELS = LT_MAX_VOICES + LTI_MUSIC_CHANNELS
};

typedef struct lti_sound_slot {
    lti_clip clip;
    uint16_t generation;
    bool used, loaded;
} lti_sound_slot;

/* A voice, and what it was last asked to play. */
typedef struct lti_channel {
    lti_voice *voice;
    uint32_t serial; /* counts the plays; an effect's is its handle */
    lt_sound sound;
    lt_volume_group group;
    lti_voice_controls controls; /* without the groups' volumes and the pauses */
    unsigned pauses;             /* a bit for each party that holds it */
    bool stopping;
} lti_channel;

typedef struct lti_music {
    lt_sound track;
    float volume;
    lt_music_desc desc;
    lti_channel *channel; /* NULL until the track has started */
} lti_music;

struct lt_audio {
    lti_output output;
    bool may_open;
    lti_sound_slot *sounds;
    size_t sound_count;
    float volumes[LT_VOLUME_MASTER + 1];
    unsigned pauses;
    uint32_t serial;
    lti_music music;
    lti_channel channels[LTI_CHANNELS]; /* effects, then music */
    lti_voice voices[LTI_CHANNELS];
};

/* NULL for a zero or stale handle. */
lti_sound_slot *lti_sound_find(const lt_audio *audio, lt_sound sound);

/* A new sound that takes the clip over, also when it fails. */
lt_sound lti_sound_adopt(lt_audio *audio, lti_clip *clip);

/* Halts every voice that plays a sound. */
void lti_sound_halt(lt_audio *audio, lt_sound sound);

/* Starts the sound that the channel names, with its controls. The sound must be loaded. */
void lti_channel_start(lt_audio *audio, lti_channel *channel, float level, float fade_seconds);

/* Passes a channel's changed controls, volume or pauses on to its voice. */
void lti_channel_refresh(const lt_audio *audio, const lti_channel *channel);

/* Starts the declared track, if it has loaded and is not started yet. */
void lti_music_start(lt_audio *audio);

/* Keeps a volume in range; what is not a number is silence. */
float lti_clamp_volume(float volume);

#endif
