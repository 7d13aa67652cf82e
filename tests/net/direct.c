/* A host and its guests, with no relay. */
#include "world.h"

#include "net/transport.h"
#include "net/wire/door.h"

typedef struct match {
    world *world;
    machine *host, *guest;
    bad_link *link;
} match;

static match prepare(void **fixture)
{
    match m = { .world = *fixture };
    m.host = world_host(m.world, NULL);
    const char *invite = lt_net_invite(&m.host->net);
    m.link = world_link(m.world, invite_port(invite));
    m.guest = world_join_through(m.world, m.link, invite, NULL);
    m.host->is_playing = m.guest->is_playing = true;
    return m;
}

static match start(void **fixture)
{
    match m = prepare(fixture);
    world_run(m.world, 30);
    assert_int_equal(m.host->peers[0].connections + m.guest->peers[0].connections, 2);
    return m;
}

static lt_traffic traffic_of(const machine *m)
{
    return m->net.traffic(m->net.user);
}

TEST(messages_of_every_size_arrive_sealed)
{
    match m = start(fixture);
    for (int i = 0; i < 40; i++)
        assert_true(machine_send(m.host, 0, LT_MAX_RELIABLE_BYTES, true));
    assert_true(machine_send(m.guest, 0, 5, true));
    assert_true(machine_send(m.guest, 0, LT_MAX_UNRELIABLE_BYTES, false));
    assert_false(machine_send(m.guest, 0, LT_MAX_UNRELIABLE_BYTES + 1, false));
    assert_false(machine_send(m.guest, 0, LT_MAX_RELIABLE_BYTES + 1, true));
    assert_false(machine_send(m.guest, 1, 5, true));
    m.guest->is_playing = false;
    expect_all_delivered(m.world, m.host, m.guest, 0);
    assert_int_equal(m.host->peers[0].loose_got, m.guest->peers[0].loose_sent);
    assert_false(m.link->saw_plain_text);
    assert_false(lt_net_relayed(&m.guest->net, 0));
    assert_null(lt_net_problem(&m.host->net));
    assert_int_equal(traffic_of(m.host).packets_refused + traffic_of(m.guest).packets_refused, 0);
}

TEST(sixty_messages_a_second_stay_within_65_packets_and_6000_bytes)
{
    match m = start(fixture);
    m.link->delay_frames = 4;
    lt_traffic before[] = { traffic_of(m.host), traffic_of(m.guest) };
    world_run(m.world, 60 * 60);
    lt_traffic after[] = { traffic_of(m.host), traffic_of(m.guest) };
    for (int i = 0; i < 2; i++) {
        int64_t packets = after[i].packets_sent - before[i].packets_sent;
        int64_t bytes = after[i].bytes_sent - before[i].bytes_sent;
        print_message("%.1f packets and %.0f bytes a second\n", (double)packets / 60,
                      (double)bytes / 60);
        assert_in_range(packets, 60 * 60, 65 * 60);
        assert_in_range(bytes, 60 * 60 * (25 + 63), 6000 * 60);
    }
    assert_int_equal(after[1].packets_sent, m.link->packets_out);
    assert_int_equal(after[1].bytes_sent, m.link->bytes_out);
}

TEST(a_round_trip_that_grows_throttles_nothing)
{
    match m = start(fixture);
    for (int i = 0; i < 20; i++) {
        m.link->delay_frames = i;
        world_run(m.world, 90);
    }
    m.guest->is_playing = false;
    world_run(m.world, 30);
    assert_int_equal(m.host->peers[0].loose_got, m.guest->peers[0].loose_sent);
}

TEST(a_quarter_lost_each_way_ends_nothing_and_delays_little)
{
    match m = prepare(fixture);
    m.link->loss_percent = 25;
    m.link->delay_frames = 3;
    m.link->jitter_frames = 2;
    m.host->reliable_every = m.guest->reliable_every = 20;
    for (int i = 0; i < 60; i++) {
        uint32_t sent = m.host->peers[0].reliable_sent;
        world_run(m.world, 4 * 60);
        assert_true(m.guest->peers[0].reliable_got >= sent);
    }
    expect_all_delivered(m.world, m.host, m.guest, 0);
}

TEST(either_side_may_load_for_eight_seconds)
{
    match m = start(fixture);
    m.host->reliable_every = m.guest->reliable_every = 30;
    for (int i = 0; i < 2; i++) {
        machine *loading = i ? m.host : m.guest;
        loading->is_busy = true;
        world_run(m.world, 8 * 60);
        loading->is_busy = false;
        world_run(m.world, 60);
    }
    expect_all_delivered(m.world, m.host, m.guest, 0);
}

TEST(a_guest_may_call_while_the_host_still_loads)
{
    match m = prepare(fixture);
    m.host->is_busy = true;
    world_run(m.world, 7 * 60);
    m.host->is_busy = false;
    m.host->reliable_every = 10;
    world_run(m.world, 60);
    expect_all_delivered(m.world, m.host, m.guest, 0);
}

