/* Checks a sim's description, against its replay too, and runs the game's start. */
#include "sim/sim.h"
#include "sim/state_guard.h"

#include <string.h>

#define DEFAULT_UPS 60.0
#define MIN_UPS 0.001
#define MAX_UPS 1e6

enum {
    DEFAULT_MAX_CUES = 1024
};

static bool fits(const char *text)
{
    return !text || strlen(text) <= LTI_MAX_TEXT_SIZE;
}

static bool check_options(const lt_sim_desc *desc)
{
    if (desc->option_count > LT_MAX_OPTIONS)
        return lt_fail("a game can have at most %d options", LT_MAX_OPTIONS);
    if (desc->option_count > 0 && !desc->options)
        return lt_fail("option_count is %zu, but options is NULL", desc->option_count);
    for (size_t i = 0; i < desc->option_count; i++) {
        const lt_start_option *option = &desc->options[i];
        if (!option->name || !fits(option->name) || !fits(option->text))
            return lt_fail("option %zu needs a name, and texts of at most %d bytes", i,
                           LTI_MAX_TEXT_SIZE);
    }
    return true;
}

static bool check_desc(const lt_sim_desc *desc)
{
    const lt_state_hooks *hooks = &desc->state_hooks;
    if (desc->scene_count == 0 && desc->scenes)
        lt_log(LT_LOG_WARNING, "scenes is set, but scene_count is 0, so none of them is used");
    if (!desc->update && desc->scene_count == 0)
        return lt_fail("the game has no rules: give it an update function or scenes");
    if (desc->scene_count > 0 && !desc->scenes)
        return lt_fail("scene_count is %zu, but scenes is NULL", desc->scene_count);
    if (!(desc->ups >= MIN_UPS && desc->ups <= MAX_UPS))
        return lt_fail("ups must be from %g to %.0f, not %g", MIN_UPS, MAX_UPS, desc->ups);
    if (!fits(desc->name) || !fits(desc->version))
        return lt_fail("a game's name and version are at most %d bytes", LTI_MAX_TEXT_SIZE);
    if (!hooks->save != !hooks->restore || !hooks->save != (hooks->saved_size == 0))
        return lt_fail("the state hooks save, restore and saved_size go together");
    if (desc->state_size > SIZE_MAX / 8 || hooks->saved_size > SIZE_MAX / 8)
        return lt_fail("the state is too large");
    if (desc->replay && desc->record_path)
        return lt_fail("a replay cannot be recorded again");
    return check_options(desc);
}

bool lti_start_from_replay(lt_sim_desc *desc, const lt_replay *replay)
{
    const lt_replay_info *info = &replay->info;
    const char *name = desc->name ? desc->name : "";
    if (strcmp(info->name, name) != 0)
        return lt_fail("the replay is from another game: \"%s\", not \"%s\"", info->name, name);
    desc->ups = info->ups;
    desc->seed = info->seed;
    desc->options = info->options;
    desc->option_count = info->option_count;
    return true;
}

static bool follow_replay(lt_sim_desc *desc)
{
    const lt_replay_info *info = &desc->replay->info;
    if (!lti_start_from_replay(desc, desc->replay))
        return false;
    if (strcmp(info->version, desc->version) != 0)
        lt_log(LT_LOG_WARNING, "the replay is from version \"%s\" of the game, and this is \"%s\"",
               info->version, desc->version);
    if (info->level_hash != desc->level_hash)
        return lt_fail("the replay was recorded with other level data (hash %016llx, now %016llx)",
                       (unsigned long long)info->level_hash, (unsigned long long)desc->level_hash);
    return true;
}

static bool adopt(lt_sim_desc *desc)
{
    desc->name = desc->name ? desc->name : "";
    desc->version = desc->version ? desc->version : "";
    desc->ups = desc->ups == 0 ? DEFAULT_UPS : desc->ups;
    desc->max_cues = desc->max_cues ? desc->max_cues : DEFAULT_MAX_CUES;
    return (!desc->replay || follow_replay(desc)) && check_desc(desc);
}

