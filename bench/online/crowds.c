/* Joining late, and what a full house costs its host. */
#include "bench.h"

#include "match/rig.h"
#include "pong/game.h"

static const link_quality ordinary = { .round_trip_ms = 80, .jitter_ms = 8, .loss = 0.01 };

static machine *with_pong(machine *m)
{
    m->game.sim = pong_game();
    m->game.cue = NULL;
    return m;
}

static int64_t stalls_of(const rig *r, int machines)
{
    int64_t stalls = 0;
    for (int i = 0; i < machines; i++)
        stalls += status_of(&r->machines[i]).stalled_frames;
    return stalls;
}

/* The link is virtual, but the newcomer's frames take the time that they really take. */
static bool join_late(void)
{
    rig *r = rig_create(1);
    with_pong(r->machines);
    with_pong(rig_add(r, LT_MATCH_JOIN, ordinary));
    rig_run(r, 600);
    machine *late = with_pong(rig_add(r, LT_MATCH_JOIN, ordinary));
    late->timed = true;
    double seconds = 0;
    do {
        rig_run(r, 0.02);
        seconds += 0.02;
    } while (status_of(late).phase < LT_MATCH_PLAYING);
    bool met = rig_finish(r) && hash_of(late) == hash_of(r->machines) && seconds < 2 &&
               stalls_of(r, 2) == 0;
    printf("joining ten minutes into Pong: %.2f s, %lld stalled frames for the others  %s\n",
           seconds, (long long)stalls_of(r, 2), verdict(met));
    rig_destroy(r);
    return met;
}

static bool fill_house(habit hands, int watchers)
{
    rig *r = rig_create(1);
    r->machines[0].desc.machines = LT_MAX_PLAYERS;
    r->machines[0].habit = hands;
    for (int i = 1; i < LT_MAX_PLAYERS + watchers; i++)
        rig_add(r, i < LT_MAX_PLAYERS ? LT_MATCH_JOIN : LT_MATCH_WATCH, ordinary)->habit = hands;
    rig_run(r, 60);
    int64_t stalls = stalls_of(r, LT_MAX_PLAYERS);
    printf("four machines on %s, %d watchers: the host sends %lld bytes/s, a guest %lld; %lld "
           "stalled frames  %s\n",
           hands == KEYS ? "keys" : "mice and sticks", watchers,
           (long long)status_of(&r->machines[0]).traffic.bytes_sent / 60,
           (long long)status_of(&r->machines[1]).traffic.bytes_sent / 60, (long long)stalls,
           verdict(stalls == 0));
    rig_destroy(r);
    return stalls == 0;
}

bool bench_crowds(void)
{
    bool met = join_late();
    for (int house = 0; house < 4; house++)
        met &= fill_house(house < 2 ? KEYS : BUSY, house % 2 * LT_MAX_WATCHERS);
    return met;
}
