/* Gamepads. Each takes the lowest free player as it is plugged in, and keeps it. */
#include "app/devices/devices.h"

#define LONGEST_RUMBLE_SECONDS 60.0f

void lti_devices_open(lti_devices *devices)
{
    /* Those that are already plugged in then arrive as events, like any later one. */
    if (devices->display->on_screen && !SDL_InitSubSystem(SDL_INIT_GAMEPAD))
        lt_log(LT_LOG_WARNING, "gamepads will not work: %s", SDL_GetError());
}

/* The player who has the pad, or -1. An id of 0 finds a player who has none. */
static int player_of(const lti_devices *devices, SDL_JoystickID id)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if ((devices->pads[player] ? SDL_GetGamepadID(devices->pads[player]) : 0) == id)
            return player;
    }
    return -1;
}

static void add(lti_devices *devices, SDL_JoystickID id)
{
    int player = player_of(devices, 0);
    if (player < 0 || player_of(devices, id) >= 0)
        return;
    devices->pads[player] = SDL_OpenGamepad(id);
    if (devices->pads[player]) {
        SDL_SetGamepadPlayerIndex(devices->pads[player], player);
        devices->send(devices->owner, &(lt_message){ .id = LT_MESSAGE_PAD_ADDED, .value = player });
    }
}

static void lose(lti_devices *devices, const SDL_Event *event, int player)
{
    SDL_CloseGamepad(devices->pads[player]);
    devices->pads[player] = NULL;
    lti_devices_push(devices, event, (lt_event){ .type = LT_EVENT_PAD_LOST, .player = player });
    devices->send(devices->owner, &(lt_message){ .id = LT_MESSAGE_PAD_LOST, .value = player });

    SDL_JoystickID *plugged = SDL_GetGamepads(NULL); /* a fifth pad may have been waiting */
    for (size_t i = 0; plugged && plugged[i]; i++)
        add(devices, plugged[i]);
    SDL_free(plugged);
}

static void push(lti_devices *devices, const SDL_Event *event, SDL_JoystickID id, int control,
                 float value)
{
    int player = player_of(devices, id);
    if (player >= 0)
        lti_devices_push(devices, event,
                         (lt_event){ .type = LT_EVENT_CONTROL,
                                     .control = (lt_control)control,
                                     .value = value,
                                     .player = player });
}

void lti_pads_handle_event(lti_devices *devices, const SDL_Event *event, bool consumed)
{
    static const int axes[] = { LT_PAD_LEFT_STICK_RIGHT,  LT_PAD_LEFT_STICK_DOWN,
                                LT_PAD_RIGHT_STICK_RIGHT, LT_PAD_RIGHT_STICK_DOWN,
                                LT_PAD_LEFT_TRIGGER,      LT_PAD_RIGHT_TRIGGER };
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        add(devices, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        if (event->gdevice.which && player_of(devices, event->gdevice.which) >= 0)
            lose(devices, event, player_of(devices, event->gdevice.which));
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (event->gbutton.button < LT_PAD_LEFT_STICK_LEFT - LT_PAD_SOUTH)
            push(devices, event, event->gbutton.which, LT_PAD_SOUTH + event->gbutton.button,
                 event->gbutton.down && !consumed ? 1.0f : 0.0f);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        if (event->gaxis.axis < SDL_arraysize(axes))
            push(devices, event, event->gaxis.which, axes[event->gaxis.axis],
                 consumed ? 0 : (float)event->gaxis.value / SDL_JOYSTICK_AXIS_MAX);
        break;
    default:
        break;
    }
}

void lti_devices_rumble(const lti_devices *devices, const lt_cue *cue)
{
    if (cue->replayed || isnan(cue->strength) || isnan(cue->seconds))
        return;
    Uint16 strength = (Uint16)(lt_clamp(cue->strength, 0, 1) * UINT16_MAX);
    /* At least 1 ms, because SDL reads 0 as "for ever". */
    Uint32 ms = (Uint32)(lt_clamp(cue->seconds, 0.0015f, LONGEST_RUMBLE_SECONDS) * 1000);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (devices->pads[player] && (cue->value == player || cue->value == LT_ANY_PLAYER))
            SDL_RumbleGamepad(devices->pads[player], strength, strength, ms);
    }
}

void lti_devices_close(lti_devices *devices)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (devices->pads[player])
            SDL_CloseGamepad(devices->pads[player]);
    }
}
