/* Input and messages reach every machine's rules, once and on the same tick. */
#include "checks.h"

static void finish_with_nothing_lost(rig *r)
{
    finish_as_one(r);
    for (const machine *m = r->machines; m < r->machines + r->count; m++)
        assert_int_equal(machine_miscount(m), 0);
    rig_destroy(r);
}

TEST(seeded_matches_of_all_kinds_end_on_one_hash_with_every_press)
{
    for (uint64_t seed = 2001; seed <= 2030; seed++) {
        rig *r = rig_of_chance(seed);
        rig_run(r, 8);
        assert_true(r->machines[1].did[0].presses > 0);
        finish_with_nothing_lost(r);
    }
}

TEST(three_machines_that_lose_a_quarter_of_their_packets_agree_after_an_hour)
{
    rig *r = rig_of(3, link_of(100, 0.25));
    rig_run(r, 3600);
    assert_true(ticks_of(r->machines) > 215000);
    finish_with_nothing_lost(r);
}

TEST(it_starts_when_all_have_loaded_and_from_the_hosts_seed_rate_and_options)
{
    static const lt_start_option best[] = { { "best", 900, NULL }, { "map", 0, "maps/a..b.tmx" } };
    static const lt_start_option other = { "best", 5, NULL };
    rig *r = rig_of(3, link_of(40, 0));
    machine *host = &r->machines[0], *slow = &r->machines[2];
    host->game.sim.options = best;
    host->game.sim.option_count = 2;
    host->game.sim.ups = 50;
    slow->game.sim.options = &other;
    slow->game.sim.option_count = 1;
    slow->loading_ns = 5 * SECOND;
    rig_run(r, 4);
    lt_match_status waiting = status_of(&r->machines[1]);
    assert_int_equal(waiting.phase, LT_MATCH_WAITING);
    assert_true(waiting.machines == 2 && waiting.machines_wanted == 3 && ticks_of(host) == 0);
    assert_string_equal(waiting.start->options[1].text, "maps/a..b.tmx");
    rig_run(r, 3);
    assert_near(ticks_of(slow), 75, 8);
    assert_int_equal(world_of(slow)->score, 900);
    assert_int_equal(status_of(slow).seats, 7);
    assert_near(status_of(slow).ping_ms, 50, 20);
    finish_with_nothing_lost(r);
}

TEST(more_players_on_a_machine_take_more_seats)
{
    rig *r = rig_of(2, link_of(80, 0.1));
    r->machines[0].desc.players = r->machines[1].desc.players = 2;
    rig_run(r, 10);
    assert_int_equal(status_of(&r->machines[0]).local_seats, 3);
    assert_int_equal(status_of(&r->machines[1]).local_seats, 12);
    assert_true(world_of(r->machines)->seats[3].presses > 10);
    assert_int_equal(world_of(r->machines)->seats[3].taken, 1);
    finish_with_nothing_lost(r);
}

TEST(a_wrong_guess_of_the_first_tick_is_no_desync)
{
    rig *r = rig_of(2, link_of(300, 0));
    fix_delays(r, 0);
    for (int i = 0; i < 2; i++)
        r->machines[i].input.actions[0][FIRE] = (lt_action_state){ 255, 1, 0, 0 };
    rig_run(r, 5);
    assert_true(status_of(r->machines).max_depth >= 15); /* the guest begins half a trip late */
    finish_with_nothing_lost(r);
}

TEST(a_correction_that_comes_during_a_stall_is_applied)
{
    rig *r = rig_of(3, link_of(300, 0));
    machine *host = &r->machines[0], *presser = &r->machines[1], *absent = &r->machines[2];
    host->habit = presser->habit = absent->habit = STILL;
    rig_run(r, 4);
    absent->end->up.cut = presser->end->up.cut = true;
    presser->input.actions[0][FIRE] = (lt_action_state){ 0, 0, 1, 1 };
    rig_run(r, 0.8);
    int64_t stalled_at = ticks_of(host);
    assert_true(status_of(host).stalled && world_of(host)->seats[1].presses == 0);
    presser->end->up.cut = false;
    rig_run(r, 0.3);
    assert_true(ticks_of(host) - stalled_at <= 4 && status_of(host).stalled);
    assert_int_equal(world_of(host)->seats[1].presses, 1);
    absent->end->up.cut = false;
    finish_with_nothing_lost(r);
}

