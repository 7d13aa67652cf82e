/* Opens a replay and checks all of it, so that damage is reported before a tick is played. */
#include "sim/format.h"

#include <string.h>

#define MAX_FILE_SIZE ((size_t)1 << 30)

/* A walk through the blocks. Counts reach the replay only once their block has passed its check. */
typedef struct scan {
    lti_reader in;
    lti_cursor checked;
    lt_tick_input input;
    lti_inbox inbox;
    lt_replay_info info;
    bool ended;
} scan;

static void count_tick(scan *s)
{
    for (int player = 0; player < LT_MAX_PLAYERS; player++) {
        for (int action = 0; action < LT_MAX_ACTIONS; action++)
            s->info.presses[player] += s->input.actions[player][action].presses;
    }
    s->info.messages += (int64_t)s->inbox.count;
}

static bool passes_check(scan *s)
{
    size_t from = (size_t)s->checked.offset;
    s->checked.check = lti_check_forward(s->checked.check, s->in.bytes + from, s->in.at - from);
    s->checked.offset = s->in.at;
    return lti_get(&s->in, 4) == s->checked.check && !s->in.ran_out;
}

static bool scan_block(scan *s)
{
    int used = 0; /* how many of the block's ticks its input reaches over */
    for (int place; (place = lti_tick_place(lti_peek(&s->in))) >= used; used = place + 1) {
        if (!lti_read_tick(&s->in, place, &s->input, &s->inbox) || s->input.seconds != 0)
            return false;
        count_tick(s);
    }
    uint64_t op = lti_get(&s->in, 1);
    if (op != LTI_OP_HASH && op != LTI_OP_OPEN && op != LTI_OP_CLOSE)
        return false;
    int ticks = op == LTI_OP_HASH ? LTI_BLOCK_TICKS : (int)lti_get(&s->in, 1);
    uint64_t hash = op == LTI_OP_OPEN ? 0 : lti_get(&s->in, 8);
    if (!passes_check(s) || ticks < used || ticks > LTI_BLOCK_TICKS)
        return false;
    s->info.ticks += ticks;
    s->ended = op != LTI_OP_HASH;
    if (op == LTI_OP_CLOSE) {
        const uint8_t *seal = lti_get_bytes(&s->in, LTI_MAGIC_SIZE);
        if (seal && memcmp(seal, LTI_REPLAY_SEAL, LTI_MAGIC_SIZE) != 0)
            return false;
        s->info.closed = true;
        s->info.hash = hash;
    }
    return !s->ended || s->in.ran_out || s->in.at == s->in.size;
}

/* Running out of bytes in a sealed file means a damaged length, and not a file cut short. */
static bool is_sealed(const lti_reader *in)
{
    return memcmp(in->bytes + in->size - LTI_MAGIC_SIZE, LTI_REPLAY_SEAL, LTI_MAGIC_SIZE) == 0;
}

static bool scan_blocks(lt_replay *replay, lti_reader in)
{
    scan s = { .in = in, .checked = replay->first_tick, .info = replay->info };
    bool whole = true;
    replay->size = s.in.at;
    while (!s.ended && (whole = scan_block(&s))) {
        replay->info = s.info;
        replay->size = s.in.at;
    }
    lt_free(s.inbox.data.bytes);
    if (s.inbox.data.out_of_memory)
        return false;
    if (whole || (s.in.ran_out && !is_sealed(&s.in)))
        return true;
    return lt_fail("damaged after byte %zu, which is tick %lld", replay->size,
                   (long long)replay->info.ticks);
}

lt_replay *lt_replay_open(const char *path)
{
    lt_replay *replay = lt_alloc(1, sizeof *replay);
    lti_reader in = { 0 };
    if (!replay || !(replay->bytes = lt_file_read(path, MAX_FILE_SIZE, &in.size))) {
        lt_replay_close(replay);
        return NULL;
    }
    in.bytes = replay->bytes;
    if (!lti_read_header(&in, replay) || !scan_blocks(replay, in)) {
        lt_fail("%s: %s", path, lt_error());
        lt_replay_close(replay);
        return NULL;
    }
    if (!replay->info.closed)
        lt_log(
            LT_LOG_WARNING,
            "%s: the recording was never closed (a crash, a kill or a full disk); its first %lld "
            "ticks are whole",
            path, (long long)replay->info.ticks);
    return replay;
}

void lt_replay_close(lt_replay *replay)
{
    if (replay)
        lt_free(replay->bytes);
    lt_free(replay);
}

const lt_replay_info *lt_replay_describe(const lt_replay *replay)
{
    if (replay)
        return &replay->info;
    const char *none = "there is no replay, so check what lt_replay_open returns";
    if (!strstr(lt_error(), none))
        lt_fail("%s%s%s", none, *lt_error() ? ". The error before this: " : "", lt_error());
    return NULL;
}
