/* Joins the rules (rules.h) to all that is outside them (view.h). */
#include "view.h"

static const lt_scene scenes[SCENE_COUNT] = {
    [SCENE_LOADING] = { .update = loading_update, .draw = loading_draw },
    [SCENE_TITLE] = { .enter = title_enter, .update = title_update, .draw = title_draw },
    [SCENE_PLAY] = { .enter = play_enter, .update = play_update, .draw = play_draw },
    [SCENE_PAUSE] = { .update = pause_update, .draw = pause_draw, .see_through = true },
    [SCENE_OVER] = { .update = over_update, .draw = over_draw, .see_through = true },
    [SCENE_OPTIONS] = { .update = options_update, .draw = options_draw, .see_through = true },
    [SCENE_CONTROLS] = { .update = controls_update, .draw = controls_draw, .see_through = true },
};

/* The menus use the built-in actions. */
static const lt_action actions[] = {
    { ACTION_UP, "Move up", .controls = { LT_KEY_W, LT_PAD_LEFT_STICK_UP, LT_PAD_UP } },
    { ACTION_DOWN, "Move down", .controls = { LT_KEY_S, LT_PAD_LEFT_STICK_DOWN, LT_PAD_DOWN } },
    { ACTION_LEFT, "Move left", .controls = { LT_KEY_A, LT_PAD_LEFT_STICK_LEFT, LT_PAD_LEFT } },
    { ACTION_RIGHT, "Move right", .controls = { LT_KEY_D, LT_PAD_LEFT_STICK_RIGHT, LT_PAD_RIGHT } },
    { ACTION_AIM_UP, "Shoot up", .controls = { LT_KEY_UP, LT_PAD_RIGHT_STICK_UP } },
    { ACTION_AIM_DOWN, "Shoot down", .controls = { LT_KEY_DOWN, LT_PAD_RIGHT_STICK_DOWN } },
    { ACTION_AIM_LEFT, "Shoot left", .controls = { LT_KEY_LEFT, LT_PAD_RIGHT_STICK_LEFT } },
    { ACTION_AIM_RIGHT, "Shoot right", .controls = { LT_KEY_RIGHT, LT_PAD_RIGHT_STICK_RIGHT } },
    { ACTION_FIRE, "Fire", .controls = { LT_MOUSE_LEFT, LT_KEY_SPACE, LT_PAD_RIGHT_TRIGGER } },
    { ACTION_BOMB, "Bomb", .controls = { LT_KEY_E, LT_MOUSE_RIGHT, LT_PAD_LEFT_TRIGGER } },
    { ACTION_OVERVIEW, "Whole arena", .controls = { LT_KEY_TAB, LT_PAD_NORTH } },
    { ACTION_CLICK, "Click", .controls = { LT_MOUSE_LEFT } },
};

static const lt_flag flags[] = {
    { .name = "enemies",
      .help = "keep this many enemies alive, in an arena that grows with them",
      .type = LT_FLAG_INTEGER,
      .min = MIN_CROWD,
      .max = MAX_ENEMIES },
    { .name = "demo", .help = "the computer plays" },
};

static bool setup(lt_app *app, void *user)
{
    swarm_game *game = user;
    game->app = app;
    uint32_t crowd = crowd_size(lt_app_option(app, "enemies"));
    return lt_app_set_state_size(app, swarm_state_size(crowd)) &&
           scratch_init(&game->scratch, crowd) && media_load(game) && lens_load(game) &&
           settings_load(game);
}

static void on_cue(lt_app *app, void *user, const lt_cue *cue)
{
    effects_cue(user, cue);
    if (!cue->replayed && lt_app_option(app, "demo") == 0) {
        settings_cue(user, cue);
        bindings_cue(user, cue);
    }
}

static void on_frame(lt_app *app, void *user)
{
    (void)app;
    media_frame(user);
    effects_frame(user);
    settings_frame(user);
    bindings_frame(user);
}

static void cleanup(lt_app *app, void *user)
{
    swarm_game *game = user;
    if (lt_app_sim(app)) {
        const swarm_state *swarm = game_state(game);
        save_high_score(game, swarm->high_score); /* the window may be closed in mid-fight */
        lt_log(LT_LOG_INFO, "Score: %d, best: %d, enemies alive: %u, arena: %.0f",
               swarm->world.silent ? 0 : swarm->world.score, swarm->high_score, swarm->world.alive,
               (double)swarm->world.side);
    }
    level_free(&game->level);
    scratch_free(&game->scratch);
}

lt_game swarm_describe(swarm_game *user)
{
    return (lt_game){
        .title = SWARM_NAME,
        .start = swarm_start,
        .scenes = scenes,
        .scene_count = SCENE_COUNT,
        .actions = actions,
        .action_count = sizeof actions / sizeof *actions,
        .flags = flags,
        .flag_count = sizeof flags / sizeof *flags,
        .user = user,
        .setup = setup,
        .cue = on_cue,
        .frame = on_frame,
        .cleanup = cleanup,
        .version = SWARM_VERSION,
        .size = SCREEN,
        .background = SPACE_COLOR,
        .pause_when_hidden = true,
        .renderer = LT_RENDERER_OPENGL,
        .opengl_optional = true,
    };
}
