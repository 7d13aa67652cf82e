/* Exports that Aseprite 1.2 and 1.3 made: the examples of josh-perry/peachy. */
#include "support/test.h"

#include <latido/aseprite.h>

static const char *data_folder;

/* Also checks that its picture is found, and holds all its frames. */
static lt_flipbook *load(const char *name, int frame_count)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/aseprite/%s.json", data_folder, name);
    lt_flipbook *book = lt_aseprite_load(path);
    assert_non_null(book);
    assert_int_equal(book->frame_count, frame_count);
    int width = 0, height = 0;
    lt_free(lt_pixels_read(book->image_path, &width, &height));
    lt_rect last = book->frames[frame_count - 1].source;
    assert_true(last.x + last.width == (float)width && last.y + last.height == (float)height);
    return book;
}

TEST(a_hash_keeps_its_frames_in_order)
{
    lt_flipbook *book = load("man", 12);
    assert_int_equal(lt_flipbook_frame_at(book, "WalkLeft", 5, 60), 10);
    assert_int_equal(lt_flipbook_frame_at(book, "WalkLeft", 6, 60), 11);
    assert_near(book->frames[10].source.x, 160, 0);
    lt_aseprite_destroy(book);
}

TEST(tags_play_in_their_directions)
{
    lt_flipbook *book = load("countAndColours", 19);
    const struct {
        const char *tag;
        int frames[7];
    } plays[] = { { "Numbers", { 0, 1, 2, 3, 0, 1, 2 } },
                  { "NumbersDown", { 14, 13, 12, 11, 14, 13, 12 } },
                  { "PingPong", { 15, 16, 17, 18, 17, 16, 15 } } };
    for (int i = 0; i < 3; i++) {
        for (int step = 0, ms = 0; step < 7; step++) {
            assert_int_equal(lt_flipbook_frame_at(book, plays[i].tag, ms, 1000),
                             plays[i].frames[step]);
            ms += book->frames[plays[i].frames[step]].duration_ms;
        }
    }
    lt_aseprite_destroy(book);
}

TEST(pictures_that_are_named_by_other_folders_are_found)
{
    lt_aseprite_destroy(load("sound", 16));
    lt_aseprite_destroy(load("spinner", 9));
}

TEST(slices_have_their_bounds_and_data)
{
    lt_flipbook *book = load("faces", 1);
    const lt_flipbook_key *heart = lt_flipbook_slice_at(book, "Heart", 0);
    assert_non_null(heart);
    assert_true(heart->bounds.x == 256 && heart->bounds.width == 32 && !heart->has_pivot);
    assert_string_equal(book->slices[3].data, "<3");
    lt_aseprite_destroy(book);
}

int main(void)
{
    data_folder = getenv("LATIDO_TEST_DATA");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hash_keeps_its_frames_in_order),
        cmocka_unit_test(tags_play_in_their_directions),
        cmocka_unit_test(pictures_that_are_named_by_other_folders_are_found),
        cmocka_unit_test(slices_have_their_bounds_and_data),
    };
    return data_folder && *data_folder ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
