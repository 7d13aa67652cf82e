/* A token bucket, for limits on rates. A zeroed one is full. */
#ifndef LATIDO_NET_WIRE_ALLOWANCE_H
#define LATIDO_NET_WIRE_ALLOWANCE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct lti_allowance {
    int64_t full_at_ns;
} lti_allowance;

/* Takes an amount from a bucket that holds `burst`, or returns false if it has not so much. */
static inline bool lti_allowance_take(lti_allowance *allowance, int64_t now_ns, int64_t amount,
                                      int64_t per_second, int64_t burst)
{
    const int64_t second_ns = 1000000000;
    int64_t from_ns = allowance->full_at_ns > now_ns ? allowance->full_at_ns : now_ns;
    int64_t full_at_ns = from_ns + amount * second_ns / per_second;
    if (full_at_ns - now_ns > burst * second_ns / per_second)
        return false;
    allowance->full_at_ns = full_at_ns;
    return true;
}

#endif
