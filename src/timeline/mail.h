/* Keeps each message for its own tick when play goes on from the past.
 *
 * The world outside is not rewound: a file that has loaded will not load again. So a game's message
 * comes again at its tick, unless it answered a cue that the rewind undid, which will be heard
 * anew. One sent from the cue hook answers that cue. Any other is taken to answer the first cue
 * since the message before it, so that in doubt an answer comes and nothing waits for ever. */
#ifndef LATIDO_TIMELINE_MAIL_H
#define LATIDO_TIMELINE_MAIL_H

#include <latido/sim.h>

typedef enum lti_letter_state {
    LTI_LETTER_WAITING,
    LTI_LETTER_IN_DOUBT, /* waiting, but a new message with its id would be the answer instead */
    LTI_LETTER_DELIVERED,
    LTI_LETTER_VOID
} lti_letter_state;

/* The ticks of the first and last cue that a message may answer; -1 for none. */
typedef struct lti_questions {
    int64_t first, last;
} lti_questions;

typedef struct lti_letter {
    lt_message message;
    void *data; /* the message's, owned */
    int64_t tick;
    lti_questions answers;
    lti_letter_state state;
} lti_letter;

typedef struct lti_mail {
    lti_letter *letters; /* in the order sent */
    size_t count, room;
    int64_t next_tick; /* the one after the last that had its delivery */
    int64_t left_at;   /* where the timeline left the sim; the game may have moved it since */
    lti_questions unanswered;
} lti_mail;

void lti_mail_clear(lti_mail *mail);

/* Takes what has been sent to the sim, as belonging to its next tick. */
void lti_mail_collect(lti_mail *mail, lt_sim *sim);

/* After the hook has heard a cue of the last tick: takes what it sent as the answer. */
void lti_mail_note_cue(lti_mail *mail, lt_sim *sim);

/* Before a live tick: sends the sim that tick's messages. */
void lti_mail_deliver(lti_mail *mail, lt_sim *sim);

#endif
