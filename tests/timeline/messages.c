/* Messages across a rewind, and pausing. */
#include "timeline/listener.h"

#include <latido/loop.h>

enum {
    ASK,
    NOISE,
    ANSWER = 7
};

typedef struct world {
    int64_t answers, answered_at, pads;
} world;

static void update(void *state, lt_tick *tick)
{
    world *w = state;
    if (lt_pressed(tick, 0, LT_CONFIRM))
        lt_emit(tick, (lt_cue){ .id = ASK });
    if (lt_pressed(tick, 0, LT_BACK))
        lt_emit(tick, (lt_cue){ .id = NOISE });
    size_t count = 0;
    for (const lt_message *m = lt_tick_messages(tick, &count); count > 0; count--, m++) {
        w->pads += m->id == LT_MESSAGE_PAD_ADDED;
        if (m->id == ANSWER && m->size == 4 && memcmp(m->data, "yes", 4) == 0) {
            w->answers++;
            w->answered_at = lt_tick_number(tick);
        }
    }
}

static lt_timeline *timeline;
static bool answers_at_once;

static void answer(void)
{
    char bytes[] = "yes";
    assert_true(lt_sim_send(lt_timeline_sim(timeline), &(lt_message){ ANSWER, 0, bytes, 4, 0 }));
}

static void hear(void *user, lt_cue_fate fate, const lt_cue *cue, uint64_t number)
{
    (void)user, (void)number;
    if (answers_at_once && fate == LT_CUE_HEARD && cue->id == ASK)
        answer();
    assert_false(lt_timeline_step(timeline, NULL));
    assert_contains(lt_error(), "own hook");
}

static const world *begin(bool at_once)
{
    answers_at_once = at_once;
    timeline = lt_timeline_create(&(lt_timeline_desc){
        .sim = { .state_size = sizeof(world), .update = update, .rewind_bytes = 1 << 20 },
        .cue = hear });
    assert_non_null(timeline);
    return lt_sim_state(lt_timeline_sim(timeline));
}

static void run_to(int64_t ticks)
{
    step_times(timeline, (int)(ticks - lt_timeline_describe(timeline).ticks), NULL);
}

static void press_at(int64_t tick, int action)
{
    lt_tick_input input = { 0 };
    input.actions[0][action].presses = 1;
    run_to(tick);
    step_times(timeline, 1, &input);
}

static void seek(int64_t ticks)
{
    assert_true(lt_timeline_seek(timeline, ticks));
}

TEST(after_a_rewind_between_a_cue_and_its_answer_the_answer_comes_at_its_tick_each_time)
{
    const world *w = begin(false);
    press_at(10, LT_CONFIRM);
    press_at(13, LT_BACK);
    run_to(15);
    answer();
    run_to(40);
    for (int64_t target = 15; target > 10; target--) {
        seek(target);
        assert_int_equal(w->answers, 0);
        run_to(40);
        assert_true(w->answers == 1 && w->answered_at == 15);
    }
    lt_timeline_destroy(timeline);
}

TEST(an_answer_from_the_hook_comes_again_unless_its_cue_was_undone)
{
    const world *w = begin(true);
    press_at(3, LT_BACK);
    press_at(10, LT_CONFIRM);
    run_to(20);
    seek(11);
    run_to(20);
    assert_true(w->answers == 1 && w->answered_at == 11);
    seek(10);
    run_to(20);
    assert_int_equal(w->answers, 0);
    press_at(20, LT_CONFIRM);
    seek(19); /* while the answer still waits for its tick */
    run_to(30);
    assert_int_equal(w->answers, 0);
    lt_timeline_destroy(timeline);
}

TEST(a_question_that_is_asked_again_gets_one_answer)
{
    for (int noisy = 0; noisy < 2; noisy++) {
        const world *w = begin(false);
        if (noisy)
            press_at(2, LT_BACK);
        press_at(10, LT_CONFIRM);
        run_to(15);
        answer();
        run_to(20);
        seek(5);
        press_at(7, LT_CONFIRM);
        run_to(12);
        answer();
        run_to(40);
        assert_true(w->answers == 1 && w->answered_at == 12);
        lt_timeline_destroy(timeline);
    }
}

