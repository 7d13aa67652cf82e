/* Each peer is used the way its own users use it. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#define ALLEGRO_NO_MAGIC_MAIN

#include "pacer.h"

#include <SDL3/SDL.h>
#include <allegro5/allegro.h>
#include <time.h>

const char *const method_names[METHODS] = { "Latido",          "SDL_DelayPrecise",
                                            "Allegro 5 timer", "sleep 95%, spin",
                                            "sleep remainder", "pure spin" };

bool waiter_open(waiter *w, method which, double fps)
{
    *w = (waiter){ .method = which, .period_ns = 1e9 / fps };
    w->start_ns = w->began_ns = lt_now_ns();
    if (which == LATIDO) {
        w->loop = lt_loop_create(&(lt_loop_desc){ .fps = fps });
        return w->loop != NULL;
    }
    if (which == ALLEGRO) {
        if (!al_init())
            return lt_fail("Allegro did not start");
        w->timer = al_create_timer(1 / fps);
        w->queue = al_create_event_queue();
        if (!w->timer || !w->queue)
            return lt_fail("Allegro made no timer");
        al_register_event_source(w->queue, al_get_timer_event_source(w->timer));
        al_start_timer(w->timer);
    }
    return true;
}

void waiter_close(waiter *w)
{
    lt_loop_destroy(w->loop);
    if (w->queue)
        al_destroy_event_queue(w->queue);
    if (w->timer)
        al_destroy_timer(w->timer);
}

static void sleep_for(int64_t ns)
{
    if (ns > 0)
        nanosleep(&(struct timespec){ ns / 1000000000, ns % 1000000000 }, NULL);
}

static void spin_until(int64_t deadline_ns)
{
    while (lt_now_ns() < deadline_ns) {
    }
}

/* An absolute deadline, which is never given up: the best case for a peer's rate. */
static int64_t next_deadline(waiter *w)
{
    return w->start_ns + (int64_t)((double)++w->frames * w->period_ns);
}

void waiter_wait(waiter *w)
{
    int64_t from_last = w->began_ns + (int64_t)w->period_ns;
    switch (w->method) {
    case LATIDO:
        lt_loop_begin_frame(w->loop);
        break;
    case SDL_PRECISE: {
        int64_t left = next_deadline(w) - lt_now_ns();
        if (left > 0)
            SDL_DelayPrecise((Uint64)left);
        break;
    }
    case ALLEGRO:
        al_wait_for_event(w->queue, &(ALLEGRO_EVENT){ 0 });
        break;
    case SLEEP_95_SPIN:
        sleep_for((from_last - lt_now_ns()) * 95 / 100);
        spin_until(from_last);
        break;
    case SLEEP_REMAINDER:
        sleep_for((from_last - lt_now_ns()) / 1000000 * 1000000);
        break;
    default:
        spin_until(next_deadline(w));
    }
}
