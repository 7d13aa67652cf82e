#include "streams.h"

#include "cells.h"

#include <ctype.h>
#include <string.h>

enum {
    FIRST_SLOT_COUNT = 16,
    MOST_LISTED = 12, /* names in an error message */
    LIST_SIZE = 640
};

static uint32_t *find_slot(const streams *table, uint64_t key)
{
    uint32_t mask = table->slot_count - 1, at = (uint32_t)key & mask;
    while (table->slots[at] && table->all[table->slots[at] - 1].key != key)
        at = (at + 1) & mask;
    return &table->slots[at];
}

/* Half of the slots stay empty, which keeps searches short. */
static bool grow(streams *table)
{
    uint32_t slot_count = table->slot_count ? table->slot_count * 2 : FIRST_SLOT_COUNT;
    stream *all = lt_realloc(table->all, slot_count / 2, sizeof *all);
    if (!all)
        return false;
    table->all = all;
    uint32_t *slots = lt_alloc(slot_count, sizeof *slots);
    if (!slots)
        return false;
    lt_free(table->slots);
    table->slots = slots;
    table->slot_count = slot_count;
    for (uint32_t i = 0; i < table->count; i++)
        *find_slot(table, all[i].key) = i + 1;
    return true;
}

bool streams_count_frame(streams *table, span process, span process_id, span swap_chain,
                         uint32_t *place)
{
    if (table->count >= table->slot_count / 2 && !grow(table))
        return false;
    /* The id tells processes apart where there is one: PresentMon may learn a name late. */
    span owner = process_id.size ? process_id : process;
    uint64_t key =
        lt_hash(lt_hash(owner.size, owner.at, owner.size), swap_chain.at, swap_chain.size);
    uint32_t *slot = find_slot(table, key);
    if (!*slot) {
        if (table->count == CAPTURE_MAX_STREAMS)
            return lt_fail("more than the limit of %d streams", CAPTURE_MAX_STREAMS);
        stream *added = &table->all[table->count];
        *added = (stream){ .key = key };
        span_copy(added->name.process_id, sizeof added->name.process_id, process_id);
        span_copy(added->name.swap_chain, sizeof added->name.swap_chain, swap_chain);
        *slot = ++table->count;
    }
    *place = *slot - 1;
    stream *found = &table->all[*place];
    char *name = found->name.process;
    if (process.size && (!*name || strcmp(name, "<error>") == 0 || strcmp(name, "<unknown>") == 0))
        span_copy(name, sizeof found->name.process, process);
    found->frames++;
    return true;
}

/* In any letter case, and with or without ".exe". */
static bool is_named(const char *name, const char *wanted)
{
    for (; *wanted; name++, wanted++)
        if (tolower((unsigned char)*name) != tolower((unsigned char)*wanted))
            return false;
    return !*name || (*name == '.' && span_spells((span){ name, strlen(name) }, "exe"));
}

static bool answers_to(const stream *candidate, const char *wanted)
{
    const stream_name *name = &candidate->name;
    return is_named(name->process, wanted) || is_named(name->process_id, wanted) ||
           is_named(name->swap_chain, wanted);
}

bool stream_is_compositor(const stream *candidate)
{
    return answers_to(candidate, "dwm");
}

static void fail_with_list(const streams *table, const char *wanted)
{
    char list[LIST_SIZE] = ", ", item[CAPTURE_LABEL_SIZE];
    size_t count = 0, used = strlen(list);
    for (uint32_t i = 0; i < table->count && count <= MOST_LISTED; i++) {
        const stream_name *name = &table->all[i].name;
        snprintf(item, sizeof item, ", %.48s, ", *name->process ? name->process : name->process_id);
        if (strcmp(item, ", , ") != 0 && !strstr(list, item) && ++count <= MOST_LISTED)
            used += (size_t)snprintf(list + used, sizeof list - used, "%s", item + 2);
    }
    if (count)
        lt_fail("no process \"%.100s\"; the file has %.*s%s", wanted, (int)used - 4, list + 2,
                count > MOST_LISTED ? " and more" : "");
    else
        lt_fail("no process \"%.100s\": the file names none, so leave out --process", wanted);
}

static bool is_better(const stream *candidate, const stream *best)
{
    if (stream_is_compositor(candidate) != stream_is_compositor(best))
        return stream_is_compositor(best);
    return candidate->frames > best->frames;
}

const stream *streams_choose(const streams *table, const char *process)
{
    uint32_t best = table->count;
    for (uint32_t i = 0; i < table->count; i++) {
        bool wanted = !process || answers_to(&table->all[i], process);
        if (wanted && (best == table->count || is_better(&table->all[i], &table->all[best])))
            best = i;
    }
    if (best < table->count)
        return &table->all[best];
    fail_with_list(table, process ? process : "");
    return NULL;
}

void streams_free(streams *table)
{
    lt_free(table->all);
    lt_free(table->slots);
    *table = (streams){ 0 };
}

void stream_label(const stream_name *name, char label[CAPTURE_LABEL_SIZE])
{
    const char *process = name->process, *id = name->process_id, *chain = name->swap_chain;
    snprintf(label, CAPTURE_LABEL_SIZE, "%s%s%s%s%s%s%s", process, *process && *id ? ", " : "",
             *id ? "process " : "", id, (*process || *id) && *chain ? ", " : "",
             *chain ? "swap chain " : "", chain);
}
