/* The loop's options in lt_game, on the system's clock. Nothing here depends on its speed. */
#include "app/stage.h"

enum {
    FPS = 200,
    FRAMES = 60
};

static void check_interval(lt_app *app, void *user)
{
    (void)user;
    const lt_loop_frame *now = lt_loop_history(lt_app_loop(app), 0);
    const lt_loop_frame *last = lt_loop_history(lt_app_loop(app), 1);
    if (last && last->index > 0)
        assert_true((now->begin_ns - last->begin_ns) * FPS >= 1000000000);
    if (now && now->index % 10 == 5)
        SDL_Delay(7); /* which a soft limit would make up */
    if (now && now->index == FRAMES)
        lt_app_quit(app);
}

TEST(a_game_s_hard_limit_is_never_passed)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.frame = check_interval;
    game.fps = FPS;
    game.hard_limit = game.normal_priority = true;
    assert_int_equal(run(game, ""), 0);
    assert_true(on.draws >= FRAMES - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(a_game_s_hard_limit_is_never_passed) };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
