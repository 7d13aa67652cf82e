/* What has been heard, so that a cue is heard once however often its tick is run. */
#ifndef LATIDO_TIMELINE_CUES_H
#define LATIDO_TIMELINE_CUES_H

#include <latido/timeline.h>

enum {
    LTI_MAX_HELD_IDS = 32
};

typedef struct lti_open_cue {
    lt_cue cue;
    int64_t tick;
    uint64_t number; /* 0 until it is heard */
} lti_open_cue;

typedef struct lti_cue_list {
    lti_open_cue *items;
    size_t count, room;
} lti_cue_list;

typedef struct lti_cues {
    void (*hook)(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number);
    void *user;
    bool in_hook;
    uint64_t last_number;
    int64_t reach;        /* how many ticks a correction may move a cue that is still the same */
    lti_cue_list open;    /* of the unconfirmed ticks as they last ran, in order */
    lti_cue_list doubted; /* heard, but the latest run has not given them again */
    int32_t held_ids[LTI_MAX_HELD_IDS];
    size_t held_id_count;
} lti_cues;

void lti_cues_destroy(lti_cues *cues);

/* Reports a cue of a tick that was never a guess. */
void lti_cues_report(lti_cues *cues, const lt_cue *cue);

/* The ticks from this one on are about to run again, or never will. */
bool lti_cues_doubt(lti_cues *cues, int64_t tick);

/* Adds the cues of the tick that the sim has just run. */
bool lti_cues_add(lti_cues *cues, const lt_sim *sim);

/* Finds which of the cues that were added have been heard already. */
void lti_cues_recognise(lti_cues *cues);

/* Makes the cues with an id wait, as irreversible ones do. */
bool lti_cues_hold_back(lti_cues *cues, int32_t id);

/* Whether the first open tick has a cue that waits. */
bool lti_cues_wait_for(const lti_cues *cues, int64_t tick);

/* Reports the cues of the first open tick as confirmed. */
void lti_cues_confirm(lti_cues *cues, int64_t tick);

/* Reports the doubted cues that nothing after the confirmed ticks can bring back, and then the new
 * ones that need not wait. */
void lti_cues_catch_up(lti_cues *cues, int64_t confirmed);

#endif
