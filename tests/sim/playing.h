/* Playing and replaying the test game. */
#ifndef LATIDO_TESTS_SIM_PLAYING_H
#define LATIDO_TESTS_SIM_PLAYING_H

#include "base/probes.h"
#include "sim/game.h"

static inline lt_sim *create(lt_sim_desc desc)
{
    lt_sim *sim = lt_sim_create(&desc);
    if (!sim)
        fail_msg("%s", lt_error());
    return sim;
}

/* If hashes is given, hashes[n] gets the hash after n ticks. */
static inline void play(lt_sim *sim, int ticks, uint64_t seed, uint64_t *hashes)
{
    lt_random random = lt_random_seed(seed);
    lt_tick_input input = { 0 };
    for (int i = 0; i <= ticks; i++) {
        if (i > 0)
            assert_true(step_at_random(sim, &input, &random));
        if (hashes)
            hashes[lt_sim_ticks(sim)] = lt_sim_hash(sim);
    }
}

typedef struct ending {
    bool ok;
    int64_t ticks;
    uint64_t hash;
} ending;

static inline ending replay_to_the_end(lt_sim_desc desc, const char *path)
{
    ending end = { 0 };
    lt_replay *replay = lt_replay_open(path);
    desc.replay = replay;
    desc.record_path = NULL;
    lt_sim *sim = replay ? lt_sim_create(&desc) : NULL;
    if (sim) {
        const lt_tick_input meanwhile = { .actions = { { { 255, 1, 1, 0 } } }, .text = "ignored" };
        for (end.ok = true; end.ok && lt_sim_ticks(sim) < lt_sim_latest(sim);) {
            lt_sim_send(sim, &(lt_message){ .id = 1 });
            end.ok = lt_sim_step(sim, &meanwhile);
        }
        end.ticks = lt_sim_ticks(sim);
        end.hash = lt_sim_hash(sim);
    }
    lt_sim_destroy(sim);
    lt_replay_close(replay);
    return end;
}

static inline size_t count_cues(const lt_sim *sim)
{
    size_t count = 0;
    lt_sim_cues(sim, &count);
    return count;
}

#endif
