/* Latido's core inside your own SDL3 loop: vsync, the input queue and interpolation. The arrows
 * steer a square, Space toggles low latency, P pauses and Escape quits. At the end it says what the
 * screen really did.
 *
 *     sdl_loop [SECONDS [RENDERER]] */
#include <latido/input.h>
#include <latido/loop.h>

#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

#define WIDTH 640
#define HEIGHT 360
#define SIDE 32.0f
#define PIXELS_A_SECOND 300.0f
#define UPS 60

typedef struct app {
    SDL_Window *window;
    SDL_Renderer *renderer;
    lt_loop *loop;
    lt_input *input;
    lt_vec2 before, now;
    bool low_latency, quit;
    double ticks_to_run; /* 0 is no end */
    int64_t ticks;
} app;

static double reported_hz(const app *a)
{
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(a->window));
    return mode ? mode->refresh_rate : 0;
}

/* Settings that have not changed cost nothing, so they can be passed on in every frame. */
static void follow_window(app *a)
{
    int vsync = 0;
    SDL_GetRenderVSync(a->renderer, &vsync);
    lt_loop_set_vsync(a->loop, vsync != 0, reported_hz(a));
    lt_loop_set_fps(a->loop, vsync ? 0 : UPS);
    lt_loop_set_low_latency(a->loop, a->low_latency);
    SDL_WindowFlags unseen = SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED;
    lt_loop_set_hidden(a->loop, (SDL_GetWindowFlags(a->window) & unseen) != 0);
}

static void poll_input(app *a)
{
    int64_t sdl_start_ns = lt_now_ns() - (int64_t)SDL_GetTicksNS();
    for (SDL_Event event; SDL_PollEvent(&event);) {
        lt_event ours = { .time_ns = sdl_start_ns + (int64_t)event.common.timestamp };
        if (event.type == SDL_EVENT_KEY_UP && event.key.scancode == SDL_SCANCODE_P)
            lt_loop_set_paused(a->loop, !lt_loop_paused(a->loop));
        if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) {
            ours.type = LT_EVENT_CONTROL;
            ours.control = (lt_control)event.key.scancode;
            ours.value = event.key.down ? 1.0f : 0.0f;
            lt_input_push(a->input, &ours);
        } else if (event.type == SDL_EVENT_WINDOW_FOCUS_LOST) {
            ours.type = LT_EVENT_FOCUS_LOST;
            lt_input_push(a->input, &ours);
        } else if (event.type == SDL_EVENT_QUIT) {
            a->quit = true;
        }
    }
}

static void update(app *a, const lt_action_state *actions, float dt)
{
    float step = PIXELS_A_SECOND * dt;
    a->before = a->now;
    a->now.x += step * (float)(actions[LT_RIGHT].held - actions[LT_LEFT].held);
    a->now.y += step * (float)(actions[LT_DOWN].held - actions[LT_UP].held);
    a->now.x = SDL_clamp(a->now.x, 0, WIDTH - SIDE);
    a->now.y = SDL_clamp(a->now.y, 0, HEIGHT - SIDE);
    if (actions[LT_CONFIRM].presses % 2)
        a->low_latency = !a->low_latency;
    a->ticks++;
    if (actions[LT_BACK].presses || (a->ticks_to_run > 0 && (double)a->ticks >= a->ticks_to_run))
        a->quit = true;
}

static void draw(const app *a, float alpha)
{
    lt_vec2 at = lt_lerp2(a->before, a->now, alpha);
    SDL_SetRenderDrawColor(a->renderer, 16, 18, 28, 255);
    SDL_RenderClear(a->renderer);
    SDL_SetRenderDrawColor(a->renderer, 240, 240, 240, 255);
    SDL_RenderFillRect(a->renderer, &(SDL_FRect){ at.x, at.y, SIDE, SIDE });
    SDL_RenderDebugTextFormat(a->renderer, 8, 8, "Arrows move. Space: low latency is %s.",
                              a->low_latency ? "on" : "off");
    SDL_FlushRenderer(a->renderer);
}

static void run_frame(app *a)
{
    lt_loop_begin_frame(a->loop);
    poll_input(a);
    if (lt_loop_paused(a->loop))
        lt_input_skip(a->input); /* or it would all land on the next tick */
    follow_window(a);
    while (!a->quit && lt_loop_tick(a->loop)) {
        /* The frame's last tick takes everything, so that nothing waits for another frame. */
        int64_t end_ns = lt_loop_ticks_left(a->loop) ? lt_loop_tick_end_ns(a->loop) : INT64_MAX;
        lt_tick_input input = lt_input_take(a->input, end_ns);
        update(a, input.actions[0], (float)lt_loop_dt(a->loop));
    }
    if (lt_loop_should_draw(a->loop)) {
        draw(a, (float)lt_loop_alpha(a->loop));
        lt_loop_mark(a->loop, LT_PHASE_PRESENT);
        SDL_RenderPresent(a->renderer);
    }
}

static void report(const app *a)
{
    const lt_stats *stats = lt_loop_stats(a->loop);
    printf("%s, %s: %lld ticks, %lld frames in %.2f s, %.1f fps at the end, %.0f ms dropped\n",
           SDL_GetCurrentVideoDriver(), SDL_GetRendererName(a->renderer), (long long)stats->ticks,
           (long long)stats->frames, stats->seconds, stats->recent_fps, stats->dropped_ms);
    printf("frames: median %.2f ms, 99th percentile %.2f ms\n", stats->p50_ms, stats->p99_ms);
    printf("screen: reported %.2f Hz, measured %.2f Hz%s\n", reported_hz(a), stats->refresh_hz,
           stats->vsync_broken ? "; vsync does not block, so the timer took over" : "");
}

static bool open_app(app *a, const char *renderer)
{
    if (SDL_Init(SDL_INIT_VIDEO))
        a->window = SDL_CreateWindow("Latido in your own loop", WIDTH, HEIGHT, 0);
    a->renderer = a->window ? SDL_CreateRenderer(a->window, renderer) : NULL;
    if (!a->renderer)
        return lt_fail("no window: %s", SDL_GetError());
    SDL_SetRenderVSync(a->renderer, 1);
    a->loop = lt_loop_create(&(lt_loop_desc){ .ups = UPS });
    a->input = lt_input_create(NULL);
    a->before = a->now = (lt_vec2){ (WIDTH - SIDE) / 2, (HEIGHT - SIDE) / 2 };
    return a->loop && a->input;
}

int main(int argc, char **argv)
{
    char *end = NULL;
    app a = { .ticks_to_run = argc > 1 ? UPS * SDL_strtod(argv[1], &end) : 0 };
    if (argc > 3 || (end && (*end || !(a.ticks_to_run > 0)))) {
        fputs("usage: sdl_loop [SECONDS [RENDERER]]\n", stderr);
        return 2;
    }
    bool opened = open_app(&a, argc > 2 ? argv[2] : NULL);
    while (opened && !a.quit)
        run_frame(&a);
    if (opened)
        report(&a);
    else
        fprintf(stderr, "%s\n", lt_error());

    lt_input_destroy(a.input);
    lt_loop_destroy(a.loop);
    if (a.renderer)
        SDL_DestroyRenderer(a.renderer);
    if (a.window)
        SDL_DestroyWindow(a.window);
    SDL_Quit();
    return opened ? 0 : 1;
}
