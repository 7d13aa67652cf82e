/* What the rules see of a tick, and how scenes change. */
#include "sim/playing.h"

typedef struct notes {
    char calls[32];
    int32_t count, x;
} notes;

static void (*script)(notes *n, lt_tick *tick);

static void run_script(void *state, lt_tick *tick)
{
    if (script)
        script(state, tick);
}

static void note(void *state, char call)
{
    notes *n = state;
    n->calls[n->count++ % 31] = call;
}

static void enter_a(void *state, lt_tick *tick)
{
    (void)tick;
    note(state, 'A');
}

static void enter_b(void *state, lt_tick *tick)
{
    (void)tick;
    note(state, 'B');
}

static void update_a(void *state, lt_tick *tick)
{
    (void)tick;
    note(state, 'a');
}

static void update_b(void *state, lt_tick *tick)
{
    (void)tick;
    note(state, 'b');
}

static void enter_again(void *state, lt_tick *tick)
{
    (void)state;
    lt_scene_switch(tick, 2);
}

static lt_sim *create_scripted(void)
{
    static const lt_scene scenes[] = { { .enter = enter_a, .update = update_a },
                                       { .enter = enter_b, .update = update_b },
                                       { .enter = enter_again } };
    return create((lt_sim_desc){ .state_size = sizeof(notes),
                                 .update = run_script,
                                 .scenes = scenes,
                                 .scene_count = 3,
                                 .max_cues = 2,
                                 .rewind_bytes = 1 << 20 });
}

static void step(lt_sim *sim, void (*what)(notes *, lt_tick *), lt_action_state up_of_player_2)
{
    lt_tick_input input = { 0 };
    input.actions[2][LT_UP] = input.actions[2][LT_RIGHT] = up_of_player_2;
    script = what;
    assert_true(lt_sim_step(sim, &input));
}

static const lt_action_state rest, tap = { 0, 0, 1, 1 };

static void sees_a_tap(notes *n, lt_tick *tick)
{
    assert_true(lt_held(tick, 2, LT_UP) && lt_held(tick, LT_ANY_PLAYER, LT_UP) &&
                !lt_held(tick, 0, LT_UP));
    assert_near(lt_axis(tick, 2, LT_UP, LT_DOWN), -1, 0);
    assert_near(lt_stick(tick, 2).x, sqrt(0.5), 1e-6);
    assert_int_equal(lt_pressed(tick, 9, LT_UP) + lt_released(tick, 2, 99), 0);
    assert_near(lt_dt(tick), 1.0 / 60, 1e-9);
    n->x++;
}

TEST(a_tap_inside_one_tick_counts_as_held_for_that_tick)
{
    lt_sim *sim = create_scripted();
    step(sim, sees_a_tap, tap);
    assert_int_equal(((const notes *)lt_sim_state(sim))->x, 1);
    lt_sim_destroy(sim);
}

static void count_buffered(notes *n, lt_tick *tick)
{
    n->x += lt_pressed_within(tick, 2, LT_UP, 5);
}

static void consume(notes *n, lt_tick *tick)
{
    count_buffered(n, tick);
    lt_consume_press(tick, LT_ANY_PLAYER, LT_UP);
}

TEST(a_press_is_remembered_for_the_ticks_asked_for_or_until_consumed)
{
    for (int consumes = 0; consumes < 2; consumes++) {
        lt_sim *sim = create_scripted();
        for (int i = 0; i < 12; i++)
            step(sim, consumes ? consume : count_buffered, i == 2 ? tap : rest);
        assert_int_equal(((const notes *)lt_sim_state(sim))->x, consumes ? 1 : 5);
        lt_sim_destroy(sim);
    }
}

static void push_b(notes *n, lt_tick *tick)
{
    n->x += 100;
    lt_scene_push(tick, 1);
}

static void pop(notes *n, lt_tick *tick)
{
    n->x = lt_scene_pop(tick);
}

static void move(notes *n, lt_tick *tick)
{
    (void)tick;
    n->x++;
}

TEST(scenes_change_at_the_end_of_the_tick_and_are_part_of_the_snapshot)
{
    lt_sim *sim = create_scripted();
    step(sim, push_b, rest);
    step(sim, NULL, rest);
    assert_true(lt_sim_scene(sim, 0) == 1 && lt_sim_scene(sim, 1) == 0 &&
                lt_sim_scene(sim, 2) == -1);
    step(sim, pop, rest);
    step(sim, NULL, rest);
    assert_string_equal(((const notes *)lt_sim_state(sim))->calls, "AaBbba");
    script = push_b;
    assert_true(lt_sim_seek(sim, 1));
    assert_int_equal(lt_sim_scene(sim, 0), 1);
    lt_sim_destroy(sim);
}

