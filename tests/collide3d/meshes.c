#include "base/probes.h"
#include "collide3d/check.h"

enum {
    SOUP = 300
};

static lt_mesh *soup_of(lt_vec3 vertices[3 * SOUP], lt_random *random)
{
    for (int i = 0; i < 3 * SOUP; i++)
        vertices[i] = i % 3 ? lt_add3(vertices[i - i % 3], any_point(random, -2, 2))
                            : any_point(random, -10, 10);
    return mesh_of(vertices, SOUP);
}

TEST(rays_and_sweeps_find_what_testing_each_triangle_as_a_hull_finds)
{
    lt_random random = lt_random_seed(1);
    static lt_vec3 vertices[3 * SOUP], points[MOST_POINTS];
    lt_mesh *mesh = soup_of(vertices, &random);
    int hits = 0;
    for (int i = 0; i < 1500; i++) {
        lt_pose pose = any_pose(&random, 3);
        bool is_ray = i % 2;
        lt_shape3 shape = is_ray ? lt_shape3_sphere(any_point(&random, -15, 15), 0)
                                 : any_shape(&random, points, 15);
        lt_vec3 move = lt_scale3(lt_sub3(any_point(&random, -8, 8), shape.pose.at), 1.5f);
        lt_hit3 hit, each, first = { .time = 2 };
        for (size_t t = 0; t < SOUP; t++) {
            if (lt_sweep3(shape, move, lt_shape3_place(lt_shape3_hull(vertices + 3 * t, 3), pose),
                          &each) &&
                each.time < first.time) {
                first = each;
                first.triangle = (uint32_t)t;
            }
        }
        bool found = is_ray ? lt_mesh_raycast(shape.pose.at, move, mesh, &pose, &hit)
                            : lt_mesh_sweep(shape, move, mesh, &pose, &hit);
        assert_int_equal(found, first.time <= 1);
        assert_int_equal(hit.depth > 0, first.depth > 0);
        if (found && hit.depth == 0) {
            assert_int_equal(hit.triangle, first.triangle);
            assert_near(hit.time, first.time, 1e-5);
            assert_near3(hit.normal, first.normal, 1e-3);
            assert_near3(hit.point, first.point, 1e-3);
            hits++;
        }
    }
    assert_true(hits > 600);
    lt_mesh_destroy(mesh);
}

TEST(no_ray_slips_through_a_shared_edge_or_corner_or_between_two_steps)
{
    enum {
        CELLS = 37
    };
    lt_vec3 *vertices = terrain_vertices(CELLS, 0.5f);
    lt_mesh *mesh = mesh_of(vertices, (size_t)2 * CELLS * CELLS);
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < 100000; i++) {
        int column = lt_random_int(&random, 2, CELLS - 2),
            row = lt_random_int(&random, 2, CELLS - 2);
        lt_vec3 corner = terrain_point(CELLS, column, row, 0.5f),
                next = terrain_point(CELLS, column + (i % 3 != 0), row - (i % 3 != 1), 0.5f);
        lt_vec3 target = lt_lerp3(corner, next, i % 2 ? 0 : lt_random_float(&random, 0, 1));
        lt_vec3 move = i % 5 ? lt_add3(any_point(&random, -1, 1), v(0, -5, 0)) : v(0, -5, 0);
        lt_vec3 from = lt_sub3(target, move);
        assert_true(lt_mesh_raycast(from, lt_scale3(move, 2), mesh, NULL, NULL));
        assert_true(lt_mesh_raycast(from, move, mesh, NULL, NULL) ||
                    lt_mesh_raycast(lt_add3(from, move), move, mesh, NULL, NULL));
    }
    lt_mesh_destroy(mesh);
    lt_free(vertices);
}

TEST(a_ball_or_capsule_lands_on_a_floor_and_slides_over_its_seams)
{
    lt_vec3 *vertices = terrain_vertices(20, 0);
    lt_mesh *mesh = mesh_of(vertices, 800);
    lt_random random = lt_random_seed(3);
    for (int i = 0; i < 500; i++) {
        lt_vec3 at = any_point(&random, 20, 80), fall = v(3, -100, -7);
        lt_shape3 shape = i % 2 ? lt_shape3_sphere(at, 0.3f)
                                : lt_shape3_capsule(at, lt_add3(at, v(0, 1.2f, 0)), 0.3f);
        lt_hit3 hit;
        assert_true(lt_mesh_sweep(shape, fall, mesh, NULL, &hit));
        assert_near(hit.time, (at.y - 0.3) / 100, 1e-6);
        assert_near3(hit.normal, v(0, 1, 0), 1e-2);
        shape = moved(shape, fall, hit.time);
        assert_false(lt_mesh_sweep(shape, v(11, 0, 6), mesh, NULL, NULL));
        assert_true(lt_mesh_sweep(moved(shape, v(0, -0.1f, 0), 1), v(0, 0, 0), mesh, NULL, &hit));
        assert_near(hit.depth, 0.1, 1e-4);
    }
    lt_mesh_destroy(mesh);
    lt_free(vertices);
}

