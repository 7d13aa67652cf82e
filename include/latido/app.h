/* A whole game: describe it in an lt_game and call lt_run.
 *
 * The runtime owns the window, the devices, the loop and the game's state. Each frame it reads the
 * devices, calls `frame`, runs the ticks that are due and handles their cues, then draws and waits.
 * Every game gets the same flags (see --help) and keys: F11 or Alt+Enter for fullscreen, F2 for
 * the state's fields, F3 for statistics, F4 held to rewind, F5 to pause, F6 and F7 for a tick back
 * and forward, F8 to slow down, F9 and F10 to loop a moment, F1 to take over from a loop or a
 * replay. A function key that is bound to an action goes to the game, unless Shift is held.
 * Everything here is for the main thread, and none of it is for the rules. */
#ifndef LATIDO_APP_H
#define LATIDO_APP_H

#include <latido/assets.h>
#include <latido/audio.h>
#include <latido/frame.h>
#include <latido/loop.h>
#include <latido/match.h>
#include <latido/save.h>
#include <latido/timeline.h>

#ifdef __cplusplus
extern "C" {
#endif

union SDL_Event;
struct SDL_Window;

/* The running game, as its hooks see it. */
typedef struct lt_app lt_app;

/* Frame limits other than a rate. */
#define LT_FPS_VSYNC 0.0
#define LT_FPS_UNLIMITED (-1.0)

typedef enum lt_flag_type {
    LT_FLAG_SWITCH, /* 1 if it is given, else 0 */
    LT_FLAG_INTEGER,
    LT_FLAG_NUMBER,
    LT_FLAG_TEXT
} lt_flag_type;

/* A flag of the game's own, which becomes the option of that name: see lt_option. While a switch
 * named "demo" is on, the player's saves are not written. */
typedef struct lt_flag {
    const char *name; /* without the dashes */
    const char *help;
    lt_flag_type type;
    double min, max; /* both 0 means any finite number */
    double preset;   /* the value when the flag is not given; it need not lie in the range */
} lt_flag;

/* Who draws. See docs/renderers.md for the last two. */
typedef enum lt_renderer {
    LT_RENDERER_2D,     /* the lt_draw_ calls, on SDL's renderer */
    LT_RENDERER_OPENGL, /* the same with shaders, on OpenGL 3.3 or WebGL 2, over the game's own */
    LT_RENDERER_NONE    /* a bare window, which the game draws on and presents by itself */
} lt_renderer;

/* Only update or scenes is required. What it points to must stay valid while lt_run runs. */
typedef struct lt_game {
    const char *title;
    size_t state_size;   /* one block without pointers, which starts zeroed */
    lt_update_fn start;  /* once, before the first tick */
    lt_update_fn update; /* every tick, before the top scene's */
    lt_draw_fn draw;     /* every frame, under the scenes */
    const lt_scene *scenes;
    size_t scene_count;
    const lt_action *actions;
    size_t action_count;
    const lt_flag *flags;
    size_t flag_count;

    /* Passed to each hook, and given by lt_frame_user and lt_tick_user. */
    void *user;
    /* Loads assets, level data and saves, before the state exists. To give up, return lt_fail(). */
    bool (*setup)(lt_app *app, void *user);
    /* Carries out one of the game's cues, just after its tick. */
    void (*cue)(lt_app *app, void *user, const lt_cue *cue);
    /* Every frame, before its ticks; also while paused, hidden or headless. */
    void (*frame)(lt_app *app, void *user);
    /* Sees each SDL event first. Return true to consume it; a release still reaches its action. */
    bool (*event)(lt_app *app, void *user, const union SDL_Event *event);
    /* At the end, also after a failed setup. The window is still there. */
    void (*cleanup)(lt_app *app, void *user);

    const char *name;         /* in replays and in the folder of saves; by default the title */
    const char *version;      /* in replays */
    const char *organisation; /* in the folder of saves */

    lt_vec2 size; /* logical, whatever the window's size; by default 960 by 540 */
    lt_color background;
    bool pixel_art;
    bool fullscreen;

    double ups; /* 0 is 60 */
    double fps; /* a rate, LT_FPS_VSYNC or LT_FPS_UNLIMITED */
    lt_loop_mode mode;
    bool low_latency;       /* see lt_loop_set_low_latency */
    bool pause_when_hidden; /* otherwise ticks go on while the window cannot be seen */

    lt_renderer renderer;
    void (*present)(lt_app *app, void *user); /* for LT_RENDERER_NONE */

    float dead_zone;     /* of the sticks; 0 is 0.2 */
    size_t max_cues;     /* in a tick; 0 is 1,024 */
    size_t rewind_bytes; /* memory for the debug keys' history; 0 is 64 MB */
    lt_state_hooks state_hooks;

    /* Removes the debug keys, rewind, reloading, and all the runtime's flags but --fps, --record
     * and --help. Arguments that it does not know are then left for the game to read. */
    bool shipping;

    uint64_t window_flags; /* more SDL_WindowFlags, such as SDL_WINDOW_VULKAN */

    /* Every frame, over all the scenes and before any effect: for a fade or a panel. */
    lt_draw_fn draw_over;
    /* Enlarges the picture only by whole numbers, with bars on all sides, so that the pixels of
     * pixel art are all the same size. */
    bool whole_scale;
    /* For LT_RENDERER_OPENGL in a game that makes no OpenGL calls of its own. Where there is no
     * OpenGL 3.3 it then gets LT_RENDERER_2D, without shaders, and does not fail. */
    bool opengl_optional;

    /* Online play. See docs/online.md. */
    bool online; /* keep --host, --join and their like in a shipping build */
    int seats;   /* the most players in a match; 0 is LT_MAX_PLAYERS */
    /* A cue that was carried out came of a wrong guess: undo it if you can. */
    void (*false_cue)(lt_app *app, void *user, const lt_cue *cue);

    bool hard_limit;      /* no frame begins sooner than a period of fps after the last */
    bool normal_priority; /* declines the scheduler's favour: see lt_loop_desc */
} lt_game;

/* Runs the game to its end and returns the exit status: 0, 1 for a failure or 2 for wrong usage,
 * with the cause in the log. argv may be NULL. In a browser it never returns. */
LT_API int lt_run(const lt_game *game, int argc, char **argv);

/* Ends the game after this tick or frame. The rules do so with LT_CUE_QUIT. */
LT_API void lt_app_quit(lt_app *app);

/* What the rules start from. But for the level's, the setters work in setup only. */

/* Replaces lt_game's state_size, for a state that ends in an array whose length depends on a flag
 * or a level. The whole state is copied at every tick. */
LT_API bool lt_app_set_state_size(lt_app *app, size_t size);

/* Gives the rules and the view their level data. The hash covers all of it that the rules read, so
 * that a replay can tell when it has changed. After setup it replaces the data between two ticks:
 * see lt_timeline_set_level. */
LT_API bool lt_app_set_level(lt_app *app, const void *level, uint64_t hash);

/* Sets an option, such as a saved high score; the strings are copied. A replay keeps its own. */
LT_API bool lt_app_set_option(lt_app *app, const char *name, double number);
LT_API bool lt_app_set_option_text(lt_app *app, const char *name, const char *text);

/* As lt_option and lt_option_text. In a replay they give what was recorded, except that a text flag
 * on the command line wins here, so that a level that has moved can be found. */
LT_API double lt_app_option(const lt_app *app, const char *name);
LT_API const char *lt_app_option_text(const lt_app *app, const char *name);

/* The runtime's parts. It owns them all. */

/* For lt_sim_state, lt_sim_scene and lt_sim_send. NULL during setup, and after a failed one. */
LT_API lt_sim *lt_app_sim(const lt_app *app);

/* For pausing, seeking and loops from the game's own tools. Leave stepping to the runtime. NULL
 * whenever the sim is. */
LT_API lt_timeline *lt_app_timeline(const lt_app *app);

/* For statistics, speed, pause and lt_loop_forget. Leave its rates to the runtime. */
LT_API lt_loop *lt_app_loop(const lt_app *app);
LT_API lt_input *lt_app_input(const lt_app *app);
LT_API lt_gfx *lt_app_gfx(const lt_app *app);
LT_API lt_audio *lt_app_audio(const lt_app *app);
LT_API lt_assets *lt_app_assets(const lt_app *app);
LT_API lt_saves *lt_app_saves(const lt_app *app);

/* NULL when there is none. Then a game with its own renderer is not asked to draw. */
LT_API struct SDL_Window *lt_app_window(const lt_app *app);

/* Each takes a PNG or JPEG file, found as lt_asset_path finds it, and reads it at once. They fail
 * on a bad file, and otherwise do nothing where there is no such thing to show. */

/* The window's icon. For that of the program's file, or of its page, see latido_bundle. */
LT_API bool lt_app_set_icon(lt_app *app, const char *path);

/* The mouse's cursor, and which of its pixels points. A NULL path brings the system's back. */
LT_API bool lt_app_set_cursor(lt_app *app, const char *path, int tip_x, int tip_y);

/* Online play from the game's own menu; the flags need none of this. The run that is going on gives
 * way to a new one at tick 0, and so does the match when it ends. If setup sets options, or the
 * host's differ, cleanup and setup run again each time. The runtime shows the waiting screen. */

typedef struct lt_online_desc {
    int players;       /* on this machine; 0 is 1 */
    int machines;      /* a host starts with so many, itself included, or when full; 0 is 2 */
    bool watch;        /* join with no seat */
    const char *relay; /* for a host: see lt_net_desc for these two */
    const char *page;

    /* Your own, in place of the address or invite. It is destroyed with the match, or at once if
     * the call fails. */
    lt_transport transport;
} lt_online_desc;

/* The address is "[ADDRESS:]PORT", and desc may be NULL. These fail at once on a port in use or an
 * invite that is none. Later trouble is shown to the player. */
LT_API bool lt_app_host(lt_app *app, const char *address, const lt_online_desc *desc);
LT_API bool lt_app_join(lt_app *app, const char *invite, const lt_online_desc *desc);
LT_API void lt_app_leave(lt_app *app);

/* For lt_match_describe; NULL while offline. */
LT_API const lt_match *lt_app_match(const lt_app *app);

/* The invite to the match, or "". */
LT_API const char *lt_app_invite(const lt_app *app);

/* A bit for each player who is on this machine: offline, all of them. It differs from machine to
 * machine, so it is for the view and for cues, and must never reach the rules. */
LT_API unsigned lt_app_local_seats(const lt_app *app);

/* For an options menu. */

/* A rate, LT_FPS_VSYNC or LT_FPS_UNLIMITED. During setup, --fps wins over this call. */
LT_API bool lt_app_set_fps(lt_app *app, double fps);
LT_API double lt_app_fps(const lt_app *app);

LT_API void lt_app_set_fullscreen(lt_app *app, bool on);
LT_API bool lt_app_fullscreen(const lt_app *app);

/* A control's name as the player's keyboard layout or pad prints it; "" for none. Valid until the
 * next call. */
LT_API const char *lt_app_control_name(lt_app *app, int player, lt_control control);

/* Stores the bindings of lt_app_input as the save "bindings", which every later run loads. */
LT_API bool lt_app_save_bindings(lt_app *app);

/* Devices. Each does nothing if that is already so, and so may be called every frame. */

/* Turns lt_typed on or off. It starts off, since it can bring up an on-screen keyboard. */
LT_API void lt_app_set_typing(lt_app *app, bool on);

/* Where the text field and its caret are, in logical units, so that an input method lists its
 * candidates beside them. */
LT_API void lt_app_set_typing_area(lt_app *app, lt_rect field, float caret_x);

/* The text on the clipboard, or "". Valid until the next call, which may wait for the program that
 * has it: ask when the player pastes, and send it to the rules as a message. */
LT_API const char *lt_app_clipboard(lt_app *app);

/* Hides the pointer and keeps it in the window, for looking around. Not in a replay. */
LT_API void lt_app_set_mouse_locked(lt_app *app, bool on);

#ifdef __cplusplus
}
#endif

#endif
