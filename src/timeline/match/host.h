/* The host's side: host.c lets guests in and out, and referee.c rules on input and seats. */
#ifndef LATIDO_MATCH_HOST_H
#define LATIDO_MATCH_HOST_H

#include "timeline/match/desync.h"
#include "timeline/match/match.h"
#include "timeline/match/seats.h"

typedef enum lti_stage {
    LTI_NOBODY,
    LTI_CONNECTED,
    LTI_GREETED, /* its hello waits for an answer */
    LTI_WELCOMED,
    LTI_DESYNCED
} lti_stage;

/* A guest, as the host knows it. */
typedef struct lti_peer {
    lti_stage stage;
    int64_t stage_ns; /* since when */
    lti_channel channel;
    double messages, bytes; /* lately received: they drain at the allowed rates */
    int64_t counted_ns;
    lti_wish wish;
    unsigned seats; /* held for it */
    bool loaded;
    bool ready;     /* level with the host, in this term */
    size_t backlog; /* how much of the log had gone reliably when it first said so */

    /* A term is a stretch of playing, or of not playing. Each has a stream of its own. */
    uint32_t term, known_term;
    bool seated;
    int64_t first_tick;
    lti_buffer stream;
    lti_track readers[LT_MAX_PLAYERS];
    lti_message_budget budget;
    int64_t blame_ns; /* for stalls */
    int absences;
    int64_t return_ns; /* the soonest that it may play again */
    bool has_news;     /* of another guest's input */
    int64_t sent_ticks;

    int64_t agreed_ticks, check_ticks; /* a hash waits here until the host has its own */
    uint32_t check_hash;
    lti_desync desync;
    bool was_last_player;
} lti_peer;

typedef struct lti_host {
    lti_peer peers[LT_MAX_PEERS];
    lti_seats seats;
    lti_track writers[LT_MAX_PLAYERS];
    lti_buffer checks; /* four bytes of hash for each check so far; 0 if it was missed */
    int desyncs;
} lti_host;

/* referee.c */

/* The host's own tick, with which the empty seats keep step. */
bool lti_referee_take_input(lt_match *match);

/* Moves the ticks that a guest's stream now covers into the log. Fails on a broken rule. */
bool lti_referee_accept(lt_match *match, lti_peer *peer, int64_t ticks);

/* Fails if a guest's stream is longer than its ticks can account for. */
bool lti_referee_allows(const lt_match *match, const lti_peer *peer);

void lti_referee_unseat(lt_match *match, lti_peer *peer);

/* Once a frame: starts the match, gives and takes seats, and keeps the host's pace. */
void lti_referee_rule(lt_match *match);

/* Once a frame, after its ticks: notes the hashes that guests' are compared with. */
void lti_referee_keep_checks(lt_match *match);

/* False for a guest whose hash is not the host's. */
bool lti_referee_agrees(const lt_match *match, lti_peer *peer);

#endif
