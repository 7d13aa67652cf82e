/* Up to four squares race for a coin. Nothing here knows of the network. */
#ifndef RULES_H
#define RULES_H

#include <latido/sim.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    SIDE = 24,
    CUE_COIN = 0 /* value is the player who took it */
};

LT_STATE_BEGIN
typedef struct world {
    lt_vec2 players[LT_MAX_PLAYERS], coin;
    int32_t scores[LT_MAX_PLAYERS];
    uint32_t seats;
} world;
LT_STATE_END

lt_sim_desc describe_rules(void);

#endif
