/* Turns the rules' cues into sounds and particles. */
#include "view.h"

/* A burst with no colour has the tank's. */
static const struct {
    lt_tone_desc tone;
    float volume;
    lt_burst burst;
} effects[CUE_MENU + 1] = {
    [CUE_SHOT] = { { LT_WAVE_NOISE, 2400, 300, .seconds = 0.16f },
                   0.45f,
                   { .count = 7,
                     .speed = 90,
                     .life_seconds = 0.18f,
                     .size = 16,
                     .color = LT_ORANGE } },
    [CUE_BOUNCE] = { { LT_WAVE_TRIANGLE, 1500, 900, .seconds = 0.06f },
                     0.2f,
                     { .count = 6,
                       .speed = 220,
                       .life_seconds = 0.25f,
                       .size = 5,
                       .color = LT_YELLOW } },
    [CUE_CRATE] = { { LT_WAVE_NOISE, 900, 250, .seconds = 0.22f },
                    0.5f,
                    { .count = 26,
                      .speed = 240,
                      .life_seconds = 0.6f,
                      .size = 11,
                      .color = WOOD } },
    [CUE_HIT] = { { LT_WAVE_SQUARE, 200, 80, .seconds = 0.14f },
                  0.45f,
                  { .count = 20, .speed = 300, .life_seconds = 0.4f, .size = 8 } },
    [CUE_WRECK] = { { LT_WAVE_NOISE, 700, 100, .seconds = 0.9f },
                    1,
                    { .count = 110,
                      .speed = 420,
                      .life_seconds = 0.9f,
                      .size = 26,
                      .color = LT_RGB(255, 140, 50) } },
    [CUE_SPAWN] = { { LT_WAVE_SINE, 220, 660, .seconds = 0.25f },
                    0.3f,
                    { .count = 30, .speed = 200, .life_seconds = 0.5f, .size = 7 } },
    [CUE_GIFT] = { { LT_WAVE_TRIANGLE, 600, 1500, .seconds = 0.25f },
                   0.6f,
                   { .count = 30,
                     .speed = 260,
                     .life_seconds = 0.5f,
                     .size = 8,
                     .color = LT_WHITE } },
    [CUE_WIN] = { { LT_WAVE_TRIANGLE, 392, 784, .seconds = 1.4f },
                  0.8f,
                  { .count = 400, .speed = 1400, .life_seconds = 2.5f, .size = 12 } },
    [CUE_MENU] = { { LT_WAVE_TRIANGLE, 660, .seconds = 0.05f }, 0.5f, { .count = 0 } },
};

void effects_load(lt_app *app, outside *out)
{
    for (int cue = 0; cue <= CUE_MENU; cue++)
        out->sounds[cue] = lt_sound_create_tone(lt_app_audio(app), &effects[cue].tone);
}

void effects_play(lt_app *app, const outside *out, const lt_cue *cue)
{
    lt_play_desc play = { .pan = cue->id == CUE_MENU ? 0 : 1.4f * cue->at.x / WIDTH - 0.7f,
                          .pitch = 0.94f + 0.04f * (float)cue->value };
    lt_audio_play(lt_app_audio(app), out->sounds[cue->id], effects[cue->id].volume, &play);
    lt_burst burst = effects[cue->id].burst;
    burst.at = cue->at;
    burst.drag = 4;
    burst.blend = cue->id == CUE_CRATE ? LT_BLEND_NORMAL : LT_BLEND_ADD;
    burst.color = burst.color ? burst.color : tank_color(cue->value);
    lt_particles_emit(lt_app_gfx(app), &burst);
    if (cue->id == CUE_WRECK) /* a scorch mark */
        lt_particles_emit(lt_app_gfx(app),
                          &(lt_burst){ cue->at, 8, .life_seconds = 20, .size = 50, .end_size = 50,
                                       .color = LT_RGBA(0, 0, 0, 90), .radius = 14,
                                       .group = TRACKS });
}

/* Tracks follow from the state alone, so they need no cue. */
void effects_leave_tracks(lt_app *app, outside *out)
{
    const world *w = lt_sim_state(lt_app_sim(app));
    int64_t tick = lt_sim_ticks(lt_app_sim(app));
    for (int i = 0; i < 2 * TANKS && tick / 3 != out->tracked_tick / 3; i++) {
        const tank *t = &w->tanks[i / 2];
        lt_vec2 at = lt_add2(t->at, lt_rotate2((lt_vec2){ -8, i % 2 ? 11.0f : -11.0f }, t->hull));
        if (is_alive(t) && lt_length2(t->speed) > 30 &&
            lt_sim_scene(lt_app_sim(app), 0) != SCENE_PAUSE)
            lt_particles_emit(lt_app_gfx(app),
                              &(lt_burst){ at, 1, .life_seconds = 4, .size = 10, .end_size = 8,
                                           .color = LT_RGBA(0, 0, 0, 120), .group = TRACKS });
    }
    out->tracked_tick = tick;
}
