/* `latido map --png` against Tiled's own tmxrasterizer, on every map in a folder: the fixtures',
 * the one that is given, or for "public", $LATIDO_TEST_DATA/maps. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "oracle.h"

#include <ftw.h>

enum {
    TOLERANCE = 3 /* out of 255: Qt rounds at each step of tinting and blending */
};

static const char *folder, *ours, *theirs;
static int compared, failures;

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool has_tile_layer(const lt_map *map)
{
    for (int i = 0; i < map->layer_count; i++)
        if (map->layers[i]->kind == LT_MAP_TILE_LAYER)
            return true;
    return false;
}

static int compare_map(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    if (!ends_with(path, ".tmx") && !ends_with(path, ".tmj") && !ends_with(path, ".json"))
        return 0;
    lt_map *map = lt_map_load(path);
    if (!map && (strstr(lt_error(), "holds a tileset") || strstr(lt_error(), "has no zstd")))
        return 0;
    assert_true(run_program(FILES(LATIDO_TOOL, "map", checked(map)->path, "--png", ours)));
    if (!has_tile_layer(map)) {
        /* Its picture is empty, and releases of Tiled disagree on the size. */
        print_message("  -  %s\n", path + strlen(folder) + 1);
    } else if (rasterize(map, false, theirs)) {
        int apart = compare_files(ours, theirs);
        print_message("%3d  %s\n", apart, path + strlen(folder) + 1);
        failures += apart > TOLERANCE;
        compared++;
    } else {
        assert_contains(path, "zstd"); /* which some builds of Tiled lack */
    }
    lt_map_destroy(map);
    return 0;
}

TEST(every_map_loads_and_its_picture_matches_tmxrasterizer)
{
    assert_int_equal(nftw(folder, compare_map, 8, 0), 0);
    assert_true(compared > 0);
    assert_int_equal(failures, 0);
}

int main(int argc, char **argv)
{
    bool is_public = argc > 1 && strcmp(argv[1], "public") == 0;
    const char *data = getenv("LATIDO_TEST_DATA");
    if ((is_public && !data) || !has_tmxrasterizer())
        return TEST_SKIPPED;
    static char public_maps[1024];
    snprintf(public_maps, sizeof public_maps, "%s/maps", data ? data : "");
    folder = is_public ? public_maps : argc > 1 ? argv[1] : FIXTURES;
    ours = is_public ? "public-ours.png" : "ours.png";
    theirs = is_public ? "public-theirs.png" : "theirs.png";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_loads_and_its_picture_matches_tmxrasterizer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
