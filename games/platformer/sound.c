/* Every sound is made at start-up: blips by the runtime's tone generator, and tunes from notes. */
#include "view.h"

#include <string.h>

enum {
    SAMPLE_RATE = 22050
};

/* A character is a beat: CDEFGAB is an octave and cdefgab the next, '-' holds and '.' rests. */
typedef struct tune {
    const char *melody, *bass; /* the bass repeats, two octaves down */
    float beat_seconds;
} tune;

static const lt_tone_desc blips[CUE_COUNT] = {
    [CUE_JUMP] = { .wave = LT_WAVE_SQUARE, .hz = 260, .end_hz = 620, .seconds = 0.14f },
    [CUE_LAND] = { .wave = LT_WAVE_NOISE, .hz = 500, .end_hz = 200, .seconds = 0.05f },
    [CUE_BUMP] = { .wave = LT_WAVE_TRIANGLE, .hz = 190, .end_hz = 90, .seconds = 0.12f },
    [CUE_STOMP] = { .wave = LT_WAVE_SAW, .hz = 420, .end_hz = 80, .seconds = 0.16f },
    [CUE_HURRY] = { .wave = LT_WAVE_SQUARE, .hz = 990, .seconds = 0.05f },
    [CUE_TALLY] = { .wave = LT_WAVE_TRIANGLE, .hz = 1320, .seconds = 0.04f },
    [CUE_MENU] = { .wave = LT_WAVE_TRIANGLE, .hz = 520, .end_hz = 780, .seconds = 0.1f },
};

static const tune jingles[CUE_COUNT] = {
    [CUE_COIN] = { "egb--", ".", 0.04f },
    [CUE_EXTRA_LIFE] = { "cdfacdfa--", ".", 0.06f },
    [CUE_DIE] = { "edcAFD---", "A-----D--", 0.1f },
    [CUE_CLEAR] = { "GcdeG.eg-a-g---", "c---e---f-d-c--", 0.1f },
    [CUE_GAME_OVER] = { "e-d-c-B-A-----", "A---F---A-----", 0.16f },
    [CUE_WIN] = { "c.ceg-e-f.fa-gfed-g-c-----", "c---c---f---f---g---c-----", 0.12f },
};

static const tune songs[MAX_LEVELS] = {
    { "e.g.edc.d.e.G---A.c.fed.c.A.G---e.g.age.f.e.d---A.c.d.edc.G.c---",
      "c.g.c.g.G.d.G.d.F.c.F.c.G.d.G.B.", 0.17f },
    { "A--ce-d-c-B-A---F--Ac-B-G-B-d---A--ce-a-g-e-d---f-e-d-B-A-------",
      "A.e.A.e.A.e.A.e.F.c.F.c.G.d.G.d.", 0.19f },
};

static float pitch_hz(char note)
{
    static const int semitones_from_a[] = { 0, 2, -9, -7, -5, -4, -2 };
    bool is_high = note >= 'a';
    int semitones = semitones_from_a[note - (is_high ? 'a' : 'A')] + (is_high ? 12 : 0);
    return 440 * powf(2, (float)semitones / 12);
}

/* A plucked note: a few odd harmonics, which die away. */
static void add_note(float *samples, size_t count, float hz)
{
    for (size_t i = 0; i < count; i++) {
        float seconds = (float)i / SAMPLE_RATE, angle = 2 * LT_PI * fmodf(hz * seconds, 1);
        float loudness = fminf(seconds * 400, 1) * (1 - (float)i / (float)count);
        samples[i] += 0.3f * loudness * (sinf(angle) + sinf(3 * angle) / 4 + sinf(5 * angle) / 10);
    }
}

static void add_part(float *samples, size_t beats, size_t beat, const char *notes, float octave)
{
    size_t length = strlen(notes);
    for (size_t at = 0, held; at < beats; at += held) {
        char note = notes[at % length];
        for (held = 1; at + held < beats && notes[(at + held) % length] == '-';)
            held++;
        if (note != '.' && note != '-')
            add_note(samples + at * beat, held * beat, pitch_hz(note) * octave);
    }
}

static lt_sound make_tune(lt_audio *audio, const tune *t)
{
    size_t beats = strlen(t->melody), beat = (size_t)(t->beat_seconds * SAMPLE_RATE);
    float *samples = lt_alloc(beats * beat, sizeof *samples);
    if (!samples)
        return (lt_sound){ 0 };
    add_part(samples, beats, beat, t->melody, 1);
    add_part(samples, beats, beat, t->bass, 0.25f);
    lt_sound sound = lt_sound_create(audio, samples, beats * beat, 1, SAMPLE_RATE);
    lt_free(samples);
    return sound;
}

bool make_sounds(lt_audio *audio, resources *r)
{
    for (int i = 0; i < CUE_COUNT; i++) {
        r->sounds[i] = jingles[i].melody ? make_tune(audio, &jingles[i])
                                         : lt_sound_create_tone(audio, &blips[i]);
        if (!r->sounds[i].id)
            return false;
    }
    for (int i = 0; i < MAX_LEVELS; i++) {
        r->music[i] = make_tune(audio, &songs[i]);
        if (!r->music[i].id)
            return false;
    }
    return true;
}
