/* Ticks that run before all their input has come: guessing, going back, and confirming. */
#include "timeline/shared.h"
#include "timeline/timeline.h"

#include <string.h>

#define CUE_REACH_SECONDS 0.1

enum {
    DEFAULT_GUESSES = 16
};

bool lti_guesses_create(lt_timeline *timeline, const lt_timeline_desc *desc)
{
    lti_guesses *guesses = &timeline->guesses;
    if (desc->late_players > LTI_ALL_PLAYERS)
        return lt_fail("late_players has a bit for a player who does not exist");
    if (desc->max_guesses < 0 || desc->max_guesses > LT_MAX_GUESSES)
        return lt_fail("max_guesses is at most %d, not %d", LT_MAX_GUESSES, desc->max_guesses);
    if (desc->sim.replay || desc->input_from)
        return lt_fail("a recording has all its input, and so no late players");
    if (!lti_can_snapshot(timeline->sim))
        return lt_fail("there can be no rollback: %s", lt_error());
    guesses->late_players = desc->late_players;
    guesses->ceiling = INT64_MAX;
    timeline->sim->is_shared = true;
    guesses->limit = desc->max_guesses ? desc->max_guesses : DEFAULT_GUESSES;
    guesses->open = lt_alloc(LT_MAX_INPUT_AHEAD, sizeof *guesses->open);
    double reach = round(timeline->sim->tick.desc.ups * CUE_REACH_SECONDS);
    timeline->cues.reach = (int64_t)fmin(reach, LT_MAX_GUESSES);
    return guesses->open && lti_timeline_keep_states(timeline, 0) &&
           lti_sim_keep_all_input(timeline->sim);
}

void lti_guesses_destroy(lti_guesses *guesses)
{
    for (size_t i = 0; guesses->open && i < LT_MAX_INPUT_AHEAD; i++)
        lt_free(guesses->open[i].messages.data.bytes);
    lt_free(guesses->open);
    lt_free(guesses->spare.data.bytes);
    lt_free(guesses->snapshots);
    lt_free(guesses->hashes);
}

void lti_timeline_set_ceiling(lt_timeline *timeline, int64_t ticks)
{
    timeline->guesses.ceiling = ticks;
}

static int64_t confirmable(const lti_guesses *guesses)
{
    return guesses->complete < guesses->ceiling ? guesses->complete : guesses->ceiling;
}

void lti_timeline_mute(lt_timeline *timeline, bool muted)
{
    timeline->guesses.muted = muted;
}

/* Runs the next tick. Whoever has not been heard from goes on as in the tick before. */
static bool run(lt_timeline *timeline, bool seen)
{
    lti_guesses *guesses = &timeline->guesses;
    lt_sim *sim = timeline->sim;
    lti_open_tick *open = lti_open_tick_at(guesses, lt_sim_ticks(sim));
    lt_tick_input carried = sim->tick.head.input;
    lti_input_carry(&carried);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (lti_is_late(guesses, player) && !((open->given | open->expected) >> player & 1)) {
            lt_player_input guess = lt_player_input_of(&carried, player);
            lti_input_set_player(&open->input, player, &guess);
        }
    }
    lti_guesses_keep_state(timeline);
    lti_inbox_clear(&sim->tick.inbox);
    bool ok = lti_inbox_add_all(&sim->tick.inbox, &open->messages) &&
              lti_sim_run_unstored(sim, &open->input, seen) &&
              (lt_sim_ticks(sim) <= guesses->silent || lti_cues_add(&timeline->cues, sim));
    guesses->first_wrong = lt_sim_ticks(sim);
    return ok;
}

static bool roll_back(lt_timeline *timeline)
{
    lti_guesses *guesses = &timeline->guesses;
    int64_t now = lt_sim_ticks(timeline->sim), depth = now - guesses->first_wrong;
    if (depth == 0)
        return true;
    if (!lti_cues_doubt(&timeline->cues, guesses->first_wrong))
        return false;
    lti_guesses_go_back(timeline, guesses->first_wrong);
    guesses->rollbacks++;
    guesses->ticks_run_again += depth;
    guesses->deepest = depth > guesses->deepest ? (int)depth : guesses->deepest;
    bool ok = true;
    for (int64_t left = depth; ok && left > 0; left--)
        ok = run(timeline, left == 1);
    return ok;
}

