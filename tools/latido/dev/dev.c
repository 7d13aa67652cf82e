#include "dev/dev.h"

#include <signal.h>
#include <string.h>

enum {
    LOOK_MS = 25,      /* between looks at the sources; a save is built when two agree */
    REST_FOR_WORK = 10 /* so that a huge tree takes a tenth of one core */
};

typedef struct session {
    dev_plan plan;
    dev_build build;
    dev_game game;
    int argc; /* the game's flags */
    char **argv;
    dev_stamp built, seen;
    SDL_Time build_began;
    Uint64 next_look_ms;
} session;

static volatile sig_atomic_t stopping;

static void on_signal(int number)
{
    signal(number, on_signal);
    if (number == SIGINT || number == SIGTERM)
        stopping = 1;
}

static bool sources_were_saved(session *s)
{
    Uint64 start = SDL_GetTicks();
    if (start < s->next_look_ms)
        return false;
    uint64_t before = s->seen.hash;
    s->seen = dev_sources_stamp(&s->plan);
    s->next_look_ms = start + SDL_max(LOOK_MS, (SDL_GetTicks() - start) * REST_FOR_WORK);
    return s->seen.hash == before && s->seen.hash != s->built.hash;
}

/* A build may have run CMake again, and so brought in new folders. */
static void read_plan_again(session *s)
{
    dev_plan plan;
    if (!dev_plan_read(&plan, s->plan.build_folder, s->plan.game)) {
        lt_free(plan.text);
        return;
    }
    lt_free(s->plan.text);
    s->plan = plan;
}

static bool start_build(session *s)
{
    /* A build goes by the files' times, and so would miss an older one that was moved into place.
     */
    if (s->seen.newest <= s->built.newest)
        dev_build_forget(&s->plan, 0);
    s->built = s->seen;
    SDL_GetCurrentTime(&s->build_began);
    return dev_build_start(&s->build, &s->plan, !s->game.process);
}

static bool finish_build(session *s, bool succeeded)
{
    /* After a save in mid-build, an object can be newer than a source that it does not match. */
    s->seen = dev_sources_stamp(&s->plan);
    if (s->seen.hash != s->built.hash) {
        dev_build_forget(&s->plan, s->build_began);
        return start_build(s);
    }
    read_plan_again(s);
    if (succeeded)
        return (s->game.process || dev_game_start(&s->game, &s->plan, s->argc, s->argv)) &&
               dev_game_load(&s->game, &s->plan);
    tool_warn("the build failed; waiting for the next save");
    if (s->game.process)
        dev_game_show_error(&s->game, *s->build.error ? s->build.error : "See the terminal.");
    return true;
}

static bool advance(session *s)
{
    bool succeeded = false;
    if (s->build.process)
        return !dev_build_poll(&s->build, &succeeded) || finish_build(s, succeeded);
    return !sources_were_saved(s) || start_build(s);
}

static int develop(session *s)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
#ifdef SIGPIPE
    signal(SIGPIPE, on_signal); /* the game may end just as it is given an order */
#endif
    tool_warn("building %s; it will be built again whenever a source file is saved", s->plan.game);
    s->seen = dev_sources_stamp(&s->plan);
    bool ok = start_build(s), ended = false;
    int status = 0;
    for (; ok && !stopping && !ended; SDL_Delay(DEV_POLL_MS)) {
        ok = advance(s);
        ended = dev_game_has_ended(&s->game, &status);
    }
    status = dev_game_stop(&s->game, ended, status);
    dev_build_stop(&s->build);
    return ok ? status : tool_failure();
}

static int run(int argc, char **argv)
{
    int own = 1;
    while (own < argc && strcmp(argv[own], "--") != 0)
        own++;
    const char *folder = NULL, *game = NULL;
    const tool_option options[] = { { .name = "--game", .text = &game }, { 0 } };
    if (!tool_parse(own, argv, options, &folder))
        return TOOL_WRONG_USAGE;
    own += own < argc;
    session s = { .argc = argc - own, .argv = argv + own };
    int status = dev_plan_read(&s.plan, folder, game) ? develop(&s) : tool_failure();
    lt_free(s.plan.text);
    SDL_Quit();
    return status;
}

const tool_command dev_command = {
    "BUILD_FOLDER [--game NAME] [-- FLAGS]", "Runs a game, and changes it whenever you save.",
    "The game needs latido_live() in its CMakeLists.txt. It gets the FLAGS, its output passes\n"
    "through, and its exit status is this command's. Ending the command ends the game.\n\n"
    "  --game NAME  which target, if the folder has several\n",
    run
};
