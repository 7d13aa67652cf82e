/* Online play inside your own SDL3 loop: hosting, joining, watching, coming back and leaving. The
 * arrows steer, and Escape leaves. With TICKS, the match ends there and prints its hash.
 *
 *     online_loop host [ADDRESS:]PORT [TICKS]
 *     online_loop join INVITE [TICKS]
 *     online_loop watch INVITE [TICKS] */
#include "rules.h"

#include <latido/loop.h>
#include <latido/match.h>
#include <latido/net.h>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#define FLASH_NS 150000000

typedef struct app {
    SDL_Window *window;
    SDL_Renderer *renderer;
    lt_loop *loop;
    lt_input *input;
    lt_match *match;
    lt_timeline *timeline; /* the match's */
    char invite[256];
    int64_t flash_until_ns;
} app;

static int64_t now_ns(void *user)
{
    (void)user;
    return lt_now_ns();
}

static bool reconnect(void *user, lt_transport *transport)
{
    const app *a = user;
    return lt_net_join(a->invite, NULL, transport);
}

/* Which seats are local may matter here and in the view, but never to the rules. */
static void hear(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    (void)number;
    app *a = user;
    if (cue->id != CUE_COIN || !(lt_match_describe(a->match).local_seats >> cue->value & 1))
        return;
    if (fate == LT_CUE_HEARD)
        a->flash_until_ns = lt_now_ns() + FLASH_NS;
    else if (fate == LT_CUE_FALSE) /* someone else got there first after all */
        a->flash_until_ns = 0;
}

static bool open_match(app *a, lt_match_role role, const char *where, int64_t ticks)
{
    lt_sim_desc rules = describe_rules();
    lt_match_desc desc = { .role = role,
                           .now_ns = now_ns,
                           .reconnect = reconnect,
                           .user = a,
                           .name = rules.name,
                           .version = rules.version,
                           .ticks = ticks };
    bool hosts = role == LT_MATCH_HOST;
    if (!(hosts ? lt_net_host : lt_net_join)(where, NULL, &desc.transport))
        return false;
    SDL_strlcpy(a->invite, lt_net_invite(&desc.transport), sizeof a->invite);
    if (hosts) {
        printf("invite: %s\n", a->invite);
        fflush(stdout);
        SDL_SetClipboardText(a->invite);
    }
    a->match = lt_match_create(&desc);
    return a->match;
}

/* A guest would load here what the host's options name. If this fails, the match ends and says why.
 */
static void load(app *a)
{
    lt_timeline_desc desc = { .sim = describe_rules(), .cue = hear, .user = a };
    desc.sim.seed = (uint64_t)lt_now_ns(); /* only the host's counts */
    a->timeline = lt_match_make_timeline(a->match, &desc);
    lt_match_set_loaded(a->match);
    lt_loop_forget(a->loop);
}

static void poll_input(app *a)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool is_key = event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP;
        if (event.type == SDL_EVENT_QUIT || (is_key && event.key.key == SDLK_ESCAPE))
            lt_match_leave(a->match);
        else if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST)
            lt_input_push(a->input, &(lt_event){ .type = LT_EVENT_FOCUS_LOST });
        else if (is_key)
            lt_input_push(a->input, &(lt_event){ .type = LT_EVENT_CONTROL,
                                                 .control = (lt_control)event.key.scancode,
                                                 .value = event.key.down ? 1.0f : 0.0f });
    }
}

static void draw_world(const app *a, unsigned local_seats)
{
    static const SDL_Color colors[] = { { 90, 170, 255, 255 },
                                        { 255, 110, 100, 255 },
                                        { 120, 220, 130, 255 },
                                        { 210, 140, 255, 255 } };
    const lt_sim *sim = lt_timeline_sim(a->timeline);
    const world *before = lt_sim_state_before(sim), *now = lt_sim_state(sim);
    SDL_SetRenderDrawColor(a->renderer, 255, 210, 70, 255);
    SDL_RenderRect(a->renderer, &(SDL_FRect){ now->coin.x, now->coin.y, SIDE, SIDE });
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (!(now->seats >> player & 1))
            continue;
        lt_vec2 at =
            lt_lerp2(before->players[player], now->players[player], (float)lt_loop_alpha(a->loop));
        SDL_SetRenderDrawColor(a->renderer, colors[player].r, colors[player].g, colors[player].b,
                               255);
        SDL_RenderFillRect(a->renderer, &(SDL_FRect){ at.x, at.y, SIDE, SIDE });
        SDL_RenderDebugTextFormat(a->renderer, at.x, at.y - 10, "%d%s", (int)now->scores[player],
                                  local_seats >> player & 1 ? " (you)" : "");
    }
}

