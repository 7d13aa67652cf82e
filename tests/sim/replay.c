#include "sim/playing.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define PATH "replay-test.ltr"

static const lt_start_option options[] = { { "lives", 3, NULL }, { "level", 0, "Velocità.tmx" } };

static lt_sim_desc recorded_game(void)
{
    lt_sim_desc desc = digest_game();
    desc.ups = 59.94;
    desc.seed = UINT64_MAX - 1;
    desc.options = options;
    desc.option_count = 2;
    desc.record_path = PATH;
    return desc;
}

static uint64_t record(lt_sim_desc desc, int ticks, uint64_t *hashes)
{
    lt_sim *sim = create(desc);
    play(sim, ticks, 1, hashes);
    uint64_t hash = lt_sim_hash(sim);
    lt_sim_destroy(sim);
    return hash;
}

TEST(a_replay_gives_the_same_state_from_the_file_alone_whatever_is_pressed_meanwhile)
{
    const int lengths[] = { 0, 1, 59, 60, 61, 120, 5000 };
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        uint64_t hash = record(recorded_game(), lengths[i], NULL);
        ending end = replay_to_the_end(digest_game(), PATH);
        assert_true(end.ok);
        assert_int_equal(end.ticks, lengths[i]);
        assert_int_equal(end.hash, hash);
    }
}

TEST(format_1_still_opens_whole)
{
    lt_replay *replay = lt_replay_open(FIXTURES "/format-1.ltr");
    assert_non_null(replay);
    const lt_replay_info *info = lt_replay_describe(replay);
    assert_true(info->format == 1 && info->closed && info->ticks == 500 && info->ups == 59.94);
    assert_string_equal(info->options[1].text, "Velocità.tmx");
    assert_true(info->messages > 0 && info->presses[3] > 0);
    lt_replay_close(replay);
    ending end = replay_to_the_end(digest_game(), FIXTURES "/format-1.ltr");
    assert_true(end.ok);
    assert_int_equal(end.hash, 0x1198bc75ecff3b38);
}

TEST(an_hour_at_ten_key_edges_a_second_takes_under_200_kb)
{
    lt_sim *sim = create(
        (lt_sim_desc){ .state_size = sizeof(digest), .update = digest_start, .record_path = PATH });
    lt_input *input = lt_input_create(NULL);
    for (int tick = 0; tick < 216000; tick++) {
        if (tick % 6 == 0) /* Space drives one action, and so makes one edge */
            lt_input_push(input, &(lt_event){ .control = LT_KEY_SPACE,
                                              .value = tick % 12 == 0 ? 1.0f : 0.0f });
        lt_tick_input taken = lt_input_take(input, 0);
        assert_true(lt_sim_step(sim, &taken));
    }
    lt_input_destroy(input);
    lt_sim_destroy(sim);
    size_t size = 0;
    lt_free(lt_file_read(PATH, 200000, &size));
    assert_near(size, 118900, 100);
}

static int64_t fatal_tick;

static void die_in_update(void *state, lt_tick *tick)
{
    if (lt_tick_number(tick) == fatal_tick)
        raise(SIGKILL);
    digest_update(state, tick);
}

static int wait_for(pid_t child)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(after_a_kill_inside_update_the_replay_includes_the_fatal_tick)
{
    uint64_t hashes[202];
    record(recorded_game(), 201, hashes);
    const int64_t ticks[] = { 0, 59, 60, 137, 200 };
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; i++) {
        fatal_tick = ticks[i];
        pid_t child = fork();
        if (child == 0) {
            lt_sim_desc desc = recorded_game();
            desc.update = die_in_update;
            record(desc, 300, NULL);
            _exit(0);
        }
        assert_true(WIFSIGNALED(wait_for(child)));
        const log_probe *log = watch_log();
        ending end = replay_to_the_end(digest_game(), PATH);
        assert_contains(log->last, "never closed");
        assert_true(end.ok);
        assert_int_equal(end.ticks, fatal_tick + 1);
        assert_int_equal(end.hash, hashes[fatal_tick + 1]);
    }
}

TEST(a_full_disk_ends_the_recording_and_not_the_game)
{
    static uint64_t hashes[2001];
    record(recorded_game(), 2000, hashes);
    for (rlim_t room = 1000; room < 1040; room++) {
        pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){ room, room });
            const log_probe *log = watch_log();
            bool played_on = record(recorded_game(), 2000, NULL) == hashes[2000];
            _exit(!(played_on && log->count == 1 && strstr(log->last, "the game goes on")));
        }
        assert_int_equal(wait_for(child), 0);
        watch_log();
        ending end = replay_to_the_end(digest_game(), PATH);
        assert_true(end.ok && end.ticks >= 120 && end.ticks < 2000);
        assert_int_equal(end.hash, hashes[end.ticks]);
    }
}

TEST(any_damaged_byte_is_reported_before_a_tick_is_played)
{
    record(recorded_game(), 200, NULL);
    size_t size = 0;
    uint8_t *bytes = lt_file_read(PATH, 1 << 20, &size);
    assert_non_null(bytes);
    for (size_t at = 0; at < size; at++) {
        for (int flip = 1; flip < 256; flip += 127) {
            bytes[at] ^= (uint8_t)flip;
            put_file(PATH, bytes, size);
            assert_null(lt_replay_open(PATH));
            assert_contains(lt_error(), "damaged");
            bytes[at] ^= (uint8_t)flip;
        }
    }
    lt_free(bytes);
}

