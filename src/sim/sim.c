/* Steps a sim: on live input, which goes into the journal, or on stored input, which is checked. */
#include "sim/sim.h"
#include "sim/state_guard.h"

#include <string.h>

bool lt_sim_send(lt_sim *sim, const lt_message *message)
{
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
    return lti_state_check(tick->state, tick->desc.state_size, tick->head.ticks);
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

static lt_vec2 finite_or_zero(lt_vec2 v)
{
    return isfinite(v.x) && isfinite(v.y) ? v : (lt_vec2){ 0, 0 };
}

/* The input as the replay format can hold it, so that the rules see the same both times. */
static lt_tick_input cleaned(const lt_tick_input *input)
{
    lt_tick_input clean = *input;
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++)
            clean.actions[player][action].held = input->actions[player][action].held != 0;
    }
    clean.mouse = finite_or_zero(input->mouse);
    clean.motion = finite_or_zero(input->motion);
    clean.wheel = finite_or_zero(input->wheel);
    clean.text[LT_TEXT_SIZE - 1] = '\0';
    size_t length = strlen(clean.text);
    memset(clean.text + length, 0, LT_TEXT_SIZE - length);
    clean.seconds = input->seconds > 0 && isfinite(input->seconds) ? input->seconds : 0;
    return clean;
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
    lt_tick_input input = given ? cleaned(given) : none;
    if (input.seconds > 0 && journal->file)
        return lt_fail("a variable-step game cannot be recorded: its ticks depend on the machine");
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
    sim->tick.cue_count = 0;
    return sim->tick.desc.replay ? step_replay(sim) : step_live(sim, input);
}

bool lt_sim_restep(lt_sim *sim, const lt_tick_input *input)
{
    bool ok = lt_sim_step(sim, input);
    sim->tick.cue_count = 0;
    return ok;
}

const lt_cue *lt_sim_cues(const lt_sim *sim, size_t *count)
{
    *count = sim->tick.cue_count;
    return sim->tick.cues;
}

int64_t lt_sim_ticks(const lt_sim *sim)
{
    return sim->tick.head.ticks;
}

const void *lt_sim_state(const lt_sim *sim)
{
    return sim->tick.state;
}

const void *lt_sim_state_before(const lt_sim *sim)
{
    return sim->before;
}

int lt_sim_scene(const lt_sim *sim, int depth)
{
    const lti_scene_stack *stack = &sim->tick.head.stack;
    return depth >= 0 && depth < stack->depth ? stack->scenes[stack->depth - 1 - depth] : -1;
}

uint64_t lt_sim_hash(const lt_sim *sim)
{
    const lt_tick *tick = &sim->tick;
    const lt_state_hooks *hooks = &tick->desc.state_hooks;
    uint64_t words[] = { (uint64_t)tick->head.ticks, tick->head.random.state, 0 };
    if (hooks->hash)
        words[2] = hooks->hash(tick->state, tick->desc.user);
    else if (!hooks->external) /* else the block may hold pointers, which differ from run to run */
        words[2] = lt_hash(0, tick->state, tick->desc.state_size);
    return lt_hash(lt_hash(0, words, sizeof words), &tick->head.stack, sizeof tick->head.stack);
}

uint64_t lti_latest_hash(const lt_sim *sim)
{
    return sim->tick.head.ticks == sim->journal.ticks ? lt_sim_hash(sim) : sim->latest_hash;
}
