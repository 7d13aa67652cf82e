/* Keeps guesses, and other people's values, out of a player's saves.
 *
 * A game should mark the cues that save or quit as irreversible. For one that does not, what the
 * cue hook does of that is held until the cue is confirmed, and later cues with that id wait as if
 * marked. Bytes that any hook saves straight from a guessed state are taken from a confirmed one.
 */
#ifndef LATIDO_APP_ONLINE_SAVE_GUARD_H
#define LATIDO_APP_ONLINE_SAVE_GUARD_H

#include <latido/save.h>
#include <latido/timeline.h>

typedef struct lti_held_act lti_held_act;

typedef struct lti_save_guard {
    void *owner;           /* for the calls that it defers */
    lt_saves *saves;       /* NULL while it is off */
    lt_timeline *timeline; /* NULL during setup */
    size_t state_size;

    /* Whether the game is running on another player's options: only bindings are saved then. */
    bool (*is_foreign)(void *owner);
    bool has_said_so;

    uint64_t cue_number; /* of the cue that is being carried out, or 0 */
    int32_t cue_id;
    lti_held_act *held; /* the oldest first */
} lti_save_guard;

void lti_save_guard_start(lti_save_guard *guard);

/* Once a frame. */
void lti_save_guard_update(lti_save_guard *guard);

/* Follows lt_timeline_end. */
void lti_save_guard_stop(lti_save_guard *guard);

/* Around the game's hook, for each report of the timeline. */
void lti_save_guard_enter(lti_save_guard *guard, lt_cue_fate fate, const lt_cue *cue,
                          uint64_t number);
void lti_save_guard_leave(lti_save_guard *guard);

/* True if a guess is being carried out: `call` is then made if that is confirmed. */
bool lti_save_guard_defers(lti_save_guard *guard, void (*call)(void *owner));

#endif
