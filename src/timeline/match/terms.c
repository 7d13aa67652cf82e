#include "timeline/match/terms.h"

#include "sim/sim.h"

#include <string.h>

#define MIN_UPS 1.0
#define MAX_UPS 1000.0

enum {
    MAX_TERMS_BYTES = LT_MAX_RELIABLE_BYTES - 1024
};

/* By the rules of every system, since a game may open any text as a path. Windows drops the dots
 * and spaces at the end of a name. */
static bool leads_outside(const char *text)
{
    char letter = (char)(text[0] | 0x20);
    if (text[0] == '/' || text[0] == '\\' || (letter >= 'a' && letter <= 'z' && text[1] == ':'))
        return true;
    for (const char *name = text; *name; name += *name != '\0') {
        size_t length = strcspn(name, "/\\");
        if (strncmp(name, "..", 2) == 0 && strspn(name, ". ") == length)
            return true;
        name += length;
    }
    return false;
}

static bool check_options(const lt_replay_info *start)
{
    if (!(start->ups >= MIN_UPS && start->ups <= MAX_UPS))
        return lt_fail("an online game runs %g to %g ticks a second, not %g", MIN_UPS, MAX_UPS,
                       start->ups);
    for (size_t i = 0; i < start->option_count; i++) {
        const lt_start_option *option = &start->options[i];
        if (!isfinite(option->number))
            return lt_fail("the host's option \"%.64s\" is not a finite number", option->name);
        if (option->text && leads_outside(option->text))
            return lt_fail("the host's option \"%.64s\" is \"%.128s\", a path that could lead out "
                           "of a guest's assets",
                           option->name, option->text);
    }
    return true;
}

static bool parse(lti_terms *terms)
{
    if (terms->bytes.out_of_memory)
        return false;
    if (terms->bytes.size > MAX_TERMS_BYTES)
        return lt_fail("an online game's options can take at most %d bytes", MAX_TERMS_BYTES);
    lti_reader in = { terms->bytes.bytes, 0, terms->bytes.size, false };
    lt_replay_info *start = &terms->start;
    start->name = lti_get_text(&in);
    start->version = lti_get_text(&in);
    start->ups = lti_get_double(&in);
    start->seed = lti_get(&in, 8);
    start->level_hash = lti_get(&in, 8);
    terms->state_size = lti_get(&in, 8);
    terms->start_hash = lti_get(&in, 8);
    start->options = terms->options;
    start->option_count = (size_t)lti_get_count(&in, LT_MAX_OPTIONS);
    bool named = start->name && start->version;
    for (lt_start_option *option = terms->options; option < terms->options + start->option_count;
         option++) {
        option->name = lti_get_text(&in);
        option->number = lti_get_double(&in);
        option->text = lti_get_text(&in);
        named &= option->name != NULL;
    }
    if (!named || !lti_read_whole(&in))
        return lt_fail("the host's settings cannot be read");
    terms->known = check_options(start);
    return terms->known;
}

bool lti_terms_make(lti_terms *terms, const lt_sim *sim)
{
    const lt_sim_desc *desc = &sim->tick.desc;
    lti_buffer *out = &terms->bytes;
    lti_put_text(out, desc->name);
    lti_put_text(out, desc->version);
    lti_put_double(out, desc->ups);
    lti_put(out, desc->seed, 8);
    lti_put(out, desc->level_hash, 8);
    lti_put(out, desc->state_size, 8);
    lti_put(out, lt_sim_hash(sim), 8);
    lti_put_count(out, desc->option_count);
    for (size_t i = 0; i < desc->option_count; i++) {
        lti_put_text(out, desc->options[i].name);
        lti_put_double(out, desc->options[i].number);
        lti_put_text(out, desc->options[i].text);
    }
    return parse(terms);
}

bool lti_terms_read(lti_terms *terms, lti_reader *in)
{
    size_t size = in->size - in->at;
    const uint8_t *bytes = lti_get_bytes(in, size);
    if (terms->known) /* after reconnecting */
        return (bytes && size == terms->bytes.size &&
                memcmp(bytes, terms->bytes.bytes, size) == 0) ||
               lt_fail("the host has begun another match");
    lti_put_bytes(&terms->bytes, bytes, bytes ? size : 0);
    return parse(terms);
}

bool lti_terms_check_game(const lti_terms *terms, const lt_sim_desc *desc)
{
    if (desc->level_hash != terms->start.level_hash)
        return lt_fail("the host has other level data (hash %016llx, here %016llx)",
                       (unsigned long long)terms->start.level_hash,
                       (unsigned long long)desc->level_hash);
    if (desc->state_size != terms->state_size)
        return lt_fail("the host's game has another state size (%llu bytes, here %zu)",
                       (unsigned long long)terms->state_size, desc->state_size);
    return true;
}

bool lti_terms_check_start(const lti_terms *terms, const lt_sim *sim)
{
    return lt_sim_hash(sim) == terms->start_hash ||
           lt_fail("the host's game starts from another state: its rules differ, or start reads "
                   "something that is not an option or level data");
}
