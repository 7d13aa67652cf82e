/* What is printed on a key, in the player's layout. */
#include "app/devices/devices.h"

#include <stdalign.h>

#undef SDL_strcasecmp /* under an analyser SDL makes it the C library's, which knows only ASCII */

enum {
    FIRST_DEAD_KEYSYM = 0xFE50,
    XKB_CORE_KEYBOARD = 0x100
};

/* The X keycode of a key that types, or 0. These follow the rows of a PC keyboard. */
static int x11_keycode(SDL_Scancode key)
{
    static const uint8_t letters[] = { 38, 56, 54, 40, 26, 41, 42, 43, 31, 44, 45, 46, 58,
                                       57, 32, 33, 24, 27, 39, 28, 30, 55, 25, 53, 29, 52 };
    static const uint8_t signs[] = { 20, 21, 34, 35, 51, 51, 47, 48, 49, 59, 60, 61 };
    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z)
        return letters[key - SDL_SCANCODE_A];
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0)
        return 10 + (int)(key - SDL_SCANCODE_1);
    if (key >= SDL_SCANCODE_MINUS && key <= SDL_SCANCODE_SLASH)
        return signs[key - SDL_SCANCODE_MINUS];
    return key == SDL_SCANCODE_NONUSBACKSLASH ? 94 : 0;
}

/* SDL gives an accent key on X11 its US name, so this asks the Xlib that SDL has loaded. */
static const char *x11_dead_key_name(SDL_Window *window, SDL_Scancode key)
{
    static const char *const accents[] = { "`", "´", "^", "~", "¯", "˘", "˙",
                                           "¨", "˚", "˝", "ˇ", "¸", "˛", "ͺ" };
    void *server = window ? SDL_GetPointerProperty(SDL_GetWindowProperties(window),
                                                   SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL)
                          : NULL;
    SDL_SharedObject *xlib = server && x11_keycode(key) ? SDL_LoadObject("libX11.so.6") : NULL;
    if (!xlib)
        return NULL;
    typedef int (*state_fn)(void *server, unsigned device, void *state);
    typedef unsigned long (*keysym_fn)(void *server, unsigned keycode, int group, int level);
    state_fn read_state = (state_fn)SDL_LoadFunction(xlib, "XkbGetState");
    keysym_fn keysym_of = (keysym_fn)SDL_LoadFunction(xlib, "XkbKeycodeToKeysym");
    alignas(long) uint8_t state[32] = { 0 }; /* an XkbStateRec, which starts with the layout */
    unsigned long keysym = 0;
    if (read_state && keysym_of && read_state(server, XKB_CORE_KEYBOARD, state) == 0)
        keysym = keysym_of(server, (unsigned)x11_keycode(key), state[0], 0);
    SDL_UnloadObject(xlib);
    unsigned long accent = keysym - FIRST_DEAD_KEYSYM;
    return accent < SDL_arraysize(accents) ? accents[accent] : NULL;
}

const char *lti_key_name(SDL_Window *window, SDL_Scancode key, char character[8])
{
    const char *accent = x11_dead_key_name(window, key);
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
