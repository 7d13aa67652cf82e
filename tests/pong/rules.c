#include "pong/game.h"
#include "support/test.h"

#include <latido/collide.h>

static lt_sim *create(const char *option, double value, uint64_t seed)
{
    static lt_start_option chosen;
    chosen = (lt_start_option){ option, value, NULL };
    lt_sim_desc desc = pong_game();
    desc.options = &chosen;
    desc.option_count = 1;
    desc.seed = seed;
    lt_sim *sim = lt_sim_create(&desc);
    assert_non_null(sim);
    return sim;
}

static void press(lt_sim *sim, int player, int action)
{
    lt_tick_input input = { 0 };
    input.actions[player][action] = (lt_action_state){ 0, 0, 1, 1 };
    assert_true(lt_sim_step(sim, &input));
}

static bool has_cue(const lt_sim *sim, int32_t id)
{
    size_t count = 0;
    const lt_cue *cues = lt_sim_cues(sim, &count);
    while (count > 0 && cues[count - 1].id != id)
        count--;
    return count > 0;
}

static void update_match(void *state, lt_tick *tick)
{
    if (lt_tick_number(tick) == 0)
        *(pong_match *)state = *(const pong_match *)lt_tick_level(tick);
    match_update(state, (const float[]){ 0, 0 }, tick);
}

/* The ball after it has been aimed at a point `off` below the left paddle's middle. */
static pong_ball shoot(float off, float speed, float slant)
{
    pong_match match = { .paddles = { { .y = 270 }, { .y = 270 } },
                         .ball = { .angle = LT_PI - slant, .speed = speed } };
    lt_vec2 contact = { PADDLE_INSET + PADDLE_WIDTH / 2 + BALL_RADIUS, 270 + off };
    match.ball.at = lt_sub2(contact, lt_scale2(lt_direction2(match.ball.angle), 100));
    lt_sim *sim = lt_sim_create(
        &(lt_sim_desc){ .state_size = sizeof match, .update = update_match, .level = &match });
    assert_non_null(sim);
    for (int i = 0; i < 60 && !has_cue(sim, CUE_PADDLE); i++)
        lt_sim_step(sim, NULL);
    match = *(const pong_match *)lt_sim_state(sim);
    lt_sim_destroy(sim);
    assert_true(match.rally >= 1 && match.paddles[RIGHT].score == 0);
    return match.ball;
}

TEST(the_ball_leaves_faster_at_an_angle_set_by_where_it_hit)
{
    assert_near(shoot(0, 500, 0.5f).angle, 0, 1e-3);
    assert_near(shoot(27.5f, 500, 0).angle, STEEPEST_ANGLE / 2, 1e-3);
    assert_near(shoot(-44, 500, -0.3f).angle, -0.8 * STEEPEST_ANGLE, 1e-3);
    assert_near(shoot(0, 500, 0).speed, 530, 0.01);
    assert_near(shoot(0, TOP_SPEED, 0).speed, TOP_SPEED, 0);
}

TEST(no_speed_gets_the_ball_through_a_paddle)
{
    lt_random random = lt_random_seed(1);
    for (int i = 0; i < 2000; i++) {
        float off = lt_random_float(&random, -45, 45);
        float speed = lt_random_float(&random, SERVE_SPEED, 20000);
        assert_true(lt_cos(shoot(off, speed, lt_random_float(&random, -1, 1)).angle) > 0);
    }
}

static void chase_the_ball(void *state, lt_tick *tick)
{
    pong_match *match = state;
    if (lt_tick_number(tick) == 0)
        *match = *(const pong_match *)lt_tick_level(tick);
    float move = match->ball.at.y < match->paddles[LEFT].y ? -1.0f : 1.0f;
    match_update(match, (const float[]){ move, 0 }, tick);
}

