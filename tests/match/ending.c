/* Every way for a match to end, and what each leaves on disk. */
#include "base/probes.h"
#include "checks.h"

/* Plays a closed recording to its end, and returns how many ticks it has. */
static int64_t play_back(const machine *m, const char *path, int64_t ticks, uint64_t *hash)
{
    lt_replay *replay = lt_replay_open(path);
    assert_true(replay && lt_replay_describe(replay)->closed);
    lt_sim_desc desc = m->game.sim;
    desc.record_path = desc.user = NULL;
    desc.replay = replay;
    lt_sim *sim = lt_sim_create(&desc);
    int64_t length = lt_replay_describe(replay)->ticks;
    while (lt_sim_ticks(sim) < (ticks ? ticks : length))
        assert_true(lt_sim_step(sim, NULL));
    *hash = lt_sim_hash(sim);
    lt_sim_destroy(sim);
    lt_replay_close(replay);
    return length;
}

static rig *recorded_trio(void)
{
    static const char *const paths[] = { "ending-0.ltr", "ending-1.ltr", "ending-2.ltr" };
    rig *r = rig_of(3, link_of(150, 0.1));
    for (int i = 0; i < 3; i++) {
        r->machines[i].game.sim.record_path = paths[i];
        r->machines[i].habit = BUSY;
    }
    return r;
}

TEST(with_a_last_tick_all_stop_on_it_with_one_hash)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        rig *r = rig_of_chance(seed);
        rig_add(r, LT_MATCH_WATCH, link_of(200, 0.2));
        for (machine *m = r->machines; m < r->machines + r->count; m++)
            m->desc.ticks = 200;
        rig_run(r, 11);
        for (const machine *m = r->machines; m < r->machines + r->count; m++) {
            assert_ended(m, LT_MATCH_FINISHED, "the match is over");
            assert_true(ticks_of(m) == 200 && hash_of(m) == hash_of(r->machines));
        }
        rig_destroy(r);
    }
}

TEST(when_the_rules_quit_all_finish_on_that_tick)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        rig *r = rig_of_chance(seed);
        rig_add(r, LT_MATCH_WATCH, link_of(200, 0.2));
        rig_run(r, 6);
        r->machines[seed % 2].input.actions[0][QUIT] = (lt_action_state){ 0, 0, 1, 1 };
        rig_run(r, 5);
        for (const machine *m = r->machines; m < r->machines + r->count; m++) {
            assert_ended(m, LT_MATCH_FINISHED, "the match is over");
            assert_int_equal(hash_of(m), hash_of(r->machines));
        }
        rig_destroy(r);
    }
}

/* The guests have the host's input long before the host runs it. */
static rig *with_a_slow_host(int delay)
{
    rig *r = rig_of(2, link_of(10, 0));
    rig_add(r, LT_MATCH_WATCH, link_of(10, 0));
    fix_delays(r, 0);
    r->machines[0].desc.input_delay = delay;
    return r;
}

static void assert_all_end_as_the_host(rig *r)
{
    rig_run(r, 8);
    for (const machine *m = r->machines; m < r->machines + r->count; m++) {
        assert_int_equal(status_of(m).phase, LT_MATCH_ENDED);
        assert_int_equal(ticks_of(m), ticks_of(r->machines));
        assert_int_equal(hash_of(m), hash_of(r->machines));
    }
    rig_destroy(r);
}

TEST(nobody_goes_past_a_last_tick_that_only_the_host_knows)
{
    for (int delay = 10; delay <= LT_MAX_INPUT_DELAY; delay += 20) {
        rig *r = with_a_slow_host(delay);
        r->machines[0].desc.ticks = 300;
        assert_all_end_as_the_host(r);
    }
}

