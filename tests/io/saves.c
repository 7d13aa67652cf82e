#include "base/probes.h"
#include "io/save.h"

#include <SDL3/SDL.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <utime.h>

#define FILE_PATH "saves/año/score.sav"

static lt_saves *open_saves(bool read_only)
{
    SDL_setenv_unsafe("LATIDO_SAVE_DIR", "saves/año", 1);
    lt_saves *saves = lti_saves_create("Studio", "Game", read_only);
    assert_non_null(saves);
    return saves;
}

/* A folder that holds "first" as version 1 of "score". */
static lt_saves *fresh_saves(void)
{
    fresh_folder("saves");
    lt_saves *saves = open_saves(false);
    assert_true(lt_saves_write(saves, "score", 1, "first", 5));
    return saves;
}

static void assert_score_is(lt_saves *saves, uint32_t version, const char *text)
{
    lt_save save = lt_saves_read(saves, "score");
    assert_int_equal(save.status, LT_SAVE_FOUND);
    assert_int_equal(save.version, version);
    assert_int_equal(save.size, strlen(text));
    assert_string_equal(save.bytes, text);
    lt_free(save.bytes);
}

TEST(a_save_comes_back_with_its_version_until_it_is_removed)
{
    lt_saves *saves = fresh_saves();
    assert_score_is(saves, 1, "first");
    assert_true(lt_saves_write(saves, "score", 2, NULL, 0));
    assert_score_is(saves, 2, "");
    assert_true(lt_saves_remove(saves, "score"));
    assert_int_equal(lt_saves_read(saves, "score").status, LT_SAVE_MISSING);
    assert_int_equal(count_files("saves/año"), 0);
    lti_saves_destroy(saves);
}

TEST(nothing_is_made_or_said_before_the_first_write)
{
    fresh_folder("saves");
    const log_probe *log = watch_log();
    lt_saves *saves = open_saves(false);
    assert_int_equal(lt_saves_read(saves, "score").status, LT_SAVE_MISSING);
    assert_true(lt_saves_remove(saves, "score"));
    assert_int_equal(count_files("saves"), 0);
    assert_int_equal(log->count, 0);
    lti_saves_destroy(saves);
}

TEST(read_into_keeps_the_defaults_unless_version_and_size_agree)
{
    lt_saves *saves = fresh_saves();
    char text[] = "-----";
    assert_false(lt_saves_read_into(saves, "other", 1, text, 5));
    assert_false(lt_saves_read_into(saves, "score", 1, text, 4));
    assert_false(lt_saves_read_into(saves, "score", 2, text, 5));
    assert_contains(lt_error(), "holds version 1 in 5 bytes");
    assert_string_equal(text, "-----");
    assert_true(lt_saves_read_into(saves, "score", 1, text, 5));
    assert_string_equal(text, "first");
    lti_saves_destroy(saves);
}

TEST(format_1_is_read_and_written_as_it_always_was)
{
    lt_saves *saves = fresh_saves();
    size_t size = 0;
    void *file = lt_file_read(FIXTURES "format-1.sav", 1000, &size);
    put_file(FILE_PATH, file, size);
    assert_score_is(saves, 7, "¡Récord: 1200!");
    assert_true(lt_saves_write(saves, "again", 7, "¡Récord: 1200!", 16));
    assert_file_holds("saves/año/again.sav", file, size);
    lt_free(file);
    lti_saves_destroy(saves);
}

TEST(every_changed_byte_and_every_cut_is_set_aside_under_a_fresh_name)
{
    lt_saves *saves = fresh_saves();
    size_t size = 0;
    uint8_t *file = lt_file_read(FILE_PATH, 1000, &size);
    const log_probe *log = watch_log();
    for (size_t i = 0; i < 2 * size; i++) {
        uint8_t flip = i < size ? 0x10 : 0;
        size_t at = i < size ? i : i - size, length = flip ? size : at;
        char kept[64];
        snprintf(kept, sizeof kept, FILE_PATH ".damaged-%zu", i + 1);
        file[at] ^= flip;
        put_file(FILE_PATH, file, length);
        assert_int_equal(lt_saves_read(saves, "score").status, LT_SAVE_DAMAGED);
        assert_int_equal(lt_saves_read(saves, "score").status, LT_SAVE_MISSING);
        assert_file_holds(kept, file, length);
        assert_int_equal(log->count, i + 1);
        assert_contains(log->last, kept);
        file[at] ^= flip;
    }
    lt_free(file);
    lti_saves_destroy(saves);
}

