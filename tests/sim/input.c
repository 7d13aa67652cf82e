#include "support/test.h"

#include <latido/input.h>
#include <latido/loop.h>

#define MS INT64_C(1000000)

static lt_input *input;

static int fresh_input(void **fixture)
{
    (void)fixture;
    lt_input_destroy(input);
    input = lt_input_create(NULL);
    return input == NULL;
}

static void push(lt_event event)
{
    assert_true(lt_input_push(input, &event));
}

static void set(int player, lt_control control, float value)
{
    push((lt_event){ .control = control, .value = value, .player = player });
}

static lt_action_state take(int player, int action)
{
    return lt_input_take(input, INT64_MAX).actions[player][action];
}

static int64_t read_clock(void *user)
{
    return *(int64_t *)user;
}

/* Runs a second of frames on a virtual clock, polling the events that have happened by each frame.
 * Fills in each tick's input, and the frame that it ran in. */
static int run_loop(double fps, const lt_event *events, int count, lt_tick_input *ticks,
                    int *frames)
{
    int64_t now = 0;
    lt_loop *loop =
        lt_loop_create(&(lt_loop_desc){ .clock = { .now_ns = read_clock, .user = &now } });
    int ran = 0, polled = 0;
    for (int frame = 0; frame <= fps; frame++) {
        now = (int64_t)(frame * 1e9 / fps);
        lt_loop_begin_frame(loop);
        while (polled < count && events[polled].time_ns <= now)
            push(events[polled++]);
        for (; lt_loop_tick(loop); ran++) {
            ticks[ran] = lt_input_take(input, lt_loop_ticks_left(loop) ? lt_loop_tick_end_ns(loop)
                                                                       : INT64_MAX);
            frames[ran] = frame;
        }
    }
    lt_loop_destroy(loop);
    return ran;
}

TEST(one_press_reaches_exactly_one_tick_at_any_frame_rate)
{
    const lt_event events[] = { { .time_ns = 103 * MS, .control = LT_KEY_SPACE, .value = 1 },
                                { .time_ns = 400 * MS, .control = LT_KEY_SPACE } };
    const double rates[] = { 240, 60, 20 };
    for (int r = 0; r < 3; r++) {
        lt_tick_input ticks[64];
        int frames[64], pressed = 0, released = 0;
        int count = run_loop(rates[r], events, 2, ticks, frames);
        for (int i = 0; i < count; i++) {
            pressed += ticks[i].actions[0][LT_CONFIRM].presses;
            released += ticks[i].actions[0][LT_CONFIRM].releases;
        }
        assert_int_equal(pressed, 1);
        assert_int_equal(released, 1);
        assert_int_equal(ticks[6].actions[0][LT_CONFIRM].presses, 1);
    }
}

TEST(presses_in_one_long_frame_reach_their_own_ticks_in_that_frame)
{
    const lt_event events[] = { { .time_ns = 10 * MS, .control = LT_KEY_A, .value = 1 },
                                { .time_ns = 70 * MS, .control = LT_KEY_D, .value = 1 } };
    lt_tick_input ticks[64] = { 0 };
    int frames[64] = { 0 };
    run_loop(10, events, 2, ticks, frames);
    assert_int_equal(ticks[0].actions[0][LT_LEFT].presses, 1);
    assert_int_equal(ticks[3].actions[0][LT_RIGHT].held, 0);
    assert_int_equal(ticks[4].actions[0][LT_RIGHT].presses, 1);
    assert_int_equal(frames[4], 1);
}

TEST(a_press_after_the_last_tick_of_a_frame_does_not_wait_for_the_next_frame)
{
    const lt_event event = { .time_ns = 39 * MS, .control = LT_KEY_A, .value = 1 };
    lt_tick_input ticks[64] = { 0 };
    int frames[64] = { 0 };
    run_loop(25, &event, 1, ticks, frames); /* its ticks end at 16.7 and 33.3 ms */
    assert_int_equal(ticks[1].actions[0][LT_LEFT].presses, 1);
    assert_int_equal(frames[1], 1);
}

