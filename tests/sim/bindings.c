#include "support/test.h"

#include <latido/input.h>

enum {
    JUMP = LT_FIRST_ACTION,
    FIRE
};

static const lt_action actions[] = {
    { JUMP, "Jump: high", { LT_KEY_SPACE, LT_PAD_SOUTH }, 0 },
    { FIRE, "Fire", { LT_MOUSE_LEFT }, 0 },
    { LT_UP, NULL, { LT_KEY_I }, 1 },
};

static lt_input *create(void)
{
    lt_input *input = lt_input_create(&(lt_input_desc){ actions, 3, 0 });
    assert_non_null(input);
    return input;
}

static lt_control key(const lt_input *input, int player, int action, int index)
{
    return lt_input_binding(input, player, action, LT_DEVICE_KEYBOARD, index);
}

TEST(a_games_keys_replace_the_default_keys_and_leave_the_pad)
{
    lt_input *input = create();
    assert_int_equal(key(input, 0, LT_UP, 0), LT_NO_CONTROL);
    assert_int_equal(key(input, 1, LT_UP, 0), LT_KEY_I);
    assert_int_equal(key(input, 0, LT_DOWN, 1), LT_KEY_S);
    assert_int_equal(lt_input_binding(input, 0, LT_UP, LT_DEVICE_PAD, 0), LT_PAD_UP);
    assert_int_equal(lt_input_binding(input, 3, JUMP, LT_DEVICE_PAD, 0), LT_PAD_SOUTH);
    assert_int_equal(key(input, 3, JUMP, 0), LT_NO_CONTROL);
    assert_string_equal(lt_input_action_name(input, LT_UP), "Up");
    lt_input_destroy(input);
}

TEST(a_wrong_table_is_refused_with_its_cause)
{
    const struct {
        lt_action action;
        const char *cause;
    } cases[] = { { { 32, "A", { LT_KEY_A }, 0 }, "id" },
                  { { JUMP, NULL, { LT_KEY_A }, 0 }, "needs a name" },
                  { { JUMP, "Left", { LT_KEY_A }, 0 }, "both named" },
                  { { JUMP, "a\nb", { LT_KEY_A }, 0 }, "one line" },
                  { { JUMP, "A", { LT_KEY_A }, 4 }, "player" },
                  { { JUMP, "A", { (lt_control)777 }, 0 }, "777" } };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(lt_input_create(&(lt_input_desc){ &cases[i].action, 1, 0 }));
        assert_contains(lt_error(), cases[i].cause);
    }
}

TEST(unbinding_a_held_key_releases_its_action_and_a_full_list_is_reported)
{
    lt_input *input = create();
    lt_input_push(input, &(lt_event){ .control = LT_KEY_SPACE, .value = 1 });
    assert_true(lt_input_take(input, 0).actions[0][JUMP].held);
    lt_input_unbind_device(input, 0, JUMP, LT_DEVICE_KEYBOARD);
    assert_int_equal(lt_input_take(input, 0).actions[0][JUMP].releases, 1);
    for (int i = 0; i < LT_MAX_CONTROLS - 1; i++)
        assert_true(lt_input_bind(input, 0, JUMP, (lt_control)(LT_KEY_A + i)));
    assert_false(lt_input_bind(input, 0, JUMP, LT_KEY_Z));
    lt_input_reset_bindings(input);
    assert_int_equal(key(input, 0, JUMP, 0), LT_KEY_SPACE);
    lt_input_destroy(input);
}

static void assert_are_the_changed_bindings(const char *text)
{
    lt_input *input = create();
    assert_true(lt_input_import_bindings(input, text));
    assert_int_equal(key(input, 0, JUMP, 0), LT_KEY_J);
    assert_int_equal(key(input, 0, JUMP, 1), LT_NO_CONTROL);
    assert_int_equal(key(input, 0, FIRE, 0), LT_NO_CONTROL);
    assert_int_equal(lt_input_binding(input, 2, LT_BACK, LT_DEVICE_PAD, 1), LT_PAD_LEFT_TRIGGER);
    assert_int_equal(key(input, 0, LT_LEFT, 0), LT_KEY_LEFT);
    lt_input_destroy(input);
}

TEST(changes_survive_as_text_and_format_1_still_opens)
{
    lt_input *input = create();
    lt_input_unbind_device(input, 0, JUMP, LT_DEVICE_KEYBOARD);
    lt_input_unbind_device(input, 0, FIRE, LT_DEVICE_MOUSE);
    lt_input_bind(input, 0, JUMP, LT_KEY_J);
    lt_input_bind(input, 2, LT_BACK, LT_PAD_LEFT_TRIGGER);
    char *text = lt_input_export_bindings(input);
    assert_are_the_changed_bindings(text);
    lt_free(text);
    lt_input_destroy(input);

    text = lt_file_read(FIXTURES "/bindings-1.txt", 4096, NULL);
    assert_are_the_changed_bindings(text);
    lt_free(text);
}

TEST(text_saved_on_windows_or_by_another_version_of_the_game_reads_the_same)
{
    assert_are_the_changed_bindings("\xEF\xBB\xBFlatido bindings 1\r\n\r\n0 544 13:Jump: high\r\n"
                                    "0 4:An action that is gone\r\n0:Fire\r\n \r\n2 545 584:Back");
}

