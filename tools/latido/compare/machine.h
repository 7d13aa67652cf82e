/* A simulated computer for `latido compare`: a virtual clock that work, sleep and vsync move. */
#ifndef LATIDO_TOOL_MACHINE_H
#define LATIDO_TOOL_MACHINE_H

#include <latido/loop.h>
#include <latido/math.h>

typedef enum machine_kind {
    MACHINE_FAST,
    MACHINE_SLOW,
    MACHINE_HITCHING,
    MACHINE_VSYNC,
    MACHINE_KIND_COUNT
} machine_kind;

typedef struct machine_model {
    const char *name, *description;
    double update_ms, draw_ms; /* means; each call varies a little */
    double hitch_every_ms;     /* 0 for never */
    double refresh_hz;         /* 0 for no vsync */
} machine_model;

typedef struct machine {
    const machine_model *model;
    double slowdown; /* multiplies the cost of drawing */
    int64_t now_ns;
    int64_t idle_ns;  /* asleep, or waiting for the screen */
    int64_t shown_ns; /* when the last frame reached the screen */
    int64_t next_hitch_ns;
    int stalls_left;
    lt_random random;
} machine;

const machine_model *machine_model_of(machine_kind kind);
machine machine_start(machine_kind kind);

/* The machine as a loop's clock. The machine must not move in memory while that is in use. */
lt_clock machine_clock(machine *host);

/* Wakes a little late, as real sleeps do. */
void machine_sleep(machine *host, int64_t ns);
void machine_update(machine *host);
void machine_draw(machine *host);
void machine_present(machine *host);

/* Stalls the next few frames. */
void machine_hitch(machine *host);

#endif