TEST(a_damaged_file_is_set_aside_also_by_a_write_or_a_removal)
{
    lt_saves *saves = fresh_saves();
    const log_probe *log = watch_log();
    put_file(FILE_PATH, "scribble", 8);
    assert_true(lt_saves_write(saves, "score", 1, "second", 6));
    assert_score_is(saves, 1, "second");
    assert_file_holds(FILE_PATH ".damaged-1", "scribble", 8);
    put_file(FILE_PATH, "doodle", 6);
    assert_true(lt_saves_remove(saves, "score"));
    assert_file_holds(FILE_PATH ".damaged-2", "doodle", 6);
    assert_int_equal(log->count, 2);
    assert_int_equal(log->level, LT_LOG_WARNING);
    lti_saves_destroy(saves);
}

TEST(what_a_later_release_wrote_is_left_alone)
{
    lt_saves *saves = fresh_saves();
    assert_false(lt_saves_write(saves, "score", 0, "older", 5));
    assert_contains(lt_error(), "holds version 1");
    assert_score_is(saves, 1, "first");

    uint8_t file[40] = "LTSAVE\r\n\2\0\0\0any layout";
    uint64_t checksum = lt_hash(0, file, 32);
    for (int i = 0; i < 8; i++)
        file[32 + i] = (uint8_t)(checksum >> 8 * i);
    put_file(FILE_PATH, file, sizeof file);
    assert_int_equal(lt_saves_read(saves, "score").status, LT_SAVE_UNREADABLE);
    assert_false(lt_saves_write(saves, "score", 9, "mine", 4));
    assert_contains(lt_error(), "newer format");
    assert_file_holds(FILE_PATH, file, sizeof file);
    lti_saves_destroy(saves);
}

TEST(read_only_saves_never_change_the_disk)
{
    lti_saves_destroy(fresh_saves());
    lt_saves *saves = open_saves(true);
    watch_log();
    put_file("saves/año/bad.sav", "scribble", 8);
    assert_true(lt_saves_write(saves, "score", 1, "second", 6));
    assert_true(lt_saves_write(saves, "new", 1, "second", 6));
    assert_true(lt_saves_remove(saves, "score"));
    assert_score_is(saves, 1, "first");
    assert_int_equal(lt_saves_read(saves, "bad").status, LT_SAVE_DAMAGED);
    assert_file_holds("saves/año/bad.sav", "scribble", 8);
    assert_int_equal(count_files("saves/año"), 2);
    lti_saves_destroy(saves);
}

TEST(a_full_disk_fails_the_write_and_leaves_the_old_file_whole)
{
    static const char large[100000];
    lt_saves *saves = fresh_saves();
    struct rlimit usual, tight;
    getrlimit(RLIMIT_FSIZE, &usual);
    tight = (struct rlimit){ 20, usual.rlim_max };
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &tight), 0);
    bool wrote_small = lt_saves_write(saves, "score", 1, large, 10); /* fails at the flush */
    bool wrote_large = lt_saves_write(saves, "score", 1, large, sizeof large);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(wrote_small || wrote_large);
    assert_contains(lt_error(), "score.sav: File too large");
    assert_score_is(saves, 1, "first");
    assert_int_equal(count_files("saves/año"), 1);
    lti_saves_destroy(saves);
}

