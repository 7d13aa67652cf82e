/* A snapshot is the head, then the state block, then whatever the game's save hook writes. */
#include "sim/sim.h"

#include <string.h>

enum {
    ALIGNMENT = 16
};

static size_t aligned(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

size_t lti_snapshot_state_offset(void)
{
    return aligned(sizeof(lti_head));
}

size_t lti_snapshot_saved_offset(const lt_sim *sim)
{
    return lti_snapshot_state_offset() + aligned(sim->tick.desc.state_size);
}

size_t lt_sim_snapshot_size(const lt_sim *sim)
{
    if (!lti_sim_exists(sim, "lt_sim_snapshot_size"))
        return 0;
    return lti_snapshot_saved_offset(sim) + aligned(sim->tick.desc.state_hooks.saved_size);
}

bool lti_can_snapshot(const lt_sim *sim)
{
    const lt_state_hooks *hooks = &sim->tick.desc.state_hooks;
    return !hooks->external || hooks->save ||
           lt_fail(
               "the game's state is external and has no save and restore hooks, so there are no "
               "snapshots, rewind or sync check");
}

void lti_snapshot_take(const lt_sim *sim, uint8_t *snapshot)
{
    const lt_tick *tick = &sim->tick;
    memcpy(snapshot, &tick->head, sizeof tick->head);
    memcpy(snapshot + lti_snapshot_state_offset(), tick->state, tick->desc.state_size);
    if (tick->desc.state_hooks.save) {
        memset(snapshot + lti_snapshot_saved_offset(sim), 0, tick->desc.state_hooks.saved_size);
        tick->desc.state_hooks.save(tick->state, tick->desc.user,
                                    snapshot + lti_snapshot_saved_offset(sim));
    }
}

void lti_snapshot_load(lt_sim *sim, const uint8_t *snapshot)
{
    lt_tick *tick = &sim->tick;
    memcpy(&tick->head, snapshot, sizeof tick->head);
    memcpy(tick->state, snapshot + lti_snapshot_state_offset(), tick->desc.state_size);
    if (tick->desc.state_hooks.restore)
        tick->desc.state_hooks.restore(tick->state, tick->desc.user,
                                       snapshot + lti_snapshot_saved_offset(sim));
}

void lti_snapshot_travel(lt_sim *sim, const uint8_t *snapshot)
{
    if (sim->journal.file)
        sim->latest_hash = lti_latest_hash(sim);
    lti_snapshot_load(sim, snapshot);
    memcpy(sim->before, sim->tick.state, sim->tick.desc.state_size);
    sim->tick.cue_count = 0;
}

static bool check_buffer(const lt_sim *sim, const void *snapshot, size_t size)
{
    if (!snapshot || size < lt_sim_snapshot_size(sim))
        return lt_fail("a snapshot of this game takes %zu bytes, not %zu",
                       lt_sim_snapshot_size(sim), snapshot ? size : 0);
    return lti_can_snapshot(sim);
}

bool lt_sim_snapshot(const lt_sim *sim, void *snapshot, size_t size)
{
    if (!lti_sim_exists(sim, "lt_sim_snapshot") || !check_buffer(sim, snapshot, size))
        return false;
    lti_snapshot_take(sim, snapshot);
    return true;
}

static bool is_sound(const lt_sim *sim, const lti_head *head)
{
    bool sound = head->game == sim->tick.head.game && head->ticks >= 0 && head->stack.depth >= 0 &&
                 head->stack.depth <= LT_MAX_SCENE_DEPTH;
    for (int32_t i = 0; sound && i < head->stack.depth; i++)
        sound = (size_t)head->stack.scenes[i] < sim->tick.desc.scene_count;
    return sound;
}

static bool is_in_replay(const lt_replay *replay, const lti_head *head)
{
    return head->cursor.offset >= replay->first_tick.offset &&
           head->cursor.offset <= replay->size &&
           head->cursor.check ==
               lti_check_forward(LTI_FIRST_CHECK, replay->bytes, (size_t)head->cursor.offset);
}

/* The input so far does not lead to the new state, so nothing that was stored is of use. */
static void leave_history(lt_sim *sim, const lti_head *head)
{
    if (sim->journal.file) {
        lt_log(LT_LOG_WARNING,
               "%s: the recording ends, since a snapshot from outside it was restored",
               sim->journal.path);
        lt_sim_stop_recording(sim);
    }
    lti_journal_restart(&sim->journal, head->cursor, head->ticks);
    sim->keyframes.count = 0;
}

bool lt_sim_restore(lt_sim *sim, const void *snapshot, size_t size)
{
    if (!lti_sim_can_travel(sim, "lt_sim_restore") || !check_buffer(sim, snapshot, size))
        return false;
    lti_head head;
    memcpy(&head, snapshot, sizeof head);
    if (!is_sound(sim, &head))
        return lt_fail("that is not a snapshot of this game");
    if (sim->tick.desc.replay && !is_in_replay(sim->tick.desc.replay, &head))
        return lt_fail("that is not a snapshot of this replay");
    if (sim->journal.on && !lti_journal_passes_through(&sim->journal, head.cursor, head.ticks))
        leave_history(sim, &head);
    lti_snapshot_travel(sim, snapshot);
    lti_keyframes_keep(sim);
    return true;
}
