/* A replay's header: what the rules started from. */
#include "sim/format.h"

#include <string.h>

#define CHECK_PRIME UINT32_C(16777619)
#define CHECK_PRIME_INVERSE UINT32_C(0x359C449B) /* their product is 1, modulo 2^32 */

uint32_t lti_check_forward(uint32_t check, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        check = (check ^ bytes[i]) * CHECK_PRIME;
    return check;
}

uint32_t lti_check_backward(uint32_t check, const uint8_t *bytes, size_t size)
{
    while (size > 0)
        check = (check * CHECK_PRIME_INVERSE) ^ bytes[--size];
    return check;
}

static void put_text(lti_buffer *out, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    lti_put(out, size, 2);
    lti_put_bytes(out, text, size);
}

static void put_check(lti_buffer *out)
{
    lti_put(out, lti_check_forward(LTI_FIRST_CHECK, out->bytes, out->size), 4);
}

void lti_write_header(lti_buffer *out, const lt_sim_desc *desc, uint64_t start_hash)
{
    lti_put_bytes(out, LTI_REPLAY_MAGIC, LTI_MAGIC_SIZE);
    lti_put(out, LTI_REPLAY_FORMAT, 4);
    put_check(out); /* tells a newer format from a damaged number */
    put_text(out, desc->name);
    put_text(out, desc->version);
    lti_put_double(out, desc->ups);
    lti_put(out, desc->seed, 8);
    lti_put(out, desc->level_hash, 8);
    lti_put(out, start_hash, 8);
    lti_put(out, desc->option_count, 1);
    for (size_t i = 0; i < desc->option_count; i++) {
        put_text(out, desc->options[i].name);
        lti_put_double(out, desc->options[i].number);
        put_text(out, desc->options[i].text);
    }
    put_check(out);
}

/* Clears *sound if the text is not one string that fills its size. */
static const char *get_text(lti_reader *in, bool *sound)
{
    size_t size = (size_t)lti_get(in, 2);
    const uint8_t *text = lti_get_bytes(in, size);
    if (!text || size == 0)
        return NULL;
    *sound &= size <= LTI_MAX_TEXT_SIZE + 1 && memchr(text, 0, size) == text + size - 1;
    return (const char *)text;
}

static bool get_check(lti_reader *in)
{
    uint32_t check = lti_check_forward(LTI_FIRST_CHECK, in->bytes, in->at);
    return lti_get(in, 4) == check && !in->ran_out;
}

static bool fail_damaged(const lti_reader *in)
{
    return lt_fail("damaged: its header %s", in->ran_out ? "is cut short" : "fails its checksum");
}

static bool read_format(lti_reader *in, lt_replay_info *info)
{
    const uint8_t *magic = lti_get_bytes(in, LTI_MAGIC_SIZE);
    if (!magic || memcmp(magic, LTI_REPLAY_MAGIC, LTI_MAGIC_SIZE) != 0)
        return lt_fail(in->size ? "not a Latido replay, or its first bytes are damaged"
                                : "not a Latido replay: the file is empty");
    uint32_t format = (uint32_t)lti_get(in, 4);
    bool checked = get_check(in);
    if (format > LTI_REPLAY_FORMAT)
        return lt_fail("in a newer format (%lu) than this release reads (%d)%s",
                       (unsigned long)format, LTI_REPLAY_FORMAT, checked ? "" : ", or damaged");
    if (!checked || format == 0)
        return fail_damaged(in);
    info->format = (int)format;
    return true;
}

bool lti_read_header(lti_reader *in, lt_replay *replay)
{
    lt_replay_info *info = &replay->info;
    if (!read_format(in, info))
        return false;
    bool sound = true;
    info->name = get_text(in, &sound);
    info->version = get_text(in, &sound);
    info->ups = lti_get_double(in);
    info->seed = lti_get(in, 8);
    info->level_hash = lti_get(in, 8);
    replay->start_hash = lti_get(in, 8);
    info->options = replay->options;
    info->option_count = (size_t)lti_get(in, 1);
    sound &= info->name && info->version && info->ups > 0 && isfinite(info->ups) &&
             info->option_count <= LT_MAX_OPTIONS;
    for (size_t i = 0; sound && i < info->option_count; i++) {
        lt_start_option *option = &replay->options[i];
        option->name = get_text(in, &sound);
        option->number = lti_get_double(in);
        option->text = get_text(in, &sound);
        sound &= option->name != NULL;
    }
    if (!sound || !get_check(in))
        return fail_damaged(in);
    replay->first_tick =
        (lti_cursor){ in->at, lti_check_forward(LTI_FIRST_CHECK, in->bytes, in->at) };
    return true;
}
