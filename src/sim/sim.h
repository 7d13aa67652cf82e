/* A sim's insides, shared by the files that step, snapshot, rewind and check it. */
#ifndef LATIDO_SIM_SIM_H
#define LATIDO_SIM_SIM_H

#include "sim/journal.h"

typedef struct lti_scene_stack {
    int32_t depth;
    int32_t scenes[LT_MAX_SCENE_DEPTH]; /* from the bottom up; 0 above the top */
} lti_scene_stack;

/* The view's time is the game's, less what has been held back. Neither is hashed. */
typedef struct lti_view_time {
    double variable_seconds;                /* the sum of the ticks' lengths, if those vary */
    double held_seconds, last_held_seconds; /* in all, and in the last tick */
} lti_view_time;

/* All of a snapshot but the game's own state. */
typedef struct lti_head {
    uint64_t game; /* tells another game's snapshot from ours */
    int64_t ticks;
    lt_random random;
    lti_scene_stack stack;
    lti_cursor cursor; /* where the next tick's input starts, in the journal or the replay */
    lt_tick_input input;
    int64_t pressed_at[LT_MAX_PLAYERS][LT_MAX_ACTIONS]; /* the tick's number plus one; 0 is never */
    lti_view_time view;
} lti_head;

enum {
    LTI_MAX_CUT_PARTS = 256
};

typedef struct lti_part {
    size_t offset, size;
} lti_part;

struct lt_tick {
    lt_sim_desc desc; /* with the defaults filled in */
    lti_head head;
    void *state;
    lti_inbox inbox;

    lt_cue *cues;
    size_t cue_count;
    bool warned_of_cues;
    bool cut;
    lti_part cut_parts[LTI_MAX_CUT_PARTS];
    size_t cut_part_count;
    float view_speed;
    bool running; /* the rules are on the call stack */

    lti_scene_stack next_stack;
    int32_t kept_depth; /* the part of next_stack that needs no entering */
    bool stack_changed;
    uint8_t paint; /* what fills the call stack before the rules run */
};

/* Snapshots at every `interval` ticks, in a ring. Number n holds tick
 * origin + n * interval. */
typedef struct lti_keyframes {
    uint8_t *snapshots;
    int64_t capacity, interval, origin;
    int64_t first, count;
} lti_keyframes;

/* What a run of the rules gave, beside its snapshot. */
typedef struct lti_outcome {
    uint64_t hash, cue_hash;
} lti_outcome;

/* A tick under the sync check, and its first run. */
typedef struct lti_checked {
    uint8_t *start, *result; /* snapshots */
    lti_outcome outcome;
    uintptr_t depth; /* of the call stack; 0 if it is not to be run again later */
    char name[32];
} lti_checked;

typedef struct lti_sync {
    uint8_t *spare; /* a snapshot for any other run's result; it starts the block of all five */
    lti_checked now, earlier;
    lti_inbox earlier_inbox;
    bool warned_of_padding;
} lti_sync;

struct lt_sim {
    lt_tick tick;
    void *before;
    lti_inbox sent;   /* for the next step */
    size_t most_sent; /* bytes in one message, if a match sets a limit */

    lti_journal journal;
    lti_keyframes keyframes;
    uint64_t latest_hash; /* after the journal's last tick, while the sim is back in its past */
    int64_t cued_ticks;   /* how far a replay's cues have been handed out */
    bool warned_of_rerun;

    lti_sync sync;

    bool is_shared; /* with late players, and so only its timeline's to move */
    bool editable;  /* keeps the head before each tick */
    lti_head head_before;
};

/* rules.c: one run of the game's start, or of one tick on head.input and the inbox. */
typedef void (*lti_run_fn)(lt_tick *tick);
void lti_run_start(lt_tick *tick);
void lti_run_tick(lt_tick *tick);

/* sim.c: runs the next tick from the journal or the replay. Fails on a desync in a replay. */
bool lti_sim_run_stored(lt_sim *sim, bool check_sync);

/* Runs a tick on input that goes into no journal. One that is `seen` is checked if the sim checks,
 * and leaves the state before it for the view. */
bool lti_sim_run_unstored(lt_sim *sim, const lt_tick_input *input, bool seen);

/* Whether there is a sim, and one that may be moved now. The error names `call`. */
bool lti_sim_exists(const lt_sim *sim, const char *call);
bool lti_sim_can_move(const lt_sim *sim, const char *call);

/* Whether, besides, it may be moved to another tick than its timeline chooses. */
bool lti_sim_can_travel(const lt_sim *sim, const char *call);

/* The hash of a state that has no part outside its block. */
uint64_t lti_hash_state(const lt_sim *sim, const lti_head *head, const void *state);

/* The hash after the journal's last tick, wherever the sim stands. */
uint64_t lti_latest_hash(const lt_sim *sim);

/* sim_create.c: a sim whose start has not run. */
lt_sim *lti_sim_allocate(const lt_sim_desc *desc);

/* For a sim that has run no tick: keeps a journal, and never trims it. */
bool lti_sim_keep_all_input(lt_sim *sim);
uint64_t lti_game_identity(const lt_sim_desc *desc);

/* Takes the ups, seed and options of a recording of this game. */
bool lti_start_from_replay(lt_sim_desc *desc, const lt_replay *replay);

/* snapshot.c */
bool lti_can_snapshot(const lt_sim *sim);
size_t lti_snapshot_state_offset(void);
size_t lti_snapshot_saved_offset(const lt_sim *sim);
void lti_snapshot_take(const lt_sim *sim, uint8_t *snapshot);
void lti_snapshot_load(lt_sim *sim, const uint8_t *snapshot);

/* The same, for leaving the present: it also notes the hash there, and cuts the picture. */
void lti_snapshot_travel(lt_sim *sim, const uint8_t *snapshot);

/* rewind.c */
bool lti_keyframes_create(lt_sim *sim);
void lti_keyframes_keep(lt_sim *sim);

/* Drops them all, and starts again with one of the present. */
void lti_keyframes_restart(lt_sim *sim);
void lti_keyframes_cut(lti_keyframes *keyframes, int64_t ticks);

/* sync_check.c: does `run` once, as far as its effects go, and fails if it proves impure. */
bool lti_sync_check_create(lt_sim *sim);
void lti_sync_check_destroy(lt_sim *sim);
bool lti_sync_check(lt_sim *sim, lti_run_fn run);

/* Where two state blocks first differ: the field if the game can name it, or else the byte. */
void lti_sim_explain(const lt_sim *sim, const uint8_t *a, const uint8_t *b, char *text,
                     size_t size);

#endif
