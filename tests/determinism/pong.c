/* A recorded match of Pong. The sim checks the recording's own hashes as it goes. */
#include "script.h"

#include "pong/game.h"

bool run_pong(script *run)
{
    lt_replay *replay = lt_replay_open(run->recording);
    lt_sim_desc desc = pong_game();
    desc.replay = replay;
    lt_sim *sim = replay ? lt_sim_create(&desc) : NULL;
    bool ok = sim != NULL;
    while (ok && lt_sim_ticks(sim) < lt_sim_latest(sim))
        ok = lt_sim_step(sim, NULL);
    if (ok)
        run->hash = lt_sim_hash(sim);
    lt_sim_destroy(sim);
    lt_replay_close(replay);
    return ok;
}