/* Kills a process that saves over and over, as soon as it has a file half written. */
static void kill_a_writer(lt_saves *saves)
{
    static const char large[1 << 20];
    pid_t child = fork();
    assert_true(child >= 0);
    while (child == 0)
        if (!lt_saves_write(saves, "score", 1, large, sizeof large))
            _exit(1);
    char temporary[64];
    snprintf(temporary, sizeof temporary, FILE_PATH ".%d.tmp", (int)child);
    while (!exists(temporary))
        assert_int_equal(waitpid(child, NULL, WNOHANG), 0);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

TEST(a_kill_in_mid_write_leaves_a_whole_file)
{
    lt_saves *saves = fresh_saves();
    for (int kills = 0; count_files("saves/año") <= 3; kills++) { /* until three were caught */
        assert_true(kills < 1000);
        kill_a_writer(saves);
        lt_save save = lt_saves_read(saves, "score");
        assert_int_equal(save.status, LT_SAVE_FOUND);
        assert_true(save.size == 5 || save.size == 1 << 20);
        lt_free(save.bytes);
    }
    lti_saves_destroy(saves);
}

TEST(what_a_kill_left_long_ago_is_cleared_by_the_next_write)
{
    lt_saves *saves = fresh_saves();
    put_file(FILE_PATH ".1.tmp", "", 0);
    put_file(FILE_PATH ".2.tmp", "", 0);
    assert_int_equal(utime(FILE_PATH ".1.tmp", &(struct utimbuf){ 1000, 1000 }), 0);
    assert_true(lt_saves_write(saves, "score", 1, "second", 6));
    assert_false(exists(FILE_PATH ".1.tmp"));
    assert_true(exists(FILE_PATH ".2.tmp"));
    lti_saves_destroy(saves);
}

TEST(a_name_that_some_system_forbids_is_refused_on_all)
{
    lt_saves *saves = fresh_saves();
    char too_long[66] = { 0 };
    const char *bad[] = { NULL,
                          "",
                          "../up",
                          "a/b",
                          "a\\b",
                          "a:",
                          "a\n",
                          ".hid",
                          "Com1",
                          "nul.x",
                          memset(too_long, 'a', 65) };
    for (size_t i = 0; i < SDL_arraysize(bad); i++) {
        assert_false(lt_saves_write(saves, bad[i], 1, "", 0));
        assert_contains(lt_error(), "name");
    }
    const char *good[] = { "config", "Partida nº 1.b", "co", too_long + 1 };
    for (size_t i = 0; i < SDL_arraysize(good); i++)
        assert_true(lt_saves_write(saves, good[i], 1, "", 0));
    assert_false(lt_saves_write(saves, "score", 1, "", LT_MAX_SAVE_BYTES + 1));
    assert_contains(lt_error(), "limit");
    lti_saves_destroy(saves);
}

static void assert_folder_is(const char *organisation, const char *game, const char *expected)
{
    lt_saves *saves = lti_saves_create(organisation, game, false);
    assert_string_equal(lt_saves_folder(saves), expected);
    lti_saves_destroy(saves);
}

TEST(the_folder_is_the_one_that_sdl_would_choose)
{
    fresh_folder("saves");
    SDL_unsetenv_unsafe("LATIDO_SAVE_DIR");
    SDL_unsetenv_unsafe("XDG_DATA_HOME");
    SDL_setenv_unsafe("HOME", "saves", 1);
    for (int i = 0; i < 2; i++) {
        char *expected = SDL_GetPrefPath("Studio", "Velocità");
        assert_folder_is("Studio", "Velocità", expected);
        SDL_free(expected);
        SDL_setenv_unsafe("XDG_DATA_HOME", "saves/data/", 1);
    }
    assert_folder_is(NULL, "Pong: A/B?", "saves/data/Pong_ A_B_/");
    assert_folder_is("..", "..", "saves/data/__/__/");
    SDL_unsetenv_unsafe("XDG_DATA_HOME");
    SDL_unsetenv_unsafe("HOME");
    lt_saves *homeless = lti_saves_create(NULL, "Game", false);
    assert_false(lt_saves_write(homeless, "score", 1, "", 0));
    assert_contains(lt_error(), "LATIDO_SAVE_DIR");
    lti_saves_destroy(homeless);
}

static bool write_again(void)
{
    lt_saves *saves = lti_saves_create(NULL, "Game", false);
    bool ok = saves && lt_saves_write(saves, "score", 1, "first", 5);
    lti_saves_destroy(saves);
    return ok;
}

TEST(a_lack_of_memory_is_not_taken_for_damage)
{
    lti_saves_destroy(fresh_saves());
    starve(write_again);
    assert_int_equal(count_files("saves/año"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_comes_back_with_its_version_until_it_is_removed),
        cmocka_unit_test(nothing_is_made_or_said_before_the_first_write),
        cmocka_unit_test(read_into_keeps_the_defaults_unless_version_and_size_agree),
        cmocka_unit_test(format_1_is_read_and_written_as_it_always_was),
        cmocka_unit_test(every_changed_byte_and_every_cut_is_set_aside_under_a_fresh_name),
        cmocka_unit_test(a_damaged_file_is_set_aside_also_by_a_write_or_a_removal),
        cmocka_unit_test(what_a_later_release_wrote_is_left_alone),
        cmocka_unit_test(read_only_saves_never_change_the_disk),
        cmocka_unit_test(a_full_disk_fails_the_write_and_leaves_the_old_file_whole),
        cmocka_unit_test(a_kill_in_mid_write_leaves_a_whole_file),
        cmocka_unit_test(what_a_kill_left_long_ago_is_cleared_by_the_next_write),
        cmocka_unit_test(a_name_that_some_system_forbids_is_refused_on_all),
        cmocka_unit_test(the_folder_is_the_one_that_sdl_would_choose),
        cmocka_unit_test(a_lack_of_memory_is_not_taken_for_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
