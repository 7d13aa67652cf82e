#include "collide/samples.h"

/* Checks a sweep in every mirror image, as given and in the general form. A time below 0 is a miss.
 */
static void expect_sweep(lt_shape a, lt_vec2 move, lt_shape b, double time, lt_vec2 normal)
{
    for (int i = 0; i < 2 * MIRRORS; i++) {
        int image = i / 2;
        lt_shape moving = mirror_shape(image, i & 1 ? as_polygon(a) : a);
        lt_hit hit;
        assert_int_equal(lt_sweep(moving, mirror(image, move), mirror_shape(image, b), &hit),
                         time >= 0);
        assert_near(hit.time, fmax(time, 0), 1e-5);
        assert_vec(hit.normal, mirror(image, normal), 1e-4);
        assert_near(hit.depth, 0, 0);
    }
}

static void expect_miss(lt_shape a, lt_vec2 move, lt_shape b)
{
    expect_sweep(a, move, b, -1, VEC(0, 0));
}

TEST(a_box_that_leaves_a_corner_hits_nothing)
{
    expect_miss(BOX(0, 32, 16, 16), VEC(-2, -2), BOX(16, 0, 32, 32));
    expect_miss(BOX(0, 32, 16, 16), VEC(2, 2), BOX(16, 0, 32, 32));
    expect_miss(BOX(0, 32, 16, 16), VEC(2, 0), BOX(16, 0, 32, 32));
    assert_true(lt_sweep(BOX(0, 32, 16, 16), VEC(2, -2), BOX(16, 0, 32, 32), NULL));
}

TEST(a_sweep_that_starts_inside_is_flagged_and_goes_nowhere)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_hit hit;
        assert_true(lt_sweep(mirror_shape(image, BOX(12, 12, 8, 8)), mirror(image, VEC(-1, 0)),
                             mirror_shape(image, BOX(0, 0, 32, 32)), &hit));
        assert_near(hit.time, 0, 0);
        assert_near(hit.depth, 20, 0);
    }
}

TEST(a_fast_shape_hits_a_thin_wall)
{
    expect_sweep(BOX(0, 0, 8, 8), VEC(50, 0), BOX(28, -20, 2, 50), 0.4, VEC(-1, 0));
    expect_sweep(lt_shape_circle(VEC(4, 4), 4), VEC(50, 0), BOX(28, -20, 2, 50), 0.4, VEC(-1, 0));
    lt_shape line = lt_shape_segment(VEC(20, -9), VEC(20, 9));
    expect_sweep(lt_shape_point(VEC(0, 0)), VEC(50, 0), line, 0.4, VEC(-1, 0));
    expect_sweep(lt_shape_segment(VEC(0, 0), VEC(0, 4)), VEC(50, 0), line, 0.4, VEC(-1, 0));
}

TEST(a_circle_that_passes_a_box_hits_its_corner)
{
    expect_sweep(lt_shape_circle(VEC(545, 0), 50), VEC(0, 500), BOX(475, 200, 50, 50), 0.30835,
                 VEC(0.4, -0.9165));
}

TEST(a_ray_that_starts_inside_says_so_and_gives_the_way_out)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_hit hit;
        assert_true(lt_raycast(mirror(image, VEC(3, 10)), mirror(image, VEC(100, 0)),
                               mirror_shape(image, BOX(0, 0, 32, 32)), &hit));
        assert_near(hit.time, 0, 0);
        assert_near(hit.depth, 3, 0);
        assert_vec(hit.normal, mirror(image, VEC(-1, 0)), 0);
        assert_vec(hit.point, mirror(image, VEC(0, 10)), 0);
    }
}

TEST(a_resting_shape_moves_along_or_away_but_not_in)
{
    lt_shape floor = BOX(-50, 0, 100, 10);
    lt_shape resting[] = { BOX(0, -8, 8, 8), lt_shape_circle(VEC(0, -4), 4),
                           lt_shape_capsule(VEC(0, -4), VEC(3, -9), 4), lt_shape_point(VEC(0, 0)),
                           lt_shape_segment(VEC(0, 0), VEC(5, 0)) };
    for (size_t i = 0; i < sizeof resting / sizeof *resting; i++) {
        expect_miss(resting[i], VEC(200, 0), floor);
        expect_miss(resting[i], VEC(3, -1), floor);
        expect_miss(resting[i], VEC(0, 0), floor);
        expect_miss(resting[i], VEC(200, 0), BOX(50, 0, 100, 10));
        expect_sweep(resting[i], VEC(3, 0.001), floor, 0, VEC(0, -1));
    }
}

TEST(a_move_that_ends_touching_is_no_hit)
{
    expect_miss(BOX(0, 0, 8, 8), VEC(20, 0), BOX(28, 0, 2, 8));
}

/* The first hit on a floor of 24 tiles, tried from either end. */
static lt_hit sweep_floor(int image, lt_shape box, lt_vec2 move, float top, bool backwards)
{
    lt_hit first = { .time = 1 }, hit;
    for (int i = 0; i < 24; i++) {
        lt_shape tile = mirror_shape(image, BOX(16 * (backwards ? 23 - i : i), top, 16, 16));
        if (lt_sweep(mirror_shape(image, box), mirror(image, move), tile, &hit) &&
            hit.time < first.time)
            first = hit;
    }
    return first;
}

