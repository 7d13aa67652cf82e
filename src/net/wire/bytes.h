/* Numbers on the wire are little-endian. */
#ifndef LATIDO_NET_WIRE_BYTES_H
#define LATIDO_NET_WIRE_BYTES_H

#include <stdint.h>

#define LTI_MS INT64_C(1000000) /* in nanoseconds */

static inline void lti_store_u32(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static inline uint32_t lti_load_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

#endif
