/* Which ticks run, on what input, and what has been heard.
 *
 * A timeline owns a sim and is the one way to move it: live play, a replay, rewind, single steps
 * and rollback. It reads no clock and opens no socket. lt_run stands on it, and so can your own
 * loop: call lt_timeline_step for each tick that is due, and hear cues through the hooks.
 *
 * A late player's input may come after its tick has run. Until then the tick is a guess, in which
 * that player goes on holding what they held and does nothing else. A tick is confirmed once it and
 * all before it have run on everyone's real input. Only confirmed ticks are recorded. */
#ifndef LATIDO_TIMELINE_H
#define LATIDO_TIMELINE_H

#include <latido/sim.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LT_MAX_GUESSES = 64,     /* ticks past the last confirmed one that may have run */
    LT_MAX_INPUT_AHEAD = 256 /* ticks past it that input may be given for */
};

/* A cue is heard once, however often its tick is run. Then it is either confirmed or false. One
 * that is irreversible waits until its tick is confirmed, and the sim stands just after that tick
 * while it is reported. */
typedef enum lt_cue_fate {
    LT_CUE_HEARD,     /* carry it out */
    LT_CUE_CONFIRMED, /* it really happened; with no late players this follows at once */
    LT_CUE_FALSE      /* it came of a wrong guess: undo it if you can */
} lt_cue_fate;

typedef struct lt_timeline_desc {
    lt_sim_desc sim;

    /* A cue's number is its own, and the same each time that it is reported; a correction may have
     * changed its other fields. The hook may send messages, hold ids back and end the timeline. */
    void (*cue)(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number);
    void *user;

    /* A bit for each player whose input comes through lt_timeline_give. With any, the state must
     * allow snapshots, the step is fixed, and there is no seeking. */
    unsigned late_players;
    int max_guesses; /* 0 is 16; a snapshot is kept for each */

    /* Plays this recording's ups, seed, options, input and messages under today's rules and level,
     * unchecked. Unlike sim.replay, it can be recorded. */
    const lt_replay *input_from;

    bool editable; /* keep what lt_timeline_rerun and lt_timeline_recover need */
} lt_timeline_desc;

typedef struct lt_timeline lt_timeline;

/* Runs the game's start. Its cues are heard in the first lt_timeline_settle or step. */
LT_API lt_timeline *lt_timeline_create(const lt_timeline_desc *desc);
LT_API void lt_timeline_destroy(lt_timeline *timeline);

/* For reading the state, and for lt_sim_send: a message belongs to the next tick to run. */
LT_API lt_sim *lt_timeline_sim(const lt_timeline *timeline);

typedef struct lt_timeline_status {
    int64_t ticks;                /* that have run */
    int64_t confirmed;            /* of those */
    int64_t earliest, latest;     /* that lt_timeline_seek can reach */
    unsigned pauses;              /* the lt_pause_reason bits that are on */
    bool plays_back;              /* input comes from a recording or a loop, and not from step */
    bool over;                    /* at a recording's end, or after lt_timeline_end */
    bool stalled;                 /* no tick can run until more input is given */
    int64_t loop_start, loop_end; /* -1 if not marked */
    int64_t rollbacks, ticks_run_again; /* so far */
    int deepest_rollback;
} lt_timeline_status;

LT_API lt_timeline_status lt_timeline_describe(const lt_timeline *timeline);

/* Settles, runs the next tick and reports its cues. input, which may be NULL, is that of the
 * players who are not late. After a seek this starts a new future. The old one's messages still
 * reach their ticks, except for the runtime's own and those that answered a cue which was undone.
 * Fails as lt_sim_step does, and when it is over or stalled. */
LT_API bool lt_timeline_step(lt_timeline *timeline, const lt_tick_input *input);

/* Late input. */

/* A late player's real input and messages for one tick, past or to come, in any order. Giving it
 * again changes nothing. Each player has a quarter of a tick's limits on messages. A tick gets its
 * messages in the order of their players. */
LT_API bool lt_timeline_give(lt_timeline *timeline, int64_t tick, int player,
                             const lt_player_input *input, const lt_message *messages,
                             size_t message_count);

/* Goes back to the first wrong guess and runs again to the present, then confirms what it can and
 * reports the cues that this changes. Call it before drawing, also in a frame with no tick. */
LT_API bool lt_timeline_settle(lt_timeline *timeline);

/* The state after the last confirmed tick, for whatever must not act on a guess. Valid until the
 * timeline next moves. It is the block alone, without what lt_state_hooks save. */
LT_API const void *lt_timeline_confirmed_state(const lt_timeline *timeline);

/* From now on, cues with this id wait as irreversible ones do. It takes up to 32 ids. */
LT_API bool lt_timeline_hold_back(lt_timeline *timeline, int32_t id);

/* Makes the last confirmed tick the last: guesses are undone, and their cues are false. */
LT_API void lt_timeline_end(lt_timeline *timeline);

/* Moving in time. */

/* Each owner sets and clears its own reason, and time runs when there is none. The timeline keeps
 * the set, for lt_loop_set_held; a step is still allowed, and is then a single step. */
typedef enum lt_pause_reason {
    LT_PAUSE_DEBUG = 1,
    LT_PAUSE_HIDDEN = 2,
    LT_PAUSE_CRASHED = 4,
    LT_PAUSE_GAME = 256 /* this bit and those above it are the game's */
} lt_pause_reason;

/* Gives the reasons that are then on. */
LT_API unsigned lt_timeline_pause(lt_timeline *timeline, unsigned reasons, bool on);

/* As lt_sim_seek; it also reaches ahead in input_from and in a loop. */
LT_API bool lt_timeline_seek(lt_timeline *timeline, int64_t ticks);

/* Ends a playback or a loop at this tick. From here on the input is step's. */
LT_API bool lt_timeline_take_over(lt_timeline *timeline);

/* Mark a start, play, and mark an end: that stretch of input then repeats from the start's state,
 * under whatever the rules are by then. It needs rewind. */
LT_API bool lt_timeline_mark_start(lt_timeline *timeline);
LT_API bool lt_timeline_mark_end(lt_timeline *timeline);

/* Runs the rest of the loop in silence, calls visit with the sim at up to `count` evenly spaced
 * ticks, and comes back to the present. */
LT_API bool lt_timeline_preview(lt_timeline *timeline, int count, void (*visit)(void *user),
                                void *user);

/* Editing. A change ends the recording and drops the history; a loop goes on. */

LT_API bool lt_timeline_set_level(lt_timeline *timeline, const void *level, uint64_t hash);

/* Fills in a zeroed state of the new layout from one of the old. */
typedef void (*lt_carry_fn)(const void *old_state, void *new_state, void *user);

/* Takes the rules, scenes, hooks, user pointer, level and state size of another description, and
 * keeps the tick, generator and scene stack. With no carry the state is kept, and must be of the
 * same size. A state of another size has another address. */
LT_API bool lt_timeline_replace(lt_timeline *timeline, const lt_sim_desc *rules, lt_carry_fn carry,
                                void *user);

/* Takes the same, but plays the run's input again from the start. It needs `editable`. */
LT_API bool lt_timeline_rerun(lt_timeline *timeline, const lt_sim_desc *rules);

/* After a jump out of a crash in the rules or a hook: undoes the unfinished tick, if there is one.
 * It needs `editable`. */
LT_API void lt_timeline_recover(lt_timeline *timeline);

#ifdef __cplusplus
}
#endif

#endif
