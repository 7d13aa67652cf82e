/* The game loop: when a frame begins, how many ticks it runs, and where between two ticks it draws.
 *
 *     lt_loop_desc desc = { .ups = 60, .fps = 144 };
 *     lt_loop *loop = lt_loop_create(&desc);
 *     while (playing) {
 *         lt_loop_begin_frame(loop);
 *         poll_input();
 *         while (lt_loop_tick(loop))
 *             update(lt_loop_dt(loop));
 *         draw(lt_loop_alpha(loop));
 *     }
 *     lt_loop_destroy(loop);
 *
 * That is all a program needs; every other call is optional. A frame may run no tick or several,
 * so "was pressed this frame", read inside a tick, loses and doubles presses: cut the input at
 * lt_loop_tick_end_ns() instead, as the queue in input.h does.
 *
 * The game keeps its speed down to 5 frames a second. Time that it cannot make up is dropped and
 * reported. A frame that comes over a second late (a suspend, a breakpoint) is a gap: the game
 * carries on from where it was. A loop allocates only when it is created. */
#ifndef LATIDO_LOOP_H
#define LATIDO_LOOP_H

#include <latido/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Updates, frames and refreshes a second lie in this range, and the speed in the next. */
#define LT_MIN_RATE 0.01
#define LT_MAX_RATE 10000.0
#define LT_MIN_SPEED 0.001
#define LT_MAX_SPEED 1000.0

/* How many frames lt_loop_history() reaches back, the current one included. */
#define LT_LOOP_HISTORY 512

/* The system's monotonic clock, from an arbitrary start. Any thread may call it. */
LT_API int64_t lt_now_ns(void);

/* A replacement for the system's clock. All zero is the system's. With only now_ns the loop never
 * waits, which is how recorded frame times are fed through it. A virtual clock sets its time to
 * the deadline in sleep_until. A wait gives up on a clock that stands still or steps back. */
typedef struct lt_clock {
    int64_t (*now_ns)(void *user);
    /* May return early or late. */
    void (*sleep_until)(void *user, int64_t deadline_ns);
    /* Optional: the busy end of a wait, called until the deadline has come. Without it the loop
     * reads the clock instead, and sleeps if the clock does not move by itself. */
    void (*spin_until)(void *user, int64_t deadline_ns);
    void *user;
} lt_clock;

typedef enum lt_loop_mode {
    LT_LOOP_FIXED,   /* equal ticks; frames at any rate, drawn between the last two ticks */
    LT_LOOP_LOCKED,  /* equal ticks; a frame waits for a tick and draws the last one; alpha is 1 */
    LT_LOOP_VARIABLE /* each frame's time is cut into ticks no longer than 1 / ups; alpha is 1 */
} lt_loop_mode;

typedef struct lt_loop_desc {
    double ups; /* ticks in a second of game time; 0 is 60 */
    double fps; /* frame limit; 0 is none (but in lt_game, 0 is vsync) */
    lt_loop_mode mode;
    double speed;      /* seconds of game time in a real second; 0 is 1 */
    bool vsync;        /* see lt_loop_set_vsync() */
    double refresh_hz; /* what the system says of the screen; 0 is unknown */
    bool low_latency;  /* see lt_loop_set_low_latency() */
    bool never_drop;   /* for servers: every late tick is run, a bounded batch in each frame */
    bool sleep_only;   /* never spin: frames are less even, and waiting costs next to nothing */
    lt_clock clock;
    /* No frame begins sooner than a period of fps after the last, as a variable-refresh screen
     * needs. Lateness is then never made up, so the average rate is a little under the limit. */
    bool hard_limit;
    /* Declines what the system offers a thread that must wake on time. Otherwise a loop that is
     * paced by the system's clock asks for it, on the thread of its frames, until it is destroyed.
     */
    bool normal_priority;
} lt_loop_desc;

typedef struct lt_loop lt_loop;

/* NULL for a value out of range, or without memory. A NULL desc takes every default. */
LT_API lt_loop *lt_loop_create(const lt_loop_desc *desc);
/* Accepts NULL. */
LT_API void lt_loop_destroy(lt_loop *loop);

/* ---- A frame ---- */

/* Waits until the next frame is due, unless lt_loop_wait() already has, and begins it. Time starts
 * with the first frame, which runs no tick. */
LT_API void lt_loop_begin_frame(lt_loop *loop);

/* True if a tick is to run now. Ticks that the caller leaves unrun stay due for the next frame. */
LT_API bool lt_loop_tick(lt_loop *loop);

/* The tick's length in seconds of game time: 1 / ups at any speed, or less in variable mode. */
LT_API double lt_loop_dt(const lt_loop *loop);

/* Where to draw, from 0 (the state before the last tick) to 1 (the state after it). */
LT_API double lt_loop_alpha(const lt_loop *loop);

/* The moment on the loop's clock up to which the running tick simulates. Input from before it
 * belongs to this tick. */
LT_API int64_t lt_loop_tick_end_ns(const lt_loop *loop);

/* Ticks still to start in this frame. It is 0 during the last, which should take all the input
 * that has been polled. Under overload it may fall by more than one, but never rises. */
LT_API int lt_loop_ticks_left(const lt_loop *loop);

/* False while hidden, and in locked mode for a frame with no tick, unless paused. */
LT_API bool lt_loop_should_draw(const lt_loop *loop);

/* True while the machine does not keep up: time was dropped or is owed or, in locked mode, frames
 * keep needing extra ticks. It stays true for a few frames more, so that it does not flicker. */
