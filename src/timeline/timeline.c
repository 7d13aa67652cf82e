/* Chooses where each tick's input comes from: the caller, a script, a replay or a guess. */
#include "timeline/timeline.h"

static bool start(lt_timeline *timeline, const lt_timeline_desc *desc)
{
    lt_sim_desc sim = desc->sim;
    if (desc->late_players)
        sim.rewind_bytes = 0;
    if (desc->input_from) {
        if (sim.replay)
            return lt_fail("a timeline has input_from or sim.replay, and not both");
        if (!lti_start_from_replay(&sim, desc->input_from))
            return false;
        lti_stretch all = lti_stretch_of_replay(desc->input_from);
        lti_script_open(&timeline->script, &all);
    }
    timeline->sim = lt_sim_create(&sim);
    if (!timeline->sim)
        return false;
    bool ok = desc->late_players ? lti_guesses_create(timeline, desc)
                                 : !desc->editable || lti_make_editable(timeline->sim);
    timeline->first_tick_offset = timeline->sim->tick.head.cursor.offset;
    return ok;
}

lt_timeline *lt_timeline_create(const lt_timeline_desc *desc)
{
    if (!desc) {
        lt_fail("lt_timeline_create needs a description");
        return NULL;
    }
    lt_timeline *timeline = lt_alloc(1, sizeof *timeline);
    if (!timeline)
        return NULL;
    timeline->cues = (lti_cues){ .hook = desc->cue, .user = desc->user };
    lti_mail_clear(&timeline->mail);
    lti_moment_clear(timeline);
    if (start(timeline, desc))
        return timeline;
    lt_timeline_destroy(timeline);
    return NULL;
}

void lt_timeline_destroy(lt_timeline *timeline)
{
    if (!timeline)
        return;
    lt_sim_destroy(timeline->sim);
    lti_moment_clear(timeline);
    lti_script_close(&timeline->script);
    lti_guesses_destroy(&timeline->guesses);
    lti_mail_clear(&timeline->mail);
    lti_cues_destroy(&timeline->cues);
    lt_free(timeline);
}

lt_sim *lt_timeline_sim(const lt_timeline *timeline)
{
    return timeline ? timeline->sim : NULL;
}

static bool is_over(const lt_timeline *timeline)
{
    const lt_sim *sim = timeline->sim;
    const lti_stretch *script = &timeline->script.stretch;
    if (timeline->ended)
        return true;
    if (sim->tick.desc.replay)
        return sim->tick.head.ticks >= sim->tick.desc.replay->info.ticks;
    return script->bytes && timeline->moment.end < 0 && sim->tick.head.ticks >= script->end;
}

lt_timeline_status lt_timeline_describe(const lt_timeline *timeline)
{
    if (!timeline)
        return (lt_timeline_status){ .loop_start = -1, .loop_end = -1 };
    const lt_sim *sim = timeline->sim;
    const lti_guesses *guesses = &timeline->guesses;
    const lti_stretch *script = &timeline->script.stretch;
    int64_t ticks = sim->tick.head.ticks;
    return (lt_timeline_status){
        .ticks = ticks,
        .confirmed = guesses->late_players ? guesses->confirmed : ticks,
        .earliest = timeline->moment.end >= 0 ? script->first : lt_sim_earliest(sim),
        .latest = guesses->late_players ? ticks
                  : script->bytes       ? script->end
                                        : lt_sim_latest(sim),
        .pauses = timeline->pauses,
        .plays_back = script->bytes || sim->tick.desc.replay,
        .over = is_over(timeline),
        .stalled = lti_guesses_stalled(timeline),
        .loop_start = timeline->moment.start,
        .loop_end = timeline->moment.end,
        .rollbacks = guesses->rollbacks,
        .ticks_run_again = guesses->ticks_run_again,
        .deepest_rollback = guesses->deepest,
    };
}

unsigned lt_timeline_pause(lt_timeline *timeline, unsigned reasons, bool on)
{
    if (!timeline)
        return 0;
    timeline->pauses = on ? timeline->pauses | reasons : timeline->pauses & ~reasons;
    return timeline->pauses;
}

bool lti_timeline_can_run(const lt_timeline *timeline, const char *call)
{
    if (!timeline)
        return lt_fail("%s was given no timeline; during setup there is none yet", call);
    if (timeline->cues.in_hook || timeline->moment.present)
        return lt_fail("%s cannot be called from the timeline's own hook; call it afterwards",
                       call);
    return lti_sim_can_move(timeline->sim, call);
}

