/* The icon and the cursor. scripts/check-starter.sh looks at them on real windows and pages. */
#include "support/test.h"

#include <latido/latido.h>

#include <SDL3/SDL.h>

#define PICTURE STARTER "/assets/coin.png" /* 24 by 24 */

static void quit(void *state, lt_tick *tick)
{
    (void)state;
    lt_emit(tick, (lt_cue){ .id = LT_CUE_QUIT });
}

static int run(bool (*setup)(lt_app *app, void *user), char *flag)
{
    lt_game game = { .update = quit, .setup = setup };
    return lt_run(&game, 2, (char *[]){ "looks", flag, NULL });
}

static bool change_cursor(lt_app *app, void *user)
{
    (void)user;
    SDL_Cursor *own = SDL_GetCursor();
    for (int tip = 0; tip < 24; tip += 23) {
        SDL_Cursor *last = SDL_GetCursor();
        assert_true(lt_app_set_cursor(app, PICTURE, tip, tip));
        assert_ptr_not_equal(SDL_GetCursor(), last);
    }
    assert_true(lt_app_set_cursor(app, NULL, 0, 0));
    assert_ptr_equal(SDL_GetCursor(), own);
    return lt_app_set_cursor(app, PICTURE, 0, 0) && lt_app_set_icon(app, PICTURE);
}

TEST(a_cursor_is_replaced_and_taken_back)
{
    assert_int_equal(run(change_cursor, "--ticks=1"), 0);
}

static bool try_bad_pictures(lt_app *app, void *user)
{
    (void)user;
    assert_false(lt_app_set_icon(app, "no-icon.png"));
    assert_contains(lt_error(), "no-icon.png");
    assert_false(lt_app_set_icon(app, NULL));
    assert_false(lt_app_set_cursor(app, STARTER "/main.c", 0, 0));
    assert_contains(lt_error(), "main.c");
    assert_false(lt_app_set_cursor(app, PICTURE, 0, 24));
    assert_contains(lt_error(), "(0, 24) lies outside its 24 by 24 pixels");
    return lt_app_set_cursor(app, PICTURE, 0, 0) && lt_app_set_icon(app, PICTURE);
}

TEST(a_bad_picture_is_named_with_or_without_a_window)
{
    assert_int_equal(run(try_bad_pictures, "--ticks=1"), 0);
    assert_int_equal(run(try_bad_pictures, "--headless"), 0);
}

int main(void)
{
    SDL_setenv_unsafe("SDL_VIDEO_DRIVER", "dummy", 1);
    SDL_setenv_unsafe("SDL_AUDIO_DRIVER", "dummy", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cursor_is_replaced_and_taken_back),
        cmocka_unit_test(a_bad_picture_is_named_with_or_without_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
