#include "collide/samples.h"

#define MOST_WIDTH 200
#define MOST_HEIGHT 12

typedef struct picture {
    int width, height;
    uint8_t alpha[MOST_HEIGHT][MOST_WIDTH];
    lt_mask *mask;
} picture;

static void random_picture(lt_random *random, int widest, picture *made)
{
    static const int edges[] = { 1, 63, 64, 65, 127, 128, 129 };
    made->width = lt_random_int(random, 1, widest);
    if (widest == MOST_WIDTH && made->width % 2)
        made->width = edges[made->width % 7];
    made->height = lt_random_int(random, 1, MOST_HEIGHT);
    int one_in = lt_random_int(random, 2, 30);
    for (int y = 0; y < MOST_HEIGHT; y++)
        for (int x = 0; x < MOST_WIDTH; x++)
            made->alpha[y][x] = lt_random_int(random, 1, one_in) == 1 ? 128 : 127;
    made->mask = lt_mask_create(&(lt_mask_desc){ .pixels = made->alpha,
                                                 .width = made->width,
                                                 .height = made->height,
                                                 .pitch = MOST_WIDTH,
                                                 .format = LT_MASK_ALPHA });
    assert_non_null(made->mask);
}

static bool solid(const picture *from, int x, int y)
{
    return x >= 0 && x < from->width && y >= 0 && y < from->height && from->alpha[y][x] >= 128;
}

static lt_mask *mask_of(const char *pixels, int width, int height)
{
    return lt_mask_create(&(lt_mask_desc){ .pixels = pixels,
                                           .width = width,
                                           .height = height,
                                           .format = LT_MASK_ALPHA,
                                           .threshold = 'X' });
}

TEST(masks_overlap_where_brute_force_says)
{
    lt_random random = lt_random_seed(1);
    int hits = 0;
    for (int round = 0; round < 400; round++) {
        picture a, b;
        random_picture(&random, MOST_WIDTH, &a);
        random_picture(&random, MOST_WIDTH, &b);
        for (int i = 0; i < 40; i++) {
            int dx = lt_random_int(&random, -b.width - 1, a.width + 1);
            int dy = lt_random_int(&random, -b.height, a.height);
            int first = 0, count = a.width * a.height;
            while (first < count && !(solid(&a, first % a.width, first / a.width) &&
                                      solid(&b, first % a.width - dx, first / a.width - dy)))
                first++;
            lt_vec2 point;
            assert_int_equal(
                lt_mask_overlap(a.mask, VEC(-70.5, 3.4), b.mask, VEC(dx - 69.6, dy + 2.5), &point),
                first < count);
            int x = first % a.width, y = first / a.width;
            if (first < count)
                assert_vec(point, VEC(x - 69.5, y + 3.5), 0);
            hits += first < count;
        }
        lt_mask_destroy(a.mask);
        lt_mask_destroy(b.mask);
    }
    assert_in_range(hits, 2000, 14000);
}

TEST(shapes_and_rays_meet_a_mask_as_they_meet_its_pixels)
{
    lt_random random = lt_random_seed(2);
    int overlaps = 0, hits = 0;
    for (int round = 0; round < 6000; round++) {
        picture image;
        random_picture(&random, 16, &image);
        lt_shape shape = random_shape(&random, round % SHAPE_KINDS, false);
        lt_vec2 from = random_vec(&random, 12, false), move = random_vec(&random, 30, false);
        bool overlap = false, inside = false;
        lt_hit first = { .time = 1 }, hit;
        for (int i = 0; i < image.width * image.height; i++) {
            int x = i % image.width, y = i / image.width;
            if (!solid(&image, x, y))
                continue;
            overlap = overlap || lt_overlap(shape, BOX(x - 6, y - 5, 1, 1));
            inside = inside || lt_overlap(lt_shape_point(from), BOX(x - 6, y - 5, 1, 1));
            if (lt_raycast(from, move, BOX(x - 6, y - 5, 1, 1), &hit) && hit.time < first.time)
                first = hit;
        }
        assert_int_equal(lt_mask_overlap_shape(image.mask, VEC(-6, -5), shape), overlap);
        assert_int_equal(lt_mask_contains(image.mask, VEC(-6, -5), from), inside);
        assert_int_equal(lt_mask_raycast(from, move, image.mask, VEC(-6, -5), &hit),
                         first.time < 1);
        assert_int_equal(hit.depth > 0, inside);
        if (first.time < 1 && !inside) {
            assert_near(hit.time, first.time, 1e-6);
            assert_vec(hit.normal, first.normal, 0);
            assert_vec(hit.point, first.point, 1e-5);
            hits++;
        }
        overlaps += overlap;
        lt_mask_destroy(image.mask);
    }
    assert_true(overlaps > 500 && hits > 200);
}

