/* The whole game under lt_run, played by a script: menus, saves, replays and sound. */
#include "support/test.h"
#include "swarm/view.h"

#include <SDL3/SDL.h>

#define SAVES "swarm-saves"
#define KEYS(...) ((const lt_control[]){ __VA_ARGS__, LT_NO_CONTROL })
#define ARGS(...) ((char *[]){ "swarm", __VA_ARGS__, NULL })
#define TO_OPTIONS LT_PAD_DOWN, LT_PAD_SOUTH
#define TO_CONTROLS TO_OPTIONS, LT_PAD_UP, LT_PAD_UP, LT_PAD_SOUTH

enum {
    TICKS_PER_PRESS = 4
};

static lt_game whole;
static const lt_control *script;

/* How a run ended. */
static struct {
    uint64_t hash;
    int scene, files_failed;
    int32_t score, high_score, rebind_ticks;
    float volume, music;
    double fps;
    bool fullscreen;
    lt_control keys[SHIP_ACTIONS], buttons[SHIP_ACTIONS];
} end;

/* Headless, a frame is a tick. */
static void press_next(lt_app *app, void *user)
{
    whole.frame(app, user);
    if (script && *script && lt_sim_ticks(lt_app_sim(app)) % TICKS_PER_PRESS == 1) {
        lt_input_push(lt_app_input(app), &(lt_event){ .control = *script, .value = 1 });
        lt_input_push(lt_app_input(app), &(lt_event){ .control = *script++ });
    }
}

static void note_end(lt_app *app, void *user)
{
    const swarm_state *swarm = game_state(user);
    lt_assets_finish(lt_app_assets(app));
    end.files_failed = lt_assets_progress(lt_app_assets(app)).failed;
    end.hash = lt_sim_hash(lt_app_sim(app));
    end.scene = top_scene(user);
    end.score = swarm->world.score;
    end.high_score = swarm->high_score;
    end.rebind_ticks = swarm->rebind_ticks;
    end.volume = lt_audio_volume(lt_app_audio(app), LT_VOLUME_MASTER);
    end.music = lt_audio_volume(lt_app_audio(app), LT_VOLUME_MUSIC);
    end.fps = lt_app_fps(app);
    end.fullscreen = lt_app_fullscreen(app);
    for (int i = 0; i < SHIP_ACTIONS; i++) {
        end.keys[i] = lt_input_binding(lt_app_input(app), 0, ACTION_UP + i, LT_DEVICE_KEYBOARD, 0);
        end.buttons[i] = lt_input_binding(lt_app_input(app), 0, ACTION_UP + i, LT_DEVICE_PAD, 0);
    }
    whole.cleanup(app, user);
}

static void play(const lt_control *presses, char **arguments)
{
    swarm_game user = { 0 };
    lt_game game = whole = swarm_describe(&user);
    game.frame = press_next;
    game.cleanup = note_end;
    script = presses;
    int count = 0;
    while (arguments[count])
        count++;
    assert_int_equal(lt_run(&game, count, arguments), 0);
}

static void look_in(void)
{
    play(NULL, ARGS("--headless", "--ticks", "2"));
}

static SDL_EnumerationResult SDLCALL remove_file(void *user, const char *folder, const char *name)
{
    (void)user;
    char path[512];
    snprintf(path, sizeof path, "%s%s", folder, name);
    SDL_RemovePath(path);
    return SDL_ENUM_CONTINUE;
}

static int forget_saves(void **fixture)
{
    (void)fixture;
    SDL_EnumerateDirectory(SAVES, remove_file, NULL);
    SDL_RemovePath(SAVES);
    return 0;
}

TEST(the_high_score_is_saved_and_an_older_recording_still_replays)
{
    play(KEYS(LT_KEY_ENTER), ARGS("--headless", "--ticks", "500", "--record", "first.ltr"));
    uint64_t first_hash = end.hash;
    int32_t first = end.score;
    assert_true(first > 0);
    look_in();
    assert_int_equal(end.high_score, first);

    play(KEYS(LT_KEY_ENTER), ARGS("--headless", "--ticks", "1500", "--enemies", "500"));
    int32_t second = end.score;
    assert_true(second > first);
    play(NULL, ARGS("--headless", "--replay", "first.ltr"));
    assert_true(end.hash == first_hash);
    assert_int_equal(end.high_score, first);
    look_in();
    assert_int_equal(end.high_score, second);
}

TEST(a_pad_alone_changes_every_setting_and_they_last)
{
    look_in();
    float volume = end.volume;
    play(KEYS(TO_OPTIONS, LT_PAD_LEFT, LT_PAD_DOWN, LT_PAD_RIGHT, LT_PAD_RIGHT, LT_PAD_DOWN,
              LT_PAD_DOWN, LT_PAD_SOUTH, LT_PAD_DOWN, LT_PAD_RIGHT, LT_PAD_EAST),
         ARGS("--headless", "--ticks", "52"));
    for (int run = 0; run < 2; run++) {
        assert_int_equal(end.scene, SCENE_TITLE);
        assert_true(end.volume < volume && end.music == 1 && end.fullscreen && end.fps == 30);
        look_in();
    }
}

