/* All of Swarm that is outside the rules: what it looks and sounds like, and what it saves. */
#ifndef SWARM_VIEW_H
#define SWARM_VIEW_H

#include "rules.h"

#include <latido/latido.h>

#define SPACE_COLOR LT_RGB(6, 7, 20)
#define ACCENT_COLOR LT_RGB(255, 210, 90)
#define TEXT_COLOR LT_RGB(232, 238, 255)
#define DIM_COLOR LT_RGB(145, 155, 195)
#define SHOT_COLOR LT_RGB(255, 70, 60)
#define SLIDER_STEP 12.0f /* the width of one step of a volume */

/* The crafts' sheets come first, numbered as in level.h. */
enum {
    IMAGE_BLAST = CRAFT_COUNT,
    IMAGE_PICKUPS,
    IMAGE_GLOW,
    IMAGE_NEBULA,
    IMAGE_LOGO,
    IMAGE_COUNT
};

enum {
    VOLUME_STEPS = 10
};

typedef struct swarm_lens {
    lt_shader bloom, shock;
    lt_image canvases[2];
} swarm_lens;

/* The game's user data. */
typedef struct swarm_game {
    swarm_scratch scratch; /* first, because the rules know the user pointer as this */
    swarm_level level;
    lt_app *app;

    lt_image images[IMAGE_COUNT];
    swarm_lens lens;
    lt_sound sounds[SOUND_CUES];
    lt_sound title_music, battle_music;
    bool loading;
    float specks;      /* how many distant enemies this machine has time to draw */
    lt_random variety; /* for the pitch of sounds: the rules' generator is not for the view */

    uint8_t settings[SETTING_COUNT];
    int32_t saved_score;
    int awaited_action; /* the one being rebound, or 0 */
} swarm_game;

static inline lt_color craft_color(int craft)
{
    static const lt_color colors[CRAFT_COUNT] = {
        [SHIP] = LT_RGB(90, 210, 255),   [DRONE] = LT_RGB(255, 80, 150),
        [DART] = LT_RGB(255, 180, 60),   [GUNNER] = LT_RGB(70, 230, 160),
        [BRUTE] = LT_RGB(160, 110, 255),
    };
    return colors[craft];
}

static inline const swarm_state *game_state(const swarm_game *game)
{
    return lt_sim_state(lt_app_sim(game->app));
}

static inline int top_scene(const swarm_game *game)
{
    return lt_sim_scene(lt_app_sim(game->app), 0);
}

/* game.c. `user` starts zeroed, and must outlive the run. */
lt_game swarm_describe(swarm_game *user);

/* media.c */
bool media_load(swarm_game *game);
void media_frame(swarm_game *game);

/* effects.c */
void effects_cue(swarm_game *game, const lt_cue *cue);
void effects_frame(swarm_game *game);

/* settings.c */
bool settings_load(swarm_game *game);
void settings_cue(swarm_game *game, const lt_cue *cue);
void settings_frame(swarm_game *game);
void save_high_score(swarm_game *game, int32_t score);

/* bindings.c */
void bindings_cue(swarm_game *game, const lt_cue *cue);
void bindings_frame(swarm_game *game);

/* arena.c */
void arena_draw(const swarm_world *before, const swarm_world *now, lt_frame *frame);
lt_rect pickup_source(int kind, int64_t ticks);

/* lens.c. What is drawn between the second and the third, in the world, blooms on the screen. */
bool lens_load(swarm_game *game);
bool bloom_begin(lt_frame *frame, lt_camera camera);
void bloom_end(lt_frame *frame);
void shock_wave_draw(const swarm_world *before, const swarm_world *now, lt_frame *frame);

/* hud.c */
void hud_draw(const swarm_state *swarm, lt_frame *frame);

/* screens.c */
lt_rect slider_box(int line);
void loading_draw(const void *before, const void *now, lt_frame *frame);
void title_draw(const void *before, const void *now, lt_frame *frame);
void play_draw(const void *before, const void *now, lt_frame *frame);
void pause_draw(const void *before, const void *now, lt_frame *frame);
void over_draw(const void *before, const void *now, lt_frame *frame);
void options_draw(const void *before, const void *now, lt_frame *frame);
void controls_draw(const void *before, const void *now, lt_frame *frame);

#endif