TEST(blanks_and_capitals_that_an_editor_leaves_lose_no_binding)
{
    assert_are_the_changed_bindings("\n latido bindings 1 \n\t0 544 13 : Jump: high \n"
                                    "0:FIRE\t\n2\xC2\xA0"
                                    "545 584:back\xC2\xA0\n0 4:Fir\n0 4:Fire 2\n");
}

TEST(bad_text_names_the_line_and_changes_nothing)
{
    lt_input *input = create();
    assert_false(
        lt_input_import_bindings(input, "latido bindings 1\n0 13:Jump: high\n0 9999:Fire\n"));
    assert_contains(lt_error(), "line 3: there is no control 9999");
    assert_false(lt_input_import_bindings(input, "latido bindings 2\n"));
    assert_contains(lt_error(), "format 2");
    assert_false(lt_input_import_bindings(input, "latido bindings 1\n0 13"));
    assert_false(lt_input_import_bindings(input, ""));
    assert_int_equal(key(input, 0, JUMP, 0), LT_KEY_SPACE);
    lt_input_destroy(input);
}

TEST(unbinding_one_control_keeps_the_others_in_order)
{
    lt_input *input = lt_input_create(NULL);
    lt_input_push(input, &(lt_event){ .control = LT_KEY_SPACE, .value = 1 });
    assert_true(lt_input_take(input, 0).actions[0][LT_CONFIRM].held);
    lt_input_unbind(input, 0, LT_CONFIRM, LT_KEY_SPACE);
    lt_input_unbind(input, 0, LT_CONFIRM, LT_KEY_Z);
    lt_input_unbind(input, LT_MAX_PLAYERS, LT_CONFIRM, LT_KEY_ENTER);
    lt_input_unbind(input, 1, LT_CONFIRM, LT_PAD_SOUTH);
    assert_int_equal(lt_input_take(input, 0).actions[0][LT_CONFIRM].releases, 1);
    assert_int_equal(key(input, 0, LT_CONFIRM, 0), LT_KEY_ENTER);
    assert_int_equal(key(input, 0, LT_CONFIRM, 1), LT_KEY_KEYPAD_ENTER);
    assert_int_equal(key(input, 0, LT_CONFIRM, 2), LT_NO_CONTROL);
    assert_int_equal(lt_input_binding(input, 0, LT_CONFIRM, LT_DEVICE_PAD, 0), LT_PAD_SOUTH);
    assert_int_equal(lt_input_binding(input, 1, LT_CONFIRM, LT_DEVICE_PAD, 0), LT_NO_CONTROL);
    lt_input_destroy(input);
}

TEST(a_new_table_keeps_the_players_changes_to_the_actions_that_it_leaves_alone)
{
    const lt_action before[] = { { 8, "Same", { LT_KEY_J }, 0 },
                                 { 9, "Moved", { LT_KEY_K }, 0 },
                                 { .id = 10, .name = "Gone" } };
    const lt_action after[] = { { 8, "Renamed", { LT_KEY_J }, 0 },
                                { 9, "Moved", { LT_KEY_L }, 0 } };
    lt_input *input = lt_input_create(&(lt_input_desc){ before, 3, 0 });
    for (int action = 8; action <= 10; action++)
        assert_true(lt_input_bind(input, 0, action, LT_KEY_Z));
    lt_input_push(input, &(lt_event){ .control = LT_KEY_L, .value = 1 });
    lt_input_take(input, 0);
    assert_false(lt_input_set_actions(input, &(lt_action){ .id = 11 }, 1));
    assert_int_equal(key(input, 0, 10, 0), LT_KEY_Z);
    assert_true(lt_input_set_actions(input, after, 2));
    assert_string_equal(lt_input_action_name(input, 8), "Renamed");
    assert_true(key(input, 0, 8, 1) == LT_KEY_Z && !key(input, 0, 9, 1) && !key(input, 0, 10, 0));
    assert_true(lt_input_take(input, 0).actions[0][9].held);
    lt_input_destroy(input);
}

TEST(a_control_tells_its_device)
{
    assert_int_equal(lt_control_device(LT_KEY_RIGHT_ALT), LT_DEVICE_KEYBOARD);
    assert_int_equal(lt_control_device(LT_MOUSE_LEFT), LT_DEVICE_MOUSE);
    assert_int_equal(lt_control_device(LT_WHEEL_DOWN), LT_DEVICE_MOUSE);
    assert_int_equal(lt_control_device(LT_PAD_SOUTH), LT_DEVICE_PAD);
    assert_int_equal(lt_control_device(LT_PAD_RIGHT_TRIGGER), LT_DEVICE_PAD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_games_keys_replace_the_default_keys_and_leave_the_pad),
        cmocka_unit_test(a_wrong_table_is_refused_with_its_cause),
        cmocka_unit_test(unbinding_a_held_key_releases_its_action_and_a_full_list_is_reported),
        cmocka_unit_test(changes_survive_as_text_and_format_1_still_opens),
        cmocka_unit_test(text_saved_on_windows_or_by_another_version_of_the_game_reads_the_same),
        cmocka_unit_test(blanks_and_capitals_that_an_editor_leaves_lose_no_binding),
        cmocka_unit_test(bad_text_names_the_line_and_changes_nothing),
        cmocka_unit_test(unbinding_one_control_keeps_the_others_in_order),
        cmocka_unit_test(a_new_table_keeps_the_players_changes_to_the_actions_that_it_leaves_alone),
        cmocka_unit_test(a_control_tells_its_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
