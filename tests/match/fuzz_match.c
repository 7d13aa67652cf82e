/* Slips any messages into a match, from a guest, a watcher or the host, before it starts or while
 * it plays. Whatever a guest sends, the host and the honest guest must end on one hash. The same
 * bytes are also read as a stream of input, which checks on packets would seldom let them reach. */
#include "match/rig.h"
#include "timeline/match/track.h"

#include <stdlib.h>
#include <string.h>

static void ignore(void *user, lt_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
}

/* What can be read can be written, and reads back the same. */
static void read_stream(const uint8_t *bytes, size_t size)
{
    lti_buffer stream = { 0 }, copy = { 0 };
    lti_put_bytes(&stream, bytes, size);
    lti_track reader = { 0 }, writer = { 0 }, checker = { 0 };
    lti_turn turn, again;
    while (reader.ticks < 40 && lti_track_read(&reader, 0, 2, &stream, &turn)) {
        lti_track_write(&writer, 0, &turn, &copy);
        if (!lti_track_read(&checker, 0, 1, &copy, &again) ||
            again.message_count != turn.message_count ||
            lt_hash(0, &again.input, sizeof again.input) !=
                lt_hash(0, &turn.input, sizeof turn.input))
            abort();
    }
    lt_free(stream.bytes);
    lt_free(copy.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    lt_set_log(ignore, NULL);
    read_stream(bytes, size);

    lti_reader in = { bytes, 0, size, false };
    unsigned choice = (unsigned)lti_get(&in, 1);
    bool from_host = choice & 1, desyncs = choice & 2;
    rig *r = rig_create(1);
    machine *host = r->machines, *honest = rig_add(r, LT_MATCH_JOIN, (link_quality){ 0 });
    machine *other = rig_add(r, choice & 4 ? LT_MATCH_WATCH : LT_MATCH_JOIN, (link_quality){ 0 });
    host->desc.machines = choice & 4 ? 2 : 3;
    other->wrong_tick = desyncs ? 3 : 0;
    for (machine *m = host; m <= other; m++) {
        m->desc.ticks = 40;
        m->desc.desync_path = "no-such-folder/desync";
        m->fps = 30;
    }
    rig_run(r, (choice >> 3) * 0.02);
    for (int count = 0; count < 16 && in.at < size && !in.ran_out; count++) {
        size_t head = (size_t)lti_get(&in, 1), length = head / 2;
        length = length < size - in.at ? length : size - in.at;
        const machine *from = from_host ? host : other;
        from->desc.transport.send(from->end, from_host ? other->end->number : 0,
                                  lti_get_bytes(&in, length), length, true);
        rig_run(r, head % 2 ? 0.04 : 0);
    }
    rig_run(r, 2.5);
    if (status_of(honest).end == LT_MATCH_FINISHED && hash_of(honest) != hash_of(host))
        abort();
    if (status_of(honest).end == LT_MATCH_FAILED || status_of(host).end == LT_MATCH_FAILED)
        abort();
    rig_destroy(r);
    return 0;
}
