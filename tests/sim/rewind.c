#include "sim/playing.h"

#define PATH "rewind-test.ltr"

static uint64_t hashes[20000];

static lt_sim_desc rewindable(const char *record_path)
{
    lt_sim_desc desc = digest_game();
    desc.rewind_bytes = 1 << 20;
    desc.record_path = record_path;
    return desc;
}

static void assert_seeks(lt_sim *sim, int64_t ticks)
{
    assert_true(lt_sim_seek(sim, ticks));
    assert_int_equal(lt_sim_ticks(sim), ticks);
    assert_int_equal(lt_sim_hash(sim), hashes[ticks]);
    assert_int_equal(count_cues(sim), 0);
}

static void seek_at_random(lt_sim *sim, lt_random *random)
{
    assert_seeks(sim,
                 lt_random_int(random, (int32_t)lt_sim_earliest(sim), (int32_t)lt_sim_latest(sim)));
}

TEST(every_tick_of_the_last_minute_can_be_reached_in_any_order)
{
    const log_probe *log = watch_log();
    lt_sim *sim = create(rewindable(NULL));
    play(sim, 19000, 1, hashes);
    assert_near(19000 - lt_sim_earliest(sim), 3615, 15);
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < 300; i++)
        seek_at_random(sim, &random);
    assert_seeks(sim, lt_sim_earliest(sim));
    assert_false(lt_sim_seek(sim, lt_sim_earliest(sim) - 1));
    assert_false(lt_sim_seek(sim, 19001));
    assert_seeks(sim, 19000);
    assert_int_equal(log->count, 0);
    lt_sim_destroy(sim);
}

TEST(history_keeps_to_its_budget_and_a_steady_tick_allocates_nothing)
{
    lt_sim_desc desc = rewindable(NULL);
    desc.state_size = 100000;
    const memory_probe *memory = watch_memory(0);
    lt_sim *sim = create(desc);
    play(sim, 500, 1, NULL);
    long calls = memory->calls;
    play(sim, 2500, 1, NULL);
    assert_int_equal(memory->calls, calls);
    assert_true(memory->largest <= desc.rewind_bytes);
    assert_int_equal(lt_sim_earliest(sim), 3000 - 9 * 30);
    lt_sim_destroy(sim);
    lt_set_allocator(NULL, NULL);
}

TEST(play_goes_on_from_the_past_and_the_recording_follows)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        lt_random random = lt_random_seed(seed);
        lt_sim *sim = create(rewindable(PATH));
        for (int round = 0; round < 20; round++) {
            play(sim, lt_random_int(&random, 1, 200), seed + 100 * (uint64_t)round, hashes);
            assert_int_equal(count_cues(sim), 1);
            assert_int_equal(lt_sim_latest(sim), lt_sim_ticks(sim));
            seek_at_random(sim, &random);
        }
        int64_t latest = lt_sim_latest(sim); /* looking back and quitting loses nothing */
        lt_sim_destroy(sim);
        ending end = replay_to_the_end(digest_game(), PATH);
        assert_true(end.ok);
        assert_int_equal(end.ticks, latest);
        assert_int_equal(end.hash, hashes[latest]);
    }
}

TEST(a_replay_can_be_rewound_and_gives_each_cue_once)
{
    lt_sim *sim = create(rewindable(PATH));
    play(sim, 300, 1, hashes);
    lt_sim_destroy(sim);
    lt_sim_desc desc = rewindable(NULL);
    lt_replay *replay = lt_replay_open(PATH);
    desc.replay = replay;
    sim = create(desc);
    size_t cues = 0;
    for (int i = 0; i < 400; i++) {
        if (i == 200)
            assert_seeks(sim, 100);
        assert_true(lt_sim_step(sim, NULL));
        size_t count = 0;
        assert_true(lt_sim_cues(sim, &count)->replayed);
        cues += count;
    }
    assert_int_equal(cues, 300);
    assert_false(lt_sim_step(sim, NULL));
    assert_seeks(sim, 7);
    assert_seeks(sim, 300);
    lt_sim_destroy(sim);
    lt_replay_close(replay);
}

