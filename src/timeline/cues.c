#include "timeline/cues.h"

#include <stdlib.h>
#include <string.h>

void lti_cues_destroy(lti_cues *cues)
{
    lt_free(cues->open.items);
    lt_free(cues->doubted.items);
}

static void call_hook(lti_cues *cues, lt_cue_fate fate, const lti_open_cue *open)
{
    if (!cues->hook)
        return;
    cues->in_hook = true;
    cues->hook(cues->user, fate, &open->cue, open->number);
    cues->in_hook = false;
}

static void hear(lti_cues *cues, lti_open_cue *open)
{
    if (open->number == 0) {
        open->number = ++cues->last_number;
        call_hook(cues, LT_CUE_HEARD, open);
    }
}

void lti_cues_report(lti_cues *cues, const lt_cue *cue)
{
    lti_open_cue open = { .cue = *cue };
    hear(cues, &open);
    call_hook(cues, LT_CUE_CONFIRMED, &open);
}

static bool make_room(lti_cue_list *list, size_t more)
{
    if (more <= list->room - list->count)
        return true;
    size_t room = 2 * (list->count + more);
    lti_open_cue *items = lt_realloc(list->items, room, sizeof *items);
    if (items)
        *list = (lti_cue_list){ items, list->count, room };
    return items != NULL;
}

static int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int compare_places(const lti_open_cue *a, const lti_open_cue *b)
{
    int order = compare_numbers(a->cue.id, b->cue.id);
    order = order ? order : compare_numbers(a->cue.value, b->cue.value);
    return order ? order : compare_numbers(a->tick, b->tick);
}

static int compare_doubted(const void *first, const void *second)
{
    const lti_open_cue *a = first, *b = second;
    int order = compare_places(a, b);
    return order ? order : compare_numbers((int64_t)a->number, (int64_t)b->number);
}

bool lti_cues_doubt(lti_cues *cues, int64_t tick)
{
    lti_cue_list *open = &cues->open, *doubted = &cues->doubted;
    if (!make_room(doubted, open->count))
        return false;
    while (open->count > 0 && open->items[open->count - 1].tick >= tick) {
        const lti_open_cue *last = &open->items[--open->count];
        if (last->number != 0)
            doubted->items[doubted->count++] = *last;
    }
    if (doubted->count > 1)
        qsort(doubted->items, doubted->count, sizeof *doubted->items, compare_doubted);
    return true;
}

bool lti_cues_add(lti_cues *cues, const lt_sim *sim)
{
    size_t count = 0;
    const lt_cue *given = lt_sim_cues(sim, &count);
    if (!make_room(&cues->open, count))
        return false;
    for (size_t i = 0; i < count; i++)
        cues->open.items[cues->open.count++] = (lti_open_cue){ given[i], lt_sim_ticks(sim) - 1, 0 };
    return true;
}

/* Gives a new cue the number of a doubted one with its id and value, so many ticks away. That one
 * is left with the number 0. */
static void adopt_number(lti_cue_list *doubted, lti_open_cue *open, int64_t away, bool identical)
{
    lti_open_cue wanted = { open->cue, open->tick + away, 0 };
    size_t low = 0, high = doubted->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_places(&doubted->items[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; open->number == 0 && low < doubted->count; low++) {
        lti_open_cue *heard = &doubted->items[low];
        if (compare_places(heard, &wanted) != 0)
            return;
        if (!identical ||
            (heard->cue.at.x == open->cue.at.x && heard->cue.at.y == open->cue.at.y)) {
            open->number = heard->number;
            heard->number = 0;
        }
    }
}

static void recognise_at(lti_cues *cues, int64_t away, bool identical)
{
    for (size_t i = 0; i < cues->open.count; i++) {
        lti_open_cue *open = &cues->open.items[i];
        if (open->number == 0 && !open->cue.irreversible)
            adopt_number(&cues->doubted, open, away, identical);
    }
}

static void drop_unnumbered(lti_cue_list *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].number != 0)
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

/* The nearest first, so that in a burst of like cues each keeps its own number. */
void lti_cues_recognise(lti_cues *cues)
{
    if (cues->doubted.count == 0)
        return;
    recognise_at(cues, 0, true);
    recognise_at(cues, 0, false);
    for (int64_t away = 1; away <= cues->reach; away++) {
        recognise_at(cues, -away, false);
        recognise_at(cues, away, false);
    }
    drop_unnumbered(&cues->doubted);
}

static bool waits(const lti_cues *cues, const lt_cue *cue)
{
    bool is_held = cue->irreversible;
    for (size_t i = 0; i < cues->held_id_count; i++)
        is_held |= cues->held_ids[i] == cue->id;
    return is_held;
}

bool lti_cues_hold_back(lti_cues *cues, int32_t id)
{
    if (waits(cues, &(lt_cue){ .id = id }))
        return true;
    if (cues->held_id_count == LTI_MAX_HELD_IDS)
        return lt_fail("at most %d ids can be held back: mark the cues as irreversible",
                       LTI_MAX_HELD_IDS);
    cues->held_ids[cues->held_id_count++] = id;
    return true;
}

bool lti_cues_wait_for(const lti_cues *cues, int64_t tick)
{
    for (size_t i = 0; i < cues->open.count && cues->open.items[i].tick == tick; i++) {
        if (waits(cues, &cues->open.items[i].cue))
            return true;
    }
    return false;
}

void lti_cues_confirm(lti_cues *cues, int64_t tick)
{
    lti_cue_list *open = &cues->open;
    size_t count = 0;
    for (; count < open->count && open->items[count].tick == tick; count++) {
        hear(cues, &open->items[count]);
        call_hook(cues, LT_CUE_CONFIRMED, &open->items[count]);
    }
    open->count -= count;
    if (count > 0)
        memmove(open->items, open->items + count, open->count * sizeof *open->items);
}

void lti_cues_catch_up(lti_cues *cues, int64_t confirmed)
{
    for (size_t i = 0; i < cues->doubted.count; i++) {
        lti_open_cue *heard = &cues->doubted.items[i];
        if (heard->tick + cues->reach < confirmed) {
            call_hook(cues, LT_CUE_FALSE, heard);
            heard->number = 0;
        }
    }
    drop_unnumbered(&cues->doubted);
    for (size_t i = 0; i < cues->open.count; i++) {
        if (!waits(cues, &cues->open.items[i].cue))
            hear(cues, &cues->open.items[i]);
    }
}
