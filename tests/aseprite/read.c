/* Exports of our own, good and bad. */
#include "base/probes.h"

#include <latido/aseprite.h>
#include <latido/io.h>

#define KNIGHT_HASH UINT64_C(0x86040f0fc5cb07cc)
#define FRAME(x, ms) "{'frame':{'x':" #x ",'y':0,'w':8,'h':8},'duration':" #ms "}"
#define SHEET(meta) "{'frames':[" FRAME(0, 100) "," FRAME(8, 200) "],'meta':{" meta "}}"
#define TAG(members) SHEET("'frameTags':[{'name':'run'," members "}]")

static void assert_rect(lt_rect rect, lt_rect expected)
{
    assert_true(rect.x == expected.x && rect.y == expected.y);
    assert_true(rect.width == expected.width && rect.height == expected.height);
}

/* Single quotes stand for double ones. */
static lt_flipbook *load_text(const char *text)
{
    char json[1024];
    size_t size = (size_t)snprintf(json, sizeof json, "%s", text);
    for (char *at = strchr(json, '\''); at; at = strchr(at, '\''))
        *at = '"';
    put_file("sheet.json", json, size);
    return lt_aseprite_load("sheet.json");
}

static uint64_t hash_of(lt_flipbook *book)
{
    if (!book)
        print_error("%s\n", lt_error());
    assert_non_null(book);
    uint64_t hash = book->hash;
    lt_aseprite_destroy(book);
    return hash;
}

TEST(frames_tags_and_slices_are_read)
{
    lt_flipbook *book = lt_aseprite_load(KNIGHT);
    assert_non_null(book);
    assert_true(book->frame_count == 3 && book->tag_count == 2 && book->slice_count == 1);
    const lt_flipbook_frame *trimmed = &book->frames[1];
    assert_rect(trimmed->source, (lt_rect){ 16, 0, 10, 20 });
    assert_true(trimmed->offset.x == 5 && trimmed->offset.y == 4 && trimmed->size.x == 16);
    assert_rect(book->frames[2].source, (lt_rect){ 27, 1, 10, 20 }); /* less its inner padding */

    const lt_flipbook_tag *tag = &book->tags[1];
    assert_string_equal(tag->name, "golpe \"rápido\"");
    assert_string_equal(tag->data, "hurts");
    assert_true(tag->reverse && tag->ping_pong && tag->repeat == 3);
    assert_int_equal(lt_flipbook_ticks(book, tag->name, 1000), 300 + 50 + 300 + 50);

    const lt_flipbook_key *blade = lt_flipbook_slice_at(book, "blade", 1);
    assert_non_null(blade);
    assert_rect(blade->bounds, (lt_rect){ 10, 5, 6, 4 });
    assert_rect(blade->center, (lt_rect){ 11, 6, 4, 2 });
    assert_true(blade->has_pivot && blade->pivot.x == 11 && blade->pivot.y == 7);
    assert_null(lt_flipbook_slice_at(book, "blade", 0));
    assert_null(lt_flipbook_slice_at(book, "blade", 2));
    assert_int_equal(hash_of(book), KNIGHT_HASH);
}

TEST(the_hash_follows_the_timing_and_not_the_form_or_the_packing)
{
    uint64_t hash = hash_of(load_text(SHEET("")));
    assert_int_equal(
        hash_of(load_text("{'frames':{'b':" FRAME(40, 100) ",'a':" FRAME(0, 200) "}}")), hash);
    assert_int_not_equal(hash_of(load_text("{'frames':[" FRAME(0, 100) "," FRAME(8, 201) "]}")),
                         hash);
    assert_int_not_equal(hash_of(load_text(TAG("'from':0,'to':1"))), hash);
}

