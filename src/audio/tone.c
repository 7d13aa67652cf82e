#include "audio/mixer.h"

#include <latido/math.h>

#define PEAK 0.5f
#define MAX_HZ 20000.0f

enum {
    SAMPLE_RATE = 48000
};

typedef struct oscillator {
    float phase; /* in cycles, from 0 to 1 */
    float noise;
    lt_random random;
} oscillator;

/* What rounds off a jump from -1 to 1 at phase 0 over two samples. A sharp one would alias into
 * whistles that are out of tune. */
static float rounding(float phase, float step)
{
    float after = 1 - phase / step, before = 1 - (1 - phase) / step;
    return after > 0 ? -after * after : before > 0 ? before * before : 0;
}

static float next_sample(oscillator *state, lt_wave wave, float step)
{
    float phase = state->phase, opposite = fmodf(phase + 0.5f, 1);
    state->phase = fmodf(phase + step, 1);
    switch (wave) {
    case LT_WAVE_SQUARE:
        return (phase < 0.5f ? 1.0f : -1.0f) + rounding(phase, step) - rounding(opposite, step);
    case LT_WAVE_TRIANGLE:
        return 1 - 4 * fabsf(fmodf(phase + 0.25f, 1) - 0.5f);
    case LT_WAVE_SAW:
        return 2 * phase - 1 - rounding(phase, step);
    case LT_WAVE_NOISE:
        if ((phase < 0.5f) != (state->phase < 0.5f))
            state->noise = lt_random_float(&state->random, -1, 1);
        return state->noise;
    default:
        return lt_sin(2 * LT_PI * phase);
    }
}

static float envelope(const lt_tone_desc *tone, float seconds)
{
    /* However long the hold, the end takes a moment, so as not to click. */
    float decay = fmaxf(tone->seconds - tone->attack_seconds - tone->hold_seconds, 0.002f);
    float rise = fminf(seconds / tone->attack_seconds, 1);
    float fall = lt_clamp((tone->seconds - seconds) / decay, 0, 1);
    return rise * fall * fall;
}

static bool check(const char *name, float value, float most)
{
    return (value >= 0 && value <= most) ||
           lt_fail("a tone's %s is %g, not from 0 to %g", name, (double)value, (double)most);
}

static bool fill_in_defaults(lt_tone_desc *tone)
{
    tone->hz = tone->hz == 0 ? 440 : tone->hz;
    tone->end_hz = tone->end_hz == 0 ? tone->hz : tone->end_hz;
    tone->seconds = tone->seconds == 0 ? 0.1f : tone->seconds;
    tone->attack_seconds = tone->attack_seconds == 0 ? 0.002f : tone->attack_seconds;
    return ((unsigned)tone->wave <= LT_WAVE_NOISE || lt_fail("there is no such wave")) &&
           check("hz", tone->hz, MAX_HZ) && check("end_hz", tone->end_hz, MAX_HZ) &&
           check("seconds", tone->seconds, LT_MAX_SOUND_SECONDS) &&
           check("attack_seconds", tone->attack_seconds, LT_MAX_SOUND_SECONDS) &&
           check("hold_seconds", tone->hold_seconds, LT_MAX_SOUND_SECONDS);
}

lt_sound lt_sound_create_tone(lt_audio *audio, const lt_tone_desc *desc)
{
    lt_tone_desc tone = desc ? *desc : (lt_tone_desc){ 0 };
    lti_clip clip;
    if (!fill_in_defaults(&tone) ||
        !lti_clip_allocate(&clip, (size_t)roundf(tone.seconds * SAMPLE_RATE), 1, SAMPLE_RATE))
        return (lt_sound){ 0 };
    oscillator state = { .random = lt_random_seed(1) };
    state.noise = lt_random_float(&state.random, -1, 1);
    for (size_t i = 0; i < clip.frame_count; i++) {
        float seconds = (float)i / SAMPLE_RATE;
        float step = lt_lerp(tone.hz, tone.end_hz, seconds / tone.seconds) / SAMPLE_RATE;
        clip.samples[i] = PEAK * envelope(&tone, seconds) * next_sample(&state, tone.wave, step);
    }
    return lti_sound_adopt(audio, &clip);
}
