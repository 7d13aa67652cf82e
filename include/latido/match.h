/* One timeline shared by several machines, with rollback. docs/online-protocol.md has the whole of
 * it.
 *
 * A match opens no socket and has no clock of its own. Each frame:
 *
 *     lt_match_receive(match);
 *     while (lt_loop_tick(loop))
 *         lt_match_tick(match, &input);
 *     lt_match_send(match);
 *     lt_loop_set_speed(loop, lt_match_describe(match).speed);
 *
 * Keep that up in every phase, and while the window is hidden. */
#ifndef LATIDO_MATCH_H
#define LATIDO_MATCH_H

#include <latido/timeline.h>
#include <latido/transport.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LT_MAX_WATCHERS = 16,
    LT_MAX_INPUT_DELAY = 30,             /* ticks */
    LT_MAX_MATCH_MESSAGE_BYTES = 1 << 14 /* of data in one lt_sim_send; a larger one fails */
};

typedef enum lt_match_role {
    LT_MATCH_HOST,
    LT_MATCH_JOIN,
    LT_MATCH_WATCH
} lt_match_role;

typedef struct lt_match_desc {
    lt_match_role role;
    lt_transport transport;        /* the match destroys it, also if it cannot be made */
    int64_t (*now_ns)(void *user); /* a monotonic clock, which also times the ticks */
    void *user;
    const char *name, *version; /* the game's, copied; a guest with others is refused */

    int players; /* on this machine, each with a seat; 0 is 1 */
    int seats;   /* a guest refuses a host that has more; 0 is LT_MAX_PLAYERS */

    /* The host starts when so many have loaded, itself included, or fewer that have all the seats.
     * 0 is 2. */
    int machines;

    /* The delay follows the link unless it is fixed. Either way it grows if ticks cost too much to
     * run again. */
    bool fixed_delay;
    int input_delay;

    int64_t ticks; /* the match ends once so many are confirmed; 0 is never */

    /* A random number that this player keeps from run to run, to get the same seats back. */
    uint64_t identity;

    /* Makes a new transport to the same host, after a guest has lost its own. May be NULL. */
    bool (*reconnect)(void *user, lt_transport *transport);

    /* A desync leaves files whose paths start with this, which is copied. NULL is "desync". */
    const char *desync_path;
} lt_match_desc;

/* Every call accepts NULL, as a match that has ended. */
typedef struct lt_match lt_match;

LT_API lt_match *lt_match_create(const lt_match_desc *desc);

/* Leaves without waiting, and destroys the timeline and the transport. */
LT_API void lt_match_destroy(lt_match *match);

/* Makes the match's timeline, in the phase LT_MATCH_LOADING. Read it, draw it and lt_sim_send to
 * it, but leave moving it to the match. The host's seed, ups and options replace a guest's. Fails,
 * and ends the match, on a game that cannot be shared or that is not the host's. */
LT_API lt_timeline *lt_match_make_timeline(lt_match *match, const lt_timeline_desc *desc);

/* Says that this machine has its timeline, and all else that it needs to play. */
LT_API void lt_match_set_loaded(lt_match *match);

/* Takes in what has arrived. While catching up, it also runs ticks, with no cues, for 70% of the
 * time between frames: from 10 to 70 ms. */
LT_API void lt_match_receive(lt_match *match);

/* For each tick that is due. The input's players 0 and up drive this machine's seats, in order; it
 * may be NULL. False if no tick ran: presses, motion and text then wait for the next that does. */
LT_API bool lt_match_tick(lt_match *match, const lt_tick_input *input);

/* Sends what the others need, and settles the timeline for drawing. */
LT_API void lt_match_send(lt_match *match);

/* Goes on to LT_MATCH_ENDED within a few seconds. When the host leaves, the match ends for all, on
 * one tick. A cue hook may call lt_match_describe, and this: for an irreversible cue, such as
 * LT_CUE_QUIT, every machine then finishes on that cue's tick. */
LT_API void lt_match_leave(lt_match *match);

typedef enum lt_match_phase {
    LT_MATCH_CONNECTING,
    LT_MATCH_LOADING, /* for lt_match_make_timeline and lt_match_set_loaded; a host starts here */
    LT_MATCH_WAITING, /* for the others */
    LT_MATCH_CATCHING_UP, /* after joining late, or being away */
    LT_MATCH_PLAYING,     /* or watching */
    LT_MATCH_ENDING,      /* until the others have what they need */
    LT_MATCH_ENDED
} lt_match_phase;

typedef enum lt_match_end {
    LT_MATCH_NOT_ENDED,
    LT_MATCH_FINISHED, /* at its last tick, or by lt_match_leave */
    LT_MATCH_HOST_LEFT,
    LT_MATCH_REFUSED, /* full, or another game, version, protocol, level, state size or seats */
    LT_MATCH_LOST,    /* the connection, or it was never made */
    LT_MATCH_DESYNC,
    LT_MATCH_FAILED /* too slow to catch up, a broken limit, impure rules, no memory */
} lt_match_end;

/* What it points to lasts as long as the match. */
typedef struct lt_match_status {
    lt_match_phase phase;
    lt_match_end end;
    const char *reason; /* why it ended, in words for a player; "" until then */

    /* The host's name, version, ups, seed, level_hash and options; NULL until they are known. */
    const lt_replay_info *start;

    int machines, machines_wanted; /* that have loaded, and that the start waits for */
    int watchers;                  /* known to the host only */
    unsigned seats;                /* a bit for each that is taken now */
    unsigned local_seats;          /* this machine's, also while it is away from them */
    float progress;                /* of catching up, from 0 to 1 */

    double speed;   /* for lt_loop_set_speed: it keeps the machines level */
    double ping_ms; /* the round trip to the host, or to the host's farthest player */
    int input_delay;
    bool stalled; /* in this frame, a due tick had to wait for input */

    int64_t rollbacks, stalled_frames;
    double mean_depth;
    int max_depth;
    lt_traffic traffic;
    int64_t desync_tick; /* the first that gave two results, or -1 */
} lt_match_status;

/* With no match, as offline, the phase is LT_MATCH_ENDED, with no end and no seats. */
LT_API lt_match_status lt_match_describe(const lt_match *match);

#ifdef __cplusplus
}
#endif

#endif
