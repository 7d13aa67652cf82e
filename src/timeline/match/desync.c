#include "timeline/match/desync.h"

#include "sim/sim.h"
#include "timeline/shared.h"

#include <string.h>

#define PATIENCE_NS (10 * LTI_SECOND)

enum {
    BYTES_A_SECOND = 1 << 19, /* that a state is given time for: half a relay's usual rate */
    MAX_HASHES = 2 * LT_MAX_GUESSES,
    MAX_SWAPPED = 16 << 20, /* of a state; a larger one stays on its own machine */
    PIECE = 1 << 15
};

int64_t lti_check_interval(double ups)
{
    return lti_most(1, lti_least((int64_t)(ups / 6), 10));
}

static const lt_sim_desc *game_of(const lti_desync *desync)
{
    return &lt_timeline_sim(desync->timeline)->tick.desc;
}

void lti_desync_open(lti_desync *desync, lti_outlet *outlet, int peer, int64_t agreed,
                     int64_t ticks)
{
    int64_t first = ticks + 1;
    while (first > lti_most(agreed + 1, ticks + 1 - MAX_HASHES) &&
           lti_timeline_state_at(desync->timeline, first - 1))
        first--;
    desync->ticks = ticks;
    lti_buffer *out = lti_compose(outlet, LTI_DIVERGED);
    lti_put_count(out, (uint64_t)agreed);
    lti_put_count(out, (uint64_t)ticks);
    lti_put_count(out, (uint64_t)(ticks + 1 - first));
    for (; first <= ticks; first++)
        lti_put(out, lti_timeline_hash_at(desync->timeline, first), 8);
    lti_post(outlet, peer);
}

static void send_state(lti_desync *desync, lti_outlet *outlet, int peer)
{
    desync->named = true;
    const void *state = lti_timeline_state_at(desync->timeline, desync->ticks);
    lti_put_bytes(&desync->ours, state, state ? game_of(desync)->state_size : 0);
    size_t left = desync->ours.size <= MAX_SWAPPED ? desync->ours.size : 0;
    do {
        size_t size = left < PIECE ? left : PIECE;
        lti_buffer *out = lti_compose(outlet, LTI_STATE);
        lti_put_count(out, (uint64_t)desync->ticks);
        lti_put(out, desync->exact, 1);
        lti_put_count(out, left);
        lti_put_bytes(out, size > 0 ? desync->ours.bytes + desync->ours.size - left : NULL, size);
        lti_post(outlet, peer);
        left -= size;
    } while (left > 0);
}

static bool compare_hashes(lti_desync *desync, lti_reader *in)
{
    int64_t agreed = (int64_t)lti_get_count(in, LTI_MAX_MATCH_TICKS);
    int64_t last = (int64_t)lti_get_count(in, LTI_MAX_MATCH_TICKS);
    int64_t count = (int64_t)lti_get_count(in, MAX_HASHES);
    desync->ticks = last;
    for (int64_t ticks = last + 1 - count; ticks <= desync->ticks; ticks++) {
        uint64_t hash = lti_get(in, 8);
        if (!lti_timeline_state_at(desync->timeline, ticks))
            continue;
        if (hash == lti_timeline_hash_at(desync->timeline, ticks))
            agreed = ticks;
        else
            desync->ticks = ticks;
    }
    desync->exact = agreed == desync->ticks - 1;
    return !in->ran_out && desync->ticks > 0;
}

/* The bytes are only ever compared and written to a file. */
static bool take_piece(lti_desync *desync, lti_reader *in)
{
    int64_t ticks = (int64_t)lti_get_count(in, (uint64_t)desync->ticks);
    bool exact = lti_get_count(in, 1);
    size_t left = (size_t)lti_get_count(in, MAX_SWAPPED), size = in->size - in->at;
    size_t whole = desync->theirs.size + left;
    if (in->ran_out || ticks == 0 || size != (left < PIECE ? left : PIECE) ||
        (whole != 0 && whole != game_of(desync)->state_size))
        return false;
    lti_put_bytes(&desync->theirs, lti_get_bytes(in, size), size);
    desync->done = size == left;
    if (!desync->named) {
        desync->ticks = ticks;
        desync->exact = exact;
    }
    return true;
}

bool lti_desync_hear(lti_desync *desync, lti_outlet *outlet, int peer, int kind, lti_reader *in)
{
    bool expects_hashes = !desync->is_host && !desync->named;
    if (desync->done || kind != (expects_hashes ? LTI_DIVERGED : LTI_STATE) ||
        !(expects_hashes ? compare_hashes(desync, in) : take_piece(desync, in)))
        return false;
    if (!desync->named)
        send_state(desync, outlet, peer);
    return true;
}

int64_t lti_desync_patience_ns(const lti_desync *desync)
{
    size_t size = game_of(desync)->state_size;
    return PATIENCE_NS + (size <= MAX_SWAPPED ? (int64_t)size * LTI_SECOND / BYTES_A_SECOND : 0);
}

static void find_difference(const lti_desync *desync, const lti_buffer *host,
                            const lti_buffer *guest, char *text, size_t size)
{
    size_t state_size = game_of(desync)->state_size;
    if (host->size != state_size || guest->size != state_size)
        snprintf(text, size, "a place that is unknown, as one state was no longer kept");
    else if (state_size == 0 || memcmp(host->bytes, guest->bytes, state_size) == 0)
        snprintf(text, size, "the random generator, the scene stack or state outside the block");
    else
        lti_sim_explain(lt_timeline_sim(desync->timeline), host->bytes, guest->bytes, text, size);
}

static bool write_state(const char *start, const char *whose, const lti_buffer *state)
{
    char path[LTI_MAX_TEXT_SIZE + 32];
    snprintf(path, sizeof path, "%s-%s.state", start, whose);
    return state->size == 0 || lt_file_write(path, state->bytes, state->size);
}

void lti_desync_report(const lti_desync *desync)
{
    const lti_buffer *host = desync->is_host ? &desync->ours : &desync->theirs;
    const lti_buffer *guest = desync->is_host ? &desync->theirs : &desync->ours;
    char where[256], path[LTI_MAX_TEXT_SIZE + 32];
    find_difference(desync, host, guest, where, sizeof where);

    const char *start = desync->path;
    if (!start) {
        lt_fail("Only the first desync leaves files");
    } else {
        snprintf(path, sizeof path, "%s-%s.ltr", start, desync->is_host ? "host" : "guest");
        if (lti_timeline_save(desync->timeline, path) && write_state(start, "host", host) &&
            write_state(start, "guest", guest))
            lt_fail("The states and a recording are in %s-*", start);
        else
            lt_fail("The evidence could not be saved: %s", lt_error());
    }
    lt_fail("desync at %stick %lld: the host and a guest differ in %s. %s",
            desync->exact ? "" : "or before ", (long long)desync->ticks - 1, where, lt_error());
    lt_log(LT_LOG_ERROR, "%s", lt_error());
}

void lti_desync_close(lti_desync *desync)
{
    lt_free(desync->ours.bytes);
    lt_free(desync->theirs.bytes);
    *desync = (lti_desync){ 0 };
}
