/* A server's tick: no window, no spinning, and never a tick dropped. It stalls once on purpose,
 * and catches up.
 *
 *     server [TICKS] */
#include <latido/loop.h>

#include <stdlib.h>

#define TICKS_A_SECOND 30
#define STALL_AT_TICK 10
#define STALL_NS 600000000

static void update(long tick)
{
    /* Stands for a slow disk or a long collection of garbage. */
    int64_t until = lt_now_ns() + (tick == STALL_AT_TICK ? STALL_NS : 0);
    while (lt_now_ns() < until) {
    }
}

int main(int argc, char **argv)
{
    char *end = NULL;
    long last_tick = argc > 1 ? strtol(argv[1], &end, 10) : 3L * TICKS_A_SECOND;
    if (argc > 2 || last_tick < 1 || (end && *end)) {
        fputs("usage: server [TICKS]\n", stderr);
        return 2;
    }

    /* In locked mode each frame waits for its tick, so no frame limit is needed. */
    lt_loop_desc desc = {
        .ups = TICKS_A_SECOND, .mode = LT_LOOP_LOCKED, .never_drop = true, .sleep_only = true
    };
    lt_loop *loop = lt_loop_create(&desc);
    if (!loop) {
        fprintf(stderr, "%s\n", lt_error());
        return 1;
    }

    bool late = false;
    for (long tick = 0; tick < last_tick;) {
        lt_loop_begin_frame(loop);
        if (late != lt_loop_running_slowly(loop)) {
            late = !late;
            printf("tick %ld: %s\n", tick, late ? "running late" : "on time again");
        }
        /* Read the sockets here. Batches are bounded, so that goes on during a catch-up too. */
        while (tick < last_tick && lt_loop_tick(loop))
            update(++tick);
    }

    const lt_stats *stats = lt_loop_stats(loop);
    printf("%lld ticks in %.2f s, %.0f ms dropped\n", (long long)stats->ticks, stats->seconds,
           stats->dropped_ms);
    lt_loop_destroy(loop);
    return 0;
}
