/* Playing old input under new rules: from a file, in a loop, and after an edit. */
#include "timeline/listener.h"

#define PATH "editing.ltr"

typedef struct walker {
    int64_t x, gifts;
} walker;

typedef struct wider {
    int64_t added, x, gifts;
} wider;

static const int64_t one = 1, three = 3;

static int64_t stride(lt_tick *tick)
{
    lt_emit(tick, (lt_cue){ 0 });
    return lt_held(tick, 0, LT_RIGHT) ? *(const int64_t *)lt_tick_level(tick) : 0;
}

static void walk(void *state, lt_tick *tick)
{
    walker *w = state;
    w->x += stride(tick);
    w->gifts += lt_tick_message(tick, 1) != NULL;
}

static void run(void *state, lt_tick *tick)
{
    wider *w = state;
    w->x += 10 * stride(tick);
    w->gifts += lt_tick_message(tick, 1) != NULL;
}

static void carry(const void *old_state, void *new_state, void *user)
{
    const walker *old = old_state;
    *(wider *)new_state = (wider){ 0, old->x, old->gifts };
    ++*(int *)user;
}

static const lt_sim_desc walking = { .name = "Walk",
                                     .state_size = sizeof(walker),
                                     .update = walk,
                                     .level = &one,
                                     .level_hash = 1,
                                     .rewind_bytes = 1 << 20 };
static const lt_sim_desc running = { .name = "Walk",
                                     .state_size = sizeof(wider),
                                     .update = run,
                                     .level = &one,
                                     .level_hash = 2,
                                     .rewind_bytes = 1 << 20 };
static const lt_tick_input right = { .actions = { { [LT_RIGHT] = { 255, 1, 0, 0 } } } };
static listener ear;

static const walker *walker_of(const lt_timeline *timeline)
{
    return lt_sim_state(lt_timeline_sim(timeline));
}

static const wider *wider_of(const lt_timeline *timeline)
{
    return lt_sim_state(lt_timeline_sim(timeline));
}

/* 50 ticks at rest, a message, 100 to the right, and 50 at rest. */
static void play(lt_timeline *timeline)
{
    step_times(timeline, 50, NULL);
    lt_sim_send(lt_timeline_sim(timeline), &(lt_message){ .id = 1 });
    step_times(timeline, 100, &right);
    step_times(timeline, 50, NULL);
}

static lt_replay *record(void)
{
    lt_timeline_desc desc = { .sim = walking };
    desc.sim.record_path = PATH;
    desc.sim.seed = 9;
    lt_timeline *timeline = create_heard(desc, &ear);
    play(timeline);
    lt_timeline_destroy(timeline);
    return lt_replay_open(PATH);
}

TEST(old_input_plays_under_new_rules_and_its_new_recording_replays)
{
    lt_replay *old = record();
    lt_timeline_desc desc = { .sim = running, .input_from = old };
    desc.sim.record_path = "renewed.ltr";
    lt_timeline *timeline = create_heard(desc, &ear);
    assert_true(lt_timeline_seek(timeline, 140) && wider_of(timeline)->x == 900);
    assert_true(lt_timeline_seek(timeline, 20) && ear.counts[LT_CUE_HEARD] == 0);
    step_times(timeline, 180, &right);
    assert_true(lt_timeline_describe(timeline).over && !lt_timeline_step(timeline, NULL));
    assert_true(wider_of(timeline)->x == 1000 && wider_of(timeline)->gifts == 1);
    lt_timeline_destroy(timeline);
    lt_replay_close(old);

    lt_replay *renewed = lt_replay_open("renewed.ltr");
    assert_int_equal(lt_replay_describe(renewed)->seed, 9);
    desc = (lt_timeline_desc){ .sim = running };
    desc.sim.replay = renewed;
    timeline = create_heard(desc, &ear);
    step_times(timeline, 200, NULL);
    assert_true(wider_of(timeline)->x == 1000 && lt_timeline_describe(timeline).over);
    lt_timeline_destroy(timeline);
    lt_replay_close(renewed);
}