TEST(nobody_goes_past_the_cue_on_which_only_the_host_leaves)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        rig *r = seed < 2 ? with_a_slow_host(seed ? LT_MAX_INPUT_DELAY : 10) : rig_of_chance(seed);
        rig_run(r, 6);
        r->machines[0].leaves_on_cue = true;
        assert_all_end_as_the_host(r);
    }
}

TEST(the_hosts_longest_delay_stalls_no_guest_however_few_states_it_can_keep)
{
    for (int large = 0; large < 2; large++) {
        rig *r = rig_of(2, link_of(100, 0));
        r->machines[0].desc.fixed_delay = true;
        r->machines[0].desc.input_delay = LT_MAX_INPUT_DELAY;
        for (int i = 0; large && i < 2; i++)
            r->machines[i].game.sim.state_size = 4 << 20;
        rig_run(r, 6);
        int64_t stalls = status_of(&r->machines[1]).stalled_frames;
        rig_run(r, 2);
        assert_int_equal(status_of(&r->machines[1]).stalled_frames, stalls);
        assert_int_equal(status_of(r->machines).seats, 3);
        rig_destroy(r);
    }
}

TEST(a_guest_that_freezes_just_before_the_last_tick_does_not_hold_up_the_end)
{
    rig *r = rig_of(2, link_of(30, 0));
    r->machines[0].desc.ticks = 120;
    while (!r->machines[0].timeline || ticks_of(r->machines) < 110)
        rig_run(r, 0.01);
    machine_kill(&r->machines[1]);
    rig_run(r, 5);
    assert_ended(r->machines, LT_MATCH_FINISHED, "the match is over");
    assert_int_equal(ticks_of(r->machines), 120);
    rig_destroy(r);
}

TEST(when_the_host_leaves_every_recording_is_whole_and_the_same)
{
    rig *r = recorded_trio();
    rig_run(r, 6);
    lt_match_leave(r->machines[0].match);
    rig_run(r, 3);
    assert_ended(&r->machines[2], LT_MATCH_HOST_LEFT, "the host has ended the match");
    for (const machine *m = r->machines; m < r->machines + 3; m++) {
        uint64_t hash = 0;
        assert_true(play_back(m, m->game.sim.record_path, 0, &hash) > 240);
        assert_int_equal(hash, hash_of(r->machines));
    }
    rig_destroy(r);
}

TEST(a_host_that_is_destroyed_still_says_goodbye)
{
    rig *r = rig_of(2, link_of(80, 0));
    rig_run(r, 3);
    lt_match_destroy(r->machines[0].match);
    r->machines[0].match = NULL;
    machine_kill(r->machines);
    rig_run(r, 1);
    assert_ended(&r->machines[1], LT_MATCH_HOST_LEFT, "the host has ended the match");
    rig_destroy(r);
}

TEST(when_the_host_dies_the_recordings_are_whole_and_agree_as_far_as_they_go)
{
    rig *r = recorded_trio();
    machine *ahead = &r->machines[1], *behind = &r->machines[2];
    rig_run(r, 6);
    behind->end->down.cut = true;
    rig_run(r, 0.3);
    machine_kill(r->machines);
    r->net.ends[0].open = false;
    rig_run(r, 10);
    network_sever(&r->net, ahead->end->number);
    network_sever(&r->net, behind->end->number);
    rig_run(r, 5);
    assert_ended(ahead, LT_MATCH_LOST, "the connection to the host was lost");
    uint64_t hashes[2] = { 0 };
    int64_t fewer = play_back(behind, behind->game.sim.record_path, 0, &hashes[0]);
    assert_true(play_back(ahead, ahead->game.sim.record_path, fewer, &hashes[1]) > fewer + 10);
    assert_true(hashes[0] == hashes[1] && hashes[0] == hash_of(behind));
    rig_destroy(r);
}

