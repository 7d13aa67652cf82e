#include "collide/level.h"

TEST(a_point_is_located_in_a_grid_with_any_origin)
{
    lt_grid grid = { .columns = 4, .rows = 3, .tile_size = { 16, 8 }, .origin = { -32, -8 } };
    int32_t column, row;
    assert_true(lt_grid_locate(&grid, VEC(-0.5, 0), &column, &row));
    assert_true(column == 1 && row == 1);
    lt_rect tile = lt_grid_rect(&grid, column, row), expected = { -16, 0, 16, 8 };
    assert_memory_equal(&tile, &expected, sizeof tile);
    assert_false(lt_grid_locate(&grid, VEC(-32.5, 0), &column, &row));
    assert_true(column == -1 && row == -1);
    assert_false(lt_grid_locate(&grid, VEC(32, 0), NULL, NULL));
    assert_false(lt_grid_locate(&grid, VEC(NAN, 0), NULL, NULL));
}

TEST(overlap_sees_slopes_and_solids_but_not_one_ways_or_touching)
{
    level at;
    draw_level(&at, 0, VEC(16, 16), "-u#|");
    at.terrain.solids = &(lt_solid){ .box = { 100, 0, 8, 8 } };
    at.terrain.solid_count = 1;
    assert_false(lt_terrain_overlap(&at.terrain, RECT(2, -2, 8, 8)));
    assert_false(lt_terrain_overlap(&at.terrain, RECT(16, 0, 8, 8)));
    assert_true(lt_terrain_overlap(&at.terrain, RECT(16, 0.1, 8, 8)));
    assert_false(lt_terrain_overlap(&at.terrain, RECT(92, 0, 8, 8)));
    assert_true(lt_terrain_overlap(&at.terrain, RECT(93, 0, 8, 8)));
}

TEST(a_ray_does_not_slip_between_tiles)
{
    level at;
    draw_level(&at, 0, VEC(16, 16), "##|##|");
    for (int image = 0; image < MIRRORS; image++) {
        for (int slant = 0; slant < 2; slant++) {
            lt_vec2 from = lt_add2(VEC(16, 16), mirror(image, VEC(-32, -16 * slant)));
            lt_hit hit;
            assert_true(lt_terrain_raycast(from, mirror(image, VEC(64, 64 * slant)), &at.terrain,
                                           &hit, NULL));
            assert_near(hit.time, 0.25, 0);
            assert_vec(hit.normal, mirror(image, VEC(-1, 0)), 0);
        }
    }
}

TEST(a_ray_is_stopped_by_a_one_way_tile_only_from_above)
{
    level at;
    draw_level(&at, 0, VEC(16, 16), " -|");
    lt_touch touch;
    assert_false(lt_terrain_raycast(VEC(20, 40), VEC(0, -80), &at.terrain, NULL, &touch));
    assert_int_equal(touch.column, -1);
    assert_false(lt_terrain_raycast(VEC(0, 8), VEC(80, 1), &at.terrain, NULL, NULL));
    assert_false(lt_terrain_raycast(VEC(20, 1), VEC(0, 80), &at.terrain, NULL, NULL));
    assert_true(lt_terrain_raycast(VEC(20, 0), VEC(0, 80), &at.terrain, NULL, &touch));
    assert_int_equal(touch.column, 1);
}

TEST(rays_meet_tiles_and_solids_as_they_meet_the_same_shapes)
{
    lt_random random = lt_random_seed(1);
    int hits = 0;
    for (int round = 0; round < 20000; round++) {
        uint16_t cells[25];
        lt_solid solid = { .box = { -3, -2, 9, 5 }, .block = BLOCKS[4] };
        lt_terrain terrain = { { cells, 5, 5, { 7, 4.5f }, { -20, -9 }, BLOCKS, BLOCK_COUNT },
                               &solid,
                               1 };
        lt_vec2 from = random_vec(&random, 25, false), move = random_vec(&random, 60, false);
        lt_hit first = { .time = 1 }, hit;
        lt_raycast(from, move, block_shape(solid.block, solid.box), &hit);
        int expected = -1;
        if (hit.time > 0 || hit.depth > 0)
            first = hit;
        for (int i = 0; i < 25; i++) {
            cells[i] = (uint16_t)lt_random_int(&random, 0, 3 * (int)BLOCK_COUNT);
            if (cells[i] >= BLOCK_COUNT || strchr("-UD", LEGEND[cells[i]]))
                cells[i] = 0;
            lt_shape tile =
                block_shape(BLOCKS[cells[i]], lt_grid_rect(&terrain.grid, i % 5, i / 5));
            if (lt_raycast(from, move, tile, &hit) && hit.time <= first.time) {
                first = hit;
                expected = i;
            }
        }
        lt_touch touch;
        assert_int_equal(lt_terrain_raycast(from, move, &terrain, &hit, &touch), first.time < 1);
        if (first.time == 1)
            continue;
        hits++;
        assert_near(hit.time, first.time, 1e-5);
        assert_near(hit.depth, first.depth, 1e-5);
        assert_vec(hit.normal, first.normal, 1e-5);
        assert_vec(hit.point, first.point, 1e-4);
        assert_int_equal(touch.solid == 0 ? -1 : touch.row * 5 + touch.column, expected);
    }
    assert_true(hits > 4000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_is_located_in_a_grid_with_any_origin),
        cmocka_unit_test(overlap_sees_slopes_and_solids_but_not_one_ways_or_touching),
        cmocka_unit_test(a_ray_does_not_slip_between_tiles),
        cmocka_unit_test(a_ray_is_stopped_by_a_one_way_tile_only_from_above),
        cmocka_unit_test(rays_meet_tiles_and_solids_as_they_meet_the_same_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
