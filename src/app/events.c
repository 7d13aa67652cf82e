/* From SDL's events to the input queue, the rules' messages and the runtime's own state. */
#include "app/app.h"
#include "assets/assets.h"
#include "gfx/gfx.h"

void lti_push_input(lt_app *app, const SDL_Event *source, lt_event event)
{
    /* SDL's clock has another start than the loop's, so go by the event's age. */
    int64_t age_ns = (int64_t)(SDL_GetTicksNS() - source->common.timestamp);
    event.time_ns = lt_loop_now_ns(app->loop) - age_ns;
    if (!lt_input_push(app->input, &event))
        lt_log(LT_LOG_WARNING, "input was dropped: %s", lt_error());
}

void lti_send_message(lt_app *app, int32_t id, int32_t value)
{
    if (!lt_sim_send(app->sim, &(lt_message){ .id = id, .value = value }))
        lt_log(LT_LOG_WARNING, "a message was dropped: %s", lt_error());
}

static void push_button(lt_app *app, const SDL_Event *source, int control, bool down)
{
    lti_push_input(
        app, source,
        (lt_event){ .type = LT_EVENT_CONTROL, .control = (lt_control)control, .value = down });
}

static void push_mouse(lt_app *app, const SDL_Event *source, lt_vec2 position, lt_vec2 motion)
{
    bool locked = app->mouse.wanted;
    lti_push_input(
        app, source,
        (lt_event){ .type = LT_EVENT_MOUSE,
                    .position = lti_display_point(&app->display, position),
                    .motion = locked ? motion : lti_display_distance(&app->display, motion) });
}

static void handle_key(lt_app *app, const SDL_Event *event, bool consumed)
{
    const SDL_KeyboardEvent *key = &event->key;
    if ((!consumed || !key->down) && lti_debug_handle_key(app, key))
        consumed = true;
    if ((!consumed || !key->down) && !key->repeat && key->scancode > SDL_SCANCODE_UNKNOWN &&
        (int)key->scancode < LT_MOUSE_LEFT)
        push_button(app, event, (int)key->scancode, key->down);
}

static void handle_mouse_button(lt_app *app, const SDL_Event *event, bool consumed)
{
    const SDL_MouseButtonEvent *button = &event->button;
    if ((consumed && button->down) || button->button < SDL_BUTTON_LEFT ||
        button->button > SDL_BUTTON_X2)
        return;
    push_mouse(app, event, (lt_vec2){ button->x, button->y }, (lt_vec2){ 0, 0 });
    push_button(app, event, LT_MOUSE_LEFT + button->button - SDL_BUTTON_LEFT, button->down);
}

/* The events that a game's hook can take away. */
static void handle_unconsumed(lt_app *app, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_QUIT:
        lt_app_quit(app);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        push_mouse(app, event, (lt_vec2){ event->motion.x, event->motion.y },
                   lti_mouse_lock_motion(app, &event->motion));
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        lti_push_input(
            app, event,
            (lt_event){ .type = LT_EVENT_WHEEL, .motion = { event->wheel.x, event->wheel.y } });
        break;
    case SDL_EVENT_TEXT_INPUT:
        lti_push_input(app, event, (lt_event){ .type = LT_EVENT_TEXT, .text = event->text.text });
        break;
    default:
        break;
    }
}

static void handle_window(lt_app *app, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        lti_push_input(app, event, (lt_event){ .type = LT_EVENT_FOCUS_LOST });
        lti_send_message(app, LT_MESSAGE_FOCUS_LOST, 0);
        break;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        lti_send_message(app, LT_MESSAGE_FOCUS_GAINED, 0);
        break;
    case SDL_EVENT_WINDOW_ENTER_FULLSCREEN:
    case SDL_EVENT_WINDOW_LEAVE_FULLSCREEN:
        app->fullscreen = event->type == SDL_EVENT_WINDOW_ENTER_FULLSCREEN;
        break;
    case SDL_EVENT_WINDOW_DISPLAY_CHANGED:
        lti_apply_frame_limit(app);
        break;
    default:
        break;
    }
}

void lti_handle_event(lt_app *app, const SDL_Event *event)
{
    bool consumed = app->game.event && app->game.event(app, app->game.user, event);
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        handle_key(app, event, consumed);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        handle_mouse_button(app, event, consumed);
        break;
    case SDL_EVENT_DISPLAY_CURRENT_MODE_CHANGED:
        lti_apply_frame_limit(app);
        break;
    case SDL_EVENT_RENDER_DEVICE_RESET:
        lti_gfx_reset_device(app->gfx);
        lti_assets_reload_images(app->assets);
        break;
    default:
        if (app->display.window && SDL_GetWindowFromEvent(event) == app->display.window)
            handle_window(app, event);
        lti_pads_handle_event(app, event, consumed);
        if (!consumed)
            handle_unconsumed(app, event);
    }
}
