/* The platformer's rules, each on a small map of its own, and its two levels played through. */
#include "support.h"

#include <latido/loop.h>

#define MEADOW ASSETS "/meadow.tmx"
#define RUINS ASSETS "/ruins.tmx"
#define SECOND_NS INT64_C(1000000000)

/* Rows of equal length, each ended by '|', in the game's own tileset. `more` is further TMX. */
static void write_level(const char *rows, const char *more)
{
    static const char symbols[] = " #/oB=H^eSG";
    static const int ids[] = { 0, 1, 9, 33, 36, 40, 41, 42, 43, 45, 47 };
    int columns = (int)strcspn(rows, "|");
    FILE *file = fopen("level.tmx", "w");
    assert_non_null(file);
    fprintf(file,
            "<map width='%d' height='%d' tilewidth='16' tileheight='16'><tileset firstgid='1' "
            "source=\"%s/tiles.tsx\"/><layer name='Tile Layer 1'><data encoding='csv'>",
            columns, (int)strlen(rows) / (columns + 1), ASSETS);
    for (const char *at = rows; *at; at++)
        if (*at != '|')
            fprintf(file, "%d,", ids[strchr(symbols, *at) - symbols]);
    fprintf(file, "</data></layer>%s</map>", more);
    fclose(file);
}

static game *start_on(const char *rows, const char *more)
{
    write_level(rows, more);
    return start_game("level.tmx", NULL, false);
}

static int64_t read_clock(void *user)
{
    return *(int64_t *)user;
}

static void advance_clock(void *user, int64_t deadline_ns)
{
    *(int64_t *)user = deadline_ns;
}

typedef struct flight {
    int64_t bump_ns; /* from the key's press to the end of the tick that hit the block */
    int64_t seen_ns; /* to the frame that ran that tick */
    float height;    /* at its highest */
} flight;

/* The real loop and input queue on a virtual clock. The key goes down just after a tick ends. */
static flight jump_at(double fps, int run_up_ticks)
{
    game *g = start_game(MEADOW, NULL, false);
    hold(g, RIGHT, run_up_ticks);
    hold(g, 0, 30);
    int64_t now_ns = SECOND_NS;
    lt_loop *loop = lt_loop_create(&(lt_loop_desc){
        .ups = TICKS_PER_SECOND,
        .fps = fps,
        .clock = { .now_ns = read_clock, .sleep_until = advance_clock, .user = &now_ns } });
    const lt_action jump = { .id = ACTION_JUMP, .name = "Jump", .controls = { LT_KEY_SPACE } };
    lt_input *input = lt_input_create(&(lt_input_desc){ .actions = &jump, .action_count = 1 });
    assert_true(loop && input);
    lt_loop_begin_frame(loop);
    const int64_t press_ns = now_ns + SECOND_NS / 4 + 1000;
    const lt_event press = { .time_ns = press_ns, .control = LT_KEY_SPACE, .value = 1 };

    flight result = { 0 };
    float floor = g->player->body.box.y;
    for (bool is_pressed = false; lt_loop_now_ns(loop) < press_ns + 2 * SECOND_NS;) {
        lt_loop_begin_frame(loop);
        if (!is_pressed && now_ns >= press_ns)
            is_pressed = lt_input_push(input, &press);
        while (lt_loop_tick(loop)) {
            lt_tick_input taken = lt_input_take(input, lt_loop_tick_end_ns(loop));
            step_with(g, &taken);
            result.height = fmaxf(result.height, floor - g->player->body.box.y);
            if (g->world->is_used[0] && result.bump_ns == 0) {
                result.bump_ns = lt_loop_tick_end_ns(loop) - press_ns;
                result.seen_ns = now_ns - press_ns;
            }
        }
    }
    lt_input_destroy(input);
    lt_loop_destroy(loop);
    end_game(g);
    return result;
}

TEST(the_jump_reaches_the_block_after_half_a_second_at_any_frame_rate)
{
    const int to_the_block = 43;
    const double rates[] = { 10, 30, 60, 144, 1000 };
    float free_height = jump_at(60, 0).height;
    assert_near(free_height, 66.95, 0.02);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        flight f = jump_at(rates[i], to_the_block);
        assert_near((double)f.bump_ns / 1e9, 0.5, 1e-4);
        assert_near((double)(f.seen_ns - f.bump_ns) / 1e9, 0.5 / rates[i], 0.51 / rates[i]);
        assert_true(f.height == 5 * CELL - PLAYER_HEIGHT);
        assert_true(jump_at(rates[i], 0).height == free_height);
    }
}

