/* One clip playing into one SDL audio stream. SDL resamples and mixes the streams; a voice feeds
 * its own from the audio thread, through ramps that keep every change from clicking. */
#ifndef LATIDO_AUDIO_VOICE_H
#define LATIDO_AUDIO_VOICE_H

#include "audio/clip.h"

#include <SDL3/SDL.h>

typedef struct lti_ramp {
    double value, target, step; /* a float would lose the steps of a long fade */
} lti_ramp;

/* What can change while a voice plays. */
typedef struct lti_voice_controls {
    float gain, pan, pitch;
    bool held, loop;
    double loop_start_seconds;
} lti_voice_controls;

typedef struct lti_voice {
    SDL_AudioStream *stream; /* its lock guards all that follows but state */
    SDL_AtomicInt state;
    lti_clip clip; /* borrowed */
    size_t position;
    lti_voice_controls controls;
    lti_ramp left, right, fade;
    bool feeding, heard, stopping;
} lti_voice;

/* The voice must stay where it is until it is closed. On failure SDL has the error. */
bool lti_voice_open(lti_voice *voice);
void lti_voice_close(lti_voice *voice);

/* Plays a clip from its start, fading from silence up to level. */
void lti_voice_start(lti_voice *voice, const lti_clip *clip, const lti_voice_controls *controls,
                     float level, float fade_seconds);
void lti_voice_control(lti_voice *voice, const lti_voice_controls *controls);

/* Fades to a level, calling off a stop. False if the voice has already ended. */
bool lti_voice_fade(lti_voice *voice, float level, float seconds);
void lti_voice_stop(lti_voice *voice, float fade_seconds);

/* Ends it at once: from then on its clip may be freed and the voice used again. Its stream is left
 * a few milliseconds that fade out, and what it plays next waits for those. */
void lti_voice_halt(lti_voice *voice);

/* Until its last sample has gone to the mix, or it is halted. */
bool lti_voice_is_busy(lti_voice *voice);

/* Not busy, and with nothing left over from a halt. */
bool lti_voice_is_silent(lti_voice *voice);

#endif
