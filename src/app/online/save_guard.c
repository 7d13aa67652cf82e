#include "app/online/save_guard.h"

#include "io/save.h"

#include <string.h>

struct lti_held_save {
    lti_held_save *next;
    uint64_t cue;
    lti_save_change change; /* its name and bytes follow this struct */
};

static const lti_saving_cue *find_saving(const lti_save_guard *guard, int32_t id)
{
    for (size_t i = 0; i < guard->saving_count; i++) {
        if (guard->saving[i].id == id)
            return &guard->saving[i];
    }
    return NULL;
}

static void hold(lti_save_guard *guard, const lti_save_change *change)
{
    if (!find_saving(guard, guard->in_hook.id) && guard->saving_count < LTI_MAX_SAVING_CUES)
        guard->saving[guard->saving_count++] = guard->in_hook;
    size_t name_size = strlen(change->name) + 1;
    lti_held_save *held = lt_alloc(1, sizeof *held + name_size + change->size);
    if (!held) {
        lt_log(LT_LOG_WARNING, "the save \"%s\" is lost: %s", change->name, lt_error());
        return;
    }
    char *room = (char *)(held + 1);
    *held = (lti_held_save){ NULL, guard->in_hook.last_heard, *change };
    held->change.name = memcpy(room, change->name, name_size);
    if (change->size > 0)
        held->change.bytes = memcpy(room + name_size, change->bytes, change->size);
    lti_held_save **end = &guard->held;
    while (*end)
        end = &(*end)->next;
    *end = held;
}

/* Lets go of what a cue holds, or with a number of 0, of all that is held under a name. */
static void release(lti_save_guard *guard, uint64_t cue, const char *name, bool carries_out)
{
    for (lti_held_save **at = &guard->held; *at;) {
        lti_held_save *held = *at;
        if (cue ? held->cue != cue : name && strcmp(held->change.name, name) != 0) {
            at = &held->next;
            continue;
        }
        if (carries_out && !lti_saves_apply(guard->saves, &held->change))
            lt_log(LT_LOG_WARNING, "%s", lt_error());
        *at = held->next;
        lt_free(held);
    }
}

static bool divert(void *user, const lti_save_change *change)
{
    lti_save_guard *guard = user;
    if (guard->is_foreign && strcmp(change->name, LTI_BINDINGS_SAVE) != 0)
        return true;
    if (guard->in_hook.last_heard == 0) {
        release(guard, 0, change->name, false); /* this one is newer */
        return false;
    }
    hold(guard, change);
    return true;
}

void lti_save_guard_start(lti_save_guard *guard, lt_saves *saves, bool is_foreign)
{
    lti_save_guard_stop(guard);
    *guard = (lti_save_guard){ .saves = saves, .is_foreign = is_foreign };
    lti_saves_divert(saves, divert, guard);
}

void lti_save_guard_stop(lti_save_guard *guard)
{
    if (!guard->saves)
        return;
    release(guard, 0, NULL, false);
    lti_saves_divert(guard->saves, NULL, NULL);
    *guard = (lti_save_guard){ 0 };
}

lt_cue_fate lti_save_guard_enter(lti_save_guard *guard, lt_cue_fate fate, const lt_cue *cue,
                                 uint64_t number)
{
    if (!guard->saves)
        return fate;
    const lti_saving_cue *saving = find_saving(guard, cue->id);
    if (saving && number > saving->last_heard)
        return fate == LT_CUE_CONFIRMED ? LT_CUE_HEARD : LT_CUE_CONFIRMED;
    if (fate != LT_CUE_HEARD)
        release(guard, number, NULL, fate == LT_CUE_CONFIRMED);
    else if (!cue->irreversible)
        guard->in_hook = (lti_saving_cue){ cue->id, number };
    return fate;
}

void lti_save_guard_leave(lti_save_guard *guard)
{
    guard->in_hook.last_heard = 0;
}
