/* Gamepads. Each gets a number as it is plugged in: the one it had before, or the lowest free. The
 * input queue says which player a number drives. */
#include "app/devices/devices.h"

#define LONGEST_RUMBLE_SECONDS 60.0f

enum {
    BUTTONS = LT_PAD_LEFT_STICK_LEFT - LT_PAD_SOUTH
};

static const lt_control axes[] = { LT_PAD_LEFT_STICK_RIGHT,  LT_PAD_LEFT_STICK_DOWN,
                                   LT_PAD_RIGHT_STICK_RIGHT, LT_PAD_RIGHT_STICK_DOWN,
                                   LT_PAD_LEFT_TRIGGER,      LT_PAD_RIGHT_TRIGGER };

void lti_devices_open(lti_devices *devices)
{
    /* Those that are already plugged in then arrive as events, like any later one. */
    if (devices->display->on_screen && !SDL_InitSubSystem(SDL_INIT_GAMEPAD))
        lt_log(LT_LOG_WARNING, "gamepads will not work: %s", SDL_GetError());
}

static int player_of(const lti_devices *devices, int number)
{
    return lt_input_player(devices->input, LT_DEVICE_PAD, number);
}

SDL_Gamepad *lti_pad_of_player(const lti_devices *devices, int player)
{
    for (int number = 0; number < LT_MAX_PLAYERS; number++) {
        if (player_of(devices, number) == player)
            return devices->pads[number].open;
    }
    return NULL;
}

void lti_pads_announce(lti_devices *devices)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        SDL_Gamepad *pad = lti_pad_of_player(devices, player);
        SDL_JoystickID was = devices->announced[player], is = pad ? SDL_GetGamepadID(pad) : 0;
        devices->announced[player] = is;
        if (pad && is != was)
            SDL_SetGamepadPlayerIndex(pad, player);
        if (!is != !was)
            devices->send(devices->owner,
                          &(lt_message){ .id = is ? LT_MESSAGE_PAD_ADDED : LT_MESSAGE_PAD_LOST,
                                         .value = player,
                                         .player = player });
    }
}

/* The number of an open pad, or -1. */
static int number_of(const lti_devices *devices, SDL_JoystickID id)
{
    for (int number = 0; number < LT_MAX_PLAYERS; number++) {
        if (devices->pads[number].open && SDL_GetGamepadID(devices->pads[number].open) == id)
            return number;
    }
    return -1;
}

static uint64_t hash_text(const char *text)
{
    return text && *text ? lt_hash(0, text, SDL_strlen(text)) : 0;
}

static lti_pad identify(SDL_Gamepad *open)
{
    SDL_GUID model = SDL_GetGamepadGUIDForID(SDL_GetGamepadID(open));
    return (lti_pad){ open, lt_hash(0, &model, sizeof model), hash_text(SDL_GetGamepadSerial(open)),
                      hash_text(SDL_GetGamepadPath(open)) };
}

/* How surely a pad is the one that has gone. Only a serial number outlasts a change of cable. */
static int likeness(const lti_pad *gone, const lti_pad *pad)
{
    if (gone->serial && gone->serial == pad->serial)
        return gone->model == pad->model ? 4 : 3;
    if (gone->model != pad->model || (gone->serial && pad->serial))
        return 0;
    return gone->path == pad->path ? 2 : 1;
}

static void add(lti_devices *devices, SDL_JoystickID id)
{
    SDL_Gamepad *open = number_of(devices, id) < 0 ? SDL_OpenGamepad(id) : NULL;
    if (!open)
        return;
    lti_pad pad = identify(open), *best = NULL;
    for (lti_pad *place = devices->pads; place < devices->pads + LT_MAX_PLAYERS; place++) {
        if (!place->open && (!best || likeness(place, &pad) > likeness(best, &pad)))
            best = place;
    }
    if (best)
        *best = pad;
    else
        SDL_CloseGamepad(open);
    lti_pads_announce(devices);
}

static void lose(lti_devices *devices, const SDL_Event *event, int number)
{
    SDL_CloseGamepad(devices->pads[number].open);
    devices->pads[number].open = NULL;
    lti_devices_push(devices, event, (lt_event){ .type = LT_EVENT_PAD_LOST, .player = number });
    lti_pads_announce(devices);

    /* A fifth pad may have been waiting. */
    SDL_JoystickID *plugged = SDL_GetGamepads(NULL);
    for (size_t i = 0; plugged && plugged[i]; i++)
        add(devices, plugged[i]);
    SDL_free(plugged);
}

static void push(lti_devices *devices, const SDL_Event *event, int number, int control, float value)
{
    if (number >= 0)
        lti_devices_push(devices, event,
                         (lt_event){ .type = LT_EVENT_CONTROL,
                                     .control = (lt_control)control,
                                     .value = value,
                                     .player = number });
}

void lti_pads_read_again(lti_devices *devices, const SDL_Event *event)
{
    for (int number = 0; number < LT_MAX_PLAYERS; number++) {
        SDL_Gamepad *pad = devices->pads[number].open;
        for (int button = 0; pad && button < BUTTONS; button++) {
            if (SDL_GetGamepadButton(pad, (SDL_GamepadButton)button))
                push(devices, event, number, LT_PAD_SOUTH + button, 1);
        }
        for (size_t axis = 0; pad && axis < SDL_arraysize(axes); axis++)
            push(devices, event, number, (int)axes[axis],
                 (float)SDL_GetGamepadAxis(pad, (SDL_GamepadAxis)axis) / SDL_JOYSTICK_AXIS_MAX);
    }
}

/* Without the focus SDL still reports a stick on its way back, which would hold it again. */
static bool is_unheard(const lti_devices *devices)
{
    return devices->unfocused &&
           !SDL_GetHintBoolean(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, false);
}

void lti_pads_handle_event(lti_devices *devices, const SDL_Event *event, bool consumed)
{
    switch (event->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        add(devices, event->gdevice.which);
        break;
    case SDL_EVENT_GAMEPAD_REMOVED:
        if (number_of(devices, event->gdevice.which) >= 0)
            lose(devices, event, number_of(devices, event->gdevice.which));
        break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        if (event->gbutton.button < BUTTONS)
            push(devices, event, number_of(devices, event->gbutton.which),
                 LT_PAD_SOUTH + event->gbutton.button,
                 event->gbutton.down && !consumed ? 1.0f : 0.0f);
        break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        if (event->gaxis.axis < SDL_arraysize(axes))
            push(devices, event, number_of(devices, event->gaxis.which),
                 (int)axes[event->gaxis.axis],
                 consumed || is_unheard(devices)
                     ? 0
                     : (float)event->gaxis.value / SDL_JOYSTICK_AXIS_MAX);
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
        SDL_Gamepad *pad = lti_pad_of_player(devices, player);
        if (pad && (cue->value == player || cue->value == LT_ANY_PLAYER))
            SDL_RumbleGamepad(pad, strength, strength, ms);
    }
}

void lti_pads_close(lti_devices *devices)
{
    for (int number = 0; number < LT_MAX_PLAYERS; number++) {
        if (devices->pads[number].open)
            SDL_CloseGamepad(devices->pads[number].open);
    }
}