static void draw(const app *a, const lt_match_status *status)
{
    Uint8 light = lt_now_ns() < a->flash_until_ns ? 60 : 18;
    SDL_SetRenderDrawColor(a->renderer, light, light, 28, 255);
    SDL_RenderClear(a->renderer);
    if (status->phase == LT_MATCH_PLAYING)
        draw_world(a, status->local_seats);

    SDL_SetRenderDrawColor(a->renderer, 240, 240, 240, 255);
    if (status->phase == LT_MATCH_PLAYING)
        SDL_RenderDebugTextFormat(a->renderer, 8, 8, "ping %.0f ms, delay %d, %lld rollbacks",
                                  status->ping_ms, status->input_delay,
                                  (long long)status->rollbacks);
    else if (status->phase == LT_MATCH_CATCHING_UP)
        SDL_RenderDebugTextFormat(a->renderer, 8, 8, "Catching up: %.0f%%",
                                  100.0 * status->progress);
    else if (status->phase == LT_MATCH_WAITING)
        SDL_RenderDebugTextFormat(a->renderer, 8, 8, "%d of %d are in. Invite: %s",
                                  status->machines, status->machines_wanted, a->invite);
    else
        SDL_RenderDebugText(a->renderer, 8, 8, status->end ? status->reason : "Connecting");
    SDL_RenderPresent(a->renderer);
}

static lt_match_status run_frame(app *a)
{
    lt_loop_begin_frame(a->loop);
    poll_input(a);
    lt_match_receive(a->match);
    if (lt_match_describe(a->match).phase == LT_MATCH_LOADING && !a->timeline)
        load(a);
    while (lt_loop_tick(a->loop)) {
        lt_tick_input input = lt_input_take(a->input, INT64_MAX);
        lt_match_tick(a->match, &input);
    }
    lt_match_send(a->match);

    lt_match_status status = lt_match_describe(a->match);
    lt_loop_set_speed(a->loop, status.speed);
    draw(a, &status);
    return status;
}

/* After a desync, the reason names the tick and the files that were left. */
static bool play(app *a)
{
    lt_match_status status;
    do
        status = run_frame(a);
    while (status.phase != LT_MATCH_ENDED);
    if (status.end != LT_MATCH_FINISHED && status.end != LT_MATCH_HOST_LEFT)
        return lt_fail("%s", status.reason);
    puts(status.reason);
    const lt_sim *sim = lt_timeline_sim(a->timeline);
    if (sim)
        printf("tick %lld, hash %016llx\n", (long long)lt_sim_ticks(sim),
               (unsigned long long)lt_sim_hash(sim));
    return true;
}

static bool open_app(app *a)
{
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("Latido online, in your own loop", WIDTH, HEIGHT, 0,
                                     &a->window, &a->renderer))
        return lt_fail("no window: %s", SDL_GetError());
    a->loop = lt_loop_create(&(lt_loop_desc){ .fps = 60 });
    a->input = lt_input_create(NULL);
    return a->loop && a->input;
}

int main(int argc, char **argv)
{
    static const char *const roles[] = {
        [LT_MATCH_HOST] = "host", [LT_MATCH_JOIN] = "join", [LT_MATCH_WATCH] = "watch"
    };
    int role = argc == 3 || argc == 4 ? LT_MATCH_WATCH : -1;
    while (role >= 0 && SDL_strcmp(argv[1], roles[role]) != 0)
        role--;
    char *end = NULL;
    int64_t ticks = argc == 4 ? SDL_strtoll(argv[3], &end, 10) : 0;
    if (role < 0 || (end && (*end || ticks < 1))) {
        fputs("usage: online_loop host [ADDRESS:]PORT | join INVITE | watch INVITE [TICKS]\n",
              stderr);
        return 2;
    }

    app a = { 0 };
    bool ok = open_app(&a) && open_match(&a, (lt_match_role)role, argv[2], ticks) && play(&a);
    if (!ok)
        fprintf(stderr, "%s\n", lt_error());
    lt_match_destroy(a.match);
    lt_input_destroy(a.input);
    lt_loop_destroy(a.loop);
    if (a.renderer)
        SDL_DestroyRenderer(a.renderer);
    if (a.window)
        SDL_DestroyWindow(a.window);
    SDL_Quit();
    return !ok;
}
