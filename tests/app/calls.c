/* The calls that a game makes of the runtime and of the frame, each seen by its effect. */
#include "app/stage.h"

static const int32_t level = 42;

static bool choose_start(lt_app *app, void *user)
{
    (void)user;
    assert_false(lt_app_set_option_text(app, NULL, "nameless"));
    assert_true(lt_app_set_option(app, "lives", 3) && lt_app_option(app, "lives") == 3);
    assert_near(lt_app_option(app, "unknown"), 0, 0);
    char name[] = "Ada"; /* copied */
    return lt_app_set_option_text(app, "name", name) &&
           lt_app_set_level(app, &level, lt_app_option_text(app, "map") ? 2 : 1);
}

static void read_start(void *state, lt_tick *tick)
{
    seen *s = state;
    snprintf(s->text, sizeof s->text, "%s %d", lt_option_text(tick, "name"),
             *(const int32_t *)lt_tick_level(tick));
}

static void expect_level(const void *before, const void *now, lt_frame *frame)
{
    draw_square(before, now, frame);
    assert_ptr_equal(lt_frame_level(frame), &level);
}

static void start_too_late(lt_app *app, int step)
{
    (void)step;
    assert_false(lt_app_set_state_size(app, 8) || lt_app_set_option_text(app, "name", "Bo"));
    lt_app_quit(app);
}

TEST(options_and_the_level_reach_the_rules_the_view_and_the_recording)
{
    const lt_flag map = { .name = "map", .type = LT_FLAG_TEXT };
    stage on = { .script = start_too_late };
    lt_game game = staged_game(&on);
    game.setup = choose_start;
    game.start = read_start;
    game.draw = expect_level;
    game.flags = &map;
    game.flag_count = 1;
    assert_int_equal(run(game, "--record calls.ltr"), 0);
    assert_string_equal(on.last.text, "Ada 42");
    assert_true(on.draws > 0);
    const log_probe *log = watch_log();
    assert_int_equal(run(game, "--replay calls.ltr --headless --map other"), 1);
    assert_contains(log->last, "other level data");
}

static bool ask_for_250(lt_app *app, void *user)
{
    (void)user;
    return lt_app_set_fps(app, 250);
}

static void change_settings(lt_app *app, int step)
{
    SDL_Window *window = lt_app_window(app);
    if (step == 0) {
        assert_near(lt_app_fps(app), 400, 0); /* the flag won over setup */
        assert_false(lt_app_set_fps(app, -2) || lt_app_set_fps(app, NAN));
        assert_true(lt_app_set_fps(app, 200));
        lt_app_set_fullscreen(app, true);
    } else if (step == 1) {
        assert_near(lt_app_fps(app), 200, 0);
        assert_near(lt_loop_stats(lt_app_loop(app))->budget_ms, 5, 1e-6);
        assert_true(lt_app_fullscreen(app) && (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN));
        tap(app, SDL_SCANCODE_F11);
    } else {
        assert_false(lt_app_fullscreen(app) ||
                     (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN));
        lt_app_quit(app);
    }
}

TEST(the_frame_limit_and_fullscreen_change_while_the_game_runs)
{
    stage on = { .script = change_settings };
    lt_game game = staged_game(&on);
    game.setup = ask_for_250;
    assert_int_equal(run(game, "--fps 400"), 0);
}

static double summed_dt;

static void check_clock(const void *before, const void *now, lt_frame *frame)
{
    draw_square(before, now, frame);
    int32_t ticks = ((const seen *)now)->ticks;
    assert_int_equal(lt_frame_tick(frame), ticks);
    assert_near(lt_frame_seconds(frame), fmax(ticks - 1 + (double)lt_alpha(frame), 0) / 500, 1e-6);
    summed_dt += lt_frame_dt(frame);
    assert_near(summed_dt, lt_frame_seconds(frame), 1e-5);
}

