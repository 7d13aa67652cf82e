/* Ogg Vorbis, decoded from memory. Only opening allocates, so the audio thread can read. */
#ifndef LATIDO_AUDIO_OGG_H
#define LATIDO_AUDIO_OGG_H

#include "audio/clip.h"

/* Call before any thread opens a file. */
void lti_ogg_prepare(void);

/* Makes clip a stream. It takes the file's bytes over, also when it fails. */
bool lti_ogg_open(lti_clip *clip, uint8_t *file, size_t size);

#endif
