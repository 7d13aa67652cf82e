/* Changes a run in mid-course: whose input it takes, its level, its rules. */
#include "timeline/timeline.h"

#include <string.h>

/* A replay's bytes are a journal, so the keyframes' places in them hold. */
bool lti_leave_replay(lt_timeline *timeline)
{
    lt_sim *sim = timeline->sim;
    const lt_replay *replay = sim->tick.desc.replay;
    const lti_head *head = &sim->tick.head;
    if (!replay)
        return true;
    lti_journal *journal = &sim->journal;
    lti_put_bytes(&journal->buffer, replay->bytes, (size_t)head->cursor.offset);
    if (journal->buffer.out_of_memory)
        return false;
    journal->on = true;
    lti_journal_cut(journal, head->cursor, head->ticks);
    lti_keyframes_cut(&sim->keyframes, head->ticks);
    sim->tick.desc.replay = NULL;
    lti_stretch rest = lti_stretch_of_replay(replay);
    lti_script_open(&timeline->script, &rest);
    return true;
}

bool lt_timeline_take_over(lt_timeline *timeline)
{
    if (!lti_timeline_can_travel(timeline, "lt_timeline_take_over") || !lti_leave_replay(timeline))
        return false;
    if (timeline->script.stretch.bytes)
        lti_inbox_clear(&timeline->sim->sent);
    lti_moment_clear(timeline);
    lti_script_close(&timeline->script);
    return true;
}

/* What has been stored would no longer give the same states. */
static void drop_history(lt_sim *sim, const char *what)
{
    if (sim->journal.file) {
        lt_log(LT_LOG_WARNING, "%s: the recording ends here, since %s changed", sim->journal.path,
               what);
        lt_sim_stop_recording(sim);
    }
    if (sim->journal.on)
        lti_journal_cut(&sim->journal, sim->tick.head.cursor, sim->tick.head.ticks);
}

static void set_identity(uint8_t *snapshot, uint64_t game)
{
    if (snapshot)
        memcpy(snapshot + offsetof(lti_head, game), &game, sizeof game);
}

/* Brings a loop's present into line with the change. */
static bool run_loop_again(lt_timeline *timeline)
{
    int64_t now = lt_sim_ticks(timeline->sim);
    bool ok = timeline->moment.end < 0 || lti_moment_restart(timeline);
    while (ok && lt_sim_ticks(timeline->sim) < now)
        ok = lti_script_step(&timeline->script, timeline->sim);
    return ok;
}

bool lt_timeline_set_level(lt_timeline *timeline, const void *level, uint64_t hash)
{
    lt_sim *sim = lt_timeline_sim(timeline);
    if (!lti_sim_can_move(sim, "lt_timeline_set_level"))
        return false;
    lt_sim_desc *desc = &sim->tick.desc;
    if (hash == desc->level_hash) {
        desc->level = level;
        return true;
    }
    if (timeline->guesses.late_players)
        return lt_fail("the level data cannot change while other players share it");
    if (!lti_leave_replay(timeline))
        return false;
    drop_history(sim, "the level data");
    desc->level = level;
    desc->level_hash = hash;
    sim->tick.head.game = lti_game_identity(desc);
    set_identity(timeline->moment.snapshot, sim->tick.head.game);
    sim->sync.now.depth = 0; /* the last tick would come out otherwise now */
    lti_keyframes_restart(sim);
    return timeline->cues.in_hook || run_loop_again(timeline);
}

static lt_sim_desc with_rules(lt_sim_desc desc, const lt_sim_desc *rules)
{
    desc.state_size = rules->state_size;
    desc.start = rules->start;
    desc.update = rules->update;
    desc.scenes = rules->scenes;
    desc.scene_count = rules->scene_count;
    desc.level = rules->level;
    desc.level_hash = rules->level_hash;
    desc.user = rules->user;
    desc.max_cues = rules->max_cues;
    desc.state_hooks = rules->state_hooks;
    desc.explain = rules->explain;
    desc.explain_context = rules->explain_context;
    desc.record_path = NULL;
    return desc;
}

/* Scenes that are gone leave the stack. */
static lti_head fitted(lti_head head, const lt_sim_desc *desc)
{
    lti_scene_stack stack = { 0 };
    for (int32_t i = 0; i < head.stack.depth; i++) {
        if ((size_t)head.stack.scenes[i] < desc->scene_count)
            stack.scenes[stack.depth++] = head.stack.scenes[i];
    }
    stack.depth = stack.depth == 0 && desc->scene_count > 0 ? 1 : stack.depth;
    head.stack = stack;
    head.game = lti_game_identity(desc);
    return head;
}

typedef struct carrier {
    lt_carry_fn carry;
    void *user;
    size_t size;
} carrier;

static void carry_state(const carrier *by, const void *from, void *to)
{
    if (by->carry)
        by->carry(from, to, by->user);
    else
        memcpy(to, from, by->size);
}

/* These two make the new sim, and in *start the loop's first snapshot if one can be had. */
static lt_sim *carry_over(lt_timeline *timeline, const lt_sim_desc *desc, const carrier *by,
                          uint8_t **start)
{
    const lt_sim *old = timeline->sim;
    lt_sim *sim = lti_sim_allocate(desc);
    if (!sim)
        return NULL;
    sim->tick.head = fitted(old->tick.head, desc);
    carry_state(by, old->tick.state, sim->tick.state);

    const uint8_t *marked = timeline->moment.snapshot;
    size_t saved_size = desc->state_hooks.saved_size, size = lt_sim_snapshot_size(sim);
    if (marked && saved_size == old->tick.desc.state_hooks.saved_size &&
        (*start = lt_alloc(1, size))) {
        lti_head head;
        memcpy(&head, marked, sizeof head);
        head = fitted(head, desc);
        memcpy(*start, &head, sizeof head);
        carry_state(by, marked + lti_snapshot_state_offset(), *start + lti_snapshot_state_offset());
        memcpy(*start + lti_snapshot_saved_offset(sim), marked + lti_snapshot_saved_offset(old),
               saved_size);
    }
    return sim;
}

