#include "app/stage.h"

static stage play(void (*script)(lt_app *, int), const char *arguments)
{
    stage on = { .script = script };
    assert_int_equal(run(staged_game(&on), arguments), 0);
    return on;
}

static void type_and_lose_focus(lt_app *app, int step)
{
    if (step == 0) {
        tap(app, SDL_SCANCODE_SPACE);
        set_key(app, SDL_SCANCODE_RETURN, true);
        send(app, (SDL_Event){ .key = { .type = SDL_EVENT_KEY_DOWN,
                                        .scancode = SDL_SCANCODE_RETURN,
                                        .down = true,
                                        .repeat = true } });
        send(app, (SDL_Event){ .text = { .type = SDL_EVENT_TEXT_INPUT, .text = "Vòng lặp" } });
    } else if (step == 1) {
        send(app, (SDL_Event){ .type = SDL_EVENT_WINDOW_FOCUS_LOST });
    } else {
        lt_app_quit(app);
    }
}

static void mash_keys(lt_app *app, int step)
{
    (void)step;
    tap(app, SDL_SCANCODE_SPACE);
}

TEST(keys_text_and_lost_focus_reach_the_rules_and_the_recording)
{
    stage live = play(type_and_lose_focus, "--record devices.ltr");
    assert_true(live.last.presses[0] == 2 && live.last.releases[0] == 2);
    assert_int_equal(live.last.messages[-LT_MESSAGE_FOCUS_LOST], 1);
    assert_string_equal(live.last.text, "Vòng lặp");
    assert_int_equal(play(mash_keys, "--replay devices.ltr --speed 0.3 --fps 1000").hash,
                     live.hash);
}

static void point(lt_app *app, int step)
{
    if (step == 0) { /* half the size, with bars of 75 above and below */
        SDL_SetWindowSize(lt_app_window(app), 350, 200);
    } else if (step == 1) {
        send(app,
             (SDL_Event){
                 .motion = {
                     .type = SDL_EVENT_MOUSE_MOTION, .x = 100, .y = 100, .xrel = 3, .yrel = -4 } });
        send(app, (SDL_Event){ .wheel = { .type = SDL_EVENT_MOUSE_WHEEL, .y = -2 } });
    } else {
        lt_app_quit(app);
    }
}

TEST(the_mouse_is_in_logical_units_in_a_letterboxed_window)
{
    seen last = play(point, "").last;
    assert_near(last.mouse.x, 200, 1e-3);
    assert_near(last.mouse.y, 50, 1e-3);
    assert_near(last.motion.y, -8, 1e-3);
    assert_near(last.wheel.y, -2, 0);
}

static Uint16 strongest_rumble;

static bool SDLCALL feel_rumble(void *user, Uint16 low, Uint16 high)
{
    (void)user;
    (void)high;
    strongest_rumble = low > strongest_rumble ? low : strongest_rumble;
    return true;
}

static SDL_Joystick *plug_in(void)
{
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.vendor_id = 0x1234;
    desc.product_id = 0x5678;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    desc.Rumble = feel_rumble;
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
}

static void use_pads(lt_app *app, int step)
{
    static SDL_Joystick *pads[2];
    if (step < 2) {
        pads[step] = plug_in();
    } else if (step == 2) {
        SDL_SetJoystickVirtualButton(pads[0], SDL_GAMEPAD_BUTTON_SOUTH, true);
        SDL_SetJoystickVirtualButton(pads[1], SDL_GAMEPAD_BUTTON_SOUTH, true);
        SDL_SetJoystickVirtualAxis(pads[0], SDL_GAMEPAD_AXIS_LEFTY, -19661); /* 0.6 */
    } else if (step == 3) {
        assert_int_equal(lt_input_last_device(lt_app_input(app), 1), LT_DEVICE_PAD);
        SDL_DetachVirtualJoystick(SDL_GetJoystickID(pads[1]));
    } else {
        lt_app_quit(app);
    }
}

TEST(pads_come_and_go_drive_their_own_players_and_rumble)
{
    seen last = play(use_pads, "--record pads.ltr").last;
    assert_true(last.presses[0] == 1 && last.presses[1] == 1);
    assert_true(last.releases[0] == 0 && last.releases[1] == 1);
    assert_true(last.messages[-LT_MESSAGE_PAD_ADDED] == 2 &&
                last.messages[-LT_MESSAGE_PAD_LOST] == 1);
    assert_near(last.stick.y, -0.5, 0.01);
    assert_near(strongest_rumble, 32767, 1);
    assert_int_equal(play(NULL, "--replay pads.ltr --headless").last.releases[1], 1);
}

