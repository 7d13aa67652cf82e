#include "timeline/script.h"

#include "sim/sim.h"

enum {
    HASH_RECORD_SIZE = 1 + 8 + 4
};

lti_stretch lti_stretch_of_replay(const lt_replay *replay)
{
    size_t from = (size_t)replay->first_tick.offset;
    return (lti_stretch){ .bytes = replay->bytes + from,
                          .size = replay->size - from,
                          .end = replay->info.ticks };
}

static void start_over(lti_script *script)
{
    script->at = 0;
    script->next = script->stretch.first;
    script->input = script->stretch.before;
}

void lti_script_open(lti_script *script, const lti_stretch *stretch)
{
    script->stretch = *stretch;
    start_over(script);
}

void lti_script_close(lti_script *script)
{
    lt_free(script->messages.data.bytes);
    *script = (lti_script){ 0 };
}

bool lti_script_read(lti_script *script, int64_t tick)
{
    if (tick < script->stretch.first || tick >= script->stretch.end)
        return lt_fail("there is no stored input for tick %lld", (long long)tick);
    if (tick < script->next)
        start_over(script);
    lti_reader in = { script->stretch.bytes, script->at, script->stretch.size, false };
    while (script->next <= tick) {
        if (!lti_read_tick(&in, script->next, &script->input, &script->messages))
            return lt_fail("the stored input of tick %lld cannot be read", (long long)script->next);
        if (++script->next % LTI_BLOCK_TICKS == 0 && lti_peek(&in) == LTI_OP_HASH)
            lti_get_bytes(&in, HASH_RECORD_SIZE);
        script->at = in.at;
    }
    return true;
}

bool lti_script_step(lti_script *script, lt_sim *sim)
{
    lti_inbox_clear(&sim->sent);
    return lti_script_read(script, lt_sim_ticks(sim)) &&
           lti_inbox_add_all(&sim->sent, &script->messages) && lt_sim_step(sim, &script->input);
}
