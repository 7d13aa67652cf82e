/* The mover among tiles. */
#include "collide/level.h"

#define TILE VEC(16, 16)

TEST(a_mover_and_a_solid_have_no_padding)
{
    assert_int_equal(sizeof(lt_touch), 20);
    assert_int_equal(sizeof(lt_mover), 16 + 8 + 8 + 3 * 20 + 8);
    assert_int_equal(sizeof(lt_solid), 16 + 8 + 12);
}

TEST(a_box_crosses_the_seams_of_a_floor_a_ceiling_and_a_wall)
{
    uint16_t cells[24];
    for (int i = 0; i < 24; i++)
        cells[i] = 1;
    for (int image = 0; image < MIRRORS; image++) {
        lt_rect row = mirror_rect(image, RECT(0, 16, 24 * 16, 16));
        lt_terrain terrain = { .grid = { cells, image & 4 ? 1 : 24, image & 4 ? 24 : 1, TILE,
                                         .origin = { row.x, row.y } } };
        lt_mover mover = { .box = mirror_rect(image, RECT(1, 2, 14, 14)) };
        for (int tick = 0; tick < 200; tick++) {
            assert_true(lt_mover_move(&mover, &terrain, mirror(image, VEC(1.7, 0.5))));
            assert_int_equal(mover.on_floor + mover.on_wall + mover.on_ceiling, 1);
            lt_vec2 sum =
                lt_add2(lt_add2(mover.floor.normal, mover.wall.normal), mover.ceiling.normal);
            assert_vec(sum, mirror(image, VEC(0, -1)), 0);
        }
        assert_place(mover.box, mirror_rect(image, RECT(341, 2, 14, 14)), 0.05);
    }
}

TEST(a_box_of_a_tile_s_size_fits_a_corridor_and_a_shaft)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, TILE, "######|     #|#### #|#### #|######|");
        lt_mover mover = mover_in(&at, RECT(0, 16, 16, 16));
        lt_vec2 place = { 0, 0 };
        for (int tick = 0; tick < 100; tick++)
            place = move_in(&at, &mover, 1.3, 0.9);
        assert_vec(place, VEC(64, 48), 0);
        assert_false(mover.crushed);
    }
}

TEST(a_one_way_tile_blocks_only_from_above)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, TILE, "   | - |   |");
        lt_mover side = mover_in(&at, RECT(0, 12, 8, 8)), below = mover_in(&at, RECT(20, 40, 8, 8));
        assert_vec(move_in(&at, &side, 40, 0), VEC(40, 12), 0);
        assert_false(side.on_wall || side.on_floor);
        assert_vec(move_in(&at, &below, 0, -31), VEC(20, 9), 0);
        assert_false(below.on_ceiling || below.started_inside || below.crushed);
        assert_vec(move_in(&at, &below, 0, 1), VEC(20, 10), 0);
        assert_vec(move_in(&at, &below, 0, -5), VEC(20, 5), 0);
        assert_vec(move_in(&at, &below, 0, 500), VEC(20, 8), 0);
        assert_true(below.on_floor && below.on_one_way);
    }
}

TEST(one_tick_of_drop_through_drops_to_the_next_floor)
{
    level at;
    draw_level(&at, 0, TILE, " |-|-|#|");
    lt_mover mover = mover_in(&at, RECT(4, 8, 8, 8));
    for (int floor = 1; floor <= 3; floor++) {
        mover.drop_through = true;
        move_in(&at, &mover, 0, 0);
        mover.drop_through = false;
        assert_near(move_in(&at, &mover, 0, 99).y, floor == 1 ? 24 : 40, 0);
        assert_int_equal(mover.on_one_way, floor == 1);
    }
}

TEST(a_bump_from_below_names_the_tile_that_the_head_covers_most)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, TILE, "###|   |   |");
        for (int x = 0; x < 34; x++) {
            lt_mover mover = mover_in(&at, RECT(x + 0.5, 20, 12, 14));
            assert_near(move_in(&at, &mover, 0, -9).y, 16, 0);
            assert_true(mover.on_ceiling && !mover.on_floor);
            assert_int_equal(column_in(&at, mover.ceiling), (x + 6) / 16);
            assert_int_equal(mover.ceiling.row, 0);
            assert_int_equal(mover.ceiling.solid, -1);
        }
    }
}

