#include "app/stage.h"

#include <locale.h>
#include <unistd.h>

static const lt_flag flags[] = { { "players", "how many", LT_FLAG_INTEGER, 1, 2, 1 },
                                 { .name = "gravity", .type = LT_FLAG_NUMBER, .preset = 9.5 },
                                 { .name = "level", .type = LT_FLAG_TEXT },
                                 { .name = "demo" } };

static lt_game flagged_game(stage *on)
{
    lt_game game = staged_game(on);
    game.flags = flags;
    game.flag_count = 4;
    return game;
}

TEST(wrong_usage_gets_one_line_and_status_2)
{
    static const char *const cases[][2] = {
        { "--fps -1", "--fps takes" },
        { "--fps nan", "\"nan\"" },
        { "--fps 1e9", "10000" },
        { "--fps 0", "unlimited" },
        { "--fps 60x", "\"60x\"" },
        { "--fps", "--fps needs a value" },
        { "--record --stats", "--record needs a value" },
        { "--speed 0", "--speed takes" },
        { "--speed inf", "--speed takes" },
        { "--ticks -5", "whole number" },
        { "--ticks 1.5", "whole number" },
        { "--seed 99999999999999999999", "--seed takes" },
        { "--lag-draw=-1", "--lag-draw" },
        { "--stats=yes", "takes no value" },
        { "--fsp 60", "unknown flag \"--fsp\"" },
        { "level.tmx", "unknown argument" },
        { "--players 3", "from 1 to 2" },
        { "--players 1.5", "whole number" },
        { "--gravity x", "a number, not" },
        { "--record a --replay b", "together" },
        { "--replay a --frame-log a", "same file" },
        { "--record a --screenshot ./a", "--record and --screenshot name the same file" },
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage on = { 0 };
        const log_probe *log = watch_log();
        assert_int_equal(run(flagged_game(&on), cases[i][0]), 2);
        assert_int_equal(log->count, 1);
        assert_contains(log->last, cases[i][1]);
        assert_int_equal(on.cleanups, 0);
    }
}

static void read_speed(void *state, lt_tick *tick)
{
    ((seen *)state)->stick.x = (float)lt_option(tick, "speed");
    ((seen *)state)->stick.y = (float)lt_option(tick, "help");
}

TEST(a_games_flag_wins_over_the_runtimes_which_keeps_a_longer_name)
{
    const lt_flag taken[] = { { .name = "speed", .type = LT_FLAG_NUMBER }, { .name = "help" } };
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.flags = taken;
    game.flag_count = 2;
    game.update = read_speed;
    assert_int_equal(run(game, "--speed -7 --help --headless --latido-ticks 1"), 0);
    assert_true(on.last.stick.x == -7 && on.last.stick.y == 1);
    const log_probe *log = watch_log();
    assert_int_equal(run(game, "--latido-speed -7"), 2);
    assert_contains(log->last, "--speed takes");
    on.cleanups = 0;
    assert_int_equal(run(game, "-h"), 0);
    assert_int_equal(on.cleanups, 0);
}

TEST(no_output_replaces_an_input_under_another_name)
{
    static const char *const cases[] = {
        "--replay kept/in --frame-log kept/../kept/in", "--replay kept/in --screenshot kept/soft",
        "--replay kept/soft --frame-log kept/hard",     "--level kept/in --record kept/hard",
        "--level kept/soft --screenshot ./kept/in",
    };
    fresh_folder("kept");
    assert_true(lt_file_write("kept/in", "dear", 4));
    assert_true(symlink("in", "kept/soft") == 0 && link("kept/in", "kept/hard") == 0);
    stage on = { 0 };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const log_probe *log = watch_log();
        assert_int_equal(run(flagged_game(&on), cases[i]), 2);
        assert_contains(log->last, "same file");
    }
    assert_int_equal(run(flagged_game(&on), "--level kept/new --record kept/new --ticks 1"), 0);
}

static void assert_runs_with_warning(lt_game game, const char *field)
{
    const log_probe *log = watch_log();
    assert_int_equal(run(game, "--headless --ticks 1"), 0);
    assert_true(log->count == 1 && log->level == LT_LOG_WARNING);
    assert_contains(log->last, field);
}

