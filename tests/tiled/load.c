/* What a good map holds once it is loaded, however it was saved. */
#include "support.h"

#include <locale.h>

TEST(every_encoding_and_format_gives_the_same_map)
{
    static const char *const names[] = { "xml.tmx",      "base64.tmx",   "zlib.tmx",
                                         "gzip.tmx",     "csv.tmj",      "zlib.tmj",
                                         "embedded.tmx", "embedded.tmj", "json-tileset.tmx",
#ifdef LATIDO_HAS_ZSTD
                                         "zstd.tmx"
#endif
    };
    lt_map *csv = load_fixture("csv.tmx");
    for (int column = 0; column < 8; column++)
        assert_int_equal(lt_map_layer_cell(csv->layers[0], column, 0), 2 | (uint32_t)column << 29);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        lt_map *map = load_fixture(names[i]);
        for (int cell = 0; cell < 48; cell++)
            assert_int_equal(lt_map_layer_cell(map->layers[0], cell % 8, cell / 8),
                             lt_map_layer_cell(csv->layers[0], cell % 8, cell / 8));
        assert_int_equal(hash_of(map), csv->hash);
    }
    lt_map_destroy(csv);
}

TEST(what_tiled_exports_as_json_has_the_hash_of_its_tmx)
{
    static const char *const pairs[][2] = { { "groups.tmx", "groups.tmj" },
                                            { "infinite.tmx", "infinite.tmj" },
                                            { "left-up.tmx", "left-up.tmj" },
                                            { "objects.tmx", "objects.tmj" } };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert_int_equal(hash_of(load_fixture(pairs[i][0])), hash_of(load_fixture(pairs[i][1])));
}

TEST(the_hash_is_the_same_on_every_platform_and_follows_the_data)
{
    assert_int_equal(hash_of(load_fixture("objects.tmx")), UINT64_C(0xa477037786647e41));
    assert_int_equal(hash_of(load_fixture("infinite.tmx")), UINT64_C(0x9779c302f5bb6ec2));
    uint64_t hash = hash_of(load_text(MAP(SHEET CSV("1,2,3,4"))));
    assert_int_equal(hash_of(load_files(FILES("far/away.tmx", MAP(SHEET CSV("1,2,3,4"))))), hash);
    assert_int_not_equal(hash_of(load_text(MAP(SHEET CSV("1,2,3,3")))), hash);
}

TEST(a_sheet_is_cut_with_its_margin_and_spacing)
{
    lt_map *map = load_fixture("csv.tmx");
    const lt_map_tileset *set = map->tilesets[0];
    assert_int_equal(set->tile_count, 8);
    assert_rect(set->tiles[6]->source, 21, 11, 8, 8);
    assert_int_equal(set->image->transparent, 0xff00ffffU);
    assert_ptr_equal(lt_map_find_tile(map, 2 | LT_MAP_FLIP_X), set->tiles[1]);
    assert_null(lt_map_find_tile(map, 0));
    assert_null(lt_map_find_tile(map, 9));
    assert_int_equal(set->tiles[1]->shapes.items[0]->point_count, 3);
    lt_map_destroy(map);
}

TEST(an_animation_shows_each_frame_for_its_time_and_repeats)
{
    lt_map *map = load_fixture("csv.tmj");
    const lt_map_tile *tile = lt_map_find_tile(map, 8);
    assert_int_equal(lt_map_tile_at_time(tile, 0.099)->id, 2);
    assert_int_equal(lt_map_tile_at_time(tile, 0.101)->id, 3);
    assert_int_equal(lt_map_tile_at_time(tile, 0.349)->id, 3);
    assert_int_equal(lt_map_tile_at_time(tile, 0.351)->id, 2);
    assert_int_equal(lt_map_tile_at_time(tile, NAN)->id, 2);
    lt_map_destroy(map);
}

