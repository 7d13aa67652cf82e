/* Maps that have fallen out of step with their pictures, and maps that are not where the game runs.
 */
#include "support.h"

#include <latido/io.h>

static char said[4096];
static int warnings;

static void hear(void *user, lt_log_level level, const char *message)
{
    (void)user;
    warnings += level == LT_LOG_WARNING;
    snprintf(said + strlen(said), sizeof said - strlen(said), "%s\n", message);
}

static lt_map *load_and_hear(const char *text)
{
    said[0] = '\0';
    warnings = 0;
    return checked(lt_map_load_with("m.tmx", read_from_list_or_disk, FILES("m.tmx", text)));
}

static void write_sheet(int width, int height)
{
    static const uint8_t pixels[32 * 32 * 4];
    assert_true(lt_pixels_write("resized.png", pixels, width, height));
}

TEST(a_cell_whose_tile_is_gone_is_empty)
{
    lt_map *map = load_and_hear(MAP(SHEET CSV("1,2,5,2147483653")));
    assert_contains(said, "m.tmx:1: layer \"Ground\": tile id 5 at column 0, row 1 is gone");
    assert_int_equal(warnings, 1);
    assert_int_equal(map->layers[0]->tile_count, 2);
    assert_int_equal(hash_of(map), hash_of(load_text(MAP(SHEET CSV("1,2,0,0")))));
}

TEST(so_is_one_in_a_chunk_or_from_a_gap_in_a_collection)
{
    lt_map *map = load_and_hear(
        "<map infinite='1' tilewidth='8' tileheight='8'><tileset firstgid='1'><tile id='1'><image "
        "source='a.png' width='8' height='8'/></tile></tileset><layer><data encoding='csv'><chunk "
        "x='-16' width='12' height='1'>1,2,3,4,5,6,7,8,9,10,11,12</chunk></data></layer></map>");
    assert_contains(said, "tile id 1 at column -16, row 0 is gone");
    assert_contains(said, "further warnings are left out");
    assert_int_equal(map->layers[0]->tile_count, 1);
    lt_map_destroy(map);
}

TEST(a_frame_whose_tile_is_gone_is_blank_for_its_time)
{
    lt_map *map = load_and_hear(MAP("<tileset firstgid='1' " SHEET_BODY "<tile id='0'><animation>"
                                    "<frame tileid='9' duration='100'/><frame tileid='1' "
                                    "duration='100'/></animation></tile></tileset>"));
    assert_contains(said, "tile id 9 in the animation of tile 0 is gone");
    assert_null(lt_map_tile_at_time(lt_map_find_tile(map, 1), 0.05)->image);
    assert_int_equal(lt_map_tile_at_time(lt_map_find_tile(map, 1), 0.15)->id, 1);
    lt_map_destroy(map);
}

TEST(an_object_whose_tile_is_gone_keeps_its_place)
{
    const char *text = MAP(SHEET "<objectgroup><object id='1' gid='9' x='4' y='20' name='Door'/>"
                                 "<object id='2' template='t.tx' x='4' y='20'/></objectgroup>");
    lt_map *map = load_files(FILES("m.tmx", text, "t.tx",
                                   "<template>" SHEET "<object gid='7' name='Door'/></template>"));
    for (int id = 1; id <= 2; id++) {
        const lt_map_object *door = lt_map_find_object(map, id);
        assert_string_equal(door->name, "Door");
        assert_rect(door->bounds, 4, 12, 8, 8);
        assert_true(door->cell == 0 && !door->tile->image);
    }
    lt_map_destroy(map);
}

TEST(a_sheet_that_has_changed_size_is_cut_as_it_is_now_and_keeps_the_hash)
{
    const char *text =
        MAP("<tileset firstgid='1' tilewidth='8' tileheight='8'><image "
            "source='resized.png' width='16' height='16'/></tileset>" CSV("1,2,3,4"));
    write_sheet(16, 16);
    uint64_t hash = hash_of(load_and_hear(text));
    assert_int_equal(warnings, 0);

    write_sheet(32, 16);
    lt_map *map = load_and_hear(text);
    assert_contains(said, "resized.png was 16 x 16 pixels and is now 32 x 16");
    assert_rect(lt_map_find_tile(map, 3)->source, 16, 0, 8, 8);
    assert_rect(lt_map_find_tile(map, 8)->source, 24, 8, 8, 8);
    assert_true(map->tilesets[0]->tile_count == 8 && map->tilesets[0]->image->width == 32);
    assert_int_equal(hash_of(map), hash);

    write_sheet(8, 24);
    map = load_and_hear(text);
    assert_rect(lt_map_find_tile(map, 3)->source, 0, 16, 8, 8);
    assert_null(lt_map_find_tile(map, 4)->image);
    assert_true(map->tilesets[0]->tile_count == 4 && map->tilesets[0]->image->width == 8);
    assert_int_equal(hash_of(map), hash);
}