TEST(a_mask_is_cut_from_a_sheet_of_rgba_and_may_be_flipped)
{
    uint8_t sheet[3][5][4];
    memset(sheet, 255, sizeof sheet);
    for (int i = 0; i < 15; i++)
        sheet[i / 5][i % 5][3] = 0;
    sheet[1][2][3] = 40;
    lt_mask_desc desc = { .pixels = sheet[1][2], .width = 3, .height = 2, .pitch = sizeof *sheet };
    lt_mask *faint = lt_mask_create(&desc);
    desc.threshold = 40;
    lt_mask *plain = lt_mask_create(&desc);
    desc.flip_x = desc.flip_y = true;
    lt_mask *flipped = lt_mask_create(&desc);
    lt_rect bounds[] = { lt_mask_bounds(faint, VEC(10, 20)), lt_mask_bounds(plain, VEC(10, 20)),
                         lt_mask_bounds(flipped, VEC(10, 20)) };
    lt_rect expected[] = { { 0, 0, 0, 0 }, { 10, 20, 1, 1 }, { 12, 21, 1, 1 } };
    assert_memory_equal(bounds, expected, sizeof bounds);
    assert_true(lt_mask_hash(0, plain) != lt_mask_hash(0, flipped));
    assert_true(lt_mask_hash(0, faint) != lt_mask_hash(0, NULL));
    lt_mask_destroy(faint);
    lt_mask_destroy(plain);
    lt_mask_destroy(flipped);
}

TEST(nothing_slips_between_pixels)
{
    lt_mask *block = mask_of("XXXX", 2, 2), *diagonal = mask_of("..X.X.X..", 3, 3);
    lt_hit hit;
    assert_true(lt_mask_raycast(VEC(-4, 1), VEC(8, 0), block, VEC(0, 0), &hit));
    assert_near(hit.time, 0.5, 0);
    assert_true(lt_mask_raycast(VEC(0, -1), VEC(4, 4), diagonal, VEC(0, 0), NULL));
    assert_true(lt_mask_overlap_shape(block, VEC(0, 0), lt_shape_point(VEC(1, 1))));
    assert_true(lt_mask_overlap_shape(block, VEC(0, 0), lt_shape_segment(VEC(-3, 1), VEC(5, 1))));
    assert_false(lt_mask_overlap_shape(block, VEC(0, 0), BOX(2, 0, 4, 4)));
    assert_false(lt_mask_overlap(block, VEC(0, 0), block, VEC(2, 0), NULL));
    lt_mask_destroy(block);
    lt_mask_destroy(diagonal);
}

TEST(a_ray_tells_starting_on_a_mask_from_starting_in_it)
{
    lt_mask *block = mask_of("XXXX", 2, 2);
    for (int image = 0; image < MIRRORS; image++) {
        lt_vec2 in = mirror(image, VEC(3, 1)), edge = mirror(image, VEC(-1, 0));
        lt_hit hit;
        assert_true(lt_mask_raycast(edge, in, block, VEC(-1, -1), &hit));
        assert_near(hit.depth, 0, 0);
        assert_vec(hit.normal, edge, 0);
        assert_false(lt_mask_raycast(edge, lt_scale2(in, -1), block, VEC(-1, -1), NULL));
        assert_true(lt_mask_raycast(VEC(0, 0), in, block, VEC(-1, -1), &hit));
        assert_near(hit.depth, 1, 0);
        assert_vec(hit.normal, edge, 0);
    }
    lt_mask_destroy(block);
}

static void *refuse(void *user, void *block, size_t size)
{
    (void)user, (void)block, (void)size;
    return NULL;
}

TEST(a_bad_description_is_refused_with_its_reason)
{
    assert_null(lt_mask_create(NULL));
    assert_null(mask_of(NULL, 1, 1));
    assert_contains(lt_error(), "no pixels");
    assert_null(mask_of("X", 0, 1));
    assert_null(mask_of("X", 1, LT_MAX_MASK_SIDE + 1));
    assert_contains(lt_error(), "1 by 16385");
    assert_null(lt_mask_create(&(lt_mask_desc){ "XXXXXXXX", 2, 1, .pitch = 2 }));
    assert_contains(lt_error(), "pitch");
    lt_set_allocator(refuse, NULL);
    lt_mask *mask = mask_of("X", 1, 1);
    lt_set_allocator(NULL, NULL);
    assert_null(mask);
    assert_contains(lt_error(), "memory");
    assert_false(lt_mask_overlap(NULL, VEC(0, 0), NULL, VEC(0, 0), NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_overlap_where_brute_force_says),
        cmocka_unit_test(shapes_and_rays_meet_a_mask_as_they_meet_its_pixels),
        cmocka_unit_test(a_mask_is_cut_from_a_sheet_of_rgba_and_may_be_flipped),
        cmocka_unit_test(nothing_slips_between_pixels),
        cmocka_unit_test(a_ray_tells_starting_on_a_mask_from_starting_in_it),
        cmocka_unit_test(a_bad_description_is_refused_with_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
