#include "sim/state_guard.h"

#include <string.h>

enum {
    CHECK_PERIOD = 1024 /* in ticks; before the first of these, at each power of two */
};

/* The usual slips are to leave the size out, and to give that of a pointer. */
static size_t room_after(size_t state_size)
{
    return state_size == 0 ? 4 << 20 : state_size == sizeof(void *) ? 256 << 10 : 4 << 10;
}

void *lti_state_alloc(size_t state_size)
{
    return lt_alloc(1, state_size + room_after(state_size));
}

bool lti_state_check(const void *state, size_t state_size, int64_t ticks)
{
    if (ticks % CHECK_PERIOD != 0 && (ticks & (ticks - 1)) != 0)
        return true;
    const uint8_t *room = (const uint8_t *)state + state_size;
    if (room[0] == 0 && memcmp(room, room + 1, room_after(state_size) - 1) == 0)
        return true;
    return lt_fail("the rules wrote past the end of their state: state_size is %zu, and should be "
                   "the sizeof the state's struct",
                   state_size);
}