/* A hook that saves will read the state, which must then be no later guess. */
static void report_confirmed(lt_timeline *timeline)
{
    int64_t now = lt_sim_ticks(timeline->sim), confirmed = timeline->guesses.confirmed;
    bool goes_back = confirmed < now && lti_cues_wait_for(&timeline->cues, confirmed - 1);
    if (goes_back) {
        lti_guesses_keep_state(timeline);
        lti_guesses_visit(timeline, confirmed);
    }
    lti_cues_confirm(&timeline->cues, confirmed - 1);
    if (goes_back)
        lti_guesses_visit(timeline, now);
}

static void confirm_next(lt_timeline *timeline)
{
    lti_guesses *guesses = &timeline->guesses;
    lti_journal *journal = &timeline->sim->journal;
    lti_open_tick *open = lti_open_tick_at(guesses, guesses->confirmed++);
    if (journal->on)
        lti_journal_add_tick(journal, &guesses->last_confirmed, &open->input, &open->messages);
    if (journal->on && guesses->confirmed % LTI_BLOCK_TICKS == 0)
        lti_journal_add_hash(journal, lti_timeline_hash_at(timeline, guesses->confirmed));
    guesses->last_confirmed = open->input;
    open->input = (lt_tick_input){ 0 };
    open->given = open->expected = 0;
    lti_inbox_clear(&open->messages);
    report_confirmed(timeline);
}

static void confirm(lt_timeline *timeline)
{
    lti_guesses *guesses = &timeline->guesses;
    lt_sim *sim = timeline->sim;
    lti_cues_recognise(&timeline->cues);
    while (!timeline->ended && guesses->confirmed < confirmable(guesses) &&
           guesses->confirmed < lt_sim_ticks(sim))
        confirm_next(timeline);
    if (sim->journal.file) /* what seals the recording, whenever it is closed */
        sim->latest_hash = lti_timeline_hash_at(timeline, guesses->confirmed);
    if (!timeline->ended)
        lti_cues_catch_up(&timeline->cues, guesses->confirmed);
}

bool lti_guesses_settle(lt_timeline *timeline)
{
    if (!roll_back(timeline))
        return false;
    confirm(timeline);
    return true;
}

bool lt_timeline_hold_back(lt_timeline *timeline, int32_t id)
{
    return lti_sim_exists(lt_timeline_sim(timeline), "lt_timeline_hold_back") &&
           lti_cues_hold_back(&timeline->cues, id);
}

bool lti_timeline_save(lt_timeline *timeline, const char *path)
{
    uint64_t hash = lti_timeline_hash_at(timeline, timeline->guesses.confirmed);
    return lti_journal_save(&timeline->sim->journal, path, hash);
}

bool lti_guesses_stalled(const lt_timeline *timeline)
{
    const lti_guesses *guesses = &timeline->guesses;
    return guesses->late_players &&
           lt_sim_ticks(timeline->sim) - confirmable(guesses) >= guesses->limit;
}

bool lti_guesses_step(lt_timeline *timeline, const lt_tick_input *input)
{
    lti_guesses *guesses = &timeline->guesses;
    int64_t tick = lt_sim_ticks(timeline->sim);
    if (input && input->seconds > 0)
        return lt_fail("a variable-step game cannot roll back: its ticks depend on the machine");
    if (lti_guesses_stalled(timeline))
        return lt_fail(
            "tick %lld cannot run until the input of tick %lld is given: max_guesses is %d",
            (long long)tick, (long long)guesses->complete, guesses->limit);
    lti_open_tick *open = lti_open_tick_at(guesses, tick);
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        if (!lti_is_late(guesses, player)) {
            lt_player_input own = lt_player_input_of(input, player);
            lti_input_set_player(&open->input, player, &own);
        }
    }
    lti_input_clean(&open->input);
    lti_guesses_take_sent(timeline, &open->messages);
    if (guesses->muted)
        guesses->silent = tick + 1;
    if (!run(timeline, true))
        return false;
    confirm(timeline);
    return true;
}

void lti_guesses_undo(lt_timeline *timeline)
{
    lti_guesses *guesses = &timeline->guesses;
    lt_sim *sim = timeline->sim;
    if (lt_sim_ticks(sim) > guesses->confirmed) {
        lti_guesses_go_back(timeline, guesses->confirmed);
        memcpy(sim->before, sim->tick.state, sim->tick.desc.state_size);
    }
    guesses->first_wrong = guesses->confirmed;
    if (lti_cues_doubt(&timeline->cues, guesses->confirmed))
        lti_cues_catch_up(&timeline->cues, INT64_MAX);
}
