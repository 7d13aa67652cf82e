/* Meadow, an archery range: joins the rules (rules.h) to the view (view.h), and hands both to
 * Latido. */
#include "view.h"

static const lt_scene scenes[SCENE_COUNT] = {
    [SCENE_PLAY] = { .update = play_update, .draw = hud_draw },
    [SCENE_PAUSE] = { .update = pause_update, .draw = pause_draw, .see_through = true },
};

/* WASD and the left stick walk. The arrow keys look, so they are taken from the built-in actions.
 */
static const lt_action actions[] = {
    { .id = LT_LEFT, .controls = { LT_KEY_A } },
    { .id = LT_RIGHT, .controls = { LT_KEY_D } },
    { .id = LT_UP, .controls = { LT_KEY_W } },
    { .id = LT_DOWN, .controls = { LT_KEY_S } },
    { ACTION_LOOK_LEFT, "Look left", { LT_KEY_LEFT, LT_PAD_RIGHT_STICK_LEFT }, 0 },
    { ACTION_LOOK_RIGHT, "Look right", { LT_KEY_RIGHT, LT_PAD_RIGHT_STICK_RIGHT }, 0 },
    { ACTION_LOOK_UP, "Look up", { LT_KEY_UP, LT_PAD_RIGHT_STICK_UP }, 0 },
    { ACTION_LOOK_DOWN, "Look down", { LT_KEY_DOWN, LT_PAD_RIGHT_STICK_DOWN }, 0 },
    { ACTION_DRAW, "Draw", { LT_MOUSE_LEFT, LT_KEY_SPACE, LT_PAD_RIGHT_TRIGGER, LT_PAD_SOUTH }, 0 },
    { ACTION_QUIT, "Quit", { LT_KEY_Q, LT_PAD_SELECT }, 0 },
};

static const lt_flag flags[] = {
    { .name = "demo", .help = "the computer shoots" },
    { .name = "detail",
      .help = "1 is quick, 2 has smooth edges and more grass; by default 2 on a graphics card",
      .type = LT_FLAG_INTEGER,
      .min = 1,
      .max = 2 },
};

static bool setup(lt_app *app, void *user)
{
    meadow_view *view = user;
    view->level = level_create();
    if (!view->level || !lt_app_set_level(app, view->level, view->level->hash))
        return false;
    sounds_create(view, lt_app_audio(app));
    /* With no window there is no OpenGL, and nothing will be drawn. */
    return !lt_app_window(app) || view_create(view, (int)lt_app_option(app, "detail"));
}

static void hold_mouse(lt_app *app, void *user)
{
    (void)user;
    const lt_sim *sim = lt_app_sim(app);
    const meadow_state *meadow = lt_sim_state(sim);
    lt_app_set_mouse_locked(app, lt_sim_scene(sim, 0) == SCENE_PLAY && !meadow->demo &&
                                     !lt_loop_paused(lt_app_loop(app)));
}

/* OpenGL's objects go with the context. */
static void cleanup(lt_app *app, void *user)
{
    const meadow_state *meadow = lt_app_sim(app) ? lt_sim_state(lt_app_sim(app)) : NULL;
    if (meadow)
        lt_log(LT_LOG_INFO, "Score: %d, with %d of %d arrows", meadow->score, meadow->hits,
               meadow->shots);
    level_destroy(((meadow_view *)user)->level);
}

int main(int argc, char **argv)
{
    meadow_view view = { 0 };
    lt_game game = {
        .title = MEADOW_NAME,
        .state_size = sizeof(meadow_state),
        .start = meadow_start,
        .draw = view_draw,
        .scenes = scenes,
        .scene_count = SCENE_COUNT,
        .actions = actions,
        .action_count = sizeof actions / sizeof *actions,
        .flags = flags,
        .flag_count = sizeof flags / sizeof *flags,
        .user = &view,
        .setup = setup,
        .cue = sounds_cue,
        .frame = hold_mouse,
        .cleanup = cleanup,
        .version = MEADOW_VERSION,
        .pause_when_hidden = true,
        .renderer = LT_RENDERER_OPENGL,
    };
    return lt_run(&game, argc, argv);
}
