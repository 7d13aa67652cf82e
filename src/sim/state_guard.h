/* Room after a game's state, so that a state_size that is too small spoils nothing and is told. */
#ifndef LATIDO_SIM_STATE_GUARD_H
#define LATIDO_SIM_STATE_GUARD_H

#include <latido/base.h>

/* A zeroed block with the room after it, for lt_free. */
void *lti_state_alloc(size_t state_size);

/* Fails if the room has been written to. Most values of `ticks` pass without a look. */
bool lti_state_check(const void *state, size_t state_size, int64_t ticks);

#endif
