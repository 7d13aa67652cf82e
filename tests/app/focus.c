/* What devices do around a change: of the focus, the window, the pads or a pause. */
#include "app/stage.h"

static seen now(lt_app *app)
{
    return *(const seen *)lt_sim_state(lt_app_sim(app));
}

static void play(void (*script)(lt_app *, int))
{
    stage on = { .script = script };
    assert_int_equal(run(staged_game(&on), ""), 0);
}

static int rumbled;

static bool SDLCALL feel_rumble(void *user, Uint16 low, Uint16 high)
{
    rumbled |= low || high ? *(const int *)user : 0;
    return true;
}

/* Kind 0, 1 or 2; its rumble sets that bit. */
static SDL_Joystick *plug_in(int kind)
{
    static int bits[] = { 1, 2, 4 };
    static const char *const names[] = { "red", "green", "blue" };
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.vendor_id = 0x1234;
    desc.product_id = 0x5678;
    desc.name = names[kind];
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    desc.userdata = &bits[kind];
    desc.Rumble = feel_rumble;
    return SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
}

static void unplug(SDL_Joystick *pad)
{
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(pad));
}

static void hold_over_focus(lt_app *app, int step)
{
    static SDL_Joystick *pad;
    if (step == 0) {
        pad = plug_in(0);
    } else if (step == 1) {
        SDL_SetJoystickVirtualButton(pad, SDL_GAMEPAD_BUTTON_SOUTH, true);
        SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    } else if (step == 2) {
        send(app, (SDL_Event){ .type = SDL_EVENT_WINDOW_FOCUS_LOST });
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "0");
        SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 30000);
    } else if (step == 4) {
        assert_true(now(app).stick.x == 0 && now(app).releases[0] == 1);
        send(app, (SDL_Event){ .type = SDL_EVENT_WINDOW_FOCUS_GAINED });
    } else if (step == 5) {
        assert_true(now(app).stick.x > 0.85f && now(app).presses[0] == 2);
        lt_app_quit(app);
    }
}

TEST(a_pad_is_at_rest_without_the_focus_and_held_again_on_return)
{
    play(hold_over_focus);
}

static void swap_pads(lt_app *app, int step)
{
    static SDL_Joystick *pads[3];
    if (step == 0) {
        pads[0] = plug_in(0);
        pads[1] = plug_in(1);
    } else if (step == 1) {
        unplug(pads[0]);
        unplug(pads[1]);
    } else if (step == 2) {
        pads[1] = plug_in(1);
    } else if (step == 3) {
        pads[2] = plug_in(2); /* a stranger takes the lowest free number */
    } else if (step == 4) {
        pads[0] = plug_in(0);
    } else if (step == 5) {
        assert_int_equal(SDL_GetJoystickPlayerIndex(pads[2]), 0);
        assert_int_equal(SDL_GetJoystickPlayerIndex(pads[0]), 2);
        SDL_SetJoystickVirtualButton(pads[1], SDL_GAMEPAD_BUTTON_SOUTH, true);
    } else {
        assert_true(now(app).presses[0] == 0 && now(app).presses[1] == 1);
        lt_app_quit(app);
    }
}

TEST(a_pad_that_comes_back_gets_its_player_back)
{
    play(swap_pads);
}

static void reassign(lt_app *app, int step)
{
    static SDL_Joystick *pads[2];
    if (step == 0) {
        assert_true(lt_input_assign(lt_app_input(app), LT_DEVICE_PAD, 0, 1));
        pads[0] = plug_in(0);
    } else if (step == 1) {
        assert_int_equal(now(app).pad_players, 1 << 1);
        pads[1] = plug_in(1);
    } else if (step == 2) {
        rumbled = 0;
        SDL_SetJoystickVirtualButton(pads[1], SDL_GAMEPAD_BUTTON_SOUTH, true);
    } else if (step == 3) {
        assert_true(now(app).presses[0] == 1 && rumbled == 2);
        assert_true(lt_input_assign(lt_app_input(app), LT_DEVICE_PAD, 0, 3));
    } else {
        assert_int_equal(now(app).pad_players, 1 << 0 | 1 << 3);
        lt_app_quit(app);
    }
}

TEST(messages_and_rumble_follow_a_pad_to_its_player)
{
    play(reassign);
}

static void resize(lt_app *app, int step)
{
    SDL_Rect area;
    int caret = 0;
    if (step == 0) {
        send(app, (SDL_Event){ .motion = { .type = SDL_EVENT_MOUSE_MOTION, .x = 100, .y = 90 } });
        lt_app_set_typing(app, true);
        lt_app_set_typing_area(app, (lt_rect){ 100, 20, 200, 40 }, 160);
    } else if (step == 1) { /* half the size, with bars of 75 above and below */
        assert_true(SDL_TextInputActive(lt_app_window(app)));
        SDL_SetWindowSize(lt_app_window(app), 350, 200);
    } else {
        assert_true(now(app).mouse.x == 200 && now(app).mouse.y == 30 && now(app).motion.x == 0);
        assert_true(SDL_GetTextInputArea(lt_app_window(app), &area, &caret));
        assert_true(area.x == 50 && area.y == 85 && area.w == 100 && area.h == 20 && caret == 30);
        lt_app_set_typing(app, false);
        assert_false(SDL_TextInputActive(lt_app_window(app)));
        lt_app_quit(app);
    }
}