static void rebind(lt_app *app, int step)
{
    lt_input *input = lt_app_input(app);
    if (step == 0) {
        lt_input_capture(input, true);
        tap(app, SDL_SCANCODE_J);
        return;
    }
    lt_control control = lt_input_captured(input);
    assert_string_equal(lt_app_control_name(app, 0, control), "J");
    assert_string_equal(lt_app_control_name(app, 0, LT_PAD_SOUTH), "Pad A");
    assert_string_equal(lt_app_control_name(app, 0, LT_PAD_RIGHT_TRIGGER), "Right trigger");
    lt_input_unbind_device(input, 0, LT_CONFIRM, LT_DEVICE_KEYBOARD);
    assert_true(lt_input_bind(input, 0, LT_CONFIRM, control) && lt_app_save_bindings(app));
    lt_app_quit(app);
}

static void tap_old_and_new(lt_app *app, int step)
{
    if (step > 0)
        lt_app_quit(app);
    tap(app, SDL_SCANCODE_SPACE);
    tap(app, SDL_SCANCODE_J);
    tap(app, SDL_SCANCODE_J);
}

TEST(a_captured_key_can_be_named_bound_and_saved_for_the_next_run)
{
    play(rebind, "");
    assert_int_equal(play(tap_old_and_new, "").last.presses[0], 2);
    remove_tree("devices-saves");
}

static bool swallow_keys(lt_app *app, void *user, const SDL_Event *event)
{
    (void)app;
    return ((stage *)user)->step > 1 &&
           (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP);
}

static void hold_then_tap(lt_app *app, int step)
{
    if (step == 2)
        lt_app_quit(app);
    set_key(app, SDL_SCANCODE_SPACE, step == 0);
    if (step == 1)
        tap(app, SDL_SCANCODE_RETURN);
}

TEST(a_consumed_press_is_not_seen_but_a_consumed_release_sticks_no_key)
{
    stage on = { .script = hold_then_tap };
    lt_game game = staged_game(&on);
    game.event = swallow_keys;
    assert_int_equal(run(game, ""), 0);
    assert_true(on.last.presses[0] == 1 && on.last.releases[0] == 1);
}

static void travel(lt_app *app, int step)
{
    static int64_t paused_at;
    static const struct {
        SDL_Scancode key;
        int ticks_after;
    } keys[] = { { SDL_SCANCODE_F6, -1 }, { SDL_SCANCODE_F6, -2 }, { SDL_SCANCODE_F7, -1 },
                 { SDL_SCANCODE_F7, 0 },  { SDL_SCANCODE_F3, 0 },  { SDL_SCANCODE_F7, 1 },
                 { SDL_SCANCODE_F6, 0 },  { SDL_SCANCODE_F6, -1 } };
    int64_t ticks = lt_sim_ticks(lt_app_sim(app));
    int key = step / 2 - 3; /* a key every other step, as a step forward takes a frame more */
    if (step == 4)
        tap(app, SDL_SCANCODE_F5);
    if (step % 2 || key < 0)
        return;
    if (key == 0)
        paused_at = ticks;
    else if (key <= 8)
        assert_int_equal(ticks, paused_at + keys[key - 1].ticks_after);
    if (key < 8) {
        tap(app, keys[key].key);
    } else if (key == 8) {
        tap(app, SDL_SCANCODE_F5);
        tap(app, SDL_SCANCODE_SPACE);
    } else {
        lt_app_quit(app);
    }
}

TEST(debug_keys_step_both_ways_with_no_repeated_cue_and_the_recording_follows)
{
    stage live = play(travel, "--record travel.ltr");
    assert_int_equal(live.cues, live.last.ticks + 2); /* two ticks were played and then replaced */
    assert_int_equal(live.last.presses[0], 1);
    assert_int_equal(play(NULL, "--replay travel.ltr --headless").hash, live.hash);
}

