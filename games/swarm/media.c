/* Loads the game's files: masks at once, since the rules need them, and the rest meanwhile. */
#include "view.h"

#define FOLDER "assets/swarm/"

static const char *const image_paths[IMAGE_COUNT] = {
    [SHIP] = FOLDER "ship.png",
    [DRONE] = FOLDER "drone.png",
    [DART] = FOLDER "dart.png",
    [GUNNER] = FOLDER "gunner.png",
    [BRUTE] = FOLDER "brute.png",
    [IMAGE_BLAST] = FOLDER "blast.png",
    [IMAGE_PICKUPS] = FOLDER "pickups.png",
    [IMAGE_GLOW] = FOLDER "glow.png",
    [IMAGE_NEBULA] = FOLDER "nebula.png",
    [IMAGE_LOGO] = FOLDER "logo.png",
};

static const char *const sound_paths[SOUND_CUES] = {
    [CUE_SHOT] = FOLDER "shot.wav",     [CUE_ENEMY_SHOT] = FOLDER "enemy-shot.wav",
    [CUE_HIT] = FOLDER "hit.wav",       [CUE_KILL] = FOLDER "kill.ogg",
    [CUE_CRASH] = FOLDER "crash.ogg",   [CUE_BOMB] = FOLDER "bomb.ogg",
    [CUE_PICKUP] = FOLDER "pickup.ogg", [CUE_WAVE] = FOLDER "wave.ogg",
    [CUE_OVER] = FOLDER "over.ogg",     [CUE_MENU] = FOLDER "menu.wav",
    [CUE_CHOOSE] = FOLDER "choose.wav",
};

static bool load_masks(swarm_level *level, int craft)
{
    int width = 0, height = 0;
    char *path = lt_asset_path(image_paths[craft]);
    uint8_t *pixels = path ? lt_pixels_read(path, &width, &height) : NULL;
    bool ok = pixels && (level_add_craft(level, craft, pixels, width, height) ||
                         lt_fail("%s: %s", path, lt_error()));
    lt_free(pixels);
    lt_free(path);
    return ok;
}

bool media_load(swarm_game *game)
{
    level_init(&game->level);
    for (int craft = 0; craft < CRAFT_COUNT; craft++) {
        if (!load_masks(&game->level, craft))
            return false;
    }

    lt_assets *assets = lt_app_assets(game->app);
    for (int i = 0; i < IMAGE_COUNT; i++)
        game->images[i] = lt_assets_image(assets, image_paths[i]);
    for (int i = 0; i < SOUND_CUES; i++)
        game->sounds[i] = lt_assets_sound(assets, sound_paths[i]);
    game->title_music = lt_assets_music(assets, FOLDER "title.ogg");
    game->battle_music = lt_assets_music(assets, FOLDER "battle.ogg");

    /* Frames go on in a pause, and draw the first scene: the loading screen. */
    game->loading = true;
    lt_loop_set_paused(lt_app_loop(game->app), true);
    return lt_app_set_level(game->app, &game->level, game->level.hash);
}

void media_frame(swarm_game *game)
{
    lt_progress progress = lt_assets_progress(lt_app_assets(game->app));
    if (game->loading && progress.done == progress.total) {
        game->loading = false;
        lt_loop_set_paused(lt_app_loop(game->app), false);
    }
}
