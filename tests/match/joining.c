/* Joining late, watching, going away and coming back. */
#include "checks.h"

static double seconds_to_play(rig *r, const machine *m)
{
    int steps = 0;
    float progress = 0;
    do {
        rig_run(r, 0.02);
        assert_true(++steps < 3000 && status_of(m).progress >= progress - 0.01f);
        progress = status_of(m).progress;
    } while (status_of(m).phase != LT_MATCH_PLAYING);
    return steps * 0.02;
}

static int64_t stalls_of(const rig *r, int machines)
{
    int64_t stalls = 0;
    for (int i = 0; i < machines; i++)
        stalls += status_of(&r->machines[i]).stalled_frames;
    return stalls;
}

TEST(a_newcomer_ten_minutes_in_plays_within_two_seconds_and_stalls_nobody)
{
    rig *r = rig_of(2, link_of(80, 0.05));
    rig_run(r, 600);
    machine *late = rig_add(r, LT_MATCH_JOIN, link_of(80, 0));
    late->tick_cost_ns = 5000;
    assert_true(seconds_to_play(r, late) < 2);
    assert_true(late->cues_heard < 10); /* the past is silent */
    rig_run(r, 10);
    assert_int_equal(stalls_of(r, 3), 0);
    assert_int_equal(world_of(r->machines)->seats[2].taken, 1);
    finish_as_one(r);
    assert_true(late->did[0].presses > 10 && machine_miscount(late) == 0);
    rig_destroy(r);
}

TEST(a_long_log_comes_over_a_bad_link_with_progress)
{
    rig *r = rig_of(3, link_of(30, 0));
    for (int i = 0; i < 3; i++)
        r->machines[i].habit = BUSY;
    rig_run(r, 300);
    machine *late = rig_add(r, LT_MATCH_JOIN, link_of(250, 0.2));
    late->tick_cost_ns = 100000;
    bool halfway = false;
    for (int step = 0; step < 200; step++) {
        rig_run(r, 0.1);
        lt_match_status status = status_of(late);
        halfway |= status.phase == LT_MATCH_CATCHING_UP && fabsf(status.progress - 0.5f) < 0.1f;
    }
    assert_true(halfway && late->longest_frame_ns < SECOND / 60);
    assert_int_equal(status_of(r->machines).seats, 15);
    assert_int_equal(stalls_of(r, 3), 0);
    finish_as_one(r);
    rig_destroy(r);
}

TEST(a_far_newcomer_is_seated_however_fast_the_log_grows)
{
    for (int lossy = 0; lossy < 2; lossy++) {
        rig *r = rig_of(2, link_of(30, 0));
        r->machines[0].chatter = r->machines[1].chatter = 100;
        rig_run(r, 5);
        machine *late = rig_add(r, LT_MATCH_JOIN, link_of(300, lossy * 0.05));
        assert_true(seconds_to_play(r, late) < 4);
        rig_run(r, 10);
        assert_int_equal(status_of(r->machines).seats, 7);
        assert_int_equal(world_of(r->machines)->seats[2].lost + stalls_of(r, 2), 0);
        finish_as_one(r);
        rig_destroy(r);
    }
}

TEST(a_newcomer_with_slow_frames_or_ticks_catches_up_or_is_told)
{
    static const struct {
        double fps, late_seconds;
        int tick_ms;
        bool gets_in;
    } cases[] = { { 30, 60, 6, true }, { 60, 10, 10, true }, { 60, 60, 10, true },
                  { 10, 20, 6, true }, { 5, 10, 6, false },  { 60, 0.5, 17, false } };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rig *r = rig_of(2, link_of(30, 0));
        rig_run(r, cases[i].late_seconds);
        machine *late = rig_add(r, LT_MATCH_JOIN, link_of(30, 0));
        late->fps = cases[i].fps;
        late->tick_cost_ns = cases[i].tick_ms * MS;
        rig_run(r, cases[i].gets_in ? 120 : 5);
        if (cases[i].gets_in)
            assert_int_equal(status_of(late).phase, LT_MATCH_PLAYING);
        else
            assert_ended(late, LT_MATCH_FAILED, "too heavy to catch up");
        rig_destroy(r);
    }
}