TEST(taps_motion_and_text_get_through_stalls_and_changes_of_delay_once)
{
    rig *r = rig_of(2, link_of(300, 0.05));
    machine *guest = &r->machines[1];
    r->machines[0].habit = guest->habit = BUSY;
    rig_run(r, 8);
    assert_int_equal(status_of(guest).input_delay, 4);
    guest->end->up.cut = guest->end->down.cut = true;
    rig_run(r, 0.9);
    guest->end->up = guest->end->down = (way){ .quality = link_of(10, 0) };
    rig_run(r, 12);
    assert_int_equal(status_of(guest).input_delay, 1);
    assert_true(status_of(guest).stalled_frames > 10 && status_of(r->machines).stalled_frames > 10);
    assert_true(guest->did[0].presses > 150 && guest->did[0].typed > 100);
    finish_with_nothing_lost(r);
}

TEST(a_guess_repeats_no_press_motion_or_text)
{
    rig *r = rig_of(2, link_of(100, 0));
    machine *host = &r->machines[0], *guest = &r->machines[1];
    host->habit = guest->habit = STILL;
    rig_run(r, 2);
    guest->input =
        (lt_tick_input){ .actions[0][FIRE] = { 255, 1, 1, 0 }, .motion.x = 5, .text = "hi" };
    while (guest->did[0].presses == 0)
        rig_run(r, 0.001);
    guest->end->up.cut = true; /* so that this is the last input that the host has */
    rig_run(r, 0.3);
    const tally *seen = &world_of(host)->seats[1];
    assert_true(ticks_of(host) - lt_timeline_describe(host->timeline).confirmed > 10);
    assert_true(seen->presses == 1 && seen->motion == 5 && seen->typed == 2);
    rig_destroy(r);
}

TEST(a_machines_own_bad_input_is_left_out_and_does_not_get_it_dropped)
{
    rig *r = rig_of(2, link_of(20, 0));
    machine *guest = &r->machines[1];
    guest->habit = STILL;
    rig_run(r, 1);
    guest->input = (lt_tick_input){ .actions[0][FIRE] = { 255, 7, 1, 0 },
                                    .mouse = { NAN, 1e30f },
                                    .text = "\xFF" };
    rig_run(r, 1);
    finish_as_one(r);
    const tally *seen = &world_of(r->machines)->seats[1];
    assert_true(seen->presses == 1 && seen->typed == 0 && seen->lost == 0);
    rig_destroy(r);
}

TEST(a_lost_focus_or_pad_stays_on_its_machine)
{
    rig *r = rig_of(2, link_of(80, 0));
    rig_run(r, 2);
    for (int i = 0; i < 2; i++) {
        lt_sim *sim = lt_timeline_sim(r->machines[i].timeline);
        assert_true(lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_FOCUS_LOST }));
        assert_true(lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_PAD_LOST }));
        assert_true(lt_sim_send(sim, &(lt_message){ .id = LT_MESSAGE_SEAT_LOST }));
    }
    r->machines[1].fps = 10; /* the fewest frames of a hidden window */
    rig_run(r, 5);
    r->machines[1].frame_ns += 300 * MS; /* as dragging a window may hold it */
    rig_run(r, 5);
    const tally *seats = world_of(r->machines)->seats;
    assert_int_equal(seats[0].foreign + seats[1].foreign + seats[0].lost + seats[1].lost, 0);
    assert_int_equal(status_of(r->machines).stalled_frames, 0);
    finish_with_nothing_lost(r);
}

