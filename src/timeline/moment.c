/* A marked stretch of input that repeats from its first state. */
#include "timeline/timeline.h"

#include <string.h>

void lti_moment_clear(lt_timeline *timeline)
{
    lti_moment *moment = &timeline->moment;
    if (moment->input)
        lti_script_close(&timeline->script);
    lt_free(moment->snapshot);
    lt_free(moment->input);
    *moment = (lti_moment){ .start = -1, .end = -1 };
}

static uint8_t *take_snapshot(const lt_sim *sim)
{
    uint8_t *snapshot = lt_alloc(1, lt_sim_snapshot_size(sim));
    if (snapshot)
        lti_snapshot_take(sim, snapshot);
    return snapshot;
}

bool lt_timeline_mark_start(lt_timeline *timeline)
{
    if (!lti_timeline_can_travel(timeline, "lt_timeline_mark_start"))
        return false;
    lt_sim *sim = timeline->sim;
    if (!lti_can_snapshot(sim))
        return false;
    if (sim->keyframes.capacity == 0)
        return lt_fail("a loop needs rewind: rewind_bytes is less than one snapshot, %zu bytes",
                       lt_sim_snapshot_size(sim));
    uint8_t *snapshot = take_snapshot(sim);
    if (!snapshot)
        return false;
    lti_moment_clear(timeline);
    timeline->moment.start = lt_sim_ticks(sim);
    timeline->moment.snapshot = snapshot;
    sim->journal.keeps_all = true;
    return true;
}

bool lti_moment_restart(lt_timeline *timeline)
{
    lt_sim *sim = timeline->sim;
    return lt_sim_restore(sim, timeline->moment.snapshot, lt_sim_snapshot_size(sim));
}

bool lt_timeline_mark_end(lt_timeline *timeline)
{
    if (!lti_timeline_can_travel(timeline, "lt_timeline_mark_end"))
        return false;
    lt_sim *sim = timeline->sim;
    lti_moment *moment = &timeline->moment;
    if (moment->start < 0 || lt_sim_ticks(sim) <= moment->start)
        return lt_fail("a loop's end comes after its start: mark that, and play on");
    if (!lti_leave_replay(timeline))
        return false;
    lti_head start;
    memcpy(&start, moment->snapshot, sizeof start);
    const lti_journal *journal = &sim->journal;
    if (!journal->on || !lti_journal_passes_through(journal, start.cursor, start.ticks))
        return lt_fail("the loop's start is in a future that was dropped; mark it again");

    size_t size = (size_t)(sim->tick.head.cursor.offset - start.cursor.offset);
    uint8_t *input = lt_alloc(size + 1, 1);
    if (!input)
        return false;
    memcpy(input, journal->buffer.bytes + (size_t)(start.cursor.offset - journal->base), size);
    lt_free(moment->input);
    moment->input = input;
    moment->end = lt_sim_ticks(sim);
    lti_script_open(&timeline->script,
                    &(lti_stretch){ input, size, moment->start, moment->end, start.input });
    lti_mail_clear(&timeline->mail);
    return lti_moment_restart(timeline);
}

static bool run_aside(lt_timeline *timeline)
{
    lt_sim *sim = timeline->sim;
    lti_script *script = &timeline->script;
    lti_inbox_clear(&sim->tick.inbox);
    return lti_script_read(script, lt_sim_ticks(sim)) &&
           lti_inbox_add_all(&sim->tick.inbox, &script->messages) &&
           lti_sim_run_unstored(sim, &script->input, false);
}

static void hold_still(lt_sim *sim)
{
    memcpy(sim->before, sim->tick.state, sim->tick.desc.state_size);
    sim->tick.cue_count = 0;
}

void lti_moment_end_preview(lt_timeline *timeline)
{
    lti_snapshot_load(timeline->sim, timeline->moment.present);
    hold_still(timeline->sim);
    lt_free(timeline->moment.present);
    timeline->moment.present = NULL;
}

bool lt_timeline_preview(lt_timeline *timeline, int count, void (*visit)(void *user), void *user)
{
    if (!lti_timeline_can_travel(timeline, "lt_timeline_preview"))
        return false;
    lt_sim *sim = timeline->sim;
    lti_moment *moment = &timeline->moment;
    if (moment->end < 0 || !visit)
        return lt_fail("a preview needs a marked loop, and a function to call");
    int64_t now = lt_sim_ticks(sim), left = moment->end - now;
    moment->present = take_snapshot(sim);
    if (!moment->present)
        return false;
    bool ok = true;
    int64_t visits = count < left ? count : left;
    for (int64_t i = 1; ok && i <= visits; i++) {
        while (ok && lt_sim_ticks(sim) < now + left * i / visits)
            ok = run_aside(timeline);
        hold_still(sim);
        if (ok)
            visit(user);
    }
    lti_moment_end_preview(timeline);
    return ok;
}
