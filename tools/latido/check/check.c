/* `latido check`: a moving bar, then what was found of the screen and devices, for a bug report. */
#include "shared/text.h"
#include "shared/tool.h"
#include "survey.h"

#include <latido/latido.h>

#include <SDL3/SDL.h>

#define BAR_WIDTH 48.0F
#define CROSSING_SECONDS 2.0

enum {
    STOP = LT_FIRST_ACTION
};

static const lt_action actions[] = { { STOP, "Stop", { LT_KEY_ESCAPE }, 0 } };

typedef struct check {
    double seconds;
    survey found;
    bool ran;
} check;

static void update(void *state, lt_tick *tick)
{
    (void)state;
    if (lt_pressed(tick, 0, STOP))
        lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

static void draw(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    lt_vec2 size = lt_frame_size(frame);
    float part = (float)fmod(lt_frame_seconds(frame) / CROSSING_SECONDS, 1);
    lt_draw_rect(frame, (lt_rect){ part * (size.x + BAR_WIDTH) - BAR_WIDTH, 0, BAR_WIDTH, size.y },
                 LT_RGB(110, 170, 255));
    lt_draw_text(frame, &(lt_text_style){ .size = 20, .color = LT_WHITE }, (lt_vec2){ 16, 16 },
                 "The bar should glide, in one piece. Escape ends the check.");
}

static void each_frame(lt_app *app, void *user)
{
    check *run = user;
    lt_loop *loop = lt_app_loop(app);
    run->ran = true;
    survey_add(&run->found, loop);
    if (run->found.settled && lt_loop_stats(loop)->seconds >= run->seconds - SURVEY_SETTLE_SECONDS)
        lt_app_quit(app);
}

/* A device's name comes from the device. */
static void print_line(const char *label, const char *text, const char *more)
{
    printf("%-14s", label);
    text_write_plain(stdout, text ? text : "unknown");
    if (more) {
        fputs(", ", stdout);
        text_write_plain(stdout, more);
    }
    putchar('\n');
}

static void print_screen(lt_app *app, const survey *found)
{
    SDL_Window *window = lt_app_window(app);
    SDL_Renderer *renderer = SDL_GetRenderer(window);
    SDL_DisplayID display = SDL_GetDisplayForWindow(window);
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(display);
    print_line("video", SDL_GetCurrentVideoDriver(),
               renderer ? SDL_GetRendererName(renderer) : NULL);
    char size[64];
    snprintf(size, sizeof size, "%d x %d, %s", mode ? mode->w : 0, mode ? mode->h : 0,
             lt_app_fullscreen(app) ? "fullscreen" : "in a window");
    print_line("screen", SDL_GetDisplayName(display), size);
    int vsync = 0;
    SDL_GetRenderVSync(renderer, &vsync);
    survey_print(stdout, found, lt_app_loop(app), mode ? mode->refresh_rate : 0, vsync != 0);
}

static void print_pads(void)
{
    int count = 0;
    SDL_JoystickID *pads = SDL_GetJoysticks(&count);
    for (int i = 0; i < count; i++)
        print_line("pad", SDL_GetJoystickNameForID(pads[i]),
                   SDL_IsGamepad(pads[i]) ? NULL : "but SDL does not know its buttons");
    if (count == 0)
        print_line("pads", "none", NULL);
    SDL_free(pads);
}

static void print_sound(void)
{
    bool has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioDeviceID device =
        has_driver ? SDL_OpenAudioDevice(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, NULL) : 0;
    SDL_AudioSpec spec;
    int frames = 0;
    if (device && SDL_GetAudioDeviceFormat(device, &spec, &frames)) {
        char format[128];
        snprintf(format, sizeof format, "%s, %d Hz, %d channels, buffers of %d frames",
                 SDL_GetCurrentAudioDriver(), spec.freq, spec.channels, frames);
        print_line("sound", SDL_GetAudioDeviceName(device), format);
    } else {
        print_line("sound", "none", SDL_GetError());
    }
    if (device)
        SDL_CloseAudioDevice(device);
    if (has_driver)
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

static void report(lt_app *app, void *user)
{
    const check *run = user;
    if (!run->ran || !lt_app_window(app))
        return;
    int sdl = SDL_GetVersion();
    printf("%-14s%s, SDL %d.%d.%d, %s, %d cores\n", "latido", lt_version(),
           SDL_VERSIONNUM_MAJOR(sdl), SDL_VERSIONNUM_MINOR(sdl), SDL_VERSIONNUM_MICRO(sdl),
           SDL_GetPlatform(), SDL_GetNumLogicalCPUCores());
    print_screen(app, &run->found);
    print_pads();
    print_sound();
}

static int run_check(int argc, char **argv)
{
    check run = { .seconds = 8 };
    lt_game game = { .title = "Latido: check",
                     .name = "latido-check",
                     .update = update,
                     .draw = draw,
                     .actions = actions,
                     .action_count = sizeof actions / sizeof actions[0],
                     .user = &run,
                     .frame = each_frame,
                     .cleanup = report,
                     .background = LT_RGB(18, 21, 28),
                     .shipping = true };
    const tool_option options[] = { { "--seconds", .number = &run.seconds,
                                      .least = SURVEY_SETTLE_SECONDS + 1, .most = 3600 },
                                    { "--fullscreen", .flag = &game.fullscreen },
                                    { 0 } };
    return tool_parse(argc, argv, options, NULL) ? lt_run(&game, 1, argv) : TOOL_WRONG_USAGE;
}

const tool_command check_command = {
    "[--seconds N] [--fullscreen]",
    "What this machine's screen, pads and sound do, for a bug report.",
    "Shows a moving bar, then prints the refresh rate, whether vsync holds, the judder, the "
    "missed\n"
    "frames and the devices. The first two seconds are not counted.\n\n"
    "  --seconds N   how long; 8 by default\n"
    "  --fullscreen  on the whole screen, which may leave the compositor out\n",
    run_check
};
