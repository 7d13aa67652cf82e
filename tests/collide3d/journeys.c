/* What a game does with hits, in floats and tick after tick: one sweep starts where one stopped. */
#include "collide3d/check.h"

enum {
    SPHERE,
    CAPSULE,
    BOX,
    HULL,
    POINT,
    MOST_HITS = 12
};

static const lt_vec3 cube[8] = { { -1, -1, -1 }, { 1, -1, -1 }, { -1, 1, -1 }, { 1, 1, -1 },
                                 { -1, -1, 1 },  { 1, -1, 1 },  { -1, 1, 1 },  { 1, 1, 1 } };

static lt_shape3 traveller(int kind, lt_pose pose)
{
    const lt_shape3 kinds[] = { lt_shape3_sphere(v(0, 0, 0), 1),
                                lt_shape3_capsule(v(0, -0.7f, 0), v(0, 0.7f, 0), 0.3f),
                                lt_shape3_box(v(0, 0, 0), v(1, 1, 1)), lt_shape3_hull(cube, 8),
                                lt_shape3_sphere(v(0, 0, 0), 0) };
    return lt_shape3_place(kinds[kind], pose);
}

/* Slides with a bounce of 0, and rebounds with 1. */
static void travel(lt_shape3 *shape, lt_vec3 move, const lt_mesh *mesh, const lt_pose *pose,
                   float bounce)
{
    lt_hit3 hit;
    for (int i = 0; lt_mesh_sweep(*shape, move, mesh, pose, &hit); i++) {
        assert_true(i < MOST_HITS);
        lt_vec3 made = lt_add3(lt_scale3(move, hit.time), lt_scale3(hit.normal, hit.depth));
        shape->pose.at = lt_add3(shape->pose.at, made);
        move = lt_scale3(move, 1 - hit.time);
        float closing = fminf(lt_dot3(move, hit.normal), 0);
        move = lt_sub3(move, lt_scale3(hit.normal, (1 + bounce) * closing));
    }
    shape->pose.at = lt_add3(shape->pose.at, move);
}

static lt_vec3 within(const lt_pose *pose, lt_vec3 point)
{
    return lt_rotate3(lt_sub3(point, pose->at), lt_quat_inverse(pose->rotation));
}

TEST(nothing_that_slides_under_gravity_on_a_tilted_floor_sticks_at_a_seam_or_sinks)
{
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < 8; i++) {
        int cells = i % 2 ? 1 : 40;
        lt_vec3 *vertices = terrain_vertices(cells, 0);
        lt_mesh *mesh = mesh_of(vertices, (size_t)2 * (size_t)cells * (size_t)cells);
        lt_pose pose = any_pose(&random, 10);
        lt_shape3 shape =
            lt_shape3_place(traveller(i / 2, (lt_pose){ .at = v(50, 1.01f, 50) }), pose);
        for (int tick = 0; tick < 3000; tick++) {
            lt_vec2 way = lt_scale2(lt_direction2(floorf((float)tick / 100) * 2), 0.1f);
            lt_vec3 before = within(&pose, shape.pose.at);
            travel(&shape, lt_rotate3(v(way.x, -0.02f, way.y), pose.rotation), mesh, &pose, 0);
            assert_near3(within(&pose, shape.pose.at), v(before.x + way.x, 1, before.z + way.y),
                         2e-3);
        }
        lt_mesh_destroy(mesh);
        lt_free(vertices);
    }
}

TEST(nothing_that_bounces_in_a_closed_mesh_gets_out_not_even_a_point)
{
    static const uint32_t indices[] = { 0, 1, 2, 1, 3, 2, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                        2, 3, 6, 3, 7, 6, 0, 2, 4, 2, 6, 4, 1, 3, 5, 3, 7, 5 };
    lt_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = lt_scale3(cube[i], 4);
    lt_mesh *mesh = lt_mesh_create(&(lt_mesh_desc){ corners, 8, 0, indices, 12 });
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < 2 * (POINT + 1); i++) {
        lt_pose pose = i % 2 ? any_pose(&random, 1000) : (lt_pose){ 0 };
        lt_shape3 shape = traveller(i / 2, (lt_pose){ .at = pose.at });
        for (int tick = 0; tick < 2000; tick++) {
            travel(&shape, tick < 9 ? v(1, 1, 1) : any_point(&random, -5, 5), mesh, &pose, 1);
            lt_vec3 at = within(&pose, shape.pose.at);
            assert_true(fabsf(at.x) < 4.001f && fabsf(at.y) < 4.001f && fabsf(at.z) < 4.001f);
        }
    }
    lt_mesh_destroy(mesh);
}

TEST(a_chain_of_rays_that_skims_a_triangle_does_not_slip_through_it)
{
    lt_mesh *mesh = mesh_of((const lt_vec3[]){ { -50, 0, -50 }, { 50, 0, -50 }, { 0, 0, 90 } }, 1);
    lt_random random = lt_random_seed(3);
    for (int i = 0; i < 5000; i++) {
        lt_pose pose = any_pose(&random, 100);
        lt_vec3 move = lt_rotate3(v(1, -0.01f, 0), pose.rotation);
        lt_vec3 from = lt_sub3(pose.at, lt_scale3(move, 2));
        for (int step = 0; !lt_mesh_raycast(from, move, mesh, &pose, NULL); step++) {
            assert_true(step < 3);
            from = lt_add3(from, move);
        }
    }
    lt_mesh_destroy(mesh);
}