LT_API bool lt_loop_running_slowly(const lt_loop *loop);

/* ---- Under a host that owns the outer loop ---- */

/* Ends the frame and waits until the next is due. Does nothing if called again before that one. */
LT_API void lt_loop_wait(lt_loop *loop);

/* Begins a frame without waiting, as in a browser's animation callback. */
LT_API void lt_loop_begin_frame_now(lt_loop *loop);

/* When the next frame is due on the loop's clock, for a host that waits by itself (in poll(), say).
 * It is in the past if nothing holds the frame back. */
LT_API int64_t lt_loop_due_ns(const lt_loop *loop);

/* Reads the loop's clock. */
LT_API int64_t lt_loop_now_ns(const lt_loop *loop);

/* ---- Changes while running ----
 * They take effect with the next frame. A value out of range returns false and changes nothing.
 * Setting what is already set costs nothing. */

LT_API bool lt_loop_set_ups(lt_loop *loop, double ups);     /* 0 is 60 */
LT_API bool lt_loop_set_fps(lt_loop *loop, double fps);     /* 0 is no limit */
LT_API bool lt_loop_set_speed(lt_loop *loop, double speed); /* 0 is refused: pause instead */

/* Says whether presenting should wait for the screen, and the rate that the system reports (0 if
 * unknown). The loop then measures the true rate and advances the game by whole refreshes. If
 * presenting turns out not to wait, the timer paces frames at the reported rate, or at 60. */
LT_API bool lt_loop_set_vsync(lt_loop *loop, bool vsync, double refresh_hz);

/* With vsync, begins each frame as late before the refresh as its recent cost allows, so that it
 * reads fresher input. Needs LT_PHASE_PRESENT to be marked. Has no effect in locked mode. */
LT_API void lt_loop_set_low_latency(lt_loop *loop, bool low_latency);

/* While hidden, frames come only as ticks need them (10 to 100 a second) and waits do not spin.
 * Ticks go on; pause as well to stop them. */
LT_API void lt_loop_set_hidden(lt_loop *loop, bool hidden);

/* While paused, frames go on, no tick runs, alpha stands still and no time counts as dropped. */
LT_API void lt_loop_set_paused(lt_loop *loop, bool paused);
LT_API bool lt_loop_paused(const lt_loop *loop);

/* A second pause, for whoever runs the loop on a game's behalf, so that neither undoes the other's.
 * lt_loop_paused is true while either is on. */
LT_API void lt_loop_set_held(lt_loop *loop, bool held);

/* Pauses, unless the loop is held, and runs exactly one tick in the next frame for each call. */
LT_API void lt_loop_step(lt_loop *loop);

/* Forgets the time since this frame began, as after loading a level: it is neither caught up, nor
 * reported as dropped, nor counted in the statistics. */
LT_API void lt_loop_forget(lt_loop *loop);

/* ---- Statistics ----
 * The loop owns these structs, and later versions may add fields at their ends. */

typedef enum lt_phase {
    LT_PHASE_INPUT,
    LT_PHASE_UPDATE,
    LT_PHASE_DRAW,
    LT_PHASE_PRESENT,
    LT_PHASE_WAIT,
    LT_PHASE_COUNT
} lt_phase;

/* Says that a phase starts now. The loop marks input when a frame begins, update at the first
 * lt_loop_tick(), draw when that returns false, and its own waits. So most programs mark only
 * LT_PHASE_PRESENT, just before they swap buffers. */
LT_API void lt_loop_mark(lt_loop *loop, lt_phase phase);

typedef struct lt_loop_frame {
    int64_t index;                    /* from 0 */
    int64_t begin_ns;                 /* on the loop's clock */
    int64_t interval_ns;              /* until the next frame began: the sum of the phases */
    int64_t phase_ns[LT_PHASE_COUNT]; /* by lt_phase */
    int64_t dropped_ns;               /* real time that the game gave up in this frame */
    double game_seconds;              /* the game time drawn; in fixed mode it trails by a tick */
    double alpha;
    int ticks;
    bool hitch; /* half as long again as both the budget and the frames before it */
} lt_loop_frame;

/* The frame that began `age` frames ago, or NULL if there is none. Age 0 is the current frame: its
 * times run to the last mark, and the rest is final once lt_loop_tick() has returned false.
 * Valid until the next frame begins. */
LT_API const lt_loop_frame *lt_loop_history(const lt_loop *loop, int age);

typedef struct lt_stats {
    int64_t frames, ticks;
    int64_t hitches, gaps;
    double seconds;                /* real time, up to the last mark */
    double dropped_ms;             /* real time that the game gave up, gaps included */
    double fps, ups;               /* averages in real time, without gaps */
    double recent_fps, recent_ups; /* over the last second, or as far as the history goes */
    /* Frame intervals, without gaps and hidden frames. Percentiles are right to 0.4%. */
    double p50_ms, p95_ms, p99_ms, max_ms;
    double budget_ms;  /* what a frame may take: the limit's or screen's period, else a tick's */
    double refresh_hz; /* measured; 0 while frames follow no refresh period */
    bool vsync_broken; /* vsync is claimed but does not wait, so the timer has taken over */
} lt_stats;

/* The figures since the first frame or the last reset. Valid until the next call. */
LT_API const lt_stats *lt_loop_stats(lt_loop *loop);

/* Starts the figures afresh with the current frame. The history stays. */
LT_API void lt_loop_reset_stats(lt_loop *loop);

#ifdef __cplusplus
}
#endif

#endif