TEST(a_table_whose_count_is_left_out_gets_a_warning_and_the_game_runs)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.flags = flags;
    assert_runs_with_warning(game, "flag_count");
    game = staged_game(&on);
    game.actions = &(lt_action){ .id = LT_FIRST_ACTION, .name = "Jump" };
    assert_runs_with_warning(game, "action_count");
    game = staged_game(&on);
    game.scenes = &(lt_scene){ .update = watch };
    assert_runs_with_warning(game, "scene_count");

    const log_probe *log = watch_log();
    assert_int_equal(run(staged_game(&on), "--headless --ticks 1"), 0);
    assert_int_equal(log->count, 0);
}

TEST(a_second_writer_of_a_frame_log_is_refused_and_the_first_ones_file_is_whole)
{
    FILE *first = lt_file_create("two.csv");
    assert_true(first && fputs("dear", first) >= 0 && fflush(first) == 0);
    stage on = { 0 };
    const log_probe *log = watch_log();
    assert_int_equal(run(staged_game(&on), "--headless --ticks 1 --frame-log two.csv"), 1);
    assert_contains(log->last, "frame log two.csv: it is already being written");
    assert_file_holds("two.csv", "dear", 4);
    fclose(first);
    assert_int_equal(run(staged_game(&on), "--headless --ticks 1 --frame-log two.csv"), 0);
}

static void read_gravity(void *state, lt_tick *tick)
{
    ((seen *)state)->stick.y = (float)lt_option(tick, "gravity");
}

TEST(numbers_have_a_decimal_point_in_a_locale_with_a_comma)
{
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) /* CMakeLists.txt makes it where it can */
        skip();
    stage on = { 0 };
    lt_game game = flagged_game(&on);
    game.update = read_gravity;
    int status = run(game, "--ticks 1 --speed 1.5 --fps 99.5 --lag-draw .5 --gravity -2.5e-1");
    setlocale(LC_NUMERIC, "C");
    assert_int_equal(status, 0);
    assert_near(on.last.stick.y, -0.25, 0);
}

static bool expect_no_error(lt_app *app, void *user)
{
    (void)app;
    assert_string_equal(lt_error(), "");
    return ((stage *)user)->cleanups == 0;
}

TEST(setup_starts_with_no_error_and_one_that_gives_no_reason_is_still_reported)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.setup = expect_no_error;
    lt_fail("from before");
    assert_int_equal(run(game, "--ticks 1"), 0);
    const log_probe *log = watch_log();
    assert_int_equal(run(game, "--ticks 1"), 1);
    assert_string_equal(log->last, "the game's setup failed");
}

static void scribble(void *state, lt_tick *tick)
{
    if ((double)lt_tick_number(tick) == lt_option(tick, "gravity") ||
        lt_option(tick, "gravity") < 0)
        ((char *)state)[*(const size_t *)lt_tick_user(tick)] = 1;
}

TEST(a_state_size_that_is_left_out_or_too_small_is_named_and_a_game_with_no_state_runs)
{
    static const size_t cases[][2] = {
        { 0, 0 }, { 0, 3000000 }, { sizeof(void *), 70000 }, { 100, 100 }
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        size_t written = cases[i][1];
        lt_game game = { .state_size = cases[i][0],
                         .update = scribble,
                         .user = &written,
                         .flags = flags,
                         .flag_count = 4 };
        assert_int_equal(run(game, "--headless --ticks 3000"), 0);
        const log_probe *log = watch_log();
        assert_int_equal(run(game, "--headless --ticks 3000 --gravity 1500"), 1);
        assert_contains(log->last, "state_size");
        game.start = scribble;
        assert_int_equal(run(game, "--headless --ticks 0 --gravity -1"), 1);
    }
}

static bool give_up(lt_app *app, void *user)
{
    (void)app;
    (void)user;
    return lt_fail("no level");
}

TEST(a_game_that_cannot_start_says_why_with_status_1)
{
    stage on = { 0 };
    const log_probe *log = watch_log();
    lt_game game = staged_game(&on);
    assert_int_equal(run(game, "--replay missing.ltr"), 1);
    assert_contains(log->last, "missing.ltr");
    assert_int_equal(run(game, "--ticks 1 --screenshot no/folder.png"), 1);
    assert_contains(log->last, "no/folder.png");
    game.setup = give_up;
    on.cleanups = 0;
    assert_int_equal(run(game, ""), 1);
    assert_string_equal(log->last, "no level");
    assert_int_equal(on.cleanups, 1);
    game.fps = -30;
    assert_int_equal(run(game, ""), 1);
    assert_contains(log->last, "fps");
    game.ups = NAN;
    assert_int_equal(run(game, ""), 1);
    assert_int_equal(lt_run(NULL, 0, NULL), 1);
}

