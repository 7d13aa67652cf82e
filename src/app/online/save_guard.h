/* Keeps guesses, and other people's values, out of a player's saves.
 *
 * A game should mark the cues that save as irreversible. For one that does not, what the cue hook
 * writes is held until the cue is confirmed, and later cues with that id wait as if marked. */
#ifndef LATIDO_APP_ONLINE_SAVE_GUARD_H
#define LATIDO_APP_ONLINE_SAVE_GUARD_H

#include <latido/save.h>
#include <latido/timeline.h>

enum {
    LTI_MAX_SAVING_CUES = 32
};

typedef struct lti_held_save lti_held_save;

typedef struct lti_saving_cue {
    int32_t id;
    uint64_t last_heard; /* the number of the last one that did not wait */
} lti_saving_cue;

typedef struct lti_save_guard {
    lt_saves *saves; /* NULL while it is off */
    bool is_foreign; /* the state began from another player's options, so only bindings are saved */
    lti_saving_cue in_hook; /* the guess that is being carried out; its number is 0 if none is */
    lti_held_save *held;    /* the oldest first */
    lti_saving_cue saving[LTI_MAX_SAVING_CUES];
    size_t saving_count;
} lti_save_guard;

void lti_save_guard_start(lti_save_guard *guard, lt_saves *saves, bool is_foreign);

/* Drops what is still held. */
void lti_save_guard_stop(lti_save_guard *guard);

/* Takes each report of the timeline, and gives what to tell the game: LT_CUE_HEARD to carry the
 * cue out, LT_CUE_FALSE, or LT_CUE_CONFIRMED for nothing. Call the second afterwards. */
lt_cue_fate lti_save_guard_enter(lti_save_guard *guard, lt_cue_fate fate, const lt_cue *cue,
                                 uint64_t number);
void lti_save_guard_leave(lti_save_guard *guard);

#endif