TEST(from_far_away_a_ray_finds_a_small_thing_and_a_ball_lands_on_the_surface)
{
    lt_random random = lt_random_seed(4);
    lt_shape3 table = lt_shape3_box(v(0, -1, 0), v(1, 1, 1));
    for (int i = 0; i < 1500; i++) {
        float distance = lt_random_float(&random, 0.5f, 1) * (i % 3 == 0   ? 1e2f
                                                              : i % 3 == 1 ? 1e4f
                                                                           : 1e6f);
        lt_vec3 from = lt_add3(any_point(&random, -0.007f, 0.007f), v(0, distance, 0));
        lt_vec3 move = v(0, -distance * lt_random_float(&random, 1.1f, 2), 0);
        assert_true(lt_raycast3(from, move, lt_shape3_sphere(v(0, 0, 0), 0.01f), NULL));
        assert_true(
            lt_raycast3(from, move, lt_shape3_box(v(0, 0, 0), v(0.01f, 0.01f, 0.01f)), NULL));
        lt_hit3 hit;
        lt_shape3 ball = lt_shape3_sphere(from, 0.3f);
        assert_true(lt_sweep3(ball, move, table, &hit));
        assert_false(lt_overlap3(moved(ball, move, hit.time), table));
        assert_near(hit.time, (from.y - 0.3) / -move.y, 4e-7);
    }
}

TEST(the_way_out_parts_any_two_shapes_and_is_short_after_a_shallow_dip)
{
    lt_random random = lt_random_seed(5);
    lt_vec3 points[2][MOST_POINTS];
    int dips = 0, longer = 0;
    for (int i = 0; i < 3000; i++) {
        lt_shape3 a = any_shape(&random, points[0], 4), b = any_shape(&random, points[1], 1);
        a.radius = i % 2 ? a.radius : 0;
        lt_vec3 move = lt_sub3(b.pose.at, a.pose.at);
        lt_hit3 hit;
        if (!lt_sweep3(a, move, b, &hit))
            continue;
        if (hit.depth == 0) {
            a = moved(moved(a, move, hit.time), hit.normal, -0.02f);
            dips += lt_sweep3(a, v(0, 0, 0), b, &hit);
            longer += hit.depth > 0.0201f;
            assert_true(hit.depth < 0.1f);
        }
        a = moved(a, hit.normal, hit.depth);
        assert_false(lt_overlap3(a, b));
        assert_near(lt_distance3(a, b, NULL, NULL), 0, 1e-3);
    }
    assert_true(dips > 1000 && longer < dips / 100);
}

TEST(a_box_sunk_in_a_large_triangle_is_led_straight_up)
{
    lt_mesh *mesh = mesh_of((const lt_vec3[]){ { -50, 0, -50 }, { 50, 0, -50 }, { 0, 0, 90 } }, 1);
    lt_hit3 hit;
    assert_true(
        lt_mesh_sweep(lt_shape3_box(v(9, 0.75f, 3), v(1, 1, 1)), v(0, 0, 0), mesh, NULL, &hit));
    assert_near3(hit.normal, v(0, 1, 0), 1e-6);
    assert_near(hit.depth, 0.25, 1e-6);
    lt_mesh_destroy(mesh);
}

TEST(a_point_in_a_sheet_only_touches_it_and_cannot_go_through)
{
    lt_shape3 sheet = lt_shape3_box(v(0, 0, 0), v(1, 1, 0));
    lt_hit3 hit;
    assert_false(lt_overlap3(lt_shape3_sphere(v(0.5f, 0, 0), 0), sheet));
    assert_false(lt_overlap3(sheet, sheet));
    assert_true(lt_overlap3(sheet, lt_shape3_box(v(0, 0, 0), v(1, 0, 1))));
    assert_true(lt_raycast3(v(0.5f, 0, 0), v(0, 0, 1), sheet, &hit) && hit.depth == 0);
    assert_near3(hit.normal, v(0, 0, -1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            nothing_that_slides_under_gravity_on_a_tilted_floor_sticks_at_a_seam_or_sinks),
        cmocka_unit_test(nothing_that_bounces_in_a_closed_mesh_gets_out_not_even_a_point),
        cmocka_unit_test(a_chain_of_rays_that_skims_a_triangle_does_not_slip_through_it),
        cmocka_unit_test(from_far_away_a_ray_finds_a_small_thing_and_a_ball_lands_on_the_surface),
        cmocka_unit_test(the_way_out_parts_any_two_shapes_and_is_short_after_a_shallow_dip),
        cmocka_unit_test(a_box_sunk_in_a_large_triangle_is_led_straight_up),
        cmocka_unit_test(a_point_in_a_sheet_only_touches_it_and_cannot_go_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