static float jump_height(int held_ticks)
{
    game *g = start_on("S  |###|", "");
    float top = feet(g).y;
    for (int tick = 0; tick < 60; tick++) {
        hold(g, tick < held_ticks ? JUMP : 0, 1);
        top = fminf(top, feet(g).y);
    }
    end_game(g);
    return 1 - top;
}

TEST(holding_the_button_longer_jumps_higher)
{
    assert_near(jump_height(1), 1.25, 0.1);
    assert_near(jump_height(10), 2.6, 0.1);
    assert_near(jump_height(60), 4.18, 0.01);
}

static bool jumps_after_an_edge(int late_ticks)
{
    game *g = start_on("S     |#     |#     |#     |", "");
    hold_until(g, RIGHT, !g->player->body.on_floor);
    hold(g, RIGHT, late_ticks - 1);
    hold(g, RIGHT | JUMP, 1);
    bool jumped = g->cues[CUE_JUMP] == 1;
    end_game(g);
    return jumped;
}

TEST(a_jump_works_for_a_moment_after_running_off_an_edge)
{
    assert_true(jumps_after_an_edge(1));
    assert_true(jumps_after_an_edge(COYOTE_TICKS));
    assert_false(jumps_after_an_edge(COYOTE_TICKS + 1));
}

static int jumps_when_pressed_early(int early_ticks)
{
    game *g = start_on("S  |###|", "");
    int flight_ticks = 0;
    hold(g, JUMP, 1);
    for (; !g->player->body.on_floor; flight_ticks++)
        hold(g, 0, 1);
    hold(g, 0, 10);
    hold(g, JUMP, 1);
    hold(g, 0, flight_ticks - early_ticks);
    hold(g, JUMP, 1);
    hold(g, 0, 120);
    int jumps = g->cues[CUE_JUMP] - 2;
    end_game(g);
    return jumps;
}

TEST(a_press_just_before_landing_makes_one_jump)
{
    assert_int_equal(jumps_when_pressed_early(1), 1);
    assert_int_equal(jumps_when_pressed_early(BUFFER_TICKS - 1), 1);
    assert_int_equal(jumps_when_pressed_early(BUFFER_TICKS), 0);
}

TEST(landing_on_an_enemy_stomps_it_and_bounces)
{
    game *g = start_on(" S  |    |#e#G|####|", "");
    hold_until(g, 0, g->cues[CUE_STOMP] == 1);
    assert_true(g->player->velocity.y < 0 && g->world->enemies[0].dead_ticks > 0);
    hold(g, 0, 120);
    assert_int_equal(g->world->lives, FIRST_LIVES);
    assert_int_equal(g->world->score, 100);
    end_game(g);
}

TEST(an_enemy_from_the_side_costs_a_life_and_the_last_ends_the_game)
{
    game *g = start_on("S  e  |######|", "");
    hold_until(g, 0, g->world->phase == PHASE_DYING);
    assert_int_equal(g->world->lives, FIRST_LIVES - 1);
    hold_until(g, 0, lt_sim_scene(g->sim, 0) == SCENE_GAME_OVER);
    assert_int_equal(g->cues[CUE_DIE], FIRST_LIVES);
    hold(g, 0, 60);
    hold(g, CONFIRM, 1);
    assert_int_equal(lt_sim_scene(g->sim, 0), SCENE_TITLE);
    end_game(g);
}

TEST(an_enemy_turns_at_an_edge)
{
    game *g = start_on("S   e  |#  ### |", "");
    hold(g, 0, 600);
    assert_true(g->world->enemies[0].body.on_floor && g->world->enemies[0].dead_ticks == 0);
    end_game(g);
}

TEST(a_block_gives_one_coin_from_below_and_topples_what_stands_on_it)
{
    game *g = start_on("#e#|#B#|   | S |###|", "");
    for (int i = 0; i < 2; i++) {
        hold(g, JUMP, 30);
        hold(g, 0, 30);
    }
    assert_int_equal(g->cues[CUE_BUMP], 2);
    assert_int_equal(g->world->coins, 1);
    assert_true(g->world->enemies[0].dead_ticks > 0);
    end_game(g);
}