TEST(many_and_large_messages_wait_their_turn_and_one_too_large_fails)
{
    static uint8_t bytes[LT_MAX_MATCH_MESSAGE_BYTES + 1] = { 1, 2, 3 };
    rig *r = rig_of(3, link_of(100, 0.02));
    machine *guest = &r->machines[1];
    rig_run(r, 2);
    lt_sim *sim = lt_timeline_sim(guest->timeline);
    assert_false(lt_sim_send(sim, &(lt_message){ .id = 9, .data = bytes, .size = sizeof bytes }));
    assert_contains(lt_error(), "at most 16384 bytes online, not 16385");
    for (int i = 0; i < 60; i++) {
        size_t size = i % 20 ? 3 : LT_MAX_MATCH_MESSAGE_BYTES;
        lt_message note = {
            .id = i, .value = INT32_MIN + i, .data = bytes, .size = size, .player = 0
        };
        guest->did[0].messages += lt_sim_send(sim, &note);
    }
    rig_run(r, 6);
    const tally *seen = &world_of(&r->machines[2])->seats[1];
    assert_int_equal(seen->messages, 60);
    assert_int_equal(seen->message_bytes, 3 * LT_MAX_MATCH_MESSAGE_BYTES + 57 * 3);
    finish_with_nothing_lost(r);
}

TEST(a_guest_that_sends_more_than_the_rate_is_held_back_and_not_dropped)
{
    rig *r = rig_of(2, link_of(60, 0.02));
    r->machines[1].chatter = 128; /* and 16 more are counted for each */
    rig_run(r, 38);
    const tally *seen = &world_of(r->machines)->seats[1];
    assert_true(seen->lost == 0 && seen->messages < r->machines[1].did[0].messages - 15);
    finish_with_nothing_lost(r);
}

TEST(each_press_is_heard_once_on_each_machine)
{
    rig *r = rig_of(2, link_of(150, 0.1));
    rig_run(r, 30);
    finish_as_one(r);
    int64_t presses = r->machines[0].did[0].presses + r->machines[1].did[0].presses;
    assert_true(presses > 100);
    assert_int_equal(r->machines[0].cues_heard, presses);
    assert_int_equal(r->machines[1].cues_heard, presses);
    rig_destroy(r);
}

static void *count_allocations(void *user, void *block, size_t size)
{
    *(int *)user += size > 0;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

TEST(a_steady_match_allocates_nothing)
{
    int allocations = 0;
    lt_set_allocator(count_allocations, &allocations);
    rig *r = rig_of(2, link_of(80, 0.1));
    r->machines[0].habit = r->machines[1].habit = BUSY; /* so that the list of cues has grown */
    rig_run(r, 10);
    r->machines[0].habit = r->machines[1].habit = KEYS;
    rig_run(r, 1);
    int before = allocations;
    rig_run(r, 60);
    int after = allocations;
    rig_destroy(r);
    lt_set_allocator(NULL, NULL);
    assert_int_equal(after, before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_matches_of_all_kinds_end_on_one_hash_with_every_press),
        cmocka_unit_test(three_machines_that_lose_a_quarter_of_their_packets_agree_after_an_hour),
        cmocka_unit_test(it_starts_when_all_have_loaded_and_from_the_hosts_seed_rate_and_options),
        cmocka_unit_test(more_players_on_a_machine_take_more_seats),
        cmocka_unit_test(a_wrong_guess_of_the_first_tick_is_no_desync),
        cmocka_unit_test(a_correction_that_comes_during_a_stall_is_applied),
        cmocka_unit_test(taps_motion_and_text_get_through_stalls_and_changes_of_delay_once),
        cmocka_unit_test(a_guess_repeats_no_press_motion_or_text),
        cmocka_unit_test(a_machines_own_bad_input_is_left_out_and_does_not_get_it_dropped),
        cmocka_unit_test(a_lost_focus_or_pad_stays_on_its_machine),
        cmocka_unit_test(many_and_large_messages_wait_their_turn_and_one_too_large_fails),
        cmocka_unit_test(a_guest_that_sends_more_than_the_rate_is_held_back_and_not_dropped),
        cmocka_unit_test(each_press_is_heard_once_on_each_machine),
        cmocka_unit_test(a_steady_match_allocates_nothing),
    };
    lt_set_log(keep_log, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
