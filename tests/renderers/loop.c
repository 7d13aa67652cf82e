/* The loop serves a game with its own renderer as it serves any other. With an argument, each test
 * runs in a real window, with OpenGL and then bare, which needs a display and xdotool. */
#include "renderers/stage.h"

static lt_renderer renderer;

static void present(lt_app *app, void *user)
{
    SDL_Surface *surface = SDL_GetWindowSurface(lt_app_window(app));
    assert_non_null(surface);
    assert_true(SDL_ClearSurface(surface, 0, 1, 0, 1));
    assert_true(SDL_UpdateWindowSurface(lt_app_window(app)));
    ((stage *)user)->presents++;
}

static lt_game game_on(stage *on)
{
    lt_game game = staged_game(on, renderer);
    game.present = renderer == LT_RENDERER_NONE ? present : NULL;
    return game;
}

TEST(a_frame_limit_holds_and_the_statistics_count)
{
    stage on = { 0 };
    assert_int_equal(run(game_on(&on), "--fps 40 --ticks 20"), 0);
    assert_int_equal(on.drawn.ticks, 20);
    assert_int_equal(on.stats.ticks, 20);
    assert_true(on.stats.seconds > 19.0 / 60);
    assert_in_range(on.draws, 2, (int)(on.stats.seconds * 40) + 3);
    assert_in_range(on.stats.frames, on.draws - 2, on.draws + 1);
    assert_int_equal(on.presents, renderer == LT_RENDERER_NONE ? on.draws : 0);
}

/* Xvfb has no refresh to wait for: vsync is either refused, or claimed and found out. */
static bool time_frames_without_vsync(lt_app *app, stage *on)
{
    int interval = 1;
    if (renderer == LT_RENDERER_OPENGL)
        SDL_GL_GetSwapInterval(&interval);
    if (on->step == 0) {
        on->marks[0] = lt_loop_history(lt_app_loop(app), 0)->begin_ns;
        return interval == 0 || lt_loop_stats(lt_app_loop(app))->vsync_broken;
    }
    on->marks[1] = lt_loop_history(lt_app_loop(app), 0)->begin_ns;
    return on->step < 20 || finish(app);
}

TEST(the_timer_takes_over_from_a_vsync_that_does_not_wait)
{
    stage on = { .script = time_frames_without_vsync };
    assert_int_equal(run(game_on(&on), "--fps vsync"), 0);
    assert_true(on.marks[1] - on.marks[0] > INT64_C(14) * 1000000000 / 60);
}

/* Moves the locked pointer further than the screen is wide, until a picture has had motion that no
 * tick had. Each move must arrive whole and once. */
static bool play_by_hand(lt_app *app, stage *on)
{
    lt_vec2 shown = lt_add2(on->drawn.motion, on->unread);
    switch (on->step) {
    case 0:
        return take_focus(app);
    case 1:
        lt_app_set_mouse_locked(app, true);
        return xdotool(app, "key --delay 25 space space space");
    case 2:
        on->marks[0] = (int64_t)shown.x;
        return on->drawn.presses == 3;
    case 3:
        on->marks[0] += 300;
        return xdotool(app, "mousemove_relative 300 0");
    case 4:
        assert_true(shown.x <= (float)on->marks[0]);
        if (shown.x < (float)on->marks[0])
            return false;
        if (shown.x < 2000 || on->unread.x != 300)
            on->step = 2;
        return true;
    default:
        return on->drawn.motion.x == (float)on->marks[0] && finish(app);
    }
}

TEST(real_keys_and_a_locked_mouse_arrive_and_replay)
{
    stage live = { .script = play_by_hand }, replayed = { 0 };
    lt_game game = game_on(&live);
    game.ups = 10;
    assert_int_equal(run(game, "--fps 200 --record hand.ltr"), 0);
    assert_int_equal(run(game_on(&replayed), "--replay hand.ltr --speed 20"), 0);
    assert_int_equal(replayed.drawn.presses, 3);
    assert_near(replayed.drawn.motion.x, live.marks[0], 0);
    assert_int_equal(replayed.hash, live.hash);
}