TEST(a_ladder_is_climbed_stood_on_and_gone_down)
{
    game *g = start_on("     |#H#  | H   | H   |SH   |#####|", "");
    hold_until(g, RIGHT, feet(g).x > 1.2f);
    hold(g, UP, 30);
    float height = feet(g).y;
    hold(g, 0, 30);
    assert_true(g->player->is_climbing && feet(g).y == height && height < 3.5f);
    hold(g, UP, 90);
    assert_true(g->player->body.on_floor && feet(g).y == 1 && feet(g).x == 1.5f);
    hold(g, DOWN, 90);
    assert_true(g->player->body.on_floor && !g->player->is_climbing && feet(g).y == 5);
    end_game(g);
}

TEST(a_one_way_platform_is_jumped_through_and_dropped_through)
{
    game *g = start_on("   |===|   | S |###|", "");
    hold(g, JUMP, 70);
    assert_near(feet(g).y, 1, 1e-3);
    hold(g, DOWN, 1);
    hold(g, DOWN | JUMP, 40);
    assert_near(feet(g).y, 4, 1e-3);
    end_game(g);
}

TEST(a_slope_is_run_up_and_down_without_leaving_the_ground)
{
    game *g = start_on("        |    /###|S  /####|########|", "");
    hold_until(g, g->player->body.on_floor ? RIGHT : 0, feet(g).x > 6);
    assert_near(feet(g).y, 1, 1e-3);
    for (int tick = 0; tick < 70; tick++) {
        hold(g, LEFT, 1);
        assert_true(g->player->body.on_floor);
    }
    assert_near(feet(g).y, 3, 1e-3);
    end_game(g);
}

TEST(a_moving_platform_carries_the_player)
{
    game *g = start_on("        |S       |        |",
                       "<objectgroup><object type='moving' x='0' y='32' width='32' height='8'>"
                       "<properties><property name='move_x' value='64'/><property name='move_y' "
                       "value='-16'/><property name='seconds' value='4'/></properties></object>"
                       "</objectgroup>");
    hold(g, 0, 118);
    assert_near(feet(g).x, 4.5, 0.01);
    assert_near(feet(g).y, 1, 0.01);
    end_game(g);
}

TEST(spikes_a_fall_and_the_countdown_each_cost_a_life)
{
    const char *hurry = "<properties><property name='time' value='2'/></properties>";
    const char *maps[][2] = { { "S ^ G|#####|", "" },
                              { "S    G|#     |", "" },
                              { "S#G|###|", hurry } };
    for (int i = 0; i < 3; i++) {
        game *g = start_on(maps[i][0], maps[i][1]);
        hold_until(g, RIGHT, g->world->phase == PHASE_DYING);
        assert_int_equal(g->world->ticks_left == 0, i == 2);
        hold_until(g, 0, g->world->phase == PHASE_RUNNING);
        assert_true(g->world->lives == FIRST_LIVES - 1 && feet(g).x == 0.5f);
        end_game(g);
    }
}

TEST(a_pause_stops_the_countdown)
{
    game *g = start_on("S  |###|", "");
    int ticks_left = g->world->ticks_left;
    hold(g, PAUSE, 60);
    assert_int_equal(lt_sim_scene(g->sim, 0), SCENE_PAUSE);
    hold(g, CONFIRM | JUMP, 2);
    assert_int_equal(g->world->ticks_left, ticks_left - 1);
    assert_int_equal(g->cues[CUE_JUMP], 0);
    end_game(g);
}

TEST(a_map_that_says_nothing_gets_ground_a_start_and_a_way_to_win)
{
    game *g = start_on("       |#    o |#######|", "");
    assert_true(feet(g).x == 0.5f && feet(g).y == 1);
    hold_until(g, RIGHT, lt_sim_scene(g->sim, 0) == SCENE_WIN);
    end_game(g);
    g = start_on("    |    |", "");
    assert_true(g->player->body.on_floor && feet(g).y == 2);
    hold_until(g, RIGHT, lt_sim_scene(g->sim, 0) == SCENE_WIN);
    end_game(g);
}

