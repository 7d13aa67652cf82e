/* Files that the game reads by itself, and the folder that its assets are copied from. */
#include "assets/stage.h"

#include <sys/stat.h>

#define COPY "assets/watch-test"

static void look(stage *s)
{
    s->now_ns += SDL_NS_PER_SECOND;
    lti_assets_update(s->assets, FRAME_NS);
}

TEST(a_revision_counts_each_change_once_it_has_settled)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .reload = true });
    put_file("map", "a", 1);
    assert_int_equal(lt_assets_revision(s.assets, FOLDER "map"), 0);
    put_file("map", "ab", 2);
    look(&s);
    put_file("map", "abc", 3);
    look(&s);
    assert_int_equal(lt_assets_revision(s.assets, FOLDER "map"), 0);
    look(&s);
    assert_int_equal(lt_assets_revision(s.assets, FOLDER "map"), 1);

    const memory_probe *memory = watch_memory(0);
    look(&s);
    look(&s);
    assert_int_equal(lt_assets_revision(s.assets, FOLDER "map"), 1);
    lt_set_allocator(NULL, NULL);
    assert_int_equal(memory->calls, 0);

    remove("map");
    look(&s);
    look(&s);
    assert_int_equal(lt_assets_revision(s.assets, FOLDER "map"), 2);
    close_stage(&s);
}

TEST(a_revision_stays_zero_in_a_shipped_game)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ 0 });
    lt_assets_revision(s.assets, FOLDER "map");
    put_file("map", "a", 1);
    look(&s);
    look(&s);
    assert_int_equal(lt_assets_revision(s.assets, FOLDER "map"), 0);
    close_stage(&s);
}

static ino_t inode_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_ino;
}

static void expect_copy(stage *s, const char *name, uint32_t revision, const char *text)
{
    while (lt_assets_revision(s->assets, name) < revision) {
        look(s);
        SDL_Delay(10);
    }
    char *path = lt_asset_path(name), *copied = lt_file_read(path, 100, NULL);
    assert_string_equal(copied, text);
    lt_free(copied);
    lt_free(path);
}

TEST(a_file_saved_in_the_source_folder_replaces_its_copy_and_no_other)
{
    stage s;
    open_stage(&s, (lti_assets_desc){ .reload = true });
    char *source = lt_asset_path(FOLDER);
    assert_true(SDL_CreateDirectory("../assets"));
    fresh_folder("../" COPY);
    put_file("../" COPY ".source", source, strlen(source));
    put_file("one", "1", 1);
    put_file("two", "2", 1);
    put_file("../" COPY "/one", "1", 1);
    put_file("../" COPY "/two", "2", 1);
    ino_t one = inode_of("../" COPY "/one"), two = inode_of("../" COPY "/two");
    lt_assets_revision(s.assets, COPY "/one");
    lt_assets_revision(s.assets, COPY "/new/three");

    SDL_Delay(20); /* a file's time is coarser than the clock */
    assert_true(lt_file_write("one", "uno", 3));
    expect_copy(&s, COPY "/one", 1, "uno");
    assert_int_not_equal(inode_of("../" COPY "/one"), one); /* renamed over, not written into */
    assert_true(SDL_CreateDirectory("new"));
    assert_true(lt_file_write("new/three", "tres", 4));
    expect_copy(&s, COPY "/new/three", 1, "tres");
    assert_int_equal(inode_of("../" COPY "/two"), two);

    lt_free(source);
    close_stage(&s);
    remove_tree(COPY);
    remove(COPY ".source");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_revision_counts_each_change_once_it_has_settled),
        cmocka_unit_test(a_revision_stays_zero_in_a_shipped_game),
        cmocka_unit_test(a_file_saved_in_the_source_folder_replaces_its_copy_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
