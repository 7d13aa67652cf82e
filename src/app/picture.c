/* Draws the game and its scenes, for the window or for a screenshot. */
#include "app/app.h"
#include "gfx/gfx.h"

typedef struct drawing {
    const lt_app *app;
    lt_frame *frame;
} drawing;

static void draw_scenes(void *user)
{
    const lt_app *app = ((const drawing *)user)->app;
    lt_frame *frame = ((const drawing *)user)->frame;
    const lt_sim *sim = lt_app_sim(app);
    const void *before = lt_sim_state_before(sim), *now = lt_sim_state(sim);
    const lt_scene *scenes = app->game.scenes;
    if (app->game.draw)
        app->game.draw(before, now, frame);
    int top = lt_sim_scene(sim, 0), depth = top < 0 ? -1 : 0;
    while (depth >= 0 && scenes[lt_sim_scene(sim, depth)].see_through &&
           lt_sim_scene(sim, depth + 1) >= 0)
        depth++;
    for (; depth >= 0; depth--) {
        int scene = lt_sim_scene(sim, depth);
        lti_frame_restart(frame, scene);
        if (scenes[scene].draw)
            scenes[scene].draw(before, now, frame);
    }
    if (app->game.draw_over) {
        lti_frame_restart(frame, top);
        app->game.draw_over(before, now, frame);
    }
}

static void draw(lt_app *app, bool for_screenshot)
{
    lti_display *display = &app->display;
    const lt_sim *sim = lt_app_sim(app);
    bool on_a_tick = for_screenshot || app->debug.on_a_tick;
    double alpha = on_a_tick ? 1 : lt_loop_alpha(app->loop);
    double seconds = lt_sim_view_seconds(sim, alpha);
    bool moves = !for_screenshot && !lt_loop_paused(app->loop) &&
                 !lt_timeline_describe(app->timeline).plays_back;
    lti_frame_desc desc = {
        .size = app->game.size,
        .viewport = lti_display_viewport(display),
        .background = app->game.background ? app->game.background : LT_BLACK,
        .pixel_art = app->game.pixel_art,
        .alpha = (float)alpha,
        .tick = (uint64_t)lt_sim_ticks(sim),
        .seconds = seconds,
        .dt = app->runs_free ? 0 : (float)fmax(seconds - app->drawn_seconds, 0),
        .mouse_motion = moves ? lt_input_unread_motion(app->input) : (lt_vec2){ 0, 0 },
        .top_scene = lt_sim_scene(sim, 0),
        .user = app->game.user,
        .level = app->level,
        .local_seats = lt_app_local_seats(app),
        .scene = lt_sim_scene(sim, 0),
        .hurried = !for_screenshot,
    };
    lt_frame *frame = lti_gfx_begin(app->gfx, &desc);
    app->drawn_seconds = seconds;
    if (sim)
        lti_app_call(app, LTI_IN_DRAW, draw_scenes, &(drawing){ app, frame });
    if (!for_screenshot) {
        lti_online_draw(&app->online, display, frame);
        lti_debug_draw(&app->debug, frame, app->fps);
    }
    lti_gfx_end(frame);
}

void lti_picture_draw(lt_app *app)
{
    draw(app, false);
}

static bool write_opaque(SDL_Surface *picture, const char *path)
{
    uint8_t *pixels = lt_alloc((size_t)picture->w * (size_t)picture->h, 4);
    if (!pixels)
        return false;
    bool ok = SDL_ConvertPixels(picture->w, picture->h, picture->format, picture->pixels,
                                picture->pitch, SDL_PIXELFORMAT_RGBA32, pixels, picture->w * 4) ||
              lt_fail("%s", SDL_GetError());
    for (size_t i = 0; i < (size_t)picture->w * (size_t)picture->h; i++)
        pixels[4 * i + 3] = UINT8_MAX;
    ok = ok && lt_pixels_write(path, pixels, picture->w, picture->h);
    lt_free(pixels);
    return ok;
}

bool lti_picture_save(lt_app *app, const char *path)
{
    lt_assets_finish(app->assets);
    draw(app, true);
    SDL_Surface *picture = lti_gfx_read(app->gfx, lti_display_viewport(&app->display));
    bool ok = picture && write_opaque(picture, path);
    SDL_DestroySurface(picture);
    return ok || lt_fail("cannot save the screenshot: %s", lt_error());
}