TEST(a_layer_has_the_looks_of_its_groups_folded_in)
{
    lt_map *map = load_fixture("groups.tmj");
    const lt_map_layer *layer = lt_map_find_layer(map, "Tinted");
    assert_string_equal(layer->group->group->name, "Outer");
    assert_true(layer->offset.x == 11 && layer->offset.y == -7);
    assert_near(layer->opacity, 0.4, 1e-6);
    assert_int_equal(layer->tint, 0x80c080c0U);
    assert_false(lt_map_find_layer(map, "Hidden")->visible);
    lt_map_destroy(map);
    map =
        load_text(MAP("<group parallaxx='.5'><imagelayer parallaxx='.5' parallaxy='2'/></group>"));
    assert_true(map->layers[1]->parallax.x == 0.25f && map->layers[1]->parallax.y == 2);
    lt_map_destroy(map);
}

TEST(islands_of_an_infinite_map_may_lie_far_apart)
{
    lt_map *map = load_text("<map infinite='1' tilewidth='8' tileheight='8'>" SHEET LAYER(
        "<data encoding='csv'><chunk x='-900001' y='-1' width='2' height='1'>1,2</chunk>"
        "<chunk x='900000' y='900000' width='1' height='1'>3</chunk></data>") "</map>");
    const lt_map_layer *layer = map->layers[0];
    assert_int_equal(lt_map_layer_cell(layer, -900001, -1), 1);
    assert_int_equal(lt_map_layer_cell(layer, -900000, -1), 2);
    assert_int_equal(lt_map_layer_cell(layer, 900000, 900000), 3);
    assert_int_equal(lt_map_layer_cell(layer, 0, 0), 0);
    assert_int_equal(lt_map_layer_cell(layer, INT32_MAX, INT32_MIN), 0);
    assert_int_equal(layer->tile_count, 3);
    assert_true(map->area.column == -900016 && map->area.row == -16);
    lt_map_destroy(map);
}

TEST(chunks_make_a_map_infinite_even_if_it_does_not_say_so)
{
    lt_map *map =
        load_text(MAP(SHEET LAYER("<data><chunk x='32' width='1' height='1'>1</chunk></data>")));
    assert_true(map->infinite && map->area.columns == 48);
    lt_map_destroy(map);
}

static void check_properties(lt_map_properties p)
{
    assert_int_equal(p.count, 7);
    assert_true(lt_map_property_number(p, "count", 0) == -3);
    assert_true(lt_map_property_number(p, "speed", 0) == 1.5);
    assert_true(lt_map_property_number(p, "story", 7) == 7);
    assert_true(lt_map_property_bool(p, "dark", false));
    assert_true(lt_map_property_bool(p, "missing", true));
    assert_int_equal(lt_map_property_find(p, "fog")->color, 0x10203080U);
    assert_int_equal(lt_map_property_find(p, "door")->type, LT_MAP_OBJECT);
    assert_string_equal(lt_map_property_text(p, "story", ""), "Once\nupon a time");
    assert_contains(lt_map_property_find(p, "music")->path, "tiled/sounds/canci\xC3\xB3n.ogg");
}

static void check_objects(const lt_map *map)
{
    const lt_map_object *crate = lt_map_find_object(map, 1);
    assert_string_equal(crate->name, "crate");
    assert_string_equal(crate->type, "ramp");
    assert_rect(crate->bounds, 8, 24, 16, 16);
    assert_true(lt_map_property_number(crate->properties, "mass", 0) == 9);
    assert_true(lt_map_property_number(crate->properties, "grip", 0) == 0.25);
    assert_string_equal(lt_map_property_text(crate->properties, "holds", ""), "nails");
    assert_int_equal(lt_map_find_object(map, 2)->cell, 9 | LT_MAP_FLIP_X);
    assert_rect(lt_map_find_object(map, 3)->bounds, 16, 10, 8, 8);
    assert_rect(lt_map_find_object(map, 4)->bounds, 1.5, 2.5, 4, 6);
    assert_int_equal(lt_map_find_object(map, 5)->shape, LT_MAP_ELLIPSE);
    assert_int_equal(lt_map_find_object(map, 6)->shape, LT_MAP_POINT);
    assert_rect(lt_map_find_object(map, 7)->bounds, 9, 8, 6.5, 6);
    const lt_map_text *text = lt_map_find_object(map, 8)->text;
    assert_string_equal(text->text, "Ol\xC3\xA1");
    assert_true(text->bold && text->align.x == 0.5f);
}

