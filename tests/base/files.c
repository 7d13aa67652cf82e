#include "base/probes.h"

TEST(a_file_under_a_non_ascii_name_comes_back_with_a_zero_after_it)
{
    fresh_folder("files");
    assert_true(lt_file_write("files/vòng lặp.txt", "old and longer", 14));
    assert_true(lt_file_write("files/vòng lặp.txt", "new", 3));
    char *text = lt_file_read("files/vòng lặp.txt", 3, NULL);
    assert_string_equal(text, "new");
    lt_free(text);
    assert_int_equal(count_files("files"), 1);
    assert_true(lt_file_write("files/empty", NULL, 0));
    assert_file_holds("files/empty", "", 0);
}

TEST(an_error_names_the_path_and_the_cause)
{
    fresh_folder("files");
    assert_null(lt_file_read("files/absent", 100, NULL));
    assert_contains(lt_error(), "files/absent: No such file");
    assert_null(lt_file_read("files", 100, NULL));
    assert_contains(lt_error(), "files: Is a directory");
    assert_false(lt_file_write("files/absent/a", "", 0));
    assert_contains(lt_error(), "files/absent/a: No such file");
    assert_false(lt_file_write("files", "", 0));
    assert_contains(lt_error(), "files: Is a directory");
    assert_null(lt_file_open("", "rb"));
    assert_contains(lt_error(), "empty");
}

TEST(a_file_over_the_limit_is_refused_unread)
{
    fresh_folder("files");
    put_file("files/a", "12345", 5);
    const memory_probe *memory = watch_memory(0);
    assert_null(lt_file_read("files/a", 4, NULL));
    lt_set_allocator(NULL, NULL);
    assert_contains(lt_error(), "limit of 4 bytes");
    assert_int_equal(memory->calls, 0);
}

TEST(a_pipe_is_written_in_place_and_read_to_its_end)
{
    static char bytes[10000] = "more than one read's worth";
    int ends[2];
    char reader[32], writer[32];
    assert_int_equal(pipe(ends), 0);
    snprintf(reader, sizeof reader, "/dev/fd/%d", ends[0]);
    snprintf(writer, sizeof writer, "/dev/fd/%d", ends[1]);
    assert_true(lt_file_write(writer, bytes, sizeof bytes));
    close(ends[1]);
    assert_file_holds(reader, bytes, sizeof bytes);
    close(ends[0]);
}

TEST(replacing_keeps_a_link_and_the_permissions)
{
    fresh_folder("files");
    put_file("files/real", "old", 3);
    assert_int_equal(chmod("files/real", 0600), 0);
    assert_int_equal(symlink("real", "files/link"), 0);
    assert_true(lt_file_write("files/link", "new", 3));
    assert_file_holds("files/real", "new", 3);
    struct stat status;
    assert_true(lstat("files/link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("files/real", &status) == 0 && (status.st_mode & 0777) == 0600);
}

TEST(a_file_is_known_however_it_is_named_and_before_it_exists)
{
    fresh_folder("files");
    put_file("files/a", "1", 1);
    put_file("files/b", "1", 1);
    assert_int_equal(link("files/a", "files/hard"), 0);
    assert_int_equal(symlink("a", "files/soft"), 0);
    assert_int_equal(symlink("new", "files/ahead"), 0);
    assert_int_equal(symlink(".", "files/here"), 0);
    assert_true(lt_file_same("files/a", "./files/../files//a"));
    assert_true(lt_file_same("files/soft", "files/hard"));
    assert_true(lt_file_same("files/new", "files/here/new"));
    assert_true(lt_file_same("files/ahead", "files/new"));
    assert_true(lt_file_same("absent", "./absent"));
    assert_false(lt_file_same("files/a", "files/b"));
    assert_false(lt_file_same("files/new", "files/other"));
    assert_false(lt_file_same("files/new", "new"));
    assert_false(lt_file_same("/dev/null", "/dev/null"));
    assert_false(lt_file_same(NULL, NULL));
}

static bool write_and_read(void)
{
    void *bytes = lt_file_write("files/a", "abc", 3) ? lt_file_read("files/a", 3, NULL) : NULL;
    lt_free(bytes);
    return bytes != NULL;
}

TEST(files_survive_a_lack_of_memory)
{
    fresh_folder("files");
    starve(write_and_read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_under_a_non_ascii_name_comes_back_with_a_zero_after_it),
        cmocka_unit_test(an_error_names_the_path_and_the_cause),
        cmocka_unit_test(a_file_over_the_limit_is_refused_unread),
        cmocka_unit_test(a_pipe_is_written_in_place_and_read_to_its_end),
        cmocka_unit_test(replacing_keeps_a_link_and_the_permissions),
        cmocka_unit_test(a_file_is_known_however_it_is_named_and_before_it_exists),
        cmocka_unit_test(files_survive_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
