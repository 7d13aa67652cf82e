/* Whom the host keeps each seat for. */
#ifndef LATIDO_MATCH_SEATS_H
#define LATIDO_MATCH_SEATS_H

#include "timeline/match/wire.h"

typedef struct lti_seat {
    bool held;         /* by a connected machine, whether or not it is playing */
    uint64_t identity; /* of its last holder */
    bool used;
    int64_t kept_until_ns; /* for one who dropped out: until then it is the last to be given away */
} lti_seat;

typedef struct lti_seats {
    lti_seat each[LT_MAX_PLAYERS];
    int count;
} lti_seats;

/* What a guest asks for. */
typedef struct lti_wish {
    int players; /* 0 to watch */
    uint64_t identity;
    unsigned had; /* the seats that it had before it reconnected */
} lti_wish;

/* A bit for each seat that is now held for it, or 0 if there are too few. */
unsigned lti_seats_hold(lti_seats *seats, const lti_wish *wish, int64_t now_ns);
void lti_seats_release(lti_seats *seats, unsigned mask, bool dropped, int64_t now_ns);
int lti_seats_free(const lti_seats *seats);

/* The seat of a machine's local player, or -1. */
int lti_seat_of(unsigned mask, int player);

#endif