TEST(objects_and_typed_properties_read_the_same_in_both_formats)
{
    for (int is_json = 0; is_json < 2; is_json++) {
        lt_map *map = load_fixture(is_json ? "objects.tmj" : "objects.tmx");
        check_properties(map->properties);
        check_objects(map);
        assert_true(map->layers[0]->repeat_x && !map->layers[0]->repeat_y);
        lt_map_destroy(map);
    }
}

TEST(a_locale_with_a_decimal_comma_changes_nothing)
{
    uint64_t hash = hash_of(load_fixture("objects.tmx"));
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "es_ES.UTF-8"))
        skip();
    uint64_t xml = hash_of(load_fixture("objects.tmx"));
    uint64_t json = hash_of(load_fixture("objects.tmj"));
    setlocale(LC_ALL, "C");
    assert_true(xml == hash && json == hash);
}

TEST(classes_and_lists_hold_their_members)
{
    lt_map *xml = load_text(
        MAP("<properties><property name='gun' type='class' propertytype='Gun'><properties>"
            "<property name='shots' type='int' value='6'/></properties></property>"
            "<property name='stops' type='list'><item type='int' value='9'/><item value='b'/>"
            "</property></properties>"));
    lt_map *json = load_text(JSON_MAP(
        "\"properties\":[{\"name\":\"stops\",\"type\":\"list\",\"value\":[{\"type\":\"int\","
        "\"value\":9},{\"type\":\"string\",\"value\":\"b\"}]},{\"name\":\"gun\","
        "\"type\":\"class\",\"propertytype\":\"Gun\",\"value\":{\"shots\":6}}]"));
    const lt_map_property *gun = lt_map_property_find(json->properties, "gun");
    assert_string_equal(gun->custom_type, "Gun");
    assert_true(lt_map_property_number(gun->members, "shots", 0) == 6);
    assert_string_equal(lt_map_property_find(xml->properties, "stops")->members.items[1].text, "b");
    assert_int_equal(hash_of(xml), hash_of(json));
}

TEST(a_template_brings_a_tileset_that_the_map_lacks)
{
    lt_map *map = load_files(FILES(
        "maps/m.tmx",
        MAP(SHEET "<objectgroup><object id='1' template='../t/a.tj' x='8' y='8'/></objectgroup>"),
        "t/a.tj",
        "{\"type\":\"template\",\"tileset\":{\"firstgid\":1,\"source\":\"b.tsx\"},"
        "\"object\":{\"gid\":1073741826}}",
        "t/b.tsx", "<tileset objectalignment='center' " SHEET_BODY "</tileset>"));
    const lt_map_object *object = lt_map_find_object(map, 1);
    assert_int_equal(object->cell, 6 | LT_MAP_FLIP_Y);
    assert_ptr_equal(lt_map_find_tile(map, object->cell), object->tile);
    assert_string_equal(object->tile->image->path, "t/s.png");
    assert_rect(object->bounds, 4, 4, 8, 8);
    lt_map_destroy(map);
}

TEST(windows_habits_and_newer_attributes_change_nothing)
{
    uint64_t plain = hash_of(load_text(MAP(SHEET CSV("1,2,3,4"))));
    const char *tileset =
        "\xEF\xBB\xBF<tileset novelty='1' " SHEET_BODY "<wangsets/></tileset>\r\n";
    const char *xml = "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>" MAP(
        "<future><layer/></future><tileset firstgid='1' source='..\\\xC3\xB1 u\\.\\s.tsx'/>" CSV(
            "\r\n1,2,\r\n3,4\r\n"));
    const char *json = "\xEF\xBB\xBF" JSON_MAP(
        "\r\n\"future\":[[1,2],{\"a\":null}],\"tilesets\":[{\"firstgid\":1,\"source\":"
        "\"..\\\\\\u00f1 u\\\\s.tsx\"}],\"layers\":[{\"type\":\"hologram\"},{\"type\":"
        "\"tilelayer\",\"mode\":\"normal\",\"name\":\"Ground\",\"data\":[1, 2.0,\r\n3, 4]}]");
    const char *path = "C:/g/\xC3\xB1 u/s.tsx";
    assert_int_equal(hash_of(load_files(FILES("C:\\g\\maps\\m.tmx", xml, path, tileset))), plain);
    assert_int_equal(hash_of(load_files(FILES("C:/g/maps/m.tmj", json, path, tileset))), plain);
}

