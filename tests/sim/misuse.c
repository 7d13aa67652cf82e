/* A newcomer's slips get a sentence, and never a crash or a spoilt file. */
#include "sim/playing.h"

#include <latido/timeline.h>

TEST(every_call_on_the_sim_that_setup_does_not_have_yet_says_so)
{
    char snapshot[8];
    size_t count = 1;
    assert_false(lt_sim_send(NULL, &(lt_message){ 0 }));
    assert_contains(lt_error(), "lt_sim_send was given no sim. During setup");
    assert_false(lt_sim_step(NULL, NULL) || lt_sim_restep(NULL, NULL) || lt_sim_seek(NULL, 0));
    assert_false(lt_sim_snapshot(NULL, snapshot, 8) || lt_sim_restore(NULL, snapshot, 8));
    assert_true(!lt_sim_state(NULL) && !lt_sim_state_before(NULL) && lt_sim_scene(NULL, 0) == -1);
    assert_true(!lt_sim_cues(NULL, &count) && count == 0 && lt_sim_view_seconds(NULL, 1) == 0);
    assert_false(lt_sim_ticks(NULL) || lt_sim_earliest(NULL) || lt_sim_latest(NULL));
    assert_false(lt_sim_hash(NULL) || lt_sim_snapshot_size(NULL));
    lt_sim_stop_recording(NULL);
    assert_contains(lt_error(), "lt_sim_stop_recording");
    assert_false(lt_timeline_step(NULL, NULL) || lt_timeline_seek(NULL, 0) ||
                 lt_timeline_sim(NULL));
    assert_contains(lt_error(), "during setup");
}

static lt_timeline *timeline;
static void *snapshot;

static void meddle(void *state, lt_tick *tick)
{
    (void)tick;
    lt_sim *sim = lt_timeline_sim(timeline);
    assert_false(lt_sim_step(sim, NULL));
    assert_contains(lt_error(), "lt_sim_step cannot be called from inside the rules. Emit a cue");
    assert_false(lt_sim_restep(sim, NULL) || lt_sim_seek(sim, 0));
    assert_false(lt_sim_restore(sim, snapshot, lt_sim_snapshot_size(sim)));
    assert_false(lt_timeline_step(timeline, NULL) || lt_timeline_seek(timeline, 0));
    assert_false(lt_timeline_set_level(timeline, NULL, 1));
    ++*(int64_t *)state;
}

TEST(the_rules_cannot_move_their_own_sim)
{
    timeline = lt_timeline_create(&(lt_timeline_desc){
        .sim = { .state_size = 8, .update = meddle, .rewind_bytes = 1 << 20 } });
    lt_sim *sim = lt_timeline_sim(timeline);
    snapshot = lt_alloc(1, lt_sim_snapshot_size(sim));
    assert_true(lt_sim_snapshot(sim, snapshot, lt_sim_snapshot_size(sim)));
    for (int i = 0; i < 5; i++)
        assert_true(lt_timeline_step(timeline, NULL));
    assert_true(lt_sim_seek(sim, 3) && *(const int64_t *)lt_sim_state(sim) == 3);
    lt_free(snapshot);
    lt_timeline_destroy(timeline);
}

TEST(a_second_recorder_is_refused_and_the_first_ones_file_is_whole)
{
    lt_sim_desc desc = digest_game();
    desc.record_path = "two.ltr";
    lt_sim *first = create(desc);
    play(first, 100, 1, NULL);
    desc.record_path = "./two.ltr";
    assert_null(lt_sim_create(&desc));
    assert_contains(lt_error(), "two.ltr: it is already being written");
    assert_null(lt_file_create("two.ltr"));
    play(first, 100, 2, NULL);
    lt_sim_destroy(first);
    ending end = replay_to_the_end(digest_game(), "two.ltr");
    assert_true(end.ok && end.ticks == 200);

    lt_sim_destroy(create(desc));
    end = replay_to_the_end(digest_game(), "two.ltr");
    assert_true(end.ok && end.ticks == 0);
}

TEST(a_replay_that_did_not_open_has_no_description)
{
    assert_null(lt_replay_describe(lt_replay_open("typo.ltr")));
    assert_contains(lt_error(), "there is no replay");
    assert_contains(lt_error(), "typo.ltr");
}

TEST(a_missing_event_is_refused)
{
    lt_input *input = lt_input_create(NULL);
    assert_false(lt_input_push(input, NULL));
    assert_contains(lt_error(), "lt_input_push needs an event");
    lt_input_destroy(input);
}

static void ask_without_a_count(void *state, lt_tick *tick)
{
    (void)state;
    assert_null(lt_tick_messages(tick, NULL));
    assert_contains(lt_error(), "lt_tick_messages needs somewhere to put the count");
}

TEST(a_list_is_not_given_without_its_count)
{
    lt_sim *sim = create((lt_sim_desc){ .update = ask_without_a_count });
    assert_null(lt_sim_cues(sim, NULL));
    assert_contains(lt_error(), "lt_sim_cues needs somewhere to put the count");
    assert_true(lt_sim_step(sim, NULL));
    lt_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_on_the_sim_that_setup_does_not_have_yet_says_so),
        cmocka_unit_test(the_rules_cannot_move_their_own_sim),
        cmocka_unit_test(a_second_recorder_is_refused_and_the_first_ones_file_is_whole),
        cmocka_unit_test(a_replay_that_did_not_open_has_no_description),
        cmocka_unit_test(a_missing_event_is_refused),
        cmocka_unit_test(a_list_is_not_given_without_its_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
