#include "collide3d/check.h"

TEST(rotations_compose_invert_and_interpolate_evenly_the_short_way)
{
    lt_quat quarter = lt_quat_around(v(0, 0, 5), LT_PI / 2), none = { 0 };
    assert_near3(lt_rotate3(v(1, 0, 0), quarter), v(0, 1, 0), 1e-6);
    assert_near3(lt_rotate3(v(1, 2, 3), none), v(1, 2, 3), 0);
    assert_near3(
        lt_rotate3(v(1, 0, 0), lt_quat_multiply(lt_quat_around(v(1, 0, 0), LT_PI / 2), quarter)),
        v(0, 0, 1), 1e-6);
    assert_near3(lt_rotate3(v(0, 1, 0), lt_quat_inverse(quarter)), v(1, 0, 0), 1e-6);
    lt_quat long_way = lt_quat_around(v(0, 0, 1), 2 * LT_PI - 2);
    assert_near3(lt_rotate3(v(1, 0, 0), lt_quat_lerp(none, long_way, 0.25f)),
                 v(cosf(0.5f), -sinf(0.5f), 0), 1e-6);
    assert_near(lt_quat_lerp(quarter, quarter, 0.3f).z, quarter.z, 1e-7);
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < 1000; i++) {
        lt_vec3 from = any_point(&random, -1, 1),
                to = i % 2 ? lt_scale3(from, -2) : any_point(&random, -1, 1);
        assert_near3(lt_rotate3(lt_normalize3(from), lt_quat_between(from, to)), lt_normalize3(to),
                     1e-5);
    }
    assert_near(lt_quat_between(v(NAN, 0, 0), v(1, 0, 0)).w, 1, 0);
}

TEST(distances_and_rays_match_answers_worked_out_on_paper)
{
    lt_shape3 cube = lt_shape3_box(v(0, 0, 0), v(1, 1, 1));
    lt_vec3 on_a, on_b;
    assert_near(lt_distance3(lt_shape3_sphere(v(4, 5, 1), 1), cube, &on_a, &on_b), 4, 1e-6);
    assert_near3(on_a, v(3.4f, 4.2f, 1), 1e-6);
    assert_near3(on_b, v(1, 1, 1), 1e-6);
    assert_near(lt_distance3(lt_shape3_capsule(v(-5, 0, 0), v(5, 0, 0), 1),
                             lt_shape3_capsule(v(2, 4, -3), v(2, 4, 3), 0.5f), NULL, NULL),
                2.5, 1e-6);
    lt_shape3 on_edge =
        lt_shape3_place(cube, (lt_pose){ v(0, 4, 0), lt_quat_around(v(0, 0, 1), LT_PI / 4) });
    assert_near(lt_distance3(on_edge, cube, NULL, NULL), 3 - sqrt(2), 1e-6);

    lt_hit3 hit;
    assert_true(lt_raycast3(v(-10, 3, 0), v(20, 0, 0), lt_shape3_sphere(v(0, 0, 0), 5), &hit));
    assert_near(hit.time, 0.3, 1e-6);
    assert_near3(hit.normal, v(-0.8f, 0.6f, 0), 1e-6);
    assert_true(lt_raycast3(v(-3, 2, 0), v(4, -3, 1), cube, &hit));
    assert_near3(hit.point, v(-1, 0.5f, 0.5f), 1e-6);
    assert_near3(hit.normal, v(-1, 0, 0), 1e-6);
    assert_true(
        lt_raycast3(v(0, 0, -1e4f), v(0, 0, 1e8f), lt_shape3_box(v(0, 0, 0), v(1, 1, 0)), &hit));
    assert_near(hit.time, 1e-4, 1e-10);
    assert_true(lt_raycast3(v(0.5f, 0, 0), v(1, 0, 0), cube, &hit) && hit.time == 0 &&
                hit.depth > 0);
    assert_true(lt_sweep3(lt_shape3_sphere(v(0, 1.25f, 0), 1), v(0, 9, 0), cube, &hit));
    assert_near(hit.depth, 0.75, 1e-6);
    assert_near3(hit.normal, v(0, 1, 0), 1e-6);
}

