/* Willem van Schaik's PngSuite, from $LATIDO_TEST_DATA/pngsuite. Invalid files start with x. */
#include "support/test.h"

#include <latido/io.h>

#include <glob.h>

#ifdef HAVE_LIBPNG
#include <png.h>

static void compare_with_libpng(const char *path, const uint8_t *pixels, int width, int height)
{
    FILE *file = fopen(path, "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    assert_int_equal(png_get_image_width(png, info), width);
    assert_int_equal(png_get_image_height(png, info), height);
    size_t channels = png_get_channels(png, info);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, pixels += 4) {
            uint8_t expected[4] = { 0, 0, 0, 255 };
            memcpy(expected, png_get_rows(png, info)[y] + x * channels, channels);
            if (memcmp(pixels, expected, 4) != 0)
                fail_msg("%s differs at (%d, %d)", path, x, y);
        }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}
#endif

static glob_t find(const char *names)
{
    char pattern[1024];
    snprintf(pattern, sizeof pattern, "%s/pngsuite/%s", getenv("LATIDO_TEST_DATA"), names);
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    return found;
}

TEST(every_valid_image_loads)
{
    glob_t found = find("[!x]*.png");
    assert_true(found.gl_pathc >= 160);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        int width = 0, height = 0;
        uint8_t *pixels = lt_pixels_read(found.gl_pathv[i], &width, &height);
        if (!pixels)
            fail_msg("%s", lt_error());
#ifdef HAVE_LIBPNG
        else
            compare_with_libpng(found.gl_pathv[i], pixels, width, height);
#endif
        lt_free(pixels);
    }
    globfree(&found);
}

TEST(every_invalid_image_is_refused_by_name)
{
    glob_t found = find("x*.png");
    assert_true(found.gl_pathc >= 14);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        assert_null(lt_pixels_read(found.gl_pathv[i], NULL, NULL));
        assert_contains(lt_error(), found.gl_pathv[i]);
    }
    globfree(&found);
}

int main(void)
{
    if (!getenv("LATIDO_TEST_DATA"))
        return TEST_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_valid_image_loads),
        cmocka_unit_test(every_invalid_image_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