TEST(a_newcomer_whose_link_does_not_bring_the_log_is_told)
{
    rig *r = rig_of(2, link_of(30, 0));
    r->machines[0].chatter = r->machines[1].chatter = 100;
    rig_run(r, 60);
    machine *late = rig_add(r, LT_MATCH_JOIN, link_of(30, 0));
    while (status_of(late).phase != LT_MATCH_CATCHING_UP)
        rig_run(r, 0.001);
    late->end->down.ordered_ns = r->now_ns + 1000 * SECOND; /* no more that is reliable comes */
    rig_run(r, 130);
    assert_ended(late, LT_MATCH_FAILED, "connection is too slow to catch up");
    rig_destroy(r);
}

TEST(a_game_too_heavy_to_catch_up_says_so_soon)
{
    rig *r = rig_of(2, link_of(30, 0));
    rig_run(r, 300);
    machine *late = rig_add(r, LT_MATCH_JOIN, link_of(30, 0));
    late->tick_cost_ns = 6 * MS;
    rig_run(r, 5);
    assert_ended(late, LT_MATCH_FAILED, "too heavy to catch up");
    assert_int_equal(stalls_of(r, 2), 0);
    finish_as_one(r);
    rig_destroy(r);
}

TEST(sixteen_watchers_slow_dead_or_well_cost_the_players_nothing)
{
    rig *r = rig_of(2, link_of(80, 0));
    r->machines[1].habit = BUSY;
    machine *first = rig_add(r, LT_MATCH_WATCH, link_of(100, 0.05));
    rig_run(r, 5);
    for (int i = 1; i < LT_MAX_WATCHERS; i++)
        rig_add(r, LT_MATCH_WATCH, link_of(20.0 * i, i % 2 * 0.1));
    rig_run(r, 5);
    assert_int_equal(status_of(r->machines).watchers, LT_MAX_WATCHERS);
    machine *extra = rig_add(r, LT_MATCH_WATCH, link_of(20, 0));
    machine_kill(&r->machines[4]);
    r->machines[5].fps = 2;
    r->machines[6].frame_ns += 15 * SECOND;
    int64_t stalls = status_of(first).stalled_frames;
    rig_run(r, 30);
    assert_ended(extra, LT_MATCH_REFUSED, "16 watchers");
    assert_int_equal(stalls_of(r, 2), 0);
    assert_in_range(status_of(first).stalled_frames - stalls, 0, 10);
    assert_true(status_of(first).rollbacks == 0 && status_of(first).local_seats == 0);
    assert_in_range(ticks_of(r->machines) - ticks_of(first), 1, 30);
    assert_int_equal(status_of(first).seats, 3);
    finish_as_one(r);
    rig_destroy(r);
}

TEST(a_tab_hidden_for_a_minute_is_left_behind_and_takes_its_seat_again)
{
    static const double hidden_fps[] = { 1.0 / 60, 1 };
    for (int i = 0; i < 2; i++) {
        rig *r = rig_of(3, link_of(80, 0.05));
        machine *host = &r->machines[0], *tab = &r->machines[1];
        tab->habit = BUSY;
        rig_run(r, 5);
        tab->fps = hidden_fps[i];
        rig_run(r, 10);
        machine *other = rig_add(r, LT_MATCH_JOIN, link_of(30, 0));
        rig_run(r, 49);
        assert_int_equal(status_of(other).local_seats, 8);
        assert_int_equal(status_of(host).seats, 13);
        assert_in_range(status_of(host).stalled_frames, 30, 70);
        tab->fps = 60;
        rig_run(r, 4);
        assert_true(status_of(host).seats == 15 && status_of(tab).local_seats == 2);
        const tally *seats = world_of(host)->seats;
        assert_true(seats[1].taken == 2 && seats[1].lost == 1 && seats[2].lost == 0);
        finish_as_one(r);
        assert_int_equal(machine_miscount(&r->machines[2]), 0);
        rig_destroy(r);
    }
}

