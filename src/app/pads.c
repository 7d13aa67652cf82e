/* Gamepads. Each takes the lowest free player as it is plugged in, and keeps it. */
#include "app/app.h"

#define LONGEST_RUMBLE_SECONDS 60.0f

void lti_pads_start(void)
{
    /* Those that are already plugged in then arrive as events, like any later one. */
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD))
        lt_log(LT_LOG_WARNING, "gamepads will not work: %s", SDL_GetError());
}

/* The player who has the pad, or -1. An id of 0 finds a player who has none. */
static int player_of(const lt_app *app, SDL_JoystickID id)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if ((app->pads[player] ? SDL_GetGamepadID(app->pads[player]) : 0) == id)
            return player;
    }
    return -1;
}

static void add(lt_app *app, SDL_JoystickID id)
{
    int player = player_of(app, 0);
    if (player < 0 || player_of(app, id) >= 0)
        return;
    app->pads[player] = SDL_OpenGamepad(id);
    if (app->pads[player]) {
        SDL_SetGamepadPlayerIndex(app->pads[player], player);
        lti_send_message(app, LT_MESSAGE_PAD_ADDED, player);
    }
}

static void lose(lt_app *app, const SDL_Event *event, int player)
{
    SDL_CloseGamepad(app->pads[player]);
    app->pads[player] = NULL;
    lti_push_input(app, event, (lt_event){ .type = LT_EVENT_PAD_LOST, .player = player });
    lti_send_message(app, LT_MESSAGE_PAD_LOST, player);

    SDL_JoystickID *plugged = SDL_GetGamepads(NULL); /* a fifth pad may have been waiting */
    for (size_t i = 0; plugged && plugged[i]; i++)
        add(app, plugged[i]);
    SDL_free(plugged);
}

static void push(lt_app *app, const SDL_Event *event, SDL_JoystickID id, int control, float value)
{
    int player = player_of(app, id);
    if (player >= 0)
        lti_push_input(app, event,
                       (lt_event){ .type = LT_EVENT_CONTROL,
                                   .control = (lt_control)control,
                                   .value = value,
                                   .player = player });
}

void lti_pads_handle_event(lt_app *app, const SDL_Event *event, bool consumed)
{
    static const int axes[] = { LT_PAD_LEFT_STICK_RIGHT,  LT_PAD_LEFT_STICK_DOWN,
                                LT_PAD_RIGHT_STICK_RIGHT, LT_PAD_RIGHT_STICK_DOWN,
                                LT_PAD_LEFT_TRIGGER,      LT_PAD_RIGHT_TRIGGER };
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        add(app, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        if (event->gdevice.which && player_of(app, event->gdevice.which) >= 0)
            lose(app, event, player_of(app, event->gdevice.which));
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (event->gbutton.button < LT_PAD_LEFT_STICK_LEFT - LT_PAD_SOUTH)
            push(app, event, event->gbutton.which, LT_PAD_SOUTH + event->gbutton.button,
                 event->gbutton.down && !consumed ? 1.0f : 0.0f);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        if (event->gaxis.axis < SDL_arraysize(axes))
            push(app, event, event->gaxis.which, axes[event->gaxis.axis],
                 consumed ? 0 : (float)event->gaxis.value / SDL_JOYSTICK_AXIS_MAX);
        break;
    default:
        break;
    }
}

void lti_pads_rumble(const lt_app *app, const lt_cue *cue)
{
    if (cue->replayed || isnan(cue->strength) || isnan(cue->seconds))
        return;
    Uint16 strength = (Uint16)(lt_clamp(cue->strength, 0, 1) * UINT16_MAX);
    /* At least 1 ms, because SDL reads 0 as "for ever". */
    Uint32 ms = (Uint32)(lt_clamp(cue->seconds, 0.0015f, LONGEST_RUMBLE_SECONDS) * 1000);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (app->pads[player] && (cue->value == player || cue->value == LT_ANY_PLAYER))
            SDL_RumbleGamepad(app->pads[player], strength, strength, ms);
    }
}

void lti_pads_close(lt_app *app)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (app->pads[player])
            SDL_CloseGamepad(app->pads[player]);
    }
}
