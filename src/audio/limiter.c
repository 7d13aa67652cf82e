#include "audio/limiter.h"

#include <math.h>

#define CEILING 0.98f      /* for a mix that is being turned down */
#define HOLD_SECONDS 0.05f /* a cycle of the lowest note, so that the gain follows no wave */
#define RECOVERY_A_SECOND 2.0f

enum {
    BLOCK_FRAMES = 256 /* how far it looks ahead, at most */
};

static float frame_peak(const float *frame, size_t channels)
{
    float peak = 0;
    for (size_t i = 0; i < channels; i++)
        peak = fmaxf(peak, fabsf(frame[i]));
    return peak * LTI_HEADROOM;
}

/* The gain takes the gentlest straight line that keeps every frame under the ceiling. */
static void run_block(lti_limiter *limiter, float *samples, size_t frame_count, size_t channels,
                      float frame_seconds)
{
    float start = limiter->gain, peak = 0;
    float slope = limiter->hold_seconds > 0 ? 0 : RECOVERY_A_SECOND * frame_seconds;
    for (size_t i = 0; i < frame_count; i++) {
        float level = frame_peak(samples + i * channels, channels);
        peak = fmaxf(peak, level);
        if (level > CEILING)
            slope = fminf(slope, (CEILING / level - start) / (float)(i + 1));
    }
    if (start == 1 && peak <= 1)
        slope = 0;
    float lowest = slope < 0 ? CEILING / peak : 0;
    limiter->hold_seconds =
        slope < 0 || (start < 1 && peak * start > 0.97f * CEILING)
            ? HOLD_SECONDS
            : fmaxf(limiter->hold_seconds - (float)frame_count * frame_seconds, 0);
    for (size_t i = 0; i < frame_count; i++) {
        limiter->gain = fminf(fmaxf(start + slope * (float)(i + 1), lowest), 1);
        for (size_t channel = 0; channel < channels; channel++)
            *samples++ *= limiter->gain * LTI_HEADROOM;
    }
}

void lti_limiter_run(lti_limiter *limiter, float *samples, size_t frame_count, size_t channels,
                     int sample_rate)
{
    for (size_t at = 0; at < frame_count; at += BLOCK_FRAMES)
        run_block(limiter, samples + at * channels,
                  frame_count - at < BLOCK_FRAMES ? frame_count - at : BLOCK_FRAMES, channels,
                  1 / (float)sample_rate);
}