TEST(a_host_that_freezes_takes_nobodys_seat_for_it)
{
    rig *r = rig_of(3, link_of(150, 0.05));
    r->machines[1].habit = BUSY;
    rig_run(r, 5);
    r->machines[0].frame_ns += 8 * SECOND;
    rig_run(r, 12);
    int64_t stalls = stalls_of(r, 3);
    rig_run(r, 5);
    assert_int_equal(stalls_of(r, 3), stalls);
    finish_as_one(r);
    for (int i = 0; i < 3; i++)
        assert_int_equal(world_of(r->machines)->seats[i].lost + machine_miscount(&r->machines[i]),
                         0);
    rig_destroy(r);
}

TEST(input_that_never_reached_the_host_is_undone_on_its_own_machine)
{
    rig *r = rig_of(2, link_of(60, 0));
    machine *guest = &r->machines[1];
    guest->habit = BUSY;
    rig_run(r, 5);
    guest->end->up.cut = true;
    rig_run(r, 4);
    assert_true(status_of(guest).seats == 1 && status_of(guest).phase == LT_MATCH_CATCHING_UP);
    guest->end->up.cut = false;
    rig_run(r, 3);
    assert_int_equal(status_of(guest).seats, 3);
    finish_as_one(r);
    rig_destroy(r);
}

TEST(a_machine_that_cannot_keep_up_does_not_keep_the_match_crawling)
{
    rig *r = rig_of(2, link_of(30, 0));
    rig_run(r, 5);
    r->machines[1].tick_cost_ns = 30 * MS;
    rig_run(r, 60);
    assert_true(ticks_of(r->machines) > 3720); /* 62 of the 65 seconds */
    rig_destroy(r);
}

TEST(a_guest_whose_connection_is_lost_makes_another_and_has_its_seat)
{
    rig *r = rig_of(3, link_of(80, 0));
    machine *second = &r->machines[2];
    second->desc.identity = 0;
    rig_run(r, 5);
    unsigned seat = status_of(second).local_seats;
    int64_t sent = status_of(second).traffic.packets_sent;
    lt_match_leave(r->machines[1].match);
    network_sever(&r->net, second->end->number);
    rig_run(r, 3);
    assert_int_equal(status_of(r->machines).seats, 1 | seat);
    assert_true(status_of(second).traffic.packets_sent > sent);
    finish_as_one(r);
    rig_destroy(r);
}

TEST(a_player_who_starts_the_game_again_gets_the_same_seat)
{
    for (int timed_out = 0; timed_out < 2; timed_out++) {
        rig *r = rig_of(2, link_of(50, 0));
        machine *gone = &r->machines[1];
        rig_run(r, 5);
        machine_kill(gone);
        if (timed_out)
            network_sever(&r->net, gone->end->number);
        machine *stranger = rig_add(r, LT_MATCH_JOIN, link_of(10, 0));
        machine *again = rig_add(r, LT_MATCH_JOIN, link_of(50, 0));
        again->desc.identity = gone->desc.identity;
        rig_run(r, 5);
        assert_int_equal(status_of(stranger).local_seats, 4);
        assert_int_equal(status_of(again).local_seats, 2);
        assert_int_equal(status_of(r->machines).seats, 7);
        finish_as_one(r);
        rig_destroy(r);
    }
}

TEST(two_windows_with_one_identity_have_a_seat_each)
{
    rig *r = rig_of(2, link_of(1, 0));
    rig_run(r, 2);
    machine *twin = rig_add(r, LT_MATCH_JOIN, link_of(1, 0));
    twin->desc.identity = r->machines[1].desc.identity;
    rig_run(r, 3);
    assert_int_equal(status_of(twin).seats, 7);
    finish_as_one(r);
    rig_destroy(r);
}