TEST(ticks_are_exact_and_the_hash_is_the_same_at_any_pace)
{
    static const char *const paces[] = { "--headless",
                                         "--headless --fps 2000 --speed 0.9",
                                         "--fps 30",
                                         "--fps unlimited --speed 8",
                                         "--fps vsync --check-sync",
                                         "--lag-draw 7 --lag-update 0.1" };
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof paces / sizeof *paces; i++) {
        stage on = { 0 };
        char arguments[128];
        snprintf(arguments, sizeof arguments, "--ticks 37 --seed=5 %s", paces[i]);
        assert_int_equal(run(staged_game(&on), arguments), 0);
        assert_true(on.last.ticks == 37 && on.cues == 37 && on.replayed_cues == 0);
        assert_int_equal(on.draws > 0, i > 0);
        hash = i == 0 ? on.hash : hash;
        assert_int_equal(on.hash, hash);
    }
}

static void read_options(void *state, lt_tick *tick)
{
    seen *s = state;
    snprintf(s->text, sizeof s->text, "%g %g %s %g", lt_option(tick, "players"),
             lt_option(tick, "gravity"), lt_option_text(tick, "level"), lt_option(tick, "best"));
}

/* Raises the saved high score, and starts the rules from the old one. */
static bool use_saves(lt_app *app, void *user)
{
    (void)user;
    int32_t best = 0;
    lt_saves_read_into(lt_app_saves(app), "best", 1, &best, sizeof best);
    assert_string_equal(lt_app_option_text(app, "level"), "cave");
    return lt_app_set_option(app, "best", best++) &&
           lt_saves_write(lt_app_saves(app), "best", 1, &best, sizeof best);
}

TEST(a_replay_brings_its_own_options_and_like_a_demo_writes_no_save)
{
    fresh_folder("flags-saves");
    stage on = { 0 };
    lt_game game = flagged_game(&on);
    game.start = read_options;
    game.setup = use_saves;
    assert_int_equal(run(game, "--headless --ticks 5 --level cave --players 2 --record flags.ltr"),
                     0);
    assert_string_equal(on.last.text, "2 9.5 cave 0");
    assert_int_equal(run(game, "--headless --replay flags.ltr"), 0);
    assert_string_equal(on.last.text, "2 9.5 cave 0");
    assert_int_equal(on.replayed_cues, 5);
    assert_int_equal(run(game, "--headless --ticks 0 --level cave --demo"), 0);
    assert_int_equal(run(game, "--headless --ticks 0 --level cave --gravity -2"), 0);
    assert_string_equal(on.last.text, "1 -2 cave 1");

    const log_probe *log = watch_log();
    game.update = read_options;
    assert_int_equal(run(game, "--headless --replay flags.ltr"), 1);
    assert_contains(log->last, "desync between ticks 0 and 4");
}

TEST(a_variable_step_game_gets_its_steps_and_is_told_that_it_cannot_record)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.mode = LT_LOOP_VARIABLE;
    game.ups = 1;
    assert_int_equal(run(game, "--ticks 3"), 0);
    assert_true(on.last.seconds > 0 && on.last.seconds < 3 && on.last_alpha == 1);
    const log_probe *log = watch_log();
    assert_int_equal(run(game, "--record variable.ltr"), 2);
    assert_contains(log->last, "variable-step");
}

static uint64_t hash_until_cleanup(const void *state, void *user)
{
    (void)state;
    assert_int_equal(((stage *)user)->cleanups, 0);
    return 1;
}

static void only_count(lt_app *app, void *user)
{
    (void)app;
    ((stage *)user)->cleanups++;
}

TEST(no_state_hook_is_called_after_cleanup)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.state_hooks.hash = hash_until_cleanup;
    game.cleanup = only_count;
    assert_int_equal(run(game, "--headless --ticks 5 --record hooks.ltr"), 0);
}

static void press_debug_keys_then_quit(lt_app *app, int step)
{
    assert_false(lt_loop_paused(lt_app_loop(app)));
    if (step == 0)
        tap(app, SDL_SCANCODE_F5);
    else
        send(app, (SDL_Event){ .type = SDL_EVENT_QUIT });
}

TEST(shipping_removes_the_debug_flags_and_keys)
{
    stage on = { .script = press_debug_keys_then_quit };
    lt_game game = staged_game(&on);
    game.shipping = true;
    assert_int_equal(run(game, "--ticks 0 -psn_0_1 --speed"), 0);
    assert_true(on.step >= 2);
}

