/* Overlap against libccd, which is right on yes or no when the case is not close. */
#include "collide3d/check.h"

#include <ccd/ccd.h>

static void support(const void *shape, const ccd_vec3_t *direction, ccd_vec3_t *point)
{
    ccd_vec3_t unit = *direction; /* it may be too short for a float */
    ccdVec3Normalize(&unit);
    lt_vec3 found = furthest(shape, v((float)unit.v[0], (float)unit.v[1], (float)unit.v[2]));
    ccdVec3Set(point, found.x, found.y, found.z);
}

static bool libccd_overlaps(lt_shape3 a, lt_shape3 b)
{
    ccd_t ccd;
    CCD_INIT(&ccd);
    ccd.support1 = ccd.support2 = support;
    ccd.max_iterations = 1000;
    return ccdGJKIntersect(&a, &b, &ccd) != 0;
}

TEST(every_pair_of_kinds_overlaps_when_libccd_says_so)
{
    lt_random random = lt_random_seed(1);
    lt_vec3 points[2][MOST_POINTS];
    int overlaps[5][5] = { 0 };
    for (int i = 0; i < 30000; i++) {
        lt_shape3 a = any_shape(&random, points[0], 2), b = any_shape(&random, points[1], 2);
        bool overlap = lt_overlap3(a, b);
        assert_int_equal(overlap, libccd_overlaps(a, b));
        overlaps[a.kind][b.kind] += overlap;
    }
    for (int i = 0; i < 16; i++)
        assert_true(overlaps[1 + i / 4][1 + i % 4] > 100);
}

TEST(libccd_agrees_just_before_and_just_after_a_hit)
{
    lt_random random = lt_random_seed(2);
    lt_vec3 points[2][MOST_POINTS];
    int hits = 0;
    for (int i = 0; i < 5000; i++) {
        lt_shape3 a = any_shape(&random, points[0], 8), b = any_shape(&random, points[1], 1);
        lt_vec3 move = lt_scale3(a.pose.at, -2);
        lt_hit3 hit;
        if (!lt_sweep3(a, move, b, &hit) || hit.depth > 0)
            continue;
        lt_shape3 stopped = moved(a, move, hit.time);
        assert_false(libccd_overlaps(moved(stopped, hit.normal, 0.005f), b));
        assert_true(libccd_overlaps(moved(stopped, hit.normal, -0.005f), b));
        hits++;
    }
    assert_true(hits > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_kinds_overlaps_when_libccd_says_so),
        cmocka_unit_test(libccd_agrees_just_before_and_just_after_a_hit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
