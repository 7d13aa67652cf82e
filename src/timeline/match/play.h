/* Runs a timeline on the log: every seat's input, as the host has ruled it. */
#ifndef LATIDO_MATCH_PLAY_H
#define LATIDO_MATCH_PLAY_H

#include "timeline/match/pace.h"
#include "timeline/match/track.h"

typedef struct lti_play {
    lt_timeline *timeline;
    int64_t (*now_ns)(void *user);
    void *user;

    int seats; /* that the game has: the log may name no others */
    lti_buffer log;
    int64_t covered[LT_MAX_PLAYERS]; /* the ticks of each seat that the log has */
    lti_track readers[LT_MAX_PLAYERS];

    /* For a guest, the ticks that the host has confirmed. It confirms no more, because the host may
     * yet end the match on any later one. */
    int64_t ceiling;
    int64_t last_ticks; /* no more are run */
    lti_pace pace;
} lti_play;

/* Makes the timeline, with as many snapshots as the state's size allows. */
bool lti_play_open(lti_play *play, lt_timeline_desc desc);

int64_t lti_play_ticks(const lti_play *play);
int64_t lti_play_confirmed(const lti_play *play);

/* The ticks that the log has of all these seats. */
int64_t lti_play_covered(const lti_play *play, unsigned seats);

/* The ticks that are confirmed as soon as they run. */
int64_t lti_play_certain(const lti_play *play);

/* The seats that are taken, as far as the timeline has been told. */
unsigned lti_play_seats(const lti_play *play);

/* Each first gives the timeline what the log has for it. They fail on a log that makes no sense,
 * and as the timeline does. */
bool lti_play_settle(lti_play *play);
bool lti_play_step(lti_play *play);

/* A guest's own tick, which stays a guess until it comes back in the log. */
bool lti_play_expect(lti_play *play, int64_t tick, int seat, lti_turn turn, bool is_first);

#endif
