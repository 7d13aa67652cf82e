/* Runs the rules twice from one snapshot: pure rules give the same result. Both runs start on the
 * same clean call stack, so struct padding cannot tell them apart. A third run on a dirty stack
 * then finds bytes that were never set, and explains them without failing. */
#include "sim/sim.h"

#include <string.h>

enum {
    CLEAN = 0,
    DIRTY = 0xA5
};
enum {
    START,
    RESULT,
    OTHER_RESULT,
    SNAPSHOT_COUNT
};

/* What a run gave, beside its snapshot. */
typedef struct outcome {
    uint64_t hash, cue_hash;
} outcome;

bool lti_sync_check_create(lt_sim *sim)
{
    if (!lti_can_snapshot(sim))
        return false;
    sim->sync_snapshots = lt_alloc(SNAPSHOT_COUNT, lt_sim_snapshot_size(sim));
    return sim->sync_snapshots != NULL;
}

static uint8_t *snapshot(const lt_sim *sim, size_t which)
{
    return sim->sync_snapshots + which * lt_sim_snapshot_size(sim);
}

static outcome outcome_of(lt_sim *sim, lti_run_fn run, uint8_t paint, size_t keep_as)
{
    lt_tick *tick = &sim->tick;
    tick->paint = paint;
    run(tick);
    tick->paint = CLEAN;
    lti_snapshot_take(sim, snapshot(sim, keep_as));
    outcome result = { lt_sim_hash(sim), 0 };
    if (!tick->desc.state_hooks.hash && tick->desc.state_hooks.external) {
        size_t from = lti_snapshot_state_offset();
        result.hash =
            lt_hash(result.hash, snapshot(sim, keep_as) + from, lt_sim_snapshot_size(sim) - from);
    }
    for (size_t i = 0; i < tick->cue_count; i++)
        result.cue_hash = lt_hash(result.cue_hash, &tick->cues[i], offsetof(lt_cue, replayed));
    return result;
}

static outcome run_again(lt_sim *sim, lti_run_fn run, uint8_t paint)
{
    lti_snapshot_load(sim, snapshot(sim, START));
    return outcome_of(sim, run, paint, OTHER_RESULT);
}

static bool agree(outcome a, outcome b)
{
    return a.hash == b.hash && a.cue_hash == b.cue_hash;
}

/* Says in lt_error() where the two results differ first. */
static void locate(const lt_sim *sim, bool states_agree)
{
    const uint8_t *a = snapshot(sim, RESULT), *b = snapshot(sim, OTHER_RESULT);
    size_t from = lti_snapshot_state_offset(), size = sim->tick.desc.state_size, offset = 0;
    while (offset < size && a[from + offset] == b[from + offset])
        offset++;
    size_t random = offsetof(lti_head, random), stack = offsetof(lti_head, stack);
    if (states_agree)
        lt_fail("the cues");
    else if (offset < size)
        lt_fail("byte offset %zu of the state", offset);
    else if (memcmp(a + random, b + random, sizeof(lt_random)) != 0)
        lt_fail("the random generator");
    else if (memcmp(a + stack, b + stack, sizeof(lti_scene_stack)) != 0)
        lt_fail("the scene stack");
    else
        lt_fail("the state outside the block");
}

static bool fail_impure(const lt_sim *sim, const char *when, outcome first, outcome other)
{
    locate(sim, first.hash == other.hash);
    return lt_fail(
        "the rules are not pure: two runs of %s from one snapshot differ in %s. Look for a "
        "static variable, a clock, rand(), a pointer, or padding in a struct",
        when, lt_error());
}

/* A difference is the dirty stack's doing only if it comes and goes with the dirt. */
static bool explain_dirt(lt_sim *sim, lti_run_fn run, const char *when, outcome first,
                         outcome dirty)
{
    locate(sim, first.hash == dirty.hash);
    char where[64];
    snprintf(where, sizeof where, "%.63s", lt_error());
    if (!agree(run_again(sim, run, DIRTY), dirty))
        return lt_fail("the rules are not pure: runs of %s from one snapshot differ in %s", when,
                       where);
    outcome clean = run_again(sim, run, CLEAN);
    if (!agree(clean, first))
        return fail_impure(sim, when, first, clean);
    lt_log(LT_LOG_WARNING,
           "%s copies bytes that were never set into %s: struct padding, or a local with no value. "
           "A replay may desync on another build. LT_STATE_BEGIN or -Wpadded finds padding",
           when, where);
    sim->warned_of_padding = true;
    return true;
}

bool lti_sync_check(lt_sim *sim, lti_run_fn run)
{
    char when[32] = "start";
    if (run != lti_run_start)
        snprintf(when, sizeof when, "tick %lld", (long long)sim->tick.head.ticks);

    lti_snapshot_take(sim, snapshot(sim, START));
    outcome first = outcome_of(sim, run, CLEAN, RESULT);
    outcome second = run_again(sim, run, CLEAN);
    if (!agree(first, second))
        return fail_impure(sim, when, first, second);
    if (sim->warned_of_padding)
        return true;
    outcome dirty = run_again(sim, run, DIRTY);
    return agree(first, dirty) || explain_dirt(sim, run, when, first, dirty);
}
