/* A timeline's insides, shared by the files that guess, play back and edit. */
#ifndef LATIDO_TIMELINE_TIMELINE_H
#define LATIDO_TIMELINE_TIMELINE_H

#include "sim/input.h"
#include "sim/sim.h"
#include "timeline/cues.h"
#include "timeline/mail.h"
#include "timeline/script.h"

enum {
    LTI_ALL_PLAYERS = (1 << LT_MAX_PLAYERS) - 1
};

/* A tick that is not yet confirmed. */
typedef struct lti_open_tick {
    lt_tick_input input;      /* real where it is given; elsewhere the guess that it last ran on */
    unsigned given, expected; /* a bit for each late player */
    lti_inbox messages;       /* in the order of their players */
} lti_open_tick;

typedef struct lti_known_hash {
    bool known;
    uint64_t hash;
} lti_known_hash;

/* All counts of ticks: confirmed <= complete, and confirmed <= first_wrong <= the sim's. */
typedef struct lti_guesses {
    unsigned late_players; /* 0 if there are no guesses, and none of this is in use */
    int limit;
    int64_t confirmed;
    int64_t complete; /* every tick before this has all its late input */
    int64_t ceiling;  /* no more are confirmed, though they are complete */
    int64_t first_wrong;
    bool muted;
    int64_t silent; /* the ticks before this give no cues */
    lt_tick_input last_confirmed;
    lti_open_tick *open; /* a ring of LT_MAX_INPUT_AHEAD */
    lti_inbox spare;

    uint8_t *snapshots; /* a ring, by the ticks that had run */
    lti_known_hash *hashes;
    int64_t snapshot_count, newest_snapshot;

    int64_t rollbacks, ticks_run_again;
    int deepest;
} lti_guesses;

static inline lti_open_tick *lti_open_tick_at(const lti_guesses *guesses, int64_t tick)
{
    return &guesses->open[tick % LT_MAX_INPUT_AHEAD];
}

static inline bool lti_is_late(const lti_guesses *guesses, int player)
{
    return lti_is_player(player) && (guesses->late_players >> player & 1);
}

/* The stretch that is marked to repeat. */
typedef struct lti_moment {
    int64_t start, end; /* -1 if not marked */
    uint8_t *snapshot;  /* at the start */
    uint8_t *input;     /* a copy of that part of the journal */
    uint8_t *present;   /* a snapshot, during a preview */
} lti_moment;

struct lt_timeline {
    lt_sim *sim;
    uint64_t first_tick_offset; /* in the journal */
    unsigned pauses;
    bool started, ended;

    lti_cues cues;
    lti_mail mail;
    lti_script script; /* has bytes while it gives the input */
    lti_guesses guesses;
    lti_moment moment;
};

/* timeline.c. Whether ticks may run now; and whether, besides, time may be moved by hand. */
bool lti_timeline_can_run(const lt_timeline *timeline, const char *call);
bool lti_timeline_can_travel(const lt_timeline *timeline, const char *call);

/* arrivals.c: moves what was sent to the sim into an open tick. */
void lti_guesses_take_sent(lt_timeline *timeline, lti_inbox *into);

/* guesses.c */
bool lti_guesses_create(lt_timeline *timeline, const lt_timeline_desc *desc);
void lti_guesses_destroy(lti_guesses *guesses);
bool lti_guesses_stalled(const lt_timeline *timeline);
bool lti_guesses_step(lt_timeline *timeline, const lt_tick_input *input);
bool lti_guesses_settle(lt_timeline *timeline);
void lti_guesses_undo(lt_timeline *timeline);

/* snapshots.c: the states that a rollback starts from. */
void lti_guesses_keep_state(lt_timeline *timeline);
void lti_guesses_go_back(lt_timeline *timeline, int64_t ticks);
void lti_guesses_visit(lt_timeline *timeline, int64_t ticks); /* the later states are kept */

/* moment.c */
void lti_moment_clear(lt_timeline *timeline);
bool lti_moment_restart(lt_timeline *timeline);
void lti_moment_end_preview(lt_timeline *timeline);

/* edit.c: makes a sim that plays a replay into a live one with that past. */
bool lti_leave_replay(lt_timeline *timeline);

/* For a sim that has run no tick. */
bool lti_make_editable(lt_sim *sim);

#endif
