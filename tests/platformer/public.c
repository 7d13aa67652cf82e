/* The platformer on other people's maps, from $LATIDO_TEST_DATA. */
#include "support.h"

static game *start_public(const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/maps/%s", getenv("LATIDO_TEST_DATA"), name);
    return start_game(path, NULL, false);
}

static unsigned towards(const game *g, float column)
{
    float gap = column - feet(g).x - g->player->velocity.x / CELL / 10;
    return gap > 0.1f ? RIGHT : gap < -0.1f ? LEFT : 0;
}

/* As a person would, it hops onto any enemy that comes near. */
static void run_to(game *g, float column)
{
    for (int tick = 0; fabsf(feet(g).x - column) > 0.2f || !g->player->body.on_floor; tick++) {
        const enemy *near = NULL;
        lt_rect range = shrunk(g->player->body.box, -44);
        range.height -= g->player->body.on_floor ? 44 : 0;
        for (int i = 0; i < g->campaign.levels[0].enemies.count; i++)
            if (g->world->enemies[i].dead_ticks == 0 &&
                boxes_meet(g->world->enemies[i].body.box, range))
                near = &g->world->enemies[i];
        bool is_too_low = near && feet(g).y > near->body.box.y / CELL - 1.5f;
        bool can_rise = g->player->body.on_floor ? !(g->buttons & JUMP) : g->player->is_rising;
        unsigned jump = is_too_low && can_rise ? JUMP : 0;
        hold(g, towards(g, near ? middle_of(near->body.box).x / CELL : column) | jump, 1);
        if (tick > 1200 || g->cues[CUE_DIE] > 0)
            fail_msg("stopped at (%g, %g) on the way to %g", feet(g).x, feet(g).y, column);
    }
}

static void jump_to(game *g, float column, float row)
{
    hold(g, towards(g, column) | JUMP, 2);
    hold_until(g, towards(g, column) | JUMP, g->player->body.on_floor);
    assert_near(feet(g).y, row, 0.01);
    hold(g, 0, 1);
}

TEST(map_with_ladders_can_be_played_to_its_last_coin)
{
    game *g = start_public("arcade/tiled_maps/map_with_ladders.json");
    const level *l = &g->campaign.levels[0];
    assert_true(feet(g).x == 0.5f && feet(g).y == 16);
    assert_true(l->coins.count == 11 && l->enemies.count == 3 && l->platforms.count == 1);
    run_to(g, 13.5f); /* up the hill, and back through the cave under it */
    hold_until(g, towards(g, 15.5f), feet(g).y > 15.9f);
    run_to(g, 10.5f);
    run_to(g, 15.8f);
    hold_until(g, 0, g->world->platforms[0].box.y > 13.2f * CELL);
    hold(g, JUMP, 20);
    hold_until(g, towards(g, 17.8f) | JUMP, g->player->body.on_floor);
    hold_until(g, 0, feet(g).y < 10.5f);
    jump_to(g, 15.4f, 7);
    run_to(g, 10.5f);
    run_to(g, 9.2f);
    jump_to(g, 4.5f, 10);
    run_to(g, 2.4f);
    run_to(g, 4.9f);
    jump_to(g, 9.5f, 7);
    run_to(g, 13.5f);
    hold_until(g, UP, feet(g).y <= 1);
    run_to(g, 17.5f);
    hold_until(g, RIGHT, !g->player->body.on_floor);
    hold_until(g, towards(g, 17.5f), feet(g).y > 8 || g->world->phase != PHASE_RUNNING);
    for (int i = 0; i < l->coins.count; i++)
        if (!g->world->is_taken[i])
            fail_msg("a coin is left at (%g, %g)", l->coins.items[i].box.x / CELL,
                     l->coins.items[i].box.y / CELL);
    assert_int_equal(g->world->phase, PHASE_CLEARED);
    assert_int_equal(g->world->lives, FIRST_LIVES);
    end_game(g);
}

TEST(the_player_starts_on_safe_ground_in_each_side_view_map)
{
    static const char *const names[] = {
        "arcade/tiled_maps/level_1.json",      "arcade/tiled_maps/level_2.json",
        "arcade/tiled_maps/map.json",          "arcade/tiled_maps/map2_level_1.json",
        "arcade/tiled_maps/test_map_2.json",   "arcade/tiled_maps/test_map_3.json",
        "arcade/tiled_maps/test_map_5.json",   "arcade/tiled_maps/test_map_7.json",
        "arcade/tiled_maps/test_objects.json", "sticker-knight/map/sandbox.tmx",
        "sticker-knight/map/sandbox2.tmx",     "libtmx/csv.tmx"
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        game *g = start_public(names[i]);
        hold(g, 0, 120);
        if (!g->player->body.on_floor || g->world->phase != PHASE_RUNNING || g->cues[CUE_DIE] > 0)
            fail_msg("%s", names[i]);
        end_game(g);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_with_ladders_can_be_played_to_its_last_coin),
        cmocka_unit_test(the_player_starts_on_safe_ground_in_each_side_view_map),
    };
    return getenv("LATIDO_TEST_DATA") ? cmocka_run_group_tests(tests, NULL, NULL) : TEST_SKIPPED;
}
