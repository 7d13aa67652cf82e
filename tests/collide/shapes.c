#include "collide/samples.h"

static const lt_vec2 TRIANGLE[] = { { 0, 0 }, { 100, 0 }, { 30, 80 } };

TEST(shapes_and_results_have_no_padding)
{
    assert_int_equal(sizeof(lt_shape), 4 * (3 + 2 * LT_MAX_SHAPE_POINTS));
    assert_int_equal(sizeof(lt_part), sizeof(lt_shape) + 4);
    assert_int_equal(sizeof(lt_contact), 4 * 5);
    assert_int_equal(sizeof(lt_hit), 4 * 6);
}

TEST(shapes_that_touch_do_not_overlap)
{
    lt_shape pairs[][2] = {
        { BOX(0, 0, 16, 16), BOX(16, 4, 16, 16) },
        { BOX(0, 0, 16, 16), BOX(16, 16, 16, 16) },
        { lt_shape_circle(VEC(0, 0), 2), lt_shape_circle(VEC(3, 4), 3) },
        { lt_shape_circle(VEC(0, 0), 5), BOX(3, 4, 8, 8) },
        { lt_shape_point(VEC(16, 3)), BOX(0, 0, 16, 16) },
        { lt_shape_point(VEC(3, 3)), lt_shape_segment(VEC(0, 0), VEC(7, 7)) },
        { lt_shape_point(VEC(3, 3)), lt_shape_point(VEC(3, 3)) },
        { lt_shape_segment(VEC(0, 0), VEC(4, 4)), lt_shape_segment(VEC(2, 2), VEC(9, 9)) },
        { lt_shape_capsule(VEC(5, -3), VEC(50, -3), 3), lt_shape_polygon(TRIANGLE, 3) },
        { BOX(65, 40, 9, 9), lt_shape_polygon(TRIANGLE, 3) },
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        for (int image = 0; image < MIRRORS; image++) {
            lt_shape a = mirror_shape(image, pairs[i][0]), b = mirror_shape(image, pairs[i][1]);
            assert_false(lt_overlap(a, b));
            assert_false(lt_collide(b, a, NULL));
            assert_near(lt_distance(a, b, NULL, NULL), 0, 0);
        }
    }
}

TEST(a_point_in_a_box_and_segments_that_cross_overlap)
{
    assert_true(lt_overlap(lt_shape_point(VEC(1, 1)), BOX(0, 0, 16, 16)));
    assert_true(lt_overlap(BOX(1, 1, 0, 0), BOX(0, 0, 16, 16)));
    assert_true(
        lt_overlap(lt_shape_segment(VEC(0, 0), VEC(4, 4)), lt_shape_segment(VEC(0, 4), VEC(4, 0))));
}

TEST(a_contact_between_boxes_is_at_the_middle_of_the_shared_edge)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_contact contact;
        assert_true(lt_collide(mirror_shape(image, BOX(-6, -7, 10, 8)),
                               mirror_shape(image, BOX(0, 0, 32, 32)), &contact));
        assert_vec(contact.normal, mirror(image, VEC(0, -1)), 0);
        assert_vec(contact.point, mirror(image, VEC(2, 0)), 0);
        assert_near(contact.depth, 1, 0);
    }
}

TEST(a_capsule_deep_in_a_triangle_leaves_by_the_shortest_way)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_shape triangle = mirror_shape(image, lt_shape_polygon(TRIANGLE, 3));
        lt_shape capsule = mirror_shape(image, lt_shape_capsule(VEC(35, 20), VEC(45, 26), 5));
        lt_contact contact;
        assert_true(lt_collide(capsule, triangle, &contact));
        assert_near(contact.depth, 31, 1e-5);
        lt_vec2 out = lt_scale2(contact.normal, contact.depth);
        assert_false(lt_overlap(lt_shape_place(capsule, out, 0), triangle));
        for (int degree = 0; degree < 360; degree++) {
            lt_vec2 way = lt_direction2((float)degree * LT_PI / 180);
            lt_vec2 shorter = lt_scale2(way, contact.depth - 0.01f);
            assert_true(lt_overlap(lt_shape_place(capsule, shorter, 0), triangle));
        }
    }
}

TEST(circles_that_share_a_centre_part_upwards)
{
    lt_shape circle = lt_shape_circle(VEC(5, 7), 8);
    lt_shape forms[] = { circle, as_polygon(circle) };
    for (int i = 0; i < 2; i++) {
        lt_contact contact;
        assert_true(lt_collide(forms[i], circle, &contact));
        assert_near(contact.depth, 16, 0);
        assert_vec(contact.normal, VEC(0, -1), 0);
        assert_vec(contact.point, VEC(5, -1), 0);
    }
}

TEST(distance_gives_the_nearest_points)
{
    lt_vec2 on_a, on_b;
    assert_near(lt_distance(lt_shape_circle(VEC(-6, -8), 5), BOX(0, 0, 9, 9), &on_a, &on_b), 5, 0);
    assert_vec(on_a, VEC(-3, -4), 1e-6);
    assert_vec(on_b, VEC(0, 0), 0);
    assert_true(isinf(lt_distance((lt_shape){ 0 }, BOX(0, 0, 9, 9), &on_a, &on_b)));
    assert_vec(on_a, VEC(0, 0), 0);
}

