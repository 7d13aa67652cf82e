/* What the runtime and the asset loader need of the mixer. */
#ifndef LATIDO_AUDIO_AUDIO_H
#define LATIDO_AUDIO_AUDIO_H

#include "audio/clip.h"

#include <latido/audio.h>

/* Opens nothing until the first sound is made, and nothing at all if silent. Destroy it before
 * SDL_Quit. NULL for lack of memory. */
lt_audio *lti_audio_create(bool silent);
void lti_audio_destroy(lt_audio *audio);

/* Once a frame: starts declared music that has finished loading, and looks for a missing device. */
void lti_audio_update(lt_audio *audio);

/* lt_audio_pause_effects for the runtime's own pauses, which leaves the game's in force. */
void lti_audio_pause_effects(lt_audio *audio, bool paused);

/* A sound that has no samples yet. Zero on failure. */
lt_sound lti_sound_reserve(lt_audio *audio);
bool lti_sound_exists(const lt_audio *audio, lt_sound sound);

/* Gives a sound its samples, or new ones; it takes the clip over and zeroes it. An empty clip
 * makes a silent stand-in. */
void lti_sound_fill(lt_audio *audio, lt_sound sound, lti_clip *clip);

#endif
