#include "app/online/save_guard.h"

#include "io/save.h"

#include <string.h>

struct lti_held_act {
    lti_held_act *next;
    uint64_t cue; /* that it waits for; if 0, it waits until so many ticks are confirmed: */
    int64_t ticks;
    void (*call)(void *owner); /* in place of a change */
    lti_save_change change;    /* its name and bytes follow this struct */
    ptrdiff_t offset;          /* of the bytes in the state, if that is where they are; or -1 */
};

static bool is_guessing(const lti_save_guard *guard)
{
    lt_timeline_status status = lt_timeline_describe(guard->timeline);
    return status.confirmed < status.ticks;
}

static lti_held_act *hold(lti_save_guard *guard, size_t room)
{
    if (guard->cue_number)
        lt_timeline_hold_back(guard->timeline, guard->cue_id);
    lti_held_act **end = &guard->held;
    while (*end)
        end = &(*end)->next;
    *end = lt_alloc(1, sizeof **end + room);
    if (*end)
        **end = (lti_held_act){ .cue = guard->cue_number,
                                .ticks = lt_timeline_describe(guard->timeline).ticks };
    return *end;
}

static void hold_change(lti_save_guard *guard, const lti_save_change *change, ptrdiff_t offset)
{
    size_t name_size = strlen(change->name) + 1, size = offset < 0 ? change->size : 0;
    lti_held_act *held = hold(guard, name_size + size);
    if (!held) {
        lt_log(LT_LOG_WARNING, "the save \"%s\" is lost: %s", change->name, lt_error());
        return;
    }
    char *room = (char *)(held + 1);
    held->change = *change;
    held->change.name = memcpy(room, change->name, name_size);
    held->offset = offset;
    if (size > 0)
        held->change.bytes = memcpy(room + name_size, change->bytes, size);
}

static void carry_out(const lti_save_guard *guard, lti_held_act *held)
{
    if (held->call) {
        held->call(guard->owner);
        return;
    }
    if (held->offset >= 0)
        held->change.bytes =
            (const char *)lt_timeline_confirmed_state(guard->timeline) + held->offset;
    if (!lti_saves_apply(guard->saves, &held->change))
        lt_log(LT_LOG_WARNING, "%s", lt_error());
}

static void drop(lti_held_act **at)
{
    lti_held_act *held = *at;
    *at = held->next;
    lt_free(held);
}

/* Lets go of what was held for a cue, or for none, when no more than `ticks` had run. */
static void release(lti_save_guard *guard, uint64_t cue, int64_t ticks, bool carries_out)
{
    for (lti_held_act **at = &guard->held; *at;) {
        if ((*at)->cue != cue || (*at)->ticks > ticks) {
            at = &(*at)->next;
            continue;
        }
        if (carries_out)
            carry_out(guard, *at);
        drop(at);
    }
}

static void drop_named(lti_save_guard *guard, const char *name)
{
    for (lti_held_act **at = &guard->held; *at;) {
        if (!(*at)->call && strcmp((*at)->change.name, name) == 0)
            drop(at);
        else
            at = &(*at)->next;
    }
}

static ptrdiff_t offset_in_state(const lti_save_guard *guard, const lti_save_change *change)
{
    if (!guard->timeline)
        return -1;
    uintptr_t offset =
        (uintptr_t)change->bytes - (uintptr_t)lt_sim_state(lt_timeline_sim(guard->timeline));
    bool is_inside = offset < guard->state_size && change->size <= guard->state_size - offset;
    return is_inside ? (ptrdiff_t)offset : -1;
}

static bool divert(void *user, const lti_save_change *change)
{
    lti_save_guard *guard = user;
    if (guard->is_foreign(guard->owner) && strcmp(change->name, LTI_BINDINGS_SAVE) != 0) {
        if (!guard->has_said_so)
            lt_log(LT_LOG_INFO, "a save is left out, since the game is running on the host's "
                                "options in place of this player's");
        guard->has_said_so = true;
        return true;
    }
    ptrdiff_t offset = offset_in_state(guard, change);
    if (is_guessing(guard) && (guard->cue_number || offset >= 0)) {
        hold_change(guard, change, offset);
        return true;
    }
    if (!guard->cue_number) /* this one is newer, which a confirmed cue's is not */
        drop_named(guard, change->name);
    return false;
}

void lti_save_guard_start(lti_save_guard *guard)
{
    lti_saves_divert(guard->saves, divert, guard);
}

void lti_save_guard_update(lti_save_guard *guard)
{
    lt_timeline_status status = lt_timeline_describe(guard->timeline);
    release(guard, 0, status.over ? INT64_MAX : status.confirmed, true);
}

void lti_save_guard_stop(lti_save_guard *guard)
{
    if (!guard->saves)
        return;
    lti_save_guard_update(guard);
    while (guard->held)
        drop(&guard->held);
    lti_saves_divert(guard->saves, NULL, NULL);
    *guard = (lti_save_guard){ 0 };
}

void lti_save_guard_enter(lti_save_guard *guard, lt_cue_fate fate, const lt_cue *cue,
                          uint64_t number)
{
    if (fate == LT_CUE_HEARD) {
        guard->cue_number = number;
        guard->cue_id = cue->id;
    } else {
        release(guard, number, INT64_MAX, fate == LT_CUE_CONFIRMED);
    }
}

void lti_save_guard_leave(lti_save_guard *guard)
{
    guard->cue_number = 0;
}

bool lti_save_guard_defers(lti_save_guard *guard, void (*call)(void *owner))
{
    lti_held_act *held = guard->cue_number && is_guessing(guard) ? hold(guard, 0) : NULL;
    if (held)
        held->call = call;
    return held != NULL;
}
