/* MP3, decoded from memory. Only opening allocates, so the audio thread can read. */
#ifndef LATIDO_AUDIO_MP3_H
#define LATIDO_AUDIO_MP3_H

#include "audio/clip.h"

bool lti_is_mp3(const uint8_t *file, size_t size);

/* Makes clip a stream. It takes the file's bytes over, also when it fails. */
bool lti_mp3_open(lti_clip *clip, uint8_t *file, size_t size);

#endif
