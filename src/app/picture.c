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

/* A still picture of the sim as it stands. */
static lti_frame_desc describe(const lt_app *app, double alpha)
{
    const lt_sim *sim = lt_app_sim(app);
    return (lti_frame_desc){
        .size = app->game.size,
        .viewport = lti_display_viewport(&app->display),
        .background = app->game.background ? app->game.background : LT_BLACK,
        .pixel_art = app->game.pixel_art,
        .alpha = (float)alpha,
        .tick = (uint64_t)lt_sim_ticks(sim),
        .seconds = lt_sim_view_seconds(sim, alpha),
        .top_scene = lt_sim_scene(sim, 0),
        .user = app->game.user,
        .level = app->level,
        .local_seats = lt_app_local_seats(app),
        .scene = lt_sim_scene(sim, 0),
    };
}

static lt_frame *draw_game(lt_app *app, const lti_frame_desc *desc)
{
    /* A driver may wait for the screen at the first drawing, which is not the game's work. */
    bool is_shown = desc->hurried && app->display.draws_2d;
    if (is_shown)
        lt_loop_mark(app->loop, LT_PHASE_PRESENT);
    lti_gfx_clear(app->gfx, desc);
    if (is_shown)
        lt_loop_mark(app->loop, LT_PHASE_DRAW);
    lt_frame *frame = lti_gfx_start(app->gfx);
    if (app->timeline)
        lti_app_call(app, LTI_IN_DRAW, draw_scenes, &(drawing){ app, frame });
    return frame;
}

/* What moves with the view's time alone is held still, so that it leaves no ghost. */
static SDL_Surface *paint_ghost(void *owner, lti_camera_log *cameras)
{
    lt_app *app = owner;
    lti_frame_desc desc = describe(app, 1);
    desc.seconds = app->drawn_seconds;
    desc.cameras = cameras;
    lti_gfx_end(draw_game(app, &desc));
    return lti_gfx_read(app->gfx, desc.viewport);
}

static void update_ghosts(void *user)
{
    lt_app *app = user;
    lti_ghosts *ghosts = &app->debug.ghosts;
    lt_timeline_status time = lt_timeline_describe(app->timeline);
    if (time.loop_end < 0 || time.pauses != LT_PAUSE_DEBUG || app->debug.rewinding ||
        !app->display.draws_2d) {
        lti_ghosts_clear(ghosts, app->gfx);
        return;
    }
    app->debug.on_a_tick = true;
    SDL_Rect viewport = lti_display_viewport(&app->display);
    const uint64_t parts[] = {
        lt_sim_hash(lt_app_sim(app)), app->level_hash, (uint64_t)time.loop_end,
        lt_hash(0, &app->game, sizeof app->game), /* new code is at new addresses */
        lt_hash(0, &viewport, sizeof viewport)
    };
    ghosts->paint = paint_ghost;
    ghosts->owner = app;
    lti_ghosts_update(ghosts, app->gfx, app->timeline, lt_hash(0, parts, sizeof parts) | 1);
}

/* Moves the view's time on to a frame's. */
static void advance(lt_app *app, lti_frame_desc *desc)
{
    desc->dt = app->runs_free ? 0 : (float)fmax(desc->seconds - app->drawn_seconds, 0);
    app->drawn_seconds = desc->seconds;
}

void lti_picture_draw(lt_app *app)
{
    lti_app_call(app, LTI_IN_PREVIEW, update_ghosts, app);
    lti_frame_desc desc = describe(app, app->debug.on_a_tick ? 1 : lt_loop_alpha(app->loop));
    advance(app, &desc);
    desc.hurried = true;
    if (!lt_loop_paused(app->loop) && !lt_timeline_describe(app->timeline).plays_back)
        desc.mouse_motion = lt_input_unread_motion(app->input);
    lt_frame *frame = draw_game(app, &desc);
    lti_ghosts_draw(&app->debug.ghosts, frame, desc.viewport);
    lti_online_draw(&app->online, &app->display, frame);
    lti_debug_draw(&app->debug, frame, app->fps);
    lti_gfx_end(frame);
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
    lti_frame_desc desc = describe(app, 1);
    advance(app, &desc);
    lti_gfx_end(draw_game(app, &desc));
    SDL_Surface *picture = lti_gfx_read(app->gfx, lti_display_viewport(&app->display));
    bool ok = picture && write_opaque(picture, path);
    SDL_DestroySurface(picture);
    return ok || lt_fail("cannot save the screenshot: %s", lt_error());
}