TEST(a_connection_outlives_a_change_of_port)
{
    match m = start(fixture);
    m.host->reliable_every = m.guest->reliable_every = 5;
    world_run(m.world, 60);
    bad_link_change_port(m.link);
    world_run(m.world, 15 * 60);
    expect_all_delivered(m.world, m.host, m.guest, 0);
}

TEST(packets_cut_short_changed_or_repeated_are_dropped_and_counted)
{
    match m = start(fixture);
    m.guest->reliable_every = 7;
    m.link->meddle_percent = 50;
    world_run(m.world, 600);
    m.link->meddle_percent = 0;
    m.guest->is_playing = false;
    expect_all_delivered(m.world, m.host, m.guest, 0);
    assert_int_equal(m.host->peers[0].loose_got, m.guest->peers[0].loose_sent);
    assert_true(m.link->meddled > 600);
    assert_int_equal(traffic_of(m.host).packets_refused, m.link->meddled);
}

TEST(greetings_repeated_past_their_rate_are_counted_and_not_answered)
{
    match m = start(fixture);
    lti_net *guest = m.guest->net.user;
    const lti_session *session = guest->sessions[0];
    int64_t before = traffic_of(m.host).bytes_sent;
    for (int frame = 0; frame < 120; frame++) {
        for (int i = 0; i < 100; i++)
            lti_paths_send(&guest->paths, session->direct, session->seal.hello, LTI_GREETING_BYTES,
                           false);
        world_run(m.world, 1);
    }
    world_run(m.world, 2);
    assert_in_range(traffic_of(m.host).packets_refused, 12000 - 125, 12000 - 100);
    assert_true(traffic_of(m.host).bytes_sent - before < 30000);
    m.guest->reliable_every = 10;
    world_run(m.world, 30);
    expect_all_delivered(m.world, m.host, m.guest, 0);
}

TEST(packets_of_another_match_are_dropped_and_counted)
{
    match m = start(fixture), other = prepare(fixture);
    world_run(m.world, 30);
    other.link->target = m.link->target;
    int64_t before = other.link->packets_out;
    world_run(m.world, 60);
    other.guest->is_busy = true;
    world_run(m.world, 2);
    assert_true(other.link->packets_out - before >= 60);
    assert_int_equal(traffic_of(m.host).packets_refused, other.link->packets_out - before);
    assert_int_equal(m.host->peers[1].connections + m.host->peers[0].losses, 0);
}

TEST(a_wrong_code_is_told_so_at_once_and_the_host_only_counts_it)
{
    world *w = *fixture;
    machine *host = world_host(w, NULL);
    char invite[64];
    char *last = invite + snprintf(invite, sizeof invite, "%s", lt_net_invite(&host->net)) - 1;
    *last = *last == '2' ? '3' : '2';
    machine *guest = world_join(w, invite, NULL);
    world_run(w, 10);
    assert_contains(guest->peers[0].reason, "code is wrong");
    world_run(w, 15 * 60);
    assert_int_equal(guest->peers[0].losses, 1);
    assert_int_equal(
        guest->peers[0].connections + host->peers[0].connections + host->peers[0].losses, 0);
    assert_int_equal(traffic_of(host).packets_refused, 1);
}

TEST(silence_is_no_answer_at_first_and_a_lost_connection_later)
{
    match never = prepare(fixture);
    never.link->loss_percent = 100;
    match m = start(fixture);
    m.link->loss_percent = 100;
    world_run(m.world, 9 * 60);
    assert_int_equal(never.guest->peers[0].losses + m.guest->peers[0].losses, 0);
    world_run(m.world, 70);
    assert_contains(never.guest->peers[0].reason, "no answer from 127.0.0.1:");
    assert_contains(m.guest->peers[0].reason, "connection was lost");
    assert_contains(m.host->peers[0].reason, "connection was lost");
}

TEST(strangers_take_no_place_and_get_less_than_they_send)
{
    world *w = *fixture;
    machine *host = world_host(w, NULL);
    ENetAddress address = loopback(invite_port(lt_net_invite(&host->net))), here = loopback(0);
    ENetHost *stranger = enet_host_create(&here, 100, 1, 0, 0);
    assert_non_null(stranger);
    stranger->checksum = enet_crc32;
    lti_door door = lti_door_make(NULL);
    for (uint32_t i = 0; i < 100; i++) {
        lti_knock knock = lti_door_knock(&door);
        enet_socket_send(stranger->socket, &address,
                         &(ENetBuffer){ .data = &knock, .dataLength = sizeof knock }, 1);
        enet_host_connect(stranger, &address, 1, i);
        enet_host_flush(stranger);
        world_run(w, 1);
    }
    assert_int_equal(traffic_of(host).packets_refused, 200);
    assert_int_equal(traffic_of(host).packets_sent, 100);
    assert_true(traffic_of(host).bytes_sent < 100 * (int64_t)(sizeof(lti_knock) + 28));
    enet_host_destroy(stranger);

    machine *guest = world_join(w, lt_net_invite(&host->net), NULL);
    world_run(w, 30);
    assert_int_equal(guest->peers[0].connections + host->peers[0].connections, 2);
}

