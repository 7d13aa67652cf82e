#include "app/devices/devices.h"

void lti_devices_push(lti_devices *devices, const SDL_Event *source, lt_event event)
{
    /* SDL's clock has another start than the loop's, so go by the event's age. */
    int64_t age_ns = (int64_t)(SDL_GetTicksNS() - source->common.timestamp);
    event.time_ns = lt_loop_now_ns(devices->loop) - age_ns;
    if (!lt_input_push(devices->input, &event))
        lt_log(LT_LOG_WARNING, "input was dropped: %s", lt_error());
}

static void push_button(lti_devices *devices, const SDL_Event *source, int control, bool down)
{
    lti_devices_push(
        devices, source,
        (lt_event){ .type = LT_EVENT_CONTROL, .control = (lt_control)control, .value = down });
}

static void push_mouse(lti_devices *devices, const SDL_Event *source, lt_vec2 position,
                       lt_vec2 motion)
{
    bool locked = devices->mouse.wanted;
    devices->pointer = position;
    devices->has_pointer = true;
    lti_devices_push(
        devices, source,
        (lt_event){ .type = LT_EVENT_MOUSE,
                    .position = lti_display_point(devices->display, position),
                    .motion = locked ? motion : lti_display_distance(devices->display, motion) });
}

static void handle_key(lti_devices *devices, const SDL_Event *event, bool consumed)
{
    const SDL_KeyboardEvent *key = &event->key;
    if ((consumed && key->down) || key->scancode <= SDL_SCANCODE_UNKNOWN ||
        (int)key->scancode >= LT_MOUSE_LEFT)
        return;
    if (key->repeat)
        lti_devices_push(
            devices, event,
            (lt_event){ .type = LT_EVENT_REPEAT, .control = (lt_control)key->scancode });
    else
        push_button(devices, event, (int)key->scancode, key->down);
}

static void handle_wheel(lti_devices *devices, const SDL_Event *event)
{
    lt_vec2 notches = { event->wheel.x, event->wheel.y };
    if (event->wheel.direction == SDL_MOUSEWHEEL_FLIPPED) /* "natural" scrolling */
        notches = lt_sub2((lt_vec2){ 0, 0 }, notches);
    lti_devices_push(devices, event, (lt_event){ .type = LT_EVENT_WHEEL, .motion = notches });
}

static void handle_mouse_button(lti_devices *devices, const SDL_Event *event, bool consumed)
{
    const SDL_MouseButtonEvent *button = &event->button;
    if ((consumed && button->down) || button->button < SDL_BUTTON_LEFT ||
        button->button > SDL_BUTTON_X2)
        return;
    push_mouse(devices, event, (lt_vec2){ button->x, button->y }, (lt_vec2){ 0, 0 });
    push_button(devices, event, LT_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT, button->down);
}

/* The events that a game's hook can take away. */
static void handle_unconsumed(lti_devices *devices, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        push_mouse(
            devices, event, (lt_vec2){ event->motion.x, event->motion.y },
            lti_mouse_lock_motion(&devices->mouse, devices->display->on_screen, &event->motion));
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        handle_wheel(devices, event);
        break;
    case SDL_EVENT_TEXT_INPUT:
        lti_devices_push(devices, event,
                         (lt_event){ .type = LT_EVENT_TEXT, .text = event->text.text });
        break;
    default:
        break;
    }
}

static void handle_focus(lti_devices *devices, const SDL_Event *event)
{
    bool lost = event->type == SDL_EVENT_WINDOW_FOCUS_LOST;
    devices->unfocused = lost;
    if (lost)
        lti_devices_push(devices, event, (lt_event){ .type = LT_EVENT_FOCUS_LOST });
    else
        lti_pads_read_again(devices, event);
    devices->send(
        devices->owner,
        &(lt_message){ .id = lost ? LT_MESSAGE_FOCUS_LOST : LT_MESSAGE_FOCUS_GAINED,
                       .player = lt_input_player(devices->input, LT_DEVICE_KEYBOARD, 0) });
}

