/* A game's rules and state, stepped one tick at a time with no window and no clock.
 *
 * Use it directly to test rules or to run them on a server. It records, replays, rewinds, and
 * checks that the rules are pure. For late input and cues that are heard once, see timeline.h.
 *
 * A call that is given NULL, as lt_app_sim is during setup, fails or gives nothing. So does one
 * that would move the sim from inside its own rules. */
#ifndef LATIDO_SIM_H
#define LATIDO_SIM_H

#include <latido/tick.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    LT_MAX_OPTIONS = 64,
    LT_MAX_MESSAGES = 64,          /* in a tick */
    LT_MAX_MESSAGE_BYTES = 1 << 20 /* of data in a tick */
};

/* A named value that the rules start from: see lt_option. Texts are under 4,096 bytes. */
typedef struct lt_start_option {
    const char *name;
    double number;
    const char *text; /* or NULL */
} lt_start_option;

/* Replays. The format is in docs/formats.md. */

typedef struct lt_replay lt_replay;

typedef struct lt_replay_info {
    int format;
    const char *name, *version; /* the game's */
    double ups;
    uint64_t seed, level_hash;
    const lt_start_option *options;
    size_t option_count;
    int64_t ticks;
    int64_t presses[LT_MAX_PLAYERS], messages;
    bool closed;   /* false if the game crashed, was killed or ran out of disk */
    uint64_t hash; /* of the last state; 0 unless closed */
} lt_replay_info;

/* Reads and checks a whole file of up to 1 GB. One that was never closed opens, with a warning, as
 * far as it is whole. Fails on one that is damaged or of a newer format. */
LT_API lt_replay *lt_replay_open(const char *path);
LT_API void lt_replay_close(lt_replay *replay);

/* Valid until the replay is closed. Fails on NULL, and lt_error() keeps why it did not open. */
LT_API const lt_replay_info *lt_replay_describe(const lt_replay *replay);

/* For a game with state outside its block, such as a physics library's heap. Without hash, a replay
 * cannot notice a desync in the state. Without save and restore there are no snapshots, rewind or
 * sync check. A game with all its state in the block may give just hash, to leave parts out. */
typedef struct lt_state_hooks {
    bool external; /* some state is outside the block */
    uint64_t (*hash)(const void *state, void *user);
    size_t saved_size; /* the room that save needs */
    void (*save)(const void *state, void *user, void *saved);
    void (*restore)(void *state, void *user, const void *saved); /* the block is restored first */
} lt_state_hooks;

/* Whatever this points to must outlive the sim. */
typedef struct lt_sim_desc {
    const char *name;    /* a replay of another name is refused */
    const char *version; /* a replay of another version gets a warning */
    size_t state_size;   /* one block without pointers, which starts zeroed */
    lt_update_fn start;  /* runs once, before the first tick */
    lt_update_fn update; /* runs every tick, before the top scene's */
    const lt_scene *scenes;
    size_t scene_count;
    double ups; /* 0 is 60 */
    uint64_t seed;
    const lt_start_option *options;
    size_t option_count;
    const void *level;
    uint64_t level_hash; /* a replay of another is refused */
    void *user;
    const char *record_path; /* written tick by tick; a full disk ends it with a warning */
    const lt_replay *replay; /* gives the ups, seed, options, input and messages instead */
    size_t rewind_bytes;     /* memory for lt_sim_seek, which reaches back a minute; 0 is none */
    bool check_sync;         /* run every tick again from a snapshot, and compare */
    size_t max_cues;         /* in a tick; 0 is 1,024 */
    lt_state_hooks state_hooks;

    /* Optional, for the sync check and online desyncs: writes where two states first differ, and
     * how, or returns false. */
    bool (*explain)(const void *context, const void *a, const void *b, char *text, size_t size);
    const void *explain_context;
} lt_sim_desc;

typedef struct lt_sim lt_sim;

/* Runs start and the first scene's enter; their cues are in lt_sim_cues. */
LT_API lt_sim *lt_sim_create(const lt_sim_desc *desc);

/* Also stops the recording. */
LT_API void lt_sim_destroy(lt_sim *sim);

/* Closes the recording, if there is one, and lets the sim go on. It calls the hash hook. */
LT_API void lt_sim_stop_recording(lt_sim *sim);

/* Copies a message for the next step. A replay has its own, and ignores these. */
LT_API bool lt_sim_send(lt_sim *sim, const lt_message *message);

/* Runs one tick; input may be NULL for none. After a seek or restore this starts a new future, and
 * the recording follows it. A replay takes its input from the file. Fails on a desync, on rules
 * that prove impure, and past a replay's end. */
LT_API bool lt_sim_step(lt_sim *sim, const lt_tick_input *input);

/* The same for a tick that has been seen before: it gives no cues. Rollback needs more than this,
 * since corrected input can cause new cues; lt_timeline_give does it all. */
LT_API bool lt_sim_restep(lt_sim *sim, const lt_tick_input *input);

/* The last step's cues, valid until the next. Fails if count is NULL. */
LT_API const lt_cue *lt_sim_cues(const lt_sim *sim, size_t *count);

/* How many ticks have run. */
LT_API int64_t lt_sim_ticks(const lt_sim *sim);

/* The state after the last tick, and before it. The pointers never change. */
LT_API const void *lt_sim_state(const lt_sim *sim);
LT_API const void *lt_sim_state_before(const lt_sim *sim);

/* The view's time at alpha between the last two ticks: the game's, less what lt_set_view_speed
 * has held back. */
LT_API double lt_sim_view_seconds(const lt_sim *sim, double alpha);

/* The scene at a depth, where 0 is the top; -1 past the bottom. */
LT_API int lt_sim_scene(const lt_sim *sim, int depth);

/* Of the state, tick number, generator and scene stack. */
LT_API uint64_t lt_sim_hash(const lt_sim *sim);

/* A snapshot holds all that the next tick depends on. It is for memory, not for files: only the
 * same build of the same game can restore it. Its size never changes. */
LT_API size_t lt_sim_snapshot_size(const lt_sim *sim);
LT_API bool lt_sim_snapshot(const lt_sim *sim, void *snapshot, size_t size);

/* One that is not from this run's own past clears the rewind history and ends the recording. */
LT_API bool lt_sim_restore(lt_sim *sim, const void *snapshot, size_t size);

/* Goes to when `ticks` ticks had run, through keyframes and stored input, with no cues. The range
 * that it can reach runs from lt_sim_earliest to lt_sim_latest; in a replay, that is its end. */
LT_API bool lt_sim_seek(lt_sim *sim, int64_t ticks);
LT_API int64_t lt_sim_earliest(const lt_sim *sim);
LT_API int64_t lt_sim_latest(const lt_sim *sim);

#ifdef __cplusplus
}
#endif

#endif
