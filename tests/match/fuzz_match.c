/* Slips any messages into a match, from a guest, a watcher or the host, before it starts or while
 * it plays. Whatever the third machine sends or gets, the other two must finish on one hash. */
#include "match/rig.h"
#include "timeline/match/wire.h"

#include <stdlib.h>

enum {
    FROM_HOST = 1,
    WATCHES = 2,
    DESYNCS = 4
};

static void ignore(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

/* Chance would seldom get input past the checks on a packet, so some come in a sound one. */
static void slip_in(rig *r, const machine *from, int peer, lti_reader *in)
{
    unsigned how = (unsigned)lti_get(in, 1);
    size_t size = (size_t)lti_get(in, 1) % 48;
    size = size < in->size - in->at ? size : in->size - in->at;
    const uint8_t *bytes = lti_get_bytes(in, size);
    int64_t ticks = how >> 3;
    lti_buffer out = { 0 };
    if (how & 1)
        lti_packet_write(&out, &(lti_packet){ .parts = LTI_PART_TICKS,
                                              .term = how >> 1 & 1,
                                              .ticks = { ticks, ticks, ticks, ticks } });
    else
        lti_put(&out, how & 2 ? LTI_PACKET | how >> 2 : how >> 5, 1);
    lti_put_bytes(&out, bytes, bytes ? size : 0);
    from->desc.transport.send(from->end, peer, out.bytes, out.size, true);
    lt_free(out.bytes);
    rig_run(r, how & 4 ? 0.05 : 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    lt_set_log(ignore, NULL);
    lti_reader in = { bytes, 0, size, false };
    unsigned choice = (unsigned)lti_get(&in, 1);
    rig *r = rig_create(1);
    machine *host = r->machines, *honest = rig_add(r, LT_MATCH_JOIN, (link_quality){ 0 });
    machine *other =
        rig_add(r, choice & WATCHES ? LT_MATCH_WATCH : LT_MATCH_JOIN, (link_quality){ 0 });
    other->wrong_tick = choice & DESYNCS ? 3 : 0;
    for (machine *m = host; m <= other; m++) {
        m->desc.ticks = 20;
        m->desc.desync_path = "no-such-folder/desync";
        m->desc.reconnect = NULL;
        m->game.sim.ups = m->fps = 20;
    }
    rig_run(r, 0.05 + (choice >> 3) * 0.03);
    for (int count = 0; count < 12 && in.at < size; count++)
        slip_in(r, choice & FROM_HOST ? host : other, choice & FROM_HOST ? other->end->number : 0,
                &in);
    for (int step = 0; step < 40 && status_of(honest).phase != LT_MATCH_ENDED; step++)
        rig_run(r, 0.2);
    rig_run(r, 0.1);
    bool as_one = status_of(honest).end == LT_MATCH_FINISHED && hash_of(honest) == hash_of(host);
    if (!as_one && status_of(host).end != LT_MATCH_DESYNC) /* as it may, with one guest seated */
        abort();
    rig_destroy(r);
    return 0;
}
