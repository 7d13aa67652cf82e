/* Brinco, a platformer that plays Tiled maps. Start with rules.c and player.c, which are the game;
 * load.c turns a map into a level, and view.c draws it. This file joins them to the runtime. */
#include "view.h"

#define EFFECT_VOLUME 0.45f
#define MUSIC_VOLUME 0.25f

static const lt_action actions[] = {
    { .id = ACTION_JUMP, .name = "Jump", .controls = { LT_KEY_SPACE, LT_KEY_Z, LT_PAD_SOUTH } },
};

static const lt_flag flags[] = {
    { .name = "level", .help = "play this Tiled map instead", .type = LT_FLAG_TEXT },
    { .name = "demo", .help = "let the game play itself" },
};

static bool setup(lt_app *app, void *user)
{
    resources *r = user;
    r->hero = lt_aseprite_load("assets/platformer/hero.json");
    if (!r->hero || !load_campaign(app, r))
        return false;
    r->hero_image = lt_assets_image(lt_app_assets(app), r->hero->image_path);
    r->sprites = lt_assets_image(lt_app_assets(app), "assets/platformer/sprites.png");
    return make_sounds(lt_app_audio(app), r);
}

static void handle_cue(lt_app *app, void *user, const lt_cue *cue)
{
    const resources *r = user;
    lt_audio_play(lt_app_audio(app), r->sounds[cue->id], EFFECT_VOLUME, NULL);
    show_cue(lt_app_gfx(app), cue);
    if (cue->id == CUE_CLEAR && lt_app_option(app, "demo") != 0)
        lt_log(LT_LOG_INFO, "The demo finished level %d.", (int)cue->value + 1);
}

/* Music is said, not started, so it is right after a pause, a death or a rewind. */
static void choose_music(lt_app *app, const resources *r)
{
    const world *w = lt_sim_state(lt_app_sim(app));
    int scene = lt_sim_scene(lt_app_sim(app), 0);
    bool plays = scene <= SCENE_PAUSE && w->phase == PHASE_RUNNING;
    lt_audio_set_music(lt_app_audio(app), plays ? r->music[w->level] : (lt_sound){ 0 },
                       scene == SCENE_PLAY ? MUSIC_VOLUME : MUSIC_VOLUME / 3,
                       &(lt_music_desc){ .fade_seconds = 0.2f });
}

static void begin_frame(lt_app *app, void *user)
{
    resources *r = user;
    refresh_campaign(app, r);
    lt_aseprite_refresh(r->hero, lt_app_assets(app));
    choose_music(app, r);
}

static void cleanup(lt_app *app, void *user)
{
    resources *r = user;
    (void)app;
    free_campaign(r);
    lt_aseprite_destroy(r->hero);
}

int main(int argc, char **argv)
{
    static const lt_draw_fn screens[SCENE_COUNT] = {
        [SCENE_TITLE] = draw_title,      [SCENE_PLAY] = draw_play,  [SCENE_PAUSE] = draw_pause,
        [SCENE_GAME_OVER] = draw_ending, [SCENE_WIN] = draw_ending,
    };
    lt_scene scenes[SCENE_COUNT];
    for (int i = 0; i < SCENE_COUNT; i++) {
        scenes[i] = rule_scenes[i];
        scenes[i].draw = screens[i];
    }
    resources r = { 0 };
    lt_game game = { .title = "Brinco",
                     .state_size = sizeof(world),
                     .update = follow_edits,
                     .draw = draw_world,
                     .scenes = scenes,
                     .scene_count = SCENE_COUNT,
                     .actions = actions,
                     .action_count = sizeof actions / sizeof *actions,
                     .flags = flags,
                     .flag_count = sizeof flags / sizeof *flags,
                     .user = &r,
                     .setup = setup,
                     .cue = handle_cue,
                     .frame = begin_frame,
                     .cleanup = cleanup,
                     .name = "platformer",
                     .size = { SCREEN_WIDTH, SCREEN_HEIGHT },
                     .background = LT_RGB(110, 170, 230), /* for a map that has no sky */
                     .pixel_art = true,
                     .ups = TICKS_PER_SECOND };
    return lt_run(&game, argc, argv);
}
