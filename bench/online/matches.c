/* Seeded matches of two to four seats, on links and machines of all kinds. */
#include "bench.h"

#include "match/rig.h"

enum {
    SECONDS = 10
};

bool bench_matches(int count)
{
    int64_t presses = 0, miscounted = 0, desyncs = 0;
    for (uint64_t seed = 1; seed <= (uint64_t)count; seed++) {
        rig *r = rig_of_chance(seed);
        rig_run(r, SECONDS);
        bool agree = rig_finish(r);
        int64_t wrong = 0;
        for (const machine *m = r->machines; m < r->machines + r->count; m++) {
            agree &= hash_of(m) == hash_of(r->machines) && status_of(m).desync_tick < 0;
            wrong += machine_miscount(m);
            for (int player = 0; player < LT_MAX_PLAYERS; player++)
                presses += m->did[player].presses;
        }
        if (wrong || !agree)
            printf("seed %llu goes wrong\n", (unsigned long long)seed);
        miscounted += wrong;
        desyncs += !agree;
        rig_destroy(r);
    }
    bool met = presses > 0 && miscounted == 0 && desyncs == 0;
    printf("%d matches, %lld presses: %lld lost or doubled, %lld desyncs  %s\n", count,
           (long long)presses, (long long)miscounted, (long long)desyncs, verdict(met));
    return met;
}