TEST(either_kind_of_playback_hands_over_to_the_player_who_can_still_rewind)
{
    lt_replay *replay = record();
    for (int checked = 0; checked < 2; checked++) {
        lt_timeline_desc desc = { .sim = walking };
        *(checked ? &desc.sim.replay : &desc.input_from) = replay;
        lt_timeline *timeline = create_heard(desc, &ear);
        assert_true(lt_timeline_seek(timeline, 130) && lt_timeline_take_over(timeline));
        assert_false(lt_timeline_describe(timeline).plays_back);
        step_times(timeline, 100, NULL);
        step_times(timeline, 5, &right);
        assert_int_equal(walker_of(timeline)->x, 85);
        assert_true(lt_timeline_seek(timeline, 70) && walker_of(timeline)->x == 20);
        assert_true(lt_timeline_seek(timeline, 235) && walker_of(timeline)->x == 85);
        lt_timeline_destroy(timeline);
    }
    lt_replay_close(replay);
}

static void note_place(void *user)
{
    int64_t **next = user;
    *(*next)++ = walker_of(ear.timeline)->x;
}

static lt_timeline *loop_from_40_to_70(void)
{
    lt_timeline *timeline =
        create_heard((lt_timeline_desc){ .sim = walking, .editable = true }, &ear);
    play(timeline);
    assert_false(lt_timeline_mark_end(timeline));
    assert_true(lt_timeline_seek(timeline, 40) && lt_timeline_mark_start(timeline));
    assert_true(lt_timeline_seek(timeline, 70) && lt_timeline_mark_end(timeline));
    return timeline;
}

TEST(a_loop_repeats_its_input_under_a_changed_level_and_shows_what_is_to_come)
{
    lt_timeline *timeline = loop_from_40_to_70();
    step_times(timeline, 3 * 30, NULL);
    assert_true(walker_of(timeline)->x == 20 && walker_of(timeline)->gifts == 1);
    step_times(timeline, 15, NULL);
    assert_true(lt_timeline_set_level(timeline, &three, 3));
    assert_true(walker_of(timeline)->x == 15 && lt_timeline_describe(timeline).ticks == 55);

    int64_t places[3] = { 0 }, *next = places;
    int heard = ear.counts[LT_CUE_HEARD];
    uint64_t hash = lt_sim_hash(lt_timeline_sim(timeline));
    assert_true(lt_timeline_preview(timeline, 3, note_place, &next));
    assert_true(places[0] == 30 && places[1] == 45 && places[2] == 60);
    assert_true(hash == lt_sim_hash(lt_timeline_sim(timeline)) &&
                heard == ear.counts[LT_CUE_HEARD]);

    assert_true(lt_timeline_seek(timeline, 52) && walker_of(timeline)->x == 6);
    assert_false(lt_timeline_seek(timeline, 39));
    assert_true(lt_timeline_take_over(timeline));
    step_times(timeline, 100, NULL);
    assert_true(walker_of(timeline)->x == 6 && lt_timeline_describe(timeline).loop_start == -1);
    lt_timeline_destroy(timeline);
}

TEST(a_loop_outlives_a_change_of_layout_whether_carried_or_played_again)
{
    for (int carried = 0; carried < 2; carried++) {
        lt_timeline *timeline = loop_from_40_to_70();
        step_times(timeline, 12, NULL);
        int calls = 0;
        assert_true(carried ? lt_timeline_replace(timeline, &running, carry, &calls)
                            : lt_timeline_rerun(timeline, &running));
        assert_true(wider_of(timeline)->x == 20 && calls == 2 * carried);
        step_times(timeline, 18 + 30, NULL);
        assert_true(wider_of(timeline)->x == 200 && wider_of(timeline)->gifts == 1);
        lt_timeline_destroy(timeline);
    }
}

