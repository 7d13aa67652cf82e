#include "rules.h"

#include <stdlib.h>

static int speed = 1;

void step(void *state, lt_tick *tick)
{
    (void)tick;
    world *w = state;
    w->speed = speed;
    if (w->ticks++ == 0) {
        w->first_speed = speed;
        w->enemies[17].at = (lt_vec2){ 3.5f, 4.5f };
    }
    /* rules */
}
