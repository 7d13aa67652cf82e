#ifndef PROBE_RULES_H
#define PROBE_RULES_H

#include <latido/tick.h>

typedef struct world {
    int32_t ticks;
    int32_t speed;
    int32_t first_speed;
    struct {
        lt_vec2 at;
    } enemies[20];
} world;

void step(void *state, lt_tick *tick); /* the C library has one of that name too */

#endif
