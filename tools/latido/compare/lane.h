/* One game loop running the toy on a machine of its own, and what is measured of it. */
#ifndef LATIDO_TOOL_LANE_H
#define LATIDO_TOOL_LANE_H

#include "machine.h"
#include "toy.h"

typedef enum lane_kind {
    LANE_FLAT_OUT,
    LANE_FIXED_SLEEP,
    LANE_SLEEP_REMAINDER,
    LANE_DELTA_WHOLE_MS,
    LANE_DELTA_MS_CLOCK,
    LANE_ACCUMULATOR,
    LANE_FIXED, /* Latido's from here on */
    LANE_FIXED_LIMITED,
    LANE_LOCKED,
    LANE_VARIABLE,
    LANE_KIND_COUNT
} lane_kind;

/* Running totals as the last frame began. */
typedef struct lane_totals {
    int64_t frames, real_ns, idle_ns;
    int64_t screen_ns;
    double game_seconds;
    double squared_errors; /* of each interval's game time against its screen time, in ms */
} lane_totals;

typedef struct lane {
    lane_kind kind;
    machine host;
    toy game;
    toy_pose before, drawn;
    lane_totals totals;
    lt_loop *loop;            /* Latido's lanes */
    int64_t last_ns, owed_ns; /* the classic ones */
} lane;

typedef struct lane_figures {
    double speed, idle; /* as shares of real time */
    double fps, judder_ms;
} lane_figures;

const char *lane_name(lane_kind kind);

/* The lane must not move in memory until lane_stop, which is safe after a failure too. */
bool lane_start(lane *runner, lane_kind kind, machine_kind host);
void lane_stop(lane *runner);

/* One turn of the loop. Its picture, drawn, reaches the screen at host.shown_ns. */
void lane_run_frame(lane *runner);

/* Over the frames between two readings of the totals, of which there must be some. */
lane_figures lane_figures_between(lane_totals from, lane_totals to);

enum {
    LANE_SETTLE_SECONDS = 3,
    LANE_MEASURE_SECONDS = 30
};

/* A row of the table. The toy's figures cover the time to settle as well. */
bool lane_measure(lane_kind kind, machine_kind host, lane_figures *figures, toy *game);

/* `latido compare --live`; the arguments after argv[0] are those of any game. */
int compare_live(int argc, char **argv);

#endif
