/* The states of recent ticks, for a rollback to start from and for a match to compare. */
#include "timeline/shared.h"
#include "timeline/timeline.h"

#include <string.h>

bool lti_timeline_keep_states(lt_timeline *timeline, int count)
{
    lti_guesses *guesses = &timeline->guesses;
    size_t total = (size_t)guesses->limit + (size_t)count + 1;
    /* Not zeroed, so that the system hands over the memory only as it is used. */
    uint8_t *snapshots = lt_realloc(NULL, total, lt_sim_snapshot_size(timeline->sim));
    lti_known_hash *hashes = snapshots ? lt_alloc(total, sizeof *hashes) : NULL;
    if (!hashes) {
        lt_free(snapshots);
        return false;
    }
    lt_free(guesses->snapshots);
    lt_free(guesses->hashes);
    guesses->snapshots = snapshots;
    guesses->hashes = hashes;
    guesses->snapshot_count = (int64_t)total;
    guesses->newest_snapshot = -1;
    return true;
}

static uint8_t *snapshot_at(const lt_timeline *timeline, int64_t ticks)
{
    size_t slot = (size_t)(ticks % timeline->guesses.snapshot_count);
    return timeline->guesses.snapshots + slot * lt_sim_snapshot_size(timeline->sim);
}

void lti_guesses_keep_state(lt_timeline *timeline)
{
    lti_guesses *guesses = &timeline->guesses;
    const lt_sim *sim = timeline->sim;
    int64_t ticks = lt_sim_ticks(sim);
    if (guesses->newest_snapshot == ticks)
        return;
    guesses->newest_snapshot = ticks;
    lti_snapshot_take(sim, snapshot_at(timeline, ticks));
    /* State outside the block can be hashed only while it is there. */
    bool now = sim->tick.desc.state_hooks.external;
    guesses->hashes[ticks % guesses->snapshot_count] =
        (lti_known_hash){ now, now ? lt_sim_hash(sim) : 0 };
}

void lti_guesses_visit(lt_timeline *timeline, int64_t ticks)
{
    lti_snapshot_load(timeline->sim, snapshot_at(timeline, ticks));
}

void lti_guesses_go_back(lt_timeline *timeline, int64_t ticks)
{
    lti_guesses_visit(timeline, ticks);
    timeline->guesses.newest_snapshot = ticks;
}

const void *lti_timeline_state_at(const lt_timeline *timeline, int64_t ticks)
{
    const lti_guesses *guesses = &timeline->guesses;
    int64_t now = lt_sim_ticks(timeline->sim);
    if (ticks < 0 || ticks > guesses->confirmed || now - ticks >= guesses->snapshot_count)
        return NULL;
    if (ticks == now)
        return lt_sim_state(timeline->sim);
    const uint8_t *snapshot = snapshot_at(timeline, ticks);
    int64_t held = 0; /* a guess that was undone may have taken its place */
    memcpy(&held, snapshot + offsetof(lti_head, ticks), sizeof held);
    return held == ticks ? snapshot + lti_snapshot_state_offset() : NULL;
}

const void *lt_timeline_confirmed_state(const lt_timeline *timeline)
{
    return timeline && timeline->guesses.late_players
               ? lti_timeline_state_at(timeline, timeline->guesses.confirmed)
               : lt_sim_state(lt_timeline_sim(timeline));
}

uint64_t lti_timeline_hash_at(lt_timeline *timeline, int64_t ticks)
{
    if (ticks == lt_sim_ticks(timeline->sim)) /* the next tick would take this snapshot anyway */
        lti_guesses_keep_state(timeline);
    lti_known_hash *known = &timeline->guesses.hashes[ticks % timeline->guesses.snapshot_count];
    if (!known->known) {
        const uint8_t *snapshot = snapshot_at(timeline, ticks);
        lti_head head;
        memcpy(&head, snapshot, sizeof head);
        known->hash = lti_hash_state(timeline->sim, &head, snapshot + lti_snapshot_state_offset());
        known->known = true;
    }
    return known->hash;
}
