/* The mover among solids: still ones, and those that carry, push and crush. */
#include "collide/level.h"

static void shift(lt_solid *solid, lt_vec2 by)
{
    lt_solid_move(solid, VEC(solid->box.x + by.x, solid->box.y + by.y));
}

static void move_among(lt_mover *mover, const lt_solid *solids, size_t count, lt_vec2 move)
{
    assert_true(
        lt_mover_move(mover, &(lt_terrain){ .solids = solids, .solid_count = count }, move));
}

TEST(a_box_that_leaves_a_corner_is_not_held)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_solid block = { .box = mirror_rect(image, RECT(16, 0, 32, 32)) };
        lt_mover mover = { .box = mirror_rect(image, RECT(0, 32, 16, 16)) };
        move_among(&mover, &block, 1, mirror(image, VEC(-2, -2)));
        assert_place(mover.box, mirror_rect(image, RECT(-2, 30, 16, 16)), 0);
        assert_false(mover.on_floor || mover.on_wall || mover.on_ceiling);
    }
}

TEST(a_buried_box_is_flagged_and_does_not_jump)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_solid block = { .box = mirror_rect(image, RECT(0, 0, 32, 32)) };
        lt_mover mover = { .box = mirror_rect(image, RECT(12, 12, 8, 8)) };
        move_among(&mover, &block, 1, mirror(image, VEC(-1, 0)));
        assert_true(mover.started_inside && mover.crushed);
        assert_place(mover.box, mirror_rect(image, RECT(12, 12, 8, 8)), 1);
    }
}

TEST(no_speed_gets_through_a_thin_wall)
{
    static const float speeds[] = { 50, 1e4f, 1e17f };
    for (int i = 0; i < 3 * MIRRORS; i++) {
        lt_solid wall = { .box = mirror_rect(i / 3, RECT(28, -20, 2, 50)) };
        lt_mover mover = { .box = mirror_rect(i / 3, RECT(0, 0, 8, 8)) };
        move_among(&mover, &wall, 1, mirror(i / 3, VEC(speeds[i % 3], 0)));
        assert_place(mover.box, mirror_rect(i / 3, RECT(20, 0, 8, 8)), 0);
    }
}

TEST(a_rider_keeps_its_place_on_a_platform_that_turns_back)
{
    static const lt_vec2 velocities[] = { { 4, 0 }, { 0, 4 }, { 2.7f, 3.1f }, { 40, -30 } };
    for (int i = 0; i < 4 * 4 * 2; i++) {
        lt_solid solids[] = { { .box = { 9000, 0, 8, 8 } }, { .box = { 100.3f, 50.7f, 48, 8 } } };
        solids[1].block.kind = i & 16 ? LT_BLOCK_ONE_WAY : LT_BLOCK_SOLID;
        lt_mover rider = { .box = { 110.3f, 50.7f - 14, 12, 14 } };
        for (int tick = 0; tick < 1000; tick++) {
            lt_vec2 velocity = mirror(i / 4 % 4, velocities[i % 4]);
            shift(&solids[1], lt_scale2(velocity, tick / 25 % 2 ? -1 : 1));
            move_among(&rider, solids, 2, VEC(0, tick % 2 ? 0.5 : 0));
            assert_vec(corner_of(rider.box), VEC(solids[1].box.x + 10, solids[1].box.y - 14), 0.01);
            assert_vec(rider.carried, solids[1].moved, 0.001);
            assert_true(rider.on_floor && !rider.crushed && !rider.started_inside);
            assert_int_equal(rider.floor.solid, 1);
        }
    }
}

TEST(a_rising_one_way_platform_catches_a_falling_rider)
{
    for (int height = 0; height < 60; height++) {
        lt_solid lift = { .box = { 0, 100, 48, 4 }, .block = { .kind = LT_BLOCK_ONE_WAY } };
        lt_mover rider = { .box = RECT(10, 86 - height * 0.37, 12, 14) };
        float fall = 0;
        bool landed = false;
        for (int tick = 0; tick < 60; tick++) {
            shift(&lift, VEC(0, -3));
            fall = rider.on_floor ? 0.5f : fall + 0.5f;
            move_among(&rider, &lift, 1, VEC(0, fall));
            landed = landed || rider.on_floor;
            assert_int_equal(rider.on_floor, landed);
        }
        assert_true(landed);
        assert_near(rider.box.y, lift.box.y - 14, 0);
    }
}