TEST(mouse_moves_are_shared_among_the_ticks_and_add_up)
{
    lt_event events[16];
    for (int i = 0; i < 16; i++)
        events[i] = (lt_event){ .type = LT_EVENT_MOUSE,
                                .time_ns = 3 * MS * (i + 1),
                                .position = { (float)i, 0 },
                                .motion = { 1, 0 } };
    lt_tick_input ticks[64] = { 0 };
    int frames[64];
    run_loop(20, events, 16, ticks, frames);
    assert_near(ticks[0].motion.x, 5, 0);
    assert_near(ticks[0].motion.x + ticks[1].motion.x + ticks[2].motion.x, 16, 0);
    assert_near(ticks[3].motion.x, 0, 0);
    assert_near(ticks[3].mouse.x, 15, 0);
}

TEST(every_edge_inside_one_tick_arrives)
{
    set(0, LT_KEY_SPACE, 1);
    set(0, LT_KEY_SPACE, 0);
    lt_action_state tap = take(0, LT_CONFIRM);
    assert_true(tap.presses == 1 && tap.releases == 1 && !tap.held);
    set(0, LT_KEY_SPACE, 1);
    set(0, LT_KEY_SPACE, 0);
    set(0, LT_KEY_SPACE, 1);
    lt_action_state twice = take(0, LT_CONFIRM);
    assert_true(twice.presses == 2 && twice.releases == 1 && twice.held);
}

TEST(repeats_and_a_second_key_make_one_press_held_until_both_are_up)
{
    set(0, LT_KEY_A, 1);
    set(0, LT_KEY_A, 1);
    set(0, LT_KEY_LEFT, 1);
    set(0, LT_KEY_A, 0);
    lt_action_state state = take(0, LT_LEFT);
    assert_true(state.presses == 1 && state.releases == 0 && state.held);
    set(0, LT_KEY_LEFT, 0);
    assert_int_equal(take(0, LT_LEFT).releases, 1);
}

TEST(losing_the_focus_or_a_pad_releases_what_it_held)
{
    set(0, LT_KEY_W, 1);
    set(1, LT_PAD_LEFT_STICK_DOWN, -1);
    set(2, LT_PAD_UP, 1);
    push((lt_event){ .type = LT_EVENT_PAD_LOST, .player = 1 });
    lt_tick_input tick = lt_input_take(input, INT64_MAX);
    assert_true(tick.actions[0][LT_UP].held && tick.actions[2][LT_UP].held);
    assert_true(tick.actions[1][LT_UP].releases == 1 && tick.actions[1][LT_UP].value == 0);
    push((lt_event){ .type = LT_EVENT_FOCUS_LOST });
    tick = lt_input_take(input, INT64_MAX);
    assert_true(tick.actions[0][LT_UP].releases == 1 && tick.actions[2][LT_UP].releases == 1);
}

TEST(a_stick_has_a_round_dead_zone_and_does_not_chatter)
{
    set(0, LT_PAD_LEFT_STICK_RIGHT, 0.15f);
    assert_int_equal(take(0, LT_RIGHT).value, 0);
    set(0, LT_PAD_LEFT_STICK_DOWN, 0.98f); /* far enough out, the same 0.15 counts */
    assert_near(take(0, LT_RIGHT).value, 38, 1);
    set(0, LT_PAD_LEFT_STICK_DOWN, 0);
    for (int i = 0; i < 10; i++)
        set(0, LT_PAD_LEFT_STICK_RIGHT, i % 2 ? -0.58f : -0.62f);
    assert_int_equal(take(0, LT_LEFT).presses, 1);
}

TEST(a_backlog_longer_than_the_queue_loses_nothing)
{
    push((lt_event){ .time_ns = MS, .control = LT_KEY_P, .value = 1 });
    for (int i = 0; i < 5000; i++)
        push((lt_event){ .type = LT_EVENT_MOUSE, .time_ns = 2 * MS, .motion = { 1, -1 } });
    assert_near(lt_input_unread_motion(input).x, 5000, 0);
    lt_tick_input tick = lt_input_take(input, 2 * MS);
    assert_int_equal(tick.actions[0][LT_PAUSE].presses, 1);
    assert_near(tick.motion.y, -5000, 0);
    assert_near(lt_input_unread_motion(input).x, 0, 0);
}