TEST(the_fast_paths_agree_with_the_general_method)
{
    static const int kinds[] = { 0, 2, 3 };
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < 30000; i++) {
        lt_shape a = random_shape(&random, kinds[i % 3], i & 1);
        lt_shape b = random_shape(&random, kinds[i / 3 % 3], i & 1);
        lt_contact fast, general;
        assert_int_equal(lt_collide(a, b, &fast),
                         lt_collide(as_polygon(a), as_polygon(b), &general));
        assert_near(fast.depth, general.depth, 1e-6);
        /* Whole numbers often leave two ways out that are equally short. */
        if (!(i & 1)) {
            assert_vec(fast.normal, general.normal, 1e-6);
            assert_vec(fast.point, general.point, 1e-5);
        }
        assert_near(lt_distance(a, b, NULL, NULL), lt_distance(as_polygon(a), b, NULL, NULL), 1e-6);
    }
}

TEST(a_polygon_may_go_either_way_round_and_repeat_points)
{
    lt_vec2 reversed[] = { { 30, 80 }, { 100, 0 }, { 50, 0 }, { 0, 0 }, { 0, 0 }, { 30, 80 } };
    lt_contact expected, contact;
    assert_true(lt_collide(BOX(60, 30, 9, 9), lt_shape_polygon(TRIANGLE, 3), &expected));
    assert_true(lt_collide(BOX(60, 30, 9, 9), lt_shape_polygon(reversed, 6), &contact));
    assert_memory_equal(&contact, &expected, sizeof contact);
}

TEST(a_bad_polygon_is_refused_with_its_reason)
{
    lt_vec2 dart[] = { { 0, 0 }, { 10, 5 }, { 0, 10 }, { 3, 5 } };
    lt_vec2 bow_tie[] = { { 0, 0 }, { 10, 10 }, { 10, 0 }, { 0, 10 } };
    lt_vec2 star[5], many[9] = { { 0, 0 } };
    for (int i = 0; i < 5; i++)
        star[i] = lt_direction2((float)i * 0.8f * LT_PI);
    assert_int_equal(lt_shape_polygon(dart, 4).kind, LT_SHAPE_EMPTY);
    assert_contains(lt_error(), "concave");
    assert_int_equal(lt_shape_polygon(bow_tie, 4).kind, LT_SHAPE_EMPTY);
    assert_int_equal(lt_shape_polygon(star, 5).kind, LT_SHAPE_EMPTY);
    assert_int_equal(lt_shape_polygon(many, 9).kind, LT_SHAPE_EMPTY);
    assert_contains(lt_error(), "9 points");
    assert_int_equal(lt_shape_polygon(NULL, 3).kind, LT_SHAPE_EMPTY);
    dart[3].x = NAN;
    assert_int_equal(lt_shape_polygon(dart, 4).kind, LT_SHAPE_EMPTY);
    assert_contains(lt_error(), "NaN");
}

TEST(a_corner_that_rounding_dented_is_still_convex)
{
    for (int i = 1; i < 100; i++) {
        lt_vec2 from = { 1000.1f, 2000.2f }, to = { 1033.3f, 2077.7f };
        lt_vec2 points[] = { from, lt_lerp2(from, to, (float)i / 100), to, { 990, 2050 } };
        assert_int_equal(lt_shape_polygon(points, 4).kind, LT_SHAPE_POLYGON);
    }
}

TEST(bad_numbers_make_an_empty_shape_that_meets_nothing)
{
    lt_shape bad[] = { BOX(0, 0, -1, 4),
                       BOX(1e9, 0, -1, 4),
                       BOX(0, 0, INFINITY, 4),
                       lt_shape_point(VEC(NAN, 0)),
                       lt_shape_segment(VEC(0, 0), VEC(0, 2e18)),
                       lt_shape_capsule(VEC(0, 0), VEC(1, 1), NAN),
                       lt_shape_place(BOX(0, 0, 1, 1), VEC(0, 0), NAN),
                       lt_shape_circle(VEC(0, 0), -1) };
    assert_contains(lt_error(), "negative");
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_int_equal(bad[i].kind, LT_SHAPE_EMPTY);
        assert_false(lt_overlap(bad[i], BOX(-9, -9, 18, 18)));
        assert_false(lt_sweep(BOX(-9, -9, 18, 18), VEC(1, 1), bad[i], NULL));
    }
}

TEST(a_turned_box_is_a_polygon)
{
    lt_shape diamond = lt_shape_place(BOX(-1, -1, 2, 2), VEC(10, 0), LT_PI / 4);
    assert_int_equal(diamond.kind, LT_SHAPE_POLYGON);
    assert_true(lt_overlap(lt_shape_point(VEC(11.4, 0)), diamond));
    assert_false(lt_overlap(lt_shape_point(VEC(10.9, 0.9)), diamond));
    assert_near(lt_shape_bounds(diamond).width, 2 * sqrt(2), 1e-5);
}