TEST(a_message_that_waits_for_tick_5_does_not_arrive_at_tick_0)
{
    const world *w = begin(false);
    run_to(5);
    answer();
    seek(0);
    run_to(10);
    assert_true(w->answers == 1 && w->answered_at == 5);
    lt_timeline_destroy(timeline);
}

TEST(a_devices_message_goes_with_its_input_but_one_that_still_waits_comes_at_once)
{
    const world *w = begin(false);
    const lt_message added = { .id = LT_MESSAGE_PAD_ADDED };
    run_to(5);
    lt_sim_send(lt_timeline_sim(timeline), &added);
    run_to(10);
    lt_sim_send(lt_timeline_sim(timeline), &added);
    seek(2);
    run_to(3);
    assert_int_equal(w->pads, 1);
    run_to(20);
    assert_int_equal(w->pads, 1);
    lt_timeline_destroy(timeline);
}

TEST(a_games_own_quick_load_brings_back_no_old_message_and_loses_none_that_waits)
{
    static uint8_t snapshot[1 << 14];
    const world *w = begin(true);
    lt_sim *sim = lt_timeline_sim(timeline);
    run_to(2);
    assert_true(lt_sim_snapshot(sim, snapshot, sizeof snapshot));
    run_to(5);
    answer();
    run_to(10);
    assert_true(lt_sim_restore(sim, snapshot, sizeof snapshot));
    run_to(10);
    assert_int_equal(w->answers, 0);
    press_at(10, LT_CONFIRM);
    assert_true(lt_sim_seek(sim, 3));
    run_to(20);
    assert_true(w->answers == 1 && w->answered_at == 3);
    lt_timeline_destroy(timeline);
}

TEST(a_rollback_keeps_each_own_message_at_its_tick)
{
    timeline = lt_timeline_create(&(lt_timeline_desc){
        .sim = { .state_size = sizeof(world), .update = update }, .late_players = 2 });
    const world *w = lt_sim_state(lt_timeline_sim(timeline));
    run_to(1);
    answer();
    run_to(5);
    answer();
    assert_true(lt_timeline_give(timeline, 0, 1, &(lt_player_input){ .text = "x" }, NULL, 0));
    assert_true(lt_timeline_settle(timeline) && lt_timeline_describe(timeline).rollbacks == 1);
    assert_true(w->answers == 1 && w->answered_at == 1);
    run_to(6);
    assert_true(w->answers == 2 && w->answered_at == 5);
    lt_timeline_destroy(timeline);
}

TEST(each_reason_to_pause_is_cleared_only_by_its_owner)
{
    begin(false);
    lt_timeline_pause(timeline, LT_PAUSE_DEBUG, true);
    lt_timeline_pause(timeline, LT_PAUSE_GAME, true);
    lt_timeline_pause(timeline, LT_PAUSE_GAME | LT_PAUSE_HIDDEN, false);
    assert_int_equal(lt_timeline_describe(timeline).pauses, LT_PAUSE_DEBUG);
    lt_timeline_destroy(timeline);

    lt_loop *loop = lt_loop_create(&(lt_loop_desc){ 0 });
    lt_loop_set_held(loop, true);
    lt_loop_set_paused(loop, false);
    lt_loop_step(loop);
    assert_true(lt_loop_paused(loop));
    lt_loop_set_held(loop, false);
    assert_false(lt_loop_paused(loop));
    lt_loop_destroy(loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_a_rewind_between_a_cue_and_its_answer_the_answer_comes_at_its_tick_each_time),
        cmocka_unit_test(an_answer_from_the_hook_comes_again_unless_its_cue_was_undone),
        cmocka_unit_test(a_question_that_is_asked_again_gets_one_answer),
        cmocka_unit_test(a_message_that_waits_for_tick_5_does_not_arrive_at_tick_0),
        cmocka_unit_test(
            a_devices_message_goes_with_its_input_but_one_that_still_waits_comes_at_once),
        cmocka_unit_test(a_rollback_keeps_each_own_message_at_its_tick),
        cmocka_unit_test(each_reason_to_pause_is_cleared_only_by_its_owner),
        cmocka_unit_test(
            a_games_own_quick_load_brings_back_no_old_message_and_loses_none_that_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