TEST(an_event_with_no_time_goes_to_the_next_tick)
{
    set(0, LT_KEY_P, 1);
    assert_int_equal(lt_input_take(input, -5).actions[0][LT_PAUSE].presses, 1);
}

TEST(long_text_is_spread_over_ticks_in_whole_characters)
{
    const char *text = "ặặặặặặặặặặặặặặặ ¿Otra partida?";
    push((lt_event){ .type = LT_EVENT_TEXT, .text = text });
    lt_tick_input first = lt_input_take(input, 0), second = lt_input_take(input, 0);
    assert_string_equal(first.text, "ặặặặặặặặặặ");
    assert_string_equal(second.text, text + 30);
    assert_string_equal(lt_input_take(input, 0).text, "");

    static char flood[5000];
    memset(flood, 'a', sizeof flood - 1);
    assert_false(lt_input_push(input, &(lt_event){ .type = LT_EVENT_TEXT, .text = flood }));
    assert_contains(lt_error(), "4096");
}

TEST(whole_notches_of_the_wheel_are_presses)
{
    assert_true(lt_input_bind(input, 0, LT_UP, LT_WHEEL_UP));
    for (int i = 0; i < 5; i++)
        push((lt_event){ .type = LT_EVENT_WHEEL, .motion = { 0, 0.5f } });
    lt_tick_input tick = lt_input_take(input, 0);
    assert_near(tick.wheel.y, 2.5, 0);
    assert_int_equal(tick.actions[0][LT_UP].presses, 2);
}

TEST(a_fine_wheel_presses_at_each_notch_wherever_it_rests)
{
    assert_true(lt_input_bind(input, 0, LT_UP, LT_WHEEL_UP) &&
                lt_input_bind(input, 0, LT_DOWN, LT_WHEEL_DOWN));
    for (int steps = 2; steps <= 120; steps++) {
        lt_input_skip(input);
        push((lt_event){ .type = LT_EVENT_WHEEL, .motion = { 0, 0.125f } });
        for (int i = 0; i < 20 * steps; i++)
            push((lt_event){ .type = LT_EVENT_WHEEL,
                             .motion = { 0, (i / steps % 2 ? 1.0f : -1.0f) / (float)steps } });
        lt_tick_input tick = lt_input_take(input, 0);
        assert_int_equal(tick.actions[0][LT_UP].presses, 10);
        assert_int_equal(tick.actions[0][LT_DOWN].presses, 10);
    }
}

TEST(a_pause_leaves_the_next_tick_only_what_has_changed)
{
    set(0, LT_KEY_LEFT, 1);
    set(0, LT_KEY_UP, 1);
    take(0, LT_LEFT);
    for (int i = 0; i < 9; i++) {
        set(0, LT_KEY_SPACE, 1);
        set(0, LT_KEY_SPACE, 0);
        set(0, LT_KEY_UP, i % 2 ? 0 : 1);
        set(1, LT_PAD_RIGHT, i % 2 ? 0 : 1);
        set(0, LT_KEY_LEFT, 0);
        push((lt_event){ .type = LT_EVENT_MOUSE, .position = { 7, 8 }, .motion = { 1, 1 } });
        push((lt_event){ .type = LT_EVENT_WHEEL, .motion = { 0, 1 } });
        push((lt_event){ .type = LT_EVENT_TEXT, .text = "a" });
        lt_input_skip(input);
    }
    assert_near(lt_input_unread_motion(input).x, 0, 0);
    const lt_tick_input got = lt_input_take(input, 0);
    const lt_action_state *keys = got.actions[0];
    assert_true(keys[LT_CONFIRM].presses == 0 && keys[LT_CONFIRM].releases == 0);
    assert_true(keys[LT_UP].held && keys[LT_UP].presses == 0 && keys[LT_UP].releases == 0);
    assert_true(!keys[LT_LEFT].held && keys[LT_LEFT].releases == 1);
    assert_true(got.actions[1][LT_RIGHT].held && got.actions[1][LT_RIGHT].presses == 1);
    assert_true(got.mouse.x == 7 && got.motion.x == 0 && got.wheel.y == 0 && !*got.text);
}