static bool allocate(lt_sim *sim)
{
    const lt_sim_desc *desc = &sim->tick.desc;
    sim->tick.state = lti_state_alloc(desc->state_size);
    sim->before = lti_state_alloc(desc->state_size);
    sim->tick.cues = lt_alloc(desc->max_cues, sizeof(lt_cue));
    return sim->tick.state && sim->before && sim->tick.cues && lti_keyframes_create(sim) &&
           (!desc->check_sync || lti_sync_check_create(sim));
}

uint64_t lti_game_identity(const lt_sim_desc *desc)
{
    return lt_hash(desc->state_size ^ desc->level_hash, desc->name, strlen(desc->name));
}

static bool start(lt_sim *sim)
{
    const lt_sim_desc *desc = &sim->tick.desc;
    lti_head *head = &sim->tick.head;
    head->game = lti_game_identity(desc);
    head->random = lt_random_seed(desc->seed);

    /* A start that builds state outside the block cannot be undone, so it cannot be run twice. */
    if (!desc->check_sync || desc->state_hooks.save)
        lti_run_start(&sim->tick);
    else if (!lti_sync_check(sim, lti_run_start))
        return false;
    memcpy(sim->before, sim->tick.state, desc->state_size);
    if (!lti_state_check(sim->tick.state, desc->state_size, 0))
        return false;

    if (desc->replay) {
        if (lt_sim_hash(sim) != desc->replay->start_hash)
            return lt_fail(
                "desync at tick 0: the game starts from another state than it was "
                "recorded with. Its rules have changed, or start reads something that is "
                "not an option or level data");
        head->cursor = desc->replay->first_tick;
    } else if (desc->record_path || sim->keyframes.capacity > 0) {
        if (!lti_journal_open(&sim->journal, desc, lt_sim_hash(sim)))
            return false;
        head->cursor = sim->journal.end;
    }
    lti_keyframes_keep(sim);
    return true;
}

lt_sim *lti_sim_allocate(const lt_sim_desc *desc)
{
    lt_sim *sim = lt_alloc(1, sizeof *sim);
    if (!sim)
        return NULL;
    sim->tick.desc = *desc;
    if (!adopt(&sim->tick.desc) || !allocate(sim)) {
        lt_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

lt_sim *lt_sim_create(const lt_sim_desc *desc)
{
    if (!desc) {
        lt_fail("lt_sim_create needs a description");
        return NULL;
    }
    lt_sim *sim = lti_sim_allocate(desc);
    if (sim && !start(sim)) {
        lt_sim_destroy(sim);
        return NULL;
    }
    return sim;
}

bool lti_sim_keep_all_input(lt_sim *sim)
{
    sim->journal.keeps_all = true;
    if (sim->journal.on || sim->tick.desc.replay)
        return true;
    bool ok = lti_journal_open(&sim->journal, &sim->tick.desc, lt_sim_hash(sim));
    sim->tick.head.cursor = sim->journal.end;
    return ok;
}

void lt_sim_stop_recording(lt_sim *sim)
{
    if (lti_sim_can_move(sim, "lt_sim_stop_recording") && sim->journal.file)
        lti_journal_close_file(&sim->journal, lti_latest_hash(sim));
}

void lt_sim_destroy(lt_sim *sim)
{
    if (!sim)
        return;
    lt_sim_stop_recording(sim);
    lt_free(sim->journal.buffer.bytes);
    lt_free(sim->keyframes.snapshots);
    lti_sync_check_destroy(sim);
    lt_free(sim->sent.data.bytes);
    lt_free(sim->tick.inbox.data.bytes);
    lt_free(sim->tick.cues);
    lt_free(sim->tick.state);
    lt_free(sim->before);
    lt_free(sim);
}
