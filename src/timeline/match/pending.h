/* What this machine's players have done, and its game has sent, that no tick has taken yet. */
#ifndef LATIDO_MATCH_PENDING_H
#define LATIDO_MATCH_PENDING_H

#include "sim/inbox.h"
#include "timeline/match/track.h"

enum {
    LTI_MESSAGE_BYTES_A_TICK = 128, /* over time; more waits */
    LTI_MESSAGE_BURST = 2 * LT_MAX_MATCH_MESSAGE_BYTES
};

/* A machine holds its messages to this, and a host its guests'. A zeroed one is full. */
typedef struct lti_message_budget {
    size_t spent; /* of the burst */
} lti_message_budget;

/* Once a tick, before its messages are taken from it. */
void lti_message_budget_tick(lti_message_budget *budget);
bool lti_message_budget_take(lti_message_budget *budget, const lt_message *message);

typedef struct lti_pending_player {
    lt_player_input input; /* but for its text and these counts */
    uint16_t presses[LT_MAX_ACTIONS], releases[LT_MAX_ACTIONS];
    char text[1024];
} lti_pending_player;

typedef struct lti_pending {
    lti_pending_player players[LT_MAX_PLAYERS];
    lti_inbox taken; /* holds the last turn's messages */
    lti_message_budget budget;
} lti_pending;

void lti_pending_add(lti_pending *pending, const lt_tick_input *input);

/* Keeps only what is held: nothing done without a seat should happen when one comes. */
void lti_pending_forget(lti_pending *pending);

/* A local player's next tick. Player 0 also takes what fits of the messages in `sent`, and they
 * last until its next. */
void lti_pending_take(lti_pending *pending, int player, lti_inbox *sent, lti_turn *turn);

#endif
