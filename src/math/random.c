/* The SplitMix64 method: a counter, scrambled. Replays depend on the sequence, so it is fixed. */
#include <latido/math.h>

static uint64_t next(lt_random *random)
{
    random->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

lt_random lt_random_seed(uint64_t seed)
{
    lt_random scrambler = { seed };
    return (lt_random){ next(&scrambler) };
}

uint32_t lt_random_bits(lt_random *random)
{
    return (uint32_t)(next(random) >> 32);
}

int32_t lt_random_int(lt_random *random, int32_t low, int32_t high)
{
    uint64_t bits = next(random);
    if (high < low)
        return low;
    /* 64 bits over a span of at most 32 leave a bias below one part in four billion. */
    uint64_t span = (uint64_t)((int64_t)high - low) + 1;
    return (int32_t)(low + (int64_t)(bits % span));
}

float lt_random_float(lt_random *random, float low, float high)
{
    double fraction = lt_random_bits(random) * 0x1p-32;
    float value = (float)(low + ((double)high - low) * fraction);
    return value < high && value > low ? value : low; /* rounding can reach high */
}