TEST(a_still_pointer_and_the_text_field_follow_a_resize)
{
    play(resize);
}

static void scroll_and_repeat(lt_app *app, int step)
{
    if (step > 0) {
        assert_true(now(app).wheel.x == -1 && now(app).wheel.y == 2 && now(app).presses[0] == 4);
        lt_app_quit(app);
    }
    send(app, (SDL_Event){ .wheel = { .type = SDL_EVENT_MOUSE_WHEEL,
                                      .x = 1,
                                      .y = -2,
                                      .direction = SDL_MOUSEWHEEL_FLIPPED } });
    assert_true(lt_input_set_repeats(lt_app_input(app), LT_CONFIRM, true));
    for (int i = 0; i < 4; i++)
        send(app, (SDL_Event){ .key = { .type = SDL_EVENT_KEY_DOWN,
                                        .scancode = SDL_SCANCODE_RETURN,
                                        .down = true,
                                        .repeat = i > 0 } });
}

TEST(a_flipped_wheel_is_put_right_and_repeats_reach_a_game_that_asks)
{
    play(scroll_and_repeat);
}

static void fidget_while_paused(lt_app *app, int step)
{
    if (step == 0 || step == 12)
        tap(app, SDL_SCANCODE_F5);
    if (step == 2 || step == 3 || step == 9) {
        tap(app, SDL_SCANCODE_SPACE);
        send(app, (SDL_Event){ .motion = { .type = SDL_EVENT_MOUSE_MOTION, .xrel = 5 } });
    }
    if (step == 4)
        set_key(app, SDL_SCANCODE_RETURN, true);
    if (step == 5)
        tap(app, SDL_SCANCODE_F7);
    if (step == 8) {
        assert_int_equal(now(app).presses[0], 1);
        set_key(app, SDL_SCANCODE_RETURN, false);
    }
    if (step == 14) {
        assert_true(now(app).presses[0] == 1 && now(app).releases[0] == 1);
        assert_near(now(app).motion.x, 0, 0);
        lt_app_quit(app);
    }
}

TEST(what_is_done_during_a_pause_is_dropped_but_a_key_held_for_a_step_counts)
{
    play(fidget_while_paused);
}

static bool step_on_text(lt_app *app, void *user, const SDL_Event *event)
{
    (void)user;
    if (event->type == SDL_EVENT_TEXT_INPUT)
        lt_loop_step(lt_app_loop(app));
    return false;
}

static void type_while_paused(lt_app *app, int step)
{
    lt_loop *loop = lt_app_loop(app);
    if (step == 0)
        lt_loop_set_paused(loop, true);
    if (step == 2 || step == 5)
        send(app, (SDL_Event){ .text = { .type = SDL_EVENT_TEXT_INPUT, .text = "go" } });
    if (step == 8)
        lt_app_quit(app);
}

TEST(a_game_that_steps_its_loop_on_an_event_gets_that_event)
{
    stage on = { .script = type_while_paused };
    lt_game game = staged_game(&on);
    game.event = step_on_text;
    assert_int_equal(run(game, ""), 0);
    assert_string_equal(on.last.text, "gogo");
}

static void tap_and_resume(lt_app *app, void *user)
{
    int frame = ((stage *)user)->step++;
    if (frame == 5 || frame == 10)
        lt_loop_set_paused(lt_app_loop(app), frame == 5);
    if (frame == 9)
        tap(app, SDL_SCANCODE_SPACE);
    if (frame == 20)
        lt_app_quit(app);
}

TEST(a_tap_in_the_last_frame_of_a_pause_is_dropped)
{
    stage on = { 0 };
    lt_game game = staged_game(&on);
    game.frame = tap_and_resume;
    assert_int_equal(run(game, ""), 0);
    assert_int_equal(on.last.presses[0], 0);
}

static void capture_function_keys(lt_app *app, int step)
{
    static const SDL_Scancode keys[] = { SDL_SCANCODE_F1, SDL_SCANCODE_F2, SDL_SCANCODE_F10,
                                         SDL_SCANCODE_F9 };
    if (step > 0)
        assert_int_equal(lt_input_captured(lt_app_input(app)), keys[step - 1]);
    if (step == SDL_arraysize(keys)) {
        lt_app_quit(app);
        return;
    }
    lt_input_capture(lt_app_input(app), true);
    tap(app, keys[step]);
}

TEST(a_rebinding_menu_can_capture_the_debug_keys_that_move_no_time)
{
    play(capture_function_keys);
}

int main(void)
{
    setenv("LATIDO_SAVE_DIR", "focus-saves", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_is_at_rest_without_the_focus_and_held_again_on_return),
        cmocka_unit_test(a_pad_that_comes_back_gets_its_player_back),
        cmocka_unit_test(messages_and_rumble_follow_a_pad_to_its_player),
        cmocka_unit_test(a_still_pointer_and_the_text_field_follow_a_resize),
        cmocka_unit_test(a_flipped_wheel_is_put_right_and_repeats_reach_a_game_that_asks),
        cmocka_unit_test(what_is_done_during_a_pause_is_dropped_but_a_key_held_for_a_step_counts),
        cmocka_unit_test(a_game_that_steps_its_loop_on_an_event_gets_that_event),
        cmocka_unit_test(a_tap_in_the_last_frame_of_a_pause_is_dropped),
        cmocka_unit_test(a_rebinding_menu_can_capture_the_debug_keys_that_move_no_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