TEST(a_frame_tells_the_time_that_it_draws)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.draw = check_clock;
    assert_int_equal(run(game, "--ticks 40 --fps 700"), 0);
    assert_true(summed_dt >= 39.0 / 500 - 1e-5);
}

static void cut_on_third(void *state, lt_tick *tick)
{
    if (++*(int32_t *)state == 3)
        lt_cut(tick);
}

TEST(a_cut_leaves_nothing_to_interpolate_and_a_stopped_recording_is_whole)
{
    lt_sim *sim = lt_sim_create(
        &(lt_sim_desc){ .state_size = 4, .update = cut_on_third, .record_path = "cut.ltr" });
    for (int32_t ticks = 1; ticks <= 6; ticks++) {
        assert_true(lt_sim_step(sim, NULL));
        assert_int_equal(*(const int32_t *)lt_sim_state_before(sim), ticks == 3 ? 3 : ticks - 1);
        if (ticks == 4)
            lt_sim_stop_recording(sim);
    }
    lt_replay *replay = lt_replay_open("cut.ltr");
    assert_true(lt_replay_describe(replay)->closed && lt_replay_describe(replay)->ticks == 4);
    lt_replay_close(replay);
    lt_sim_destroy(sim);
}

static void check_pixels(const void *before, const void *now, lt_frame *frame)
{
    draw_square(before, now, frame);
    lt_vec2 corner = lt_frame_to_pixels(frame, (lt_vec2){ 300, 200 });
    assert_true(corner.x == 1200 && corner.y == 800);
    lt_frame_set_camera(frame, &(lt_camera){ .at = { 10, 20 }, .zoom = 2 });
    lt_vec2 beside = lt_frame_to_pixels(frame, (lt_vec2){ 11, 20 });
    assert_true(beside.x == 608 && beside.y == 400);
    assert_int_equal(lt_particles_count(lt_frame_gfx(frame)), 7);
}

static bool emit_seven(lt_app *app, void *user)
{
    (void)user;
    return lt_particles_emit(lt_app_gfx(app), &(lt_burst){ .count = 7 });
}

TEST(a_frame_knows_its_pixels_and_its_gfx)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.size = (lt_vec2){ 300, 200 }; /* drawn at four times that */
    game.setup = emit_seven;
    game.draw = check_pixels;
    assert_int_equal(run(game, "--headless --ticks 1 --screenshot pixels.png"), 0);
    assert_int_equal(on.draws, 1);
}

static bool release_a_font(lt_app *app, void *user)
{
    (void)user;
    lt_assets *assets = lt_app_assets(app);
    lt_font font = lt_assets_font(assets, "missing.ttf");
    assert_int_equal(lt_assets_font(assets, "missing.ttf").id, font.id);
    lt_assets_release_font(assets, font);
    assert_true(lt_font_set_fallback(lt_app_gfx(app), font, (lt_font){ 0 }));
    lt_assets_release_font(assets, font);
    assert_false(lt_font_set_fallback(lt_app_gfx(app), font, (lt_font){ 0 }));
    lt_assets_release_font(assets, font);
    return true;
}

TEST(a_font_lives_until_each_request_for_it_is_released)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.setup = release_a_font;
    assert_int_equal(run(game, "--headless --ticks 1"), 0);
}

int main(void)
{
    setenv("LATIDO_SAVE_DIR", "calls-saves", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_and_the_level_reach_the_rules_the_view_and_the_recording),
        cmocka_unit_test(the_frame_limit_and_fullscreen_change_while_the_game_runs),
        cmocka_unit_test(a_frame_tells_the_time_that_it_draws),
        cmocka_unit_test(a_cut_leaves_nothing_to_interpolate_and_a_stopped_recording_is_whole),
        cmocka_unit_test(a_frame_knows_its_pixels_and_its_gfx),
        cmocka_unit_test(a_font_lives_until_each_request_for_it_is_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