/* Walks to and fro, and checks each tick's progress and footing. */
static void walk_grounded(const level *at, lt_mover *mover, double speed, double distance)
{
    lt_vec2 start = move_in(at, mover, 0, 0), place = start;
    int ticks = (int)(distance / speed);
    for (int tick = 0; tick < 2 * ticks; tick++) {
        double step = tick < ticks ? speed : -speed;
        lt_vec2 next = move_in(at, mover, step, tick % 2 ? 0.1 : 0);
        assert_near(next.x, place.x + step, 1e-4);
        assert_true(mover->on_floor && !mover->on_wall && !mover->crushed);
        place = next;
    }
    assert_vec(place, start, 0.01);
}

TEST(on_a_30_degree_slope_a_box_neither_drifts_nor_hops)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, VEC(16 * sqrt(3), 16), "     u#|    u##|   u###|  u####|#######|");
        lt_mover mover = mover_in(&at, RECT(90.3, -20, 12, 14));
        lt_vec2 rest = move_in(&at, &mover, 0, 99);
        assert_near(rest.y, 64 - (102.3 - 32 * sqrt(3)) / sqrt(3) - 14, 1e-4);
        for (int tick = 0; tick < 600; tick++) {
            assert_vec(move_in(&at, &mover, 0, 0.5), rest, 0);
            assert_true(mover.on_floor);
            assert_vec(mover.floor.normal, mirror(image, VEC(-0.5, -sqrt(0.75))), 1e-6);
        }
        move_in(&at, &mover, -80, 0);
        walk_grounded(&at, &mover, 1.7, 170);
    }
}

TEST(a_walker_keeps_to_hills_at_any_speed)
{
    static const double speeds[] = { 0.25, 1, 1.7, 4, 8, 13, 50 };
    for (int i = 0; i < 2 * 7; i++) {
        level at;
        draw_level(&at, i & 1, TILE,
                   "  ud    abef    UD  |"
                   " u##dab#####ef U  D |"
                   "####################|");
        lt_mover mover = mover_in(&at, RECT(0, 18, 10, 14));
        walk_grounded(&at, &mover, speeds[i / 2], 305);
    }
}

TEST(a_walker_falls_off_a_ledge_and_is_not_pulled_down)
{
    level at;
    draw_level(&at, 0, TILE, "#hhh|");
    lt_mover mover = mover_in(&at, RECT(10, -14, 12, 14));
    assert_vec(move_in(&at, &mover, 20, 0), VEC(30, -14), 0);
    assert_false(mover.on_floor);
}

TEST(a_low_ledge_is_a_wall_unless_it_is_within_step_height)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, TILE, "      #|  h#h h|#######|");
        lt_mover mover = mover_in(&at, RECT(0, 18, 12, 14));
        mover.step_height = 7.9f;
        assert_vec(move_in(&at, &mover, 30, 1), VEC(20, 18), 0);
        assert_vec(mover.wall.normal, mirror(image, VEC(-1, 0)), 0);
        assert_int_equal(column_in(&at, mover.wall), 2);
        mover.step_height = 8;
        walk_grounded(&at, &mover, 2, 62);
        assert_vec(move_in(&at, &mover, 99, 1), VEC(84, 18), 0);
    }
}

TEST(a_steep_slope_cannot_be_climbed_and_is_slid_down)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, VEC(16, 32), "  u| u#|###|");
        lt_mover mover = mover_in(&at, RECT(30, -20, 12, 14));
        lt_vec2 place = { 0, 0 };
        for (int tick = 0; tick < 60; tick++) {
            place = move_in(&at, &mover, 1, 2);
            assert_int_equal(mover.on_floor, place.y == 50);
        }
        assert_vec(place, VEC(4, 50), 1e-5);
        assert_true(mover.on_wall);
        mover.max_slope = 1.2f;
        assert_vec(move_in(&at, &mover, 20, 1), VEC(24, 10), 1e-5);
    }
}

TEST(a_box_wedged_between_steep_slopes_can_jump_out)
{
    level at;
    draw_level(&at, 0, VEC(16, 32), "du|");
    lt_mover mover = mover_in(&at, RECT(3, -20, 12, 14));
    for (int tick = 0; tick < 3; tick++) {
        assert_vec(move_in(&at, &mover, 0, 50), VEC(10, 6), 1e-5);
        assert_true(mover.on_floor);
        assert_vec(mover.floor.normal, VEC(0, -1), 0);
    }
    assert_vec(move_in(&at, &mover, 0, -5), VEC(10, 1), 1e-5);
}

