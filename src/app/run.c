/* lt_run: from main, through the command line, into SDL's main callbacks. */
#include "app/app.h"
#include "app/platform.h"

#define SDL_MAIN_HANDLED
#include <SDL3/SDL_main.h>

#define DEFAULT_WIDTH 960.0f
#define DEFAULT_HEIGHT 540.0f
#define BATCH_NS SDL_MS_TO_NS(5) /* of free-running frames, between looks at SDL's events */
#define EARLY_NS ((int64_t)SDL_MS_TO_NS(3)) /* how much a browser's calls jitter */

/* SDL's entry points take no user pointer, so this carries the game to them, until it stops. */
static lt_app *starting;

static SDL_AppResult result_of(const lt_app *app)
{
    return app->quitting ? SDL_APP_SUCCESS : SDL_APP_CONTINUE;
}

/* Follows the logging of a failure to start. A double click passes no arguments; a script, which a
 * dialog would hold up, nearly always does. */
static void tell_player(const lt_app *app, int argc)
{
    if ((argc <= 1 || app->game.shipping) && !app->guard && !lti_platform_shows_log())
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, app->game.title, lt_error(), NULL);
}

static bool run_hidden(void);

static SDL_AppResult SDLCALL on_init(void **state, int argc, char **argv)
{
    (void)argv;
    lt_app *app = *state = starting;
    if (!lti_app_start(app)) {
        lti_app_abandon(app);
        tell_player(app, argc);
        return result_of(app);
    }
    lti_platform_started(app->input, !app->game.shipping, run_hidden);
    if (!lti_platform_paces_frames())
        lti_frame_begin(app, true);
    return result_of(app);
}

/* A browser calls at every refresh, so a frame limit is kept by letting some calls pass. */
static bool is_too_early(const lt_app *app)
{
    int64_t allowed_ns = app->game.hard_limit ? 0 : EARLY_NS;
    return app->fps > 0 && lt_loop_due_ns(app->loop) - lt_now_ns() > allowed_ns;
}

static void run_frame(void *app)
{
    lti_frame_run(app);
}

/* SDL reads the devices before each call. So a call ends by waiting for the next frame and
 * beginning it, and the input that the frame then gets is fresh. */
static SDL_AppResult SDLCALL on_iterate(void *state)
{
    lt_app *app = state;
    bool hosted = lti_platform_paces_frames();
    if (hosted && is_too_early(app))
        return result_of(app);
    int64_t batch_end_ns = lt_now_ns() + (int64_t)BATCH_NS;
    do {
        if (hosted)
            lti_frame_begin(app, false);
        lti_app_call(app, LTI_IN_FRAME, run_frame, app);
        if (!hosted && !app->quitting)
            lti_frame_begin(app, true);
    } while (app->runs_free && !app->quitting &&
             lt_loop_history(app->loop, 0)->begin_ns < batch_end_ns);
    return result_of(app);
}

static void stop(lt_app *app)
{
    lti_app_stop(app);
    lti_platform_ended((int)app->status);
    starting = NULL;
}

static void handle_event(void *event)
{
    lti_handle_event(starting, event);
}

static SDL_AppResult SDLCALL on_event(void *state, SDL_Event *event)
{
    lt_app *app = state;
    if (app && app->running)
        lti_app_call(app, LTI_IN_EVENT, handle_event, event);
    /* A page that is closing gets no more frames, and the game's cleanup may have things to save.
     */
    if (app && app->running && event->type == SDL_EVENT_TERMINATING && lti_platform_paces_frames())
        stop(app);
    return app ? result_of(app) : SDL_APP_CONTINUE;
}

/* The others in a match wait for this machine, so it goes on in a hidden tab. */
static bool run_hidden(void)
{
    lt_app *app = starting;
    if (!app || !app->online.match)
        return false;
    for (SDL_Event event; starting && SDL_PollEvent(&event);)
        on_event(app, &event);
    if (starting && (app->quitting || on_iterate(app) != SDL_APP_CONTINUE))
        SDL_PushEvent(&(SDL_Event){ .type = SDL_EVENT_TERMINATING });
    return starting != NULL;
}

static void SDLCALL on_quit(void *state, SDL_AppResult result)
{
    (void)result;
    if (state && starting)
        stop(state);
}

static const char *program_name(const lt_app *app, int argc, char **argv)
{
    const char *name = argv && argc > 0 ? argv[0] : app->game.name;
    for (const char *at = name; *at; at++) {
        if (*at == '/' || *at == '\\')
            name = at + 1;
    }
    return name;
}

/* Flags come first, because SDL's callbacks can end only in success or failure. */
static int run_with_arguments(int argc, char **argv)
{
    lt_app *app = starting;
    if (!lti_flags_parse(&app->flags, &app->game, argc, argv)) {
        lt_log(LT_LOG_ERROR, "%s", lt_error());
        tell_player(app, argc);
        return LTI_WRONG_USAGE;
    }
    app->program = program_name(app, argc, argv);
    if (app->flags.help) {
        lti_flags_print_help(&app->game, app->program);
        return LTI_SUCCESS;
    }
    SDL_SetMainReady();
    bool entered =
        SDL_EnterAppMainCallbacks(argc, argv, on_init, on_iterate, on_event, on_quit) == 0;
    lti_platform_stay();
    return entered ? (int)app->status : LTI_FAILURE;
}

bool lti_game_adopt(lt_game *game)
{
    game->title = game->title ? game->title : "Latido";
    game->name = game->name ? game->name : game->title;
    if (game->size.x == 0 && game->size.y == 0)
        game->size = (lt_vec2){ DEFAULT_WIDTH, DEFAULT_HEIGHT };
    if (!(game->size.x >= 1 && game->size.y >= 1 && isfinite(game->size.x + game->size.y)))
        return lt_fail("a game's size must be at least 1 by 1, not %g by %g", game->size.x,
                       game->size.y);
    return lti_flags_check_table(game);
}

static lt_app *create(const lt_game *game)
{
    if (!game || starting) {
        lt_fail(game ? "lt_run is already running" : "lt_run needs a game");
        return NULL;
    }
    lt_game adopted = *game;
    lt_app *app = lti_game_adopt(&adopted) ? lt_alloc(1, sizeof *app) : NULL;
    if (app)
        app->game = adopted;
    return app;
}

int lt_run(const lt_game *game, int argc, char **argv)
{
    return lti_run(game, argc, argv, NULL);
}

int lti_run(const lt_game *game, int argc, char **argv, lti_app_guard *guard)
{
    lt_app *app = create(game);
    if (!app) {
        lt_log(LT_LOG_ERROR, "%s", lt_error());
        return LTI_FAILURE;
    }
    starting = app;
    app->guard = guard;
    int status = lti_platform_run(run_with_arguments, &app->game, argc, argv);
    starting = NULL;
    lti_options_clear(&app->flags.given);
    lti_options_clear(&app->options);
    lti_layout_destroy(app->own_layout);
    lt_free(app);
    return status;
}