TEST(a_seat_that_was_given_up_goes_to_the_next_who_comes)
{
    rig *r = rig_of(2, link_of(50, 0));
    machine *host = &r->machines[0], *guest = &r->machines[1];
    rig_run(r, 5);
    lt_match_leave(guest->match);
    rig_run(r, 1);
    assert_ended(guest, LT_MATCH_FINISHED, "you left");
    const tally *seat = &world_of(host)->seats[1];
    assert_true(seat->lost == 1 && seat->presses == seat->releases && stalls_of(r, 1) == 0);
    rig_add(r, LT_MATCH_JOIN, link_of(50, 0));
    rig_run(r, 2);
    assert_int_equal(status_of(host).seats, 3);
    rig_destroy(r);
}

TEST(a_lobby_waits_for_no_more_machines_than_it_has_seats_left_for)
{
    rig *r = rig_of(2, link_of(20, 0));
    r->machines[0].desc.machines = 3;
    r->machines[1].desc.players = 3;
    rig_run(r, 2);
    assert_int_equal(status_of(r->machines).seats, 15);
    finish_as_one(r);
    rig_destroy(r);

    r = rig_of(2, link_of(20, 0));
    r->machines[0].desc.machines = 4;
    r->machines[1].desc.players = 2;
    rig_run(r, 2);
    lt_match_status waiting = status_of(&r->machines[1]);
    assert_true(waiting.phase == LT_MATCH_WAITING && waiting.machines_wanted == 3);
    lt_match_leave(r->machines[1].match);
    rig_run(r, 1);
    assert_int_equal(status_of(r->machines).machines_wanted, 4);
    rig_destroy(r);
}

TEST(a_host_can_start_alone)
{
    rig *r = rig_of(1, link_of(0, 0));
    rig_run(r, 2);
    assert_near(ticks_of(r->machines), 118, 2);
    assert_int_equal(status_of(r->machines).seats, 1);
    rig_destroy(r);
}

static void start_otherwise(void *state, lt_tick *tick)
{
    (void)tick;
    ((world *)state)->score = 1;
}

TEST(a_guest_that_differs_is_refused_in_words_that_say_how)
{
    static const char *const words[] = { "another game (\"rig\", here \"chess?\")",
                                         "another version of the game (\"1\", here \"2\")",
                                         "other level data",
                                         "another state size",
                                         "starts from another state",
                                         "too full for 2 players",
                                         "no rollback" };
    rig *r = rig_of(2, link_of(20, 0));
    r->machines[0].desc.seats = 3;
    rig_run(r, 1);
    for (int way = 0; way < 7; way++) {
        machine *m = rig_add(r, LT_MATCH_JOIN, link_of(20, 0));
        m->desc.name = way == 0 ? "chess\033" : m->desc.name;
        m->desc.version = way == 1 ? "2" : m->desc.version;
        m->game.sim.level_hash = way == 2;
        m->game.sim.state_size += way == 3 ? 8 : 0;
        m->game.sim.start = way == 4 ? start_otherwise : m->game.sim.start;
        m->desc.players = way == 5 ? 2 : 1;
        m->game.sim.state_hooks.external = way == 6;
        rig_run(r, 1);
        assert_ended(m, way == 6 ? LT_MATCH_FAILED : LT_MATCH_REFUSED, words[way]);
        assert_contains(logged, words[way]); /* by the host */
    }
    rig_add(r, LT_MATCH_JOIN, link_of(20, 0));
    rig_run(r, 1);
    machine *fourth = rig_add(r, LT_MATCH_JOIN, link_of(20, 0));
    rig_run(r, 1);
    assert_ended(fourth, LT_MATCH_REFUSED, "the match is full");
    finish_as_one(r);
    rig_destroy(r);
}