TEST(json_from_before_tiled_1_2_is_read)
{
    lt_map *map = load_text(JSON_MAP(
        "\"properties\":{\"lives\":3},\"tilesets\":[{\"firstgid\":1,\"tilewidth\":8,"
        "\"tileheight\":8,\"image\":\"s.png\",\"imagewidth\":16,\"imageheight\":8,\"tiles\":{\"1\":"
        "{\"type\":\"ice\"}},\"tileproperties\":{\"1\":{\"cold\":true}}}]"));
    assert_true(lt_map_property_number(map->properties, "lives", 0) == 3);
    assert_string_equal(lt_map_find_tile(map, 2)->type, "ice");
    assert_true(lt_map_property_bool(lt_map_find_tile(map, 2)->properties, "cold", false));
    lt_map_destroy(map);
}

TEST(an_image_without_a_size_is_measured)
{
    const char **files =
        FILES(FIXTURES "/m.tmx", MAP("<tileset firstgid='1' tilewidth='10' tileheight='10'>"
                                     "<image source='sheet.png'/></tileset>"));
    lt_map *map = checked(lt_map_load_with(files[0], read_from_list_or_disk, files));
    assert_int_equal(map->tilesets[0]->tile_count, 8);
    lt_map_destroy(map);
}

TEST(tiles_may_be_cut_from_one_picture_of_a_collection)
{
    lt_map *map = load_text(
        MAP("<tileset firstgid='1'><tile id='0' x='4' y='2' width='3' height='5'>"
            "<image source='a.png' width='16' height='16'/></tile>"
            "<tile id='2'><image source='a.png' width='16' height='16'/></tile></tileset>"));
    assert_rect(lt_map_find_tile(map, 1)->source, 4, 2, 3, 5);
    assert_null(lt_map_find_tile(map, 2));
    assert_ptr_equal(lt_map_find_tile(map, 1)->image, lt_map_find_tile(map, 3)->image);
    lt_map_destroy(map);
}

TEST(other_orientations_load_and_are_named_when_drawn)
{
    lt_map *map = load_text(
        "<map orientation='hexagonal' hexsidelength='4' staggeraxis='x' "
        "width='2' height='2' tilewidth='8' tileheight='8'>" SHEET CSV("268435457,0,0,0") "</map>");
    assert_true(map->hex_side == 4 && map->stagger_x);
    assert_int_equal(lt_map_layer_cell(map->layers[0], 0, 0), 1 | LT_MAP_TURN_HEXAGON);
    int width = 0, height = 0;
    assert_null(lt_map_paint(map, &width, &height));
    assert_contains(lt_error(), "m.tmx: cannot draw a map whose orientation is hexagonal");
    assert_null(lt_map_make_grid(map, NULL, NULL));
    assert_contains(lt_error(), "grid of a map whose orientation is hexagonal");
    lt_map_destroy(map);
}

/* Hands over its file as UTF-16. Each byte is a character, but for "^", which is U+1F600. */
typedef struct widened {
    const char *text;
    int high_byte; /* which of the two */
    bool has_mark;
} widened;

static void *read_widened(void *user, const char *path, size_t max_size, size_t *size)
{
    (void)path, (void)max_size;
    const widened *w = user;
    unsigned units[512] = { 0xFEFF };
    size_t count = w->has_mark;
    for (const char *at = w->text; *at; at++) {
        if (*at == '^')
            units[count++] = 0xD83D;
        units[count++] = *at == '^' ? 0xDE00 : (uint8_t)*at;
    }
    *size = 2 * count;
    uint8_t *bytes = lt_alloc(*size + 1, 1);
    for (size_t i = 0; bytes && i < *size; i++)
        bytes[i] = (uint8_t)(units[i / 2] >> ((int)(i % 2) == w->high_byte ? 8 : 0));
    return bytes;
}