TEST(a_restep_gives_the_state_and_recording_of_a_step_but_none_of_its_cues)
{
    const lt_tick_input press = { .actions = { { { 0, 0, 1, 1 } } } };
    lt_sim *knew = create(digest_game()), *guessed = create(rewindable(PATH));
    size_t size = lt_sim_snapshot_size(guessed);
    void *snapshot = lt_alloc(size, 1);
    for (int round = 0; round < 30; round++) {
        assert_true(lt_sim_snapshot(guessed, snapshot, size));
        for (int i = 0; i < 7; i++)
            assert_true(lt_sim_step(guessed, NULL) && lt_sim_step(knew, i == 2 ? &press : NULL));
        assert_true(lt_sim_restore(guessed, snapshot, size));
        for (int i = 0; i < 7; i++)
            assert_true(lt_sim_restep(guessed, i == 2 ? &press : NULL) && count_cues(guessed) == 0);
        assert_int_equal(lt_sim_hash(guessed), lt_sim_hash(knew));
    }
    lt_sim_destroy(guessed);
    assert_int_equal(replay_to_the_end(digest_game(), PATH).hash, lt_sim_hash(knew));
    lt_sim_destroy(knew);
    lt_free(snapshot);
}

TEST(a_snapshot_from_an_abandoned_future_ends_the_recording_whole)
{
    lt_sim *sim = create(rewindable(PATH));
    size_t size = lt_sim_snapshot_size(sim);
    uint8_t *snapshot = lt_alloc(size, 1);
    play(sim, 100, 1, hashes);
    lt_sim_snapshot(sim, snapshot, size);
    uint64_t abandoned = lt_sim_hash(sim);
    assert_seeks(sim, 50);
    play(sim, 150, 2, hashes);

    const log_probe *log = watch_log();
    assert_true(lt_sim_restore(sim, snapshot, size));
    assert_contains(log->last, "the recording ends");
    assert_int_equal(lt_sim_hash(sim), abandoned);
    assert_int_equal(replay_to_the_end(digest_game(), PATH).hash, hashes[200]);
    play(sim, 200, 3, hashes);
    assert_seeks(sim, 125);

    assert_false(lt_sim_restore(sim, snapshot, size - 1));
    snapshot[0] ^= 1;
    assert_false(lt_sim_restore(sim, snapshot, size));
    lt_sim_destroy(sim);
    lt_free(snapshot);
}

TEST(variable_steps_are_rewound_with_their_lengths)
{
    lt_sim *sim = create(rewindable(NULL));
    for (int i = 1; i <= 50; i++) {
        assert_true(lt_sim_step(sim, &(lt_tick_input){ .seconds = (float)i / 5000 }));
        hashes[i] = lt_sim_hash(sim);
    }
    assert_seeks(sim, 44);
    lt_sim_destroy(sim);
}

static void count_outside(void *state, lt_tick *tick)
{
    (void)state;
    *(uint64_t *)lt_tick_user(tick) += lt_random_bits(lt_tick_random(tick));
}

static uint64_t hash_outside(const void *state, void *user)
{
    (void)state;
    return *(uint64_t *)user;
}

static void save_outside(const void *state, void *user, void *saved)
{
    (void)state;
    memcpy(saved, user, sizeof(uint64_t));
}

static void restore_outside(void *state, void *user, const void *saved)
{
    (void)state;
    memcpy(user, saved, sizeof(uint64_t));
}

TEST(state_outside_the_block_rewinds_through_its_hooks_or_goes_without)
{
    uint64_t outside = 0;
    lt_sim_desc desc = { .update = count_outside,
                         .user = &outside,
                         .rewind_bytes = 1 << 20,
                         .check_sync = true,
                         .state_hooks = { true, hash_outside, sizeof outside, save_outside,
                                          restore_outside } };
    lt_sim *sim = create(desc);
    play(sim, 100, 1, hashes);
    assert_seeks(sim, 42);
    lt_sim_destroy(sim);

    desc.state_hooks = (lt_state_hooks){ .external = true };
    assert_null(lt_sim_create(&desc));
    desc.check_sync = false;
    sim = create(desc);
    play(sim, 100, 1, hashes);
    assert_false(lt_sim_seek(sim, 42));
    assert_contains(lt_error(), "save and restore");
    lt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_of_the_last_minute_can_be_reached_in_any_order),
        cmocka_unit_test(history_keeps_to_its_budget_and_a_steady_tick_allocates_nothing),
        cmocka_unit_test(play_goes_on_from_the_past_and_the_recording_follows),
        cmocka_unit_test(a_replay_can_be_rewound_and_gives_each_cue_once),
        cmocka_unit_test(a_restep_gives_the_state_and_recording_of_a_step_but_none_of_its_cues),
        cmocka_unit_test(a_snapshot_from_an_abandoned_future_ends_the_recording_whole),
        cmocka_unit_test(variable_steps_are_rewound_with_their_lengths),
        cmocka_unit_test(state_outside_the_block_rewinds_through_its_hooks_or_goes_without),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