TEST(a_guest_whose_game_has_fewer_seats_than_the_hosts_is_refused)
{
    for (lt_match_role role = LT_MATCH_JOIN; role <= LT_MATCH_WATCH; role++) {
        rig *r = rig_of(1, link_of(0, 0));
        machine *guest = rig_add(r, role, link_of(20, 0));
        guest->desc.seats = 2;
        rig_run(r, 1);
        assert_ended(guest, LT_MATCH_REFUSED, "more seats (4, here 2)");
        rig_destroy(r);
    }
}

TEST(no_match_is_one_that_has_ended_and_every_call_takes_it)
{
    lt_match_status status = lt_match_describe(NULL);
    assert_true(status.phase == LT_MATCH_ENDED && status.end == LT_MATCH_NOT_ENDED);
    assert_true(status.speed == 1 && status.desync_tick == -1 && status.seats == 0);
    assert_string_equal(status.reason, "");
    assert_null(lt_match_make_timeline(NULL, &(lt_timeline_desc){ 0 }));
    assert_contains(lt_error(), "no match");
    assert_false(lt_match_tick(NULL, NULL));
    lt_match_set_loaded(NULL);
    lt_match_receive(NULL);
    lt_match_send(NULL);
    lt_match_leave(NULL);
    lt_match_destroy(NULL);
}

TEST(a_description_that_makes_no_sense_is_refused)
{
    static const struct {
        int players, machines, delay;
        const char *words;
    } cases[] = { { 5, 1, 0, "1 to 4 players, not 5" },
                  { 2, 4, 0, "1 to 3 machines, not 4" },
                  { 1, 2, 31, "0 to 30 ticks, not 31" } };
    rig *r = rig_of(1, link_of(0, 0));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lt_match_desc desc = r->machines[0].desc;
        desc.players = cases[i].players;
        desc.machines = cases[i].machines;
        desc.input_delay = cases[i].delay;
        assert_null(lt_match_create(&desc));
        assert_contains(lt_error(), cases[i].words);
    }
    assert_null(lt_match_create(&(lt_match_desc){ 0 }));
    assert_contains(lt_error(), "needs now_ns");
    rig_destroy(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_newcomer_ten_minutes_in_plays_within_two_seconds_and_stalls_nobody),
        cmocka_unit_test(a_long_log_comes_over_a_bad_link_with_progress),
        cmocka_unit_test(a_far_newcomer_is_seated_however_fast_the_log_grows),
        cmocka_unit_test(a_newcomer_with_slow_frames_or_ticks_catches_up_or_is_told),
        cmocka_unit_test(a_newcomer_whose_link_does_not_bring_the_log_is_told),
        cmocka_unit_test(a_game_too_heavy_to_catch_up_says_so_soon),
        cmocka_unit_test(sixteen_watchers_slow_dead_or_well_cost_the_players_nothing),
        cmocka_unit_test(a_tab_hidden_for_a_minute_is_left_behind_and_takes_its_seat_again),
        cmocka_unit_test(a_host_that_freezes_takes_nobodys_seat_for_it),
        cmocka_unit_test(input_that_never_reached_the_host_is_undone_on_its_own_machine),
        cmocka_unit_test(a_machine_that_cannot_keep_up_does_not_keep_the_match_crawling),
        cmocka_unit_test(a_guest_whose_connection_is_lost_makes_another_and_has_its_seat),
        cmocka_unit_test(a_player_who_starts_the_game_again_gets_the_same_seat),
        cmocka_unit_test(two_windows_with_one_identity_have_a_seat_each),
        cmocka_unit_test(a_seat_that_was_given_up_goes_to_the_next_who_comes),
        cmocka_unit_test(a_lobby_waits_for_no_more_machines_than_it_has_seats_left_for),
        cmocka_unit_test(a_host_can_start_alone),
        cmocka_unit_test(a_guest_that_differs_is_refused_in_words_that_say_how),
        cmocka_unit_test(a_guest_whose_game_has_fewer_seats_than_the_hosts_is_refused),
        cmocka_unit_test(no_match_is_one_that_has_ended_and_every_call_takes_it),
        cmocka_unit_test(a_description_that_makes_no_sense_is_refused),
    };
    lt_set_log(keep_log, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