TEST(an_action_that_asks_for_repeats_gets_them_while_its_key_is_down)
{
    const lt_event repeat = { .type = LT_EVENT_REPEAT, .control = LT_KEY_LEFT };
    assert_true(lt_input_bind(input, 0, LT_BACK, LT_KEY_LEFT));
    assert_true(lt_input_set_repeats(input, LT_BACK, true));
    assert_false(lt_input_set_repeats(input, LT_FIRST_ACTION, true));
    push(repeat); /* of a press that went elsewhere */
    set(0, LT_KEY_LEFT, 1);
    push(repeat);
    push(repeat);
    lt_tick_input tick = lt_input_take(input, 0);
    assert_true(tick.actions[0][LT_BACK].presses == 3 && tick.actions[0][LT_LEFT].presses == 1);
    assert_true(lt_input_set_repeats(input, LT_BACK, false));
    push(repeat);
    assert_int_equal(take(0, LT_BACK).presses, 0);
}

TEST(a_pad_or_the_keyboard_drives_the_player_that_it_is_given_to)
{
    set(0, LT_PAD_SOUTH, 1);
    take(0, LT_CONFIRM);
    assert_true(lt_input_assign(input, LT_DEVICE_PAD, 0, 1));
    assert_int_equal(lt_input_player(input, LT_DEVICE_PAD, 1), 0);
    lt_tick_input tick = lt_input_take(input, 0);
    assert_true(tick.actions[0][LT_CONFIRM].releases == 1 && tick.actions[1][LT_CONFIRM].held);

    assert_true(lt_input_assign(input, LT_DEVICE_KEYBOARD, 0, 2));
    assert_int_equal(lt_input_binding(input, 2, LT_BACK, LT_DEVICE_KEYBOARD, 0), LT_KEY_ESCAPE);
    assert_int_equal(lt_input_binding(input, 0, LT_BACK, LT_DEVICE_KEYBOARD, 0), LT_NO_CONTROL);
    assert_true(lt_input_bind(input, 2, LT_UP, LT_MOUSE_LEFT));
    set(0, LT_MOUSE_LEFT, 1);
    set(0, LT_PAD_EAST, 1);
    push((lt_event){ .type = LT_EVENT_MOUSE, .position = { 7, 8 }, .motion = { 1, 2 } });
    push((lt_event){ .type = LT_EVENT_WHEEL, .motion = { 0, 3 } });
    push((lt_event){ .type = LT_EVENT_TEXT, .text = "hi" });
    tick = lt_input_take(input, 0);
    lt_player_input typist = lt_player_input_of(&tick, 2);
    assert_true(typist.mouse.x == 7 && typist.motion.y == 2 && typist.wheel.y == 3);
    assert_string_equal(typist.text, "hi");
    assert_true(tick.mouse.x == 0 && tick.wheel.y == 0 && !*tick.text);
    assert_true(tick.actions[2][LT_UP].held && !tick.actions[0][LT_UP].held);
    assert_int_equal(lt_input_last_device(input, 2), LT_DEVICE_MOUSE);
    assert_int_equal(lt_input_last_device(input, 1), LT_DEVICE_PAD);

    assert_false(lt_input_assign(input, LT_DEVICE_PAD, 4, 0));
    assert_false(lt_input_assign(input, LT_DEVICE_PAD, 0, -1));
    assert_int_equal(lt_input_player(input, LT_DEVICE_PAD, 4), -1);
}

TEST(a_new_dead_zone_applies_to_a_stick_that_is_already_tilted)
{
    set(0, LT_PAD_LEFT_STICK_DOWN, -0.6f);
    assert_near(take(0, LT_UP).value, 127.5, 1);
    assert_true(lt_input_set_dead_zone(input, 0.7f));
    assert_int_equal(take(0, LT_UP).value, 0);
    assert_true(lt_input_set_dead_zone(input, 0));
    assert_int_equal(take(0, LT_UP).value, 153);
    assert_false(lt_input_set_dead_zone(input, NAN));
    assert_near(lt_input_dead_zone(input), 0, 0);
}