TEST(once_something_is_called_solid_unnamed_layers_are_scenery)
{
    game *g = start_on("S # G|     |", "<objectgroup name='collisionShapes' visible='0'>"
                                       "<object y='16' width='80' height='16'/></objectgroup>");
    hold_until(g, RIGHT, g->world->phase == PHASE_CLEARED);
    end_game(g);
}

TEST(the_demo_finishes_both_levels_without_losing_a_life)
{
    game *g = start_game(MEADOW, RUINS, true);
    while (lt_sim_scene(g->sim, 0) != SCENE_WIN) {
        hold(g, 0, 1);
        if (g->cues[CUE_DIE] > 0 || lt_sim_ticks(g->sim) > 10000)
            fail_msg("level %d, step %d, at (%g, %g)", (int)g->world->level,
                     (int)g->world->pilot.step, feet(g).x, feet(g).y);
    }
    assert_int_equal(g->cues[CUE_CLEAR], 2);
    assert_true(g->cues[CUE_STOMP] >= 6 && g->cues[CUE_BUMP] >= 6);
    end_game(g);
}

TEST(a_map_with_no_aim_is_won_where_its_floor_ends)
{
    static const char *const maps[] = {
        "      ##|      ##|########|",
        "                    |                    |######              |"
    };
    for (int i = 0; i < 2; i++) {
        game *g = start_on(maps[i], "");
        hold_until(g, RIGHT, g->world->phase != PHASE_RUNNING);
        assert_int_equal(g->world->phase, PHASE_CLEARED);
        assert_near(feet(g).x, 5.7, 0.2);
        end_game(g);
    }
}

TEST(an_unnamed_layer_that_fills_the_map_is_not_solid)
{
    const char *text =
        "<map width='2' height='3' tilewidth='16' tileheight='16'><tileset firstgid='1'>"
        "<tile id='0'/></tileset><layer><data>1,1,1,1,1,1</data></layer>"
        "<layer><data>0,0,0,0,1,1</data></layer></map>";
    assert_true(lt_file_write("level.tmx", text, strlen(text)));
    game *g = start_game("level.tmx", NULL, false);
    assert_true(g->player->body.on_floor && feet(g).y == 2);
    end_game(g);
}

TEST(a_hill_drawn_as_a_polygon_or_a_polyline_is_walked_over)
{
    static const char *const shapes[] = { "polygon points='0,0 32,-32 64,-32 128,0'",
                                          "polygon points='128,0 64,-32 32,-32 0,0'",
                                          "polyline points='0,0 32,-32 64,-32 128,0'" };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        char hill[256];
        snprintf(hill, sizeof hill,
                 "<objectgroup name='Ground'><object y='48' width='208' height='16'/>"
                 "<object x='32' y='48'><%s/></object></objectgroup>",
                 shapes[i]);
        game *g = start_on("             |             |S           G|             |", hill);
        hold_until(g, RIGHT, feet(g).x > 5);
        assert_near(feet(g).y, 1, 1e-3);
        hold_until(g, g->player->body.on_floor ? RIGHT : 0, feet(g).x > 11);
        assert_near(feet(g).y, 3, 1e-3);
        end_game(g);
    }
}

TEST(a_start_over_nothing_gets_a_floor)
{
    game *g = start_on("S   G|    #|", "");
    hold(g, 0, 60);
    assert_true(g->player->body.on_floor && feet(g).y == 2);
    end_game(g);
}

TEST(a_player_who_starts_on_top_of_the_map_is_in_view)
{
    game *g = start_on("#|#|#|#|#|#|#|#|#|#|#|#|#|#|#|#|",
                       "<layer name='Ground'><data>1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>");
    assert_true(g->player->body.box.y > g->world->camera.at.y - SCREEN_HEIGHT / 2);
    end_game(g);
}

TEST(a_lift_is_dropped_through_at_every_point_of_its_trip)
{
    for (int wait = 0; wait < 120; wait += 3) {
        game *g = start_on("  |S |  |  |  |  |  |  |  |  |  |  |##|",
                           "<objectgroup><object type='moving' x='0' y='32' width='32' height='8'>"
                           "<properties><property name='move_y' value='48'/><property "
                           "name='seconds' value='2'/></properties></object></objectgroup>");
        hold(g, 0, wait);
        assert_int_equal(g->player->body.floor.solid, 0);
        hold(g, DOWN | JUMP, 1);
        hold_until(g, 0, g->player->body.on_floor);
        assert_near(feet(g).y, 12, 1e-3);
        end_game(g);
    }
}

