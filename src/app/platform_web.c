#include "app/debug/debug.h"
#include "app/flags.h"
#include "app/platform.h"

#include <SDL3/SDL.h>
#include <emscripten.h>
#include <string.h>

/* EM_JS takes the last word of a parameter for its name, so the type needs one of its own. */
typedef bool (*hidden_frame)(void);

/* clang-format off */
EM_JS(void, lti_watch_page, (hidden_frame run_hidden), {
    /* SDL looks at the density only when the window is resized. Not every change sends an event. */
    let density = devicePixelRatio;
    setInterval(() => {
        if (density != devicePixelRatio) dispatchEvent(new UIEvent('resize'));
        density = devicePixelRatio;
    }, 250);
    /* SDL listens only for beforeunload, which phones and closing tabs may not send. */
    addEventListener('pagehide', () => _lti_page_closes());

    /* A hidden page gets no animation frames, and its own timers fire once a second at most. */
    const timer = URL.createObjectURL(new Blob(['onmessage = () => setTimeout(postMessage, 10, 0)']));
    let worker = null;
    const run = () => {
        if (document.hidden && _lti_page_calls(run_hidden)) {
            worker = worker || Object.assign(new Worker(timer), { onmessage: run });
            worker.postMessage(0);
        } else if (worker) {
            worker.terminate();
            worker = null;
        }
    };
    document.addEventListener('visibilitychange', () => worker || run());
    setTimeout(() => worker || run());
})

/* SDL would cancel the key's event, which is the one being handled. */
EM_JS(void, lti_leave_key_to_browser, (void), {
    if (window.event) window.event.preventDefault = () => {};
})

EM_JS(void, lti_tell_page, (int status), {
    /* Leaving fullscreen takes a moment, and would then call back into a window that is gone. */
    if (typeof currentFullscreenStrategy == 'object') currentFullscreenStrategy = {};
    Module['onGameEnd']?.(status);
})
/* clang-format on */

void lti_page_closes(void);
bool lti_page_calls(hidden_frame function);

EMSCRIPTEN_KEEPALIVE bool lti_page_calls(hidden_frame function)
{
    return function();
}

EMSCRIPTEN_KEEPALIVE void lti_page_closes(void)
{
    if (SDL_WasInit(SDL_INIT_EVENTS))
        SDL_PushEvent(&(SDL_Event){ .type = SDL_EVENT_TERMINATING });
}

static bool is_off(const char *value)
{
    return strcmp(value, "0") == 0 || strcmp(value, "false") == 0;
}

/* The arguments come from a page's address, where other sites add parameters of their own, and
 * where a switch is often written demo=1. Returns how many were put in `ours`. */
static int choose_arguments(const lt_game *game, int argc, char **argv, char **ours)
{
    int count = 0;
    for (int at = 0; at < argc; at++) {
        char *argument = argv[at];
        if (at == 0 || strncmp(argument, "--", 2) != 0) {
            ours[count++] = argument;
            continue;
        }
        char *value = at + 1 < argc && argv[at + 1][0] != '-' ? argv[++at] : NULL;
        lti_flag_shape shape = lti_flags_shape(game, argument + 2);
        if (shape == LTI_FLAG_UNKNOWN || (shape == LTI_FLAG_ALONE && value && is_off(value)))
            continue;
        ours[count++] = argument;
        if (shape == LTI_FLAG_WITH_VALUE && value)
            ours[count++] = value;
    }
    return count;
}

int lti_platform_run(int (*run)(int argc, char **argv), const lt_game *game, int argc, char **argv)
{
    argc = argv ? argc : 0;
    char **ours = lt_alloc((size_t)argc + 1, sizeof *ours);
    /* This returns only if the game never started. */
    int status = ours ? run(choose_arguments(game, argc, argv, ours), ours) : 1;
    lt_free(ours);
    lti_platform_ended(status);
    return status;
}

bool lti_platform_shows_log(void)
{
    return true;
}

bool lti_platform_paces_frames(void)
{
    return true;
}

static bool is_bound(const lt_input *input, SDL_Scancode key)
{
    return lti_key_is_bound(input, (lt_control)key);
}

/* Ctrl+R is a game's only if it binds both keys. */
static bool is_shortcut(const lt_input *input, const SDL_KeyboardEvent *key)
{
    static const struct {
        SDL_Keymod bit;
        SDL_Scancode key;
    } modifiers[] = {
        { SDL_KMOD_LCTRL, SDL_SCANCODE_LCTRL }, { SDL_KMOD_RCTRL, SDL_SCANCODE_RCTRL },
        { SDL_KMOD_LALT, SDL_SCANCODE_LALT },   { SDL_KMOD_RALT, SDL_SCANCODE_RALT },
        { SDL_KMOD_LGUI, SDL_SCANCODE_LGUI },   { SDL_KMOD_RGUI, SDL_SCANCODE_RGUI },
    };
    for (size_t i = 0; i < SDL_arraysize(modifiers); i++) {
        if ((key->mod & modifiers[i].bit) &&
            !(is_bound(input, modifiers[i].key) && is_bound(input, key->scancode)))
            return true;
    }
    return false;
}

static bool is_the_browsers(const lt_input *input, const SDL_KeyboardEvent *key, bool debug_keys)
{
    SDL_Scancode code = key->scancode;
    if (code == SDL_SCANCODE_F11 || (code == SDL_SCANCODE_RETURN && (key->mod & SDL_KMOD_ALT)))
        return false;
    if (is_shortcut(input, key))
        return true;
    if (code < SDL_SCANCODE_F1 || code > SDL_SCANCODE_F12 || is_bound(input, code))
        return false;
    bool has_a_use = code == SDL_SCANCODE_F5 || code == SDL_SCANCODE_F12;
    return !debug_keys || (has_a_use && !(key->mod & SDL_KMOD_SHIFT));
}

/* The game's event hook still sees the browser's keys, but for those that would be debug keys. */
static bool share_keys(const lt_input *input, const SDL_Event *event, bool debug_keys)
{
    if (event->type != SDL_EVENT_KEY_DOWN || !is_the_browsers(input, &event->key, debug_keys))
        return true;
    lti_leave_key_to_browser();
    return !debug_keys || event->key.scancode < SDL_SCANCODE_F1 ||
           event->key.scancode > SDL_SCANCODE_F12;
}

static bool SDLCALL filter_when_debugging(void *input, SDL_Event *event)
{
    return share_keys(input, event, true);
}

static bool SDLCALL filter_when_shipping(void *input, SDL_Event *event)
{
    return share_keys(input, event, false);
}

void lti_platform_started(lt_input *input, bool has_debug_keys, bool (*run_hidden)(void))
{
    SDL_EventFilter the_games = NULL;
    if (!SDL_GetEventFilter(&the_games, NULL))
        SDL_SetEventFilter(has_debug_keys ? filter_when_debugging : filter_when_shipping, input);
    lti_watch_page(run_hidden);
}

/* Leaves for the browser without unwinding the C stack, so whatever the game keeps in main's locals
 * (its tables, its user data) stays valid, as it does elsewhere. */
void lti_platform_stay(void)
{
    emscripten_exit_with_live_runtime();
}

void lti_platform_ended(int status)
{
    SDL_SetEventFilter(NULL, NULL);
    lti_tell_page(status);
}