TEST(a_slope_that_runs_into_a_ceiling_stops_a_walker)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, TILE, "#####|v    |#  u#|#####|");
        lt_mover mover = mover_in(&at, RECT(20, 28, 12, 20));
        assert_vec(move_in(&at, &mover, 60, 1), VEC(48, 16), 1e-5);
        assert_true(mover.on_wall && mover.on_floor && !mover.crushed);
        assert_vec(mover.wall.normal, mirror(image, VEC(-1, 0)), 0);
    }
}

TEST(a_jump_through_a_one_way_slope_finds_no_ledge_under_it)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, TILE, " U|U |");
        lt_mover mover = mover_in(&at, RECT(12, 0, 12, 14));
        assert_near(move_in(&at, &mover, 0, 50).y, 50, 0);
        move_in(&at, &mover, 0, -70);
        assert_near(move_in(&at, &mover, 0, 50).y, -6, 1e-5);
    }
}

TEST(seen_from_above_a_box_slides_along_a_slanted_wall)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, TILE, "  u| u#|u##|");
        lt_mover mover = mover_in(&at, RECT(16, 16, 8, 8));
        mover.top_down = true;
        assert_vec(move_in(&at, &mover, 8, 0), VEC(20, 12), 1e-5);
        assert_vec(move_in(&at, &mover, 0, 16), VEC(12, 20), 1e-5);
        assert_vec(move_in(&at, &mover, 3, 3), VEC(12, 20), 1e-5);
    }
}

TEST(a_box_that_starts_a_little_in_the_floor_steps_out)
{
    level at;
    draw_level(&at, 0, TILE, "   |###|###|");
    lt_mover mover = mover_in(&at, RECT(10, 14, 12, 20));
    assert_vec(move_in(&at, &mover, 1, 1), VEC(11, -4), 0);
    assert_true(mover.started_inside && mover.on_floor && !mover.crushed);
    move_in(&at, &mover, 1, 1);
    assert_false(mover.started_inside);
}

TEST(a_move_that_cannot_be_made_fails_with_its_reason)
{
    level at;
    draw_level(&at, 0, TILE, "#|");
    lt_mover mover = { .box = { 0, -8, 8, 8 } }, point = { .box = { 5, 5, 0, 0 } };
    assert_false(lt_mover_move(&mover, &at.terrain, VEC(NAN, 0)));
    assert_contains(lt_error(), "NaN");
    assert_false(lt_mover_move(&point, &at.terrain, VEC(1, 0)));
    assert_contains(lt_error(), "too small");
    mover.max_slope = 45;
    assert_false(lt_mover_move(&mover, &at.terrain, VEC(1, 0)));
    assert_contains(lt_error(), "radians");
    mover.max_slope = 0;
    at.terrain.grid.tile_size.y = 0;
    assert_false(lt_mover_move(&mover, &at.terrain, VEC(1, 0)));
    assert_contains(lt_error(), "tile_size");
    assert_false(lt_mover_move(&mover, NULL, VEC(1, 0)));
    assert_vec(corner_of(mover.box), VEC(0, -8), 0);
    assert_true(lt_mover_move(&mover, &(lt_terrain){ 0 }, VEC(1, 0)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_and_a_solid_have_no_padding),
        cmocka_unit_test(a_box_crosses_the_seams_of_a_floor_a_ceiling_and_a_wall),
        cmocka_unit_test(a_box_of_a_tile_s_size_fits_a_corridor_and_a_shaft),
        cmocka_unit_test(a_one_way_tile_blocks_only_from_above),
        cmocka_unit_test(one_tick_of_drop_through_drops_to_the_next_floor),
        cmocka_unit_test(a_bump_from_below_names_the_tile_that_the_head_covers_most),
        cmocka_unit_test(on_a_30_degree_slope_a_box_neither_drifts_nor_hops),
        cmocka_unit_test(a_walker_keeps_to_hills_at_any_speed),
        cmocka_unit_test(a_walker_falls_off_a_ledge_and_is_not_pulled_down),
        cmocka_unit_test(a_low_ledge_is_a_wall_unless_it_is_within_step_height),
        cmocka_unit_test(a_steep_slope_cannot_be_climbed_and_is_slid_down),
        cmocka_unit_test(a_box_wedged_between_steep_slopes_can_jump_out),
        cmocka_unit_test(a_slope_that_runs_into_a_ceiling_stops_a_walker),
        cmocka_unit_test(a_jump_through_a_one_way_slope_finds_no_ledge_under_it),
        cmocka_unit_test(seen_from_above_a_box_slides_along_a_slanted_wall),
        cmocka_unit_test(a_box_that_starts_a_little_in_the_floor_steps_out),
        cmocka_unit_test(a_move_that_cannot_be_made_fails_with_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