TEST(a_file_reads_the_same_however_it_was_saved)
{
    size_t size = 0;
    char *text = lt_file_read(KNIGHT, 4096, &size), saved[3 * 4096] = "\xEF\xBB\xBF";
    assert_non_null(text);
    size_t used = 3;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n')
            saved[used++] = '\r';
        saved[used++] = text[i];
    }
    put_file("sheet.json", saved, used);
    assert_int_equal(hash_of(lt_aseprite_load("sheet.json")), KNIGHT_HASH);

    saved[0] = '\xFF'; /* UTF-16, as PowerShell redirects it */
    saved[1] = '\xFE';
    used = 2;
    for (const char *at = text; *at; used += 2) {
        saved[used] = (char)lt_utf8_next(&at);
        saved[used + 1] = 0;
    }
    put_file("sheet.json", saved, used);
    assert_int_equal(hash_of(lt_aseprite_load("sheet.json")), KNIGHT_HASH);
    lt_free(text);
}

TEST(frames_of_a_hash_that_has_been_reordered_keep_their_numbers)
{
    lt_flipbook *book = load_text("{'frames':{'a2 10.ase':" FRAME(0, 10) ",'a2 11.ase':" FRAME(
        0, 11) ",'a2 9.ase':" FRAME(0, 9) "}}");
    assert_non_null(book);
    for (int i = 0; i < 3; i++)
        assert_int_equal(book->frames[i].duration_ms, 9 + i);
    lt_aseprite_destroy(book);
}

TEST(the_picture_is_found_where_it_is_said_to_be_or_else_beside_the_data)
{
    fresh_folder("art");
    put_file("art/a.png", "", 0);
    const char *cases[][2] = { { SHEET("'image':'art/a.png'"), "elsewhere/art/a.png" },
                               { SHEET("'image':'art\\\\a.png'"), "elsewhere/art/a.png" },
                               { SHEET("'image':'gone/a.png'"), "elsewhere/a.png" },
                               { SHEET("'image':'G:\\\\art\\\\a.png'"), "elsewhere/a.png" },
                               { SHEET(""), "elsewhere/sheet.png" } };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lt_flipbook *book = load_text(cases[i][0]);
        assert_non_null(book);
        assert_contains(book->image_path, cases[i][1]);
        lt_aseprite_destroy(book);
    }
}

/* The test is started in another folder than its own. */
TEST(a_sheet_is_found_beside_the_executable_unless_the_working_folder_has_one)
{
    size_t size = 0;
    char *text = lt_file_read(KNIGHT, 1 << 20, &size), *path = lt_asset_path("sheet.json");
    assert_true(text && path);
    put_file(path, text, size);
    remove("sheet.json");
    lt_flipbook *book = lt_aseprite_load("sheet.json");
    assert_non_null(book);
    char *picture = lt_asset_path("knight.png");
    assert_string_equal(book->image_path, picture);
    assert_int_equal(hash_of(book), KNIGHT_HASH);
    assert_int_not_equal(hash_of(load_text(SHEET(""))), KNIGHT_HASH);
    assert_file_holds(path, text, size);
    lt_free(picture);
    lt_free(path);
    lt_free(text);
}

TEST(a_sheet_that_did_not_load_has_no_frames_and_keeps_the_cause)
{
    lt_flipbook *book = lt_aseprite_load("typo.json");
    assert_int_equal(lt_flipbook_frame_at(book, "run", 0, 60), -1);
    assert_int_equal(lt_flipbook_ticks(book, "run", 60), 0);
    assert_null(lt_flipbook_slice_at(book, "hit", 0));
    assert_false(lt_aseprite_refresh(book, NULL));
    assert_contains(lt_error(), "typo.json");
}

