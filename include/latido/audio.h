/* Sound effects and music, mixed by SDL on its audio thread, so a stalled frame leaves no gap.
 *
 * An effect is an event: play it from the cue handler. Music is state: say every frame which track
 * should be playing, and it follows the game through scenes, loads and rewinds. A sound comes from
 * a file (<latido/assets.h>), from samples in memory, or from the tone generator.
 *
 * The device opens when the first sound is made. If there is none, the log gets one warning, and
 * nothing plays until there is one. A headless run is silent too. A volume is a factor on
 * the samples: 0 is silence, 1 is unchanged, and 4 is the most. Call these on the main thread. */
#ifndef LATIDO_AUDIO_H
#define LATIDO_AUDIO_H

#include <latido/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* How many effects can play at once. */
#define LT_MAX_VOICES 48

/* The longest sound that is held as samples. Streamed music has no such limit. */
#define LT_MAX_SOUND_SECONDS 600

/* The mixer and its sounds. The runtime owns it: see lt_app_audio. */
typedef struct lt_audio lt_audio;

/* An effect or a piece of music. Zero is none. */
typedef struct lt_sound {
    uint32_t id;
} lt_sound;

/* One playing of an effect. Zero is none. Once it has ended, calls on it do nothing. */
typedef struct lt_voice {
    uint32_t id;
} lt_voice;

/* Copies samples from -1 to 1: frame_count frames of 1 or 2 channels (left first), at
 * sample_rate frames a second (4,000 to 384,000). Zero on failure. */
LT_API lt_sound lt_sound_create(lt_audio *audio, const float *samples, size_t frame_count,
                                int channels, int sample_rate);

typedef enum lt_wave {
    LT_WAVE_SINE,
    LT_WAVE_SQUARE,
    LT_WAVE_TRIANGLE,
    LT_WAVE_SAW,
    LT_WAVE_NOISE /* from a rumble at 100 Hz to a hiss at 10,000 */
} lt_wave;

/* A note that rises to full volume, holds, and dies away over the rest of its length. */
typedef struct lt_tone_desc {
    lt_wave wave;
    float hz;             /* up to 20,000; default 440 */
    float end_hz;         /* the pitch slides to this; by default it stays */
    float seconds;        /* default 0.1 */
    float attack_seconds; /* default 0.002, just enough not to click */
    float hold_seconds;
} lt_tone_desc;

/* Synthesises a blip, laser or explosion. Its peak is 0.5, so that a few can overlap. NULL gives
 * the defaults. Zero on failure. */
LT_API lt_sound lt_sound_create_tone(lt_audio *audio, const lt_tone_desc *desc);

/* Stops and frees a sound made by the two calls above. Those left are freed with the mixer. */
LT_API void lt_sound_destroy(lt_audio *audio, lt_sound sound);

/* The length at a pitch of 1; 0 while it is loading. */
LT_API double lt_sound_seconds(const lt_audio *audio, lt_sound sound);

/* What an options menu gives a slider each. */
typedef enum lt_volume_group {
    LT_VOLUME_EFFECTS,
    LT_VOLUME_MUSIC,
    LT_VOLUME_INTERFACE,
    LT_VOLUME_SPEECH,
    LT_VOLUME_AMBIENCE,
    LT_VOLUME_MASTER /* multiplies all the others */
} lt_volume_group;

/* Each group starts at 1. A change reaches what is already playing. */
LT_API void lt_audio_set_volume(lt_audio *audio, lt_volume_group group, float volume);
LT_API float lt_audio_volume(const lt_audio *audio, lt_volume_group group);

typedef struct lt_play_desc {
    float pan;   /* -1 is left, 1 is right */
    float pitch; /* a factor on the speed, from 1/16 to 16; default 1 */
    bool loop;   /* until it is stopped */
    lt_volume_group group;
    int max_voices; /* of this sound at once, past which its oldest gives way; default 8 */
} lt_play_desc;

/* Starts an effect; desc may be NULL. Zero if the sound is unknown or still loading, or if every
 * voice is busy. */
LT_API lt_voice lt_audio_play(lt_audio *audio, lt_sound sound, float volume,
                              const lt_play_desc *desc);

/* Changes a voice as it plays: an engine that revs, a shot that flies past. */
LT_API void lt_voice_set(lt_audio *audio, lt_voice voice, float volume, float pan, float pitch);

/* Fades a voice out; 0 seconds stops it as fast as can be done without a click. */
LT_API void lt_voice_stop(lt_audio *audio, lt_voice voice, float fade_seconds);

/* True until it has ended, also while it is paused. The rules must not depend on it. */
LT_API bool lt_voice_is_playing(const lt_audio *audio, lt_voice voice);

/* Holds the effects that are playing, or lets them go on. Music plays on, and so do effects that
 * start later, such as a pause menu's. Saying the same again does nothing. */
LT_API void lt_audio_pause_effects(lt_audio *audio, bool paused);

/* Stops every effect, looping or paused. */
LT_API void lt_audio_stop_effects(lt_audio *audio);

typedef struct lt_music_desc {
    float fade_seconds;        /* to cross-fade to this track or volume; by default a clean cut */
    bool once;                 /* play to the end, instead of looping */
    double loop_start_seconds; /* where the loop goes back to, after an introduction */
} lt_music_desc;

/* Says which track should be playing, or with a zero handle that none should; desc may be NULL.
 * It stands until the next call, and saying the same again does nothing, so call it every frame
 * with whatever the state implies. A track that is still loading starts when it arrives. */
LT_API void lt_audio_set_music(lt_audio *audio, lt_sound track, float volume,
                               const lt_music_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