TEST(what_rests_on_a_shape_can_slide_or_leave_but_not_press_in)
{
    static const lt_vec3 pyramid[] = {
        { -1, 0, -1 }, { 1, 0, -1 }, { 1, 0, 1 }, { -1, 0, 1 }, { 0, 2, 0 }
    };
    const lt_shape3 resting[] = { lt_shape3_sphere(v(0, 1, 0), 1),
                                  lt_shape3_box(v(0, 1, 0), v(1, 1, 1)),
                                  lt_shape3_capsule(v(-1, 0.5f, 0), v(1, 0.5f, 0), 0.5f),
                                  lt_shape3_hull(pyramid, 5), lt_shape3_sphere(v(0, 0, 0), 0) };
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < 2000; i++) {
        lt_pose pose = i < 5 ? (lt_pose){ 0 } : any_pose(&random, 20);
        lt_shape3 ground = lt_shape3_place(lt_shape3_box(v(0, -1, 0), v(5, 1, 5)), pose);
        lt_shape3 shape = lt_shape3_place(resting[i % 5], pose);
        lt_hit3 hit;
        assert_false(lt_overlap3(shape, ground));
        assert_false(lt_sweep3(shape, lt_rotate3(v(3, 0, 1), pose.rotation), ground, NULL));
        assert_false(lt_sweep3(shape, lt_rotate3(v(1, 1, 0), pose.rotation), ground, NULL));
        assert_true(lt_sweep3(shape, lt_rotate3(v(1, -1, 0), pose.rotation), ground, &hit));
        assert_true(hit.time < 1e-4 && hit.depth == 0);
        assert_near3(hit.normal, lt_rotate3(v(0, 1, 0), pose.rotation), 1e-4);
        assert_true(lt_overlap3(moved(shape, hit.normal, -1e-3f), ground));
    }
}

/* Two points, one in each shape, and two planes as far apart with the shapes outside: then no pair
 * of points is nearer. */
TEST(every_distance_comes_with_its_own_proof)
{
    lt_random random = lt_random_seed(3);
    lt_vec3 points[2][MOST_POINTS], on_a, on_b;
    int apart = 0;
    for (int i = 0; i < 20000; i++) {
        lt_shape3 a = any_shape(&random, points[0], 3), b = any_shape(&random, points[1], 3);
        float distance = lt_distance3(a, b, &on_a, &on_b);
        assert_near(lt_length3(lt_sub3(on_a, on_b)), distance, 1e-5);
        assert_near(lt_distance3(lt_shape3_sphere(on_a, 0), a, NULL, NULL), 0, 1e-5);
        assert_near(lt_distance3(lt_shape3_sphere(on_b, 0), b, NULL, NULL), 0, 1e-5);
        if (distance < 0.05f)
            continue;
        lt_vec3 normal = lt_normalize3(lt_sub3(on_a, on_b));
        assert_near(
            lt_dot3(normal, lt_sub3(furthest(&a, lt_scale3(normal, -1)), furthest(&b, normal))),
            distance, 1e-4);
        apart++;
    }
    assert_in_range(apart, 10000, 19000);
}

TEST(a_sweep_stops_at_the_first_touch_that_sampling_finds_and_can_go_on_from_there)
{
    lt_random random = lt_random_seed(4);
    lt_vec3 points[2][MOST_POINTS];
    int hits = 0;
    for (int i = 0; i < 4000; i++) {
        lt_shape3 a = any_shape(&random, points[0], 8), b = any_shape(&random, points[1], 1);
        lt_vec3 move = lt_scale3(lt_sub3(any_point(&random, -3, 3), a.pose.at), 2);
        lt_hit3 hit;
        bool found = lt_sweep3(a, move, b, &hit);
        assert_int_equal(hit.depth > 0, lt_overlap3(a, b));
        for (int step = 0; step < 20 && hit.depth == 0; step++)
            assert_false(lt_overlap3(moved(a, move, (found ? hit.time : 1) * (float)step / 20), b));
        if (!found || hit.depth > 0)
            continue;
        lt_shape3 stopped = moved(a, move, hit.time);
        assert_near(lt_distance3(stopped, b, NULL, NULL), 0, 1e-5);
        assert_near(lt_dot3(hit.normal, lt_sub3(furthest(&b, hit.normal), hit.point)), 0, 1e-4);
        assert_near(
            lt_dot3(hit.normal, lt_sub3(furthest(&stopped, lt_scale3(hit.normal, -1)), hit.point)),
            0, 1e-4);
        assert_false(lt_sweep3(stopped, hit.normal, b, NULL));
        hits++;
    }
    assert_true(hits > 1000);
}