TEST(a_captured_press_reaches_no_action_even_once_it_is_bound)
{
    set(0, LT_KEY_ENTER, 1);
    take(0, LT_CONFIRM);
    lt_input_capture(input, true);
    set(0, LT_KEY_ENTER, 1); /* the key that opened the prompt, repeating */
    set(3, LT_PAD_START, 1);
    assert_int_equal(take(3, LT_PAUSE).presses, 0);
    assert_int_equal(lt_input_captured(input), LT_PAD_START);
    assert_int_equal(lt_input_captured(input), LT_NO_CONTROL);
    assert_true(lt_input_bind(input, 3, LT_UP, LT_PAD_START));
    assert_int_equal(take(3, LT_UP).presses, 0);
    set(3, LT_PAD_START, 0);
    set(3, LT_PAD_START, 1);
    assert_int_equal(take(3, LT_UP).presses, 1);
    assert_int_equal(lt_input_last_device(input, 3), LT_DEVICE_PAD);
    assert_int_equal(lt_input_last_device(input, 0), LT_DEVICE_KEYBOARD);
}

TEST(impossible_events_are_refused)
{
    assert_false(lt_input_push(input, &(lt_event){ .control = (lt_control)900 }));
    assert_false(lt_input_push(input, &(lt_event){ .control = LT_PAD_UP, .player = 4 }));
    assert_false(lt_input_push(input, &(lt_event){ .control = LT_KEY_A, .value = NAN }));
    assert_false(lt_input_push(input, &(lt_event){ .type = LT_EVENT_TEXT }));
    assert_null(lt_input_create(&(lt_input_desc){ .dead_zone = 1 }));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(one_press_reaches_exactly_one_tick_at_any_frame_rate, fresh_input),
        cmocka_unit_test_setup(presses_in_one_long_frame_reach_their_own_ticks_in_that_frame,
                               fresh_input),
        cmocka_unit_test_setup(
            a_press_after_the_last_tick_of_a_frame_does_not_wait_for_the_next_frame, fresh_input),
        cmocka_unit_test_setup(mouse_moves_are_shared_among_the_ticks_and_add_up, fresh_input),
        cmocka_unit_test_setup(every_edge_inside_one_tick_arrives, fresh_input),
        cmocka_unit_test_setup(repeats_and_a_second_key_make_one_press_held_until_both_are_up,
                               fresh_input),
        cmocka_unit_test_setup(losing_the_focus_or_a_pad_releases_what_it_held, fresh_input),
        cmocka_unit_test_setup(a_stick_has_a_round_dead_zone_and_does_not_chatter, fresh_input),
        cmocka_unit_test_setup(a_backlog_longer_than_the_queue_loses_nothing, fresh_input),
        cmocka_unit_test_setup(an_event_with_no_time_goes_to_the_next_tick, fresh_input),
        cmocka_unit_test_setup(long_text_is_spread_over_ticks_in_whole_characters, fresh_input),
        cmocka_unit_test_setup(whole_notches_of_the_wheel_are_presses, fresh_input),
        cmocka_unit_test_setup(a_captured_press_reaches_no_action_even_once_it_is_bound,
                               fresh_input),
        cmocka_unit_test_setup(a_fine_wheel_presses_at_each_notch_wherever_it_rests, fresh_input),
        cmocka_unit_test_setup(a_pause_leaves_the_next_tick_only_what_has_changed, fresh_input),
        cmocka_unit_test_setup(an_action_that_asks_for_repeats_gets_them_while_its_key_is_down,
                               fresh_input),
        cmocka_unit_test_setup(a_pad_or_the_keyboard_drives_the_player_that_it_is_given_to,
                               fresh_input),
        cmocka_unit_test_setup(a_new_dead_zone_applies_to_a_stick_that_is_already_tilted,
                               fresh_input),
        cmocka_unit_test_setup(impossible_events_are_refused, fresh_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