TEST(empty_and_oversized_datagrams_hold_up_nothing)
{
    match m = start(fixture);
    ENetSocket stranger = loopback_socket(NULL);
    static uint8_t junk[5000];
    for (int frame = 0; frame < 60; frame++) {
        for (size_t i = 0; i < 24; i++)
            enet_socket_send(stranger, &m.link->target,
                             &(ENetBuffer){ .data = junk, .dataLength = i % 2 * sizeof junk }, 1);
        world_run(m.world, 1);
    }
    enet_socket_destroy(stranger);
    assert_true(m.host->peers[0].loose_got + 2 >= m.guest->peers[0].loose_sent);
}

TEST(one_guest_too_many_is_told_that_the_match_is_full_until_one_leaves)
{
    world *w = *fixture;
    machine *host = world_host(w, NULL), *first = NULL;
    const char *invite = lt_net_invite(&host->net);
    for (int i = 0; i < LT_MAX_PEERS; i++) {
        machine *guest = world_join(w, invite, NULL);
        first = first ? first : guest;
        world_run(w, 20);
        assert_int_equal(host->peers[i].connections, 1);
    }
    machine *late = world_join(w, invite, NULL);
    world_run(w, 30);
    assert_contains(late->peers[0].reason, "full");

    first->net.drop(first->net.user, 0);
    world_run(w, 5);
    assert_contains(host->peers[0].reason, "left");
    world_join(w, invite, NULL);
    world_run(w, 30);
    assert_int_equal(host->peers[0].connections, 2);
}

TEST(dropping_a_peer_first_delivers_what_was_sent)
{
    match m = start(fixture);
    m.link->loss_percent = 20;
    for (int i = 0; i < 3; i++)
        machine_send(m.host, 0, LT_MAX_RELIABLE_BYTES, true);
    m.host->net.drop(m.host->net.user, 0);
    assert_false(machine_send(m.host, 0, 5, true));
    world_run(m.world, 9 * 60);
    assert_int_equal(m.guest->peers[0].reliable_got, 3);
    assert_contains(m.guest->peers[0].reason, "host has ended");
    assert_int_equal(m.host->peers[0].losses, 0);
}

TEST(a_guest_that_was_busy_when_the_host_went_still_gets_its_last_words)
{
    match m = start(fixture);
    machine_send(m.host, 0, 3000, true);
    world_end(m.host);
    world_run(m.world, 5);
    assert_int_equal(m.guest->peers[0].reliable_got, 1);
    assert_contains(m.guest->peers[0].reason, "host has ended");
}

TEST(a_peer_that_takes_nothing_is_lost_before_memory_runs_out)
{
    match m = start(fixture);
    int sent = 0;
    while (sent < 1000 && machine_send(m.host, 0, LT_MAX_RELIABLE_BYTES, true))
        sent++;
    assert_int_equal(sent, 511);
    world_run(m.world, 60);
    assert_contains(m.host->peers[0].reason, "too slow");
    assert_contains(m.guest->peers[0].reason, "connection was lost");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(messages_of_every_size_arrive_sealed),
        WORLD_TEST(sixty_messages_a_second_stay_within_65_packets_and_6000_bytes),
        WORLD_TEST(a_round_trip_that_grows_throttles_nothing),
        WORLD_TEST(a_quarter_lost_each_way_ends_nothing_and_delays_little),
        WORLD_TEST(either_side_may_load_for_eight_seconds),
        WORLD_TEST(a_guest_may_call_while_the_host_still_loads),
        WORLD_TEST(a_connection_outlives_a_change_of_port),
        WORLD_TEST(packets_cut_short_changed_or_repeated_are_dropped_and_counted),
        WORLD_TEST(greetings_repeated_past_their_rate_are_counted_and_not_answered),
        WORLD_TEST(packets_of_another_match_are_dropped_and_counted),
        WORLD_TEST(a_wrong_code_is_told_so_at_once_and_the_host_only_counts_it),
        WORLD_TEST(silence_is_no_answer_at_first_and_a_lost_connection_later),
        WORLD_TEST(strangers_take_no_place_and_get_less_than_they_send),
        WORLD_TEST(empty_and_oversized_datagrams_hold_up_nothing),
        WORLD_TEST(one_guest_too_many_is_told_that_the_match_is_full_until_one_leaves),
        WORLD_TEST(dropping_a_peer_first_delivers_what_was_sent),
        WORLD_TEST(a_guest_that_was_busy_when_the_host_went_still_gets_its_last_words),
        WORLD_TEST(a_peer_that_takes_nothing_is_lost_before_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
