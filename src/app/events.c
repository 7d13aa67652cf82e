/* Hands each of SDL's events to the game's hook, and then to the parts that it concerns. */
#include "app/app.h"
#include "assets/assets.h"
#include "gfx/gfx.h"

void lti_handle_event(lt_app *app, const SDL_Event *event)
{
    bool consumed = lti_tree_handle_event(&app->debug.tree, event);
    consumed = consumed ||
               (app->game.event && app->timeline && app->game.event(app, app->game.user, event));
    switch (event->type) {
    case SDL_EVENT_QUIT:
        if (!consumed)
            lt_app_quit(app);
        break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        if ((!consumed || !event->key.down) && lti_debug_handle_key(&app->debug, &event->key))
            consumed = true;
        break;
    case SDL_EVENT_WINDOW_DISPLAY_CHANGED:
    case SDL_EVENT_DISPLAY_CURRENT_MODE_CHANGED:
        lti_apply_frame_limit(app);
        break;
    case SDL_EVENT_RENDER_TARGETS_RESET: /* the atlases are targets too */
    case SDL_EVENT_RENDER_DEVICE_RESET:
        lti_gfx_reset_device(app->gfx);
        lti_assets_reload_images(app->assets);
        break;
    case SDL_EVENT_RENDER_DEVICE_LOST:
        if (app->quitting || !app->display.draws_2d)
            break;
        lt_fail("the graphics device was lost, as when its driver restarts; start the game again");
        lti_app_abandon(app);
        break;
    default:
        break;
    }
    lti_display_handle_event(&app->display, event);
    lti_devices_handle_event(&app->devices, event, consumed);
}