TEST(a_bad_file_gets_a_message_that_names_the_cause)
{
    const char *cases[][2] = {
        { "", "the file is empty" },
        { "{'frames':\n[", "line 2: the JSON is cut short" },
        { "{'frames':[{},\n{'filen", "line 2: the JSON is cut short" },
        { "{'frames':[,]}", "line 1: the JSON is malformed" },
        { "\n\n<map/>", "line 3: the JSON is malformed" },
        { "\x89PNG", "this is the picture" },
        { "size\xE0\xA5", "Export Sprite Sheet" },
        { "{'layers':[]}", "not a sprite sheet's data" },
        { "[1]", "not a sprite sheet's data" },
        { "{'frames':[]}", "\"frames\" is empty" },
        { "{'frames':[3]}", "frame 0: \"frame\" is missing" },
        { "{'frames':[{'frame':{'x':0,'y':0,'w':8,'h':8}}]}", "frame 0: \"duration\" is missing" },
        { "{'frames':[" FRAME(0, 1) "," FRAME(0, 0) "]}",
          "frame 1: \"duration\" must be a whole number from 1" },
        { "{'frames':[" FRAME(1e99, 1) "]}", "\"x\" must be a whole number" },
        { "{'frames':[{'rotated':true,'duration':1,'frame':{'x':0,'y':0,'w':8,'h':8}}]}",
          "\"rotated\" is true" },
        { SHEET("'size':{'w':15,'h':8}"), "frame 1: \"frame\" lies outside the image" },
        { SHEET("'frameTags':7"), "\"frameTags\" must be an array" },
        { SHEET("'frameTags':[{}]"), "tag 0: \"name\" is missing" },
        { TAG("'from':0,'to':2"), "tag \"run\": \"to\" is 2, but the last frame is 1" },
        { TAG("'from':1,'to':0"), "\"to\" must be a whole number from 1" },
        { TAG("'from':0,'to':1,'direction':'up'"), "\"direction\" must be forward" },
        { TAG("'from':0,'to':1,'repeat':'x'"), "\"repeat\" must be" },
        { SHEET("'slices':[{'name':'box','keys':[{'frame':0}]}]"),
          "slice \"box\": \"bounds\" is missing" },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(load_text(cases[i][0]));
        assert_contains(lt_error(), "sheet.json: ");
        assert_contains(lt_error(), cases[i][1]);
    }
    assert_null(lt_aseprite_load("none.json"));
    assert_contains(lt_error(), "none.json");
}

TEST(two_tags_of_one_name_get_a_warning)
{
    const log_probe *log = watch_log();
    hash_of(load_text(TAG("'from':0,'to':0},{'name':'run','from':1,'to':1")));
    assert_contains(log->last, "two tags are named \"run\"");
}

TEST(a_file_with_any_one_byte_changed_loads_or_is_refused)
{
    size_t size = 0;
    char *text = lt_file_read(KNIGHT, 4096, &size);
    assert_non_null(text);
    int loaded = 0;
    for (size_t i = 0; i < 3 * size; i++) {
        char was = text[i % size];
        text[i % size] = "9-x"[i / size];
        put_file("sheet.json", text, size);
        text[i % size] = was;
        lt_flipbook *book = lt_aseprite_load("sheet.json");
        for (int tag = 0; book && tag < book->tag_count; tag++)
            assert_in_range(lt_flipbook_frame_at(book, book->tags[tag].name, 31, 60), 0, 2);
        loaded += book != NULL;
        lt_aseprite_destroy(book);
    }
    assert_in_range(loaded, 100, size * 2);
    lt_free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_tags_and_slices_are_read),
        cmocka_unit_test(the_hash_follows_the_timing_and_not_the_form_or_the_packing),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(frames_of_a_hash_that_has_been_reordered_keep_their_numbers),
        cmocka_unit_test(the_picture_is_found_where_it_is_said_to_be_or_else_beside_the_data),
        cmocka_unit_test(a_sheet_is_found_beside_the_executable_unless_the_working_folder_has_one),
        cmocka_unit_test(a_sheet_that_did_not_load_has_no_frames_and_keeps_the_cause),
        cmocka_unit_test(a_bad_file_gets_a_message_that_names_the_cause),
        cmocka_unit_test(two_tags_of_one_name_get_a_warning),
        cmocka_unit_test(a_file_with_any_one_byte_changed_loads_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
