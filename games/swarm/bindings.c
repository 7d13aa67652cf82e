/* Rebinding. The controls menu asks by a cue, and hears back by a message. */
#include "view.h"

static void save_bindings(swarm_game *game)
{
    if (!lt_app_save_bindings(game->app))
        lt_log(LT_LOG_WARNING, "%s", lt_error());
}

void bindings_cue(swarm_game *game, const lt_cue *cue)
{
    lt_input *input = lt_app_input(game->app);
    if (cue->id == CUE_REBIND) {
        game->awaited_action = cue->value;
        lt_input_capture(input, true);
    } else if (cue->id == CUE_RESET_BINDINGS) {
        lt_input_reset_bindings(input);
        save_bindings(game);
    }
}

/* Takes a control from an action. If it was the only one, the action gets `spare` instead. */
static void take_from(lt_input *input, int action, lt_control control, lt_control spare)
{
    lt_device device = lt_control_device(control);
    bool was_first = lt_input_binding(input, 0, action, device, 0) == control;
    lt_input_unbind(input, 0, action, control);
    if (was_first && spare && !lt_input_binding(input, 0, action, device, 0))
        lt_input_bind(input, 0, action, spare);
}

/* A key replaces the action's keys, and a pad's button its buttons. No control does two things. */
static void rebind(lt_input *input, int action, lt_control control)
{
    lt_device device = lt_control_device(control);
    lt_control old = lt_input_binding(input, 0, action, device, 0);
    for (int other = ACTION_UP; other < ACTION_UP + SHIP_ACTIONS; other++)
        take_from(input, other, control, old);
    lt_input_unbind_device(input, 0, action, device);
    lt_input_bind(input, 0, action, control);
}

/* These pause the game, so they cannot fly the ship as well. Pressing one gives up the wait. */
static bool is_reserved(lt_control control)
{
    return control == LT_KEY_ESCAPE || control == LT_KEY_P || control == LT_PAD_START ||
           control == LT_PAD_EAST;
}

void bindings_frame(swarm_game *game)
{
    if (!game->awaited_action)
        return;
    lt_input *input = lt_app_input(game->app);
    lt_control control = lt_input_captured(input);
    if (!control && game_state(game)->rebind_ticks > 0)
        return;
    if (control && !is_reserved(control)) {
        rebind(input, game->awaited_action, control);
        save_bindings(game);
    }
    game->awaited_action = 0;
    lt_input_capture(input, false);
    lt_sim_send(lt_app_sim(game->app), &(lt_message){ .id = MESSAGE_REBOUND });
}