TEST(a_file_cut_anywhere_replays_as_far_as_it_is_whole)
{
    uint64_t hashes[201];
    record(recorded_game(), 200, hashes);
    size_t size = 0;
    uint8_t *bytes = lt_file_read(PATH, 1 << 20, &size);
    assert_non_null(bytes);
    watch_log();
    int64_t longest = -1;
    for (size_t cut = 0; cut < size; cut++) {
        put_file(PATH, bytes, cut);
        ending end = replay_to_the_end(digest_game(), PATH);
        assert_true(end.ok ? end.ticks >= longest && end.hash == hashes[end.ticks] : longest < 0);
        longest = end.ok ? end.ticks : -1;
    }
    assert_int_equal(longest, 200);
    lt_free(bytes);
}

static void change_at_tick_130(void *state, lt_tick *tick)
{
    digest_update(state, tick);
    ((digest *)state)->presses += lt_tick_number(tick) == 130;
}

TEST(a_desync_is_placed_within_sixty_ticks_also_in_the_last_second)
{
    lt_sim_desc changed = digest_game();
    changed.update = change_at_tick_130;
    record(recorded_game(), 500, NULL);
    assert_false(replay_to_the_end(changed, PATH).ok);
    assert_contains(lt_error(), "desync between ticks 120 and 179");
    record(recorded_game(), 140, NULL);
    assert_false(replay_to_the_end(changed, PATH).ok);
    assert_contains(lt_error(), "desync between ticks 120 and 139");
    changed.start = NULL;
    assert_false(replay_to_the_end(changed, PATH).ok);
    assert_contains(lt_error(), "desync at tick 0");
}

TEST(a_file_that_does_not_belong_says_why)
{
    record(recorded_game(), 10, NULL);
    lt_sim_desc other = digest_game();
    other.version = "2";
    const log_probe *log = watch_log();
    assert_true(replay_to_the_end(other, PATH).ok);
    assert_contains(log->last, "version \"1\"");
    other.level_hash = 5;
    assert_false(replay_to_the_end(other, PATH).ok);
    assert_contains(lt_error(), "other level data");
    other.name = "Tetris";
    assert_false(replay_to_the_end(other, PATH).ok);
    assert_contains(lt_error(), "another game: \"Digest\"");

    put_file(PATH, "LTREPLAY\3\0\0\0....", 16);
    assert_null(lt_replay_open(PATH));
    assert_contains(lt_error(), PATH ": in a newer format (3)");
    put_file(PATH, "frame,ms\n", 9);
    assert_null(lt_replay_open(PATH));
    assert_contains(lt_error(), "not a Latido replay");
    assert_int_equal(truncate(PATH, ((off_t)1 << 30) + 1), 0);
    assert_null(lt_replay_open(PATH));
    assert_contains(lt_error(), "limit");
    unlink(PATH);
}

TEST(a_variable_step_cannot_be_recorded_and_nor_can_a_missing_folder)
{
    lt_sim_desc desc = recorded_game();
    lt_sim *sim = create(desc);
    assert_false(lt_sim_step(sim, &(lt_tick_input){ .seconds = 0.01f }));
    assert_contains(lt_error(), "variable-step");
    lt_sim_destroy(sim);
    desc.record_path = "no/such/folder.ltr";
    assert_null(lt_sim_create(&desc));
    assert_contains(lt_error(), "no/such/folder.ltr");
}

static bool record_and_replay(void)
{
    lt_sim_desc desc = recorded_game();
    desc.rewind_bytes = 1 << 20;
    desc.check_sync = true;
    lt_sim *sim = lt_sim_create(&desc);
    bool ok =
        sim && lt_sim_send(sim, &(lt_message){ 1, 2, "data", 4, 0 }) && lt_sim_step(sim, NULL);
    lt_sim_destroy(sim);
    return ok && replay_to_the_end(desc, PATH).ok;
}

TEST(lack_of_memory_is_a_failure_and_leaks_nothing)
{
    starve(record_and_replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_replay_gives_the_same_state_from_the_file_alone_whatever_is_pressed_meanwhile),
        cmocka_unit_test(format_1_still_opens_whole),
        cmocka_unit_test(an_hour_at_ten_key_edges_a_second_takes_under_200_kb),
        cmocka_unit_test(after_a_kill_inside_update_the_replay_includes_the_fatal_tick),
        cmocka_unit_test(a_full_disk_ends_the_recording_and_not_the_game),
        cmocka_unit_test(any_damaged_byte_is_reported_before_a_tick_is_played),
        cmocka_unit_test(a_file_cut_anywhere_replays_as_far_as_it_is_whole),
        cmocka_unit_test(a_desync_is_placed_within_sixty_ticks_also_in_the_last_second),
        cmocka_unit_test(a_file_that_does_not_belong_says_why),
        cmocka_unit_test(a_variable_step_cannot_be_recorded_and_nor_can_a_missing_folder),
        cmocka_unit_test(lack_of_memory_is_a_failure_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
