/* Bad maps: each is refused with its file and the cause, and leaves nothing behind. */
#include "support.h"

#define PACKED(compression, text) \
    MAP(SHEET LAYER("<data encoding='base64' compression='" compression "'>" text "</data>"))
#define OBJECTS(objects) MAP(SHEET "<objectgroup>" objects "</objectgroup>")

static void refuse(const char **files, const char *cause)
{
    assert_null(lt_map_load_with(files[0], read_from_list, files));
    assert_contains(lt_error(), files[0]);
    assert_contains(lt_error(), cause);
}

static void refuse_text(const char *text, const char *cause)
{
    refuse(FILES("m.tmx", text), cause);
}

/* For lt_free: a head, a piece many times over, and a tail. */
static char *repeat(const char *head, const char *piece, size_t count, const char *tail)
{
    size_t size = strlen(head) + count * strlen(piece) + strlen(tail) + 1;
    char *text = lt_alloc(size, 1);
    assert_non_null(text);
    size_t at = (size_t)snprintf(text, size, "%s", head);
    for (size_t i = 0; i < count; i++)
        at += (size_t)snprintf(text + at, size - at, "%s", piece);
    snprintf(text + at, size - at, "%s", tail);
    return text;
}

static void refuse_made(char *text, const char *cause)
{
    refuse_text(text, cause);
    lt_free(text);
}

TEST(a_missing_file_is_named_with_the_one_that_asks_for_it)
{
    refuse_text(MAP("\n<tileset firstgid='1' source='gone.tsx'/>"),
                "m.tmx:2: cannot read the tileset: gone.tsx: No such file");
    refuse_text(OBJECTS("<object id='7' template='gone.tx'/>"),
                "object 7: cannot read the template: gone.tx");
    assert_null(lt_map_load("no/such/map.tmx"));
    assert_contains(lt_error(), "no/such/map.tmx: ");
}

TEST(a_fault_in_a_tileset_names_both_files)
{
    const char *map = MAP("<tileset firstgid='1' source='t.tsx'/>");
    refuse(FILES("m.tmx", map, "t.tsx", "<tileset name='t'>\n<tile id='x'/></tileset>"),
           "m.tmx: in t.tsx:2: tileset \"t\": id is \"x\", which is not a number");
}

TEST(a_truncated_layer_is_refused_in_every_encoding)
{
    refuse_text(MAP(SHEET CSV("1,2,3")), "layer \"Ground\": the data is truncated: 3 of 4 tiles");
    refuse_text(MAP(SHEET LAYER("<data><tile gid='1'/></data>")), "truncated: 1 of 4");
    refuse_text(PACKED("", "AQAAAAEAAAABAAAAAQ=="), "truncated: 3 of 4");
    refuse_text(PACKED("zlib", "eJxjZGBgYAQ="), "truncated");
    refuse_text(JSON_MAP("\"layers\":[{\"type\":\"tilelayer\",\"data\":[0,0]}]"),
                "truncated: 2 of");
    refuse_text(JSON_MAP("\"layers\":[{\"type\":\"tilelayer\",\"data\":[]}]"), "truncated: 0 of");
    refuse_text(MAP(LAYER("")), "it has no data");
}

TEST(a_file_that_is_cut_anywhere_is_refused)
{
    static const char *const names[] = { FIXTURES "/embedded.tmx", FIXTURES "/embedded.tmj" };
    for (int i = 0; i < 2; i++) {
        size_t size = 0;
        char *text = lt_file_read(names[i], 1 << 20, &size);
        assert_non_null(text);
        while (text[--size] != '>' && text[size] != '}')
            continue;
        for (; size > 0; size--) {
            text[size] = '\0';
            refuse_text(text, ": ");
        }
        lt_free(text);
    }
    refuse_text(MAP_HEAD "\n<layer name='A'><data", "m.tmx:2: layer \"A\": the file is cut short");
}

TEST(a_tile_id_out_of_range_is_refused_with_its_place)
{
    refuse_text(MAP("<tileset firstgid='3' " SHEET_BODY "</tileset>" CSV("3,4,2,5")),
                "tile id 2 at column 0, row 1 is out of range");
    refuse_text(MAP(CSV("1,0,0,0")), "tile id 1 at column 0, row 0 is out of range");
    refuse_text(MAP(SHEET CSV("1,2,4294967296,4")), "tile 3 is \"4294967296\"");
    refuse_text(MAP("<objectgroup><object id='3' gid='2147483653'/></objectgroup>"),
                "object 3: tile id 5 is out of range");
}