TEST(a_loop_whose_start_was_in_a_dropped_future_is_refused)
{
    lt_timeline *timeline = create_heard((lt_timeline_desc){ .sim = walking }, &ear);
    play(timeline);
    assert_true(lt_timeline_mark_start(timeline) && lt_timeline_seek(timeline, 10));
    step_times(timeline, 250, NULL);
    assert_false(lt_timeline_mark_end(timeline));
    assert_contains(lt_error(), "mark it again");
    lt_timeline_destroy(timeline);
}

TEST(new_rules_take_the_state_as_it_is_and_end_the_recording_and_the_history)
{
    lt_timeline_desc desc = { .sim = walking, .editable = true };
    desc.sim.record_path = PATH;
    lt_timeline *timeline = create_heard(desc, &ear);
    play(timeline);
    const walker *w = walker_of(timeline);
    lt_sim_desc faster = walking;
    faster.level = &three;
    assert_false(lt_timeline_replace(timeline, &running, NULL, NULL));
    assert_true(lt_timeline_replace(timeline, &faster, NULL, NULL));
    step_times(timeline, 100, &right);
    assert_int_equal(lt_timeline_describe(timeline).earliest, 200);
    assert_true(lt_timeline_seek(timeline, 201) && w->x == 103 && lt_timeline_seek(timeline, 300));
    assert_true(w == walker_of(timeline) && w->x == 400);
    assert_true(lt_timeline_seek(timeline, 250) && w->x == 250);

    lt_replay *replay = lt_replay_open(PATH);
    assert_true(lt_replay_describe(replay)->closed && lt_replay_describe(replay)->ticks == 200);
    lt_replay_close(replay);

    for (int again = 0; again < 2; again++)
        assert_true(lt_timeline_rerun(timeline, &running) && wider_of(timeline)->x == 1500);
    lt_timeline_destroy(timeline);
}

static jmp_buf crashed;

static void crash(void *state, lt_tick *tick)
{
    walk(state, tick);
    lt_random_bits(lt_tick_random(tick));
    longjmp(crashed, 1);
}

TEST(after_a_crash_the_run_waits_at_the_last_good_tick_and_loses_no_message)
{
    lt_timeline *timeline =
        create_heard((lt_timeline_desc){ .sim = walking, .editable = true }, &ear);
    play(timeline);
    uint64_t hash = lt_sim_hash(lt_timeline_sim(timeline));
    lt_sim_desc broken = walking;
    broken.update = crash;
    assert_true(lt_timeline_replace(timeline, &broken, NULL, NULL));
    lt_sim_send(lt_timeline_sim(timeline), &(lt_message){ .id = 1 });
    if (setjmp(crashed) == 0)
        lt_timeline_step(timeline, &right);
    lt_timeline_recover(timeline);
    assert_int_equal(lt_sim_hash(lt_timeline_sim(timeline)), hash);
    assert_true(lt_timeline_replace(timeline, &walking, NULL, NULL));
    step_times(timeline, 1, NULL);
    assert_true(walker_of(timeline)->x == 100 && walker_of(timeline)->gifts == 2);
    lt_timeline_destroy(timeline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_input_plays_under_new_rules_and_its_new_recording_replays),
        cmocka_unit_test(either_kind_of_playback_hands_over_to_the_player_who_can_still_rewind),
        cmocka_unit_test(a_loop_repeats_its_input_under_a_changed_level_and_shows_what_is_to_come),
        cmocka_unit_test(a_loop_outlives_a_change_of_layout_whether_carried_or_played_again),
        cmocka_unit_test(a_loop_whose_start_was_in_a_dropped_future_is_refused),
        cmocka_unit_test(new_rules_take_the_state_as_it_is_and_end_the_recording_and_the_history),
        cmocka_unit_test(after_a_crash_the_run_waits_at_the_last_good_tick_and_loses_no_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