TEST(a_triangle_with_no_area_is_the_line_or_point_that_it_is)
{
    const lt_vec3 vertices[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 2, 0, 0 },
                                 { 5, 5, 5 }, { 5, 5, 5 }, { 5, 5, 5 } };
    lt_mesh *mesh = mesh_of(vertices, 2);
    lt_hit3 hit;
    assert_false(lt_mesh_raycast(v(1, 1, 0), v(0, -2, 0), mesh, NULL, &hit));
    assert_true(lt_mesh_sweep(lt_shape3_sphere(v(1, 3, 0), 1), v(0, -4, 0), mesh, NULL, &hit));
    assert_near(hit.time, 0.5, 1e-6);
    assert_true(lt_mesh_sweep(lt_shape3_sphere(v(5, 5, 0), 1), v(0, 0, 8), mesh, NULL, &hit) &&
                hit.triangle == 1);
    assert_false(lt_mesh_raycast(v(NAN, 0, 0), v(1, 0, 0), mesh, NULL, NULL) ||
                 lt_mesh_raycast(v(0, 0, 0), v(0, 0, 0), mesh, NULL, NULL));
    lt_mesh_destroy(mesh);
    mesh = mesh_of(NULL, 0);
    assert_non_null(mesh);
    assert_false(lt_mesh_raycast(v(0, 0, 0), v(1, 1, 1), mesh, NULL, NULL) ||
                 lt_mesh_raycast(v(0, 0, 0), v(1, 1, 1), NULL, NULL, NULL));
    lt_mesh_destroy(mesh);
}

TEST(piles_and_wildly_uneven_triangles_still_make_a_tree_and_the_earliest_wins_a_tie)
{
    static lt_vec3 vertices[3 * 3000];
    for (int i = 0; i < 3000; i++) {
        float size = i < 120 ? ldexpf(1, 28 - i) : 1;
        const lt_vec3 triangle[] = { { size, 0, 0 }, { 2 * size, 0, 0 }, { size, size, 0 } };
        memcpy(&vertices[(size_t)3 * (size_t)i], triangle, sizeof triangle);
    }
    lt_mesh *mesh = mesh_of(vertices, 3000);
    lt_hit3 hit;
    assert_true(lt_mesh_raycast(v(1.2f, 0.2f, 1), v(0, 0, -2), mesh, NULL, &hit));
    assert_int_equal(hit.triangle, 28);
    lt_mesh_destroy(mesh);
}

static bool create_indexed(void)
{
    const struct {
        float x, y, z, u;
    } vertices[] = { { 0, 0, 0, NAN }, { 1, 0, 0, NAN }, { 0, 1, 0, NAN } };
    lt_mesh *mesh = lt_mesh_create(
        &(lt_mesh_desc){ vertices, 3, sizeof *vertices, (const uint32_t[]){ 2, 0, 1 }, 1 });
    bool hit = lt_mesh_raycast(v(0.2f, 0.2f, 1), v(0, 0, -2), mesh, NULL, NULL);
    lt_mesh_destroy(mesh);
    return hit;
}

TEST(a_bad_mesh_is_refused_with_its_cause)
{
    const lt_vec3 vertices[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, NAN, 0 } };
    assert_null(mesh_of(vertices, 1));
    assert_contains(lt_error(), "vertex 2 is NaN");
    assert_null(
        lt_mesh_create(&(lt_mesh_desc){ vertices, 2, 0, (const uint32_t[]){ 0, 1, 7 }, 1 }));
    assert_contains(lt_error(), "uses vertex 7");
    assert_null(mesh_of(vertices, LT_MAX_MESH_TRIANGLES + 1));
    assert_contains(lt_error(), "limit");
    starve(create_indexed);
}

TEST(a_mesh_whose_triangle_count_is_left_out_is_empty_and_gets_a_warning)
{
    const lt_vec3 corners[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 } };
    const log_probe *log = watch_log();
    lt_mesh *mesh = lt_mesh_create(&(lt_mesh_desc){ .vertices = corners, .vertex_count = 3 });
    lt_set_log(NULL, NULL);
    assert_true(mesh && log->count == 1);
    assert_contains(log->last, "triangle_count");
    lt_mesh_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_and_sweeps_find_what_testing_each_triangle_as_a_hull_finds),
        cmocka_unit_test(no_ray_slips_through_a_shared_edge_or_corner_or_between_two_steps),
        cmocka_unit_test(a_ball_or_capsule_lands_on_a_floor_and_slides_over_its_seams),
        cmocka_unit_test(a_triangle_with_no_area_is_the_line_or_point_that_it_is),
        cmocka_unit_test(
            piles_and_wildly_uneven_triangles_still_make_a_tree_and_the_earliest_wins_a_tie),
        cmocka_unit_test(a_bad_mesh_is_refused_with_its_cause),
        cmocka_unit_test(a_mesh_whose_triangle_count_is_left_out_is_empty_and_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