TEST(a_template_that_includes_itself_is_refused)
{
    const char *map = OBJECTS("<object template='a.tx'/>");
    refuse(FILES("m.tmx", map, "a.tx", "<template><object template='x/../a.tx'/></template>"),
           "the template a.tx includes itself");
    refuse(FILES("m.tmx", map, "a.tx", "<template><object template='b.tj'/></template>", "b.tj",
                 "{\"object\":{\"template\":\"a.tx\"}}"),
           "the template a.tx includes itself");
    const char *tile = "<template><tileset source='t.tsx'/><object gid='1'/></template>";
    const char *tileset = "<tileset><tile id='0'><objectgroup><object template='a.tx'/>"
                          "</objectgroup></tile></tileset>";
    refuse(FILES("m.tmx", map, "a.tx", tile, "t.tsx", tileset),
           "the template a.tx includes itself");
}

TEST(nothing_is_unpacked_past_the_size_of_its_layer)
{
    const char *cause = "past the limit that its size sets, 4 tiles";
    refuse_text(PACKED("zlib", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"), cause);
#ifdef LATIDO_HAS_ZSTD
    refuse_text(
        PACKED("zstd", "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAxIKAMyuyjk="),
        cause);
#else
    refuse_text(PACKED("zstd", "AAAA"), "this build has no zstd");
#endif
    refuse_text(MAP(SHEET CSV("1,2,3,4,1")), cause);
}

TEST(sizes_past_the_limits_are_refused)
{
    refuse_text("<map width='100000' height='100000' tilewidth='8' tileheight='8'/>",
                "100000 x 100000 is past the limit of 16777216 cells");
    refuse_text("<map width='99999999999' height='1'/>", "width is 99999999999; the limit is");
    refuse_text(MAP("<layer width='65536' height='65536'><data/></layer>"), "past the limit");
    refuse_text(MAP(LAYER("<data><chunk x='2147483640' width='16' height='1'/></data>")), "x is");
    refuse_text(MAP("<tileset firstgid='1' tilewidth='1' tileheight='1'>"
                    "<image source='a' width='30000' height='30000'/></tileset>"),
                "past the limit of 1048576 tiles");
    refuse_text(OBJECTS("<object x='1e30'/>"), "x is 1e30, past the limit");
    refuse_made(repeat(MAP_HEAD, "<group>", 10000, ""), "nested past the limit of 100 levels");
    char *opened = repeat("{", "\"layers\":[{\"type\":\"group\",", 200, "\"id\":1");
    refuse_made(repeat(opened, "}]", 200, "}"), "nested past the limit of 100 levels");
    lt_free(opened);
    refuse_text("<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "DOCTYPE with declarations");
}

TEST(a_large_template_used_many_times_counts_against_the_limit)
{
    char *large = repeat("<template><object name='", "0123456789", 100000, "'/></template>");
    char *map =
        repeat(MAP_HEAD "<objectgroup>", "<object template='a.tx'/>", 1000, "</objectgroup></map>");
    refuse(FILES("m.tmx", map, "a.tx", large), "more than the limit of 512 MiB");
    lt_free(large);
    lt_free(map);
}

TEST(other_faults_name_their_cause)
{
    refuse_text(" \n", "is empty");
    refuse_text("\x89PNG", "neither XML nor a JSON object");
    refuse_text("<tileset/>", "holds a tileset, not a map");
    refuse_text("{\"type\":\"tileset\"}", "holds a tileset, not a map");
    refuse_text("{\"a\":[1,\n2],\n\"b\" 1}", "m.tmx:3: bad JSON");
    refuse_text(JSON_MAP("\"layers\":[{\"type\":\"Tiles\",\"data\":[0]}]"), "unknown type \"Tiles");
    refuse_text("<map width='2' height='2'/>", "tilewidth is missing");
    refuse_text(PACKED("lzma", "AAAA"), "cannot unpack the lzma data: only zlib, gzip and zstd");
    refuse_text(PACKED("", "AA*A"), "not base64");
    refuse_text(MAP("<group opacity='0,5'/>"), "opacity is \"0,5\", which is not a number");
    refuse_text(MAP("<group tintcolor='red'/>"), "not #RRGGBB");
    refuse_text(OBJECTS("<object><polygon points='0,0 1'/></object>"), "not a list of points");
}

TEST(painting_names_a_missing_picture_and_refuses_a_vast_map)
{
    int width = 0, height = 0;
    lt_map *map = load_text(MAP(SHEET CSV("1,0,0,0")));
    assert_null(lt_map_paint(map, &width, &height));
    assert_contains(lt_error(), "m.tmx: tileset \"s\": s.png");
    lt_map_destroy(map);
    map = load_text("<map width='1000' height='1000' tilewidth='64' tileheight='64'/>");
    assert_null(lt_map_paint(map, &width, &height));
    assert_contains(lt_error(), "64000 x 64000 is past the limit");
    lt_map_destroy(map);
}

typedef struct ration {
    int left, live;
} ration;

static void *rationed(void *user, void *block, size_t size)
{
    ration *r = user;
    if (size == 0) {
        r->live--;
        free(block);
        return NULL;
    }
    if (r->left-- <= 0)
        return NULL;
    r->live += block == NULL;
    return realloc(block, size);
}

TEST(running_out_of_memory_at_any_point_fails_cleanly)
{
    static const char *const names[] = { FIXTURES "/objects.tmx", FIXTURES "/objects.tmj",
                                         FIXTURES "/infinite.tmx" };
    for (int i = 0; i < 3; i++) {
        bool loaded = false;
        for (int allowed = 0; !loaded; allowed++) {
            ration r = { allowed, 0 };
            lt_set_allocator(rationed, &r);
            lt_map *map = lt_map_load(names[i]);
            loaded = map != NULL;
            lt_map_destroy(map);
            lt_set_allocator(NULL, NULL);
            assert_int_equal(r.live, 0);
            if (!loaded)
                assert_contains(lt_error(), "out of memory");
        }
    }
}

TEST(too_many_cells_are_refused_before_any_is_unpacked)
{
    const char *cause = "more than the limit of 67108864 cells in all";
    refuse_made(
        repeat(MAP_HEAD, "<layer width='4096' height='4096'><data>?</data></layer>", 5, "</map>"),
        cause);
    refuse_made(repeat(MAP_HEAD "<layer><data>", "<chunk width='4096' height='4096'>?</chunk>", 5,
                       "</data></layer></map>"),
                cause);
}

TEST(a_message_never_quotes_control_codes)
{
    refuse_text(JSON_MAP("\"layers\":[{\"type\":\"tilelayer\",\"name\":\"\\u001b["
                         "2J\\n\\u009b\\u202e\\u00f1\"}]"),
                "layer \"?[2J???\xC3\xB1\": it has no data");
    lt_map *map = load_text(JSON_MAP("\"orientation\":\"\\u001b[2J\""));
    assert_null(lt_map_make_grid(map, NULL, NULL));
    assert_contains(lt_error(), "orientation is ?[2J");
    lt_map_destroy(map);
    int width = 0, height = 0;
    map = load_text(
        MAP("<tileset firstgid='1'><tile id='0'><image source='&#x9b;.png'/></tile></tileset>" CSV(
            "1,0,0,0")));
    assert_null(lt_map_paint(map, &width, &height));
    assert_contains(lt_error(), ": ?.png");
    lt_map_destroy(map);
}

static void assert_no_map(const void *result)
{
    assert_null(result);
    assert_contains(lt_error(), "there is no map");
    assert_contains(lt_error(), "typo.tmx");
    assert_null(strstr(lt_error() + 1, "there is no map"));
}

TEST(a_call_on_a_map_that_did_not_load_fails_and_keeps_the_cause)
{
    int width = 0, height = 0;
    assert_no_map(lt_map_art_create(NULL, lt_map_load("typo.tmx")));
    assert_no_map(lt_map_paint(lt_map_load("typo.tmx"), &width, &height));
    assert_no_map(lt_map_make_grid(lt_map_load("typo.tmx"), NULL, NULL));
    assert_no_map(lt_map_make_grid_v1(lt_map_load("typo.tmx"), NULL, NULL));
    assert_no_map(lt_map_find_layer(lt_map_load("typo.tmx"), "Ground"));
    assert_no_map(lt_map_find_object(lt_map_load("typo.tmx"), 1));
    assert_no_map(lt_map_find_tile(lt_map_load("typo.tmx"), 1));
    assert_no_map(lt_map_find_tile(NULL, 1));
}

TEST(a_grid_that_was_not_made_has_no_tiles)
{
    const lt_grid *grid = lt_map_make_grid(NULL, NULL, NULL);
    int32_t column = 0, row = 0;
    assert_false(lt_grid_locate(grid, (lt_vec2){ 0, 0 }, &column, &row));
    assert_true(column == -1 && row == -1);
    assert_rect(lt_grid_rect(grid, 1, 1), 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_file_is_named_with_the_one_that_asks_for_it),
        cmocka_unit_test(a_fault_in_a_tileset_names_both_files),
        cmocka_unit_test(a_truncated_layer_is_refused_in_every_encoding),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(a_tile_id_out_of_range_is_refused_with_its_place),
        cmocka_unit_test(a_template_that_includes_itself_is_refused),
        cmocka_unit_test(nothing_is_unpacked_past_the_size_of_its_layer),
        cmocka_unit_test(sizes_past_the_limits_are_refused),
        cmocka_unit_test(a_large_template_used_many_times_counts_against_the_limit),
        cmocka_unit_test(other_faults_name_their_cause),
        cmocka_unit_test(painting_names_a_missing_picture_and_refuses_a_vast_map),
        cmocka_unit_test(running_out_of_memory_at_any_point_fails_cleanly),
        cmocka_unit_test(too_many_cells_are_refused_before_any_is_unpacked),
        cmocka_unit_test(a_message_never_quotes_control_codes),
        cmocka_unit_test(a_call_on_a_map_that_did_not_load_fails_and_keeps_the_cause),
        cmocka_unit_test(a_grid_that_was_not_made_has_no_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