static void place_field(const lti_devices *devices)
{
    if (!devices->has_field || !devices->display->on_screen)
        return;
    lt_vec2 corner = lti_display_point(devices->display, (lt_vec2){ 0, 0 });
    lt_vec2 unit = lti_display_distance(devices->display, (lt_vec2){ 1, 1 });
    lt_rect field = devices->field;
    SDL_Rect area = { (int)lroundf((field.x - corner.x) / unit.x),
                      (int)lroundf((field.y - corner.y) / unit.y),
                      (int)lroundf(field.width / unit.x), (int)lroundf(field.height / unit.y) };
    SDL_SetTextInputArea(devices->display->on_screen, &area,
                         (int)lroundf((devices->caret - field.x) / unit.x));
}

/* A still pointer is over another part of the game when the window changes under it. */
static void follow_window(lti_devices *devices, const SDL_Event *event)
{
    SDL_Window *window = devices->display->on_screen;
    place_field(devices);
    if (!devices->has_pointer || devices->mouse.wanted)
        return;
    lt_vec2 pointer = devices->pointer;
    SDL_Point corner;
    if (event->type == SDL_EVENT_WINDOW_MOVED && SDL_GetMouseFocus() == window &&
        SDL_GetWindowPosition(window, &corner.x, &corner.y)) {
        SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
        pointer = lt_sub2(pointer, (lt_vec2){ (float)corner.x, (float)corner.y });
    }
    push_mouse(devices, event, pointer, (lt_vec2){ 0, 0 });
}

void lti_devices_handle_event(lti_devices *devices, const SDL_Event *event, bool consumed)
{
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        handle_key(devices, event, consumed);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        handle_mouse_button(devices, event, consumed);
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        if (lti_display_owns(devices->display, event))
            handle_focus(devices, event);
        break;
    case SDL_EVENT_WINDOW_MOVED:
    case SDL_EVENT_WINDOW_RESIZED:
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
        if (lti_display_owns(devices->display, event))
            follow_window(devices, event);
        break;
    default:
        lti_pads_handle_event(devices, event, consumed);
        if (!consumed)
            handle_unconsumed(devices, event);
    }
}

void lti_devices_update(lti_devices *devices)
{
    if (!devices->display->on_screen)
        return;
    lti_pads_announce(devices);
    lti_mouse_lock_update(&devices->mouse, devices->display->on_screen);
}

void lti_devices_set_mouse_locked(lti_devices *devices, bool on)
{
    if (!devices->display->on_screen || on == devices->mouse.wanted)
        return;
    devices->mouse.wanted = on;
    lti_mouse_lock_update(&devices->mouse, devices->display->on_screen);
}

void lti_devices_set_typing(const lti_devices *devices, bool on)
{
    SDL_Window *window = devices->display->on_screen;
    if (!window || on == SDL_TextInputActive(window))
        return;
    if (on)
        SDL_StartTextInput(window);
    else
        SDL_StopTextInput(window);
}

void lti_devices_set_field(lti_devices *devices, lt_rect field, float caret)
{
    lt_rect old = devices->field;
    if (devices->has_field && old.x == field.x && old.y == field.y && old.width == field.width &&
        old.height == field.height && devices->caret == caret)
        return;
    devices->has_field = true;
    devices->field = field;
    devices->caret = caret;
    place_field(devices);
}

const char *lti_devices_clipboard(lti_devices *devices)
{
    SDL_Window *window = devices->display->on_screen;
    SDL_free(devices->clipboard);
    devices->clipboard =
        window && SDL_HasClipboardText() ? SDL_GetClipboardText() : lti_x11_clipboard(window);
    return devices->clipboard ? devices->clipboard : "";
}

void lti_devices_close(lti_devices *devices)
{
    lti_pads_close(devices);
    SDL_free(devices->clipboard);
}
