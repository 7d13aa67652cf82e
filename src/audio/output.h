/* Where the voices go: the default device, whenever there comes to be one, through the limiter. */
#ifndef LATIDO_AUDIO_OUTPUT_H
#define LATIDO_AUDIO_OUTPUT_H

#include "audio/limiter.h"
#include "audio/voice.h"

/* Zero is closed. Once open, it must stay where it is. */
typedef struct lti_output {
    lti_voice *voices;
    int voice_count;
    SDL_AudioDeviceID device; /* 0 while there is none */
    lti_limiter limiter;      /* the audio thread's */

    bool has_driver;
    uint64_t next_try_ms, pause_ms;
    SDL_AtomicInt plugged_in; /* since the last try */
} lti_output;

/* Opens the voices, and the device if it can. If not, the log gets one warning. */
void lti_output_open(lti_output *output, lti_voice *voices, int voice_count);

/* Tries again for a missing device: when one is plugged in, and otherwise after pauses that
 * double up to a limit, because a try can take some milliseconds. */
void lti_output_update(lti_output *output, uint64_t now_ms);

/* Lets what is playing die away first. */
void lti_output_close(lti_output *output);

#endif
