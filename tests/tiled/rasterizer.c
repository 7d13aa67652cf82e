/* `latido map --png` against Tiled's own tmxrasterizer, on every map in a folder: the fixtures',
 * the one that is given, or for "public", $LATIDO_TEST_DATA/maps. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier) */

#include "oracle.h"

#include <ftw.h>

enum {
    LARGE = 1 << 20, /* pixels; packing more as PNG takes either program seconds */
    TOLERANCE = 3    /* out of 255: Qt rounds at each step of tinting and blending */
};

static const char *folder, *ours, *theirs, *theirs_unpacked;
static int compared, failures;

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static bool has_layer(const lt_map *map, lt_map_layer_kind kind)
{
    for (size_t i = 0; i < map->layer_count; i++)
        if (map->layers[i]->kind == kind)
            return true;
    return false;
}

static size_t word_at(const uint8_t *at)
{
    return at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

/* Qt's BMP has three bytes a pixel, blue first, and its rows run upwards. It has no alpha: what is
 * transparent is black, and what is partly so has its full colour. */
static int compare_unpacked(const lt_map *map, const char *path)
{
    enum {
        START_AT = 10,
        WIDTH_AT = 18,
        HEIGHT_AT = 22
    };
    int width = 0, height = 0, worst = 0;
    size_t size = 0;
    uint8_t *pixels = lt_map_paint(map, &width, &height);
    uint8_t *file = lt_file_read(path, 1 << 28, &size);
    assert_true(pixels && file && size > HEIGHT_AT + 4);
    assert_int_equal(word_at(file + WIDTH_AT), width);
    assert_int_equal(word_at(file + HEIGHT_AT), height);
    size_t pitch = ((size_t)width * 3 + 3) / 4 * 4;
    assert_int_equal(word_at(file + START_AT) + pitch * (size_t)height, size);
    const uint8_t *a = pixels;
    for (size_t y = 0; y < (size_t)height; y++) {
        const uint8_t *b = file + size - (y + 1) * pitch;
        for (int x = 0; x < width; x++, a += 4, b += 3) {
            for (int i = 0; i < 3; i++) {
                int apart = abs(a[i] - b[2 - i]);
                if (apart > worst && a[3])
                    apart = apart * a[3] / 255;
                worst = apart > worst ? apart : worst;
            }
        }
    }
    lt_free(pixels);
    lt_free(file);
    remove(path);
    return worst;
}

/* Cuts the transparent margins off a picture. */
static void trim(const char *png)
{
    int width = 0, height = 0;
    uint8_t *pixels = lt_pixels_read(png, &width, &height);
    int left = width, top = height, right = 0, bottom = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            if (pixels[4 * ((size_t)y * width + x) + 3] == 0)
                continue;
            left = x < left ? x : left;
            top = y < top ? y : top;
            right = x >= right ? x + 1 : right;
            bottom = y + 1;
        }
    }
    size_t row_size = 4 * (size_t)(right - left);
    for (int y = top; y < bottom; y++)
        memmove(pixels + (y - top) * row_size, pixels + 4 * ((size_t)y * width + left), row_size);
    assert_true(bottom == 0 || lt_pixels_write(png, pixels, right - left, bottom - top));
    lt_free(pixels);
}

/* Releases of Tiled disagree on the margins that image and object layers add. */
static bool margins_may_differ(const lt_map *map)
{
    for (size_t i = 0; i < map->layer_count; i++) {
        const lt_map_layer *layer = map->layers[i];
        bool is_shifted = layer->offset.x != 0 || layer->offset.y != 0;
        if (layer->kind == LT_MAP_IMAGE_LAYER || (layer->kind == LT_MAP_OBJECT_LAYER && is_shifted))
            return true;
    }
    return false;
}

static int compare_map(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    if (!ends_with(path, ".tmx") && !ends_with(path, ".tmj") && !ends_with(path, ".json"))
        return 0;
    if (ends_with(path, "/hero.json")) /* the platformer's sprite sheet */
        return 0;
    lt_map *map = lt_map_load(path);
    if (!map && (strstr(lt_error(), "holds a tileset") || strstr(lt_error(), "has no zstd")))
        return 0;
    lt_map_area area = checked(map)->area;
    bool is_large = (int64_t)area.columns * area.rows * map->tile_width * map->tile_height > LARGE;
    assert_true(run_program(FILES(LATIDO_TOOL, "map", path, is_large ? NULL : "--png", ours)));
    if (!has_layer(map, LT_MAP_TILE_LAYER)) {
        /* Its picture is empty, and releases of Tiled disagree on the size. */
        print_message("  -  %s\n", path + strlen(folder) + 1);
    } else if (rasterize(map, false, is_large ? theirs_unpacked : theirs)) {
        if (!is_large && margins_may_differ(map)) {
            trim(ours);
            trim(theirs);
        }
        int apart = is_large ? compare_unpacked(map, theirs_unpacked) : compare_files(ours, theirs);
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
    theirs_unpacked = is_public ? "public-theirs.bmp" : "theirs.bmp";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_loads_and_its_picture_matches_tmxrasterizer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
