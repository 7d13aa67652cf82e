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
    lti_devices_push(
        devices, source,
        (lt_event){ .type = LT_EVENT_MOUSE,
                    .position = lti_display_point(devices->display, position),
                    .motion = locked ? motion : lti_display_distance(devices->display, motion) });
}

static void handle_key(lti_devices *devices, const SDL_Event *event, bool consumed)
{
    const SDL_KeyboardEvent *key = &event->key;
    if ((!consumed || !key->down) && !key->repeat && key->scancode > SDL_SCANCODE_UNKNOWN &&
        (int)key->scancode < LT_MOUSE_LEFT)
        push_button(devices, event, (int)key->scancode, key->down);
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
        lti_devices_push(
            devices, event,
            (lt_event){ .type = LT_EVENT_WHEEL, .motion = { event->wheel.x, event->wheel.y } });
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
    if (lost)
        lti_devices_push(devices, event, (lt_event){ .type = LT_EVENT_FOCUS_LOST });
    devices->send(devices->owner,
                  &(lt_message){ .id = lost ? LT_MESSAGE_FOCUS_LOST : LT_MESSAGE_FOCUS_GAINED });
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
    default:
        lti_pads_handle_event(devices, event, consumed);
        if (!consumed)
            handle_unconsumed(devices, event);
    }
}

void lti_devices_update(lti_devices *devices)
{
    lti_mouse_lock_update(&devices->mouse, devices->display->on_screen);
}

void lti_devices_set_mouse_locked(lti_devices *devices, bool on)
{
    if (!devices->display->on_screen || on == devices->mouse.wanted)
        return;
    devices->mouse.wanted = on;
    lti_devices_update(devices);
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
