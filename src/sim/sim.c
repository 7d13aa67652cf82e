/* Steps a sim: on live input, which goes into the journal, or on stored input, which is checked. */
#include "sim/sim.h"
#include "sim/state_guard.h"
#include "sim/tick_input.h"

#include <string.h>

bool lti_sim_exists(const lt_sim *sim, const char *call)
{
    return sim || lt_fail("%s was given no sim. During setup there is none yet: give the rules a "
                          "value with lt_app_set_option, or call this from the frame or cue hook",
                          call);
}

bool lti_sim_can_move(const lt_sim *sim, const char *call)
{
    return lti_sim_exists(sim, call) &&
           (!sim->tick.running || lt_fail("%s cannot be called from inside the rules. Emit a cue, "
                                          "and call it after the tick",
                                          call));
}

bool lti_sim_can_travel(const lt_sim *sim, const char *call)
{
    return lti_sim_can_move(sim, call) &&
           (!sim->is_shared ||
            lt_fail("%s cannot be used while other players share the timeline", call));
}

bool lt_sim_send(lt_sim *sim, const lt_message *message)
{
    if (!lti_sim_exists(sim, "lt_sim_send"))
        return false;
    if (!message)
        return lt_fail("lt_sim_send needs a message");
    if (sim->most_sent && message->size > sim->most_sent)
        return lt_fail("a message has at most %zu bytes online, not %zu", sim->most_sent,
                       message->size);
    return sim->tick.desc.replay || lti_inbox_add(&sim->sent, message);
}

static bool run(lt_sim *sim, bool check_sync)
{
    lt_tick *tick = &sim->tick;
    memcpy(sim->before, tick->state, tick->desc.state_size);
    if (!check_sync)
        lti_run_tick(tick);
    else if (!lti_sync_check(sim, lti_run_tick))
        return false;
    if (tick->cut)
        memcpy(sim->before, tick->state, tick->desc.state_size);
    for (const lti_part *part = tick->cut_parts; part < tick->cut_parts + tick->cut_part_count;
         part++)
        memcpy((uint8_t *)sim->before + part->offset, (uint8_t *)tick->state + part->offset,
               part->size);
    return lti_state_check(tick->state, tick->desc.state_size, tick->head.ticks);
}

bool lti_sim_run_unstored(lt_sim *sim, const lt_tick_input *input, bool seen)
{
    sim->tick.head.input = *input;
    if (seen)
        return run(sim, sim->tick.desc.check_sync);
    lti_run_tick(&sim->tick);
    return true;
}

/* The state differs from the stored hash. That ends a replay; a rewind goes on as best it can. */
static bool report_desync(lt_sim *sim)
{
    int64_t last = sim->tick.head.ticks - 1;
    lt_fail("desync between ticks %lld and %lld: the state is not what it was the first time. The "
            "rules have changed, or are not pure (--check-sync finds that), or struct padding "
            "holds garbage "
            "(LT_STATE_BEGIN or -Wpadded finds that)",
            (long long)(last - last % LTI_BLOCK_TICKS), (long long)last);
    if (sim->tick.desc.replay)
        return false;
    if (!sim->warned_of_rerun)
        lt_log(LT_LOG_WARNING, "rewind: %s", lt_error());
    sim->warned_of_rerun = true;
    return true;
}

static lti_reader stored_input(const lt_sim *sim)
{
    const lt_replay *replay = sim->tick.desc.replay;
    const lti_journal *journal = &sim->journal;
    uint64_t offset = sim->tick.head.cursor.offset;
    if (replay)
        return (lti_reader){ replay->bytes, (size_t)offset, replay->size, false };
    return (lti_reader){ journal->buffer.bytes, (size_t)(offset - journal->base),
                         journal->buffer.size, false };
}

bool lti_sim_run_stored(lt_sim *sim, bool check_sync)
{
    lti_head *head = &sim->tick.head;
    const lt_replay *replay = sim->tick.desc.replay;
    lti_reader in = stored_input(sim);
    size_t from = in.at;
    if (sim->editable)
        sim->head_before = *head;
    if (!lti_read_tick(&in, head->ticks, &head->input, &sim->tick.inbox))
        return lt_fail("the stored input of tick %lld cannot be read", (long long)head->ticks);
    if (!run(sim, check_sync))
        return false;

    bool in_sync = true;
    if (head->ticks % LTI_BLOCK_TICKS == 0 && lti_peek(&in) == LTI_OP_HASH) {
        in.at++;
        in_sync = lti_get(&in, 8) == lt_sim_hash(sim);
        lti_get(&in, 4);
    }
    if (replay && replay->info.closed && head->ticks == replay->info.ticks)
        in_sync &= replay->info.hash == lt_sim_hash(sim);
    head->cursor.offset += in.at - from;
    head->cursor.check = lti_check_forward(head->cursor.check, in.bytes + from, in.at - from);
    lti_keyframes_keep(sim);
    return in_sync || report_desync(sim);
}

