/* Reads any bytes as a replay, and as bindings. Checksums would stop nearly every mutation at the
 * door, so the bytes are also decoded as ticks directly. */
#include "sim/format.h"
#include "sim/game.h"

#include <stdlib.h>

static void ignore(void *user, lt_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static void play_file(const uint8_t *bytes, size_t size)
{
    remove("fuzz-replay.ltr"); /* quicker than writing over it */
    FILE *file = fopen("fuzz-replay.ltr", "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
    lt_replay *replay = lt_replay_open("fuzz-replay.ltr");
    lt_sim_desc desc = digest_game();
    desc.replay = replay;
    desc.rewind_bytes = 1 << 14;
    lt_sim *sim = replay ? lt_sim_create(&desc) : NULL;
    while (sim && lt_sim_ticks(sim) < 130 && lt_sim_step(sim, NULL))
        continue;
    if (sim)
        lt_sim_seek(sim, lt_sim_ticks(sim) / 2);
    lt_sim_destroy(sim);
    lt_replay_close(replay);
}

static void decode_ticks(const uint8_t *bytes, size_t size)
{
    lti_reader in = { bytes, 0, size, false };
    lt_tick_input input = { 0 };
    lti_inbox inbox = { 0 };
    while (in.at < size && !in.ran_out) {
        int place = lti_tick_place(lti_peek(&in));
        if (place < 0)
            in.at++;
        else
            lti_read_tick(&in, place, &input, &inbox);
    }
    lt_free(inbox.data.bytes);
}

static void import_bindings(const uint8_t *bytes, size_t size)
{
    char *text = lt_alloc(size + 1, 1);
    lt_input *input = lt_input_create(NULL);
    lt_input_import_bindings(input, memcpy(text, bytes, size));
    lt_input_destroy(input);
    lt_free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    lt_set_log(ignore, NULL);
    play_file(bytes, size);
    decode_ticks(bytes, size);
    import_bindings(bytes, size);
    return 0;
}
