/* Runs the rules again from one snapshot: pure rules give the same result.
 *
 * The second run follows at once. Another comes a tick later, when a coarse clock has moved and
 * draw has had its turn. These start on the same clean call stack, at the same depth, so struct
 * padding cannot tell them apart. A last run on a dirty stack finds bytes that were never set, and
 * explains them without failing. */
#include "sim/sim.h"

#include <string.h>

enum {
    CLEAN = 0,
    DIRTY = 0xA5,
    WHERE_SIZE = 200
};

bool lti_sync_check_create(lt_sim *sim)
{
    size_t size = lt_sim_snapshot_size(sim);
    uint8_t *memory = lti_can_snapshot(sim) ? lt_alloc(5, size) : NULL;
    if (memory)
        sim->sync =
            (lti_sync){ .spare = memory,
                        .now = { .start = memory + size, .result = memory + 2 * size },
                        .earlier = { .start = memory + 3 * size, .result = memory + 4 * size } };
    return memory != NULL;
}

void lti_sync_check_destroy(lt_sim *sim)
{
    lt_free(sim->sync.spare);
    lt_free(sim->sync.earlier_inbox.data.bytes);
}

/* Runs from a snapshot, or from where the sim stands, and keeps the result. */
static lti_outcome run_from(lt_sim *sim, const uint8_t *start, lti_run_fn run, uint8_t paint,
                            uint8_t *result)
{
    lt_tick *tick = &sim->tick;
    if (start)
        lti_snapshot_load(sim, start);
    tick->paint = paint;
    run(tick);
    tick->paint = CLEAN;
    lti_snapshot_take(sim, result);
    lti_outcome outcome = { lt_sim_hash(sim), 0 };
    if (!tick->desc.state_hooks.hash && tick->desc.state_hooks.external) {
        size_t from = lti_snapshot_state_offset();
        outcome.hash = lt_hash(outcome.hash, result + from, lt_sim_snapshot_size(sim) - from);
    }
    for (size_t i = 0; i < tick->cue_count; i++)
        outcome.cue_hash = lt_hash(outcome.cue_hash, &tick->cues[i], offsetof(lt_cue, replayed));
    return outcome;
}

/* Padding can hold stack addresses. So only lti_sync_check calls this, and never inline. */
static lti_outcome (*const volatile attempt)(lt_sim *, const uint8_t *, lti_run_fn, uint8_t,
                                             uint8_t *) = run_from;

static bool agree(lti_outcome a, lti_outcome b)
{
    return a.hash == b.hash && a.cue_hash == b.cue_hash;
}

void lti_sim_explain(const lt_sim *sim, const uint8_t *a, const uint8_t *b, char *text, size_t size)
{
    const lt_sim_desc *desc = &sim->tick.desc;
    if (desc->explain && desc->explain(desc->explain_context, a, b, text, size))
        return;
    size_t offset = 0;
    while (offset < desc->state_size && a[offset] == b[offset])
        offset++;
    snprintf(text, size, "byte offset %zu of the state", offset);
}

/* Whether the run just made differs from a tick's first; if so, says where it does first. */
static bool differs(const lt_sim *sim, const lti_checked *first, lti_outcome other, char *where)
{
    if (agree(first->outcome, other))
        return false;
    const uint8_t *a = first->result, *b = sim->sync.spare;
    size_t from = lti_snapshot_state_offset();
    size_t random = offsetof(lti_head, random), stack = offsetof(lti_head, stack);
    if (first->outcome.hash == other.hash)
        snprintf(where, WHERE_SIZE, "the cues");
    else if (memcmp(a + from, b + from, sim->tick.desc.state_size) != 0)
        lti_sim_explain(sim, a + from, b + from, where, WHERE_SIZE);
    else if (memcmp(a + random, b + random, sizeof(lt_random)) != 0)
        snprintf(where, WHERE_SIZE, "the random generator");
    else if (memcmp(a + stack, b + stack, sizeof(lti_scene_stack)) != 0)
        snprintf(where, WHERE_SIZE, "the scene stack");
    else
        snprintf(where, WHERE_SIZE, "the state outside the block");
    return true;
}

static bool fail_impure(const lti_checked *checked, const char *where)
{
    return lt_fail(
        "the rules are not pure: two runs of %s from one snapshot differ in %s. Look "
        "for a static variable, a clock, rand(), or something that draw or a hook changes",
        checked->name, where);
}

/* Keeps the last tick as the earlier one, and starts on the next. */
static void move_on(lt_sim *sim, lti_run_fn run)
{
    lti_sync *sync = &sim->sync;
    lti_checked oldest = sync->earlier;
    sync->earlier = sync->now;
    sync->now = (lti_checked){ .start = oldest.start, .result = oldest.result, .name = "start" };
    if (run != lti_run_start)
        snprintf(sync->now.name, sizeof sync->now.name, "tick %lld",
                 (long long)sim->tick.head.ticks);
    lti_snapshot_take(sim, sync->now.start);
}

static void swap_inboxes(lt_sim *sim)
{
    lti_inbox earlier = sim->sync.earlier_inbox;
    sim->sync.earlier_inbox = sim->tick.inbox;
    sim->tick.inbox = earlier;
}

static bool keep_inbox(lt_sim *sim)
{
    lti_inbox_clear(&sim->sync.earlier_inbox);
    return lti_inbox_add_all(&sim->sync.earlier_inbox, &sim->tick.inbox);
}

/* The address sanitizer moves locals off the call stack, but not the frame itself. */
#if defined(__GNUC__)
#define STACK_DEPTH(local) ((uintptr_t)__builtin_frame_address(0))
#else
#define STACK_DEPTH(local) ((uintptr_t)(local))
#endif

bool lti_sync_check(lt_sim *sim, lti_run_fn run)
{
    lti_sync *sync = &sim->sync;
    lti_checked *now = &sync->now, *earlier = &sync->earlier;
    char where[WHERE_SIZE];
    move_on(sim, run);
    now->outcome = attempt(sim, NULL, run, CLEAN, now->result);
    if (differs(sim, now, attempt(sim, now->start, run, CLEAN, sync->spare), where))
        return fail_impure(now, where);

    bool changed_since = false;
    uintptr_t depth = STACK_DEPTH(where);
    if (earlier->depth == depth) {
        swap_inboxes(sim);
        lti_outcome later = attempt(sim, earlier->start, lti_run_tick, CLEAN, sync->spare);
        changed_since = differs(sim, earlier, later, where);
        swap_inboxes(sim);
    }
    if (run == lti_run_tick && keep_inbox(sim))
        now->depth = depth;

    uint8_t paint = sync->warned_of_padding ? CLEAN : DIRTY;
    lti_outcome last = attempt(sim, now->start, run, paint, sync->spare);
    if (changed_since)
        return fail_impure(earlier, where);
    if (!differs(sim, now, last, where))
        return true;

    /* A difference is the dirty stack's doing only if it comes and goes with the dirt. */
    if (paint == CLEAN || !agree(attempt(sim, now->start, run, DIRTY, sync->spare), last) ||
        differs(sim, now, attempt(sim, now->start, run, CLEAN, sync->spare), where))
        return fail_impure(now, where);
    lt_log(LT_LOG_WARNING,
           "%s copies bytes that were never set into %s: struct padding, or a local with no value. "
           "A replay may desync. LT_STATE_BEGIN or -Wpadded finds padding",
           now->name, where);
    sync->warned_of_padding = true;
    return true;
}