static bool step_replay(lt_sim *sim)
{
    lt_tick *tick = &sim->tick;
    if (tick->head.ticks >= tick->desc.replay->info.ticks)
        return lt_fail("the replay ends after %lld ticks",
                       (long long)tick->desc.replay->info.ticks);
    bool ok = lti_sim_run_stored(sim, tick->desc.check_sync);
    if (tick->head.ticks <= sim->cued_ticks)
        tick->cue_count = 0;
    else
        sim->cued_ticks = tick->head.ticks;
    return ok;
}

static void deliver_messages(lt_sim *sim)
{
    lti_inbox_clear(&sim->tick.inbox);
    if (sim->sent.count > 0) {
        lti_inbox empty = sim->tick.inbox;
        sim->tick.inbox = sim->sent;
        sim->sent = empty;
    }
}

static bool step_live(lt_sim *sim, const lt_tick_input *given)
{
    static const lt_tick_input none;
    lti_head *head = &sim->tick.head;
    lti_journal *journal = &sim->journal;
    lt_tick_input input = given ? *given : none;
    lti_input_clean(&input);
    if (input.seconds > 0 && journal->file)
        return lt_fail("a variable-step game cannot be recorded: its ticks depend on the machine");
    if (sim->editable)
        sim->head_before = *head;
    deliver_messages(sim);
    if (journal->on && journal->ticks > head->ticks) {
        lti_journal_cut(journal, head->cursor, head->ticks);
        lti_keyframes_cut(&sim->keyframes, head->ticks);
    }
    if (journal->on)
        lti_journal_add_tick(journal, &head->input, &input, &sim->tick.inbox);
    head->input = input;

    bool ok = run(sim, sim->tick.desc.check_sync);

    if (journal->on && head->ticks % LTI_BLOCK_TICKS == 0)
        lti_journal_add_hash(journal, lt_sim_hash(sim));
    head->cursor = journal->end;
    lti_keyframes_keep(sim);
    return ok;
}

bool lt_sim_step(lt_sim *sim, const lt_tick_input *input)
{
    if (!lti_sim_can_travel(sim, "lt_sim_step"))
        return false;
    sim->tick.cue_count = 0;
    return sim->tick.desc.replay ? step_replay(sim) : step_live(sim, input);
}

bool lt_sim_restep(lt_sim *sim, const lt_tick_input *input)
{
    if (!lti_sim_can_travel(sim, "lt_sim_restep"))
        return false;
    bool ok = lt_sim_step(sim, input);
    sim->tick.cue_count = 0;
    return ok;
}

const lt_cue *lt_sim_cues(const lt_sim *sim, size_t *count)
{
    if (!count) {
        lt_fail("lt_sim_cues needs somewhere to put the count");
        return NULL;
    }
    *count = lti_sim_exists(sim, "lt_sim_cues") ? sim->tick.cue_count : 0;
    return sim ? sim->tick.cues : NULL;
}

int64_t lt_sim_ticks(const lt_sim *sim)
{
    return lti_sim_exists(sim, "lt_sim_ticks") ? sim->tick.head.ticks : 0;
}

const void *lt_sim_state(const lt_sim *sim)
{
    return lti_sim_exists(sim, "lt_sim_state") ? sim->tick.state : NULL;
}

const void *lt_sim_state_before(const lt_sim *sim)
{
    return lti_sim_exists(sim, "lt_sim_state_before") ? sim->before : NULL;
}

double lt_sim_view_seconds(const lt_sim *sim, double alpha)
{
    if (!lti_sim_exists(sim, "lt_sim_view_seconds"))
        return 0;
    const lti_head *head = &sim->tick.head;
    double game = head->view.variable_seconds > 0
                      ? head->view.variable_seconds - (1 - alpha) * head->input.seconds
                      : ((double)head->ticks - 1 + alpha) / sim->tick.desc.ups;
    return fmax(game - head->view.held_seconds + (1 - alpha) * head->view.last_held_seconds, 0);
}

int lt_sim_scene(const lt_sim *sim, int depth)
{
    if (!lti_sim_exists(sim, "lt_sim_scene"))
        return -1;
    const lti_scene_stack *stack = &sim->tick.head.stack;
    return depth >= 0 && depth < stack->depth ? stack->scenes[stack->depth - 1 - depth] : -1;
}

uint64_t lti_hash_state(const lt_sim *sim, const lti_head *head, const void *state)
{
    const lt_sim_desc *desc = &sim->tick.desc;
    uint64_t words[] = { (uint64_t)head->ticks, head->random.state, 0 };
    if (desc->state_hooks.hash)
        words[2] = desc->state_hooks.hash(state, desc->user);
    else if (!desc->state_hooks.external) /* else it may hold pointers, which differ between runs */
        words[2] = lt_hash(0, state, desc->state_size);
    return lt_hash(lt_hash(0, words, sizeof words), &head->stack, sizeof head->stack);
}

uint64_t lt_sim_hash(const lt_sim *sim)
{
    return lti_sim_exists(sim, "lt_sim_hash")
               ? lti_hash_state(sim, &sim->tick.head, sim->tick.state)
               : 0;
}

uint64_t lti_latest_hash(const lt_sim *sim)
{
    return sim->tick.head.ticks == sim->journal.ticks ? lt_sim_hash(sim) : sim->latest_hash;
}