TEST(a_paddle_that_comes_late_never_covers_the_ball_or_traps_it_at_a_wall)
{
    lt_random random = lt_random_seed(2);
    for (int i = 0; i < 5000; i++) {
        pong_match start = { .ball = { .at = { 80, 0 } } };
        start.paddles[LEFT].y = lt_random_float(&random, 60, 300);
        start.ball.at.y = lt_random_float(&random, WALL + BALL_RADIUS, 350);
        start.ball.angle = LT_PI + lt_random_float(&random, -STEEPEST_ANGLE, STEEPEST_ANGLE);
        start.ball.speed = lt_random_float(&random, SERVE_SPEED, TOP_SPEED);
        lt_sim *sim = lt_sim_create(&(lt_sim_desc){
            .state_size = sizeof start, .update = chase_the_ball, .level = &start });
        assert_non_null(sim);
        const pong_match *match = lt_sim_state(sim);
        while (match->ball.at.x < 100) { /* until it is sent back, or served again */
            assert_true(lt_sim_step(sim, NULL) && lt_sim_ticks(sim) < 60);
            assert_false(lt_overlap(lt_shape_circle(match->ball.at, BALL_RADIUS - 0.01f),
                                    lt_shape_box(paddle_box(LEFT, match->paddles[LEFT].y))));
            assert_true(match->ball.at.y > WALL + BALL_RADIUS - 0.01f);
        }
        lt_sim_destroy(sim);
    }
}

TEST(demo_matches_have_rallies_stay_in_the_court_and_start_again)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        lt_sim *sim = create("demo", 1, seed);
        const pong_match *match = lt_sim_state(sim);
        int longest_rally = 0;
        while (lt_sim_scene(sim, 0) == SCENE_PLAY) {
            assert_true(lt_sim_step(sim, NULL) && lt_sim_ticks(sim) < 60000);
            assert_near(match->ball.at.y, COURT_HEIGHT / 2,
                        COURT_HEIGHT / 2 - WALL - BALL_RADIUS + 0.01);
            longest_rally = match->rally > longest_rally ? match->rally : longest_rally;
        }
        assert_true(has_cue(sim, CUE_WIN) && longest_rally >= 3);
        assert_int_equal(match->paddles[match_winner(match)].score, WINNING_SCORE);
        for (int i = 0; i < 200; i++)
            lt_sim_step(sim, NULL);
        assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
        lt_sim_destroy(sim);
    }
}

TEST(the_menus_lead_to_a_match_a_pause_and_the_exit)
{
    lt_sim *sim = create("players", 0, 0);
    const pong_state *pong = lt_sim_state(sim);
    press(sim, 1, LT_DOWN);
    press(sim, 0, LT_CONFIRM);
    assert_true(lt_sim_scene(sim, 0) == SCENE_PLAY && pong->players == 2);
    press(sim, 0, LT_UP);
    press(sim, 1, LT_DOWN);
    assert_true(pong->match.paddles[LEFT].y < 270 && pong->match.paddles[RIGHT].y > 270);

    press(sim, 0, LT_PAUSE);
    pong_match paused = pong->match;
    press(sim, 0, LT_UP);
    assert_memory_equal(&paused, &pong->match, sizeof paused);
    press(sim, 0, LT_CONFIRM);
    assert_true(has_cue(sim, LT_CUE_QUIT));
    press(sim, 0, LT_BACK);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
    lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_FOCUS_LOST });
    lt_sim_step(sim, NULL);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PAUSE);
    lt_sim_destroy(sim);
}

TEST(the_computer_beats_an_idle_player_who_can_then_play_again)
{
    lt_sim *sim = create("players", 1, 3);
    const pong_state *pong = lt_sim_state(sim);
    while (lt_sim_scene(sim, 0) == SCENE_PLAY)
        assert_true(lt_sim_step(sim, NULL) && lt_sim_ticks(sim) < 60000);
    assert_int_equal(match_winner(&pong->match), RIGHT);
    for (int i = 0; i < 40; i++)
        press(sim, 0, LT_CONFIRM);
    assert_true(lt_sim_scene(sim, 0) == SCENE_PLAY && pong->match.paddles[RIGHT].score == 0);
    lt_sim_destroy(sim);
}

