/* Replays and saves store these hashes, so the function can never change. Four independent lanes
 * take 32 bytes a round, which keeps hashing a state of megabytes far cheaper than a tick. */
#include <latido/base.h>

#include <string.h>

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15) /* 2^64 over the golden ratio */
#define ROOT_3 UINT64_C(0xBB67AE8584CAA73B) /* the fraction of the square root of 3 */

enum {
    LANES = 4,
    ROUND_SIZE = 8 * LANES
};

static uint64_t little_endian(const uint8_t *b)
{
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* One to one in each argument, so a change to a single word always changes the hash. */
static uint64_t absorb(uint64_t lane, uint64_t word)
{
    lane = (lane ^ word) * GOLDEN;
    lane = (lane ^ lane >> 32) * ROOT_3;
    return lane ^ lane >> 29;
}

static void absorb_round(uint64_t lanes[LANES], const uint8_t *bytes)
{
    for (size_t i = 0; i < LANES; i++)
        lanes[i] = absorb(lanes[i], little_endian(bytes + 8 * i));
}

uint64_t lt_hash(uint64_t seed, const void *bytes, size_t size)
{
    uint64_t lanes[LANES] = { GOLDEN, ROOT_3, ~GOLDEN, ~ROOT_3 };
    const uint8_t *at = bytes;
    size_t left = size;
    for (; left >= ROUND_SIZE; left -= ROUND_SIZE, at += ROUND_SIZE)
        absorb_round(lanes, at);
    if (left > 0) {
        uint8_t last[ROUND_SIZE] = { 0 };
        memcpy(last, at, left);
        absorb_round(lanes, last);
    }
    uint64_t hash = absorb(absorb(seed, GOLDEN), size);
    for (size_t i = 0; i < LANES; i++)
        hash = absorb(hash, lanes[i]);
    return hash;
}