TEST(a_one_way_platform_neither_pushes_sideways_nor_crushes)
{
    lt_solid solids[] = { { .box = { 0, 40, 48, 4 }, .block = { .kind = LT_BLOCK_ONE_WAY } },
                          { .box = { 0, 0, 48, 16 } } };
    lt_mover rider = { .box = { 10, 26, 12, 14 } }, bystander = { .box = { 50, 35, 12, 14 } };
    shift(&solids[0], VEC(5, 0));
    move_among(&bystander, solids, 2, VEC(0, 0));
    assert_vec(corner_of(bystander.box), VEC(50, 35), 0);
    for (int tick = 0; tick < 8; tick++) {
        shift(&solids[0], VEC(0, -3));
        move_among(&rider, solids, 2, VEC(0, 0));
        assert_false(rider.crushed);
    }
    assert_near(rider.box.y, 16, 0);
}

TEST(a_solid_pushes_a_box_and_crushes_it_against_a_wall)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_solid solids[] = { { .box = mirror_rect(image, RECT(-12, -20, 10, 50)) },
                              { .box = mirror_rect(image, RECT(30, -20, 2, 50)) } };
        lt_mover mover = { .box = mirror_rect(image, RECT(0, 0, 8, 8)) };
        for (int tick = 1; tick <= 9; tick++) {
            shift(&solids[0], mirror(image, VEC(3, 0)));
            move_among(&mover, solids, 2, VEC(0, 0));
            assert_place(mover.box, mirror_rect(image, RECT(fmin(3 * tick - 2, 22), 0, 8, 8)), 0);
            assert_int_equal(mover.crushed, tick == 9);
            assert_true(mover.on_floor || mover.on_wall || mover.on_ceiling);
        }
    }
}

TEST(a_fast_thin_solid_cannot_pass_through_a_box)
{
    for (int image = 0; image < MIRRORS; image++) {
        lt_solid solids[] = { { .box = mirror_rect(image, RECT(-12, -20, 1, 50)) },
                              { .box = mirror_rect(image, RECT(150, -20, 2, 50)) } };
        lt_mover mover = { .box = mirror_rect(image, RECT(0, 0, 8, 8)) };
        shift(&solids[0], mirror(image, VEC(100, 0)));
        move_among(&mover, solids, 2, VEC(0, 0));
        assert_place(mover.box, mirror_rect(image, RECT(89, 0, 8, 8)), 0);
        assert_false(mover.crushed);
        shift(&solids[0], mirror(image, VEC(100, 0)));
        move_among(&mover, solids, 2, VEC(0, 0));
        assert_true(mover.crushed);
    }
}

TEST(two_solids_that_close_in_crush_and_two_that_travel_together_do_not)
{
    for (int i = 0; i < 2 * MIRRORS; i++) {
        int image = i / 2;
        lt_solid solids[] = { { .box = mirror_rect(image, RECT(-10, -20, 10, 50)) },
                              { .box = mirror_rect(image, RECT(8, -20, 10, 50)) } };
        lt_mover mover = { .box = mirror_rect(image, RECT(0, 0, 8, 8)) };
        shift(&solids[0], mirror(image, VEC(5, 0)));
        shift(&solids[1], mirror(image, VEC(i & 1 ? 4 : 5, 0)));
        move_among(&mover, solids, 2, VEC(0, 0));
        assert_int_equal(mover.crushed, i & 1);
    }
}

TEST(a_wall_scrapes_a_rider_off_without_crushing_it)
{
    for (int image = 0; image < 2; image++) {
        lt_solid solids[] = { { .box = mirror_rect(image, RECT(0, 14, 32, 8)) },
                              { .box = mirror_rect(image, RECT(40, -20, 8, 34)) } };
        lt_mover rider = { .box = mirror_rect(image, RECT(10, 0, 12, 14)) };
        for (int tick = 0; tick < 15; tick++) {
            shift(&solids[0], mirror(image, VEC(4, 0)));
            move_among(&rider, solids, 2, VEC(0, 1));
            assert_false(rider.crushed);
        }
        assert_near(mirror_rect(image, rider.box).x, 28, 0);
        assert_false(rider.on_floor);
    }
}

TEST(a_lift_leaves_its_rider_on_the_floor_that_it_sinks_past)
{
    level at;
    draw_level(&at, 0, VEC(16, 16), "  |# |");
    lt_solid lift = { .box = { 16, 5, 32, 4 } };
    at.terrain.solids = &lift;
    at.terrain.solid_count = 1;
    lt_mover rider = { .box = { 14, -9, 12, 14 } };
    for (int tick = 0; tick < 10; tick++) {
        shift(&lift, VEC(0, 3));
        move_in(&at, &rider, 0, 0.5);
        assert_true(rider.on_floor);
    }
    assert_vec(corner_of(rider.box), VEC(14, 2), 0);
    assert_int_equal(rider.floor.solid, -1);
    assert_int_equal(rider.floor.row, 1);
}

