/* The keyboard, the mouse and the pads: from SDL's events to the input queue and to messages. */
#ifndef LATIDO_APP_DEVICES_DEVICES_H
#define LATIDO_APP_DEVICES_DEVICES_H

#include "app/display/display.h"

typedef struct lti_mouse_lock {
    bool wanted, locked;
    bool by_warping, warp_pending, had_cursor;
    lt_vec2 last; /* where the pointer was, in the window */
} lti_mouse_lock;

/* A pad's place. The hashes stay when the pad goes, to know it again; 0 is unknown. */
typedef struct lti_pad {
    SDL_Gamepad *open;
    uint64_t model, serial, path;
} lti_pad;

typedef struct lti_devices {
    /* Set before lti_devices_open. With a display that is on no screen, there are no devices. */
    const lti_display *display;
    const lt_loop *loop; /* for its clock */
    lt_input *input;
    void (*send)(void *owner, const lt_message *message);
    void *owner;

    lti_pad pads[LT_MAX_PLAYERS];             /* by number */
    SDL_JoystickID announced[LT_MAX_PLAYERS]; /* by player: the pad that the rules know of */
    bool unfocused;
    bool has_pointer, has_field;
    lt_vec2 pointer; /* in the window's coordinates */
    lt_rect field;   /* where text is typed, and the caret's x, in the game's */
    float caret;
    lti_mouse_lock mouse;
    char control_name[64];
    char *clipboard;
} lti_devices;

void lti_devices_open(lti_devices *devices);
void lti_devices_close(lti_devices *devices);

/* Takes any event. One that has been consumed can still release a control. */
void lti_devices_handle_event(lti_devices *devices, const SDL_Event *event, bool consumed);

/* Once a frame. */
void lti_devices_update(lti_devices *devices);

void lti_devices_set_typing(const lti_devices *devices, bool on);
void lti_devices_set_field(lti_devices *devices, lt_rect field, float caret);
void lti_devices_set_mouse_locked(lti_devices *devices, bool on);
void lti_devices_rumble(const lti_devices *devices, const lt_cue *cue);

/* Valid until the next call. */
const char *lti_devices_control_name(lti_devices *devices, int player, lt_control control);
const char *lti_devices_clipboard(lti_devices *devices);

/* For the files of this folder. */

void lti_devices_push(lti_devices *devices, const SDL_Event *source, lt_event event);
void lti_pads_close(lti_devices *devices);
void lti_pads_handle_event(lti_devices *devices, const SDL_Event *event, bool consumed);
SDL_Gamepad *lti_pad_of_player(const lti_devices *devices, int player);

/* Tells the rules of each player who has gained or lost a pad. */
void lti_pads_announce(lti_devices *devices);

/* Pushes what is held now, since SDL tells only of changes. */
void lti_pads_read_again(lti_devices *devices, const SDL_Event *event);

/* Both give NULL off X11, or with no window. SDL gives an accent key its US name, and when built
 * without XFixes, as conda-forge's is, it cannot read another program's clipboard. The text is for
 * SDL_free. */
const char *lti_x11_accent(SDL_Window *window, SDL_Scancode key);
char *lti_x11_clipboard(SDL_Window *window);

/* The second gives an event's motion, less any jump that the lock made. */
void lti_mouse_lock_update(lti_mouse_lock *mouse, SDL_Window *window);
lt_vec2 lti_mouse_lock_motion(lti_mouse_lock *mouse, SDL_Window *window,
                              const SDL_MouseMotionEvent *event);

#endif
