#include "base/probes.h"

#include <latido/io.h>
#include <latido/math.h>

#include <SDL3/SDL.h>

enum {
    WIDTH = 7,
    HEIGHT = 5
};

static uint8_t picture[WIDTH * HEIGHT * 4];

/* Writes the picture as pixels/a.png and returns the file's bytes. */
static uint8_t *fresh_png(size_t *size)
{
    fresh_folder("pixels");
    lt_random random = lt_random_seed(1);
    for (size_t i = 0; i < sizeof picture; i++)
        picture[i] = (uint8_t)lt_random_bits(&random);
    assert_true(lt_pixels_write("pixels/a.png", picture, WIDTH, HEIGHT));
    return lt_file_read("pixels/a.png", 10000, size);
}

static void assert_refused(const void *file, size_t size, const char *cause)
{
    put_file("pixels/bad", file, size);
    int width = -1, height = -1;
    assert_null(lt_pixels_read("pixels/bad", &width, &height));
    assert_true(width == 0 && height == 0);
    assert_contains(lt_error(), "pixels/bad: ");
    assert_contains(lt_error(), cause);
}

TEST(a_written_png_reads_back_exactly_even_with_bytes_after_its_end)
{
    size_t size = 0;
    uint8_t *file = fresh_png(&size);
    put_file("pixels/vòng.jpg", file, size + 1); /* the name's ending does not matter */
    int width = 0, height = 0;
    uint8_t *pixels = lt_pixels_read("pixels/vòng.jpg", &width, &height);
    assert_true(pixels && width == WIDTH && height == HEIGHT);
    assert_memory_equal(pixels, picture, sizeof picture);
    lt_free(pixels);
    lt_free(file);
}

TEST(a_progressive_jpeg_is_read)
{
    int width = 0, height = 0;
    uint8_t *pixels = lt_pixels_read(FIXTURES "red-blue.jpg", &width, &height);
    assert_true(pixels && width == 32 && height == 16);
    const uint8_t red[] = { 200, 40, 40, 255 }, blue[] = { 40, 40, 200, 255 };
    for (int i = 0; i < 4; i++) {
        assert_near(pixels[i], red[i], 3);
        assert_near(pixels[4 * 31 + i], blue[i], 3);
    }
    lt_free(pixels);
}

TEST(a_png_that_is_cut_or_changed_anywhere_is_refused)
{
    size_t size = 0;
    uint8_t *file = fresh_png(&size);
    for (size_t i = 0; i < size; i++) {
        assert_refused(file, i, i < 8 ? "not a PNG or JPEG" : "cut short");
        file[i] ^= 1;
        assert_refused(file, size, "");
        file[i] ^= 1;
    }
    lt_free(file);
}

TEST(a_jpeg_that_is_cut_anywhere_is_refused)
{
    fresh_folder("pixels");
    size_t size = 0;
    uint8_t *file = lt_file_read(FIXTURES "red-blue.jpg", 10000, &size);
    for (size_t i = 0; i < size; i++)
        assert_refused(file, i, "");
    lt_free(file);
}

TEST(a_picture_past_the_limit_is_refused_before_memory_is_taken)
{
    size_t png_size = 0, jpeg_size = 0;
    uint8_t *png = fresh_png(&png_size);
    uint8_t *jpeg = lt_file_read(FIXTURES "red-blue.jpg", 10000, &jpeg_size), *frame = jpeg;
    while (frame[0] != 0xFF || frame[1] != 0xC2)
        frame++;
    const uint32_t sizes[][2] = { { 16385, 1 }, { 1, 16385 }, { 8193, 8192 }, { 65535, 65535 } };
    for (size_t i = 0; i < SDL_arraysize(sizes); i++) {
        uint32_t png_fields[] = { SDL_Swap32BE(sizes[i][0]), SDL_Swap32BE(sizes[i][1]) };
        uint16_t jpeg_fields[] = { SDL_Swap16BE(sizes[i][1]), SDL_Swap16BE(sizes[i][0]) };
        memcpy(png + 16, png_fields, sizeof png_fields);
        memcpy(frame + 5, jpeg_fields, sizeof jpeg_fields);
        const memory_probe *memory = watch_memory(0);
        assert_refused(png, png_size, "over the limit");
        assert_refused(jpeg, jpeg_size, "over the limit");
        lt_set_allocator(NULL, NULL);
        assert_true(memory->largest < 32768); /* the JPEG decoder's tables */
    }
    assert_false(lt_pixels_write("pixels/b.png", picture, 0, 1));
    assert_false(lt_pixels_write("pixels/b.png", picture, 16384, 16384));
    lt_free(png);
    lt_free(jpeg);
}

static bool write_and_read(void)
{
    bool wrote = lt_pixels_write("pixels/a.png", picture, 2, 2);
    uint8_t *png = lt_pixels_read("pixels/a.png", NULL, NULL);
    uint8_t *jpeg = lt_pixels_read(FIXTURES "red-blue.jpg", NULL, NULL);
    lt_free(png);
    lt_free(jpeg);
    if (!wrote || !png || !jpeg)
        assert_contains(lt_error(), "memory");
    return wrote && png && jpeg;
}

TEST(pictures_survive_a_lack_of_memory)
{
    lt_free(fresh_png(NULL));
    starve(write_and_read);
}

TEST(an_asset_is_found_beside_the_executable_from_any_working_folder)
{
    char *path = lt_asset_path("test-pixels"), *absolute = lt_asset_path("/a/b.png");
    assert_true(path && path[0] == '/' && exists(path));
    assert_false(exists("test-pixels"));
    assert_string_equal(absolute, "/a/b.png");
    assert_null(lt_asset_path(""));
    lt_free(path);
    lt_free(absolute);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_png_reads_back_exactly_even_with_bytes_after_its_end),
        cmocka_unit_test(a_progressive_jpeg_is_read),
        cmocka_unit_test(a_png_that_is_cut_or_changed_anywhere_is_refused),
        cmocka_unit_test(a_jpeg_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(a_picture_past_the_limit_is_refused_before_memory_is_taken),
        cmocka_unit_test(pictures_survive_a_lack_of_memory),
        cmocka_unit_test(an_asset_is_found_beside_the_executable_from_any_working_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