TEST(survivors_agree_on_a_guest_whose_last_input_reached_only_one_of_them)
{
    rig *r = recorded_trio();
    machine *survivor = &r->machines[1], *dying = &r->machines[2];
    rig_run(r, 5);
    survivor->end->down.cut = true;
    rig_run(r, 0.3);
    machine_kill(dying);
    network_sever(&r->net, dying->end->number);
    rig_run(r, 0.2);
    survivor->end->down.cut = false;
    rig_run(r, 3);
    assert_int_equal(status_of(survivor).seats, 7 & ~status_of(dying).local_seats);
    finish_as_one(r);
    assert_int_equal(machine_miscount(survivor), 0);
    rig_destroy(r);
}

TEST(a_guest_that_gets_no_answer_has_the_transports_words_for_it)
{
    rig *r = rig_of(1, link_of(0, 0));
    r->net.ends[0].open = false;
    machine *guest = rig_add(r, LT_MATCH_JOIN, link_of(20, 0));
    rig_run(r, 1);
    assert_int_equal(status_of(guest).phase, LT_MATCH_CONNECTING);
    network_sever(&r->net, guest->end->number);
    rig_run(r, 0.1);
    assert_ended(guest, LT_MATCH_LOST, "no answer for ten seconds");
    rig_destroy(r);
}

TEST(a_variable_step_is_refused)
{
    rig *r = rig_of(2, link_of(20, 0));
    r->machines[1].input.seconds = 0.01f;
    rig_run(r, 2);
    assert_ended(&r->machines[1], LT_MATCH_FAILED, "a variable-step game");
    rig_destroy(r);
}

static bool play_briefly(void)
{
    rig *r = rig_of(2, link_of(0, 0));
    r->machines[0].desc.ticks = r->machines[1].desc.ticks = 20;
    r->machines[1].habit = BUSY;
    rig_run(r, 5);
    bool finished = true;
    for (const machine *m = r->machines; m < r->machines + 2; m++)
        finished &= m->match && status_of(m).end == LT_MATCH_FINISHED;
    assert_true(!finished || hash_of(&r->machines[0]) == hash_of(&r->machines[1]));
    rig_destroy(r);
    return finished;
}

TEST(running_out_of_memory_anywhere_leaks_nothing_and_desyncs_nobody)
{
    starve(play_briefly);
}

static bool explain(const void *context, const void *a, const void *b, char *text, size_t size)
{
    const world *first = a, *second = b;
    return snprintf(text, size, "%s (%d and %d)", (const char *)context, (int)first->score,
                    (int)second->score) > 0;
}

static int64_t score_in(const char *path)
{
    size_t size = 0;
    world *state = lt_file_read(path, 1 << 20, &size);
    assert_true(state && size >= sizeof *state);
    int64_t score = state->score;
    lt_free(state);
    remove(path);
    return score;
}

TEST(a_desync_is_noticed_within_a_second_and_names_its_tick_and_field)
{
    for (int64_t wrong = 300; wrong < 310; wrong += 3) {
        rig *r = rig_of(2, link_of(250, 0.05));
        machine *host = &r->machines[0], *guest = &r->machines[1];
        for (int i = 0; i < 2; i++) {
            r->machines[i].desc.desync_path = i ? "by-guest" : "by-host";
            r->machines[i].game.sim.state_size = 100000;
            r->machines[i].game.sim.explain = explain;
            r->machines[i].game.sim.explain_context = "score";
        }
        guest->wrong_tick = wrong;
        while (!guest->timeline || ticks_of(guest) <= wrong)
            rig_run(r, 0.01);
        rig_run(r, 1);
        assert_true(status_of(host).end == LT_MATCH_DESYNC &&
                    status_of(guest).end == LT_MATCH_DESYNC);
        rig_run(r, 4);
        char words[128];
        snprintf(words, sizeof words,
                 "desync at tick %d: the host and a guest differ in score (0 and 1)", (int)wrong);
        assert_ended(host, LT_MATCH_DESYNC, words);
        assert_ended(guest, LT_MATCH_DESYNC, words);
        assert_true(status_of(host).desync_tick == wrong && status_of(guest).desync_tick == wrong);
        assert_true(score_in("by-host-host.state") == 0 && score_in("by-host-guest.state") == 1);
        assert_true(score_in("by-guest-host.state") == 0 && score_in("by-guest-guest.state") == 1);
        uint64_t hashes[2] = { 0 };
        assert_true(play_back(host, "by-host-host.ltr", wrong - 10, &hashes[0]) > wrong);
        assert_true(play_back(host, "by-guest-guest.ltr", wrong - 10, &hashes[1]) > wrong);
        assert_int_equal(hashes[0], hashes[1]);
        rig_destroy(r);
    }
}

