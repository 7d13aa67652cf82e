/* A match's insides: what both sides share, and what each side does for it. */
#ifndef LATIDO_MATCH_MATCH_H
#define LATIDO_MATCH_MATCH_H

#include "timeline/match/channel.h"
#include "timeline/match/pending.h"
#include "timeline/match/play.h"
#include "timeline/match/terms.h"

#define LTI_LINGER_NS (3 * LTI_SECOND)
#define LTI_LONG_GAP_NS (300 * LTI_MS) /* between frames: a hitch, or a hidden tab */

/* The host's part or a guest's. Each call is for a match that has not ended. */
typedef struct lti_side {
    bool (*create)(lt_match *match);
    void (*destroy)(lt_match *match);
    void (*hear)(lt_match *match, const lt_peer_event *event);
    void (*after_hearing)(lt_match *match);

    /* Takes one tick of input from this machine's players. */
    bool (*take_input)(lt_match *match);
    void (*send)(lt_match *match);

    /* Tells the others, as the match begins to end. The timeline then runs to play.last_ticks. */
    void (*say_goodbye)(lt_match *match);
    bool (*is_done)(const lt_match *match);
} lti_side;

extern const lti_side lti_host_side, lti_guest_side;

struct lt_match {
    lt_match_desc desc; /* with the defaults filled in, and its texts in `texts` */
    lti_buffer texts;
    const lti_side *side;
    struct lti_host *host;
    struct lti_guest *guest;

    lti_outlet outlet;
    lti_terms terms;
    lti_play play;
    lti_pending pending;

    lt_match_status status; /* but for the figures that others keep */
    char reason[1024];
    bool loaded, leaving, ended_by_rules;
    bool seated;       /* this machine's input is being taken */
    int64_t own_ticks; /* of that input */
    bool waiting;      /* the last tick that was due could not run */
    int64_t began_ns;  /* of this frame */
    int64_t frame_ns;  /* since the last frame, up to a tenth of a second */
    int64_t steady_ns; /* since the last long gap between frames */
    int64_t ending_ns; /* when it began to end */
};

/* Begins to end the match, for the reason in lt_error(), unless it already has. */
void lti_match_end(lt_match *match, lt_match_end end);

/* Copies lt_error() to the status. */
void lti_match_note_reason(lt_match *match);

/* Runs confirmed ticks towards `ticks` for a part of this frame. Returns the time that they took.
 */
int64_t lti_match_hurry(lt_match *match, int64_t ticks);

/* The next tick of one of this machine's players. */
void lti_match_take_turn(lt_match *match, int player, lti_turn *turn);

#endif