TEST(a_solid_pushes_a_box_up_a_slope)
{
    for (int image = 0; image < 2; image++) {
        level at;
        draw_level(&at, image, VEC(16, 16), "  u#| u##|####|");
        lt_solid ram = { .box = mirror_rect(image, RECT(-8, -40, 8, 72)) };
        at.terrain.solids = &ram;
        at.terrain.solid_count = 1;
        lt_mover mover = mover_in(&at, RECT(0, 18, 12, 14));
        lt_vec2 place = { 0, 0 };
        for (int tick = 0; tick < 15; tick++) {
            shift(&ram, mirror(image, VEC(2, 0)));
            place = move_in(&at, &mover, 0, 0.5);
            assert_true(mover.on_floor && mover.on_wall && !mover.crushed);
        }
        assert_vec(place, VEC(30, -8), 1e-5);
    }
}

/* As in the manual. */
static void fall_among(lt_mover *mover, float *speed, const lt_solid *solids, size_t count)
{
    *speed += 900.0f / 60;
    move_among(mover, solids, count, VEC(0, *speed / 60));
    if (mover->on_floor || (mover->on_ceiling && *speed < 0))
        *speed = 0;
}

TEST(one_tick_of_drop_through_gets_through_a_lift_wherever_it_goes_next)
{
    static const float speeds[] = { -200, -20, 0, 5, 15, 20, 60, 200, 600 };
    for (int i = 0; i < 9 * 9 * 4; i++) {
        lt_solid lift = { .box = { 0, 100, 48, 4 }, .block = { .kind = LT_BLOCK_ONE_WAY } };
        lt_mover rider = { .box = { 10, 86, 12, 14 } };
        float speed = 0;
        for (int tick = -5; tick < 120; tick++) {
            shift(&lift, VEC(0, speeds[tick <= i / 81 ? i % 9 : i / 9 % 9] / 60));
            rider.drop_through = tick == 0;
            fall_among(&rider, &speed, &lift, 1);
            assert_int_equal(rider.on_floor, tick < 0);
        }
        assert_true(rider.box.y > lift.box.y);
    }
}

TEST(a_drop_through_a_sinking_lift_ends_on_the_next_one_way_floor)
{
    lt_solid solids[] = { { .box = { 0, 100, 48, 16 }, .block = { .kind = LT_BLOCK_ONE_WAY } },
                          { .box = { 0, 112, 48, 4 }, .block = { .kind = LT_BLOCK_ONE_WAY } } };
    lt_mover rider = { .box = { 10, 86, 12, 14 } };
    float speed = 0;
    for (int tick = 0; tick < 30; tick++) {
        shift(&solids[0], VEC(0, 2));
        rider.drop_through = tick == 0;
        fall_among(&rider, &speed, solids, 2);
    }
    assert_int_equal(rider.floor.solid, 1);
}

TEST(a_sinking_lift_passes_a_box_that_did_not_drop_and_then_bears_it)
{
    lt_solid lift = { .box = { 0, 100, 48, 4 }, .block = { .kind = LT_BLOCK_ONE_WAY } };
    lt_mover jumper = { .box = { 10, 87, 12, 14 } };
    float speed = 0;
    for (int tick = 0; tick < 30; tick++) {
        shift(&lift, VEC(0, 2));
        fall_among(&jumper, &speed, &lift, 1);
    }
    assert_true(jumper.on_floor);
}

TEST(one_tick_of_drop_through_gets_through_stairs_that_are_run_up_or_down)
{
    for (int i = 0; i < 2 * 9; i++) {
        level at;
        draw_level(&at, i / 9, VEC(16, 16), "D     | D    |  D   |   D  |    D |     D|");
        lt_mover runner = mover_in(&at, RECT(20.0 + i % 3 * 5, 0, 12, 4));
        move_in(&at, &runner, 0, 50);
        assert_true(runner.on_one_way);
        for (int tick = 0; tick < 40; tick++) {
            runner.drop_through = tick == 0;
            move_in(&at, &runner, (i % 9 - 3) * 0.6, 0.25 * (tick + 1));
            assert_false(runner.on_floor);
        }
    }
}

TEST(a_platform_that_slides_under_a_box_on_the_ground_does_not_take_it)
{
    for (int i = 0; i < 2 * 2 * 17; i++) {
        int image = i & 1, of_solids = i & 2, x = 16 + i / 4;
        level at;
        draw_level(&at, image, VEC(16, 16), of_solids ? "    |    |" : "    |####|");
        lt_solid solids[] = { { .box = mirror_rect(image, RECT(-48, 16, 48, 4)) },
                              { .box = mirror_rect(image, RECT(0, 16, 32, 16)) },
                              { .box = mirror_rect(image, RECT(32, 16, 32, 16)) } };
        at.terrain.solids = solids;
        at.terrain.solid_count = of_solids ? 3 : 1;
        lt_mover body = mover_in(&at, RECT(x, 2, 12, 14));
        for (int tick = 0; tick < 120; tick++) {
            shift(&solids[0], mirror(image, VEC(1, 0)));
            assert_vec(move_in(&at, &body, 0, 0.25), VEC(x, 2), 0);
            assert_int_not_equal(body.floor.solid, 0);
        }
    }
}

