/* Turns the rules' cues into sounds and sparks. */
#include "view.h"

#define VOLUME 0.5f

bool effects_setup(lt_app *app, void *user)
{
    static const lt_tone_desc tones[] = {
        [CUE_SERVE] = { .wave = LT_WAVE_TRIANGLE, .hz = 440, .end_hz = 660, .seconds = 0.09f },
        [CUE_PADDLE] = { .wave = LT_WAVE_SQUARE, .hz = 440, .seconds = 0.08f },
        [CUE_WALL] = { .wave = LT_WAVE_SQUARE, .hz = 220, .seconds = 0.06f },
        [CUE_POINT] = { .wave = LT_WAVE_SAW, .hz = 330, .end_hz = 110, .seconds = 0.4f },
        [CUE_WIN] = { .wave = LT_WAVE_TRIANGLE, .hz = 523.25f, .seconds = 1.2f },
        [CUE_MENU] = { .wave = LT_WAVE_TRIANGLE, .hz = 660, .seconds = 0.05f },
        [CUE_CHOOSE] = { .wave = LT_WAVE_TRIANGLE, .hz = 660, .end_hz = 990, .seconds = 0.14f },
    };
    static const lt_tone_desc chord[] = {
        { .wave = LT_WAVE_TRIANGLE, .hz = 659.26f, .seconds = 1.2f, .attack_seconds = 0.15f },
        { .wave = LT_WAVE_TRIANGLE, .hz = 783.99f, .seconds = 1.2f, .attack_seconds = 0.3f },
    };
    pong_effects *effects = user;
    for (size_t i = 0; i < sizeof tones / sizeof *tones; i++)
        effects->sounds[i] = lt_sound_create_tone(lt_app_audio(app), &tones[i]);
    for (size_t i = 0; i < sizeof chord / sizeof *chord; i++)
        effects->chord[i] = lt_sound_create_tone(lt_app_audio(app), &chord[i]);
    return true;
}

static void throw_sparks(lt_gfx *gfx, const lt_cue *cue)
{
    lt_burst burst = { .at = cue->at,
                       .count = 14,
                       .speed = 320,
                       .angle = cue->value == LEFT ? 0 : LT_PI,
                       .spread = 2.4f,
                       .life_seconds = 0.4f,
                       .size = 7,
                       .color = side_color(cue->value),
                       .drag = 4,
                       .blend = LT_BLEND_ADD };
    if (cue->id != CUE_PADDLE) { /* a goal bursts back into the court, in the scorer's colour */
        burst.count = 90;
        burst.speed = 900;
        burst.angle += LT_PI;
        burst.life_seconds = 0.9f;
        burst.size = 11;
    }
    lt_particles_emit(gfx, &burst);
}

void effects_cue(lt_app *app, void *user, const lt_cue *cue)
{
    pong_effects *effects = user;
    lt_audio *audio = lt_app_audio(app);
    lt_play_desc play = { 0 };
    if (cue->id == CUE_PADDLE ||
        cue->id == CUE_WALL) { /* heard from where it is, higher when fast */
        play.pan = 0.7f * (2 * cue->at.x / COURT_WIDTH - 1);
        play.pitch = 1 + cue->strength;
    }
    lt_voice voice = lt_audio_play(audio, effects->sounds[cue->id], VOLUME, &play);
    if (cue->id == CUE_WIN) {
        effects->fanfare[0] = voice;
        effects->fanfare[1] = lt_audio_play(audio, effects->chord[0], VOLUME, NULL);
        effects->fanfare[2] = lt_audio_play(audio, effects->chord[1], VOLUME, NULL);
    }
    if (cue->id == CUE_PADDLE || cue->id == CUE_POINT || cue->id == CUE_WIN)
        throw_sparks(lt_app_gfx(app), cue);
}

/* Online, a win may have been a wrong guess. The other sounds are over by the time that is known.
 */
void effects_take_back(lt_app *app, void *user, const lt_cue *cue)
{
    const pong_effects *effects = user;
    for (size_t i = 0; cue->id == CUE_WIN && i < sizeof effects->fanfare / sizeof(lt_voice); i++)
        lt_voice_stop(lt_app_audio(app), effects->fanfare[i], 0.05f);
}
