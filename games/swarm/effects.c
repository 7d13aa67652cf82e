/* Turns the rules' cues into sounds and sparks, and their state into music. */
#include "view.h"

static const struct {
    float volume;
    float wobble; /* of the pitch, so that a run of one sound does not drone */
    int voices;
} mix[SOUND_CUES] = {
    [CUE_SHOT] = { 0.1f, 0.05f, 2 }, [CUE_ENEMY_SHOT] = { 0.16f, 0.1f, 3 },
    [CUE_HIT] = { 0.18f, 0.15f, 2 }, [CUE_KILL] = { 0.26f, 0.2f, 4 },
    [CUE_CRASH] = { 0.6f, 0, 1 },    [CUE_BOMB] = { 0.55f, 0, 1 },
    [CUE_PICKUP] = { 0.35f, 0, 2 },  [CUE_WAVE] = { 0.35f, 0, 1 },
    [CUE_OVER] = { 0.45f, 0, 1 },    [CUE_MENU] = { 0.3f, 0, 2 },
    [CUE_CHOOSE] = { 0.35f, 0, 2 },
};

static void play_sound(swarm_game *game, const lt_cue *cue)
{
    float wobble = mix[cue->id].wobble;
    lt_play_desc play = { .pitch = 1 + lt_random_float(&game->variety, -wobble, wobble),
                          .max_voices = mix[cue->id].voices };
    if (cue->id != CUE_MENU && cue->id != CUE_CHOOSE) { /* heard from where it is on the screen */
        lt_vec2 at = lt_camera_to_screen(&game_state(game)->world.camera, SCREEN, cue->at);
        play.pan = 0.8f * lt_clamp(2 * at.x / SCREEN_WIDTH - 1, -1, 1);
    }
    if (cue->id == CUE_KILL && cue->value == BRUTE)
        play.pitch *= 0.6f;
    lt_audio_play(lt_app_audio(game->app), game->sounds[cue->id], mix[cue->id].volume, &play);
}

static void throw_sparks(lt_gfx *gfx, const lt_cue *cue)
{
    static const lt_burst bursts[CUE_THRUST + 1] = {
        [CUE_HIT] = { .count = 5, .speed = 120, .life_seconds = 0.25f, .size = 4 },
        [CUE_KILL] = { .count = 22, .speed = 190, .life_seconds = 0.7f, .size = 6 },
        [CUE_CRASH] = { .count = 260, .speed = 480, .life_seconds = 1.6f, .size = 9 },
        [CUE_BOMB] = { .count = 160, .speed = 640, .life_seconds = 0.8f, .size = 7 },
        [CUE_PICKUP] = { .count = 30, .speed = 130, .life_seconds = 0.6f, .size = 5 },
        [CUE_THRUST] = { .count = 2,
                         .speed = 110,
                         .spread = 0.6f,
                         .life_seconds = 0.4f,
                         .size = 6 },
    };
    lt_burst burst = bursts[cue->id];
    if (burst.count == 0)
        return;
    burst.at = cue->at;
    burst.angle = cue->strength;
    burst.color = cue->id == CUE_PICKUP ? ACCENT_COLOR : craft_color(cue->value);
    burst.drag = 3;
    burst.blend = LT_BLEND_ADD;
    lt_particles_emit(gfx, &burst);
}

void effects_cue(swarm_game *game, const lt_cue *cue)
{
    if (cue->id < SOUND_CUES)
        play_sound(game, cue);
    if (cue->id <= CUE_THRUST)
        throw_sparks(lt_app_gfx(game->app), cue);
}

/* Music is worked out from the state in every frame, so it follows a rewind too. */
void effects_frame(swarm_game *game)
{
    const swarm_world *world = &game_state(game)->world;
    bool fighting = !world->silent && world->ship.lives > 0;
    lt_sound track = fighting ? game->battle_music : game->title_music;
    lt_audio_set_music(
        lt_app_audio(game->app), top_scene(game) == SCENE_LOADING ? (lt_sound){ 0 } : track,
        top_scene(game) == SCENE_PAUSE ? 0.2f : 0.5f, &(lt_music_desc){ .fade_seconds = 0.8f });
}