TEST(a_box_slides_over_the_seams_of_a_floor)
{
    for (int i = 0; i < 4 * MIRRORS; i++) {
        int image = i / 4;
        float top = i & 2 ? 0.7f : 16, sunk = i & 2 ? 1e-6f : 0;
        lt_vec2 at = { i & 2 ? 0.3f : 2, top - 14 + sunk };
        for (int tick = 0; tick < 200; tick++) {
            lt_shape box = BOX(at.x, at.y, 14, 14);
            lt_hit hit = sweep_floor(image, box, VEC(1.7, 0.5), top, i & 1);
            assert_vec(hit.normal, mirror(image, VEC(0, -1)), 0);
            assert_near(sweep_floor(image, box, VEC(1.7, 0), top, i & 1).time, 1, 0);
            at.x += 1.7f;
        }
    }
}

TEST(a_box_that_lands_exactly_at_a_seam_gets_the_floor_s_normal)
{
    for (int i = 0; i < 2 * MIRRORS; i++) {
        lt_hit hit = sweep_floor(i / 2, BOX(0, -16, 8, 8), VEC(16, 16), 0, i & 1);
        assert_vec(hit.normal, mirror(i / 2, VEC(0, -1)), 0);
    }
}

TEST(no_ray_leaks_through_the_joint_of_two_segments)
{
    lt_random random = lt_random_seed(3);
    for (int i = 0; i < 5000; i++) {
        lt_vec2 joint = random_vec(&random, 50, i & 1);
        lt_vec2 from = lt_add2(joint, lt_add2(VEC(-40, 0), random_vec(&random, 9, i & 1)));
        lt_vec2 move = lt_scale2(lt_sub2(joint, from), 2);
        lt_shape upper = lt_shape_segment(lt_add2(joint, VEC(3, -20)), joint);
        lt_shape lower = lt_shape_segment(joint, lt_add2(joint, VEC(-2, 20)));
        assert_true(lt_raycast(from, move, upper, NULL) || lt_raycast(from, move, lower, NULL));
    }
}

/* What a game does with a hit, in floats: stop there, then press on, bounce or slide. */
TEST(a_sweep_goes_on_from_where_one_stopped)
{
    lt_random random = lt_random_seed(4);
    int hits = 0;
    for (int i = 0; i < 100000; i++) {
        lt_shape own = random_shape(&random, i % SHAPE_KINDS, false);
        lt_vec2 place = random_vec(&random, i % 5 ? 10 : 3000, false);
        lt_shape b = random_shape(&random, i / SHAPE_KINDS % SHAPE_KINDS, false);
        b = lt_shape_place(b, place, 0);
        lt_vec2 move = random_vec(&random, i % 7 ? 30 : 2000, false);
        lt_shape a = lt_shape_place(own, lt_sub2(place, lt_scale2(move, 0.7f)), 0);
        lt_hit hit, next;
        if (!lt_sweep(a, move, b, &hit) || hit.depth > 0 ||
            lt_dot2(lt_normalize2(move), hit.normal) > -0.3f)
            continue;
        hits++;
        a = lt_shape_place(a, lt_scale2(move, hit.time), 0);
        if (lt_sweep(a, move, b, &next))
            assert_near(next.depth, 0, 0);
        else
            assert_true(lt_collide(lt_shape_place(a, lt_scale2(move, 1e-3f), 0), b, NULL) == false);
        assert_false(lt_sweep(a, lt_scale2(hit.normal, 5), b, NULL));
    }
    assert_true(hits > 15000);
}

TEST(a_point_that_presses_on_a_segment_never_gets_through)
{
    lt_random random = lt_random_seed(5);
    for (int i = 0; i < 2000; i++) {
        lt_vec2 middle = random_vec(&random, 300, i & 1), half = random_vec(&random, 9, i & 1);
        lt_shape wall = lt_shape_segment(lt_sub2(middle, half), lt_add2(middle, half));
        lt_vec2 move = { half.y, -half.x }, at = lt_sub2(middle, move);
        for (int tick = 0; tick < 20; tick++) {
            lt_hit hit;
            at = lt_add2(at, lt_scale2(move, lt_raycast(at, move, wall, &hit) ? hit.time : 1));
        }
        assert_vec(at, middle, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_that_leaves_a_corner_hits_nothing),
        cmocka_unit_test(a_sweep_that_starts_inside_is_flagged_and_goes_nowhere),
        cmocka_unit_test(a_fast_shape_hits_a_thin_wall),
        cmocka_unit_test(a_circle_that_passes_a_box_hits_its_corner),
        cmocka_unit_test(a_ray_that_starts_inside_says_so_and_gives_the_way_out),
        cmocka_unit_test(a_resting_shape_moves_along_or_away_but_not_in),
        cmocka_unit_test(a_move_that_ends_touching_is_no_hit),
        cmocka_unit_test(a_box_slides_over_the_seams_of_a_floor),
        cmocka_unit_test(a_box_that_lands_exactly_at_a_seam_gets_the_floor_s_normal),
        cmocka_unit_test(no_ray_leaks_through_the_joint_of_two_segments),
        cmocka_unit_test(a_sweep_goes_on_from_where_one_stopped),
        cmocka_unit_test(a_point_that_presses_on_a_segment_never_gets_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