static void press_a_bound_debug_key(lt_app *app, int step)
{
    assert_int_equal(lt_loop_paused(lt_app_loop(app)), step == 2);
    if (step == 0) {
        assert_true(lt_input_bind(lt_app_input(app), 1, LT_CONFIRM, LT_KEY_F5));
        tap(app, SDL_SCANCODE_F5);
    } else if (step == 1) {
        send(app, (SDL_Event){ .key = { .type = SDL_EVENT_KEY_DOWN,
                                        .scancode = SDL_SCANCODE_F5,
                                        .mod = SDL_KMOD_LSHIFT,
                                        .down = true } });
    } else {
        lt_app_quit(app);
    }
}

TEST(a_debug_key_that_the_game_has_bound_is_the_games_unless_shift_is_held)
{
    seen last = play(press_a_bound_debug_key, "").last;
    assert_true(last.presses[1] == 1 && last.releases[1] == 1);
}

static void step_back(lt_app *app, int step)
{
    if (step < 2)
        tap(app, SDL_SCANCODE_F6);
    else
        lt_app_quit(app);
}

TEST(a_game_that_cannot_rewind_says_why_once)
{
    stage on = { .script = step_back };
    lt_game game = staged_game(&on);
    game.state_hooks.external = true;
    const log_probe *log = watch_log();
    assert_int_equal(run(game, ""), 0);
    assert_int_equal(log->count, 1);
    assert_contains(log->last, "no save and restore hooks");
}

static stage hiding;
static int draws_while_hidden, ticks_while_hidden;

static void hide(lt_app *app, int step)
{
    int ticks = (int)lt_sim_ticks(lt_app_sim(app));
    if (step == 0)
        SDL_HideWindow(lt_app_window(app));
    if (step == 1 || step == 3) {
        draws_while_hidden = step == 1 ? hiding.draws : hiding.draws - draws_while_hidden;
        ticks_while_hidden = step == 1 ? ticks : ticks - ticks_while_hidden;
    }
    if (step == 3)
        SDL_ShowWindow(lt_app_window(app));
    if (step == 5) {
        assert_false(lt_loop_paused(lt_app_loop(app)));
        lt_app_quit(app);
    }
}

TEST(a_hidden_window_is_not_drawn_and_ticks_go_on_or_pause_as_the_game_chose)
{
    for (int pauses = 0; pauses < 2; pauses++) {
        hiding = (stage){ .script = hide };
        lt_game game = staged_game(&hiding);
        game.pause_when_hidden = pauses;
        assert_int_equal(run(game, ""), 0);
        assert_int_equal(draws_while_hidden, 0);
        assert_int_equal(ticks_while_hidden == 0, pauses);
    }
}

static long calls_when_warm;
static const memory_probe *memory;

static void count_allocations(lt_app *app, int step)
{
    tap(app, step == 0 ? SDL_SCANCODE_F1 : SDL_SCANCODE_SPACE);
    if (step == 5)
        calls_when_warm = memory->calls;
    if (step == 40) {
        assert_int_equal(memory->calls, calls_when_warm);
        lt_app_quit(app);
    }
}

static bool start_and_stop(void)
{
    stage on = { 0 };
    return run(staged_game(&on), "--headless --ticks 2") == 0;
}

TEST(a_steady_frame_allocates_nothing_and_lack_of_memory_leaks_nothing)
{
    memory = watch_memory(0);
    play(count_allocations, "--record steady.ltr");
    assert_int_equal(memory->live, 0);
    watch_log();
    starve(start_and_stop);
}

int main(void)
{
    setenv("LATIDO_SAVE_DIR", "devices-saves", 1);
    remove_tree("devices-saves");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_text_and_lost_focus_reach_the_rules_and_the_recording),
        cmocka_unit_test(the_mouse_is_in_logical_units_in_a_letterboxed_window),
        cmocka_unit_test(pads_come_and_go_drive_their_own_players_and_rumble),
        cmocka_unit_test(a_captured_key_can_be_named_bound_and_saved_for_the_next_run),
        cmocka_unit_test(a_consumed_press_is_not_seen_but_a_consumed_release_sticks_no_key),
        cmocka_unit_test(debug_keys_step_both_ways_with_no_repeated_cue_and_the_recording_follows),
        cmocka_unit_test(a_debug_key_that_the_game_has_bound_is_the_games_unless_shift_is_held),
        cmocka_unit_test(a_game_that_cannot_rewind_says_why_once),
        cmocka_unit_test(a_hidden_window_is_not_drawn_and_ticks_go_on_or_pause_as_the_game_chose),
        cmocka_unit_test(a_steady_frame_allocates_nothing_and_lack_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