static lt_sim *play_again(lt_timeline *timeline, const lt_sim_desc *desc, uint8_t **start)
{
    const lti_journal *journal = &timeline->sim->journal;
    if (!timeline->sim->editable || !journal->on || journal->base > timeline->first_tick_offset) {
        lt_fail("the run cannot be played again: its input was not kept from the start");
        return NULL;
    }
    size_t from = (size_t)(timeline->first_tick_offset - journal->base);
    lti_script script = { 0 };
    lti_script_open(&script, &(lti_stretch){ .bytes = journal->buffer.bytes + from,
                                             .size = journal->buffer.size - from,
                                             .end = lt_sim_ticks(timeline->sim) });
    lt_sim *sim = lt_sim_create(desc);
    bool ok = sim && lti_make_editable(sim);
    uint64_t first_tick_offset = ok ? sim->tick.head.cursor.offset : 0;
    while (ok) {
        if (lt_sim_ticks(sim) == timeline->moment.start &&
            (*start = lt_alloc(1, lt_sim_snapshot_size(sim))))
            lti_snapshot_take(sim, *start);
        if (lt_sim_ticks(sim) == script.stretch.end)
            break;
        ok = lti_script_step(&script, sim);
    }
    lti_script_close(&script);
    if (!ok) {
        lt_sim_destroy(sim);
        return NULL;
    }
    timeline->first_tick_offset = first_tick_offset;
    return sim;
}

/* The game holds pointers to the sim, and perhaps to a state whose size has not changed. */
static void take_place(lt_sim *place, lt_sim *sim)
{
    lt_sim old = *place;
    size_t size = sim->tick.desc.state_size;
    *place = *sim;
    if (size == old.tick.desc.state_size) {
        place->tick.state = memcpy(old.tick.state, sim->tick.state, size);
        place->before = old.before;
        old.tick.state = sim->tick.state;
        old.before = sim->before;
    }
    memcpy(place->before, place->tick.state, size);
    place->sent = old.sent;
    old.sent = sim->sent;
    if (!place->journal.on) {
        place->journal = old.journal;
        old.journal = sim->journal;
    }
    place->editable = old.editable;
    place->tick.cue_count = 0;
    *sim = old;
    lt_sim_destroy(sim);
}

/* Takes over a sim with new rules, or NULL after a failure, and the loop's snapshot for it. */
static bool adopt(lt_timeline *timeline, lt_sim *sim, uint8_t *start)
{
    if (!sim) {
        lt_free(start);
        return false;
    }
    drop_history(timeline->sim, "the rules");
    take_place(timeline->sim, sim);
    lti_keyframes_restart(timeline->sim);
    if (!start)
        lti_moment_clear(timeline);
    lt_free(timeline->moment.snapshot);
    timeline->moment.snapshot = start;
    return run_loop_again(timeline);
}

static bool can_take(lt_timeline *timeline, const lt_sim_desc *rules, const char *call)
{
    return lti_timeline_can_travel(timeline, call) &&
           (rules || lt_fail("%s needs a description", call)) && lti_leave_replay(timeline);
}

bool lt_timeline_replace(lt_timeline *timeline, const lt_sim_desc *rules, lt_carry_fn carry,
                         void *user)
{
    if (!can_take(timeline, rules, "lt_timeline_replace"))
        return false;
    if (!carry && rules->state_size != timeline->sim->tick.desc.state_size)
        return lt_fail("the state's size has changed: carry it over, or call lt_timeline_rerun");
    lt_sim_desc desc = with_rules(timeline->sim->tick.desc, rules);
    uint8_t *start = NULL;
    lt_sim *sim = carry_over(timeline, &desc, &(carrier){ carry, user, desc.state_size }, &start);
    return adopt(timeline, sim, start);
}

bool lt_timeline_rerun(lt_timeline *timeline, const lt_sim_desc *rules)
{
    if (!can_take(timeline, rules, "lt_timeline_rerun"))
        return false;
    lt_sim_desc desc = with_rules(timeline->sim->tick.desc, rules);
    uint8_t *start = NULL;
    lt_sim *sim = play_again(timeline, &desc, &start);
    return adopt(timeline, sim, start);
}

bool lti_make_editable(lt_sim *sim)
{
    sim->editable = true;
    return lti_sim_keep_all_input(sim);
}

void lt_timeline_recover(lt_timeline *timeline)
{
    if (!timeline)
        return;
    lt_sim *sim = timeline->sim;
    bool unfinished = sim->tick.running && sim->editable;
    sim->tick.running = timeline->cues.in_hook = false;
    sim->tick.paint = 0;
    if (timeline->moment.present) {
        lti_moment_end_preview(timeline);
    } else if (lt_sim_ticks(sim) < timeline->guesses.first_wrong) { /* at a confirmed cue */
        lti_guesses_visit(timeline, timeline->guesses.first_wrong);
    } else if (unfinished) {
        sim->tick.head = sim->head_before;
        timeline->mail.left_at = sim->tick.head.ticks;
        memcpy(sim->tick.state, sim->before, sim->tick.desc.state_size);
        sim->tick.cue_count = 0;
        sim->sync.now.depth = 0;
    }
}
