/* Turns the rules' cues into sounds, heard from where the archer stands. */
#include "view.h"

#define VOLUME 0.7f
#define HALF_VOLUME_DISTANCE 18.0f

void sounds_create(meadow_view *view, lt_audio *audio)
{
    static const lt_tone_desc tones[CUE_COUNT] = {
        [CUE_DRAW] = { LT_WAVE_NOISE, 120, 420, 0.7f, .attack_seconds = 0.45f },
        [CUE_LOOSE] = { LT_WAVE_TRIANGLE, 240, 90, .seconds = 0.22f },
        [CUE_THUD] = { LT_WAVE_NOISE, 400, 100, .seconds = 0.12f },
        [CUE_SPLASH] = { LT_WAVE_NOISE, 5000, 900, .seconds = 0.4f },
        [CUE_BODY] = { LT_WAVE_SINE, 190, 80, .seconds = 0.16f },
        [CUE_KNEE] = { LT_WAVE_TRIANGLE, 520, 260, .seconds = 0.3f },
        [CUE_HEAD] = { LT_WAVE_TRIANGLE, 660, 1320, .seconds = 0.45f },
    };
    for (int i = 0; i < CUE_COUNT; i++)
        view->sounds[i] = lt_sound_create_tone(audio, &tones[i]);
}

void sounds_cue(lt_app *app, void *user, const lt_cue *cue)
{
    const meadow_view *view = user;
    const meadow_archer *archer = &((const meadow_state *)lt_sim_state(lt_app_sim(app)))->archer;
    lt_vec2 way = lt_sub2(cue->at, (lt_vec2){ archer->feet.x, archer->feet.z });
    lt_play_desc play = { .pan = lt_dot2(lt_normalize2(way), lt_direction2(archer->look.x)) };
    float volume = VOLUME / (1 + lt_length2(way) / HALF_VOLUME_DISTANCE);
    lt_audio_play(lt_app_audio(app), view->sounds[cue->id], volume, &play);
}