TEST(bad_numbers_meet_nothing_and_odd_ones_give_finite_results)
{
    static const float odd[] = { 0,    0,     -0.0f, 1,   -1,       1e-40f, 1e-20f,
                                 1e9f, -1e9f, 3,     NAN, INFINITY, 1e30f };
    lt_shape3 cube = lt_shape3_box(v(0, 0, 0), v(1, 1, 1));
    assert_int_equal(lt_shape3_sphere(v(0, 0, 0), -1).kind, LT_SHAPE3_EMPTY);
    assert_contains(lt_error(), "a sphere");
    assert_false(lt_overlap3(cube, lt_shape3_hull(NULL, 3)));
    assert_false(lt_raycast3(v(0, 0, 0), v(NAN, 0, 0), cube, NULL));
    assert_true(lt_distance3(cube, (lt_shape3){ 0 }, NULL, NULL) == INFINITY);

    lt_random random = lt_random_seed(5);
    for (int i = 0; i < 100000; i++) {
        float n[24];
        for (int k = 0; k < 24; k++)
            n[k] = odd[lt_random_int(&random, 0, i % 4 ? 9 : 12)];
        const lt_vec3 points[] = {
            { n[0], n[1], n[2] }, { n[3], n[4], n[5] }, { n[6], n[7], n[8] }, { n[9], n[10], n[11] }
        };
        lt_shape3 a = { (lt_shape3_kind)(i % 5),
                        { { n[12], n[13], n[14] }, { n[15], n[16], n[17], n[18] } },
                        points[1],
                        n[19],
                        points,
                        4 };
        lt_shape3 b = {
            (lt_shape3_kind)(i / 5 % 5), { .at = points[2] }, points[0], n[20], points, 3
        };
        lt_hit3 hit;
        if (lt_sweep3(a, v(n[21], n[22], n[23]), b, &hit))
            assert_near(lt_length3(hit.normal), 1, 1e-6);
        assert_true(hit.time >= 0 && hit.time <= 1 &&
                    isfinite(hit.depth + hit.point.x + hit.point.y + hit.point.z));
        assert_true(lt_distance3(a, b, NULL, NULL) >= 0);
    }
}

TEST(a_body_says_which_part_was_hit_and_its_envelope_holds_them_all)
{
    enum {
        HEAD = 1,
        KNEE
    };
    const lt_part3 parts[] = { { lt_shape3_sphere(v(0, 1.7f, 0), 0.15f), HEAD },
                               { lt_shape3_box(v(0, 1.1f, 0), v(0.2f, 0.4f, 0.1f)), 0 },
                               { lt_shape3_capsule(v(0.1f, 0.4f, 0), v(0.1f, 0.6f, 0), 0.08f),
                                 KNEE } };
    lt_body3 body = { parts, 3, { v(10, 0, 0), lt_quat_around(v(0, 1, 0), LT_PI) } };
    lt_hit3 hit;
    assert_ptr_equal(lt_body3_raycast(v(9.9f, 0.5f, 5), v(0, 0, -10), &body, &hit), &parts[2]);
    assert_near(hit.time, 0.492, 1e-6);
    assert_null(lt_body3_raycast(v(10.1f, 0.5f, 5), v(0, 0, -10), &body, &hit));
    assert_ptr_equal(lt_body3_sweep(lt_shape3_sphere(v(10, 5, 0), 0.1f), v(0, -9, 0), &body, NULL),
                     &parts[0]);
    assert_null(lt_body3_raycast(v(0, 0, 0), v(1, 0, 0), NULL, NULL));

    lt_shape3 envelope = lt_body3_envelope(&body);
    assert_true(envelope.radius < 0.85f);
    lt_random random = lt_random_seed(6);
    for (int i = 0; i < 3000; i++) {
        lt_shape3 part = lt_shape3_place(parts[i % 3].shape, body.pose);
        assert_true(lt_length3(lt_sub3(furthest(&part, any_point(&random, -1, 1)),
                                       envelope.pose.at)) <= envelope.radius);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_compose_invert_and_interpolate_evenly_the_short_way),
        cmocka_unit_test(distances_and_rays_match_answers_worked_out_on_paper),
        cmocka_unit_test(what_rests_on_a_shape_can_slide_or_leave_but_not_press_in),
        cmocka_unit_test(every_distance_comes_with_its_own_proof),
        cmocka_unit_test(
            a_sweep_stops_at_the_first_touch_that_sampling_finds_and_can_go_on_from_there),
        cmocka_unit_test(bad_numbers_meet_nothing_and_odd_ones_give_finite_results),
        cmocka_unit_test(a_body_says_which_part_was_hit_and_its_envelope_holds_them_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
