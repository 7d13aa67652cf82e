/* What a match starts from, which the host sends and a guest must agree with. */
#ifndef LATIDO_MATCH_TERMS_H
#define LATIDO_MATCH_TERMS_H

#include "timeline/match/wire.h"

typedef struct lti_terms {
    lti_buffer bytes; /* as sent; the texts below point into them */
    lt_replay_info start;
    lt_start_option options[LT_MAX_OPTIONS];
    uint64_t state_size, start_hash;
    bool known;
} lti_terms;

/* The host's, from a sim that has run no tick. Fails on any that a guest would refuse. */
bool lti_terms_make(lti_terms *terms, const lt_sim *sim);

/* A guest's, from the rest of a message. */
bool lti_terms_read(lti_terms *terms, lti_reader *in);

/* Each fails in words that say what differs. The first is for before the game's start runs. */
bool lti_terms_check_game(const lti_terms *terms, const lt_sim_desc *desc);
bool lti_terms_check_start(const lti_terms *terms, const lt_sim *sim);

#endif
