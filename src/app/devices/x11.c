/* What SDL does not tell on X11, asked of the Xlib that it has loaded. */
#include "app/devices/devices.h"

#include <stdalign.h>

enum {
    FIRST_DEAD_KEYSYM = 0xFE50,
    CORE_KEYBOARD = 0x100,
    SELECTION_NOTIFY = 31,
    PASTE_WAIT_MS = 500,
    PASTE_WORDS = 1 << 18 /* of four bytes */
};

typedef unsigned long xid;

#define XLIB(result, name, ...) ((result(*)(__VA_ARGS__))SDL_LoadFunction(xlib, #name))

/* NULL unless the window is on X11. */
static SDL_SharedObject *open_xlib(SDL_Window *window, void **server)
{
    SDL_PropertiesID properties = window ? SDL_GetWindowProperties(window) : 0;
    *server = SDL_GetPointerProperty(properties, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    return *server ? SDL_LoadObject("libX11.so.6") : NULL;
}

/* The X keycode of a key that types, or 0. These follow the rows of a PC keyboard. */
static unsigned keycode_of(SDL_Scancode key)
{
    static const uint8_t letters[] = { 38, 56, 54, 40, 26, 41, 42, 43, 31, 44, 45, 46, 58,
                                       57, 32, 33, 24, 27, 39, 28, 30, 55, 25, 53, 29, 52 };
    static const uint8_t signs[] = { 20, 21, 34, 35, 51, 51, 47, 48, 49, 59, 60, 61 };
    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z)
        return letters[key - SDL_SCANCODE_A];
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_0)
        return 10 + (unsigned)(key - SDL_SCANCODE_1);
    if (key >= SDL_SCANCODE_MINUS && key <= SDL_SCANCODE_SLASH)
        return signs[key - SDL_SCANCODE_MINUS];
    return key == SDL_SCANCODE_NONUSBACKSLASH ? 94 : 0;
}

const char *lti_x11_accent(SDL_Window *window, SDL_Scancode key)
{
    static const char *const accents[] = { "`", "´", "^", "~", "¯", "˘", "˙",
                                           "¨", "˚", "˝", "ˇ", "¸", "˛", "ͺ" };
    void *server = NULL;
    SDL_SharedObject *xlib = keycode_of(key) ? open_xlib(window, &server) : NULL;
    if (!xlib)
        return NULL;
    alignas(long) uint8_t state[32] = { 0 }; /* an XkbStateRec, which starts with the layout */
    XLIB(int, XkbGetState, void *, unsigned, void *)(server, CORE_KEYBOARD, state);
    xid keysym = XLIB(xid, XkbKeycodeToKeysym, void *, unsigned, int, int)(server, keycode_of(key),
                                                                           state[0], 0);
    SDL_UnloadObject(xlib);
    xid accent = keysym - FIRST_DEAD_KEYSYM;
    return accent < SDL_arraysize(accents) ? accents[accent] : NULL;
}

char *lti_x11_clipboard(SDL_Window *window)
{
    void *server = NULL;
    SDL_SharedObject *xlib = open_xlib(window, &server);
    if (!xlib)
        return NULL;
    xid ours = (xid)SDL_GetNumberProperty(SDL_GetWindowProperties(window),
                                          SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    xid (*atom)(void *, const char *, int) = XLIB(xid, XInternAtom, void *, const char *, int);
    xid clipboard = atom(server, "CLIPBOARD", false), utf8 = atom(server, "UTF8_STRING", false);
    XLIB(int, XConvertSelection, void *, xid, xid, xid, xid, xid)
    (server, clipboard, utf8, clipboard, ours, 0);

    long event[24]; /* an XEvent */
    int (*has_come)(void *, xid, int, void *) =
        XLIB(int, XCheckTypedWindowEvent, void *, xid, int, void *);
    for (int ms = 0; ms < PASTE_WAIT_MS && !has_come(server, ours, SELECTION_NOTIFY, event); ms++)
        SDL_Delay(1);

    xid type = 0, size = 0, left = 0;
    int bits = 0;
    char *bytes = NULL;
    XLIB(int, XGetWindowProperty, void *, xid, xid, long, long, int, xid, xid *, int *, xid *,
         xid *, char **)
    (server, ours, clipboard, 0, PASTE_WORDS, true, utf8, &type, &bits, &size, &left, &bytes);
    char *text = bytes && type == utf8 && left == 0 ? SDL_strdup(bytes) : NULL;
    if (bytes)
        XLIB(int, XFree, void *)(bytes);
    SDL_UnloadObject(xlib);
    return text;
}
