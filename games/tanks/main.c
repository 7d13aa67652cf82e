/* Tanks: joins the rules to the view, and carries out what the menus ask for. */
#include "view.h"

#include <SDL3/SDL.h>

static const lt_scene scenes[SCENE_COUNT] = {
    [SCENE_TITLE] = { title_enter, title_update, title_draw, false },
    [SCENE_JOIN] = { NULL, join_update, join_draw, false },
    [SCENE_PLAY] = { play_enter, play_update, play_draw, false },
    [SCENE_PAUSE] = { NULL, pause_update, pause_draw, true },
};

/* The arrows are the last player's, which leaves those in between for pads. */
static const lt_action actions[] = {
    { LT_LEFT, NULL, { LT_KEY_A }, 0 },
    { LT_LEFT, NULL, { LT_KEY_LEFT }, 3 },
    { LT_RIGHT, NULL, { LT_KEY_D }, 0 },
    { LT_RIGHT, NULL, { LT_KEY_RIGHT }, 3 },
    { LT_UP, NULL, { LT_KEY_W }, 0 },
    { LT_UP, NULL, { LT_KEY_UP }, 3 },
    { LT_DOWN, NULL, { LT_KEY_S }, 0 },
    { LT_DOWN, NULL, { LT_KEY_DOWN }, 3 },
    { FIRE, "Fire", { LT_MOUSE_LEFT, LT_KEY_SPACE, LT_PAD_RIGHT_TRIGGER, LT_PAD_SOUTH }, 0 },
    { FIRE, NULL, { LT_KEY_RIGHT_SHIFT }, 3 },
    { LT_BACK, NULL, { LT_KEY_ESCAPE }, 0 },
    { LT_BACK, NULL, { LT_KEY_DELETE }, 3 },
    { AIM_LEFT, "Aim left", { LT_PAD_RIGHT_STICK_LEFT }, 0 },
    { AIM_RIGHT, "Aim right", { LT_PAD_RIGHT_STICK_RIGHT }, 0 },
    { AIM_UP, "Aim up", { LT_PAD_RIGHT_STICK_UP }, 0 },
    { AIM_DOWN, "Aim down", { LT_PAD_RIGHT_STICK_DOWN }, 0 },
    { ERASE, "Erase", { LT_KEY_BACKSPACE }, 0 },
};

static const lt_flag flags[] = {
    { "computers", "the most tanks that the computer drives", LT_FLAG_INTEGER, 0, 3, 3 },
    { .name = "port", .help = "[ADDRESS:]PORT for the menu's Host; 7777", .type = LT_FLAG_TEXT },
    { .name = "demo", .help = "the computer plays itself" },
};

static bool on_event(lt_app *app, void *user, const SDL_Event *event)
{
    (void)user;
    bool pastes = event->type == SDL_EVENT_KEY_DOWN && event->key.key == SDLK_V &&
                  (event->key.mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI));
    if (pastes && lt_sim_scene(lt_app_sim(app), 0) == SCENE_JOIN) {
        const char *text = lt_app_clipboard(app);
        lt_message message = { MESSAGE_PASTE, .data = text, .size = SDL_strnlen(text, 200) };
        lt_sim_send(lt_app_sim(app), &message);
    }
    return false;
}

static void on_cue(lt_app *app, void *user, const lt_cue *cue)
{
    outside *out = user;
    const world *w = lt_sim_state(lt_app_sim(app));
    const char *port = lt_app_option_text(app, "port");
    if (cue->id <= CUE_MENU) {
        effects_play(app, out, cue);
    } else if (cue->id == CUE_DEAD_ZONE) {
        float wanted = lt_input_dead_zone(out->input) + 0.05f * (float)cue->value;
        lt_input_set_dead_zone(lt_app_input(app), lt_clamp(wanted, 0, 0.5f));
    } else if (cue->id == CUE_LEAVE) {
        if (!cue->replayed && lt_app_local_seats(app) & 1u << cue->value)
            lt_app_leave(app);
    } else if (!cue->replayed) {
        bool ok = cue->id == CUE_HOST ? lt_app_host(app, port ? port : "7777", NULL)
                                      : lt_app_join(app, w->invite, NULL);
        snprintf(out->problem, sizeof out->problem, "%s", ok ? "" : lt_error());
    }
}

static void on_frame(lt_app *app, void *user)
{
    unsigned seats = lt_app_local_seats(app);
    int first = (seats & (seats - 1)) != 0; /* with one seat, a pad shares it with the keyboard */
    bool moves = lt_input_player(lt_app_input(app), LT_DEVICE_PAD, 0) != first;
    for (int pad = 0; moves && pad < TANKS; pad++)
        lt_input_assign(lt_app_input(app), LT_DEVICE_PAD, pad, (first + pad) % TANKS);
    lt_app_set_typing(app, lt_sim_scene(lt_app_sim(app), 0) == SCENE_JOIN);
    effects_leave_tracks(app, user);
}

static bool setup(lt_app *app, void *user)
{
    ((outside *)user)->input = lt_app_input(app);
    effects_load(app, user);
    lt_app_set_typing_area(app, FIELD, WIDTH / 2);
    return lt_input_set_repeats(lt_app_input(app), ERASE, true);
}

int main(int argc, char **argv)
{
    outside out = { 0 };
    lt_game game = { .title = "Tanks",
                     .version = "1",
                     .size = { WIDTH, HEIGHT },
                     .background = NIGHT,
                     .state_size = sizeof(world),
                     .start = tanks_start,
                     .draw = arena_draw,
                     .scenes = scenes,
                     .scene_count = SCENE_COUNT,
                     .actions = actions,
                     .action_count = sizeof actions / sizeof *actions,
                     .flags = flags,
                     .flag_count = sizeof flags / sizeof *flags,
                     .user = &out,
                     .setup = setup,
                     .cue = on_cue,
                     .frame = on_frame,
                     .event = on_event };
    return lt_run(&game, argc, argv);
}
