/* How fast a machine runs, how long its input waits, and how far it may guess.
 *
 * Machines keep their input level, not their pictures: each draws the tick that is its own delay
 * behind. So a machine's delay shortens its own rollbacks, and deepens nobody else's. */
#ifndef LATIDO_MATCH_PACE_H
#define LATIDO_MATCH_PACE_H

#include "timeline/match/wire.h"

typedef struct lti_pace {
    double ups;
    int most_guesses; /* whatever a tick costs */
    bool fixed_delay;
    int least_delay;

    double tick_ns; /* the usual cost of one */
    int delay;
    int64_t delay_ticks; /* when it last changed */
    int64_t other_ticks; /* of the slowest other seat */
    double lead; /* over its machine: a longer delay would only add to that part of the lag */
    double last_lag, lag_mean, lag_spread; /* of that seat, in ticks */

    double speed, drift;
    int64_t owed; /* ticks to run beyond those that are due */
    int64_t behind_ns, rest_ns;
} lti_pace;

void lti_pace_note_cost(lti_pace *pace, int64_t tick_ns);

/* How many guessed ticks there is time to run again in a frame. */
int lti_pace_guesses(const lti_pace *pace);

/* Once a frame, with the ticks of input that this machine has made, and has from every other. */
void lti_pace_choose_delay(lti_pace *pace, int64_t own_ticks, int64_t other_ticks);

/* Makes up time that this machine has lost. False while that makes its lead meaningless. */
bool lti_pace_make_up(lti_pace *pace, double lead, double ping_ms, int64_t frame_ns);

/* For a guest, which follows the host's clock. */
void lti_pace_steer(lti_pace *pace, double lead, int64_t frame_ns);

/* For a watcher, which runs only confirmed ticks, and keeps a few in hand. */
int64_t lti_pace_reserve(const lti_pace *pace);
void lti_pace_follow(lti_pace *pace, int64_t in_hand);

#endif