TEST(a_platform_of_two_solids_carries_a_box_that_is_mostly_on_it)
{
    lt_solid solids[] = { { .box = { -20, 14, 25, 4 } },
                          { .box = { 5, 14, 4, 4 } },
                          { .box = { 9, 14, 20, 4 } } };
    lt_mover rider = { .box = { 0, 0, 12, 14 } };
    shift(&solids[1], VEC(1, 0));
    shift(&solids[2], VEC(1, 0));
    move_among(&rider, solids, 3, VEC(0, 0.25));
    assert_near(rider.box.x, 1, 0);
}

TEST(a_jump_into_a_sinking_ceiling_falls_away)
{
    lt_solid ceiling = { .box = { 0, 0, 48, 8 } };
    lt_mover jumper = { .box = { 10, 20, 12, 14 } };
    float speed = -320;
    int touches = 0;
    for (int tick = 0; tick < 120; tick++) {
        shift(&ceiling, VEC(0, 20.0 / 60));
        fall_among(&jumper, &speed, &ceiling, 1);
        touches += jumper.on_ceiling;
    }
    assert_in_range(touches, 1, 3);
}

TEST(one_tick_of_drop_through_gets_through_a_ramp_that_starts_to_slide_away)
{
    lt_solid ramp = { .box = { 0, 0, 200, 100 }, .block = { LT_BLOCK_ONE_WAY_SLOPE, 0, 1 } };
    lt_mover rider = { .box = { 150, 0, 12, 14 } };
    float speed = 0;
    for (int tick = -30; tick < 60; tick++) {
        shift(&ramp, VEC(tick > 0 ? 3 : 0, 0));
        rider.drop_through = tick == 0;
        fall_among(&rider, &speed, &ramp, 1);
        assert_true(tick < -1 || rider.on_floor == (tick < 0));
    }
}

TEST(release_1s_move_lands_on_a_sinking_lift_again_and_leaves_no_mark)
{
    lt_solid lift = { .box = { 0, 100, 48, 4 }, .block = { .kind = LT_BLOCK_ONE_WAY } };
    lt_mover rider = { .box = { 10, 86, 12, 14 } };
    for (int tick = 0; tick < 12; tick++) {
        shift(&lift, VEC(0, 1));
        rider.drop_through = tick == 0;
        assert_true(lt_mover_move_v1(&rider, &(lt_terrain){ .solids = &lift, .solid_count = 1 },
                                     VEC(0, 0.25 * (tick + 1))));
        assert_true(rider.on_floor || !signbit(rider.floor.normal.y));
    }
    assert_true(rider.on_floor);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_that_leaves_a_corner_is_not_held),
        cmocka_unit_test(a_buried_box_is_flagged_and_does_not_jump),
        cmocka_unit_test(no_speed_gets_through_a_thin_wall),
        cmocka_unit_test(a_rider_keeps_its_place_on_a_platform_that_turns_back),
        cmocka_unit_test(a_rising_one_way_platform_catches_a_falling_rider),
        cmocka_unit_test(a_one_way_platform_neither_pushes_sideways_nor_crushes),
        cmocka_unit_test(a_solid_pushes_a_box_and_crushes_it_against_a_wall),
        cmocka_unit_test(a_fast_thin_solid_cannot_pass_through_a_box),
        cmocka_unit_test(two_solids_that_close_in_crush_and_two_that_travel_together_do_not),
        cmocka_unit_test(a_wall_scrapes_a_rider_off_without_crushing_it),
        cmocka_unit_test(a_lift_leaves_its_rider_on_the_floor_that_it_sinks_past),
        cmocka_unit_test(a_solid_pushes_a_box_up_a_slope),
        cmocka_unit_test(one_tick_of_drop_through_gets_through_a_lift_wherever_it_goes_next),
        cmocka_unit_test(a_drop_through_a_sinking_lift_ends_on_the_next_one_way_floor),
        cmocka_unit_test(a_sinking_lift_passes_a_box_that_did_not_drop_and_then_bears_it),
        cmocka_unit_test(one_tick_of_drop_through_gets_through_stairs_that_are_run_up_or_down),
        cmocka_unit_test(a_platform_that_slides_under_a_box_on_the_ground_does_not_take_it),
        cmocka_unit_test(a_platform_of_two_solids_carries_a_box_that_is_mostly_on_it),
        cmocka_unit_test(a_jump_into_a_sinking_ceiling_falls_away),
        cmocka_unit_test(one_tick_of_drop_through_gets_through_a_ramp_that_starts_to_slide_away),
        cmocka_unit_test(release_1s_move_lands_on_a_sinking_lift_again_and_leaves_no_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