/* With LATIDO_REMAKE set, this records the file afresh. */
TEST(the_committed_recording_replays_to_its_hash)
{
    lt_sim_desc desc = pong_game();
    if (getenv("LATIDO_REMAKE")) {
        lt_sim_desc recorded = desc;
        recorded.options = (const lt_start_option[]){ { "players", 2, NULL }, { "demo", 0, NULL } };
        recorded.option_count = 2;
        recorded.seed = 1; /* one whose match has a winner in time */
        recorded.record_path = MATCH;
        lt_sim *sim = lt_sim_create(&recorded);
        assert_true(sim && pong_play(sim, 7200));
        lt_sim_destroy(sim);
    }
    lt_replay *replay = lt_replay_open(MATCH);
    desc.replay = replay;
    desc.check_sync = true;
    lt_sim *sim = replay ? lt_sim_create(&desc) : NULL;
    assert_non_null(sim);
    int hits = 0, wins = 0;
    while (lt_sim_step(sim, NULL)) {
        hits += has_cue(sim, CUE_PADDLE);
        wins += has_cue(sim, CUE_WIN);
    }
    assert_contains(lt_error(), "ends after 7200 ticks");
    assert_int_equal(lt_sim_hash(sim), lt_replay_describe(replay)->hash);
    assert_true(hits > 20 && wins > 0);
    lt_sim_destroy(sim);
    lt_replay_close(replay);
}

static void click(lt_sim *sim, float x, float y)
{
    lt_tick_input input = { .mouse = { x, y } };
    input.actions[0][ACTION_CLICK] = (lt_action_state){ 0, 0, 1, 1 };
    assert_true(lt_sim_step(sim, &input));
}

TEST(a_click_chooses_the_line_under_the_mouse)
{
    lt_sim *sim = create("players", 0, 1);
    click(sim, 100, 326);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_TITLE);
    click(sim, 480, 326);
    assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
    assert_int_equal(((const pong_state *)lt_sim_state(sim))->players, 2);
    press(sim, 0, LT_PAUSE);
    click(sim, 480, 376);
    assert_true(has_cue(sim, LT_CUE_QUIT));
    lt_sim_destroy(sim);
}

static void step_online(lt_sim *sim, unsigned seats, int player, int action, int ticks)
{
    lt_tick_input input = { .seats = seats };
    input.actions[player][action] = (lt_action_state){ 255, 1, 1, 0 };
    while (ticks-- > 0)
        assert_true(lt_sim_step(sim, &input));
}

TEST(online_each_seat_has_a_paddle_and_one_can_go_without_the_other)
{
    for (int players = 0; players < 2; players++) {
        lt_sim *sim = create("players", players, 1);
        const pong_state *pong = lt_sim_state(sim);
        lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_FOCUS_LOST });
        step_online(sim, 3, RIGHT, LT_UP, 20);
        assert_int_equal(lt_sim_scene(sim, 0), SCENE_PLAY);
        assert_true(pong->match.paddles[RIGHT].y < 150 && pong->match.paddles[LEFT].y == 270);
        step_online(sim, 3, RIGHT, LT_PAUSE, 1);
        step_online(sim, 3, RIGHT, ACTION_QUIT, 1);
        assert_true(has_cue(sim, CUE_EXIT) && !has_cue(sim, LT_CUE_QUIT));
        step_online(sim, 1, LEFT, LT_PAUSE, 1);
        float left_at = pong->match.paddles[RIGHT].y;
        step_online(sim, 1, RIGHT, LT_UP, 20); /* the computer has it, and makes for the middle */
        assert_true(pong->match.paddles[RIGHT].y > left_at);
        lt_sim_destroy(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ball_leaves_faster_at_an_angle_set_by_where_it_hit),
        cmocka_unit_test(no_speed_gets_the_ball_through_a_paddle),
        cmocka_unit_test(a_paddle_that_comes_late_never_covers_the_ball_or_traps_it_at_a_wall),
        cmocka_unit_test(demo_matches_have_rallies_stay_in_the_court_and_start_again),
        cmocka_unit_test(the_menus_lead_to_a_match_a_pause_and_the_exit),
        cmocka_unit_test(a_click_chooses_the_line_under_the_mouse),
        cmocka_unit_test(the_computer_beats_an_idle_player_who_can_then_play_again),
        cmocka_unit_test(online_each_seat_has_a_paddle_and_one_can_go_without_the_other),
        cmocka_unit_test(the_committed_recording_replays_to_its_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