TEST(a_pause_holds_the_time_of_the_view)
{
    game *g = start_on("   |S G|###|", "");
    hold(g, PAUSE, 2);
    double seconds = lt_sim_view_seconds(g->sim, 1);
    hold(g, 0, 30);
    assert_near(lt_sim_view_seconds(g->sim, 1), seconds, 1e-9);
    hold(g, PAUSE, 31);
    assert_near(lt_sim_view_seconds(g->sim, 1), seconds + 0.5, 1e-6);
    end_game(g);
}

TEST(an_edited_level_brings_its_new_things_and_leaves_the_player_on_top)
{
    game *g = start_on("        |        |So     G|########|", "");
    hold_until(g, RIGHT, g->world->coins == 1);
    hold(g, 0, 20);
    hold(g, PAUSE, 3); /* as it does when Tiled takes the focus */
    float x = feet(g).x;
    write_level("      o |        |###  e G|########|", "");
    free_level(&g->stages[0], &g->campaign.levels[0]);
    g->stages[0] = (stage){ 0 };
    g->campaign.levels[0] = (level){ 0 };
    assert_true(load_level(&g->stages[0], &g->campaign.levels[0], "level.tmx"));
    assert_true(lt_sim_send(g->sim, &(lt_message){ .id = MESSAGE_EDITED }));
    hold(g, 0, 1);
    hold(g, PAUSE, 1);
    hold(g, 0, 10);
    assert_true(g->world->lives == FIRST_LIVES && g->world->coins == 1);
    assert_near(feet(g).x, x, 0);
    assert_near(feet(g).y, 2, 1e-3);
    assert_true(g->world->enemies[0].body.on_floor && !g->world->is_taken[0]);
    end_game(g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jump_reaches_the_block_after_half_a_second_at_any_frame_rate),
        cmocka_unit_test(holding_the_button_longer_jumps_higher),
        cmocka_unit_test(a_jump_works_for_a_moment_after_running_off_an_edge),
        cmocka_unit_test(a_press_just_before_landing_makes_one_jump),
        cmocka_unit_test(landing_on_an_enemy_stomps_it_and_bounces),
        cmocka_unit_test(an_enemy_from_the_side_costs_a_life_and_the_last_ends_the_game),
        cmocka_unit_test(an_enemy_turns_at_an_edge),
        cmocka_unit_test(a_block_gives_one_coin_from_below_and_topples_what_stands_on_it),
        cmocka_unit_test(a_ladder_is_climbed_stood_on_and_gone_down),
        cmocka_unit_test(a_one_way_platform_is_jumped_through_and_dropped_through),
        cmocka_unit_test(a_slope_is_run_up_and_down_without_leaving_the_ground),
        cmocka_unit_test(a_moving_platform_carries_the_player),
        cmocka_unit_test(spikes_a_fall_and_the_countdown_each_cost_a_life),
        cmocka_unit_test(a_pause_stops_the_countdown),
        cmocka_unit_test(a_map_that_says_nothing_gets_ground_a_start_and_a_way_to_win),
        cmocka_unit_test(once_something_is_called_solid_unnamed_layers_are_scenery),
        cmocka_unit_test(the_demo_finishes_both_levels_without_losing_a_life),
        cmocka_unit_test(a_map_with_no_aim_is_won_where_its_floor_ends),
        cmocka_unit_test(an_unnamed_layer_that_fills_the_map_is_not_solid),
        cmocka_unit_test(a_hill_drawn_as_a_polygon_or_a_polyline_is_walked_over),
        cmocka_unit_test(a_start_over_nothing_gets_a_floor),
        cmocka_unit_test(a_player_who_starts_on_top_of_the_map_is_in_view),
        cmocka_unit_test(a_lift_is_dropped_through_at_every_point_of_its_trip),
        cmocka_unit_test(a_pause_holds_the_time_of_the_view),
        cmocka_unit_test(an_edited_level_brings_its_new_things_and_leaves_the_player_on_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