bool lti_timeline_can_travel(const lt_timeline *timeline, const char *call)
{
    return lti_timeline_can_run(timeline, call) && lti_sim_can_travel(timeline->sim, call);
}

/* Of a tick that was no guess, or of the start. */
static void report_cues(lt_timeline *timeline)
{
    lt_sim *sim = timeline->sim;
    size_t count = sim->tick.cue_count;
    for (size_t i = 0; i < count; i++) {
        lt_cue cue = sim->tick.cues[i];
        cue.replayed = cue.replayed || timeline->script.stretch.bytes;
        lti_cues_report(&timeline->cues, &cue);
        if (!cue.replayed)
            lti_mail_note_cue(&timeline->mail, sim);
    }
}

static void finish(lt_timeline *timeline)
{
    if (timeline->guesses.late_players)
        lti_guesses_undo(timeline);
    lt_sim_stop_recording(timeline->sim);
}

void lt_timeline_end(lt_timeline *timeline)
{
    if (!timeline || timeline->ended)
        return;
    timeline->ended = true;
    if (!timeline->cues.in_hook && !timeline->sim->tick.running) /* else the caller will */
        finish(timeline);
}

static bool settle(lt_timeline *timeline)
{
    if (!timeline->started) {
        timeline->started = true;
        report_cues(timeline);
    }
    return timeline->ended || !timeline->guesses.late_players || lti_guesses_settle(timeline);
}

bool lt_timeline_settle(lt_timeline *timeline)
{
    if (!lti_timeline_can_run(timeline, "lt_timeline_settle"))
        return false;
    bool ok = settle(timeline);
    if (timeline->ended)
        finish(timeline);
    return ok;
}

static bool step_script(lt_timeline *timeline)
{
    const lti_moment *moment = &timeline->moment;
    int64_t ticks = lt_sim_ticks(timeline->sim);
    bool starts_over = moment->end >= 0 && (ticks >= moment->end || ticks < moment->start);
    return (!starts_over || lti_moment_restart(timeline)) &&
           lti_script_step(&timeline->script, timeline->sim);
}

static bool step(lt_timeline *timeline, const lt_tick_input *input)
{
    if (timeline->guesses.late_players)
        return lti_guesses_step(timeline, input);
    bool scripted = timeline->script.stretch.bytes;
    if (!scripted && !timeline->sim->tick.desc.replay)
        lti_mail_deliver(&timeline->mail, timeline->sim);
    if (!(scripted ? step_script(timeline) : lt_sim_step(timeline->sim, input)))
        return false;
    report_cues(timeline);
    return true;
}

bool lt_timeline_step(lt_timeline *timeline, const lt_tick_input *input)
{
    if (!lti_timeline_can_run(timeline, "lt_timeline_step"))
        return false;
    if (is_over(timeline))
        return lt_fail("the run ends after %lld ticks", (long long)lt_sim_ticks(timeline->sim));
    bool ok = settle(timeline) && (timeline->ended || step(timeline, input));
    if (timeline->ended)
        finish(timeline);
    return ok;
}

/* The sim's history may be of other rules, or end sooner than the script. */
static bool seek_in_script(lt_timeline *timeline, int64_t ticks)
{
    lt_sim *sim = timeline->sim;
    lt_timeline_status status = lt_timeline_describe(timeline);
    if (ticks < status.earliest || ticks > status.latest)
        return lt_fail("tick %lld is outside the input, which can be reached from %lld to %lld",
                       (long long)ticks, (long long)status.earliest, (long long)status.latest);
    bool ok = ticks >= status.ticks ||
              (status.loop_end >= 0 ? lti_moment_restart(timeline) : lt_sim_seek(sim, ticks));
    while (ok && lt_sim_ticks(sim) < ticks)
        ok = lti_script_step(&timeline->script, sim);
    return ok && lt_sim_seek(sim, ticks);
}

bool lt_timeline_seek(lt_timeline *timeline, int64_t ticks)
{
    if (!lti_timeline_can_travel(timeline, "lt_timeline_seek"))
        return false;
    timeline->started |= ticks != lt_sim_ticks(timeline->sim);
    if (timeline->script.stretch.bytes)
        return seek_in_script(timeline, ticks);
    lti_mail_collect(&timeline->mail, timeline->sim);
    bool ok = lt_sim_seek(timeline->sim, ticks);
    timeline->mail.left_at = lt_sim_ticks(timeline->sim);
    return ok;
}