static uint32_t pixel_at(const uint8_t *pixels, int width, int x, int y)
{
    const uint8_t *p = pixels + (size_t)4 * (size_t)(y * width + x);
    return LT_RGBA(p[0], p[1], p[2], p[3]);
}

TEST(a_screenshot_shows_the_last_tick_with_or_without_a_window)
{
    for (int headless = 0; headless < 2; headless++) {
        stage on = { 0 };
        assert_int_equal(run(staged_game(&on), headless
                                                   ? "--ticks 30 --screenshot shot.png --headless"
                                                   : "--ticks 30 --screenshot shot.png"),
                         0);
        int width = 0, height = 0;
        uint8_t *pixels = lt_pixels_read("shot.png", &width, &height);
        assert_true(pixels && width == 700 && height == 100);
        assert_int_equal(pixel_at(pixels, width, 29, 25), LT_BLUE);
        assert_int_equal(pixel_at(pixels, width, 30, 25), LT_WHITE);
        assert_int_equal(pixel_at(pixels, width, 40, 25), LT_BLUE);
        lt_free(pixels);
    }
}

static void cover(void *state, lt_tick *tick)
{
    (void)state;
    lt_scene_push(tick, 1);
}

static void draw_covered(const void *before, const void *now, lt_frame *frame)
{
    (void)before;
    (void)now;
    assert_int_equal(lt_frame_top_scene(frame), 1);
    ((stage *)lt_frame_user(frame))->draws += lt_frame_scene(frame) == 0;
}

TEST(a_scene_can_tell_that_another_covers_it)
{
    const lt_scene scenes[] = { { .update = cover, .draw = draw_covered },
                                { .draw = draw_covered, .see_through = true } };
    stage on = { 0 };
    lt_game game = { .scenes = scenes, .scene_count = 2, .user = &on, .size = { 8, 8 } };
    assert_int_equal(run(game, "--headless --ticks 2 --screenshot covered.png"), 0);
    assert_int_equal(on.draws, 1);
}

static bool size_the_state(lt_app *app, void *user)
{
    (void)user;
    return lt_app_set_state_size(app, 100000);
}

static void resize_too_late(lt_app *app, void *user)
{
    assert_in_range(lt_sim_snapshot_size(lt_app_sim(app)), 100000, 110000);
    assert_false(lt_app_set_state_size(app, 8));
    assert_contains(lt_error(), "setup");
    keep_last(app, user);
}

TEST(setup_can_size_the_state_and_nothing_later_can)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.state_size = 0;
    game.setup = size_the_state;
    game.cleanup = resize_too_late;
    assert_int_equal(run(game, "--headless --ticks 5"), 0);
    assert_int_equal(on.last.ticks, 5);
}

int main(void)
{
    setenv("LATIDO_SAVE_DIR", "flags-saves", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_gets_one_line_and_status_2),
        cmocka_unit_test(a_games_flag_wins_over_the_runtimes_which_keeps_a_longer_name),
        cmocka_unit_test(no_output_replaces_an_input_under_another_name),
        cmocka_unit_test(a_table_whose_count_is_left_out_gets_a_warning_and_the_game_runs),
        cmocka_unit_test(
            a_second_writer_of_a_frame_log_is_refused_and_the_first_ones_file_is_whole),
        cmocka_unit_test(numbers_have_a_decimal_point_in_a_locale_with_a_comma),
        cmocka_unit_test(setup_starts_with_no_error_and_one_that_gives_no_reason_is_still_reported),
        cmocka_unit_test(
            a_state_size_that_is_left_out_or_too_small_is_named_and_a_game_with_no_state_runs),
        cmocka_unit_test(a_game_that_cannot_start_says_why_with_status_1),
        cmocka_unit_test(ticks_are_exact_and_the_hash_is_the_same_at_any_pace),
        cmocka_unit_test(a_replay_brings_its_own_options_and_like_a_demo_writes_no_save),
        cmocka_unit_test(a_variable_step_game_gets_its_steps_and_is_told_that_it_cannot_record),
        cmocka_unit_test(no_state_hook_is_called_after_cleanup),
        cmocka_unit_test(shipping_removes_the_debug_flags_and_keys),
        cmocka_unit_test(a_screenshot_shows_the_last_tick_with_or_without_a_window),
        cmocka_unit_test(a_scene_can_tell_that_another_covers_it),
        cmocka_unit_test(setup_can_size_the_state_and_nothing_later_can),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
