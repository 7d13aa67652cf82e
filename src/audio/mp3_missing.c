/* In place of mp3.c, where minimp3 was not found. */
#include "audio/mp3.h"

bool lti_is_mp3(const uint8_t *file, size_t size)
{
    return size >= 2 && file[0] == 0xFF && file[1] >= 0xE0;
}

bool lti_mp3_open(lti_clip *clip, uint8_t *file, size_t size)
{
    (void)clip;
    (void)size;
    lt_free(file);
    return lt_fail("MP3 needs minimp3, which this build of Latido lacks; export it as Ogg Vorbis");
}
