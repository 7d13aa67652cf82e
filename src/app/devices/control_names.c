/* What to call a control on the screen. */
#include "app/devices/devices.h"

#undef SDL_strcasecmp /* under an analyser SDL makes it the C library's, which knows only ASCII */

/* The result may lie in `character`. */
static const char *key_name(SDL_Window *window, SDL_Scancode key, char character[8])
{
    const char *accent = lti_x11_accent(window, key);
    if (accent)
        return accent;
    SDL_Keycode code = SDL_GetKeyFromScancode(key, SDL_KMOD_NONE, false);
    const char *name = SDL_GetKeyName(code);
    if (code > SDLK_DELETE && !(code & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK))) {
        /* SDL takes whatever Shift types for the capital, and so calls Italian's ò a ç. */
        *SDL_UCS4ToUTF8(code, character) = '\0';
        return SDL_strcasecmp(name, character) == 0 ? name : character;
    }
    return *name ? name : SDL_GetScancodeName(key);
}

static const char *face_button_name(const lti_devices *devices, int player, lt_control control)
{
    static const char *const labels[] = {
        [SDL_GAMEPAD_BUTTON_LABEL_A] = "Pad A",
        [SDL_GAMEPAD_BUTTON_LABEL_B] = "Pad B",
        [SDL_GAMEPAD_BUTTON_LABEL_X] = "Pad X",
        [SDL_GAMEPAD_BUTTON_LABEL_Y] = "Pad Y",
        [SDL_GAMEPAD_BUTTON_LABEL_CROSS] = "Cross",
        [SDL_GAMEPAD_BUTTON_LABEL_CIRCLE] = "Circle",
        [SDL_GAMEPAD_BUTTON_LABEL_SQUARE] = "Square",
        [SDL_GAMEPAD_BUTTON_LABEL_TRIANGLE] = "Triangle",
    };
    SDL_Gamepad *pad = lti_pad_of_player(devices, player);
    SDL_GamepadButton button = (SDL_GamepadButton)(control - LT_PAD_SOUTH);
    SDL_GamepadButtonLabel label =
        pad ? SDL_GetGamepadButtonLabel(pad, button)
            : SDL_GetGamepadButtonLabelForType(SDL_GAMEPAD_TYPE_XBOXONE, button);
    return (size_t)label < SDL_arraysize(labels) ? labels[label] : NULL;
}

static const char *fixed_name(lt_control control)
{
    static const char *const mouse[] = { "Left click", "Middle click",  "Right click",
                                         "Mouse back", "Mouse forward", "Wheel up",
                                         "Wheel down" };
    static const char *const buttons[] = {
        "Select",        "Guide",          "Start",    "Left stick click", "Right stick click",
        "Left shoulder", "Right shoulder", "D-pad up", "D-pad down",       "D-pad left",
        "D-pad right"
    };
    static const char *const axes[] = { "Left stick left", "Left stick right", "Left stick up",
                                        "Left stick down", "Right stick left", "Right stick right",
                                        "Right stick up",  "Right stick down", "Left trigger",
                                        "Right trigger" };
    if (control >= LT_MOUSE_LEFT && control <= LT_WHEEL_DOWN)
        return mouse[control - LT_MOUSE_LEFT];
    if (control >= LT_PAD_SELECT && control <= LT_PAD_RIGHT)
        return buttons[control - LT_PAD_SELECT];
    return control >= LT_PAD_LEFT_STICK_LEFT ? axes[control - LT_PAD_LEFT_STICK_LEFT] : NULL;
}

const char *lti_devices_control_name(lti_devices *devices, int player, lt_control control)
{
    if ((int)control <= LT_NO_CONTROL || control > LT_PAD_RIGHT_TRIGGER)
        return "";
    char character[8];
    const char *name = control < LT_MOUSE_LEFT
                           ? key_name(devices->display->on_screen, (SDL_Scancode)control, character)
                       : control >= LT_PAD_SOUTH && control <= LT_PAD_NORTH
                           ? face_button_name(devices, player, control)
                           : fixed_name(control);
    if (name && *name)
        SDL_utf8strlcpy(devices->control_name, name, sizeof devices->control_name);
    else if (control >= LT_PAD_SOUTH)
        snprintf(devices->control_name, sizeof devices->control_name, "Pad button %d",
                 (int)control - LT_PAD_SOUTH + 1);
    else
        snprintf(devices->control_name, sizeof devices->control_name, "Key %d", (int)control);
    return devices->control_name;
}