TEST(a_large_state_is_waited_for_as_long_as_a_relay_may_take_over_it)
{
    rig *r = rig_of(2, link_of(60, 0));
    machine *host = &r->machines[0], *guest = &r->machines[1];
    host->game.sim.state_size = guest->game.sim.state_size = 4 << 20;
    host->desc.desync_path = guest->desc.desync_path = "no-such-folder/desync";
    guest->wrong_tick = 9;
    while (!status_of(host).end)
        rig_run(r, 0.001);
    guest->end->up.ordered_ns = r->now_ns + 15 * SECOND;
    rig_run(r, 17);
    assert_ended(host, LT_MATCH_DESYNC, "differ in byte offset 8");
    assert_ended(guest, LT_MATCH_DESYNC, "differ in byte offset 8");
    rig_destroy(r);
}

TEST(with_others_playing_only_the_machine_that_differs_goes)
{
    rig *r = rig_of(3, link_of(60, 0));
    r->machines[2].wrong_tick = 100;
    rig_run(r, 5);
    assert_ended(&r->machines[2], LT_MATCH_DESYNC,
                 "tick 100: the host and a guest differ in byte offset 8");
    assert_int_equal(status_of(r->machines).desync_tick, 100);

    machine *late = rig_add(r, LT_MATCH_WATCH, link_of(60, 0));
    late->wrong_tick = 7;
    rig_run(r, 3);
    assert_ended(late, LT_MATCH_DESYNC, "desync at or before tick");
    assert_int_equal(status_of(&r->machines[1]).stalled_frames, 0);
    finish_as_one(r);
    rig_destroy(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_a_last_tick_all_stop_on_it_with_one_hash),
        cmocka_unit_test(when_the_rules_quit_all_finish_on_that_tick),
        cmocka_unit_test(nobody_goes_past_a_last_tick_that_only_the_host_knows),
        cmocka_unit_test(nobody_goes_past_the_cue_on_which_only_the_host_leaves),
        cmocka_unit_test(the_hosts_longest_delay_stalls_no_guest_however_few_states_it_can_keep),
        cmocka_unit_test(a_guest_that_freezes_just_before_the_last_tick_does_not_hold_up_the_end),
        cmocka_unit_test(when_the_host_leaves_every_recording_is_whole_and_the_same),
        cmocka_unit_test(a_host_that_is_destroyed_still_says_goodbye),
        cmocka_unit_test(when_the_host_dies_the_recordings_are_whole_and_agree_as_far_as_they_go),
        cmocka_unit_test(survivors_agree_on_a_guest_whose_last_input_reached_only_one_of_them),
        cmocka_unit_test(a_guest_that_gets_no_answer_has_the_transports_words_for_it),
        cmocka_unit_test(a_variable_step_is_refused),
        cmocka_unit_test(running_out_of_memory_anywhere_leaks_nothing_and_desyncs_nobody),
        cmocka_unit_test(a_desync_is_noticed_within_a_second_and_names_its_tick_and_field),
        cmocka_unit_test(a_large_state_is_waited_for_as_long_as_a_relay_may_take_over_it),
        cmocka_unit_test(with_others_playing_only_the_machine_that_differs_goes),
    };
    lt_set_log(keep_log, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
