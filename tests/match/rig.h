/* Machines that play a small game over the simulated network, each with a real lt_loop and lt_match
 * on its own virtual clock. The tests and bench-online both stand on it. */
#ifndef LATIDO_TESTS_MATCH_RIG_H
#define LATIDO_TESTS_MATCH_RIG_H

#include "network.h"

#include <latido/loop.h>
#include <latido/match.h>

enum {
    CUE_PRESS,
    FIRE = LT_FIRST_ACTION,
    QUIT = LT_MAX_ACTIONS - 1
};

/* What the rules have seen of one seat. */
typedef struct tally {
    int64_t presses, releases, typed, messages, message_bytes;
    int64_t taken, lost, foreign; /* messages of the seat's, and any others of the runtime's */
    double motion;
} tally;

typedef struct world {
    uint64_t mix; /* of all input so far */
    int64_t score;
    tally seats[LT_MAX_PLAYERS];
} world;

typedef enum habit {
    STILL,
    KEYS, /* one of 16 keys goes down or up, five times a second */
    BUSY  /* taps within a tick, a stick, the mouse, typing and messages as well */
} habit;

typedef struct machine {
    /* Set these before the rig next runs. */
    lt_match_desc desc;
    lt_timeline_desc game;
    habit habit;
    double fps, clock_rate;
    int64_t tick_cost_ns, loading_ns;
    bool timed;         /* for a benchmark: its frames also take the time that they really take */
    size_t chatter;     /* the size of a message that it sends in every tick, up to 128 */
    bool leaves_on_cue; /* from its hook, at the next press that is confirmed */
    int64_t wrong_tick; /* in which its rules go wrong; 0 is none */

    struct rig *rig;
    endpoint *end;
    lt_match *match;
    lt_timeline *timeline;
    lt_loop *loop;
    int64_t frame_ns; /* when its next frame begins: move it on to freeze the machine */
    int64_t lost_ns;  /* by its clock, which stood still for so long */
    lt_random random;
    lt_tick_input input;       /* for the next tick, in which a test may put more */
    tally did[LT_MAX_PLAYERS]; /* by local player */
    int64_t timed_from_ns, cues_heard, longest_frame_ns;
} machine;

typedef struct rig {
    network net;
    int64_t now_ns;
    machine machines[LT_MAX_PEERS];
    int count;
} rig;

/* With a host, machine 0. */
rig *rig_create(uint64_t seed);
void rig_destroy(rig *r);
machine *rig_add(rig *r, lt_match_role role, link_quality quality);

/* Two to four seats, with links of up to 300 ms and 25% loss, and machines, delays and habits that
 * the seed chooses. */
rig *rig_of_chance(uint64_t seed);

void rig_run(rig *r, double seconds);

/* Stills every hand, has the host leave, and runs until all have ended. False if that takes over
 * ten seconds. */
bool rig_finish(rig *r);

/* The process ends with no goodbye. */
void machine_kill(machine *m);

lt_match_status status_of(const machine *m);
int64_t ticks_of(const machine *m);
uint64_t hash_of(const machine *m);
const world *world_of(const machine *m);

/* How many of a machine's presses, releases, characters and messages the host's rules saw too few
 * or too many of. */
int64_t machine_miscount(const machine *m);

#endif
