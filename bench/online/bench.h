/* The parts of bench-online. Each prints its table, and returns whether it met every target. */
#ifndef LATIDO_BENCH_ONLINE_H
#define LATIDO_BENCH_ONLINE_H

#include <stdbool.h>

bool bench_links(void);
bool bench_matches(int count);
bool bench_crowds(void);
bool bench_rollback(void);

static inline const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}

#endif
