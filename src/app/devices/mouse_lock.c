/* The locked mouse. SDL has a relative mode for it, but on X11 only if it was built with XInput2,
 * and conda-forge's is not. There the pointer is hidden, fenced in and put back in the middle. */
#include "app/devices/devices.h"

#define STRAY_SHARE 0.125f /* of the window's shorter side; further out, it is put back */

static lt_vec2 middle_of(SDL_Window *window)
{
    int width = 0, height = 0;
    SDL_GetWindowSize(window, &width, &height);
    return (lt_vec2){ floorf((float)width / 2), floorf((float)height / 2) };
}

static void lock(lti_mouse_lock *mouse, SDL_Window *window)
{
    /* Without the mode, SDL still says yes and then reports no motion. Only its error tells. */
    SDL_ClearError();
    bool works = SDL_SetWindowRelativeMouseMode(window, true) &&
                 !SDL_strstr(SDL_GetError(), "No relative mode");
    mouse->locked = true;
    mouse->by_warping = !works && SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0;
    if (!mouse->by_warping)
        return;
    SDL_SetWindowRelativeMouseMode(window, false);
    SDL_SetWindowMouseGrab(window, true);
    mouse->had_cursor = SDL_CursorVisible();
    SDL_HideCursor();
    SDL_GetMouseState(&mouse->last.x, &mouse->last.y);
}

static void unlock(lti_mouse_lock *mouse, SDL_Window *window)
{
    SDL_SetWindowRelativeMouseMode(window, false);
    if (mouse->by_warping)
        SDL_SetWindowMouseGrab(window, false);
    if (mouse->by_warping && mouse->had_cursor)
        SDL_ShowCursor();
    mouse->locked = mouse->by_warping = false;
}

void lti_mouse_lock_update(lti_mouse_lock *mouse, SDL_Window *window)
{
    bool focused = mouse->wanted && SDL_GetKeyboardFocus() == window;
    if (!mouse->locked && focused) /* SDL would try nothing sooner, and so tell nothing */
        lock(mouse, window);
    else if (mouse->locked && (!mouse->wanted || (mouse->by_warping && !focused)))
        unlock(mouse, window);
    if (!mouse->by_warping)
        return;
    lt_vec2 middle = middle_of(window);
    if (lt_length2(lt_sub2(mouse->last, middle)) > STRAY_SHARE * 2 * fminf(middle.x, middle.y)) {
        SDL_WarpMouseInWindow(window, middle.x, middle.y);
        mouse->warp_pending = true;
    }
}

lt_vec2 lti_mouse_lock_motion(lti_mouse_lock *mouse, SDL_Window *window,
                              const SDL_MouseMotionEvent *event)
{
    lt_vec2 at = { event->x, event->y }, motion = { event->xrel, event->yrel };
    if (mouse->by_warping)
        motion = lt_sub2(at, mouse->last);
    mouse->last = at;
    if (!mouse->warp_pending)
        return motion;
    /* Events from before the warp may still come. The first that is nearer the middle is after. */
    lt_vec2 from_middle = lt_sub2(at, middle_of(window));
    mouse->warp_pending = lt_length2(from_middle) > lt_length2(motion);
    return mouse->warp_pending ? motion : from_middle;
}