TEST(bounds_leave_out_nothing_of_a_shape)
{
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < 10000; i++) {
        lt_vec2 at = random_vec(&random, i & 1 ? 3 : 1e5f, false);
        float radius = lt_random_float(&random, 0, 9);
        lt_rect box = lt_shape_bounds(lt_shape_circle(at, radius));
        assert_true(box.x <= (double)at.x - radius && box.x + box.width >= (double)at.x + radius);
        assert_true(box.y <= (double)at.y - radius && box.y + box.height >= (double)at.y + radius);
        assert_near(box.width, 2 * radius, 0.02);
    }
}

enum {
    HEAD = 1,
    TORSO,
    SHIELD
};

static void make_knight(lt_part *parts)
{
    parts[0] = (lt_part){ lt_shape_circle(VEC(0, -30), 6), HEAD };
    parts[1] = (lt_part){ BOX(-8, -24, 16, 24), TORSO };
    parts[2] = (lt_part){ BOX(10, -20, 2, 16), SHIELD };
}

TEST(a_hit_on_a_body_says_where_it_landed)
{
    lt_part parts[3];
    make_knight(parts);
    lt_body knight = { .parts = parts, .part_count = 3, .at = { 100, 100 } };
    lt_hit hit;
    assert_ptr_equal(lt_body_raycast(VEC(200, 90), VEC(-200, 0), &knight, &hit), &parts[2]);
    assert_vec(hit.point, VEC(112, 90), 0);
    assert_ptr_equal(lt_body_sweep(BOX(0, 68, 2, 2), VEC(200, 0), &knight, NULL), &parts[0]);
    assert_ptr_equal(lt_body_collide(lt_shape_circle(VEC(100, 78), 3), &knight, NULL), &parts[1]);
    assert_null(lt_body_raycast(VEC(200, 0), VEC(-200, 0), &knight, &hit));
    assert_near(hit.time, 0, 0);

    knight.flip_x = true;
    assert_ptr_equal(lt_body_raycast(VEC(200, 90), VEC(-200, 0), &knight, NULL), &parts[1]);
    assert_ptr_equal(lt_body_raycast(VEC(0, 90), VEC(200, 0), &knight, NULL), &parts[2]);
    lt_rect bounds = lt_body_bounds(&knight), expected = { 88, 64, 20, 36 };
    assert_memory_equal(&bounds, &expected, sizeof bounds);

    knight.angle = LT_PI / 2;
    assert_ptr_equal(lt_body_raycast(VEC(200, 100), VEC(-200, 0), &knight, &hit), &parts[0]);
    assert_near(hit.point.x, 136, 1e-4);
}

TEST(two_bodies_say_which_parts_met)
{
    lt_part parts[3];
    make_knight(parts);
    lt_body left = { .parts = parts, .part_count = 3 }, right = left, none = { 0 };
    right.at.x = 40;
    lt_hit hit;
    lt_contact contact;
    lt_part_pair pair = lt_bodies_sweep(&left, VEC(40, 0), &right, &hit);
    assert_true(pair.a == &parts[2] && pair.b == &parts[1]);
    assert_near(hit.time, 0.5, 0);
    assert_null(lt_bodies_collide(&left, &right, &contact).a);
    right.at.x = 19;
    pair = lt_bodies_collide(&left, &right, &contact);
    assert_true(pair.a == &parts[2] && pair.b == &parts[1]);
    assert_near(contact.depth, 1, 0);
    assert_null(lt_bodies_collide(&left, &none, NULL).b);
    assert_int_equal(lt_body_shape(&left, 3).kind, LT_SHAPE_EMPTY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_and_results_have_no_padding),
        cmocka_unit_test(shapes_that_touch_do_not_overlap),
        cmocka_unit_test(a_point_in_a_box_and_segments_that_cross_overlap),
        cmocka_unit_test(a_contact_between_boxes_is_at_the_middle_of_the_shared_edge),
        cmocka_unit_test(a_capsule_deep_in_a_triangle_leaves_by_the_shortest_way),
        cmocka_unit_test(circles_that_share_a_centre_part_upwards),
        cmocka_unit_test(distance_gives_the_nearest_points),
        cmocka_unit_test(the_fast_paths_agree_with_the_general_method),
        cmocka_unit_test(a_polygon_may_go_either_way_round_and_repeat_points),
        cmocka_unit_test(a_bad_polygon_is_refused_with_its_reason),
        cmocka_unit_test(a_corner_that_rounding_dented_is_still_convex),
        cmocka_unit_test(bad_numbers_make_an_empty_shape_that_meets_nothing),
        cmocka_unit_test(a_turned_box_is_a_polygon),
        cmocka_unit_test(bounds_leave_out_nothing_of_a_shape),
        cmocka_unit_test(a_hit_on_a_body_says_where_it_landed),
        cmocka_unit_test(two_bodies_say_which_parts_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
