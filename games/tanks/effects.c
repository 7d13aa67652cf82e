/* Turns the rules' cues into sounds and particles. */
#include "view.h"

/* Sparks with no colour have the tank's. */
static const struct effect {
    lt_wave wave;
    float hz, end_hz, seconds, volume;
    int sparks;
    float speed, life, size;
    lt_color color;
} effects[CUE_MENU + 1] = {
    [CUE_SHOT] = { LT_WAVE_NOISE, 2400, 300, 0.16f, 0.45f, 7, 90, 0.18f, 16, LT_ORANGE },
    [CUE_BOUNCE] = { LT_WAVE_TRIANGLE, 1500, 900, 0.06f, 0.2f, 6, 220, 0.25f, 5, LT_YELLOW },
    [CUE_CRATE] = { LT_WAVE_NOISE, 900, 250, 0.22f, 0.5f, 26, 240, 0.6f, 11, WOOD },
    [CUE_HIT] = { LT_WAVE_SQUARE, 200, 80, 0.14f, 0.45f, 20, 300, 0.4f, 8, 0 },
    [CUE_WRECK] = { LT_WAVE_NOISE, 700, 100, 0.9f, 1, 110, 420, 0.9f, 26, LT_RGB(255, 120, 40) },
    [CUE_SPAWN] = { LT_WAVE_SINE, 220, 660, 0.25f, 0.3f, 30, 200, 0.5f, 7, 0 },
    [CUE_GIFT] = { LT_WAVE_TRIANGLE, 600, 1500, 0.25f, 0.6f, 30, 260, 0.5f, 8, LT_WHITE },
    [CUE_WIN] = { LT_WAVE_TRIANGLE, 392, 784, 1.4f, 0.8f, 400, 1400, 2.5f, 12, 0 },
    [CUE_MENU] = { LT_WAVE_TRIANGLE, 660, 660, 0.05f, 0.5f, 0, 0, 0, 0, 0 },
};

void effects_load(lt_app *app, outside *out)
{
    for (const struct effect *e = effects; e <= &effects[CUE_MENU]; e++) {
        lt_tone_desc tone = { e->wave, e->hz, e->end_hz, .seconds = e->seconds };
        out->sounds[e - effects] = lt_sound_create_tone(lt_app_audio(app), &tone);
    }
}

static void stain(lt_app *app, lt_vec2 at, int count, float size, float seconds)
{
    lt_burst marks = { at,
                       count,
                       .life_seconds = seconds,
                       .size = size,
                       .end_size = size,
                       .color = LT_RGBA(0, 0, 0, 80),
                       .radius = size / 9,
                       .group = TRACKS };
    lt_particles_emit(lt_app_gfx(app), &marks);
}

void effects_play(lt_app *app, const outside *out, const lt_cue *cue)
{
    const struct effect *e = &effects[cue->id];
    lt_play_desc play = { .pan = cue->id == CUE_MENU ? 0 : 1.4f * cue->at.x / WIDTH - 0.7f,
                          .pitch = 0.94f + 0.04f * (float)cue->value };
    lt_audio_play(lt_app_audio(app), out->sounds[cue->id], e->volume, &play);
    lt_burst burst = { cue->at, e->sparks, e->speed, .life_seconds = e->life, .size = e->size };
    burst.color = e->color ? e->color : tank_color(cue->value);
    burst.drag = 4;
    burst.blend = cue->id == CUE_CRATE ? LT_BLEND_NORMAL : LT_BLEND_ADD;
    lt_particles_emit(lt_app_gfx(app), &burst);
    if (cue->id == CUE_WRECK)
        stain(app, cue->at, 5, 64, 20);
}

/* Tracks follow from the state alone, so they need no cue. */
void effects_leave_tracks(lt_app *app, outside *out)
{
    const world *w = lt_sim_state(lt_app_sim(app));
    bool paused = lt_sim_scene(lt_app_sim(app), 0) == SCENE_PAUSE;
    int64_t tick = lt_sim_ticks(lt_app_sim(app));
    for (int i = 0; i < 2 * TANKS && tick / 3 != out->tracked_tick / 3; i++) {
        const tank *t = &w->tanks[i / 2];
        lt_vec2 at = lt_add2(t->at, lt_rotate2((lt_vec2){ -8, i % 2 ? 11.0f : -11.0f }, t->hull));
        if (is_alive(t) && lt_length2(t->speed) > 30 && !paused)
            stain(app, at, 1, 10, 4);
    }
    out->tracked_tick = tick;
}
