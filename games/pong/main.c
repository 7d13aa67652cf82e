/* Pong: joins the rules (rules.c) to the view (view.c, effects.c), and hands both to Latido. */
#include "view.h"

static const lt_scene scenes[SCENE_COUNT] = {
    [SCENE_TITLE] = { .enter = title_enter, .update = title_update, .draw = title_draw },
    [SCENE_PLAY] = { .enter = play_enter, .update = play_update, .draw = play_draw },
    [SCENE_PAUSE] = { .enter = menu_enter,
                      .update = pause_update,
                      .draw = pause_draw,
                      .see_through = true },
    [SCENE_OVER] = { .enter = menu_enter,
                     .update = over_update,
                     .draw = over_draw,
                     .see_through = true },
};

/* Pads, Enter, Escape and P keep their built-in meanings. */
static const lt_action actions[] = {
    { .id = LT_UP, .controls = { LT_KEY_W }, .player = LEFT },
    { .id = LT_DOWN, .controls = { LT_KEY_S }, .player = LEFT },
    { .id = LT_UP, .controls = { LT_KEY_UP }, .player = RIGHT },
    { .id = LT_DOWN, .controls = { LT_KEY_DOWN }, .player = RIGHT },
    { .id = ACTION_QUIT, .name = "Quit", .controls = { LT_KEY_Q } },
    { .id = ACTION_CLICK, .name = "Click", .controls = { LT_MOUSE_LEFT } },
};

/* Alone at an online machine, either set of keys will do: LT_UP and LT_DOWN have both built in. */
static const lt_action online_actions[] = {
    { .id = ACTION_QUIT, .name = "Quit", .controls = { LT_KEY_Q } },
    { .id = ACTION_CLICK, .name = "Click", .controls = { LT_MOUSE_LEFT } },
};

static const lt_flag flags[] = {
    { .name = "players",
      .help = "skip the title: 1 against the computer, or 2",
      .type = LT_FLAG_INTEGER,
      .min = 1,
      .max = 2 },
    { .name = "demo", .help = "the computer plays itself" },
};

static void on_cue(lt_app *app, void *user, const lt_cue *cue)
{
    bool is_ours = !cue->replayed && (lt_app_local_seats(app) & 1u << cue->value);
    if (cue->id <= CUE_CHOOSE)
        effects_cue(app, user, cue);
    else if (is_ours && cue->id == CUE_LEAVE)
        lt_app_leave(app);
    else if (is_ours)
        lt_app_quit(app);
}

static void share_keys(lt_app *app, void *user)
{
    pong_effects *effects = user;
    unsigned seats = lt_app_local_seats(app);
    bool is_alone = (seats & (seats - 1)) == 0;
    if (is_alone == effects->shares_keys)
        return;
    effects->shares_keys = is_alone;
    if (is_alone)
        lt_input_set_actions(lt_app_input(app), online_actions,
                             sizeof online_actions / sizeof *online_actions);
    else
        lt_input_set_actions(lt_app_input(app), actions, sizeof actions / sizeof *actions);
}

static void print_score(lt_app *app, void *user)
{
    (void)user;
    const pong_state *pong = lt_app_sim(app) ? lt_sim_state(lt_app_sim(app)) : NULL;
    if (pong && !pong->match.silent)
        lt_log(LT_LOG_INFO, "Score: %d - %d", pong->match.paddles[LEFT].score,
               pong->match.paddles[RIGHT].score);
}

int main(int argc, char **argv)
{
    pong_effects effects = { 0 };
    lt_game game = {
        .title = PONG_NAME,
        .state_size = sizeof(pong_state),
        .start = pong_start,
        .scenes = scenes,
        .scene_count = SCENE_COUNT,
        .actions = actions,
        .action_count = sizeof actions / sizeof *actions,
        .flags = flags,
        .flag_count = sizeof flags / sizeof *flags,
        .user = &effects,
        .setup = effects_setup,
        .cue = on_cue,
        .frame = share_keys,
        .cleanup = print_score,
        .version = PONG_VERSION,
        .size = { COURT_WIDTH, COURT_HEIGHT },
        .background = COURT_COLOR,
        .pause_when_hidden = true,
        .seats = SIDES,
        .false_cue = effects_take_back,
    };
    return lt_run(&game, argc, argv);
}
