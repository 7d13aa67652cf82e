/* The keyboard, the mouse and the pads: from SDL's events to the input queue and to messages. */
#ifndef LATIDO_APP_DEVICES_DEVICES_H
#define LATIDO_APP_DEVICES_DEVICES_H

#include "app/display/display.h"

typedef struct lti_mouse_lock {
    bool wanted, locked;
    bool by_warping, warp_pending, had_cursor;
    lt_vec2 last; /* where the pointer was, in the window */
} lti_mouse_lock;

typedef struct lti_devices {
    /* Set before lti_devices_open. With a display that is on no screen, there are no devices. */
    const lti_display *display;
    const lt_loop *loop; /* for its clock */
    lt_input *input;
    void (*send)(void *owner, const lt_message *message);
    void *owner;

    SDL_Gamepad *pads[LT_MAX_PLAYERS];
    lti_mouse_lock mouse;
    char control_name[64];
} lti_devices;

void lti_devices_open(lti_devices *devices);
void lti_devices_close(lti_devices *devices);

/* Takes any event. One that has been consumed can still release a control. */
void lti_devices_handle_event(lti_devices *devices, const SDL_Event *event, bool consumed);

/* Once a frame. */
void lti_devices_update(lti_devices *devices);

void lti_devices_set_typing(const lti_devices *devices, bool on);
void lti_devices_set_mouse_locked(lti_devices *devices, bool on);
void lti_devices_rumble(const lti_devices *devices, const lt_cue *cue);

/* Valid until the next call. */
const char *lti_devices_control_name(lti_devices *devices, int player, lt_control control);

/* For the files of this folder. */

void lti_devices_push(lti_devices *devices, const SDL_Event *source, lt_event event);
void lti_pads_handle_event(lti_devices *devices, const SDL_Event *event, bool consumed);

/* The second gives an event's motion, less any jump that the lock made. */
void lti_mouse_lock_update(lti_mouse_lock *mouse, SDL_Window *window);
lt_vec2 lti_mouse_lock_motion(lti_mouse_lock *mouse, SDL_Window *window,
                              const SDL_MouseMotionEvent *event);

#endif