TEST(a_key_and_a_button_are_rebound_and_last_until_they_are_reset)
{
    play(KEYS(TO_CONTROLS, LT_PAD_SOUTH, LT_KEY_I, LT_PAD_DOWN, LT_PAD_SOUTH, LT_PAD_WEST),
         ARGS("--headless", "--ticks", "60"));
    assert_int_equal(end.rebind_ticks, 0);
    look_in();
    assert_int_equal(end.keys[0], LT_KEY_I);
    assert_int_equal(end.buttons[0], LT_PAD_LEFT_STICK_UP);
    assert_int_equal(end.keys[1], LT_KEY_S);
    assert_int_equal(end.buttons[1], LT_PAD_WEST);
    play(KEYS(TO_CONTROLS, LT_PAD_UP, LT_PAD_UP, LT_PAD_SOUTH),
         ARGS("--headless", "--ticks", "60"));
    look_in();
    assert_int_equal(end.keys[0], LT_KEY_W);
}

TEST(taking_the_key_of_another_action_swaps_the_two)
{
    play(KEYS(TO_CONTROLS, LT_KEY_ENTER, LT_KEY_S), ARGS("--headless", "--ticks", "60"));
    assert_int_equal(end.keys[0], LT_KEY_S);
    assert_int_equal(end.keys[1], LT_KEY_W);
}

TEST(escape_or_waiting_leaves_a_binding_as_it_was)
{
    play(KEYS(TO_CONTROLS, LT_KEY_ENTER, LT_KEY_ESCAPE, LT_KEY_ENTER),
         ARGS("--headless", "--ticks", "400"));
    assert_int_equal(end.scene, SCENE_CONTROLS);
    assert_int_equal(end.rebind_ticks, 0);
    assert_int_equal(end.keys[0], LT_KEY_W);
}

TEST(a_replay_and_a_demo_change_neither_saves_nor_bindings)
{
    play(KEYS(TO_CONTROLS, LT_PAD_SOUTH, LT_KEY_I, LT_PAD_EAST, LT_PAD_DOWN, LT_PAD_DOWN,
              LT_PAD_LEFT, LT_PAD_EAST, LT_PAD_UP, LT_PAD_SOUTH),
         ARGS("--headless", "--ticks", "600", "--record", "menus.ltr"));
    float changed = end.volume;
    assert_true(end.keys[0] == LT_KEY_I && end.high_score > 0);
    forget_saves(NULL);
    play(NULL, ARGS("--headless", "--replay", "menus.ltr"));
    assert_true(end.keys[0] == LT_KEY_W && end.volume > changed);
    play(KEYS(LT_PAD_START, TO_CONTROLS, LT_PAD_SOUTH, LT_KEY_I),
         ARGS("--headless", "--demo", "--ticks", "60"));
    assert_true(end.scene == SCENE_CONTROLS && end.keys[0] == LT_KEY_W);
    play(NULL, ARGS("--headless", "--demo", "--ticks", "400"));
    assert_true(end.score > 0);
    assert_false(SDL_GetPathInfo(SAVES, NULL));
}

TEST(the_rules_are_pure_and_every_file_loads)
{
    play(NULL, ARGS("--headless", "--demo", "--check-sync", "--ticks", "300"));
    play(NULL, ARGS("--headless", "--demo", "--check-sync", "--ticks", "150", "--enemies", "2000"));
    assert_true(end.score > 0);
    assert_int_equal(end.files_failed, 0);
}

TEST(the_rules_cannot_tell_that_there_was_a_loading_screen)
{
    play(NULL, ARGS("--headless", "--ticks", "30"));
    uint64_t headless = end.hash;
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy");
    SDL_SetHint(SDL_HINT_AUDIO_DRIVER, "dummy");
    play(NULL, ARGS("--ticks", "30"));
    assert_int_equal(end.scene, SCENE_TITLE);
    assert_true(end.hash == headless);
}

int main(void)
{
    SDL_setenv_unsafe("LATIDO_SAVE_DIR", SAVES, 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_high_score_is_saved_and_an_older_recording_still_replays,
                               forget_saves),
        cmocka_unit_test_setup(a_pad_alone_changes_every_setting_and_they_last, forget_saves),
        cmocka_unit_test_setup(a_key_and_a_button_are_rebound_and_last_until_they_are_reset,
                               forget_saves),
        cmocka_unit_test_setup(taking_the_key_of_another_action_swaps_the_two, forget_saves),
        cmocka_unit_test_setup(escape_or_waiting_leaves_a_binding_as_it_was, forget_saves),
        cmocka_unit_test_setup(a_replay_and_a_demo_change_neither_saves_nor_bindings, forget_saves),
        cmocka_unit_test_setup(the_rules_are_pure_and_every_file_loads, forget_saves),
        cmocka_unit_test_setup(the_rules_cannot_tell_that_there_was_a_loading_screen, forget_saves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