TEST(a_change_of_scene_leaves_nothing_to_interpolate_from)
{
    lt_sim *sim = create_scripted();
    const notes *before = lt_sim_state_before(sim), *now = lt_sim_state(sim);
    step(sim, move, rest);
    assert_true(before->x == 0 && now->x == 1);
    step(sim, push_b, rest);
    assert_true(before->x == 101 && now->x == 101);
    lt_sim_destroy(sim);
}

static void overdo(notes *n, lt_tick *tick)
{
    assert_false(lt_scene_pop(tick));
    assert_false(lt_scene_push(tick, 3));
    while (lt_scene_push(tick, 1))
        n->x++;
    assert_true(lt_emit(tick, (lt_cue){ .id = 1 }) && lt_emit(tick, (lt_cue){ .id = 2 }));
    assert_false(lt_emit(tick, (lt_cue){ .id = 3 }));
}

TEST(full_stacks_full_cue_lists_and_endless_enters_are_reported)
{
    lt_sim *sim = create_scripted();
    const log_probe *log = watch_log();
    step(sim, overdo, rest);
    assert_int_equal(((const notes *)lt_sim_state(sim))->x, LT_MAX_SCENE_DEPTH - 1);
    assert_int_equal(log->count, 4);
    assert_contains(log->last, "max_cues");
    assert_int_equal(count_cues(sim), 2);
    lt_sim_destroy(sim);

    const lt_scene loops[] = { { .enter = enter_again }, { 0 }, { .enter = enter_again } };
    lt_sim_destroy(create((lt_sim_desc){ .scenes = loops, .scene_count = 3 }));
    assert_contains(log->last, "keep changing");
}

static void read_messages(notes *n, lt_tick *tick)
{
    const lt_message *message = lt_tick_message(tick, 5);
    n->x = message ? message->value : 0;
    if (message) {
        assert_string_equal(message->data, "slot");
        assert_int_equal((uintptr_t)message->data % sizeof(double), 0);
    }
}

TEST(a_message_is_copied_and_reaches_one_tick)
{
    lt_sim *sim = create_scripted();
    char data[] = "slot";
    assert_true(lt_sim_send(sim, &(lt_message){ 4, 0, "odd", 3, 0 }));
    assert_true(lt_sim_send(sim, &(lt_message){ 5, 42, data, sizeof data, 0 }));
    data[0] = 'X';
    assert_false(lt_sim_send(sim, &(lt_message){ 6, 0, data, LT_MAX_MESSAGE_BYTES, 0 }));
    const notes *n = lt_sim_state(sim);
    step(sim, read_messages, rest);
    assert_int_equal(n->x, 42);
    step(sim, read_messages, rest);
    assert_int_equal(n->x, 0);
    int sent = 0;
    while (lt_sim_send(sim, &(lt_message){ 0 }))
        sent++;
    assert_int_equal(sent, LT_MAX_MESSAGES);
    lt_sim_destroy(sim);
}

TEST(a_wrong_description_is_refused)
{
    assert_null(lt_sim_create(&(lt_sim_desc){ 0 }));
    assert_contains(lt_error(), "no rules");
    const double rates[] = { -1, NAN, INFINITY, 1e12 };
    for (int i = 0; i < 4; i++) {
        assert_null(lt_sim_create(&(lt_sim_desc){ .update = run_script, .ups = rates[i] }));
        assert_contains(lt_error(), "ups");
    }
    assert_null(lt_sim_create(&(lt_sim_desc){ .update = run_script, .state_size = SIZE_MAX }));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tap_inside_one_tick_counts_as_held_for_that_tick),
        cmocka_unit_test(a_press_is_remembered_for_the_ticks_asked_for_or_until_consumed),
        cmocka_unit_test(scenes_change_at_the_end_of_the_tick_and_are_part_of_the_snapshot),
        cmocka_unit_test(a_change_of_scene_leaves_nothing_to_interpolate_from),
        cmocka_unit_test(full_stacks_full_cue_lists_and_endless_enters_are_reported),
        cmocka_unit_test(a_message_is_copied_and_reaches_one_tick),
        cmocka_unit_test(a_wrong_description_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