TEST(utf_16_is_read_in_either_format_whatever_the_file_declares)
{
    for (int i = 0; i < 8; i++) {
        widened w = { i & 4 ? "<?xml version='1.0' encoding='UTF-8'?>" MAP("<group name='\xF1^'/>")
                            : JSON_MAP("\"layers\":[{\"type\":\"group\",\"name\":\"\xF1^\"}]"),
                      i & 1, i & 2 };
        lt_map *map = checked(lt_map_load_with("m", read_widened, &w));
        assert_string_equal(map->layers[0]->name, "\xC3\xB1\xF0\x9F\x98\x80");
        lt_map_destroy(map);
    }
}

TEST(bytes_that_are_not_utf_8_are_read_as_windows_1252)
{
    static const char *const texts[] = {
        "<?xml version='1.0' encoding='windows-1252'?>" MAP("<group name='\xF1\x80'/>"),
        "<?xml version='1.0' encoding='utf-16'?>" MAP("<group name='\xC3\xB1\xE2\x82\xAC'/>"),
        JSON_MAP("\"layers\":[{\"type\":\"group\",\"name\":\"\xF1\x80\"}]")
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        lt_map *map = load_text(texts[i]);
        assert_string_equal(map->layers[0]->name, "\xC3\xB1\xE2\x82\xAC");
        lt_map_destroy(map);
    }
}

TEST(a_layer_of_an_old_map_may_start_at_another_cell)
{
    lt_map *map = load_text(MAP(SHEET "<layer x='1' y='-1'><data>1,2,3,4</data></layer>"));
    assert_int_equal(lt_map_layer_cell(map->layers[0], 0, 0), 0);
    assert_int_equal(lt_map_layer_cell(map->layers[0], 1, 0), 3);
    lt_map_destroy(map);
}

TEST(lookups_can_be_chained_through_what_is_missing)
{
    lt_map *map = load_text(MAP(SHEET));
    lt_map_cell cell = lt_map_layer_cell(lt_map_find_layer(map, "Gone"), 0, 0);
    assert_null(lt_map_tile_at_time(lt_map_find_tile(map, cell), 1));
    lt_map_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_and_format_gives_the_same_map),
        cmocka_unit_test(what_tiled_exports_as_json_has_the_hash_of_its_tmx),
        cmocka_unit_test(the_hash_is_the_same_on_every_platform_and_follows_the_data),
        cmocka_unit_test(a_sheet_is_cut_with_its_margin_and_spacing),
        cmocka_unit_test(an_animation_shows_each_frame_for_its_time_and_repeats),
        cmocka_unit_test(a_layer_has_the_looks_of_its_groups_folded_in),
        cmocka_unit_test(islands_of_an_infinite_map_may_lie_far_apart),
        cmocka_unit_test(chunks_make_a_map_infinite_even_if_it_does_not_say_so),
        cmocka_unit_test(objects_and_typed_properties_read_the_same_in_both_formats),
        cmocka_unit_test(a_locale_with_a_decimal_comma_changes_nothing),
        cmocka_unit_test(classes_and_lists_hold_their_members),
        cmocka_unit_test(a_template_brings_a_tileset_that_the_map_lacks),
        cmocka_unit_test(windows_habits_and_newer_attributes_change_nothing),
        cmocka_unit_test(json_from_before_tiled_1_2_is_read),
        cmocka_unit_test(an_image_without_a_size_is_measured),
        cmocka_unit_test(tiles_may_be_cut_from_one_picture_of_a_collection),
        cmocka_unit_test(other_orientations_load_and_are_named_when_drawn),
        cmocka_unit_test(utf_16_is_read_in_either_format_whatever_the_file_declares),
        cmocka_unit_test(bytes_that_are_not_utf_8_are_read_as_windows_1252),
        cmocka_unit_test(a_layer_of_an_old_map_may_start_at_another_cell),
        cmocka_unit_test(lookups_can_be_chained_through_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
