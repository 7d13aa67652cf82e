/* The loop, on a virtual clock. */
#include "script.h"

#include <latido/loop.h>

static int64_t read_clock(void *user)
{
    return *(int64_t *)user;
}

static void sleep_until(void *user, int64_t deadline_ns)
{
    int64_t *now_ns = user;
    if (deadline_ns > *now_ns)
        *now_ns = deadline_ns;
}

static bool run_frames(script *run, lt_loop_desc desc)
{
    const int64_t refresh_ns = 16683333; /* a screen that says 60 Hz and runs at 59.94 */
    int64_t now_ns = 1000000000;
    desc.clock = (lt_clock){ .now_ns = read_clock, .sleep_until = sleep_until, .user = &now_ns };
    lt_loop *loop = lt_loop_create(&desc);
    if (!loop)
        return false;

    for (int frame = 0; frame < 1500; frame++) {
        lt_loop_begin_frame(loop);
        while (lt_loop_tick(loop)) {
            note_double(run, lt_loop_dt(loop));
            note_int(run, lt_loop_tick_end_ns(loop));
            now_ns += any_int(run, 100000, 900000);
        }
        note_double(run, lt_loop_alpha(loop));
        now_ns += frame % 400 == 399 ? 300000000 : any_int(run, 500000, 5000000);
        lt_loop_mark(loop, LT_PHASE_PRESENT);
        if (desc.vsync)
            now_ns += refresh_ns - now_ns % refresh_ns + any_int(run, 0, 400000);
    }
    const lt_stats *stats = lt_loop_stats(loop);
    note_int(run, stats->ticks);
    note_double(run, stats->dropped_ms);
    note_double(run, stats->refresh_hz);
    lt_loop_destroy(loop);
    return true;
}

bool run_loop(script *run)
{
    return run_frames(run, (lt_loop_desc){ .ups = 59.94, .fps = 144 }) &&
           run_frames(run, (lt_loop_desc){ .ups = 100, .vsync = true, .refresh_hz = 60 }) &&
           run_frames(run, (lt_loop_desc){ .mode = LT_LOOP_LOCKED, .speed = 1.5 }) &&
           run_frames(run, (lt_loop_desc){ .mode = LT_LOOP_VARIABLE, .fps = 45 });
}