static bool rewind_to_the_start(lt_app *app, stage *on)
{
    switch (on->step) {
    case 0:
        return take_focus(app);
    case 1:
        return on->drawn.ticks >= 10 && xdotool(app, "key F3 keydown F4");
    case 2:
        return on->drawn.ticks == 0 && xdotool(app, "keyup F4");
    default: /* a bare window has only its title to show statistics in */
        return (renderer == LT_RENDERER_OPENGL ||
                strstr(SDL_GetWindowTitle(lt_app_window(app)), " fps")) &&
               finish(app);
    }
}

TEST(holding_f4_rewinds_what_is_drawn)
{
    stage on = { .script = rewind_to_the_start };
    assert_int_equal(run(game_on(&on), ""), 0);
    assert_int_equal(on.drawn.ticks, 0);
    assert_true(on.stats.ticks >= 10);
}

static bool make_own_context(lt_app *app, void *user)
{
    (void)user;
    SDL_GLContext context = SDL_GL_CreateContext(lt_app_window(app));
    return context && SDL_GL_DestroyContext(context);
}

static void present_nothing(lt_app *app, void *user)
{
    (void)app;
    (void)user;
}

TEST(window_flags_prepare_a_bare_window_for_another_api)
{
    stage on = { 0 };
    lt_game game = staged_game(&on, LT_RENDERER_NONE);
    game.present = present_nothing;
    game.setup = make_own_context;
    game.window_flags = SDL_WINDOW_OPENGL;
    assert_int_equal(run(game, "--ticks 1"), 0);
}

TEST(headless_needs_no_video_and_never_draws)
{
    for (renderer = LT_RENDERER_OPENGL; renderer <= LT_RENDERER_NONE; renderer++) {
        stage on = { 0 };
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "none", SDL_HINT_OVERRIDE);
        assert_int_equal(run(game_on(&on), "--headless --fps 1000 --ticks 5"), 0);
        assert_int_equal(on.stats.ticks, 5);
        assert_int_equal(on.draws + on.presents, 0);
    }
}

TEST(a_bare_window_needs_present_and_refuses_a_screenshot)
{
    stage on = { 0 };
    renderer = LT_RENDERER_NONE;
    assert_int_equal(run(staged_game(&on, renderer), "--headless --ticks 1"), 1);
    assert_contains(lt_error(), "needs a present function");
    assert_int_equal(run(game_on(&on), "--headless --ticks 1 --screenshot bare.png"), 1);
    assert_contains(lt_error(), "--screenshot cannot");
}

int main(int argc, char **argv)
{
    (void)argv;
    const struct CMUnitTest with_no_window[] = {
        cmocka_unit_test(headless_needs_no_video_and_never_draws),
        cmocka_unit_test(a_bare_window_needs_present_and_refuses_a_screenshot),
    };
    if (argc == 1)
        return cmocka_run_group_tests(with_no_window, NULL, NULL);
    const struct CMUnitTest with_each[] = {
        cmocka_unit_test(a_frame_limit_holds_and_the_statistics_count),
        cmocka_unit_test(the_timer_takes_over_from_a_vsync_that_does_not_wait),
        cmocka_unit_test(real_keys_and_a_locked_mouse_arrive_and_replay),
        cmocka_unit_test(holding_f4_rewinds_what_is_drawn),
    };
    const struct CMUnitTest bare[] = { cmocka_unit_test(
        window_flags_prepare_a_bare_window_for_another_api) };
    int failures = 0;
    for (renderer = LT_RENDERER_OPENGL; renderer <= LT_RENDERER_NONE; renderer++)
        failures += cmocka_run_group_tests(with_each, NULL, NULL);
    return failures + cmocka_run_group_tests(bare, NULL, NULL);
}
