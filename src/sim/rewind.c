/* Goes to any recent tick: loads the keyframe before it and runs the stored input from there. */
#include "sim/sim.h"

#include <string.h>

#define KEYFRAME_SECONDS 0.5 /* so that a step back re-runs half a second at most */
#define HISTORY_SECONDS 60.0

bool lti_keyframes_create(lt_sim *sim)
{
    const lt_sim_desc *desc = &sim->tick.desc;
    lti_keyframes *keyframes = &sim->keyframes;
    if (desc->rewind_bytes == 0 || !lti_can_snapshot(sim))
        return true;
    keyframes->interval = (int64_t)ceil(desc->ups * KEYFRAME_SECONDS);
    size_t wanted = (size_t)ceil(HISTORY_SECONDS * desc->ups / (double)keyframes->interval) + 1;
    size_t affordable = desc->rewind_bytes / lt_sim_snapshot_size(sim);
    size_t capacity = wanted < affordable ? wanted : affordable;
    keyframes->capacity = (int64_t)capacity;
    /* Not zeroed, so that the system hands over the memory only as it is used. */
    keyframes->snapshots = lt_realloc(NULL, capacity, lt_sim_snapshot_size(sim));
    return keyframes->snapshots != NULL;
}

static uint8_t *keyframe(const lt_sim *sim, int64_t number)
{
    size_t slot = (size_t)(number % sim->keyframes.capacity);
    return sim->keyframes.snapshots + slot * lt_sim_snapshot_size(sim);
}

static int64_t tick_of(const lti_keyframes *keyframes, int64_t number)
{
    return keyframes->origin + number * keyframes->interval;
}

static bool has_input(const lt_sim *sim)
{
    return sim->tick.desc.replay || sim->journal.on;
}

static void start_here(lt_sim *sim)
{
    sim->keyframes.origin = sim->tick.head.ticks;
    sim->keyframes.first = sim->keyframes.count = 0;
}

void lti_keyframes_keep(lt_sim *sim)
{
    lti_keyframes *keyframes = &sim->keyframes;
    if (keyframes->capacity == 0 || !has_input(sim))
        return;
    if (sim->tick.head.ticks < keyframes->origin) /* a snapshot from before them was restored */
        start_here(sim);
    int64_t ticks = sim->tick.head.ticks - keyframes->origin;
    if (ticks % keyframes->interval != 0)
        return;
    int64_t number = ticks / keyframes->interval;
    int64_t next = keyframes->first + keyframes->count;
    if (number >= keyframes->first && number < next)
        return;
    if (number != next) {
        keyframes->first = number;
        keyframes->count = 0;
    }
    if (keyframes->count < keyframes->capacity)
        keyframes->count++;
    else
        keyframes->first++;
    lti_snapshot_take(sim, keyframe(sim, number));

    if (sim->journal.on && !sim->journal.keeps_all) {
        lti_cursor oldest;
        memcpy(&oldest, keyframe(sim, keyframes->first) + offsetof(lti_head, cursor),
               sizeof oldest);
        lti_journal_trim(&sim->journal, oldest.offset);
    }
}

void lti_keyframes_restart(lt_sim *sim)
{
    start_here(sim);
    lti_keyframes_keep(sim);
}

void lti_keyframes_cut(lti_keyframes *keyframes, int64_t ticks)
{
    while (keyframes->count > 0 &&
           tick_of(keyframes, keyframes->first + keyframes->count - 1) > ticks)
        keyframes->count--;
}

int64_t lt_sim_earliest(const lt_sim *sim)
{
    if (!lti_sim_exists(sim, "lt_sim_earliest"))
        return 0;
    int64_t now = sim->tick.head.ticks;
    int64_t oldest = tick_of(&sim->keyframes, sim->keyframes.first);
    return sim->keyframes.count > 0 && has_input(sim) && oldest < now ? oldest : now;
}

int64_t lt_sim_latest(const lt_sim *sim)
{
    if (!lti_sim_exists(sim, "lt_sim_latest"))
        return 0;
    if (sim->tick.desc.replay)
        return sim->tick.desc.replay->info.ticks;
    return sim->journal.on ? sim->journal.ticks : sim->tick.head.ticks;
}

/* Loads the last keyframe at or before the target, unless the sim is already nearer to it. */
static void jump_towards(lt_sim *sim, int64_t target)
{
    const lti_keyframes *keyframes = &sim->keyframes;
    if (keyframes->count == 0 || target < keyframes->origin)
        return;
    int64_t number = (target - keyframes->origin) / keyframes->interval;
    int64_t newest = keyframes->first + keyframes->count - 1;
    number = number < newest ? number : newest;
    int64_t now = sim->tick.head.ticks;
    if (number >= keyframes->first && (target < now || tick_of(keyframes, number) > now))
        lti_snapshot_travel(sim, keyframe(sim, number));
}

bool lt_sim_seek(lt_sim *sim, int64_t ticks)
{
    if (!lti_sim_can_travel(sim, "lt_sim_seek"))
        return false;
    int64_t earliest = lt_sim_earliest(sim), latest = lt_sim_latest(sim);
    if (ticks < earliest && !lti_can_snapshot(sim))
        return false;
    if (ticks < earliest && sim->keyframes.capacity == 0)
        return lt_fail("there is no rewind: rewind_bytes is less than one snapshot, %zu bytes",
                       lt_sim_snapshot_size(sim));
    if (ticks < earliest || ticks > latest)
        return lt_fail("tick %lld is outside the history, which runs from %lld to %lld",
                       (long long)ticks, (long long)earliest, (long long)latest);
    jump_towards(sim, ticks);
    bool ok = true;
    while (ok && sim->tick.head.ticks < ticks)
        ok = lti_sim_run_stored(sim, false);
    memcpy(sim->before, sim->tick.state, sim->tick.desc.state_size);
    sim->tick.cue_count = 0;
    return ok;
}
