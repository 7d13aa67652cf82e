/* Turns the whole mix down for as long as it would clip. It adds no delay, and leaves a mix that
 * stays within full scale exactly as it is. */
#ifndef LATIDO_AUDIO_LIMITER_H
#define LATIDO_AUDIO_LIMITER_H

#include <stddef.h>

/* SDL clips its sum after each stream that it adds, so the voices divide their samples by this and
 * the limiter multiplies them again. A power of two loses no bit, and this one leaves room for
 * every voice at the highest volumes. */
#define LTI_HEADROOM 4096.0f

typedef struct lti_limiter {
    float gain;         /* starts at 1 */
    float hold_seconds; /* until the gain may rise again */
} lti_limiter;

void lti_limiter_run(lti_limiter *limiter, float *samples, size_t frame_count, size_t channels,
                     int sample_rate);

#endif