TEST(a_reader_that_refuses_a_sheets_picture_gets_the_map_at_the_stated_size)
{
    warnings = 0;
    write_sheet(32, 16);
    lt_map *map =
        load_text(MAP("<tileset firstgid='1' tilewidth='8' tileheight='8'><image "
                      "source='resized.png' width='16' height='16'/></tileset>" CSV("1,2,3,4")));
    assert_true(map->tilesets[0]->tile_count == 4 && map->tilesets[0]->image->width == 16);
    assert_rect(lt_map_find_tile(map, 3)->source, 0, 8, 8, 8);
    assert_int_equal(warnings, 0);
    lt_map_destroy(map);
}

TEST(a_jpeg_sheet_is_measured_too)
{
    int width = 0, height = 0;
    lt_free(lt_pixels_read(FIXTURES "/../../io/red-blue.jpg", &width, &height));
    lt_map *map = load_and_hear(MAP("<tileset firstgid='1' tilewidth='1' tileheight='1'><image "
                                    "source='" FIXTURES "/../../io/red-blue.jpg'/></tileset>"));
    assert_true(width > 0 && map->tilesets[0]->image->width == width);
    assert_int_equal(map->tilesets[0]->tile_count, width * height);
    lt_map_destroy(map);
}

TEST(a_bmp_tileset_gets_a_message_that_says_what_to_export)
{
    assert_true(lt_file_write("sheet.bmp", "BM6\0\0\0\0\0\0\0", 10));
    lt_map *map =
        load_and_hear(MAP("<tileset firstgid='1' tilewidth='8' tileheight='8'><image "
                          "source='sheet.bmp' width='16' height='16'/></tileset>" CSV("1,2,3,4")));
    int width = 0, height = 0;
    assert_null(lt_map_paint(map, &width, &height));
    assert_contains(lt_error(), "sheet.bmp: not a PNG or JPEG file; export it as a PNG");
    lt_map_destroy(map);
}

/* The test is started in another folder than its own. */
TEST(a_map_is_found_beside_the_executable_unless_the_working_folder_has_one)
{
    const char *map_text = MAP("<tileset firstgid='1' source='beside.tsx'/>" CSV("1,2,3,4"));
    const char *files[][2] = { { "beside.tmx", map_text },
                               { "beside.tsx", "<tileset " SHEET_BODY "</tileset>" } };
    for (int i = 0; i < 2; i++) {
        char *path = lt_asset_path(files[i][0]);
        assert_true(path && lt_file_write(path, files[i][1], strlen(files[i][1])));
        lt_free(path);
    }
    remove("beside.tmx");
    lt_map *map = checked(lt_map_load("beside.tmx"));
    assert_int_equal(map->layers[0]->tile_count, 4);
    lt_map_destroy(map);

    assert_true(lt_file_write("beside.tmx", MAP(""), strlen(MAP(""))));
    map = checked(lt_map_load("beside.tmx"));
    assert_int_equal(map->layer_count, 0);
    lt_map_destroy(map);
}

TEST(the_shapes_of_a_picture_that_has_changed_size_are_where_it_is_drawn)
{
    const char *text = "<map width='1' height='4' tilewidth='8' tileheight='8'><tileset "
                       "firstgid='1'><tile id='0'><image "
                       "source='resized.png' width='8' height='16'/><objectgroup><object width='8' "
                       "height='8'/></objectgroup></tile></tileset>"
                       "<layer><data encoding='csv'>0,0,0,1</data></layer></map>";
    write_sheet(8, 16);
    uint64_t hash = hash_of(load_and_hear(text));
    write_sheet(8, 32);
    lt_map *map = load_and_hear(text);
    assert_contains(said, "resized.png was 8 x 16 pixels and is now 8 x 32");
    lt_grid *grid = lt_map_make_grid(map, NULL, NULL);
    assert_non_null(grid);
    for (int row = 0; row < 4; row++)
        assert_int_equal(grid->cells[row] != 0, row == 0);
    lt_free(grid);
    assert_int_equal(hash_of(map), hash);
}

int main(void)
{
    lt_set_log(hear, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_whose_tile_is_gone_is_empty),
        cmocka_unit_test(so_is_one_in_a_chunk_or_from_a_gap_in_a_collection),
        cmocka_unit_test(a_frame_whose_tile_is_gone_is_blank_for_its_time),
        cmocka_unit_test(an_object_whose_tile_is_gone_keeps_its_place),
        cmocka_unit_test(a_sheet_that_has_changed_size_is_cut_as_it_is_now_and_keeps_the_hash),
        cmocka_unit_test(a_reader_that_refuses_a_sheets_picture_gets_the_map_at_the_stated_size),
        cmocka_unit_test(a_jpeg_sheet_is_measured_too),
        cmocka_unit_test(a_bmp_tileset_gets_a_message_that_says_what_to_export),
        cmocka_unit_test(a_map_is_found_beside_the_executable_unless_the_working_folder_has_one),
        cmocka_unit_test(the_shapes_of_a_picture_that_has_changed_size_are_where_it_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
